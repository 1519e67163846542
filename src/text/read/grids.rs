//! The framer for boards that take several lines. Damage stays in the grid that has it.

use std::borrow::Borrow;

use super::cell::Cell;
use super::cells::Cells;
use super::piece::{Kind, Piece, Rest};
use crate::error::ParseError;
use crate::puzzle::{Board, MAX_CELLS, Shape};
use crate::text::excerpt;

/// How the lines of a board are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) shape: Shape,
    /// Each line has one cell, and not a row.
    pub(super) is_column: bool,
}

impl Grid {
    pub(super) fn rows(shape: Shape) -> Self {
        Self { shape, is_column: false }
    }

    pub(super) fn column(shape: Shape) -> Self {
        Self { shape, is_column: true }
    }

    /// The lines of a board.
    pub(super) fn height(self) -> usize {
        self.shape.cells() / if self.is_column { 1 } else { self.shape.width() }
    }

    pub(super) fn is_row(self, piece: &Piece) -> bool {
        let fits = match self.is_column {
            true => piece.cells.lone.is_some(),
            false => piece.cells.fits(self.shape.width()),
        };
        fits && piece.kind == Kind::Line
    }

    /// Whether the lines begin with as many rows as a board has, or `None` until more have come.
    pub(super) fn starts_with_rows(self, lines: &[impl Borrow<Piece>], rest: Rest) -> Option<bool> {
        let are_rows = lines.iter().take(self.height()).all(|line| self.is_row(line.borrow()));
        if are_rows && lines.len() < self.height() {
            rest.at_the_end(false)
        } else {
            Some(are_rows)
        }
    }

    /// As [`Self::starts_with_rows`], for rows that make a good board.
    pub(super) fn starts_with_board(
        self,
        lines: &[impl Borrow<Piece>],
        rest: Rest,
    ) -> Option<bool> {
        Some(self.starts_with_rows(lines, rest)? && self.board(&lines[..self.height()]).is_some())
    }

    /// The board that these lines make, if it is a good one.
    pub(super) fn board(self, rows: &[impl Borrow<Piece>]) -> Option<Board> {
        join(rows, self.is_column).cells.board(Some(self.shape))
    }

    /// Whether a piece has a whole board, or nearly.
    pub(super) fn is_whole(self, piece: &Piece) -> bool {
        let cells = self.shape.cells();
        let is_long = piece.cells.len() + 1 >= cells.max(self.shape.width() + 3);
        piece.kind == Kind::Record
            || piece.kind == Kind::Line && (is_long || piece.cells.fits(cells))
    }

    /// The lines of the first record, unless that depends on lines to come. It `adjoins` if
    /// nothing sets it apart from the record before.
    pub(super) fn record_len(self, rows: &[Piece], adjoins: bool, rest: Rest) -> Option<usize> {
        let height = self.height();
        if self.is_board_at(rows, 0, rest)? {
            return self.len_with_new_rows(rows, rest);
        }
        // Words or a stray number stand for a whole record more often than for a first row.
        let width = self.shape.cells() / height;
        let is_stray = |row: &Piece| {
            !self.is_row(row)
                && (row.kind == Kind::Words
                    || row.cells.len() == 1
                    || row.cells.len().abs_diff(width) > 1)
        };
        let lens = match rows {
            [first, second, ..] if is_stray(first) && is_stray(second) => return Some(1),
            // No grid has a row twice, so these are two boards that were cut short.
            [first, second] if rest == Rest::Nothing && height > 2 && first.text == second.text => {
                return Some(1);
            }
            [first, ..] if is_stray(first) => [1, height, height - 1, height + 1],
            _ => [height, height - 1, height + 1, 1],
        };
        // A bad record ends where a full block begins, where its own block ends, or before a good board.
        for at in 1..=(height + 1).min(rows.len()) {
            if self.is_full_block_at(rows, at, rest)? {
                return Some(at);
            }
        }
        let block = rows.iter().position(|row| row.is_before_gap).map(|last| last + 1);
        if let Some(len) = block.filter(|len| (height..=height + 1).contains(len))
            && !adjoins
            && !is_stray(&rows[0])
        {
            return Some(len);
        }
        for len in lens {
            if len == rows.len() && rest == Rest::Nothing || self.is_board_at(rows, len, rest)? {
                return Some(len);
            }
        }
        Some(height.min(rows.len()))
    }

