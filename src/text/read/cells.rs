//! From words to cells in rows. Damaged text has cells too, so that it keeps its place.

use super::words::{Gap, Word, words};
use crate::error::ParseError;
use crate::puzzle::MAX_CELLS;
use crate::text::excerpt;

pub(super) const MARKS: &str = "xX_.*-?";
/// The first of these that a line has may leave a field empty.
const DELIMITERS: [char; 5] = [',', ';', '\t', '|', '│'];

/// `1` is 1, and `A` is 1 more than this. Zero and the marks are 0.
pub(super) const LETTER: u16 = 1 << 15;
/// The blank, unless the board has so many letters.
pub(super) const X: u16 = LETTER + 24;
const UNKNOWN: u16 = LETTER - 1;

/// The tiles of a board or of a part of one, as typed.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    pub(super) values: Vec<u16>,
    pub(super) width: usize,
    pub(super) rows: usize,
    pub(super) layers: usize,
    pub(super) fault: Option<ParseError>,
    /// The place of a row's one empty field, which is the blank if a cell is missing.
    pub(super) hole: Option<usize>,
    /// Its value as one cell of a column, if it can be one.
    pub(super) lone: Option<u16>,
}

impl Cells {
    pub(super) fn read(text: &str) -> Self {
        let all: Vec<Word<'_>> = words(text).take(2 * MAX_CELLS + 1).collect();
        let (mut cells, is_flat) = (Self::default(), marks_only_separate(&all));
        let among_numbers = text.contains(|c| matches!(c, '1'..='9'));
        for layer in all.chunk_by(|_, next| is_flat || next.gap < Gap::Layer) {
            let rows_before = cells.rows;
            for row in layer.chunk_by(|_, next| is_flat || next.gap < Gap::Row) {
                let (start, alone) = (cells.len(), row.len() == 1 && !is_flat);
                row.iter().for_each(|word| cells.push(word.text, alone, among_numbers));
                cells.end_row(cells.len() - start);
            }
            if rows_before != cells.layers * (cells.rows - rows_before) {
                cells.fault.get_or_insert(ParseError::RaggedLayers);
            }
            cells.layers += 1;
        }
        cells.lone = match (&cells.values[..], &all[..]) {
            (&[value], _) => Some(value).filter(|&value| value != UNKNOWN),
            (_, [word]) => word.text.parse().ok().filter(|&number| number <= 100),
            _ => None,
        };
        if cells.rows == 1 && cells.len() == all.len() && !cells.values.contains(&0) {
            cells.hole = empty_field(text);
        }
        cells
    }

    pub(super) fn bad(cause: ParseError) -> Self {
        Self { values: vec![UNKNOWN], width: 1, rows: 1, fault: Some(cause), ..Self::default() }
    }

    /// A word is one cell, or a cell for each character. Digits run together only `alone` in a row.
    fn push(&mut self, word: &str, alone: bool, among_numbers: bool) {
        let (start, is_mark) = (self.len(), |c: char| MARKS.contains(c));
        let is_float = word.contains('+') || word.contains(".0") || word == "-1";
        let number = word.parse::<f64>().ok().filter(|number| number.is_finite());
        let of_char = |c: char| match c.to_ascii_uppercase() {
            letter @ 'A'..='Z' => LETTER + 1 + (letter as u16 - 'A' as u16),
            digit @ '0'..='9' => digit as u16 - '0' as u16,
            // There is one blank, so a repeated mark was meant as something else.
            _ if is_mark(c) && word.find(c) == word.rfind(c) => 0,
            _ => UNKNOWN,
        };
        match number.filter(|_| is_float || !alone && !word.contains(['e', 'E'])) {
            Some(number) if number.fract() == 0.0 && (-1.0..1e4).contains(&number) => {
                self.values.push(number as u16);
            }
            // A spreadsheet takes a board in digits for a number.
            Some(number) if alone && number.fract() == 0.0 && number < 1e10 => {
                self.values.extend(number.to_string().chars().map(of_char))
            }
            Some(_) => self.values.push(UNKNOWN),
            None if ["None", "null"].contains(&word) => self.values.push(0),
            None if !alone && word.len() > 1 && word.chars().all(is_mark) => self.values.push(0),
            None if !alone && among_numbers && word.len() > 1 => self.values.push(UNKNOWN),
            None => self.values.extend(word.chars().take(MAX_CELLS + 1).map(of_char)),
        }
        if self.values[start..].contains(&UNKNOWN) {
            self.fault.get_or_insert(ParseError::Unreadable { word: excerpt(word) });
        }
    }

    pub(super) fn end_row(&mut self, width: usize) {
        match (self.rows, self.width) {
            (0, _) => self.width = width,
            (_, expected) if width == expected => {}
            (_, expected) => {
                _ = self.fault.get_or_insert(ParseError::RaggedRows { expected, actual: width })
            }
        }
        self.rows += 1;
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether it is one row of so many cells, if need be with its empty field.
    pub(super) fn fits(&self, len: usize) -> bool {
        self.rows == 1 && (self.len() == len || self.hole.is_some() && self.len() + 1 == len)
    }

    /// The values, with the blank in the empty field if that makes `len` of them.
    pub(super) fn filled_to(&self, len: usize) -> Vec<u16> {
        let mut values = self.values.clone();
        if let Some(hole) = self.hole.filter(|_| self.len() + 1 == len) {
            values.insert(hole.min(self.len()), 0);
        }
        values
    }

    pub(super) fn has_letters(&self) -> bool {
        self.values.iter().any(|&value| value > LETTER && value != X)
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.values.iter().any(|value| (1..UNKNOWN).contains(value))
    }

    /// The number of its values that `other` has too.
    pub(super) fn shared_with(&self, other: &Self) -> usize {
        self.values
            .iter()
            .filter(|&&value| value != UNKNOWN && other.values.contains(&value))
            .count()
    }
}

/// The place of a line's empty field, if it has just one. Bars at its ends are a border.
fn empty_field(line: &str) -> Option<usize> {
    let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter))?;
    let inner = line.trim().strip_prefix(['|', '│']).and_then(|rest| rest.strip_suffix(delimiter));
    let sizes = inner.unwrap_or(line).split(delimiter).map(|field| words(field).take(2).count());
    let mut odd = sizes.enumerate().filter(|&(_, words)| words != 1);
    let (place, words) = odd.next()?;
    (words == 0 && odd.next().is_none() && !line.contains(['[', '(', '{'])).then_some(place)
}

/// Whether row marks stand between single cells, as the semicolons of a spreadsheet do. Rows of
/// two digits look the same, but repeat no digit.
fn marks_only_separate(all: &[Word<'_>]) -> bool {
    let is_one_cell =
        |text: &str| text.len() == 1 || text.contains(".0") || ["-1", "100"].contains(&text);
    let digits = || all.iter().flat_map(|word| word.text.bytes());
    let are_numbers = || {
        all.iter().all(|word| matches!(word.text.as_bytes(), [b'1'..=b'9', b'0'..=b'9']))
            && (digits().enumerate()).any(|(at, digit)| {
                usize::from(digit - b'0') > 2 * all.len()
                    || digits().take(at).any(|other| other == digit)
            })
    };
    all.len() > 1
        && all[1..].iter().all(|word| word.gap > Gap::Cell)
        && (all.iter().any(|word| is_one_cell(word.text)) || are_numbers())
}
