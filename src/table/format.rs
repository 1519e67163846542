//! The bytes of a table file. `docs/format.md` specifies them.

use std::ops::Range;

use crate::error::Fault;
use crate::index::Layout;
use crate::puzzle::{Puzzle, Shape};

pub(super) const VERSION: u32 = 1;
pub(super) const PAGE: usize = 4096;

// The preamble, which is the same in every version.
const MAGIC: &[u8; 8] = b"SLIDEBAS";
const VERSION_AT: usize = 8;
const HEADER_LEN_AT: usize = 12;
const CHECKSUM_AT: usize = 16;
const PREAMBLE_LEN: usize = 20;
const MAX_HEADER_LEN: usize = 1 << 16;

// The rest of the header.
const IDENTITY: Range<usize> = 20..28;
const DEPTHS_AT: usize = 28;
const FILE_LEN_AT: usize = 32;
const COUNTS_AT: usize = 40;

/// Distances modulo 3, in the block layout, counting single moves.
const KIND: [u8; 3] = [1, 1, 1];

/// A header holds at most this many distances, which bounds every walk.
const MAX_DEPTHS: usize = 255;

/// Why a file's header was not accepted.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Rejection {
    Damaged(Fault),
    Newer { version: u32 },
}

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Self::Damaged(fault)
    }
}

/// Where the parts of a file lie: one page of header, the checksums, and the planes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sections {
    /// The pages of planes.
    pub(super) pages: u64,
    pub(super) planes_at: u64,
    pub(super) file_len: u64,
}

impl Sections {
    pub(super) fn new(layout: &Layout) -> Self {
        let page = PAGE as u64;
        let pages = layout.bytes().div_ceil(page);
        let planes_at = page + (4 * pages).next_multiple_of(page);
        Self { pages, planes_at, file_len: planes_at + pages * page }
    }
}

/// Which table a file holds. Goals with the blank in the same cell differ only in tile names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    pub(super) shape: Shape,
    pub(super) blank_cell: usize,
}

impl Identity {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        Self { shape: puzzle.shape(), blank_cell: puzzle.goal().blank_cell() }
    }

    fn to_bytes(self) -> [u8; 8] {
        let ([kind, layout, metric], blank) = (KIND, self.blank_cell as u8);
        let [width, height, depth] = self.shape.sides().map(|side| side as u8);
        [kind, layout, metric, width, height, depth, blank, 0]
    }

    fn from_bytes(bytes: [u8; 8]) -> Option<Self> {
        let [_, _, _, width, height, depth, blank_cell, _] = bytes.map(usize::from);
        let identity = Self { shape: Shape::new(width, height, depth).ok()?, blank_cell };
        (blank_cell < identity.shape.cells() && identity.to_bytes() == bytes).then_some(identity)
    }

    /// A page's checksum depends on its table and its place, so that a stray page fails too.
    pub(super) fn page_checksum(self, number: usize, page: &[u8]) -> [u8; 4] {
        let initial = crc32fast::hash(&self.to_bytes()) ^ number as u32;
        let mut hasher = crc32fast::Hasher::new_with_initial(initial);
        hasher.update(page);
        hasher.finalize().to_le_bytes()
    }
}

/// The first page of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) identity: Identity,
    pub(super) file_len: u64,
    /// The boards at each distance.
    pub(super) counts: Vec<u64>,
}

impl Header {
    pub(super) fn to_page(&self) -> Vec<u8> {
        let mut page = MAGIC.to_vec();
        page.extend([VERSION, PAGE as u32, 0].map(u32::to_le_bytes).as_flattened());
        page.extend(self.identity.to_bytes());
        page.extend((self.counts.len() as u32).to_le_bytes());
        page.extend(self.file_len.to_le_bytes());
        page.extend(self.counts.iter().flat_map(|count| count.to_le_bytes()));
        page.resize(PAGE, 0);
        let checksum = header_checksum(&page).to_le_bytes();
        page[CHECKSUM_AT..PREAMBLE_LEN].copy_from_slice(&checksum);
        page
    }

    /// Reads the header of a whole file, and checks the file's length against it.
    pub(super) fn read(file: &[u8]) -> Result<Self, Rejection> {
        let bytes = checked_header(file)?;
        if let Some(version) = u32_at(bytes, VERSION_AT).filter(|&version| version > VERSION) {
            return Err(Rejection::Newer { version });
        }
        let header = Self::decode(bytes).ok_or(Fault::BadHeader)?;
        let (expected, actual) = (header.file_len, file.len() as u64);
        if expected != actual {
            return Err(Fault::WrongLength { expected, actual }.into());
        }
        Ok(header)
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let identity = Identity::from_bytes(*bytes.get(IDENTITY)?.first_chunk()?)?;
        let depths = (u32_at(bytes, DEPTHS_AT)? as usize).min(MAX_DEPTHS);
        let counts = (0..depths).map(|depth| u64_at(bytes, COUNTS_AT + 8 * depth));
        let (counts, file_len) = (counts.collect::<Option<_>>()?, u64_at(bytes, FILE_LEN_AT)?);
        let header = Self { identity, file_len, counts };

        let boards: u128 = header.counts.iter().copied().map(u128::from).sum();
        let possible = boards == identity.shape.solvable_boards().into()
            && file_len == Sections::new(&Layout::new(identity.shape)).file_len
            && header.to_page() == bytes;
        possible.then_some(header)
    }
}

/// The header's bytes, if the preamble vouches for them.
fn checked_header(file: &[u8]) -> Result<&[u8], Fault> {
    if !file.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
        return Err(Fault::NotATable);
    }
    let len = u32_at(file, HEADER_LEN_AT).map_or(PAGE, |len| len as usize);
    if !(PREAMBLE_LEN..=MAX_HEADER_LEN).contains(&len) {
        return Err(Fault::HeaderChecksum);
    }
    let cut_short = Fault::WrongLength { expected: len as u64, actual: file.len() as u64 };
    let header = file.get(..len).ok_or(cut_short)?;
    if u32_at(header, CHECKSUM_AT) != Some(header_checksum(header)) {
        return Err(Fault::HeaderChecksum);
    }
    Ok(header)
}

fn header_checksum(header: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&header[..CHECKSUM_AT]);
    hasher.update(&header[PREAMBLE_LEN..]);
    hasher.finalize()
}

fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

fn u64_at(bytes: &[u8], at: usize) -> Option<u64> {
    bytes.get(at..)?.first_chunk().copied().map(u64::from_le_bytes)
}
