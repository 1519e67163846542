//! How far a proof has come, as plain data for a checkpoint or another machine.

use serde::{Deserialize, Serialize};

use super::iteration::{HeuristicKind, Iteration, Setup, Start};
use crate::puzzle::{Board, Solution};

/// All that a proof needs to go on from where it stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ProofState {
    /// No answer is shorter than this.
    pub(crate) lower_bound: u32,
    /// The blank's cell after each move of the best answer so far.
    pub(crate) answer: Option<Vec<u8>>,
    /// The iterations that were begun and not ended.
    #[serde(rename = "passes")]
    pub(crate) iterations: Vec<Iteration>,
    pub(crate) forecast: Forecast,
}

impl ProofState {
    /// Whether a state from a file or another machine can belong to this board and goal.
    pub(crate) fn fits(&self, board: &Board, goal: &Board) -> bool {
        let is_answer = |path: &Vec<u8>| {
            path.len() >= self.lower_bound as usize
                && Solution::between(board, path, goal).is_some()
        };
        self.answer.iter().all(is_answer) && self.iterations.iter().all(Iteration::is_valid)
    }

    /// Whether the bounds meet.
    pub(crate) fn is_proved(&self) -> bool {
        self.answer.as_ref().is_some_and(|path| path.len() == self.lower_bound as usize)
    }

    /// Whether the proof has finished any step since it was in the `earlier` state.
    pub(crate) fn is_beyond(&self, earlier: &Self) -> bool {
        let finished =
            |state: &Self| state.iterations.iter().map(Iteration::finished).sum::<usize>();
        self.lower_bound > earlier.lower_bound
            || self.forecast != earlier.forecast
            || finished(self) > finished(earlier)
    }
}

/// Counts of work, and the setup for new iterations. They steer a proof, and prove nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Forecast {
    /// The heuristic that the counts of nodes are for.
    #[serde(rename = "guide")]
    pub(crate) heuristic: HeuristicKind,
    /// The cheaper end for new iterations, once the two have been compared.
    pub(crate) start: Option<Start>,
    /// The [databases](Setup::databases) for new iterations.
    #[serde(default)]
    pub(crate) databases: usize,
    /// The nodes of the last iteration, or 0 if that had another setup.
    pub(crate) last: u64,
    /// A guess at the nodes of the next iteration.
    pub(crate) expected: u64,
    /// The work of the widest beam so far.
    pub(crate) beam_work: u64,
}

impl Forecast {
    /// The setup of new iterations.
    pub(super) fn setup(&self) -> Setup {
        Setup { start: self.start.unwrap_or(Start::Board), databases: self.databases }
    }

    /// Switches to the end from which a trial needed `nodes` where the present one needed
    /// `present_nodes`, and scales the forecast to match.
    pub(super) fn change_end(&mut self, start: Start, nodes: u64, present_nodes: u64) {
        let scaled = u128::from(self.expected) * u128::from(nodes) / u128::from(present_nodes);
        self.start = Some(start);
        self.expected = scaled as u64;
        self.last = 0;
    }
}
