//! The library for the page. Boards cross as text or as numbers with 0 for the blank, and results as
//! JSON, whose types `../../src/library.ts` has.

mod rules;
mod searches;

use slidebase::{Board, Notation, Puzzle, Shape};
use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;

fn board(shape: &str, numbers: &[u8]) -> Result<Board> {
    Ok(Board::from_numbers(shape.parse::<Shape>()?, numbers)?)
}

fn puzzle(shape: &str, goal: &[u8]) -> Result<Puzzle> {
    board(shape, goal).map(Puzzle::with_goal)
}

const NOTATIONS: [(&str, Notation); 3] =
    [("tiles", Notation::Tiles), ("blank", Notation::Blank), ("slide", Notation::Slide)];

fn notation(name: &str) -> Notation {
    NOTATIONS.iter().find(|known| known.0 == name).map_or(Notation::Tiles, |known| known.1)
}
