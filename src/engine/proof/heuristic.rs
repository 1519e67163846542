//! One interface to the two heuristics of a proof: linear conflicts and pattern databases.

use std::ops::ControlFlow;

use super::iteration::{HeuristicKind, Setup, Start};
use crate::engine::files::Files;
use crate::engine::linear_conflict::LinearConflictSearch;
use crate::engine::pattern_db::{HAS_EXTRAS, PatternSize, Patterns, max_extra_databases};
use crate::engine::search::{ShouldContinue, UnitResult, Visitor, WorkUnit};
use crate::error::Result;
use crate::platform::{Monitor, Options, Stage};
use crate::puzzle::{Board, MoveOrder, Neighbours, Puzzle, Solution};

/// A heuristic towards one goal, with the search that uses it.
pub(super) enum ProofHeuristic {
    LinearConflict(Box<LinearConflictSearch>, Puzzle),
    Patterns(Box<Patterns>),
}

impl ProofHeuristic {
    pub(super) fn linear_conflict(puzzle: &Puzzle) -> Self {
        Self::LinearConflict(
            LinearConflictSearch::new(puzzle, Neighbours::new(puzzle.shape())).into(),
            *puzzle,
        )
    }

    /// Opens the heuristic of a setup, for the proof of `board`. Any databases that are missing are
    /// built first.
    pub(super) fn open(
        kind: HeuristicKind,
        setup: Setup,
        board: &Board,
        puzzle: &Puzzle,
        files: &Files,
        options: &Options,
    ) -> Result<Self> {
        let (from, towards) = match setup.start {
            Start::Board => (board, *puzzle),
            Start::Goal => (puzzle.goal(), Puzzle::with_goal(*board)),
        };
        if kind == HeuristicKind::LinearConflict {
            return Ok(Self::linear_conflict(&towards));
        }
        let mut patterns = files.patterns(&towards, PatternSize::Small, options)?;
        if HAS_EXTRAS && setup.databases > 0 {
            let databases = setup.databases.min(max_extra_databases(puzzle.shape(), options));
            let poll = &|built| options.report(Stage::Searching, built as u64, databases as u64);
            let extras = files.databases().extras(puzzle, databases, options, poll)?;
            patterns = patterns.with_choice(&extras, from)?;
        }
        Ok(Self::Patterns(patterns.into()))
    }

    pub(super) fn kind(&self) -> HeuristicKind {
        match self {
            Self::LinearConflict(..) => HeuristicKind::LinearConflict,
            Self::Patterns(_) => HeuristicKind::Patterns,
        }
    }

    /// The work that one node of an iteration counts as.
    pub(super) fn work_per_node(&self) -> u64 {
        match self {
            Self::LinearConflict(..) => 1,
            Self::Patterns(_) => 3,
        }
    }

    pub(super) fn estimate(&self, board: &Board) -> Result<u32> {
        match self {
            Self::LinearConflict(search, _) => Ok(search.estimate(board)),
            Self::Patterns(patterns) => patterns.estimate(board),
        }
    }

    /// Searches one work unit, up to its first answer.
    pub(super) fn search(
        &self,
        board: &Board,
        unit: WorkUnit,
        should_continue: &mut ShouldContinue<'_>,
    ) -> Result<UnitResult> {
        match self {
            Self::LinearConflict(search, _) => {
                search.search(board, unit, should_continue, &mut |_| ControlFlow::Break(()))
            }
            Self::Patterns(patterns) => patterns.search_unit(board, unit, should_continue),
        }
    }

    /// Gives `visit` the shortest answers in this move order, by one iteration at the distance that
    /// `monitor` holds as proved. `expected` is a guess at that iteration's nodes.
    pub(super) fn list(
        &self,
        board: &Board,
        order: &MoveOrder,
        monitor: &mut Monitor<'_>,
        expected: u64,
        visit: &mut Visitor<'_>,
    ) -> Result<()> {
        match self {
            Self::Patterns(patterns) => {
                let ordered = patterns.clone().with_move_order(order)?;
                ordered.deepen(board, monitor, expected, &mut |_, _| Ok(()), visit)
            }
            Self::LinearConflict(_, puzzle) => {
                let search =
                    LinearConflictSearch::new(puzzle, Neighbours::ordered(board.shape(), order)?);
                let result = search.search(
                    board,
                    WorkUnit::whole(monitor.lower_bound(), u64::MAX),
                    &mut || monitor.poll().map(|()| true),
                    &mut |path| visit(Solution::new(*board, path)),
                )?;
                monitor.count(result.nodes);
                Ok(())
            }
        }
    }
}
