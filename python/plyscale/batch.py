"""Many games that step together."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NoReturn

from . import _engine
from ._checks import checked, checked_number, checked_seat, checked_seed
from ._engine import State
from .games import Game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Batch:
    """`size` games, each at its start. Arrays have a row for each game, and are the caller's own.

    A finished game stays as it is until `restart`. `seed` decides the moves of chance and
    `random_actions`. `threads`, by default one for each core, changes only the speed. Other Python
    threads run during each call.
    """

    def __init__(
        self, game: Game | str, size: int, seed: int = 0, threads: int | None = None
    ) -> None:
        self.game = Game(game) if isinstance(game, str) else checked("the game", game, Game)
        self._size = checked_number("size", size)
        threads = (
            len(os.sched_getaffinity(0)) if threads is None else checked_number("threads", threads)
        )
        self._games = _engine.new_batch(self.game._rules, self._size, checked_seed(seed), threads)

    @property
    def over(self) -> NDArray[np.bool_]:
        """Whether each game has ended."""
        return self._games.over()

    @property
    def mover(self) -> NDArray[np.int64]:
        """The lowest seat that has a choice, or else 0. It is -1 in a finished game."""
        return self._games.movers()

    @property
    def scores(self) -> NDArray[np.float32]:
        """Each seat's result, from 0 to 1. They are NaN in an unfinished game."""
        return self._games.scores()

    def features(self) -> NDArray[np.uint8]:
        """Each game's `State.features`."""
        return self._games.features()

    def legal_mask(self, seat: int | None = None) -> NDArray[np.bool_]:
        """For each of `game.actions`, whether it is legal for the seat, by default for the mover."""
        return self._games.legal_masks(checked_seat(seat))

    def random_actions(self, seat: int | None = None) -> NDArray[np.int64]:
        """One of those legal actions, each as likely as the others, or -1 where there is none."""
        return self._games.random_actions(checked_seat(seat))

    def step(self, actions: ArrayLike) -> None:
        """Plays one ply in each unfinished game, or raises BadInput and plays none.

        It takes the mover's action for each game, or a row with one for each seat. An action is
        ignored where its seat has no choice.
        """
        import numpy as np

        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions are whole numbers, places in game.actions, not {array.dtype}")
        self._games.step(np.require(array, np.int64, ["C", "A"]))

    def restart(self, chosen: ArrayLike | None = None) -> None:
        """Puts the games that a mask chooses back at their start, by default the finished ones."""
        import numpy as np

        mask = self.over if chosen is None else np.asarray(chosen)
        if mask.dtype.kind != "b":
            raise TypeError(f"restart takes True or False for each game, not {mask.dtype}")
        self._games.restart(mask)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, game: int) -> State:
        return self._games.state(self.game, checked_number("a game", game))

    def __setitem__(self, game: int, state: State) -> None:
        self._games.set_state(checked_number("a game", game), checked("the state", state, State))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Batch cannot be copied or pickled, but its states can: use list(batch)")

    def __repr__(self) -> str:
        return f"Batch({self.game!r}, {self._size})"
