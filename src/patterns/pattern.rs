//! A pattern: the smaller puzzle of some tiles, in which only their own moves count.

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::cohorts::{CellSet, Cohorts, members};
use super::orders::{self, MAX_TILES, Orders};
use crate::bfs::{Code, Edge, Engine, Graph, Search, Vertex};
use crate::error::Result;
use crate::index::Spot;
use crate::puzzle::{Puzzle, Shape};
use crate::store::{Blueprint, FileName, Identity, Image, VERSION};
use crate::system::Options;
use crate::system::memory;

/// Bit 1 of each distance of a zero-aware pattern.
const KIND: u8 = 2;

/// Which pattern: a box with its sides in rising order, and the goal cells of tiles and blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outline {
    pub(super) shape: Shape,
    pub(super) homes: CellSet,
    pub(super) blank: u8,
}

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stand {
    pub(super) filled: CellSet,
    pub(super) order: u16,
}

impl Stand {
    /// The cells after a tile's move, and what it does to the order.
    #[inline(always)]
    fn shift(self, from: u8, to: u8) -> (CellSet, usize) {
        let others = u32::from(self.filled) ^ 1 << from;
        let place = |cell: u8| (others & ((1 << cell) - 1)).count_ones();
        ((others | 1 << to) as CellSet, orders::shift(place(from), place(to)))
    }
}

pub(super) struct Pattern {
    pub(super) outline: Outline,
    puzzle: Puzzle,
    pub(super) cohorts: Cohorts,
    orders: Orders,
    cohort_words: usize,
    /// The cells of one chessboard colour.
    black: CellSet,
}

impl Pattern {
    pub(super) fn new(outline: Outline, puzzle: &Puzzle) -> Self {
        let (shape, tiles) = (outline.shape, outline.homes.count_ones());
        let (cohorts, orders) = (Cohorts::new(shape, tiles), Orders::new(tiles as u8));
        let black =
            (0..shape.cells()).map(|cell| (shape.steps_between(0, cell) as u16 % 2) << cell);
        Self {
            outline,
            puzzle: *puzzle,
            cohorts,
            cohort_words: orders.words(),
            orders,
            black: black.sum(),
        }
    }

    /// The stand with the tile of each home in the cell that `cell_of` gives.
    pub(super) fn stand(&self, cell_of: impl Fn(u8) -> u8) -> Stand {
        let cells: ArrayVec<u8, MAX_TILES> = members(self.outline.homes).map(cell_of).collect();
        let filled: CellSet = cells.iter().map(|cell| 1 << cell).sum();
        let place = |cell: &u8| (filled & ((1 << cell) - 1)).count_ones() as u8;
        let places: ArrayVec<u8, MAX_TILES> = cells.iter().map(place).collect();
        Stand { filled, order: self.orders.number(&places) }
    }

    /// The stand after a tile's move, which leaves the blank in `from`.
    #[inline(always)]
    pub(super) fn slide(&self, stand: Stand, from: u8, to: u8) -> Stand {
        let (filled, shift) = stand.shift(from, to);
        Stand { filled, order: self.orders.after(stand.order, shift) }
    }

    /// The number of an entry's bit in the payload.
    #[inline(always)]
    pub(super) fn entry(&self, stand: Stand, blank: u8) -> usize {
        self.cohorts.number(stand.filled, blank) * self.cohort_words * 64 + usize::from(stand.order)
    }

    pub(super) fn goal_entry(&self) -> usize {
        self.entry(Stand { filled: self.outline.homes, order: 0 }, self.outline.blank)
    }

    /// Bit 0 of the distance, since each move changes the colour of one tile's cell.
    pub(super) fn is_odd(&self, filled: CellSet) -> bool {
        ((filled ^ self.outline.homes) & self.black).count_ones() % 2 == 1
    }

    fn graph(&self) -> Graph {
        let (shuffles, carries) = self.orders.shuffles();
        let vertex = |(filled, blank): (CellSet, u8)| {
            let edges = self.cohorts.moves(filled, blank).map(|(from, to)| {
                let (after, shift) = Stand { filled, order: 0 }.shift(from, to);
                Edge { cohort: self.cohorts.number(after, from) as u16, carry: carries[shift] }
            });
            Vertex { odd: self.is_odd(filled), edges: edges.collect() }
        };
        let home = self.cohorts.number(self.outline.homes, self.outline.blank) as u16;
        Graph {
            vertices: self.cohorts.iter().map(vertex).collect(),
            shuffles,
            goal: Spot { cohort: home, row: 0, column: 0 },
            blocks: self.orders.blocks(),
            block_entries: self.orders.block_entries(),
        }
    }
}

impl Blueprint for Pattern {
    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn file_name(&self) -> FileName {
        let Outline { shape, homes, blank } = self.outline;
        FileName { shape, homes: Some(homes.into()), blank: blank.into(), version: VERSION }
    }

    fn identity(&self) -> Identity {
        let Outline { shape, homes, blank } = self.outline;
        let ([low, high], [width, height, depth]) =
            (homes.to_le_bytes(), shape.sides().map(|side| side as u8));
        Identity([KIND, low, high, width, height, depth, blank, 0])
    }

    fn entries(&self) -> u64 {
        (self.cohorts.len * self.orders.blocks() * self.orders.block_entries()) as u64
    }

    fn payload_bytes(&self) -> u64 {
        (self.cohorts.len * self.cohort_words * 8) as u64
    }

    fn scratch_bytes(&self) -> u64 {
        self.payload_bytes()
    }

    /// The payload is the search's second plane. The first is dropped.
    fn fill(&self, payload: &mut [u8], scratch: &mut [u8], options: &Options) -> Result<Vec<u64>> {
        let engine = Engine::new(options.kernel)?;
        let populate = || {
            [&mut *scratch, &mut *payload]
                .into_iter()
                .try_for_each(|plane| memory::populate(plane, options))
        };
        let (graph, populated) = rayon::join(|| self.graph(), populate);
        populated?;
        let [low, high] = [scratch, payload]
            .map(|plane| bytemuck::cast_slice_mut(plane).chunks_exact_mut(self.cohort_words));
        Search::new(&graph, engine, Code::of_bit_1, low.zip(high).map(Into::into))
            .run(options, |_, _| ())
    }

    fn matches_counts(&self, image: &Image) -> bool {
        let odd: Vec<bool> = self.cohorts.iter().map(|(filled, _)| self.is_odd(filled)).collect();
        let set_bits = |parity: bool| -> u64 {
            let cohorts = image.unchecked().par_chunks(self.cohort_words).zip(&odd);
            let ones =
                |words: &[u64]| words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            cohorts.filter(|&(_, &odd)| odd == parity).map(|(words, _)| ones(words)).sum()
        };
        [false, true].map(set_bits) == image.header.counts_modulo::<4>()[2..]
    }
}
