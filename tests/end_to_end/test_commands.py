import csv
import json
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from support import PLYSCALE, ROOT, Background, export, random_job, run, wait_until, write_job

DEPTHS = 'games = ["connect4", "kalah"]\nagents = ["random", "alphabeta(depth=1..4)"]\nmatches = 20\nopening_plies = 2'


def test_perft():
    assert run("perft", "Connect4( rows = 4, cols = 5 )", 7).stdout == "76300\n"
    assert run("perft", "mancala", 3, "--moves", "4 1 1 2 3 3 1 4 3 3 5 3").stdout == "22\n"
    assert run("perft", "dara", 0).stdout == "1\n"


def test_search():
    found = json.loads(
        run("search", "connect4", "alphabeta(depth=3)", "--moves", "1 2 1 2 1 2").stdout
    )
    assert list(found) == ["move", "value", "depth", "nodes", "seconds"]
    assert (found["move"], found["value"], found["depth"]) == ("1", 999_999, 3)
    moves = {
        json.loads(run("search", "dara", "random", "--seed", n).stdout)["move"] for n in range(5)
    }
    assert len(moves) > 1


def test_list_help_and_version():
    listing = run("list").stdout
    assert all(f"  {name}:" in listing for name in ("tictactoe", "dara", "greedy", "uct"))
    assert re.search(r"quiet=100 +1 to 10000", listing)
    assert re.search(
        r"^    eval {18}none\|material\|lines {4}by .*\n {26}\|playouts", listing, re.M
    )
    assert "--shard" in run("run", "--help").stdout
    assert "perft" in run("--help").stdout
    assert re.match(r"plyscale \d+\.\d+\.\d+", run("--version").stdout)


def test_export_has_the_same_values_in_both_formats():
    run("run", write_job(DEPTHS))
    rows = export("job.h5")
    assert ",".join(rows[0]) == (
        "game,opening,seed,index,agent_0,agent_1,score_0,score_1,label_0,label_1,points_0,points_1,"
        "plies,end,faults_0,faults_1,moves_made_0,moves_made_1,nodes_0,nodes_1,depth_0,depth_1,"
        "seconds_0,seconds_1,slowest_0,slowest_1,run,trace,moves"
    )
    run("export", "job.h5", "-o", "out.jsonl")
    for row, line in zip(rows, Path("out.jsonl").read_text().splitlines(), strict=True):
        record = json.loads(line, parse_int=str, parse_float=str)
        assert {key: value or "" for key, value in record.items()} == row


def test_only_keeps_games_and_agents():
    run("run", write_job(DEPTHS))
    only = ["--only", "kalah", "--only", "AlphaBeta(depth=2..4+2)"]
    kept = {(row["game"], row["agent_0"]) for row in export("job.h5", *only)}
    assert kept == {("kalah", "alphabeta(depth=2)"), ("kalah", "alphabeta(depth=4)")}
    assert len(export("job.h5", "--only", "alphabeta")) == 2 * 6 * 20
    (game,) = json.loads(run("report", "job.h5", "--format", "json", *only).stdout)["games"]
    assert len(game["pairings"]) == 1
    assert 'did you mean "kalah"' in run("export", "job.h5", "--only", "kalha", code=2).stderr
    assert "leaves no match" in run("export", "job.h5", "--only", "random", code=2).stderr


def test_the_report_counts_what_the_export_holds():
    printed = run("run", write_job(DEPTHS)).stdout
    assert printed == run("report", "job.h5").stdout
    rows = export("job.h5")
    for game in json.loads(run("report", "job.h5", "--format", "json").stdout)["games"]:
        assert game["ratings"] and len(game["pairings"]) == 10
        for pairing in game["pairings"]:
            a, b = pairing["agents"]
            scores = [
                row[f"score_{seat}"]
                for row in rows
                for seat in (0, 1)
                if (row["game"], row[f"agent_{seat}"], row[f"agent_{1 - seat}"])
                == (game["game"], a, b)
            ]
            counted = [scores.count(score) for score in ("1", "0.5", "0")]
            assert [pairing[key] for key in ("wins", "draws", "losses")] == counted


def test_ratings_are_anchored_at_the_first_agent_or_opponent():
    def anchor(*options):
        ratings = json.loads(run("report", "job.h5", "--format", "json", *options).stdout)["games"][
            0
        ]["ratings"]
        return [rating["agent"] for rating in ratings if rating["elo"]["value"] == 0]

    common = (
        'games = "kalah"\nagents = "alphabeta(depth=[3,1])"\nmatches = 200\nopening_plies = 4\n'
    )
    run("run", write_job(common))
    assert anchor() == ["alphabeta(depth=3)"]
    assert anchor("--anchor", "alphabeta( depth = 1 )") == ["alphabeta(depth=1)"]
    assert "2 agents" in run("report", "job.h5", "--anchor", "alphabeta", code=2).stderr
    run("run", write_job('games = "tictactoe"\nagents = ["random", "greedy"]\nmatches = 2'))
    dropped = run("report", "job.h5", "--only", "kalah", "--anchor", "random")
    assert "--anchor has no effect" in dropped.stderr
    os.remove("job.h5")
    run(
        "run",
        write_job(common + 'pairing = "gauntlet"\nopponents = ["random", "uct(simulations=9)"]'),
    )
    assert anchor() == ["random"]


