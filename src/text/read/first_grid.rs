//! Whether a good grid begins at some line, while the layout is still open.

use super::cell::{Cell, distinct, mostly_repeat};
use super::grids::{Grid, join};
use super::layout::Found;
use super::neighbours::is_boundary;
use super::piece::{Kind, Piece, Rest};
use crate::error::ParseError;
use crate::puzzle::{MAX_CELLS, Shape};

/// The pieces so far, and the place of a first row. Its questions get `None` until it can tell.
pub(super) struct FirstGrid<'a> {
    pub(super) pieces: &'a [Piece],
    pub(super) at: usize,
    pub(super) is_column: bool,
    pub(super) rest: Rest,
}

impl FirstGrid<'_> {
    /// Where the shape is known, enough rows in a row show the layout, even if their board is bad.
    pub(super) fn of_shape(&self, shape: Shape) -> Option<Found> {
        let grid = Grid { shape, is_column: self.is_column };
        let lines = &self.pieces[self.at..];
        if !grid.starts_with_rows(lines, self.rest)? {
            return Some(Found::NoBoard);
        }
        let rows = &lines[..grid.height()];
        // Numbers of two digits in a column look like rows of two.
        let may_be_column = !self.is_column && rows.iter().all(|row| row.cells.lone.is_some());
        let is_clear = !may_be_column || grid.board(rows).is_some();
        Some(if is_clear { Found::grid(grid) } else { Found::NoBoard })
    }

    /// The rows of a board have each tile once, so it ends where tiles repeat.
    pub(super) fn of_any_shape(&self) -> Option<Found> {
        let end = self.end_of_new_tiles()?;
        let rows = &self.pieces[self.at..end];
        if distinct(self.tiles(rows).into_iter()) > MAX_CELLS {
            return Some(Found::Refusal(ParseError::BoxTooLarge));
        }
        let Some(shape) = self.shape_of(rows).filter(|_| !self.lacks_row_above(rows)) else {
            return Some(Found::NoBoard);
        };
        // Some rows of a damaged grid may be a board by themselves, but hardly a square one.
        let is_square = shape.width() == shape.height() && shape.cells() > 4;
        let stands_apart = is_boundary(self.pieces, self.at) && is_boundary(self.pieces, end);
        if !is_square && !stands_apart && self.shape_of(self.next(end, rows.len())?) != Some(shape)
        {
            return Some(Found::NoBoard);
        }
        self.with_layers(shape, rows)
    }

    /// Empty lines that divide a grid evenly make layers, unless they may be there by chance.
    fn with_layers(&self, flat: Shape, rows: &[Piece]) -> Option<Found> {
        let layers: Vec<&[Piece]> = rows.split_inclusive(|row| row.is_before_gap).collect();
        let height = layers[0].len();
        let is_even = !self.is_column && layers.iter().all(|layer| layer.len() == height);
        let layered = Shape::new(flat.width(), height, layers.len()).ok();
        let Some(layered) = layered.filter(|layered| is_even && layered.depth() > 1) else {
            return Some(Found::grid(Grid { shape: flat, is_column: self.is_column }));
        };
        let end = self.at + rows.len();
        let is_meant = match self.next(end, height + 1)? {
            [.., last, _] => last.is_before_gap,
            _ => layered == Shape::UVA && end == self.pieces.len(),
        };
        Some(match is_meant {
            true => Found::grid(Grid::rows(layered)),
            false => Found::Refusal(ParseError::MayBeLayers { flat, layered }),
        })
    }

    /// The end of the rows that repeat no earlier row's tiles.
    fn end_of_new_tiles(&self) -> Option<usize> {
        let mut tiles: Vec<Cell> = Vec::new();
        for (place, row) in self.pieces.iter().enumerate().skip(self.at) {
            let own = self.tiles(std::slice::from_ref(row));
            let is_row = self.may_be_row(row);
            let is_next = place > self.at && !row.label.is_empty();
            if !is_row || is_next || own.is_empty() || mostly_repeat(own.iter().copied(), &tiles) {
                return Some(place);
            }
            tiles.extend(own);
            // Only a grid that is good so far goes on after an empty line.
            let is_good = || {
                is_boundary(self.pieces, self.at)
                    && !tiles.contains(&Cell::Unreadable)
                    && distinct(tiles.iter().copied()) == tiles.len()
            };
            if row.is_before_gap && !is_good() || tiles.len() > 2 * MAX_CELLS {
                return Some(place + 1);
            }
        }
        let is_typed = self.rest == Rest::Awaited && self.is_typed(&tiles);
        (is_typed || self.rest == Rest::Nothing).then_some(self.pieces.len())
    }

    /// Whether the rows are a board and then an empty line, as from someone who waits for its answer.
    fn is_typed(&self, tiles: &[Cell]) -> bool {
        let rows = &self.pieces[self.at..];
        let is_whole = |shape: Shape| {
            shape.width() == shape.height() || tiles.iter().any(|tile| tile.is_blank())
        };
        rows.iter().position(|row| row.is_before_gap) == Some(rows.len() - 1)
            && self.shape_of(rows).is_some_and(is_whole)
    }

    /// Whether the line above has other tiles, and so may be one more row of the same grid.
    fn lacks_row_above(&self, rows: &[Piece]) -> bool {
        let [.., above] = &self.pieces[..self.at] else { return false };
        let is_apart = above.is_before_gap && above.cells.len() != rows[0].cells.len();
        let own = self.tiles(std::slice::from_ref(above));
        self.may_be_row(above)
            && !is_apart
            && rows[0].label.is_empty()
            && !mostly_repeat(own.into_iter(), &self.tiles(rows))
    }

    /// Whether a line is cells, about as many as the first row has.
    fn may_be_row(&self, line: &Piece) -> bool {
        let is_alike = line.cells.len().abs_diff(self.pieces[self.at].cells.len()) <= 1;
        line.kind == Kind::Line && !line.is_no_value() && is_alike
    }

    /// So many pieces from `start` on, or none if the input has fewer.
    fn next(&self, start: usize, count: usize) -> Option<&[Piece]> {
        self.pieces.get(start..start + count).or(self.rest.at_the_end(&[]))
    }

    fn shape_of(&self, rows: &[Piece]) -> Option<Shape> {
        join(rows, self.is_column).shape(None).filter(|_| rows.len() > 1)
    }

    fn tiles(&self, rows: &[Piece]) -> Vec<Cell> {
        match self.is_column {
            true => rows.iter().filter_map(|row| row.cells.lone).collect(),
            false => rows.iter().flat_map(|row| row.cells.iter()).collect(),
        }
    }
}
