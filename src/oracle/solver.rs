//! The one choice of a solver for a puzzle, and the opening of its files on first use.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use super::guide::Guide;
use super::{Oracle, Tablebase};
use crate::error::{Error, Result};
use crate::patterns::{PATTERN_CELLS, Patterns, Shelf};
use crate::puzzle::{Board, MoveOrder, Neighbours, Puzzle};
use crate::store::Store;
use crate::system::{Options, Turnstile, lock};
use crate::table::Table;
use crate::witness::Ida;

/// What finds a [`Solver`]'s answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The table up to 12 cells or where one is stored, the pattern databases up to 25 cells, and
    /// else the beam.
    #[default]
    Auto,
    /// The table, which is built unasked only up to 12 cells.
    Table,
    /// The pattern databases.
    Patterns,
    /// Plain IDA*, which needs no files.
    Ida,
    /// From 12 to 16 cells, small databases that are built in a moment, for a slower search.
    SmallPatterns,
    /// A beam search, and IDA* with linear conflicts for the lower bound. It needs no files.
    Beam,
}

/// Takes the tasks that are still open, and returns some results, each with its task's place.
pub(super) type Exchange = dyn Fn(&[String]) -> Result<Vec<(usize, String)>> + Send + Sync;
type Listener = dyn Fn(&Tablebase) + Send + Sync;

/// The best oracle for a puzzle. It opens or builds its files when a solvable board first needs
/// them, and its clones share them. Above 16 cells its answer is a shortest one, but the first in the
/// move order only if an order was given.
///
/// ```
/// use slidebase::{Oracle, Puzzle, Solver};
///
/// let solver = Solver::new(&Puzzle::new("3x3".parse()?));
/// assert_eq!(solver.distance(&"4 1 8/7 3 6/0 5 2".parse()?)?, Some(18));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    pub(super) puzzle: Puzzle,
    method: Method,
    /// What `Auto` stands for, which may take a look at the store.
    chosen: OnceLock<Method>,
    pub(super) order: MoveOrder,
    pub(super) options: Options,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) exchange: Option<Arc<Exchange>>,
    listener: Option<Arc<Listener>>,
    pub(super) files: Arc<Files>,
    oracle: OnceLock<Arc<dyn Oracle>>,
}

/// What is open, for every goal that has been met.
#[derive(Default)]
pub(super) struct Files {
    store: Option<Store>,
    pub(super) shelf: Arc<Shelf>,
    opened: Mutex<Vec<(Method, Tablebase)>>,
    opening: Turnstile,
}

