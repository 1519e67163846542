//! Ctrl-C, for work that has something to finish or to clear away first.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::Status;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only asks to stop, and a second one ends the process. Other signals keep
/// their meaning, so a hang-up that is ignored stays ignored.
pub fn catch() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        // If this fails, Ctrl-C ends the process as it did before.
        let _ = flag::register_conditional_shutdown(
            SIGINT,
            Status::Interrupted as i32,
            REQUESTED.clone(),
        )
        .and_then(|_| flag::register(SIGINT, REQUESTED.clone()));
    });
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
