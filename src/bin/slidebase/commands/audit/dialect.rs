//! How to talk to a solver.

use slidebase::{Answer, Board, Failure, Notation, Puzzle, Spelling};

use crate::files;
use crate::sheet::{Sheet, filled_lines};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// The judge's format: a count first, and a heading over each answer
    Uva,
    /// A board a line, and an answer a line
    Lines,
    /// One board a run; a grid has a size line first
    Single,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum AnswerKind {
    /// The moves
    Moves,
    /// Their number: the first integer in the answer
    Length,
}

/// What a solver reads and writes.
pub struct Dialect {
    pub puzzle: Puzzle,
    pub protocol: Protocol,
    pub spelling: Spelling,
    pub notation: Notation,
    pub kind: AnswerKind,
    /// Its words for an unsolvable board, in lower case.
    pub unsolvable: String,
}

impl Dialect {
    /// Boards as an input file.
    pub fn list(&self, boards: &[Board]) -> String {
        files::board_list(
            (self.protocol == Protocol::Uva).then_some(boards.len()),
            boards,
            self.spelling,
        )
    }

    /// The input of one run.
    pub fn question(&self, boards: &[Board]) -> String {
        if (self.protocol, self.spelling) != (Protocol::Single, Spelling::Grid) {
            return self.list(boards);
        }
        let shape = self.puzzle.shape();
        let size = match (shape.width(), shape.height(), shape.depth()) {
            (width, height, 1) if width == height => width.to_string(),
            (width, height, 1) => format!("{height} {width}"),
            _ => shape.to_string(),
        };
        format!("{size}\n{}\n", self.list(boards).trim_end())
    }

    pub fn answers(&self, boards: &[Board], output: &str) -> Result<Vec<Answer>, Failure> {
        let is_empty =
            |board: &Board| self.kind == AnswerKind::Moves && board == self.puzzle.goal();
        let sheet = match self.protocol {
            Protocol::Uva => Sheet::under_headings(output, boards.len()),
            Protocol::Lines => {
                Sheet::by_line(output, &boards.iter().map(is_empty).collect::<Vec<bool>>())
            }
            Protocol::Single => Sheet { answers: vec![output], flaw: None },
        };
        match sheet.flaw {
            Some(flaw) => Err(Failure::Garbled(flaw)),
            None => Ok(sheet.answers.iter().map(|text| self.answer(text)).collect()),
        }
    }

    fn answer(&self, text: &str) -> Answer {
        if has_words(&text.to_lowercase(), &self.unsolvable) {
            return Answer::Unsolvable;
        }
        let unreadable =
            || Answer::Unreadable(format!("{:.40}", filled_lines(text).next().unwrap_or_default()));
        match self.kind {
            AnswerKind::Moves => self.notation.read(text, self.puzzle.shape(), self.spelling),
            AnswerKind::Length => first_integer(text).map_or_else(unreadable, Answer::Length),
        }
    }
}

/// Whether `words` stand in `text` other than as part of a longer word or number.
fn has_words(text: &str, words: &str) -> bool {
    text.match_indices(words).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    })
}

fn first_integer(text: &str) -> Option<i64> {
    let (before, from_digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let number: i64 = from_digits.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    Some(if before.ends_with('-') { -number } else { number })
}
