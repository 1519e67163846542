//! IDA* with additive pattern databases, for 12 to 25 cells.
//!
//! A *pattern* is a set of tiles. Its database holds, for every placement of those tiles and every
//! region of the other cells that the blank may be in, the fewest moves of those tiles that bring
//! them home. A *partition* divides all tiles into disjoint patterns, whose distances add up to a
//! lower bound. The heuristic is the higher of the sums of one or two partitions: the default ones,
//! or in a long proof those that each branch chooses. A move changes one pattern's distance by
//! exactly 1, so a database needs only one bit per entry, and a node carries its distances with it.
//!
//! - Korf (1985), "Depth-First Iterative-Deepening: An Optimal Admissible Tree Search".
//! - Korf and Felner (2002), "Disjoint Pattern Database Heuristics".
//! - Clausecker and Reinefeld (2019), "Zero-Aware Pattern Databases with 1-Bit Compression for
//!   Sliding Tile Puzzles".
//! - Taylor and Korf (1993), "Pruning Duplicate Nodes in Depth-First Search".
//!
//! | Files | Job |
//! |---|---|
//! | `pattern`, `cohorts`, `orders` | Number the entries of a database |
//! | `build`, `database` | Fill a database, and read it |
//! | `partition`, `symmetry` | Choose the default partitions, and each pattern's database |
//! | `catalogue`, `extra` | Offer a long proof more partitions |
//! | `choice`, `trunk` | Choose two of those for each branch |
//! | `cache`, `preparation` | Keep what searches share, and make it once it pays |
//! | `search`, `iteration` | Deepen the bound, and run one iteration |
//! | `node`, `expand`, `lookup`, `automaton` | Generate and evaluate nodes, a batch at a time |
//! | `compare` | Compare a distance with a range |
//!
//! `docs/how-it-works.md` has the reasons for the design, and `docs/format.md` specifies the files.

mod automaton;
mod build;
mod cache;
mod catalogue;
mod choice;
mod cohorts;
mod compare;
mod database;
mod expand;
mod extra;
mod iteration;
mod lookup;
mod node;
mod orders;
mod partition;
mod pattern;
mod preparation;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;
mod trunk;

pub(crate) use cache::DatabaseCache;
pub(crate) use extra::{Extras, HAS_EXTRAS, max_extra_databases};
pub(crate) use partition::{CELLS_WITH_PATTERNS, PatternSize};

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::search::{BeforeIteration, ShouldContinue, UnitResult, Visitor, WorkUnit};
use super::table::bfs::ChosenKernel;
use crate::error::Result;
use crate::platform::store::{Blueprint, Folder, Image, Origin};
use crate::platform::{Monitor, Options, memory};
use crate::puzzle::{Board, MAX_PACKED_DEGREE, MoveOrder, Neighbours, Puzzle};
use choice::Choice;
use cohorts::CellSet;
use database::Database;
use node::Node;
use partition::{Canonicalizer, MAX_PATTERNS, unmap_cells};
use pattern::{Pattern, PatternKey, Placement};
use preparation::AutomatonCache;
use symmetry::{Symmetry, map_board};
use trunk::FullBoard;

/// An upper bound on the memory of the lookup tables that number a database's entries.
const NUMBERING_BYTES: u64 = 4 << 20;

/// A solver for puzzles of 12 to 25 cells: IDA* with additive pattern databases. Above 16 cells a
/// [`Solver`](crate::Solver) gets to a shortest answer sooner with the same databases.
///
/// It gives the same answers as a [`Table`](crate::Table), move for move, through
/// [`Oracle`](crate::Oracle). A long search uses every idle thread. Clones share the databases,
/// each page of which is checked before its first use.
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
    /// The database of each pattern. A pattern's number is its place here.
    oriented: Vec<OrientedDatabase>,
    /// The one or two default partitions, each as the numbers of its patterns.
    partitions: ArrayVec<ArrayVec<u8, MAX_PATTERNS>, 2>,
    /// The partitions that the branches of a long iteration choose from, and the one board that
    /// they can be used for.
    choice: Option<Arc<(Choice, FullBoard)>>,
    /// The blank's moves from each cell, in the move order.
    neighbours: Neighbours,
    options: Options,
    kernel: ChosenKernel,
    automata: Arc<AutomatonCache>,
    cache: Arc<DatabaseCache>,
}

/// The database of one pattern, and the symmetry that maps the puzzle's cells to the database's.
#[derive(Clone)]
struct OrientedDatabase {
    /// The goal cells of the pattern's tiles, in the puzzle.
    homes: CellSet,
    symmetry: Symmetry,
    database: Arc<Database>,
}

/// The sizes that the search is compiled for, as const parameters of the same names. They give
/// nodes a fixed layout, and let the hot loops unroll.
struct Dimensions {
    /// The number of partitions: 1 or 2.
    partitions: usize,
    /// The room for patterns in a partition: 2 or 4.
    patterns: usize,
    /// The room for the blank's moves from a cell: 4 or 6.
    degree: usize,
}

