//! The one tokeniser: text becomes words, each with the gap before it.

/// What separates a word from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Cell,
    /// It ends a row, unless it stands between all cells.
    Semicolon,
    Row,
    Layer,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) gap: Gap,
}

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];

pub(super) fn ends_row(c: char) -> bool {
    matches!(c, '/' | ';') || CLOSING.contains(&c)
}

pub(super) fn is_box_drawing(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257F}')
}

pub(super) fn separates(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace()
            || ends_row(c)
            || OPENING.contains(&c)
            || is_box_drawing(c)
            || matches!(c, ',' | '|' | '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
            // What joined files and old editors leave behind: a byte-order mark, and Ctrl-Z.
            || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}'))
}

/// The words of a text. Of a printed call such as `array([1, 2])`, only the values are words.
pub(super) fn words(mut text: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        let mut gap = Gap::Cell;
        let mut is_argument = false;
        loop {
            let (between, rest) = text.split_at(text.find(|c: char| !separates(c))?);
            let word = rest.split(separates).next()?;
            gap = gap.max(gap_of(between));
            text = &rest[word.len()..];
            if text.starts_with('(') && is_name_of_call(word) {
                is_argument = true;
                continue;
            }
            // The bracket that closes a call around one value ends no row.
            text = text.strip_prefix(')').filter(|_| is_argument).unwrap_or(text);
            return Some(Word { text: without_bold(word), gap });
        }
    })
}

/// Whether it has a letter that no tile of up to 16 cells has, and that is no mark for the blank.
pub(super) fn is_name_of_call(word: &str) -> bool {
    word.contains(|c| matches!(c, 'q'..='w' | 'y' | 'z'))
}

/// Markdown sets a table's first row as `**4**`.
fn without_bold(word: &str) -> &str {
    let inner = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inner.filter(|inner| !inner.is_empty()).unwrap_or(word)
}

/// A doubled mark, as in `//` or `]]`, ends a layer, and so does an empty line. Two semicolons are
/// only an empty field.
fn gap_of(between: &str) -> Gap {
    let mut marks = between.chars().filter(|&c| ends_row(c));
    match (marks.next(), marks.next()) {
        (Some(first), Some(second)) if first == second && first != ';' => Gap::Layer,
        (Some(';'), _) => Gap::Semicolon,
        (Some(_), _) => Gap::Row,
        (None, _) if between.contains(',') => Gap::Cell,
        (None, _) => match between.matches('\n').count() {
            0 => Gap::Cell,
            1 => Gap::Row,
            _ => Gap::Layer,
        },
    }
}

/// Where `part`, which is a slice of `text`, begins in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
