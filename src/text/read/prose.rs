//! Telling words that were written for people from a board that may be damaged.

use super::cells::is_blank_mark;
use super::words::{error_value, separates, words};

/// What programs write where they have no value. It holds a board's place.
const NO_VALUE: [&str; 7] = ["n/a", "na", "nan", "nil", "none", "null", "error"];

pub(super) fn is_no_value(text: &str) -> bool {
    let first = text
        .split(|c: char| c != '/' && (separates(c) || c == '<' || c == '>'))
        .find(|word| !word.is_empty());
    first.is_some_and(|word| NO_VALUE.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

/// The line without its comment. In a title, `#` may stand before a number.
pub(super) fn before_comment(text: &str) -> &str {
    let is_comment = |rest: &str| {
        !rest[1..].starts_with(|c: char| c.is_ascii_digit()) && error_value(rest).is_none()
    };
    let start = text.match_indices('#').map(|(at, _)| at).find(|&at| is_comment(&text[at..]));
    &text[..start.unwrap_or(text.len())]
}

/// Whether it is one word, with no colon to mark it as a title.
pub(super) fn is_lone_word(text: &str) -> bool {
    !text.trim_matches(separates).contains(|c: char| separates(c) || c == ':')
}

/// Whether the line has a name, and nothing that may be a board or a row of one.
pub(super) fn is_title(text: &str) -> bool {
    if words(text).any(|word| error_value(word.text).is_some()) {
        return false;
    }
    let text = text.replace('#', " ");
    let all: Vec<&str> = words(&text).map(|word| word.text).collect();
    let is_number = |word: &&str| word.parse::<f64>().is_ok_and(f64::is_finite);
    let is_cell = |word: &&&str| {
        is_number(word)
            || matches!(word.as_bytes(), [b'A'..=b'P' | b'a'..=b'p'])
            || is_blank_mark(word)
    };
    let may_be_cells = 2 * all.iter().filter(is_cell).count() > all.len()
        || all.windows(3).any(|run| run.iter().all(is_number))
        || all.iter().any(|word| resembles_board(word, 6))
        || resembles_board(&text, 4)
        || is_lone_word(&text)
            && text.contains(|c: char| c.is_ascii_uppercase())
            && !text.contains(char::is_lowercase);
    all.iter().any(|word| is_name(word)) && !may_be_cells && !is_no_value(&text)
}

/// The label and the rest of a line such as `Start: 4 1 8` or `board = [...]`.
pub(super) fn split_label(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_once([':', '='])?;
    let is_label =
        is_title(&format!("{label}:")) || words(label).count() == 1 && label.trim().len() <= 4;
    let has_cells = words(rest).nth(1).is_some() || resembles_board(rest, 6);
    (is_label && has_cells && !is_title(rest)).then_some((label, rest))
}

/// Tiles are written all in capitals or all in small letters.
pub(super) fn is_capitalised(text: &str) -> bool {
    let text = text.split('#').next().unwrap_or(text);
    text.contains(char::is_uppercase) && text.contains(|c: char| c.is_lowercase() && c != 'x')
}

fn is_name(word: &str) -> bool {
    let starts_as_one =
        word.starts_with(char::is_alphabetic) && word.trim_end_matches(':').chars().count() > 1;
    starts_as_one
        || word.split(|c: char| !c.is_alphabetic()).any(|letters| letters.chars().count() > 2)
}

/// Whether it has at `least` so many letters and digits, three quarters of which are distinct tiles
/// of a board of that size.
fn resembles_board(text: &str, least: usize) -> bool {
    let symbols: Vec<u8> = text
        .bytes()
        .filter(u8::is_ascii_alphanumeric)
        .map(|byte| byte.to_ascii_uppercase())
        .collect();
    let letters =
        (b'A'..=b'Z').take(symbols.len()).filter(|letter| symbols.contains(letter)).count();
    let digits = (b'0'..=b'9').filter(|digit| symbols.contains(digit)).count();
    // Only hexadecimal has both.
    let tiles = if digits >= 7 { letters + digits } else { letters.max(digits) };
    symbols.len() >= least && 4 * tiles >= 3 * symbols.len()
}
