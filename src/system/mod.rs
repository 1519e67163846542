//! What long work needs from the system: threads, memory, the clock and the limits on files.

mod crew;
pub(crate) mod memory;
mod options;
pub(crate) mod probe;
mod threads;

pub use options::{Options, Progress, Stage};

pub(crate) use crew::Crew;
pub(crate) use options::Watch;
pub(crate) use threads::{Turnstile, lock};
