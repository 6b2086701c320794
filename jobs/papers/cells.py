#!/usr/bin/env python3
"""Prints results as the papers do: a row for each seating, where the report joins the two.

    plyscale export corcoran.h5 | python3 cells.py

The matches of one seating are independent, so shares have Wilson's 95% interval, and means the
normal one. A seating that only ever gave one game has no interval.
"""

import csv
import itertools
import math
import operator
import sys
from collections.abc import Iterator, Sequence

Z = 1.96
SEATING = ("game", "opening", "seed", "agent_0", "agent_1")
MEANS = ("points_0", "points_1", "plies", "moves_made_0", "moves_made_1")
PER_MOVE = ("nodes_0", "nodes_1", "seconds_0", "seconds_1")
COLUMNS = ("trace", "score_0", *MEANS, *PER_MOVE)
OUTCOMES = {"wins_0": 1.0, "wins_1": 0.0, "draws": 0.5}

Estimate = tuple[float, float, float]


def percentage(times: int, count: int) -> Estimate:
    centre = (times + Z * Z / 2) / (count + Z * Z)
    radius = Z * math.sqrt(times * (count - times) / count + Z * Z / 4) / (count + Z * Z)
    return 100 * times / count, max(100 * (centre - radius), 0), 100 * (centre + radius)


def ratio(tops: Sequence[float], bottoms: Sequence[float]) -> Estimate | None:
    """The ratio of two sums, with its interval by the delta method."""
    if not tops or not any(bottoms):
        return None
    value = sum(tops) / sum(bottoms)
    spread = math.dist(tops, [value * bottom for bottom in bottoms])
    radius = Z * spread * math.sqrt(len(tops) / max(len(tops) - 1, 1)) / sum(bottoms)
    return value, value - radius, value + radius


def shown(estimate: Estimate | None, is_varied: bool) -> str:
    if estimate is None:
        return ""
    value, low, high = estimate
    return f"{value:.5g} [{low:.5g}, {high:.5g}]" if is_varied else f"{value:.5g}"


def summary(matches: Sequence[tuple[str, ...]]) -> Iterator[object]:
    traces, *texts = zip(*matches, strict=True)
    numbers = {
        name: list(map(float, filter(None, text)))
        for name, text in zip(COLUMNS[1:], texts, strict=True)
    }
    count, distinct = len(matches), len(set(traces))
    estimates = [
        *(percentage(numbers["score_0"].count(score), count) for score in OUTCOMES.values()),
        *(ratio(numbers[name], [1] * len(numbers[name])) for name in MEANS),
        *(ratio(numbers[name], numbers[f"moves_made_{name[-1]}"]) for name in PER_MOVE),
    ]
    yield from (count, distinct)
    yield from (shown(estimate, distinct > 1) for estimate in estimates)


def main() -> None:
    rows = csv.reader(sys.stdin)
    header: list[str] = next(rows, [])
    if not {*SEATING, *COLUMNS} <= set(header):
        print("cells.py: pipe in `plyscale export FILE`, for games of two seats", file=sys.stderr)
        sys.exit(2)
    seating_of = operator.itemgetter(*map(header.index, SEATING))
    figures_of = operator.itemgetter(*map(header.index, COLUMNS))
    table = csv.writer(sys.stdout, lineterminator="\n")
    per_move = (name.replace("_", "_per_move_") for name in PER_MOVE)
    table.writerow([*SEATING, "matches", "distinct", *OUTCOMES, *MEANS, *per_move])
    # An export is sorted by seating.
    for seating, matches in itertools.groupby(rows, seating_of):
        table.writerow([*seating, *summary(list(map(figures_of, matches)))])


if __name__ == "__main__":
    main()
