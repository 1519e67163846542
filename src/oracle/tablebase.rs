//! The best oracle for a puzzle.

use std::ops::ControlFlow;

use super::Oracle;
use crate::error::Result;
use crate::patterns::Patterns;
use crate::puzzle::{Board, MoveOrder, Puzzle, Solution};
use crate::store::Store;
use crate::system::Options;
use crate::table::Table;

/// Either of the fast oracles.
///
/// ```
/// use slidebase::{Options, Oracle, Puzzle, Store};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let dir = folder.path();
/// let oracle = Store::new(dir).tablebase(&Puzzle::new("7x2".parse()?), &Options::default())?;
/// assert_eq!(oracle.distance(&"7 6 12 4 3 9 1/0 13 5 11 10 2 8".parse()?)?, Some(108));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a program holds few, and matches on them")]
pub enum Tablebase {
    /// A complete table.
    Table(Table),
    /// A search by pattern databases.
    Patterns(Patterns),
}

impl Store {
    /// Whether the puzzle has at most 12 cells, or its table is stored.
    pub fn prefers_table(&self, puzzle: &Puzzle) -> bool {
        puzzle.shape().is_small() || self.path(puzzle).exists()
    }

    /// The table if it [prefers](Self::prefers_table) that, and else the pattern databases, which
    /// then search with `options`. What is missing is built first.
    ///
    /// # Errors
    /// As [`Self::open_or_generate`].
    pub fn tablebase(&self, puzzle: &Puzzle, options: &Options) -> Result<Tablebase> {
        Ok(if self.prefers_table(puzzle) {
            Tablebase::Table(self.open_or_generate(puzzle, options)?)
        } else {
            Tablebase::Patterns(self.open_or_generate_patterns(puzzle, options)?)
        })
    }
}

impl Tablebase {
    /// As [`Store::tablebase`], in memory alone.
    ///
    /// # Errors
    /// As [`Table::generate`].
    pub fn generate(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        Ok(if puzzle.shape().is_small() {
            Self::Table(Table::generate(puzzle, options)?)
        } else {
            Self::Patterns(Patterns::generate(puzzle, options)?)
        })
    }

    /// As [`Table::with_move_order`], and with its errors.
    pub fn with_move_order(self, order: &MoveOrder) -> Result<Self> {
        match self {
            Self::Table(table) => table.with_move_order(order).map(Self::Table),
            Self::Patterns(patterns) => patterns.with_move_order(order).map(Self::Patterns),
        }
    }

    /// As [`Patterns::with_options`]. A table answers at once, and needs none.
    #[must_use]
    pub fn with_options(self, options: &Options) -> Self {
        match self {
            Self::Patterns(patterns) => Self::Patterns(patterns.with_options(options)),
            table => table,
        }
    }

    /// The oracle for another goal, at no cost, if that has the same shape and the blank in the
    /// same cell.
    pub fn for_goal(&self, goal: &Board) -> Option<Self> {
        let (own, puzzle) = (self.puzzle().goal(), Puzzle::with_goal(*goal));
        let fits = (own.shape(), own.blank_cell()) == (goal.shape(), goal.blank_cell());
        fits.then(|| match self.clone() {
            Self::Table(table) => Self::Table(table.renamed(&puzzle)),
            Self::Patterns(patterns) => Self::Patterns(patterns.renamed(puzzle)),
        })
    }

    fn inner(&self) -> &dyn Oracle {
        match self {
            Self::Table(table) => table,
            Self::Patterns(patterns) => patterns,
        }
    }
}

impl Oracle for Tablebase {
    fn puzzle(&self) -> &Puzzle {
        self.inner().puzzle()
    }

    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.inner().visit_solutions(board, visit)
    }

    fn count_solutions(&self, board: &Board) -> Result<u128> {
        self.inner().count_solutions(board)
    }

    fn solve_batch(&self, boards: &[Board]) -> Result<Vec<Option<Solution>>> {
        self.inner().solve_batch(boards)
    }

    fn batch_size(&self) -> usize {
        self.inner().batch_size()
    }
}
