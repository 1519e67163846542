//! Cutting a puzzle into two patterns, in one way or two.

use super::cohorts::CellSet;
use super::pattern::Outline;
use crate::error::{Error, Result};
use crate::puzzle::{MAX_CELLS, Puzzle, Shape};

/// The puzzle, turned so that its longest side comes last and the blank's goal is in the first half.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    /// Where each of the puzzle's cells goes.
    pub(super) cells: [u8; MAX_CELLS],
    /// The half with the blank's goal, and the other, which is the same for every goal.
    pub(super) halves: [Outline; 2],
}

impl Split {
    /// One for each longest side, so a square has two.
    pub(super) fn all(puzzle: &Puzzle) -> Result<Vec<Self>> {
        let (shape, home) = (puzzle.shape(), puzzle.goal().blank_cell());
        if shape.cells() < 12 {
            let reason = "pattern databases are for 12 to 16 cells, and its table is instant";
            return Err(Error::BadShape { shape: shape.to_string(), reason });
        }
        let mut sides = shape.sides();
        sides.sort();
        let longest = (0..3).filter(|&axis| shape.sides()[axis] == sides[2]);
        let best_turn = |last: usize| turns(shape, last).min_by_key(|cells| cells[home]);
        let split = |cells| Self::new(Shape::from_sides(sides), cells, home);
        Ok(longest.filter_map(best_turn).map(split).collect())
    }

    fn new(shape: Shape, cells: [u8; MAX_CELLS], home: usize) -> Self {
        let first = |count: usize| CellSet::MAX >> (MAX_CELLS - count);
        // Half of the cells, rounded up to an even number so that a 2x7 box is cut between rows.
        let (near, blank) = (first(2 * shape.cells().div_ceil(4)), cells[home]);
        let halves = [
            Outline { shape, homes: near & !(1 << blank), blank },
            Outline { shape, homes: first(shape.cells()) & !near, blank: 0 },
        ];
        Self { cells, halves }
    }
}

/// Every numbering of the cells that has the sides in rising order, and `last` running slowest.
fn turns(shape: Shape, last: usize) -> impl Iterator<Item = [u8; MAX_CELLS]> {
    let (sides, a, b) = (shape.sides(), (last + 1) % 3, (last + 2) % 3);
    let orders = [[last, a, b], [last, b, a]].into_iter();
    orders.filter(move |axes| sides[axes[1]] >= sides[axes[2]]).flat_map(move |axes| {
        (0..8).map(move |mirrored: u8| {
            std::array::from_fn(|cell| {
                let at = shape.coordinates(cell % shape.cells());
                let turned = axes.iter().fold(0, |number, &axis| {
                    let is_mirrored = mirrored >> axis & 1 == 1;
                    number * sides[axis]
                        + if is_mirrored { sides[axis] - 1 - at[axis] } else { at[axis] }
                });
                turned as u8
            })
        })
    })
}
