//! What the solver under test hands back from one run: its replies, and a transcript to quote.

use std::time::Duration;

use super::{Failure, Transcript};
use crate::puzzle::{Answer, Board, Puzzle};
use crate::text::Spelling;
use crate::verify::judge::AnswerStyle;

/// The most bytes of a reply that is kept, to be read again under another goal or notation.
const MAX_BRIEF_REPLY: usize = 1 << 12;
/// A run may last this many times its time-out on the clock.
const CLOCK_FACTOR: u32 = 10;

/// The time that counts against a run's time-out.
///
/// That is its processor time, which is the same on a busy machine as on an idle one. But a program
/// that sleeps or waits must end too, so a run is charged at least a tenth of its time on the clock.
pub fn charged_time(processor: Duration, clock: Duration) -> Duration {
    processor.max(clock / CLOCK_FACTOR)
}

/// The result of one run of a solver, for [`SolverAudit::examine`](crate::SolverAudit::examine).
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) replies: Result<Vec<Reply>, Failure>,
    pub(super) transcript: Transcript,
    pub(super) charged: Option<Duration>,
}

impl Run {
    /// A run with a reply for each board, in order, or with a failure.
    pub fn new(replies: Result<Vec<Reply>, Failure>, transcript: Transcript) -> Self {
        Self { replies, transcript, charged: None }
    }

    /// The same run, with its [`charged_time`]. Without that, it is charged its time on the clock.
    #[must_use]
    pub fn charged(self, time: Duration) -> Self {
        Self { charged: Some(time), ..self }
    }

    /// Why the run has no replies, if it has none.
    pub fn failure(&self) -> Option<&Failure> {
        self.replies.as_ref().err()
    }
}

/// What a solver says about one board. A reply is made from text, which the audit reads, or from an
/// [`Answer`].
#[derive(Clone, Debug)]
pub struct Reply {
    content: Content,
    pub(super) metrics: Vec<(String, f64)>,
}

#[derive(Clone, Debug)]
enum Content {
    Answer(Answer),
    Text(String),
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { content: Content::Answer(answer), metrics: Vec::new() }
    }
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self { content: Content::Text(text), metrics: Vec::new() }
    }
}

impl Reply {
    /// The same reply, with a figure that the solver gave, such as its `nodes`. A value that is not
    /// finite is left out.
    #[must_use]
    pub fn with_metric(mut self, name: &str, value: f64) -> Self {
        self.metrics.extend(value.is_finite().then(|| (name.to_owned(), value)));
        self
    }

    pub(super) fn read(
        &self,
        style: &AnswerStyle,
        puzzle: &Puzzle,
        board: &Board,
        spelling: &Spelling,
    ) -> Answer {
        match &self.content {
            Content::Answer(answer) => answer.clone(),
            Content::Text(text) => style.read(text, puzzle, board, spelling),
        }
    }

    /// Whether the reply is small enough to keep.
    pub(super) fn is_brief(&self) -> bool {
        !matches!(&self.content, Content::Text(text) if text.len() > MAX_BRIEF_REPLY)
    }
}
