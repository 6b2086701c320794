import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from playing import python, random_game, sheet
from support import run

from plyscale import Agent, BadInput, Game

EVERYWHERE = ["random", "montecarlo(simulations=30)", "uct(simulations=60,playout=mast,threads=2)"]
IN_TURNS = ["greedy", "epsilon-greedy(epsilon=0.5)", "minimax(depth=2)", "alphabeta(depth=3)",
            "genetic(depth=3,generations=2,population=10)", "puct(simulations=20,eval=ntuple(games=20))"]  # fmt: skip
AGENTS = {
    "connect4(rows=4,cols=5)": [*IN_TURNS, "perfect", "greedy(eval=net(games=40))"],
    "mancala": ["move-again", "max-score", "longest-turn", "sampled-minimax(turns=1)"],
    "chess": ["alphabeta(depth=2,quiescence=2)"],
    "go(size=5)": IN_TURNS,
    sheet("tictactoe.kif"): [*IN_TURNS, "alphabeta(depth=2,eval=rules)"],
    sheet("goofspiel.kif"): [],
    sheet("knights-tour.kif"): [],
    sheet("pig.hrf"): ["alphabeta(depth=2)"],
}


def check_equals_search(agent, written, game, state, seed):
    seat = state.choosers[-1]
    words = ["--moves", state.record, "--seed", seed, "--seat", seat]
    expected = json.loads(run("search", game, written, *words).stdout)
    found = vars(agent.decide(state, seed, seat))
    assert found | {"seconds": 0} == expected | {"seconds": 0}


@pytest.mark.parametrize("spec", AGENTS)
def test_decisions_equal_those_of_search(spec):
    random = Random(2)
    states = [state for state in random_game(Game(spec), random) if state.choosers]
    for written in EVERYWHERE + AGENTS[spec]:
        agent = Agent(written)
        for seed, state in enumerate(random.choices(states, k=3)):
            check_equals_search(agent, written, spec, state, seed)


def test_a_stored_model_plays_as_in_search_and_only_its_own_game():
    model = run("train", "connect4", "ntuple(games=300)", "-o", "a model.h5").stdout.strip()
    written = f"puct(simulations=30,eval={model})"
    agent = pickle.loads(pickle.dumps(Agent(written)))
    assert "model(hash=" in agent.spec
    check_equals_search(agent, written, "connect4", Game("connect4").state("44"), 5)
    with pytest.raises(BadInput, match="cannot play othello"):
        agent.decide(Game("othello").start())


@pytest.mark.parametrize("spec", ["connect4", sheet("connect4.kif")])
def test_threads_may_share_an_agent_and_a_game(spec):
    agent = Agent("uct(simulations=300)")
    states = [state for state in random_game(Game(spec), Random(3)) if not state.over] * 4
    with ThreadPoolExecutor(4) as pool:
        together = [decision.value for decision in pool.map(agent.decide, states)]
    assert together == [agent.decide(state).value for state in states]


@pytest.mark.parametrize("spec", ["minimax(depth=40)", "greedy(eval=ntuple(games=1000000000))"])
def test_ctrl_c_ends_a_search_or_a_training(spec):
    found = python(f"""
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        agent, game = plyscale.Agent("{spec}"), plyscale.Game("connect4")
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            agent.decide(game.start())
        except KeyboardInterrupt:
            print("stopped")
    """)
    assert (found.returncode, found.stdout) == (0, "stopped\n")


@pytest.mark.parametrize(
    ("spec", "moves", "options", "message"),
    [
        ("alphabeta(dept=3)", "", {}, 'did you mean "depth"'),
        ("max-score", "", {}, "cannot play connect4"),
        ("human", "", {}, "only at the terminal"),
        ("external(command=x)", "", {}, "only in a job"),
        ("greedy(eval=model(file=none.h5))", "", {}, "none.h5 is not there"),
        ("greedy(eval=model(file=text.h5))", "", {}, "text.h5"),
        ("greedy", "1212121", {}, "the game is over"),
        ("greedy", "", {"seat": 1}, "seat 1 is not to move"),
        ("greedy", "", {"seed": -1}, "a seed is a number"),
    ],
)
def test_mistakes_are_named(spec, moves, options, message):
    Path("text.h5").write_text("no results")
    with pytest.raises(BadInput, match=message):
        Agent(spec).decide(Game("connect4").state(moves), **options)


def test_a_pickled_agent_keeps_its_model_or_is_refused():
    run("train", "tictactoe", "ntuple(games=10)", "-o", "m.h5")
    agent = Agent("greedy(eval=model(file=m.h5))")
    pickled = pickle.dumps(agent)
    assert pickle.loads(pickled) == agent != Agent("greedy")
    Path("m.h5").unlink()
    run("train", "tictactoe", "ntuple(games=20)", "-o", "m.h5")
    with pytest.raises(BadInput, match="m.h5"):
        pickle.loads(pickled)


def test_a_forked_child_searches_and_steps_on_threads_of_its_own():
    code = """
import os
def work():
    plyscale.Agent("uct(simulations=2000,threads=2)").decide(plyscale.Game("connect4").start())
    batch = plyscale.Batch("connect4", 50_000, threads=2)
    batch.step(batch.random_actions())
work()
if os.fork() == 0:
    work()
    os._exit(0)
assert os.wait()[1] == 0
"""
    python(code, check=True)
