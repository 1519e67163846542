//! The audits, with a Python function as their subject.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use slidebase::{
    AnswerStyle, Board, Failure, Grades, HeuristicAudit, Reply, Run, Shape, SolverAudit,
    SolverReport, Stop, Transcript,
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
    accept: String,
    keep_going: bool,
    time_limit: Option<f64>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct HeuristicPlan {
    exhaustive: bool,
    per_distance: usize,
    seed: u64,
    count: Option<usize>,
    boards: Option<PyBackedBytes>,
    time_limit: Option<f64>,
}

/// One call of the solver. With no answer, `ending` is `timeout`, `budget` or an exception's text.
#[derive(FromPyObject)]
struct Call {
    said: Option<Said>,
    ending: String,
    sent: String,
    received: String,
    traceback: String,
    metrics: Vec<(String, f64)>,
}

impl Call {
    fn into_run(self, shape: Shape) -> Run {
        let measured = |reply: Reply| {
            vec![
                self.metrics
                    .iter()
                    .fold(reply, |reply, (name, value)| reply.with_metric(name, *value)),
            ]
        };
        let replies = match (self.said, self.ending.as_str()) {
            (Some(Said::Text(text)), _) => Ok(measured(text.into())),
            (Some(said), _) => Ok(measured(said.answer(Default::default(), shape).into())),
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
            .keep_going(self.keep_going)
            .accept(self.accept.parse().map_err(raise)?)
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

/// As text, as JSON and as CSV, and the boards that the solver failed on.
pub type Report = (String, String, String, Vec<u8>);

pub fn solvers(
    handle: &Handle,
    py: Python<'_>,
    calls: &[(String, Py<PyAny>)],
    plan: &SolverPlan,
) -> PyResult<(Vec<Report>, [String; 3])> {
    let shape = handle.puzzle().shape();
    let notation = convert::notation(&plan.notation, shape)?;
    let audit = plan.audit(shape)?.style(AnswerStyle::moves(notation), SPELLING);
    let (mut reports, mut grades) = (Vec::new(), Grades::default());
    let work = |line: &Line<(usize, Vec<u8>, f64), Call>| {
        let run = |number: &mut usize, boards: &[Board], left: Duration| match line.ask((
            *number,
            convert::numbers(boards),
            left.as_secs_f64(),
        )) {
            Ok(call) => call.into_run(shape),
            Err(error) => Run::new(Err(Failure::Aborted(error.to_string())), Transcript::default()),
        };
        let mut deliver = |number: usize, report: SolverReport| {
            grades.add(&calls[number].0, &report, notation, SPELLING);
            let text = report
                .to_text_naming(notation, SPELLING, |name, value| format!("{name}={value:?}"));
            reports.push((
                text,
                report.to_json(notation, SPELLING),
                report.to_csv(SPELLING),
                convert::numbers(&report.failed_boards()),
            ));
            Ok(())
        };
        let solver = handle.solver(&line.options);
        match calls {
            [_] => deliver(
                0,
                audit.examine(&solver, &line.options, |boards, left| run(&mut 0, boards, left))?,
            ),
            _ => audit.examine_each(&solver, &line.options, 0..calls.len(), run, deliver),
        }
    };
    let ask = |py: Python<'_>, (number, boards, left): (usize, Vec<u8>, f64)| {
        calls[number].1.call1(py, (boards, left))?.extract::<Call>(py)
    };
    run_with_callback(
        py,
        handle.limited(plan.time_limit.filter(|_| shape.is_large()))?,
        work,
        ask,
    )?;
    Ok((reports, [grades.to_text(), grades.to_csv(), grades.to_json()]))
}

pub fn heuristic(
    handle: &Handle,
    py: Python<'_>,
    call: &Py<PyAny>,
    plan: &HeuristicPlan,
) -> PyResult<(String, String)> {
    let (shape, name) = (handle.puzzle().shape(), call.extract::<String>(py).ok());
    let mut audit =
        HeuristicAudit::default().sample(plan.per_distance, plan.seed).exhaustive(plan.exhaustive);
    audit = plan.count.into_iter().fold(audit, HeuristicAudit::count);
    if let Some(numbers) = &plan.boards {
        audit = audit.boards(convert::boards(shape, numbers).map_err(raise)?);
    }
    let work = |line: &Line<Vec<u8>, Vec<f64>>| match (&name, handle.solver(&line.options)) {
        (Some(name), solver) => audit.run_named(name, &solver, &line.options),
        (None, solver) => {
            audit.run(&solver, &line.options, |boards| line.ask(convert::numbers(boards)))
        }
    };
    let ask = |py: Python<'_>, numbers| call.call1(py, (numbers,))?.extract::<Vec<f64>>(py);
    let report = run_with_callback(
        py,
        handle.limited(plan.time_limit.filter(|_| shape.is_large()))?,
        work,
        ask,
    )?;
    Ok((report.to_text(SPELLING), report.to_json(SPELLING)))
}
