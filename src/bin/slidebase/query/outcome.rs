//! What the solver says of each entry.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use slidebase::{Board, Bounds, Entry, Error, MoveOrder, Oracle, Solution, Solver};

use super::{Manner, Question, Wanted};
use crate::signals;

pub enum Outcome {
    Invalid,
    Unsolvable,
    /// With the number of shortest answers, if that is wanted.
    Solved(Solution, u128),
    /// An answer that is not proved the shortest.
    Bounded(Bounds),
    TimedOut {
        lower_bound: u32,
        upper_bound: Option<u32>,
    },
}

/// What a search took: its nodes where they are counted, and its time.
pub type Stats = (Option<u64>, Duration);

impl Outcome {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Solved(..) => "solved",
            Self::Bounded(_) => "bounded",
            Self::TimedOut { .. } => "timeout",
        }
    }

    pub fn answer(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution, _) => Some(solution),
            Self::Bounded(bounds) => Some(bounds.answer()),
            _ => None,
        }
    }

    /// A search that has timed out is an outcome, and the run goes on.
    fn of_error(error: Error) -> Result<Self> {
        match error {
            Error::TimedOut { lower_bound, .. } => {
                Ok(Self::TimedOut { lower_bound, upper_bound: None })
            }
            _ => Err(error.into()),
        }
    }
}

/// Gives `emit` each entry's place and outcome, or one for each answer if all are wanted. Only bad
/// boards go without a solver.
pub fn find(
    entries: &[Entry],
    solver: Option<&Solver>,
    (question, manner): (&Question, Manner),
    mut emit: impl FnMut(usize, Outcome, Option<Stats>) -> Result<()>,
) -> Result<()> {
    let (wanted, mut batch) = (question.wanted, Vec::new().into_iter());
    let is_plain = wanted != Wanted::All && !manner.by_rows && !manner.with_stats;
    if let Some(solver) = solver.filter(|solver| solver.batch_size() > 1 && is_plain) {
        let mut boards: Vec<Board> = Vec::with_capacity(entries.len());
        boards.extend(entries.iter().filter_map(|entry| entry.board().ok()));
        batch = solver.solve_batch(&boards)?.into_iter();
    }
    for (place, entry) in entries.iter().enumerate() {
        let Some((board, solver)) = entry.board().ok().zip(solver) else {
            emit(place, Outcome::Invalid, None)?;
            continue;
        };
        match batch.next() {
            None => search(board, solver, (question, manner), |outcome, stats| {
                emit(place, outcome, stats)
            })?,
            Some(None) => emit(place, Outcome::Unsolvable, None)?,
            Some(Some(first)) => {
                let count =
                    if wanted == Wanted::Count { solver.count_solutions(board)? } else { 1 };
                emit(place, Outcome::Solved(first, count), None)?;
            }
        }
    }
    Ok(())
}

fn search(
    board: &Board,
    solver: &Solver,
    (question, manner): (&Question, Manner),
    mut emit: impl FnMut(Outcome, Option<Stats>) -> Result<()>,
) -> Result<()> {
    ensure!(!signals::interrupted(), "interrupted");
    if manner.with_stats && solver.puzzle().is_solvable(board) {
        // Opening the files is no part of the search.
        solver.open()?;
    }
    let (wanted, start) = (question.wanted, Instant::now());
    let mut emit = |outcome: Outcome, nodes: Option<u64>| {
        emit(outcome, manner.with_stats.then(|| (nodes, start.elapsed())))
    };
    let is_any_shortest = question.order == MoveOrder::default() || !board.shape().is_large();
    if matches!(wanted, Wanted::First | Wanted::Distance) && is_any_shortest {
        let found = if manner.by_rows {
            solver.row_by_row(board)
        } else {
            solver.bounds(board, manner.effort)
        };
        let nodes = found.iter().flatten().find_map(Bounds::nodes);
        let outcome = match found {
            Err(error) => Outcome::of_error(error)?,
            Ok(None) => Outcome::Unsolvable,
            Ok(Some(bounds)) if bounds.is_proved() => Outcome::Solved(bounds.answer().clone(), 1),
            Ok(Some(bounds)) if manner.effort.is_finite() || signals::interrupted() => {
                Outcome::Bounded(bounds)
            }
            Ok(Some(bounds)) => {
                Outcome::TimedOut { lower_bound: bounds.lower(), upper_bound: Some(bounds.upper()) }
            }
        };
        return emit(outcome, nodes);
    }
    // One search serves the first answer and the others, so that they share a time limit.
    let (mut first, mut count, mut emitted) = (None, 0, Ok(()));
    let searched = solver.visit_solutions(board, &mut |solution| {
        count += 1;
        match wanted {
            Wanted::All => emitted = emit(Outcome::Solved(solution, count), None),
            _ => first = first.take().or(Some(solution)),
        }
        let goes_on = matches!(wanted, Wanted::All | Wanted::Count) && emitted.is_ok();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    match (searched, first) {
        (Err(error), _) => emit(Outcome::of_error(error)?, None),
        (_, Some(first)) => emit(Outcome::Solved(first, count), None),
        _ if count == 0 => emit(Outcome::Unsolvable, None),
        _ => emitted,
    }
}
