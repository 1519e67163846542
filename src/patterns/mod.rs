//! Pattern databases, and the search that they guide. `docs/how-it-works.md` explains both.

mod automaton;
mod cohorts;
mod database;
mod effort;
mod expand;
mod node;
mod orders;
mod pass;
mod pattern;
mod search;
mod shelf;
mod split;
mod store;

pub use store::StoredPattern;

pub(crate) use shelf::Shelf;

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use crate::bfs::Engine;
use crate::error::Result;
use crate::puzzle::{Board, MAX_CELLS, MoveOrder, Neighbours, Puzzle, Solution};
use crate::store::{Image, Origin, Store};
use crate::system::Options;
use database::Database;
use effort::Effort;
use pattern::Pattern;
use search::Search;
use split::Split;

/// A solver for boxes of 12 to 16 cells: IDA*, guided by databases of half of the tiles each.
///
/// It gives the same answers as a [`Table`](crate::Table), move for move, through
/// [`Oracle`](crate::Oracle). A long search uses every idle thread. Clones share the databases, each
/// page of which is checked before its first use.
///
/// ```
/// use slidebase::{Options, Oracle, Patterns, Puzzle};
///
/// let patterns = Patterns::generate(&Puzzle::new("4x4".parse()?), &Options::default())?;
/// let board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
/// assert_eq!(patterns.distance(&board)?, Some(52));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Patterns {
    puzzle: Puzzle,
    views: Vec<View>,
    neighbours: Neighbours,
    options: Options,
    engine: Engine,
    effort: Arc<Effort>,
    shelf: Arc<Shelf>,
}

/// A way to turn the box, with the databases whose distances then add up to a lower bound.
#[derive(Clone)]
struct View {
    cells: [u8; MAX_CELLS],
    halves: [Arc<Database>; 2],
}

/// One of the databases of a [`Patterns`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatternInfo {
    /// The tiles whose moves it counts.
    pub tiles: usize,
    /// Its entries at each distance, from 0 to the greatest.
    pub depth_counts: Vec<u64>,
    /// Its size in bytes, on disk or in memory.
    pub size: u64,
    /// Its file, unless it is only in memory.
    pub path: Option<std::path::PathBuf>,
    /// Whether it was found or built.
    pub origin: Origin,
}

impl Patterns {
    /// Builds the databases in memory, and then searches with the same `options`. A [`Store`] keeps
    /// them on disk too.
    ///
    /// # Errors
    /// [`Error::BadShape`](crate::Error::BadShape) below 12 cells, or as
    /// [`Table::generate`](crate::Table::generate).
    pub fn generate(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        Self::from_shelf(puzzle, &Arc::default(), None, options)
    }

    /// With the databases on the shelf, and those that it lacks from the store or else built in memory.
    pub(crate) fn from_shelf(
        puzzle: &Puzzle,
        shelf: &Arc<Shelf>,
        store: Option<&Store>,
        options: &Options,
    ) -> Result<Self> {
        Self::with_images(puzzle, shelf, options, |pattern| match store {
            Some(store) => store.open_or_build(pattern, options),
            None => Image::build(pattern, options),
        })
    }

    fn with_images(
        puzzle: &Puzzle,
        shelf: &Arc<Shelf>,
        options: &Options,
        get: impl Fn(&Pattern) -> Result<Image>,
    ) -> Result<Self> {
        let mut views: Vec<View> = Vec::new();
        for Split { cells, halves: [near, far] } in Split::all(puzzle)? {
            // The larger comes first, while the most memory is free.
            let far = shelf.database(far, puzzle, &get)?;
            views.push(View { cells, halves: [shelf.database(near, puzzle, &get)?, far] });
        }
        let neighbours = Neighbours::new(puzzle.shape());
        let effort = Arc::new(Effort::new(puzzle.shape(), &neighbours));
        let (options, engine, shelf) = (options.clone(), Engine::fastest(), shelf.clone());
        Ok(Self { puzzle: *puzzle, views, neighbours, options, engine, effort, shelf })
    }

    /// The same solver, settling ties between shortest answers in this order.
    ///
    /// # Errors
    /// [`Error::BadMoveOrder`](crate::Error::BadMoveOrder) if the order names a step that the shape
    /// lacks.
    pub fn with_move_order(self, order: &MoveOrder) -> Result<Self> {
        let neighbours = Neighbours::ordered(self.puzzle.shape(), order)?;
        if neighbours == self.neighbours {
            return Ok(self);
        }
        let effort = Arc::new(Effort::new(self.puzzle.shape(), &neighbours));
        Ok(Self { neighbours, effort, ..self })
    }

    /// The same solver, searching with the threads, the time limit and the callback of `options`.
    #[must_use]
    pub fn with_options(self, options: &Options) -> Self {
        Self { options: options.clone(), ..self }
    }

    /// The same databases, for another goal that has the blank in the same cell.
    pub(crate) fn renamed(self, puzzle: Puzzle) -> Self {
        Self { puzzle, ..self }
    }

    /// The puzzle that it answers.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its two or three databases.
    pub fn info(&self) -> Vec<PatternInfo> {
        let describe = |Database { pattern, image }: &Database| PatternInfo {
            tiles: pattern.outline.homes.count_ones() as usize,
            depth_counts: image.header.counts.clone(),
            size: image.header.file_len,
            path: image.path.as_deref().map(Path::to_owned),
            origin: image.origin.clone(),
        };
        self.databases().into_iter().map(describe).collect()
    }

    /// Checks every checksum, and that the entries add up to the depth counts.
    ///
    /// # Errors
    /// [`Error::Damaged`](crate::Error::Damaged), with the first fault.
    pub fn verify(&self, options: &Options) -> Result<()> {
        self.databases()
            .iter()
            .try_for_each(|database| database.image.verify(&database.pattern, options))
    }

    pub(crate) fn search(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        match (self.puzzle.admits(board)?, self.views.len()) {
            (false, _) => Ok(()),
            (true, 1) => Search::<1>::run(self, board, visit),
            (true, _) => Search::<2>::run(self, board, visit),
        }
    }

    fn databases(&self) -> Vec<&Database> {
        let mut databases: Vec<&Database> = Vec::new();
        for half in self.views.iter().flat_map(|view| &view.halves) {
            if databases.iter().all(|known| known.pattern.outline != half.pattern.outline) {
                databases.push(half);
            }
        }
        databases
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
