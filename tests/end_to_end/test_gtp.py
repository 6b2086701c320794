"""Go, Hex and Othello engines: GNU Go, and a scripted one for the rest."""

from pathlib import Path

import pytest
from engines import gnugo, heard, job_of, needs_gnugo, report_of, scripted, search, survivors
from support import export, games_in, run


@needs_gnugo
def test_gnugo_at_three_levels_meets_uct_without_a_fault_and_repeats_its_games():
    more = 'pairing = "gauntlet"\nopponents = "uct(simulations=100)"\nopening_plies = 2'
    job = job_of("go(size=5,komi=0.5)", [gnugo(level="1..3", margin=60_000)], 4, more)
    run("run", job, "--threads", 1)
    games = games_in("job.h5")
    assert len(games) == 12 and {game["end"] for game in games} <= {"rules", "resignation"}
    assert report_of()[0]["scaling"][0]["parameter"] == "level"
    # Fewer matches, so that each process has another history.
    run(
        "run",
        job_of("go(size=5,komi=0.5)", [gnugo(level=2, margin=60_000)], 2, more),
        "-o",
        "again.h5",
    )
    assert all(game in games for game in games_in("again.h5"))


@needs_gnugo
def test_gnugo_captures_a_dead_stone_before_it_passes():
    # Black has walled off the whole board, and White's only stone is in atari.
    moves = "c1 a1 c2 pass c3 pass c4 pass c5 pass b3 pass d3 pass a2 pass"
    assert search("go(size=5)", gnugo(), moves)["move"] == "b1"


@needs_gnugo
@pytest.mark.parametrize(
    ("game", "keys", "advice"),
    [
        ("go", {"levl": 3}, 'no command "levl"; did you mean "level"?'),
        ("go", {"level": "high"}, 'refuses "level high" with'),
        ("go", {"ms": 500}, "whole seconds"),
        ("go", {"komi": 6.5}, "go(size=13,komi=6.5)"),
        ("go", {"fixed_handicap": 2}, "fixed_handicap cannot be a key"),
        ("go", {"ms": 1000, "clock": 10}, "ms or clock, not both"),
        ("hex", {}, "by the rules of Go, not of Hex"),
        ("othello", {}, "by the rules of Go, not of Othello"),
        ("chess", {}, "gtp plays only go, hex and othello"),
    ],
)
def test_what_gnugo_cannot_do_is_refused_before_the_run(game, keys, advice):
    said = run("run", job_of(game, ["random", gnugo(**keys)]), code=2).stderr
    assert "job.toml:2" in said and advice in said
    assert not Path("job.h5").exists()


def test_the_dialogue():
    agent = scripted("go banner crlf", level="'3; 4'", clock="'59.5+1'")
    assert search("go(size=13,komi=6.5)", agent, "j10")["move"] == "pass"
    assert heard() == [
        "protocol_version",
        "list_commands",
        "boardsize 13",
        "clear_board",
        "komi 6.5",
        "time_settings 60 0 0",
        "level 3",
        "level 4",
        "play black j10",
        "time_left white 59 0",
        "genmove white",
        "quit",
    ]


def test_the_search_that_gave_a_first_pass_costs_no_time():
    found = search("go", scripted("go tidy"))  # Its pass takes three seconds.
    assert found["move"] == "a1" and found["seconds"] < 3


def test_time_for_each_move_and_an_engine_that_lists_no_commands():
    search("go", scripted("go verbose", ms=20_000))
    assert heard("time") == ["time_settings 0 20 1", "time_left black 20 1"]
    assert search("go", scripted("go bare", level=1))["move"] == "pass"
    assert "unknown command" in run("search", "go", scripted("go bare", x=1), code=2).stderr


