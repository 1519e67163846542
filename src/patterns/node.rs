//! A board as the search sees it.

use super::Patterns;
use super::pattern::Stand;
use crate::error::Result;
use crate::puzzle::{Board, MAX_CELLS};

/// The moves that a node remembers, at two bits each.
pub(super) const REMEMBERED: u8 = 31;

/// It has one or two views of two halves each.
#[derive(Clone, Copy)]
pub(super) struct Node<const VIEWS: usize> {
    /// Its first moves, from the top bits down, so that numbers sort as the move order does.
    pub(super) opening: u64,
    pub(super) state: u32,
    pub(super) blank: u8,
    /// The moves that it may still take.
    pub(super) budget: u8,
    /// Without padding, a node is copied whole.
    _filler: [u16; 3],
    pub(super) stands: [[Stand; 2]; VIEWS],
    pub(super) distances: [[u8; 2]; VIEWS],
}

impl<const VIEWS: usize> Node<VIEWS> {
    /// The node of a board, whose budget is its lower bound.
    pub(super) fn root(patterns: &Patterns, board: &Board) -> Result<Self> {
        let (mut stands, mut distances) = ([[Stand::default(); 2]; VIEWS], [[0; 2]; VIEWS]);
        let (goal, blank) = (patterns.puzzle.goal(), board.blank_cell());
        for (number, view) in patterns.views.iter().enumerate() {
            let mut cell_of_home = [0; MAX_CELLS];
            for (cell, &tile) in board.tiles().iter().enumerate() {
                let home = goal.cell_of(tile).unwrap_or_default();
                cell_of_home[usize::from(view.cells[home])] = view.cells[cell];
            }
            for (half, database) in view.halves.iter().enumerate() {
                let stand = database.pattern.stand(|home| cell_of_home[usize::from(home)]);
                stands[number][half] = stand;
                distances[number][half] = (database.distance(board, stand, view.cells[blank]))
                    .map_err(|fault| database.image.damaged(&patterns.puzzle, fault))?;
            }
        }
        let budget = distances
            .map(|[near, far]| near.saturating_add(far))
            .into_iter()
            .max()
            .unwrap_or_default();
        Ok(Self {
            opening: 0,
            state: blank as u32,
            blank: blank as u8,
            budget,
            _filler: [0; 3],
            stands,
            distances,
        })
    }

    /// The same board, as the start of a search.
    pub(super) fn afresh(self) -> Self {
        Self { opening: 0, state: self.blank.into(), ..self }
    }
}

/// Which neighbour the blank went to in move `depth` of an opening, counted from 0.
pub(super) fn way_at(opening: u64, depth: u8) -> usize {
    (opening >> (62 - 2 * depth) & 3) as usize
}
