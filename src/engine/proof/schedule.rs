//! Which step a proof takes next, and how much work that step gets.
//!
//! ```text
//! if the proof is new:
//!     run short iterations with linear conflicts, which settle a board near its goal
//! open the proof's own heuristic
//! if until is Effort or Enough:
//!     for each round of the effort (1 for Enough), each with more work than the last:
//!         run a beam
//!         run iterations: many if they are likely to close the gap, and else a few
//!     if until is Effort: stop
//! if no sizeable beam has run: run some more short iterations
//! repeat:
//!     if the next iteration is far more work than the widest beam so far:
//!         run a wider beam
//!     else:
//!         once the iterations are long, compare the two ends
//!         build more databases, if the iterations that are left will repay them,
//!             and then compare the ends again
//!         run the next iteration
//! ```
//!
//! The proof ends as soon as its bounds meet, or satisfy [`Until::Enough`].

use super::iteration::{HeuristicKind, Setup, Start};
use super::running::Proof;
use super::state::Forecast;
use crate::engine::beam::{self, Beam};
use crate::engine::pattern_db::PatternSize;
use crate::engine::search::GROWTH;
use crate::engine::until::{Stopped, Until};
use crate::error::{Error, Result};

/// The work of effort 1, which takes two cores about a second.
const WORK_PER_EFFORT: u64 = 225_000_000;
/// More work than this would take centuries, and sums of it would overflow.
const MAX_WORK: f64 = 1e18;
/// The work that settles a board near its goal, before any file is opened.
const FIRST_WORK: u64 = 1 << 15;
/// Iterations that can close the gap get up to this many times the work of the beam before them.
const ITERATION_TO_BEAM_RATIO: u64 = 12;
/// A wider beam takes gigabytes, which only an effort may ask for.
const MAX_PROOF_WIDTH: usize = 1 << 20;
/// Iterations that cannot close the gap get the work of the beam before them, divided by this.
const FUTILE_ITERATIONS_DIVISOR: u64 = 64;
/// Without databases, iterations never close a wider gap between the bounds.
const HOPELESS_GAP: u32 = 24;
/// With a hopeless gap, an iteration is given up at this many times its forecast, so that a wider
/// beam can run.
const MAX_OVERRUN: u64 = 16;
/// The expected nodes of an iteration above which it pays to compare the two ends first.
const COMPARE_ENDS_ABOVE: u64 = 1 << 19;

impl Proof<'_, '_> {
    /// Searches until the bounds meet or `until` is reached. Returns why it stopped, which matters
    /// only if a gap is left. The checkpoint is brought up to date even after an error.
    pub(crate) fn run(&mut self, until: Until<'_>) -> Result<Stopped> {
        let _busy = self.context.files.threads().occupy();
        let ended = self.run_steps(until);
        self.save(None)?;
        ended?;
        Ok(if self.is_short_of_memory { Stopped::ShortOfMemory } else { Stopped::AsAsked })
    }

    fn run_steps(&mut self, until: Until<'_>) -> Result<()> {
        self.monitor.raise(self.heuristic.estimate(self.board)?)?;
        if self.forecast == Forecast::default() {
            self.prove_within(FIRST_WORK)?;
            if self.is_over(until) {
                return Ok(());
            }
            if self.context.heuristic != self.heuristic.kind() {
                self.forecast = Forecast::default();
            }
        }
        self.switch_heuristic()?;

        match until {
            Until::Effort(effort) => return self.spend(effort, until),
            Until::Enough { .. } => self.spend(1.0, until)?,
            _ => {}
        }
        // Even if the bounds are enough already, the exact distance says more where it is cheap.
        if self.forecast.beam_work < WORK_PER_EFFORT / 512 {
            self.prove_within(8 * FIRST_WORK)?;
        }
        while !self.is_over(until) {
            self.step_towards_proof()?;
        }
        Ok(())
    }

    fn is_over(&self, until: Until<'_>) -> bool {
        match (until, self.monitor.upper_bound()) {
            _ if self.gap() == 0 => true,
            (Until::Enough { is_enough, .. }, Some(upper)) => {
                is_enough(self.monitor.lower_bound(), upper)
            }
            _ => false,
        }
    }

    /// Switches from linear conflicts to the heuristic that the context asks for.
    fn switch_heuristic(&mut self) -> Result<()> {
        let kind = self.context.heuristic;
        if self.forecast.heuristic != kind {
            let Forecast { expected, beam_work, .. } = self.forecast;
            self.forecast =
                Forecast { heuristic: kind, expected, beam_work, ..Forecast::default() };
        }
        if self.heuristic.kind() != kind {
            if !self.context.files.has_open(self.context.puzzle, PatternSize::Small) {
                // The databases may take a while to build, so the listener gets an answer first.
                self.monitor.preview(beam::first_answer(self.context.puzzle, self.board)?)?;
            }
            self.heuristic = self.open_heuristic(Setup::with_default_partitions(Start::Board))?;
            self.monitor.raise(self.heuristic.estimate(self.board)?)?;
        }
        self.save(None)
    }

