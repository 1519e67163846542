//! The first lines of the input: a count, and the size of the boards.

use super::cell::{Cell, mostly_repeat};
use super::first_grid::FirstGrid;
use super::grids::Grid;
use super::layout::Found;
use super::neighbours::is_whole;
use super::piece::{Kind, MAX_HELD, Piece, Rest, Settings};
use super::size_line::{SizeLine, boxes};
use super::words::{OPENING, separates, words};
use crate::error::{Error, ParseError, Result};
use crate::puzzle::Shape;

/// Holds back the first pieces until it is clear whether they are a heading.
#[derive(Debug, Default)]
pub(super) struct Heading {
    held: Vec<Piece>,
    pub(super) is_past: bool,
    /// The count, and its line.
    pub(super) count: Option<(u64, u64)>,
    pub(super) size: Option<SizeLine>,
}

/// What the first line is.
enum First {
    Cells,
    Count(u64),
    Size(Shape),
    /// A size, but no row shows which side is which.
    Sides {
        cells: usize,
    },
}

/// A first line, and the lines of cells after it. Its questions get `None` until it can tell.
struct Opening<'a> {
    first: &'a Piece,
    after: &'a [&'a Piece],
    known: Option<Shape>,
    rest: Rest,
}

impl Heading {
    /// Takes the heading out of the pieces, and keeps those that may yet be one.
    pub(super) fn pass(
        &mut self,
        pieces: &mut Vec<Piece>,
        settings: &Settings,
        rest: Rest,
    ) -> Result<()> {
        if self.is_past {
            return Ok(());
        }
        self.held.append(pieces);
        let known = settings.shape;
        let is_data = |piece: &&Piece| matches!(piece.kind, Kind::Line | Kind::Record);
        while self.size.is_none() {
            let titles = self.held.iter().take_while(|piece| !is_data(piece)).count();
            pieces.extend(self.held.drain(..titles));
            let [first, after @ ..] = &self.held[..] else { return Ok(()) };
            let rest = if after.len() > MAX_HELD { Rest::Nothing } else { rest };
            let after: Vec<&Piece> =
                after.iter().filter(is_data).filter(|piece| !piece.is_no_value()).collect();
            let refusal = |cause| Err(Error::BadLine { line: first.line, cause });
            if may_be_header(first, settings) {
                match after.first() {
                    None if rest != Rest::Nothing => return Ok(()),
                    Some(next) if is_under_header(first, next, settings) => {
                        return refusal(ParseError::MayBeHeader);
                    }
                    _ => {}
                }
            }
            match (Opening { first, after: &after, known, rest }.first_line(), known) {
                (None, _) => return Ok(()),
                (Some(First::Count(count)), _) if self.count.is_none() => {
                    self.count = Some((count, first.line));
                }
                (Some(First::Size(actual)), Some(expected)) if actual != expected => {
                    return refusal(ParseError::WrongShape { expected, actual });
                }
                (Some(First::Size(shape)), _) => self.size = Some(SizeLine::new(shape, first)),
                (Some(First::Sides { cells }), _) => {
                    return refusal(ParseError::UnknownShape { cells });
                }
                (Some(First::Cells | First::Count(_)), _) => break,
            }
            self.held.remove(0);
        }
        self.is_past = true;
        pieces.append(&mut self.held);
        Ok(())
    }
}

/// Whether the input's first line is `0,1,2` and so on or `a,b,c`, as pandas names its columns.
fn may_be_header(first: &Piece, settings: &Settings) -> bool {
    let is_in_order = |from: u16, cell: fn(u16) -> Cell| {
        first.cells.iter().eq((from..).map(cell).take(first.cells.len()))
    };
    first.line == 1
        && first.label.is_empty()
        && first.cells.len() > 5
        && first.text.contains([',', ';', '\t'])
        && !first.text.contains(OPENING)
        && first.cells.rows.len() == 1
        && !settings.by_places
        && (is_in_order(0, Cell::Number) || is_in_order(1, Cell::Letter))
}

/// Over a line like itself it is a board only if it is the goal, as at the head of a sample.
fn is_under_header(first: &Piece, next: &Piece, settings: &Settings) -> bool {
    let is_goal = first.cells.board(settings.shape).is_some_and(|board| settings.is_goal(&board));
    let is_alike = first.cells.has_letters() == next.cells.has_letters();
    next.cells.fits(first.cells.len()) && next.cells.resembles_board() && !(is_goal && is_alike)
}

