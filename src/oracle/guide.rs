//! What guides the search in a large box: pattern databases, or figures that need no file.

use std::ops::ControlFlow;

use crate::error::Result;
use crate::patterns::Patterns;
use crate::proof::pass::GuideKind;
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

    pub(super) fn kind(&self) -> GuideKind {
        if self.has_databases() { GuideKind::Patterns } else { GuideKind::Lines }
    }

    /// The work of a node, where one without databases is 1.
    pub(super) fn work_a_node(&self) -> u64 {
        if self.has_databases() { 3 } else { 1 }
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

    /// The databases rank a narrow beam, whose answer the wide ones must beat. For the same time,
    /// the rank without them finds shorter answers.
    pub(super) fn beam(&self, board: &Board, beam: Beam<'_>) -> Result<Solution> {
        let patterns = match self {
            Self::Lines(_, puzzle) => return quick::both_ways(puzzle, board, beam),
            Self::Patterns(patterns) => patterns,
        };
        let path = patterns.beam(board, Beam { width: beam.width.div_ceil(8), ..beam })?;
        let first = rows::finish(&Solution::new(*board, &path), patterns.puzzle().goal());
        let most_moves = beam.most_moves.min((first.len() as u32).saturating_sub(2));
        let second = quick::both_ways(patterns.puzzle(), board, Beam { most_moves, ..beam })?;
        Ok(if second.len() < first.len() { second } else { first })
    }
}
