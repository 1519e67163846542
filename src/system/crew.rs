//! The threads that the searches of one solver share. A batch has one on each board, and a hard
//! board gets those that fall idle.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::threads::join;
use crate::error::Result;

#[derive(Default)]
pub(crate) struct Crew {
    busy: AtomicUsize,
}

/// Counts a thread as busy while it lives.
pub(crate) struct Hand<'a>(&'a Crew);

impl Crew {
    /// For the calling thread.
    pub(crate) fn enlist(&self) -> Hand<'_> {
        self.busy.fetch_add(1, Relaxed);
        Hand(self)
    }

    pub(crate) fn enlist_if_fewer_than(&self, threads: usize) -> Option<Hand<'_>> {
        let one_more = |busy: usize| (busy < threads).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Hand(self))
    }

    /// Runs `work` on the calling thread. Whenever that calls its argument, each idle thread starts
    /// on `work` too.
    pub(crate) fn share(
        &self,
        threads: usize,
        work: impl Fn(&mut dyn FnMut()) -> Result<()> + Sync,
    ) -> Result<()> {
        thread::scope(|scope| {
            let (mut helpers, work) = (Vec::new(), &work);
            let outcome = work(&mut || {
                while let Some(hand) = self.enlist_if_fewer_than(threads)
                    && let Ok(helper) = thread::Builder::new().spawn_scoped(scope, move || {
                        let _busy = hand;
                        work(&mut || ())
                    })
                {
                    helpers.push(helper);
                }
            });
            helpers.into_iter().fold(outcome, |outcome, helper| outcome.and(join(helper)))
        })
    }
}

impl Drop for Hand<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}
