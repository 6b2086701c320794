"""Results files, as pandas frames, reports and figures."""

from __future__ import annotations

import html
import json
import os
import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _report_tables
from ._program import PathLike, Program, options
from .agents import Agent
from .errors import BadInput
from .figures import Figure
from .games import Game

# An outside agent would pay for importing pandas at every start.
if TYPE_CHECKING:
    import pandas as pd


Name: TypeAlias = str | Game | Agent


def _as_list(names: Name | Sequence[Name]) -> list[str]:
    each = [names] if isinstance(names, str | Game | Agent) else names
    return [name.spec if isinstance(name, Game | Agent) else name for name in each]


class Results:
    """A results file, of which each frame is read when it is first used.

    Beside each column of agents, a frame has their names and parameters, as in `agent_0.name` and
    `agent_0.depth`. Those are the parameters that some agent of the file writes in its spec.
    """

    def __init__(
        self, path: PathLike, only: Name | Sequence[Name] = (), program: PathLike | None = None
    ) -> None:
        self.path = Path(path).expanduser().absolute()
        self._only = options(only=_as_list(only))
        self._program = Program(program)

    @cached_property
    def matches(self) -> pd.DataFrame:
        """A row for each match, with the columns of `plyscale export`."""
        return self.read_matches()

    @cached_property
    def moves(self) -> pd.DataFrame:
        """A row for each decision, with the columns of `plyscale export --per-move`."""
        return self.read_moves()

    @cached_property
    def accuracy(self) -> pd.DataFrame:
        """A row for each graded move, with the columns of `plyscale export --accuracy`."""
        return self._read(None, accuracy=True)

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """A row for each agent in each setting, with its `elo` and the limits of its 95% interval."""
        return self._frame_of(
            _report_tables.ratings_in(self.report()), _report_tables.RATING_COLUMNS
        )

    @cached_property
    def scores(self) -> pd.DataFrame:
        """In place of ratings, for games without exactly two seats: each agent's mean `score`."""
        return self._frame_of(_report_tables.scores_in(self.report()), _report_tables.SCORE_COLUMNS)

    @cached_property
    def pairings(self) -> pd.DataFrame:
        """A row for each pairing in each setting, with its results from the side of `agent_a`."""
        return self._frame_of(
            _report_tables.pairings_in(self.report()), _report_tables.PAIRING_COLUMNS
        )

    def game(self, spec: str) -> Game:
        """The game that a frame names. That of a rule sheet comes from the file."""
        for stored, title, rules in json.loads(self._program.answer("_sheets", self.path)):
            if spec in (stored, title):
                return Game.from_rules(rules, title)
        return Game(spec)

    def read_matches(
        self, columns: Sequence[str] | None = None, *, moves: bool = True
    ) -> pd.DataFrame:
        """Reads only some `columns` of `matches`, or all but the `moves` and their hash, `trace`.

        A name such as `score` or `agent.depth` stands for that column of each seat.
        """
        if columns is not None and not moves:
            raise BadInput("give either the columns to read, or moves=False")
        return self._read(columns, no_moves=not moves)

    def read_moves(self, columns: Sequence[str] | None = None) -> pd.DataFrame:
        """Reads only some `columns` of `moves`."""
        return self._read(columns, per_move=True)

    def report(self, *, anchor: str | Agent | None = None) -> dict[str, Any]:
        """The JSON report. `anchor` is the agent that is rated 0."""
        report: dict[str, Any] = json.loads(
            self._report(format="json", anchor=_as_list(anchor or ()))
        )
        return report

    def text(self, *, anchor: str | Agent | None = None, full: bool = False) -> str:
        """The text report, which `print(results)` and a notebook show too."""
        return self._report(anchor=_as_list(anchor or ()), full=full).decode()

    def status(self) -> str:
        """The progress of the study, its rate, and the time left."""
        return self._program.answer("status", self.path).decode()

    def figures(
        self, pick: str | Sequence[str] = "*", *, width: str | float = "page"
    ) -> dict[str, Figure]:
        """The report's figures by name. `pick` and `width` are those of `plyscale report`."""
        stems = ",".join(_as_list(pick)).split(",")
        picks = [f"{stem}.{kind}" for stem in stems for kind in ("svg", "pdf", "png")]
        with tempfile.TemporaryDirectory() as folder:
            self._report(figures=folder, pick=picks, width=width, output=os.devnull)
            return {
                file.stem: Figure(
                    file.stem,
                    *(file.with_suffix(kind).read_bytes() for kind in (".svg", ".pdf", ".png")),
                )
                for file in sorted(Path(folder).glob("*.svg"))
            }

    def figure(self, name: str, *, width: str | float = "page") -> Figure:
        """One figure, such as "elo-by-depth", or "connect4_elo-by-depth" among several games."""
        found = self.figures(name, width=width)
        if len(found) != 1:
            raise BadInput(f"{name} fits {len(found)} figures: {', '.join(found)}")
        return found.popitem()[1]

    def _report(self, **settings: object) -> bytes:
        return self._program.answer("report", self.path, *self._only, *options(**settings))

    def _agents(self) -> Any:
        return json.loads(self._program.answer("_agents", self.path))

    def _read(self, columns: Sequence[str] | None, **flags: bool) -> pd.DataFrame:
        from . import _frames

        wanted = None if columns is None else _as_list(columns)
        if wanted == []:
            raise BadInput("name at least one column")
        stored = [name.partition(".")[0] for name in wanted or []]
        words = [*self._only, *options(column=stored, **flags)]
        with self._program.output("_frame", self.path, *words) as stream:
            table = _frames.TableReader(stream)
        arrays = table.arrays()
        # Only now, since a run may have added an agent.
        arrays |= _frames.parameter_columns(arrays, self._agents(), wanted)
        return _frames.frame_of(arrays, wanted)

    def _frame_of(self, rows: list[dict[str, Any]], columns: list[str]) -> pd.DataFrame:
        from . import _frames

        arrays = {name: [row[name] for row in rows] for name in columns}
        return _frames.frame_of(
            arrays | _frames.parameter_columns(arrays, self._agents(), None), None
        )

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Results {self.path}>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text())}</pre>"


def load(
    path: PathLike, only: Name | Sequence[Name] = (), *, program: PathLike | None = None
) -> Results:
    """Opens a results file, even one whose study is stopped or still running.

    `only` keeps some games, agents, seeds or openings, as `--only` does, and no other match is
    read. Two agents choose their pairing. `program` is a build with games or agents of your own.
    """
    results = Results(path, only, program)
    results._agents()
    return results
