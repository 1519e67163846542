//! Verdicts on single answers.

use slidebase::{Answer, Notation, Spelling};

use crate::common::*;

#[test]
fn each_kind_of_answer_gets_its_verdict() {
    use Notation::{Blank, Slide, Tiles};
    let table = table(&puzzle("3x3"));
    let cases = [
        ("123456078", Tiles, "7, 8", "optimal"),
        ("123456078", Tiles, "78", "optimal"),
        ("123456078", Blank, "rr", "optimal"),
        ("123456078", Blank, "['Right', 'RIGHT']", "optimal"),
        ("123456078", Slide, "L2", "optimal"),
        ("123456780", Tiles, "", "optimal"),
        ("213456780", Tiles, "Unsolvable", "optimal"),
        (
            "123456078",
            Tiles,
            "7 5 5 8",
            "4 moves, but the optimum is 2; move 2 is the first wasted",
        ),
        ("123456078", Tiles, "7 8 8 8", "move 3 is the first wasted; a shortest answer is 7 8"),
        ("123456780", Tiles, "8 8", "move 1 is the first wasted; the board is sorted already"),
        ("123456078", Tiles, "7", "left unsorted, as 1 2 3/4 5 6/7 0 8 after move 1"),
        ("123456078", Tiles, "", "no moves"),
        (
            "123456078",
            Tiles,
            "6",
            "move 1 is illegal on 1 2 3/4 5 6/0 7 8: 6 is not next to the blank",
        ),
        ("123456078", Tiles, "7 0", "move 2 is illegal on 1 2 3/4 5 6/7 0 8: it names the blank"),
        ("123456078", Slide, "RR", "the blank cannot go left"),
        ("123456078", Blank, "R99999999", "move 3 is illegal"),
        ("123456078", Tiles, "unsolvable", "called unsolvable, but the optimum is 2"),
        ("213456780", Tiles, "", "the board is unsolvable"),
        ("123456078", Tiles, "7 eight", "cannot read \"eight\""),
    ];
    for (text, notation, answer, expected) in cases {
        let board = board(text);
        let verdict = table.judge(&board, &notation.read(answer, board.shape(), &Spelling::Rows));
        let verdict = verdict.unwrap().describe(notation, &Spelling::Rows);
        assert!(verdict.contains(expected), "{answer:?} to {text}: {verdict}");
    }
}

#[test]
fn a_length_must_be_exact() {
    let table = table(&puzzle("3x3"));
    let is_right = |&length: &i64| {
        table.judge(&board("418736052"), &Answer::Length(length)).unwrap()
            == slidebase::Verdict::Optimal
    };
    assert_eq!((-1..40).filter(is_right).collect::<Vec<_>>(), [18]);
}

#[test]
fn an_answer_that_beats_the_oracle_is_an_error() {
    let (puzzle, board) = (puzzle("3x3"), board("867254301"));
    let manhattan = slidebase::Manhattan::new(&puzzle);
    let greedy = |board: &slidebase::Board| 3.0 * slidebase::Heuristic::estimate(&manhattan, board);
    let shortest = table(&puzzle).solve(&board).unwrap().into();
    let verdict =
        slidebase::judge(&slidebase::Ida::with_heuristic(&puzzle, greedy), &board, &shortest);
    assert!(matches!(verdict, Err(slidebase::Error::OracleBeaten { length: 31, .. })));
}
