//! Audits and grades of Python functions.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use slidebase::verify::{Failure, Reply, SolverReport, Stop, charged_time};
use slidebase::{AnswerStyle, Board, Grades, HeuristicAudit, Run, Solver, SolverAudit, Transcript};

use crate::convert::{self, RawAnswer, raise};
use crate::handle::Handle;
use crate::numbering::Numbering;
use crate::reports;
use crate::supervise::{Supervisor, run_with_callback};

/// The keywords of `Puzzle.audit_solver`, as the package has checked them.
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

/// The keywords of `Puzzle.audit_heuristic`, as the package has checked them.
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

/// The package's record of one call of the solver under test. A call with no answer has run out of
/// time, or else has an `exception`.
#[derive(FromPyObject)]
struct Call {
    answer: Option<RawAnswer>,
    /// Whether the call ran past the time for one board.
    timed_out: bool,
    /// Whether the audit's time budget ended the call.
    out_of_budget: bool,
    exception: String,
    sent: String,
    received: String,
    traceback: String,
    metrics: Vec<(String, f64)>,
    /// The call's [`charged_seconds`].
    seconds: f64,
}

/// The time that counts against a call's time-out.
#[pyfunction]
pub fn charged_seconds(processor: f64, clock: f64) -> f64 {
    charged_time(seconds(processor), seconds(clock)).as_secs_f64()
}

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

impl Call {
    fn into_run(self, numbering: &Numbering) -> Run {
        let measured = |mut reply: Reply| {
            for (name, value) in &self.metrics {
                reply = reply.with_metric(name, *value);
            }
            vec![reply]
        };
        let replies = match self.answer {
            _ if self.timed_out => Err(Failure::TimedOut),
            _ if self.out_of_budget => Err(Failure::Stopped(Stop::TimeBudget)),
            Some(RawAnswer::Text(text)) => Ok(measured(text.into())),
            Some(raw) => Ok(measured(raw.answer(Default::default(), numbering).into())),
            None => Err(Failure::Crashed(self.exception)),
        };
        let transcript = Transcript::new(self.sent, self.received, self.traceback);
        Run::new(replies, transcript).charged(seconds(self.seconds))
    }
}

impl SolverPlan {
    fn audit(&self, handle: &Handle) -> PyResult<SolverAudit> {
        let mut audit = SolverAudit::default()
            .style(
                AnswerStyle::moves(handle.notation(&self.notation)?),
                handle.numbering.spelling.clone(),
            )
            .max_batch(1)
            .random(self.count, self.seed)
            .unsolvable(self.unsolvable)
            .fail_fast(self.fail_fast)
            .keep_going(self.keep_going)
            .accept(self.accept.parse().map_err(raise)?)
            .sweep_budget(self.sweep_boards, convert::duration(self.sweep_time)?);
        if let Some((first, last)) = self.distances {
            audit = audit.distances(first..=last);
        }
        if let Some(numbers) = &self.boards {
            audit = audit.boards(handle.boards(numbers)?);
        }
        Ok(if self.time_budget.is_some() {
            audit.time_budget(convert::duration(self.time_budget)?)
        } else {
            audit
        })
    }
}

/// A call that the audit wants the calling thread to make.
struct Request {
    /// The index of the solver under test.
    solver: usize,
    board: Vec<u8>,
    /// The rest of the time budget.
    seconds_left: f64,
}

type SolverCaller = Supervisor<Request, Call>;

pub fn solver(
    handle: &Handle,
    py: Python<'_>,
    call: Py<PyAny>,
    plan: &SolverPlan,
) -> PyResult<reports::SolverReport> {
    let audit = plan.audit(handle)?;
    let report = with_solvers(handle, py, &[call], plan, |oracle, supervisor| {
        audit.examine(oracle, &supervisor.options, |boards, left| {
            run(handle, supervisor, 0, boards, left)
        })
    })?;
    reports::SolverReport::new(py, &report, handle.notation(&plan.notation)?, &handle.numbering)
}

