//! What long work needs from the system: threads, memory, the clock and files.
//! All that a browser lacks is behind this module.

pub(crate) mod memory;
mod options;
mod output;
pub(crate) mod probe;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod region;
mod thread_budget;
mod threads;
mod watch;

pub use options::{Options, Progress, Stage};
pub use output::OutputFile;

pub(crate) use thread_budget::ThreadBudget;
pub(crate) use threads::{Turnstile, lock};
pub(crate) use watch::Watch;
pub(crate) use web_time::Instant;
