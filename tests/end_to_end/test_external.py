"""A user's own program as an agent, well behaved and not."""

import json
import os
import re
import shutil
import signal
import sys
from pathlib import Path

import h5py
import pytest
from bots import FOLDER, assert_nothing_leaked, bot, bot_job, survivors, traces
from support import ROOT, Background, export, games_in, run, send, stored, wait_until, write_job


def report(file="job.h5"):
    return json.loads(run("report", file, "--format", "json").stdout)["games"][0]


def forfeits(file="job.h5"):
    return [row for row in export(file) if row["end"] != "rules"]


def first_request(game, moves, **options):
    run("search", game, bot(log="true", **options), "--moves", moves, cwd=FOLDER)
    return traces("requests")[-1]


def test_the_example_gains_from_its_option():
    shutil.copy(ROOT / "jobs/bot.py", ".")
    text = (ROOT / "jobs/own-agent.toml").read_text()
    own_python = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    run("run", write_job(re.sub(r"matches = \d+", "matches = 60", text)), env=own_python)
    (family,) = report()["scaling"]
    assert family["parameter"] == "care" and family["slope"]["low"] > 0
    assert [point["x"] for point in family["points"]] == [0.25, 0.5, 0.75, 1]
    assert not forfeits()


def test_the_manuals_bot():
    manual = (ROOT / "docs/own-agents.md").read_text()
    Path("bot.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL).group(1))
    found = run("search", "dara", f"external(command='{sys.executable} bot.py')")
    assert re.fullmatch(r"[a-f][1-5]", json.loads(found.stdout)["move"])


def test_a_request_has_what_the_manual_says():
    turn = first_request("connect4(rows=4,cols=4)", "1 1 4", ms=5000, depth=3, book="'007'")
    assert 0 <= turn.pop("seed") < 2**31 and int(turn.pop("match"), 16) >= 0
    assert turn == {
        "game": "connect4(cols=4,rows=4)",
        "seat": 1,
        "moves": ["1", "1", "4"],
        "legal": ["1", "2", "3", "4"],
        "state": {"board": [[0, -1, -1, 0], [1, -1, -1, -1], [-1] * 4, [-1] * 4]},
        "ms": 5000,
        "threads": 1,
        "options": {"book": "007", "depth": 3, "log": True},
    }
    assert first_request("tictactoe", "b1")["state"] == {"board": [[-1, 0, -1], [-1] * 3, [-1] * 3]}
    kalah = first_request("kalah(pits=3,stones=2)", "3")["state"]
    assert kalah == {"pits": [[2, 2, 0], [3, 2, 2]], "stores": [1, 0]}
    dara = first_request("dara", "c2")["state"]
    assert (dara["board"][1][2], dara["in_hand"], dara["quiet"]) == (0, [11, 12], 0)


def test_a_rule_sheet_arrives_once_in_each_match():
    job = bot_job(bot(log="true"), 4, game="gdl(file=rules.kif)")
    shutil.copy(ROOT / "jobs/gdl/tictactoe.kif", FOLDER / "rules.kif")
    run("run", job, "--threads", 1)
    assert not forfeits()
    first, second, *rest = traces("requests")
    assert (first["role"], first["moves"]) == ("x", []) and "(role x)" in first["rules"]
    assert "(control x)" in first["state"]["facts"] and "(mark a 1)" in first["legal"]
    assert re.fullmatch(r"\(\(mark . .\) noop\)", second["moves"][0]) and "rules" not in second
    assert sum("rules" in turn for turn in rest) == 3


@pytest.mark.parametrize("ranks", [[], ["--ranks", 2]], ids=["alone", "mpirun"])
def test_programs_are_kept_and_play_reproducibly(ranks):
    job = bot_job(bot(), 200)
    run("run", job, "--threads", 1, *ranks)
    assert 2 <= len(traces("starts")) <= (4 if ranks else 2) and not survivors()
    assert_nothing_leaked()
    row = next(row for row in export("job.h5") if row["agent_0"] != "random")
    assert (int(row["nodes_0"]), float(row["depth_0"])) == (7 * int(row["moves_made_0"]), 2)
    run("run", job, "-o", "again.h5", "--threads", 2)
    assert games_in("job.h5") == games_in("again.h5")


def test_a_wide_sweep_keeps_few_programs_alive():
    more = 'pairing = "gauntlet"\nopponents = "greedy"'
    run("run", bot_job(bot(n="1..8"), 2, more=more), "--threads", 1)
    starts = traces("starts")
    assert len(starts) == 16 and max(start["others"] for start in starts) == 8


@pytest.mark.parametrize(
    ("sin", "end", "remark"),
    [
        ("hang", "timeout", "no answer within"),
        ("shout", "timeout", "no answer within"),
        ("exit", "crash", "exited with code 3"),
        ("segfault", "crash", "killed by signal 11"),
        ("close", "crash", "closed its standard output"),
        ("fork", "crash", "exited with code 0"),
        ("flood", "illegal", "longer than 65536 bytes"),
        ("blanks", "illegal", "longer than 65536 bytes"),
        ("nonsense", "illegal", "the legal moves were"),
        ("chatter", "illegal", "an answer is one line"),
    ],
)
def test_a_sin_forfeits_that_match_only(sin, end, remark):
    limits = {"ms": 1500, "startup": 0} if end == "timeout" else {}
    agent = bot(sin=sin, one_in=3, **limits)
    # The spec decides which matches have a sin, and it has this machine's path of Python.
    for seed in range(20):
        text = run(
            "run", bot_job(agent, 4, more=f"seed = {seed}\nforfeit_limit = 0"), "--threads", 2
        ).stdout
        if traces("sinned"):
            break
    lost = forfeits()
    assert len(lost) == len(traces("sinned")) > 0 and not survivors()
    for row in lost:
        seat = 0 if row["agent_1"] == "random" else 1
        assert (row["end"], row[f"faults_{seat}"], row[f"faults_{1 - seat}"]) == (end, "1", "0")
        assert (float(row[f"score_{seat}"]), float(row[f"score_{1 - seat}"])) == (0, 1)
    assert "<b>last words" in text and "\x1b" not in text
    with h5py.File("job.h5") as file:
        assert list(file["matches/end"][:].nonzero()[0]) == list(file["incidents/row"][:])
        assert all(remark in said for said in file["incidents/remark"].asstr()[:])
    run("verify", "job.h5")


def test_incidents_are_bounded_and_survive_ranks_resuming_and_merging():
    agent = bot(sin="nonsense", one_in=4)
    run("run", bot_job(agent, 40), "--ranks", 2, "--threads", 1)
    run("run", bot_job(agent, 160), "--shard", "0/2")
    run("run", bot_job(agent, 160), "--shard", "1/2", "-o", "other.h5")
    run("merge", "job.h5", "other.h5", "-o", "all.h5")
    lost, game = forfeits("all.h5"), report("all.h5")
    assert game["matches"] == 160 and len(lost) == len(set(traces("sinned"))) > 10
    effort = game["agents"][0]["effort"]
    assert effort["faults"] == effort["forfeits"] == game["pairings"][0]["forfeits"] == len(lost)
    assert [(each["agent"], each["kind"], each["index"]) for each in game["incidents"]] == [
        (game["agents"][0]["agent"], "illegal", int(row["index"])) for row in lost[:3]
    ]
    with h5py.File("all.h5") as file:
        assert list(file["incidents/row"]) == list(file["matches/end"][:].nonzero()[0][:10])
    page = run("report", "all.h5", "--format", "html").stdout
    assert "&lt;b&gt;last words" in page and "<b>last" not in page


def test_reading_and_planning_start_nothing():
    job = bot_job(bot(), 4, more="accuracy = 3")
    assert "No outside agent was started" in run("run", job, "--dry-run").stdout
    run("submit", job, "--dry-run")
    assert not traces("starts")
    run("run", job)
    assert len(export("job.h5", "--accuracy")) == 6
    (FOLDER / "starts").unlink()
    file = Path("job.h5").resolve()
    for command, *more in [["verify"], ["report"], ["export"], ["status"], ["replay", 0]]:
        run(command, file, *more, cwd=FOLDER)
    run("merge", file, "-o", "copy.h5", cwd=FOLDER)
    assert not traces("starts")


@pytest.mark.parametrize(
    ("command", "content", "mode", "complaint"),
    [
        ("no-such-program", "", 0o644, "not on the PATH"),
        ("./missing", "", 0o644, "there is no file"),
        ("./bot", "#!/bin/sh\n", 0o644, "chmod +x"),
        ("./bot", "print(1)\n", 0o755, "has no #! line"),
        ("./bot", "#!/bin/sh\r\n", 0o755, "Windows line ends"),
        ("./bot", "#!/no/python\n", 0o755, '"/no/python", which is no program'),
        ("./bot > log", "#!/bin/sh\n", 0o755, "no shell runs"),
    ],
)
def test_a_command_that_cannot_start_is_refused(command, content, mode, complaint):
    job = bot_job(f"external(command='{command}')", 2)
    (FOLDER / "bot").write_text(content)
    (FOLDER / "bot").chmod(mode)
    for arguments in (["run", job], ["run", job, "--dry-run"], ["submit", job, "--dry-run"]):
        said = run(*arguments, code=2).stderr
        assert "job.toml:2" in said and complaint in said
    assert not list(Path().glob("job.h5*"))


def test_a_program_that_the_kernel_refuses_forfeits_nothing():
    job = bot_job("external(command='./bot')", 2)
    (FOLDER / "bot").write_bytes(b"\0\0\0\0")
    (FOLDER / "bot").chmod(0o755)
    assert "Exec format error" in run("run", job, code=2).stderr
    assert stored("job.h5") == 0


@pytest.mark.parametrize("matches", [2, 10**6])
def test_a_broken_program_stops_the_run_and_can_be_mended(matches):
    agent = bot()
    working = (FOLDER / "bot.py").read_text()
    (FOLDER / "bot.py").write_text("import no_such_module")
    said = run("run", bot_job(agent, matches), code=1).stderr
    assert "finished none" in said and "No module named 'no_such_module'" in said
    assert stored("job.h5") == 0
    (FOLDER / "bot.py").write_text(working)
    run("run", bot_job(agent, 8))
    assert stored("job.h5") == 8 and not forfeits()


def test_a_program_that_never_reads_can_be_made_to_count():
    agent = "external(command='sleep 600',ms=1,margin=0,startup=0)"
    said = run("run", bot_job(agent, 12, more="forfeit_limit = 0")).stderr
    assert said.count("the first fault is by") == 1 and "no answer within" in said
    assert len(forfeits()) == 12
    assert "did not read its standard input" in report()["incidents"][0]["remark"]


def test_start_up_is_allowed_for_and_not_measured():
    agent = bot(ms=1000, startup=60_000)
    script = FOLDER / "bot.py"
    script.write_text("import time\ntime.sleep(2)\n" + script.read_text())
    found = json.loads(run("search", "kalah", agent, cwd=FOLDER).stdout)
    assert found["seconds"] <= 1.1 and (found["value"], found["nodes"]) == (0.25, 7)


def test_a_changed_file_needs_a_new_revision():
    run("run", bot_job(bot(), 4))
    with (FOLDER / "bot.py").open("a") as script:
        script.write("# Improved.\n")
    for agent in (bot(), bot(depth=2)):
        said = run("run", bot_job(agent, 8), code=2).stderr
        assert "bot.py has changed since revision 1" in said
    run("run", bot_job(bot(), 4, more="seed = 1"), "-o", "other.h5")
    assert "bot.py has changed" in run("merge", "job.h5", "other.h5", "-o", "x.h5", code=2).stderr
    run("run", bot_job(bot(revision=2), 4))
    assert stored("job.h5") == 8


@pytest.mark.parametrize("ranks", [[], ["--ranks", 2]], ids=["alone", "mpirun"])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=["stop", "kill"])
def test_no_process_outlives_a_run(number, ranks):
    job = bot_job(bot(sin="hang", children="true", ms=600_000), 100)
    running = Background("run", job, "--threads", 1, *ranks)
    wait_until(lambda: len(traces("sinned")) == (2 if ranks else 1))
    assert len(survivors()) >= 3
    for pid in running.ranks().values() or [running.process.pid]:
        send(pid, number)
    assert (running.wait() == 75) == (number == signal.SIGTERM)
    wait_until(lambda: not survivors())


