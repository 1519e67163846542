//! Checking a board for admissibility, and the moves from it for consistency.

use super::tally::Tally;
use super::{Estimate, HeuristicReport};
use crate::engine::reference::TOLERANCE;
use crate::error::{Error, Result};
use crate::platform::{Options, Stage};
use crate::puzzle::{Board, Neighbours, Puzzle};

/// The most boards that a heuristic is asked about at once. In a shape with layers, a batch of
/// boards with their neighbours may have more.
pub(super) const MAX_ASKED: usize = 100_000;
/// The candidates in one batch. Each brings up to four neighbours, or six in a shape with layers.
const BATCH: usize = MAX_ASKED / 5;

/// A board to check, as a candidate for a counter-example.
pub(super) struct Candidate {
    board: Board,
    distance: u32,
    /// Whether to check the moves from the board for consistency.
    with_neighbours: bool,
    /// Whether the board is one of a sample. Its neighbours may then have no check of their own, so
    /// they are checked for admissibility here.
    is_sampled: bool,
}

impl Candidate {
    pub(super) fn sampled(board: Board, distance: u32) -> Self {
        Self { board, distance, with_neighbours: true, is_sampled: true }
    }

    /// A board of an exhaustive audit. Every move has exactly one end at an even distance, so the
    /// neighbours of those boards cover each move once.
    #[inline]
    pub(super) fn among_all(board: &Board, distance: u32) -> Self {
        Self {
            board: *board,
            distance,
            with_neighbours: distance.is_multiple_of(2),
            is_sampled: false,
        }
    }

    #[inline]
    fn neighbours(&self, cells: &Neighbours) -> impl Iterator<Item = Board> {
        let cells = cells.of(self.board.blank_cell()).filter(|_| self.with_neighbours);
        cells.map(|cell| self.board.with_blank_at(cell))
    }
}

pub(super) struct Checker<D> {
    neighbours: Neighbours,
    /// Finds a board's true distance, which may take a search.
    distance: D,
}

impl<D: Fn(&Board) -> Result<Option<u32>>> Checker<D> {
    pub(super) fn new(puzzle: &Puzzle, distance: D) -> Self {
        Self { neighbours: Neighbours::new(puzzle.shape()), distance }
    }

    /// Checks up to `total` candidates, asking `estimate` about a batch of them at a time.
    pub(super) fn run<E: From<Error>>(
        &self,
        mut tally: Tally,
        mut candidates: impl Iterator<Item = Result<Candidate>>,
        total: u64,
        options: &Options,
        mut estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<HeuristicReport, E> {
        for done in (0..total).step_by(BATCH) {
            options.report(Stage::Auditing, done, total)?;
            let batch: Vec<Candidate> = candidates.by_ref().take(BATCH).collect::<Result<_>>()?;
            if batch.is_empty() {
                break;
            }
            let boards: Vec<Board> = (batch.iter())
                .flat_map(|candidate| {
                    [candidate.board].into_iter().chain(candidate.neighbours(&self.neighbours))
                })
                .collect();
            let mut values = estimate_all(&mut estimate, &boards)?.into_iter();
            for (done, candidate) in (done..).zip(&batch) {
                // Progress is reported often, as the neighbours' distances may take a search each.
                if done % 64 == 0 {
                    options.report(Stage::Auditing, done, total)?;
                }
                self.check(candidate, &mut tally, |_| values.next().unwrap_or(f64::NAN))?;
            }
        }
        Ok(tally.finish()?)
    }

    /// Checks one candidate. It calls `estimate` on the board, and then on each neighbour in order.
    #[inline]
    pub(super) fn check(
        &self,
        candidate: &Candidate,
        tally: &mut Tally,
        mut estimate: impl FnMut(&Board) -> f64,
    ) -> Result<()> {
        let Candidate { board, distance, .. } = *candidate;
        let own = Estimate { board, distance, value: estimate(&board) };
        // No neighbour is nearer than this, so an estimate up to it is admissible.
        let nearer = distance.saturating_sub(1);
        tally.count(own);
        for board in candidate.neighbours(&self.neighbours) {
            let value = estimate(&board);
            let jumps =
                (value - own.value).abs() > 1.0 + TOLERANCE && tally.could_improve(distance);
            let may_be_too_high = value > f64::from(nearer) + TOLERANCE && candidate.is_sampled;
            // A neighbour's distance is costly, so it is found only if it matters.
            if jumps || may_be_too_high || value.is_nan() {
                let other = Estimate {
                    board,
                    distance: (self.distance)(&board)?.unwrap_or_default(),
                    value,
                };
                tally.inspect(other);
                if jumps {
                    tally.note_inconsistency([own, other]);
                }
            }
        }
        Ok(())
    }
}

/// Calls `estimate`, and checks that it gives one number for each board.
pub(super) fn estimate_all<E: From<Error>>(
    estimate: &mut impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    boards: &[Board],
) -> Result<Vec<f64>, E> {
    let values = estimate(boards)?;
    if values.len() != boards.len() {
        let reason = format!("it gave {} estimates for {} boards", values.len(), boards.len());
        return Err(Error::BadHeuristic { reason }.into());
    }
    Ok(values)
}
