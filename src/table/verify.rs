//! Checking a whole table.

use rayon::prelude::*;

use super::Table;
use crate::bfs::Code;
use crate::error::{Fault, Result};
use crate::index::Spot;
use crate::memory;
use crate::options::{Options, Stage};
use crate::witness::reference_search;

/// The pages to check between two progress reports.
const STRETCH: usize = 1 << 14;

/// An entry gives a distance modulo 3, and the blank's colour gives its parity.
const CLASSES: usize = 6;

impl Table {
    /// Checks every checksum, and that the entries add up to the depth counts.
    ///
    /// # Errors
    /// [`Error::Damaged`](crate::Error::Damaged), with the first fault.
    pub fn verify(&self, options: &Options) -> Result<()> {
        memory::scan(&self.pages.image, || {
            self.verify_pages(options)?;
            self.verify_counts(options)
        })
    }

    /// As [`Self::verify`], and compares every entry with the [`reference_search`], which takes a
    /// minute or two for 12 cells.
    ///
    /// # Errors
    /// [`Error::Damaged`](crate::Error::Damaged), with the first fault, or
    /// [`Error::TooManyCells`](crate::Error::TooManyCells) above 12 cells.
    pub fn verify_deep(&self, options: &Options) -> Result<()> {
        self.puzzle().shape().require_small("a deep verification")?;
        self.verify_pages(options)?;
        let counts = reference_search(self.puzzle(), options, |board, distance| {
            match self.entry(self.index.spot(board)) {
                Ok(code) if code == Some(Code::of(distance as usize)) => Ok(()),
                Ok(_) => Err(self.damaged(Fault::WrongEntry { board: *board, distance })),
                Err(fault) => Err(self.damaged(fault)),
            }
        })?;
        if counts != self.depth_counts() {
            return Err(self.damaged(Fault::DepthCounts));
        }
        self.verify_counts(options)
    }

    fn verify_pages(&self, options: &Options) -> Result<()> {
        self.pages.check_padding().map_err(|fault| self.damaged(fault))?;
        let (pool, pages) = (options.pool()?, self.pages.len());
        for start in (0..pages).step_by(STRETCH) {
            options.report(Stage::Verifying, start as u64, pages as u64)?;
            let stretch = (start..pages.min(start + STRETCH)).into_par_iter();
            let first =
                pool.install(|| stretch.find_map_first(|page| self.pages.check(page).err()));
            first.map_or(Ok(()), |fault| Err(self.damaged(fault)))?;
        }
        Ok(())
    }

    fn verify_counts(&self, options: &Options) -> Result<()> {
        let mut expected = [0; CLASSES];
        for (distance, count) in self.depth_counts().iter().enumerate() {
            expected[distance % CLASSES] += count;
        }
        let add = |a: [u64; CLASSES], b: [u64; CLASSES]| Ok(std::array::from_fn(|i| a[i] + b[i]));
        let tallies =
            (0..self.index.layout.cohorts).into_par_iter().map(|cohort| self.tally(cohort));
        match options.pool()?.install(|| tallies.try_reduce(|| [0; CLASSES], add)) {
            Ok(actual) if actual == expected => Ok(()),
            Ok(_) => Err(self.damaged(Fault::DepthCounts)),
            Err(fault) => Err(self.damaged(fault)),
        }
    }

    /// The boards of a cohort in each class of distances.
    fn tally(&self, cohort: usize) -> Result<[u64; CLASSES], Fault> {
        let layout = &self.index.layout;
        let home = self.puzzle().goal().blank_cell();
        let parity = layout.shape.steps_between(layout.blank(cohort), home) as usize % 2;
        let first = layout.word(Spot { cohort: cohort as u16, row: 0, column: 0 }, 0) as u64;
        let mut words: Vec<u64> = (first..).take(2 * layout.plane_words).collect();
        self.pages.fetch(&mut words)?;
        let mut tally = [0; CLASSES];
        for (&low, &high) in words.iter().zip(&words[layout.plane_words..]) {
            for class in [parity, parity + 2, parity + 4] {
                tally[class] += u64::from(Code::of(class).select(low, high).count_ones());
            }
        }
        Ok(tally)
    }
}
