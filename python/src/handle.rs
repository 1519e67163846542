//! A puzzle's solver, with the options that each call starts from.

use pyo3::prelude::*;
use slidebase::{Board, Notation, Options, Oracle, Puzzle, Shape, Solver};

use crate::convert::{self, raise};
use crate::supervise;

pub struct Handle {
    pub solver: Solver,
    pub options: Options,
}

impl Handle {
    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    pub fn shape(&self) -> Shape {
        self.puzzle().shape()
    }

    pub fn solver_with(&self, options: &Options) -> Solver {
        self.solver.clone().with_options(options)
    }

    pub fn board(&self, numbers: &[u8]) -> PyResult<Board> {
        Board::from_numbers(self.shape(), numbers).map_err(raise)
    }

    pub fn notation(&self, name: &str) -> PyResult<Notation> {
        convert::notation(name, self.shape())
    }

    pub fn limited(&self, seconds: Option<f64>) -> PyResult<Options> {
        Ok(self.options.clone().time_limit(convert::duration(seconds)?))
    }

    /// A question about one board.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        time_limit: Option<f64>,
        question: impl FnOnce(&Solver) -> slidebase::Result<T> + Send,
    ) -> PyResult<T> {
        let options = self.limited(time_limit)?;
        // The answer then comes sooner than a thread could start.
        if self.solver.answers_at_once() {
            return question(&self.solver).map_err(raise);
        }
        supervise::run(py, options, |line| question(&self.solver_with(&line.options)))
    }
}
