//! A table's bytes, each page of which is checked before its first use.

use std::sync::atomic::{AtomicU64, Ordering};

use memmap2::Mmap;

use super::format::{Header, PAGE, Sections};
use crate::error::Fault;

const PAGE_WORDS: usize = PAGE / 8;

/// The image of a table file, mapped from disk or built in memory.
#[derive(Debug)]
pub(super) struct Pages {
    pub(super) image: Mmap,
    pub(super) header: Header,
    planes_at: usize,
    /// A bit for each page that has passed. The bytes never change, so no ordering is needed.
    passed: Vec<AtomicU64>,
}

impl Pages {
    /// `image` must have the length that `sections` gives.
    pub(super) fn new(image: Mmap, header: Header, sections: Sections) -> Self {
        let passed = (0..sections.pages.div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
        Self { image, header, planes_at: sections.planes_at as usize, passed }
    }

    /// The words of the planes, for prefetching. Reading goes through [`Self::fetch`].
    #[inline]
    pub(super) fn unchecked(&self) -> &[u64] {
        bytemuck::cast_slice(&self.image[self.planes_at..])
    }

    /// Replaces each address of a word in the planes with that word.
    #[inline]
    pub(super) fn fetch(&self, words: &mut [u64]) -> Result<(), Fault> {
        let (planes, passed) = (self.unchecked(), &self.passed[..]);
        for &address in &*words {
            let page = address as usize / PAGE_WORDS;
            if passed[page / 64].load(Ordering::Relaxed) >> (page % 64) & 1 == 0 {
                self.check(page)?;
            }
        }
        // The shorter this loop, the more cache misses are under way at once.
        for word in words {
            *word = u64::from_le(planes[*word as usize]);
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        (self.image.len() - self.planes_at) / PAGE
    }

    #[cold]
    pub(super) fn check(&self, page: usize) -> Result<(), Fault> {
        let offset = self.planes_at + page * PAGE;
        let actual = self.header.identity.page_checksum(page, &self.image[offset..][..PAGE]);
        if self.image[PAGE + 4 * page..][..4] != actual {
            return Err(Fault::PageChecksum { offset: offset as u64 });
        }
        self.passed[page / 64].fetch_or(1 << (page % 64), Ordering::Relaxed);
        Ok(())
    }

    pub(super) fn check_padding(&self) -> Result<(), Fault> {
        let padding = &self.image[PAGE + 4 * self.len()..self.planes_at];
        padding.iter().all(|&byte| byte == 0).then_some(()).ok_or(Fault::Padding)
    }
}
