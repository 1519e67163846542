//! Settings for long work: threads, kernel and progress.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::kernel::Kernel;

/// A part of some long work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Waiting for another process that is building the same table.
    Waiting,
    /// Getting the memory for a search from the system.
    Allocating,
    /// The bit-parallel search.
    Searching,
    /// Writing a table or an export.
    Writing,
    /// Checking a table's pages.
    Verifying,
    /// The reference search.
    Recomputing,
    /// Trying a solver or a heuristic on boards.
    Auditing,
    /// Looking for a shallower counter-example.
    Sweeping,
}

/// How far a stage has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The part of the work.
    pub stage: Stage,
    /// The work done, in units that take roughly equal time.
    pub done: u64,
    /// The work in the whole stage.
    pub total: u64,
}

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// How long work runs. The default uses every core and the fastest kernel, in silence.
///
/// ```
/// use std::ops::ControlFlow;
/// use slidebase::{Error, Options, Puzzle, Table};
///
/// let options = Options::default().threads(1).on_progress(|_| ControlFlow::Break(()));
/// assert!(matches!(Table::generate(&Puzzle::default(), &options), Err(Error::Cancelled)));
/// ```
#[derive(Clone, Default)]
pub struct Options {
    threads: Option<NonZeroUsize>,
    pub(crate) kernel: Kernel,
    callback: Option<Arc<Callback>>,
}

impl Options {
    /// Runs on this many threads of its own, or on one a core for 0.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads);
        self
    }

    /// Searches with this kernel.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = kernel;
        self
    }

    /// Calls `callback` now and then, from any thread. `Break` ends the work with
    /// [`Error::Cancelled`].
    #[must_use]
    pub fn on_progress(
        mut self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.callback = Some(Arc::new(callback));
        self
    }

    pub(crate) fn report(&self, stage: Stage, done: u64, total: u64) -> Result<()> {
        match &self.callback {
            Some(call) if call(Progress { stage, done, total }).is_break() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    pub(crate) fn pool(&self) -> Result<ThreadPool> {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        let builder = ThreadPoolBuilder::new().num_threads(threads.map_or(1, NonZeroUsize::get));
        builder.build().map_err(std::io::Error::other).map_err(Error::system("start the threads"))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("threads", &self.threads)
            .field("kernel", &self.kernel)
            .finish_non_exhaustive()
    }
}
