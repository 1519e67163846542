//! A puzzle's solver, with the options that each call starts from.

use std::sync::{Arc, Mutex, OnceLock};

use pyo3::prelude::*;
use slidebase::{Board, Error, Options, Oracle, Puzzle, Solver, Table, Tablebase};

use crate::convert::{self, raise};
use crate::supervise;

pub struct Handle {
    solver: Solver,
    pub options: Options,
    /// Once it is open, it answers sooner than a thread could start.
    table: OnceLock<Table>,
}

/// What a long proof may be given.
#[derive(FromPyObject)]
pub struct Extras {
    #[pyo3(item)]
    exchange: Option<Py<PyAny>>,
    #[pyo3(item)]
    checkpoint: Option<std::path::PathBuf>,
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

    /// A question whose long passes go to `exchange`, as for [`Solver::with_executor`].
    pub fn ask_with<T: Send>(
        &self,
        py: Python<'_>,
        time_limit: Option<f64>,
        Extras { exchange, checkpoint }: Extras,
        question: impl FnOnce(&dyn Oracle) -> slidebase::Result<T> + Send,
    ) -> PyResult<T> {
        if exchange.is_none() && checkpoint.is_none() {
            return self.ask(py, time_limit, question);
        }
        let raised: Arc<Mutex<Option<PyErr>>> = Arc::default();
        let with_exchange = |solver: Solver, exchange: Py<PyAny>| {
            let raised = raised.clone();
            solver.with_executor(move |tasks| {
                Python::attach(|py| {
                    exchange.call1(py, (tasks,))?.extract::<Vec<(usize, String)>>(py)
                })
                .map_err(|error| {
                    raised.lock().iter_mut().for_each(|raised| {
                        **raised = Some(Python::attach(|py| error.clone_ref(py)))
                    });
                    Error::Cancelled
                })
            })
        };
        let outcome = supervise::run(py, self.limited(time_limit)?, |line| {
            let solver =
                checkpoint.into_iter().fold(self.solver(&line.options), Solver::with_checkpoint);
            question(&exchange.into_iter().fold(solver, with_exchange))
        });
        raised.lock().ok().and_then(|mut raised| raised.take()).map_or(outcome, Err)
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
