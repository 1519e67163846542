//! Answers that are the boards on the way, among whatever else a program prints.

use slidebase::{Answer, Notation, Spelling};

use crate::common::*;

const WAY: [&str; 3] = ["1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0"];

/// How a program may print a board, given its rows.
const FORMS: [fn(&str) -> String; 9] = [
    |rows| format!("{rows} -> "),
    |rows| format!("{}\n", rows.replace('/', " ")),
    |rows| format!("{}\n", rows.replace(['/', ' '], "")),
    |rows| format!("{}\n\n", rows.replace('/', "\n")),
    |rows| format!("3\n{}\n", rows.replace('/', "\n")),
    |rows| format!("Move: left\n{}\n-----\n", rows.replace('/', "\n")),
    |rows| format!("Step 7: [{}]\n", rows.replace(['/', ' '], ", ")),
    |rows| format!("Step 7: [{}] g=7 h=0\n", rows.replace(['/', ' '], ", ")),
    |rows| format!("[[{}]]\n", rows.replace('/', "]\n [")),
];

fn read(text: &str) -> Answer {
    Notation::Boards.read(text, board(WAY[0]).shape(), &Spelling::Rows)
}

#[test]
fn other_output_is_passed_over() {
    for form in FORMS {
        let way = WAY.map(form).concat();
        let text = format!(
            "Solving the 8-puzzle...\n{way}\nGoal reached in 2 moves\nMoves: 7 8 5\nNodes: 123456\n181\n0.25\n"
        );
        assert_eq!(read(&text), Answer::Boards(WAY.map(board).into()), "{text}");
    }
}

#[test]
fn a_damaged_board_is_never_passed_over() {
    for form in FORMS {
        for damaged in
            ["1 1 1/1 1 1/1 1 1", "1 2 3/4 5 6/7 0 7", "1 2 3/4 5/7 0 8", "1 2 3/4 z 6/7 0 8"]
        {
            for place in 0..=WAY.len() {
                let mut way = WAY.to_vec();
                way.insert(place, damaged);
                let text = String::from_iter(way.into_iter().map(form));
                assert!(matches!(read(&text), Answer::Unreadable(_)), "{text}");
            }
        }
    }
}
