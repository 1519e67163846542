//! The heuristic audit: is a heuristic admissible, is it consistent, and how close does it come?
//!
//! This file chooses the boards. `checker.rs` checks each against its distance and its neighbours,
//! and `tally.rs` adds up the results.

mod checker;
mod report;
mod tally;

pub use report::{Estimate, EstimateRow, HeuristicReport, UniformMeans};

use rayon::prelude::*;

use super::shallowest_first;
use crate::engine::reference::{Heuristic, LinearConflict, Manhattan, Misplaced};
use crate::engine::table::Distances;
use crate::error::{Error, Result};
use crate::platform::{Options, Stage};
use crate::puzzle::Board;
use crate::puzzle::random::mix;
use crate::solver::Oracle;
use crate::solver::oracle::distances;
use crate::solver::sample::Pools;
use checker::{Candidate, Checker, MAX_ASKED, estimate_all};
use tally::Tally;

/// The cohorts of a [`Distances`] that are checked in parallel between two progress reports.
const COHORTS_PER_REPORT: usize = 128;
/// A puzzle with up to this many solvable boards is checked exhaustively, rather than sampled.
const ALWAYS_EXHAUSTIVE: u64 = 2_000_000;
/// The most uniformly random boards that an audit draws.
const MAX_UNIFORM: usize = 1_000_000;

/// The settings for checking a heuristic on a puzzle of any size. By default it is checked on every
/// board where there are at most two million, and else on 1,000 at each distance, each with its
/// neighbours.
///
/// ```
/// use slidebase::{Board, Error, Heuristic, HeuristicAudit, Manhattan, Options, Puzzle, Solver};
///
/// let (puzzle, options) = (Puzzle::new("7x2".parse()?), Options::default());
/// let (oracle, manhattan) = (Solver::generate(&puzzle, &options)?, Manhattan::new(&puzzle));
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
    count: Option<usize>,
    boards: Option<Vec<Board>>,
}

impl Default for HeuristicAudit {
    fn default() -> Self {
        Self {
            per_distance: Self::DEFAULT_PER_DISTANCE,
            seed: 0,
            exhaustive: false,
            count: None,
            boards: None,
        }
    }
}

impl HeuristicAudit {
    /// The default number of boards that a [sample](Self::sample) has at each distance.
    pub const DEFAULT_PER_DISTANCE: usize = 1000;
    /// The default [number](Self::count) of uniformly random boards above 12 cells.
    pub const DEFAULT_COUNT: usize = 1000;

    /// Where the audit samples, takes this many boards at each distance, drawn with this seed.
    ///
    /// They are independent of the [`Sample`](crate::Sample) that has the same seed, as a learned
    /// heuristic may have been fitted to that.
    #[must_use]
    pub fn sample(self, per_distance: usize, seed: u64) -> Self {
        Self { per_distance: per_distance.max(1), seed, ..self }
    }

    /// Whether to insist on every board, which is an error above 12 cells.
    #[must_use]
    pub fn exhaustive(self, exhaustive: bool) -> Self {
        Self { exhaustive, ..self }
    }

    /// Draws this many uniformly random boards. Up to 12 cells only those are checked. Above 12
    /// cells they give the [uniform means](HeuristicReport::uniform), besides the sample.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Checks only these boards, each with its neighbours. Unsolvable ones are passed over.
    #[must_use]
    pub fn boards(self, boards: Vec<Board>) -> Self {
        Self { boards: Some(boards), ..self }
    }

    /// Checks the built-in heuristic `manhattan`, `misplaced` or `linear-conflict`. These are
    /// quick, so up to 12 cells the default is every board.
    ///
    /// # Errors
    /// [`Error::BadChoice`] for another name, or as [`Self::run`].
    pub fn run_named(
        &self,
        name: &str,
        oracle: &dyn Oracle,
        options: &Options,
    ) -> Result<HeuristicReport> {
        match name.to_lowercase().replace(['_', ' '], "-").as_str() {
            "manhattan" => self.run_built_in(&Manhattan::new(oracle.puzzle()), oracle, options),
            "misplaced" => self.run_built_in(&Misplaced::new(oracle.puzzle()), oracle, options),
            "linear-conflict" => {
                self.run_built_in(&LinearConflict::new(oracle.puzzle()), oracle, options)
            }
            _ => Err(Error::BadChoice { expected: "manhattan, misplaced or linear-conflict" }),
        }
    }

