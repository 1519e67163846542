//! Scoring stored answers.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use slidebase::verify::{Score, Scores};
use slidebase::{Accept, Oracle, StoredAnswer};

use crate::convert::{self, RawAnswer, raise};
use crate::handle::Handle;
use crate::supervise;

/// The arguments of `Puzzle.score`. The lists have an item for each board.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ScorePlan {
    boards: PyBackedBytes,
    answers: Vec<Option<RawAnswer>>,
    optima: Option<Vec<Option<i64>>>,
    notation: String,
    accept: String,
    time_limit: Option<f64>,
}

/// A dict for each answer.
pub fn score(handle: &Handle, py: Python<'_>, plan: &ScorePlan) -> PyResult<Py<PyAny>> {
    let notation = handle.notation(&plan.notation)?;
    let accept: Accept = plan.accept.parse().map_err(raise)?;
    let verdict_time = convert::duration(plan.time_limit)?;
    let mut records: Vec<StoredAnswer> = Vec::new();
    for (place, (row, raw)) in handle.rows(&plan.boards).zip(&plan.answers).enumerate() {
        records.push(StoredAnswer {
            board: handle.board(row)?,
            answer: raw.as_ref().map(|raw| raw.answer(notation, handle.numbering_of(row))),
            optimum: plan.optima.as_ref().and_then(|optima| *optima.get(place)?),
        });
    }

    let scores = supervise::run(py, handle.options.clone(), |supervisor| {
        let solver = handle.solver_with(&supervisor.options).for_verdicts(verdict_time);
        let mut scores: Vec<Score> = Vec::new();
        let batches = records.chunks(solver.batch_size());
        let deliver = |some: slidebase::Result<Vec<Score>>| {
            scores.extend(some?);
            supervisor.check_cancelled()
        };
        supervisor.options.map_in_order(batches, |batch| accept.score(&solver, batch), deliver)?;
        Ok(scores)
    })?;
    let table = Scores::new(plan.optima.is_some());
    let rows: Vec<_> = scores.iter().enumerate().map(|(id, score)| table.keys(id, score)).collect();
    Ok(pythonize::pythonize(py, &rows)?.unbind())
}
