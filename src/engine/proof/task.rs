//! Work units of an iteration, as a task for another machine.

use serde::{Deserialize, Serialize};

use super::heuristic::ProofHeuristic;
use super::iteration::Plan;
use crate::engine::files::Files;
use crate::engine::search::UnitResult;
use crate::error::{Error, Result};
use crate::platform::{Monitor, Options};
use crate::puzzle::{Board, Puzzle, Solution};

/// The nodes that a task is planned to have. A task has at least one unit, however large.
pub(super) const NODES_PER_TASK: u64 = 1 << 23;
/// Nothing can stop a task that has begun, so it gives up after this many nodes: a few seconds.
const MAX_NODES: u64 = 1 << 27;

/// Some work units of one iteration.
#[derive(Serialize, Deserialize)]
pub(crate) struct UnitsTask {
    board: Board,
    goal: Board,
    plan: Plan,
    /// The numbers of the units, in rising order.
    indices: Vec<u32>,
}

impl UnitsTask {
    pub(super) fn new(board: &Board, goal: &Board, plan: Plan, indices: &[u32]) -> Self {
        Self { board: *board, goal: *goal, plan, indices: indices.to_vec() }
    }

    pub(super) fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// Searches the units in order, and returns their results. It stops after a unit that has an
    /// answer, or that reaches the task's [`MAX_NODES`].
    pub(crate) fn perform(&self, files: &Files, options: &Options) -> Result<Vec<UnitResult>> {
        let puzzle = Puzzle::with_goal(self.goal);
        if !puzzle.is_solvable(&self.board) || !self.plan.has_units(&self.indices) {
            return Err(Error::BadTask);
        }
        let Plan { heuristic, setup, .. } = self.plan;
        let heuristic =
            ProofHeuristic::open(heuristic, setup, &self.board, &puzzle, files, options)?;
        let (from, _) = setup.start.ends(&self.board, &self.goal);
        let monitor = Monitor::new(options);
        let mut results: Vec<UnitResult> = Vec::new();
        for &index in &self.indices {
            let unit = self.plan.unit(index, MAX_NODES.saturating_sub(monitor.nodes()));
            let result = heuristic.search(from, unit, &mut || monitor.poll().map(|()| true))?;
            let is_last = result.path.is_some() || !result.is_complete;
            monitor.count(result.nodes);
            results.push(result);
            if is_last {
                break;
            }
        }
        Ok(results)
    }

    /// Refuses a result with an answer that is not legal, or not of the length that was sought.
    pub(super) fn check(&self, results: &[UnitResult]) -> Result<()> {
        let (from, to) = self.plan.setup.start.ends(&self.board, &self.goal);
        let is_answer = |path: &Vec<u8>| {
            path.len() == self.plan.bound as usize && Solution::between(from, path, to).is_some()
        };
        let mut paths = results.iter().filter_map(|result| result.path.as_ref());
        if paths.all(is_answer) { Ok(()) } else { Err(Error::BadTask) }
    }
}
