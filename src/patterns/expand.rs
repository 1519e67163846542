//! Making the children of several nodes at once.
//!
//! Each child costs a cache miss a view. So one loop finds every child's entry and prefetches it,
//! and the next reads them all. Only the children that survive one view are looked up in the other.

use arrayvec::ArrayVec;

use super::Patterns;
use super::automaton::{Automaton, REFUSED};
use super::database::{Database, bit, next_distance};
use super::node::{Node, REMEMBERED};
use super::pattern::Stand;
use crate::error::Result;
use crate::memory::prefetch;
use crate::puzzle::{MAX_CELLS, MAX_DEGREE};

/// The most nodes to expand together.
pub(super) const WIDTH: usize = 16;
const CHILDREN: usize = WIDTH * MAX_DEGREE;

/// A move of a node, and what it does in the view that is looked at first.
struct Trial<'a, const VIEWS: usize> {
    parent: &'a Node<VIEWS>,
    way: usize,
    state: u32,
    change: Change,
}

/// What a move does to one half of one view.
#[derive(Clone, Copy)]
struct Change {
    entry: usize,
    stand: Stand,
    view: u8,
    half: u8,
    distance: u8,
}

pub(super) struct Expander<'a, const VIEWS: usize> {
    patterns: &'a Patterns,
    automaton: &'a [[u32; MAX_DEGREE]],
    /// For each view, the cell of each of the puzzle's cells.
    cells: [[u8; MAX_CELLS]; VIEWS],
    databases: [[(&'a Database, &'a [u64]); 2]; VIEWS],
}

impl<'a, const VIEWS: usize> Expander<'a, VIEWS> {
    pub(super) fn new(patterns: &'a Patterns, automaton: &'a Automaton) -> Self {
        let views: [_; VIEWS] = std::array::from_fn(|view| &patterns.views[view]);
        let databases =
            views.map(|view| view.halves.each_ref().map(|half| (&**half, half.image.unchecked())));
        Self {
            patterns,
            automaton: &automaton.next,
            cells: views.map(|view| view.cells),
            databases,
        }
    }

    /// Appends the children that can keep within their budgets, and returns how many were tried.
    ///
    /// There are at most [`WIDTH`] parents, whose root had the budget `bound`. Both lists end with
    /// the node that is first in the move order.
    pub(super) fn expand(
        &self,
        parents: &[Node<VIEWS>],
        bound: u8,
        children: &mut Vec<Node<VIEWS>>,
    ) -> Result<usize> {
        self.patterns.engine.accelerate(
            #[inline(always)]
            || match self.patterns.effort.has_checked_all() {
                true => self.expand_as::<false>(parents, bound, children),
                false => self.expand_as::<true>(parents, bound, children),
            },
        )
    }

    #[inline(always)]
    fn expand_as<const CHECK: bool>(
        &self,
        parents: &[Node<VIEWS>],
        bound: u8,
        children: &mut Vec<Node<VIEWS>>,
    ) -> Result<usize> {
        let mut trials: ArrayVec<Trial<'_, VIEWS>, CHILDREN> = ArrayVec::new();
        for parent in parents {
            let (next, view) = (&self.automaton[parent.state as usize], parent.tightest_view());
            for way in (0..MAX_DEGREE).rev() {
                if next[way] != REFUSED {
                    trials.push(Trial {
                        parent,
                        way,
                        state: next[way],
                        change: self.ask(parent, way, view),
                    });
                }
            }
        }
        let tried = trials.len();

        let mut survivors: ArrayVec<(&Trial<'_, VIEWS>, Change), CHILDREN> = ArrayVec::new();
        for trial in &mut trials {
            if self.survives::<CHECK>(trial.parent, &mut trial.change)? {
                let other = if VIEWS == 1 {
                    trial.change
                } else {
                    self.ask(trial.parent, trial.way, trial.change.view ^ 1)
                };
                prefetch(self.automaton, trial.state as usize);
                survivors.push((trial, other));
            }
        }

        for (trial, other) in &mut survivors {
            if VIEWS == 1 || self.survives::<CHECK>(trial.parent, other)? {
                self.push_child(trial, other, bound, children);
            }
        }
        Ok(tried)
    }

    #[inline(always)]
    fn blank_after(&self, parent: &Node<VIEWS>, way: usize) -> u8 {
        self.patterns.neighbours.padded()[usize::from(parent.blank) % MAX_CELLS][way % MAX_DEGREE]
    }

    /// Moves the tile in one view, and starts to load its entry.
    #[inline(always)]
    fn ask(&self, parent: &Node<VIEWS>, way: usize, view: u8) -> Change {
        let number = usize::from(view) % VIEWS;
        let cell = |cell: u8| self.cells[number][usize::from(cell) % MAX_CELLS];
        let (from, to) = (cell(self.blank_after(parent, way)), cell(parent.blank));
        let half = (u32::from(parent.stands[number][1].filled) >> from & 1) as usize;
        let (Database { pattern, .. }, payload) = self.databases[number][half];
        let stand = pattern.slide(parent.stands[number][half], from, to);
        let entry = pattern.entry(stand, from);
        prefetch(payload, entry / 64);
        Change { entry, stand, view, half: half as u8, distance: 0 }
    }

    /// Reads the new distance, and returns whether the view's bound is within the child's budget.
    #[inline(always)]
    fn survives<const CHECK: bool>(
        &self,
        parent: &Node<VIEWS>,
        change: &mut Change,
    ) -> Result<bool> {
        let (view, half) = (usize::from(change.view) % VIEWS, usize::from(change.half) % 2);
        let (Database { image, .. }, payload) = self.databases[view][half];
        if CHECK {
            image
                .check_word(change.entry / 64)
                .map_err(|fault| image.damaged(&self.patterns.puzzle, fault))?;
        }
        change.distance = next_distance(parent.distances[view][half], bit(payload, change.entry));
        Ok(u32::from(change.distance) + u32::from(parent.distances[view][1 - half])
            < parent.budget.into())
    }

    #[inline(always)]
    fn push_child(
        &self,
        trial: &Trial<'_, VIEWS>,
        other: &Change,
        bound: u8,
        children: &mut Vec<Node<VIEWS>>,
    ) {
        // Changing it in place spares the processor a wide read of narrow writes.
        children.push(*trial.parent);
        let Some(child) = children.last_mut() else { return };
        let depth = (bound - child.budget).min(REMEMBERED);
        child.opening |= (trial.way as u64) << 62 >> (2 * depth) & !3;
        (child.state, child.blank) = (trial.state, self.blank_after(trial.parent, trial.way));
        child.budget -= 1;
        for change in [&trial.change, other] {
            let (view, half) = (usize::from(change.view) % VIEWS, usize::from(change.half) % 2);
            (child.stands[view][half], child.distances[view][half]) =
                (change.stand, change.distance);
        }
    }
}
