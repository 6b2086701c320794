import sys
import threading
import time

import numpy as np
import pytest
from playing import BOARDS, SHEETS, sheet

from plyscale import BadInput, Batch, Game


def step_at_random(batch):
    actions = np.stack([batch.random_actions(seat) for seat in range(batch.game.seats)], axis=1)
    batch.step(actions)
    return actions


def play_out(batch):
    while not batch.over.all():
        step_at_random(batch)
    return batch.scores


@pytest.mark.parametrize("spec", BOARDS + SHEETS)
def test_a_batch_agrees_with_single_states(spec):
    batch = Batch(spec, 3, seed=4)
    game = batch.game
    for _ in range(120):
        before = list(batch)
        assert batch.over.tolist() == [state.over for state in before]
        assert batch.mover.tolist() == [-1 if state.over else state.mover for state in before]
        np.testing.assert_equal(batch.features(), [state.features() for state in before])
        np.testing.assert_equal(batch.legal_mask(), [state.legal_mask() for state in before])
        np.testing.assert_equal(
            batch.scores, [state.scores or [np.nan] * game.seats for state in before]
        )
        for state, row, after in zip(before, step_at_random(batch), batch, strict=True):
            moves = [game.actions[action] if action >= 0 else None for action in row]
            assert after in (
                [state]
                if state.over
                else [state.after(moves, chance) for chance in state.chance or [None]]
            )
        batch.restart(np.array([state.over for state in before]))


@pytest.mark.parametrize("spec", ["tictactoe", sheet("tictactoe.kif")])
def test_random_play_has_the_known_odds(spec):
    scores = play_out(Batch(spec, 20_000))[:, 0]
    # Exactly 737, 160 and 363 in 1,260.
    shares = [(scores == score).mean() for score in (1, 0.5, 0)]
    assert shares == pytest.approx([737 / 1260, 160 / 1260, 363 / 1260], abs=0.012)


@pytest.mark.parametrize(("spec", "size"), [("connect4", 5000), (sheet("pig.hrf"), 200)])
def test_the_seed_decides_the_games_and_the_threads_do_not(spec, size):
    one, three, other = (play_out(Batch(spec, size, *rest)) for rest in ([1, 1], [1, 3], [2, 3]))
    assert (one == three).all() and (one != other).any()


def test_an_illegal_action_changes_no_game():
    batch = Batch("connect4", 3000, threads=2)
    batch[2500] = batch[-1] = Game("connect4").state("111111")
    with pytest.raises(
        BadInput, match='game 2500 of the batch: action 0, which is "1", is illegal'
    ):
        batch.step(np.zeros(3000, np.uint8))
    assert batch[0].plies == batch[2000].plies == 0


def test_a_fault_of_the_sheet_leaves_the_batch_usable():
    rules = """(role a) (init s) (legal a good) (legal a bad) (<= (next ?m) (does a ?m))
               (<= terminal (not (true s))) (<= (goal a 100) (true good))"""
    batch = Batch(Game.from_rules(rules), 2)
    with pytest.raises(BadInput, match="game 1 of the batch: .* no goal"):
        batch.step([batch.game.actions.index(move) for move in ("good", "bad")])
    assert batch.over.tolist() == [True, False]


def test_other_threads_run_during_a_step():
    """With so long an interval, Python changes threads only where the GIL is given up."""
    batch, ticks, done = Batch("chess", 20_000, threads=1), [], threading.Event()
    actions, everything = batch.random_actions(), np.ones(20_000, bool)

    def tick():
        while not done.is_set():
            ticks.append(0)
            time.sleep(1e-4)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    thread = threading.Thread(target=tick)
    thread.start()
    before = len(ticks)
    for _ in range(20):
        batch.restart(everything)
        batch.step(actions)
    during = len(ticks) - before
    done.set()
    thread.join()
    sys.setswitchinterval(interval)
    assert during > 0


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda batch: batch.step([0]), BadInput, r"shape \(2,\) or \(2, 2\), not \(1,\)"),
        (lambda batch: batch.step([0, 7]), BadInput, "there is no action 7"),
        (lambda batch: batch.step([0.5, 1]), TypeError, "whole numbers"),
        (lambda batch: batch.restart([0, 1]), TypeError, "True or False"),
        (lambda batch: batch[2], IndexError, "there is no game 2"),
        (lambda batch: batch.__setitem__(0, Game("hex").start()), BadInput, "one of hex"),
        (lambda batch: Batch("connect4", 0), BadInput, "1 to 1048576 games"),
        (
            lambda batch: (b := Batch(sheet("goofspiel.kif"), 2)).step(b.random_actions()),
            BadInput,
            "several seats",
        ),
    ],
)
def test_mistakes_are_named(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake(Batch("connect4", 2))
