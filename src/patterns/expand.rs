//! Making the children of several nodes at once.
//!
//! Each child costs a cache miss a view. So one loop finds all their entries, a tight one starts to
//! load them, and a third reads them. None branches on a move or a bit, which is a coin toss. The
//! view with the higher bound goes first, and only the children that it spares need the other.

use std::array;
use std::sync::atomic::Ordering::Relaxed;

use super::Patterns;
use super::automaton::{Automaton, REFUSED};
use super::cohorts::{CellSet, ROOM};
use super::database::{bit, next_distance};
use super::node::{Node, Opening};
use super::pattern::{Numbering, Stand};
use super::split::Turn;
use crate::error::Result;
use crate::system::memory::prefetch;

/// The most nodes to expand together.
pub(super) const WIDTH: usize = 32;
/// A move is this many times its parent's place, plus its way.
const WAY_ROOM: usize = 8;
const MOVES: usize = WIDTH * WAY_ROOM;

/// A part of one view, as the loops need it.
#[derive(Clone, Copy)]
struct Lens<'a> {
    turn: Turn,
    numbering: &'a Numbering,
    bits: &'a [u64],
}

/// What a move does in one view.
#[derive(Clone, Copy, Default)]
struct Lookup {
    stand: Stand,
    /// At first, the place of its set of cells.
    entry: u32,
    view: u8,
    part: u8,
    sum: u8,
    blank: u8,
}

