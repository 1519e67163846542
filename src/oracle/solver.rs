//! The one choice of a solver for a puzzle, and the opening of its files on first use.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};

use super::{Oracle, Tablebase};
use crate::error::Result;
use crate::patterns::{Patterns, Shelf};
use crate::puzzle::{Board, MoveOrder, Neighbours, Puzzle, Solution};
use crate::store::Store;
use crate::system::{Options, Turnstile, lock};
use crate::table::{BATCH_SIZE, Table};
use crate::witness::Ida;

/// What finds a [`Solver`]'s answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The table up to 12 cells or where one is stored, and else the pattern databases.
    #[default]
    Auto,
    /// The table, which is built unasked only up to 12 cells.
    Table,
    /// The pattern databases.
    Patterns,
    /// Plain IDA*, which needs no files.
    Ida,
}

type Listener = dyn Fn(&Tablebase) + Send + Sync;

/// The best oracle for a puzzle. It opens or builds its files when a solvable board first needs
/// them, and its clones share them.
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
    puzzle: Puzzle,
    method: Method,
    order: MoveOrder,
    options: Options,
    listener: Option<Arc<Listener>>,
    files: Arc<Files>,
    oracle: OnceLock<Arc<dyn Oracle>>,
}

/// What is open, for every goal that has been met.
#[derive(Default)]
struct Files {
    store: Option<Store>,
    shelf: Arc<Shelf>,
    opened: Mutex<Vec<Tablebase>>,
    opening: Turnstile,
}

impl Solver {
    /// The solver that builds what it needs in memory.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: *puzzle,
            method: Method::Auto,
            order: MoveOrder::default(),
            options: Options::default(),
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

    /// The solver for another puzzle. A file that serves both is opened once.
    #[must_use]
    pub fn for_puzzle(&self, puzzle: &Puzzle) -> Self {
        Self { puzzle: *puzzle, ..self.clone().reset() }
    }

    fn reset(self) -> Self {
        Self { oracle: OnceLock::new(), ..self }
    }

    /// The method that it uses, which is never [`Method::Auto`].
    pub fn method(&self) -> Method {
        let is_stored = |store: &Store| store.prefers_table(&self.puzzle);
        match self.method {
            Method::Auto if self.puzzle.shape().is_small() => Method::Table,
            Method::Auto if self.files.store.as_ref().is_some_and(is_stored) => Method::Table,
            Method::Auto => Method::Patterns,
            method => method,
        }
    }

    /// Opens or builds its files now, and returns them. Plain IDA* has none.
    ///
    /// # Errors
    /// As [`Store::open_or_generate`] and [`Store::open_or_generate_patterns`].
    pub fn open(&self) -> Result<Option<Tablebase>> {
        let ready = |opened: Tablebase| {
            opened.with_options(&self.options).with_move_order(&self.order).map(Some)
        };
        let (files, method) = (&self.files, self.method());
        let is_table = |known: &&Tablebase| matches!(known, Tablebase::Table(_));
        let known = || {
            let opened = lock(&files.opened);
            let mut alike =
                opened.iter().filter(|known| is_table(known) == (method == Method::Table));
            alike.find_map(|known| known.for_goal(self.puzzle.goal()))
        };
        if method == Method::Ida {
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
                puzzle.shape().require_small("a table that is not stored")?;
                Tablebase::Table(Table::generate(puzzle, options)?)
            }
            _ => Tablebase::Patterns(Patterns::from_shelf(puzzle, &files.shelf, store, options)?),
        };
        self.listener.iter().for_each(|listener| listener(&opened));
        let opened = opened.with_move_order(&self.order)?;
        lock(&files.opened).push(opened.clone());
        ready(opened)
    }

    /// The oracle, unless parity alone answers all of these boards.
    fn needed_for(&self, boards: &[Board]) -> Result<Option<&dyn Oracle>> {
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

impl Oracle for Solver {
    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.needed_for(&[*board])?.map_or(Ok(()), |oracle| oracle.visit_solutions(board, visit))
    }

    fn count_solutions(&self, board: &Board) -> Result<u128> {
        self.needed_for(&[*board])?.map_or(Ok(0), |oracle| oracle.count_solutions(board))
    }

    fn solve_batch(&self, boards: &[Board]) -> Result<Vec<Option<Solution>>> {
        match self.needed_for(boards)? {
            Some(oracle) => oracle.solve_batch(boards),
            None => Ok(vec![None; boards.len()]),
        }
    }

    fn batch_size(&self) -> usize {
        match self.oracle.get() {
            Some(oracle) => oracle.batch_size(),
            None if self.method() == Method::Table => BATCH_SIZE,
            None => 1,
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver.field("puzzle", &self.puzzle).field("method", &self.method).finish_non_exhaustive()
    }
}
