//! Extra databases: those that only the partitions of a long proof need. They live in memory, and
//! are never stored.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use super::catalogue::{Catalogue, MAX_DATABASES};
use super::database::Database;
use super::partition::PatternSize;
use super::pattern::{Pattern, PatternKey};
use crate::error::Result;
use crate::platform::store::Image;
use crate::platform::{ForkSafeLock, Options, lock, memory};
use crate::puzzle::{Puzzle, Shape};

/// The bytes that must be free before an extra database is built. Extra databases are never freed,
/// so they have to leave room for the automata that iterations need.
const HEADROOM: u64 = 400 << 20;

/// Whether this build of the library has extra databases at all. The web page has no room for
/// them, and so does not carry the code that uses them.
pub(crate) const HAS_EXTRAS: bool = !cfg!(target_family = "wasm");

/// The extra databases, and the catalogues that they are chosen from.
#[derive(Default)]
pub(super) struct ExtraDatabases {
    /// The catalogue for each shape and goal cell of the blank.
    catalogues: Mutex<HashMap<(Shape, usize), Arc<Catalogue>>>,
    slots: Mutex<HashMap<PatternKey, Arc<Slot>>>,
}

/// The first few databases of a catalogue.
pub(crate) struct Extras {
    pub(super) catalogue: Arc<Catalogue>,
    pub(super) databases: Vec<Arc<Database>>,
}

impl Extras {
    pub(crate) fn len(&self) -> usize {
        self.databases.len()
    }
}

/// The place of one database, which the first thread that needs it builds.
#[derive(Default)]
struct Slot {
    /// Whether a thread has claimed the build, so that others can go on to another database.
    is_begun: AtomicBool,
    /// Held during the build, so that a thread that needs the database waits for it.
    building: ForkSafeLock,
    database: OnceLock<Arc<Database>>,
}

/// The most extra databases of a shape that the memory budget allows.
pub(crate) fn max_extra_databases(shape: Shape, options: &Options) -> usize {
    // A placement takes one bit per region of the blank, and most placements have one region.
    let bytes_each = PatternSize::Small.placements(shape) / 6;
    let fits =
        |bytes: &u64| HAS_EXTRAS && *bytes <= memory::MAX_FOR_SPEED && options.affords(*bytes);
    (1..=MAX_DATABASES as u64).map(|count| count * bytes_each).take_while(fits).count()
}

impl ExtraDatabases {
    pub(super) fn catalogue(&self, puzzle: &Puzzle) -> Arc<Catalogue> {
        let key = (puzzle.shape(), puzzle.goal().blank_cell());
        let known = lock(&self.catalogues).get(&key).cloned();
        let catalogue = known.unwrap_or_else(|| Catalogue::new(puzzle).into());
        lock(&self.catalogues).insert(key, catalogue.clone());
        catalogue
    }

    /// Claims the build of a database for the calling thread, unless another thread has claimed it.
    pub(super) fn claim(&self, key: PatternKey) -> bool {
        !self.slot(key).is_begun.swap(true, Relaxed)
    }

    /// The database with this key. The first thread to ask builds it, and the others wait. Fails if
    /// the build would leave too little memory.
    pub(super) fn get_or_build(
        &self,
        key: PatternKey,
        pattern: impl FnOnce() -> Pattern,
        options: &Options,
    ) -> Result<Arc<Database>> {
        let slot = self.slot(key);
        let _alone = slot.building.enter();
        if let Some(built) = slot.database.get() {
            return Ok(built.clone());
        }
        memory::require(HEADROOM)?;
        let pattern = pattern();
        let image = Image::build(&pattern, options)?;
        // The pages have never been on a disk, so they need no check.
        let database = Database { pattern, image, is_checked: true.into() };
        Ok(slot.database.get_or_init(|| database.into()).clone())
    }

    fn slot(&self, key: PatternKey) -> Arc<Slot> {
        lock(&self.slots).entry(key).or_default().clone()
    }
}
