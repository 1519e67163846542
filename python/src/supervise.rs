//! Long work runs on a thread of its own, without the GIL. The calling thread meanwhile watches for
//! Ctrl-C and runs the user's callbacks, as only it can.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use slidebase::{Error, Options};

use crate::convert::raise;

const GLANCE: Duration = Duration::from_millis(50);

/// What the work has of its supervisor.
pub struct Line<Q = (), R = ()> {
    /// They cancel the work after Ctrl-C.
    pub options: Options,
    cancelled: Arc<AtomicBool>,
    questions: Sender<Q>,
    replies: Mutex<Receiver<R>>,
}

impl<Q, R> Line<Q, R> {
    /// The callback's reply.
    pub fn ask(&self, question: Q) -> slidebase::Result<R> {
        self.questions
            .send(question)
            .ok()
            .and_then(|()| self.replies.lock().ok()?.recv().ok())
            .ok_or(Error::Cancelled)
    }

    /// An error after Ctrl-C.
    pub fn go_on(&self) -> slidebase::Result<()> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}

pub fn run<T: Send>(
    py: Python<'_>,
    options: Options,
    work: impl FnOnce(&Line) -> slidebase::Result<T> + Send,
) -> PyResult<T> {
    run_with_callback(py, options, work, |_, _| Ok(()))
}

/// An exception from `callback` cancels the work, and is raised.
pub fn run_with_callback<T: Send, Q: Send, R: Send>(
    py: Python<'_>,
    options: Options,
    work: impl FnOnce(&Line<Q, R>) -> slidebase::Result<T> + Send,
    mut callback: impl FnMut(Python<'_>, Q) -> PyResult<R> + Send,
) -> PyResult<T> {
    let cancelled = Arc::new(AtomicBool::new(false));
    let flag = cancelled.clone();
    let options = options.on_progress(move |_| match flag.load(Ordering::Relaxed) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    });
    let ((questions, asked), (reply, replies)) = (mpsc::channel(), mpsc::channel());
    let line = Line { options, cancelled: cancelled.clone(), questions, replies: replies.into() };
    let mut serve = move || -> PyResult<()> {
        loop {
            match asked.recv_timeout(GLANCE) {
                Ok(question) => drop(reply.send(Python::attach(|py| callback(py, question))?)),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    };
    py.detach(move || {
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || work(&line))?;
            let served = serve();
            cancelled.store(true, Ordering::Relaxed);
            // That hangs up, so the work cannot wait for a reply.
            drop(serve);
            let outcome = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            served.and_then(|()| outcome.map_err(raise))
        })
    })
}
