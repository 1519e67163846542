//! What takes no search, and so may run on the page's own thread.

use serde_json::{Value, json};
use slidebase::{Board, BoardReader, Goal, Move, Options, Puzzle, Sample, Shape, Solver, Spelling};
use wasm_bindgen::prelude::*;

use crate::{NOTATIONS, Result, board, puzzle};

/// The first board is so near the goal that drawing it takes no search.
const WELCOME_DISTANCE: u32 = 10;

/// The board that a first visit shows.
#[wasm_bindgen]
pub fn welcome() -> Result<String> {
    let solver = Solver::new(&Puzzle::new("4x4".parse()?));
    let sample = Sample::new(1).distances(WELCOME_DISTANCE..=WELCOME_DISTANCE);
    let board = sample.draw(&solver, &Options::default())?.next();
    let board = board.ok_or_else(|| JsError::new("no board was drawn"))?;
    Ok(json!({ "shape": board.shape().to_string(), "cells": board.numbers() }).to_string())
}

/// The sides of a box, its named goals, and the name of each tile.
#[wasm_bindgen]
pub fn describe(shape: &str) -> Result<String> {
    let shape: Shape = shape.parse()?;
    let goals: Vec<Value> = Goal::named(shape)
        .map(|(name, puzzle)| json!({ "name": name, "cells": puzzle.goal().numbers() }))
        .collect();
    let names: Vec<String> =
        (0..shape.cells() as u8 - 1).map(|tile| Spelling::usual(shape).tile(tile)).collect();
    let sides = json!({ "shape": shape.to_string(), "width": shape.width(), "height": shape.height(), "depth": shape.depth(), "goals": goals, "names": names });
    Ok(sides.to_string())
}

/// The first board of any text that the command reads. `fallback` is the shape if the text has none.
#[wasm_bindgen]
pub fn read(text: &str, fallback: &str) -> Result<String> {
    let first = |shape: Option<Shape>| -> Result<Board> {
        let entries = BoardReader::new(text.as_bytes(), shape)
            .collect::<slidebase::Result<Vec<_>>>()?
            .concat();
        Ok(*entries
            .first()
            .ok_or_else(|| JsError::new("there is no board in this text"))?
            .board()?)
    };
    let board = first(None).or_else(|error| first(fallback.parse().ok()).map_err(|_| error))?;
    Ok(json!({ "shape": board.shape().to_string(), "cells": board.numbers() }).to_string())
}

/// The board as text.
#[wasm_bindgen]
pub fn write(shape: &str, cells: &[u8]) -> Result<String> {
    Ok(board(shape, cells)?.to_string())
}

/// For an unsolvable board: the reason, and the named goals that it can reach. Otherwise null.
#[wasm_bindgen]
pub fn obstacle(shape: &str, cells: &[u8], goal: &[u8]) -> Result<String> {
    let (board, puzzle) = (board(shape, cells)?, puzzle(shape, goal)?);
    let reachable: Vec<&str> = Goal::named(board.shape())
        .filter(|(_, other)| other.is_solvable(&board))
        .map(|(name, _)| name)
        .collect();
    let obstacle = (!puzzle.is_solvable(&board))
        .then(|| json!({ "reason": puzzle.why_unsolvable(&board), "reachable": reachable }));
    Ok(json!(obstacle).to_string())
}

/// The moves that slide the tiles with these numbers, and the board after them.
fn replay(mut board: Board, numbers: &[u8]) -> Result<(Vec<Move>, Board)> {
    let mut moves: Vec<Move> = Vec::new();
    for (place, &number) in (1..).zip(numbers) {
        let step = board
            .moves()
            .find(|step| step.number() == number)
            .ok_or_else(|| JsError::new(&format!("move {place} is illegal")))?;
        board = board.slide(step.tile()).unwrap_or(board);
        moves.push(step);
    }
    Ok((moves, board))
}

/// The board after some moves.
#[wasm_bindgen]
pub fn play(shape: &str, cells: &[u8], numbers: &[u8]) -> Result<Vec<u8>> {
    Ok(replay(board(shape, cells)?, numbers)?.1.numbers())
}

/// The tiles that slide, in order, when the blank goes straight to `cell`. None do if it cannot.
#[wasm_bindgen]
pub fn towards(shape: &str, cells: &[u8], cell: usize) -> Result<Vec<u8>> {
    let (mut board, mut numbers) = (board(shape, cells)?, Vec::new());
    let shape = board.shape();
    let (from, to) = (shape.coordinates(board.blank_cell()), shape.coordinates(cell));
    let is_in_line = (0..3).filter(|&axis| from[axis] != to[axis]).count() == 1;
    let is_nearer = |step: &Move| {
        shape.steps_between(step.from_cell(), cell) < shape.steps_between(step.to_cell(), cell)
    };
    while is_in_line && let Some(step) = board.moves().find(is_nearer) {
        board = board.slide(step.tile()).unwrap_or(board);
        numbers.push(step.number());
    }
    Ok(numbers)
}

/// The moves in each notation that the box has.
#[wasm_bindgen]
pub fn spell(shape: &str, cells: &[u8], numbers: &[u8]) -> Result<String> {
    let board = board(shape, cells)?;
    let (moves, spelling) = (replay(board, numbers)?.0, Spelling::usual(board.shape()));
    let usable = NOTATIONS.iter().filter(|(_, notation)| notation.check(board.shape()).is_ok());
    Ok(usable
        .map(|(name, notation)| (*name, notation.spell(moves.iter().copied(), spelling)))
        .collect::<Value>()
        .to_string())
}
