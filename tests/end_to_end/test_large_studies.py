"""A study of very many settings is summarised, and stays within what its dry run promised."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest
from footprint import promised, with_peak
from support import PLYSCALE, export, run, segments, write_job

SMALL = 'games = "tictactoe"\nagents = ["random", "alphabeta(depth=[1,9])"]\nmatches = 8\n'


def flat(text):
    return " ".join(text.split())


def test_many_settings_take_the_memory_and_disk_that_the_dry_run_names():
    job = write_job(
        'games = "tictactoe"\nagents = ["random", "minimax(depth=1..2,ties=[first,last])"]\n'
        'matches = 2\nopening_plies = 3\nseed = "1..1500"'
    )
    memory, disk, _ = promised(job, cores=1)
    printed, peak = with_peak("run", job, "--threads", 1)
    assert len(printed) < 50_000
    assert disk == pytest.approx(os.path.getsize("job.h5"), rel=0.4)
    _, json_peak = with_peak("report", "job.h5", "-o", "report.json")
    _, html_peak = with_peak("report", "job.h5", "-o", "report.html")
    assert os.path.getsize("report.html") < 2_000_000
    assert Path("report.json").read_text().count('"pentanomial"') == 15_000
    if b"__asan_init" not in PLYSCALE.read_bytes():
        assert memory / 3 < peak < memory
        assert max(json_peak, html_peak) < memory


def test_the_peak_on_disk_allows_for_moves_that_are_not_yet_compressed():
    job = write_job(
        'games = "tictactoe"\nagents = "greedy(ties=first)"\npairing = "self-play"\nmatches = 3e5'
    )
    *_, peak_disk = promised(job, cores=1)
    run("run", job, "--shard", "0/1", "--shared")
    in_segments = sum(path.stat().st_size for path in segments("job.h5"))
    run("run", job)
    assert in_segments + os.path.getsize("job.h5") < peak_disk < 20 * in_segments


def test_a_summary_counts_every_setting_and_says_how_to_see_each():
    printed = run("run", write_job(SMALL + 'seed = "1..30"\nopening_plies = [1, 2]')).stdout
    assert printed.startswith("Overall") and len(printed.splitlines()) <= 100
    assert "Summary of 60 settings" in printed and "1,440 matches in 180 pairings" in printed
    assert "--full" in printed and "--only" in printed

    text = run("report", "job.h5", "--format", "json").stdout
    games = json.loads(text)["games"]
    assert len(games) == 60
    assert [len(line) - len(line.lstrip()) for line in text.splitlines()] == [
        len(line) - len(line.lstrip())
        for line in json.dumps(json.loads(text), indent=2).splitlines()
    ]
    for agent, times in Counter(game["leader"]["agent"] for game in games).items():
        assert f"{agent} 60 {times} " in flat(printed)
    for warning in (warning for game in games for warning in game["warnings"]):
        assert " ".join(warning.split()[2:4]) in flat(printed.split("Summary of")[1])

    page = run("report", "job.h5", "--format", "html").stdout
    assert page.count("<h2>tictactoe</h2>") == 60 and "Summary of" not in page

    half = run("report", "job.h5", "--full", "--only", "opening=random(plies=2)").stdout
    assert half.count("opening random(plies=2); seed") == 30 and "Summary of" not in half
    chosen = ["--only", "seed=[7,29..30]", "--only", "opening=random(plies=1)"]
    rows = export("job.h5", *chosen)
    assert Counter(row["seed"] for row in rows) == {"7": 24, "29": 24, "30": 24}
    assert 'no seed "31"' in run("report", "job.h5", "--only", "seed=31", code=2).stderr


def test_a_page_of_many_settings_and_trends_starts_with_a_summary():
    job = 'games = "kalah(pits=2..3)"\nagents = ["random", "greedy"]\nmatches = 4\nseed = "1..201"'
    run("run", write_job(job))
    page = run("report", "job.h5", "--format", "html").stdout
    assert page.index("Summary of 402 settings") < page.index("<nav>")
    assert "first 10 of 402 settings" in page and "first 10 of 201 trends" in page
    assert page.count("<h2>kalah") == page.count("<h2>Trend") == 10


@pytest.mark.parametrize(
    ("more", "plan", "work"),
    [
        ("", "1 setting, 2 agents\n", "2,000 graded positions to play"),
        ("matches = 6", "1 setting, 2 agents, 1 pairing\n", "6 matches and 2,000 graded positions"),
    ],
)
def test_a_dry_run_tells_graded_positions_from_matches(more, plan, work):
    job = write_job(f'games = "tictactoe"\nagents = ["random", "greedy"]\naccuracy = 1000\n{more}')
    assert run("run", job, "--dry-run").stdout.startswith(f"job: {plan}{work}")
