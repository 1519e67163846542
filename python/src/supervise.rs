//! Running long work on a thread of its own, without the GIL. The calling thread is its
//! *supervisor*: it checks for Ctrl-C and runs the user's callbacks, as no other thread can.
//! Work that is likely to be short stays on the calling thread, which then checks as it goes.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use slidebase::{Error, Options};

use crate::convert::raise;

/// How often the supervisor checks for Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// When the thread is next to check for Ctrl-C, while it is in [`run_here`].
    static NEXT_POLL: Cell<Option<Instant>> = const { Cell::new(None) };
    /// The exception that such a check has raised.
    static INTERRUPT: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// The work's link to the calling thread, which answers questions `Q` with replies `R`.
pub struct Supervisor<Q = (), R = ()> {
    /// Options whose progress listener cancels the work after Ctrl-C.
    pub options: Options,
    cancelled: Arc<AtomicBool>,
    questions: Sender<Q>,
    replies: Mutex<Receiver<R>>,
}

impl<Q, R> Supervisor<Q, R> {
    /// Has the calling thread run the callback, and waits for its reply.
    pub fn ask(&self, question: Q) -> slidebase::Result<R> {
        self.questions
            .send(question)
            .ok()
            .and_then(|()| self.replies.lock().ok()?.recv().ok())
            .ok_or(Error::Cancelled)
    }

    /// Returns [`Error::Cancelled`] after Ctrl-C.
    pub fn check_cancelled(&self) -> slidebase::Result<()> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// The same options, whose progress listener checks for Ctrl-C on a thread that is in [`run_here`].
pub fn interruptible(options: Options) -> Options {
    options.on_progress(|_| {
        if NEXT_POLL.get().is_none_or(|due| Instant::now() < due) {
            return ControlFlow::Continue(());
        }
        let checked = Python::attach(|py| py.check_signals());
        NEXT_POLL.set(Some(Instant::now() + POLL_INTERVAL));
        let Err(interrupt) = checked else { return ControlFlow::Continue(()) };
        INTERRUPT.set(Some(interrupt));
        ControlFlow::Break(())
    })
}

/// Runs `work` on this thread, without the GIL. Its options must be [`interruptible`].
pub fn run_here<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> slidebase::Result<T> + Send,
) -> PyResult<T> {
    NEXT_POLL.set(Some(Instant::now() + POLL_INTERVAL));
    let outcome = py.detach(work);
    NEXT_POLL.set(None);
    match INTERRUPT.take() {
        Some(interrupt) => Err(interrupt),
        None => outcome.map_err(raise),
    }
}

/// Runs `work` until it ends or Ctrl-C cancels it.
pub fn run<T: Send>(
    py: Python<'_>,
    options: Options,
    work: impl FnOnce(&Supervisor) -> slidebase::Result<T> + Send,
) -> PyResult<T> {
    run_with_callback(py, options, work, |_, _| Ok(()))
}

/// As [`run`], where `callback` answers the work's questions. An exception from it cancels the
/// work, and is raised.
pub fn run_with_callback<T: Send, Q: Send, R: Send>(
    py: Python<'_>,
    options: Options,
    work: impl FnOnce(&Supervisor<Q, R>) -> slidebase::Result<T> + Send,
    mut callback: impl FnMut(Python<'_>, Q) -> PyResult<R> + Send,
) -> PyResult<T> {
    let cancelled = Arc::new(AtomicBool::new(false));
    let flag = cancelled.clone();
    let options = options.on_progress(move |_| match flag.load(Ordering::Relaxed) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    });
    let ((questions, asked), (reply, replies)) = (mpsc::channel(), mpsc::channel());
    let supervisor =
        Supervisor { options, cancelled: cancelled.clone(), questions, replies: replies.into() };
    let mut serve = move || -> PyResult<()> {
        loop {
            match asked.recv_timeout(POLL_INTERVAL) {
                Ok(question) => drop(reply.send(Python::attach(|py| callback(py, question))?)),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    };
    py.detach(move || {
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || work(&supervisor))?;
            let served = serve();
            cancelled.store(true, Ordering::Relaxed);
            // Dropping `serve` closes both channels, so the work cannot wait for a reply.
            drop(serve);
            let outcome = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            served.and_then(|()| outcome.map_err(raise))
        })
    })
}
