//! Telling a whole board from a row of one, by the lines beside it.

use std::borrow::Borrow;

use super::cell::{Cell, distinct, mostly_repeat};
use super::grids::Grid;
use super::piece::{Kind, Piece, Rest};
use crate::puzzle::Shape;

/// A longer line is a row of a grid only if a line beside it goes on from it.
const WIDEST_PLAIN_ROW: usize = 8;

/// Whether a piece is a record by itself, or `None` until the next has come.
pub(super) fn is_whole(
    pieces: &[impl Borrow<Piece>],
    at: usize,
    known: Option<Shape>,
    rest: Rest,
) -> Option<bool> {
    let piece = pieces[at].borrow();
    if let Some(shape) = known {
        return Some(Grid::rows(shape).is_whole(piece));
    }
    if piece.kind != Kind::Line {
        return Some(piece.kind == Kind::Record);
    }
    let is_long = piece.cells.len() > WIDEST_PLAIN_ROW;
    let is_board = piece.shape(None).is_some();
    if !is_long && !is_board || at > 0 && goes_on(pieces[at - 1].borrow(), piece) {
        return Some(false);
    }
    // Whoever typed nine cells and waits has hardly begun a grid that is nine wide.
    let is_typed = rest == Rest::Awaited && is_long && (is_board || !may_be_wide_row(piece));
    match pieces.get(at + 1) {
        Some(next) => Some(!goes_on(piece, next.borrow())),
        None if is_typed => Some(true),
        None => rest.at_the_end(true),
    }
}

/// Whether two lines look like rows of one grid, as they have other tiles.
pub(super) fn goes_on(row: &Piece, next: &Piece) -> bool {
    let tiles: Vec<Cell> = row.cells.iter().collect();
    let are_rows = if tiles.len().max(next.cells.len()) > WIDEST_PLAIN_ROW {
        may_be_wide_row(row) && may_be_wide_row(next) && tiles.len().abs_diff(next.cells.len()) <= 1
    } else {
        row.kind == Kind::Line && next.kind != Kind::Record
    };
    are_rows && next.label.is_empty() && !mostly_repeat(next.cells.iter(), &tiles)
}

/// Whether it is distinct numbers, but for the blank and one damaged cell. Letters run out before a
/// box is so wide.
fn may_be_wide_row(piece: &Piece) -> bool {
    let numbers = piece.cells.iter().filter(|cell| matches!(cell, Cell::Number(_)));
    piece.kind == Kind::Line
        && piece.cells.has_numbers()
        && distinct(numbers) + 2 >= piece.cells.len()
}

/// Whether nothing joins the piece at this place to the one before.
pub(super) fn is_boundary(pieces: &[Piece], at: usize) -> bool {
    let starts_record = |piece: &Piece| piece.kind == Kind::Record || !piece.label.is_empty();
    at == 0
        || pieces[at - 1].is_before_gap
        || pieces[at - 1].kind == Kind::Record
        || pieces.get(at).is_none_or(starts_record)
}
