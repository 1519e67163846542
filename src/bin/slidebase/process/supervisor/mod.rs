//! Tracking a program and every process that it starts, measuring them, and ending them all.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod unix_usage;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{ProcessGroup, Supervisor};
#[cfg(windows)]
pub use windows::{ProcessGroup, Supervisor};

use std::time::Duration;

/// The time between two samples of a run's usage. Only Linux makes a sample cheap.
pub const SAMPLE_INTERVAL: Duration =
    Duration::from_millis(if cfg!(target_os = "linux") { 5 } else { 100 });

/// What a run has used so far.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// The processor time of all its processes and threads.
    pub processor: Duration,
    /// The bytes that its largest process has in use, other than mapped files. It is 0 except on
    /// Linux.
    pub memory: u64,
}
