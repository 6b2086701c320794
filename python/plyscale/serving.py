"""A Python function as an `external` agent."""

import json
import math
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ._engine import State
from .agents import Decision
from .games import Game


@dataclass(frozen=True)
class Turn:
    """What an agent is told besides the state.

    `legal` has the moves of `seat`, and `seed` is new for each move. `match` stays the same
    throughout a match. `ms`, `threads` and `options` come from the agent's spec.
    """

    seat: int
    legal: list[str]
    seed: int
    match: str
    ms: float
    threads: int
    options: dict[str, Any]


class _StateReader:
    """Makes the state of each request, from the last one where the same match has gone on."""

    def __init__(self) -> None:
        self._games: dict[str, Game] = {}
        self._last: tuple[str, State] | None = None

    def _game_of(self, request: dict[str, Any]) -> Game:
        spec = request["game"]
        if spec not in self._games:
            rules = request.get("rules")
            self._games[spec] = Game(spec) if rules is None else Game.from_rules(rules, spec)
        return self._games[spec]

    def state_of(self, request: dict[str, Any]) -> State:
        moves = request["moves"]
        beginning = f"{request['game']} {request.get('setup')}"
        if (
            self._last
            and self._last[0] == beginning
            and self._last[1].moves == moves[: self._last[1].plies]
        ):
            state = self._last[1]
        else:
            state = self._game_of(request).replay(
                f"[from {request['setup']}]" if "setup" in request else ""
            )
        for ply in moves[state.plies :]:
            state = state.after(ply)
        self._last = beginning, state
        return state


def _as_json(answer: object) -> str:
    if isinstance(answer, str):
        return json.dumps({"move": answer})
    if not isinstance(answer, Decision):
        raise TypeError(
            f"the agent must return a move as text, or a Decision, not {answer!r}; "
            "action number n is state.game.actions[n]"
        )
    # JSON has no infinity, which many searches use for a win.
    value = None if answer.value is None else float(answer.value)
    if value is not None:
        value = None if math.isnan(value) else max(-1e300, min(value, 1e300))
    figures = {"value": value, "depth": int(answer.depth), "nodes": int(answer.nodes)}
    return json.dumps({"move": answer.move, **figures})


def serve(agent: Callable[[State, Turn], str | Decision]) -> None:
    """Answers plyscale's requests with `agent(state, turn)`, until there are no more.

    It is the whole of a program for `external(command='python3 bot.py')`. Whatever the program or
    its libraries print from now on goes to standard error, and what they have printed is ignored.
    """
    with os.fdopen(os.dup(1), "w") as answers:
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        print('{"ready": true}', file=answers, flush=True)
        states = _StateReader()
        for line in sys.stdin.buffer:
            request = json.loads(line)
            turn = Turn(**{key: request[key] for key in Turn.__annotations__})
            print(_as_json(agent(states.state_of(request), turn)), file=answers, flush=True)
