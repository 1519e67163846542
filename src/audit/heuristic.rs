//! Is a heuristic admissible, is it consistent, and how close does it come?

use rayon::prelude::*;

use super::heuristic_report::{Estimate, HeuristicReport, SLACK, Tally};
use crate::distances::Distances;
use crate::error::{Error, Result};
use crate::options::{Options, Stage};
use crate::puzzle::{Board, Neighbours};
use crate::witness::Heuristic;

/// The parts to check between two progress reports.
const STRETCH: usize = 128;
/// The boards in one batch. With their neighbours they are at most 100,000.
const BATCH: usize = 20_000;

/// Which boards an audit in batches asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// Every solvable board.
    Exhaustive,
    /// Boards from every distance, each with its neighbours.
    Sample {
        /// The most boards to take from one distance.
        per_distance: usize,
        /// As for [`Distances::sample`].
        seed: u64,
    },
}

/// A board to check.
struct Subject {
    board: Board,
    distance: u32,
    with_neighbours: bool,
}

impl Subject {
    /// One of all the boards. Every move has one end at an even distance, so those cover them all.
    #[inline]
    fn among_all(board: &Board, distance: u32) -> Self {
        Self { board: *board, distance, with_neighbours: distance.is_multiple_of(2) }
    }

    #[inline]
    fn neighbours(&self, cells: &Neighbours) -> impl Iterator<Item = Board> {
        let cells = cells.of(self.board.blank_cell()).filter(|_| self.with_neighbours);
        cells.map(|cell| self.board.with_blank_at(cell))
    }
}

impl Distances {
    /// Checks a heuristic on every solvable board and every move, on all threads.
    ///
    /// ```
    /// use slidebase::{Distances, Manhattan, Options, Puzzle};
    ///
    /// let (puzzle, options) = (Puzzle::new("3x3".parse()?), Options::default());
    /// let distances = Distances::compute(&puzzle, &options)?;
    /// let report = distances.audit_heuristic(&Manhattan::new(&puzzle), &options)?;
    /// assert!(report.overestimate.is_none() && report.inconsistency.is_none());
    /// assert_eq!(report.exact(), 2351);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadHeuristic`] if an estimate is NaN.
    pub fn audit_heuristic(
        &self,
        heuristic: &(impl Heuristic + Sync + ?Sized),
        options: &Options,
    ) -> Result<HeuristicReport> {
        let (pool, neighbours) = (options.pool(), Neighbours::new(self.puzzle().shape()));
        let check_part = |part: usize| {
            let mut tally = Tally::new(self.depth_counts());
            self.visit_part(part, &(0..=u32::MAX), |board, distance| {
                let subject = Subject::among_all(board, distance);
                self.check(&subject, &neighbours, &mut tally, |board| heuristic.estimate(board));
            });
            tally
        };
        let mut total = Tally::new(self.depth_counts());
        for start in (0..self.parts()).step_by(STRETCH) {
            options.report(Stage::Auditing, start as u64, self.parts() as u64)?;
            let parts = (start..self.parts().min(start + STRETCH)).into_par_iter();
            let tallies: Vec<Tally> = pool.install(|| parts.map(check_part).collect());
            // Adding in a fixed order gives the same sums on any number of threads.
            tallies.iter().for_each(|tally| total.merge(tally));
        }
        total.finish()
    }

    /// Checks a heuristic that is best asked about many boards at once, as a program or a neural
    /// network is. `estimate` gets up to 100,000 boards, and returns a number for each.
    ///
    /// # Errors
    /// Those of `estimate`, or [`Error::BadHeuristic`] for NaN or the wrong number of estimates.
    pub fn audit_heuristic_batches<E: From<Error>>(
        &self,
        coverage: Coverage,
        options: &Options,
        mut estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<HeuristicReport, E> {
        let neighbours = Neighbours::new(self.puzzle().shape());
        let mut tally = Tally::new(self.depth_counts());
        let (total, mut subjects) = self.subjects(coverage)?;
        for done in (0..total).step_by(BATCH) {
            options.report(Stage::Auditing, done, total)?;
            let batch: Vec<Subject> = subjects.by_ref().take(BATCH).collect();
            let boards: Vec<Board> = (batch.iter())
                .flat_map(|subject| {
                    [subject.board].into_iter().chain(subject.neighbours(&neighbours))
                })
                .collect();
            let mut values = estimate(&boards)?.into_iter();
            if values.len() != boards.len() {
                let reason =
                    format!("it gave {} estimates for {} boards", values.len(), boards.len());
                return Err(Error::BadHeuristic { reason }.into());
            }
            for subject in &batch {
                self.check(subject, &neighbours, &mut tally, |_| values.next().unwrap_or(f64::NAN));
            }
        }
        Ok(tally.finish()?)
    }

    fn subjects(
        &self,
        coverage: Coverage,
    ) -> Result<(u64, Box<dyn Iterator<Item = Subject> + '_>)> {
        let Coverage::Sample { per_distance, seed } = coverage else {
            let subjects = (0..self.parts()).flat_map(|part| {
                let mut subjects: Vec<Subject> = Vec::new();
                let add = |board: &Board, distance: u32| {
                    subjects.push(Subject::among_all(board, distance))
                };
                self.visit_part(part, &(0..=u32::MAX), add);
                subjects
            });
            return Ok((self.puzzle().shape().solvable_boards(), Box::new(subjects)));
        };
        let mut subjects: Vec<Subject> = Vec::new();
        for distance in 0..=self.greatest_distance() {
            let boards = self.distinct_sample(distance..=distance, seed, per_distance)?;
            subjects.extend(boards.map(|board| Subject { board, distance, with_neighbours: true }));
        }
        Ok((subjects.len() as u64, Box::new(subjects.into_iter())))
    }

    /// Asks `estimate` about a subject, then about each of its neighbours in order.
    #[inline]
    fn check(
        &self,
        subject: &Subject,
        neighbours: &Neighbours,
        tally: &mut Tally,
        mut estimate: impl FnMut(&Board) -> f64,
    ) {
        let Subject { board, distance, .. } = *subject;
        let own = Estimate { board, distance, value: estimate(&board) };
        tally.count(own);
        for board in subject.neighbours(neighbours) {
            let value = estimate(&board);
            let jumps = (value - own.value).abs() > 1.0 + SLACK && tally.could_improve(distance);
            // A neighbour's distance is a cache miss away, so it is looked up only if it matters.
            if jumps || value.is_nan() || value > f64::from(distance) - 1.0 {
                let other =
                    Estimate { board, distance: self.get(&board).unwrap_or_default(), value };
                tally.inspect(other);
                if jumps {
                    tally.note_inconsistency([own, other]);
                }
            }
        }
    }
}
