//! Looking up a move in one pattern's database.
//!
//! A lookup misses the cache twice: on the word that numbers its cohort, and on its entry. So it is
//! taken in steps, and a search takes each step for many moves before it goes on to the next:
//!
//! ```text
//! new          turn the move into the database's orientation
//! slide        make the move, and prefetch the cohort's word
//! find_entry   read that word, and prefetch the entry
//! read         read the entry
//! ```
//!
//! Each step is one long chain of dependent instructions. A processor overlaps the chains of a
//! short loop, but not those of a long one, so joining two steps makes the search slower.

use super::cohorts::CELL_CAPACITY;
use super::database::{Database, bit, is_further};
use super::pattern::{Numbering, Placement};
use super::symmetry::Symmetry;
use super::{OrientedDatabase, Patterns};
use crate::error::Result;
use crate::platform::memory::prefetch;
use crate::puzzle::Puzzle;

/// What the hot loops need of one pattern's database, in one cache line.
#[repr(align(64))]
pub(super) struct DatabaseRef<'a> {
    symmetry: Symmetry,
    numbering: &'a Numbering,
    words: &'a [u64],
    database: &'a Database,
}

impl<'a> DatabaseRef<'a> {
    /// The database of each pattern, by the pattern's number.
    pub(super) fn all(patterns: &'a Patterns) -> Vec<Self> {
        let database_ref = |OrientedDatabase { symmetry, database, .. }: &'a OrientedDatabase| {
            let numbering = &*database.pattern.numbering;
            Self { symmetry: *symmetry, numbering, words: database.image.unchecked(), database }
        };
        patterns.oriented.iter().map(database_ref).collect()
    }
}

/// A move of one pattern's tile, on its way through the steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Lookup {
    /// The pattern's placement, which the steps take from before the move to after it.
    pub(super) placement: Placement,
    /// What the next step works from: the blank's cell, then the index of the cohort's word, and
    /// then that of the entry's word.
    next: u32,
    /// The tile's cell before the move. This cell and the blank's are in the database's numbering.
    from: u8,
    /// The placement's index among those of its node.
    pub(super) place: u8,
    /// The node's moves left, less the estimate of the pattern's partition. The steps take this too
    /// from before the move to after it, so it ends below 0 if the move is pruned.
    pub(super) slack: i16,
}

impl Lookup {
    /// Starts on the move from `cell` into `blank`, of a tile that the placement has.
    #[inline(always)]
    pub(super) fn new(
        databases: &[DatabaseRef<'_>],
        placement: Placement,
        cell: u8,
        blank: u8,
    ) -> Self {
        let symmetry = &databases[usize::from(placement.pattern)].symmetry;
        let image = |cell: u8| symmetry[usize::from(cell) % CELL_CAPACITY];
        Self { placement, next: image(blank).into(), from: image(cell), place: 0, slack: 0 }
    }

    #[inline(always)]
    pub(super) fn slide(&mut self, databases: &[DatabaseRef<'_>]) {
        let numbering = databases[usize::from(self.placement.pattern)].numbering;
        Placement { filled: self.placement.filled, order: self.placement.order, .. } =
            numbering.slide(self.placement, self.from, self.next as u8);
        self.next = numbering.cohorts.locate(self.placement.filled);
    }

    /// A prefetch waits for its address to be translated, and those waits overlap only if this step
    /// has a tight loop of its own.
    #[inline(always)]
    pub(super) fn find_entry(&mut self, databases: &[DatabaseRef<'_>]) {
        let DatabaseRef { numbering, words, .. } = databases[usize::from(self.placement.pattern)];
        let cohort = numbering.cohorts.number_at(self.next, self.from);
        self.next = numbering.word_of(cohort, self.placement) as u32;
        prefetch(words, self.next as usize);
    }

    /// Checks the entry's page against its checksum.
    pub(super) fn check_page(&self, databases: &[DatabaseRef<'_>], puzzle: &Puzzle) -> Result<()> {
        let image = &databases[usize::from(self.placement.pattern)].database.image;
        image.check_word(self.next as usize).map_err(|fault| image.damaged(puzzle, fault))
    }

    /// Reads the new distance. The entry's page must have been checked.
    #[inline(always)]
    pub(super) fn read(&mut self, databases: &[DatabaseRef<'_>]) {
        let words = databases[usize::from(self.placement.pattern)].words;
        let bit = bit(words[self.next as usize], self.placement.order.into());
        let rise = 2 * u8::from(is_further(self.placement.distance, bit));
        self.placement.distance = self.placement.distance.wrapping_add(rise).wrapping_sub(1);
        self.slack -= i16::from(rise);
    }
}
