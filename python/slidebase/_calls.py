"""Calling the user's solver or heuristic for an audit."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ._answers import RawAnswer, returned_answer
from ._native import Engine
from ._timer import Timer
from ._values import Notation

Solver = Callable[[tuple[int, ...]], object]


@dataclass
class Call:
    """One call of a solver. A call with no answer has run out of time, or has an `exception`."""

    sent: str
    answer: RawAnswer | None = None
    timed_out: bool = False
    out_of_budget: bool = False
    exception: str = ""
    received: str = ""
    traceback: str = ""
    metrics: list[tuple[str, float]] = field(default_factory=list)
    seconds: float = 0


class SolverCalls:
    """Calls a solver, within the time for one board and that for the whole audit."""

    def __init__(
        self, solver: Solver, timeout: float | None, notation: Notation, engine: Engine
    ) -> None:
        if timeout is not None and not timeout > 0:
            raise ValueError("timeout must be above 0 seconds")
        self._solver, self._notation, self._engine = solver, notation, engine
        self._timeout = timeout or float("inf")

    def __call__(self, numbers: bytes, budget: float) -> Call:
        call = Call(sent=repr(tuple(numbers)))
        timer = Timer(self._timeout, budget)
        try:
            timer.run(partial(self._ask, numbers, call))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            frames = error.__traceback__
            while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
                frames = frames.tb_next
            lines = traceback.format_exception(type(error), error, frames)
            call.traceback = "".join(lines).encode(errors="replace").decode()
            message = ascii(str(error))[1:-1]
            call.exception = f"{type(error).__name__}: {message:.200}".rstrip(": ")
        call.seconds = timer.charged
        call.timed_out = timer.charged > self._timeout
        call.out_of_budget = timer.has_interrupted and not call.timed_out
        return call

    def _ask(self, numbers: bytes, call: Call) -> None:
        """Calls the solver, and notes its answer. That may be lazy, and so is read here too."""
        answer = self._solver(tuple(numbers))
        moves, call.metrics = self._split_metrics(numbers, answer)
        call.answer, call.received = returned_answer(moves, self._notation), ascii(answer)

    def _split_metrics(
        self, board: bytes, answer: object
    ) -> tuple[object, list[tuple[str, float]]]:
        """Splits `(answer, figures)`. A tuple of two moves that solve the board is left whole."""
        if not isinstance(answer, tuple) or len(answer) != 2:
            return answer, []
        if isinstance(answer[1], Mapping):
            return answer[0], [(str(name), float(value)) for name, value in answer[1].items()]
        moves = returned_answer(answer)
        is_two_moves = isinstance(moves, bytes) and self._engine.solves(board, moves)
        if isinstance(answer[1], Real) and not is_two_moves:
            return answer[0], [("nodes", float(answer[1]))]
        return answer, []


def estimates(
    heuristic: Callable[[Any], Any], vectorized: bool, cells: int, numbers: bytes
) -> list[float]:
    """The heuristic's number for each of the packed boards."""
    # Small unsigned integers would wrap around in the user's arithmetic.
    boards = np.frombuffer(numbers, np.uint8).reshape(-1, cells).astype(np.int64)
    if not vectorized:
        return [float(heuristic(tuple(board))) for board in boards.tolist()]
    values = np.asarray(heuristic(boards), dtype=np.float64)
    if values.shape not in ((len(boards),), (len(boards), 1)):
        raise ValueError(f"the heuristic gave the shape {values.shape} for {len(boards)} boards")
    flat: list[float] = values.ravel().tolist()
    return flat
