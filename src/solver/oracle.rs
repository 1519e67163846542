//! The trait of every source of shortest answers, and its implementations for the engines.

use std::cmp::Ordering;
use std::ops::{ControlFlow, RangeInclusive};

use super::{Outcome, Until};
use crate::engine::pattern_db::Patterns;
use crate::engine::reference::{Heuristic, Ida};
use crate::engine::search::{Visitor, compare_with_range};
use crate::engine::table::{BATCH_SIZE, Table};
use crate::error::Result;
use crate::platform::{Monitor, Options, Stage};
use crate::puzzle::{Board, Move, Puzzle, Solution};

/// A source of shortest answers, against which others can be judged and audited.
///
/// All of this crate's oracles give the same answers for the same move order, up to 16 cells.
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
    /// The puzzle that this oracle answers.
    fn puzzle(&self) -> &Puzzle;

    /// Gives `visit` every shortest answer in the move order, until `visit` returns `Break`. An
    /// unsolvable board has none.
    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()>;

    /// The shortest answer that is first in the move order, or `None` if `board` is unsolvable.
    fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        first_solution(|visit| self.visit_solutions(board, visit))
    }

    /// The fewest moves that solve `board`, or `None` if it is unsolvable.
    fn distance(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.solve(board)?.map(|solution| solution.len() as u32))
    }

    /// Whether the distance of `board` is below, within or above `distances`, which can take less
    /// search than finding the distance. An unsolvable board is above every range.
    fn compare_distance(&self, board: &Board, distances: RangeInclusive<u32>) -> Result<Ordering> {
        Ok(compare_with_range(self.distance(board)?, &distances))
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

    /// The moves that lead nearer to the goal, in the default move order.
    ///
    /// ```
    /// # use slidebase::{Board, Direction, Ida, Oracle, Puzzle};
    /// # let oracle = Ida::new(&Puzzle::new("3x3".parse()?));
    /// let board = Board::from_numbers("3x3".parse()?, &[1, 2, 3, 4, 5, 6, 7, 0, 8])?;
    /// let hint = oracle.best_moves(&board)?[0];
    /// assert_eq!((hint.number(), hint.tile_direction()), (8, Some(Direction::Left)));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    fn best_moves(&self, board: &Board) -> Result<Vec<Move>> {
        best_moves_by_search(self, board, &[])
    }

    /// Searches `board` until told to stop. A [`Solver`](crate::Solver) has an answer whenever it
    /// stops, and any other oracle just [solves](Self::solve) the board.
    fn search(&self, board: &Board, until: Until<'_>) -> Result<Outcome> {
        let _ = until;
        self.solve(board).map(Outcome::exact)
    }

    /// The number of boards that are worth handing to a thread as one batch.
    fn batch_size(&self) -> usize {
        1
    }
}

/// The first answer that `search` visits, after which the search is stopped.
pub(crate) fn first_solution(
    search: impl FnOnce(&mut Visitor<'_>) -> Result<()>,
) -> Result<Option<Solution>> {
    let mut first: Option<Solution> = None;
    search(&mut |solution| {
        first = Some(solution);
        ControlFlow::Break(())
    })?;
    Ok(first)
}

/// [`Oracle::best_moves`], from one answer and a bounded search after each other move.
///
/// `order` has the blank's neighbours in the oracle's move order, if its answer is the first
/// shortest one in that order. The moves before the answer's own then need no search.
pub(super) fn best_moves_by_search(
    oracle: &(impl Oracle + ?Sized),
    board: &Board,
    order: &[usize],
) -> Result<Vec<Move>> {
    let Some(answer) = oracle.solve(board)? else { return Ok(Vec::new()) };
    let Some(first) = answer.moves().next() else { return Ok(Vec::new()) };
    let earlier = order.split(|&cell| cell == first.from_cell()).next().unwrap_or_default();
    let nearer = 0..=answer.len() as u32 - 1;
    let mut best: Vec<Move> = Vec::new();
    for step in board.moves().filter(|step| !earlier.contains(&step.from_cell())) {
        let next = board.with_blank_at(step.from_cell());
        if step == first || oracle.compare_distance(&next, nearer.clone())?.is_eq() {
            best.push(step);
        }
    }
    Ok(best)
}

/// [`Oracle::distance`] for each board, on all threads.
pub(crate) fn distances(
    oracle: &dyn Oracle,
    boards: &[Board],
    options: &Options,
) -> Result<Vec<Option<u32>>> {
    let mut distances: Vec<Option<u32>> = Vec::with_capacity(boards.len());
    let lengths = |boards: &[Board]| -> Result<Vec<Option<u32>>> {
        let solutions = oracle.solve_batch(boards)?;
        Ok(solutions.iter().map(|found| found.as_ref().map(|moves| moves.len() as u32)).collect())
    };
    options.map_in_order(boards.chunks(oracle.batch_size().max(1)), lengths, |lengths| {
        distances.extend(lengths?);
        options.report(Stage::Measuring, distances.len() as u64, boards.len() as u64)
    })?;
    Ok(distances)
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

    fn best_moves(&self, board: &Board) -> Result<Vec<Move>> {
        self.nearer_moves(board)
    }

    fn batch_size(&self) -> usize {
        BATCH_SIZE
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
        if !self.puzzle().admits(board)? {
            return Ok(());
        }
        self.deepen(board, &mut Monitor::new(self.options()), 0, &mut |_, _| Ok(()), visit)
    }

    fn compare_distance(&self, board: &Board, distances: RangeInclusive<u32>) -> Result<Ordering> {
        match self.puzzle().admits(board)? {
            true => self.compare(board, distances),
            false => Ok(Ordering::Greater),
        }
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
        self.list(board, visit)
    }
}
