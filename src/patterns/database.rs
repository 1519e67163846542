//! A pattern with its stored bits.

use arrayvec::ArrayVec;

use super::pattern::{Pattern, Stand};
use crate::error::{Fault, Result};
use crate::puzzle::Board;
use crate::store::Image;
use crate::system::memory::prefetch;

/// No box has more pairs of neighbouring cells.
const MAX_MOVES: usize = 28;

pub(super) struct Database {
    pub(super) pattern: Pattern,
    pub(super) image: Image,
}

/// Bit 1 of an entry's distance, from a payload whose page has passed.
#[inline(always)]
pub(super) fn bit(payload: &[u64], entry: usize) -> u8 {
    (u64::from_le(payload[entry / 64]) >> (entry % 64) & 1) as u8
}

/// The distance of an entry with this bit, one move from an entry at `distance`.
#[inline(always)]
pub(super) fn next_distance(distance: u8, bit: u8) -> u8 {
    let further = distance.wrapping_add(1);
    further.wrapping_sub((further ^ bit << 1) & 2)
}

impl Database {
    fn read(&self, entry: usize) -> Result<u8, Fault> {
        self.image.check_word(entry / 64)?;
        Ok(bit(self.image.unchecked(), entry))
    }

    /// The distance of a board's stand, found by walking it home.
    pub(super) fn distance(
        &self,
        board: &Board,
        mut stand: Stand,
        mut blank: u8,
    ) -> Result<u8, Fault> {
        let (pattern, dead_end) = (&self.pattern, Fault::DeadEnd { board: *board });
        let mut entry = pattern.entry(stand, blank);
        let mut residue = 2 * self.read(entry)? + u8::from(pattern.is_odd(stand.filled));
        for distance in 0..self.image.header.counts.len() {
            if entry == pattern.goal_entry() {
                return Ok(distance as u8);
            }
            let mut neighbours: ArrayVec<(Stand, u8, usize), MAX_MOVES> = ArrayVec::new();
            for (from, to) in pattern.cohorts.moves(stand.filled, blank) {
                let next = pattern.slide(stand, from, to);
                let entry = pattern.entry(next, from);
                prefetch(self.image.unchecked(), entry / 64);
                neighbours.push((next, from, entry));
            }
            residue = (residue + 3) % 4;
            let nearer = neighbours.into_iter().find_map(|next| {
                self.read(next.2).map(|bit| (bit == residue / 2).then_some(next)).transpose()
            });
            (stand, blank, entry) = nearer.ok_or(dead_end.clone())??;
        }
        Err(dead_end)
    }
}
