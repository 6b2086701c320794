"""`solve`, `bench`, and accuracy positions from the job to the report."""

import functools
import json
import re

import h5py
import pytest
from scipy import stats
from support import MPIRUN, export, games_in, run, write_job

CELLS = [column + row for row in "123" for column in "abc"]
LINES = [
    {CELLS[int(i)] for i in line}
    for line in ["012", "345", "678", "036", "147", "258", "048", "246"]
]
JOB = 'games = "tictactoe"\nagents = ["random", "alphabeta(depth=[1,2,9])"]\naccuracy = {}\n'


@functools.cache
def result(own, other):
    """Tic-Tac-Toe under perfect play, for the seat that is to move and has the cells `own`."""
    if any(line <= other for line in LINES):
        return 0
    empty = set(CELLS) - own - other
    return max((1 - result(other, own | {cell}) for cell in empty), default=0.5)


def result_after(moves):
    return result(frozenset(moves[-2::-2]), frozenset(moves[::-2]))


def answers_in(file):
    return [{**row, "seconds": 0, "run": 0} for row in export(file, "--accuracy")]


def accuracy_in(file):
    return json.loads(run("report", file, "--format", "json").stdout)["games"][0]["accuracy"]


def test_solve_echoes_each_position_with_its_score():
    # After 4 4 5 5 the first seat makes an open three, and wins with the seventh stone.
    lines = "\ufeff4455\r\n4 4 5 5\n445566\n"
    assert (
        run("solve", "connect4", "--threads", 2, input=lines).stdout
        == "4455 18\n4 4 5 5 18\n445566 18\n"
    )
    assert run("solve", "tictactoe", input="\nb2 b1").stdout == "0\nb2 b1 2\n"
    assert run("solve", "kalah(pits=4,stones=3,capture=always)", input="\n").stdout == "8\n"


def test_solve_goes_on_after_a_line_that_it_cannot_answer():
    slow = run("solve", "connect4(rows=9,cols=9)", "--seconds", 0.05, input="\n445566\n", code=1)
    assert "line 1: the position was not solved within 0.05 s" in slow.stderr
    assert slow.stdout == "445566 38\n"
    assert 'line 2: move 2, "8"' in run("solve", "connect4", input="445566\n48\n", code=2).stderr
    assert "no solver" in run("solve", "dara", input="", code=2).stderr


def test_bench_has_one_signature_on_any_number_of_ranks():
    printed = [run("bench", launcher=launcher).stdout for launcher in ([], [*MPIRUN, "-n", 2])]
    assert re.search(r"^dara +uct\S+ +[\d.,]+ +[\d.,]+$", printed[0], re.MULTILINE)
    assert len({re.search(r"signature ([0-9a-f]{16})\n$", text).group(1) for text in printed}) == 1


def test_grades_and_rates_agree_with_a_plain_solver():
    assert "Wins and draws thrown away" in run("run", write_job(JOB.format(300))).stdout
    rows = export("job.h5", "--accuracy")
    assert export("job.h5") == [] and len(rows) == 4 * 300
    positions = {}
    for row in rows:
        moves = row["moves"].split()
        assert positions.setdefault(row["index"], moves[:-1]) == moves[:-1]
        assert (float(row["best"]), float(row["got"])) == (
            result_after(moves[:-1]),
            1 - result_after(moves),
        )

    (accuracy,) = accuracy_in("job.h5")
    for entry in accuracy["agents"]:
        own = [row for row in rows if row["agent"] == entry["agent"]]
        for phase, part in [("012", entry), ("0", entry["early"]), ("2", entry["late"])]:
            for best, key in [("1", "wins_thrown"), ("0.5", "draws_thrown")]:
                kept = [
                    row["got"] == best
                    for row in own
                    if row["best"] == best and row["phase"] in phase
                ]
                assert (part[key]["times"], part[key]["chances"]) == (kept.count(False), len(kept))
        exact = stats.binomtest(entry["mistakes"]["times"], 300).proportion_ci()
        share = entry["mistakes"]["share"]
        assert (share["low"], share["high"]) == pytest.approx(tuple(exact), abs=1e-9)
    mistakes = [entry["mistakes"]["times"] for entry in accuracy["agents"]]
    assert mistakes[0] > mistakes[2] > mistakes[3] == 0


def test_answers_are_sharded_resumed_and_verified_like_matches():
    job = write_job(JOB.format(60) + "matches = 6")
    run("run", job, "-o", "whole.h5", "--threads", 1)
    run("run", write_job(JOB.format(20), "less.toml"), "-o", "0.h5", "--ranks", 3)
    for k in (0, 1):
        run("run", job, "-o", f"{k}.h5", "--shard", f"{k}/2")
    run("merge", "0.h5", "1.h5", "-o", "job.h5")
    assert "already holds" in run("run", job).stderr
    assert (answers_in("job.h5"), games_in("job.h5")) == (
        answers_in("whole.h5"),
        games_in("whole.h5"),
    )
    assert "276 played again: no difference" in run("verify", "job.h5").stdout
    with h5py.File("job.h5", "r+") as file:
        assert (len(file["matches/index"]), file["accuracy/got"].shape) == (36, (240,))
        file["accuracy/got"][7] = 0.25
    assert "another result" in run("verify", "job.h5", code=1).stdout


def test_a_reference_grades_a_game_that_has_no_solver():
    job = 'games = "dara"\nagents = ["random", "minimax(depth=2)"]\naccuracy = 60\n'
    assert (
        "core-hours"
        in run(
            "run", write_job(job + 'accuracy_reference = "alphabeta(depth=2)"'), "--dry-run"
        ).stdout
    )
    run("run", "job.toml")
    (accuracy,) = accuracy_in("job.h5")
    assert accuracy["reference"] == "alphabeta(depth=2)"
    by_chance, same_search = (entry["agreement"]["value"] for entry in accuracy["agents"])
    assert by_chance < 0.6 and same_search == 1
