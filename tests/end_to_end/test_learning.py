"""Training as a part of a run."""

import json
import os
import re
import signal
from pathlib import Path

import h5py
import pytest
from support import (
    BIN,
    MPIRUN,
    ROOT,
    Background,
    games_in,
    reference,
    run,
    segments,
    wait_until,
    write_job,
)

JOB = f"""
games = ["connect4(rows=4,cols=5)", "gdl(file='{ROOT}/jobs/gdl/goofspiel.kif')"]
agents = ["puct(simulations=8,eval=ntuple(games=[50,700],entries=256))",
          "puct(simulations=40,threads=2,eval=net(games=[50,400],simulations=8,width=16))"]
opponents = "uct(simulations=20)"
pairing = "gauntlet"
matches = 10
"""


def checkpoints(file):
    """Each model's hash, by its game and its learner."""
    with h5py.File(file) as results:
        columns = (results[f"checkpoints/{name}"].asstr() for name in ("game", "learner", "model"))
        return {(game, learner): model for game, learner, model in zip(*columns, strict=True)}


def training_games(result):
    found = re.search(r"training for ([\d,]+) game", result.stderr)
    return int(found[1].replace(",", "")) if found else 0


def test_models_and_matches_are_the_same_on_any_ranks_and_threads():
    expected = reference(write_job(JOB))
    assert len(set(checkpoints("reference.h5").values())) == 8
    run("run", "job.toml", "-o", "threads.h5", "--threads", 4)
    run("run", "job.toml", "-o", "ranks.h5", "--threads", 2, launcher=[*MPIRUN, "-n", 3])
    for file in ("threads.h5", "ranks.h5"):
        assert checkpoints(file) == checkpoints("reference.h5")
        assert games_in(file) == expected
    verified = run("verify", "ranks.h5").stdout
    assert "8 models checked by hash, 8 trained again" in verified


def test_more_games_go_on_from_the_stored_state():
    assert training_games(run("run", write_job(JOB))) == 2 * (700 + 400)
    assert training_games(run("run", "job.toml")) == 0
    write_job(JOB.replace("700", "700,900").replace("400", "400,500"))
    assert "core-hours" in run("run", "job.toml", "--dry-run").stdout
    assert training_games(run("run", "job.toml")) == 2 * (200 + 100)
    reference("job.toml")
    assert checkpoints("job.h5") == checkpoints("reference.h5")
    assert "12 of 12 models" in run("status", "job.h5").stdout


def test_the_dry_run_lists_the_trainings_and_writes_nothing():
    printed = run("run", write_job(JOB), "--dry-run").stdout
    assert re.search(
        r"700 .* connect4\(cols=5,rows=4\): ntuple\(entries=256\), for 2 models", printed
    )
    assert os.listdir() == ["job.toml"]


@pytest.mark.parametrize("learner", ["ntuple(entries=256,", "net(simulations=8,width=16,"])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_training_that_is_cut_off_goes_on_to_the_same_model(learner, how):
    def games_left():
        found = re.search(r"([\d,]+) games to go", run("status", "m.h5", code=None).stdout)
        return int(found[1].replace(",", "")) if found else endless

    endless = 2_000_000_000
    training = Background("train", "connect4", f"{learner}games={endless})", "-o", "m.h5")
    wait_until(lambda: games_left() < endless)
    os.kill(training.process.pid, how)
    training.wait()
    assert ("to go on:\n" in training.stderr()) == (how == signal.SIGINT)
    further = f"{learner}games={endless - games_left() + 100})"
    assert training_games(run("train", "connect4", further, "-o", "m.h5")) == 100
    run("train", "connect4", further, "-o", "whole.h5")
    assert checkpoints("m.h5").items() >= checkpoints("whole.h5").items()


def test_shards_share_the_training_and_then_the_matches():
    job = write_job(JOB)
    shards = [("--shard", f"{k}/2", "--shared") for k in range(2)]
    trained = [training_games(run("run", job, *shard, "--train-only")) for shard in shards]
    assert sum(trained) == 2 * (700 + 400) and min(trained) > 0
    assert [training_games(run("run", job, *shard)) for shard in shards] == [0, 0]
    run("merge", "job.h5", "-o", "job.h5")
    assert games_in("job.h5") == reference(job) and not segments("job.h5")
    assert checkpoints("job.h5") == checkpoints("reference.h5")


def test_shards_with_files_of_their_own_merge_to_one_set_of_models():
    job = write_job(JOB)
    for k in range(2):
        assert "--train-only" in run("run", job, "--shard", f"{k}/2", "-o", f"{k}.h5").stderr
    run("merge", "0.h5", "1.h5", "-o", "job.h5")
    assert games_in("job.h5") == reference(job)
    assert checkpoints("job.h5") == checkpoints("reference.h5")


def test_the_report_sets_training_against_search():
    job = """games = "connect4(rows=5,cols=5)"
    agents = "puct(simulations=[2,16,128],eval=ntuple(games=[10,100,1000],seed=0..2,entries=256))"
    opening_plies = 2
    matches = 20"""
    result = run("run", write_job(job))
    printed = " ".join(result.stdout.split())
    assert "ten times the training replaces" in printed and "means over 3 trainings" in printed
    (game,) = json.loads(run("report", "job.h5", "--format", "json").stdout)["games"]
    training = game["training"]
    assert all(checkpoint["core_seconds"] > 0 for checkpoint in training["checkpoints"])
    assert [(curve["seeds"], len(curve["points"])) for curve in training["curves"]] == 3 * [
        ([0, 1, 2], 3)
    ]
    (trade_off,) = training["trade_offs"]
    assert trade_off["elo_per_tenfold_training"]["low"] > 0 and trade_off["frontiers"]
    run("report", "job.h5", "--figures", "figures")
    names = "".join(os.listdir("figures"))
    assert "elo-by-training.svg" in names and "training-for-search.svg" in names


def test_a_long_training_shows_its_curve():
    said = run("train", "tictactoe", "ntuple(games=2048)", "-o", "m.h5").stderr
    assert re.search(r"after 2,048 games it scores \d+.* against itself at 1,024", said)


def test_a_users_game_learns_with_one_member():
    job = """games = "nim"
    agents = ["greedy(eval=ntuple(games=20000))", "greedy(eval=nim-sum)"]
    matches = 100"""
    run("run", write_job(job), program=BIN / "nim")
    assert {row["score_0"] for row in games_in("job.h5")} == {"1"}


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        ("greedy(eval=ntuple)", "games"),
        ("greedy(eval=net(games=9,width=5000))", "width"),
        ("greedy(eval=ntuple(games=1..3000,entries=4))", "limit"),
        ("greedy(eval=model(file=nowhere.h5))", "nowhere.h5"),
        ("greedy(eval=model)", "name the file"),
    ],
)
def test_a_bad_learner_is_refused_before_any_work(agent, cause):
    job = f'games = "tictactoe"\nagents = "{agent}"\npairing = "self-play"\nmatches = 2'
    said = run("run", write_job(job), code=2).stderr
    assert "job.toml" in said and cause in said and not Path("job.h5").exists()
