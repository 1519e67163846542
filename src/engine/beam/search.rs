//! The beam's loop over levels.
//!
//! ```text
//! level = [start]
//! for depth in 1..=max_moves:
//!     candidates = the children of level, each only a cost, a hash and a back pointer
//!     if a candidate is the goal: return its path
//!     survivors = about `width` of the cheapest candidates, without duplicates
//!     if no answer is known, and the best cost has not fallen for `patience` levels: break
//!     level = the survivors, built into full nodes
//!     now and then: measure each node's crowding
//! return the start of the path to the last level's cheapest node
//! ```
//!
//! Threads share out a level in chunks, and the candidates keep their order. Every choice depends
//! on that order alone, so the answer is the same on any number of threads.

use rayon::prelude::*;

use super::crowding::{Crowd, MEASURE_EVERY};
use super::evaluator::{Candidate, Evaluator};
use super::history::{BackPointer, History, PRUNE_EVERY};
use super::nodes::Nodes;
use super::selection::{MAX_QUOTA_FACTOR, Selector};
use crate::error::Result;
use crate::platform::{Monitor, memory};
use crate::puzzle::{Board, Shape};

/// The nodes in one chunk of a level. A thread takes a chunk at a time.
const CHUNK: usize = 512;
/// The chunks between two polls of the monitor within a level, which takes seconds in a wide beam.
const POLL_EVERY: usize = 128;
/// The history's memory per unit of width: the back pointers between two prunings, twice over.
const HISTORY_BYTES: usize = 2 * PRUNE_EVERY * size_of::<BackPointer>();
/// A beam below this width takes a few mebibytes at most.
const NARROW: usize = 1 << 10;
/// A beam below this width takes up to about a hundred mebibytes.
const WIDE: usize = 1 << 17;

// A back pointer can hold the index of any node of the widest level.
const _: () = assert!(MAX_QUOTA_FACTOR * Beam::MAX_WIDTH <= BackPointer::MAX_LEVEL_LEN);

/// The settings of one beam search.
#[derive(Clone, Copy)]
pub(crate) struct Beam<'a> {
    /// The number of nodes that each level aims to keep.
    width: usize,
    /// The length of the longest answer that is of use. All answers to a board have one parity, so
    /// this is 2 below the best that is known.
    max_moves: u32,
    /// The beam has stalled once more than this many levels bring no lower cost.
    patience: u32,
    /// Whether the beam runs in a thread pool whose other threads can help.
    pub(super) is_shared: bool,
    /// Whether boards pay for their [crowding](super::crowding).
    pub(super) measures_crowding: bool,
    pub(super) monitor: &'a Monitor<'a>,
}

impl<'a> Beam<'a> {
    pub(crate) const MAX_WIDTH: usize = 1 << 23;

    /// A beam on one thread, which looks for a shorter answer than `monitor` has.
    pub(crate) fn new(shape: Shape, width: usize, monitor: &'a Monitor<'a>) -> Self {
        // A nearly sorted board may cost less than every other on the way to the goal, so a beam
        // that has a known answer to stop it is never given up sooner.
        let patience = match monitor.upper_bound() {
            Some(_) => u32::MAX,
            None => 50 + 2 * shape.sides().iter().sum::<usize>() as u32,
        };
        Self {
            width,
            max_moves: monitor.upper_bound().map_or(u32::MAX, |upper| upper.saturating_sub(2)),
            patience,
            is_shared: false,
            measures_crowding: true,
            monitor,
        }
    }

