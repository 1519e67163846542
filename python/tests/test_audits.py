import csv
import json
import signal
import time
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from slidebase import Puzzle


@pytest.fixture
def puzzle():
    return Puzzle("3x3")


def manhattan(board):
    return sum(
        abs(cell // 3 - (tile - 1) // 3) + abs(cell % 3 - (tile - 1) % 3)
        for cell, tile in enumerate(board)
        if tile
    )


def test_a_sound_solver_passes_whatever_it_returns(puzzle):
    for solver, notation in [
        (puzzle.solve, "tiles"),
        (puzzle.distance, "tiles"),
        (lambda board: puzzle.distances([board])[0], "tiles"),
        (lambda board: puzzle.solve(board, notation="slide"), "slide"),
        (lambda board: puzzle.solve(board) and np.array(puzzle.solve(board)), "tiles"),
    ]:
        assert puzzle.audit_solver(solver, count=50, notation=notation, expect_unsolvable=True)


@pytest.mark.parametrize("answer", [True, 1.5, [8.5], [264], {8}, object(), [[8]], "eight", 2**80])
def test_what_is_no_answer_is_a_finding(puzzle, answer):
    report = puzzle.audit_solver(lambda _: answer, boards=["123456708"], sweep_boards=0)
    assert f'cannot read "{str(answer)[:14]}' in report.counter_example.verdict


def test_a_detour_is_swept_to_its_shallowest_board(puzzle):
    def solver(board):
        moves = puzzle.solve(board)
        return moves[:1] * 2 + moves if len(moves) > 8 and board[0] == 4 else moves

    report = puzzle.audit_solver(solver)
    example = report.counter_example
    assert (report.passed, example.distance, example.proved_shallowest) == (False, 9, True)
    assert puzzle.distance(example.board) == 9
    assert example.board == report.failures[0]


def test_another_goal_is_named(puzzle):
    report = puzzle.audit_solver(Puzzle("3x3", goal="blank-first").solve, count=20)
    assert report.to_dict()["right_for"] == {"goal": "blank-first", "notation": None}


@pytest.mark.parametrize("error", [ZeroDivisionError, RecursionError, SystemExit])
def test_an_exception_is_a_finding_with_its_board_and_traceback(puzzle, error):
    def fragile(board):
        if puzzle.distance(board) == 7:
            raise error("seven")
        return puzzle.solve(board)

    report = puzzle.audit_solver(fragile)
    assert not report.passed
    assert puzzle.distance(report.breakdown.board) == 7
    assert "in fragile" in report.breakdown.traceback
    assert f"{error.__name__}: seven" in str(report)


def test_an_interrupt_is_no_finding(puzzle):
    def interrupted(_):
        raise KeyboardInterrupt

    for audit in (puzzle.audit_solver, puzzle.audit_heuristic):
        with pytest.raises(KeyboardInterrupt):
            audit(interrupted)


@pytest.mark.parametrize("afterwards", [lambda: None, lambda: 1 / 0])
def test_ctrl_c_ends_a_grading_though_the_solver_catches_it(puzzle, afterwards):
    def catching(board):
        try:
            signal.raise_signal(signal.SIGINT)
        except BaseException:
            return afterwards()

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        puzzle.grade({"catching": catching}, count=0)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_an_audit_does_not_draw_the_training_set():
    puzzle = Puzzle("4x4")
    train = {
        *map(tuple, puzzle.sample(per_distance=2, distance=(20, 50))),
        *map(tuple, puzzle.sample(20)),
    }
    asked = set()
    puzzle.audit_heuristic(lambda board: asked.add(board) or 0, per_distance=2, count=20)
    assert len(asked) > 300
    assert not asked & train


def test_a_solver_that_hangs_is_stopped(puzzle):
    def stuck(board):
        return time.sleep(600) if puzzle.distance(board) == 31 else puzzle.solve(board)

    assert puzzle.audit_solver(stuck, count=0, timeout=0.2).breakdown.kind == "timeout"
    assert puzzle.audit_solver(stuck, time_budget=1).to_dict()["stopped"] == "time-budget"


def spin():
    while True:
        pass


def stubborn(work):
    while True:
        try:
            while True:
                try:
                    work()
                except:  # noqa: E722
                    continue
        except BaseException:
            pass


@pytest.mark.parametrize(
    "work", [spin, lambda: time.sleep(600), lambda: stubborn(spin), lambda: 1 / 0]
)
def test_a_bare_except_does_not_keep_a_solver_running(puzzle, work):
    options = {"boards": ["123456708"]}
    report = puzzle.audit_solver(lambda _: stubborn(work), timeout=0.05, **options)
    assert report.breakdown.kind == "timeout"
    report = puzzle.audit_solver(lambda _: stubborn(work), time_budget=0.2, **options)
    assert report.to_dict()["stopped"] == "time-budget"
    assert puzzle.audit_solver(puzzle.solve, **options).passed


def test_an_interrupted_solver_cleans_up_and_its_answer_does_not_count(puzzle):
    cleaned = []

    def tidy(_):
        try:
            spin()
        except BaseException:
            cleaned.extend(number for number in range(3))
        return "wrong"

    report = puzzle.audit_solver(tidy, boards=["123456708"], time_budget=0.2)
    assert (cleaned, report.counter_example, report.breakdown) == ([0, 1, 2], None, None)


def test_waiting_is_not_processor_time(puzzle):
    def patient(board):
        time.sleep(0.6)
        return puzzle.solve(board)

    assert puzzle.audit_solver(patient, boards=["123456708"], timeout=0.5).passed


def test_a_heuristics_boards_and_overestimates_are_counted_alike(puzzle):
    report = puzzle.audit_heuristic(lambda _: 25, boards=puzzle.sample(10))
    too_high = int((puzzle.distances(puzzle.sample(10)) < 25).sum())
    assert (report.to_dict()["checked"], report.to_dict()["overestimates"]) == (10, too_high)
    assert f"too high on {too_high} of the 10 boards checked;" in str(report)


@pytest.mark.parametrize("heuristic", ["manhattan", lambda _: -3.5, lambda _: 1e300])
def test_a_heuristics_table_and_chart(heuristic):
    report = Puzzle("2x2").audit_heuristic(heuristic)
    rows = csv.DictReader(report.to_csv().splitlines())
    numbers = [{name: float(cell) for name, cell in row.items()} for row in rows]
    assert numbers == report.to_dict()["by_distance"]
    heights = [float(dot.get("cy")) for dot in fromstring(report.to_svg()).findall("{*}circle")]
    assert len(heights) == 3 * 7
    assert all(0 < height < 324 for height in heights)


def test_a_heuristic_gets_the_commands_report(puzzle, command):
    words = ["audit", "heuristic", "--shape", "3x3", "manhattan"]
    report = puzzle.audit_heuristic(manhattan)
    assert report.passed
    assert report.exhaustive
    assert f"{report}\n" == command(*words)
    assert report.to_dict() == json.loads(command(*words, "--format", "json"))


def test_a_vectorized_heuristic(puzzle):
    report = puzzle.audit_heuristic(lambda boards: puzzle.distances(boards) * 1.5, vectorized=True)
    assert (report.overestimate.distance, report.largest_overestimate.estimate) == (1, 46.5)
    for bad, cause in [(lambda b: b[1:, 0], "shape"), (lambda b: b[:, 0] * np.nan, "NaN")]:
        with pytest.raises(ValueError, match=cause):
            puzzle.audit_heuristic(bad, vectorized=True)


def test_an_empty_list_of_boards_is_named_as_the_cause():
    with pytest.raises(ValueError, match="no boards to try"):
        Puzzle("3x3").audit_solver(print, boards=[])


def test_an_infinite_estimate_is_kept_in_attributes_and_null_in_json():
    report = Puzzle("2x2").audit_heuristic(lambda board: 0 if board[3] == 0 else np.inf)
    assert report.overestimate.estimate == report.mean_absolute_error == np.inf
    keys = report.to_dict()
    assert keys["overestimate"]["estimate"] is keys["mean_absolute_error"] is None
    assert keys == json.loads(json.dumps(keys, allow_nan=False))


@pytest.mark.parametrize("goal", ["1 2/7 _", "0 1/2 x", [[9, 0], [4, 2]]])
def test_a_reports_boards_have_the_goals_numbers(goal):
    puzzle = Puzzle(goal=goal)
    assert puzzle.audit_solver(lambda _: None).counter_example.board == puzzle.goal
    assert puzzle.audit_solver(lambda _: 1 / 0).breakdown.board == puzzle.goal
    assert puzzle.audit_heuristic(lambda _: 1).overestimate.board == puzzle.goal
