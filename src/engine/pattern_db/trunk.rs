//! The trunk of an iteration: the few nodes that know every partition of a [`Choice`].
//!
//! A node's *slack* is its moves left, less its estimate. The subtree below a node grows steeply
//! with its slack, so the nodes with much slack are few, and can afford to look up every pattern.
//!
//! ```text
//! depth first, in the move order:
//!     estimate = the highest sum of any partition
//!     if slack >= TRUNK_SLACK: expand the node here
//!     else: it is a branch. It keeps the two partitions that suit it, and leaves the trunk
//! ```
//!
//! A branch has some hundreds of nodes. Each names its own patterns, so those of many branches are
//! still [expanded together](super::expand).

use super::Patterns;
use super::automaton::{Automaton, Transition};
use super::choice::{Choice, MAX_PARTITIONS, PATTERN_CAPACITY, Standings};
use super::cohorts::CELL_CAPACITY;
use super::lookup::{DatabaseRef, Lookup};
use super::node::{Node, Prefix};
use super::pattern::Placement;
use super::symmetry::cells_by_home;
use crate::error::Result;
use crate::puzzle::Board;

/// The least slack of a node in the trunk. With 2 the trunk costs more than it saves, and with 6
/// the branches are so long that their partitions' lead fades.
const TRUNK_SLACK: u8 = 4;

/// A board, with the placement and the distance of every pattern.
#[derive(Clone)]
pub(super) struct FullBoard {
    placements: [Placement; PATTERN_CAPACITY],
    pub(super) standings: Standings,
    /// For each cell, the home of its tile.
    homes: [u8; CELL_CAPACITY],
    blank: u8,
}

impl FullBoard {
    pub(super) fn new(patterns: &Patterns, choice: &Choice, board: &Board) -> Result<Self> {
        let cells = cells_by_home(board, patterns.puzzle.goal());
        let mut placements = [Placement::default(); PATTERN_CAPACITY];
        for (number, placement) in placements[..patterns.oriented.len()].iter_mut().enumerate() {
            *placement = patterns.placement(number, board, &cells)?;
        }
        let mut sums = [0; MAX_PARTITIONS];
        for (sum, numbers) in sums.iter_mut().zip(&choice.partitions) {
            let distances = numbers.map(|number| placements[usize::from(number)].distance);
            *sum = distances.into_iter().fold(0, u8::saturating_add);
        }
        let mut homes = [0; CELL_CAPACITY];
        (0..).zip(cells).for_each(|(home, cell)| homes[cell] = home);
        Ok(Self {
            placements,
            standings: Standings::new(sums),
            homes,
            blank: board.blank_cell() as u8,
        })
    }
}

/// A node of the trunk. Its other fields are those of a [`Node`].
#[derive(Clone)]
struct TrunkNode {
    board: FullBoard,
    prefix: u64,
    automaton_state: u32,
    moves_left: u8,
}

/// One thread's search of the trunk. Every database's pages must have been checked.
pub(super) struct Trunk<'a, const DEGREE: usize> {
    patterns: &'a Patterns,
    choice: &'a Choice,
    automaton: &'a [[Transition; DEGREE]],
    databases: Vec<DatabaseRef<'a>>,
    /// The board that the iteration starts from.
    root: FullBoard,
    bound: u32,
    /// The nodes that are still to visit, with the first in the move order on top.
    stack: Vec<TrunkNode>,
    /// The lookups of the moves that are begun.
    lookups: Vec<Lookup>,
}

impl<'a, const DEGREE: usize> Trunk<'a, DEGREE> {
    /// The trunk of the iteration with this `bound`, or `None` if there is no choice. The iteration
    /// starts where the blank has followed `path` from the board that the choice was made for.
    pub(super) fn new(
        patterns: &'a Patterns,
        automaton: &'a Automaton,
        path: &[u8],
        bound: u32,
    ) -> Option<Self> {
        let (choice, start) = patterns.choice()?;
        let mut trunk = Self {
            patterns,
            choice,
            automaton: automaton.transitions.as_chunks().0,
            databases: DatabaseRef::all(patterns),
            root: start.clone(),
            bound,
            stack: Vec::new(),
            lookups: Vec::new(),
        };
        trunk.root = trunk.board_after(path.iter().copied());
        Some(trunk)
    }

    /// Takes over the subtree of a node, whose prefix must hold all its moves.
    pub(super) fn enter<const PARTITIONS: usize, const PATTERNS: usize>(
        &mut self,
        node: Node<PARTITIONS, PATTERNS>,
    ) {
        let Node { prefix, automaton_state, moves_left, .. } = node;
        let depth = self.bound - u32::from(moves_left);
        let neighbours = &self.patterns.neighbours;
        let path = (0..depth).scan(usize::from(self.root.blank), |blank, depth| {
            *blank = neighbours.of(*blank).nth(Prefix::<DEGREE>::direction_at(prefix, depth))?;
            Some(*blank as u8)
        });
        let board = self.board_after(path);
        self.stack.push(TrunkNode { board, prefix, automaton_state, moves_left });
    }

