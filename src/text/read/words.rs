//! The one tokeniser: a line becomes words, each knowing what kind of gap came before it.

/// What separates a word from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Cell,
    Row,
    Layer,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) gap: Gap,
}

impl Word<'_> {
    pub(super) fn is_integer(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

#[inline]
fn ends_row(c: char) -> bool {
    matches!(c, '/' | ';' | ']' | ')' | '}')
}

#[inline]
fn is_box_drawing(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257F}')
}

#[inline]
pub(super) fn separates(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace()
            || ends_row(c)
            || is_box_drawing(c)
            || matches!(c, ',' | '|' | '[' | '(' | '{' | '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
            // What joined files and old editors leave behind: a byte-order mark, and Ctrl-Z.
            || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}'))
}

/// Whether a line holds only a comment or the rule of a drawn grid. Unlike an empty line, it
/// does not end a grid.
pub(super) fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    let in_rule = |c: char| matches!(c, '-' | '+' | '=' | '|' | ' ') || is_box_drawing(c);
    line.starts_with('#') && error_value(line).is_none()
        || line.starts_with("//")
        || line.len() >= 3 && line.chars().all(in_rule)
}

/// The spreadsheet's error that `text` starts with, as `#N/A` or `#VALUE!`. It is no comment.
pub(super) fn error_value(text: &str) -> Option<&str> {
    let word = text.split(|c: char| c != '/' && separates(c)).next()?;
    let is_in_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let is_error = word.ends_with(['!', '?']) || word.contains('/') || word == "#NV";
    (word.starts_with('#') && is_in_capitals && is_error).then_some(word)
}

/// The words of a line, up to any comment. Of a printed call such as `array([1, 2], dtype=int8)`,
/// only the values are words.
#[inline]
pub(super) fn words(mut line: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        let (mut gap, mut is_argument) = (Gap::Cell, false);
        loop {
            let (between, rest) = line.split_at(line.find(|c: char| !separates(c))?);
            let text = match rest.find(|c: char| separates(c) || c == '#') {
                Some(0) => error_value(rest)?,
                end => &rest[..end.unwrap_or(rest.len())],
            };
            (gap, line) = (gap.max(gap_of(between)), &rest[text.len()..]);
            if gap > Gap::Cell && between.contains(']') && text.contains('=') {
                return None;
            } else if line.starts_with('(') && is_function(text) {
                is_argument = true;
            } else {
                // The bracket that closes a call around one value ends no row.
                line = line.strip_prefix(')').filter(|_| is_argument).unwrap_or(line);
                return Some(Word { text, gap });
            }
        }
    })
}

/// Whether it is a name, and not tiles, which end at P.
fn is_function(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.contains(|c| matches!(c, 'q'..='w' | 'y' | 'z'))
}

/// A doubled mark, as in `//` or `]]`, ends a layer. Two semicolons are only an empty field.
fn gap_of(between: &str) -> Gap {
    let mut marks = between.chars().filter(|&c| ends_row(c));
    match (marks.next(), marks.next()) {
        (None, _) => Gap::Cell,
        (Some(first), Some(second)) if first == second && first != ';' => Gap::Layer,
        _ => Gap::Row,
    }
}