    fn run_built_in(
        &self,
        heuristic: &(impl Heuristic + Sync),
        oracle: &dyn Oracle,
        options: &Options,
    ) -> Result<HeuristicReport> {
        if oracle.puzzle().shape().is_small() && self.count.is_none() && self.boards.is_none() {
            return Distances::compute(oracle.puzzle(), options)?
                .audit_heuristic(heuristic, options);
        }
        self.run(oracle, options, |boards| {
            Ok(boards.iter().map(|board| heuristic.estimate(board)).collect())
        })
    }

    /// Checks a heuristic that is asked about many boards at once, as a program or a neural network
    /// best is. `estimate` gets up to 100,000 boards, and returns a number for each.
    ///
    /// # Errors
    /// Those of `estimate`, [`Error::BadHeuristic`] for NaN or the wrong number of estimates, or as
    /// [`Sample::draw`](crate::Sample::draw).
    pub fn run<E: From<Error>>(
        &self,
        oracle: &dyn Oracle,
        options: &Options,
        estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<HeuristicReport, E> {
        let puzzle = oracle.puzzle();
        if self.exhaustive {
            puzzle.shape().require_small("an exhaustive audit")?;
        }
        let all = puzzle.shape().solvable_boards().unwrap_or(u64::MAX);
        let count = all.min(self.count.unwrap_or(Self::DEFAULT_COUNT) as u64) as usize;
        if count > MAX_UNIFORM {
            return Err(Error::TooManyBoards { limit: MAX_UNIFORM }.into());
        }
        let uniform = || Vec::from_iter(puzzle.sample(self.own_seed()).take(count));
        if let Some(boards) = &self.boards {
            return check_listed(boards.clone(), oracle, options, estimate);
        }
        if self.count.is_some() && puzzle.shape().is_small() {
            return check_listed(uniform(), oracle, options, estimate);
        }
        let pools = Pools::new(oracle, options, self.own_seed())?;
        match &pools.exact {
            Some(exact) if self.exhaustive || all <= ALWAYS_EXHAUSTIVE => {
                check_all(exact, options, estimate)
            }
            Some(exact) => self.check_weighted_sample(exact, options, estimate),
            None => self.check_searched_sample(pools, uniform(), oracle, options, estimate),
        }
    }

    /// The seed for the draws, which nobody would choose for a training set.
    fn own_seed(&self) -> u64 {
        mix(!self.seed)
    }

    /// Checks a sample at each distance of a puzzle whose distances and depth counts are all known.
    fn check_weighted_sample<E: From<Error>>(
        &self,
        exact: &Distances,
        options: &Options,
        estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<HeuristicReport, E> {
        let per_distance = self.per_distance;
        let seed = self.own_seed();
        let depth_counts = exact.depth_counts();
        let candidates = (0..=exact.greatest_distance()).flat_map(|distance| {
            sampled(exact.distinct_sample(distance..=distance, seed, per_distance), distance)
        });
        let total = depth_counts.iter().map(|&boards| boards.min(per_distance as u64)).sum();
        let tally = Tally::new(exact.puzzle(), depth_counts);
        let checker = Checker::new(exact.puzzle(), |board| Ok(exact.get(board)));
        checker.run(tally, candidates, total, options, estimate)
    }

    /// Checks a sample at each distance of a puzzle whose distances take a search. With no depth
    /// counts to weight it by, its totals are not those that papers give. The `uniform` boards are.
    fn check_searched_sample<E: From<Error>>(
        &self,
        mut pools: Pools<'_>,
        uniform: Vec<Board>,
        oracle: &dyn Oracle,
        options: &Options,
        mut estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
    ) -> Result<HeuristicReport, E> {
        let puzzle = oracle.puzzle();
        pools.require_each(self.per_distance)?;
        let range = pools.each_distance(&(0..=u32::MAX))?;
        let rows = range.clone().count();
        let mut tally = Tally::new(puzzle, &vec![0; rows]);

        let mut values: Vec<f64> = Vec::new();
        for batch in uniform.chunks(MAX_ASKED) {
            values.extend(estimate_all(&mut estimate, batch)?);
        }
        // Above 16 cells, the distance of a uniformly random board is out of reach.
        let mut truth: Vec<u32> = Vec::new();
        if !puzzle.shape().is_large() {
            truth.extend(distances(oracle, &uniform, options)?.into_iter().flatten());
        }
        for ((&board, &value), &distance) in uniform.iter().zip(&values).zip(&truth) {
            tally.inspect(Estimate { board, distance, value });
        }

        let candidates = range.flat_map(|distance| {
            sampled(pools.distinct(distance..=distance, self.per_distance), distance)
        });
        let total = (self.per_distance * rows) as u64;
        let checker = Checker::new(puzzle, |board| oracle.distance(board));
        let report = checker.run(tally, candidates, total, options, estimate)?;
        Ok(HeuristicReport { uniform: UniformMeans::of(&values, &truth), ..report })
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
        let pool = options.pool();
        let checker = Checker::new(self.puzzle(), |board| Ok(self.get(board)));
        let check_cohort = |cohort: usize| {
            let mut tally = Tally::new(self.puzzle(), self.depth_counts());
            self.visit_cohort(cohort, &(0..=u32::MAX), |board, distance| {
                // Looking a distance up cannot fail.
                let _ =
                    checker.check(&Candidate::among_all(board, distance), &mut tally, |board| {
                        heuristic.estimate(board)
                    });
            });
            tally
        };
        let mut total = Tally::new(self.puzzle(), self.depth_counts());
        for start in (0..self.cohorts()).step_by(COHORTS_PER_REPORT) {
            options.report(Stage::Auditing, start as u64, self.cohorts() as u64)?;
            let cohorts = (start..self.cohorts().min(start + COHORTS_PER_REPORT)).into_par_iter();
            let tallies: Vec<Tally> = pool.install(|| cohorts.map(check_cohort).collect());
            // Adding in a fixed order gives the same sums on any number of threads.
            tallies.iter().for_each(|tally| total.merge(tally));
        }
        total.finish()
    }
}

/// Checks every solvable board, in batches.
fn check_all<E: From<Error>>(
    exact: &Distances,
    options: &Options,
    estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
) -> Result<HeuristicReport, E> {
    let candidates = (0..exact.cohorts()).flat_map(|cohort| {
        let mut candidates: Vec<Candidate> = Vec::new();
        exact.visit_cohort(cohort, &(0..=u32::MAX), |board, distance| {
            candidates.push(Candidate::among_all(board, distance));
        });
        candidates
    });
    let total = exact.depth_counts().iter().sum();
    let tally = Tally::new(exact.puzzle(), exact.depth_counts());
    let checker = Checker::new(exact.puzzle(), |board| Ok(exact.get(board)));
    checker.run(tally, candidates.map(Ok), total, options, estimate)
}

/// Checks each of these boards that is solvable, once. The totals are over them alone.
fn check_listed<E: From<Error>>(
    boards: Vec<Board>,
    oracle: &dyn Oracle,
    options: &Options,
    estimate: impl FnMut(&[Board]) -> Result<Vec<f64>, E>,
) -> Result<HeuristicReport, E> {
    let distances = distances(oracle, &boards, options)?;
    let greatest = *distances.iter().flatten().max().ok_or(Error::NoBoards)?;
    let candidates: Vec<Candidate> = shallowest_first(boards, distances)
        .into_iter()
        .filter_map(|(board, distance)| Some(Candidate::sampled(board, distance?)))
        .collect();
    let total = candidates.len() as u64;
    let tally = Tally::new(oracle.puzzle(), &vec![0; greatest as usize + 1]);
    let checker = Checker::new(oracle.puzzle(), |board| oracle.distance(board));
    checker.run(tally, candidates.into_iter().map(Ok), total, options, estimate)
}

/// The boards of one draw as candidates, or else the draw's error as the only item.
fn sampled(
    drawn: Result<impl IntoIterator<Item = Board>>,
    distance: u32,
) -> impl Iterator<Item = Result<Candidate>> {
    let (boards, error) =
        drawn.map_or_else(|error| (None, Some(Err(error))), |boards| (Some(boards), None));
    boards
        .into_iter()
        .flatten()
        .map(move |board| Ok(Candidate::sampled(board, distance)))
        .chain(error)
}
