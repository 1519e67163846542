"""Moves in bulk, against rules that are written out here."""

import numpy as np
import pytest

from slidebase import BatchTimeoutError, Puzzle

# The change in the blank's layer, row and column.
CHANGES = [(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)]

PUZZLES = [
    ("2x2", "blank-last", {}, None),
    ("3x3", "spiral", {}, None),
    ("3x3", "1 2 3/4 _ 6/7 8 9", {}, None),
    ("2x2x2", "blank-first", {}, None),
    ("4x4", "blank-last", {}, (0, 34)),
    ("5x3", "blank-first", {"move_order": "-1,+5,+1"}, (20, 30)),
    ("5x5", "blank-last", {}, (10, 30)),
    ("3x3x3", "blank-last", {"move_order": "+1,-9"}, (5, 14)),
    ("10x10", "blank-first", {}, (10, 16)),
]


def after(puzzle, board, action):
    """The next board, or None if the action is illegal."""
    width, height, depth = [*map(int, puzzle.shape.split("x")), 1][:3]
    grid = np.array(board).reshape(depth, height, width)
    blank = np.argwhere(grid == 0)[0]
    target = blank + CHANGES[action]
    if (target < 0).any() or (target >= grid.shape).any():
        return None
    grid[tuple(blank)], grid[tuple(target)] = grid[tuple(target)], 0
    return grid.ravel().tolist()


@pytest.mark.parametrize(("shape", "goal", "options", "distance"), PUZZLES)
def test_the_actions_follow_the_rules(shape, goal, options, distance):
    puzzle = Puzzle(shape, goal, **options)
    boards = np.vstack(
        [puzzle.sample(12 if shape == "2x2" else 60, distance=distance), puzzle.goal]
    )
    legal, best = puzzle.legal_actions(boards), puzzle.best_actions(boards)
    assert legal.dtype == best.dtype == bool
    assert legal.shape == best.shape == (len(boards), 2 * len(shape.split("x")))

    for action in range(len(puzzle.actions)):
        expected = [after(puzzle, board, action) for board in boards]
        can = legal[:, action]
        assert can.tolist() == [board is not None for board in expected]
        moved = puzzle.step(boards[can], action)
        assert moved.tolist() == [board for board in expected if board]
        assert (puzzle.step(moved, action ^ 1) == boards[can]).all()
        is_nearer = puzzle.distances(moved) < puzzle.distances(boards[can])
        assert (best[can, action] == is_nearer).all()
        assert not best[~can, action].any()


def test_the_actions_are_the_blanks_directions():
    puzzle = Puzzle("3x3")
    assert puzzle.actions == ("up", "down", "left", "right")
    assert puzzle.solve("123/405/786", notation="blank") == "RD"
    assert puzzle.best_actions(["123/405/786", "123/450/786"]).argmax(axis=1).tolist() == [3, 1]


@pytest.mark.parametrize("dtype", ["u1", ">i4", "i8", "f4"])
def test_a_step_keeps_an_arrays_shape_and_type_and_leaves_it_alone(dtype):
    boards = np.array([[[1, 2], [3, 0]], [[0, 2], [1, 3]]], dtype)
    moved = Puzzle("2x2").step(boards, [0, 3])
    assert (moved.dtype, moved.tolist()) == (dtype, [[[1, 0], [3, 2]], [[2, 0], [1, 3]]])
    assert boards[0, 1, 1] == 0
    assert Puzzle("2x2").step(boards[:0], []).shape == (0, 2, 2)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([0, 1], r"^row 1: action 1 \(down\) takes the blank off"),
        ([0, 4], "^row 1: there is no action 4"),
        ([0, 256], "^row 1: there is no action 256"),
        ([-1, 0], "^row 0: there is no action -1"),
        ([0, 0, 0], "one action or 2"),
        ([[0], [0]], "one action or 2"),
        ([0.0, 2.5], "an integer"),
        ([False, False], "an integer"),
    ],
)
def test_a_bad_action_is_refused(actions, cause):
    with pytest.raises(ValueError, match=cause):
        Puzzle("2x2").step([[1, 2, 3, 0]] * 2, actions)


def test_a_bad_board_is_not_stepped():
    with pytest.raises(ValueError, match=r"^row 1: 1 is there twice"):
        Puzzle("2x2").step(np.array([[1, 2, 3, 0], [1, 1, 3, 0]]), 0)
    with pytest.raises(ValueError, match="count the tiles from 1"):
        Puzzle("2x2").step(["0 1/2 x"], 0)
    assert Puzzle("2x2").legal_actions(["0 1/2 x"]).tolist() == [[True, False, True, False]]


@pytest.mark.parametrize("board", ["1 2/0 3", [1, 2, 0, 3], [[1, 2], [0, 3]]])
@pytest.mark.parametrize("count", [1, 2, 4])
def test_one_board_is_told_from_a_batch(board, count):
    puzzle = Puzzle("2x2")
    for form in (lambda boards: boards, np.array):
        one = board if isinstance(board, str) else form(board)
        assert puzzle.is_solvable(one) is True
        assert puzzle.is_solvable(form([board] * count)).tolist() == [True] * count
        assert puzzle.best_actions(one).tolist() == [False, False, False, True]
        assert puzzle.legal_actions(form([board] * count)).shape == (count, 4)
        assert puzzle.step(one, 3).ravel().tolist() == [1, 2, 3, 0]


def test_an_unsolvable_board_has_no_best_action():
    for puzzle in (Puzzle("3x3"), Puzzle("4x4"), Puzzle("6x6")):
        boards = [puzzle.goal, (2, 1, *puzzle.goal[2:])]
        assert puzzle.is_solvable(boards).tolist() == [True, False]
        assert not puzzle.best_actions(boards).any()
    assert puzzle.is_solvable([]).shape == (0,)


def test_a_time_out_keeps_the_other_best_actions():
    puzzle = Puzzle("7x7")
    with pytest.raises(BatchTimeoutError) as caught:
        puzzle.best_actions([puzzle.sample()[0], puzzle.step(puzzle.goal, 0)], time_limit=0.2)
    assert caught.value.rows == [0]
    assert caught.value.results.astype(int).tolist() == [[0, 0, 0, 0], [0, 1, 0, 0]]
