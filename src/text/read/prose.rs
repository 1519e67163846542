//! Telling the words that are written for people from cells.

use super::cell::{Cell, MARKS};
use super::cells::Cells;
use super::keys::column_names;
use super::words::{offset, separates, words};
use crate::error::ParseError;
use crate::puzzle::Shape;

/// What programs and spreadsheets write where they have no board.
const NO_VALUE: [&str; 14] = [
    "false",
    "killed",
    "undefined",
    "inf",
    "infinity",
    "invalid",
    "missing",
    "n/a",
    "na",
    "nan",
    "nil",
    "none",
    "null",
    "unsolvable",
];
/// How their reports of a failure begin.
const FAILURES: [&str; 11] = [
    "error",
    "exception",
    "failed",
    "failure",
    "no solution",
    "not found",
    "segmentation fault",
    "time out",
    "timed out",
    "timeout",
    "traceback",
];

/// Whether it stands in the place of a value, as `NaN`, `#DIV/0!`, `[]` or `error: timeout` do.
pub(super) fn is_no_value(text: &str) -> bool {
    let (first_part, after_colon) = text.split_once(':').unwrap_or((text, "no colon"));
    let parts = first_part.split(|c: char| c != '/' && (separates(c) || c == '<' || c == '>'));
    let mut all = parts.filter(|word| !word.is_empty()).peekable();
    let Some(word) = all.peek() else {
        let empties = ["[]", "()", "{}"];
        let text = text.replace(' ', "");
        return text == "\"\"" || empties.iter().any(|empty| text.contains(empty));
    };
    let is_in_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let is_error = word.ends_with(['!', '?']) || word.contains('/') || *word == "#NV";
    if word.starts_with('#') && is_error && is_in_capitals {
        return true;
    }
    // `Unsolvable:` is a title over some boards.
    let is_title = after_colon.trim().is_empty();
    let start = &text[offset(text, word)..];
    // The words must end there, as `FAILEDBCGHJK` is a board.
    let begins_with = |words: &&str| {
        start.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
            && !start[words.len()..].starts_with(char::is_alphanumeric)
    };
    FAILURES.iter().any(begins_with)
        || !is_title && all.all(|word| NO_VALUE.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

/// Whether it is directions, which no board is: those have more letters than these four.
pub(super) fn is_moves(text: &str) -> bool {
    let is_count = |c: char| c.is_ascii_digit() || separates(c);
    text.chars().all(|c| "UDLRudlr".contains(c) || is_count(c))
        && text.contains(['U', 'R', 'u', 'r'])
        && text.matches(char::is_alphabetic).count() > 5
}

/// Whether the text has a name, and nothing that may be a board or a row of one.
pub(super) fn is_title(text: &str) -> bool {
    let all: Vec<&str> = words(text).map(|word| word.text).collect();
    let is_number = |word: &&str| word.parse::<f64>().is_ok_and(f64::is_finite);
    let is_cell = |word: &&&str| {
        is_number(word)
            || word.len() == 1 && word.contains(|c: char| c.is_alphabetic() || MARKS.contains(c))
    };
    let is_capitals =
        |word: &str| word.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit());
    let is_name = |word: &str| word.starts_with(char::is_alphabetic) && word.chars().count() > 1;
    let names = || all.iter().filter(|word| word.contains(char::is_alphabetic));
    let is_failure = !text.ends_with(':') && names().all(|name| is_no_value(name));
    let may_be_cells = 2 * all.iter().filter(is_cell).count() > all.len()
        || all.windows(3).any(|run| run.iter().all(is_number))
        || all.iter().any(|word| has_distinct_tiles(word, 6))
        || has_distinct_tiles(text, 4)
        || matches!(all[..], [word] if is_capitals(word));
    text.split(|c: char| !c.is_alphanumeric()).any(is_name)
        && !may_be_cells
        && !is_failure
        && !is_no_value(text)
}

/// Whether a line is a title, though it can be read as these cells. Some words are made of tiles,
/// as `Goal` and `game 2` are, and some rows of letters look like words.
pub(super) fn is_words(text: &str, cells: &Cells, known: Option<Shape>) -> bool {
    let last_letter = known.map_or(0, Shape::cells).max(16) as u16;
    let is_past_the_last = |cell: Cell| {
        matches!(cell, Cell::Letter(letter) if letter > last_letter) && cell != Cell::X
    };
    let is_capitalised =
        text.contains(char::is_uppercase) && text.contains(|c: char| c.is_lowercase() && c != 'x');
    let is_odd = is_capitalised
        || matches!(cells.fault, Some(ParseError::Unreadable { .. } | ParseError::HashSign))
        || cells.iter().any(is_past_the_last)
        || cells.has_letters() && cells.has_numbers() && words(text).nth(1).is_some();
    is_odd && is_title(text) && !cells.is_board(known)
}

/// The letters of a title or a label before its number, which those of a numbered series share.
pub(super) fn stem(text: &str) -> String {
    let name = text.split([':', '=']).find(|part| !part.is_empty()).unwrap_or_default();
    let mut parts = name.split(|c: char| c.is_ascii_digit());
    let name = parts.find(|part| part.contains(char::is_alphabetic)).unwrap_or_default();
    name.matches(char::is_alphabetic).collect::<String>().to_lowercase()
}

/// Whether a header numbers its columns in another order than they stand, as `c0,c1,c10,c2` does.
pub(super) fn is_header_out_of_order(text: &str) -> bool {
    let column = |name: &str| {
        let digits: String = name.matches(|c: char| c.is_ascii_digit()).collect();
        Some((stem(name), digits.parse::<u64>().ok()?))
    };
    let columns: Vec<(String, u64)> = column_names(text).filter_map(column).collect();
    let is_step_back = |pair: &[(String, u64)]| pair[0].0 == pair[1].0 && pair[0].1 > pair[1].1;
    columns.len() >= 4
        && columns.iter().all(|(name, _)| !name.is_empty())
        && columns.windows(2).any(is_step_back)
}

/// Whether it has at `least` so many letters and digits, three quarters of which are distinct tiles
/// of a board of that size.
fn has_distinct_tiles(text: &str, least: usize) -> bool {
    let symbols = text.bytes().filter(u8::is_ascii_alphanumeric);
    let symbols: Vec<u8> = symbols.map(|byte| byte.to_ascii_uppercase()).collect();
    let letters =
        (b'A'..=b'Z').take(symbols.len()).filter(|letter| symbols.contains(letter)).count();
    let digits = (b'0'..=b'9').filter(|digit| symbols.contains(digit)).count();
    // Only hexadecimal has both.
    let tiles = if digits >= 7 { letters + digits } else { letters.max(digits) };
    symbols.len() >= least && 4 * tiles >= 3 * symbols.len()
}