/// Calls the instance of a generic function whose const parameters are the given [`Dimensions`].
macro_rules! compiled_for {
    ($dimensions:expr, $module:ident::$function:ident($($argument:expr),*)) => {{
        let Dimensions { partitions, patterns, degree } = $dimensions;
        match (partitions, patterns, degree) {
            (1, 2, 4) => $module::$function::<1, 2, 4>($($argument),*),
            (2, 2, 4) => $module::$function::<2, 2, 4>($($argument),*),
            (1, 4, 4) => $module::$function::<1, 4, 4>($($argument),*),
            (2, 4, 4) => $module::$function::<2, 4, 4>($($argument),*),
            // Degree 6 occurs only above 16 cells, where a partition has more than two patterns.
            (1, 4, 6) => $module::$function::<1, 4, 6>($($argument),*),
            _ => $module::$function::<2, 4, 6>($($argument),*),
        }
    }};
}

/// One of the databases of a [`Patterns`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatternInfo {
    /// The number of tiles in the pattern.
    pub tiles: usize,
    /// The number of entries at each distance, from 0 to the greatest.
    pub depth_counts: Vec<u64>,
    /// The database's size in bytes, on disk or in memory.
    pub size: u64,
    /// The database's file, unless it is only in memory.
    pub path: Option<std::path::PathBuf>,
    /// Whether the database was found or built.
    pub origin: Origin,
}

impl Patterns {
    /// Builds the databases in memory, and then searches with the same `options`. A
    /// [`Store`](crate::Store) keeps them on disk too.
    ///
    /// # Errors
    /// [`Error::BadShape`](crate::Error::BadShape) outside 12 to 25 cells, or as
    /// [`Table::generate`](crate::Table::generate).
    pub fn generate(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        Self::open(puzzle, PatternSize::Large, &Arc::default(), None, options)
    }

    /// Opens the default partitions. Each database comes from `cache`, or else from `folder`, or
    /// else is built.
    pub(crate) fn open(
        puzzle: &Puzzle,
        size: PatternSize,
        cache: &Arc<DatabaseCache>,
        folder: Option<&Folder>,
        options: &Options,
    ) -> Result<Self> {
        Self::with_images(puzzle, size, cache, options, |pattern| match folder {
            Some(folder) => folder.open_or_build(pattern, options),
            None => Image::build(pattern, options),
        })
    }

    /// As [`Self::open`], where `get` opens or builds each database that `cache` lacks.
    pub(crate) fn with_images(
        puzzle: &Puzzle,
        size: PatternSize,
        cache: &Arc<DatabaseCache>,
        options: &Options,
        get: impl Fn(&dyn Blueprint) -> Result<Image> + Sync,
    ) -> Result<Self> {
        let get = |pattern: &Pattern| get(pattern);
        let defaults = partition::default_partitions(puzzle, size)?;
        memory::require_address_space(NUMBERING_BYTES)?;
        if puzzle.shape().is_large() {
            // Some stages of a build use a single thread, so several databases are built at once.
            let mut keys: Vec<PatternKey> =
                defaults.iter().flatten().map(|&(_, key)| key).collect();
            keys.sort_by_key(|key| (key.homes, key.blank));
            keys.dedup();
            // The numberings are made first, so that the builds share them.
            keys.iter().for_each(|&key| drop(cache.numbering(key)));
            options.map_in_order(
                keys,
                |key| cache.database(key, puzzle, get),
                |built| built.map(drop),
            )?;
        }
        let mut oriented: Vec<OrientedDatabase> = Vec::new();
        let mut partitions = ArrayVec::new();
        for partition in defaults {
            let first = oriented.len();
            // The last pattern, the larger one on 4x4, is built while the most memory is free.
            for (symmetry, key) in partition.into_iter().rev() {
                let homes = unmap_cells(key.homes, &symmetry, puzzle.shape());
                let database = cache.database(key, puzzle, get)?;
                oriented.insert(first, OrientedDatabase { homes, symmetry, database });
            }
            partitions.push((first as u8..oriented.len() as u8).collect());
        }
        let neighbours = Neighbours::new(puzzle.shape());
        Ok(Self {
            puzzle: *puzzle,
            oriented,
            partitions,
            choice: None,
            neighbours,
            options: options.clone(),
            kernel: ChosenKernel::fastest(),
            automata: cache.automata(neighbours),
            cache: cache.clone(),
        })
    }

