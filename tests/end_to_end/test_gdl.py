"""Rule sheets as games, through the commands."""

import json
import shutil
from pathlib import Path

import pytest
from support import ROOT, export, games_in, run, stored, write_job

SHEETS = ROOT / "jobs/gdl"

# Three roles each name a number, and only a number that nobody else named scores.
THREE = """
(role Ann) (role Bo) (role Cy) (number 10) (number 40) (number 70)
(<= (legal ?r (say ?n)) (role ?r) (number ?n))
(<= (next (said ?r ?n)) (does ?r (say ?n)))
(<= terminal (true (said ?r ?n)))
(<= (shared ?r) (true (said ?r ?n)) (true (said ?other ?n)) (distinct ?r ?other))
(<= (goal ?r ?n) (true (said ?r ?n)) (not (shared ?r)))
(<= (goal ?r 0) (shared ?r))
"""

# The first role picks one of many doors, and then both wait a ply.
DOORS = """
(role a) (role b) (init start) (legal b wait)
(<= (legal a (open ?d)) (true start) (door ?d))
(<= (next (in ?d)) (does a (open ?d)))
(<= (next (out ?d)) (true (in ?d)))
""" + "".join(f"(door {door})" for door in range(200))
WAIT = "(<= (legal a wait) (true (in ?d)) (distinct ?d {}))"
END = "(<= terminal (true (out ?d)) (distinct ?d {})) (<= (next (in ?d)) (true (out ?d)))"
GOAL = "(<= (goal ?r 50) (role ?r) (true (out ?d)) (distinct ?d {}))"
FAULTS = {
    "role a has no legal move": WAIT.format(7) + END.format("none") + GOAL.format("none"),
    "role a has no goal": WAIT.format("none") + END.format("none") + GOAL.format(7),
    "the game has not ended": WAIT.format("none")
    + END.format(7)
    + GOAL.format("none")
    + "(<= (legal a wait) (true (out 7)))",
}


def job_on(file, agents=("random", "uct(simulations=20)"), matches=8, more=""):
    text = f'games = "gdl(file={file})"\nagents = {json.dumps(agents)}\nmatches = {matches}\n'
    return write_job(text + more)


def test_perft_and_search_take_a_sheet_and_a_position():
    game = f"gdl(file='{SHEETS}/tictactoe.kif')"
    assert run("perft", game, 6).stdout == "54720\n"
    moves = "((mark a 1) noop) (MARK b 1) (mark a 2) (noop (mark b 2))"
    assert run("perft", game, 1, "--moves", moves).stdout == "5\n"
    decision = json.loads(run("search", game, "alphabeta(depth=3)", "--moves", moves).stdout)
    assert (decision["move"], decision["value"]) == ("(mark a 3)", 999_999)


@pytest.mark.parametrize(
    ("name", "seats", "agents"),
    [
        ("knights-tour", 1, ["random", "uct(simulations=20)"]),
        ("tictactoe", 2, ["greedy", "alphabeta(depth=3,threads=2)", "uct(simulations=20)"]),
        ("three", 3, ["random", "uct(simulations=20)"]),
    ],
)
def test_a_results_file_needs_the_sheet_no_more(name, seats, agents):
    sheet = Path(f"{name}.kif")
    sheet.write_text(THREE if name == "three" else (SHEETS / sheet).read_text())
    job = job_on(sheet, agents, matches=6)
    run("run", job, "--ranks", 2)
    run("run", job, "-o", "alone.h5", "--threads", 1)
    sheet.unlink()
    rows = games_in("job.h5")
    assert rows and rows == games_in("alone.h5")
    assert f"agent_{seats - 1}" in rows[0] and f"agent_{seats}" not in rows[0]
    for row in rows if seats != 2 else ():
        assert float(row["score_0"]) == pytest.approx(float(row["points_0"]) / 100)
    run("verify", "job.h5")
    assert name in run("report", "job.h5").stdout


