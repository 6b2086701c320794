"""Recorded moves, their export, and what the report says of them."""

import json
import re
from collections import defaultdict

import h5py
import pytest
from engines import STOCKFISH
from support import ROOT, export, games_in, reference, run, write_job

JOB = f"""
games = ["connect4", "kalah", "gdl(file='{ROOT}/jobs/gdl/pig.hrf')"]
agents = ["random", "uct(simulations=30)", "alphabeta(depth=2..3)"]
opening_plies = 2
matches = 6

[[experiment]]
[[experiment]]
games = ["gdl(file='{ROOT}/jobs/gdl/goofspiel.kif')", "tictactoe"]
agents = ["random", "montecarlo(simulations=20)"]
pairing = "self-play"
"""
RECORD = 'record = "moves"\n'


def decisions(file):
    rows = export(file, "--per-move")
    return [{key: value for key, value in row.items() if key != "seconds"} for row in rows]


def match_of(row):
    return row["game"], row["agent_0"], row["agent_1"], row["index"]


def test_recording_changes_no_move_and_equals_playing_again():
    expected = reference(write_job(JOB))
    run("run", write_job(RECORD + JOB), "--ranks", 2)
    assert games_in("job.h5") == expected
    assert decisions("job.h5") == decisions("reference.h5")
    assert "again" not in run("export", "job.h5", "--per-move").stderr
    assert "playing unrecorded matches again" in run("export", "reference.h5", "--per-move").stderr
    with h5py.File("reference.h5") as file:
        assert "decisions" not in file


def test_the_moves_add_up_to_their_matches():
    run("run", write_job(RECORD + JOB))
    by_seat = defaultdict(list)
    for row in export("job.h5", "--per-move"):
        by_seat[match_of(row), row["seat"]].append(row)
    for match in export("job.h5"):
        for seat in "01":
            moves = by_seat[match_of(match), seat]
            assert len(moves) == int(match[f"moves_made_{seat}"])
            assert sum(int(move["nodes"]) for move in moves) == int(match[f"nodes_{seat}"])
            seconds = sum(float(move["seconds"]) for move in moves)
            assert seconds == pytest.approx(float(match[f"seconds_{seat}"]), rel=1e-4)
            assert all(move["agent"] == match[f"agent_{seat}"] for move in moves)
    with h5py.File("job.h5") as file:
        assert len(file["decisions/offset"]) == len(file["matches/index"]) + 1
        assert file["decisions/offset"][-1] == sum(map(len, by_seat.values()))


def plies_of(moves):
    plies, depth = [], 0
    for word in moves.split():
        plies += [word] if depth == 0 else [f"{plies.pop()} {word}"]
        depth += word.count("(") - word.count(")")
    return plies


def test_search_repeats_a_move_from_its_seed():
    run("run", write_job(RECORD + JOB))
    matches = {match_of(row): row for row in export("job.h5")}
    with h5py.File("job.h5") as file:
        titles = dict(zip(file["games/spec"].asstr(), file["games/title"].asstr(), strict=True))
    rows = [row for row in export("job.h5", "--per-move") if row["move_seed"]]
    assert {row["game"] for row in rows} == titles.keys()
    for row in rows[:: len(rows) // 60]:
        sheets = list((ROOT / "jobs/gdl").glob(titles[row["game"]] + ".*"))
        game = f"gdl(file='{sheets[0]}')" if titles[row["game"]] else row["game"]
        line = " ".join(plies_of(matches[match_of(row)]["moves"])[: int(row["ply"])])
        options = ("--moves", line, "--seed", row["move_seed"], "--seat", row["seat"])
        found = json.loads(run("search", game, row["agent"], *options).stdout)
        value = float(row["value"]) if row["value"] else None
        assert (found["move"], found["value"], found["nodes"]) == (
            row["move"],
            value,
            int(row["nodes"]),
        )


def test_recorded_and_unrecorded_matches_share_a_file():
    job = 'games = "tictactoe"\nagents = ["greedy", "uct(ms=0.05)"]\nmatches = {}\n'
    for matches, record in [(10, ""), (30, RECORD), (36, "")]:
        run("run", write_job(record + job.format(matches)))
    run("merge", "job.h5", "-o", "copy.h5")
    result = run("export", "copy.h5", "--per-move", "--format", "jsonl")
    assert {json.loads(line)["index"] for line in result.stdout.splitlines()} == set(range(5, 15))
    assert re.search(r"left out 16 matches.*plays on a clock", result.stderr)


def test_an_engines_values_are_kept():
    job = f"""games = "chess"
    agents = "uci(command='{STOCKFISH}',depth=2..3)"
    adjudicate = {{ max_plies = 12 }}
    matches = 2\n"""
    run("run", write_job(job + RECORD))
    rows = export("job.h5", "--per-move")
    assert len(rows) == 24 and len({row["value"] for row in rows}) > 5
    assert all(f"depth={row['depth']}" in row["agent"] for row in rows)


def test_the_report_gives_time_and_value_by_ply_and_the_changes_of_move():
    job = """games = "tictactoe"
    agents = ["alphabeta(depth=[1,2,9,10])", "uct(ms=[0.01,0.02])"]
    opening_plies = 1
    matches = 40\n"""
    run("run", write_job(job + RECORD))
    result = run("report", "job.h5", "--changes", 300, "--format", "json", "--figures", "f")
    assert "leaves out uct(ms=*)" in result.stderr
    (game,) = json.loads(result.stdout)["games"]
    (changes,) = game["changes"]
    first, _, last = changes["steps"]
    assert first["share"]["low"] > 0.05 and first["times"] <= changes["positions"] <= 300
    assert last["times"] == 0  # Both see the end of the game.

    rows = export("job.h5", "--per-move")
    for profile in game["by_ply"]:
        for stage in profile["stages"]:
            plies = range(stage["first_ply"], stage["last_ply"] + 1)
            own = [r for r in rows if r["agent"] == profile["agent"] and int(r["ply"]) in plies]
            assert stage["moves"] == len(own)
            mean = sum(float(row["seconds"]) for row in own) / len(own)
            assert stage["seconds_per_move"] == pytest.approx(mean, rel=1e-5)
    assert len(game["by_ply"]) == 6
