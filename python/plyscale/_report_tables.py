"""The ratings and pairings of a JSON report, as rows."""

from typing import Any

Row = dict[str, Any]

_SETTING = ["game", "title", "opening", "seed", "adjudicate"]
_EFFORT = ["seconds_per_move", "nodes_per_move", "depth"]
_COUNTS = ["matches", "wins", "draws", "losses", "forfeits", "distinct", "openings"]


def _with_limits(name: str) -> list[str]:
    return [name, f"{name}_low", f"{name}_high"]


RATING_COLUMNS = [
    *_SETTING,
    "agent",
    "label",
    *_with_limits("elo"),
    "group",
    "anchor",
    "matches",
    *_EFFORT,
]
SCORE_COLUMNS = [*_SETTING, "agent", "label", *_with_limits("score"), "matches", *_EFFORT]
PAIRING_COLUMNS = [
    *_SETTING,
    "agent_a",
    "agent_b",
    "label_a",
    "label_b",
    *_COUNTS,
    *_with_limits("score"),
    *_with_limits("elo"),
    "los",
    "plies",
]


def _estimate(name: str, entry: Row) -> Row:
    """A part that the data cannot bound is NaN."""
    parts = [(entry[name] or {}).get(part) for part in ("value", "low", "high")]
    numbers = [float("nan") if part is None else float(part) for part in parts]
    return dict(zip(_with_limits(name), numbers, strict=True))


def ratings_in(report: Row) -> list[Row]:
    rows = []
    for setting in report["games"]:
        agents = {agent["agent"]: agent for agent in setting["agents"]}
        for rating in setting["ratings"]:
            agent = agents[rating["agent"]]
            effort = {"matches": agent["matches"], **agent["effort"]}
            rows.append({**setting, **effort, **rating, **_estimate("elo", rating)})
    return rows


def scores_in(report: Row) -> list[Row]:
    return [
        {**setting, **agent["effort"], **agent, **_estimate("score", agent)}
        for setting in report["games"]
        if setting["seats"] != 2
        for agent in setting["agents"]
    ]


def pairings_in(report: Row) -> list[Row]:
    rows = []
    for setting in report["games"]:
        for pairing in setting["pairings"]:
            row = {**setting, **pairing, **_estimate("score", pairing), **_estimate("elo", pairing)}
            row["agent_a"], row["agent_b"] = pairing["agents"]
            row["label_a"], row["label_b"] = pairing["labels"]
            rows.append(row)
    return rows
