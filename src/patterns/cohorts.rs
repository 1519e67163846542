//! The cohorts of a pattern: the cells that its tiles fill, and the region that the blank is in.

use crate::puzzle::{MAX_CELLS, Shape};

/// A set of cells, as bits.
pub(super) type CellSet = u16;

/// The cells of a set, lowest first.
#[inline]
pub(super) fn members(mut cells: CellSet) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as u8)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// Numbers the cohorts by their cells, and then by the lowest cell of their region.
pub(super) struct Cohorts {
    all: CellSet,
    tiles: u32,
    /// For each axis, its stride and the cells that have a neighbour that far ahead.
    axes: [(u32, u32); 3],
    /// For each set of cells, its first cohort, then three bits a cell for the number of its region.
    numbers: Vec<u64>,
    /// A set's place in `numbers` is the sum of one figure for each of its bytes.
    places: [[u16; 256]; 2],
    pub(super) len: usize,
}

impl Cohorts {
    pub(super) fn new(shape: Shape, tiles: u32) -> Self {
        let axes = [0, 1, 2].map(|axis| {
            let inner = (0..shape.cells()).filter(|&cell| shape.beside(cell, axis, true).is_some());
            (shape.strides()[axis] as u32, inner.map(|cell| 1 << cell).sum())
        });
        let all = CellSet::MAX >> (MAX_CELLS - shape.cells());
        let mut cohorts =
            Self { all, tiles, axes, numbers: Vec::new(), places: [[0; 256]; 2], len: 0 };
        let mut last_high: Option<usize> = None;
        for filled in cohorts.fillings() {
            let (mut number, mut regions) = (cohorts.len as u64, 0);
            for region in cohorts.regions(filled) {
                number |= members(region).map(|cell| regions << (16 + 3 * cell)).sum::<u64>();
                regions += 1;
            }
            let ([low, high], place) =
                (filled.to_le_bytes().map(usize::from), cohorts.numbers.len() as u16);
            if last_high.replace(high) != Some(high) {
                cohorts.places[1][high] = place;
            }
            cohorts.places[0][low] = place - cohorts.places[1][high];
            cohorts.numbers.push(number);
            cohorts.len += regions as usize;
        }
        cohorts
    }

    #[inline(always)]
    pub(super) fn number(&self, filled: CellSet, blank: u8) -> usize {
        let (low, high) = (usize::from(filled % 256), usize::from(filled / 256));
        let number = self.numbers[usize::from(self.places[0][low] + self.places[1][high])];
        usize::from(number as u16) + (number >> 16 >> (3 * blank) & 7) as usize
    }

    /// Each cohort's cells and a cell of its region, in the order of their numbers.
    pub(super) fn iter(&self) -> impl Iterator<Item = (CellSet, u8)> {
        self.fillings().flat_map(|filled| {
            self.regions(filled).map(move |region| (filled, region.trailing_zeros() as u8))
        })
    }

    /// The moves of a cohort: a tile's cell, and a cell beside it that the blank can get to.
    pub(super) fn moves(&self, filled: CellSet, blank: u8) -> impl Iterator<Item = (u8, u8)> {
        let region = self.region(filled, blank);
        members(self.around(region) & filled).flat_map(move |from| {
            members(self.around(1 << from) & region).map(move |to| (from, to))
        })
    }

    fn fillings(&self) -> impl Iterator<Item = CellSet> + use<> {
        let tiles = self.tiles;
        (0..=self.all).filter(move |filled| filled.count_ones() == tiles)
    }

    fn regions(&self, filled: CellSet) -> impl Iterator<Item = CellSet> {
        let mut free = self.all & !filled;
        std::iter::from_fn(move || {
            let region = self.region(filled, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// The cells that the blank can get to without moving a tile of the pattern.
    fn region(&self, filled: CellSet, blank: u8) -> CellSet {
        let (mut region, mut before) = (1 << blank, 0);
        while region != before {
            (before, region) = (region, region | self.around(region) & !filled);
        }
        region
    }

    fn around(&self, cells: CellSet) -> CellSet {
        let cells = u32::from(cells);
        let both_ways =
            |(stride, inner): (u32, u32)| (cells & inner) << stride | cells >> stride & inner;
        self.axes.map(both_ways).iter().fold(0, |all, &some| all | some as CellSet)
    }
}
