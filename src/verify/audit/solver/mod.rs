//! The solver audit: is a solver optimal, and if not, what is the shallowest board that shows it?
//!
//! The *solver under test* is a closure. A *run* is one call of it, on a *batch* of boards.
//!
//! ```text
//! draw the planned boards, shallowest first                          plan.rs
//! for each batch of them, in sizes that adapt to the solver          batches.rs, batch_size.rs
//!     run the solver and judge its replies                           harness.rs
//!     if the run failed, try its parts to find the board to blame    batches.rs
//! if an answer was wrong                                             examiner.rs
//!     sweep: try all shallower boards, a distance at a time
//!     run the shallowest wrong board again, alone
//!     look for a goal or a notation that makes the answers right     convention.rs
//! ```

mod batch_size;
mod batches;
mod cached_oracle;
mod case;
mod convention;
mod examiner;
mod failure;
mod harness;
mod plan;
mod report;
mod run;
mod transcript;

pub use case::Case;
pub use examiner::Examiner;
pub use failure::{Failure, Stop};
pub use report::{Breakdown, Convention, CounterExample, EndedRun, Mistake, SolverReport};
pub(crate) use report::{Columns, NODES, grade_columns};
pub use run::{Reply, Run, charged_time};
pub use transcript::Transcript;

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::platform::Options;
use crate::puzzle::{Answer, Board};
use crate::solver::Oracle;
use crate::text::{Notation, Spelling};
use crate::verify::judge::{Accept, AnswerStyle};

/// The settings for testing a solver. By default it gets the solved board, five boards at every
/// distance, up to 200 of the hardest and 2,000 random ones, shallowest first and in growing
/// batches.
///
/// Above 12 cells the boards stop by default at distance 40, or 34 in a shape with layers. Above 16
/// cells they stop at 30, or 20.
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
    time_budget: Option<Duration>,
    fail_fast: bool,
    style: AnswerStyle,
    spelling: Spelling,
    accept: Accept,
    keep_going: bool,
    sweep_boards: usize,
    sweep_time: Duration,
}

impl Default for SolverAudit {
    fn default() -> Self {
        Self {
            count: Self::DEFAULT_COUNT,
            seed: 0,
            distances: 0..=u32::MAX,
            boards: None,
            unsolvable: false,
            max_batch: 512,
            time_budget: None,
            fail_fast: false,
            style: AnswerStyle::default(),
            spelling: Spelling::Numbers,
            accept: Accept::SHORTEST,
            keep_going: false,
            sweep_boards: Self::DEFAULT_SWEEP_BOARDS,
            sweep_time: Self::DEFAULT_SWEEP_TIME,
        }
    }
}

impl SolverAudit {
    /// The default number of [random](Self::random) boards.
    pub const DEFAULT_COUNT: usize = 2000;
    /// The default limit on the boards of the [sweep](Self::sweep_budget).
    pub const DEFAULT_SWEEP_BOARDS: usize = 100_000;
    /// The default limit on the time of the [sweep](Self::sweep_budget).
    pub const DEFAULT_SWEEP_TIME: Duration = Duration::from_secs(30);
    /// The time that the front ends give to a sweep when they grade, as a class needs many sweeps.
    pub const GRADING_SWEEP_TIME: Duration = Duration::from_secs(3);
    /// The time that the front ends allow for one run. An audit cannot interrupt a closure, so the
    /// closure must enforce its own limit, and return [`Failure::TimedOut`].
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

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

    /// Limits the *sweep*, which tries the boards that are shallower than a wrong answer in search
    /// of a simpler counter-example. With no time, the counter-example is not run again alone
    /// either.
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

    /// Whether a crash, a time-out or garbled output costs only its own board, and the audit goes
    /// on. After five time-outs in a row among the solvable boards, or among the unsolvable ones,
    /// the rest of those boards fail without being sent.
    #[must_use]
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Takes these answers as right. The default is the shortest alone.
    #[must_use]
    pub fn accept(self, accept: Accept) -> Self {
        Self { accept, ..self }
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
    /// As [`Oracle::solve`] and [`Sample::draw`](crate::Sample::draw), or [`Error::Aborted`]. An
    /// audit with no boards is [`Error::NoBoards`] or [`Error::NoSuchDistance`], never a pass.
    pub fn run(
        &self,
        oracle: &dyn Oracle,
        options: &Options,
        mut solver: impl FnMut(&[Board]) -> Result<Vec<Answer>, Failure>,
    ) -> Result<SolverReport> {
        let mut run = |boards: &[Board], _| {
            let replies = solver(boards).map(|all| all.into_iter().map(Reply::from).collect());
            Run::new(replies, Transcript::default())
        };
        Examiner::with(self, oracle, options, |examiner| Ok(examiner.conduct(&mut run)?.0))
    }

    /// As [`Self::run`], for a solver that returns a [`Run`], which the report can quote. The
    /// solver is also told what is left of the time budget. If most replies are wrong, they are
    /// read again under the other named goals and notations: see [`SolverReport::right_for`].
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn examine(
        &self,
        oracle: &dyn Oracle,
        options: &Options,
        solver: impl FnMut(&[Board], Duration) -> Run,
    ) -> Result<SolverReport> {
        Examiner::with(self, oracle, options, |examiner| examiner.examine(solver))
    }

    /// Draws and solves the boards once, and lends `work` an [`Examiner`] that tries solvers on
    /// them. [`Grades`](crate::Grades) has an example.
    ///
    /// # Errors
    /// As [`Self::run`], or those of `work`.
    pub fn on_same_boards<T, E: From<Error>>(
        &self,
        oracle: &dyn Oracle,
        options: &Options,
        work: impl FnOnce(&mut Examiner<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        Examiner::with(self, oracle, options, |examiner| {
            examiner.begin_grading()?;
            work(examiner)
        })
    }

    /// How the solver writes moves and boards, and so how a report on it should.
    pub(crate) fn wording(&self) -> (Notation, Spelling) {
        (self.style.notation(), self.spelling.clone())
    }

    /// The answers that pass.
    pub(crate) fn accepts(&self) -> Accept {
        self.accept
    }
}
