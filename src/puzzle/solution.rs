//! Moves, and a sequence of them that sorts a board.

use smallvec::SmallVec;

use super::Board;

/// One tile sliding into the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    tile: u8,
    from: u8,
    to: u8,
}

impl Move {
    #[inline]
    pub(super) fn new(tile: u8, from: u8, to: u8) -> Self {
        Self { tile, from, to }
    }

    /// The tile that moves.
    #[inline]
    pub fn tile(self) -> u8 {
        self.tile
    }

    /// The cell that the tile leaves, and the blank enters.
    #[inline]
    pub fn from_cell(self) -> usize {
        self.from.into()
    }

    /// The cell that the tile enters.
    #[inline]
    pub fn to_cell(self) -> usize {
        self.to.into()
    }
}

/// Moves that take a board to the goal. It displays as the tiles that move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    start: Board,
    /// The blank's cell after each move. Most paths need no allocation.
    path: SmallVec<[u8; 64]>,
}

impl Solution {
    #[inline]
    pub(crate) fn new(start: Board, path: &[u8]) -> Self {
        let path = SmallVec::from_slice(path);
        Self { start, path }
    }

    /// The board that it solves.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The number of moves.
    #[inline]
    pub fn len(&self) -> usize {
        self.path.len()
    }

    /// Whether the board is the goal already.
    pub fn is_empty(&self) -> bool {
        self.path.is_empty()
    }

    /// The moves, in order.
    #[inline]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        let mut board = self.start;
        self.path.iter().map(move |&cell| board.move_blank(cell.into()))
    }

    /// The board after each move, ending with the goal.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Board> {
        let mut board = self.start;
        self.path.iter().map(move |&cell| {
            board.move_blank(cell.into());
            board
        })
    }
}
