//! Choosing the algorithm, and opening its files.

use super::Solver;
use crate::engine::pattern_db::{CELLS_WITH_PATTERNS, PatternSize, Patterns};
use crate::engine::proof::HeuristicKind;
use crate::engine::table::Table;
use crate::error::Result;
use crate::puzzle::Board;

/// The algorithm of a [`Solver`].
///
/// `Auto` skips a method whose files exceed the [memory budget](crate::Options::memory_budget).
/// `Rows` proves nothing, so it answers only a search [`Until::Effort`](crate::Until::Effort),
/// whatever the effort, and refuses every other question.
// The command takes these names for `--solver`, and these comments for its help.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// The table up to 12 cells or where one is stored, patterns up to 25, and else a beam.
    #[default]
    Auto,
    /// Walk the table, building it first if it is missing and has at most 12 cells.
    Table,
    /// Search with pattern databases, building them first; for 12 to 25 cells.
    Patterns,
    /// Search with plain IDA*, which needs no files.
    Ida,
    /// Search with a beam that a learned network guides; it needs no files, and may not prove its answer.
    Beam,
    /// Place a row or a column at a time, as a person would; it is not the shortest.
    Rows,
}

impl Solver {
    /// The method that this solver uses, which is never [`Method::Auto`].
    pub fn method(&self) -> Method {
        match self.method {
            Method::Auto => *self.best_method.get_or_init(|| self.choose_method()),
            asked => asked,
        }
    }

    fn choose_method(&self) -> Method {
        let shape = self.puzzle.shape();
        // A table has two bits for each solvable board, which is every other permutation.
        let builds_table = shape.is_small() && self.options.affords(shape.permutations() / 8);
        if builds_table || !shape.is_large() && self.files.has_stored_table(&self.puzzle) {
            Method::Table
        } else if CELLS_WITH_PATTERNS.contains(&shape.cells()) && self.affords(PatternSize::Small) {
            Method::Patterns
        } else if shape.is_large() {
            Method::Beam
        } else {
            Method::Ida
        }
    }

    fn affords(&self, size: PatternSize) -> bool {
        self.options.affords(size.bytes_to_build(self.puzzle.shape()))
    }

    /// Large patterns give higher bounds, so they are chosen wherever they fit.
    pub(super) fn pattern_size(&self) -> PatternSize {
        let has_room = !self.puzzle.shape().is_large() && self.affords(PatternSize::Large);
        if has_room { PatternSize::Large } else { PatternSize::Small }
    }

    /// The heuristic of this solver's proofs, in which beams and IDA* close in on the distance from
    /// above and below. It is `None` if the method runs no such proof.
    pub(super) fn proof_heuristic(&self) -> Option<HeuristicKind> {
        match self.method() {
            Method::Patterns if self.puzzle.shape().is_large() => Some(HeuristicKind::Patterns),
            Method::Beam => Some(HeuristicKind::LinearConflict),
            _ => None,
        }
    }

    /// Whether this solver keeps a [checkpoint](Self::with_checkpoint). Only [`Method::Beam`] does,
    /// and [`Method::Patterns`] above 16 cells.
    pub fn saves_proofs(&self) -> bool {
        self.proof_heuristic().is_some()
    }

    /// Whether the method's files are open, so that no search will wait for them to be built.
    pub fn is_open(&self) -> bool {
        match self.method() {
            Method::Table => self.table.get().is_some(),
            Method::Patterns => {
                self.patterns.get().is_some()
                    || self.files.has_open(&self.puzzle, self.pattern_size())
            }
            _ => true,
        }
    }

    /// The puzzle's table, whatever the solver searches by. Up to 12 cells a missing one is built.
    ///
    /// # Errors
    /// As [`Store::open_or_generate`](crate::Store::open_or_generate).
    pub fn table(&self) -> Result<&Table> {
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let table = self.files.table(&self.puzzle, &self.order, &self.options)?;
        Ok(self.table.get_or_init(|| table))
    }

    /// The table, if that is the method and parity alone does not answer all of these boards.
    pub(super) fn table_for(&self, boards: &[Board]) -> Result<Option<&Table>> {
        let is_needed = self.method() == Method::Table
            && boards.iter().any(|board| self.puzzle.is_solvable(board));
        is_needed.then(|| self.table()).transpose()
    }

    pub(super) fn patterns(&self) -> Result<&Patterns> {
        if let Some(patterns) = self.patterns.get() {
            return Ok(patterns);
        }
        let patterns = self.files.patterns(&self.puzzle, self.pattern_size(), &self.options)?;
        let patterns = patterns.with_move_order(&self.order)?;
        Ok(self.patterns.get_or_init(|| patterns))
    }

    /// Opens the method's files at once, and builds any that are missing.
    ///
    /// # Errors
    /// As [`Store::open_or_generate`](crate::Store::open_or_generate).
    pub fn open(&self) -> Result<()> {
        match self.method() {
            Method::Table => self.table().map(drop),
            Method::Patterns => self.patterns().map(drop),
            _ => Ok(()),
        }
    }
}