def test_a_forfeit_that_a_stop_follows_is_dropped():
    job = bot_job(bot(sin="hang", ms=600_000), 100, more="forfeit_limit = 0")
    running = Background("run", job, "--threads", 1)
    wait_until(lambda: traces("sinned"))
    send(traces("starts")[0]["pid"], signal.SIGUSR1)
    wait_until(lambda: traces("starts")[0]["pid"] not in survivors())
    send(running.process.pid, signal.SIGUSR1)
    assert running.wait() == 75 and stored("job.h5") == 0


def test_commands_that_cannot_count_a_fault_say_so():
    said = run("search", "connect4", bot(sin="exit"), cwd=FOLDER, code=1).stderr
    assert "gave no move: at ply 1, it exited with code 3" in said and "last words" in said
    job = bot_job(bot(sin="exit"), 0, more="accuracy = 3")
    assert "a fault cannot be graded" in run("run", job, code=1).stderr
    job = bot_job("greedy", 0, more=f'accuracy = 3\naccuracy_reference = "{bot()}"')
    assert "the reference external" in run("run", job, code=2).stderr
    book = ("openings", "connect4", "--plies", 2, "--count", 2, "--balanced", bot())
    assert "does not value positions" in run(*book, code=2).stderr


def test_play_shows_and_stores_a_forfeit():
    shown = run("play", "tictactoe", bot(sin="exit"), "random", "-o", "one.h5", cwd=FOLDER)
    assert "exited with code 3" in shown.stdout + shown.stderr
    assert report(FOLDER / "one.h5")["incidents"][0]["kind"] == "crash"
    replayed = run("replay", FOLDER / "one.h5", 0).stdout
    assert "exited with code 3" in replayed and "last words" in replayed


def test_standard_error_is_shown_for_single_moves_and_not_in_a_run():
    agent = bot()
    (FOLDER / "bot.py").write_text(
        "import json, sys\n"
        "for turn in map(json.loads, sys.stdin):\n"
        "    print('after', len(turn['moves']), file=sys.stderr, flush=True)\n"
        "    print(turn['legal'][0], flush=True)\n"
    )
    assert "after 1" in run("search", "connect4", agent, "--moves", 4, cwd=FOLDER).stderr
    said = run("play", "tictactoe", agent, "random", cwd=FOLDER).stderr
    assert re.findall(r"after (\d)", said)[:3] == ["0", "2", "4"]
    assert "after 0" not in run("run", bot_job(agent, 2)).stderr
