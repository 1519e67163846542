"""A shape and a goal, with everything that can be asked about them."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from ._boards import Board, Packer, as_text
from ._judging import Judging
from ._many_boards import ManyBoards
from ._native import Engine
from ._one_board import OneBoard
from ._values import whole


class Puzzle(OneBoard, ManyBoards, Judging):
    """A shape of up to 100 cells and its goal. It can be pickled, and shared among threads.

    `shape` is written width first, as "4x4" or "3x2x2"; a goal with rows has its own. `goal` is
    "blank-last", "blank-first", "spiral" or a board, whose tiles may have any numbers. Tables are
    built on first use and kept in `table_dir`, which by default is the command's folder. `threads`
    defaults to one per core, and `move_order` settles ties between shortest answers, as
    "+1,-1,+4,-4" does.

    A board is text, a flat or nested sequence, or an array. A bad one raises ValueError. A search
    that passes its `time_limit`, in seconds for each board, raises TimeoutError. Above 16 cells a
    shortest answer may take hours or be out of reach, and `bounds` gives a good one at once.

    >>> Puzzle("3x3", goal="spiral").distance([1, 4, 8, 7, 3, 6, 0, 5, 2])
    20
    """

    def __init__(
        self,
        shape: str | None = None,
        goal: Board = "blank-last",
        *,
        table_dir: str | os.PathLike[str] | None = None,
        threads: int | None = None,
        move_order: str = "",
    ) -> None:
        self._named_dir = os.path.abspath(table_dir) if table_dir else None
        workers = 0 if threads is None else whole("threads", threads, 1)
        self._written_goal = as_text(goal)
        self._engine = Engine(shape, self._written_goal, self._named_dir, workers, move_order)
        self._packer = Packer(self._engine)
        self._options = {
            "table_dir": self._engine.table_dir,
            "threads": threads,
            "move_order": move_order,
        }

    def __reduce__(self) -> tuple[Callable[..., "Puzzle"], tuple[str, str]]:
        options: dict[str, Any] = self._options
        return partial(Puzzle, **options), (self.shape, self._written_goal)

    def __repr__(self) -> str:
        return f"Puzzle({self.shape!r}, goal={self.goal})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and (self.shape, self.goal) == (other.shape, other.goal)

    def __hash__(self) -> int:
        return hash((self.shape, self.goal))

    @property
    def shape(self) -> str:
        """The shape, width first."""
        return self._packer.shape

    @property
    def goal(self) -> tuple[int, ...]:
        """The board to reach."""
        return tuple(self._engine.goal)

    @property
    def actions(self) -> tuple[str, ...]:
        """Where each action moves the blank: 0 up, 1 down, 2 left and 3 right.

        With layers, 4 is to the previous layer and 5 to the next. `action ^ 1` undoes an action.
        """
        return tuple(self._engine.actions)
