import io
import json
import os
import shutil
import signal
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
from playing import sheet
from support import ROOT, Background, random_job, run, stored, wait_until

import plyscale

BROAD = {
    "opening_plies": 2,
    "matches": 6,
    "experiment": [
        {
            "games": ["connect4", "kalah", sheet("tictactoe.kif")],
            "agents": [
                "random",
                "alphabeta(depth=1..3)",
                {
                    "spec": "uct(simulations=20,c=0.7,rave=[true,false])",
                    "label": '=UCT, "{rave}" ü',
                },
            ],
            "record": "moves",
        },
        {
            "games": "othello",
            "agents": "greedy(eval=features(mobility=[1,30]))",
            "adjudicate": {"max_plies": 30},
        },
        {"games": sheet("knights-tour.kif"), "agents": "montecarlo(simulations=5)"},
        {"games": "tictactoe", "agents": ["greedy", "random"], "accuracy": 9},
    ],
}


@pytest.fixture(scope="module")
def broad(tmp_path_factory):
    return plyscale.run(BROAD, tmp_path_factory.mktemp("broad") / "broad.h5", quiet=True)


def check_equals_export(frame, path, *options, but=()):
    rows = [
        json.loads(line)
        for line in run("export", path, "--format", "jsonl", *options).stdout.splitlines()
    ]
    assert [name for name in frame if "." not in name] == list(rows[0])
    for name in rows[0].keys() - set(but):
        exported = [row[name] for row in rows]
        if frame[name].dtype == np.float32:
            np.testing.assert_array_equal(frame[name], np.array(exported, np.float32))
        else:
            assert [None if pd.isna(value) else value for value in frame[name]] == exported, name


def test_frames_equal_the_exports(broad):
    assert broad.matches["agent_1"].isna().any() and broad.matches["end"].nunique() == 2
    check_equals_export(broad.matches, broad.path)
    check_equals_export(broad.accuracy, broad.path, "--accuracy")
    # Unrecorded matches are played again, in other times.
    check_equals_export(broad.moves, broad.path, "--per-move", but=["seconds"])
    recorded = plyscale.load(broad.path, "kalah").moves
    check_equals_export(recorded, broad.path, "--per-move", "--only", "kalah")


@pytest.mark.parametrize("name", ["format-1.h5", "format-2.h5", "seated-random.h5"])
def test_released_files_open(name):
    path = shutil.copy(ROOT / "tests/data" / name, ".")
    check_equals_export(plyscale.load(path).matches, path)


def test_a_frame_of_many_parts():
    run("run", random_job(20_000), "-o", "many.h5")
    check_equals_export(plyscale.load("many.h5").matches, "many.h5")


def test_parameters_are_columns(broad):
    matches = broad.matches
    first = matches.drop_duplicates("agent_0").set_index("agent_0")
    assert first.loc["alphabeta(depth=2)", ["agent_0.name", "agent_0.depth"]].tolist() == [
        "alphabeta",
        2,
    ]
    assert first.loc["uct(c=0.7,simulations=20)", ["agent_0.c", "agent_0.rave"]].tolist() == [
        0.7,
        False,
    ]
    assert np.isnan(first.loc["random", "agent_0.depth"])
    assert set(matches["agent_1.eval.mobility"].dropna()) == {1, 30}
    assert not (matches["agent_0"] == matches["agent_1"]).any()
    assert "agent_0.table_mb" not in matches


def test_columns_and_pairings_are_selected(broad):
    pair = ["random", "alphabeta(depth=3)"]
    some = plyscale.load(broad.path, pair).read_matches(["plies", "score", "agent_1.table_mb"])
    assert list(some) == ["plies", "score_0", "score_1", "agent_1.table_mb"]
    whole = broad.matches[broad.matches["agent_0"].isin(pair) & broad.matches["agent_1"].isin(pair)]
    assert (
        len(some) == 18 and (some.iloc[:, :3].to_numpy() == whole[list(some)[:3]].to_numpy()).all()
    )
    assert set(broad.matches) - set(broad.read_matches(moves=False)) == {"moves", "trace"}
    assert list(broad.read_matches(["cpu_seconds"])) == ["cpu_seconds_0", "cpu_seconds_1"]
    assert list(broad.read_moves(["value", "agent.depth"])) == ["value", "agent.depth"]
    for columns, message in [
        (["scor_0"], 'did you mean "score_0"'),
        (["agent.dept"], "no agent has"),
    ]:
        with pytest.raises(plyscale.BadInput, match=message):
            broad.read_matches(columns)


