//! Large memory: getting it, mapping it, and prefetching from it.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

#[cfg(target_os = "linux")]
use memmap2::Advice;
use memmap2::{Mmap, MmapMut};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::system::probe;
use crate::system::{Options, Stage};

/// Zeroed, page-aligned memory, in huge pages where the system has them.
pub(crate) fn allocate(bytes: u64) -> Result<MmapMut> {
    require(bytes)?;
    let len = usize::try_from(bytes).map_err(io::Error::other);
    let memory = len.and_then(MmapMut::map_anon).map_err(Error::system("allocate the memory"))?;
    // Only speed depends on advice, so a refusal is no error.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(Advice::HugePage);
    Ok(memory)
}

/// Takes the page faults of zeroed memory now, on all threads. Reading a page first would cost two.
pub(crate) fn populate(memory: &mut [u8], options: &Options) -> Result<()> {
    const HUGE_PAGE: usize = 1 << 21;
    const STRETCH: usize = 64 * HUGE_PAGE;
    let total = memory.len() as u64;
    for (done, stretch) in (0..).step_by(STRETCH).zip(memory.chunks_mut(STRETCH)) {
        options.report(Stage::Allocating, done, total)?;
        stretch.par_chunks_mut(HUGE_PAGE).for_each(|page| page[0] = 0);
    }
    Ok(())
}

/// Refuses work that would run out of memory halfway.
pub(crate) fn require(needed: u64) -> Result<()> {
    match probe::available_memory() {
        Some(available) if needed > available => Err(Error::NotEnoughMemory { needed, available }),
        _ => Ok(()),
    }
}

/// Maps a whole file for reading.
pub(crate) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a table is read-only and is replaced by renaming, never written in place, so the
    // mapped bytes do not change. `Table::open` tells users that other programs must do the same.
    let image = unsafe { Mmap::map(file) }?;
    expect_walks(&image);
    Ok(image)
}

/// Huge pages speed up a batch, but one walk in a large table should read only its own pages.
fn expect_walks(image: &Mmap) {
    #[cfg(target_os = "linux")]
    let _ = image.advise(if image.len() < 1 << 29 { Advice::HugePage } else { Advice::Random });
    let _ = image;
}

/// Lets the system read ahead while `work` goes through a whole mapping.
pub(crate) fn scan<T>(image: &Mmap, work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _ = image.advise(Advice::Normal);
    let outcome = work();
    expect_walks(image);
    outcome
}

/// Starts to load the cache line of `items[at]`, which need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    let address = items.as_ptr().wrapping_add(at);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch of any address is harmless.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}
