//! The options of every subcommand, and the puzzle, table and threads that they choose.

use std::ffi::OsString;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use etcetera::BaseStrategy;
use slidebase::{
    Goal, Options, Oracle, Origin, Problem, Puzzle, Shape, Solver, Stage, Store, Tablebase,
};

use crate::{console, progress, signals, values};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Settings {
    /// The box, width first, up to 100 cells [default: that of the boards read, else 3x2x2]
    #[arg(long, global = true, value_name = "WxH[xD]")]
    shape: Option<Shape>,

    /// The board to reach: blank-last, blank-first, spiral, or any board
    #[arg(long, global = true, default_value = "blank-last", value_parser = values::goal)]
    pub goal: Goal,

    /// A judge's problem, which sets the shape, the forms of files and what is accepted
    #[arg(long, global = true, value_name = "NAME", conflicts_with = "shape", ignore_case = true, value_parser = values::problem())]
    pub problem: Option<Problem>,

    /// The folder of tables and pattern databases [default: slidebase in the user's cache folder]
    #[arg(long, global = true, value_name = "DIR", env = "SLIDEBASE_TABLE_DIR")]
    table_dir: Option<OsString>,

    /// The threads to use, up to four a core [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Show no progress and no notes
    #[arg(long, short, global = true)]
    quiet: bool,
}

#[derive(clap::Args)]
pub struct TimeLimit {
    /// Above 16 cells, how long we search on one board before its verdict is undecided
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds, hide_short_help = true)]
    time_limit: Duration,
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

    fn shape(&self) -> Option<Shape> {
        self.problem.map(|problem| problem.shape).or(self.shape)
    }

    /// The shape that the options fix, before any board is read.
    pub fn known_shape(&self) -> Result<Option<Shape>> {
        match (self.shape(), self.goal.shape()) {
            (Some(shape), _) => self.puzzle_of(Some(shape)).map(|_| Some(shape)),
            (None, shape) => Ok(shape),
        }
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        self.puzzle_of(None)
    }

    /// The puzzle for boards that were read with this shape.
    pub fn puzzle_of(&self, shape: Option<Shape>) -> Result<Puzzle> {
        ensure!(
            self.problem.is_none() || self.goal == Goal::default(),
            "--problem has its own goal; leave out --goal"
        );
        self.goal.puzzle(shape.or(self.shape())).context("cannot use this --goal")
    }

    /// Options for work whose progress would be noise.
    pub fn silent_options(&self) -> Options {
        Options::default().threads(self.threads.map_or_else(affordable_threads, usize::from))
    }

    pub fn options(&self) -> Options {
        self.options_showing(|_| true)
    }

    fn options_showing(&self, shows: fn(Stage) -> bool) -> Options {
        let quiet = self.quiet;
        self.silent_options().on_progress(move |progress| {
            if !quiet && shows(progress.stage) {
                progress::show(progress);
            }
            // An audit stops with its program, so that it can still report.
            let is_audit = matches!(progress.stage, Stage::Auditing | Stage::Sweeping);
            if signals::interrupted() && !is_audit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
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

    /// The solver for a puzzle, which says so when it has built a file. Its searches are silent.
    pub fn solver(&self, puzzle: &Puzzle) -> Solver {
        let (settings, store) = (self.clone(), self.store());
        let no_store = store.as_ref().err().map(ToString::to_string);
        let solver = store.into_iter().fold(Solver::new(puzzle), Solver::with_store);
        let options = self.options_showing(|stage| stage != Stage::Solving);
        solver
            .with_options(&options)
            .on_open(move |opened| settings.note_origin(opened, no_store.as_ref()))
    }

    /// The solver for verdicts, which above 16 cells gives up on a board after some time.
    pub fn judge(&self, puzzle: &Puzzle, limit: &TimeLimit) -> Solver {
        let time = if puzzle.shape().is_large() { limit.time_limit } else { Duration::MAX };
        self.solver(puzzle)
            .with_options(&self.options_showing(|stage| stage != Stage::Solving).time_limit(time))
    }

    fn note_origin(&self, opened: &Tablebase, no_store: Option<&String>) {
        let (what, origin, place) = match opened {
            Tablebase::Table(table) => {
                ("table", table.origin().clone(), table.path().map(PathBuf::from))
            }
            Tablebase::Patterns(patterns) => {
                let built = patterns.info().into_iter().rfind(|info| info.origin != Origin::Opened);
                let Some(info) = built else { return };
                let folder = info.path.and_then(|path| path.parent().map(PathBuf::from));
                ("pattern databases", info.origin, folder)
            }
            _ => return,
        };
        let place = match (&origin, place, no_store) {
            (Origin::Unstored(cause), ..) | (_, _, Some(cause)) => {
                format!("in memory only: {cause}")
            }
            (Origin::Generated, Some(place), _) => format!("at {}", place.display()),
            _ => return,
        };
        self.note(format_args!("built the {} {what} {place}", opened.puzzle().shape()));
    }
}

/// One thread a core, which is 0, unless a judge limits the address space. The allocator reserves
/// much of that for each thread.
fn affordable_threads() -> usize {
    #[cfg(target_os = "linux")]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return ((limit >> 28) as usize)
            .saturating_sub(1)
            .clamp(1, Options::default().thread_count());
    }
    0
}