    /// A good board may be the top of a taller one. The next board would repeat its tiles.
    fn len_with_new_rows(self, rows: &[Piece], rest: Rest) -> Option<usize> {
        let tiles: Vec<Cell> =
            rows[..self.height()].iter().flat_map(|row| row.cells.iter()).collect();
        let is_new = |row: &Piece| {
            self.is_row(row)
                && row.cells.fault.is_none()
                && row.cells.iter().all(|cell| !tiles.contains(&cell))
        };
        let mut len = self.height();
        while !self.is_column && !rows[len - 1].is_before_gap && len < MAX_CELLS {
            match rows.get(len) {
                Some(row) if is_new(row) => len += 1,
                None if rest == Rest::AtHand => return None,
                _ => break,
            }
        }
        Some(len)
    }

    /// Whether the rows begin with as many lines together as a board has, which are none.
    pub(super) fn is_plainly_bad(self, rows: &[Piece]) -> bool {
        let Some([own @ .., _]) = rows.get(..self.height()) else { return false };
        self.is_row(&rows[0])
            && own.iter().all(|row| !row.is_before_gap)
            && self.is_board_at(&rows[..self.height()], 0, Rest::Nothing) == Some(false)
    }

    /// Whether the rows from `start` on begin with a good board, which takes none from the next.
    pub(super) fn is_board_at(self, rows: &[Piece], start: usize, rest: Rest) -> Option<bool> {
        if !self.starts_with_board(rows.get(start..).unwrap_or_default(), rest)? {
            return Some(false);
        }
        for at in start + 1..start + self.height() {
            if self.is_full_block_at(rows, at, rest)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether just as many lines as a board has stand together from here, between empty lines.
    fn is_full_block_at(self, rows: &[Piece], start: usize, rest: Rest) -> Option<bool> {
        if !rows[start - 1].is_before_gap {
            return Some(false);
        }
        let block = &rows[start..];
        match block.iter().position(|row| row.is_before_gap) {
            Some(last) => Some(last + 1 == self.height()),
            None if block.len() > self.height() => Some(false),
            None => rest.at_the_end(block.len() == self.height()),
        }
    }
}

/// The record that these lines are. Its line is the first, or the one at fault.
pub(super) fn join(rows: &[impl Borrow<Piece>], is_column: bool) -> Piece {
    let mut record = rows.first().map(|first| first.borrow().clone()).unwrap_or_default();
    record.kind = Kind::Record;
    if rows.len() < 2 {
        return record;
    }
    let rows = || rows.iter().map(Borrow::<Piece>::borrow);
    record.text.clear();
    record.cells = match is_column {
        true => {
            Cells::one_row(rows().map(|row| row.cells.lone.unwrap_or(Cell::Unreadable)).collect())
        }
        false => {
            let rows = rows().flat_map(|row| row.cells.rows.iter().cloned()).collect();
            Cells { rows, ..Cells::default() }
        }
    };
    let fault = |row: &Piece| match row.cells.lone {
        Some(_) if is_column => None,
        None if is_column && row.cells.fault.is_none() => {
            Some(ParseError::Unreadable { word: excerpt(&row.text) })
        }
        _ => row.cells.fault.clone(),
    };
    if let Some((line, fault)) = rows().find_map(|row| Some((row.line, fault(row)?))) {
        record.line = line;
        record.cells.fault = Some(fault);
    }
    record.goal = rows().find_map(|row| row.goal.clone());
    record.row_lines = rows().map(|row| row.line).collect();
    record
}
