//! What long work needs from the system: threads, memory, the clock and the limits on files.
//! All that a browser lacks is behind this module.

mod crew;
pub(crate) mod encoding;
pub(crate) mod memory;
mod options;
pub(crate) mod probe;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod region;
mod threads;

pub use options::{Options, Progress, Stage};

pub(crate) use crew::Crew;
pub(crate) use options::Watch;
pub(crate) use threads::{Turnstile, lock};
pub(crate) use web_time::Instant;
