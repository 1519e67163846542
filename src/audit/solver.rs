//! Is a solver optimal, and if not, what is the smallest board that shows it?

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::batches::Batches;
use super::solver_report::{CounterExample, Failure, SolverReport, depth};
use crate::distances::Distances;
use crate::error::{Error, Result};
use crate::options::{Options, Stage};
use crate::puzzle::Board;
use crate::table::Table;
use crate::text::Answer;

const PER_DISTANCE: usize = 5;
const HARDEST: usize = 200;
/// One unsolvable board follows each run of this many solvable ones.
const UNSOLVABLE_EVERY: usize = 50;

/// The plan for trying a solver: the sorted board, five at every distance, up to 200 of the
/// hardest and 2,000 random ones, shallowest first and in growing batches.
///
/// ```
/// use slidebase::{Ida, Options, Puzzle, SolverAudit, Table};
///
/// let (puzzle, options) = (Puzzle::new("3x2".parse()?), Options::default());
/// let (table, ida) = (Table::generate(&puzzle, &options)?, Ida::new(&puzzle));
/// let report = SolverAudit::default().run(&table, &options, |boards| {
///     Ok(boards.iter().map(|board| ida.solve(board).unwrap().into()).collect())
/// })?;
/// assert!(report.passed());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SolverAudit {
    count: usize,
    seed: u64,
    distances: RangeInclusive<u32>,
    boards: Option<Vec<Board>>,
    unsolvable: bool,
    max_batch: usize,
    sweep_boards: usize,
    sweep_time: Duration,
}

impl Default for SolverAudit {
    fn default() -> Self {
        Self {
            count: 2000,
            seed: 0,
            distances: 0..=u32::MAX,
            boards: None,
            unsolvable: false,
            max_batch: 512,
            sweep_boards: 100_000,
            sweep_time: Duration::from_secs(30),
        }
    }
}

impl SolverAudit {
    /// Tries this many random boards, drawn with this seed.
    #[must_use]
    pub fn random(self, count: usize, seed: u64) -> Self {
        Self { count, seed, ..self }
    }

    /// Tries only boards at these distances.
    #[must_use]
    pub fn distances(self, distances: RangeInclusive<u32>) -> Self {
        Self { distances, ..self }
    }

    /// Tries these boards in place of the usual ones. That works above 12 cells too, with no sweep.
    #[must_use]
    pub fn boards(self, boards: Vec<Board>) -> Self {
        Self { boards: Some(boards), ..self }
    }

    /// Whether to mix in unsolvable boards, to which [`Answer::Unsolvable`] is the right answer.
    #[must_use]
    pub fn unsolvable(self, unsolvable: bool) -> Self {
        Self { unsolvable, ..self }
    }

    /// Gives the solver at most this many boards at once. The default is 512.
    #[must_use]
    pub fn max_batch(self, boards: usize) -> Self {
        Self { max_batch: boards.max(1), ..self }
    }

    /// Limits the sweep for a shallower counter-example. The default is 100,000 boards and 30 s.
    #[must_use]
    pub fn sweep_budget(self, sweep_boards: usize, sweep_time: Duration) -> Self {
        Self { sweep_boards, sweep_time, ..self }
    }

