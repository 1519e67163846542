//! One arrangement of the tiles.

use super::{MAX_CELLS, Move, Shape, lehmer};

/// The tiles in a box: a permutation of `0..cells`, in which **the highest is the blank**.
///
/// Tile 0 is written `A` or `1`. A board parses from any form that people type, and orders by
/// its Lehmer rank.
///
/// ```
/// let board: slidebase::Board = "1 2 3/4 0 5".parse()?;
/// assert_eq!(board.tiles(), [0, 1, 2, 3, 5, 4]);
/// assert_eq!((board.blank_cell(), board.rank()), (4, 1));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    shape: Shape,
    /// Zero past the last cell.
    tiles: [u8; MAX_CELLS],
    blank: u8,
}

impl Board {
    /// The box that it fills.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile in each cell.
    #[inline]
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.shape.cells()]
    }

    /// The cell that holds the blank.
    #[inline]
    pub fn blank_cell(&self) -> usize {
        self.blank.into()
    }

    /// Its Lehmer rank among all permutations, the unsolvable ones too.
    #[inline]
    pub fn rank(&self) -> u64 {
        lehmer::encode(self.tiles())
    }

    /// The board after sliding `tile` into the blank, if it is next to the blank.
    pub fn slide(&self, tile: u8) -> Option<Self> {
        let cell = self.cell_of(tile)?;
        (self.shape.steps_between(cell, self.blank_cell()) == 1).then(|| self.with_blank_at(cell))
    }

    /// The cell that holds `tile`, if the board has such a tile.
    pub fn cell_of(&self, tile: u8) -> Option<usize> {
        self.tiles().iter().position(|&other| other == tile)
    }

    /// The tiles, followed by zeros.
    #[inline]
    pub(crate) fn padded_tiles(&self) -> &[u8; MAX_CELLS] {
        &self.tiles
    }

    #[inline]
    pub(crate) fn unranked(shape: Shape, rank: u64) -> Self {
        Self::from_permutation(shape, lehmer::decode(rank, shape.cells()))
    }

    /// The caller vouches for a permutation of the shape's cells, followed by zeros.
    #[inline]
    pub(crate) fn from_permutation(shape: Shape, tiles: [u8; MAX_CELLS]) -> Self {
        let highest = shape.cells() as u8 - 1;
        let blank = tiles.iter().position(|&tile| tile == highest);
        Self::from_parts(shape, tiles, blank.unwrap_or_default())
    }

    #[inline]
    pub(crate) fn from_parts(shape: Shape, tiles: [u8; MAX_CELLS], blank: usize) -> Self {
        let blank = blank as u8;
        Self { shape, tiles, blank }
    }

    /// Swaps the blank with the tile in `cell`.
    #[inline]
    pub(crate) fn move_blank(&mut self, cell: usize) -> Move {
        let step = Move::new(self.tiles[cell], cell as u8, self.blank);
        self.tiles.swap(cell, self.blank.into());
        self.blank = cell as u8;
        step
    }

    #[inline]
    pub(crate) fn with_blank_at(mut self, cell: usize) -> Self {
        self.move_blank(cell);
        self
    }
}
