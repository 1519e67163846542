//! From words to cells in rows.

use arrayvec::ArrayVec;

use super::words::{Gap, Word, words};
use crate::error::ParseError;
use crate::puzzle::MAX_CELLS;
use crate::text::excerpt;

const MARKS: &[u8] = b"xX_.*-?";
const BLANK_WORDS: [&str; 3] = ["-1", "None", "null"];
/// The first of these that a line has may leave a field empty.
const DELIMITERS: [char; 5] = [',', ';', '\t', '|', '│'];

/// Marks a value that was written as a letter.
pub(super) const LETTER: u8 = 128;

/// The tiles of a board or of a part of one, as typed.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    /// `1` is 1, and `A` is 1 with [`LETTER`]. Zero and the marks are 0.
    pub(super) values: ArrayVec<u8, MAX_CELLS>,
    pub(super) has_letters: bool,
    pub(super) has_numbers: bool,
    pub(super) width: usize,
    pub(super) rows: usize,
    pub(super) layers: usize,
    /// The place of a row's one empty field, which is the blank if a cell is missing.
    hole: Option<u8>,
    /// Whether a row before had an empty field too, which makes all of them mere padding.
    had_hole: bool,
    /// It is two digits alone, which may be one cell.
    is_two_digits: bool,
}

impl Cells {
    pub(super) fn read(line: &str) -> Result<Self, ParseError> {
        let mut all: ArrayVec<Word<'_>, MAX_CELLS> = ArrayVec::new();
        for word in words(line) {
            all.try_push(word).map_err(|_| ParseError::TooManyCells)?;
        }
        let mut cells = Self::of_words(&all)?;
        cells.is_two_digits =
            matches!(all[..], [word] if word.text.len() == 2 && word.is_integer());
        if cells.rows == 1 && cells.len() == all.len() && !cells.values.contains(&0) {
            cells.hole = empty_field(line);
        }
        Ok(cells)
    }

