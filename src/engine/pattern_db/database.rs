//! Reading a pattern database, which stores only bit 1 of each distance.

use std::sync::atomic::AtomicBool;

use arrayvec::ArrayVec;

use super::pattern::{MAX_MOVES, Pattern, Placement};
use crate::error::{Fault, Result};
use crate::platform::memory::prefetch;
use crate::platform::store::Image;
use crate::puzzle::Board;

pub(super) struct Database {
    pub(super) pattern: Pattern,
    pub(super) image: Image,
    /// Whether every page has passed its checksum, so that reads need no further checks.
    pub(super) is_checked: AtomicBool,
}

/// Bit 1 of a distance, from the word that has its entry. The word's page must have been checked.
#[inline(always)]
pub(super) fn bit(word: u64, entry: usize) -> u8 {
    (u64::from_le(word) >> (entry % 64) & 1) as u8
}

/// Whether an entry whose stored bit is `bit` is further from the goal than its neighbour, which is
/// at `distance`. The two candidates, `distance + 1` and `distance - 1`, differ in bit 1.
#[inline(always)]
pub(super) fn is_further(distance: u8, bit: u8) -> bool {
    distance.wrapping_add(1) >> 1 & 1 == bit
}

/// An entry that is one move from the current one of a walk.
#[derive(Clone, Copy)]
struct Neighbour {
    placement: Placement,
    blank: u8,
    entry: usize,
}

impl Database {
    /// Bit 1 of an entry's distance.
    fn read(&self, entry: usize) -> Result<u8, Fault> {
        self.image.check_word(entry / 64)?;
        Ok(bit(self.image.unchecked()[entry / 64], entry))
    }

    /// The full distance of a placement: the length of a walk that always moves to a nearer
    /// neighbour, until it reaches the goal. `board` serves only to describe a fault.
    pub(super) fn distance(
        &self,
        board: &Board,
        mut placement: Placement,
        mut blank: u8,
    ) -> Result<u8, Fault> {
        let pattern = &self.pattern;
        let numbering = &*pattern.numbering;
        let mut entry = numbering.entry(placement, blank);
        let goal = pattern.goal_entry();
        // The distance modulo 4.
        let mut residue = 2 * self.read(entry)? + u8::from(pattern.is_odd(placement.filled));
        for distance in 0..self.image.header.counts.len() {
            if entry == goal {
                return Ok(distance as u8);
            }
            let mut neighbours: ArrayVec<Neighbour, MAX_MOVES> = ArrayVec::new();
            for (from, to) in numbering.cohorts.grid.moves(placement.filled, blank) {
                let next = numbering.slide(placement, from, to);
                let entry = numbering.entry(next, from);
                prefetch(self.image.unchecked(), entry / 64);
                neighbours.push(Neighbour { placement: next, blank: from, entry });
            }
            residue = (residue + 3) % 4;
            let nearer = neighbours.into_iter().find_map(|next| {
                self.read(next.entry).map(|bit| (bit == residue / 2).then_some(next)).transpose()
            });
            Neighbour { placement, blank, entry } =
                nearer.ok_or_else(|| Fault::dead_end(board))??;
        }
        Err(Fault::dead_end(board))
    }
}
