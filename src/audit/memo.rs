//! An oracle that solves no board twice.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use crate::error::Result;
use crate::oracle::{Bounds, Oracle, Outcome, Stopped, Until};
use crate::puzzle::{Board, Puzzle, Solution};
use crate::system::lock;

/// Past so many boards it remembers no more.
const MOST: usize = 1 << 17;

pub(super) struct Memo<'a> {
    oracle: &'a dyn Oracle,
    known: Mutex<HashMap<Board, Bounds>>,
}

impl<'a> Memo<'a> {
    pub(super) fn new(oracle: &'a dyn Oracle) -> Self {
        Self { oracle, known: Mutex::default() }
    }

    /// A shortest answer. Above 16 cells it gives only one that is already proved.
    pub(super) fn shortest(&self, board: &Board) -> Result<Option<Solution>> {
        if !board.shape().is_large() {
            return self.solve(board);
        }
        Ok(lock(&self.known)
            .get(board)
            .filter(|bounds| bounds.is_proved())
            .map(|bounds| bounds.answer.clone()))
    }

    /// What it remembers of a board, if that is enough for a search `until`.
    fn recall(&self, board: &Board, until: Until<'_>) -> Option<Outcome> {
        let bounds = lock(&self.known).get(board).cloned()?;
        match until {
            _ if bounds.is_proved() => Some(Outcome::Shortest(bounds.answer)),
            Until::Enough { is_enough, .. } if is_enough(bounds.lower(), bounds.upper()) => {
                Some(Outcome::Bounded(bounds, Stopped::AsAsked))
            }
            _ => None,
        }
    }
}

impl Oracle for Memo<'_> {
    fn puzzle(&self) -> &Puzzle {
        self.oracle.puzzle()
    }

    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.oracle.visit_solutions(board, visit)
    }

    fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        self.search(board, Until::Proved)?.shortest()
    }

    fn search(&self, board: &Board, until: Until<'_>) -> Result<Outcome> {
        if let Some(outcome) = self.recall(board, until) {
            return Ok(outcome);
        }
        let outcome = self.oracle.search(board, until)?;
        let mut known = lock(&self.known);
        if known.len() < MOST
            && let Some(bounds) = outcome.clone().bounds()
        {
            known.insert(*board, bounds);
        }
        Ok(outcome)
    }
}
