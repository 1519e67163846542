import pickle

import numpy as np
import pytest

import slidebase
from slidebase import Puzzle

BOARD = [4, 1, 8, 7, 3, 6, 0, 5, 2]


@pytest.mark.parametrize(
    "board",
    [
        "418736052",
        "4 1 8\n7 3 6\n_ 5 2",
        BOARD,
        tuple(BOARD),
        [[4, 1, 8], [7, 3, 6], [0, 5, 2]],
        np.array(BOARD, ">i4").reshape(3, 3),
        np.array(BOARD, float),
    ],
)
def test_one_board_in_many_forms(board):
    assert slidebase.distance(board) == Puzzle("3x3").distance(board) == 18


def test_the_blank_is_zero_in_every_shape_and_goal():
    assert slidebase.solve([1, 2, 3, 4, 5, 6, 7, 0, 8]) == [8]
    assert slidebase.solve("ABCDEFGHILJK") == [10, 11]
    assert slidebase.solve([[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [0, 10, 11]]]) == [10, 11]
    assert slidebase.solve([[1, 0, 2], [3, 4, 5]], goal="blank-first", notation="blank") == "L"
    assert Puzzle(goal=[[1, 0], [2, 3]]).solve([0, 1, 2, 3]) == [1]
    assert slidebase.distance("213456780") is slidebase.solve("213456780") is None


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i4", "i8", "u8"])
def test_distances_take_any_integers_and_strides(dtype):
    puzzle = Puzzle("4x3")
    boards = np.vstack([puzzle.sample(300), [2, 1, *range(3, 12), 0]]).astype(dtype)
    expected = [*map(puzzle.distance, boards[:-1]), -1]
    assert puzzle.distances(boards).tolist() == expected
    assert puzzle.distances(np.asfortranarray(boards)[::-2]).tolist() == expected[::-2]
    assert puzzle.distances(boards.reshape(-1, 3, 4)).tolist() == expected
    assert puzzle.distances(boards[:0]).shape == puzzle.distances([]).shape == (0,)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([4, 257, 8, 7, 3, 6, 0, 5, 2], "no tile 257"),
        ([4, -255, 8, 7, 3, 6, 0, 5, 2], "no tile -255"),
        ([4, 2**70, 8, 7, 3, 6, 0, 5, 2], "no tile"),
        ([4, 1.5, 8, 7, 3, 6, 0, 5, 2], "no tile 1.5"),
        ([4, 1, 8, 7, 3, 6, 9, 5, 2], "no tile 9"),
        ([4, 4, 8, 7, 3, 6, 0, 5, 2], "4 is there twice, and 1 is missing"),
        ([4, 1, 8, 7, 3, 6, None, 5, 2], "None is no tile"),
        ([4, 1, 8], "shaped"),
        ([[4, 1, 8], [7, 3], [6, 0, 5, 2]], "differ in length"),
        ("418736055", "5 is there twice"),
    ],
)
def test_a_bad_board_names_its_row_and_cause(row, cause):
    with pytest.raises(ValueError, match=f"^row 2: .*{cause}"):
        Puzzle("3x3").distances([BOARD, BOARD, row, BOARD])
    with pytest.raises(ValueError, match=cause):
        Puzzle("3x3").distance(row)


