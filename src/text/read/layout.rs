//! Choosing once how boards are laid out, and their shape: both are the first good board's.

use super::cell::distinct;
use super::first_grid::FirstGrid;
use super::grids::{Grid, join};
use super::neighbours::{goes_on, is_boundary, is_whole};
use super::piece::{MAX_HELD, Piece, Rest};
use crate::error::{Error, ParseError, Result};
use crate::puzzle::{MAX_CELLS, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// The form of a board that takes several lines.
    pub(super) grid: Grid,
    /// The first board is on one line, so a line that is no row is a record by itself.
    pub(super) is_by_lines: bool,
}

/// What begins at some line.
pub(super) enum Found {
    Board(Layout),
    NoBoard,
    /// It may be a board, but no reading of the input is safe.
    Refusal(ParseError),
}

impl Found {
    pub(super) fn grid(grid: Grid) -> Self {
        Self::Board(Layout { grid, is_by_lines: false })
    }
}

/// Holds the pieces back until one of them begins a good board.
#[derive(Debug, Default)]
pub(super) struct Chooser {
    pub(super) held: Vec<Piece>,
    /// So many of them are known to begin none.
    ruled_out: usize,
}

impl Chooser {
    /// The layout, once it is clear. Bad records that are such in any layout go to `out` at once.
    pub(super) fn choose(
        &mut self,
        known: Option<Shape>,
        rest: Rest,
        out: &mut Vec<Piece>,
    ) -> Result<Option<Layout>> {
        let rest = if self.held.len() > MAX_HELD { Rest::Nothing } else { rest };
        while self.ruled_out < self.held.len() {
            match self.found_at(self.ruled_out, known, rest) {
                None => break,
                Some(Found::NoBoard) => self.ruled_out += 1,
                Some(Found::Board(layout)) => return Ok(Some(layout)),
                Some(Found::Refusal(cause)) => {
                    return Err(Error::BadLine { line: self.held[self.ruled_out].line, cause });
                }
            }
        }
        while self.ruled_out > 0 {
            let len = self.first_block(known);
            let is_whole = is_whole(&self.held, 0, known, rest) == Some(true);
            let is_grid = len > 1 && self.held[len - 1].is_before_gap && known.is_none();
            if len > self.ruled_out || !(is_whole || is_grid || rest == Rest::Nothing) {
                break;
            }
            self.ruled_out -= len;
            out.push(bad_record(self.held.drain(..len).as_slice(), known));
        }
        Ok(None)
    }

    /// `None` until it can tell.
    fn found_at(&self, at: usize, known: Option<Shape>, rest: Rest) -> Option<Found> {
        let piece = &self.held[at];
        if is_whole(&self.held, at, known, rest)? {
            return Some(match piece.shape(known) {
                Some(shape) => Found::Board(Layout { grid: Grid::rows(shape), is_by_lines: true }),
                None if known.is_none() && distinct(piece.cells.iter()) > MAX_CELLS => {
                    Found::Refusal(ParseError::BoxTooLarge)
                }
                None => Found::NoBoard,
            });
        }
        for is_column in [false, true] {
            let first = FirstGrid { pieces: &self.held, at, is_column, rest };
            match known.map_or_else(|| first.of_any_shape(), |shape| first.of_shape(shape))? {
                Found::NoBoard => {}
                found => return Some(found),
            }
        }
        Some(Found::NoBoard)
    }

    /// The number of first pieces that look like the rows of one grid.
    fn first_block(&self, known: Option<Shape>) -> usize {
        let pieces = &self.held[..];
        let is_row = |at: usize| is_whole(pieces, at, known, Rest::Nothing) == Some(false);
        if pieces.len() < 2 || !is_row(0) || !goes_on(&pieces[0], &pieces[1]) {
            return 1;
        }
        let most = known.map_or(usize::MAX, |shape| Grid::rows(shape).height()).min(pieces.len());
        (1..most).find(|&at| is_boundary(pieces, at) || !is_row(at)).unwrap_or(most)
    }
}

fn bad_record(rows: &[Piece], known: Option<Shape>) -> Piece {
    let mut record = join(rows, rows.iter().all(|row| row.cells.len() == 1));
    if record.shape(known).is_some() {
        // It is a board by itself, but the lines around it may be more of it.
        record.cells.fault = Some(ParseError::UnknownShape { cells: record.cells.len() });
    }
    record
}
