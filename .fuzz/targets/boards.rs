//! Any bytes are read under any options, and give boards of one shape that read back.

#![no_main]

use slidebase::{Board, BoardReader, Goal, Shape};

const SHAPES: [&str; 4] = ["", "3x3", "2x3", "3x2x2"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [options, input @ ..] = bytes else { return };
    let options = usize::from(*options);
    let shape: Option<Shape> = SHAPES[options % SHAPES.len()].parse().ok();
    let reader = BoardReader::new(input, shape);
    let reader = match options / SHAPES.len() % 16 {
        0 => reader.pairs(),
        1 => reader.places(),
        2 => reader.columns(2..=2),
        3 => reader.skip_header().delimiter('→').columns(1..=usize::MAX),
        4 => reader.picking(|line| line.split('@').map(String::from).collect()),
        5 => reader.blank("#"),
        6 => reader.blank(" "),
        7 => reader.blank("é9"),
        8 => BoardReader::without_heading(input, shape),
        _ => reader,
    };
    let mut shape = shape;
    for entry in reader.flatten().flatten() {
        for board in entry.board().ok().into_iter().chain(entry.goal()) {
            assert_eq!(*shape.get_or_insert(board.shape()), board.shape());
            assert_eq!(Board::read(&entry.spelling().board(board), shape).unwrap().0, *board);
        }
    }
    let text = String::from_utf8_lossy(input);
    drop(Board::read(&text, shape));
    drop(text.parse::<Goal>().map(|goal| goal.puzzle(goal.shape())));
});
