"""The methods of a Puzzle that take or give arrays of boards."""

import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._batches import finished
from ._boards import Board, Boards, Packer
from ._native import Engine
from ._remote import exchange_for
from ._values import Distances, Notation, action_bytes, distance_range, whole


class ManyBoards:
    _engine: Engine
    _packer: Packer
    _named_dir: str | None

    @overload
    def is_solvable(self, board: str | Sequence[int]) -> bool: ...
    @overload
    def is_solvable(self, board: Board | Boards) -> Any: ...
    def is_solvable(self, board: Board | Boards) -> Any:
        """Whether a board can reach the goal, or for a batch a mask of that. It needs no table."""
        numbers, is_one = self._packer.one_or_many(board)
        found = _array(self._engine.are_solvable(numbers), np.bool_)
        return bool(found[0]) if is_one else found

    def distances(
        self, boards: Boards, *, time_limit: float | None = None, executor: Executor | None = None
    ) -> NDArray[np.int16]:
        """The distance of each board, or -1 where it is unsolvable, found on all threads.

        An array may have any integer type, and the shape (n, cells) or (n, height, width). With an
        `executor`, the boards go to its workers.

        A batch that ends early has the finished distances in its exception: BatchTimeoutError if
        some boards run out of time, BatchInterrupt after Ctrl-C, or BatchExecutorError.
        """
        exchange = exchange_for(executor, self._named_dir)
        batch = self._engine.distances(self._packer.many(boards), time_limit, exchange)
        return finished(_array(batch["results"], np.int16), batch)

    def solutions(
        self, boards: Boards, *, notation: Notation = "tiles", time_limit: float | None = None
    ) -> list[list[int] | str | None]:
        """As `solve` for each board, found on all threads. It ends early as `distances` does."""
        batch = self._engine.solutions(self._packer.many(boards), notation, time_limit)
        answers: list[list[int] | str | None] = batch["results"]
        return finished(answers, batch)

    def legal_actions(self, boards: Board | Boards) -> NDArray[np.bool_]:
        """A mask shaped (n, actions), which is true where the blank can make that move.

        The columns are in the order of `actions`. For a single board it is a single row.
        """
        numbers, is_one = self._packer.one_or_many(boards)
        return self._mask(self._engine.legal_actions(numbers), is_one)

    def best_actions(
        self, boards: Board | Boards, *, time_limit: float | None = None
    ) -> NDArray[np.bool_]:
        """As `legal_actions`, but true only where the move leads nearer to the goal.

        The goal has no such action, and nor has an unsolvable board. The boards are searched on all
        threads, and the batch ends early as `distances` does.
        """
        numbers, is_one = self._packer.one_or_many(boards)
        batch = self._engine.best_actions(numbers, time_limit)
        mask = finished(self._mask(batch["results"], is_one=False), batch)
        return mask.ravel() if is_one else mask

    def _mask(self, packed: bytes, is_one: bool) -> NDArray[np.bool_]:
        mask = _array(packed, np.bool_)
        return mask if is_one else mask.reshape(-1, len(self._engine.actions))

    def step(self, boards: Board | Boards, actions: ArrayLike) -> NDArray[Any]:
        """The boards after one move each. `actions` has a number for each board, or one for all.

        An array comes back as a new one of the same shape and type. Other boards come back as
        uint8, shaped (n, cells). An illegal action raises ValueError, which names its row.

        >>> from slidebase import Puzzle
        >>> Puzzle("2x2").step([[1, 2, 3, 0], [1, 2, 3, 0]], [0, 2]).tolist()
        [[1, 0, 3, 2], [1, 2, 0, 3]]
        """
        numbers, is_one = self._packer.one_or_many(boards)
        count = len(numbers) // self._packer.cells
        chosen = action_bytes(actions, count, len(self._engine.actions))
        after = np.frombuffer(self._engine.step(numbers, chosen), np.uint8)
        if isinstance(boards, np.ndarray) and boards.dtype.kind in "iuf":
            return after.reshape(boards.shape).astype(boards.dtype, copy=False)
        return after if is_one else after.reshape(count, self._packer.cells)

    @overload
    def sample(
        self,
        count: int | None = ...,
        *,
        distance: Distances | None = ...,
        per_distance: int | None = ...,
        seed: int = ...,
        exclude: Boards | None = ...,
        label: Literal[False] = ...,
    ) -> NDArray[np.uint8]: ...
    @overload
    def sample(
        self,
        count: int | None = ...,
        *,
        distance: Distances | None = ...,
        per_distance: int | None = ...,
        seed: int = ...,
        exclude: Boards | None = ...,
        label: Literal[True],
    ) -> tuple[NDArray[np.uint8], NDArray[np.int16]]: ...
    def sample(
        self,
        count: int | None = None,
        *,
        distance: Distances | None = None,
        per_distance: int | None = None,
        seed: int = 0,
        exclude: Boards | None = None,
        label: bool = False,
    ) -> NDArray[np.uint8] | tuple[NDArray[np.uint8], NDArray[np.int16]]:
        """Distinct solvable boards, shaped (n, cells): those that the command draws for `seed`.

        Give `count`, or `per_distance` for that many at each distance, shallowest first. `distance`
        is a number, a pair with both ends included, a range, or "max". None of `exclude` is drawn.
        With `label` it returns the boards and their distances.

        Too few boards bring a warning. With `count` they then repeat, and with `per_distance` such
        a distance gives each of its boards once.
        """
        if count is not None and per_distance is not None:
            raise ValueError("give count or per_distance, not both")
        each = next((n for n in (count, per_distance) if n is not None), 1)
        packed, shortage = self._engine.sample(
            whole("count", each),
            per_distance is not None,
            distance_range(distance),
            whole("seed", seed),
            b"" if exclude is None else self._packer.many(exclude),
        )
        if shortage:
            warnings.warn(shortage, stacklevel=2)
        boards = _array(packed, np.uint8).reshape(-1, self._packer.cells)
        return (boards, self.distances(boards)) if label else boards


def _array(packed: bytes, kind: type[np.generic]) -> NDArray[Any]:
    """The native part's bytes as an array that the user may write to."""
    return np.frombuffer(packed, kind).copy()
