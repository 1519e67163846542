//! Preparations that pay only in a long job: checking all pages at once, and making a larger
//! automaton. Each is made when the job's count of nodes has grown enough to repay it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::Patterns;
use super::automaton::Automaton;
use crate::error::Result;
use crate::platform::memory;

/// The number of nodes beyond which checking all pages is quicker than checking each as it is read.
const CHECK_ALL_AFTER: u64 = 1 << 18;

/// The levels of automata: the number of nodes from which one repays its making, and the number of
/// move sequences that it covers.
const AUTOMATA: [(u64, usize); 5] =
    [(0, 0), (1 << 17, 1 << 14), (1 << 21, 1 << 17), (1 << 24, 1 << 19), (1 << 27, 1 << 21)];

/// The peak memory of making an automaton, per sequence.
const BYTES_PER_SEQUENCE: u64 = 130;

/// The automata of one shape and move order, each made on demand.
#[derive(Default)]
pub(super) struct AutomatonCache {
    /// The nodes that all searches with this shape and move order have generated.
    nodes: AtomicU64,
    /// The highest level of [`AUTOMATA`] that a thread has begun or skipped.
    begun: AtomicUsize,
    levels: [OnceLock<Automaton>; AUTOMATA.len()],
}

impl Patterns {
    pub(super) fn add_nodes(&self, nodes: u64) {
        self.automata.nodes.fetch_add(nodes, Relaxed);
    }

    /// The automaton that prunes only a move that undoes the last one.
    pub(super) fn plain_automaton(&self) -> &Automaton {
        self.automaton(0)
    }

    fn automaton(&self, level: usize) -> &Automaton {
        let make =
            || Automaton::new(self.puzzle.shape().cells(), &self.neighbours, AUTOMATA[level].1);
        self.automata.levels[level].get_or_init(make)
    }

    /// Makes the preparations that are due before `expected` more nodes, and returns the largest
    /// automaton so far.
    pub(super) fn prepare(&self, expected: u64) -> Result<&Automaton> {
        let due = level(self.check_pages_if_due(expected)?);
        // One thread makes the new automaton while the others go on with the old one. If memory is
        // short, all go on with the old one.
        if self.automata.begun.fetch_max(due, Relaxed) < due && require_memory(due).is_ok() {
            self.automaton(due);
        }
        Ok(self
            .automata
            .levels
            .iter()
            .rev()
            .find_map(OnceLock::get)
            .unwrap_or_else(|| self.plain_automaton()))
    }

    /// As [`Self::prepare`], but the automaton depends on `expected` alone. All work units of an
    /// iteration need the same automaton, wherever they run.
    pub(super) fn prepare_reproducibly(&self, expected: u64) -> Result<&Automaton> {
        self.check_pages_if_due(expected)?;
        // Larger iterations will follow, so an automaton pays sooner.
        let due = level(expected.saturating_mul(4)).max(1);
        if self.automata.levels[due].get().is_none() {
            require_memory(due)?;
        }
        Ok(self.automaton(due))
    }

    /// Checks all pages if the job is long enough. Returns the job's nodes, with `expected` more.
    pub(super) fn check_pages_if_due(&self, expected: u64) -> Result<u64> {
        let nodes = self.automata.nodes.load(Relaxed).saturating_add(expected);
        for database in self
            .oriented
            .iter()
            .map(|oriented| &oriented.database)
            .filter(|_| nodes > CHECK_ALL_AFTER)
        {
            if !database.is_checked.load(Relaxed) {
                database.image.check_pages(&self.puzzle, &self.options)?;
                database.is_checked.store(true, Relaxed);
            }
        }
        Ok(nodes)
    }
}

/// The highest level of [`AUTOMATA`] that `nodes` repay and that the platform has room for.
fn level(nodes: u64) -> usize {
    let fits = |sequences: usize| sequences as u64 * BYTES_PER_SEQUENCE <= memory::MAX_FOR_SPEED;
    AUTOMATA.partition_point(|&(after, sequences)| after <= nodes && fits(sequences)) - 1
}

fn require_memory(level: usize) -> Result<()> {
    memory::require(AUTOMATA[level].1 as u64 * BYTES_PER_SEQUENCE)
}
