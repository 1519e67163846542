//! The network's frame of reference: a shape and its goal, with the axes ordered from the longest
//! side to the shortest.
//!
//! A tile is known by its *home*, the cell that it has in the goal. So the tiles' numbers play no
//! part, and one network serves every goal.

use std::array::from_fn;
use std::cmp::Reverse;

use super::stencil::{Offset, Stencil};
use crate::puzzle::Board;

/// A value that is no cell of any shape. It serves as the blank's home.
pub(crate) const NO_CELL: u8 = 127;

pub(crate) struct Frame {
    pub(crate) goal: Board,
    pub(crate) stencil: &'static Stencil,
    /// The length of each side.
    pub(crate) sides: Offset,
    /// What a step along each axis adds to a cell's number.
    strides: Offset,
    /// The coordinates of each cell.
    pub(crate) coordinates: Vec<Offset>,
}

impl Frame {
    pub(crate) fn new(goal: &Board) -> Self {
        let shape = goal.shape();
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| Reverse(shape.sides()[axis]));
        let reordered = |values: [usize; 3]| axes.map(|axis| values[axis] as i32);
        Self {
            goal: *goal,
            stencil: Stencil::of(shape),
            sides: reordered(shape.sides()),
            strides: reordered(shape.strides()),
            coordinates: (0..shape.cells())
                .map(|cell| reordered(shape.coordinates(cell)))
                .collect(),
        }
    }

    /// The number of the cell that stands for everything outside the board. It follows the real
    /// cells.
    pub(crate) fn wall(&self) -> u8 {
        self.coordinates.len() as u8
    }

    /// The cell with these coordinates, or else the wall.
    pub(crate) fn cell_at(&self, at: Offset) -> u8 {
        let is_inside = (0..3).all(|axis| (0..self.sides[axis]).contains(&at[axis]));
        let cell: i32 = (0..3).map(|axis| at[axis] * self.strides[axis]).sum();
        if is_inside { cell as u8 } else { self.wall() }
    }

    pub(super) fn offset(&self, from: u8, to: u8) -> Offset {
        difference(self.coordinates[usize::from(to)], self.coordinates[usize::from(from)])
    }

    /// The feature of the tile with this `home`, when it is in `cell`.
    pub(crate) fn feature(&self, home: u8, cell: u8) -> u8 {
        self.stencil.feature(self.offset(home, cell))
    }

    /// The feature of a window's position: the clipped offset of its `centre` from the blank's cell
    /// in the goal.
    pub(crate) fn position_feature(&self, centre: Offset) -> u8 {
        self.stencil.feature(difference(centre, self.coordinates[self.goal.blank_cell()]))
    }
}

pub(crate) fn sum(a: Offset, b: Offset) -> Offset {
    from_fn(|axis| a[axis] + b[axis])
}

fn difference(a: Offset, b: Offset) -> Offset {
    from_fn(|axis| a[axis] - b[axis])
}
