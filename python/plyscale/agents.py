"""The built-in agents."""

import re
from dataclasses import dataclass
from typing import Any

from . import _engine
from ._checks import checked, checked_seat, checked_seed
from ._engine import State
from ._program import Program
from .errors import BadInput


@dataclass(frozen=True)
class Decision:
    """A move, with what its search found. `value` is for the seat, on the agent's own scale."""

    move: str
    value: float | None = None
    depth: int = 0
    nodes: int = 0
    seconds: float = 0.0


def _read_model(file: str, model_hash: str) -> bytes:
    return Program().answer("_model", "--", file, *filter(None, [model_hash]))


class Agent:
    """A built-in agent, such as `Agent("puct(simulations=100,eval=model(file=best.h5))")`.

    One whose `eval` is a learner trains at its first decision in a game, and keeps the model until
    the process ends.
    """

    def __init__(self, spec: str) -> None:
        checked("an agent's spec", spec, str)
        if re.match(r"\s*(external|uci|gtp|ggp)\b", spec, re.IGNORECASE):
            raise BadInput(f"{spec} is another program, which plays only in a job")
        self._searcher = _engine.named_agent(spec, _read_model)

    @property
    def spec(self) -> str:
        """Its canonical spec."""
        return self._searcher.spec()

    def decide(self, state: State, seed: int | str = 0, seat: int | None = None) -> Decision:
        """The decision that `plyscale search` makes, by default for the mover.

        The same `seed` gives the same decision, so pass a new one for each move of a series of
        games. It may be a row's `move_seed`. Other Python threads run meanwhile, and Ctrl-C ends it.
        """
        checked("the state", state, State)
        return Decision(*self._searcher.decide(state, checked_seed(seed), checked_seat(seat)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Agent) and self.spec == other.spec

    def __hash__(self) -> int:
        return hash(self.spec)

    def __repr__(self) -> str:
        return f"Agent({self.spec!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent, (self._searcher.portable_spec(),)