    pub(super) fn of_words(all: &[Word<'_>]) -> Result<Self, ParseError> {
        let (mut cells, is_flat) = (Self::default(), marks_only_separate(all));
        for layer in all.chunk_by(|_, next| is_flat || next.gap < Gap::Layer) {
            let rows_before = cells.rows;
            for row in layer.chunk_by(|_, next| is_flat || next.gap < Gap::Row) {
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

    /// A word is one cell, or a cell for each character. Digits run together only `alone` in a row.
    fn push_word(&mut self, word: &Word<'_>, alone: bool) -> Result<(), ParseError> {
        let unreadable = || ParseError::Unreadable { word: excerpt(word.text) };
        let bytes = word.text.as_bytes();
        if !alone && bytes.iter().all(|byte| MARKS.contains(byte))
            || BLANK_WORDS.contains(&word.text)
        {
            return self.push(0);
        }
        if word.is_integer() && !alone {
            return self.push(
                word.text.parse().ok().filter(|&number| number < LETTER).ok_or_else(unreadable)?,
            );
        }
        if let Some(number) = decimal(word.text, alone) {
            let is_cell = number.fract() == 0.0 && (-1.0..LETTER.into()).contains(&number);
            return self.push(is_cell.then_some(number as u8).ok_or_else(unreadable)?);
        }
        bytes.iter().try_for_each(|&byte| {
            self.push(match byte.to_ascii_uppercase() {
                letter @ b'A'..=b'P' => LETTER + letter_value(letter),
                digit @ b'1'..=b'9' if alone => digit - b'0',
                b'0' => 0,
                // There is one blank, so a repeated mark was meant as something else.
                _ if MARKS.contains(&byte) && word.text.matches(char::from(byte)).count() == 1 => 0,
                _ => return Err(unreadable()),
            })
        })
    }

    #[inline]
    fn push(&mut self, value: u8) -> Result<(), ParseError> {
        self.has_letters |= value >= LETTER;
        self.has_numbers |= (1..LETTER).contains(&value);
        self.values.try_push(value).map_err(|_| ParseError::TooManyCells)
    }

    fn end_row(&mut self, width: usize) -> Result<(), ParseError> {
        if self.rows > 0 && width != self.width {
            return Err(ParseError::RaggedRows { expected: self.width, actual: width });
        }
        (self.width, self.rows) = (width, self.rows + 1);
        Ok(())
    }

    /// The grid with one more row.
    pub(super) fn with_row(&self, row: &Self) -> Result<Self, ParseError> {
        if self.rows == 0 {
            return Ok(row.clone());
        }
        let had_hole = self.had_hole || self.hole.is_some();
        let mut grid =
            if row.hole.is_none() { self.clone().filled_to(row.len()) } else { self.clone() };
        let row = if had_hole { row.clone() } else { row.clone().filled_to(grid.width) };
        (grid.hole, grid.had_hole) = (None, had_hole || row.hole.is_some());
        grid.end_row(row.len())?;
        row.values.iter().try_for_each(|&value| grid.push(value))?;
        Ok(grid)
    }

    /// The row with the blank in its empty field, if that gives it `len` cells.
    #[inline]
    pub(super) fn filled_to(mut self, len: usize) -> Self {
        if self.len() + 1 == len
            && len <= MAX_CELLS
            && let Some(hole) = self.hole.take()
        {
            self.values.insert(usize::from(hole).min(self.len()), 0);
            self.width = len;
        }
        self
    }

    /// The line as one cell of a column, if it can be.
    pub(super) fn as_one_cell(&self) -> Option<Self> {
        let value = match self.values[..] {
            [value] => value,
            [tens, units] if self.is_two_digits => 10 * tens + units,
            _ => return None,
        };
        let mut cell = Self { width: 1, rows: 1, ..Self::default() };
        cell.push(value).ok().map(|()| cell)
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub(super) fn is_mixed(&self) -> bool {
        self.has_letters && self.has_numbers
    }

    /// Whether its letters could be a few words, and not the tiles that they spell.
    pub(super) fn may_be_prose(&self) -> bool {
        self.has_letters && (self.has_numbers || self.len() <= MAX_CELLS / 2)
    }

    pub(super) fn shares_a_tile_with(&self, other: &Self) -> bool {
        self.values.iter().any(|value| other.values.contains(value))
    }
}

pub(super) fn is_blank_mark(word: &str) -> bool {
    matches!(word.as_bytes(), [byte] if MARKS.contains(byte))
}

fn letter_value(capital: u8) -> u8 {
    capital - b'A' + 1
}

/// A number with a point or an exponent, as in `4.` or `4E+00`. Alone in its row, `7.8` is three cells.
#[inline]
fn decimal(word: &str, alone: bool) -> Option<f64> {
    let starts_as_one = word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let is_float = || word.contains('+') || word.contains(if alone { ".0" } else { "." });
    (starts_as_one && is_float()).then(|| word.parse().ok())?
}

/// The place of a line's empty field, if it has just one. Bars at its ends are a border.
fn empty_field(line: &str) -> Option<u8> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))?;
    let inner = match delimiter {
        '|' | '│' => line
            .trim()
            .strip_prefix(delimiter)
            .and_then(|rest| rest.strip_suffix(delimiter))
            .unwrap_or(line),
        _ => line,
    };
    let is_empty = |field: &str| field.trim().trim_matches('"').is_empty();
    let mut empty = (0..=u8::MAX).zip(inner.split(delimiter)).filter(|(_, field)| is_empty(field));
    let is_plain = inner.split(delimiter).all(|field| words(field).nth(1).is_none())
        && !line.contains(['[', '(', '{', '#']);
    empty.next().filter(|_| empty.next().is_none() && is_plain).map(|(place, _)| place)
}

/// Whether row marks stand between single cells, as the semicolons of a spreadsheet do.
fn marks_only_separate(all: &[Word<'_>]) -> bool {
    let two_digit_tile = |word: &Word<'_>| matches!(word.text.as_bytes(), [b'1', b'0'..=b'6']);
    let is_one_cell = |word: &Word<'_>| word.text.len() == 1 || decimal(word.text, true).is_some();
    all.len() > 1
        && all[1..].iter().all(|word| word.gap > Gap::Cell)
        && (all.iter().any(is_one_cell) || all.iter().all(two_digit_tile))
}
