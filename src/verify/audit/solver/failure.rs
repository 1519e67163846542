//! Why a run of the solver under test gave no answers, and why an audit ended early.

/// After this many [overruns](Failure::is_overrun) in a row among the solvable boards, or among the
/// unsolvable ones, the rest of those boards fail without being sent.
pub(super) const MAX_OVERRUNS: u32 = 5;

/// Why a run of the solver under test gave no answers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The solver ended abnormally, as described.
    #[error("crashed ({0})")]
    Crashed(String),
    /// The solver ran past the time for one run.
    #[error("timed out")]
    TimedOut,
    /// The solver printed far more than any answers need.
    #[error("flooded its output")]
    Flooded,
    /// The output cannot be matched to the boards, as described.
    #[error("gave garbled output ({0})")]
    Garbled(String),
    /// The solver could not be run, through no fault of its own. The audit ends with
    /// [`Error::Aborted`](crate::Error::Aborted).
    #[error("{0}")]
    Aborted(String),
    /// The solver used more memory than it may.
    #[error("ran out of memory")]
    OutOfMemory,
    /// The solver was cut short, through no fault of its own. The audit ends with a report.
    #[error("was stopped")]
    Stopped(Stop),
    /// The solver could not be built or started, through its own fault, as described.
    #[error("{0}")]
    CannotRun(String),
    /// The solver ended without writing the file, named here, that was to hold its answers.
    #[error("wrote no {0}")]
    NoAnswerFile(String),
}

impl Failure {
    /// The failure's name in a report's JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::TimedOut => "timeout",
            Self::Flooded => "flood",
            Self::OutOfMemory => "memory",
            Self::Garbled(_) => "garbled",
            Self::NoAnswerFile(_) => "no-answer-file",
            Self::Stopped(_) => "time-budget",
            _ => "crash",
        }
    }

    /// Whether the run had to be ended at a limit on time, output or memory. The three count alike,
    /// as an endless loop may meet any of them, depending on whether it prints or allocates.
    pub(super) fn is_overrun(&self) -> bool {
        matches!(self, Self::TimedOut | Self::Flooded | Self::OutOfMemory)
    }
}

/// Why an audit ended before its last board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// The time budget was used up. The audit may still pass.
    TimeBudget,
    /// The user stopped the audit, which is then no pass.
    Interrupt,
    /// The audit was set to [fail fast](crate::SolverAudit::fail_fast), and found a fault.
    #[serde(rename = "fail-fast")]
    FirstFinding,
    /// None of the solver's first answers could be read.
    Unreadable,
}
