//! What the oracle says of each entry.

use std::ops::ControlFlow;

use anyhow::Result;
use slidebase::{Board, Entry, Error, Oracle, Solution};

use super::Wanted;

pub enum Outcome {
    Invalid,
    Unsolvable,
    /// With the number of shortest answers, if that is wanted.
    Solved(Solution, u128),
    TimedOut {
        lower_bound: u32,
    },
}

impl Outcome {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Solved(..) => "solved",
            Self::TimedOut { .. } => "timeout",
        }
    }

    /// A search that has timed out is an outcome, and the run goes on.
    fn of_error(error: Error) -> Result<Self> {
        match error {
            Error::TimedOut { lower_bound, .. } => Ok(Self::TimedOut { lower_bound }),
            _ => Err(error.into()),
        }
    }
}

/// Gives `emit` each entry's place and outcome, or one for each answer if all are wanted. Only bad
/// boards go without an oracle.
pub fn find(
    entries: &[Entry],
    oracle: Option<&dyn Oracle>,
    wanted: Wanted,
    mut emit: impl FnMut(usize, Outcome) -> Result<()>,
) -> Result<()> {
    let mut batch = Vec::new().into_iter();
    if let Some(oracle) = oracle.filter(|oracle| oracle.batch_size() > 1 && wanted != Wanted::All) {
        let boards: Vec<Board> =
            entries.iter().filter_map(|entry| entry.board().ok().copied()).collect();
        batch = oracle.solve_batch(&boards)?.into_iter();
    }
    for (place, entry) in entries.iter().enumerate() {
        let Some((board, oracle)) = entry.board().ok().zip(oracle) else {
            emit(place, Outcome::Invalid)?;
            continue;
        };
        match batch.next() {
            None => search(board, oracle, wanted, |outcome| emit(place, outcome))?,
            Some(None) => emit(place, Outcome::Unsolvable)?,
            Some(Some(first)) => {
                let count =
                    if wanted == Wanted::Count { oracle.count_solutions(board)? } else { 1 };
                emit(place, Outcome::Solved(first, count))?;
            }
        }
    }
    Ok(())
}

/// One search serves the first answer and the others, so that they share a time limit.
fn search(
    board: &Board,
    oracle: &dyn Oracle,
    wanted: Wanted,
    mut emit: impl FnMut(Outcome) -> Result<()>,
) -> Result<()> {
    let (mut first, mut count, mut emitted) = (None, 0, Ok(()));
    let searched = oracle.visit_solutions(board, &mut |solution| {
        count += 1;
        match wanted {
            Wanted::All => emitted = emit(Outcome::Solved(solution, count)),
            _ => first = first.take().or(Some(solution)),
        }
        let goes_on = matches!(wanted, Wanted::All | Wanted::Count) && emitted.is_ok();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match (searched, first) {
        (Err(error), _) => emit(Outcome::of_error(error)?),
        (_, Some(first)) => emit(Outcome::Solved(first, count)),
        _ if count == 0 => emit(Outcome::Unsolvable),
        _ => emitted,
    }
}
