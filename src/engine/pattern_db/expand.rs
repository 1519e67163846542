//! Generating the children of a batch of nodes, so that their cache misses overlap.
//!
//! ```text
//! moves = the moves that the automaton allows, from all parents
//! for each round (one per partition; a parent's partition with the higher estimate is first):
//!     for each move: start a lookup, in the pattern that has the moved tile
//!     for each burst of moves:
//!         for each move: slide the tile
//!         for each move: find the entry, and prefetch it
//!     for each move: read the entry
//!     moves = those whose estimate is still within the moves left
//! for each move: copy the parent, and apply the lookups of all rounds to the copy
//! ```
//!
//! Whether a move is allowed, and whether it survives, are unpredictable, so no loop branches on
//! either. A loop writes every item to its output list, and advances the list's end only past the
//! items that it keeps.

use std::sync::atomic::Ordering::Relaxed;

use super::Patterns;
use super::automaton::{Automaton, Transition};
use super::lookup::{DatabaseRef, Lookup};
use super::node::{Node, Prefix};
use crate::error::Result;
use crate::platform::memory::prefetch;
use crate::puzzle::MAX_DEGREE;

/// The most nodes to expand together.
pub(super) const BATCH_SIZE: usize = 48;
/// The number of entries that are prefetched together, and that load while the next are worked out.
const PREFETCH_BURST: usize = 24;
/// The capacity of the lists of moves. An index is a byte, so it needs no bounds check.
const MAX_BATCH_MOVES: usize = 1 << u8::BITS;
// The automaton refuses to undo a move, so only a root has all `MAX_DEGREE` moves.
const _: () = assert!(BATCH_SIZE * (MAX_DEGREE - 1) < MAX_BATCH_MOVES);

/// The moves of one batch, in parallel lists.
struct Moves<const PARTITIONS: usize> {
    /// The automaton's transition for each move. A whole row is copied at once, hence the padding.
    transitions: [Transition; MAX_BATCH_MOVES + MAX_DEGREE],
    /// For each move, the index of its parent in the batch.
    parents: [u8; MAX_BATCH_MOVES + MAX_DEGREE],
    /// For each round, its lookups: of all moves in round 0, and of their survivors in round 1.
    lookups: [[Lookup; MAX_BATCH_MOVES]; PARTITIONS],
    /// For each round, the indices of the lookups that survived it.
    survivors: [[u8; MAX_BATCH_MOVES]; PARTITIONS],
}

/// One thread's tables and buffers for expanding nodes. [`Dimensions`](super::Dimensions) explains
/// the const parameters.
pub(super) struct Expander<'a, const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>
{
    patterns: &'a Patterns,
    /// The transitions of each state of the automaton.
    automaton: &'a [[Transition; DEGREE]],
    databases: Vec<DatabaseRef<'a>>,
    /// Whether all pages of all databases have passed their checksums.
    is_checked: bool,
    moves: Moves<PARTITIONS>,
}

