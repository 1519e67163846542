//! What a [`Solver`] answers, by an exact oracle or by a proof.

use std::ops::ControlFlow;

use super::guide::Guide;
use super::proof::{Aim, Proof};
use super::{Bounds, Method, Oracle, Solver, first_solution};
use crate::error::{Error, Result};
use crate::puzzle::{Board, MoveOrder, Neighbours, Solution};
use crate::quick::{Lines, rows};
use crate::search::Part;
use crate::table::BATCH_SIZE;

const PROOF: Aim<'_> = Aim { effort: None, insists: true, is_enough: &|_, _| false };

impl Solver {
    /// A good answer and a lower bound, or `None` if `board` is unsolvable. Up to 16 cells they meet.
    ///
    /// An `effort` of 1 is about a second's work, and infinity insists on a proof. A board and an
    /// effort give the same bounds on any machine. A time limit or a cancellation ends the work
    /// with what it has so far.
    ///
    /// ```
    /// use slidebase::{Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("7x7".parse()?);
    /// let board = puzzle.sample(1).next().unwrap();
    /// let bounds = Solver::new(&puzzle).bounds(&board, 0.01)?.unwrap();
    /// assert!(bounds.lower() < bounds.upper() && !bounds.is_proved());
    /// assert_eq!(bounds.answer().boards().last(), Some(*puzzle.goal()));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadChoice`], [`Error::BadCheckpoint`], or as [`Oracle::solve`].
    pub fn bounds(&self, board: &Board, effort: f64) -> Result<Option<Bounds>> {
        if effort.is_nan() || effort <= 0.0 {
            return Err(Error::BadChoice { expected: "an effort above 0" });
        }
        if !self.puzzle.admits(board)? {
            return Ok(None);
        }
        if self.proves() {
            let aim = if effort.is_finite() {
                Aim { effort: Some(effort), insists: false, ..PROOF }
            } else {
                PROOF
            };
            return Ok(Some(Proof::new(self, board, None).run(aim)?.0));
        }
        let Some(super::Tablebase::Patterns(patterns)) = self.open()? else {
            return Ok(self.solve(board)?.map(Bounds::exact));
        };
        let mut nodes = None;
        let first =
            first_solution(|visit| patterns.search(board, visit).map(|tried| nodes = Some(tried)))?;
        Ok(first.map(|shortest| Bounds { nodes, ..Bounds::exact(shortest) }))
    }

    /// The answer that places a row or a column at a time, as a person would, with a lower bound
    /// that takes no search. It is `None` if `board` is unsolvable.
    ///
    /// # Errors
    /// [`Error::WrongShape`].
    pub fn row_by_row(&self, board: &Board) -> Result<Option<Bounds>> {
        if !self.puzzle.admits(board)? {
            return Ok(None);
        }
        let answer = rows::finish(&Solution::new(*board, &[]), self.puzzle.goal());
        Ok(Some(Bounds { lower: Guide::lines(&self.puzzle).estimate(board)?, answer, nodes: None }))
    }

    /// Whether it closes in on a distance from both sides.
    fn proves(&self) -> bool {
        match self.method() {
            Method::Table | Method::Ida => false,
            method => method == Method::Beam || self.puzzle.shape().is_large(),
        }
    }

    /// A proof that has run to its end.
    fn prove<'a>(&'a self, board: &'a Board) -> Result<(Proof<'a>, Solution)> {
        let mut proof = Proof::new(self, board, None);
        match proof.run(PROOF)? {
            (_, Some(stop)) => Err(stop),
            (bounds, None) => Ok((proof, bounds.answer)),
        }
    }
}

impl Oracle for Solver {
    fn puzzle(&self) -> &crate::puzzle::Puzzle {
        &self.puzzle
    }

    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        if !self.proves() || !self.puzzle.admits(board)? {
            return self
                .needed_for(&[*board])?
                .map_or(Ok(()), |oracle| oracle.visit_solutions(board, visit));
        }
        let (Proof { guide, watch, standing, .. }, _) = self.prove(board)?;
        if let Guide::Patterns(patterns) = guide {
            return patterns
                .with_move_order(&self.order)?
                .search_from(board, watch, standing.expected, visit)
                .map(drop);
        }
        let lines = Lines::new(&self.puzzle, Neighbours::ordered(board.shape(), &self.order)?);
        let all =
            Part { bound: standing.lower, expected: 0, index: 0, count: 1, most_nodes: u64::MAX };
        lines
            .search(board, all, &mut || watch.poll().map(|()| true), &mut |path| {
                visit(Solution::new(*board, path))
            })
            .map(drop)
    }

    fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        if self.proves() && self.order == MoveOrder::default() && self.puzzle.admits(board)? {
            return Ok(Some(self.prove(board)?.1));
        }
        first_solution(|visit| self.visit_solutions(board, visit))
    }

    fn count_solutions(&self, board: &Board) -> Result<u128> {
        if self.proves() {
            return super::count_solutions(|visit| self.visit_solutions(board, visit));
        }
        self.needed_for(&[*board])?.map_or(Ok(0), |oracle| oracle.count_solutions(board))
    }

    fn solve_batch(&self, boards: &[Board]) -> Result<Vec<Option<Solution>>> {
        match if self.proves() { None } else { self.needed_for(boards)? } {
            Some(oracle) => oracle.solve_batch(boards),
            None => boards.iter().map(|board| self.solve(board)).collect(),
        }
    }

    fn narrow(
        &self,
        board: &Board,
        known: Option<&Solution>,
        is_enough: &dyn Fn(u32, u32) -> bool,
    ) -> Result<Option<Bounds>> {
        if !self.proves() || !self.puzzle.admits(board)? {
            return Ok(self.solve(board)?.map(Bounds::exact));
        }
        let known =
            known.filter(|known| known.start() == board && known.end() == *self.puzzle.goal());
        match Proof::new(self, board, known).run(Aim {
            effort: Some(1.0),
            insists: true,
            is_enough,
        })? {
            (_, Some(Error::Cancelled)) => Err(Error::Cancelled),
            (bounds, _) => Ok(Some(bounds)),
        }
    }

    fn batch_size(&self) -> usize {
        if self.method() == Method::Table { BATCH_SIZE } else { 1 }
    }
}