@pytest.mark.parametrize(
    ("game", "script", "occurs"),
    [("hex(size=4,swap=true)", "hex swap", "swap"), ("othello(size=4)", "othello", "pass")],
)
def test_swaps_and_passes_keep_the_boards_alike(game, script, occurs):
    run("run", job_of(game, [scripted(script), "random"], 120), "--threads", 1)
    games = export("job.h5")
    assert {game["end"] for game in games} == {"rules"} and not survivors()
    by = {
        game[f"agent_{ply % 2}"]
        for game in games
        for ply, move in enumerate(game["moves"].split())
        if move == occurs
    }
    assert len(by) == 2


def test_a_swap_is_sent_as_the_mirrored_stone():
    search("hex(swap=true)", scripted("hex"), "i2 swap")
    assert heard("play") == ["play white b9"] and heard("genmove") == ["genmove black"]


def test_a_move_can_be_taken_back():
    run("play", "hex", "human", scripted("hex"), input="c3\nundo\nd4\nquit\n")
    moves = [command for command in heard() if command.startswith(("clear", "play"))]
    assert moves == ["clear_board", "play black c3", "clear_board", "play black d4"]


def test_a_position_that_is_not_reached_by_moves_is_refused():
    setup = "[from -----OX--XO---X- X]"
    said = run("search", "othello(size=4)", scripted("othello"), "--moves", setup, code=2).stderr
    assert "GTP cannot set up a position" in said
    Path("book.txt").write_text(f"b1\n{setup}\n")
    job = job_of("othello(size=4)", scripted("othello"), more='opening_book = "book.txt"')
    said = run("run", job, "--dry-run", code=2).stderr
    assert "job.toml:2" in said and "cannot play from book.txt: GTP cannot set up" in said


def test_an_engine_that_cannot_be_told_its_time_gets_none():
    said = run("run", job_of("go", scripted("go timeless", ms=1000)), code=2).stderr
    assert "neither time_settings nor time_left" in said


def test_each_seed_of_a_search_gives_the_engine_another():
    for seed in (1, 2, 1):
        run("search", "go", scripted("go seeded"), "--seed", seed)
    first, second, again = heard("set_random_seed")
    assert first == again != second


def test_a_resignation_is_not_graded():
    job = job_of("hex(size=3)", scripted("hex resign"), 0, "accuracy = 2")
    assert "set the engine never to resign" in run("run", job, code=1).stderr


@pytest.mark.parametrize(
    ("quirk", "end", "remark"),
    [
        ("hang", "timeout", 'after "genmove white", it gave no move within 1100 ms'),
        ("exit", "crash", "exited with code 3"),
        ("z99", "illegal", 'it answered "z99", but the legal moves were'),
        ("refuse", "illegal", 'with "illegal move"'),
    ],
)
def test_a_fault_forfeits(quirk, end, remark):
    run("play", "hex", "random", scripted(f"hex {quirk}", ms=1000), "-o", "job.h5")
    (game,) = export("job.h5")
    assert (game["end"], game["score_1"], game["faults_1"]) == (end, "0", "1")
    assert remark in report_of()[0]["incidents"][0]["remark"] and not survivors()


def test_a_resignation_is_a_loss_and_no_fault():
    agent = scripted("hex resign")
    said = run("run", job_of("hex", [agent, "random"], 20), "--threads", 1)
    assert "20 of 20 matches ended early without a fault: 20 by resignation." in said.stdout
    assert "fault" not in said.stderr and len(heard("quit")) == 2
    for game in export("job.h5"):
        seat = int(game["agent_0"] == "random")
        assert (game["end"], game[f"score_{seat}"], game["plies"]) == (
            "resignation",
            "0",
            str(seat),
        )
        assert game["faults_0"] == game["faults_1"] == "0"
    (report,) = report_of()
    assert report["pairings"][0]["forfeits"] == 0 and report["incidents"] == []
    assert "20 matches ended by resignation" in run("verify", "job.h5").stdout
    assert "resigns" in run("replay", "job.h5", 0).stdout
    assert "resigns" in run("play", "hex", agent, "random").stdout
    assert "it resigned" in run("search", "hex", agent, code=1).stderr
