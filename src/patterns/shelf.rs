//! What the solvers of several goals share: their open databases, and their threads.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::database::Database;
use super::pattern::{Numbering, Outline, Pattern};
use crate::error::Result;
use crate::puzzle::{Puzzle, Shape};
use crate::store::Image;
use crate::system::{Crew, lock};

#[derive(Default)]
pub(crate) struct Shelf {
    databases: Mutex<Vec<Arc<Database>>>,
    numberings: Mutex<HashMap<(Shape, u8), Arc<Numbering>>>,
    pub(crate) crew: Crew,
}

impl Shelf {
    pub(super) fn numbering(&self, outline: Outline) -> Arc<Numbering> {
        let size = (outline.shape, outline.tiles());
        let known = lock(&self.numberings).get(&size).cloned();
        let numbering = known.unwrap_or_else(|| Numbering::new(outline).into());
        lock(&self.numberings).insert(size, numbering.clone());
        numbering
    }

    /// The database of an outline, from `get` unless it is open.
    pub(super) fn database(
        &self,
        outline: Outline,
        puzzle: &Puzzle,
        get: impl FnOnce(&Pattern) -> Result<Image>,
    ) -> Result<Arc<Database>> {
        if let Some(known) =
            lock(&self.databases).iter().find(|known| known.pattern.outline == outline)
        {
            return Ok(known.clone());
        }
        let pattern = Pattern::new(outline, puzzle, self.numbering(outline));
        let database =
            Arc::new(Database { image: get(&pattern)?, pattern, is_checked: false.into() });
        lock(&self.databases).push(database.clone());
        Ok(database)
    }
}
