//! The oracle for each puzzle that a run meets.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use slidebase::{Ida, MoveOrder, Options, Oracle, Puzzle, Shape, Tablebase};

use crate::advice;
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SolverName {
    /// The table up to 12 cells or where one is stored, and else patterns
    Auto,
    /// Walk the table, building it first if it is missing and has at most 12 cells
    Table,
    /// Search with pattern databases, building them first; for 12 to 16 cells
    Patterns,
    /// Search with plain IDA*, which needs no files
    Ida,
}

pub struct Oracles<'a> {
    pub settings: &'a Settings,
    pub name: SolverName,
    pub order: &'a MoveOrder,
    /// Those of the searches.
    pub options: Options,
    /// By shape and the blank's goal cell.
    pub opened: HashMap<(Shape, usize), Tablebase>,
}

impl Oracles<'_> {
    /// Parity alone answers unsolvable boards, so those need no files.
    pub fn get(
        &mut self,
        puzzle: &Puzzle,
        any_solvable: impl FnOnce() -> bool,
    ) -> Result<Arc<dyn Oracle>> {
        let key = (puzzle.shape(), puzzle.goal().blank_cell());
        if let Some(known) = self.opened.get(&key).and_then(|known| known.for_goal(puzzle.goal())) {
            return Ok(Arc::new(known));
        }
        // A fault in the order comes before the work of building.
        let ida = Ida::new(puzzle).with_move_order(self.order)?.with_options(&self.options);
        let tablebase = match if any_solvable() { self.name } else { SolverName::Ida } {
            SolverName::Ida => return Ok(Arc::new(ida)),
            SolverName::Auto => self.settings.tablebase(puzzle)?,
            SolverName::Patterns => self.settings.patterns(puzzle)?,
            SolverName::Table => {
                Tablebase::Table(self.settings.table(puzzle).map_err(|error| {
                    advice::instead(
                        error,
                        "--solver patterns or --solver ida searches without a table",
                    )
                })?)
            }
        };
        let tablebase = tablebase.with_move_order(self.order)?.with_options(&self.options);
        self.opened.insert(key, tablebase.clone());
        Ok(Arc::new(tablebase))
    }
}
