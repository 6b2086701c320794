"""Trains a linear policy for Connect Four by self-play, and rates its checkpoints on two ranks.

It writes to the current folder. The run starts this file again, with `serve`, as its agent.
"""

import shlex
import sys
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import plyscale

GAME = plyscale.Game("connect4")
CHECKPOINTS = [0, 1, 20]
FIRST_INPUTS = np.cumsum([0, *GAME.feature_sizes])


def one_hot(features: NDArray[np.uint8]) -> NDArray[Any]:
    inputs = np.zeros((len(features), FIRST_INPUTS[-1]), np.float32)
    np.put_along_axis(inputs, FIRST_INPUTS[:-1] + features, 1, axis=1)
    return inputs


def draw(logits: NDArray[Any], legal: NDArray[np.bool_], random: np.random.Generator) -> Any:
    """A legal action for each row, by the softmax of the logits."""
    return np.where(legal, logits + random.gumbel(size=logits.shape), -np.inf).argmax(axis=-1)


def gradient(weights: NDArray[Any], batch: plyscale.Batch, random: np.random.Generator) -> Any:
    """Plays all the games to their end, and gives the direction that REINFORCE takes."""
    plies = []
    while not batch.over.all():
        inputs, legal = one_hot(batch.features()), batch.legal_mask()
        logits = inputs @ weights
        actions = draw(logits, legal, random)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True)) * legal + 1e-30
        surprise = np.eye(len(GAME.actions))[actions] - odds / odds.sum(axis=1, keepdims=True)
        plies.append((inputs, surprise * legal, batch.mover))
        batch.step(actions)
    advantages = batch.scores - batch.scores.mean(axis=0)
    games = np.arange(len(batch))
    total = sum(x.T @ (surprise * advantages[games, seat, None]) for x, surprise, seat in plies)
    return total / len(batch)


def train() -> None:
    random = np.random.default_rng(1)
    batch = plyscale.Batch(GAME, 1024)
    weights = np.zeros((FIRST_INPUTS[-1], len(GAME.actions)), np.float32)
    for rounds in range(CHECKPOINTS[-1] + 1):
        if rounds in CHECKPOINTS:
            np.save(f"weights-{rounds}.npy", weights)
        weights += 0.5 * gradient(weights, batch, random)
        batch.restart()


@cache
def checkpoint(rounds: int) -> Any:
    return np.load(f"weights-{rounds}.npy")


def play(state: plyscale.State, turn: plyscale.Turn) -> str:
    logits = one_hot(state.features()[None])[0] @ checkpoint(turn.options["rounds"])
    return GAME.actions[int(draw(logits, state.legal_mask(), np.random.default_rng(turn.seed)))]


def rate() -> None:
    command = shlex.join([sys.executable, __file__, "serve"]).replace("'", "''")
    learner = {
        "spec": f"external(command='{command}',rounds={CHECKPOINTS})",
        "label": "{rounds} rounds",
        "watch": "weights-{rounds}.npy",
    }
    job = {"games": GAME, "agents": ["random", learner], "opening_plies": 2, "matches": 200}
    ratings = plyscale.run(job, "learner.h5", ranks=2).ratings
    print(ratings[["label", "elo", "elo_low", "elo_high"]].round().to_string(index=False))


if sys.argv[1:] == ["serve"]:
    plyscale.serve(play)
else:
    train()
    rate()
