//! The way from a board to its answer: choosing an engine, and searching one board or many.
//!
//! A [`Solver`] holds a puzzle and the settings for solving it. Its [`Method`] names the engine,
//! and by default follows from the puzzle's size. A search takes a board and an [`Until`], which
//! says when the search may stop, and returns an [`Outcome`]: unsolvable, a shortest answer, or
//! [`Bounds`] with the reason for stopping. The questions that can be asked about a board make up
//! the trait [`Oracle`]. A `Solver` implements it, and so do [`Table`], [`Patterns`] and
//! [`Ida`](crate::Ida), so any of them can be used to judge answers or draw a [`Sample`]. A solver
//! builds its tables and databases in memory when it first needs them, unless it has a [`Store`],
//! which keeps them on disk for later runs.
//!
//! One board takes this way through the files:
//!
//! - `search.rs` receives it from [`Oracle::search`], and answers an unsolvable board by its
//!   parity.
//! - `method.rs` chooses the engine, and opens or builds that engine's files, in the folder of
//!   `store.rs` if there is one.
//! - The engine reports each better bound and answer to a monitor, which keeps the clock and calls
//!   the progress listener.
//! - `search.rs` makes the result into one of the outcomes in `outcome.rs`. After a time limit or a
//!   cancellation, the outcome is whatever the monitor holds.
//!
//! `batch.rs` does this for many boards on all threads, and `remote.rs` on other machines.
//! `stages.rs` repeats it with growing effort, for a user who is waiting.

mod batch;
mod method;
pub(crate) mod oracle;
mod outcome;
mod remote;
pub(crate) mod sample;
mod search;
mod stages;
mod store;

pub use batch::Query;
pub use method::Method;
pub use oracle::Oracle;
pub use outcome::{Bounds, Outcome};
pub use sample::{Drawn, Sample, Shortage};
pub use search::Searched;
pub use stages::Patience;
pub use store::Store;

pub use crate::engine::files::Built;
pub use crate::engine::proof::Executor;
pub use crate::engine::until::{Stopped, Until};

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::engine::files::Files;
use crate::engine::pattern_db::Patterns;
use crate::engine::table::Table;
use crate::error::Result;
use crate::platform::Options;
use crate::puzzle::{MoveOrder, Neighbours, Puzzle};

/// Solves the boards of a puzzle, by the best engine for its size.
///
/// A solver opens or builds its files when a solvable board first needs them, and its clones share
/// them. [`Oracle::search`] answers one board, and [`Self::search_each`] many. Up to 16 cells a
/// proved answer is the first shortest one in the move order. Above, that holds only if an order
/// was given.
///
/// ```
/// use slidebase::{Oracle, Outcome, Puzzle, Solver, Until};
///
/// let solver = Solver::new(&Puzzle::new("3x3".parse()?));
/// assert_eq!(solver.distance(&"4 1 8/7 3 6/0 5 2".parse()?)?, Some(18));
/// match solver.search(&"1 2 3/4 5 6/0 7 8".parse()?, Until::Effort(1.0))? {
///     Outcome::Shortest(answer) => assert_eq!(answer.to_string(), "7 8"),
///     Outcome::Bounded(bounds, _why) => println!("{}..{}", bounds.lower(), bounds.upper()),
///     Outcome::Unsolvable => println!("unsolvable"),
/// }
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    puzzle: Puzzle,
    method: Method,
    order: MoveOrder,
    options: Options,
    checkpoint: Option<PathBuf>,
    executor: Option<Arc<dyn Executor>>,
    files: Arc<Files>,
    // The rest follows from the fields above, and is worked out on first use.
    best_method: OnceLock<Method>,
    patterns: OnceLock<Patterns>,
    /// The table does not depend on the options, so solvers that differ only in those share it.
    table: Arc<OnceLock<Table>>,
}

impl Solver {
    /// The default time limit for a verdict on one board above 16 cells.
    pub const VERDICT_TIME: Duration = Duration::from_secs(10);

    /// A solver that builds what it needs in memory.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: *puzzle,
            method: Method::Auto,
            order: MoveOrder::default(),
            options: Options::default(),
            checkpoint: None,
            executor: None,
            files: Arc::default(),
            best_method: OnceLock::new(),
            patterns: OnceLock::new(),
            table: Arc::default(),
        }
    }

    /// As [`Self::new`] with these options, but builds the table or the databases at once.
    ///
    /// # Errors
    /// As [`Table::generate`].
    pub fn generate(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        let solver = Self::new(puzzle).with_options(options);
        solver.open().map(|()| solver)
    }

    /// The same solver, keeping its files in this store.
    #[must_use]
    pub fn with_store(self, store: Store) -> Self {
        let files = Files::new(Some(store.folder), self.files.listener.clone());
        Self { files: files.into(), ..self }.forget_choices()
    }

    /// The same solver, telling `listener` whenever it has had to build a file.
    #[must_use]
    pub fn on_build(self, listener: impl Fn(&Built) + Send + Sync + 'static) -> Self {
        let files = Files::new(self.files.folder.clone(), Some(Arc::new(listener)));
        Self { files: files.into(), ..self }.forget_choices()
    }

    /// The same solver, by this method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }.forget_choices()
    }

    /// The same solver, building and searching with `options`.
    #[must_use]
    pub fn with_options(self, options: &Options) -> Self {
        let table = self.table.clone();
        Self { options: options.clone(), table, ..self.forget_choices() }
    }

    /// The same solver, settling ties between shortest answers in this order.
    ///
    /// # Errors
    /// [`Error::BadMoveOrder`](crate::Error::BadMoveOrder) if the order names a step that the shape
    /// lacks.
    pub fn with_move_order(self, order: &MoveOrder) -> Result<Self> {
        Neighbours::ordered(self.puzzle.shape(), order)?;
        Ok(Self { order: order.clone(), ..self }.forget_choices())
    }

    /// The same solver, saving its proof in this file as it goes, and resuming from what is saved
    /// there. The file is for one board. Only a solver that [saves proofs](Self::saves_proofs) uses
    /// it.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The same solver, handing work to other processes: the long iterations of a proof above 16
    /// cells, and the boards of a batch that is to be proved.
    #[must_use]
    pub fn with_executor(self, executor: Arc<dyn Executor>) -> Self {
        Self { executor: Some(executor), ..self }
    }

    /// The same solver, for judging answers. Above 16 cells a proof may be out of reach, so there
    /// each board gets this time limit. Up to 16 cells every verdict is decided.
    #[must_use]
    pub fn for_verdicts(self, time: Duration) -> Self {
        let time = if self.puzzle.shape().is_large() { time } else { Duration::MAX };
        let options = self.options.clone().time_limit(time);
        self.with_options(&options)
    }

    /// The solver for another puzzle. A file that serves both is opened once.
    #[must_use]
    pub fn for_puzzle(&self, puzzle: &Puzzle) -> Self {
        Self { puzzle: *puzzle, ..self.clone() }.forget_choices()
    }

    /// Forgets the method, the table and the databases that were chosen for the old settings.
    fn forget_choices(self) -> Self {
        Self {
            best_method: OnceLock::new(),
            patterns: OnceLock::new(),
            table: Arc::default(),
            ..self
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver.field("puzzle", &self.puzzle).field("method", &self.method).finish_non_exhaustive()
    }
}
