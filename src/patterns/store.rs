//! The pattern databases in a store.

use std::path::PathBuf;
use std::sync::Arc;

use super::Patterns;
use crate::error::Result;
use crate::puzzle::{Puzzle, Shape};
use crate::store::Store;
use crate::system::Options;

/// A pattern database in a [`Store`], as its name describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredPattern {
    /// Its box, shortest side first. It serves that box in every orientation.
    pub shape: Shape,
    /// The tiles whose moves it counts.
    pub tiles: usize,
    /// The file's size in bytes.
    pub size: u64,
    /// The file.
    pub path: PathBuf,
}

/// Each of these fails as the method for tables does, and with
/// [`Error::BadShape`](crate::Error::BadShape) outside 12 to 25 cells.
impl Store {
    /// As [`Self::open`], for a puzzle's pattern databases.
    pub fn open_patterns(&self, puzzle: &Puzzle) -> Result<Patterns> {
        Patterns::with_images(puzzle, false, &Arc::default(), &Options::default(), |pattern| {
            self.open_image(pattern)
        })
    }

    /// As [`Self::open_or_generate`], for a puzzle's pattern databases, at any size.
    pub fn open_or_generate_patterns(
        &self,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Result<Patterns> {
        Patterns::from_shelf(puzzle, false, &Arc::default(), Some(self), options)
    }

    /// As [`Self::generate`], for a puzzle's pattern databases.
    pub fn generate_patterns(&self, puzzle: &Puzzle, options: &Options) -> Result<Patterns> {
        Patterns::with_images(puzzle, false, &Arc::default(), options, |pattern| {
            self.build_unless_sound(pattern, options)
        })
    }

    /// As [`Self::regenerate`], for a puzzle's pattern databases.
    pub fn regenerate_patterns(&self, puzzle: &Puzzle, options: &Options) -> Result<Patterns> {
        Patterns::with_images(puzzle, false, &Arc::default(), options, |pattern| {
            self.rebuild(pattern, options)
        })
    }

    /// As [`Self::list`], for the pattern databases of all puzzles.
    pub fn list_patterns(&self) -> Result<Vec<StoredPattern>> {
        let describe = |((shape, homes), size, path): ((Shape, u32), u64, PathBuf)| StoredPattern {
            shape,
            tiles: homes.count_ones() as usize,
            size,
            path,
        };
        Ok(self.named(|name| Some((name.shape, name.homes?)))?.into_iter().map(describe).collect())
    }
}