pub fn grade(
    handle: &Handle,
    py: Python<'_>,
    solvers: Vec<(String, Py<PyAny>)>,
    plan: &SolverPlan,
) -> PyResult<(Vec<reports::SolverReport>, reports::Grades)> {
    let audit = plan.audit(handle)?;
    let (names, calls): (Vec<String>, Vec<Py<PyAny>>) = solvers.into_iter().unzip();
    let found: Vec<SolverReport> = with_solvers(handle, py, &calls, plan, |oracle, supervisor| {
        audit.on_same_boards(oracle, &supervisor.options, |examiner| {
            let examine = |index| {
                examiner.examine(|boards, left| run(handle, supervisor, index, boards, left))
            };
            (0..names.len()).map(examine).collect()
        })
    })?;

    let metrics = found.iter().flat_map(SolverReport::metric_names);
    let mut grades = Grades::new(&audit, names.iter().map(String::as_str), metrics);
    let notation = handle.notation(&plan.notation)?;
    let mut converted: Vec<reports::SolverReport> = Vec::new();
    for (name, report) in names.iter().zip(&found) {
        grades.add(name, report);
        converted.push(reports::SolverReport::new(py, report, notation, &handle.numbering)?);
    }
    Ok((converted, reports::Grades::new(py, &grades)?))
}

/// Does `work` with the oracle on another thread, while this thread makes the calls that it asks
/// for.
fn with_solvers<T: Send>(
    handle: &Handle,
    py: Python<'_>,
    calls: &[Py<PyAny>],
    plan: &SolverPlan,
    work: impl FnOnce(&Solver, &SolverCaller) -> slidebase::Result<T> + Send,
) -> PyResult<T> {
    let verdict_time = convert::duration(plan.time_limit)?;
    let work = |supervisor: &SolverCaller| {
        work(&handle.solver_with(&supervisor.options).for_verdicts(verdict_time), supervisor)
    };
    let ask = |py: Python<'_>, Request { solver, board, seconds_left }| {
        calls[solver].call1(py, (board, seconds_left))?.extract::<Call>(py)
    };
    run_with_callback(py, handle.options.clone(), work, ask)
}

/// One run of the solver with this index. A batch has just one board.
fn run(
    handle: &Handle,
    supervisor: &SolverCaller,
    index: usize,
    boards: &[Board],
    left: Duration,
) -> Run {
    let board = handle.packed(boards);
    match supervisor.ask(Request { solver: index, board, seconds_left: left.as_secs_f64() }) {
        Ok(call) => call.into_run(&handle.numbering),
        Err(error) => Run::new(Err(Failure::Aborted(error.to_string())), Transcript::default()),
    }
}

pub fn heuristic(
    handle: &Handle,
    py: Python<'_>,
    call: &Py<PyAny>,
    plan: &HeuristicPlan,
) -> PyResult<reports::HeuristicReport> {
    let name = call.extract::<String>(py).ok();
    let mut audit =
        HeuristicAudit::default().sample(plan.per_distance, plan.seed).exhaustive(plan.exhaustive);
    if let Some(count) = plan.count {
        audit = audit.count(count);
    }
    if let Some(numbers) = &plan.boards {
        audit = audit.boards(handle.boards(numbers)?);
    }
    let verdict_time = convert::duration(plan.time_limit)?;
    let work = |supervisor: &Supervisor<Vec<u8>, Vec<f64>>| {
        let solver = handle.solver_with(&supervisor.options).for_verdicts(verdict_time);
        match &name {
            Some(name) => audit.run_named(name, &solver, &supervisor.options),
            None => audit
                .run(&solver, &supervisor.options, |boards| supervisor.ask(handle.packed(boards))),
        }
    };
    let ask = |py: Python<'_>, numbers| call.call1(py, (numbers,))?.extract::<Vec<f64>>(py);
    let report = run_with_callback(py, handle.options.clone(), work, ask)?;
    reports::HeuristicReport::new(py, &report, &handle.numbering)
}
