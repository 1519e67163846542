//! The fallible steps by which raw values become shapes, boards, goals and move orders.
//!
//! They stand apart from `puzzle` because errors hold its types.

use std::str::FromStr;

use crate::error::{Error, Result};
use crate::puzzle::lehmer::{FACTORIAL, decode, encode};
use crate::puzzle::{Board, MAX_CELLS, MoveOrder, Neighbours, PACKED_CELLS, Puzzle, Shape, steps};

/// The place of a permutation of `0..len` in dictionary order, from 0.
///
/// ```
/// assert_eq!(slidebase::rank(&[0, 1, 2])?, 0);
/// assert_eq!(slidebase::rank(&[11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0])?, 479_001_599);
/// # Ok::<(), slidebase::Error>(())
/// ```
///
/// # Errors
/// [`Error::NotAPermutation`] unless it holds each of `0..len` once, for a length up to 16.
pub fn rank(permutation: &[u8]) -> Result<u64> {
    require_permutation(permutation, permutation.len().min(PACKED_CELLS))?;
    Ok(encode(permutation))
}

/// The permutation of `0..len` with the given [`rank`].
///
/// ```
/// assert_eq!(slidebase::unrank(3, 3)?, [1, 2, 0]);
/// # Ok::<(), slidebase::Error>(())
/// ```
///
/// # Errors
/// [`Error::BadRank`] unless `rank` is below `len!`, for a length up to 16.
pub fn unrank(rank: u64, len: usize) -> Result<Vec<u8>> {
    require_rank(rank, len, PACKED_CELLS)?;
    Ok(decode(rank, len)[..len].to_vec())
}

#[inline]
fn require_permutation(items: &[u8], len: usize) -> Result<()> {
    let seen = items.iter().fold(0_u128, |seen, &item| seen | 1 << item.min(127));
    if len <= MAX_CELLS && items.len() == len && seen == (1 << len) - 1 {
        return Ok(());
    }
    Err(Error::NotAPermutation { len })
}

fn require_rank(rank: u64, len: usize, longest: usize) -> Result<()> {
    match FACTORIAL.get(len).filter(|_| len <= longest) {
        Some(&count) if rank < count => Ok(()),
        _ => Err(Error::BadRank { rank, len }),
    }
}

impl Shape {
    /// A box with the given sides. A flat one has depth 1, so 3x1x3 is the same as 3x3.
    ///
    /// # Errors
    /// [`Error::BadShape`] unless two sides are 2 or more and there are at most 100 cells.
    pub fn new(width: usize, height: usize, depth: usize) -> Result<Self> {
        let sides = [width, height, depth];
        let cells = width.saturating_mul(height).saturating_mul(depth);
        let reason = if cells > MAX_CELLS {
            "it has more cells than the limit of 100"
        } else if cells == 0 || sides.iter().filter(|&&side| side >= 2).count() < 2 {
            "it is no puzzle, as tiles can pass each other only where two sides are 2 or more"
        } else {
            return Ok(Self::from_sides(sides));
        };
        let shape = Self::spell(sides);
        Err(Error::BadShape { shape, reason })
    }

    pub(crate) fn require_small(self, work: &'static str) -> Result<()> {
        if !self.is_small() {
            return Err(Error::TooManyCells { work, shape: self });
        }
        Ok(())
    }

    pub(crate) fn require_table(self) -> Result<()> {
        if self.is_large() {
            return Err(Error::BadShape {
                shape: self.to_string(),
                reason: "a table is for up to 16 cells",
            });
        }
        Ok(())
    }

    pub(crate) fn require_flat(self, what: &'static str) -> Result<()> {
        if self.depth() > 1 {
            return Err(Error::NotFlat { what, shape: self });
        }
        Ok(())
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let sides = text.split(['x', 'X', '×', '*']);
        let sides: Option<Vec<usize>> = sides.map(|side| side.trim().parse().ok()).collect();
        match sides.as_deref() {
            Some(&[width, height]) => Self::new(width, height, 1),
            Some(&[width, height, depth]) => Self::new(width, height, depth),
            _ => Err(Error::BadShape {
                shape: text.to_owned(),
                reason: "write two or three sides, width first, as in 4x3 or 3x2x2",
            }),
        }
    }
}

impl Board {
    /// The board with these numbers in cell order: the tiles from 1, and 0 for the blank.
    ///
    /// # Errors
    /// [`Error::NotAPermutation`] unless each of `0..cells` is there once.
    #[inline]
    pub fn from_numbers(shape: Shape, numbers: &[u8]) -> Result<Self> {
        require_permutation(numbers, shape.cells())?;
        let mut tiles = [0; MAX_CELLS];
        for (tile, &number) in tiles.iter_mut().zip(numbers) {
            *tile = shape.tile_numbered(number);
        }
        Ok(Self::from_permutation(shape, tiles))
    }

    /// The board with these tiles in cell order, counted from 0. **The highest is the blank**: for
    /// boards with 0 as the blank, use [`Self::from_numbers`].
    ///
    /// # Errors
    /// [`Error::NotAPermutation`] unless each of `0..cells` is
    /// there once.
    pub fn new(shape: Shape, tiles: &[u8]) -> Result<Self> {
        require_permutation(tiles, shape.cells())?;
        let mut padded = [0; MAX_CELLS];
        padded[..tiles.len()].copy_from_slice(tiles);
        Ok(Self::from_permutation(shape, padded))
    }

    /// The board with this Lehmer rank.
    ///
    /// # Errors
    /// [`Error::BadRank`] unless `rank` is below `cells!`, for up to 20 cells.
    pub fn from_rank(shape: Shape, rank: u64) -> Result<Self> {
        require_rank(rank, shape.cells(), MAX_CELLS)?;
        Ok(Self::unranked(shape, rank))
    }
}

impl Puzzle {
    /// The tiles clockwise from the top left corner inwards, then the blank.
    ///
    /// # Errors
    /// [`Error::NotFlat`] for a box with layers.
    pub fn spiral(shape: Shape) -> Result<Self> {
        shape.require_flat("the spiral goal")?;
        Ok(Self::clockwise(shape))
    }

    /// As [`Self::is_solvable`], but a board of another shape is the caller's mistake.
    #[inline]
    pub(crate) fn admits(&self, board: &Board) -> Result<bool> {
        let (expected, actual) = (self.shape(), board.shape());
        if expected != actual {
            return Err(Error::WrongShape { expected, actual });
        }
        Ok(self.is_solvable(board))
    }
}

impl FromStr for MoveOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut first: Vec<isize> = Vec::new();
        for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
            let reason = match word.parse() {
                Ok(step) if !first.contains(&step) => {
                    first.push(step);
                    continue;
                }
                Ok(_) => format!("{word} is there twice; name each step once"),
                Err(_) => format!("{word:?} is no step; write steps as in +1,+3,+6,-1,-3,-6"),
            };
            return Err(Error::BadMoveOrder { reason });
        }
        Ok(Self { first })
    }
}

impl Neighbours {
    pub(crate) fn ordered(shape: Shape, order: &MoveOrder) -> Result<Self> {
        let mut steps = steps(shape);
        if let Some(stray) = order.first.iter().find(|step| !steps.contains(step)) {
            let known: Vec<String> = steps.iter().map(|step| format!("{step:+}")).collect();
            let reason = format!("{shape} has no step {stray:+}; choose from {}", known.join(","));
            return Err(Error::BadMoveOrder { reason });
        }
        steps.retain(|step| !order.first.contains(step));
        Ok(Self::by_steps(shape, &[&order.first[..], &steps].concat()))
    }
}
