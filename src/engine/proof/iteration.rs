//! One iteration of a proof: a depth-first search for the answers of one length, cut into work
//! units.
//!
//! A unit's number means something only under the [`Plan`] that cut the iteration. So the finished
//! units are private to an [`Iteration`], whose plan never changes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::engine::search::{UnitResult, WorkUnit};
use crate::puzzle::Board;

/// The most units of an iteration, unless each would then exceed [`NODES_PER_UNIT`].
const USUAL_MAX_UNITS: u64 = 1024;
/// The nodes of about half a second. A unit aims at no more, so that stopping a proof loses little.
const NODES_PER_UNIT: u64 = 1 << 24;
/// Every unit lists the prefixes of the whole iteration, so the number of units must stay moderate.
const MAX_UNITS: u32 = 1 << 16;

/// The heuristic of an iteration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HeuristicKind {
    /// The Manhattan distance and linear conflicts.
    #[default]
    #[serde(rename = "lines")]
    LinearConflict,
    /// The pattern databases.
    Patterns,
}

/// The end that an iteration starts from. It searches for the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Start {
    Board,
    Goal,
}

impl Start {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Board => Self::Goal,
            Self::Goal => Self::Board,
        }
    }

    /// The board that an iteration starts from, and the one that it searches for.
    pub(crate) fn ends<'a>(self, board: &'a Board, goal: &'a Board) -> (&'a Board, &'a Board) {
        match self {
            Self::Board => (board, goal),
            Self::Goal => (goal, board),
        }
    }
}

/// The choices that a proof makes to shrink its iterations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) start: Start,
    /// The number of databases whose partitions the branches choose from, or 0 for the default
    /// partitions alone. The work units are the same for any number above 0, so a machine that has
    /// room for fewer databases searches the same paths, only more slowly.
    #[serde(default)]
    pub(crate) databases: usize,
}

impl Setup {
    /// The setup that starts from this end, with the default partitions.
    pub(crate) fn with_default_partitions(start: Start) -> Self {
        Self { start, databases: 0 }
    }
}

/// Everything that decides which nodes each work unit of an iteration covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    #[serde(rename = "guide")]
    pub(crate) heuristic: HeuristicKind,
    #[serde(flatten)]
    pub(crate) setup: Setup,
    /// The length of the answers that the iteration looks for.
    pub(crate) bound: u32,
    /// A guess at the iteration's nodes. It selects the automaton that prunes duplicate paths.
    pub(crate) expected: u64,
    /// The number of work units.
    #[serde(rename = "parts")]
    pub(crate) units: u32,
}

impl Plan {
    pub(crate) fn new(heuristic: HeuristicKind, setup: Setup, bound: u32, expected: u64) -> Self {
        let units = usual_units(expected).max(expected / NODES_PER_UNIT).min(MAX_UNITS.into());
        Self { heuristic, setup, bound, expected, units: units as u32 }
    }

    /// The work unit with this number, which is given up after `max_nodes`.
    pub(crate) fn unit(&self, index: u32, max_nodes: u64) -> WorkUnit {
        WorkUnit { bound: self.bound, expected: self.expected, index, count: self.units, max_nodes }
    }

    /// Whether a plan from a file or another machine has a valid number of units, and all of
    /// `indices` among them.
    pub(crate) fn has_units<'a>(&self, indices: impl IntoIterator<Item = &'a u32>) -> bool {
        (1..=MAX_UNITS).contains(&self.units)
            && indices.into_iter().all(|&index| index < self.units)
    }
}

/// The number of units for an iteration of `expected` nodes. The square root balances the cost of
/// starting each unit against the wait for the last one.
pub(super) fn usual_units(expected: u64) -> u64 {
    (expected.isqrt() / 64).clamp(1, USUAL_MAX_UNITS)
}

/// An iteration, and how far it has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Iteration {
    #[serde(flatten)]
    plan: Plan,
    /// The units that were searched to their end, and have no answer.
    finished: BTreeSet<u32>,
    nodes: u64,
}

impl Iteration {
    pub(crate) fn new(plan: Plan) -> Self {
        Self { plan, finished: BTreeSet::new(), nodes: 0 }
    }

    pub(crate) fn plan(&self) -> Plan {
        self.plan
    }

    /// The nodes that the units have generated so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The number of finished units.
    pub(crate) fn finished(&self) -> usize {
        self.finished.len()
    }

    /// The units that are still to search.
    pub(crate) fn unfinished(&self) -> Vec<u32> {
        (0..self.plan.units).filter(|index| !self.finished.contains(index)).collect()
    }

    /// Notes the result of the unit with this number.
    pub(crate) fn record(&mut self, index: u32, result: &UnitResult) {
        self.nodes = self.nodes.saturating_add(result.nodes);
        if result.is_complete && result.path.is_none() {
            self.finished.insert(index);
        }
    }

    /// Whether every unit is finished, which proves that no answer has the plan's length.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.finished.len() == self.plan.units as usize
    }

    /// Whether an iteration from a file or another machine has only units that exist.
    pub(super) fn is_valid(&self) -> bool {
        self.plan.has_units(&self.finished)
    }
}
