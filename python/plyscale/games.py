"""Games, by their specs or their rule sheets."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from . import _engine
from ._checks import checked
from ._engine import State
from .errors import BadInput

_LARGEST_SHEET = 8 << 20


def _read_sheet(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read(_LARGEST_SHEET + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    if len(content) > _LARGEST_SHEET:
        raise BadInput(f"{path} is larger than {_LARGEST_SHEET >> 20} MiB, which is the limit")
    return content


class Game:
    """A game with its parameters fixed, such as `Game("hex(size=7)")` or `Game("gdl(file=a.kif)")`."""

    def __init__(self, spec: str) -> None:
        if re.match(r"\s*gdl\(hash=", checked("a game's spec", spec, str)):
            raise BadInput(f"{spec} is a stored rule sheet; get it with results.game({spec!r})")
        self._rules = _engine.named_game(spec, _read_sheet)

    @classmethod
    def from_rules(cls, rules: str | bytes, title: str = "rules") -> Game:
        """The game that the text of a rule sheet defines. Messages call it by `title`."""
        game = cls.__new__(cls)
        game._rules = _engine.game_of_sheet(rules, title)
        return game

    @cached_property
    def spec(self) -> str:
        """Its canonical spec. That of a rule sheet has the sheet's hash."""
        return self._rules.spec()

    @property
    def seats(self) -> int:
        """The number of its seats, of which chance has none."""
        return self._rules.seats()

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """Every move that a seat can ever make. A move's place here is its action number."""
        return tuple(self._rules.actions())

    @cached_property
    def feature_sizes(self) -> tuple[int, ...]:
        """For each cell of `State.features`, the number of contents that it can have."""
        return tuple(self._rules.feature_sizes())

    @property
    def board_shape(self) -> tuple[int, int] | None:
        """The rows and columns of the board that the features begin with. None for a rule sheet."""
        return self._rules.board_shape()

    def start(self) -> State:
        """The state in which the game begins."""
        return self.replay("")

    def state(self, position: str) -> State:
        """The state for a position as `--moves` takes it, such as "4 4 3", "443" or a FEN."""
        return self._rules.state(self, checked("a position", position, str), False)

    def replay(self, moves: str | Iterable[str]) -> State:
        """The state after plies in move notation, such as the `moves` of a stored match."""
        return self._rules.state(self, moves if isinstance(moves, str) else " ".join(moves), True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.spec == other.spec

    def __hash__(self) -> int:
        return hash(self.spec)

    def __repr__(self) -> str:
        return f"<Game {self._rules.title()}>" if self._rules.sheet() else f"Game({self.spec!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        sheet = self._rules.sheet()
        return (Game.from_rules, (sheet, self._rules.title())) if sheet else (Game, (self.spec,))
