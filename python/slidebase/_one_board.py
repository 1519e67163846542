"""The methods of a Puzzle that search one board."""

import os
import warnings
from concurrent.futures import Executor
from typing import Literal, overload

from ._boards import Board, Packer
from ._native import Engine
from ._remote import exchange_for
from ._reports import Bounds
from ._values import Notation

Path = str | os.PathLike[str]


class OneBoard:
    _engine: Engine
    _packer: Packer
    _named_dir: str | None

    def distance(
        self,
        board: Board,
        *,
        time_limit: float | None = None,
        executor: Executor | None = None,
        checkpoint: Path | None = None,
    ) -> int | None:
        """The fewest moves that solve the board, or None if it is unsolvable. See `solve`."""
        moves = self.solve(board, time_limit=time_limit, executor=executor, checkpoint=checkpoint)
        return None if moves is None else len(moves)

    @overload
    def solve(
        self,
        board: Board,
        *,
        notation: Literal["tiles"] = ...,
        time_limit: float | None = ...,
        executor: Executor | None = ...,
        checkpoint: Path | None = ...,
    ) -> list[int] | None: ...
    @overload
    def solve(
        self,
        board: Board,
        *,
        notation: Literal["blank", "slide", "boards"],
        time_limit: float | None = ...,
        executor: Executor | None = ...,
        checkpoint: Path | None = ...,
    ) -> str | None: ...
    def solve(
        self,
        board: Board,
        *,
        notation: Notation = "tiles",
        time_limit: float | None = None,
        executor: Executor | None = None,
        checkpoint: Path | None = None,
    ) -> list[int] | str | None:
        """A shortest answer, or None if the board is unsolvable.

        The answer is a list of the tiles that move. With `notation` "blank" it is the blank's
        directions, as "DRR", and with "slide" the tiles' directions, as "UL2".

        Above 16 cells, the long iterations of the proof go to the workers of an `executor`, and the
        proof is saved in the file `checkpoint` and goes on from there.
        """
        if checkpoint is not None and not self._engine.saves_proofs:
            warnings.warn("a search of up to 16 cells keeps no checkpoint", stacklevel=2)
        numbers = self._packer.one(board)
        exchange = exchange_for(executor, self._named_dir)
        return self._engine.solve(numbers, notation, time_limit, exchange, checkpoint)

    def bounds(
        self,
        board: Board,
        effort: float = 1,
        *,
        notation: Notation = "tiles",
        time_limit: float | None = None,
    ) -> Bounds | None:
        """A good answer and a lower bound, or None if the board is unsolvable.

        An `effort` of 1 is about a second's work. Up to 16 cells it goes on to a proof. At its
        `time_limit` it returns what it has.
        """
        found = self._engine.bounds(self._packer.one(board), effort, notation, time_limit)
        return None if found is None else Bounds(**found)

    def count_solutions(self, board: Board, *, time_limit: float | None = None) -> int:
        """The number of shortest answers. An unsolvable board has 0."""
        return self._engine.count_solutions(self._packer.one(board), time_limit)

    def best_moves(
        self, board: Board, *, notation: Notation = "tiles", time_limit: float | None = None
    ) -> list[int] | list[str]:
        """Each move that leads nearer to the goal: its tile, or its direction in `notation`."""
        return self._engine.best_moves(self._packer.one(board), notation, time_limit)