impl Opening<'_> {
    fn first_line(&self) -> Option<First> {
        let Piece { kind, label, text, cells, is_in_fields, .. } = self.first;
        // A spreadsheet may put empty fields after a count, but not before it.
        let is_bare = *kind == Kind::Line
            && label.is_empty()
            && !is_in_fields
            && cells.rows.iter().all(|row| row.empty_field != Some(0));
        let number = text.trim_matches(separates).parse::<u64>().ok().filter(|_| is_bare);
        // Nobody counts to 41873605: that is a board with a slip in it.
        let is_board = cells.len() >= 8 && cells.resembles_board()
            || self.known.is_some() && cells.is_board(self.known);
        if is_board || !is_bare || number.is_none() && self.boxes().is_empty() {
            return Some(First::Cells);
        }
        let [next, after @ ..] = self.after else {
            let count = number.filter(|_| !cells.is_board(None));
            return self.rest.at_the_end(count.map_or(First::Cells, First::Count));
        };
        if let Some(shape) = self.size_over_good_grid()? {
            return Some(First::Size(shape));
        }
        let Some(number) = number else {
            let is_list = self.boxes().iter().any(|shape| next.cells.fits(shape.cells()));
            return match is_list || next.kind == Kind::Record {
                true => Some(self.size_over_whole_board(next)),
                false => Some(self.size_over_bad_grid()?.map_or(First::Cells, First::Size)),
            };
        };
        if self.is_like(next) {
            return Some(First::Cells);
        }
        let second = Opening { first: next, after, ..*self };
        if is_whole(self.after, 0, self.known, self.rest)?
            || next.text.parse::<Shape>().is_ok()
            || second.size_over_good_grid()?.is_some()
        {
            return Some(First::Count(number));
        }
        if self.is_in_column()? {
            return Some(First::Cells);
        }
        Some(match self.size_over_bad_grid()? {
            Some(square) if !self.has_other_grid()? => First::Size(square),
            _ => First::Count(number),
        })
    }

    /// The boxes that the first line may name. Beside a known shape it is rather a count or a row,
    /// if the rows after it would fit both.
    fn boxes(&self) -> Vec<Shape> {
        let mut boxes = boxes(self.first);
        if let Some(known) = self.known {
            let is_row = Grid::rows(known).is_row(self.first);
            let is_side = self.first.cells.lone.is_some();
            boxes.retain(|&shape| {
                shape == known || !(is_row || is_side && shape.width() == known.width())
            });
        }
        boxes
    }

    fn size_over_good_grid(&self) -> Option<Option<Shape>> {
        for shape in self.boxes() {
            if self.is_board(Grid::rows(shape))? || self.is_board(Grid::column(shape))? {
                return Some(Some(shape));
            }
        }
        Some(None)
    }

    /// A line that is no row is still a size, if one of the next two rows has its width.
    fn size_over_bad_grid(&self) -> Option<Option<Shape>> {
        for place in 0..2 {
            let Some(row) = self.after.get(place) else { return self.rest.at_the_end(None) };
            let mut grids = self.boxes().into_iter().map(Grid::rows);
            if let Some(grid) = grids.find(|grid| grid.is_row(row) && !grid.is_row(self.first)) {
                return Some(Some(grid.shape));
            }
        }
        Some(None)
    }

    /// Whether a good grid follows, though it is no square, as under a count that is its width.
    fn has_other_grid(&self) -> Option<bool> {
        let pieces: Vec<Piece> = self.after.iter().copied().cloned().collect();
        let first = FirstGrid { pieces: &pieces, at: 0, is_column: false, rest: self.rest };
        Some(self.known.is_none() && matches!(first.of_any_shape()?, Found::Board(_)))
    }

    fn size_over_whole_board(&self, next: &Piece) -> First {
        let boxes = self.boxes();
        let shown = next.cells.shape_of_rows(None).ok().flatten().or(self.known);
        match shown.filter(|shape| boxes.contains(shape)) {
            Some(shape) => First::Size(shape),
            None if boxes.iter().all(|&shape| shape == boxes[0]) => First::Size(boxes[0]),
            None => First::Sides { cells: boxes[0].cells() },
        }
    }

    /// Whether the first line is digits that run together as the next line's do: a row or a board.
    fn is_like(&self, next: &Piece) -> bool {
        let own = &self.first.cells;
        let tiles: Vec<Cell> = own.iter().collect();
        own.len() > 1
            && next.cells.fits(own.len())
            && words(&next.text).count() == 1
            && (own.is_board(None) || !mostly_repeat(next.cells.iter(), &tiles))
    }

    /// Whether a cell a line follows, and those lines need the first to make a board.
    fn is_in_column(&self) -> Option<bool> {
        let is_cell = |row: &&Piece| row.cells.lone.is_some();
        // A row of two digits looks like a cell, but some cells have one digit.
        let Some(place) = self.after.iter().position(|row| !is_cell(row) || row.cells.len() == 1)
        else {
            return self.rest.at_the_end(false);
        };
        match self.known {
            _ if !is_cell(&self.after[place]) => Some(false),
            Some(shape) => Some(!self.is_board(Grid::column(shape))?),
            None => Some(true),
        }
    }

    /// Whether the lines after the first begin with a board in this form.
    fn is_board(&self, grid: Grid) -> Option<bool> {
        grid.starts_with_board(self.after, self.rest)
    }
}
