//! Choosing how many boards the solver under test gets in one run.
//!
//! Each run costs a start-up, which favours large batches. A small batch shows a fault sooner, and
//! is cheaper to narrow down if it fails. So batches start at one board, and double while runs are
//! quick.

use std::time::Duration;

/// Batches grow until they take this long, beyond the solver's start-up.
const TARGET_TIME: Duration = Duration::from_secs(1);
/// The share of the remaining time budget that one run aims at. A run that the budget cuts short
/// loses all of its answers.
const SHARE_OF_BUDGET: f64 = 0.25;

pub(super) struct BatchSize {
    size: usize,
    max_size: usize,
    /// The time of the quickest run so far. What a run takes beyond that is counted as work.
    quickest: Duration,
    /// An estimate of what a run takes however few boards it has, from the runs with several
    /// boards.
    pub(super) start_up: Duration,
}

impl BatchSize {
    pub(super) fn new(max_size: usize) -> Self {
        Self { size: 1, max_size, quickest: Duration::MAX, start_up: Duration::ZERO }
    }

    pub(super) fn get(&self) -> usize {
        self.size.min(self.max_size)
    }

    pub(super) fn go_to_full_size(&mut self) {
        self.size = self.max_size;
    }

    pub(super) fn start_over(&mut self) {
        self.size = 1;
    }

    /// Limits all later batches to half the size of one that timed out with this many `boards`.
    pub(super) fn stay_below(&mut self, boards: usize) {
        self.max_size = self.max_size.min(boards / 2).max(1);
    }

    /// Adapts the size to a run that answered `boards` boards, and was charged `time`.
    pub(super) fn learn(&mut self, boards: usize, time: Duration) {
        self.quickest = self.quickest.min(time);
        let working = time - self.quickest;
        if boards > 1 {
            let per_board = working / (boards as u32 - 1);
            self.start_up = self.start_up.max(self.quickest.saturating_sub(per_board));
        }
        if working < TARGET_TIME {
            self.size = self.size.max(2 * boards);
        } else if working > 2 * TARGET_TIME {
            self.size = boards.div_ceil(2);
        }
    }

    /// Keeps the next run well within what is `left` of the time budget, as `boards` boards have
    /// taken `time` on the clock.
    pub(super) fn fit_budget(&mut self, boards: usize, time: Duration, left: Duration) {
        let affordable = boards as f64 * left.div_duration_f64(time) * SHARE_OF_BUDGET;
        self.size = self.size.min(affordable as usize).max(1);
    }
}
