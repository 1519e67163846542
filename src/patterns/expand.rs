//! The nodes of the search, and making the children of several at once.
//!
//! Each child costs a cache miss a view. So one loop finds every child's entry and prefetches it,
//! and the next reads them all. Only the children that survive a view go on to the next.

use super::Patterns;
use super::automaton::{Automaton, REFUSED};
use super::database::{Database, bit, next_distance};
use super::pattern::Stand;
use crate::error::Result;
use crate::memory::prefetch;
use crate::puzzle::{Board, MAX_CELLS, MAX_DEGREE};

/// The most nodes to expand together.
pub(super) const WIDTH: usize = 16;
const CHILDREN: usize = WIDTH * MAX_DEGREE;

/// The moves that a node remembers, at two bits each.
pub(super) const REMEMBERED: u8 = 31;

/// A board as the search sees it, in one or two views of two halves each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<const VIEWS: usize> {
    /// Its first moves, from the top bits down, so that numbers sort as the move order does.
    pub(super) opening: u64,
    pub(super) state: u32,
    pub(super) blank: u8,
    /// The moves that it may still take.
    pub(super) budget: u8,
    stands: [[Stand; 2]; VIEWS],
    distances: [[u8; 2]; VIEWS],
}

impl<const VIEWS: usize> Node<VIEWS> {
    /// The node of a board, whose budget is its lower bound.
    pub(super) fn root(patterns: &Patterns, board: &Board) -> Result<Self> {
        let (mut stands, mut distances) = ([[Stand::default(); 2]; VIEWS], [[0; 2]; VIEWS]);
        let (goal, blank) = (patterns.puzzle.goal(), board.blank_cell());
        for (number, view) in patterns.views.iter().enumerate() {
            let mut cell_of_home = [0; MAX_CELLS];
            for (cell, &tile) in board.tiles().iter().enumerate() {
                let home = goal.cell_of(tile).unwrap_or_default();
                cell_of_home[usize::from(view.cells[home])] = view.cells[cell];
            }
            for (half, database) in view.halves.iter().enumerate() {
                let stand = database.pattern.stand(|home| cell_of_home[usize::from(home)]);
                stands[number][half] = stand;
                distances[number][half] = (database.distance(board, stand, view.cells[blank]))
                    .map_err(|fault| database.image.damaged(&patterns.puzzle, fault))?;
            }
        }
        let budget = distances
            .map(|[near, far]| near.saturating_add(far))
            .into_iter()
            .max()
            .unwrap_or_default();
        Ok(Self { opening: 0, state: blank as u32, blank: blank as u8, budget, stands, distances })
    }

    /// The same board, as the start of a search.
    pub(super) fn afresh(self) -> Self {
        Self { opening: 0, state: self.blank.into(), ..self }
    }

    /// The view with the higher bound, which is the likelier to rule a child out.
    #[inline(always)]
    fn tightest_view(&self) -> u8 {
        let bound = |view: usize| self.distances[view][0].wrapping_add(self.distances[view][1]);
        u8::from(bound(VIEWS - 1) > bound(0))
    }
}

/// Which neighbour the blank went to in move `depth` of an opening, counted from 0.
pub(super) fn way_at(opening: u64, depth: u8) -> usize {
    (opening >> (62 - 2 * depth) & 3) as usize
}

/// A move that is being tried.
#[derive(Clone, Copy, Default)]
struct Trial {
    state: u32,
    parent: u8,
    way: u8,
    first_view: u8,
}

/// What a trial changes in one view.
#[derive(Clone, Copy, Default)]
struct Change {
    entry: u32,
    stand: Stand,
    half: u8,
    distance: u8,
}

pub(super) struct Expander<'a, const VIEWS: usize> {
    patterns: &'a Patterns,
    automaton: &'a [[u32; MAX_DEGREE]],
    /// The budget of the root.
    bound: u8,
    /// For each view, blank and way: the cell that the tile leaves, and the one that it enters.
    moves: [[[[u8; 2]; MAX_DEGREE]; MAX_CELLS]; VIEWS],
    databases: [[(&'a Database, &'a [u64]); 2]; VIEWS],
    trials: [Trial; CHILDREN],
    changes: [[Change; VIEWS]; CHILDREN],
    /// The trials that are still alive come first.
    alive: [u8; CHILDREN],
}

impl<'a, const VIEWS: usize> Expander<'a, VIEWS> {
    pub(super) fn new(patterns: &'a Patterns, automaton: &'a Automaton, bound: u8) -> Self {
        let views: [_; VIEWS] = std::array::from_fn(|view| &patterns.views[view]);
        let moves = views.map(|view| {
            let tile_move =
                |blank: usize, cell: u8| [view.cells[usize::from(cell)], view.cells[blank]];
            std::array::from_fn(|blank| {
                patterns.neighbours.padded(blank).map(|cell| tile_move(blank, cell))
            })
        });
        Self {
            patterns,
            automaton: &automaton.next,
            bound,
            moves,
            databases: views
                .map(|view| view.halves.each_ref().map(|half| (&**half, half.image.unchecked()))),
            trials: [Trial::default(); CHILDREN],
            changes: [[Change::default(); VIEWS]; CHILDREN],
            alive: [0; CHILDREN],
        }
    }