def test_agents_that_play_alike_are_not_ranked():
    job = 'games = "kalah"\nagents = "alphabeta(depth=1,table_mb=1..6)"\nmatches = 200\nopening_plies = 4'
    report = " ".join(run("run", write_job(job)).stdout.split())
    assert "cannot be told from" in report and "is the strongest" not in report


def test_labels_stay_text_everywhere():
    labels = ["<script>", "=1+1", "a_b & 50%", 'Ōkami, "v2"']
    agents = ", ".join(
        f"{{ spec = 'minimax(depth={n + 1})', label = '{text}' }}" for n, text in enumerate(labels)
    )
    run("run", write_job(f'games = "kalah"\nagents = [{agents}]\nmatches = 20\nopening_plies = 2'))
    assert {row["label_0"] for row in export("job.h5")} == {"'=1+1", *labels} - {"=1+1"}
    html = run("report", "job.h5", "--format", "html", "--figures", "figures").stdout
    assert "<script>" not in html and "&lt;script&gt;" in html
    assert {path.suffix for path in Path("figures").iterdir()} == {
        ".svg",
        ".pdf",
        ".png",
        ".csv",
        ".tex",
    }
    for table in Path("figures").glob("*.csv"):
        assert not any(cell.startswith("=") for row in csv.reader(table.open()) for cell in row)


def test_openings_are_distinct_positions():
    # Tic-Tac-Toe has 252 positions after three plies, and 504 ways to them.
    book = run("openings", "tictactoe", "--plies", 3, "--count", 252).stdout.splitlines()
    assert len({(frozenset(line.split()[::2]), line.split()[1]) for line in book}) == 252
    assert "only 252" in run("openings", "tictactoe", "--plies", 3, "--count", 253, code=2).stderr


def test_balanced_openings_are_even():
    # Of the 72 positions after two plies, 24 are draws and the rest are won.
    arguments = ("openings", "tictactoe", "--plies", 2, "--count", 24, "--balanced")
    book = run(*arguments, "alphabeta(depth=7)").stdout
    Path("book.txt").write_text(book)
    job = 'games = "tictactoe"\nagents = "minimax(depth=7)"\npairing = "self-play"\n'
    run("run", write_job(job + 'matches = 24\nopening_book = "book.txt"'))
    rows = export("job.h5")
    assert [row["moves"][:5] for row in rows] == book.splitlines()
    assert {row["score_0"] for row in rows} == {"0.5"}
    assert "does not value positions" in run(*arguments, "random", code=2).stderr


def test_a_dry_run_writes_nothing_and_samples_for_a_bounded_time(tmp_path):
    job = write_job(
        'games = "connect4"\nagents = ["random", "alphabeta(depth=[4,30])"]\nmatches = 1e9'
    )
    plan = run("run", job, "--dry-run").stdout
    assert "3 pairings" in plan and "3,000,000,000 matches to play" in plan
    assert all(
        re.search(rf"^{word} .*\d", plan, re.MULTILINE) for word in ("time", "memory", "disk")
    )
    assert re.search(r"\* +connect4.*depth=30", plan)
    assert os.listdir(tmp_path) == [job]


def test_a_dry_run_knows_the_size_of_the_file():
    job = random_job(200_000)
    amount = float(
        re.search(r"disk +about ([\d.]+) MiB", run("run", job, "--dry-run").stdout).group(1)
    )
    run("run", job)
    assert amount == pytest.approx(os.path.getsize("job.h5") / 2**20, rel=0.3)
    assert "0 matches to play" in run("run", job, "--dry-run").stdout


@pytest.mark.parametrize("job", sorted(ROOT.glob("jobs/**/*.toml")), ids=lambda path: path.stem)
def test_shipped_jobs_are_valid(job):
    assert "warning" not in run("submit", job, "--dry-run").stderr


@pytest.mark.parametrize("ranks", [[], ["--ranks", "2"]])
def test_a_terminal_gets_a_bar_and_ctrl_c_stops_the_run(ranks):
    pid, terminal = pty.fork()
    if pid == 0:
        os.execv(PLYSCALE, [PLYSCALE, "run", random_job(10**12), *ranks])
    try:
        screen = b""
        while not re.search(rb"\r.*\[[#.]{16}\] .*/s, .* left", screen):
            screen += os.read(terminal, 1000)
    finally:
        os.write(terminal, b"\x03")
    subprocess.run(["cat"], stdin=terminal, capture_output=True, timeout=120)
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 75


def test_a_log_gets_plain_lines():
    job = write_job(
        'games = "connect4"\nagents = ["random", "uct(simulations=1e5)"]\nmatches = 1e9'
    )
    running = Background("run", job, "--threads", 1)
    wait_until(lambda: " left\n" in running.stderr())
    assert b"\r" not in running.log.read_bytes() and "\x1b" not in running.stderr()
