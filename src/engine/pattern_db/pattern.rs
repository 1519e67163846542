//! A pattern: the abstract puzzle of a subset of the tiles, in which only their own moves count.

use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::cohorts::{CellSet, Cohorts};
use super::orders::{self, MAX_TILES, Orders};
use crate::engine::search::members;
use crate::engine::table::bfs::SmallGraph;
use crate::error::Result;
use crate::platform::Options;
use crate::platform::store::{Blueprint, FileName, Identity, Image, VERSION};
use crate::puzzle::{Puzzle, Shape};

/// The kind of file, in its header, for a database of up to 16 cells. An entry is bit 1 of a
/// distance.
const KIND: u8 = 2;
/// The kind of file above 16 cells, where a cohort of six tiles has no padding.
const LARGE_KIND: u8 = 3;

/// The memory that a build keeps per cohort, for its edges, its counts and its place in lists.
const BYTES_PER_COHORT: u64 = 400;

/// An upper bound on the moves that the pattern's tiles have from one entry.
pub(super) const MAX_MOVES: usize = 40;

/// What identifies a pattern, and so its database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PatternKey {
    /// The shape, with its sides in rising order.
    pub(super) shape: Shape,
    /// The goal cells of the pattern's tiles.
    pub(super) homes: CellSet,
    /// A cell of the region that the blank is in at the goal.
    pub(super) blank: u8,
}

impl PatternKey {
    pub(super) fn tiles(self) -> u8 {
        self.homes.count_ones() as u8
    }
}

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Placement {
    /// The cells that the tiles fill.
    pub(super) filled: CellSet,
    /// The order of the tiles within those cells, as [`Orders`] numbers it.
    pub(super) order: u16,
    /// The pattern's distance from its goal, once that has been read from the database.
    pub(super) distance: u8,
    /// The pattern's number, among those of the search.
    pub(super) pattern: u8,
}

impl Placement {
    /// The filled cells after the tile in `from` slides to `to`, and the number of the change that
    /// this makes to the tiles' order.
    #[inline(always)]
    pub(super) fn shift(self, from: u8, to: u8) -> (CellSet, usize) {
        let others = self.filled ^ 1 << from;
        let place = |cell: u8| (others & ((1 << cell) - 1)).count_ones();
        (others | 1 << to, orders::shift(place(from), place(to)))
    }
}

/// The perfect hash from a placement and the blank's cell to an entry. All patterns with the same
/// shape and the same number of tiles share one.
pub(super) struct Numbering {
    pub(super) cohorts: Cohorts,
    pub(super) orders: Orders,
    /// The 64-bit words of one cohort's entries.
    pub(super) cohort_words: usize,
    /// The graph of cohorts that every build shares, used only if a cohort is a single block.
    pub(super) graph: OnceLock<SmallGraph>,
}

impl Numbering {
    pub(super) fn new(key: PatternKey) -> Self {
        let shape = key.shape;
        let tiles = key.tiles();
        // A move passes at most the tiles in the cells between its two ends, in reading order.
        let longest_step = shape.strides()[if shape.depth() > 1 { 2 } else { 1 }];
        let orders = Orders::new(tiles, longest_step as u8 - 1, shape.is_large() && tiles == 6);
        Self {
            cohorts: Cohorts::new(key.shape, key.tiles().into()),
            cohort_words: orders.words(),
            orders,
            graph: OnceLock::new(),
        }
    }

    /// The placement after a tile's move, which leaves the blank in `from`.
    #[inline(always)]
    pub(super) fn slide(&self, placement: Placement, from: u8, to: u8) -> Placement {
        let (filled, shift) = placement.shift(from, to);
        Placement { filled, order: self.orders.after(placement.order, shift), ..placement }
    }

    /// The number of an entry's bit in the payload.
    #[inline(always)]
    pub(super) fn entry(&self, placement: Placement, blank: u8) -> usize {
        let cohort = self.cohorts.number(placement.filled, blank);
        64 * self.word_of(cohort, placement) + usize::from(placement.order % 64)
    }

