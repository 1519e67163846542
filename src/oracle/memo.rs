//! An oracle that solves no board twice.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::{Bounds, Oracle};
use crate::error::Result;
use crate::puzzle::{Board, Puzzle, Solution};
use crate::system::lock;

/// Past so many boards it remembers no more.
const MOST: usize = 1 << 17;

pub(crate) struct Memo<'a> {
    oracle: &'a dyn Oracle,
    known: Mutex<HashMap<Board, Bounds>>,
}

impl<'a> Memo<'a> {
    pub(crate) fn new(oracle: &'a dyn Oracle) -> Self {
        Self { oracle, known: Mutex::default() }
    }

    /// A shortest answer. Above 16 cells it gives only one that is already proved.
    pub(crate) fn shortest(&self, board: &Board) -> Result<Option<Solution>> {
        if !board.shape().is_large() {
            return self.solve(board);
        }
        Ok(lock(&self.known)
            .get(board)
            .filter(|bounds| bounds.is_proved())
            .map(|bounds| bounds.answer.clone()))
    }

    fn recall(
        &self,
        board: &Board,
        is_enough: impl Fn(&Bounds) -> bool,
        find: impl FnOnce() -> Result<Option<Bounds>>,
    ) -> Result<Option<Bounds>> {
        if let Some(bounds) =
            lock(&self.known).get(board).filter(|bounds| bounds.is_proved() || is_enough(bounds))
        {
            return Ok(Some(bounds.clone()));
        }
        let (found, mut known) = (find()?, lock(&self.known));
        if known.len() < MOST {
            known.extend(found.clone().map(|bounds| (*board, bounds)));
        }
        Ok(found)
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
        let bounds =
            self.recall(board, |_| false, || Ok(self.oracle.solve(board)?.map(Bounds::exact)))?;
        Ok(bounds.map(|bounds| bounds.answer))
    }

    fn narrow(
        &self,
        board: &Board,
        known: Option<&Solution>,
        is_enough: &dyn Fn(u32, u32) -> bool,
    ) -> Result<Option<Bounds>> {
        self.recall(
            board,
            |bounds| is_enough(bounds.lower(), bounds.upper()),
            || self.oracle.narrow(board, known, is_enough),
        )
    }
}
