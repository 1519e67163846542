//! Choosing once how boards are laid out, and their shape: both are the first good board's.

use std::borrow::Borrow;

use super::cells::{Cell, mostly_repeat};
use super::grids::{Grid, join};
use super::piece::{Kind, Piece, Rest};
use crate::error::{Error, ParseError, Result};
use crate::puzzle::{MAX_CELLS, Shape};

/// If so many lines have no good board, they are all bad, and the search begins anew.
const MAX_HELD: usize = 256;
/// A longer line is a row of a grid only if the next line goes on from it.
const WIDEST_PLAIN_ROW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// The form of a board that takes several lines.
    pub(super) grid: Grid,
    /// The first board is on one line, so a line that is no row is a record by itself.
    pub(super) is_by_lines: bool,
}

impl Layout {
    fn lines(shape: Shape) -> Self {
        Self { grid: Grid::rows(shape), is_by_lines: true }
    }

    fn grids(grid: Grid) -> Self {
        Self { grid, is_by_lines: false }
    }
}

/// Holds the pieces back until one of them begins a good board.
#[derive(Debug, Default)]
pub(super) struct Chooser {
    pub(super) held: Vec<Piece>,
    /// So many of them are known to begin none.
    ruled_out: usize,
}

/// The pieces so far. Its questions get `None` until it can tell.
struct Head<'a> {
    pieces: &'a [Piece],
    known: Option<Shape>,
    rest: Rest,
}

impl Chooser {
    /// The layout, once it is clear. Bad records that are whole whatever it is go to `out` at once.
    pub(super) fn choose(
        &mut self,
        known: Option<Shape>,
        rest: Rest,
        out: &mut Vec<Piece>,
    ) -> Result<Option<Layout>> {
        let rest = if self.held.len() > MAX_HELD { Rest::Nothing } else { rest };
        loop {
            let head = Head { pieces: &self.held, known, rest };
            while self.ruled_out < self.held.len() {
                let line = self.held[self.ruled_out].line;
                match head.layout_at(self.ruled_out) {
                    None => break,
                    Some(Ok(None)) => self.ruled_out += 1,
                    Some(Ok(layout)) => return Ok(layout),
                    Some(Err(cause)) => return Err(Error::BadLine { line, cause }),
                }
                if head.bad_record().is_some_and(|len| len <= self.ruled_out)
                    && rest != Rest::Nothing
                {
                    break;
                }
            }
            let is_hopeless = rest == Rest::Nothing && !self.held.is_empty();
            let len = head.bad_record().filter(|&len| len <= self.ruled_out);
            let Some(len) = len.or(is_hopeless.then(|| head.block())) else { return Ok(None) };
            let rows: Vec<Piece> = self.held.drain(..len).collect();
            self.ruled_out -= len;
            let mut record = join(&rows, len > 1 && rows.iter().all(|row| row.cells.len() == 1));
            if record.shape(known).is_some() {
                // It is a board by itself, but the lines around it may be more of it.
                record.cells.fault = Some(ParseError::UnknownShape { cells: record.cells.len() });
            }
            out.push(record);
        }
    }
}

/// Whether a piece is a record by itself, and no row of a grid.
pub(super) fn is_whole(
    pieces: &[impl Borrow<Piece>],
    at: usize,
    known: Option<Shape>,
    rest: Rest,
) -> Option<bool> {
    let piece = pieces[at].borrow();
    let cells = &piece.cells;
    let is_long = cells.len() > WIDEST_PLAIN_ROW;
    if let Some(shape) = known {
        return Some(Grid::rows(shape).is_whole(piece));
    } else if piece.kind != Kind::Line {
        return Some(piece.kind == Kind::Record);
    }
    let is_board = piece.shape(None).is_some();
    let before = at.checked_sub(1).map(|before| pieces[before].borrow());
    if !is_long && !is_board || before.is_some_and(|before| goes_on(before, piece)) {
        return Some(false);
    }
    match pieces.get(at + 1) {
        Some(next) => Some(!goes_on(piece, next.borrow())),
        None if rest == Rest::Awaited && is_long && (is_board || !may_be_wide_row(piece)) => {
            Some(true)
        }
        None => rest.at_the_end(true),
    }
}

/// Whether two lines look like rows of one grid, as they have other tiles.
fn goes_on(row: &Piece, next: &Piece) -> bool {
    let tiles: Vec<Cell> = row.cells.iter().collect();
    let is_alike = match row.cells.len().max(next.cells.len()) > WIDEST_PLAIN_ROW {
        true => {
            may_be_wide_row(row)
                && may_be_wide_row(next)
                && tiles.len().abs_diff(next.cells.len()) <= 1
        }
        false => row.kind == Kind::Line && next.kind != Kind::Record,
    };
    is_alike && next.label.is_empty() && !mostly_repeat(next.cells.iter(), &tiles)
}

