"""Evaluations as specs inside specs, from the job to the report."""

import json
import re
import shutil
from pathlib import Path

import h5py
import pytest
from support import BIN, ROOT, export, games_in, run, write_job

SWEEP = """
games = "connect4"
agents = [
  "alphabeta(depth=2)",
  "alphabeta(depth=2,eval=[lines,features])",
  { spec = "SWEPT", label = "D{depth} C{eval.centre}" },
]
opening_plies = 4
matches = 40
""".replace("SWEPT", "alphabeta(depth=2..3,eval=features(centre=-80..40+60,odd=0.5))")


def agent(depth, centre):
    return f"alphabeta(depth={depth},eval=features(centre={centre},odd=0.5))"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    job = write_job(SWEEP, tmp_path_factory.mktemp("sweep") / "job.toml")
    run("run", job, "-o", job.with_suffix(".h5"))
    return job.with_suffix(".h5")


def families_in(file, *arguments):
    (game,) = json.loads(run("report", file, "--format", "json", *arguments).stdout)["games"]
    return {family["family"]: family for family in game["scaling"]}


def test_inner_parameters_are_stored_and_fill_labels(results):
    with h5py.File(results) as file:
        specs, parameters = (file["agents"][name].asstr()[:] for name in ("spec", "parameters"))
    stored = json.loads(dict(zip(specs, parameters, strict=True))[agent(3, -20)])
    assert {"eval": "features", "eval.centre": -20, "eval.odd": 0.5}.items() <= stored.items()
    labels = {row["agent_0"]: row["label_0"] for row in export(results)}
    assert labels[agent(3, -20)] == "D3 C-20"
    assert run("verify", results, "--sample", 100).stderr == ""


def test_two_ranks_play_the_same_games(results):
    run("run", results.with_suffix(".toml"), "--ranks", 2)
    assert games_in("job.h5") == games_in(results)


def test_a_swept_weight_is_a_family_with_a_finding_and_a_figure(results):
    families = families_in(results)
    by_weight = agent(2, "*")
    assert {name: family["parameter"] for name, family in families.items()} == {
        **{agent(depth, "*"): "eval.centre" for depth in (2, 3)},
        **{agent("*", centre): "depth" for centre in (-80, -20, 40)},
    }
    text = " ".join(run("report", results, "--figures", "figures").stdout.split())
    assert f"{by_weight} rates highest at eval.centre = 40" in text
    assert "eval.centre" in Path("figures/connect4_elo-by-eval-centre.svg").read_text()


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("alphabeta(eval=features(centre=4e1))", {agent(2, 40), agent(3, 40)}),
        ("alphabeta(depth=3,eval=features(centre=[-80,40]))", {agent(3, -80), agent(3, 40)}),
        ("alphabeta(depth=3,eval=features)", {agent(3, centre) for centre in (-80, -20, 40)}),
        (
            "alphabeta(depth=2,eval=[lines,features])",
            {"alphabeta(depth=2,eval=lines)", "alphabeta(depth=2,eval=features)"},
        ),
    ],
)
def test_only_reaches_into_the_evaluation(results, pattern, expected):
    assert {row["agent_0"] for row in export(results, "--only", pattern)} == expected


def test_a_family_spans_agents_that_were_stored_before_a_parameter_existed():
    shutil.copy(ROOT / "tests/data/format-1.h5", "job.h5")  # It has alphabeta(depth=2).
    job = 'games = "mancala"\nagents = "alphabeta(depth=1..3)"\nopening_plies = 2\nmatches = 20\n'
    run("run", write_job(job))
    assert len(families_in("job.h5", "--only", "mancala")["alphabeta(depth=*)"]["points"]) == 3


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("greedy(eval=features(mobility=2))", 'no term "mobility"; its terms are lines, centre,'),
        ("alphabeta(depth=2,quiescence=4)", "connect4: quiescence=4 would have no effect"),
        ("greedy(eval.centre=1..4)", "eval=NAME(centre=...)"),
    ],
)
def test_a_job_that_cannot_work_is_refused_before_the_run(spec, complaint):
    job = f'games = ["kalah", "connect4"]\nagents = ["random", "{spec}"]\nmatches = 2\n'
    refusal = run("run", write_job(job), code=2).stderr
    assert "job.toml:2: " in refusal and complaint in refusal
    assert not list(Path().glob("job.h5*"))


def test_the_manual_gives_the_listed_terms_and_weights():
    games, _ = run("list").stdout.split("\nAgents")
    manual = (ROOT / "docs/evaluations.md").read_text()
    older = 0
    for entry in games.split("\n\n"):
        if entry.split(":")[0].strip() in ("tictactoe", "connect4", "kalah", "mancala", "dara"):
            terms = re.findall(r"^ {6}(\w+)=(\S+)", entry, re.M)
            assert terms and all(f"| `{name}` | {weight} |" in manual for name, weight in terms)
            older += 1
    assert older == 5


def test_the_program_in_the_manual_adds_an_evaluation_of_othello():
    source = (ROOT / "examples/frontier/frontier.cpp").read_text()
    assert f"```cpp\n{source}```" in (ROOT / "docs/extending.md").read_text()
    program = BIN / "frontier"
    # Any first move leaves four black discs and one white, and each touches an empty cell.
    for game in ("othello", "othello(size=10)"):
        found = run("search", game, "greedy(eval=frontier)", program=program)
        assert json.loads(found.stdout)["value"] == -3
    agents = '["alphabeta(depth=3,eval=frontier)", "alphabeta(depth=3,eval=material)"]'
    job = f'games = "othello"\nagents = {agents}\nopening_plies = 4\nmatches = 20\n'
    run("run", write_job(job), program=program)
    assert len(export("job.h5")) == 20


def test_the_files_of_long_families_are_named_by_their_own_values():
    agents = "alphabeta(depth=1,quiescence=[4,6],eval=features(extra_moves=[0,50]))"
    run("run", write_job(f'games = "kalah"\nagents = "{agents}"\nmatches = 20\n'))
    run("report", "job.h5", "--figures", "figures")
    stem = "kalah_scaling-alphabeta-depth-1-eval-features-extra-moves-quiescence"
    for plies in (4, 6):
        assert f"quiescence={plies}" in Path(f"figures/{stem}-{plies}.tex").read_text()


def test_rules_beats_the_goals_alone_and_plays_alike_on_any_ranks_and_threads():
    shutil.copy(ROOT / "jobs/gdl/connect4.kif", ".")
    text = 'games = "gdl(file=connect4.kif)"\nopening_plies = 2\nmatches = 60\n'
    job = write_job(text + 'agents = "alphabeta(depth=2,eval=[rules,material])"\n')
    run("run", job, "--threads", 1)
    run("run", job, "-o", "two.h5", "--ranks", 2)
    assert games_in("job.h5") == games_in("two.h5")
    (game,) = json.loads(run("report", "job.h5", "--format", "json").stdout)["games"]
    assert game["pairings"][0]["score"]["low"] > 0.7
    values = {
        json.loads(run("search", "gdl(file=connect4.kif)", agent).stdout)["value"]
        for agent in ("minimax(depth=4,eval=rules)", "alphabeta(depth=4,eval=rules,threads=2)")
    }
    # Stored matches depend on the trial, so its outcome is pinned.
    assert values == {12978}


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("connect4", "eval=rules is only for rule sheets"),
        (f"gdl(file='{ROOT}/jobs/gdl/knights-tour.kif')", "needs a game of two seats"),
    ],
)
def test_rules_needs_a_sheet_of_two_seats(game, cause):
    assert cause in run("search", game, "greedy(eval=rules)", code=2).stderr
