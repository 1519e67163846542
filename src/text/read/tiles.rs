//! From a board's cells to its shape and its tiles.

use super::cells::{Cells, LETTER};
use crate::error::ParseError;
use crate::puzzle::{Board, MAX_CELLS, Shape};
use crate::text::Spelling;

/// A row of a grid has at most this many cells.
const WIDEST_ROW: usize = MAX_CELLS / 2;

impl Cells {
    /// Whether a line with these cells is a board, rather than a row of a grid.
    pub(super) fn is_whole(&self, known: Option<Shape>) -> bool {
        self.rows > 1 || self.len() > WIDEST_ROW || known.map(Shape::cells) == Some(self.len())
    }

    pub(super) fn is_board(&self, known: Option<Shape>) -> bool {
        self.to_board(known).is_ok()
    }

    pub(super) fn to_board(&self, known: Option<Shape>) -> Result<Board, ParseError> {
        Ok(Board::from_permutation(self.shape(known)?, self.tiles()?))
    }

    pub(super) fn spelling(&self) -> Spelling {
        if self.has_letters && !self.has_numbers { Spelling::Letters } else { Spelling::Rows }
    }

    /// The shape that the rows give, if there are rows.
    pub(super) fn own_shape(&self) -> Option<Shape> {
        let layers = self.layers.max(1);
        Shape::new(self.width, self.rows / layers, layers).ok()
    }

    fn shape(&self, known: Option<Shape>) -> Result<Shape, ParseError> {
        let cells = self.len();
        let own = if self.rows > 1 { self.own_shape() } else { None };
        match (known, own) {
            // The layers of a box may be stacked as rows, or each be one row.
            (Some(shape), Some(own))
                if own.depth() == 1
                    && cells == shape.cells()
                    && [shape.width(), cells / shape.depth()].contains(&own.width()) =>
            {
                Ok(shape)
            }
            (Some(expected), Some(actual)) if expected != actual && self.tiles().is_ok() => {
                Err(ParseError::WrongShape { expected, actual })
            }
            (Some(shape), _) if cells != shape.cells() => {
                Err(ParseError::WrongSize { shape, cells })
            }
            (Some(shape), _) | (None, Some(shape)) => Ok(shape),
            (None, None) if cells == 9 => Ok(Shape::EIGHT_PUZZLE),
            (None, None) if cells == 16 => Ok(Shape::FIFTEEN_PUZZLE),
            (None, None) if cells == 12 && self.has_letters => Ok(Shape::UVA),
            (None, None) => Err(ParseError::UnknownShape { cells }),
        }
    }

    /// The blank is 0 or a mark, else the highest tile. Among numbers, letters go on from 10.
    pub(super) fn tiles(&self) -> Result<[u8; MAX_CELLS], ParseError> {
        let before_letters = if self.is_mixed() { 9 } else { 0 };
        let (mut tiles, mut seen) = ([0; MAX_CELLS], 0_u32);
        for (tile, &value) in tiles.iter_mut().zip(&self.values) {
            let number = value % LETTER + value / LETTER * before_letters;
            *tile = if value == 0 { self.len() as u8 } else { number } - 1;
            seen |= 1 << (*tile).min(31);
        }
        if seen + 1 != 1 << self.len() {
            return Err(self.misfit(seen.trailing_ones() as u8 + 1));
        }
        Ok(tiles)
    }

    /// The first value that is out of range or repeated, in whose place `missing` should be.
    #[cold]
    fn misfit(&self, missing: u8) -> ParseError {
        if self.is_mixed() {
            return ParseError::MixedNames;
        }
        let (cells, values): (usize, Vec<u8>) =
            (self.len(), self.values.iter().map(|value| value % LETTER).collect());
        let name = |value: u8| match value {
            0 => "the blank".to_owned(),
            _ => self.spelling().tile(value - 1),
        };
        let blank_is_missing = usize::from(missing) == cells && !self.has_letters;
        let missing = name(if blank_is_missing { 0 } else { missing });
        let highest = cells - usize::from(values.contains(&0));
        if let Some(&value) = values.iter().find(|&&value| usize::from(value) > highest) {
            return ParseError::NoSuchTile { tile: name(value), cells, missing };
        }
        let repeated = (1..cells).find(|&at| values[..at].contains(&values[at]));
        ParseError::Repeated { tile: name(values[repeated.unwrap_or_default()]), missing }
    }
}
