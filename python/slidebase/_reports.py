"""What audits and reviews find. Each prints as the command's report does."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

Cells = tuple[int, ...]
Moves = list[int] | str
# A report as the native part gives it: see `python/src/reports.rs`.
Fields = Mapping[str, Any]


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
class Detour:
    """Moves `first` to `last` of a game, counted from 1, and a `shorter` path to the same board."""

    first: int
    last: int
    shorter: Moves


@dataclass(frozen=True)
class Bounds:
    """An answer of `upper` moves, where none has fewer than `lower`."""

    lower: int
    upper: int
    moves: Moves

    @property
    def proved(self) -> bool:
        """Whether the answer is a shortest one."""
        return self.lower == self.upper


class _Report:
    def __init__(self, fields: Fields, passed: bool) -> None:
        self._text: str = fields["text"].rstrip("\n")
        self._keys: dict[str, Any] = fields["keys"]
        self.passed = passed

    def __str__(self) -> str:
        return self._text

    __repr__ = __str__

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> dict[str, Any]:
        """The keys and values of the command's `--format json`."""
        return {key: _as_json(value) for key, value in self._keys.items()}


class SolverReport(_Report):
    """The outcome of `Puzzle.audit_solver`. It is true if it passed."""

    def __init__(self, fields: Fields) -> None:
        keys = fields["keys"]
        super().__init__(fields, keys["passed"])
        self._csv: str = fields["csv"]
        self._svg: str = fields["svg"]
        self.failures: list[Cells] = [tuple(board) for board in fields["failures"]]
        self.mean_ratio: float | None = keys["mean_ratio"]
        self.worst_ratio: float | None = keys["worst_ratio"]
        self.metrics: dict[str, dict[int, float]] = {}
        for row in keys["by_distance"]:
            for name, mean in row.get("metrics", {}).items():
                means = self.metrics.setdefault(name, {})
                if mean is not None:
                    means[row["distance"]] = mean
        self.counter_example: CounterExample | None = None
        if found := keys["counter_example"]:
            board = _cells(found["board"], fields)
            self.counter_example = CounterExample(
                board, found["distance"], found["verdict"], found["proved_shallowest"]
            )
        self.breakdown: Breakdown | None = None
        if found := keys["breakdown"]:
            board = _cells(found["boards"][0], fields)
            self.breakdown = Breakdown(board, found["kind"], found["cause"], found["stderr"])

    def to_csv(self) -> str:
        """A row for each board, as the command's `--rows` writes."""
        return self._csv

    def to_svg(self) -> str:
        """A chart of each metric against the distance, as the command's `--svg` draws."""
        return self._svg


class Grades:
    """The outcome of `Puzzle.grade`: a dict of `rows` for each solver, and its full `reports`."""

    def __init__(self, fields: Fields, reports: dict[str, SolverReport]) -> None:
        self._text: str = fields["text"].rstrip("\n")
        self._csv: str = fields["csv"]
        self._svg: str = fields["svg"]
        self.rows: list[dict[str, Any]] = fields["keys"]
        self.reports = reports

    def __str__(self) -> str:
        return self._text

    __repr__ = __str__

    def to_csv(self) -> str:
        """The table as the command's `--format csv` prints it."""
        return self._csv

    def to_svg(self) -> str:
        """A chart of every solver's nodes against the distance, as the command's `--svg` draws."""
        return self._svg


class HeuristicReport(_Report):
    """The outcome of `Puzzle.audit_heuristic`. It is true if it passed.

    `admissible` and `consistent` say that no counter-example was found, which is a proof only if
    the audit was `exhaustive`.
    """

    def __init__(self, fields: Fields) -> None:
        def estimate(found: Fields) -> Estimate:
            return Estimate(_cells(found["board"], fields), found["distance"], found["estimate"])

        keys = fields["keys"]
        super().__init__(fields, keys["admissible"] and keys["consistent"])
        self._csv: str = fields["csv"]
        self._svg: str = fields["svg"]
        self.admissible: bool = keys["admissible"]
        self.consistent: bool = keys["consistent"]
        self.exhaustive: bool = keys["exhaustive"]
        self.mean_absolute_error: float = keys["mean_absolute_error"]
        self.uniform: dict[str, float | None] | None = _as_json(keys["uniform"])
        shallowest, largest = keys["overestimate"], keys["largest_overestimate"]
        self.overestimate: Estimate | None = shallowest and estimate(shallowest)
        self.largest_overestimate: Estimate | None = largest and estimate(largest)
        self.inconsistency: tuple[Estimate, Estimate] | None = None
        if pair := keys["inconsistency"]:
            self.inconsistency = estimate(pair[0]), estimate(pair[1])

    def to_csv(self) -> str:
        """A row for each distance, with the columns that `to_dict` has in `by_distance`."""
        return self._csv

    def to_svg(self) -> str:
        """A chart of the mean estimate and the mean absolute error, against the distance."""
        return self._svg


class Review(_Report):
    """The outcome of `Puzzle.review`. It has `passed` if the game is a shortest answer.

    Above 16 cells it has `detours`, and `bounds` in place of `turns` that are out of reach.
    """

    def __init__(self, fields: Fields) -> None:
        keys = fields["keys"]
        super().__init__(fields, keys["optimal"])
        self.optimum: int | None = keys["optimum"]
        self.finished: bool = keys["finished"]
        self.bounds: Bounds | None = fields["bounds"] and Bounds(**fields["bounds"])
        self.turns = [Turn(**turn) for turn in fields["turns"]]
        self.rest: Moves | None = fields["rest"]
        self.detours = [Detour(**detour) for detour in fields["detours"]]


def _cells(board: str, fields: Fields) -> Cells:
    """The numbers of a board that is spelled in an audit's keys."""
    numbers = dict(zip(fields["keys"]["goal"].split(), fields["goal"], strict=True))
    return tuple(numbers[name] for name in board.split())


def _as_json(value: Any) -> Any:
    """A deep copy as JSON would have it, with lists for tuples and None for infinity and NaN."""
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
