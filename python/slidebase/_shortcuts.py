"""One board, with no Puzzle to set up."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from functools import lru_cache
from typing import Literal, overload

from ._boards import Board, as_text, shape_of
from ._puzzle import Puzzle
from ._values import Notation


def distance(
    board: Board,
    *,
    shape: str | None = None,
    goal: Board = "blank-last",
    time_limit: float | None = None,
    executor: Executor | None = None,
) -> int | None:
    """As `Puzzle.distance`. The shape is that of the board's rows, or the square that they fill."""
    return _puzzle_of(board, shape, goal).distance(board, time_limit=time_limit, executor=executor)


@overload
def solve(
    board: Board,
    *,
    shape: str | None = ...,
    goal: Board = ...,
    notation: Literal["tiles"] = ...,
    time_limit: float | None = ...,
    executor: Executor | None = ...,
) -> list[int] | None: ...
@overload
def solve(
    board: Board,
    *,
    shape: str | None = ...,
    goal: Board = ...,
    notation: Literal["blank", "slide", "boards"],
    time_limit: float | None = ...,
    executor: Executor | None = ...,
) -> str | None: ...
def solve(
    board: Board,
    *,
    shape: str | None = None,
    goal: Board = "blank-last",
    notation: Notation = "tiles",
    time_limit: float | None = None,
    executor: Executor | None = None,
) -> list[int] | str | None:
    """As `Puzzle.solve`. The shape is that of the board's rows, or the square that they fill."""
    # mypy gives up on matching so many unions against the overloads.
    forward: Callable[..., list[int] | str | None] = _puzzle_of(board, shape, goal).solve
    return forward(board, notation=notation, time_limit=time_limit, executor=executor)


def _puzzle_of(board: Board, shape: str | None, goal: Board) -> Puzzle:
    text = as_text(goal)
    return _cached(shape or shape_of(board, text), text, os.environ.get("SLIDEBASE_TABLE_DIR"))


@lru_cache(maxsize=16)
def _cached(shape: str, goal: str, table_dir: str | None) -> Puzzle:
    return Puzzle(shape, goal, table_dir=table_dir)
