"""From boards as users have them to the bytes that the native part takes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._columns import plain, unboxed
from ._native import Engine

Board = str | ArrayLike
Boards = Sequence[Board] | ArrayLike


def shape_of(board: Board, goal: str) -> str:
    """The shape that a board's own rows give, or that a square number of cells implies."""
    if isinstance(board, str):
        return _native.shape_of(board, goal)
    sides = _array(board).shape
    if len(sides) == 1 and (side := math.isqrt(sides[0])) > 2 and side * side == sides[0]:
        return f"{side}x{side}"
    if len(sides) not in (2, 3):
        raise ValueError(f"cannot tell the puzzle from the array shape {sides}; give shape=")
    return "x".join(map(str, reversed(sides)))


def as_text(board: Board) -> str:
    """A board as text, which keeps its rows. If it has a 0, its tiles may have any numbers."""
    if isinstance(board, str):
        return board
    array = _array(board)
    numbers = {number for number in array.ravel().tolist() if number in range(255)}
    is_named_freely = 0 in numbers and len(numbers) == array.size
    if fault := _fault(array, sorted(numbers) if is_named_freely else range(array.size)):
        raise ValueError(fault)
    return str(array.astype(np.uint8).tolist())


class Packer:
    """Checks and packs the boards of one puzzle."""

    def __init__(self, engine: Engine) -> None:
        width, height, depth = engine.sides
        nested = (height, width) if depth == 1 else (depth, height, width)
        self.shape = "x".join(map(str, reversed(nested)))
        self.cells = width * height * depth
        self._forms = ((self.cells,), nested)
        self._engine = engine
        self._numbers = sorted(engine.goal)

    def one(self, board: Board) -> bytes:
        board = unboxed(board)
        if isinstance(board, str):
            return self._engine.read(board)
        if packed := self._flat(board):
            return packed
        array = _array(board)
        if array.shape not in self._forms:
            flat, nested = self._forms
            raise ValueError(
                f"a {self.shape} board is shaped {flat} or {nested}, not {array.shape}"
            )
        if fault := _fault(array, self._numbers):
            raise ValueError(fault)
        return array.astype(np.uint8).tobytes()

    def _flat(self, board: Any) -> bytes | None:
        """The bytes of a good board that is a flat list of integers, sooner than NumPy has them."""
        cells = board.tolist() if type(board) is np.ndarray else board
        if not isinstance(cells, (list, tuple)) or len(cells) != self.cells:
            return None
        try:
            packed = bytes(cells)
        except (TypeError, ValueError):
            return None
        return packed if self._engine.first_bad_row(packed) is None else None

    def one_or_many(self, boards: Any) -> tuple[bytes, bool]:
        """The bytes of a board or of a batch, and whether it is a single board."""
        is_one = self._is_one(unboxed(boards))
        return self.one(boards) if is_one else self.many(boards), is_one

    def _is_one(self, boards: Any) -> bool:
        """Whether this is text, numbers that are not nested, or numbers nested as a board's are."""
        sides: list[int] = []
        first = boards
        while not isinstance(first, str) and _has_items(first):
            sides.append(len(first))
            first = next(iter(rows_of(first)), "")
        if isinstance(first, str) or not sides:
            return isinstance(boards, str)
        return len(sides) == 1 or tuple(sides) in self._forms

    def many(self, boards: Boards) -> bytes:
        boards = unboxed(boards)
        if isinstance(boards, str):
            raise ValueError("expected several boards; put one in a list")
        packed = self._all_at_once(boards)
        return b"".join(map(self._row, enumerate(rows_of(boards)))) if packed is None else packed

    def _all_at_once(self, boards: Boards) -> bytes | None:
        """The bytes of an array of good boards. Anything else is left to go row by row."""
        try:
            array = _array(boards)
        except ValueError:
            return None
        if array.shape[1:] not in self._forms or array.dtype.kind not in "iu" or not array.size:
            return None
        # The range is checked before the cast to bytes, so that 257 is never read as 1.
        highest = self._numbers[-1]
        if array.min() < 0 or array.max() > highest:
            rows = array.reshape(len(array), -1)
            bad: int | None = int(((rows < 0) | (rows > highest)).any(axis=1).argmax())
            packed = array[:bad].astype(np.uint8).tobytes()
        else:
            bad, packed = None, array.astype(np.uint8, copy=False).tobytes()
        for row in (self._engine.first_bad_row(packed), bad):
            if row is not None:
                self._row((row, array[row]))
        return packed

    def _row(self, numbered: tuple[int, Board]) -> bytes:
        try:
            return self.one(numbered[1])
        except ValueError as error:
            raise ValueError(f"row {numbered[0]}: {error}") from None


def rows_of(boards: Any) -> Any:
    """Each of several boards. A data frame would give its column names."""
    return np.atleast_1d(boards) if hasattr(boards, "__array__") else unboxed(boards)


def _has_items(value: Any) -> bool:
    return hasattr(value, "__len__") and getattr(value, "ndim", 1) > 0


def _array(cells: Any) -> NDArray[Any]:
    if np.ma.isMaskedArray(cells) and cells.mask.any():
        raise ValueError("a cell is masked; write the blank as 0")
    try:
        array = np.asarray(cells)
        # A column of lists, as Parquet has it, is an array of objects that are arrays again.
        return np.asarray(plain(array)) if array.dtype == object else array
    except ValueError:
        raise ValueError("the rows differ in length") from None


def _fault(array: NDArray[Any], tiles: Sequence[int]) -> str | None:
    """Why an array does not have each of `tiles` once. `tiles` is sorted, and has the blank's 0."""
    numbers = array.ravel().tolist()
    seen: set[object] = set()
    for number in numbers:
        if isinstance(number, bool) or not isinstance(number, int | float | np.integer):
            return f"{number!r} is no tile; write tiles as integers, and the blank as 0"
        if number not in tiles:
            cure = "the blank is 0, and other numbers need a goal that has them"
            return f"there is no tile {number}; {cure}"
        if number in seen:
            missing = min(tile for tile in tiles if tile not in numbers)
            return f"{number} is there twice, and {missing} is missing"
        seen.add(number)
    return None
