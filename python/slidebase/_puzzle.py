"""A shape and a goal, with everything that can be asked about them."""

import os
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from ._boards import Board, Boards, Packer, as_text
from ._calls import Solver, SolverCalls, estimates
from ._native import Engine
from ._reports import HeuristicReport, Review, SolverReport, as_moves
from ._values import Distances, Notation, distance_range, said, whole


class Puzzle:
    """A box of up to 16 cells and its goal. It can be pickled, and shared among threads.

    `shape` is written width first, as "4x4" or "3x2x2"; a goal with rows has its own. `goal` is
    "blank-last", "blank-first", "spiral" or a board. Tables are built on first use and kept in
    `table_dir`, which by default is the command's folder. `threads` defaults to one a core, and
    `move_order` settles ties between shortest answers, as "+1,-1,+4,-4" does.

    A board is text, a flat or nested sequence, or an array. A bad one raises ValueError. A search
    that passes its `time_limit`, in seconds for each board, raises TimeoutError.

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
        folder = table_dir or os.environ.get("SLIDEBASE_TABLE_DIR")
        folder = os.path.abspath(folder) if folder else None
        workers = 0 if threads is None else whole("threads", threads, 1)
        self._engine = Engine(shape, as_text(goal), folder, workers, move_order)
        self._packer = Packer(self._engine)
        self._options = {
            "table_dir": self._engine.table_dir,
            "threads": threads,
            "move_order": move_order,
        }

    def __reduce__(self) -> tuple[Callable[..., "Puzzle"], tuple[str, tuple[int, ...]]]:
        options: dict[str, Any] = self._options
        return partial(Puzzle, **options), (self.shape, self.goal)

    def __repr__(self) -> str:
        return f"Puzzle({self.shape!r}, goal={self.goal})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and (self.shape, self.goal) == (other.shape, other.goal)

    def __hash__(self) -> int:
        return hash((self.shape, self.goal))

    @property
    def shape(self) -> str:
        """The box, width first."""
        return self._packer.shape

    @property
    def goal(self) -> tuple[int, ...]:
        """The board to reach."""
        return tuple(self._engine.goal)

    def is_solvable(self, board: Board) -> bool:
        """Whether the board can reach the goal. It needs no table."""
        return self._engine.is_solvable(self._packer.one(board))

    def distance(self, board: Board, *, time_limit: float | None = None) -> int | None:
        """The fewest moves that solve the board, or None if it is unsolvable."""
        moves = self.solve(board, time_limit=time_limit)
        return None if moves is None else len(moves)

    def distances(self, boards: Boards, *, time_limit: float | None = None) -> NDArray[np.int16]:
        """The distance of each board, or -1 where it is unsolvable, found on all threads.

        An array may have any integer type, and the shape (n, cells) or (n, height, width).
        """
        packed = self._engine.distances(self._packer.many(boards), time_limit)
        return np.frombuffer(packed, np.int16).copy()

    @overload
    def solve(
        self, board: Board, *, notation: Literal["tiles"] = ..., time_limit: float | None = ...
    ) -> list[int] | None: ...
    @overload
    def solve(
        self, board: Board, *, notation: Literal["blank", "slide"], time_limit: float | None = ...
    ) -> str | None: ...
    def solve(
        self, board: Board, *, notation: Notation = "tiles", time_limit: float | None = None
    ) -> list[int] | str | None:
        """A shortest answer, or None if the board is unsolvable.

        It is a list of the tiles that move. With `notation` "blank" it is the ways that the blank
        goes, as "DRR", and with "slide" the ways that the tiles go, as "UL2".
        """
        text = self._engine.solve(self._packer.one(board), notation, time_limit)
        return as_moves(text, notation == "tiles")

    def count_solutions(self, board: Board, *, time_limit: float | None = None) -> int:
        """The number of shortest answers. An unsolvable board has 0."""
        return self._engine.count_solutions(self._packer.one(board), time_limit)

    def best_moves(
        self, board: Board, *, notation: Notation = "tiles", time_limit: float | None = None
    ) -> list[int] | list[str]:
        """Each move that leads nearer to the goal: its tile, or its direction in `notation`."""
        moves = self._engine.best_moves(self._packer.one(board), notation, time_limit)
        return list(map(int, moves)) if notation == "tiles" else moves

    def review(
        self,
        board: Board,
        moves: str | Iterable[int] | Iterable[str],
        *,
        notation: Notation = "tiles",
        time_limit: float | None = None,
    ) -> Review:
        """Replays a game, finished or not, and marks each wasted move with a better one."""
        found = self._engine.review(self._packer.one(board), said(moves), notation, time_limit)
        return Review(*found, in_tiles=notation == "tiles")

    def sample(
        self,
        count: int | None = None,
        *,
        distance: Distances | None = None,
        per_distance: int | None = None,
        seed: int = 0,
    ) -> NDArray[np.uint8]:
        """Distinct solvable boards, shaped (n, cells): those that the command draws for `seed`.

        Give `count`, or `per_distance` for so many at each distance, shallowest first. `distance`
        is a number, a pair with both ends included, a range, or "max". Where there are too few such
        boards they repeat, with a warning.
        """
        if count is not None and per_distance is not None:
            raise ValueError("give count or per_distance, not both")
        each = next((n for n in (count, per_distance) if n is not None), 1)
        packed, repeats = self._engine.sample(
            whole("count", each),
            per_distance is not None,
            distance_range(distance),
            whole("seed", seed),
        )
        if repeats:
            warnings.warn("there are too few such boards, so the sample repeats some", stacklevel=2)
        return np.frombuffer(packed, np.uint8).reshape(-1, self._packer.cells).copy()

    def audit_solver(
        self,
        solver: Solver,
        *,
        count: int = 2000,
        seed: int = 0,
        distance: Distances | None = None,
        boards: Boards | None = None,
        notation: Notation = "tiles",
        expect_unsolvable: bool = False,
        timeout: float | None = 10,
        time_budget: float | None = None,
        fail_fast: bool = False,
        sweep_boards: int = 100_000,
        sweep_time: float | None = 30,
    ) -> SolverReport:
        """Tries `solver` on boards at every distance, and finds the smallest that it gets wrong.

        It gets a tuple, and returns the moves, their number, or None or -1 for an unsolvable board.
        An exception is a finding. The keywords are the options of `slidebase audit solver`, with
        `boards` for `--input`.
        """
        _require_callable(solver)
        plan = {
            "count": whole("count", count),
            "seed": whole("seed", seed),
            "distances": distance_range(distance),
            "boards": None if boards is None else self._packer.many(boards),
            "notation": notation,
            "unsolvable": bool(expect_unsolvable),
            "time_budget": time_budget,
            "fail_fast": bool(fail_fast),
            "sweep_boards": whole("sweep_boards", sweep_boards),
            "sweep_time": sweep_time,
        }
        text, encoded, failed = self._engine.audit_solver(
            SolverCalls(solver, timeout), plan
        )
        cells = self._packer.cells
        return SolverReport(
            text, encoded, [tuple(failed[at : at + cells]) for at in range(0, len(failed), cells)]
        )

    def audit_heuristic(
        self,
        heuristic: Callable[[Any], Any],
        *,
        vectorized: bool = False,
        exhaustive: bool = False,
        per_distance: int = 1000,
        seed: int = 0,
    ) -> HeuristicReport:
        """Checks that `heuristic` is admissible and consistent, and measures its error.

        It gets a tuple and returns a number, or if `vectorized` an int64 array (n, cells) and
        returns (n,). The other keywords are the options of `slidebase audit heuristic`.
        """
        _require_callable(heuristic)
        plan = {
            "exhaustive": bool(exhaustive),
            "per_distance": whole("per_distance", per_distance, 1),
            "seed": whole("seed", seed),
        }
        call = partial(estimates, heuristic, vectorized, self._packer.cells)
        return HeuristicReport(*self._engine.audit_heuristic(call, plan))


def _require_callable(subject: object) -> None:
    if not callable(subject):
        raise TypeError(f"expected a function to audit, not {type(subject).__name__}")
