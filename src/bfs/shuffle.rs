//! The plan's row and column maps, in the forms that the kernels apply to a whole block.

use crate::index::{BLOCK_ROWS, Block, Plan, UNCHANGED};

/// Where one block of a target comes from under a row map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Feed {
    pub(super) block: u32,
    /// The number of the order of the rows inside it.
    pub(super) order: u8,
}

/// A permutation of the bits of a word.
#[derive(Debug)]
pub(super) struct ColumnShuffle {
    /// Masks of the bits that come from a lower place, each with its distance.
    pub(super) up: Vec<(u64, u64)>,
    /// The same for the bits that come from a higher place.
    pub(super) down: Vec<(u64, u64)>,
    /// The bits that stay.
    pub(super) still: u64,
    /// For each bit of a byte, and each byte, where to start reading eight bits to put it there.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub(super) windows: [u64; 8],
}

impl ColumnShuffle {
    fn new(sources: &[u32]) -> Self {
        let taking = |offset: i64| -> u64 {
            let bits = (0..).zip(sources).filter(|&(bit, &from)| i64::from(from) == bit + offset);
            bits.map(|(bit, _)| 1 << bit).sum()
        };
        let shifts = |sign: i64| -> Vec<(u64, u64)> {
            let masks = (1..64).map(|distance| (taking(sign * distance), distance as u64));
            masks.filter(|&(mask, _)| mask != 0).collect()
        };
        let window = |bit: usize, byte: usize| {
            // The bits past the last column are always clear, so they may as well stay.
            let target = 8 * byte + bit;
            let source = sources.get(target).map_or(target, |&source| source as usize);
            ((source + 64 - bit) % 64) as u8
        };
        let windows =
            |bit: usize| u64::from_le_bytes(std::array::from_fn(|byte| window(bit, byte)));
        Self {
            up: shifts(-1),
            down: shifts(1),
            still: taking(0),
            windows: std::array::from_fn(windows),
        }
    }
}

/// Every row map and column map of a plan, under the plan's numbers.
#[derive(Debug)]
pub(super) struct Shuffles {
    /// For each row map, the feed of each block.
    pub(super) feeds: Vec<Vec<Feed>>,
    /// The few orders that rows take inside a block: the source of each row.
    pub(super) orders: Vec<Block>,
    pub(super) columns: Vec<ColumnShuffle>,
}

impl Shuffles {
    pub(super) fn new(plan: &Plan) -> Self {
        let unchanged: Block = std::array::from_fn(|row| row as u64);
        let mut orders = vec![unchanged; usize::from(UNCHANGED) + 1];
        let mut feed = |sources: &[u32]| {
            let mut order = unchanged;
            for (row, &source) in order.iter_mut().zip(sources) {
                *row = u64::from(source) % BLOCK_ROWS as u64;
            }
            let number = orders.iter().position(|known| *known == order).unwrap_or_else(|| {
                orders.push(order);
                orders.len() - 1
            });
            Feed { block: sources[0] / BLOCK_ROWS as u32, order: number as u8 }
        };
        let maps = plan.rows.iter();
        let feeds = maps.map(|map| map.chunks(BLOCK_ROWS).map(&mut feed).collect()).collect();
        let columns = plan.columns.iter().map(ColumnShuffle::new).collect();
        Self { feeds, orders, columns }
    }
}