    /// The search for `board` alone, whose branches choose among the default partitions and all
    /// that `extras` make up.
    pub(crate) fn with_choice(mut self, extras: &Extras, board: &Board) -> Result<Self> {
        let shape = self.puzzle.shape();
        let blank = self.puzzle.goal().blank_cell();
        let homes_of = |&number: &u8| self.oriented[usize::from(number)].homes;
        let defaults = self.partitions.iter().map(|numbers| numbers.iter().map(homes_of).collect());
        let others = extras.catalogue.partitions(blank, extras.len());
        let known: Vec<CellSet> = self.oriented.iter().map(|oriented| oriented.homes).collect();
        let choice = Choice::new(shape, known, defaults.chain(others));

        let canonicalizer = Canonicalizer::new(shape);
        for &homes in &choice.patterns[self.oriented.len()..] {
            let (symmetry, key) = canonicalizer.key_of(homes, blank);
            let database = extras.databases.iter().find(|database| database.pattern.key == key);
            let database = database.expect("the catalogue offers only what is at hand").clone();
            self.oriented.push(OrientedDatabase { homes, symmetry, database });
        }
        self.check_pages_if_due(u64::MAX)?;
        let start = FullBoard::new(&self, &choice, board)?;
        Ok(Self { choice: Some(Arc::new((choice, start))), ..self })
    }

    fn choice(&self) -> Option<&(Choice, FullBoard)> {
        self.choice.as_deref().filter(|_| HAS_EXTRAS)
    }

    /// The same solver, settling ties between shortest answers in this order.
    ///
    /// # Errors
    /// [`Error::BadMoveOrder`](crate::Error::BadMoveOrder) if the order names a step that the shape
    /// lacks.
    pub fn with_move_order(self, order: &MoveOrder) -> Result<Self> {
        let neighbours = Neighbours::ordered(self.puzzle.shape(), order)?;
        Ok(Self { neighbours, automata: self.cache.automata(neighbours), ..self })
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

    /// The puzzle that this solver answers.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A description of each distinct database.
    pub fn info(&self) -> Vec<PatternInfo> {
        let describe = |Database { pattern, image, .. }: &Database| PatternInfo {
            tiles: pattern.key.tiles().into(),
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

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// Runs IDA* on a solvable board, and gives `visit` the shortest answers in the move order.
    ///
    /// The first iteration is at the heuristic's estimate or the lower bound of `monitor`,
    /// whichever is higher. `expected` is a guess at the nodes of that iteration.
    pub(crate) fn deepen(
        &self,
        board: &Board,
        monitor: &mut Monitor<'_>,
        expected: u64,
        before_iteration: &mut BeforeIteration<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<()> {
        compiled_for!(
            self.dimensions(),
            search::deepen(self, board, monitor, expected, before_iteration, visit)
        )
    }

    /// As [`Oracle::compare_distance`](crate::Oracle::compare_distance), for a solvable board.
    pub(crate) fn compare(
        &self,
        board: &Board,
        distances: RangeInclusive<u32>,
    ) -> Result<Ordering> {
        compiled_for!(self.dimensions(), compare::compare(self, board, &distances))
    }

    /// Searches one work unit, up to its first answer.
    pub(crate) fn search_unit(
        &self,
        board: &Board,
        unit: WorkUnit,
        should_continue: &mut ShouldContinue<'_>,
    ) -> Result<UnitResult> {
        compiled_for!(self.dimensions(), search::search_unit(self, board, unit, should_continue))
    }

    /// The heuristic's value: a lower bound, which has the parity of every answer.
    pub(crate) fn estimate(&self, board: &Board) -> Result<u32> {
        Ok(Node::<2, 4>::root(self, board)?.moves_left.into())
    }

    fn dimensions(&self) -> Dimensions {
        let degree = if self.puzzle.shape().is_large() {
            automaton::degree(&self.neighbours)
        } else {
            MAX_PACKED_DEGREE
        };
        let patterns = self.partitions[0].len().next_power_of_two();
        let partitions = if self.choice.is_some() { 2 } else { self.partitions.len() };
        Dimensions { partitions, patterns, degree }
    }

    /// The placement and the distance of a pattern on a board, whose tiles stand in `cells`, listed
    /// [by their homes](symmetry::cells_by_home).
    fn placement(&self, number: usize, board: &Board, cells: &[usize]) -> Result<Placement> {
        let OrientedDatabase { symmetry, database, .. } = &self.oriented[number];
        let cell_of_home = map_board(cells, symmetry);
        let placement = database.pattern.placement(|home| cell_of_home[usize::from(home)]);
        let distance = database
            .distance(board, placement, symmetry[board.blank_cell()])
            .map_err(|fault| database.image.damaged(&self.puzzle, fault))?;
        Ok(Placement { distance, pattern: number as u8, ..placement })
    }

    /// The distinct databases. Patterns that are equal under a symmetry share one.
    fn databases(&self) -> Vec<&Database> {
        let mut databases: Vec<&Database> = Vec::new();
        for OrientedDatabase { database, .. } in &self.oriented {
            if databases.iter().all(|known| known.pattern.key != database.pattern.key) {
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
