//! From words to cells in rows. Damaged text has cells too, so that it keeps its place.

use super::cell::{Cell, Place, read_word};
use super::words::{Gap, OPENING, Word, ends_row, offset, words};
use crate::error::ParseError;
use crate::puzzle::MAX_CELLS;
use crate::text::excerpt;

/// The first of these that a row has may leave a field empty.
const DELIMITERS: [char; 5] = [',', ';', '\t', '|', '│'];
/// No more words than this are read, which is enough to see that they are too many.
pub(super) const MAX_WORDS: usize = 2 * MAX_CELLS + 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) cells: Vec<Cell>,
    /// The place of its one empty field, which is the blank if a cell is missing.
    pub(super) empty_field: Option<usize>,
}

/// The cells of a board, or of a part of one.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    pub(super) rows: Vec<Row>,
    /// The places where a layer ends and another begins.
    pub(super) layer_breaks: usize,
    pub(super) fault: Option<ParseError>,
    /// What it is as one cell of a column, if it can be one: `12` is else a row of two.
    pub(super) lone: Option<Cell>,
    /// Its first mark may be that of a list's item.
    pub(super) may_have_bullet: bool,
}

impl Cells {
    /// `blank` is the user's own text for the blank.
    pub(super) fn read(text: &str, blank: Option<&str>) -> Self {
        let all: Vec<Word<'_>> = words(text).take(MAX_WORDS).collect();
        let mut cells = Self::from_words(&all, blank);
        if cells.has_numbers() && text.contains("N/A") {
            cells.fault = Some(unreadable("N/A"));
        }
        let is_one_row = cells.rows.len() == 1;
        let rows = all.chunk_by(|_, next| is_one_row || next.gap == Gap::Cell);
        for (row, words) in cells.rows.iter_mut().zip(rows) {
            if row.cells.len() == words.len() && !row.cells.iter().any(|cell| cell.is_blank()) {
                row.empty_field = empty_field(row_text(text, words, is_one_row), blank);
            }
        }
        cells
    }

    pub(super) fn from_words(all: &[Word<'_>], blank: Option<&str>) -> Self {
        let mut cells = Self::default();
        let is_one_row = marks_only_separate(all);
        let has_digits = all.iter().any(|word| word.text.contains(|c| matches!(c, '1'..='9')));
        let mut heights: Vec<usize> = Vec::new();
        for layer in all.chunk_by(|_, next| is_one_row || next.gap < Gap::Layer) {
            let rows_before = cells.rows.len();
            for words in layer.chunk_by(|_, next| is_one_row || next.gap == Gap::Cell) {
                let place = Place { is_alone: words.len() == 1, has_digits };
                let mut row = Row::default();
                for word in words {
                    read_word(word.text, place, blank, &mut row.cells);
                    if cells.fault.is_none() && row.cells.contains(&Cell::Unreadable) {
                        cells.fault = Some(unreadable(word.text));
                    }
                }
                cells.rows.push(row);
            }
            heights.push(cells.rows.len() - rows_before);
        }
        if heights.iter().any(|&height| height != heights[0]) {
            cells.fault.get_or_insert(ParseError::RaggedLayers);
        }
        cells.may_have_bullet = all.first().is_some_and(|first| ["-", "*"].contains(&first.text));
        cells.layer_breaks = heights.len().saturating_sub(1);
        if let [word] = all {
            let mut one: Vec<Cell> = Vec::new();
            read_word(word.text, Place { is_alone: false, has_digits: true }, blank, &mut one);
            cells.lone = one.pop().filter(|cell| match cell {
                Cell::Number(number) => usize::from(*number) <= MAX_CELLS,
                cell => *cell != Cell::Unreadable,
            });
        }
        cells
    }

    pub(super) fn one_row(cells: Vec<Cell>) -> Self {
        Self { rows: vec![Row { cells, empty_field: None }], ..Self::default() }
    }

    pub(super) fn bad(cause: ParseError) -> Self {
        Self { fault: Some(cause), ..Self::one_row(vec![Cell::Unreadable]) }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Cell> + Clone {
        self.rows.iter().flat_map(|row| &row.cells).copied()
    }

    pub(super) fn len(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }

    /// Whether it is one row of so many cells, if need be with its empty field.
    pub(super) fn fits(&self, len: usize) -> bool {
        matches!(&self.rows[..], [row] if row.fits(len))
    }

    pub(super) fn has_letters(&self) -> bool {
        self.iter().any(|cell| matches!(cell, Cell::Letter(_)) && cell != Cell::X)
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.iter().any(|cell| matches!(cell, Cell::Number(1..)))
    }
}

impl Row {
    pub(super) fn fits(&self, len: usize) -> bool {
        self.cells.len() == len || self.empty_field.is_some() && self.cells.len() + 1 == len
    }
}

fn unreadable(word: &str) -> ParseError {
    match word {
        "#" => ParseError::HashSign,
        _ => ParseError::Unreadable { word: excerpt(word) },
    }
}

/// The text of the row that has these words, with its empty fields.
fn row_text<'t>(text: &'t str, row: &[Word<'_>], is_only_row: bool) -> &'t str {
    let is_bound =
        |c: char| (ends_row(c) || OPENING.contains(&c) || c == '\n') && !(is_only_row && c == ';');
    let first = offset(text, row[0].text);
    let last = offset(text, row[row.len() - 1].text);
    let start = text[..first].rfind(is_bound).map_or(0, |at| at + 1);
    let end = text[last..].find(is_bound).map_or(text.len(), |at| last + at);
    &text[start..end]
}

/// The place of a row's empty field, if it has just one. Bars at its ends are a border.
fn empty_field(row: &str, blank: Option<&str>) -> Option<usize> {
    let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| row.contains(delimiter)) else {
        // Spaces are no fields, unless the user says that the blank is one, or nothing.
        let blank = blank.filter(|blank| blank.trim().is_empty())?;
        let padded = format!(" {row} ");
        let (before, _) = padded.split_once(&format!(" {blank} "))?;
        return Some(words(before).count());
    };
    let inner = row.trim().strip_prefix(['|', '│']).and_then(|rest| rest.strip_suffix(delimiter));
    let sizes = inner.unwrap_or(row).split(delimiter).map(|field| words(field).take(2).count());
    let mut odd = sizes.enumerate().filter(|&(_, words)| words != 1);
    let (place, words) = odd.next()?;
    (words == 0 && odd.next().is_none()).then_some(place)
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
    let is_uneven = || {
        all[1..].iter().all(|word| word.gap == Gap::Semicolon)
            && all.iter().any(|word| word.text.len() != all[0].text.len())
    };
    all.len() > 1
        && all[1..].iter().all(|word| word.gap > Gap::Cell)
        && (all.iter().any(|word| is_one_cell(word.text)) || are_numbers() || is_uneven())
}