impl<'a, const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>
    Expander<'a, PARTITIONS, PATTERNS, DEGREE>
{
    pub(super) fn new(patterns: &'a Patterns, automaton: &'a Automaton) -> Self {
        let mut oriented = patterns.oriented.iter();
        Self {
            patterns,
            automaton: automaton.transitions.as_chunks().0,
            databases: DatabaseRef::all(patterns),
            is_checked: oriented.all(|oriented| oriented.database.is_checked.load(Relaxed)),
            moves: Moves {
                transitions: [Transition::default(); _],
                parents: [0; _],
                lookups: [[Lookup::default(); _]; _],
                survivors: [[0; _]; _],
            },
        }
    }

    /// Appends to `children` those children whose estimate is within their `moves_left`. Returns
    /// the number of nodes generated, which includes the pruned ones.
    ///
    /// There may be at most [`BATCH_SIZE`] parents, which have one root. `bound` is its
    /// `moves_left`, from which a node's depth follows. Both lists end with the node that is first
    /// in the move order.
    pub(super) fn expand(
        &mut self,
        parents: &[Node<PARTITIONS, PATTERNS>],
        bound: u32,
        children: &mut Vec<Node<PARTITIONS, PATTERNS>>,
    ) -> Result<usize> {
        self.patterns.kernel.accelerate(
            #[inline(always)]
            || {
                let generated = self.list_moves(parents);
                let mut surviving = self.round::<0>(parents, generated)?;
                if PARTITIONS > 1 {
                    surviving = self.round::<1>(parents, surviving)?;
                }
                self.push_children(parents, surviving, bound, children);
                Ok(generated)
            },
        )
    }

    /// Lists the moves that the automaton allows, and returns their number.
    #[inline(always)]
    fn list_moves(&mut self, parents: &[Node<PARTITIONS, PATTERNS>]) -> usize {
        let mut count = 0;
        let mut rows = [[Transition::REFUSED; DEGREE]; BATCH_SIZE];
        // These loads may miss the cache. They overlap only if no store's address depends on them,
        // so they have a loop of their own.
        for (row, parent) in rows.iter_mut().zip(parents) {
            *row = self.automaton[parent.automaton_state as usize];
        }
        for (place, transitions) in rows[..parents.len()].iter().enumerate() {
            self.moves.transitions[count % MAX_BATCH_MOVES..][..DEGREE]
                .copy_from_slice(transitions);
            self.moves.parents[count % MAX_BATCH_MOVES..][..DEGREE].fill(place as u8);
            count +=
                transitions.iter().filter(|&&transition| transition != Transition::REFUSED).count();
        }
        count
    }

    /// Looks up `count` moves, each in one partition, and returns the number of survivors.
    #[inline(always)]
    fn round<const ROUND: usize>(
        &mut self,
        parents: &[Node<PARTITIONS, PATTERNS>],
        count: usize,
    ) -> Result<usize> {
        let databases = &self.databases[..];
        let Moves { transitions, parents: parent_indices, lookups, survivors } = &mut self.moves;
        let lookups = &mut lookups[ROUND % PARTITIONS][..count];
        for (index, lookup) in lookups.iter_mut().enumerate() {
            let number = if ROUND == 0 { index } else { survivors[0][index].into() };
            let parent = &parents[usize::from(parent_indices[number])];
            let cell = transitions[number].cell();
            let higher = usize::from(parent.estimates[1] > parent.estimates[0]);
            let side = (higher ^ ROUND) % PARTITIONS;
            let owner = (parent.owners[side] >> (2 * cell)) as usize % PATTERNS;
            let place = side * PATTERNS + owner;
            let placement = parent.placements.as_flattened()[place];
            let slack = i16::from(parent.moves_left) - i16::from(parent.estimates[side]);
            *lookup = Lookup::new(databases, placement, cell, parent.blank);
            lookup.place = place as u8;
            lookup.slack = slack;
        }
        for burst in lookups.chunks_mut(PREFETCH_BURST) {
            for lookup in &mut *burst {
                lookup.slide(databases);
            }
            for lookup in burst {
                lookup.find_entry(databases);
            }
        }
        if !self.is_checked {
            for lookup in &*lookups {
                lookup.check_page(databases, &self.patterns.puzzle)?;
            }
        }
        for lookup in &mut *lookups {
            lookup.read(databases);
        }
        let mut kept = 0;
        for (index, lookup) in lookups.iter().enumerate() {
            survivors[ROUND % PARTITIONS][kept % MAX_BATCH_MOVES] = index as u8;
            kept += usize::from(lookup.slack >= 0);
        }
        Ok(kept)
    }

    /// Appends a child for each of the `count` survivors of the last round.
    #[inline(always)]
    fn push_children(
        &self,
        parents: &[Node<PARTITIONS, PATTERNS>],
        count: usize,
        bound: u32,
        children: &mut Vec<Node<PARTITIONS, PATTERNS>>,
    ) {
        let Moves { transitions, parents: parent_indices, lookups, survivors } = &self.moves;
        // Each survivor's index in the lookups of both rounds. The first is also its move's index.
        let rounds = survivors[PARTITIONS - 1][..count].iter().map(|&last| {
            [if PARTITIONS > 1 { survivors[0][usize::from(last)] } else { last }, last]
                .map(usize::from)
        });
        let first = children.len();
        children.extend(rounds.clone().map(
            #[inline(always)]
            |[number, _]| parents[usize::from(parent_indices[number])],
        ));
        // The copies are changed in place. Building a child and then copying it would be a wide
        // read of narrow writes, which stalls the processor.
        for (child, rounds) in children[first..].iter_mut().zip(rounds) {
            let transition = transitions[rounds[0]];
            prefetch(self.automaton, transition.next_state() as usize);
            // The low bit of the two cells' fields in `owners`. An XOR with this times an owner
            // moves that owner from the tile's old cell to its new one.
            let swapped =
                1 << (2 * transition.cell()) | 1_u64.wrapping_shl(2 * u32::from(child.blank));
            let depth = bound - u32::from(child.moves_left);
            let moves_left = child.moves_left - 1;
            for (lookups, index) in lookups.iter().zip(rounds) {
                let Lookup { placement, place, slack, .. } = lookups[index];
                let side = usize::from(place) / PATTERNS % PARTITIONS;
                let owner = usize::from(place) % PATTERNS;
                child.placements[side][owner] = placement;
                child.estimates[side] = moves_left.wrapping_sub(slack as u8);
                child.owners[side] ^= swapped * owner as u64;
            }
            child.prefix |= Prefix::<DEGREE>::encode_move(transition.direction(), depth);
            child.automaton_state = transition.next_state();
            child.blank = transition.cell();
            child.moves_left = moves_left;
        }
    }
}
