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
fn separates(c: char) -> bool {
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
    line.starts_with('#') || line.starts_with("//") || line.len() >= 3 && line.chars().all(in_rule)
}

/// The words of a line, up to any comment.
#[inline]
pub(super) fn words(mut line: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        let start = line.find(|c: char| !separates(c))?;
        let (between, rest) = line.split_at(start);
        let end = rest.find(|c: char| separates(c) || c == '#').unwrap_or(rest.len());
        let text = &rest[..end];
        line = &rest[end..];
        (!text.is_empty()).then(|| Word { text, gap: gap(between) })
    })
}

/// A doubled mark, as in `//` or `]]`, ends a layer. Two semicolons are only an empty field.
fn gap(between: &str) -> Gap {
    let mut marks = between.chars().filter(|&c| ends_row(c));
    match (marks.next(), marks.next()) {
        (None, _) => Gap::Cell,
        (Some(first), Some(second)) if first == second && first != ';' => Gap::Layer,
        _ => Gap::Row,
    }
}
