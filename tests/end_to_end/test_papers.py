"""The published experiments, from the jobs that are shipped."""

import csv
import io
import json
import re
import statistics
import sys

import pytest
from scipy import stats
from support import ROOT, export, run, write_job

PAPERS = ROOT / "jobs/papers"


def cells(file):
    printed = run(PAPERS / "cells.py", program=sys.executable, input=run("export", file).stdout)
    return list(csv.DictReader(io.StringIO(printed.stdout)))


def numbers(estimate):
    return [float(word) for word in re.split(r"[][, ]+", estimate) if word]


def test_the_printed_dara_experiment_is_one_game_a_row():
    top, *experiments = (PAPERS / "saidu.toml").read_text().split("[[experiment]]")
    printed = "[[experiment]]".join([top, *experiments[:2]])
    run("run", write_job(re.sub(r"matches = [\d_]+", "matches = 10", printed)))
    (game,) = json.loads(run("report", "job.h5", "--format", "json").stdout)["games"]
    assert sorted(pairing["distinct"] for pairing in game["pairings"]) == [1, 1, 2]
    assert all(pairing["score"]["low"] is None for pairing in game["pairings"])
    assert any("only one distinct game" in warning for warning in game["warnings"])
    assert [(row["distinct"], row["wins_1"]) for row in cells("job.h5")] == [("1", "100")] * 4


def test_cells_agree_with_scipy():
    run("run", write_job('games = "mancala"\nagents = ["random", "max-score"]\nmatches = 2000\n'))
    matches = export("job.h5")
    rows = cells("job.h5")
    assert [row["agent_0"] for row in rows] == ["max-score", "random"]
    for row in rows:
        own = [match for match in matches if match["agent_0"] == row["agent_0"]]
        wins = stats.binomtest(sum(float(match["score_1"]) == 1 for match in own), len(own))
        shares = [wins.statistic, *wins.proportion_ci(method="wilson")]
        assert numbers(row["wins_1"]) == pytest.approx([100 * x for x in shares], rel=1e-4)
        plies = [int(match["plies"]) for match in own]
        mean = statistics.mean(plies)
        limits = stats.norm.interval(0.95, mean, stats.sem(plies))
        assert numbers(row["plies"]) == pytest.approx([mean, *limits], rel=1e-4)


def test_cells_refuses_what_is_no_export():
    result = run(PAPERS / "cells.py", program=sys.executable, input="a,b\n", code=2)
    assert "plyscale export" in result.stderr
