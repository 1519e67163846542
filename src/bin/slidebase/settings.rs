//! The options of every subcommand, and the puzzle, table and threads that they choose.

use std::ffi::OsString;
use std::fmt::Display;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use slidebase::{Distances, Goal, Options, Origin, Puzzle, Shape, Store, Table};

use crate::{console, values};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Settings {
    /// The box, width first, up to 16 cells [default: that of the boards read, else 3x2x2]
    #[arg(long, global = true, value_name = "WxH[xD]")]
    shape: Option<Shape>,

    /// The board to reach: blank-last, blank-first, spiral, or any board
    #[arg(long, global = true, default_value = "blank-last", value_parser = values::goal)]
    goal: Goal,

    /// The folder of tables [default: slidebase in the user's cache folder]
    #[arg(long, global = true, value_name = "DIR", env = "SLIDEBASE_TABLE_DIR")]
    table_dir: Option<OsString>,

    /// The threads to use, up to 1024 [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Show no progress and no notes
    #[arg(long, short, global = true)]
    quiet: bool,
}

impl Settings {
    pub fn silenced(&self) -> Self {
        Self { quiet: true, ..self.clone() }
    }

    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            console::remark(format_args!("note: {message}"));
        }
    }

    /// The shape that the options fix, before any board is read.
    pub fn known_shape(&self) -> Result<Option<Shape>> {
        match (self.shape, self.goal.shape()) {
            (Some(shape), _) => self.puzzle_of(Some(shape)).map(|_| Some(shape)),
            (None, shape) => Ok(shape),
        }
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        self.puzzle_of(None)
    }

    /// The puzzle for boards that were read with this shape.
    pub fn puzzle_of(&self, shape: Option<Shape>) -> Result<Puzzle> {
        self.goal.puzzle(shape.or(self.shape)).context("cannot use this --goal")
    }

    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }

    /// Options for one piece of long work. Its progress bar is cleared when they are dropped.
    pub fn options(&self) -> Options {
        let options = Options::default().threads(self.threads.map_or(0, usize::from));
        if self.quiet { options } else { console::with_progress_bar(options) }
    }

    pub fn store(&self) -> Result<Store> {
        if let Some(dir) = self.table_dir.as_ref().filter(|dir| !dir.is_empty()) {
            return Ok(Store::new(dir));
        }
        let Ok(folders) = etcetera::choose_base_strategy() else {
            bail!("there is no home folder to keep tables in; give --table-dir");
        };
        Ok(Store::new(folders.cache_dir().join("slidebase")))
    }

    /// A puzzle's table, built now if it is small and missing.
    pub fn table(&self, puzzle: &Puzzle) -> Result<Table> {
        let shape = puzzle.shape();
        let (table, origin) = match self.store() {
            Ok(store) => {
                let table = store.open_or_generate(puzzle, &self.options())?;
                let origin = table.origin().clone();
                (table, origin)
            }
            Err(cause) if shape.is_small() => {
                (Table::generate(puzzle, &self.options())?, Origin::Unstored(cause.to_string()))
            }
            Err(cause) => return Err(cause),
        };
        match (origin, table.path()) {
            (Origin::Unstored(cause), _) => {
                self.note(format_args!("built the {shape} table in memory only: {cause}"));
            }
            (Origin::Generated, Some(path)) => {
                self.note(format_args!("built the {shape} table at {}", path.display()));
            }
            _ => {}
        }
        Ok(table)
    }

    pub fn distances(&self) -> Result<Distances> {
        Ok(Distances::compute(&self.puzzle()?, &self.options())?)
    }
}
