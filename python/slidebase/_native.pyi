from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, final

__all__ = [
    "AUDIT_COUNT",
    "GRADING_SWEEP_SECONDS",
    "PER_DISTANCE",
    "SWEEP_BOARDS",
    "SWEEP_SECONDS",
    "TIMEOUT_SECONDS",
    "VERDICT_SECONDS",
    "Engine",
    "__version__",
    "charged_seconds",
    "shape_of",
]
__version__: str
AUDIT_COUNT: int
GRADING_SWEEP_SECONDS: float
PER_DISTANCE: int
SWEEP_BOARDS: int
SWEEP_SECONDS: float
TIMEOUT_SECONDS: float
VERDICT_SECONDS: float

def charged_seconds(processor: float, clock: float) -> float: ...
def shape_of(board: str, goal: str) -> str: ...

@final
class Engine:
    def __new__(
        cls, shape: str | None, goal: str, table_dir: str | None, threads: int, move_order: str
    ) -> Engine: ...
    @property
    def table_dir(self) -> Path | None: ...
    @property
    def saves_proofs(self) -> bool: ...
    @property
    def sides(self) -> tuple[int, int, int]: ...
    @property
    def goal(self) -> bytes: ...
    def read(self, text: str) -> bytes: ...
    def lettered_moves(self, board: str, moves: str) -> bytes | None: ...
    def first_bad_row(self, boards: bytes) -> int | None: ...
    @property
    def actions(self) -> list[str]: ...
    def are_solvable(self, boards: bytes) -> bytes: ...
    def legal_actions(self, boards: bytes) -> bytes: ...
    def step(self, boards: bytes, actions: bytes) -> bytearray: ...
    def solve(
        self,
        board: bytes,
        notation: str,
        time_limit: float | None,
        exchange: object | None,
        checkpoint: str | PathLike[str] | None,
    ) -> list[int] | str | None: ...
    def bounds(
        self, board: bytes, effort: float, notation: str, time_limit: float | None
    ) -> dict[str, Any] | None: ...
    def perform(self, task: str) -> str: ...
    def solves(self, board: bytes, numbers: bytes) -> bool: ...
    def solutions(
        self, boards: bytes, notation: str, time_limit: float | None
    ) -> dict[str, Any]: ...
    def best_actions(self, boards: bytes, time_limit: float | None) -> dict[str, Any]: ...
    def count_solutions(self, board: bytes, time_limit: float | None) -> int: ...
    def best_moves(
        self, board: bytes, notation: str, time_limit: float | None
    ) -> list[int] | list[str]: ...
    def review(
        self, board: bytes, moves: object, notation: str, time_limit: float | None
    ) -> dict[str, Any]: ...
    def distances(
        self, boards: bytes, time_limit: float | None, exchange: object | None
    ) -> dict[str, Any]: ...
    def sample(
        self,
        count: int,
        per_distance: bool,
        distances: tuple[int, int] | None,
        seed: int,
        excluded: bytes,
    ) -> tuple[bytes, str | None]: ...
    def audit_solver(
        self, call: Callable[[bytes, float], object], plan: Mapping[str, object]
    ) -> dict[str, Any]: ...
    def score(self, plan: Mapping[str, object]) -> list[dict[str, Any]]: ...
    def grade(
        self,
        calls: Sequence[tuple[str, Callable[[bytes, float], object]]],
        plan: Mapping[str, object],
    ) -> tuple[list[dict[str, Any]], dict[str, Any]]: ...
    def audit_heuristic(
        self, call: str | Callable[[bytes], list[float]], plan: Mapping[str, object]
    ) -> dict[str, Any]: ...