    /// Spends an effort on ever wider beams, each followed by some iterations.
    fn spend(&mut self, effort: f64, until: Until<'_>) -> Result<()> {
        for (work, divisor) in rounds((effort * WORK_PER_EFFORT as f64).min(MAX_WORK) as u64) {
            if !self.is_over(until) {
                self.run_round(work, divisor)?;
            }
        }
        Ok(())
    }

    /// Runs one beam with about `work / divisor`, and then iterations.
    fn run_round(&mut self, work: u64, divisor: u64) -> Result<()> {
        // A sixteenth is kept back for the iterations.
        let for_beam = work.saturating_sub(self.spent) / divisor * 15 / 16;
        let max_beam_work = self.work_of_width(Beam::MAX_WIDTH);
        // Once the widest beam has run, it would only find the same answer again.
        let beam_work =
            if self.forecast.beam_work < max_beam_work { for_beam.min(max_beam_work) } else { 0 };
        if beam_work > 0 || self.monitor.best().is_none() {
            self.run_beam(beam_work)?;
        }

        // A later beam is likely to shorten the answer, and each two moves save an iteration.
        let saved_iterations = if divisor > 1 { 3 } else { 1 };
        let more_iterations = self.gap().div_ceil(2).saturating_sub(saved_iterations);
        let to_close =
            self.next_iteration_work().saturating_mul(GROWTH.saturating_pow(more_iterations));
        let ample = (work / divisor).saturating_mul(ITERATION_TO_BEAM_RATIO).min(work / 3);
        let for_iterations =
            if to_close < ample { ample } else { beam_work / FUTILE_ITERATIONS_DIVISOR };
        self.prove_within(for_iterations.max(for_beam - beam_work))
    }

    /// Runs the iterations that this much work is likely to finish.
    fn prove_within(&mut self, work: u64) -> Result<()> {
        let end = self.spent.saturating_add(work);
        while self.gap() > 0 && self.spent.saturating_add(self.next_iteration_work()) < end {
            match self.run_iteration((end - self.spent) / self.heuristic.work_per_node()) {
                Ok(true) => {}
                // The bounds so far hold without this iteration.
                Err(Error::NotEnoughMemory { .. }) => {
                    self.is_short_of_memory = true;
                    break;
                }
                ended => return ended.map(drop),
            }
        }
        Ok(())
    }

    /// Runs a beam if the iterations have outgrown the widest one so far, and else the next
    /// iteration.
    fn step_towards_proof(&mut self) -> Result<()> {
        let is_hopeless =
            self.gap() > HOPELESS_GAP && self.heuristic.kind() == HeuristicKind::LinearConflict;
        let for_beam =
            self.next_iteration_work() / if is_hopeless { 1 } else { ITERATION_TO_BEAM_RATIO };
        let for_beam = for_beam.min(self.work_of_width(MAX_PROOF_WIDTH));
        if for_beam > self.forecast.beam_work.saturating_mul(2).max(FIRST_WORK) {
            return self.run_beam(for_beam);
        }
        let expected = self.forecast.expected;
        if self.forecast.start.is_none() && expected > COMPARE_ENDS_ABOVE {
            self.compare_ends()?;
        }
        self.widen_choice()?;
        let overrun = expected.max(FIRST_WORK).saturating_mul(MAX_OVERRUN);
        self.run_iteration(if is_hopeless { overrun } else { u64::MAX }).map(drop)
    }

    fn next_iteration_work(&self) -> u64 {
        self.forecast.expected.saturating_mul(self.heuristic.work_per_node())
    }
}

/// The rounds in which `work` is spent. Each is a total, and the divisor that gives the round's
/// share of it.
///
/// Up to effort 1 there are three rounds, and the first is over in a millisecond. A greater effort
/// begins with the same three, so it never does worse than the default. Each of its further rounds
/// is 8 times the last, so that a search that is stopped has an answer that is worth its time.
fn rounds(work: u64) -> impl Iterator<Item = (u64, u64)> {
    let first = [1024, 32, 1].map(|divisor| (work.min(WORK_PER_EFFORT), divisor));
    let is_worth_it = |&divisor: &u64| {
        work / divisor > if divisor == 1 { WORK_PER_EFFORT } else { 2 * WORK_PER_EFFORT }
    };
    let divisors = std::iter::successors(Some(1), |divisor| Some(divisor * 8));
    let further: Vec<u64> = divisors.take_while(is_worth_it).collect();
    first.into_iter().chain(further.into_iter().rev().map(move |divisor| (work, divisor)))
}
