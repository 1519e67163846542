"""Exact distances and shortest answers for sliding-tile puzzles, and audits of other solvers.

Everywhere, the blank is 0 and tiles count from 1.

>>> import slidebase
>>> slidebase.distance("4 1 8/7 3 6/0 5 2")
18
>>> slidebase.solve([1, 2, 3, 0, 5, 6, 4, 7, 8])
[4, 7, 8]
"""

from ._batches import BatchExecutorError, BatchInterrupt, BatchTimeoutError
from ._help import shorten_signatures
from ._native import __version__
from ._puzzle import Puzzle
from ._reports import (
    Bounds,
    Breakdown,
    CounterExample,
    Detour,
    Estimate,
    Grades,
    HeuristicReport,
    Review,
    SolverReport,
    Turn,
)
from ._shortcuts import distance, solve

__all__ = [
    "BatchExecutorError",
    "BatchInterrupt",
    "BatchTimeoutError",
    "Bounds",
    "Breakdown",
    "CounterExample",
    "Detour",
    "Estimate",
    "Grades",
    "HeuristicReport",
    "Puzzle",
    "Review",
    "SolverReport",
    "Turn",
    "__version__",
    "distance",
    "solve",
]

shorten_signatures(Puzzle, distance, solve)
