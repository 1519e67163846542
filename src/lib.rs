//! A tablebase for sliding-tile puzzles: the exact distance and a shortest answer for every board,
//! in any box of up to 16 cells and for any goal.
//!
//! ```
//! use slidebase::{Options, Puzzle, Store};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let dir = folder.path();
//! let table = Store::new(dir).open_or_generate(&Puzzle::default(), &Options::default())?;
//! let solution = table.solve(&"BKLAIGFHEDCJ".parse()?)?.expect("the board is solvable");
//! assert_eq!(solution.to_string(), "EHCJGIKCJGIECBADFJGFJGHIFKEF");
//! # Ok::<(), slidebase::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | describe a puzzle | [`Shape`], [`Board`], [`Puzzle`], [`rank`] and [`unrank`] |
//! | solve boards | a [`Table`] from a [`Store`], or [`Ida`] with no table |
//! | read and write text | [`BoardReader`], [`Goal`], [`Spelling`] and [`Notation`] |
//! | judge an answer | [`Table::judge`] |
//! | audit a solver or a [`Heuristic`] | [`SolverAudit`] and [`Distances::audit_heuristic`] |
//! | draw or export boards | [`Puzzle::sample`] and [`Distances`] |
//!
//! Everywhere, tiles count from 0 and **the blank is the highest**. The library never prints, exits
//! or reads its settings from the environment. Build it with `default-features = false` to leave
//! out the command and its dependencies.

// The README's example must compile too.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod audit;
mod bfs;
mod checked;
mod distances;
mod error;
mod index;
mod judge;
mod kernel;
mod memory;
mod options;
mod oracle;
mod patterns;
mod probe;
mod puzzle;
mod sample;
mod store;
mod table;
mod text;
mod threads;
mod witness;

pub use audit::{
    Breakdown, Convention, CounterExample, Coverage, Estimate, EstimateRow, Failure,
    HeuristicAudit, HeuristicReport, Mistake, SolverAudit, SolverReport, SolverRow, Stop,
    Transcript,
};
pub use checked::{rank, unrank};
pub use distances::Distances;
pub use error::{Error, Fault, ParseError, Result};
pub use judge::{Illegal, Review, Turn, Verdict, judge, judge_batch, review};
pub use kernel::Kernel;
pub use options::{Options, Progress, Stage};
pub use oracle::{Oracle, Tablebase, distances};
pub use patterns::{PatternInfo, Patterns, StoredPattern};
pub use puzzle::{Board, Direction, Move, MoveOrder, Puzzle, Shape, Solution};
pub use sample::{Drawn, Sample};
pub use store::{Origin, Store};
pub use table::{StoredTable, Table};
pub use text::{Answer, BoardReader, Entry, Goal, Notation, Skipped, Spelling};
pub use witness::{Heuristic, Ida, LinearConflict, Manhattan, Misplaced, reference_search};
