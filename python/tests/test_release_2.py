"""The names and keywords of release 2, which every later release keeps."""

import inspect

import pytest

import slidebase
from slidebase import Puzzle

BOARD = "1 2 3/4 5 6/0 7 8"

CALLS = {
    Puzzle: "shape goal * table_dir threads move_order",
    Puzzle.is_solvable: "self board *",
    Puzzle.distance: "self board * time_limit",
    Puzzle.distances: "self boards * time_limit",
    Puzzle.solve: "self board * notation time_limit",
    Puzzle.count_solutions: "self board * time_limit",
    Puzzle.best_moves: "self board * notation time_limit",
    Puzzle.review: "self board moves * notation time_limit",
    Puzzle.sample: "self count * distance per_distance seed",
    Puzzle.audit_solver: "self solver * count seed distance boards notation expect_unsolvable "
    "timeout time_budget fail_fast sweep_boards sweep_time",
    Puzzle.audit_heuristic: "self heuristic * vectorized exhaustive per_distance seed",
    slidebase.distance: "board * shape goal time_limit",
    slidebase.solve: "board * shape goal notation time_limit",
    slidebase.CounterExample: "board distance verdict proved_shallowest *",
    slidebase.Breakdown: "board kind cause traceback *",
    slidebase.Estimate: "board distance estimate *",
    slidebase.Turn: "move distance wasted better *",
}


@pytest.mark.parametrize("call", CALLS)
def test_a_call_takes_its_arguments(call):
    places, keywords = (names.split() for names in CALLS[call].split("*"))
    signature = inspect.signature(call)
    assert list(signature.parameters)[: len(places)] == places
    signature.bind(**dict.fromkeys(places + keywords))


def test_the_results_have_their_attributes():
    puzzle = Puzzle("3x2")
    results = [
        (puzzle, Puzzle, "shape goal"),
        (
            puzzle.audit_solver(puzzle.solve, count=1),
            slidebase.SolverReport,
            "passed failures counter_example breakdown to_dict",
        ),
        (
            puzzle.audit_heuristic(lambda _: 0),
            slidebase.HeuristicReport,
            "admissible consistent passed exhaustive mean_absolute_error overestimate "
            "largest_overestimate inconsistency to_dict",
        ),
        (
            Puzzle("3x3").review(BOARD, [7]),
            slidebase.Review,
            "passed optimum finished turns rest to_dict",
        ),
    ]
    for result, kind, names in results:
        assert isinstance(result, kind)
        assert set(names.split()) <= set(dir(result))
