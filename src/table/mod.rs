//! The distance table: building it, storing it, checking it and walking it.

mod batch;
mod format;
mod pages;
mod publish;
mod routes;
mod store;
mod verify;
mod walk;

pub use store::{Store, StoredTable};

use std::fmt;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use memmap2::Mmap;
use rayon::prelude::*;

use crate::bfs::Search;
use crate::error::{Error, Fault, Result};
use crate::index::Index;
use crate::memory;
use crate::options::Options;
use crate::puzzle::{MoveOrder, Neighbours, Puzzle};
use format::{Header, Identity, PAGE, Rejection, Sections};
use pages::Pages;
use routes::Routes;

/// How a [`Table`] came to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// Its file was there already.
    Opened,
    /// It has just been built.
    Generated,
    /// It has just been built in memory, since storing it failed for this reason.
    Unstored(String),
}

/// The exact distance of every board of a puzzle, at two bits a board.
///
/// A table is `Send + Sync`, and clones share its bytes. Each page is checked before its first
/// use, so a damaged table gives [`Error::Damaged`] and never a wrong answer.
///
/// ```
/// use slidebase::{Options, Puzzle, Table};
///
/// let table = Table::generate(&Puzzle::new("3x3".parse()?), &Options::default())?;
/// assert_eq!(table.distance(&"418736052".parse()?)?, Some(18));
/// assert_eq!(table.distance(&"213456780".parse()?)?, None);
/// assert_eq!(table.greatest_distance(), 31);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    pages: Arc<Pages>,
    index: Index,
    neighbours: Neighbours,
    /// Worked out for the first large batch.
    routes: Arc<OnceLock<Routes>>,
    path: Option<PathBuf>,
    origin: Origin,
}

impl Table {
    /// Builds a table in memory. A [`Store`] keeps it on disk too.
    ///
    /// # Errors
    /// [`Error::NotEnoughMemory`] or [`Error::UnsupportedKernel`], before any work.
    pub fn generate(puzzle: &Puzzle, options: &Options) -> Result<Self> {
        let (index, identity) = (Index::new(puzzle), Identity::of(puzzle));
        let sections = Sections::new(&index.layout);
        let mut image = memory::allocate(sections.file_len)?;
        let (front, planes) = image.split_at_mut(sections.planes_at as usize);
        let (first_page, checksums) = front.split_at_mut(PAGE);

        let pool = options.pool()?;
        let counts = pool.install(|| Search::run(&index, planes, options, |_, _| ()))?;
        let pages = planes.par_chunks_mut(PAGE).zip(checksums.par_chunks_mut(4)).enumerate();
        pool.install(|| {
            pages.for_each(|(number, (page, checksum))| {
                if cfg!(target_endian = "big") {
                    page.chunks_mut(8).for_each(<[u8]>::reverse);
                }
                checksum.copy_from_slice(&identity.page_checksum(number, page));
            });
        });
        let header = Header { identity, file_len: sections.file_len, counts };
        first_page.copy_from_slice(&header.to_page());

        let image = image.make_read_only().map_err(Error::system("protect the table"))?;
        Ok(Self::new(index, image, header, Origin::Generated))
    }

    /// Maps a table file, which takes the same short time at any size.
    ///
    /// Replacing or deleting the file does not disturb an open table. **No program may write into
    /// it in place** while it is open: no mapping is safe against that.
    ///
    /// # Errors
    /// [`Error::Missing`]; [`Error::Damaged`] if the header or the length is wrong, or the table
    /// is that of another puzzle; [`Error::NewerFormat`]; [`Error::Io`].
    pub fn open(path: impl AsRef<Path>, puzzle: &Puzzle) -> Result<Self> {
        let (path, index, puzzle) = (path.as_ref().to_owned(), Index::new(puzzle), *puzzle);
        let image = match File::open(&path).and_then(|file| memory::map(&file)) {
            Ok(image) => image,
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                let bytes = Sections::new(&index.layout).file_len;
                return Err(Error::Missing { path, puzzle, bytes });
            }
            Err(error) => return Err(Error::io("open", &path)(error)),
        };
        let fault = match Header::read(&image) {
            Ok(header) if header.identity == Identity::of(&puzzle) => {
                let table = Self::new(index, image, header, Origin::Opened);
                return Ok(Self { path: Some(path), ..table });
            }
            Ok(Header { identity: Identity { shape, blank_cell }, .. }) => {
                Fault::WrongPuzzle { shape, blank_cell }
            }
            Err(Rejection::Damaged(fault)) => fault,
            Err(Rejection::Newer { version }) => return Err(Error::NewerFormat { path, version }),
        };
        Err(Error::Damaged { path: Some(path), puzzle, fault })
    }

    fn new(index: Index, image: Mmap, header: Header, origin: Origin) -> Self {
        let pages = Arc::new(Pages::new(image, header, Sections::new(&index.layout)));
        let neighbours = Neighbours::new(index.layout.shape);
        Self { pages, index, neighbours, routes: Arc::default(), path: None, origin }
    }

    /// The same table, settling ties between shortest answers in this order.
    ///
    /// # Errors
    /// [`Error::BadMoveOrder`] if the order names a step that the shape lacks.
    pub fn with_move_order(self, order: &MoveOrder) -> Result<Self> {
        let neighbours = Neighbours::ordered(self.index.layout.shape, order)?;
        Ok(Self { neighbours, routes: Arc::default(), ..self })
    }

    /// The puzzle that it answers.
    pub fn puzzle(&self) -> &Puzzle {
        &self.index.puzzle
    }

    /// The boards at each distance, from 0 to the greatest.
    pub fn depth_counts(&self) -> &[u64] {
        &self.pages.header.counts
    }

    /// The distance of the hardest boards.
    pub fn greatest_distance(&self) -> u32 {
        self.depth_counts().len() as u32 - 1
    }

    /// Its size in bytes, on disk or in memory.
    pub fn size(&self) -> u64 {
        self.pages.header.file_len
    }

    /// Its file, unless it is only in memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether it was found or built.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    fn damaged(&self, fault: Fault) -> Error {
        Error::Damaged { path: self.path.clone(), puzzle: *self.puzzle(), fault }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("puzzle", self.puzzle()).field("path", &self.path).finish_non_exhaustive()
    }
}
