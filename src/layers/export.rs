//! Every permutation's distance, in Lehmer order.

use std::io::Write;

use rayon::prelude::*;

use super::Distances;
use crate::error::{Error, Result};
use crate::memory::prefetch;
use crate::options::{Options, Stage};
use crate::puzzle::lehmer;

const UNSOLVABLE: u8 = 255;

/// The ranks in one write.
const STRETCH: usize = 1 << 23;
/// The ranks whose look-ups are under way together.
const RUN: usize = 1 << 10;

impl Distances {
    /// Writes a byte for every permutation, in the order of [`Board::rank`](crate::Board::rank):
    /// its distance, or 255 if it is unsolvable.
    ///
    /// # Errors
    /// [`Error::System`] if a write fails.
    pub fn export(&self, mut output: impl Write, options: &Options) -> Result<()> {
        let (pool, total) = (options.pool()?, self.puzzle().shape().permutations());
        let mut bytes: Vec<u8> = Vec::new();
        for first in (0..total).step_by(STRETCH) {
            options.report(Stage::Writing, first, total)?;
            bytes.resize(STRETCH.min((total - first) as usize), 0);
            let runs = bytes.par_chunks_mut(RUN).enumerate();
            pool.install(|| {
                runs.for_each(|(run, bytes)| self.fill(first + (run * RUN) as u64, bytes))
            });
            output.write_all(&bytes).map_err(Error::system("write the distances"))?;
        }
        Ok(())
    }

    fn fill(&self, first_rank: u64, bytes: &mut [u8]) {
        let cells = self.puzzle().shape().cells();
        let tiles = &mut lehmer::decode(first_rank, cells)[..cells];
        let mut odd = lehmer::is_odd(tiles);
        let mut offsets = [usize::MAX; RUN];
        for offset in &mut offsets[..bytes.len()] {
            let blank = tiles.iter().rposition(|&tile| usize::from(tile) == cells - 1).unwrap_or(0);
            if odd == self.puzzle().needs_odd(blank) {
                *offset = self.offset(self.index.spot_of(tiles, blank));
                prefetch(&self.bytes, *offset);
            }
            odd ^= advance(tiles) % 2 == 1;
        }
        for (byte, offset) in bytes.iter_mut().zip(offsets) {
            *byte = self.bytes.get(offset).copied().unwrap_or(UNSOLVABLE);
        }
    }
}

/// Steps to the permutation of the next rank, and counts the swaps that it took.
#[inline]
fn advance(tiles: &mut [u8]) -> usize {
    let Some(pivot) = tiles.windows(2).rposition(|pair| pair[0] < pair[1]) else { return 0 };
    let successor = tiles.iter().rposition(|&tile| tile > tiles[pivot]).unwrap_or(pivot);
    tiles.swap(pivot, successor);
    tiles[pivot + 1..].reverse();
    1 + (tiles.len() - pivot - 1) / 2
}
