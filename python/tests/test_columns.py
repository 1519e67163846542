"""Boards and answers as pandas and Arrow hand them over."""

import io
import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from slidebase import Puzzle

# The first answer is right. The second is its board's distance, and an illegal move.
CSV = "board,answer\n1 2 3/4 5 6/7 0 8,8\n1 2 3/4 5 6/0 7 8,2\n1 2 3/4 5 6/0 7 8,78\n"
CSV += "1 2 3/4 5 6/0 7 8,\n1 2 3/4 5 6/0 7 8,7\n2 1 3/4 5 6/0 7 8,-1\n"


def verdicts(rows):
    return [row["verdict"] for row in rows]


@pytest.mark.parametrize("backend", [None, "numpy_nullable", "pyarrow"])
@pytest.mark.parametrize("as_list", [False, True])
def test_a_number_is_a_tile_as_in_the_command(backend, as_list, command, tmp_path):
    frame = pd.read_csv(io.StringIO(CSV), **({"dtype_backend": backend} if backend else {}))
    rows = Puzzle("3x3").score(frame.board, list(frame.answer) if as_list else frame.answer)
    assert verdicts(rows) == ["optimal", "illegal", "optimal", "empty", "unfinished", "optimal"]
    assert [row["remaining"] for row in rows] == [None, None, None, None, 1, None]

    (tmp_path / "replies.csv").write_text(CSV)
    printed = command("score", "--format", "json", tmp_path / "replies.csv").splitlines()
    assert [{**row, "id": row["id"] + 1} for row in rows] == [*map(json.loads, printed)]


def test_a_keyword_asks_for_lengths():
    boards = ["123/456/078"] * 7 + ["213/456/780"] * 3
    answers = [2, 2.0, "2", 4, 1, "", pd.NA, -1, "-1", "unsolvable"]
    expected = ["optimal"] * 3 + ["too_long", "wrong_claim", "empty", "empty"] + ["optimal"] * 3
    assert verdicts(Puzzle("3x3").score(boards, answers, lengths=True)) == expected
    prose = ["It is not 2, it is 6", "2 or 4", "7 8", 2.5, "nan"]
    assert verdicts(Puzzle("3x3").score(boards[:5], prose, lengths=True)) == ["unreadable"] * 5


def test_answers_that_would_be_misread_are_refused():
    puzzle, board = Puzzle("3x3"), "123/456/078"
    with pytest.raises(TypeError, match="not a dict"):
        puzzle.score([board], {0: "7 8"})
    with pytest.raises(ValueError, match=r"Puzzle\.actions"):
        puzzle.score([board], [[3, 3]], notation="blank")
    assert verdicts(puzzle.score([board], [[puzzle.actions[3]] * 2], notation="blank")) == [
        "optimal"
    ]


@pytest.mark.parametrize(
    "column",
    [
        lambda table, name: table[name],
        lambda table, name: table[name].combine_chunks(),
        lambda table, name: list(table[name]),
        lambda table, name: table.to_pandas()[name],
        lambda table, name: list(table.to_pandas()[name]),
        lambda table, name: table.to_pandas(types_mapper=pd.ArrowDtype)[name],
    ],
)
def test_the_columns_of_a_parquet_file(column, tmp_path):
    columns = {
        "nested": [[[1, 2, 3], [4, 5, 6], [0, 7, 8]]] * 3,
        "flat": [[1, 2, 3, 4, 5, 6, 0, 7, 8]] * 3,
        "text": ["123456078"] * 3,
        "moves": [[7, 8], None, [7]],
        "words": [["7", "8"], [], ["7"]],
        "reply": ["7 8", None, "7"],
        "optimum": [2, None, 2],
    }
    pq.write_table(pa.table(columns), tmp_path / "replies.parquet")
    table, puzzle = pq.read_table(tmp_path / "replies.parquet"), Puzzle("3x3")
    for boards in (column(table, name) for name in ("nested", "flat", "text")):
        assert puzzle.distances(boards).tolist() == [2, 2, 2]
        assert puzzle.is_solvable(boards).tolist() == [True] * 3
        for answers in (column(table, name) for name in ("moves", "words", "reply")):
            rows = puzzle.score(boards, answers, optima=column(table, "optimum"))
            assert verdicts(rows) == ["optimal", "empty", "unfinished"]
    assert puzzle.distance(column(table, "nested")[0]) == 2


def test_a_missing_board_names_its_row():
    with pytest.raises(ValueError, match=r"^row 1: "):
        Puzzle("2x2").distances(pa.array([[[1, 2], [3, 0]], None]))
