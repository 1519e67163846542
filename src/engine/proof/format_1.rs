//! Reading a checkpoint of format 1.
//!
//! A writer of that format could switch an iteration to start from the goal, and yet keep the work
//! units that it had finished from the board. That could raise the lower bound too far. So a bound
//! that may rest on such an iteration is proved again, which takes about a fifth of the next
//! iteration's time.

use serde::Deserialize;

use super::iteration::{HeuristicKind, Iteration, Plan, Setup, Start, usual_units};
use super::state::{Forecast, ProofState};
use crate::engine::search::UnitResult;

/// The body of the file. `docs/format.md` explains its keys.
#[derive(Deserialize)]
pub(super) struct Format1 {
    lower_bound: u32,
    answer: Option<Vec<u8>>,
    search: Search,
    backwards: Option<bool>,
    work: [u64; 6],
    done: Vec<u32>,
}

#[derive(Deserialize)]
enum Search {
    #[serde(rename = "lines 1")]
    LinearConflict,
    #[serde(rename = "patterns 1")]
    Patterns,
}

impl From<Format1> for ProofState {
    fn from(old: Format1) -> Self {
        let [_, last, _, expected, beam_work, done_nodes] = old.work;
        let heuristic = match old.search {
            Search::LinearConflict => HeuristicKind::LinearConflict,
            Search::Patterns => HeuristicKind::Patterns,
        };
        let compared =
            old.backwards.map(|is_back| if is_back { Start::Goal } else { Start::Board });
        let start = compared.unwrap_or(Start::Board);
        // Switching ends cleared the counts, and so did taking over the file of another heuristic.
        let has_own_iteration = last > 0;

        let units = usual_units(expected) as u32;
        let setup = Setup::with_default_partitions(start);
        let mut iteration =
            Iteration::new(Plan { heuristic, setup, bound: old.lower_bound, expected, units });
        if has_own_iteration {
            let nodes = done_nodes / old.done.len().max(1) as u64;
            for index in old.done {
                iteration.record(index, &UnitResult { path: None, is_complete: true, nodes });
            }
        }
        let doubted = Self { answer: old.answer, iterations: vec![iteration], ..Self::default() };
        if start == Start::Goal || !has_own_iteration {
            return doubted;
        }
        let forecast =
            Forecast { heuristic, start: compared, last, expected, beam_work, databases: 0 };
        Self { lower_bound: old.lower_bound, forecast, ..doubted }
    }
}
