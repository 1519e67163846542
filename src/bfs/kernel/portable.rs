//! The back end for any processor: plain loops that the compiler vectorises where it can.

use std::array::from_fn;

use super::{Backend, ColumnShuffle};
use crate::index::Block;

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Backend for Portable {
    type Bits = Block;

    #[inline(always)]
    fn or(self, a: Block, b: Block) -> Block {
        from_fn(|row| a[row] | b[row])
    }

    #[inline(always)]
    fn and_not(self, a: Block, b: Block) -> Block {
        from_fn(|row| a[row] & !b[row])
    }

    #[inline(always)]
    fn count(self, bits: Block) -> u64 {
        bits.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    fn shuffle_columns(self, bits: Block, shuffle: &ColumnShuffle) -> Block {
        let mut moved: Block = from_fn(|row| bits[row] & shuffle.still);
        for &(mask, distance) in &shuffle.up {
            moved = from_fn(|row| moved[row] | bits[row] << distance & mask);
        }
        for &(mask, distance) in &shuffle.down {
            moved = from_fn(|row| moved[row] | bits[row] >> distance & mask);
        }
        moved
    }
}
