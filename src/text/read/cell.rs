//! One cell, and the words that spell cells.

use rustc_hash::FxHashSet;

use crate::puzzle::MAX_CELLS;

pub(super) const MARKS: &str = "xX_.*-?";

/// One cell, as typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Number(u16),
    /// `A` is 1.
    Letter(u16),
    /// The blank, written as no number.
    Mark,
    Unreadable,
}

impl Cell {
    /// The blank, unless the board has so many letters.
    pub(super) const X: Self = Self::Letter(24);
    pub(super) const ZERO: Self = Self::Number(0);

    pub(super) fn is_blank(self) -> bool {
        [Self::ZERO, Self::Mark, Self::X].contains(&self)
    }
}

/// Whether more than half of some cells are among the `earlier` ones. The rows of one board share
/// no tile, and two boards share all of theirs, so this tells them apart even with a cell damaged.
pub(super) fn mostly_repeat(cells: impl Iterator<Item = Cell>, earlier: &[Cell]) -> bool {
    let (mut all, mut repeated) = (0, 0);
    for cell in cells {
        all += 1;
        repeated += usize::from(cell != Cell::Unreadable && earlier.contains(&cell));
    }
    2 * repeated > all
}

pub(super) fn distinct(cells: impl Iterator<Item = Cell>) -> usize {
    cells.collect::<FxHashSet<Cell>>().len()
}

/// Where a word stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// It is the whole of its row.
    pub(super) is_alone: bool,
    /// The board has digits.
    pub(super) has_digits: bool,
}

/// A word is one cell, or a cell for each character. Digits run together only alone in a row.
pub(super) fn read_word(word: &str, place: Place, blank: Option<&str>, cells: &mut Vec<Cell>) {
    let is_float = word.contains('+') || word.contains(".0") || word == "-1";
    let may_be_number = is_float || !place.is_alone && !word.contains(['e', 'E']);
    let number = word.parse::<f64>().ok().filter(|number| may_be_number && number.is_finite());
    let is_marks = word.len() > 1 && word.chars().all(|c| MARKS.contains(c));
    let cell = match number {
        _ if blank.is_some_and(|blank| blank.eq_ignore_ascii_case(word)) => Cell::Mark,
        Some(-1.0) => Cell::Mark,
        Some(number) if number.fract() != 0.0 || number < 0.0 => Cell::Unreadable,
        Some(number) if number < 1e4 => Cell::Number(number as u16),
        // A spreadsheet takes a board in digits for a number.
        Some(number) if place.is_alone && number < 1e10 => {
            return read_characters(&number.to_string(), blank, cells);
        }
        Some(_) => Cell::Unreadable,
        None if ["None", "null"].contains(&word) || is_marks && !place.is_alone => Cell::Mark,
        None if place.has_digits && word.len() > 1 && (!place.is_alone || is_name(word)) => {
            Cell::Unreadable
        }
        None => return read_characters(word, blank, cells),
    };
    cells.push(cell);
}

/// Whether it is letters that no row in hexadecimal has.
fn is_name(word: &str) -> bool {
    word.chars().all(char::is_alphabetic) && word.contains(|c| matches!(c, 'g'..='w' | 'y' | 'z'))
}

fn read_characters(word: &str, blank: Option<&str>, cells: &mut Vec<Cell>) {
    let word = match blank.filter(|blank| !blank.is_empty()) {
        Some(blank) => &word.replacen(blank, "_", 1),
        None => word,
    };
    let read = |c: char| match c.to_ascii_uppercase() {
        letter @ 'A'..='Z' => Cell::Letter(letter as u16 - 'A' as u16 + 1),
        digit @ '0'..='9' => Cell::Number(digit as u16 - '0' as u16),
        // There is one blank, so a repeated mark was meant as something else.
        _ if !MARKS.contains(c) || word.find(c) != word.rfind(c) => Cell::Unreadable,
        // Beside a 0 it is a tile that nobody could make out, and no sign that tiles count from 0.
        '?' => Cell::ZERO,
        _ => Cell::Mark,
    };
    cells.extend(word.chars().take(MAX_CELLS + 1).map(read));
}
