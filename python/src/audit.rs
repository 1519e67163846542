//! The audits, with a Python function as their subject.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use slidebase::{
    AnswerStyle, Failure, HeuristicAudit, Reply, Run, Shape, SolverAudit, Stop, Transcript,
};

use crate::convert::{self, SPELLING, Said, raise};
use crate::handle::Handle;
use crate::supervise::{Line, run_with_callback};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SolverPlan {
    count: usize,
    seed: u64,
    distances: Option<(u32, u32)>,
    boards: Option<PyBackedBytes>,
    notation: String,
    unsolvable: bool,
    time_budget: Option<f64>,
    fail_fast: bool,
    sweep_boards: usize,
    sweep_time: Option<f64>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct HeuristicPlan {
    exhaustive: bool,
    per_distance: usize,
    seed: u64,
}

/// One call of the solver. With no answer, `ending` is `timeout`, `budget` or an exception's text.
#[derive(FromPyObject)]
struct Call {
    said: Option<Said>,
    ending: String,
    sent: String,
    received: String,
    traceback: String,
}

impl Call {
    fn into_run(self, shape: Shape) -> Run {
        let replies = match (self.said, self.ending.as_str()) {
            (Some(Said::Text(text)), _) => Ok(vec![Reply::from(text)]),
            (Some(said), _) => Ok(vec![said.answer(Default::default(), shape).into()]),
            (None, "timeout") => Err(Failure::TimedOut),
            (None, "budget") => Err(Failure::Stopped(Stop::TimeBudget)),
            (None, _) => Err(Failure::Crashed(self.ending)),
        };
        Run::new(replies, Transcript::new(self.sent, self.received, self.traceback))
    }
}

impl SolverPlan {
    fn audit(&self, shape: Shape) -> PyResult<SolverAudit> {
        let mut audit = SolverAudit::default()
            .max_batch(1)
            .random(self.count, self.seed)
            .unsolvable(self.unsolvable)
            .fail_fast(self.fail_fast)
            .sweep_budget(self.sweep_boards, convert::duration(self.sweep_time)?);
        if let Some((least, most)) = self.distances {
            audit = audit.distances(least..=most);
        }
        if let Some(numbers) = &self.boards {
            audit = audit.boards(convert::boards(shape, numbers).map_err(raise)?);
        }
        Ok(if self.time_budget.is_some() {
            audit.time_budget(convert::duration(self.time_budget)?)
        } else {
            audit
        })
    }
}

pub fn solver(
    handle: &Handle,
    py: Python<'_>,
    call: &Py<PyAny>,
    plan: &SolverPlan,
) -> PyResult<(String, String, Vec<u8>)> {
    let shape = handle.puzzle().shape();
    let notation = convert::notation(&plan.notation, shape)?;
    let audit = plan.audit(shape)?.style(AnswerStyle::moves(notation), SPELLING);
    let work = |line: &Line<(Vec<u8>, f64), Call>| {
        audit.examine(&handle.solver(&line.options), &line.options, |boards, left| {
            match line.ask((convert::numbers(boards), left.as_secs_f64())) {
                Ok(call) => call.into_run(shape),
                Err(error) => {
                    Run::new(Err(Failure::Aborted(error.to_string())), Transcript::default())
                }
            }
        })
    };
    let ask = |py: Python<'_>, question| call.call1(py, question)?.extract::<Call>(py);
    let report = run_with_callback(py, handle.options.clone(), work, ask)?;
    Ok((
        report.to_text_naming(notation, SPELLING, |name, value| format!("{name}={value:?}")),
        report.to_json(notation, SPELLING),
        convert::numbers(&report.failed_boards()),
    ))
}

pub fn heuristic(
    handle: &Handle,
    py: Python<'_>,
    call: &Py<PyAny>,
    plan: &HeuristicPlan,
) -> PyResult<(String, String)> {
    let audit =
        HeuristicAudit::default().sample(plan.per_distance, plan.seed).exhaustive(plan.exhaustive);
    let work = |line: &Line<Vec<u8>, Vec<f64>>| {
        audit.run(&handle.solver(&line.options), &line.options, |boards| {
            line.ask(convert::numbers(boards))
        })
    };
    let ask = |py: Python<'_>, numbers| call.call1(py, (numbers,))?.extract::<Vec<f64>>(py);
    let report = run_with_callback(py, handle.options.clone(), work, ask)?;
    Ok((report.to_text(SPELLING), report.to_json(SPELLING)))
}
