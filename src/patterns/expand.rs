//! Making the children of several nodes at once.
//!
//! Each child costs a cache miss a view. So one loop makes all children, a tight one starts to load
//! their entries, and the last reads them. None branches on a move or a bit, which is a coin toss.

use std::array;

use arrayvec::ArrayVec;

use super::Patterns;
use super::automaton::{Automaton, REFUSED};
use super::database::{Database, bit, next_distance};
use super::node::{Node, REMEMBERED};
use crate::error::Result;
use crate::puzzle::{MAX_CELLS, MAX_DEGREE};
use crate::system::memory::prefetch;

/// The most nodes to expand together.
pub(super) const WIDTH: usize = 32;
const CHILDREN: usize = WIDTH * MAX_DEGREE;

/// Where a child's new distance in one view is to be read.
#[derive(Clone, Copy)]
struct Lookup {
    entry: u32,
    half: u8,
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
        let views: [_; VIEWS] = array::from_fn(|view| &patterns.views[view]);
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
            || {
                let (first, mut moves) = (children.len(), [0; CHILDREN]);
                let mut lookups: ArrayVec<[Lookup; VIEWS], CHILDREN> = ArrayVec::new();
                for &number in self.allowed_moves(parents, &mut moves) {
                    let number = usize::from(number);
                    let (parent, way) = (&parents[number / MAX_DEGREE], number % MAX_DEGREE);
                    lookups.push(self.push_child(parent, way, bound, children));
                }
                self.prefetch_entries(&lookups);
                if !self.patterns.effort.has_checked_all() {
                    self.check_pages(&lookups)?;
                }
                let kept = self.keep_within_budget(&mut children[first..], &lookups);
                children.truncate(first + kept);
                Ok(lookups.len())
            },
        )
    }

    /// Those that the automaton allows, each as `MAX_DEGREE` times its parent's place, plus its way.
    #[inline(always)]
    fn allowed_moves<'m>(
        &self,
        parents: &[Node<VIEWS>],
        moves: &'m mut [u8; CHILDREN],
    ) -> &'m [u8] {
        let mut count = 0;
        for (place, parent) in parents.iter().enumerate() {
            for (way, &state) in self.automaton[parent.state as usize].iter().enumerate().rev() {
                moves[count % CHILDREN] = (place * MAX_DEGREE + way) as u8;
                count += usize::from(state != REFUSED);
            }
        }
        &moves[..count]
    }

    /// The child keeps its parent's distances until the lookups are read.
    #[inline(always)]
    fn push_child(
        &self,
        parent: &Node<VIEWS>,
        way: usize,
        bound: u8,
        children: &mut Vec<Node<VIEWS>>,
    ) -> [Lookup; VIEWS] {
        let blank = self.patterns.neighbours.padded()[usize::from(parent.blank) % MAX_CELLS][way];
        let state = self.automaton[parent.state as usize][way];
        prefetch(self.automaton, state as usize);
        let depth = (bound - parent.budget).min(REMEMBERED);
        let opening = parent.opening | (way as u64) << 62 >> (2 * depth) & !3;
        // Changing it in place spares the processor a wide read of narrow writes.
        let place = children.len();
        children.push(*parent);
        let child = &mut children[place];
        (child.opening, child.state, child.blank) = (opening, state, blank);
        child.budget = parent.budget - 1;
        let mut lookups = [Lookup { entry: 0, half: 0 }; VIEWS];
        for (view, lookup) in lookups.iter_mut().enumerate() {
            let cell = |cell: u8| self.cells[view][usize::from(cell) % MAX_CELLS];
            let (from, to) = (cell(blank), cell(parent.blank));
            let half = (u32::from(parent.stands[view][1].filled) >> from & 1) as usize;
            let pattern = &self.databases[view][half].0.pattern;
            let stand = pattern.slide(parent.stands[view][half], from, to);
            let entry = pattern.entry(stand, from);
            child.stands[view][half] = stand;
            *lookup = Lookup { entry: entry as u32, half: half as u8 };
        }
        lookups
    }

    /// A prefetch waits for its address to be translated, and only in a tight loop do those waits overlap.
    #[inline(always)]
    fn prefetch_entries(&self, lookups: &[[Lookup; VIEWS]]) {
        for views in lookups {
            for (lookup, halves) in views.iter().zip(&self.databases) {
                prefetch(halves[usize::from(lookup.half) % 2].1, lookup.entry as usize / 64);
            }
        }
    }

    fn check_pages(&self, lookups: &[[Lookup; VIEWS]]) -> Result<()> {
        for (lookup, halves) in lookups.iter().flat_map(|views| views.iter().zip(&self.databases)) {
            let image = &halves[usize::from(lookup.half)].0.image;
            image
                .check_word(lookup.entry as usize / 64)
                .map_err(|fault| image.damaged(&self.patterns.puzzle, fault))?;
        }
        Ok(())
    }

    /// Reads the children's distances, moves those within their budget to the front, and counts them.
    #[inline(always)]
    fn keep_within_budget(
        &self,
        children: &mut [Node<VIEWS>],
        lookups: &[[Lookup; VIEWS]],
    ) -> usize {
        let mut kept = 0;
        for (place, lookups) in lookups.iter().enumerate() {
            let Node { budget, distances, .. } = children[place];
            children[kept] = children[place];
            let mut survives = true;
            for (view, lookup) in lookups.iter().enumerate() {
                let half = usize::from(lookup.half) % 2;
                let bit = bit(self.databases[view][half].1, lookup.entry as usize);
                let distance = next_distance(distances[view][half], bit);
                children[kept].distances[view][half] = distance;
                let bound = u32::from(distance) + u32::from(distances[view][1 - half]);
                survives &= bound <= budget.into();
            }
            kept += usize::from(survives);
        }
        kept
    }
}
