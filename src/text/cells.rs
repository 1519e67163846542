//! From words to cells in rows, and from those to a board.

use arrayvec::ArrayVec;

use super::token::{self, Gap, Word};
use super::{ParseError, Spelling};
use crate::puzzle::{Board, MAX_CELLS, Shape};

/// A row of a grid has at most this many cells.
const WIDEST_ROW: usize = MAX_CELLS / 2;

const MARKS: &[u8] = b"xX_.*-?";
const BLANK_WORDS: [&str; 3] = ["-1", "None", "null"];

/// The tiles of a board or of a part of one, as typed.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    /// `A` and `1` are both 1. Zero and the marks are 0.
    values: ArrayVec<u8, MAX_CELLS>,
    has_letters: bool,
    has_numbers: bool,
    pub(super) width: usize,
    pub(super) rows: usize,
    layers: usize,
}

impl Cells {
    pub(super) fn read(line: &str) -> Result<Self, ParseError> {
        let mut words: ArrayVec<Word<'_>, MAX_CELLS> = ArrayVec::new();
        for word in token::words(line) {
            words.try_push(word).map_err(|_| ParseError::TooManyCells)?;
        }
        if marks_only_separate(&words) {
            words.iter_mut().for_each(|word| word.gap = Gap::Cell);
        }
        let mut cells = Self::default();
        for layer in words.chunk_by(|_, next| next.gap < Gap::Layer) {
            let rows_before = cells.rows;
            for row in layer.chunk_by(|_, next| next.gap < Gap::Row) {
                let start = cells.len();
                row.iter().try_for_each(|word| cells.push_word(word, row.len() == 1))?;
                cells.end_row(cells.len() - start)?;
            }
            if rows_before != cells.layers * (cells.rows - rows_before) {
                return Err(ParseError::RaggedLayers);
            }
            cells.layers += 1;
        }
        Ok(cells)
    }

    fn push_word(&mut self, word: &Word<'_>, alone: bool) -> Result<(), ParseError> {
        let unreadable = || ParseError::Unreadable { word: word.text.chars().take(24).collect() };
        let bytes = word.text.as_bytes();
        let is_marks = !alone && bytes.iter().all(|byte| MARKS.contains(byte));
        if is_marks || BLANK_WORDS.contains(&word.text) {
            return self.push(0);
        }
        if word.is_integer() && !alone {
            let number = word.text.parse().map_err(|_| unreadable())?;
            self.has_numbers |= number > 0;
            return self.push(number);
        }
        for &byte in bytes {
            self.push(match byte.to_ascii_uppercase() {
                letter @ b'A'..=b'P' => letter - b'A' + 1,
                digit @ b'1'..=b'9' if alone => digit - b'0',
                b'0' => 0,
                // There is one blank, so a repeated mark was meant as something else.
                _ if MARKS.contains(&byte) && word.text.matches(char::from(byte)).count() == 1 => 0,
                _ => return Err(unreadable()),
            })?;
        }
        self.has_letters |= bytes.iter().any(|byte| matches!(byte, b'A'..=b'P' | b'a'..=b'p'));
        self.has_numbers |= bytes.iter().any(|byte| matches!(byte, b'1'..=b'9'));
        Ok(())
    }

    fn push(&mut self, value: u8) -> Result<(), ParseError> {
        self.values.try_push(value).map_err(|_| ParseError::TooManyCells)
    }

    fn end_row(&mut self, width: usize) -> Result<(), ParseError> {
        if self.rows > 0 && width != self.width {
            return Err(ParseError::RaggedRows { expected: self.width, actual: width });
        }
        (self.width, self.rows) = (width, self.rows + 1);
        Ok(())
    }

    /// Adds the next row of a grid.
    pub(super) fn append(&mut self, row: &Self) -> Result<(), ParseError> {
        self.end_row(row.len())?;
        self.has_letters |= row.has_letters;
        self.has_numbers |= row.has_numbers;
        row.values.iter().try_for_each(|&value| self.push(value))
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Whether a line with these cells is a board, rather than a row of a grid.
    pub(super) fn is_whole(&self, known: Option<Shape>) -> bool {
        self.rows > 1 || self.len() > WIDEST_ROW || known.map(Shape::cells) == Some(self.len())
    }

    pub(super) fn is_side_of(&self, shape: Shape) -> bool {
        let side = |&value: &u8| [value.into(), value.into(), 1] == shape.sides();
        self.len() == 1 && !self.has_letters && self.values.iter().all(side)
    }

    pub(super) fn shares_a_tile_with(&self, other: &Self) -> bool {
        self.values.iter().any(|value| other.values.contains(value))
    }

    pub(super) fn spelling(&self) -> Spelling {
        if self.has_letters { Spelling::Letters } else { Spelling::Rows }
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

    /// The blank is 0 or a mark, else the highest tile.
    pub(super) fn tiles(&self) -> Result<[u8; MAX_CELLS], ParseError> {
        if self.has_letters && self.has_numbers {
            return Err(ParseError::MixedNames);
        }
        let (mut tiles, mut seen) = ([0; MAX_CELLS], 0_u32);
        for (tile, &value) in tiles.iter_mut().zip(&self.values) {
            *tile = if value == 0 { self.len() as u8 } else { value } - 1;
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
        let cells = self.len();
        let name = |value: u8| match value {
            0 => "the blank".to_owned(),
            _ => self.spelling().tile(value - 1),
        };
        let blank_is_missing = usize::from(missing) == cells && !self.has_letters;
        let missing = name(if blank_is_missing { 0 } else { missing });
        let highest = cells - usize::from(self.values.contains(&0));
        if let Some(&value) = self.values.iter().find(|&&value| usize::from(value) > highest) {
            return ParseError::NoSuchTile { tile: name(value), cells, missing };
        }
        let repeated = (1..cells).find(|&at| self.values[..at].contains(&self.values[at]));
        ParseError::Repeated { tile: name(self.values[repeated.unwrap_or_default()]), missing }
    }

    pub(super) fn to_board(&self, known: Option<Shape>) -> Result<Board, ParseError> {
        Ok(Board::from_permutation(self.shape(known)?, self.tiles()?))
    }
}

/// Whether row marks stand between single cells, as the semicolons of a spreadsheet do.
fn marks_only_separate(words: &[Word<'_>]) -> bool {
    let two_digit_tile = |word: &Word<'_>| matches!(word.text.as_bytes(), [b'1', b'0'..=b'6']);
    words.iter().skip(1).all(|word| word.gap > Gap::Cell)
        && (words.iter().any(|word| word.text.len() == 1) || words.iter().all(two_digit_tile))
}
