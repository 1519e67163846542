//! One iteration of IDA*: either whole, on as many threads as are idle, or one work unit of it.
//!
//! ```text
//! subtrees = those below the first depth that has enough nodes, in the move order
//! best = none                                       // shared by all threads
//! on each thread, until the stack is empty and no subtree before best is left:
//!     while the stack has fewer than BATCH_SIZE nodes: put the next branch at its bottom
//!     pop the top BATCH_SIZE nodes, and push their children            // see `expand`
//!     if a child is the goal: best = min(best, the child's prefix)
//!     now and then, and after a goal: drop the nodes whose prefix is not before best
//! ```
//!
//! A *branch* is a whole subtree or, where there is a choice of partitions, a part of one that the
//! [trunk](super::trunk) hands out.
//!
//! Every stack stays sorted by the move order, with the first node on top. A thread that meets the
//! goal therefore drops only later nodes, and the answer does not depend on how the threads shared
//! the work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::Patterns;
use super::automaton::Automaton;
use super::expand::{BATCH_SIZE, Expander};
use super::extra::HAS_EXTRAS;
use super::node::{Node, Prefix};
use super::symmetry::symmetric_moves;
use super::trunk::Trunk;
use crate::engine::search::{ShouldContinue, WorkUnit};
use crate::error::Result;
use crate::platform::Monitor;
use crate::puzzle::{Board, Solution};

/// The nodes between two looks at the clock and at what other threads have found.
const NODES_PER_POLL: u64 = 1 << 13;
/// The most subtrees that a whole iteration asks for. The depth that it is cut at may have more.
const MAX_SUBTREES: u64 = 1 << 13;
/// A shorter iteration keeps the default partitions, as taking its subtrees into the trunk would
/// cost more than it saves.
const MIN_NODES_FOR_TRUNK: u64 = MAX_SUBTREES << 12;
/// A value above every prefix.
const NOT_FOUND: u64 = u64::MAX;

/// What an iteration or a work unit has found.
pub(super) struct IterationResult {
    /// The prefix of the first answer, if there is one and the search was complete.
    pub(super) prefix: Option<u64>,
    /// The number of nodes generated.
    pub(super) generated: u64,
    /// Whether the search ran to its end.
    pub(super) is_complete: bool,
}

/// The state that the threads of one iteration share. No answer may be shorter than its bound.
pub(super) struct Iteration<'a, const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>
{
    patterns: &'a Patterns,
    automaton: &'a Automaton,
    bound: u32,
    /// The blank's cells on the way from the search's board to the iteration's root, if the
    /// subtrees are to go through a [`Trunk`].
    trunk_path: Option<&'a [u8]>,
    /// The roots of the subtrees that threads take, in the move order.
    subtrees: Vec<Node<PARTITIONS, PATTERNS>>,
    /// The number of subtrees that threads have taken.
    taken: AtomicUsize,
    /// The least prefix of any answer so far, or [`NOT_FOUND`].
    best: AtomicU64,
    generated: AtomicU64,
}

