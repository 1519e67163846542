//! Moves, and a sequence of them that sorts a board.

use smallvec::SmallVec;

use super::{Board, Direction, Shape};

/// One tile sliding into the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    tile: u8,
    from: u8,
    to: u8,
    shape: Shape,
}

impl Move {
    #[inline]
    pub(super) fn new(tile: u8, from: u8, to: u8, shape: Shape) -> Self {
        Self { tile, from, to, shape }
    }

    pub(crate) fn shape(self) -> Shape {
        self.shape
    }

    /// The tile that moves, by its usual number, from 1.
    pub fn number(self) -> u8 {
        self.tile + 1
    }

    /// The way that the tile goes, on a flat board.
    pub fn tile_direction(self) -> Option<Direction> {
        self.blank_direction().map(Direction::opposite)
    }

    /// The way that the blank goes, on a flat board.
    #[inline]
    pub fn blank_direction(self) -> Option<Direction> {
        (self.shape.depth() == 1).then(|| match i16::from(self.from) - i16::from(self.to) {
            1 => Direction::Right,
            -1 => Direction::Left,
            2.. => Direction::Down,
            _ => Direction::Up,
        })
    }

    /// The tile that moves, counted from 0.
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

/// Legal moves from a board, which in an answer end on the goal. It displays as the tiles that move.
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

    /// The answer that takes the blank through these cells, if its moves are legal and reach `end`.
    pub(crate) fn between(start: &Board, path: &[u8], end: &Board) -> Option<Self> {
        let slide = |board: Board, &cell: &u8| board.slide(*board.tiles().get(usize::from(cell))?);
        (path.iter().try_fold(*start, slide)? == *end).then(|| Self::new(*start, path))
    }

    /// The blank's cell after each move.
    pub(crate) fn path(&self) -> &[u8] {
        &self.path
    }

    /// The board after the last move.
    pub fn end(&self) -> Board {
        self.path.iter().fold(self.start, |board, &cell| board.with_blank_at(cell.into()))
    }

    /// The moves that lead back from the end to the start.
    pub(crate) fn reversed(&self) -> Self {
        let back = self.path.iter().rev().copied().chain([self.start.blank_cell() as u8]).skip(1);
        Self { start: self.end(), path: back.collect() }
    }

    /// These moves and then more, less any that the next undoes.
    pub(crate) fn then(&self, more: &[u8]) -> Self {
        let mut cells: Vec<u8> = vec![self.start.blank_cell() as u8];
        for &cell in self.path.iter().chain(more) {
            match cells[..] {
                [.., before, _] if before == cell => drop(cells.pop()),
                _ => cells.push(cell),
            }
        }
        Self::new(self.start, &cells[1..])
    }

    /// The moves after the first.
    pub(crate) fn tail(&self) -> Self {
        Self::new(
            self.boards().next().unwrap_or(self.start),
            self.path.get(1..).unwrap_or_default(),
        )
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
        let shape = self.start.shape();
        let mut tiles = self.start.all_tiles();
        let mut blank = self.start.blank_cell() as u8;
        // The blank itself is not moved: no move reads its cell, and each would wait for the last.
        self.path.iter().map(move |&cell| {
            let tile = tiles[usize::from(cell)];
            tiles[usize::from(blank)] = tile;
            Move::new(tile, cell, std::mem::replace(&mut blank, cell), shape)
        })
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
