//! Pattern databases, and the search that they guide. `docs/how-it-works.md` explains both.

mod automaton;
mod cohorts;
mod database;
mod expand;
mod lenses;
mod node;
mod orders;
mod pass;
mod pattern;
mod ranking;
mod search;
mod shelf;
mod split;
mod store;
mod turn;
mod warm_up;

pub use store::StoredPattern;

pub(crate) use cohorts::PATTERN_CELLS;
pub(crate) use shelf::Shelf;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::bfs::Engine;
use crate::error::Result;
use crate::puzzle::{Board, MAX_DEGREE, MoveOrder, Neighbours, Puzzle};
use crate::search::{Beam, Finding, GoOn, Part};
use crate::store::{Image, Origin, Store};
use crate::system::{Options, Watch};
use database::Database;
use node::Node;
use pattern::{Outline, Pattern};
use ranking::ByPatterns;
use search::{Search, Visitor};
use turn::Turn;
use warm_up::WarmUp;

/// A solver for boxes of 12 to 25 cells: IDA*, guided by databases of a few tiles each. Above 16
/// cells a [`Solver`](crate::Solver) gets to a shortest answer sooner with the same databases.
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
    /// Each is a way to cut the tiles into parts, whose distances add up to a lower bound.
    views: Vec<Vec<PartOfView>>,
    neighbours: Neighbours,
    options: Options,
    engine: Engine,
    warm_up: Arc<WarmUp>,
    shelf: Arc<Shelf>,
}

/// A database, and how to turn the box for it.
#[derive(Clone)]
struct PartOfView {
    turn: Turn,
    database: Arc<Database>,
}

/// Runs code that is compiled for the views, the parts and the ways that some [`Patterns`] have.
macro_rules! compiled_for {
    ($patterns:expr, $views:ident, $parts:ident, $ways:ident => $code:expr) => {
        compiled_for!($patterns, $views, $parts, $ways => $code; 1 2 4, 2 2 4, 1 4 4, 2 4 4; 1 4 6)
    };
    ($patterns:expr, $views:ident, $parts:ident, $ways:ident => $code:expr; $($v:literal $p:literal $w:literal),*; $lv:literal $lp:literal $lw:literal) => {
        match $patterns.dimensions() {
            $(($v, $p, $w) => { const $views: usize = $v; const $parts: usize = $p; const $ways: usize = $w; $code })*
            _ => { const $views: usize = $lv; const $parts: usize = $lp; const $ways: usize = $lw; $code }
        }
    };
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
    /// [`Error::BadShape`](crate::Error::BadShape) outside 12 to 25 cells, or as
    /// [`Table::generate`](crate::Table::generate).
    pub fn generate(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        Self::from_shelf(puzzle, false, &Arc::default(), None, options)
    }

    /// With the databases on the shelf, and those that it lacks from the store or else built in memory.
    pub(crate) fn from_shelf(
        puzzle: &Puzzle,
        is_small: bool,
        shelf: &Arc<Shelf>,
        store: Option<&Store>,
        options: &Options,
    ) -> Result<Self> {
        Self::with_images(puzzle, is_small, shelf, options, |pattern| match store {
            Some(store) => store.open_or_build(pattern, options),
            None => Image::build(pattern, options),
        })
    }

    /// The solver for the way back to `board`.
    pub(crate) fn towards(&self, board: &Board, store: Option<&Store>) -> Result<Self> {
        let (back, is_small) = (Puzzle::with_goal(*board), self.views[0].len() > 2);
        let other = Self::from_shelf(&back, is_small, &self.shelf, store, &self.options)?;
        Ok(Self { puzzle: other.puzzle, views: other.views, ..self.clone() })
    }

    fn with_images(
        puzzle: &Puzzle,
        is_small: bool,
        shelf: &Arc<Shelf>,
        options: &Options,
        get: impl Fn(&Pattern) -> Result<Image> + Sync,
    ) -> Result<Self> {
        let mut views: Vec<Vec<PartOfView>> = Vec::new();
        let splits = split::splits(puzzle, is_small)?;
        if puzzle.shape().is_large() {
            // Building one has stretches for a single thread, which another can fill.
            let mut outlines: Vec<Outline> = splits.iter().flatten().map(|part| part.1).collect();
            outlines.sort_by_key(|outline| (outline.homes, outline.blank));
            outlines.dedup();
            outlines.iter().for_each(|&outline| drop(shelf.numbering(outline)));
            options.map_in_order(
                outlines,
                |outline| shelf.database(outline, puzzle, &get),
                |built| built.map(drop),
            )?;
        }
        for split in splits {
            // The larger half comes first, while the most memory is free.
            let parts = split.into_iter().rev().map(|(turn, outline)| {
                Ok(PartOfView { turn, database: shelf.database(outline, puzzle, &get)? })
            });
            views.push(parts.collect::<Result<Vec<PartOfView>>>()?.into_iter().rev().collect());
        }
        let (neighbours, warm_up) = (Neighbours::new(puzzle.shape()), Arc::default());
        let (options, engine, shelf) = (options.clone(), Engine::fastest(), shelf.clone());
        Ok(Self { puzzle: *puzzle, views, neighbours, options, engine, warm_up, shelf })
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
        Ok(Self { neighbours, warm_up: Arc::default(), ..self })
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

    /// Its databases.
    pub fn info(&self) -> Vec<PatternInfo> {
        let describe = |Database { pattern, image, .. }: &Database| PatternInfo {
            tiles: pattern.outline.tiles().into(),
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

    /// Gives `visit` the shortest answers, and returns the nodes that it tried.
    pub(crate) fn search(&self, board: &Board, visit: &mut Visitor<'_>) -> Result<u64> {
        if self.puzzle.admits(board)? {
            self.search_from(board, self.options.watch(), 0, visit)
        } else {
            Ok(0)
        }
    }

    /// The same for a solvable board, from the lower bound of `watch`, with a guess at that pass's nodes.
    pub(crate) fn search_from(
        &self,
        board: &Board,
        watch: Watch<'_>,
        expected: u64,
        visit: &mut Visitor<'_>,
    ) -> Result<u64> {
        compiled_for!(self, V, P, W => Search::<V, P, W>::run(self, board, watch, expected, visit))
    }

    pub(crate) fn search_part(
        &self,
        board: &Board,
        part: Part,
        go_on: &mut GoOn<'_>,
    ) -> Result<Finding> {
        compiled_for!(self, V, P, W => Search::<V, P, W>::part(self, board, part, go_on))
    }

    pub(crate) fn beam(&self, board: &Board, beam: Beam<'_>) -> Result<Vec<u8>> {
        compiled_for!(self, V, P, W => ByPatterns::<V, P, W>::run(self, board, beam))
    }

    /// A lower bound, which has the parity of every answer.
    pub(crate) fn estimate(&self, board: &Board) -> Result<u32> {
        Ok(Node::<2, 4>::root(self, board)?.budget.into())
    }

    fn dimensions(&self) -> (usize, usize, usize) {
        let ways = if self.puzzle.shape().is_large() {
            automaton::ways(&self.neighbours)
        } else {
            MAX_DEGREE
        };
        (self.views.len(), self.views[0].len().next_power_of_two(), ways)
    }

    fn parts(&self) -> impl Iterator<Item = &PartOfView> {
        self.views.iter().flatten()
    }

    fn databases(&self) -> Vec<&Database> {
        let mut databases: Vec<&Database> = Vec::new();
        for PartOfView { database, .. } in self.parts() {
            if databases.iter().all(|known| known.pattern.outline != database.pattern.outline) {
                databases.push(database);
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