/// Whether it is distinct numbers, but for one cell. Letters run out before a box is so wide.
fn may_be_wide_row(piece: &Piece) -> bool {
    let mut numbers: Vec<u16> = Vec::new();
    numbers.extend(piece.cells.iter().filter_map(|cell| match cell {
        Cell::Number(number) => Some(number),
        _ => None,
    }));
    numbers.sort_unstable();
    numbers.dedup();
    piece.kind == Kind::Line && numbers.len() + 2 >= piece.cells.len() && piece.cells.has_numbers()
}

impl Head<'_> {
    /// The layout of the good board that begins at this piece, if one does.
    fn layout_at(&self, at: usize) -> Option<Result<Option<Layout>, ParseError>> {
        if is_whole(self.pieces, at, self.known, self.rest)? {
            let cells = &self.pieces[at].cells;
            if self.known.is_none()
                && cells.len() > MAX_CELLS
                && cells.resembles_board()
                && distinct(&self.pieces[at..=at]) > MAX_CELLS
            {
                return Some(Err(ParseError::BoxTooLarge));
            }
            return Some(Ok(self.pieces[at].shape(self.known).map(Layout::lines)));
        }
        for is_column in [false, true] {
            let grid = match self.known {
                Some(shape) => Ok(self.known_grid_at(at, Grid { shape, is_column })?),
                None => self.grid_at(at, is_column)?,
            };
            if grid != Ok(None) {
                return Some(grid.map(|grid| grid.map(Layout::grids)));
            }
        }
        Some(Ok(None))
    }

    /// Where the shape is known, enough rows in a row show the layout, even if their board is bad.
    fn known_grid_at(&self, at: usize, grid: Grid) -> Option<Option<Grid>> {
        let rows = &self.pieces[at..self.pieces.len().min(at + grid.height())];
        if !rows.iter().all(|row| grid.is_row(row)) {
            return Some(None);
        } else if rows.len() < grid.height() {
            return self.rest.at_the_end(None);
        }
        // Numbers of two digits in a column look like rows of two.
        let may_be_column =
            grid.shape.width() == 2 && rows.iter().all(|row| row.cells.lone.is_some());
        let is_board = join(rows, grid.is_column).cells.is_board(self.known);
        Some((is_board || grid.is_column || !may_be_column).then_some(grid))
    }

    /// The rows of a board have each tile once, so it ends where tiles repeat.
    fn grid_at(&self, at: usize, is_column: bool) -> Option<Result<Option<Grid>, ParseError>> {
        let rows = &self.pieces[at..self.end_of_run(at, is_column)?];
        if distinct(rows) > MAX_CELLS && rows.iter().all(may_be_wide_row) {
            return Some(Err(ParseError::BoxTooLarge));
        }
        let Some(shape) = join(rows, is_column).shape(None).filter(|_| rows.len() > 1) else {
            return Some(Ok(None));
        };
        let end = at + rows.len();
        let tiles = tiles_of(rows, is_column);
        let before = at.checked_sub(1).map(|before| &self.pieces[before]);
        let lacks_rows = before.is_some_and(|before| {
            rows[0].label.is_empty()
                && before.kind == Kind::Line
                && (!before.is_before_gap || before.cells.len() == rows[0].cells.len())
                && !mostly_repeat(
                    tiles_of(std::slice::from_ref(before), is_column).into_iter(),
                    &tiles,
                )
        });
        // Some rows of a damaged grid may be a board by themselves, but hardly a square one.
        let is_sure = shape.width() == shape.height() && shape.cells() > 4
            || self.is_boundary(at) && self.is_boundary(end)
            || self.is_twin(end, rows, is_column)?;
        if lacks_rows || !is_sure {
            return Some(Ok(None));
        }
        Some(self.with_layers(shape, rows, end)?.map(|shape| Some(Grid { shape, is_column })))
    }

    /// Empty lines that divide a grid evenly make layers, unless they may be there by chance.
    fn with_layers(
        &self,
        flat: Shape,
        rows: &[Piece],
        end: usize,
    ) -> Option<Result<Shape, ParseError>> {
        let layers: Vec<&[Piece]> = rows.split_inclusive(|row| row.is_before_gap).collect();
        let is_even = layers.iter().all(|layer| layer.len() == layers[0].len());
        let layered = Shape::new(flat.width(), layers[0].len(), layers.len());
        Some(
            match layered
                .ok()
                .filter(|layered| is_even && layered.depth() > 1 && rows.len() == flat.height())
            {
                None => Ok(flat),
                Some(layered) if layered == Shape::UVA && end == self.pieces.len() => Ok(layered),
                Some(layered) => {
                    let next = self.pieces.get(end..end + layers[0].len() + 1);
                    let next = next.map(Some).or(self.rest.at_the_end(None))?;
                    match next.map(|next| next[layers[0].len() - 1].is_before_gap) {
                        Some(true) => Ok(layered),
                        _ => Err(ParseError::MayBeLayers { flat, layered }),
                    }
                }
            },
        )
    }

    /// The end of the rows from `at` on that repeat no earlier row's tiles.
    fn end_of_run(&self, at: usize, is_column: bool) -> Option<usize> {
        let mut tiles: Vec<Cell> = Vec::new();
        for (place, row) in self.pieces.iter().enumerate().skip(at) {
            let own = tiles_of(std::slice::from_ref(row), is_column);
            let is_row = row.kind == Kind::Line
                && !row.is_no_value()
                && (!is_column || row.cells.lone.is_some());
            let is_new = !mostly_repeat(own.iter().copied(), &tiles);
            if !is_row
                || !is_new
                || place > at && !row.label.is_empty()
                || tiles.len() > 2 * MAX_CELLS
            {
                return Some(place);
            }
            tiles.extend(own);
            // Rows that are bad already need not wait for those after an empty line.
            let has_repeat = (1..tiles.len()).any(|at| tiles[..at].contains(&tiles[at]));
            if row.is_before_gap
                && (has_repeat || row.cells.fault.is_some() || !self.is_boundary(at))
            {
                return Some(place + 1);
            }
        }
        let rows = &self.pieces[at..];
        let is_typed = self.rest == Rest::Awaited
            && rows.last().is_some_and(|last| last.is_before_gap)
            && rows.iter().rev().skip(1).all(|row| !row.is_before_gap)
            && rows.len() > 1
            && (rows.len() == rows[0].cells.len() || tiles.iter().any(|tile| tile.is_blank()))
            && join(rows, is_column).shape(None).is_some();
        (is_typed || self.rest == Rest::Nothing).then_some(self.pieces.len())
    }

    /// Whether nothing joins the piece at this place to the one before.
    fn is_boundary(&self, at: usize) -> bool {
        let Some(before) = at.checked_sub(1).map(|before| &self.pieces[before]) else {
            return true;
        };
        before.is_before_gap
            || before.kind == Kind::Record
            || self
                .pieces
                .get(at)
                .is_none_or(|piece| piece.kind == Kind::Record || !piece.label.is_empty())
    }

    /// Whether as many rows from `at` on are a board too.
    fn is_twin(&self, at: usize, rows: &[Piece], is_column: bool) -> Option<bool> {
        match self.pieces.get(at..at + rows.len()) {
            Some(next) => {
                Some(join(next, is_column).shape(None) == join(rows, is_column).shape(None))
            }
            None => self.rest.at_the_end(false),
        }
    }

    /// The number of first pieces that are one record in any layout, if they begin no good board.
    fn bad_record(&self) -> Option<usize> {
        self.pieces.first()?;
        if is_whole(self.pieces, 0, self.known, self.rest)? {
            return Some(1);
        }
        let len = self.block();
        let is_grid = len > 1 && self.pieces[len - 1].is_before_gap && self.known.is_none();
        is_grid.then_some(len)
    }

    /// The number of first pieces that look like the rows of one grid.
    fn block(&self) -> usize {
        let most = self.known.map_or(usize::MAX, |shape| Grid::rows(shape).height());
        let joins = |&at: &usize| {
            !self.is_boundary(at)
                && is_whole(self.pieces, at, self.known, Rest::Nothing) == Some(false)
                && (at > 1 || goes_on(&self.pieces[0], &self.pieces[1]))
        };
        1 + (1..self.pieces.len().min(most)).take_while(joins).count()
    }
}

fn tiles_of(rows: &[Piece], is_column: bool) -> Vec<Cell> {
    let tiles = |row: &Piece| match row.cells.lone.filter(|_| is_column) {
        Some(cell) => vec![cell],
        None => row.cells.iter().collect(),
    };
    rows.iter().flat_map(tiles).collect()
}

fn distinct(rows: &[Piece]) -> usize {
    tiles_of(rows, false).into_iter().collect::<std::collections::HashSet<Cell>>().len()
}
