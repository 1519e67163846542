//! Widening the choice of partitions, as a proof grows long.
//!
//! Each extra database takes time to build, and gives the branches of an iteration more partitions
//! to choose from. So a proof takes as many as the nodes that it has left are likely to repay.

use super::iteration::HeuristicKind;
use super::running::Proof;
use crate::engine::pattern_db::{PatternSize, max_extra_databases};
use crate::engine::search::GROWTH;
use crate::error::{Error, Result};

/// Fewer databases make up too few partitions to repay the choosing.
const MIN_DATABASES: usize = 12;
/// Each node that is left pays for building so many placements of a database. Eight take as long as
/// a node, and the choice saves over a third of the time.
const PLACEMENTS_PER_NODE: u64 = 3;

impl Proof<'_, '_> {
    /// Builds more databases before a new iteration, if the iterations that are left will repay
    /// them.
    pub(super) fn widen_choice(&mut self) -> Result<()> {
        let due = self.databases_worth_building();
        if due < MIN_DATABASES || due <= self.forecast.databases || self.begun_iteration().is_some()
        {
            return Ok(());
        }
        let cache = self.context.files.databases();
        let poll = &|_| self.monitor.poll();
        let databases = match cache.extras(self.context.puzzle, due, self.monitor.options, poll) {
            // It had a whole run, so a proof in such runs would never get past this step.
            Err(error @ Error::TimedOut { .. }) if self.spent == 0 => {
                self.begin_iteration();
                return Err(error);
            }
            extras => extras?.len(),
        };
        if databases > self.forecast.databases {
            self.forecast.databases = databases;
            self.forecast.last = 0;
            // The new partitions may suit one end far better than the other.
            self.compare_ends()?;
        }
        self.save(None)
    }

    /// A guess at the nodes that are left. The best answer may yet shrink, so it looks only one
    /// iteration ahead.
    fn nodes_left(&self) -> u64 {
        self.forecast.expected.saturating_mul(if self.gap() > 2 { GROWTH } else { 1 })
    }

    fn databases_worth_building(&self) -> usize {
        if self.heuristic.kind() != HeuristicKind::Patterns {
            return 0;
        }
        let shape = self.board.shape();
        let worth =
            self.nodes_left() / (PatternSize::Small.placements(shape) / PLACEMENTS_PER_NODE);
        worth.min(max_extra_databases(shape, self.monitor.options) as u64) as usize
    }
}
