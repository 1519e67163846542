//! A puzzle's solver, with the options that each call starts from.

use std::sync::OnceLock;

use pyo3::prelude::*;
use slidebase::{Board, Options, Oracle, Puzzle, Solver, Table, Tablebase};

use crate::convert::{self, raise};
use crate::supervise;

pub struct Handle {
    solver: Solver,
    pub options: Options,
    /// Once it is open, it answers sooner than a thread could start.
    table: OnceLock<Table>,
}

impl Handle {
    pub fn new(solver: Solver, options: Options) -> Self {
        Self { solver, options, table: OnceLock::new() }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    pub fn solver(&self, options: &Options) -> Solver {
        self.solver.clone().with_options(options)
    }

    pub fn board(&self, numbers: &[u8]) -> PyResult<Board> {
        Board::from_numbers(self.puzzle().shape(), numbers).map_err(raise)
    }

    pub fn limited(&self, seconds: Option<f64>) -> PyResult<Options> {
        Ok(self.options.clone().time_limit(convert::duration(seconds)?))
    }

    /// A question about one board.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        time_limit: Option<f64>,
        question: impl FnOnce(&dyn Oracle) -> slidebase::Result<T> + Send,
    ) -> PyResult<T> {
        let options = self.limited(time_limit)?;
        if let Some(table) = self.table.get() {
            return question(table).map_err(raise);
        }
        supervise::run(py, options, |line| {
            let solver = self.solver(&line.options);
            if self.puzzle().shape().is_small()
                && let Some(Tablebase::Table(table)) = solver.open()?
            {
                return question(self.table.get_or_init(|| table));
            }
            question(&solver)
        })
    }
}
