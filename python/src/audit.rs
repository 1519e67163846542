//! The audits, with a Python function as their subject.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use slidebase::{Answer, Board, Failure, HeuristicAudit, SolverAudit, Stop, Transcript};

use crate::convert::{self, SPELLING, Said, raise};
use crate::engine::Engine;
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

impl SolverPlan {
    fn audit(&self, engine: &Engine) -> PyResult<SolverAudit> {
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
            audit = audit.boards(convert::boards(engine.puzzle.shape(), numbers).map_err(raise)?);
        }
        Ok(if self.time_budget.is_some() {
            audit.time_budget(convert::duration(self.time_budget)?)
        } else {
            audit
        })
    }
}

pub fn solver(
    engine: &Engine,
    py: Python<'_>,
    call: &Py<PyAny>,
    plan: SolverPlan,
) -> PyResult<(String, String, Vec<u8>)> {
    let (audit, shape) = (plan.audit(engine)?, engine.puzzle.shape());
    let notation = convert::notation(&plan.notation, shape)?;
    let work = |line: &Line<Call>| {
        let (oracle, mut last_call) = (engine.oracle(&line.options)?, Transcript::default());
        let mut answers: HashMap<Board, Said> = HashMap::new();
        let mut report = audit.run_against(&oracle, &line.options, |boards| {
            let call = line.ask(boards).map_err(|error| Failure::Aborted(error.to_string()))?;
            last_call = Transcript::new(call.sent, call.received, call.traceback);
            let said = call.said.ok_or(match call.ending.as_str() {
                "timeout" => Failure::TimedOut,
                "budget" => Failure::Stopped(Stop::TimeBudget),
                _ => Failure::Crashed(call.ending),
            })?;
            Ok(vec![answers.entry(boards[0]).insert_entry(said).get().answer(notation, shape)])
        })?;
        // The last call is the one that broke down, or else the counter-example's.
        match (&mut report.breakdown, &mut report.counter_example) {
            (Some(breakdown), _) => breakdown.transcript = last_call,
            (None, Some(example)) => example.transcript = last_call,
            (None, None) => {}
        }
        let reread = |board: &Board, notation| {
            answers.get(board).map_or(Answer::Unsolvable, |said| said.answer(notation, shape))
        };
        report.find_convention(&oracle, notation, &line.options, reread).map(|()| report)
    };
    let ask = |py: Python<'_>, boards: &[Board]| {
        call.call1(py, (convert::numbers(boards),))?.extract::<Call>(py)
    };
    let report = run_with_callback(py, engine.options.clone(), work, ask)?;
    Ok((
        report.to_text(notation, SPELLING),
        report.to_json(notation, SPELLING),
        convert::numbers(&report.failed_boards()),
    ))
}

pub fn heuristic(
    engine: &Engine,
    py: Python<'_>,
    call: &Py<PyAny>,
    plan: &HeuristicPlan,
) -> PyResult<(String, String)> {
    let audit =
        HeuristicAudit::default().sample(plan.per_distance, plan.seed).exhaustive(plan.exhaustive);
    let work = |line: &Line<Vec<f64>>| {
        audit.run(&*engine.oracle_for_draws(true, &line.options)?, &line.options, |boards| {
            line.ask(boards)
        })
    };
    let ask = |py: Python<'_>, boards: &[Board]| {
        call.call1(py, (convert::numbers(boards),))?.extract::<Vec<f64>>(py)
    };
    let report = run_with_callback(py, engine.options.clone(), work, ask)?;
    Ok((report.to_text(SPELLING), report.to_json(SPELLING)))
}
