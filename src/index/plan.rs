//! How each move acts on the index, worked out once for all boards.

use super::{Layout, Spot};
use crate::puzzle::{MAX_CELLS, MAX_DEGREE, Neighbours, lehmer};

/// The number of the map that leaves every row, or every column, where it is.
pub(crate) const UNCHANGED: u8 = 0;

/// What one step of the blank does to every board of a cohort.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub(crate) cohort: u16,
    pub(crate) row_map: u8,
    pub(crate) column_map: u8,
}

/// The permutations of rows, or of columns, that moves cause.
#[derive(Debug)]
pub(crate) struct Maps {
    tiles: usize,
    len: usize,
    /// The map for a tile that goes from one place among its kind to another.
    numbers: [[u8; MAX_CELLS]; MAX_CELLS],
    /// The maps, end to end.
    images: Vec<u32>,
}

impl Maps {
    fn new(tiles: usize, len: usize) -> Self {
        let numbers = [[UNCHANGED; MAX_CELLS]; MAX_CELLS];
        let images = (0..len as u32).collect();
        Self { tiles, len, numbers, images }
    }

    /// The number of the map for this move, which is made on first use.
    fn number(&mut self, from: u8, to: u8) -> u8 {
        let number = &mut self.numbers[usize::from(from)][usize::from(to)];
        if from != to && *number == UNCHANGED {
            *number = (self.images.len() / self.len) as u8;
            // Columns ignore their last Lehmer digit, so two orders share each.
            let orders_each = lehmer::FACTORIAL[self.tiles] / self.len as u64;
            self.images.extend((0..self.len as u64).map(|rank| {
                let places = lehmer::decode(rank * orders_each, self.tiles);
                let places = places.map(|place| moved(place, from, to));
                (lehmer::encode(&places[..self.tiles]) / orders_each) as u32
            }));
        }
        *number
    }

    #[inline]
    fn image(&self, map: u8, item: usize) -> u32 {
        self.images[usize::from(map) * self.len + item]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.images.chunks(self.len)
    }
}

/// Where `place` ends up when the item at `from` is taken out and put back at `to`.
fn moved(place: u8, from: u8, to: u8) -> u8 {
    if place == from {
        return to;
    }
    let closed_up = place - u8::from(place > from);
    closed_up + u8::from(closed_up >= to)
}

/// Every move of every cohort.
#[derive(Debug)]
pub(crate) struct Plan {
    /// For each cohort, a link for each neighbour of the blank, in the neighbours' order.
    pub(crate) links: Vec<[Link; MAX_DEGREE]>,
    pub(crate) rows: Maps,
    pub(crate) columns: Maps,
}

impl Plan {
    pub(crate) fn new(layout: &Layout, neighbours: &Neighbours) -> Self {
        let mut plan = Self {
            links: vec![[Link::default(); MAX_DEGREE]; layout.cohorts],
            rows: Maps::new(layout.row_tiles(), layout.rows),
            columns: Maps::new(layout.column_tiles, layout.columns),
        };
        for cohort in 0..layout.cohorts {
            let (places, blank) = (layout.places(cohort), layout.blank(cohort));
            for (slot, cell) in neighbours.of(blank).enumerate() {
                plan.links[cohort][slot] = plan.link(layout, places, blank, cell);
            }
        }
        plan
    }

    fn link(&mut self, layout: &Layout, before: u16, blank: usize, cell: usize) -> Link {
        let place = |cell: usize, blank: usize| {
            let sequence = layout.sequence(blank).iter();
            sequence.take_while(|&&other| usize::from(other) != cell).count() as u8
        };
        let below = |place: u8| -> u16 { (1 << place) - 1 };
        let (from, to) = (place(cell, blank), place(blank, cell));
        let column_tile = before >> from & 1;
        let others = before & below(from) | before >> 1 & !below(from);
        let after = others & below(to) | column_tile << to | (others & !below(to)) << 1;

        let columns_below = |place: u8| (others & below(place)).count_ones() as u8;
        let (row_map, column_map) = if column_tile == 1 {
            (UNCHANGED, self.columns.number(columns_below(from), columns_below(to)))
        } else {
            (self.rows.number(from - columns_below(from), to - columns_below(to)), UNCHANGED)
        };
        let cohort = layout.cohort(after, cell) as u16;
        Link { cohort, row_map, column_map }
    }

    /// The spot after the blank steps to its neighbour number `slot`.
    #[inline]
    pub(crate) fn step(&self, spot: Spot, slot: usize) -> Spot {
        let link = self.links[usize::from(spot.cohort)][slot % MAX_DEGREE];
        Spot {
            cohort: link.cohort,
            row: self.rows.image(link.row_map, spot.row as usize),
            column: self.columns.image(link.column_map, spot.column.into()) as u8,
        }
    }
}
