//! One run of a solver: what it replied, and what a report may quote of it.

use super::{Failure, Transcript};
use crate::judge::AnswerStyle;
use crate::puzzle::{Board, Puzzle};
use crate::text::{Answer, Spelling};

/// What came of giving a solver some boards, for [`SolverAudit::examine`](crate::SolverAudit::examine).
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) replies: Result<Vec<Reply>, Failure>,
    pub(super) transcript: Transcript,
}

impl Run {
    /// The run with a reply for each board, or with this failure.
    pub fn new(replies: Result<Vec<Reply>, Failure>, transcript: Transcript) -> Self {
        Self { replies, transcript }
    }
}

/// What a solver says about one board. It is made from text, which the audit reads, or from an
/// [`Answer`].
#[derive(Clone, Debug)]
pub struct Reply(Result<Answer, String>);

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self(Ok(answer))
    }
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self(Err(text))
    }
}

impl Reply {
    pub(super) fn read(
        &self,
        style: &AnswerStyle,
        puzzle: &Puzzle,
        board: &Board,
        spelling: Spelling,
    ) -> Answer {
        match &self.0 {
            Ok(answer) => answer.clone(),
            Err(text) => style.read(text, puzzle, board, spelling),
        }
    }

    /// Whether it is small enough to keep, to be read again under another convention.
    pub(super) fn is_brief(&self) -> bool {
        self.0.as_ref().err().is_none_or(|text| text.len() <= 1 << 12)
    }
}
