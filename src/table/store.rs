//! A folder of tables.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use super::format::{Identity, Sections, VERSION};
use super::publish::{self, Claim};
use super::{Origin, Table};
use crate::error::{Error, Result};
use crate::index::Layout;
use crate::memory;
use crate::options::Options;
use crate::puzzle::{Puzzle, Shape};

/// A folder of tables, which any number of processes may share.
///
/// Its path for a table holds a whole table or nothing, whenever a process dies. Goals with the
/// blank in the same cell share one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Store {
    dir: PathBuf,
}

/// A file in a [`Store`], as its name describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTable {
    /// One of the puzzles that it serves: the tiles in order around the blank's goal cell.
    pub puzzle: Puzzle,
    /// The file's size in bytes.
    pub size: u64,
    /// The file.
    pub path: PathBuf,
}

impl Store {
    /// The store in a folder, which is created when a table is first written.
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        let dir: PathBuf = dir.into();
        Self { dir: if dir.as_os_str().is_empty() { ".".into() } else { dir } }
    }

    /// Where a puzzle's table is, or would be.
    pub fn path(&self, puzzle: &Puzzle) -> PathBuf {
        let Identity { shape, blank_cell } = Identity::of(puzzle);
        self.dir.join(format!("{shape}-blank{blank_cell}-v{VERSION}.table"))
    }

    /// Opens a table that is there.
    ///
    /// # Errors
    /// As [`Table::open`].
    pub fn open(&self, puzzle: &Puzzle) -> Result<Table> {
        Table::open(self.path(puzzle), puzzle)
    }

    /// Opens a table, first building it if it is missing and has at most 12 cells.
    ///
    /// Where it cannot be stored it is built in memory, and [`Table::origin`] says why.
    ///
    /// # Errors
    /// As [`Table::open`] and [`Table::generate`].
    pub fn open_or_generate(&self, puzzle: &Puzzle, options: &Options) -> Result<Table> {
        self.clear_litter();
        let stored = match self.open(puzzle) {
            Err(Error::Missing { .. }) if puzzle.shape().is_small() => {
                self.generate(puzzle, options)
            }
            // A folder that cannot be entered is no place for a table either.
            Err(error @ Error::Io { .. })
                if puzzle.shape().is_small() && !self.path(puzzle).exists() =>
            {
                Err(error)
            }
            opened => return opened,
        };
        match stored {
            Err(cause @ (Error::Io { .. } | Error::NotEnoughDisk { .. })) => {
                let origin = Origin::Unstored(cause.to_string());
                Ok(Table { origin, ..Table::generate(puzzle, options)? })
            }
            stored => stored,
        }
    }

    /// Builds and stores a table, unless one is there that passes [`Table::verify`].
    ///
    /// Processes that start together build it once.
    ///
    /// # Errors
    /// As [`Self::regenerate`].
    pub fn generate(&self, puzzle: &Puzzle, options: &Options) -> Result<Table> {
        self.clear_litter();
        let sound =
            || match self.open(puzzle).and_then(|table| table.verify(options).map(|()| table)) {
                Err(Error::Missing { .. } | Error::Damaged { .. }) => None,
                outcome => Some(outcome),
            };
        // Looking first needs no lock, so it works in a read-only folder.
        sound().unwrap_or_else(|| {
            let claim = self.claim(puzzle, options)?;
            sound().unwrap_or_else(|| self.build(claim, puzzle, options))
        })
    }

    /// Builds and stores a table, in place of any that is there.
    ///
    /// # Errors
    /// [`Error::NotEnoughMemory`], [`Error::NotEnoughDisk`] or [`Error::NewerFormat`] before any
    /// work, or [`Error::Io`]. The old table then stays.
    pub fn regenerate(&self, puzzle: &Puzzle, options: &Options) -> Result<Table> {
        self.clear_litter();
        let claim = self.claim(puzzle, options)?;
        if let Err(newer @ Error::NewerFormat { .. }) = self.open(puzzle) {
            return Err(newer);
        }
        self.build(claim, puzzle, options)
    }

    /// The tables in the folder, smallest first. They are not opened.
    ///
    /// # Errors
    /// [`Error::Io`] if the folder is there and cannot be read.
    pub fn list(&self) -> Result<Vec<StoredTable>> {
        let files = match self.files() {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            files => files.map_err(Error::io("list", &self.dir))?,
        };
        let describe = |path: PathBuf| {
            let puzzle = puzzle_named(path.file_name()?.to_str()?)?;
            Some(StoredTable { puzzle, size: path.metadata().ok()?.len(), path })
        };
        let mut tables: Vec<StoredTable> = files.into_iter().filter_map(describe).collect();
        tables.sort_by(|a, b| (a.size, &a.path).cmp(&(b.size, &b.path)));
        Ok(tables)
    }

    fn claim(&self, puzzle: &Puzzle, options: &Options) -> Result<Claim> {
        fs::create_dir_all(&self.dir).map_err(Error::io("create the folder", &self.dir))?;
        Claim::wait_for(&self.path(puzzle), options)
    }

    fn build(&self, claim: Claim, puzzle: &Puzzle, options: &Options) -> Result<Table> {
        let needed = Sections::new(&Layout::new(puzzle.shape())).file_len;
        memory::require(needed)?;
        if let Ok(available) = fs4::available_space(&self.dir)
            && available < needed
        {
            return Err(Error::NotEnoughDisk { dir: self.dir.clone(), needed, available });
        }
        let table = Table::generate(puzzle, options)?;
        claim.publish(&table.pages.image, options)?;
        Ok(Table { path: Some(self.path(puzzle)), ..table })
    }

    fn files(&self) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(&self.dir)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn clear_litter(&self) {
        for file in self.files().unwrap_or_default() {
            publish::clear_if_abandoned(&file);
        }
    }
}

/// The inverse of [`Store::path`], for any format version.
fn puzzle_named(name: &str) -> Option<Puzzle> {
    let (shape, rest) = name.strip_suffix(".table")?.split_once("-blank")?;
    let (shape, blank): (Shape, usize) =
        (shape.parse().ok()?, rest.split_once("-v")?.0.parse().ok()?);
    (blank < shape.cells()).then(|| Puzzle::with_blank_at(shape, blank))
}
