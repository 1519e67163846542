//! What a solver audit reports.

use std::time::Duration;

use crate::judge::Verdict;
use crate::puzzle::Board;

/// Why a run of a solver gave no answers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It ended abnormally, as described.
    #[error("crashed ({0})")]
    Crashed(String),
    /// It ran past its time.
    #[error("timed out")]
    TimedOut,
    /// It printed far more than any answers need.
    #[error("flooded its output")]
    Flooded,
    /// Its output cannot be matched to the boards, as described.
    #[error("gave garbled output ({0})")]
    Garbled(String),
    /// It could not be run, through no fault of its own. The audit ends with
    /// [`Error::Aborted`](crate::Error::Aborted).
    #[error("{0}")]
    Aborted(String),
}

/// The answers at one distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverRow {
    /// The distance, or `None` for unsolvable boards.
    pub distance: Option<u32>,
    /// The right answers.
    pub optimal: u64,
    /// The answers that are longer than the optimum.
    pub too_long: u64,
    /// The answers that are wrong in any other way.
    pub invalid: u64,
}

/// A wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The board.
    pub board: Board,
    /// Its distance, or `None` if it is unsolvable.
    pub distance: Option<u32>,
    /// What is wrong with the answer.
    pub verdict: Verdict,
}

/// The shallowest wrong answer that was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CounterExample {
    /// The answer, as it was first given.
    pub mistake: Mistake,
    /// Whether every shallower board was tried, and answered rightly.
    pub proved_shallowest: bool,
    /// What came of running the board again alone, which was the audit's last run. There is no
    /// such run after a [`Breakdown`].
    pub alone: Option<Result<Verdict, Failure>>,
}

/// The run that stopped an audit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown {
    /// One board, or the smallest batch that failed where no part of it did.
    pub boards: Vec<Board>,
    /// How the run failed.
    pub failure: Failure,
}

/// The outcome of a [`SolverAudit`](crate::SolverAudit).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverReport {
    /// The answers to the planned boards, shallowest first, and unsolvable boards last.
    pub by_distance: Vec<SolverRow>,
    /// The time of the slowest run that answered.
    pub slowest_time: Duration,
    /// The boards in that run.
    pub slowest_boards: usize,
    /// The further boards that were tried in search of a shallower counter-example.
    pub swept: u64,
    /// Every wrong answer, shallowest first.
    pub mistakes: Vec<Mistake>,
    /// The first of them, looked into.
    pub counter_example: Option<CounterExample>,
    /// The crash, time-out or flood that stopped the audit.
    pub breakdown: Option<Breakdown>,
}

impl SolverReport {
    /// Whether the audit found nothing against the solver.
    pub fn passed(&self) -> bool {
        self.mistakes.is_empty() && self.breakdown.is_none()
    }

    pub(super) fn count(&mut self, distance: Option<u32>, verdict: &Verdict) {
        let place =
            self.by_distance.binary_search_by_key(&depth(distance), |row| depth(row.distance));
        let place = place.unwrap_or_else(|place| {
            self.by_distance.insert(place, SolverRow { distance, ..SolverRow::default() });
            place
        });
        let row = &mut self.by_distance[place];
        match verdict {
            Verdict::Optimal => row.optimal += 1,
            Verdict::TooLong { .. } => row.too_long += 1,
            Verdict::WrongLength { claims, shortest } if *claims > shortest.len() as i64 => {
                row.too_long += 1;
            }
            _ => row.invalid += 1,
        }
    }
}

/// Orders boards by distance, with the unsolvable ones last.
pub(super) fn depth(distance: Option<u32>) -> u32 {
    distance.unwrap_or(u32::MAX)
}
