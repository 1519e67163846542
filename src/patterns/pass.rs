//! One depth-first pass under a bound, on as many threads as are idle.
//!
//! Every stack is sorted by the move order, with the first node on top. So on meeting the goal a
//! thread drops the nodes that come later, and the answer is the same however the work was shared.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread;

use super::Patterns;
use super::automaton::Automaton;
use super::expand::{Expander, WIDTH};
use super::node::Node;
use crate::error::Result;
use crate::system::Watch;
use crate::system::join;

/// The nodes between two looks at the clock and at the other threads.
const STRETCH: u64 = 1 << 13;
/// A long pass is cut into at most this many parts.
const MAX_PARTS: u64 = 1 << 13;
const NOT_FOUND: u64 = u64::MAX;

pub(super) struct Pass<'a, const VIEWS: usize> {
    patterns: &'a Patterns,
    automaton: &'a Automaton,
    watch: &'a Watch<'a>,
    bound: u8,
    /// The nodes that threads start from, in the move order, and how many have been taken.
    parts: Vec<Node<VIEWS>>,
    taken: AtomicUsize,
    /// The opening of the first answer so far.
    best: AtomicU64,
    tried: AtomicU64,
}

impl<const VIEWS: usize> Pass<'_, VIEWS> {
    /// The opening of the first answer within the root's budget, which no shorter one may exist
    /// for, and the nodes that were tried. `expected` is a guess at those.
    pub(super) fn run(
        patterns: &Patterns,
        watch: &Watch<'_>,
        root: Node<VIEWS>,
        expected: u64,
    ) -> Result<(Option<u64>, u64)> {
        let automaton = &patterns.effort.prepare(patterns, expected)?;
        let (parts, best) = (vec![root.afresh()], NOT_FOUND.into());
        let mut pass = Pass {
            patterns,
            automaton,
            watch,
            bound: root.budget,
            parts,
            taken: 0.into(),
            best,
            tried: 0.into(),
        };
        if expected > 8 * STRETCH && watch.options.thread_count() > 1 {
            pass.divide((expected / 256).min(MAX_PARTS) as usize)?;
        }
        pass.lead()?;
        let (best, tried) = (pass.best.into_inner(), pass.tried.into_inner());
        patterns.effort.add(tried);
        Ok(((best != NOT_FOUND).then_some(best), tried))
    }

    /// Replaces the root with the nodes of the first depth that has so many.
    fn divide(&mut self, parts: usize) -> Result<()> {
        let expander = Expander::new(self.patterns, self.automaton);
        while self.parts.len() < parts && self.parts.first().is_some_and(|node| node.budget > 1) {
            for parents in std::mem::take(&mut self.parts).chunks(WIDTH) {
                expander.expand(parents, self.bound, &mut self.parts)?;
            }
        }
        self.parts.reverse();
        Ok(())
    }

    /// Explores, and starts a helper whenever a thread has become idle.
    fn lead(&self) -> Result<()> {
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            let outcome = self.explore(|| {
                while self.taken.load(Relaxed) < self.parts.len()
                    && let Some(searcher) = self
                        .patterns
                        .shelf
                        .searcher_if_fewer_than(self.watch.options.thread_count())
                    && let Ok(helper) = thread::Builder::new().spawn_scoped(scope, move || {
                        let _searching = searcher;
                        self.explore(|| ())
                    })
                {
                    helpers.push(helper);
                }
            });
            helpers.into_iter().fold(outcome, |outcome, helper| outcome.and(join(helper)))
        })
    }

    fn explore(&self, mut now_and_then: impl FnMut()) -> Result<()> {
        let expander = Expander::new(self.patterns, self.automaton);
        let mut stack: Vec<Node<VIEWS>> = Vec::with_capacity(32 * WIDTH);
        let mut explore = || {
            while self.advance(&expander, &mut stack)? {
                self.watch.poll()?;
                self.drop_later_nodes(&mut stack);
                now_and_then();
            }
            Ok(())
        };
        // No opening is below 0, so that stops the others.
        explore().inspect_err(|_| self.best.store(0, Relaxed))
    }

    /// Tries a stretch of nodes, and returns whether there may be more.
    fn advance(
        &self,
        expander: &Expander<'_, VIEWS>,
        stack: &mut Vec<Node<VIEWS>>,
    ) -> Result<bool> {
        let (mut tried, mut parents) = (0, Vec::with_capacity(WIDTH));
        while tried < STRETCH {
            while stack.len() < WIDTH
                && let Some(part) = self.take_part()
            {
                stack.insert(0, part);
            }
            if stack.is_empty() {
                break;
            }
            let kept = stack.len().saturating_sub(WIDTH);
            parents.clear();
            parents.extend_from_slice(&stack[kept..]);
            stack.truncate(kept);
            tried += expander.expand(&parents, self.bound, stack)? as u64;
            // A child survives on a budget of 0 only if every tile is home.
            if let Some(goal) = stack[kept..].iter().rfind(|node| node.budget == 0) {
                self.best.fetch_min(goal.opening, Relaxed);
                self.drop_later_nodes(stack);
            }
        }
        self.tried.fetch_add(tried, Relaxed);
        Ok(tried >= STRETCH)
    }

    fn take_part(&self) -> Option<Node<VIEWS>> {
        self.parts.get(self.taken.load(Relaxed))?;
        let part = self.parts.get(self.taken.fetch_add(1, Relaxed))?;
        (part.opening < self.best.load(Relaxed)).then_some(*part)
    }

    fn drop_later_nodes(&self, stack: &mut Vec<Node<VIEWS>>) {
        let best = self.best.load(Relaxed);
        stack.drain(..stack.partition_point(|node| node.opening >= best));
    }
}
