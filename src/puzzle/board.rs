//! One arrangement of the tiles.

use super::{MAX_CELLS, Move, Neighbours, Shape, lehmer};

/// The tiles in a box. It parses from any form that people type, and orders by its Lehmer rank.
///
/// [`Board::from_numbers`] and [`Board::numbers`] have the usual numbering, with 0 as the blank.
/// Whatever is named `tile` counts from 0 instead, and then **the highest is the blank**.
///
/// ```
/// use slidebase::Board;
///
/// let board = Board::from_numbers("3x2".parse()?, &[1, 2, 3, 4, 0, 5])?;
/// assert_eq!(board, "1 2 3/4 0 5".parse()?);
/// assert_eq!(board.numbers(), [1, 2, 3, 4, 0, 5]);
/// assert_eq!(board.tiles(), [0, 1, 2, 3, 5, 4]);
/// assert_eq!(board.moves().map(|step| step.number()).collect::<Vec<u8>>(), [2, 5, 4]);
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

    /// The number in each cell: the tiles from 1, and 0 for the blank.
    pub fn numbers(&self) -> Vec<u8> {
        self.tiles().iter().map(|tile| (tile + 1) % self.shape.cells() as u8).collect()
    }

    /// The legal moves, in the default move order. [`Self::slide`] makes one, given its tile.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let cells: Vec<usize> = Neighbours::new(self.shape).of(self.blank_cell()).collect();
        let board = *self;
        cells.into_iter().map(move |cell| { board }.move_blank(cell))
    }

    /// The tile in each cell, counted from 0, with the blank as the highest.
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
    #[inline]
    pub fn slide(&self, tile: u8) -> Option<Self> {
        let cell = self.cell_of(tile)?;
        self.shape.are_neighbours(cell as u8, self.blank).then(|| self.with_blank_at(cell))
    }

    /// The cell that holds `tile`, if the board has such a tile.
    #[inline]
    pub fn cell_of(&self, tile: u8) -> Option<usize> {
        // Comparing all sixteen at once needs no branch.
        let matches = u128::from_le_bytes(self.tiles.map(|other| u8::from(other == tile)));
        Some(matches.trailing_zeros() as usize / 8).filter(|&cell| cell < self.shape.cells())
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
        let step = Move::new(self.tiles[cell], cell as u8, self.blank, self.shape);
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
