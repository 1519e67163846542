//! The boards nearest to the goal, listed by a plain breadth-first search.

use crate::error::Result;
use crate::puzzle::{Board, Neighbours, Puzzle};
use crate::system::memory;

pub(super) struct Levels {
    puzzle: Puzzle,
    /// The ranks at each distance so far, in order.
    ranks: Vec<Vec<u64>>,
}

impl Levels {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self { puzzle: *puzzle, ranks: vec![vec![puzzle.goal().rank()]] }
    }

    /// The ranks at each distance up to `last`, unless one before that has more than `limit`.
    pub(super) fn up_to(&mut self, last: u32, limit: usize) -> Result<Option<&[Vec<u64>]>> {
        for distance in 0..last as usize {
            if self.ranks[distance].len() > limit {
                return Ok(None);
            }
            if distance + 1 == self.ranks.len() {
                memory::require(64 * self.ranks[distance].len() as u64)?;
                self.ranks.push(self.after(distance));
            }
        }
        Ok(Some(&self.ranks[..=last as usize]))
    }

    /// Every neighbour of a level is in the one before it or the one after.
    fn after(&self, distance: usize) -> Vec<u64> {
        let (shape, neighbours) = (self.puzzle.shape(), &Neighbours::new(self.puzzle.shape()));
        let around = |&rank: &u64| {
            let board = Board::unranked(shape, rank);
            neighbours.of(board.blank_cell()).map(move |cell| board.with_blank_at(cell).rank())
        };
        let before = &self.ranks[distance.saturating_sub(1)];
        let is_new = |rank: &u64| before.binary_search(rank).is_err();
        let mut next: Vec<u64> =
            self.ranks[distance].iter().flat_map(around).filter(is_new).collect();
        next.sort_unstable();
        next.dedup();
        next
    }
}
