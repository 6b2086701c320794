"""Reads the tables that the program writes by columns: see runner/view/column_encoder.hpp."""

import json
import re
from collections import defaultdict
from typing import IO, Any

import numpy as np
import pandas as pd

from .errors import BadInput


def _type_for(names: list[str]) -> Any:
    """The smallest type for a place among them."""
    return np.min_scalar_type(-1 - len(names))


class _Column:
    """It grows in place, so that ten million rows are never held twice."""

    def __init__(self) -> None:
        self.type = ""
        self.values = bytearray()
        self.texts: list[str] = []
        self.names: list[str] = []
        self.codes: list[Any] = []
        self.blanks = bytearray()

    def add(self, heading: dict[str, Any], values: bytes, first_row: int) -> None:
        self.type = heading["type"]
        self.names += heading["names"]
        self.blanks += (np.array(heading["blanks"], np.int64) + first_row).tobytes()
        if self.type == "text":
            self.texts += values.decode(errors="replace").split("\0")[:-1]
        elif self.type == "name":
            self.codes.append(np.frombuffer(values, np.int32).astype(_type_for(self.names)))
        else:
            self.values += values

    def _with_blanks(self, values: Any, rows: int, blank: object, dtype: Any) -> Any:
        if not self.blanks:
            return values
        whole = np.full(rows, blank, dtype)
        is_present = np.ones(rows, bool)
        is_present[np.frombuffer(self.blanks, np.int64)] = False
        whole[is_present] = values
        return whole

    def finish(self, rows: int, categories: list[str]) -> Any:
        if self.type == "text":
            return self._with_blanks(np.array(self.texts, object), rows, None, object)
        if self.type == "name":
            places = pd.Index(categories).get_indexer(pd.Index(self.names))
            codes = np.concatenate(
                [places.astype(_type_for(categories))[part] for part in self.codes]
            )
            return pd.Categorical.from_codes(
                self._with_blanks(codes, rows, -1, codes.dtype), pd.Index(categories)
            )
        numbers = np.frombuffer(self.values, self.type or "f8")
        return self._with_blanks(numbers, rows, np.nan, np.result_type(numbers, np.float32))


def stem_of(column: str) -> str:
    """`agent` for `agent_0` and `agent_b` too."""
    return re.sub(r"_(\d+|a|b)$", "", column)


class TableReader:
    """Takes a stream to its end, and makes a frame of it once the program has ended well."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._columns: defaultdict[str, _Column] = defaultdict(_Column)
        self._rows = 0
        while (line := stream.readline()).endswith(b"\n"):
            part = json.loads(line)
            for heading in part["columns"]:
                self._columns[heading["name"]].add(
                    heading, stream.read(heading["bytes"]), self._rows
                )
            self._rows += part["rows"]

    def arrays(self) -> dict[str, Any]:
        """The columns of one kind share their categories, so that seats can be compared."""
        names: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for name, column in self._columns.items():
            names[stem_of(name)].update(dict.fromkeys(column.names))
        return {
            name: self._columns.pop(name).finish(self._rows, list(names[stem_of(name)]))
            for name in list(self._columns)
        }


def parameter_columns(
    arrays: dict[str, Any], agents: dict[str, Any], wanted: list[str] | None
) -> dict[str, Any]:
    """For each column of agents, their names and parameters, as `agent_0.depth` and the like.

    Without `wanted`, those are the parameters that some agent of the file writes in its spec.
    """
    every = sorted({key for agent in agents.values() for key in agent["parameters"]})
    usual = sorted({key for agent in agents.values() for key in agent["written"]})
    found = {}
    for column in (name for name in arrays if stem_of(name) == "agent"):
        specs = pd.Categorical(arrays[column])
        rows = [
            {**agents[spec]["parameters"], "name": agents[spec]["name"]}
            for spec in specs.categories
        ]
        for key in ["name", *(usual if wanted is None else every)]:
            if wanted is None or {f"{column}.{key}", f"agent.{key}"} & set(wanted):
                found[f"{column}.{key}"] = _spread([row.get(key) for row in rows], specs.codes)
    return found


def _spread(values: list[Any], codes: Any) -> Any:
    """Each row's value. Numbers stay numbers, and words become categories."""
    values = [*values, None] if (codes < 0).any() else values
    if all(value is None or type(value) in (int, float) for value in values):
        return np.array([np.nan if value is None else value for value in values])[codes]
    return pd.Categorical(np.array(values, object)).take(codes.astype(np.intp) % len(values))


def _columns_named(name: str, columns: list[str]) -> list[str]:
    """The column of that name, or else that of each seat."""
    if name in columns:
        return [name]
    found = [each for each in columns if re.sub(r"_\d+(?=\.|$)", "", each, count=1) == name]
    if not found:
        raise BadInput(f"there is no column {name!r}, since no agent has such a parameter")
    return found


def frame_of(arrays: dict[str, Any], wanted: list[str] | None) -> pd.DataFrame:
    if wanted is not None:
        arrays = {
            each: arrays[each] for name in wanted for each in _columns_named(name, list(arrays))
        }
    return pd.DataFrame(arrays, copy=False)