    /// Tries `solver`, which returns an answer for each board that it is given.
    ///
    /// A [`Failure`] is narrowed to one board, and stops the audit. After a wrong answer, all
    /// shallower boards are swept in order of distance, and the shallowest is run again alone.
    ///
    /// # Errors
    /// As [`Distances::compute`], [`Distances::sample`] and [`Table::solve`], or
    /// [`Error::Aborted`]. A plan with no boards is [`Error::NoSuchDistance`], never a pass.
    pub fn run(
        &self,
        table: &Table,
        options: &Options,
        mut solver: impl FnMut(&[Board]) -> Result<Vec<Answer>, Failure>,
    ) -> Result<SolverReport> {
        let needs_exact = self.boards.is_none() || table.puzzle().shape().is_small();
        let exact = needs_exact.then(|| Distances::compute(table.puzzle(), options)).transpose()?;
        let (easier, hardest) = self.plan(table, exact.as_ref())?;

        let mut batches = Batches::new(table, options, &mut solver, self.max_batch);
        batches.begin(Stage::Auditing, easier.len() + hardest.len());
        // The hardest boards are the likeliest to hang, and are quicker to narrow on their own.
        batches.run(&easier, |_| true)?;
        batches.run(&hardest, |_| true)?;

        let cleared = match (&exact, shallowest(&batches.report)) {
            (Some(exact), Some(distance)) => self.sweep(&mut batches, exact, distance)?,
            _ => 0,
        };
        // The first found at a distance stays first, so timing cannot change the counter-example.
        batches.report.mistakes.sort_by_key(|mistake| depth(mistake.distance));
        if let Some(mistake) = batches.report.mistakes.first().cloned() {
            let alone = match batches.report.breakdown {
                None => Some(batches.ask(&[mistake.board])?.map(|mut verdicts| verdicts.remove(0))),
                Some(_) => None,
            };
            let proved_shallowest = mistake.distance == Some(cleared);
            batches.report.counter_example =
                Some(CounterExample { mistake, proved_shallowest, alone });
        }
        Ok(batches.report)
    }

    /// The boards to try, shallowest first, with those at the greatest distance apart.
    fn plan(&self, table: &Table, exact: Option<&Distances>) -> Result<(Vec<Board>, Vec<Board>)> {
        let (puzzle, greatest) = (table.puzzle(), table.greatest_distance());
        let mut boards: Vec<Board> = self.boards.clone().unwrap_or_default();
        if let Some(exact) = exact.filter(|_| self.boards.is_none()) {
            boards.extend(exact.distinct_sample(self.distances.clone(), self.seed, self.count)?);
            for distance in (0..=greatest).filter(|distance| self.distances.contains(distance)) {
                let count = if distance == greatest { HARDEST } else { PER_DISTANCE };
                boards.extend(exact.distinct_sample(distance..=distance, self.seed, count)?);
            }
        }
        let mut ordered: BTreeSet<(u32, Board)> = BTreeSet::new();
        for board in boards {
            let distance = table.distance(&board)?;
            if distance.is_none_or(|distance| self.distances.contains(&distance)) {
                ordered.insert((depth(distance), board));
            }
        }
        if ordered.is_empty() {
            return Err(Error::NoSuchDistance { greatest });
        }
        let (mut easier, mut hardest) = (Vec::new(), Vec::new());
        let mut unsolvable = puzzle.sample_unsolvable(self.seed);
        for (place, (distance, board)) in ordered.into_iter().enumerate() {
            let list = if distance < greatest { &mut easier } else { &mut hardest };
            list.push(board);
            if self.unsolvable && place % UNSOLVABLE_EVERY == 0 {
                list.extend(unsolvable.next());
            }
        }
        Ok((easier, hardest))
    }

    /// Tries the boards nearer than `limit`, a distance at a time, until one is answered wrongly.
    /// Returns the first distance that is not wholly cleared.
    fn sweep(&self, batches: &mut Batches<'_>, exact: &Distances, limit: u32) -> Result<u32> {
        let counts = &exact.depth_counts()[..limit as usize];
        let (start, mistakes) = (Instant::now(), batches.report.mistakes.len());
        let go_on = |report: &SolverReport| {
            report.mistakes.len() == mistakes && start.elapsed() < self.sweep_time
        };
        let mut budget = self.sweep_boards.min(counts.iter().sum::<u64>() as usize);
        batches.begin(Stage::Sweeping, budget);
        for (distance, &count) in (0..).zip(counts) {
            let boards: Vec<Board> =
                exact.distinct_sample(distance..=distance, self.seed, budget)?.collect();
            budget -= boards.len();
            let whole = batches.run(&boards, go_on)? && boards.len() as u64 == count;
            if !whole || batches.report.mistakes.len() > mistakes {
                return Ok(distance);
            }
        }
        Ok(limit)
    }
}

/// The least distance of a solvable board that was answered wrongly.
fn shallowest(report: &SolverReport) -> Option<u32> {
    report.mistakes.iter().filter_map(|mistake| mistake.distance).min()
}
