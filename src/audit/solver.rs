//! Is a solver optimal, and if not, what is the smallest board that shows it?

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::batches::Batches;
use super::plan::Plan;
use super::solver_report::{CounterExample, Failure, SolverReport, Stop, depth};
use super::{Reply, Run, Transcript};
use crate::error::{Error, Result};
use crate::judge::AnswerStyle;
use crate::oracle::Oracle;
use crate::puzzle::{Board, Puzzle};
use crate::sample::Pools;
use crate::system::{Options, Stage};
use crate::table::Table;
use crate::text::{Answer, Notation, Spelling};

/// The plan for trying a solver: the sorted board, five at every distance, up to 200 of the
/// hardest and 2,000 random ones, shallowest first and in growing batches.
///
/// Above 12 cells the boards stop by default at distance 40, or 34 in a box with layers.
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
    pub(super) count: usize,
    pub(super) seed: u64,
    pub(super) distances: RangeInclusive<u32>,
    pub(super) boards: Option<Vec<Board>>,
    pub(super) unsolvable: bool,
    pub(super) max_batch: usize,
    pub(super) time_budget: Option<Duration>,
    pub(super) fail_fast: bool,
    pub(super) style: AnswerStyle,
    pub(super) spelling: Spelling,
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
            time_budget: None,
            fail_fast: false,
            style: AnswerStyle::default(),
            spelling: Spelling::Numbers,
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

    /// Tries only boards at these distances. `u32::MAX` stands for the greatest.
    #[must_use]
    pub fn distances(self, distances: RangeInclusive<u32>) -> Self {
        Self { distances, ..self }
    }

    /// Tries these boards in place of the usual ones.
    #[must_use]
    pub fn boards(self, boards: Vec<Board>) -> Self {
        Self { boards: Some(boards), ..self }
    }

    /// Whether to mix in unsolvable boards, to which [`Answer::Unsolvable`] is the right answer.
    /// None is added to given [boards](Self::boards).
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

    /// Draws no board and begins no run after this time. One board of each distance then comes
    /// first, shallowest first, so that the report shows how deep the solver got.
    #[must_use]
    pub fn time_budget(self, budget: Duration) -> Self {
        Self { time_budget: Some(budget), ..self }
    }

    /// Whether to stop at the first wrong answer, with no sweep.
    #[must_use]
    pub fn fail_fast(self, fail_fast: bool) -> Self {
        Self { fail_fast, ..self }
    }

    /// Reads replies that are text in this style, with tiles in this spelling.
    #[must_use]
    pub fn style(self, style: AnswerStyle, spelling: Spelling) -> Self {
        Self { style, spelling, ..self }
    }

    /// Tries `solver`, which returns an answer for each board that it is given.
    ///
    /// A [`Failure`] is narrowed to one board, and stops the audit. After a wrong answer, all
    /// shallower boards are swept in order of distance, and the shallowest is run again alone.
    ///
    /// # Errors
    /// As [`Table::generate`] and [`Table::solve`], or [`Error::Aborted`]. A plan with no boards is
    /// [`Error::NoBoards`] or [`Error::NoSuchDistance`], never a pass.
    pub fn run(
        &self,
        table: &Table,
        options: &Options,
        solver: impl FnMut(&[Board]) -> Result<Vec<Answer>, Failure>,
    ) -> Result<SolverReport> {
        self.run_against(table, options, solver)
    }

    /// As [`Self::run`], against any oracle.
    ///
    /// # Errors
    /// As [`Self::run`] and [`Sample::draw`](crate::Sample::draw).
    pub fn run_against(
        &self,
        oracle: &dyn Oracle,
        options: &Options,
        mut solver: impl FnMut(&[Board]) -> Result<Vec<Answer>, Failure>,
    ) -> Result<SolverReport> {
        let mut run = |boards: &[Board], _| {
            let replies = solver(boards).map(|all| all.into_iter().map(Reply::from).collect());
            Run::new(replies, Transcript::default())
        };
        let mut batches = Batches::new(self, oracle, options, &mut run);
        self.conduct(&mut batches, oracle, options).map(|()| batches.report)
    }

    /// As [`Self::run_against`], for a solver whose runs the report quotes. It also gets what is
    /// left of the time budget. If most replies are wrong, they are read again under the other
    /// named goals and notations, as by [`SolverReport::find_convention`].
    ///
    /// # Errors
    /// As [`Self::run_against`].
    pub fn examine(
        &self,
        oracle: &dyn Oracle,
        options: &Options,
        mut solver: impl FnMut(&[Board], Duration) -> Run,
    ) -> Result<SolverReport> {
        let mut batches = Batches::new(self, oracle, options, &mut solver);
        self.conduct(&mut batches, oracle, options)?;
        let Batches { mut report, wrong_replies, .. } = batches;
        let reread = |board: &Board, puzzle: &Puzzle, notation: Notation| {
            let mut style = self.style.clone();
            style.notation = notation;
            let read = |reply: &Reply| reply.read(&style, puzzle, board, self.spelling);
            wrong_replies.get(board).map_or(Answer::Unreadable(String::new()), read)
        };
        if report.stopped != Some(Stop::Interrupt) {
            // Without memory for another goal's tables, the report only goes without its hint.
            let _ = report.try_conventions(oracle, self.style.notation, options, reread);
        }
        Ok(report)
    }

    fn conduct(
        &self,
        batches: &mut Batches<'_>,
        oracle: &dyn Oracle,
        options: &Options,
    ) -> Result<()> {
        let mut pools = Pools::new(oracle, options, self.seed)?;
        let mut plan = Plan::new(self, oracle, &mut pools)?;
        let in_budget = options.until(batches.start_the_clock());
        pools.report_to(in_budget.clone());
        while !batches.has_ended() {
            let lists = match plan.next_round(&mut pools, &in_budget) {
                Err(Error::Cancelled) if batches.time_left().is_zero() => {
                    batches.report.stopped = Some(Stop::TimeBudget);
                    break;
                }
                Ok(None) => break,
                round => round?.unwrap_or_default(),
            };
            batches.begin(Stage::Auditing, lists.iter().map(Vec::len).sum());
            for boards in &lists {
                batches.run(boards, |_| true)?;
            }
        }

        let shallowest =
            batches.report.mistakes.iter().filter_map(|mistake| mistake.distance).min();
        let cleared = self.sweep(batches, &mut pools, shallowest.unwrap_or(0))?;
        // The first found at a distance stays first, so timing cannot change the counter-example.
        batches.report.mistakes.sort_by_key(|mistake| depth(mistake.distance));
        if let Some(mistake) = batches.report.mistakes.first().cloned() {
            let alone = match (&batches.report.breakdown, batches.report.stopped) {
                (None, None | Some(Stop::FirstFinding)) => Some(batches.ask(&[mistake.board])?),
                _ => None,
            };
            let alone = alone.filter(|alone| !matches!(alone, Err(Failure::Stopped(_))));
            batches.report.counter_example = Some(CounterExample {
                proved_shallowest: mistake.distance == Some(cleared),
                alone: alone.map(|alone| alone.map(|mut judged| judged.remove(0).verdict)),
                shortest: oracle.solve(&mistake.board)?,
                transcript: std::mem::take(&mut batches.last_run),
                mistake,
            });
        }
        Ok(())
    }

    /// Tries the boards nearer than `limit`, a distance at a time, until one is answered wrongly.
    /// Returns the first distance that is not wholly cleared.
    fn sweep(&self, batches: &mut Batches<'_>, pools: &mut Pools<'_>, limit: u32) -> Result<u32> {
        let (start, mistakes) = (Instant::now(), batches.report.mistakes.len());
        let go_on = |report: &SolverReport| {
            report.mistakes.len() == mistakes && start.elapsed() < self.sweep_time
        };
        let mut budget = pools.count_nearer(limit, self.sweep_boards);
        batches.begin(Stage::Sweeping, budget);
        for distance in 0..limit {
            let (boards, is_whole) = pools.level(distance, budget)?;
            budget -= boards.len();
            if !(batches.run(&boards, go_on)? && is_whole)
                || batches.report.mistakes.len() > mistakes
            {
                return Ok(distance);
            }
        }
        Ok(limit)
    }
}
