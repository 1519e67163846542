//! Searching packed boards on all threads. A batch that ends early keeps what it has found.

use std::sync::Arc;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use slidebase::{Board, Error, Notation, Oracle, Outcome, Solution, Until};

use crate::convert::Moves;
use crate::executor::PyExecutor;
use crate::handle::Handle;
use crate::supervise::{self, Supervisor};

/// What a batch of distances has for an unsolvable board.
const UNSOLVABLE: i16 = -1;
/// What a batch of distances has for a board whose search did not end.
const UNFINISHED: i16 = -2;

/// What a batch has found, and how it has ended. The package's `finished` reads this.
#[derive(IntoPyObject)]
pub struct Batch<T> {
    results: T,
    /// The rows whose search did not end.
    unfinished: Vec<usize>,
    /// The Ctrl-C or the executor's exception that has ended the batch.
    failure: Option<PyErr>,
}

impl Batch<()> {
    /// How a batch has `ended`. An error other than Ctrl-C or the executor's is raised.
    fn new(
        py: Python<'_>,
        ended: PyResult<()>,
        executor: Option<&PyExecutor>,
        is_done: &[bool],
    ) -> PyResult<Self> {
        let failure = match (ended, executor.and_then(|executor| executor.failure(py))) {
            (Err(error), _) if error.is_instance_of::<PyKeyboardInterrupt>(py) => Some(error),
            (Err(error), None) => return Err(error),
            (_, failure) => failure,
        };
        let unfinished = (0..is_done.len()).filter(|&row| !is_done[row]).collect();
        Ok(Self { results: (), unfinished, failure })
    }

    fn with<T>(self, results: T) -> Batch<T> {
        Batch { results, unfinished: self.unfinished, failure: self.failure }
    }
}

/// The distances as 16-bit integers in native byte order.
pub fn distances(
    handle: &Handle,
    py: Python<'_>,
    boards: &[u8],
    time_limit: Option<f64>,
    executor: Option<Arc<PyExecutor>>,
) -> PyResult<Batch<Vec<u8>>> {
    let mut distances = vec![UNFINISHED; handle.rows(boards).len()];
    let batch = prove_each(handle, py, boards, time_limit, executor, |row, shortest| {
        distances[row] = shortest.map_or(UNSOLVABLE, |answer| answer.len() as i16);
        Ok(())
    })?;
    Ok(batch.with(distances.into_iter().flat_map(i16::to_ne_bytes).collect()))
}

pub fn solutions(
    handle: &Handle,
    py: Python<'_>,
    boards: &[u8],
    notation: Notation,
    time_limit: Option<f64>,
) -> PyResult<Batch<Vec<Option<Moves>>>> {
    let rows: Vec<&[u8]> = handle.rows(boards).collect();
    let mut answers: Vec<Option<Moves>> = rows.iter().map(|_| None).collect();
    let batch = prove_each(handle, py, boards, time_limit, None, |row, shortest| {
        let numbering = handle.numbering_of(rows[row]);
        answers[row] =
            shortest.map(|answer| Moves::new(answer, notation, numbering)).transpose()?;
        Ok(())
    })?;
    Ok(batch.with(answers))
}

/// For each board and each action, a byte that is 1 if the action leads nearer to the goal.
pub fn best_actions(
    handle: &Handle,
    py: Python<'_>,
    boards: &[u8],
    time_limit: Option<f64>,
) -> PyResult<Batch<Vec<u8>>> {
    let actions = handle.actions.names().len();
    let mut is_done = vec![false; handle.rows(boards).len()];
    let mut mask = vec![0; is_done.len() * actions];
    let ended = supervise::run(py, handle.limited(time_limit)?, |supervisor| {
        let solver = handle.solver_with(&supervisor.options);
        // Each group of boards comes with its own rows of the results, which any thread may fill.
        let size = solver.batch_size();
        let results = mask.chunks_mut(size * actions).zip(is_done.chunks_mut(size));
        let groups = boards.chunks(size * handle.shape().cells()).zip(results);
        let fill = |(boards, (mask, is_done)): (&[u8], (&mut [u8], &mut [bool]))| {
            let rows = mask.chunks_mut(actions).zip(is_done);
            for (board, (row, is_done)) in unpack(handle, boards, supervisor).zip(rows) {
                let best = match solver.best_moves(&board) {
                    Err(Error::TimedOut { .. }) => continue,
                    best => best?,
                };
                let targets = handle.actions.targets(board.blank_cell());
                for (is_best, &target) in row.iter_mut().zip(targets) {
                    *is_best =
                        best.iter().any(|step| Some(step.from_cell() as u8) == target).into();
                }
                *is_done = true;
            }
            supervisor.check_cancelled()
        };
        supervisor.options.map_in_order(groups, fill, |filled| filled)
    });
    Ok(Batch::new(py, ended, None, &is_done)?.with(mask))
}

/// Proves each board, and gives `take` its row and its answer, which is `None` if it is unsolvable.
fn prove_each(
    handle: &Handle,
    py: Python<'_>,
    boards: &[u8],
    time_limit: Option<f64>,
    executor: Option<Arc<PyExecutor>>,
    mut take: impl FnMut(usize, Option<&Solution>) -> slidebase::Result<()> + Send,
) -> PyResult<Batch<()>> {
    let mut is_done = vec![false; handle.rows(boards).len()];
    let ended = supervise::run(py, handle.limited(time_limit)?, |supervisor| {
        let mut solver = handle.solver_with(&supervisor.options);
        if let Some(executor) = executor.clone() {
            solver = solver.with_executor(executor);
        }
        solver.search_each(unpack(handle, boards, supervisor), Until::Proved, |some| {
            for searched in some.iter().filter(|one| !matches!(one.outcome, Outcome::Bounded(..))) {
                take(searched.place, searched.outcome.answer())?;
                is_done[searched.place] = true;
            }
            Ok(())
        })
    });
    Batch::new(py, ended, executor.as_deref(), &is_done)
}

/// The boards, until Ctrl-C. The package has refused any bad row.
fn unpack<'a>(
    handle: &'a Handle,
    packed: &'a [u8],
    supervisor: &'a Supervisor,
) -> impl Iterator<Item = Board> + Send + 'a {
    let rows = handle.rows(packed).take_while(|_| supervisor.check_cancelled().is_ok());
    rows.map_while(|row| handle.numbering_of(row).board(row).ok())
}
