//! A node of the search: the placements of a board's patterns, and the first moves towards it.

use super::Patterns;
use super::pattern::Placement;
use super::symmetry::cells_by_home;
use crate::engine::search::members;
use crate::error::Result;
use crate::puzzle::Board;

/// A node with one or two partitions, each of which has room for two or four patterns.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Node<const PARTITIONS: usize, const PATTERNS: usize> {
    /// The placement and the distance of each pattern, in its database's cells.
    pub(super) placements: [[Placement; PATTERNS]; PARTITIONS],
    /// For each partition, two bits per cell: which of its patterns has the cell's tile.
    /// The bits of the blank's cell are clear.
    pub(super) owners: [u64; PARTITIONS],
    /// The first moves from the root, packed by [`Prefix`].
    pub(super) prefix: u64,
    /// The state of the automaton that prunes duplicate paths.
    pub(super) automaton_state: u32,
    /// The blank's cell.
    pub(super) blank: u8,
    /// The iteration's bound minus the node's depth.
    pub(super) moves_left: u8,
    /// For each partition, the sum of its patterns' distances. An unused sum is 0.
    pub(super) estimates: [u8; 2],
}

impl<const PARTITIONS: usize, const PATTERNS: usize> Node<PARTITIONS, PATTERNS> {
    /// A node with no patterns and no moves, for the caller to fill in.
    #[inline(always)]
    pub(super) fn empty(blank: u8) -> Self {
        Self {
            placements: [[Placement::default(); PATTERNS]; PARTITIONS],
            owners: [0; PARTITIONS],
            prefix: 0,
            automaton_state: 0,
            blank,
            moves_left: 0,
            estimates: [0; 2],
        }
    }

    /// The node of a board in the default partitions, with the heuristic's estimate as its
    /// `moves_left`. If the node has room for more partitions than there are, it repeats one.
    pub(super) fn root(patterns: &Patterns, board: &Board) -> Result<Self> {
        let cells = cells_by_home(board, patterns.puzzle.goal());
        let mut node = Self::empty(board.blank_cell() as u8);
        for (side, numbers) in patterns.partitions.iter().enumerate() {
            for (owner, &number) in numbers.iter().enumerate() {
                let placement = patterns.placement(number.into(), board, &cells)?;
                node.placements[side][owner] = placement;
                node.estimates[side] = node.estimates[side].saturating_add(placement.distance);
                for home in members(patterns.oriented[usize::from(number)].homes) {
                    node.owners[side] |= (owner as u64) << (2 * cells[usize::from(home)]);
                }
            }
        }
        for side in patterns.partitions.len()..PARTITIONS {
            node.placements[side] = node.placements[0];
            node.owners[side] = node.owners[0];
            node.estimates[side] = node.estimates[0];
        }
        node.moves_left = node.estimates[0].max(node.estimates[1]);
        Ok(node.into_root())
    }

    /// The same board as the root of a new search, with no memory of the moves that led to it.
    pub(super) fn into_root(self) -> Self {
        Self { prefix: 0, automaton_state: self.blank.into(), ..self }
    }
}

/// The packing of a node's first moves into a `u64`.
///
/// A move is stored as its direction: the index of the blank's new cell among its neighbours, of
/// which there are at most `DEGREE`. The first move takes the top bits, so that prefixes compare as
/// the move order does.
pub(super) struct Prefix<const DEGREE: usize>;

impl<const DEGREE: usize> Prefix<DEGREE> {
    /// The bits per move.
    const BITS: u32 = DEGREE.next_power_of_two().ilog2();
    /// The number of moves that a prefix holds. Later moves are lost, and the low bits stay clear.
    pub(super) const MOVES: u32 = 64 / Self::BITS - 1;

    /// The bits that a move adds to a prefix, where `depth` counts from 0.
    #[inline(always)]
    pub(super) fn encode_move(direction: usize, depth: u32) -> u64 {
        let kept = !0 << (64 - Self::BITS * Self::MOVES);
        (direction as u64) << (64 - Self::BITS) >> (Self::BITS * depth.min(Self::MOVES)) & kept
    }

    /// The direction of the move at `depth`.
    pub(super) fn direction_at(prefix: u64, depth: u32) -> usize {
        (prefix << (Self::BITS * depth) >> (64 - Self::BITS)) as usize
    }
}
