//! Preparations that pay only for a long job, and are made once it has proved to be one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use super::Patterns;
use super::automaton::Automaton;
use crate::error::Result;
use crate::puzzle::{Neighbours, Shape};
use crate::system::lock;
use crate::system::memory;

/// After so many nodes, checking every page is quicker than checking each as it is read.
const CHECK_ALL_AFTER: u64 = 1 << 18;

/// After so many nodes, an automaton of so many sequences repays its making.
const AUTOMATA: [(u64, usize); 4] =
    [(1 << 17, 1 << 14), (1 << 21, 1 << 17), (1 << 24, 1 << 19), (1 << 27, 1 << 21)];

/// The most memory that making one takes. Without it, the search goes on with a smaller one.
const BYTES_A_SEQUENCE: u64 = 200;

pub(super) struct Effort {
    nodes: AtomicU64,
    checked_all: AtomicBool,
    /// The number of [`AUTOMATA`] that a thread has begun or passed over.
    begun: AtomicU64,
    automaton: Mutex<Arc<Automaton>>,
}

impl Effort {
    pub(super) fn new(shape: Shape, neighbours: &Neighbours) -> Self {
        let automaton = Mutex::new(Arc::new(Automaton::new(shape.cells(), neighbours, 0)));
        Self { nodes: 0.into(), checked_all: false.into(), begun: 0.into(), automaton }
    }

    pub(super) fn add(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    #[inline(always)]
    pub(super) fn has_checked_all(&self) -> bool {
        self.checked_all.load(Relaxed)
    }

    /// Does what is due before `expected` more nodes, and returns the best automaton so far.
    pub(super) fn prepare(&self, patterns: &Patterns, expected: u64) -> Result<Arc<Automaton>> {
        let nodes = self.nodes.load(Relaxed) + expected;
        if nodes > CHECK_ALL_AFTER && !self.has_checked_all() {
            for database in patterns.databases() {
                database.image.check_pages(&patterns.puzzle, &patterns.options)?;
            }
            self.checked_all.store(true, Relaxed);
        }
        let due = AUTOMATA.partition_point(|&(after, _)| after < nodes);
        // Other threads go on with the old one meanwhile.
        if self.begun.fetch_max(due as u64, Relaxed) < due as u64
            && memory::require(AUTOMATA[due - 1].1 as u64 * BYTES_A_SEQUENCE).is_ok()
        {
            let (cells, size) = (patterns.puzzle.shape().cells(), AUTOMATA[due - 1].1);
            let larger = Arc::new(Automaton::new(cells, &patterns.neighbours, size));
            *lock(&self.automaton) = larger;
        }
        Ok(lock(&self.automaton).clone())
    }
}
