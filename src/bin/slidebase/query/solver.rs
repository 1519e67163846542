//! The table and IDA* behind one face.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use slidebase::{Board, Error, Ida, MoveOrder, Puzzle, Solution, Table};

use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SolverName {
    /// Walk the table, building it first if it is missing and has at most 12 cells
    Table,
    /// Search with IDA*, which needs no table
    Ida,
}

#[derive(Clone)]
pub enum Solver {
    Table(Box<Table>),
    Ida(Box<Ida>),
}

impl Solver {
    pub fn table(settings: &Settings, puzzle: &Puzzle, order: &MoveOrder) -> Result<Self> {
        let table = settings.table(puzzle).map_err(|error| match error.downcast_ref() {
            Some(Error::Missing { .. }) => {
                anyhow!("{}, or --solver ida searches without one", crate::advice::explain(&error))
            }
            _ => error,
        })?;
        Ok(Self::Table(Box::new(table.with_move_order(order)?)))
    }

    pub fn ida(puzzle: &Puzzle, order: &MoveOrder) -> Result<Self> {
        Ok(Self::Ida(Box::new(Ida::new(puzzle).with_move_order(order)?)))
    }

    pub fn puzzle(&self) -> &Puzzle {
        match self {
            Self::Table(table) => table.puzzle(),
            Self::Ida(ida) => ida.puzzle(),
        }
    }

    /// The boards that are worth handing to another thread.
    pub fn share(&self) -> usize {
        match self {
            Self::Table(_) => 512,
            Self::Ida(_) => 1,
        }
    }

    pub fn solve_batch(&self, boards: &[Board]) -> slidebase::Result<Vec<Option<Solution>>> {
        match self {
            Self::Table(table) => table.solve_batch(boards),
            Self::Ida(ida) => boards.iter().map(|board| ida.solve(board)).collect(),
        }
    }

    pub fn count(&self, board: &Board) -> Result<u128> {
        if let Self::Table(table) = self {
            return Ok(table.count_solutions(board)?);
        }
        let mut count = 0;
        self.for_each(board, |_| {
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    pub fn for_each(
        &self,
        board: &Board,
        mut visit: impl FnMut(&Solution) -> Result<()>,
    ) -> Result<()> {
        let visit = |solution: Solution| {
            visit(&solution).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        let error = match self {
            Self::Table(table) => table.for_each_solution(board, visit),
            Self::Ida(ida) => ida.for_each_solution(board, visit),
        };
        error?.map_or(Ok(()), Err)
    }
}