def test_what_could_be_misread_is_refused():
    for call, cause in [
        (lambda: slidebase.distance(list(range(12))), "shape="),
        (lambda: Puzzle("4x3").distance(np.arange(12).reshape(4, 3)), "shaped"),
        (lambda: Puzzle("3x3").distances(BOARD), "row 0"),
        (lambda: Puzzle("11x10"), "limit of 100"),
        (lambda: Puzzle("3x3", goal=list(range(1, 10))), "no tile 9"),
        (lambda: Puzzle("3x3").solve(BOARD, notation="udlr"), "notation"),
        (lambda: Puzzle("3x3").sample(-1), "count"),
        (lambda: Puzzle("3x3").sample(distance=32), "0 to 31"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    with pytest.raises(MemoryError):
        Puzzle("3x3").sample(2**62)


def test_samples_are_the_commands(command):
    boards = Puzzle("4x4", goal="blank-first").sample(50, distance=30, seed=1)
    options = "--shape 4x4 --goal blank-first --count 50 --distance 30 --seed 1 --spell numbers"
    assert boards.dtype == np.uint8
    assert boards.ravel().tolist() == [*map(int, command("sample", *options.split()).split())]
    with pytest.warns(UserWarning, match="repeats"):
        assert len(Puzzle("3x3").sample(3, distance=1)) == 3


def test_a_distance_with_too_few_boards_gives_each_once():
    with pytest.warns(UserWarning, match="distance 1 to 5, so the sample has each of those once"):
        boards, labels = Puzzle("4x4").sample(per_distance=100, distance=(1, 8), label=True)
    # The first five are the 15-puzzle's depth counts (Korf and Schultze, 2005).
    assert np.bincount(labels).tolist() == [0, 2, 4, 10, 24, 54, 100, 100, 100]
    assert len(np.unique(boards, axis=0)) == len(boards)


def test_help_for_a_game(command):
    puzzle, board = Puzzle("3x3"), "1 2 3/0 5 6/4 7 8"
    assert Puzzle().count_solutions("LKJIHGFEDCBA") == 404
    assert (puzzle.best_moves(board), puzzle.best_moves(board, notation="slide")) == ([4], ["U"])
    game = puzzle.review(board, [5, 5, 4])
    assert (game.passed, game.turns[0].better, game.rest) == (False, 4, [7, 8])
    assert f"{game}\n" == command("review", board, "5 5 4")
    assert puzzle.review(board, ["Down", "Right", "Right"], notation="blank").passed


def test_tiles_that_count_from_zero_keep_their_numbers():
    board, puzzle = "0 1 2/3 4 5/x 6 7", pickle.loads(pickle.dumps(Puzzle("3x3")))
    assert slidebase.solve(board) == puzzle.bounds(board).moves == [6, 7]
    assert puzzle.solutions([board, "123456078"]) == [[6, 7], [7, 8]]
    assert puzzle.best_moves(board) == [6]
    assert puzzle.review(board, [6, 7]).passed
    assert "there is no tile 8" in str(puzzle.review(board, [6, 8]))
    rows = puzzle.score([board] * 3, ["6 7", [6, 7], [7, 8]])
    assert [row["verdict"] for row in rows] == ["optimal", "optimal", "illegal"]


def test_an_answer_may_have_its_boards_letters():
    puzzle, board = Puzzle("3x3"), "ABC/DEF/_GH"
    rows = puzzle.score([board] * 4, ["GH", "7 8", [["g h"]], "HG"])
    assert [row["verdict"] for row in rows] == ["optimal", "optimal", "optimal", "illegal"]
    assert puzzle.review(board, "GH").passed


@pytest.mark.parametrize("goal", ["1 2 3/4 _ 6/7 8 9", [[1, 2, 3], [4, 0, 6], [7, 8, 9]]])
def test_a_goal_names_the_tiles(goal):
    puzzle, board = Puzzle(goal=goal), [1, 2, 3, 4, 6, 9, 7, 8, 0]
    assert puzzle.goal == (1, 2, 3, 4, 0, 6, 7, 8, 9)
    assert puzzle.solve(board) == slidebase.solve("123/469/78_", goal=goal) == [9, 6]
    assert "there is no tile 5" in str(puzzle.review(board, [5]))
    boards = puzzle.sample(20, distance=7)
    assert set(boards.ravel().tolist()) == set(puzzle.goal)
    assert (puzzle.distances(boards) == 7).all()
    assert puzzle.audit_solver(puzzle.solve, count=20).passed
    with pytest.raises(ValueError, match="no tile 5"):
        puzzle.distances([BOARD])
    with pytest.raises(ValueError, match="goal="):
        slidebase.solve("123/469/78_")
    with pytest.raises(ValueError, match="number the goal's tiles"):
        Puzzle(goal="cat dog/emu _")
