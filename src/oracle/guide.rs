//! What guides the search in a large box: pattern databases, or figures that need no file.

use std::ops::ControlFlow;

use crate::error::Result;
use crate::patterns::Patterns;
use crate::puzzle::{Board, Neighbours, Puzzle, Solution};
use crate::quick::{self, Lines, rows};
use crate::search::{Beam, Finding, GoOn, Part};

pub(super) enum Guide {
    Lines(Box<Lines>, Puzzle),
    Patterns(Box<Patterns>),
}

impl Guide {
    pub(super) fn lines(puzzle: &Puzzle) -> Self {
        Self::Lines(Lines::new(puzzle, Neighbours::new(puzzle.shape())).into(), *puzzle)
    }

    pub(super) fn has_databases(&self) -> bool {
        matches!(self, Self::Patterns(_))
    }

    /// Work is counted in the time of one node without databases. This is what a node of a pass
    /// takes, and what a board takes for each move that a beam of width 1 makes.
    pub(super) fn work(&self) -> [u64; 2] {
        if self.has_databases() { [2, 9] } else { [1, 12] }
    }

    pub(super) fn estimate(&self, board: &Board) -> Result<u32> {
        match self {
            Self::Lines(lines, _) => Ok(lines.estimate(board)),
            Self::Patterns(patterns) => patterns.estimate(board),
        }
    }

    pub(super) fn search(
        &self,
        board: &Board,
        part: Part,
        go_on: &mut GoOn<'_>,
    ) -> Result<Finding> {
        match self {
            Self::Lines(lines, _) => {
                lines.search(board, part, go_on, &mut |_| ControlFlow::Break(()))
            }
            Self::Patterns(patterns) => patterns.search_part(board, part, go_on),
        }
    }

    pub(super) fn beam(&self, board: &Board, beam: Beam<'_>) -> Result<Solution> {
        match self {
            Self::Lines(_, puzzle) => quick::both_ways(puzzle, board, beam),
            Self::Patterns(patterns) => Ok(rows::finish(
                &Solution::new(*board, &patterns.beam(board, beam)?),
                patterns.puzzle().goal(),
            )),
        }
    }
}
