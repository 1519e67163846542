//! What long work needs from the system: threads, memory, the clock and the limits on files.

pub(crate) mod memory;
mod options;
pub(crate) mod probe;
mod threads;

pub use options::{Options, Progress, Stage};

pub(crate) use options::Watch;
pub(crate) use threads::{Turnstile, join, lock};
