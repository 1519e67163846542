//! What the solvers of several goals share: their open databases, and their threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::database::Database;
use super::pattern::{Outline, Pattern};
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::store::Image;
use crate::system::lock;

#[derive(Default)]
pub(crate) struct Shelf {
    databases: Mutex<Vec<Arc<Database>>>,
    /// The threads that are searching with them.
    searchers: AtomicUsize,
}

/// Counts a thread as searching while it lives.
pub(super) struct Searcher<'a>(&'a Shelf);

impl Shelf {
    /// The database of an outline, from `get` unless it is open.
    pub(super) fn database(
        &self,
        outline: Outline,
        puzzle: &Puzzle,
        get: impl FnOnce(&Pattern) -> Result<Image>,
    ) -> Result<Arc<Database>> {
        let is_it = |known: &&Arc<Database>| known.pattern.outline == outline;
        if let Some(known) = lock(&self.databases).iter().find(is_it) {
            return Ok(known.clone());
        }
        let pattern = Pattern::new(outline, puzzle);
        let database = Arc::new(Database { image: get(&pattern)?, pattern });
        lock(&self.databases).push(database.clone());
        Ok(database)
    }

    pub(super) fn searcher(&self) -> Searcher<'_> {
        self.searchers.fetch_add(1, Relaxed);
        Searcher(self)
    }

    pub(super) fn searcher_if_fewer_than(&self, threads: usize) -> Option<Searcher<'_>> {
        let one_more = |busy: usize| (busy < threads).then_some(busy + 1);
        self.searchers.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Searcher(self))
    }
}

impl Drop for Searcher<'_> {
    fn drop(&mut self) {
        self.0.searchers.fetch_sub(1, Relaxed);
    }
}
