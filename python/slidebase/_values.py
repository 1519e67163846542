"""From options as users have them to what the native part takes."""

import numbers
import operator
from collections.abc import Iterable
from typing import Literal, TypeGuard, cast

import numpy as np
from numpy.typing import ArrayLike

from ._columns import plain

Notation = Literal["tiles", "blank", "slide", "boards"]
Distances = int | tuple[int, int] | range | Literal["max"]

# The number that the library takes for the greatest distance.
_GREATEST = 2**32 - 1


def whole(name: str, value: int, least: int = 0) -> int:
    """An option that must be a whole number of at most 64 bits."""
    if not least <= operator.index(value) < 2**64:
        raise ValueError(f"{name} must be from {least} to 2**64 - 1, not {value}")
    return int(value)


def distance_range(distances: Distances | None) -> tuple[int, int] | None:
    """The least and the greatest distance, both included."""
    if distances is None:
        return None
    if isinstance(distances, str):
        if distances != "max":
            raise ValueError("distance must be a number, a pair, a range or 'max'")
        return _GREATEST, _GREATEST
    if isinstance(distances, range):
        if distances.step != 1:
            raise ValueError("a range of distances must have the step 1")
        least, most = distances.start, distances.stop - 1
    elif isinstance(distances, Iterable):
        ends = list(distances)
        if len(ends) != 2:
            raise ValueError(f"a list of distances is the least and the greatest, not {ends}")
        least, most = ends
    else:
        least = most = distances
    least = whole("distance", least)
    most = whole("the greater distance", most, least)
    return min(least, _GREATEST - 1), min(most, _GREATEST - 1)


def optimum(value: object) -> int | None:
    """A distance that the user gives, unless it is missing."""
    value = plain(value)
    if value is None:
        return None
    if not is_whole(value):
        raise ValueError(f"an optimum must be a whole number or None, not {value!r}")
    return int(value)


def action_bytes(actions: ArrayLike, boards: int, choices: int) -> bytes:
    """An action for each of so many boards. Each must be one of the first `choices` numbers."""
    array = np.asarray(actions)
    if array.shape not in ((), (boards,)):
        raise ValueError(f"expected one action or {boards}, not an array shaped {array.shape}")
    if array.size and array.dtype.kind not in "iu":
        raise ValueError(f"an action is an integer from 0 to {choices - 1}, not {array.dtype}")
    array = np.broadcast_to(array, (boards,))
    if (unknown := (array < 0) | (array >= choices)).any():
        row = int(unknown.argmax())
        raise ValueError(f"row {row}: there is no action {array[row]}; use 0 to {choices - 1}")
    return array.astype(np.uint8).tobytes()


def is_whole(value: object) -> TypeGuard[float]:
    """Whether a value is a whole number that a float holds exactly."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return False
    return abs(cast(float, value)) < 2**53 and float(value).is_integer()
