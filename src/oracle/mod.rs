//! One face for everything that knows exact distances.

mod tablebase;

pub use tablebase::Tablebase;

use std::ops::ControlFlow;

use crate::error::Result;
use crate::patterns::Patterns;
use crate::puzzle::{Board, Puzzle, Solution};
use crate::table::Table;
use crate::witness::{Heuristic, Ida};

/// A source of shortest answers, against which others can be judged and audited.
///
/// All of this crate's oracles give the same answers for the same move order.
///
/// ```
/// use slidebase::{Ida, Options, Oracle, Puzzle, Table};
///
/// let puzzle = Puzzle::new("3x3".parse()?);
/// let table = Table::generate(&puzzle, &Options::default())?;
/// for oracle in [&table as &dyn Oracle, &Ida::new(&puzzle)] {
///     assert_eq!(oracle.distance(&"4 1 8/7 3 6/0 5 2".parse()?)?, Some(18));
/// }
/// # Ok::<(), slidebase::Error>(())
/// ```
///
/// # Errors
/// Every method fails with [`Error::WrongShape`](crate::Error::WrongShape) for a board of another
/// shape, and otherwise as the oracle's own `solve` does.
pub trait Oracle: Send + Sync {
    /// The puzzle that it answers.
    fn puzzle(&self) -> &Puzzle;

    /// Gives `visit` every shortest answer in the move order, until it breaks. An unsolvable board
    /// has none.
    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()>;

    /// The shortest answer that is first in the move order, or `None` if `board` is unsolvable.
    fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        let mut first: Option<Solution> = None;
        self.visit_solutions(board, &mut |solution| {
            first = Some(solution);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// The fewest moves that solve `board`, or `None` if it is unsolvable.
    fn distance(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.solve(board)?.map(|solution| solution.len() as u32))
    }

    /// The number of shortest answers. An unsolvable board has 0.
    fn count_solutions(&self, board: &Board) -> Result<u128> {
        let mut count = 0;
        self.visit_solutions(board, &mut |_| {
            count += 1;
            ControlFlow::Continue(())
        })?;
        Ok(count)
    }

    /// [`Self::solve`] for each board.
    fn solve_batch(&self, boards: &[Board]) -> Result<Vec<Option<Solution>>> {
        boards.iter().map(|board| self.solve(board)).collect()
    }

    /// The boards that are worth handing to a thread as one batch.
    fn batch_size(&self) -> usize {
        1
    }
}

impl Oracle for Table {
    fn puzzle(&self) -> &Puzzle {
        self.puzzle()
    }

    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.for_each_solution(board, visit).map(drop)
    }

    fn count_solutions(&self, board: &Board) -> Result<u128> {
        self.count_solutions(board)
    }

    fn solve_batch(&self, boards: &[Board]) -> Result<Vec<Option<Solution>>> {
        self.solve_batch(boards)
    }

    fn batch_size(&self) -> usize {
        512
    }
}

impl Oracle for Patterns {
    fn puzzle(&self) -> &Puzzle {
        self.puzzle()
    }

    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.search(board, visit)
    }
}

impl<H: Heuristic + Send + Sync> Oracle for Ida<H> {
    fn puzzle(&self) -> &Puzzle {
        self.puzzle()
    }

    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.for_each_solution(board, visit).map(drop)
    }
}