impl Solver {
    /// The solver that builds what it needs in memory.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: *puzzle,
            method: Method::Auto,
            chosen: OnceLock::new(),
            order: MoveOrder::default(),
            options: Options::default(),
            checkpoint: None,
            exchange: None,
            listener: None,
            files: Arc::default(),
            oracle: OnceLock::new(),
        }
    }

    /// The same solver, keeping its files in this store.
    #[must_use]
    pub fn with_store(self, store: Store) -> Self {
        Self { files: Arc::new(Files { store: Some(store), ..Files::default() }), ..self.reset() }
    }

    /// The same solver, by this method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self.reset() }
    }

    /// The same solver, building and searching with `options`.
    #[must_use]
    pub fn with_options(self, options: &Options) -> Self {
        Self { options: options.clone(), ..self.reset() }
    }

    /// The same solver, settling ties between shortest answers in this order.
    ///
    /// # Errors
    /// [`Error::BadMoveOrder`](crate::Error::BadMoveOrder) if the order names a step that the shape
    /// lacks.
    pub fn with_move_order(self, order: &MoveOrder) -> Result<Self> {
        Neighbours::ordered(self.puzzle.shape(), order)?;
        Ok(Self { order: order.clone(), ..self.reset() })
    }

    /// The same solver, showing `listener` each table or set of databases that it opens or builds.
    #[must_use]
    pub fn on_open(self, listener: impl Fn(&Tablebase) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// The same solver, saving each proof above 16 cells in this file as it goes, and going on from
    /// what is saved there. The file is for one board.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The same solver, handing out the long passes of a proof above 16 cells as tasks, which any
    /// solver of this release can [perform](Self::perform).
    ///
    /// `exchange` is called again and again with the tasks that are still open, and at last with none.
    /// It starts those that are not running, drops any others, waits a moment, and returns the
    /// results that have come back, each with its task's place in the list.
    #[must_use]
    pub fn with_executor(
        self,
        exchange: impl Fn(&[String]) -> Result<Vec<(usize, String)>> + Send + Sync + 'static,
    ) -> Self {
        Self { exchange: Some(Arc::new(exchange)), ..self }
    }

    /// The solver for another puzzle. A file that serves both is opened once.
    #[must_use]
    pub fn for_puzzle(&self, puzzle: &Puzzle) -> Self {
        Self { puzzle: *puzzle, ..self.clone().reset() }
    }

    fn reset(self) -> Self {
        Self { chosen: OnceLock::new(), oracle: OnceLock::new(), ..self }
    }

    /// The method that it uses, which is never [`Method::Auto`].
    pub fn method(&self) -> Method {
        let is_stored = |store: &Store| store.prefers_table(&self.puzzle);
        *self.chosen.get_or_init(|| match self.method {
            Method::Auto if self.puzzle.shape().is_small() => Method::Table,
            Method::Auto if self.puzzle.shape().cells() > PATTERN_CELLS => Method::Beam,
            Method::Auto if self.files.store.as_ref().is_some_and(is_stored) => Method::Table,
            Method::Auto => Method::Patterns,
            method => method,
        })
    }

    /// Opens or builds its files now, and returns them. Plain IDA* and the beam have none.
    ///
    /// # Errors
    /// As [`Store::open_or_generate`] and [`Store::open_or_generate_patterns`].
    pub fn open(&self) -> Result<Option<Tablebase>> {
        let ready = |opened: Tablebase| {
            opened.with_options(&self.options).with_move_order(&self.order).map(Some)
        };
        let (files, method) = (&self.files, self.method());
        let known = || {
            let opened = lock(&files.opened);
            opened
                .iter()
                .filter(|known| known.0 == method)
                .find_map(|known| known.1.for_goal(self.puzzle.goal()))
        };
        if matches!(method, Method::Ida | Method::Beam) {
            return Ok(None);
        }
        let _alone = files.opening.enter();
        if let Some(known) = known() {
            return ready(known);
        }
        let (puzzle, store, options) = (&self.puzzle, files.store.as_ref(), &self.options);
        let opened = match (method, store) {
            (Method::Table, Some(store)) => {
                Tablebase::Table(store.open_or_generate(puzzle, options)?)
            }
            (Method::Table, None) => {
                puzzle.shape().require_table()?;
                puzzle.shape().require_small("a table that is not stored")?;
                Tablebase::Table(Table::generate(puzzle, options)?)
            }
            _ => Tablebase::Patterns(Patterns::from_shelf(
                puzzle,
                method == Method::SmallPatterns,
                &files.shelf,
                store,
                options,
            )?),
        };
        self.listener.iter().for_each(|listener| listener(&opened));
        let opened = opened.with_move_order(&self.order)?;
        lock(&files.opened).push((method, opened.clone()));
        ready(opened)
    }

    pub(super) fn patterns(&self) -> Result<Patterns> {
        let own = if self.method() == Method::SmallPatterns {
            Method::SmallPatterns
        } else {
            Method::Patterns
        };
        // A proof's parts are cut in the default order, wherever they run.
        match (Self { method: own, order: MoveOrder::default(), ..self.clone().reset() }).open()? {
            Some(Tablebase::Patterns(patterns)) => Ok(patterns),
            _ => Err(Error::BadTask),
        }
    }

    /// A guide like this one, for the way from the goal to `board`.
    pub(super) fn guide_towards(&self, guide: &Guide, board: &Board) -> Result<Guide> {
        let Guide::Patterns(patterns) = guide else {
            return Ok(Guide::lines(&Puzzle::with_goal(*board)));
        };
        let _alone = self.files.opening.enter();
        Ok(Guide::Patterns(patterns.towards(board, self.files.store.as_ref())?.into()))
    }

    /// The oracle, unless parity alone answers all of these boards.
    pub(super) fn needed_for(&self, boards: &[Board]) -> Result<Option<&dyn Oracle>> {
        if let Some(oracle) = self.oracle.get() {
            return Ok(Some(&**oracle));
        }
        if !boards
            .iter()
            .try_fold(false, |any, board| self.puzzle.admits(board).map(|it| it | any))?
        {
            return Ok(None);
        }
        let (order, options) = (&self.order, &self.options);
        let oracle: Arc<dyn Oracle> = match self.open()? {
            Some(opened) => Arc::new(opened),
            None => Arc::new(Ida::new(&self.puzzle).with_move_order(order)?.with_options(options)),
        };
        Ok(Some(&**self.oracle.get_or_init(|| oracle)))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver.field("puzzle", &self.puzzle).field("method", &self.method).finish_non_exhaustive()
    }
}
