//! The framer for a list or an object that runs over several lines.

use super::comments::before_comment;
use super::lines::MAX_DOCUMENT;
use super::words::{CLOSING, OPENING, words};
use crate::error::{Error, ParseError, Result};

/// The lines so far of a record whose first bracket is still open.
#[derive(Debug)]
pub(super) struct Document {
    pub(super) first_line: u64,
    /// Its lines as they came, and without their comments.
    pub(super) lines: Vec<String>,
    pub(super) text: String,
    open_brackets: isize,
    /// The lines in a row that were each complete, with no comma after them.
    complete_lines: u8,
}

/// What a document is, after one more line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Closed,
    /// Its lines stand for themselves: the first was cut short, or they are the rows of a grid.
    Lines,
}

impl Document {
    /// The document that this line opens, if it does. A title may leave a parenthesis open.
    pub(super) fn opened_by(line: u64, whole: &str, bare: &str) -> Option<Self> {
        let has_bracket = bare.contains(['[', '{']) || bare.trim_start().starts_with('(');
        let open_brackets = if has_bracket { open_brackets(bare) } else { 0 };
        (open_brackets > 0).then(|| Self {
            first_line: line,
            lines: vec![whole.to_owned()],
            text: bare.to_owned(),
            open_brackets,
            complete_lines: 0,
        })
    }

    pub(super) fn push(&mut self, whole: &str) -> Result<State> {
        let bare = before_comment(whole).unwrap_or_default();
        self.lines.push(whole.to_owned());
        self.text.extend(["\n", bare]);
        let opened = open_brackets(bare);
        self.open_brackets += opened;
        if !bare.trim().is_empty() {
            let is_complete = opened == 0
                && !bare.starts_with(char::is_whitespace)
                && !bare.trim_end().ends_with([',', ';']);
            self.complete_lines = if is_complete { self.complete_lines + 1 } else { 0 };
        }
        if self.text.len() + self.lines.len() > MAX_DOCUMENT {
            // A list with a board on each line can be read as it comes.
            let is_list = !self.text.contains(':')
                && self.lines.iter().take(9).any(|line| words(line).count() > 1);
            let cause = ParseError::LineTooLong { limit: MAX_DOCUMENT };
            return if is_list { Ok(State::Lines) } else { Err(self.error(cause)) };
        }
        Ok(match self.complete_lines {
            _ if self.open_brackets <= 0 => State::Closed,
            // No list has two items with nothing between them.
            2.. => State::Lines,
            _ => State::Open,
        })
    }

    /// The input ends. Unless just one record was cut short, nobody can say how many are lost.
    pub(super) fn end(&self) -> Result<()> {
        let lines = self.text.lines().filter(|line| !line.trim().is_empty()).count();
        if lines > 1 + usize::from(self.complete_lines) {
            return Err(self.error(ParseError::OpenBracket));
        }
        Ok(())
    }

    fn error(&self, cause: ParseError) -> Error {
        Error::BadLine { line: self.first_line, cause }
    }
}

/// How many more brackets it opens than it closes, outside strings.
pub(super) fn open_brackets(line: &str) -> isize {
    let mut open = 0;
    let mut is_quoted = false;
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            _ => open += isize::from(OPENING.contains(&c)) - isize::from(CLOSING.contains(&c)),
        }
    }
    open
}
