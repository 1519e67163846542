//! The words that are written for people: comments, titles, labels, and the sizes that they name.

use super::cells::MARKS;
use super::words::{is_box_drawing, separates, words};
use crate::puzzle::Shape;

/// Whether it is what programs and spreadsheets write where they have no value.
pub(super) fn is_no_value(text: &str) -> bool {
    let mut all = text.split(|c: char| c != '/' && (separates(c) || c == '<' || c == '>'));
    let Some(word) = all.find(|word| !word.is_empty()) else {
        return ["[]", "()", "{}"].iter().any(|empty| text.replace(' ', "").contains(empty));
    };
    let is_error = word.ends_with(['!', '?']) || word.contains('/') || word == "#NV";
    let is_in_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let names = ["inf", "infinity", "n/a", "na", "nan", "nil", "none", "null", "error"];
    word.starts_with('#') && is_error && is_in_capitals
        || names.iter().any(|name| word.eq_ignore_ascii_case(name))
            && !all.any(|word| word.len() == 1)
}

/// The line without its comment, or `None` if it is only a comment or the rule of a drawn grid.
pub(super) fn before_comment(line: &str) -> Option<&str> {
    let is_comment = |&at: &usize| {
        let after_digits = line[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let numbers_a_case =
            after_digits.len() < line.len() - at - 1 && after_digits.starts_with([':', '=']);
        !(numbers_a_case && at > 0 || is_no_value(&line[at..]))
    };
    let text =
        &line[..line.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(line.len())];
    let (bare, in_rule) = (text.trim_start(), |c: char| "-+=| ".contains(c) || is_box_drawing(c));
    let is_rule = bare.len() >= 3 && bare.chars().all(in_rule);
    (!(is_rule || bare.starts_with("//") || bare.is_empty() && text != line)).then_some(text)
}

/// Whether the text has a name, and nothing that may be a board or a row of one.
pub(crate) fn is_title(text: &str) -> bool {
    let all: Vec<&str> = words(text).map(|word| word.text).collect();
    let is_number = |word: &&str| word.parse::<f64>().is_ok_and(f64::is_finite);
    let is_cell = |word: &&&str| {
        is_number(word)
            || word.len() == 1 && word.contains(|c: char| c.is_alphabetic() || MARKS.contains(c))
    };
    let may_be_cells = 2 * all.iter().filter(is_cell).count() > all.len()
        || all.windows(3).any(|run| run.iter().all(is_number))
        || all.iter().any(|word| resembles_board(word, 6))
        || resembles_board(text, 4)
        || matches!(all[..], [word] if word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()));
    names(text).next().is_some() && !may_be_cells && !is_no_value(text)
}

/// Its words of two letters or more, and those that number a column, as `c0` does.
pub(super) fn names(text: &str) -> impl Iterator<Item = &str> {
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic) && word.chars().count() > 1;
    text.split(|c: char| !c.is_alphanumeric()).filter(is_name)
}

/// The letters of a title or a label, which those of a numbered series share.
pub(super) fn stem(text: &str) -> String {
    text.split([':', '='])
        .find(|part| !part.is_empty())
        .unwrap_or_default()
        .matches(char::is_alphabetic)
        .collect()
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

/// Whether a label's value stands for a board, sound or not.
pub(super) fn holds_cells(value: &str) -> bool {
    is_no_value(value)
        || (words(value).nth(1).is_some() || resembles_board(value, 6)) && !is_title(value)
}

/// The values of a line such as `Case 1: [...] goal=[...]`, each with its label, which may be empty.
pub(super) fn labelled(text: &str) -> Vec<(&str, &str)> {
    let size = text.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let is_label = |label: &str| {
        is_title(&format!("{label}:"))
            || !sizes(label).is_empty() && words(label).count() < 8
            || words(label).count() == 1 && label.trim().len() <= 6
    };
    let first = text.split_once([':', '=']).filter(|(label, _)| is_label(label));
    let (mut label, mut rest) =
        size.filter(|(size, _)| size.parse::<Shape>().is_ok()).or(first).unwrap_or(("", text));
    let mut values: Vec<(&str, &str)> = Vec::new();
    while let Some((before, after)) = rest.split_once([':', '='])
        && let Some(name) = before.trim_end_matches([' ', '"', '\'']).rsplit(separates).next()
        && name.starts_with(char::is_alphabetic)
    {
        values.push((label, &before[..before.rfind(name).unwrap_or(0)]));
        (label, rest) = (name, after);
    }
    values.push((label, rest));
    values
}

/// The boxes that a text names, as in `8x2` or `width: 8, height: 2`.
pub(super) fn sizes(text: &str) -> Vec<Shape> {
    let text = text.to_lowercase().replace(" x ", "x").replace(" × ", "x");
    let all: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric() && c != '×')
        .filter(|word| !word.is_empty())
        .collect();
    let side = |names: &[&str]| {
        all.windows(2).find_map(|pair| pair[1].parse().ok().filter(|_| names.contains(&pair[0])))
    };
    let sides = side(&["width", "cols", "columns"]).zip(side(&["height", "rows"]));
    let by_sides = sides
        .and_then(|(width, height)| Shape::new(width, height, side(&["depth"]).unwrap_or(1)).ok());
    all.iter().filter_map(|word| word.parse().ok()).chain(by_sides).collect()
}
