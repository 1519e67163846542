"""What audits and reviews find. Each prints as the command's report does."""

import json
from dataclasses import dataclass
from typing import Any

Cells = tuple[int, ...]


@dataclass(frozen=True)
class CounterExample:
    """The shallowest board that a solver answered wrongly, and what is wrong with the answer."""

    board: Cells
    distance: int | None
    verdict: str
    proved_shallowest: bool


@dataclass(frozen=True)
class Breakdown:
    """The call that ended an audit. Its `kind` is "crash" for an exception, or "timeout"."""

    board: Cells
    kind: str
    cause: str
    traceback: str


@dataclass(frozen=True)
class Estimate:
    """What a heuristic says of a board, beside the truth."""

    board: Cells
    distance: int
    estimate: float


@dataclass(frozen=True)
class Turn:
    """One move of a game, the distance after it, and a better move if it was wasted."""

    move: int | str
    distance: int
    wasted: bool
    better: int | str | None


@dataclass(frozen=True)
class Bounds:
    """An answer of `upper` moves, where none has fewer than `lower`."""

    lower: int
    upper: int
    moves: list[int] | str

    @property
    def proved(self) -> bool:
        """Whether the answer is a shortest one."""
        return self.lower == self.upper


class BatchTimeoutError(TimeoutError):
    """Some boards of a batch ran out of time: the `rows`. The others are in `results`.

    There, such a row has the distance -2, or the solution None.
    """

    def __init__(self, results: Any, rows: list[int]) -> None:
        super().__init__(
            f"{len(rows)} of {len(results)} boards ran out of time, from row {rows[0]}"
        )
        self.results, self.rows = results, rows

    def __reduce__(self) -> tuple[type["BatchTimeoutError"], tuple[Any, list[int]]]:
        return type(self), (self.results, self.rows)


class _Report:
    def __init__(self, text: str, encoded: str) -> None:
        self._text, self._encoded = text.rstrip("\n"), encoded

    def __str__(self) -> str:
        return self._text

    __repr__ = __str__

    def to_dict(self) -> dict[str, Any]:
        """The keys and values of the command's `--format json`."""
        keys: dict[str, Any] = json.loads(self._encoded)
        return keys


class SolverReport(_Report):
    """The outcome of `Puzzle.audit_solver`. It is true if it passed."""

    def __init__(self, text: str, encoded: str, failures: list[Cells], rows: str = "") -> None:
        super().__init__(text, encoded)
        self._rows = rows
        keys = self.to_dict()
        example, broken = keys["counter_example"], keys["breakdown"]
        self.passed: bool = keys["passed"]
        self.failures = failures
        self.mean_ratio: float | None = keys["mean_ratio"]
        self.worst_ratio: float | None = keys["worst_ratio"]
        self.metrics: dict[str, dict[int, float]] = {}
        for row in keys["by_distance"]:
            for name, mean in row.get("metrics", {}).items():
                if mean is not None:
                    self.metrics.setdefault(name, {})[row["distance"]] = mean
        self.counter_example: CounterExample | None = example and CounterExample(
            _cells(example["board"]),
            example["distance"],
            example["verdict"],
            example["proved_shallowest"],
        )
        self.breakdown: Breakdown | None = broken and Breakdown(
            _cells(broken["boards"][0]), broken["kind"], broken["cause"], broken["stderr"]
        )

    def __bool__(self) -> bool:
        return self.passed

    def to_csv(self) -> str:
        """A row for each board, as the command's `--rows` writes."""
        return self._rows


class Grades:
    """The outcome of `Puzzle.grade`: a dict of `rows` for each solver, and its full `reports`."""

    def __init__(self, table: list[str], reports: dict[str, SolverReport]) -> None:
        self._text, self._csv, lines = table
        self.rows: list[dict[str, Any]] = [json.loads(line) for line in lines.split("\n") if line]
        self.reports = reports

    def __str__(self) -> str:
        return self._text.rstrip("\n")

    __repr__ = __str__

    def to_csv(self) -> str:
        """The table as the command's `--format csv` prints it."""
        return self._csv


class HeuristicReport(_Report):
    """The outcome of `Puzzle.audit_heuristic`. It is true if it passed.

    `admissible` and `consistent` say that no counter-example was found, which is a proof only if
    the audit was `exhaustive`.
    """

    def __init__(self, text: str, encoded: str) -> None:
        super().__init__(text, encoded)
        keys = self.to_dict()
        self.admissible: bool = keys["admissible"]
        self.consistent: bool = keys["consistent"]
        self.passed: bool = self.admissible and self.consistent
        self.exhaustive: bool = keys["exhaustive"]
        self.mean_absolute_error: float = _number(keys["mean_absolute_error"])
        self.uniform: dict[str, float | None] | None = keys["uniform"]
        self.overestimate: Estimate | None = _estimate(keys["overestimate"])
        self.largest_overestimate: Estimate | None = _estimate(keys["largest_overestimate"])
        pair = keys["inconsistency"]
        self.inconsistency: tuple[Estimate, Estimate] | None = pair and tuple(map(_estimate, pair))

    def __bool__(self) -> bool:
        return self.passed


class Review(_Report):
    """The outcome of `Puzzle.review`. It has `passed` if the game is a shortest answer."""

    def __init__(self, text: str, encoded: str, in_tiles: bool) -> None:
        super().__init__(text, encoded)
        keys, name = self.to_dict(), int if in_tiles else str
        self.passed: bool = keys["optimal"]
        self.optimum: int | None = keys["optimum"]
        self.finished: bool = keys["finished"]
        self.turns: list[Turn] = [
            Turn(name(t["move"]), t["distance"], t["wasted"], t["better"] and name(t["better"]))
            for t in keys["moves"]
        ]
        self.rest: list[int] | str | None = as_moves(keys["rest"], in_tiles)

    def __bool__(self) -> bool:
        return self.passed


def as_moves(text: str | None, in_tiles: bool) -> list[int] | str | None:
    """Tile numbers as a list. Directions stay text."""
    return list(_cells(text)) if in_tiles and text is not None else text


def _cells(text: str) -> Cells:
    return tuple(map(int, text.split()))


def _estimate(keys: Any) -> Any:
    return keys and Estimate(_cells(keys["board"]), keys["distance"], _number(keys["estimate"]))


def _number(value: float | None) -> float:
    # JSON has no infinity.
    return float("inf") if value is None else value