def test_a_game_is_its_rules_and_not_its_file():
    text = (SHEETS / "tictactoe.kif").read_text()
    Path("first.kif").write_text(text)
    run("run", job_on("first.kif"))
    before = games_in("job.h5")
    respelt = "; Again\n" + text.replace("(role", "( ROLE\t").replace("\n", " ; note\r\n")
    Path("second.kif").write_text(respelt)
    run("run", job_on("second.kif", matches=12))
    after = games_in("job.h5")
    assert len(after) == 12 and all(row in after for row in before)
    Path("second.kif").write_text(text.replace("noop", "wait"))
    run("run", job_on("second.kif", matches=12))
    assert len({row["game"] for row in export("job.h5")}) == 2


def test_openings_and_books():
    shutil.copy(SHEETS / "tictactoe.kif", "game.kif")
    book = run("openings", "gdl(file=game.kif)", "--plies", 2, "--count", 3).stdout
    lines = [line for line in book.splitlines() if not line.startswith("#")]
    Path("book.txt").write_text(book + "(Mark b 2), (mark a 1)\n")
    run("run", job_on("game.kif", more='opening_book = "book.txt"\n'), "--ranks", 2)
    lines.append("((mark b 2) noop) (noop (mark a 1))")
    rows = export("job.h5")
    assert len(rows) == 8 and all(row["moves"].startswith(lines[int(row["index"])]) for row in rows)
    run("run", job_on("game.kif", more="opening_plies = 2\n"), "-o", "random.h5")
    openings = {(row["index"], row["moves"][: len(lines[0])]) for row in export("random.h5")}
    assert len(openings) == 4


def test_a_game_may_be_over_at_its_start():
    Path("over.kif").write_text("(role a) (legal a go) terminal (goal a 30)")
    run("run", job_on("over.kif", ["random"], matches=2))
    assert [(row["plies"], row["moves"]) for row in export("job.h5")] == [("0", "")] * 2


def test_a_sheet_is_refused_or_warned_of_with_its_line():
    Path("odd.kif").write_text(THREE + "(<= (legal Ann pass) typo)")
    assert "odd.kif:9: no rule defines typo" in run("perft", "gdl(file=odd.kif)", 1).stderr
    Path("bad.kif").write_text(THREE + "(<= (legal ?r pass) (number 10))")
    for command in (["perft", "gdl(file=bad.kif)", 1], ["run", job_on("bad.kif")]):
        assert "bad.kif:9: unsafe rule" in run(*command, code=2).stderr
    refused = run("run", job_on("odd.kif", ["random", "greedy"]), code=2)
    assert "greedy cannot play odd" in refused.stderr
    Path("crowd.kif").write_text(THREE + "".join(f"(role r{n})" for n in range(30)))
    assert "crowd has 33 seats" in run("run", job_on("crowd.kif"), code=2).stderr
    assert not Path("job.h5").exists()


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_behind_one_door_is_bad_input_wherever_it_is_met(cause):
    Path("doors.kif").write_text(DOORS + FAULTS[cause])
    game, message = "gdl(file=doors.kif)", f"doors: {cause}"
    if cause != "the game has not ended":  # Which perft is never deep enough to see.
        assert message in run("perft", game, 3, code=2).stderr
    assert message in run("search", game, "uct(simulations=400,threads=2)", code=2).stderr
    job = job_on("doors.kif", ["random"], matches=20_000, more='pairing = "self-play"')
    failed = run("run", job, "--ranks", 2, code=2)
    assert "failed while playing" in failed.stderr and message in failed.stderr
    assert stored("job.h5") < 20_000


def test_a_fault_on_every_line_is_told_once_before_play():
    Path("stuck.kif").write_text(DOORS + END.format("none") + GOAL.format("none"))
    assert run("run", job_on("stuck.kif"), "--ranks", 2, code=2).stderr.count("no legal move") == 1
    assert stored("job.h5") == 0


def test_play_lists_the_moves_that_led_to_a_fault():
    Path("stuck.kif").write_text(DOORS + END.format("none") + GOAL.format("none"))
    shown = run("play", "gdl(file=stuck.kif)", "random", "random", code=2)
    assert "no legal move" in shown.stderr and "Moves: ((" in shown.stdout
