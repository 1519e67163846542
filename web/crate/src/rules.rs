//! What takes no search, and so may run on the page's own thread.

use serde::Serialize;
use slidebase::{
    Board, BoardReader, Goal, Notation, Options, Puzzle, Sample, Shape, Solver, Spelling,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Result, board, numbers, puzzle};

/// The first board is so near the goal that drawing it takes no search.
const WELCOME_DISTANCE: u32 = 10;
/// The notations that the page offers. A list of boards would not fit it.
const NOTATIONS: [Notation; 3] = [Notation::Tiles, Notation::Blank, Notation::Slide];

/// A board with its shape.
#[derive(Serialize, Tsify)]
pub struct ShapedBoard {
    shape: String,
    cells: Vec<u8>,
}

impl From<Board> for ShapedBoard {
    fn from(board: Board) -> Self {
        Self { shape: board.shape().to_string(), cells: board.numbers() }
    }
}

/// A box, with all that drawing it needs.
#[derive(Serialize, Tsify)]
pub struct Description {
    shape: String,
    width: usize,
    height: usize,
    depth: usize,
    goals: Vec<NamedGoal>,
    /// The name of each tile, from tile 1.
    names: Vec<String>,
}

/// A goal that has a name.
#[derive(Serialize, Tsify)]
pub struct NamedGoal {
    name: &'static str,
    cells: Vec<u8>,
}

/// Why a board is unsolvable, and the named goals that it can reach.
#[derive(Serialize, Tsify)]
pub struct Obstacle {
    reason: String,
    reachable: Vec<&'static str>,
}

/// Some moves in one notation.
#[derive(Serialize, Tsify)]
pub struct Spelled {
    notation: String,
    text: String,
}

/// The board that a first visit shows.
#[wasm_bindgen]
pub fn welcome() -> Result<Ts<ShapedBoard>> {
    let solver = Solver::new(&Puzzle::new("4x4".parse()?));
    let sample = Sample::new(1).distances(WELCOME_DISTANCE..=WELCOME_DISTANCE);
    let board = sample.draw(&solver, &Options::default())?.next();
    let board = board.ok_or_else(|| JsError::new("no board was drawn"))?;
    Ok(ShapedBoard::from(board).into_ts()?)
}

/// The sides of a box, its named goals, and the name of each tile.
#[wasm_bindgen]
pub fn describe(shape: &str) -> Result<Ts<Description>> {
    let shape: Shape = shape.parse()?;
    let goals = Goal::named(shape);
    let tiles = 0..shape.cells() as u8 - 1;
    let description = Description {
        shape: shape.to_string(),
        width: shape.width(),
        height: shape.height(),
        depth: shape.depth(),
        goals: goals
            .map(|(name, puzzle)| NamedGoal { name, cells: puzzle.goal().numbers() })
            .collect(),
        names: tiles.map(|tile| Spelling::usual(shape).tile(tile)).collect(),
    };
    Ok(description.into_ts()?)
}

/// The first board of any text that the command reads. `fallback` is the shape if the text has none.
#[wasm_bindgen]
pub fn read(text: &str, fallback: &str) -> Result<Ts<ShapedBoard>> {
    let first = |shape: Option<Shape>| -> Result<Board> {
        let batches = BoardReader::new(text.as_bytes(), shape);
        let entries = batches.collect::<slidebase::Result<Vec<_>>>()?.concat();
        let entry =
            entries.first().ok_or_else(|| JsError::new("there is no board in this text"))?;
        Ok(*entry.board()?)
    };
    let board = first(None).or_else(|error| first(fallback.parse().ok()).map_err(|_| error))?;
    Ok(ShapedBoard::from(board).into_ts()?)
}

/// The board as text.
#[wasm_bindgen]
pub fn write(shape: &str, cells: &[u8]) -> Result<String> {
    Ok(board(shape, cells)?.to_string())
}

/// What keeps a board from the goal, unless it is solvable.
#[wasm_bindgen]
pub fn obstacle(shape: &str, cells: &[u8], goal: &[u8]) -> Result<Option<Ts<Obstacle>>> {
    let board = board(shape, cells)?;
    let puzzle = puzzle(shape, goal)?;
    if puzzle.is_solvable(&board) {
        return Ok(None);
    }
    let reachable = Goal::reachable_from(board).map(|(name, _)| name).collect();
    Ok(Some(Obstacle { reason: puzzle.why_unsolvable(&board), reachable }.into_ts()?))
}

/// The board after some moves.
#[wasm_bindgen]
pub fn play(shape: &str, cells: &[u8], moves: &[u8]) -> Result<Vec<u8>> {
    Ok(board(shape, cells)?.play(moves)?.end().numbers())
}

/// The tiles that slide, in order, when the blank goes straight to `cell`. None do if it cannot.
#[wasm_bindgen]
pub fn towards(shape: &str, cells: &[u8], cell: usize) -> Result<Vec<u8>> {
    Ok(numbers(board(shape, cells)?.moves_towards(cell)))
}

/// The moves in each notation that the box has.
#[wasm_bindgen]
pub fn spell(shape: &str, cells: &[u8], moves: &[u8]) -> Result<Vec<Ts<Spelled>>> {
    let played = board(shape, cells)?.play(moves)?;
    let shape = played.start().shape();
    let spell = |notation: Notation| {
        let text = notation.spell(played.moves(), Spelling::usual(shape));
        Ok(Spelled { notation: notation.to_string(), text }.into_ts()?)
    };
    NOTATIONS.into_iter().filter(|notation| notation.check(shape).is_ok()).map(spell).collect()
}
