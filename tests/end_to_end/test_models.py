"""Models that people keep, share and play."""

import json
import os
import re
import shutil

import h5py
import numpy as np
import pytest
from serving import Server
from support import ROOT, export, run, write_job

pytestmark = pytest.mark.usefixtures("hdf5_may_leak")

LEARNER = "net(games=300,simulations=8,width=24)"


def train(learner=LEARNER, file="m.h5", game="tictactoe"):
    return run("train", game, learner, "-o", file).stdout.strip()


def search(evaluation, game="tictactoe", code=0):
    return run("search", game, f"greedy(eval={evaluation})", code=code)


def decision(evaluation):
    found = json.loads(search(evaluation).stdout)
    return found["move"], found["value"]


def test_a_kept_model_plays_as_its_learner_does():
    assert train() == "model(file=m.h5)"
    assert decision("model(file=m.h5)") == decision(LEARNER)
    assert 'has learned "tictactoe"' in search("model(file=m.h5)", "hex", code=2).stderr


def test_numpy_can_play_from_the_arrays_as_the_manual_describes_them():
    train()
    with h5py.File("m.h5") as file:
        (model,) = file["models"].values()
        weights = {name: array[()].astype(float) for name, array in model["weights"].items()}
    move, value = decision("model(file=m.h5)")
    cell = "abc".index(move[0]) + 3 * (int(move[1]) - 1)
    # To the next mover that cell has content 2, and the last row is the bias.
    sums = (weights["layer_0"][2 * cell + 1] + weights["layer_0"][-1]) / 512
    for layer in (1, 2):
        sums = np.clip(sums, 0, 8) @ weights[f"layer_{layer}"] / 4096
        sums = sums + weights[f"bias_{layer}"].ravel() / 512
    assert value == pytest.approx(1 / (1 + np.exp(sums[0])), abs=0.01) and abs(value - 0.5) > 0.02


def test_a_file_of_several_models_asks_which():
    train()
    chosen = train("ntuple(games=50)")
    assert re.fullmatch(r"model\(file=m.h5,hash=[0-9a-f]{16}\)", chosen)
    assert decision(chosen) == decision("ntuple(games=50)")
    assert "ntuple(games=50) in tictactoe" in search("model(file=m.h5)", code=2).stderr


def test_results_hold_the_models_that_they_were_played_with():
    os.mkdir("study")
    train(file="study/m.h5")
    job = 'games = "tictactoe"\nagents = ["random", "greedy(eval=model(file=m.h5))"]\nmatches = 20'
    run("run", write_job(job, "study/job.toml"), "-o", "job.h5", "--ranks", 2)
    run("play", "tictactoe", "random", "greedy(eval=ntuple(games=9))", "-o", "job.h5")
    shutil.rmtree("study")
    assert re.search(r"eval=model\(hash=\w{16}\)", str(export("job.h5")))
    verified = run("verify", "job.h5").stdout
    assert "2 models checked by hash, 1 trained again" in verified and "no difference" in verified


def test_a_damaged_model_is_refused():
    train()
    with h5py.File("m.h5", "r+") as file:
        (model,) = file["models"].values()
        model["weights/layer_1"][0, 0] += 1
    for result in (search("model(file=m.h5)", code=None), run("verify", "m.h5", code=None)):
        assert result.returncode in (1, 2) and "m.h5" in result.stderr


def test_the_page_plays_only_the_models_that_it_was_given():
    train()
    with Server("--model", "m.h5") as server:
        (model,) = server.get("menu")["models"]
        agent = f"greedy(eval=model(hash={model['hash']}))"
        series = server.start("tictactoe", agent, "random")
        assert server.settled(series)["state"] != "failed"
        for evaluation in ("model(file=m.h5)", "ntuple(games=9)"):
            agents = [f"greedy(eval={evaluation})", "random"]
            refusal = server.post("series", status=400, game="tictactoe", agents=agents)
            assert "serve --model" in str(refusal)


def test_released_models_still_play_and_train_on():
    shutil.copy(ROOT / "tests/data/models.h5", "m.h5")
    verified = run("verify", "m.h5").stdout
    assert "2 models checked by hash, 2 trained again" in verified and "no difference" in verified
    for learner in ("ntuple(entries=64,games=300)", "net(games=300,simulations=4,width=8)"):
        said = run("train", "tictactoe", learner, "-o", "m.h5").stderr
        assert "training for 100 games" in said
    assert "4 trained again" in run("verify", "m.h5").stdout
