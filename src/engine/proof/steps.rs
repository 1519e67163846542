//! The steps that a proof can take: an iteration, a beam search, or a comparison of the two ends.

use super::iteration::{Iteration, Plan, Setup};
use super::running::Proof;
use super::units::UnitSearch;
use crate::engine::beam::{self, Beam};
use crate::engine::search::{GROWTH, WorkUnit};
use crate::error::{Error, Result};
use crate::puzzle::Solution;

/// A narrower beam stalls too often.
const MIN_WIDTH: u64 = 4;
/// A beam of up to this width is over before another thread could help.
const MAX_SERIAL_WIDTH: usize = 256;
/// The least length that the work of a beam is reckoned for. A short answer has few boards on its
/// way, so a wider beam would gain nothing.
const MIN_MOVES: u32 = 96;
/// The work of the two beams per depth and per unit of width, in a flat shape.
const WORK_PER_FLAT_MOVE: u64 = 80;
/// The same work in a layered shape.
const WORK_PER_LAYERED_MOVE: u64 = 96;
/// The factor by which the forecast grows when an iteration is given up.
const GROWTH_AFTER_GIVING_UP: u64 = 4;

impl Proof<'_, '_> {
    /// Repeats the last iteration but one from both ends, and lets new iterations start from
    /// whichever was cheaper. The two ends often differ by a factor of several.
    pub(super) fn compare_ends(&mut self) -> Result<()> {
        let present = self.forecast.setup();
        let other = Setup { start: present.start.other(), ..present };
        let present_nodes = self.trial(present, u64::MAX)?;
        let other_nodes = match self.trial(other, present_nodes) {
            // The proof can do without the databases for the other end.
            Err(Error::NotEnoughMemory { .. }) => u64::MAX,
            nodes => nodes?,
        };
        self.forecast.start = Some(present.start);
        if other_nodes < present_nodes {
            self.forecast.change_end(other.start, other_nodes, present_nodes);
        }
        Ok(())
    }

    /// The nodes of the last iteration but one under this setup. It gives up after `max_nodes`.
    fn trial(&mut self, setup: Setup, max_nodes: u64) -> Result<u64> {
        self.prepare(setup)?;
        let bound = self.monitor.lower_bound().saturating_sub(4);
        let expected = self.forecast.expected / GROWTH.pow(2);
        let unit = WorkUnit { expected, ..WorkUnit::whole(bound, max_nodes) };
        let (heuristic, start) = self.heuristic_and_start(setup);
        let result = heuristic.search(start, unit, &mut || self.monitor.poll().map(|()| true))?;
        self.monitor.count(result.nodes);
        Ok(result.nodes)
    }

    /// Runs the iteration at the lower bound. Returns whether it found an answer or proved that
    /// there is none, within about `max_nodes`.
    pub(super) fn run_iteration(&mut self, max_nodes: u64) -> Result<bool> {
        let mut iteration = self.take_due_iteration();
        let nodes_before = iteration.nodes();
        let mut answer: Option<Solution> = None;
        let ended = self
            .prepare(iteration.plan().setup)
            .and_then(|()| UnitSearch::new(self, &mut iteration, &mut answer, max_nodes).run());
        self.monitor.count(iteration.nodes() - nodes_before);
        let is_settled = answer.is_some() || iteration.is_exhausted();
        self.monitor.learn(0, answer);
        if let Err(error) = ended {
            self.iterations.push(iteration);
            return Err(error);
        }

        let nodes = iteration.nodes();
        self.spent =
            self.spent.saturating_add(nodes.saturating_mul(self.heuristic.work_per_node()));
        let mut proved = iteration.plan().bound;
        let forecast = &mut self.forecast;
        if iteration.is_exhausted() {
            let growth = nodes.checked_div(forecast.last).unwrap_or(GROWTH);
            forecast.expected = nodes.saturating_mul(growth.clamp(GROWTH / 2, 2 * GROWTH));
            forecast.last = nodes;
            // Every answer has the same parity.
            proved += 2;
        } else if !is_settled {
            forecast.expected = forecast.expected.max(nodes).saturating_mul(GROWTH_AFTER_GIVING_UP);
        }
        self.monitor.raise(proved)?;
        self.save(None).map(|()| is_settled)
    }

    /// Takes the iteration at the lower bound: one that was begun with this heuristic, or else a
    /// new one.
    fn take_due_iteration(&mut self) -> Iteration {
        if let Some(place) = self.begun_iteration() {
            return self.iterations.remove(place);
        }
        let bound = self.monitor.lower_bound();
        Iteration::new(Plan::new(
            self.heuristic.kind(),
            self.forecast.setup(),
            bound,
            self.forecast.expected,
        ))
    }

    /// The index in `iterations` of the one that is due, if it has been begun.
    pub(super) fn begun_iteration(&self) -> Option<usize> {
        let due = (self.heuristic.kind(), self.monitor.lower_bound());
        self.iterations
            .iter()
            .position(|iteration| (iteration.plan().heuristic, iteration.plan().bound) == due)
    }

    /// Fixes the plan of the iteration that is due, without running it.
    pub(super) fn begin_iteration(&mut self) {
        let iteration = self.take_due_iteration();
        self.iterations.push(iteration);
    }

    /// The work of a beam of width 1, which runs from both ends.
    fn work_per_width(&self) -> u64 {
        // A beam goes about as deep as the best answer is long.
        let twice_lower = self.monitor.lower_bound().saturating_mul(2);
        let moves = self.monitor.upper_bound().unwrap_or(twice_lower);
        let work_per_move = match self.board.shape().depth() {
            1 => WORK_PER_FLAT_MOVE,
            _ => WORK_PER_LAYERED_MOVE,
        };
        work_per_move * u64::from(moves.max(MIN_MOVES))
    }

    pub(super) fn work_of_width(&self, width: usize) -> u64 {
        width as u64 * self.work_per_width()
    }

    /// Looks for a shorter answer with about this much work. A beam that is too wide for the memory
    /// is left out, since the bounds hold without it.
    pub(super) fn run_beam(&mut self, work: u64) -> Result<()> {
        let width = (work / self.work_per_width()).clamp(MIN_WIDTH, Beam::MAX_WIDTH as u64);
        let found = match self.beam_on_idle_threads(width as usize) {
            Err(Error::NotEnoughMemory { .. }) => None,
            found => Some(found?),
        };
        self.forecast.beam_work = self.forecast.beam_work.max(work);
        self.spent = self.spent.saturating_add(work);
        self.is_short_of_memory |= found.is_none();
        found.map_or(Ok(()), |answer| self.monitor.offer(answer))
    }

    fn beam_on_idle_threads(&self, width: usize) -> Result<Solution> {
        let options = self.monitor.options;
        let threads = if width > MAX_SERIAL_WIDTH { options.thread_count() } else { 0 };
        let budget = self.context.files.threads();
        let helpers: Vec<_> = std::iter::from_fn(|| budget.occupy_idle(threads)).collect();
        let puzzle = self.context.puzzle;
        let beam = Beam::new(self.board.shape(), width, self.monitor);
        if helpers.is_empty() {
            return beam::both_ways(puzzle, self.board, beam);
        }
        let pool = options.clone().threads(helpers.len() + 1).pool();
        pool.install(|| beam::both_ways(puzzle, self.board, beam.shared()))
    }
}