def test_other_columns_are_not_read():
    run("run", random_job(20_000), "-o", "a.h5")
    with h5py.File("a.h5") as file:
        chunks = [file[name].id.get_chunk_info(0) for name in ("moves/data", "matches/trace")]
    with open("a.h5", "r+b") as file:
        for chunk in chunks:
            file.seek(chunk.byte_offset + chunk.size // 2)
            file.write(b"damage")
    assert len(plyscale.load("a.h5").read_matches(["score", "plies"])) == 20_000
    for column in ("moves", "trace"):
        with pytest.raises(plyscale.BadInput, match="damaged"):
            plyscale.load("a.h5").read_matches([column])


def test_ratings_and_pairings_are_those_of_the_report(broad):
    report = json.loads(run("report", broad.path, "--format", "json").stdout)
    assert broad.report() == report
    setting = next(each for each in report["games"] if each["game"] == "kalah")
    ratings = broad.ratings.query("game == 'kalah'")
    assert ratings["agent"].tolist() == [each["agent"] for each in setting["ratings"]]
    assert ratings["elo"].tolist() == [each["elo"]["value"] for each in setting["ratings"]]
    assert sorted(ratings["agent.depth"].dropna()) == [1, 2, 3]
    matches = broad.matches.query("game == 'kalah'")
    for row in broad.pairings.query("game == 'kalah'").itertuples():
        a_first = matches.query("agent_0 == @row.agent_a and agent_1 == @row.agent_b")
        b_first = matches.query("agent_0 == @row.agent_b and agent_1 == @row.agent_a")
        assert row.wins == (a_first["score_0"] == 1).sum() + (b_first["score_1"] == 1).sum()
    assert plyscale.load(broad.path, "knights-tour").ratings.empty


def test_a_running_and_a_stopped_study_load():
    running = Background("run", random_job(10**12), "--threads", 1).wait_until_playing("job.h5")
    wait_until(lambda: stored("job.h5") > 0)
    os.kill(running.process.pid, signal.SIGSTOP)
    early = plyscale.load("job.h5").read_matches(["index", "plies"])
    os.kill(running.process.pid, signal.SIGINT)
    os.kill(running.process.pid, signal.SIGCONT)
    assert running.wait() == 75
    assert (
        0 < len(early) <= len(plyscale.load("job.h5").read_matches(["index"])) == stored("job.h5")
    )


def test_a_notebook_shows_results_states_and_figures(broad):
    formatters = pytest.importorskip("IPython.core.formatters")
    shown = formatters.DisplayFormatter().format
    assert "&quot;true&quot; ü" in shown(plyscale.load(broad.path, "kalah"))[0]["text/html"]
    state = plyscale.Game("connect4").state("44")
    assert shown(state)[0]["text/html"].count("X") == shown(state)[0]["text/plain"].count("O") == 1
    figure = broad.figure("kalah_elo-by-depth", width="column")
    assert "<svg" in shown(figure)[0]["image/svg+xml"] and figure.png.startswith(b"\x89PNG")
    figure.save("a.pdf")
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(plyscale.BadInput, match="fits 4 figures"):
        broad.figure("elo-by-depth")


def test_the_command_keeps_chosen_columns(broad):
    some = pd.read_csv(io.StringIO(run("export", broad.path, "--columns", "plies,score").stdout))
    whole = pd.read_csv(io.StringIO(run("export", broad.path).stdout))
    assert some.equals(whole[["score_0", "score_1", "plies"]])


def test_wrong_files_are_named():
    with pytest.raises(plyscale.BadInput, match="there are no results.*none.h5"):
        plyscale.load("none.h5")
    with pytest.raises(plyscale.BadInput, match="job.toml"):
        plyscale.load(random_job(1))
