//! The result for one board of a solver audit. Every count in a report is derived from these cases.

use super::Failure;
use crate::puzzle::Board;
use crate::text::{Notation, Spelling};
use crate::verify::judge::{Verdict, Worth};

/// The characters that are kept of a fault's cause, so that it fits in a cell of a table.
const MAX_CAUSE: usize = 240;

/// One planned board, and how the solver did on it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// The board.
    pub board: Board,
    /// The board's distance, or `None` if it is unsolvable or was not proved.
    pub distance: Option<u32>,
    /// The length of the answer, if that solves the board or claims a length.
    pub length: Option<u64>,
    /// The grade of the answer, or [`Worth::Failed`] if there was none.
    pub verdict: Worth,
    /// The figures that the solver gave with its answer, by name. None is NaN.
    pub metrics: Vec<(String, f64)>,
    pub(super) reason: Reason,
}

// Equality is total, as no metric is NaN.
impl Eq for Case {}

/// Why a case has its grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// The board was answered.
    Judged(Verdict),
    /// The board was the last of a run that failed. `boards` is the size of that run's batch.
    BrokeDown { failure: Failure, boards: usize },
    /// The board was not sent, after too many overruns in a row on boards of its solvability.
    GivenUp,
    /// The board was not sent, as a finding had ended the audit.
    AfterTheEnd,
}

impl Case {
    pub(super) fn new(board: Board, distance: Option<u32>, reason: Reason) -> Self {
        let verdict = match &reason {
            Reason::Judged(verdict) => verdict.worth(),
            _ => Worth::Failed,
        };
        Self { board, distance, length: None, verdict, metrics: Vec::new(), reason }
    }

    pub(super) fn metric(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|metric| metric.0 == name).map(|metric| metric.1)
    }

    /// Whether the solver's output for the board was unreadable or garbled.
    pub(super) fn is_unreadable(&self) -> bool {
        self.verdict == Worth::Unreadable
            || matches!(self.reason, Reason::BrokeDown { failure: Failure::Garbled(_), .. })
    }

    /// The board and its fault in one line, if it was sent and got a wrong answer or none.
    pub(super) fn fault(&self, notation: Notation, spelling: &Spelling) -> Option<String> {
        let cause = match &self.reason {
            Reason::Judged(verdict) if verdict.is_wrong() => {
                verdict.describe_briefly(notation, spelling)
            }
            // A failed build has nothing to do with the board.
            Reason::BrokeDown { failure: Failure::CannotRun(cause), .. } => {
                return Some(format!("{cause:.MAX_CAUSE$}"));
            }
            Reason::BrokeDown { failure, boards: 1 } => failure.to_string(),
            Reason::BrokeDown { failure, boards } => {
                format!("{failure}, as the last of {boards} boards in one run")
            }
            Reason::Judged(_) | Reason::GivenUp | Reason::AfterTheEnd => return None,
        };
        Some(format!("{}: {cause:.MAX_CAUSE$}", spelling.on_one_line().board(&self.board)))
    }
}
