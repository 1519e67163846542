//! Ctrl-C, for work that has something to finish first, and the signals that must not end us.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::Status;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only asks to stop, and a second one ends the process. Where it was ignored
/// from the start, as in a shell's background job, it stays so.
pub fn catch_interrupt() {
    static CAUGHT: Once = Once::new();
    ENDS_AT_ONCE.store(interrupted(), Ordering::Relaxed);
    CAUGHT.call_once(|| {
        if !is_ignored(SIGINT) {
            // If this fails, Ctrl-C ends the process as it did before.
            let _ = flag::register_conditional_shutdown(
                SIGINT,
                Status::Interrupted as i32,
                ENDS_AT_ONCE.clone(),
            )
            .and_then(|_| flag::register(SIGINT, ENDS_AT_ONCE.clone()))
            .and_then(|_| flag::register(SIGINT, REQUESTED.clone()));
        }
    });
}

/// From now on Ctrl-C ends the process again, as it must while that waits for input.
pub fn release_interrupt() {
    ENDS_AT_ONCE.store(true, Ordering::Relaxed);
}

pub fn interrupted() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Gives a signal a handler that does nothing. Programs that we start get its default meaning.
#[cfg(unix)]
pub fn absorb(signal: i32) {
    let _ = flag::register(signal, Arc::default());
}

/// Only Linux tells, without unsafe code.
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
