"""The methods of a Puzzle that judge someone's answers, solver or heuristic."""

from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from types import EllipsisType
from typing import Any

from ._answers import RawAnswer, stored_answer
from ._boards import Board, Boards, Packer, rows_of
from ._calls import Solver, SolverCalls, estimates
from ._columns import plain
from ._native import (
    AUDIT_COUNT,
    GRADING_SWEEP_SECONDS,
    PER_DISTANCE,
    SWEEP_BOARDS,
    SWEEP_SECONDS,
    TIMEOUT_SECONDS,
    VERDICT_SECONDS,
    Engine,
)
from ._reports import Grades, HeuristicReport, Review, SolverReport
from ._values import Distances, Notation, distance_range, optimum, whole


class Judging:
    _engine: Engine
    _packer: Packer

    def review(
        self,
        board: Board,
        moves: str | Iterable[int] | Iterable[str],
        *,
        notation: Notation = "tiles",
        time_limit: float | None = None,
    ) -> Review:
        """Replays a game, finished or not, and marks each wasted move with a better one."""
        played = self._stored_answer(board, moves, notation)
        if played is None:
            raise ValueError("the moves are missing; for a game without any, give an empty list")
        return Review(self._engine.review(self._packer.one(board), played, notation, time_limit))

    def _stored_answer(self, board: object, answer: object, notation: Notation) -> RawAnswer | None:
        """An answer as the native part takes it. It may name tiles by its board's letters."""
        reply = stored_answer(answer, notation)
        if notation == "tiles" and isinstance(board, str) and isinstance(reply, str):
            return self._engine.lettered_moves(board, reply) or reply
        return reply

    def audit_solver(
        self,
        solver: Solver,
        *,
        count: int = AUDIT_COUNT,
        seed: int = 0,
        distance: Distances | None = None,
        boards: Boards | None = None,
        notation: Notation = "tiles",
        expect_unsolvable: bool = False,
        timeout: float | None = TIMEOUT_SECONDS,
        time_budget: float | None = None,
        fail_fast: bool = False,
        sweep_boards: int | None = None,
        sweep_time: float | EllipsisType | None = ...,
        accept: str | int = "shortest",
        keep_going: bool = False,
        time_limit: float | None = VERDICT_SECONDS,
    ) -> SolverReport:
        """Tries `solver` on boards at every distance, and finds the shallowest it gets wrong.

        The solver gets a tuple, and returns the moves, their number, or None or -1 for an
        unsolvable board. It may pair that with its nodes, or with a dict of figures. An exception
        counts against it.

        The keywords are the options of `slidebase audit solver`, with `boards` for `--input`.

        After a wrong answer the audit sweeps up to 100,000 shallower boards, for up to 30 seconds.
        With `boards` it does so only if `sweep_boards` or `sweep_time` is given.
        """
        options = {
            name: value for name, value in locals().items() if name not in ("self", "solver")
        }
        plan = self._plan(options, SWEEP_SECONDS)
        return SolverReport(self._engine.audit_solver(self._calls(solver, options), plan))

    def grade(self, solvers: Mapping[str, Solver], **options: Any) -> Grades:
        """Audits each named solver on the same boards, going on past crashes and time-outs.

        The keywords are those of `audit_solver`. Each figure that the solvers return gets a column.
        """
        defaults = Judging.audit_solver.__kwdefaults__ or {}
        if unknown := options.keys() - defaults.keys():
            raise TypeError(f"grade() has no keyword {min(unknown)!r}")
        options = {**defaults, "keep_going": True, **options}
        calls = [(str(name), self._calls(solver, options)) for name, solver in solvers.items()]
        found, table = self._engine.grade(calls, self._plan(options, GRADING_SWEEP_SECONDS))
        return Grades(table, dict(zip(solvers, map(SolverReport, found), strict=True)))

    def _calls(self, solver: Solver, options: Mapping[str, Any]) -> SolverCalls:
        _require_callable(solver)
        return SolverCalls(solver, options["timeout"], options["notation"], self._engine)

    def _plan(self, options: Mapping[str, Any], sweep_seconds: float) -> dict[str, object]:
        """The checked keywords of an audit. `sweep_seconds` holds unless `sweep_time` is given."""
        boards = options["boards"]
        sweep_boards = options["sweep_boards"]
        has_sweep_time = options["sweep_time"] is not ...
        if sweep_boards is None:
            sweep_boards = SWEEP_BOARDS if boards is None or has_sweep_time else 0
        return {
            **options,
            **{name: whole(name, options[name]) for name in ("count", "seed")},
            **{name: bool(options[name]) for name in ("fail_fast", "keep_going")},
            "sweep_boards": whole("sweep_boards", sweep_boards),
            "sweep_time": options["sweep_time"] if has_sweep_time else sweep_seconds,
            "distances": distance_range(options["distance"]),
            "boards": None if boards is None else self._packer.many(boards),
            "unsolvable": bool(options["expect_unsolvable"]),
            "accept": str(options["accept"]),
        }

    def score(
        self,
        boards: Boards,
        answers: Iterable[object],
        *,
        notation: Notation = "tiles",
        lengths: bool = False,
        accept: str | int = "shortest",
        optima: Iterable[float | None] | None = None,
        time_limit: float | None = VERDICT_SECONDS,
    ) -> list[dict[str, Any]]:
        """Judges a stored answer to each board, and returns the rows of `slidebase score`.

        An answer is text or a list of moves, and "unsolvable" or -1 for a board that has none. A
        number alone is a tile, unless `lengths` says that answers are numbers of moves. An empty
        cell, such as None, NaN or pandas's NA, is no reply. `optima` has each board's distance
        where you know it, which spares the search.

        >>> from slidebase import Puzzle
        >>> rows = Puzzle("2x2").score(["1 2/0 3"] * 3, ["3", [1, 1, 3], None])
        >>> [row["verdict"] for row in rows]
        ['optimal', 'too_long', 'empty']
        """
        for column in (answers, optima):
            if isinstance(column, str | Mapping | Set):
                kind = type(column).__name__
                raise TypeError(f"expected a list with an item for each board, not a {kind}")
        boards = boards if hasattr(boards, "__len__") else list(rows_of(boards))
        numbers = self._packer.many(boards)
        answers = list(plain(answers))
        given = None if optima is None else [optimum(value) for value in plain(optima)]
        count = len(numbers) // self._packer.cells
        for name, values in (("answers", answers), ("optima", given)):
            if values is not None and len(values) != count:
                raise ValueError(f"there are {len(values)} {name} for {count} boards")
        replies = [
            stored_answer(answer, notation, lengths)
            if lengths
            else self._stored_answer(board, answer, notation)
            for board, answer in zip(rows_of(boards), answers, strict=True)
        ]
        if notation != "tiles" and any(isinstance(reply, bytes) and reply for reply in replies):
            raise ValueError(
                f"a list of numbers is tiles, and not notation={notation!r}; "
                "for actions, give their names in Puzzle.actions"
            )
        plan = {
            "boards": numbers,
            "answers": replies,
            "optima": given,
            "notation": notation,
            "accept": str(accept),
            "time_limit": time_limit,
        }
        return self._engine.score(plan)

    def audit_heuristic(
        self,
        heuristic: Callable[[Any], Any] | str,
        *,
        boards: Boards | None = None,
        count: int | None = None,
        time_limit: float | None = VERDICT_SECONDS,
        vectorized: bool = False,
        exhaustive: bool = False,
        per_distance: int = PER_DISTANCE,
        seed: int = 0,
    ) -> HeuristicReport:
        """Checks that `heuristic` is admissible and consistent, and measures its error.

        The heuristic gets a tuple and returns a number, or if `vectorized` it gets an int64 array
        (n, cells) and returns (n,). It may also be "manhattan", "misplaced" or "linear-conflict".
        The other keywords are the options of `slidebase audit heuristic`, with `boards` for
        `--input`.
        """
        plan = {
            "boards": None if boards is None else self._packer.many(boards),
            "count": None if count is None else whole("count", count),
            "time_limit": time_limit,
            "exhaustive": bool(exhaustive),
            "per_distance": whole("per_distance", per_distance, 1),
            "seed": whole("seed", seed),
        }
        if isinstance(heuristic, str):
            return HeuristicReport(self._engine.audit_heuristic(heuristic, plan))
        _require_callable(heuristic)
        call = partial(estimates, heuristic, vectorized, self._packer.cells)
        return HeuristicReport(self._engine.audit_heuristic(call, plan))


def _require_callable(subject: object) -> None:
    if not callable(subject):
        raise TypeError(f"expected a function to audit, not {type(subject).__name__}")
