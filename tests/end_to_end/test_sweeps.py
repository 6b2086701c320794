"""Adaptive pairing, the search for the best agent, and the answer over several settings."""

import json
import os
import signal
from collections import Counter

import pytest
from support import (
    MPIRUN,
    ROOT,
    Background,
    export,
    games_in,
    reference,
    run,
    stored,
    wait_until,
    write_job,
)

RATINGS = """
games = ["connect4(rows=5,cols=5)", "kalah(stones=3)"]
agents = ["random", "uct(simulations=2..64*2)", "alphabeta(depth=1..3)"]
opening_plies = 3
pairing = "adaptive"
budget = 3000
"""
BEST = """
games = ["connect4(rows=5,cols=5)", "kalah(stones=3)"]
agents = "uct(simulations=[4,16,200],rave=[false,true])"
opening_plies = 3
pairing = "adaptive"
goal = "best"
budget = 3000
"""
AGAINST = BEST + 'opponents = ["greedy", "uct(simulations=20)"]\n'


def report(file="job.h5"):
    return json.loads(run("report", file, "--format", "json").stdout)


def keys(rows):
    return {(row["game"], row["agent_0"], row["agent_1"], row["index"]) for row in rows}


@pytest.mark.parametrize("job", [RATINGS, BEST, AGAINST])
def test_the_same_matches_are_played_on_any_ranks(job):
    expected = reference(write_job(job))
    assert 2980 < len(expected) <= 3000
    run("run", "job.toml", "--threads", 2, launcher=[*MPIRUN, "-n", 3])
    assert games_in("job.h5") == expected
    assert "already holds every match" in run("run", "job.toml").stderr
    assert "done" in run("status", "job.h5").stdout
    assert "no difference" in run("verify", "job.h5", "--sample", 200).stdout


def test_a_larger_budget_goes_on_whatever_the_order_of_the_agents():
    run("run", write_job(RATINGS.replace("3000", "1234")))
    first = keys(export("job.h5"))
    write_job(RATINGS.replace('"random", ', "").replace('3)"]\nopen', '3)", "random"]\nopen'))
    assert "1,766 matches to play" in run("run", "job.toml", "--dry-run").stdout
    run("run", "job.toml")
    assert first < keys(export("job.h5"))
    assert games_in("job.h5") == reference(write_job(RATINGS))


def test_a_killed_run_goes_on_to_the_same_matches():
    job = write_job(RATINGS.replace("2..64*2", "16..512*2").replace("3000", "16000"))
    for how in (signal.SIGKILL, signal.SIGINT):
        before = stored("job.h5")
        running = Background("run", job, "--threads", 1)
        wait_until(lambda before=before: stored("job.h5") > before)
        os.kill(running.process.pid, how)
        running.wait()
    run("run", job)
    assert games_in("job.h5") == reference(job)


def test_neighbours_get_most_matches():
    run("run", write_job(RATINGS))
    for game in report()["games"]:
        places = {rating["agent"]: place for place, rating in enumerate(game["ratings"])}
        by_distance = Counter()
        for pairing in game["pairings"]:
            a, b = (places[agent] for agent in pairing["agents"])
            by_distance[abs(a - b) <= 2] += pairing["matches"]
        assert by_distance[True] > 3 * by_distance[False] > 0
        assert not any("too few" in warning for warning in game["warnings"])


def test_one_shard_plays_each_adaptive_experiment_beside_plain_ones():
    more = """[[experiment]]
    [[experiment]]
    pairing = "ladder"
    matches = 100
    [[experiment]]
    seed = 2"""
    job = write_job(RATINGS + more)
    for shard in range(3):
        said = run("run", job, "--shard", f"{shard}/3", "--shared").stderr
        assert "one shard plays all of an adaptive experiment" in said
    run("merge", "job.h5", "-o", "job.h5")
    assert games_in("job.h5") == reference(job)


@pytest.mark.parametrize("job", [BEST, AGAINST])
def test_the_winner_is_measured_on_openings_of_its_own(job):
    printed = run("run", write_job(job)).stdout
    assert printed.startswith("Overall") and "on fresh openings" in printed
    overall = report()["overall"]
    (winner,) = overall["winners"]
    assert "simulations=200" in winner["agent"] and overall["best"]["agent"] == winner["agent"]
    assert winner["gain"]["low"] > 0 and winner["matches"] > 290
    assert len(winner["against"]) == (2 if job == AGAINST else 1)

    # The openings of the measurement are those that no loser has played.
    rows = export("job.h5")
    finalists = {winner["agent"], *winner["against"]}
    seen = {row["index"] for row in rows if {row["agent_0"], row["agent_1"]} - finalists}
    assert sum(row["index"] not in seen for row in rows) >= winner["matches"]

    effects = {(e["parameter"], e["value"], e["baseline"]): e["gain"] for e in overall["effects"]}
    assert effects.keys() >= {
        ("rave", True, False),
        ("simulations", 16, 4),
        ("simulations", 200, 4),
    }
    assert effects["simulations", 200, 4]["value"] > 100


