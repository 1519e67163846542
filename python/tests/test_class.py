"""Grades, metrics and data sets."""

import pytest

from slidebase import BatchTimeoutError, Puzzle


def test_a_crash_costs_only_its_board():
    puzzle = Puzzle("3x3")
    boards = puzzle.sample(10)

    def fragile(board):
        assert list(board) != boards[3].tolist()
        return puzzle.solve(board)

    grades = puzzle.grade(
        {"right": puzzle.solve, "fragile": fragile}, boards=boards, sweep_boards=0
    )
    assert [(row["optimal"], row["failed"]) for row in grades.rows] == [(10, 0), (9, 1)]
    assert grades.reports["fragile"].failures == [tuple(boards[3])]


@pytest.mark.parametrize("figures", [lambda nodes: nodes, lambda nodes: {"nodes": nodes}])
def test_a_solver_may_return_its_nodes(figures):
    puzzle = Puzzle("3x3")
    report = puzzle.audit_solver(
        lambda board: (puzzle.solve(board), figures(3 ** puzzle.distance(board))),
        count=5,
        distance=(1, 3),
    )
    assert report.passed
    assert report.metrics["nodes"] == {1: 3, 2: 9, 3: 27}


def test_a_solver_may_return_the_boards_on_the_way():
    way = [(1, 2, 3, 4, 5, 6, 7, 0, 8), (1, 2, 3, 4, 5, 6, 7, 8, 0)]
    puzzle = Puzzle("3x3")
    assert puzzle.audit_solver(lambda _: way, boards=way[:1], notation="boards").passed


def test_a_test_set_keeps_apart_from_a_labelled_training_set():
    puzzle = Puzzle("3x3")
    train, labels = puzzle.sample(20, distance=6, label=True)
    test = puzzle.sample(19, distance=6, exclude=train)
    assert set(labels) == {6} == set(map(len, puzzle.solutions(test)))
    assert len({*map(tuple, train), *map(tuple, test)}) == 39
    assert puzzle.audit_heuristic("manhattan", boards=test).to_dict()["checked"] == 19


def test_a_time_out_keeps_the_rest_of_a_batch():
    puzzle = Puzzle("7x7")
    with pytest.raises(BatchTimeoutError) as caught:
        puzzle.distances([puzzle.goal, puzzle.sample()[0]], time_limit=0.2)
    assert (caught.value.results[0], caught.value.rows) == (0, [1])