impl<'a, const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>
    Iteration<'a, PARTITIONS, PATTERNS, DEGREE>
{
    /// Runs the whole iteration whose bound is the root's `moves_left`. The root is at the end of
    /// `path` from `board`, and `expected` is a guess at the iteration's nodes.
    pub(super) fn run(
        patterns: &'a Patterns,
        monitor: &Monitor<'_>,
        board: &Board,
        path: &'a [u8],
        root: Node<PARTITIONS, PATTERNS>,
        expected: u64,
    ) -> Result<IterationResult> {
        let subtrees =
            if expected > 8 * NODES_PER_POLL { (expected / 256).min(MAX_SUBTREES) } else { 1 };
        let board = Solution::new(*board, path).end();
        let mut iteration =
            Self::new(patterns, patterns.prepare(expected)?, &board, root, subtrees as usize)?;
        iteration.trunk_path = (expected >= MIN_NODES_FOR_TRUNK).then_some(path);
        let ended = patterns.cache.threads.share(monitor.options.thread_count(), |call_helpers| {
            let mut should_continue = || {
                if iteration.taken.load(Relaxed) < iteration.subtrees.len() {
                    call_helpers();
                }
                monitor.poll().map(|()| true)
            };
            // No prefix is below 0, so storing 0 stops the other threads after an error.
            iteration
                .explore(&mut should_continue)
                .map(drop)
                .inspect_err(|_| iteration.best.store(0, Relaxed))
        });
        let result = iteration.finish(true);
        monitor.count(result.generated);
        ended.map(|()| result)
    }

    /// Runs one work unit on the calling thread.
    pub(super) fn run_unit(
        patterns: &'a Patterns,
        board: &Board,
        root: Node<PARTITIONS, PATTERNS>,
        unit: WorkUnit,
        should_continue: &mut ShouldContinue<'_>,
    ) -> Result<IterationResult> {
        let automaton = patterns.prepare_reproducibly(unit.expected)?;
        let mut iteration = Self::new(patterns, automaton, board, root, unit.min_prefixes())?;
        iteration.subtrees = iteration
            .subtrees
            .into_iter()
            .skip(unit.index as usize)
            .step_by(unit.count as usize)
            .collect();
        let is_complete = iteration.explore(&mut || {
            Ok(iteration.generated.load(Relaxed) < unit.max_nodes && should_continue()?)
        })?;
        Ok(iteration.finish(is_complete))
    }

    /// Expands the root breadth-first until a depth has at least `min_subtrees` nodes, or its nodes
    /// have only one move left.
    fn new(
        patterns: &'a Patterns,
        automaton: &'a Automaton,
        board: &Board,
        root: Node<PARTITIONS, PATTERNS>,
        min_subtrees: usize,
    ) -> Result<Self> {
        let mut subtrees = vec![root.into_root()];
        let bound = u32::from(root.moves_left);
        if min_subtrees > 1 {
            let mut expander = Expander::<PARTITIONS, PATTERNS, DEGREE>::new(patterns, automaton);
            let mut redundant =
                symmetric_moves(board, patterns.puzzle.goal(), &patterns.neighbours);
            // A trunk finds the board of a subtree from its prefix, which must hold all its moves.
            let max_depth = if patterns.choice.is_some() { Prefix::<DEGREE>::MOVES } else { bound };
            let last_moves_left = bound.saturating_sub(max_depth).max(1) as u8;
            while subtrees.len() < min_subtrees
                && subtrees.first().is_some_and(|node| node.moves_left > last_moves_left)
            {
                for parents in std::mem::take(&mut subtrees).chunks(BATCH_SIZE) {
                    expander.expand(parents, bound, &mut subtrees)?;
                }
                // The symmetries are those of the root, so they prune only first moves.
                subtrees.retain(|node| redundant >> node.blank & 1 == 0);
                redundant = 0;
            }
        }
        subtrees.reverse();
        Ok(Self {
            patterns,
            automaton,
            bound,
            trunk_path: Some(&[]),
            subtrees,
            taken: 0.into(),
            best: NOT_FOUND.into(),
            generated: 0.into(),
        })
    }

    fn finish(self, is_complete: bool) -> IterationResult {
        let best = self.best.into_inner();
        let generated = self.generated.into_inner();
        self.patterns.add_nodes(generated);
        IterationResult {
            prefix: (best != NOT_FOUND && is_complete).then_some(best),
            generated,
            is_complete,
        }
    }

    /// One thread's share of the search. Returns `false` if `should_continue` stopped it.
    fn explore(&self, should_continue: &mut ShouldContinue<'_>) -> Result<bool> {
        let mut expander = Expander::new(self.patterns, self.automaton);
        let mut stack: Vec<Node<PARTITIONS, PATTERNS>> = Vec::with_capacity(32 * BATCH_SIZE);
        let trunk = |path: &[u8]| Trunk::new(self.patterns, self.automaton, path, self.bound);
        let mut trunk = self.trunk_path.and_then(trunk);
        while self.advance(&mut expander, trunk.as_mut(), &mut stack)? {
            if !should_continue()? {
                return Ok(false);
            }
            self.drop_later_nodes(&mut stack);
        }
        Ok(true)
    }

    /// Generates about [`NODES_PER_POLL`] nodes, and returns whether any work may be left.
    fn advance(
        &self,
        expander: &mut Expander<'_, PARTITIONS, PATTERNS, DEGREE>,
        mut trunk: Option<&mut Trunk<'_, DEGREE>>,
        stack: &mut Vec<Node<PARTITIONS, PATTERNS>>,
    ) -> Result<bool> {
        let mut generated = 0;
        let mut parents = Vec::with_capacity(BATCH_SIZE);
        while generated < NODES_PER_POLL {
            while stack.len() < BATCH_SIZE
                && let Some(branch) = self.next_branch(trunk.as_deref_mut(), &mut generated)
            {
                stack.insert(0, branch);
            }
            if stack.is_empty() {
                break;
            }
            let kept = stack.len().saturating_sub(BATCH_SIZE);
            parents.clear();
            parents.extend_from_slice(&stack[kept..]);
            stack.truncate(kept);
            generated += expander.expand(&parents, self.bound, stack)? as u64;
            // A child with no moves left survives only if its estimate is 0, so it is the goal.
            if let Some(goal) = stack[kept..].iter().rfind(|node| node.moves_left == 0) {
                self.best.fetch_min(goal.prefix, Relaxed);
                self.drop_later_nodes(stack);
            }
        }
        self.generated.fetch_add(generated, Relaxed);
        Ok(generated >= NODES_PER_POLL)
    }

    /// The next branch for this thread's stack: a whole subtree, unless a trunk divides it.
    fn next_branch(
        &self,
        trunk: Option<&mut Trunk<'_, DEGREE>>,
        generated: &mut u64,
    ) -> Option<Node<PARTITIONS, PATTERNS>> {
        // The constants keep the trunk out of the searches that never have one.
        let Some(trunk) = trunk.filter(|_| HAS_EXTRAS && PARTITIONS == 2 && PATTERNS == 4) else {
            return self.take_subtree();
        };
        loop {
            if let Some(branch) = trunk.next_branch(generated) {
                return (branch.prefix < self.best.load(Relaxed)).then_some(branch);
            }
            trunk.enter(self.take_subtree()?);
        }
    }

    /// The root of the next subtree, unless none is left or an answer comes before it.
    fn take_subtree(&self) -> Option<Node<PARTITIONS, PATTERNS>> {
        // A plain load comes first, so that threads stop writing the counter once it has run out.
        self.subtrees.get(self.taken.load(Relaxed))?;
        let root = self.subtrees.get(self.taken.fetch_add(1, Relaxed))?;
        (root.prefix < self.best.load(Relaxed)).then_some(*root)
    }

    /// Drops the nodes that cannot lead to an answer before the best one.
    fn drop_later_nodes(&self, stack: &mut Vec<Node<PARTITIONS, PATTERNS>>) {
        let best = self.best.load(Relaxed);
        stack.drain(..stack.partition_point(|node| node.prefix >= best));
    }
}