pub(super) struct Expander<'a, const VIEWS: usize, const PARTS: usize, const WAYS: usize> {
    patterns: &'a Patterns,
    automaton: &'a [[u32; WAYS]],
    lenses: [[Lens<'a>; PARTS]; VIEWS],
    /// For each view and cell, that cell as each part has it.
    masks: [[[CellSet; PARTS]; ROOM]; VIEWS],
    is_checked: bool,
    /// For each round, by move.
    lookups: Box<[[Lookup; MOVES]; VIEWS]>,
}

impl<'a, const VIEWS: usize, const PARTS: usize, const WAYS: usize>
    Expander<'a, VIEWS, PARTS, WAYS>
{
    pub(super) fn new(patterns: &'a Patterns, automaton: &'a Automaton) -> Self {
        // A part that a view lacks has no tiles, so it is never looked at.
        let lens = |view: usize, part: usize| {
            let part = &patterns.views[view][part % patterns.views[view].len()];
            Lens {
                turn: part.turn,
                numbering: &part.database.pattern.numbering,
                bits: part.database.image.unchecked(),
            }
        };
        let lenses: [[Lens<'a>; PARTS]; VIEWS] =
            array::from_fn(|view| array::from_fn(|part| lens(view, part)));
        Self {
            patterns,
            automaton: automaton.next.as_chunks().0,
            masks: lenses.map(|view| array::from_fn(|cell| view.map(|lens| 1 << lens.turn[cell]))),
            lenses,
            is_checked: patterns.parts().all(|part| part.database.is_checked.load(Relaxed)),
            lookups: Box::new([[Lookup::default(); MOVES]; VIEWS]),
        }
    }

    /// Appends the children that can keep within their budgets, and returns how many were tried.
    ///
    /// There are at most [`WIDTH`] parents, whose root had the budget `bound`. Both lists end with
    /// the node that is first in the move order.
    pub(super) fn expand(
        &mut self,
        parents: &[Node<VIEWS, PARTS>],
        bound: u32,
        children: &mut Vec<Node<VIEWS, PARTS>>,
    ) -> Result<usize> {
        self.patterns.engine.accelerate(
            #[inline(always)]
            || {
                let mut moves = [0; MOVES];
                let tried = self.allowed_moves(parents, &mut moves);
                let mut left = tried;
                for round in 0..VIEWS {
                    self.find_entries(parents, &moves[..left], round);
                    if !self.is_checked {
                        self.check_pages(&moves[..left], round)?;
                    }
                    left = self.keep_within_budget(parents, &mut moves[..left], round);
                }
                self.push_children(parents, &moves[..left], bound, children);
                Ok(tried)
            },
        )
    }

    /// Those that the automaton allows.
    #[inline(always)]
    fn allowed_moves(&self, parents: &[Node<VIEWS, PARTS>], moves: &mut [u8; MOVES]) -> usize {
        let mut count = 0;
        for (place, parent) in parents.iter().enumerate() {
            for (way, &state) in self.automaton[parent.state as usize].iter().enumerate().rev() {
                moves[count % MOVES] = (place * WAY_ROOM + way) as u8;
                count += usize::from(state != REFUSED);
            }
        }
        count
    }

    /// A move's parent, its way, and the blank's new cell.
    #[inline(always)]
    fn decode<'p>(
        &self,
        parents: &'p [Node<VIEWS, PARTS>],
        number: u8,
    ) -> (&'p Node<VIEWS, PARTS>, usize, u8) {
        let (parent, way) = (
            &parents[usize::from(number) / WAY_ROOM],
            (usize::from(number) % WAY_ROOM).min(WAYS - 1),
        );
        (parent, way, self.patterns.neighbours.padded()[usize::from(parent.blank) % ROOM][way])
    }

    #[inline(always)]
    fn find_entries(&mut self, parents: &[Node<VIEWS, PARTS>], moves: &[u8], round: usize) {
        for &number in moves {
            let (parent, _, blank) = self.decode(parents, number);
            let view = (usize::from(parent.sums[1] > parent.sums[0]) + round) % VIEWS;
            let (stands, masks) =
                (&parent.stands[view], &self.masks[view][usize::from(blank) % ROOM]);
            let part = (1..PARTS)
                .map(|part| part * usize::from(stands[part].filled & masks[part] != 0))
                .sum::<usize>()
                % PARTS;
            let Lens { turn, numbering, .. } = &self.lenses[view][part];
            let (from, to) =
                (turn[usize::from(blank) % ROOM], turn[usize::from(parent.blank) % ROOM]);
            let stand = numbering.slide(stands[part], from, to);
            let entry = numbering.cohorts.locate(stand.filled);
            self.lookups[round][usize::from(number)] = Lookup {
                stand,
                entry,
                view: view as u8,
                part: part as u8,
                sum: parent.sums[view],
                blank: from,
            };
        }
        // A prefetch waits for its address to be translated, and only in a tight loop do those waits overlap.
        for &number in moves {
            let lookup = &mut self.lookups[round][usize::from(number)];
            let lens =
                &self.lenses[usize::from(lookup.view) % VIEWS][usize::from(lookup.part) % PARTS];
            lookup.entry = lens.numbering.entry_at(lookup.entry, lookup.stand, lookup.blank) as u32;
            prefetch(lens.bits, lookup.entry as usize / 64);
        }
    }

    #[inline(always)]
    fn bits(&self, lookup: &Lookup) -> &'a [u64] {
        self.lenses[usize::from(lookup.view) % VIEWS][usize::from(lookup.part) % PARTS].bits
    }

    fn check_pages(&self, moves: &[u8], round: usize) -> Result<()> {
        moves.iter().map(|&number| &self.lookups[round][usize::from(number)]).try_for_each(
            |lookup| {
                let image = &self.patterns.views[usize::from(lookup.view)]
                    [usize::from(lookup.part)]
                .database
                .image;
                image
                    .check_word(lookup.entry as usize / 64)
                    .map_err(|fault| image.damaged(&self.patterns.puzzle, fault))
            },
        )
    }

    /// Reads the new distances, takes the moves within their budget to the front, and counts them.
    #[inline(always)]
    fn keep_within_budget(
        &mut self,
        parents: &[Node<VIEWS, PARTS>],
        moves: &mut [u8],
        round: usize,
    ) -> usize {
        let mut kept = 0;
        for place in 0..moves.len() {
            let number = usize::from(moves[place]);
            let bits = self.bits(&self.lookups[round][number]);
            let Lookup { stand, entry, sum, .. } = &mut self.lookups[round][number];
            let distance = next_distance(stand.distance, bit(bits, *entry as usize));
            *sum = sum.wrapping_add(distance as u8).wrapping_sub(stand.distance as u8);
            stand.distance = distance;
            moves[kept] = number as u8;
            kept += usize::from(*sum < parents[number / WAY_ROOM].budget);
        }
        kept
    }

    #[inline(always)]
    fn push_children(
        &self,
        parents: &[Node<VIEWS, PARTS>],
        moves: &[u8],
        bound: u32,
        children: &mut Vec<Node<VIEWS, PARTS>>,
    ) {
        let first = children.len();
        children.extend(moves.iter().map(|&number| parents[usize::from(number) / WAY_ROOM]));
        // Changing them in place spares the processor a wide read of narrow writes.
        for (child, &number) in children[first..].iter_mut().zip(moves) {
            let (parent, way, blank) = self.decode(parents, number);
            child.state = self.automaton[parent.state as usize][way];
            prefetch(self.automaton, child.state as usize);
            child.opening =
                parent.opening | Opening::<WAYS>::with(way, bound - u32::from(parent.budget));
            (child.blank, child.budget) = (blank, parent.budget - 1);
            for round in self.lookups.iter() {
                let Lookup { stand, view, part, sum, .. } = round[usize::from(number)];
                child.stands[usize::from(view) % VIEWS][usize::from(part) % PARTS] = stand;
                child.sums[usize::from(view) % VIEWS] = sum;
            }
        }
    }
}
