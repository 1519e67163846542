//! A proof under way: its resources, its open heuristics, and the state that it saves.

use std::path::Path;

use super::checkpoint::Checkpoint;
use super::executor::Executor;
use super::heuristic::ProofHeuristic;
use super::iteration::{HeuristicKind, Iteration, Setup, Start};
use super::state::{Forecast, ProofState};
use crate::engine::files::Files;
use crate::engine::search::Visitor;
use crate::error::Result;
use crate::platform::Monitor;
use crate::puzzle::{Board, MoveOrder, Puzzle, Solution};

/// The puzzle and the resources that a proof works with.
#[derive(Clone, Copy)]
pub(crate) struct ProofContext<'a> {
    pub(crate) puzzle: &'a Puzzle,
    /// The heuristic that the proof uses after its first, short iterations.
    pub(crate) heuristic: HeuristicKind,
    pub(crate) files: &'a Files,
    pub(crate) checkpoint: Option<&'a Path>,
    pub(crate) executor: Option<&'a dyn Executor>,
}

impl<'a> ProofContext<'a> {
    fn checkpoint_of(&self, board: &'a Board) -> Option<Checkpoint<'a>> {
        self.checkpoint.map(|path| Checkpoint { path, board, goal: self.puzzle.goal() })
    }
}

/// The proof of one solvable board's distance. The bounds and the best answer are in `monitor`.
pub(crate) struct Proof<'a, 'w> {
    pub(super) context: ProofContext<'a>,
    pub(super) board: &'a Board,
    pub(super) monitor: &'a mut Monitor<'w>,
    /// The heuristic from the board, with the default partitions. It starts as linear conflicts,
    /// which need no file.
    pub(super) heuristic: ProofHeuristic,
    /// The last other setup that was prepared, with its heuristic.
    alternative: Option<(Setup, ProofHeuristic)>,
    pub(super) forecast: Forecast,
    /// The iterations that were begun and not ended.
    pub(super) iterations: Vec<Iteration>,
    /// The work done since the proof was started or resumed.
    pub(super) spent: u64,
    /// Whether a step was left out for lack of memory.
    pub(super) is_short_of_memory: bool,
}

impl<'a, 'w> Proof<'a, 'w> {
    /// Resumes from the checkpoint if that holds a state, and else from `state`.
    pub(crate) fn resume(
        context: ProofContext<'a>,
        board: &'a Board,
        monitor: &'a mut Monitor<'w>,
        state: ProofState,
    ) -> Result<Self> {
        let saved = context.checkpoint_of(board).map(|file| file.load()).transpose()?;
        let state = saved.flatten().unwrap_or(state);
        monitor.learn(state.lower_bound, state.answer.map(|path| Solution::new(*board, &path)));
        Ok(Self {
            context,
            board,
            monitor,
            heuristic: ProofHeuristic::linear_conflict(context.puzzle),
            alternative: None,
            forecast: state.forecast,
            iterations: state.iterations,
            spent: 0,
            is_short_of_memory: false,
        })
    }

    pub(crate) fn state(&self) -> ProofState {
        let lower_bound = self.monitor.lower_bound();
        let open = self.iterations.iter().filter(|iteration| iteration.plan().bound >= lower_bound);
        ProofState {
            lower_bound,
            answer: self.monitor.best().map(|best| best.path().to_vec()),
            iterations: open.cloned().collect(),
            forecast: self.forecast.clone(),
        }
    }

    /// Once the distance is proved, gives `visit` every shortest answer in this move order.
    pub(crate) fn list(&mut self, order: &MoveOrder, visit: &mut Visitor<'_>) -> Result<()> {
        let setup = Setup { start: Start::Board, ..self.forecast.setup() };
        let chosen = (setup.databases > 0).then(|| self.open_heuristic(setup)).transpose()?;
        let heuristic = chosen.as_ref().unwrap_or(&self.heuristic);
        heuristic.list(self.board, order, self.monitor, self.forecast.expected, visit)
    }

    /// Writes the checkpoint, if there is one. `running` is an iteration that is under way, and so
    /// is missing from `iterations`.
    pub(super) fn save(&self, running: Option<&Iteration>) -> Result<()> {
        let Some(checkpoint) = self.context.checkpoint_of(self.board) else { return Ok(()) };
        let mut state = self.state();
        state.iterations.extend(running.cloned());
        checkpoint.save(&state)
    }

    /// The upper bound minus the lower bound, or `u32::MAX` while there is no answer.
    pub(super) fn gap(&self) -> u32 {
        let upper = self.monitor.upper_bound();
        upper.map_or(u32::MAX, |upper| upper.saturating_sub(self.monitor.lower_bound()))
    }

    /// Opens the heuristic of a setup. The time that this takes does not count against a limit.
    pub(super) fn open_heuristic(&mut self, setup: Setup) -> Result<ProofHeuristic> {
        let ProofContext { puzzle, heuristic, files, .. } = self.context;
        let options = self.monitor.options;
        self.monitor.off_the_clock(|| {
            ProofHeuristic::open(heuristic, setup, self.board, puzzle, files, options)
        })
    }

    /// Makes sure that the heuristic of this setup is open.
    pub(super) fn prepare(&mut self, setup: Setup) -> Result<()> {
        if self.heuristic_of(setup).is_none() {
            self.alternative = Some((setup, self.open_heuristic(setup)?));
        }
        Ok(())
    }

    fn heuristic_of(&self, setup: Setup) -> Option<&ProofHeuristic> {
        match &self.alternative {
            Some((known, heuristic)) if *known == setup => Some(heuristic),
            _ => (setup == Setup::with_default_partitions(Start::Board)).then_some(&self.heuristic),
        }
    }

    /// The heuristic and the first board of a setup that is [prepared](Self::prepare).
    pub(super) fn heuristic_and_start(&self, setup: Setup) -> (&ProofHeuristic, &Board) {
        let heuristic = self.heuristic_of(setup).expect("`prepare` comes before every iteration");
        (heuristic, setup.start.ends(self.board, self.context.puzzle.goal()).0)
    }
}
