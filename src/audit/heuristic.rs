//! Is a heuristic admissible, is it consistent, and how close does it come?

use rayon::prelude::*;

use super::HeuristicReport;
use super::survey::{Subject, Survey};
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::oracle::Oracle;
use crate::puzzle::Board;
use crate::sample::Pools;
use crate::system::{Options, Stage};
use crate::table::Distances;
use crate::witness::Heuristic;

/// The parts to check between two progress reports.
const STRETCH: usize = 128;
/// There are never too many boards to ask about, up to this number.
const ALWAYS_EXHAUSTIVE: u64 = 2_000_000;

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

/// The plan for checking a heuristic in a box of any size: every board where there are at most two
/// million, and else 1,000 at each distance, each with its neighbours.
///
/// ```
/// use slidebase::{Board, Error, Heuristic, HeuristicAudit, Manhattan, Options, Puzzle, Tablebase};
///
/// let (puzzle, options) = (Puzzle::new("7x2".parse()?), Options::default());
/// let (oracle, manhattan) = (Tablebase::generate(&puzzle, &options)?, Manhattan::new(&puzzle));
/// let report = HeuristicAudit::default().sample(5, 0).run(&oracle, &options, |boards: &[Board]| {
///     Ok::<_, Error>(boards.iter().map(|board| manhattan.estimate(board)).collect())
/// })?;
/// assert!(report.passed() && !report.is_exhaustive());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct HeuristicAudit {
    per_distance: usize,
    seed: u64,
    exhaustive: bool,
}

impl Default for HeuristicAudit {
    fn default() -> Self {
        Self { per_distance: 1000, seed: 0, exhaustive: false }
    }
}

impl HeuristicAudit {
    /// Where it samples, takes this many boards at each distance, drawn with this seed.
    #[must_use]
    pub fn sample(self, per_distance: usize, seed: u64) -> Self {
        Self { per_distance: per_distance.max(1), seed, ..self }
    }

    /// Whether to insist on every board, which is an error above 12 cells.
    #[must_use]
    pub fn exhaustive(self, exhaustive: bool) -> Self {
        Self { exhaustive, ..self }
    }

    /// Checks `estimate`, as [`Distances::audit_heuristic_batches`] does. Up to 12 cells the oracle
    /// is asked for no answer.
    ///
    /// # Errors
    /// As that, and as [`Sample::draw`](crate::Sample::draw).
    pub fn run<E: From<Error>>(
        &self,
        oracle: &dyn Oracle,
        options: &Options,
        estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<HeuristicReport, E> {
        let (puzzle, &Self { per_distance, seed, exhaustive }) = (oracle.puzzle(), self);
        if exhaustive {
            puzzle.shape().require_small("an exhaustive audit")?;
        }
        let mut pools = Pools::new(oracle, options, seed)?;
        if let Some(exact) = &pools.exact {
            let coverage = match exhaustive || puzzle.shape().solvable_boards() <= ALWAYS_EXHAUSTIVE
            {
                true => Coverage::Exhaustive,
                false => Coverage::Sample { per_distance, seed },
            };
            return exact.audit_heuristic_batches(coverage, options, estimate);
        }
        pools.require_each(per_distance)?;
        let range = pools.each_distance(&(0..=u32::MAX))?;
        let unknown_counts = vec![0; range.clone().count()];
        let total = (per_distance * unknown_counts.len()) as u64;
        let subjects = range.flat_map(|distance| {
            sampled(pools.distinct(distance..=distance, per_distance), distance)
        });
        let survey = Survey::new(puzzle, |board| oracle.distance(board));
        survey.run(Tally::new(puzzle, &unknown_counts), subjects, total, options, estimate)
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
        let (pool, survey) =
            (options.pool(), Survey::new(self.puzzle(), |board| Ok(self.get(board))));
        let check_part = |part: usize| {
            let mut tally = Tally::new(self.puzzle(), self.depth_counts());
            self.visit_part(part, &(0..=u32::MAX), |board, distance| {
                // Looking a distance up cannot fail.
                let _ = survey.check(&Subject::among_all(board, distance), &mut tally, |board| {
                    heuristic.estimate(board)
                });
            });
            tally
        };
        let mut total = Tally::new(self.puzzle(), self.depth_counts());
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
        estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<HeuristicReport, E> {
        let (total, subjects) = self.subjects(coverage);
        let tally = Tally::new(self.puzzle(), self.depth_counts());
        Survey::new(self.puzzle(), |board| Ok(self.get(board)))
            .run(tally, subjects, total, options, estimate)
    }

    fn subjects(
        &self,
        coverage: Coverage,
    ) -> (u64, Box<dyn Iterator<Item = Result<Subject>> + '_>) {
        let Coverage::Sample { per_distance, seed } = coverage else {
            let subjects = (0..self.parts()).flat_map(|part| {
                let mut subjects: Vec<Subject> = Vec::new();
                let add = |board: &Board, distance: u32| {
                    subjects.push(Subject::among_all(board, distance))
                };
                self.visit_part(part, &(0..=u32::MAX), add);
                subjects
            });
            return (self.puzzle().shape().solvable_boards(), Box::new(subjects.map(Ok)));
        };
        let level = move |distance: u32| {
            sampled(self.distinct_sample(distance..=distance, seed, per_distance), distance)
        };
        let total = self.depth_counts().iter().map(|&boards| boards.min(per_distance as u64)).sum();
        (total, Box::new((0..=self.greatest_distance()).flat_map(level)))
    }
}

/// The subjects of one draw, or its error.
fn sampled(
    drawn: Result<impl IntoIterator<Item = Board>>,
    distance: u32,
) -> impl Iterator<Item = Result<Subject>> {
    let (boards, error) =
        drawn.map_or_else(|error| (None, Some(Err(error))), |boards| (Some(boards), None));
    boards
        .into_iter()
        .flatten()
        .map(move |board| Ok(Subject::sampled(board, distance)))
        .chain(error)
}
