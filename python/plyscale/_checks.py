"""Checks of arguments, whose messages are plainer than those of the compiled module."""

import operator
from typing import SupportsIndex, TypeVar

from .errors import BadInput

Kind = TypeVar("Kind")


def checked(name: str, value: Kind, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def checked_number(name: str, value: SupportsIndex) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if abs(number := operator.index(value)) >= 2**63:
        raise BadInput(f"{name} is out of range: {number}")
    return number


def checked_seat(seat: SupportsIndex | None) -> int | None:
    return None if seat is None else checked_number("a seat", seat)


def checked_seed(seed: SupportsIndex | str) -> int:
    """Text is a `move_seed`, in hexadecimal."""
    try:
        number = int(seed, 0) if isinstance(seed, str) else operator.index(seed)
    except ValueError:
        number = -1
    if not 0 <= number < 2**64:
        raise BadInput(f"a seed is a number from 0 to 2**64 - 1, or a move_seed, unlike {seed!r}")
    return number