    /// The index of the word that has the bit of an entry, given the entry's cohort.
    #[inline(always)]
    pub(super) fn word_of(&self, cohort: usize, placement: Placement) -> usize {
        cohort * self.cohort_words + usize::from(placement.order / 64)
    }
}

/// A pattern, as the [`Blueprint`] from which the store names, builds and checks its database.
pub(super) struct Pattern {
    pub(super) key: PatternKey,
    puzzle: Puzzle,
    pub(super) numbering: Arc<Numbering>,
    /// The cells of one chessboard colour.
    black: CellSet,
}

impl Pattern {
    pub(super) fn new(key: PatternKey, puzzle: &Puzzle, numbering: Arc<Numbering>) -> Self {
        let black =
            (0..key.shape.cells()).map(|cell| (key.shape.steps_between(0, cell) % 2) << cell);
        Self { key, puzzle: *puzzle, numbering, black: black.sum() }
    }

    /// The placement in which the tile with the goal cell `home` stands in `cell_of(home)`.
    pub(super) fn placement(&self, cell_of: impl Fn(u8) -> u8) -> Placement {
        let cells: ArrayVec<u8, MAX_TILES> = members(self.key.homes).map(cell_of).collect();
        let filled: CellSet = cells.iter().map(|cell| 1 << cell).sum();
        let place = |cell: &u8| (filled & ((1 << cell) - 1)).count_ones() as u8;
        let places: ArrayVec<u8, MAX_TILES> = cells.iter().map(place).collect();
        Placement { filled, order: self.numbering.orders.number(&places), ..Placement::default() }
    }

    pub(super) fn goal_entry(&self) -> usize {
        self.numbering
            .entry(Placement { filled: self.key.homes, ..Placement::default() }, self.key.blank)
    }

    /// Bit 0 of the distance, which needs no database: each move changes the colour of one tile's
    /// cell.
    pub(super) fn is_odd(&self, filled: CellSet) -> bool {
        ((filled ^ self.key.homes) & self.black).count_ones() % 2 == 1
    }
}

impl Blueprint for Pattern {
    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn file_name(&self) -> FileName {
        let PatternKey { shape, homes, blank } = self.key;
        FileName { shape, homes: Some(homes), blank: blank.into(), version: VERSION }
    }

    fn identity(&self) -> Identity {
        let PatternKey { shape, homes, blank } = self.key;
        let [a, b, c, d] = homes.to_le_bytes();
        let [width, height, depth] = shape.sides().map(|side| side as u8);
        // The layout is specified in `docs/format.md`.
        Identity(match shape.is_large() {
            false => [KIND, a, b, width, height, depth, blank, 0],
            true => [LARGE_KIND, a, b, width, height, depth, blank | d << 7, c],
        })
    }

    fn entries(&self) -> u64 {
        let Numbering { cohorts, orders, .. } = &*self.numbering;
        (cohorts.len * orders.blocks() * orders.block_entries()) as u64
    }

    fn payload_bytes(&self) -> u64 {
        (self.numbering.cohorts.len * self.numbering.cohort_words * 8) as u64
    }

    fn scratch_bytes(&self) -> u64 {
        self.payload_bytes()
    }

    fn bookkeeping_bytes(&self) -> u64 {
        self.numbering.cohorts.len as u64 * BYTES_PER_COHORT
    }

    fn fill(&self, payload: &mut [u8], scratch: &mut [u8], options: &Options) -> Result<Vec<u64>> {
        self.search(payload, scratch, options)
    }

    fn matches_counts(&self, image: &Image) -> bool {
        // A set bit means a distance of 2 modulo 4 in an even cohort, and of 3 in an odd one.
        let odd: Vec<bool> =
            self.numbering.cohorts.iter().map(|(filled, _)| self.is_odd(filled)).collect();
        let set_bits = |parity: bool| -> u64 {
            let cohorts = image.unchecked().par_chunks(self.numbering.cohort_words).zip(&odd);
            let ones =
                |words: &[u64]| words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            cohorts.filter(|&(_, &odd)| odd == parity).map(|(words, _)| ones(words)).sum()
        };
        [false, true].map(set_bits) == image.header.counts_modulo::<4>()[2..]
    }
}