    /// The same beam, for a pool whose other threads can help.
    pub(crate) fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// Searches from `start`, and returns the blank's cell after each move. If the beam does not
    /// reach the goal, the path is cut at the depth where the cost was lowest. `observe` sees the
    /// survivors of each level.
    pub(crate) fn run(
        &self,
        evaluator: &Evaluator,
        start: &Board,
        observe: &mut dyn FnMut(&[Nodes]),
    ) -> Result<Vec<u8>> {
        let mut level = vec![evaluator.root(start)];
        // Two levels are in memory at once, and each is allowed twice the planned width.
        let bytes_per_width = 4 * level[0].bytes_per_node() + 8 * size_of::<Candidate>();
        self.require_memory(bytes_per_width + HISTORY_BYTES)?;
        let mut next = Vec::new();
        let mut chunks = Vec::new();
        let mut selector = Selector::new(self.width);
        let mut history = History::default();
        let mut cheapest_index = 0;
        let mut best_cost = i64::MAX;
        let mut best_depth = 0;
        for depth in 1..=self.max_moves {
            self.monitor.poll()?;
            // The history grows for as long as the survivors have different ancestors.
            if (depth as usize).is_multiple_of(PRUNE_EVERY) {
                self.require_memory(HISTORY_BYTES)?;
            }
            self.expand(evaluator, &level, self.max_moves - depth, &mut chunks)?;
            if let Some(goal) = chunks.iter().flatten().find(|child| child.manhattan == 0) {
                history.push(vec![goal.back_pointer]);
                return Ok(history.path(0));
            }
            let survivors = selector.select(&chunks);
            let costs = survivors.iter().map(|child| child.cost);
            let Some((cost, index)) = costs.zip(0..).min() else { break };
            cheapest_index = index;
            history.push(survivors.iter().map(|child| child.back_pointer).collect());
            if cost < best_cost {
                best_cost = cost;
                best_depth = depth;
            } else if depth - best_depth > self.patience {
                break;
            }
            self.build_nodes(evaluator, &level, &survivors, &mut next)?;
            std::mem::swap(&mut level, &mut next);
            if self.measures_crowding && depth.is_multiple_of(MEASURE_EVERY) {
                let crowd = Crowd::new(&level);
                self.for_each_chunk(&mut level, |_, nodes| crowd.measure(nodes))?;
            }
            observe(&level);
        }
        let mut path = history.path(cheapest_index);
        path.truncate(best_depth as usize);
        Ok(path)
    }

    /// Fills `chunks` with the children of `level`, one list for each chunk of parents.
    fn expand(
        &self,
        evaluator: &Evaluator,
        level: &[Nodes],
        moves_left: u32,
        chunks: &mut Vec<Vec<Candidate>>,
    ) -> Result<()> {
        chunks.resize_with(level.len(), Vec::new);
        self.for_each_chunk(chunks, |number, children| {
            children.clear();
            evaluator.expand(&level[number], number * CHUNK, moves_left, children);
        })
    }

    /// Builds the nodes of the `survivors` in `next`, from their parents in `level`.
    fn build_nodes(
        &self,
        evaluator: &Evaluator,
        level: &[Nodes],
        survivors: &[&Candidate],
        next: &mut Vec<Nodes>,
    ) -> Result<()> {
        next.resize(survivors.len().div_ceil(CHUNK), level[0].emptied());
        self.for_each_chunk(next, |number, nodes| {
            let children = survivors.chunks(CHUNK).nth(number).unwrap_or_default();
            nodes.resize(children.len());
            for (index, child) in children.iter().enumerate() {
                let parent = child.back_pointer.parent();
                evaluator.build_node(&level[parent / CHUNK], parent % CHUNK, child, nodes, index);
            }
        })
    }

    /// Calls `work` with each chunk and its number, in parallel where that pays.
    fn for_each_chunk<T: Send>(
        &self,
        chunks: &mut [T],
        work: impl Fn(usize, &mut T) + Sync,
    ) -> Result<()> {
        let work_and_poll = |(number, chunk): (usize, &mut T)| {
            work(number, chunk);
            if number % POLL_EVERY == POLL_EVERY - 1 { self.monitor.poll() } else { Ok(()) }
        };
        // Two chunks are done before another thread could help.
        match self.is_shared && chunks.len() > 2 {
            true => chunks.par_iter_mut().enumerate().try_for_each(work_and_poll),
            false => chunks.iter_mut().enumerate().try_for_each(work_and_poll),
        }
    }

    /// Checks that there is room for `bytes_per_width` times the width. Asking the system takes
    /// longer than a narrow beam does, and a narrow beam fits wherever the program runs at all.
    fn require_memory(&self, bytes_per_width: usize) -> Result<()> {
        let bytes = self.width as u64 * bytes_per_width as u64;
        match self.width {
            ..NARROW => Ok(()),
            NARROW..WIDE => memory::require_address_space(bytes),
            _ => memory::require(bytes),
        }
    }
}
