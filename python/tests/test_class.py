"""Grades, metrics and data sets."""

import json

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


def test_four_heuristics_are_compared_in_one_table_and_one_chart():
    puzzle = Puzzle("3x3")

    def branching(factor):
        return lambda board: (puzzle.solve(board), factor ** puzzle.distance(board))

    grades = puzzle.grade({f"h{n}": branching(n) for n in (1, 2, 3, 4)}, distance=3)
    assert [row["nodes"] for row in grades.rows] == [1, 8, 27, 64]
    assert grades.to_csv().splitlines()[0].endswith(",finding,unproved,nodes")
    assert grades.to_svg().count("<polyline") == 4


@pytest.mark.parametrize("options", [{}, {"fail_fast": True}, {"keep_going": False}])
def test_every_board_counts_in_a_grade(options):
    (row,) = Puzzle("3x3").grade({"broken": lambda board: 1 / 0}, count=20, **options).rows
    assert row["boards"] == row["failed"] > 100
    assert row["score"] == 0


@pytest.mark.parametrize(
    ("options", "sweeps"), [({}, False), ({"sweep_boards": 9}, True), ({"sweep_time": 5}, True)]
)
def test_given_boards_are_the_only_ones_unless_a_sweep_is_asked_for(options, sweeps):
    puzzle = Puzzle("3x3")
    board = (4, 1, 8, 7, 3, 6, 0, 5, 2)
    asked = set()
    assert not puzzle.audit_solver(asked.add, boards=[board], **options)
    assert (asked != {board}) == sweeps


def test_scores_are_the_commands(command, tmp_path):
    boards = ["123456078"] * 6 + ["213456780"]
    answers = ["7 8", [7, 5, 5, 8], "", None, float("nan"), "no idea", "unsolvable"]
    rows = Puzzle("3x3").score(boards, answers)
    verdicts = ["optimal", "too_long", "empty", "empty", "empty", "unreadable", "optimal"]
    assert [row["verdict"] for row in rows] == verdicts

    file = tmp_path / "replies.jsonl"
    records = [{"id": n, "board": boards[n], "answer": answers[n]} for n in range(len(boards))]
    file.write_text("\n".join(map(json.dumps, records)))
    printed = command("score", "--format", "json", str(file))
    assert rows == [json.loads(line) for line in printed.splitlines()]


def test_scores_take_known_distances_and_refuse_a_shift():
    puzzle = Puzzle("3x3")
    rows = puzzle.score(["123456078"] * 2, ["RR"] * 2, notation="blank", optima=[2, None])
    assert [row["optimum_from"] for row in rows] == ["user", "search"]
    with pytest.raises(ValueError, match="1 answers for 2 boards"):
        puzzle.score(["123456078"] * 2, ["7 8"])