def test_the_best_of_one_setting_can_have_a_learner_and_a_precision():
    job = """games = "tictactoe"
    agents = ["random", "greedy(eval=ntuple(games=[1,3000]))"]
    opening_plies = 1
    pairing = "adaptive"
    goal = "best"
    precision = 20
    budget = 1e9"""
    run("run", write_job(job), "--ranks", 2)
    assert report()["overall"]["best"]["agent"] == "greedy(eval=ntuple(games=3000))"
    assert stored("job.h5") < 100_000


def test_the_winner_is_measured_after_the_shortest_search_and_only_against_its_yardstick():
    job = 'games = ["tictactoe", "kalah"]\nagents = ["random", "greedy", "alphabeta(depth=4)"]\n'
    run("run", write_job(job + "matches = 100"))
    for more, matches in [("budget = 36", 64), ("budget = 9000\nprecision = 300", 800)]:
        run("run", write_job(job + 'pairing = "adaptive"\ngoal = "best"\n' + more))
        (winner,) = report()["overall"]["winners"]
        assert winner["against"] == ["random"] and winner["gain"]["low"] > 0
        assert winner["matches"] == matches


def test_effects_count_from_the_default_though_it_is_the_opponent():
    job = BEST.replace("[4,16,200]", "8") + 'opponents = "uct(simulations=8)"\n'
    run("run", write_job(job.replace("rave=[false,true]", "c=[0.5,1.414,3]")))
    assert [(e["value"], e["baseline"]) for e in report()["overall"]["effects"]] == [
        (0.5, 1.414),
        (3, 1.414),
    ]


def test_a_field_past_the_limit_of_a_round_robin_is_rated():
    job = 'games = "tictactoe"\nagents = "epsilon-greedy(epsilon=0.002..1+0.002)"\n'
    said = run("run", write_job(job + "matches = 2"), code=2).stderr
    assert "100000 pairings" in said and "adaptive" in said
    printed = run("run", write_job(job + 'pairing = "adaptive"\nbudget = 40000')).stdout
    assert len(printed.splitlines()) <= 100
    assert len(report()["games"][0]["ratings"]) == 500


def test_overall_ratings_are_the_mean_of_the_games():
    job = RATINGS.replace('pairing = "adaptive"\nbudget = 3000', "matches = 40")
    printed = run("run", write_job(job)).stdout
    assert printed.startswith("Overall") and len(printed.splitlines()) <= 100
    assert len(run("report", "job.h5", "--full").stdout.splitlines()) > 300
    found = report()
    by_game = [{r["agent"]: r["elo"]["value"] for r in game["ratings"]} for game in found["games"]]
    assert len(found["overall"]["ratings"]) == 10
    for rating in found["overall"]["ratings"]:
        mean = sum(ratings[rating["agent"]] for ratings in by_game) / 2
        assert rating["elo"]["value"] == pytest.approx(mean)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("budget = 3000", "matches = 10", "in place of matches"),
        ("budget = 3000", "", "budget is missing"),
        ("3000", "50", "at least 120 matches"),
        ('"adaptive"', '"ladder"\nmatches = 2', 'budget needs pairing = "adaptive"'),
        ("3000", '3000\ngoal = "bset"', "best"),
        ("3000", '3000\nopponents = "greedy"', 'or goal = "best"'),
        ("3000", "3000\nsprt = { elo0 = 0, elo1 = 5 }", "only by precision"),
        ("3000", '3000\nrecord = "all"', "moves"),
        ('"random", "uct(simulations=2..64*2)", "alphabeta(depth=1..3)"', '"random"', "two agents"),
        ("2..64*2", "1..4000", "more than 3,000"),
        ("kalah(stones=3)", f"gdl(file='{ROOT}/jobs/gdl/knights-tour.kif')", "needs two seats"),
    ],
)
def test_a_bad_adaptive_job_is_refused(old, new, cause):
    said = run("run", write_job(RATINGS.replace(old, new)), code=2).stderr
    assert "job.toml" in said and cause in said and os.listdir() == ["job.toml"]
