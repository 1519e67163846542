//! The inner loop of the search, written once over the few operations that back ends supply.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use super::Code;
use super::shuffle::{ColumnShuffle, Feed};
use crate::error::{Error, Result};
use crate::index::{BLOCK_ROWS, Block, UNCHANGED};
use crate::kernel::Kernel;
use crate::memory::prefetch;

/// The processor cannot guess which blocks are skipped, so it is told this many in advance.
const AHEAD: usize = 6;

/// The matrix of a neighbouring cohort, and how a move carries it onto the target.
pub(super) struct Source<'a> {
    pub(super) plane: &'a [Block],
    pub(super) fresh: &'a [bool],
    pub(super) feeds: &'a [Feed],
    pub(super) columns: Option<&'a ColumnShuffle>,
}

impl Source<'_> {
    /// The block that moves onto a target's `block`, if it gained a board in the last level.
    #[inline(always)]
    fn fresh_feed(&self, block: usize) -> Option<Feed> {
        Some(self.feeds[block]).filter(|feed| self.fresh[feed.block as usize])
    }
}

/// One cohort's part of one level.
pub(super) struct Job<'a> {
    pub(super) sources: &'a [Source<'a>],
    pub(super) orders: &'a [Block],
    pub(super) code: Code,
    pub(super) low: &'a mut [Block],
    pub(super) high: &'a mut [Block],
    /// The boards of each block that are still to be reached.
    pub(super) missing: &'a mut [u16],
    /// Set to whether each block gains a board.
    pub(super) fresh: &'a mut [bool],
}

impl Job<'_> {
    /// Starts to load what the work on a block will read.
    #[inline(always)]
    fn prefetch(&self, block: usize) {
        let load = |plane: &[Block], block: usize| {
            for word in (0..BLOCK_ROWS).step_by(8) {
                prefetch(plane.as_flattened(), block * BLOCK_ROWS + word);
            }
        };
        if self.missing.get(block).is_none_or(|&missing| missing == 0) {
            return;
        }
        let mut any = false;
        for source in self.sources {
            if let Some(feed) = source.fresh_feed(block) {
                load(source.plane, feed.block as usize);
                any = true;
            }
        }
        if any {
            load(self.low, block);
            load(self.high, block);
        }
    }
}

/// Operations on a block held in registers. Holding a value proves that the processor has them.
trait Backend: Copy {
    type Bits: bytemuck::Pod;

    fn or(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn and_not(self, a: Self::Bits, b: Self::Bits) -> Self::Bits;
    fn count(self, bits: Self::Bits) -> u64;
    fn shuffle_columns(self, bits: Self::Bits, shuffle: &ColumnShuffle) -> Self::Bits;

    #[inline(always)]
    fn shuffle_rows(self, block: &Block, order: &Block) -> Self::Bits {
        bytemuck::cast(order.map(|row| block[(row as usize).min(block.len() - 1)]))
    }
}

/// Marks the boards of a cohort that are first reached in this level, and counts them.
#[inline(always)]
fn advance<B: Backend>(backend: B, job: Job<'_>) -> u64 {
    let load = |block: &Block| -> B::Bits { bytemuck::cast(*block) };
    let mut gained = 0;
    for block in 0..AHEAD {
        job.prefetch(block);
    }
    for block in 0..job.missing.len() {
        job.prefetch(block + AHEAD);
        job.fresh[block] = false;
        if job.missing[block] == 0 {
            continue;
        }
        let mut near: B::Bits = bytemuck::Zeroable::zeroed();
        let mut any = false;
        for source in job.sources {
            let Some(feed) = source.fresh_feed(block) else { continue };
            any = true;
            let bits = &source.plane[feed.block as usize];
            let moved = match source.columns {
                Some(shuffle) => backend.shuffle_columns(load(bits), shuffle),
                None if feed.order == UNCHANGED => load(bits),
                None => backend.shuffle_rows(bits, &job.orders[usize::from(feed.order)]),
            };
            near = backend.or(near, moved);
        }
        if !any {
            continue;
        }
        let (low, high) = (load(&job.low[block]), load(&job.high[block]));
        let new = backend.and_not(near, backend.or(low, high));
        if job.code.has_bit(0) {
            job.low[block] = bytemuck::cast(backend.or(low, new));
        }
        if job.code.has_bit(1) {
            job.high[block] = bytemuck::cast(backend.or(high, new));
        }
        let count = backend.count(new);
        job.missing[block] -= count as u16;
        job.fresh[block] = count > 0;
        gained += count;
    }
    gained
}

/// A back end that this processor can run.
#[derive(Clone, Copy, Debug)]
pub(super) enum Engine {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

impl Engine {
    pub(super) fn new(kernel: Kernel) -> Result<Self> {
        let engine = match kernel {
            Kernel::Auto => {
                let vector = Self::new(Kernel::Avx512).or_else(|_| Self::new(Kernel::Avx2));
                Some(vector.unwrap_or(Self::Portable))
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            Kernel::Avx512 | Kernel::Avx2 => None,
            Kernel::Portable => Some(Self::Portable),
        };
        engine.ok_or(Error::UnsupportedKernel { kernel })
    }

    pub(super) fn advance(self, job: Job<'_>) -> u64 {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(backend) => backend.advance(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(backend) => backend.advance(job),
            Self::Portable => advance(portable::Portable, job),
        }
    }
}
