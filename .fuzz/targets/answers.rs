//! Any text is read as an answer and judged, and a right verdict is never given to too few moves.

#![no_main]

use std::sync::LazyLock;

use slidebase::{Answer, AnswerStyle, Board, Notation, Oracle, Puzzle, Solver, Spelling};

static CASES: LazyLock<[(Solver, Board); 3]> = LazyLock::new(|| {
    ["1 2 3/0 5 6/4 7 8", "1 2/0 4/3 5", "A B/C D//E H/G F"].map(|text| {
        let board: Board = text.parse().unwrap();
        (Solver::new(&Puzzle::new(board.shape())), board)
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let moves = [Notation::Tiles, Notation::Blank, Notation::Slide, Notation::Boards]
        .map(AnswerStyle::moves);
    let others = [
        AnswerStyle::lengths().unsolvable("-1"),
        AnswerStyle::moves(Notation::Slide).strict(true),
        AnswerStyle::moves(Notation::Blank).unsolvable_within("no solution"),
    ];
    // The length chooses the board, so that a file of answers is an input as it stands.
    let (solver, board) = &CASES[bytes.len() % CASES.len()];
    let distance = solver.distance(board).unwrap().unwrap();
    for style in moves.iter().chain(&others) {
        for spelling in &[Spelling::Rows, Spelling::Letters] {
            let answer = style.read(&text, solver.puzzle(), board, spelling);
            let verdict = slidebase::judge(solver, board, &answer).unwrap();
            if let Answer::Tiles(tiles) = &answer {
                assert!(!verdict.is_right() || tiles.len() == distance as usize);
            }
        }
    }
});
