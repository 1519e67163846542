//! What the reader gives back.

use crate::error::ParseError;
use crate::puzzle::Board;
use crate::text::Spelling;

/// One board of the input, or one failed attempt at a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    line: u64,
    board: Result<Board, Box<ParseError>>,
    goal: Option<Box<Board>>,
    spelling: Spelling,
}

impl Entry {
    #[inline]
    pub(super) fn new(line: u64, board: Result<Board, ParseError>, spelling: Spelling) -> Self {
        Self { line, board: board.map_err(Box::new), goal: None, spelling }
    }

    /// The entry for a board and its goal, which is bad if either is.
    pub(super) fn with_goal(self, goal: Self) -> Self {
        match goal.board {
            _ if self.board.is_err() => self,
            Ok(goal) => Self { goal: Some(goal.into()), ..self },
            Err(_) => goal,
        }
    }

    /// The entry for a good board that cannot be answered. A bad one keeps its own cause.
    pub(super) fn refused(self, cause: ParseError) -> Self {
        if self.board.is_ok() { Self::new(self.line, Err(cause), self.spelling) } else { self }
    }

    /// Its line, from 1: the first line of a grid, or the line at fault.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The board.
    ///
    /// # Errors
    /// Why the text is no board.
    #[inline]
    pub fn board(&self) -> Result<&Board, &ParseError> {
        self.board.as_ref().map_err(|cause| &**cause)
    }

    /// A good board's own goal, if boards are read in [pairs](crate::BoardReader::pairs).
    #[inline]
    pub fn goal(&self) -> Option<&Board> {
        self.goal.as_deref()
    }

    /// How to write to whoever typed it: in letters or in numbers.
    #[inline]
    pub fn spelling(&self) -> Spelling {
        self.spelling
    }
}

/// The titles, labels and headers of names that a reader has passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// The line of the first.
    pub first_line: u64,
    /// Its text.
    pub first: String,
    /// How many there were.
    pub count: u64,
}

impl Skipped {
    /// Counts one more.
    pub(super) fn add(skipped: &mut Option<Self>, line: u64, text: &str) {
        skipped
            .get_or_insert_with(|| Self { first_line: line, first: text.to_owned(), count: 0 })
            .count += 1;
    }
}
