//! What the solvers of several goals share: their open databases, and their threads.

use std::sync::{Arc, Mutex};

use super::database::Database;
use super::pattern::{Numbering, Outline, Pattern};
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::store::Image;
use crate::system::{Crew, lock};

#[derive(Default)]
pub(crate) struct Shelf {
    databases: Mutex<Vec<Arc<Database>>>,
    pub(crate) crew: Crew,
}

impl Shelf {
    /// The database of an outline, from `get` unless it is open.
    pub(super) fn database(
        &self,
        outline: Outline,
        puzzle: &Puzzle,
        get: impl FnOnce(&Pattern) -> Result<Image>,
    ) -> Result<Arc<Database>> {
        let open = lock(&self.databases).clone();
        if let Some(known) = open.iter().find(|known| known.pattern.outline == outline) {
            return Ok(known.clone());
        }
        let size = |outline: Outline| (outline.shape, outline.tiles());
        let alike = open
            .iter()
            .map(|known| &known.pattern)
            .find(|known| size(known.outline) == size(outline));
        let numbering =
            alike.map_or_else(|| Numbering::new(outline).into(), |alike| alike.numbering.clone());
        let pattern = Pattern::new(outline, puzzle, numbering);
        let database =
            Arc::new(Database { image: get(&pattern)?, pattern, is_checked: false.into() });
        lock(&self.databases).push(database.clone());
        Ok(database)
    }
}