    /// Appends the children that can keep within their budgets, and returns how many were tried.
    /// Both lists have the node that is first in the move order last.
    pub(super) fn expand(
        &mut self,
        parents: &[Node<VIEWS>],
        children: &mut Vec<Node<VIEWS>>,
    ) -> Result<usize> {
        self.patterns.engine.accelerate(
            #[inline(always)]
            || {
                let tried = self.list_trials(parents);
                let mut alive = tried;
                for turn in 0..VIEWS {
                    self.find_entries(parents, alive, turn);
                    if !self.patterns.effort.has_checked_all() {
                        self.check_entries(alive, turn)?;
                    }
                    alive = self.read_entries(parents, alive, turn);
                }
                children
                    .extend(self.alive[..alive].iter().map(|&number| self.child(parents, number)));
                Ok(tried)
            },
        )
    }

    #[inline(always)]
    fn list_trials(&mut self, parents: &[Node<VIEWS>]) -> usize {
        let mut count = 0;
        for (parent, node) in (0..).zip(parents) {
            let (next, first_view) = (self.automaton[node.state as usize], node.tightest_view());
            for way in (0..MAX_DEGREE as u8).rev() {
                // Writing first and counting after needs no branch.
                let state = next[usize::from(way)];
                self.trials[count % CHILDREN] = Trial { state, parent, way, first_view };
                count += usize::from(state != REFUSED);
            }
        }
        self.alive = std::array::from_fn(|number| number as u8);
        count
    }

    /// A trial that is alive, with its number and its view in this turn.
    #[inline(always)]
    fn trial(&self, place: usize, turn: usize) -> (usize, Trial, usize) {
        let number = usize::from(self.alive[place % CHILDREN]) % CHILDREN;
        let trial = self.trials[number];
        (number, trial, (usize::from(trial.first_view) + turn) % VIEWS)
    }

    #[inline(always)]
    fn find_entries(&mut self, parents: &[Node<VIEWS>], alive: usize, turn: usize) {
        for place in 0..alive {
            let (number, trial, view) = self.trial(place, turn);
            let parent = &parents[usize::from(trial.parent)];
            let [from, to] = self.moves[view][usize::from(parent.blank) % MAX_CELLS]
                [usize::from(trial.way) % MAX_DEGREE];
            let half = usize::from(parent.stands[view][1].filled >> from & 1);
            let (Database { pattern, .. }, payload) = self.databases[view][half];
            let stand = pattern.slide(parent.stands[view][half], from, to);
            let entry = pattern.entry(stand, from);
            prefetch(payload, entry / 64);
            self.changes[number][view] =
                Change { entry: entry as u32, stand, half: half as u8, distance: 0 };
        }
    }

    fn check_entries(&self, alive: usize, turn: usize) -> Result<()> {
        (0..alive).try_for_each(|place| {
            let (number, _, view) = self.trial(place, turn);
            let Change { entry, half, .. } = self.changes[number][view];
            let image = &self.databases[view][usize::from(half)].0.image;
            image
                .check_word(entry as usize / 64)
                .map_err(|fault| image.damaged(&self.patterns.puzzle, fault))
        })
    }

    /// Returns how many trials survive.
    #[inline(always)]
    fn read_entries(&mut self, parents: &[Node<VIEWS>], alive: usize, turn: usize) -> usize {
        let mut survivors = 0;
        for place in 0..alive {
            let (number, trial, view) = self.trial(place, turn);
            let (parent, change) =
                (&parents[usize::from(trial.parent)], &mut self.changes[number][view]);
            let (half, distances) = (usize::from(change.half & 1), &parent.distances[view]);
            let bit = bit(self.databases[view][half].1, change.entry as usize);
            change.distance = next_distance(distances[half], bit);
            let bound = u32::from(change.distance) + u32::from(distances[1 - half]);
            self.alive[survivors % CHILDREN] = number as u8;
            survivors += usize::from(bound < parent.budget.into());
        }
        survivors
    }

    #[inline(always)]
    fn child(&self, parents: &[Node<VIEWS>], number: u8) -> Node<VIEWS> {
        let Trial { state, parent, way, .. } = self.trials[usize::from(number) % CHILDREN];
        let mut node = parents[usize::from(parent)];
        prefetch(self.automaton, state as usize);
        let depth = (self.bound - node.budget).min(REMEMBERED);
        node.opening |= u64::from(way) << 62 >> (2 * depth) & !3;
        node.blank =
            self.patterns.neighbours.padded(node.blank.into())[usize::from(way) % MAX_DEGREE];
        (node.state, node.budget) = (state, node.budget - 1);
        for (view, change) in self.changes[usize::from(number) % CHILDREN].iter().enumerate() {
            let half = usize::from(change.half & 1);
            (node.stands[view][half], node.distances[view][half]) = (change.stand, change.distance);
        }
        node
    }
}
