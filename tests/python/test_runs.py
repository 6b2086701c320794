import os
import shutil
import signal
import sys
from pathlib import Path

import numpy as np
import pytest
from support import BIN, ROOT, Background, games_in, random_job, run, stored, write_job

import plyscale


def test_a_dict_plays_the_matches_of_its_job_file(capsys):
    shutil.copy(ROOT / "jobs/gdl/tictactoe.kif", ".")
    Path("book.txt").write_text("(mark a 1)\n(mark b 2)\n")
    job = {"games": plyscale.Game("gdl(file=tictactoe.kif)"), "agents": ("random", plyscale.Agent("greedy")),
           "opening_book": Path("book.txt"), "seed": range(2), "matches": np.int64(4), "reach": None}  # fmt: skip
    assert "core" in plyscale.dry_run(job)
    results = plyscale.run(job, "-a b.h5", ranks=2)
    assert "playing" in capsys.readouterr().err
    text = 'games = "gdl(file=tictactoe.kif)"\nagents = ["random", "greedy"]\n'
    write_job(text + 'opening_book = "book.txt"\nseed = [0, 1]\nmatches = 4')
    assert plyscale.run("job.toml", quiet=True).path == Path("job.h5").absolute()
    assert games_in(results.path) == games_in("job.h5") and len(results.matches) == 8
    run("extract", results.path, "study")
    assert Path("study/book.txt").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"agents": ["random", "alphabeta(dept=3)"]},
            r'^the job, at "alphabeta\(dept=3\)": .*"depth"',
        ),
        ({"matchs": 3}, '^the job, at matchs = 3: .*"matches"'),
        ({"opening_book": "none.txt"}, "none.txt"),
        ({"seed": object()}, r"job\['seed'\] is <object"),
    ],
)
def test_a_wrong_dict_is_named_by_its_own_words(change, message):
    with pytest.raises(plyscale.BadInput, match=message):
        plyscale.run({"games": "connect4", "agents": "random", "matches": 2} | change, "a.h5")
    assert os.listdir() == []


def test_a_failed_run_raises_its_message():
    job = {"games": "connect4", "agents": ["random", "external(command='false')"], "matches": 2}
    with pytest.raises(plyscale.Failure, match="exited with code 1"):
        plyscale.run(job, "a.h5")


def test_a_users_own_program_plays_its_game():
    job = {"name": "mine", "games": "nim", "agents": ["random", "greedy"], "matches": 2}
    assert len(plyscale.run(job, program=BIN / "nim").moves) > 2


@pytest.mark.parametrize("ranks", [None, 2])
def test_ctrl_c_keeps_the_results(ranks):
    code = f"""
import signal, sys, plyscale
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    plyscale.run({{"games": "connect4", "agents": "uct(simulations=[500,600])", "matches": 10**9}}, "a.h5", ranks={ranks})
except KeyboardInterrupt:
    print("kept", len(plyscale.load("a.h5").matches), file=sys.stderr)
"""
    python = Background("-c", code, program=sys.executable).wait_until_playing("a.h5")
    python.process.send_signal(signal.SIGINT)
    assert python.wait() == 0
    assert f"stopped after {stored('a.h5'):,} match" in python.stderr()
    assert python.stderr().endswith(f"make the same call again\nkept {stored('a.h5')}\n")


def test_a_run_that_is_stopped_from_outside_raises_stopped():
    Path("stop.sh").write_text(f'#!/bin/sh\n(sleep 1; kill $$) &\nexec {BIN}/plyscale "$@"\n')
    os.chmod("stop.sh", 0o755)
    with pytest.raises(plyscale.Stopped, match="stopped"):
        plyscale.run(random_job(10**12), "a.h5", threads=1, program="stop.sh")


def test_the_depth_study():
    printed = run(ROOT / "python/examples/depth_study.py", program=sys.executable).stdout
    elo = [float(line.split()[1]) for line in printed.splitlines()[1:]]
    assert len(elo) == 6 and elo[0] == 0 and elo[-1] > 300
    assert Path("depth.png").stat().st_size > 5000 and Path("depth.pdf").exists()


def test_the_learner_gains_from_checkpoint_to_checkpoint():
    run(ROOT / "python/examples/learner.py", program=sys.executable)
    results = plyscale.load("learner.h5")
    elo = results.ratings.set_index("agent.rounds")["elo"]
    # The seeds follow the agent's spec, which has the checkout's path, so margins are wide.
    assert abs(elo.loc[0]) < 80 < elo.loc[1] < elo.loc[20]
    assert results.report()["runs"][0]["ranks"] == 2 and (results.matches["end"] == "rules").all()


def test_a_sheet_goes_into_a_job_and_comes_back_from_its_results():
    game = plyscale.Game.from_rules((ROOT / "jobs/gdl/knights-tour.kif").read_text(), "tour")
    agent = plyscale.Agent("montecarlo(simulations=4)")
    plyscale.run({"games": game, "agents": ["random", agent], "matches": 6}, "tour.h5")
    results = plyscale.load("tour.h5", only=agent)
    row = results.matches.iloc[0]
    assert results.game(row.game) == results.game("tour") == game
    assert results.game(row.game).replay(row.moves).scores[0] == pytest.approx(row.score_0)
    assert results.scores.score.item() == pytest.approx(results.matches.score_0.mean())
    with pytest.raises(plyscale.BadInput, match="results.game"):
        plyscale.Game(row.game)
