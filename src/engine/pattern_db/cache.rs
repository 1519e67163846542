//! What the searches for several goals share: their open databases, automata and threads.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::database::Database;
use super::extra::{ExtraDatabases, Extras};
use super::pattern::{Numbering, Pattern, PatternKey};
use super::preparation::AutomatonCache;
use crate::error::{Error, Result};
use crate::platform::store::{Image, Origin};
use crate::platform::{Options, ThreadBudget, lock};
use crate::puzzle::{Neighbours, Puzzle, Shape};

#[derive(Default)]
pub(crate) struct DatabaseCache {
    /// The databases of the default partitions, in the order in which they were opened.
    databases: Mutex<Vec<Arc<Database>>>,
    /// The numbering for each shape and number of tiles.
    numberings: Mutex<HashMap<(Shape, u8), Arc<Numbering>>>,
    automaton_caches: Mutex<HashMap<Neighbours, Arc<AutomatonCache>>>,
    extras: ExtraDatabases,
    pub(crate) threads: ThreadBudget,
}

impl DatabaseCache {
    /// The origin and the file of each database that was built and not found, oldest first.
    pub(crate) fn built(&self) -> Vec<(Origin, Option<PathBuf>)> {
        let databases = lock(&self.databases);
        let images = databases.iter().map(|database| &database.image);
        let built = images.filter(|image| image.origin != Origin::Opened);
        built.map(|image| (image.origin.clone(), image.path.clone())).collect()
    }

    /// The automata for a shape and a move order. They do not depend on the goal.
    pub(super) fn automata(&self, neighbours: Neighbours) -> Arc<AutomatonCache> {
        lock(&self.automaton_caches).entry(neighbours).or_default().clone()
    }

    pub(super) fn numbering(&self, key: PatternKey) -> Arc<Numbering> {
        let size = (key.shape, key.tiles());
        let known = lock(&self.numberings).get(&size).cloned();
        let numbering = known.unwrap_or_else(|| Numbering::new(key).into());
        lock(&self.numberings).insert(size, numbering.clone());
        numbering
    }

    /// The database with this key, if a default partition has opened it.
    fn known(&self, key: PatternKey) -> Option<Arc<Database>> {
        lock(&self.databases).iter().find(|known| known.pattern.key == key).cloned()
    }

    /// The database with this key. Unless it is open already, `get` opens or builds it.
    pub(super) fn database(
        &self,
        key: PatternKey,
        puzzle: &Puzzle,
        get: impl FnOnce(&Pattern) -> Result<Image>,
    ) -> Result<Arc<Database>> {
        if let Some(known) = self.known(key) {
            return Ok(known);
        }
        let pattern = Pattern::new(key, puzzle, self.numbering(key));
        let database =
            Arc::new(Database { image: get(&pattern)?, pattern, is_checked: false.into() });
        lock(&self.databases).push(database.clone());
        Ok(database)
    }

    /// The first `count` databases in the catalogue of `puzzle`, or as many as there is memory for.
    /// Idle threads help to build those that are missing, and `poll` gets the place of each.
    pub(crate) fn extras(
        &self,
        puzzle: &Puzzle,
        count: usize,
        options: &Options,
        poll: &(dyn Fn(usize) -> Result<()> + Sync),
    ) -> Result<Extras> {
        let catalogue = self.extras.catalogue(puzzle);
        let keys = || catalogue.keys.iter().copied().take(count);
        let one_thread = options.unmonitored().threads(1);
        let get = |key: PatternKey| {
            let pattern = || Pattern::new(key, puzzle, self.numbering(key));
            self.known(key).map_or_else(|| self.extras.get_or_build(key, pattern, &one_thread), Ok)
        };
        let built = self.threads.share(options.thread_count(), |call_helpers| {
            for (place, key) in keys().enumerate().filter(|&(_, key)| self.extras.claim(key)) {
                call_helpers();
                get(key)?;
                poll(place)?;
            }
            Ok(())
        });
        // A proof does not need them, so a lack of memory is no error.
        if !matches!(built, Err(Error::NotEnoughMemory { .. })) {
            built?;
        }
        // This waits for the databases that another proof has claimed.
        let databases = keys().map_while(|key| get(key).ok()).collect();
        Ok(Extras { catalogue, databases })
    }
}