    /// Searches on to the next branch, or until the subtrees that were entered are done. Adds the
    /// nodes that it generates to `generated`.
    pub(super) fn next_branch<const PARTITIONS: usize, const PATTERNS: usize>(
        &mut self,
        generated: &mut u64,
    ) -> Option<Node<PARTITIONS, PATTERNS>> {
        self.patterns.kernel.accelerate(
            #[inline(always)]
            || {
                while let Some(node) = self.stack.last() {
                    let estimate = node.board.standings.estimate();
                    let slack = node.moves_left.checked_sub(estimate);
                    if slack >= Some(TRUNK_SLACK) {
                        *generated += self.expand_top();
                        continue;
                    }
                    let branch = if slack.is_some() { Some(self.branch(node)) } else { None };
                    self.stack.truncate(self.stack.len() - 1);
                    if branch.is_some() {
                        return branch;
                    }
                }
                None
            },
        )
    }

    /// Replaces the node on top by its children, and returns their number.
    #[inline(always)]
    fn expand_top(&mut self) -> u64 {
        let Some(parent) = self.stack.pop() else { return 0 };
        let depth = self.bound - u32::from(parent.moves_left);
        let row = &self.automaton[parent.automaton_state as usize];
        let moves = row.iter().filter(|&&transition| transition != Transition::REFUSED);
        // All moves are begun first, so that their cache misses overlap.
        self.lookups.clear();
        for transition in moves.clone() {
            self.begin_move(&parent.board, transition.cell());
        }
        let mut ended = 0;
        for transition in moves.clone() {
            let mut child = parent.clone();
            ended += self.end_move(&mut child.board, transition.cell(), ended);
            child.prefix |= Prefix::<DEGREE>::encode_move(transition.direction(), depth);
            child.automaton_state = transition.next_state();
            child.moves_left -= 1;
            self.stack.push(child);
        }
        moves.count() as u64
    }

    /// The root's board, after the blank has gone through the cells of `path`.
    #[inline(always)]
    fn board_after(&mut self, path: impl Iterator<Item = u8>) -> FullBoard {
        let mut board = self.root.clone();
        for cell in path {
            self.lookups.clear();
            self.begin_move(&board, cell);
            self.end_move(&mut board, cell, 0);
        }
        board
    }

    /// Adds to `lookups` the move of the tile in `cell`, in every pattern that has the tile.
    #[inline(always)]
    fn begin_move(&mut self, board: &FullBoard, cell: u8) {
        let databases = &self.databases[..];
        let numbers = &self.choice.patterns_with[usize::from(board.homes[usize::from(cell)])];
        let first = self.lookups.len();
        self.lookups.extend(numbers.iter().map(|&number| {
            Lookup::new(databases, board.placements[usize::from(number)], cell, board.blank)
        }));
        for lookup in &mut self.lookups[first..] {
            lookup.slide(databases);
        }
        for lookup in &mut self.lookups[first..] {
            lookup.find_entry(databases);
        }
    }

    /// Makes a move whose lookups begin at the index `first`, and returns their number.
    #[inline(always)]
    fn end_move(&mut self, board: &mut FullBoard, cell: u8, first: usize) -> usize {
        let home = usize::from(board.homes[usize::from(cell)]);
        let lookups = &mut self.lookups[first..][..self.choice.patterns_with[home].len()];
        // The change in each pattern's distance, wrapping around.
        let mut changes = [0; PATTERN_CAPACITY];
        for lookup in &mut *lookups {
            let Placement { distance, pattern, .. } = lookup.placement;
            lookup.read(&self.databases);
            changes[usize::from(pattern)] = lookup.placement.distance.wrapping_sub(distance);
            board.placements[usize::from(pattern)] = lookup.placement;
        }
        let numbers = &self.choice.pattern_in[home];
        board.standings.advance(numbers.iter().map(|&number| changes[usize::from(number)]));
        board.homes.swap(cell.into(), board.blank.into());
        board.blank = cell;
        lookups.len()
    }

    /// A node with only the partitions that suit it.
    #[inline(always)]
    fn branch<const PARTITIONS: usize, const PATTERNS: usize>(
        &self,
        node: &TrunkNode,
    ) -> Node<PARTITIONS, PATTERNS> {
        let TrunkNode { ref board, prefix, automaton_state, moves_left } = *node;
        let mut branch = Node { prefix, automaton_state, moves_left, ..Node::empty(board.blank) };
        let pair = self.choice.best_pair(&board.standings);
        for (side, partition) in pair.into_iter().enumerate().take(PARTITIONS) {
            let numbers = self.choice.partitions[partition];
            branch.placements[side] =
                std::array::from_fn(|owner| board.placements[usize::from(numbers[owner])]);
            branch.estimates[side] = board.standings.sums[partition];
            let owners = &self.choice.owners[partition];
            for (cell, &home) in board.homes[..self.choice.patterns_with.len()].iter().enumerate() {
                let owner = owners[usize::from(home) % CELL_CAPACITY];
                branch.owners[side] |= u64::from(owner) << (2 * cell);
            }
        }
        branch
    }
}
