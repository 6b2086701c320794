"""Whatever Python does, it gets an exception at worst. Each case has an interpreter of its own."""

import pytest
from playing import python, sheet


@pytest.mark.parametrize("spec", ["connect4", "chess", sheet("pig.hrf")])
def test_every_function_survives_arguments_of_every_kind(spec):
    found = python(f"""
        import copy, pickle, random, warnings
        import numpy as np
        from plyscale import _engine
        warnings.simplefilter("ignore")
        game, other = plyscale.Game("{spec}"), plyscale.Game("tictactoe")
        batch, agent = plyscale.Batch(game, 2), plyscale.Agent("uct(simulations=2)")
        ours = [game, batch, agent, game.start(), other.state("a1 b1 a2 b2 a3"), other.start(),
                game._rules, batch._games, agent._searcher]
        values = [None, True, -1, 0, 1, 2, 2**31, 2**64, -2**63, 0.5, float("nan"), "", "4", "e2e4", "(", "()",
                  "(()", "[from ]", "[from 8/8/8/8/8/8/8/8 w - - 0 1]", "\\0", "\\ud800", "(" * 10**5, b"\\xff", [], [None, None],
                  [0, 1], [[0, 1], [2, 3]], ["4", "4"], {{}}, object(), lambda *_: b"", lambda *_: 1 / 0,
                  np.zeros(2, bool), np.zeros((2, 0), int), np.array(3), np.arange(4)[::-2],
                  *game.start().legal[:2], *ours, *map(type, ours)]
        functions = [copy.copy, copy.deepcopy, lambda x: pickle.dumps(x, 0), object.__new__,
                     lambda x, y: setattr(x, "__class__", y), _engine.named_game, _engine.named_agent,
                     _engine.game_of_sheet, _engine.new_batch]
        for each in ours:
            for name in dir(each):
                if name not in ("__setattr__", "__delattr__", "__init__", "__class__"):
                    member = getattr(type(each), name, None)
                    functions += [getattr(member, "fget", member), getattr(member, "__get__", None)]
                    if not isinstance(member, property) and member is not None:
                        functions += [getattr(each, name)] * 3
        random.seed(1)
        worked = 0
        for function in filter(callable, functions):
            for _ in range(120):
                try:
                    made = function(*random.choices(values, k=random.choice([0, 1, 1, 1, 2, 2, 3, 4])))
                    repr(made)
                    worked += 1
                except Exception:
                    pass
        print(worked)
    """)
    assert found.returncode == 0, found.stderr
    assert int(found.stdout) > 1000


def test_no_compiled_object_exists_without_its_content():
    found = python("""
        from plyscale import _engine
        for kind in (_engine.State, _engine.Rules, _engine.Games, _engine.Searcher):
            for make in (kind, lambda: kind.__new__(kind), lambda: type("Sub", (kind,), {})):
                try:
                    print(make())
                except TypeError:
                    pass
    """)
    assert (found.returncode, found.stdout) == (0, "")


def test_python_may_exit_while_a_daemon_thread_plays():
    found = python("""
        import threading, time
        batch, agent = plyscale.Batch("connect4", 5000), plyscale.Agent("uct(simulations=100)")
        def forever(work):
            while True:
                work()
        for work in (batch.features, lambda: agent.decide(batch[0])):
            threading.Thread(target=forever, args=[work], daemon=True).start()
        time.sleep(0.3)
    """)
    assert (found.returncode, found.stderr) == (0, "")


def test_forked_workers_can_use_what_their_parent_made():
    found = python("""
        import multiprocessing
        batch, agent = plyscale.Batch("connect4", 5000, threads=2), plyscale.Agent("alphabeta(depth=7,threads=2)")
        def work(seed):
            batch.step(batch.random_actions())
            return batch[0].plies > 0 and agent.decide(batch[0], seed).depth
        work(0)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(work, range(2)))
    """)
    assert found.stdout == "[7, 7]\n", found.stderr
