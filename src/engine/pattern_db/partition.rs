//! The default partitions of a puzzle's tiles, and the database that serves each pattern.

use std::ops::RangeInclusive;

use super::cohorts::{CellSet, Grid, MAX_PATTERN_CELLS};
use super::pattern::PatternKey;
use super::symmetry::{
    Symmetry, all_symmetries, longest_axes, map_cells, symmetries_with_last_axis,
};
use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, Shape};

/// The numbers of cells for which there are pattern databases.
pub(crate) const CELLS_WITH_PATTERNS: RangeInclusive<usize> = 12..=MAX_PATTERN_CELLS;

/// The most patterns in a partition of any shape.
pub(super) const MAX_PATTERNS: usize = 4;

/// The patterns of one partition, each as a symmetry and the key of the database that it maps to.
pub(super) type KeyedPartition = Vec<(Symmetry, PatternKey)>;

/// How many tiles the patterns of the default partitions have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PatternSize {
    /// Two patterns of up to eight tiles. Above 16 cells two patterns would be too large, so there
    /// this means the same as `Small`.
    Large,
    /// Three or four patterns of about six tiles, which are slower to search with and far quicker
    /// to build.
    Small,
}

impl PatternSize {
    /// Roughly the memory that building the largest database of a shape takes.
    pub(crate) fn bytes_to_build(self, shape: Shape) -> u64 {
        // A placement of the tiles has up to about four entries, and each takes two bits to build.
        self.placements(shape)
    }

    /// The number of placements of the largest pattern of a shape.
    pub(crate) fn placements(self, shape: Shape) -> u64 {
        let shape = shape.shortest_side_first();
        let tiles = match self {
            Self::Large if !shape.is_large() => {
                large_patterns(shape, 0).map(PatternKey::tiles).into_iter().max()
            }
            _ => small_pattern_sizes(shape).into_iter().map(|size| size as u8).max(),
        };
        (1..=shape.cells() as u64).rev().take(tiles.unwrap_or(0).into()).product()
    }
}

/// The default partitions: one for each longest side, so a square has two. A layered shape above 16
/// cells has only one.
pub(super) fn default_partitions(
    puzzle: &Puzzle,
    size: PatternSize,
) -> Result<Vec<KeyedPartition>> {
    let shape = puzzle.shape();
    let home = puzzle.goal().blank_cell();
    if !CELLS_WITH_PATTERNS.contains(&shape.cells()) {
        let reason = "pattern databases are for 12 to 25 cells";
        return Err(Error::BadShape { shape: shape.to_string(), reason });
    }
    let sorted_shape = shape.shortest_side_first();
    let canonicalizer = Canonicalizer::new(shape);
    // The longest side comes last, and the blank's goal as early as it can.
    let best_symmetry =
        |last: usize| symmetries_with_last_axis(shape, last).min_by_key(|symmetry| symmetry[home]);
    let partition = |symmetry: Symmetry| match shape.is_large() || size == PatternSize::Small {
        true => small_patterns(sorted_shape, symmetry[home])
            .map(|pattern| canonicalizer.key_of(unmap_cells(pattern, &symmetry, shape), home))
            .collect(),
        false => large_patterns(sorted_shape, symmetry[home]).map(|key| (symmetry, key)).to_vec(),
    };
    let count = if shape.is_large() && shape.depth() > 1 { 1 } else { 2 };
    Ok(longest_axes(shape).filter_map(best_symmetry).take(count).map(partition).collect())
}

/// The two large patterns: the one around the blank's goal, and the other, which is the same for
/// every goal.
fn large_patterns(shape: Shape, blank: u8) -> [PatternKey; 2] {
    let first = |count: usize| -> CellSet { (1 << count) - 1 };
    // Half of the cells, rounded up to an even number so that 2x7 is cut between rows.
    let near = first(2 * shape.cells().div_ceil(4));
    [
        PatternKey { shape, homes: near & !(1 << blank), blank },
        PatternKey { shape, homes: first(shape.cells()) & !near, blank: 0 },
    ]
}

/// The number of tiles in each small pattern: six, or four below 15 cells. The first pattern takes
/// the remainder.
pub(super) fn small_pattern_sizes(shape: Shape) -> Vec<usize> {
    let size = if shape.cells() < 15 { 4 } else { 6 };
    let tiles = shape.cells() - 1;
    // A pattern of one tile would add nothing to the Manhattan distance, so a remainder of one
    // joins a full pattern.
    let first = (tiles - 2) % size + 2;
    [first].into_iter().chain(std::iter::repeat_n(size, (tiles - first) / size)).collect()
}

/// The compact small patterns of a default partition, for a shape with its sides in rising order.
fn small_patterns(shape: Shape, blank: u8) -> impl Iterator<Item = CellSet> {
    let blank = usize::from(blank);
    let at = |cell: usize| shape.coordinates(cell);
    // On 5x5, four 3x2 rectangles form a pinwheel around the centre. The centre's tile joins the
    // rectangle that has the blank.
    let rectangle = |cell: usize| match at(cell) {
        [0..=2, 0..=1, _] => 0,
        [3..=4, 0..=2, _] => 1,
        [2..=4, 3..=4, _] => 2,
        _ => 3,
    };
    let mut cells: Vec<usize> = (0..shape.cells()).filter(|&cell| cell != blank).collect();
    match (shape.width(), shape.depth()) {
        (5, 1) => cells.sort_by_key(|&cell| rectangle(if cell == 12 { blank } else { cell })),
        // Four columns are cut into rectangles two wide and three high, counted from the last row.
        (4, 1) => cells.sort_by_key(|&cell| {
            (std::cmp::Reverse((shape.height() - 1 - at(cell)[1]) / 3), at(cell)[0] / 2)
        }),
        _ => {}
    }
    let mut cells = cells.into_iter().map(|cell| 1 << cell);
    small_pattern_sizes(shape).into_iter().map(move |size| cells.by_ref().take(size).sum())
}

/// Finds the database of a pattern. Patterns that are equal under a symmetry share one.
pub(super) struct Canonicalizer {
    shape: Shape,
    grid: Grid,
    symmetries: Vec<Symmetry>,
}

impl Canonicalizer {
    pub(super) fn new(shape: Shape) -> Self {
        let sorted_shape = shape.shortest_side_first();
        Self {
            shape: sorted_shape,
            grid: Grid::new(sorted_shape),
            symmetries: all_symmetries(shape),
        }
    }

    /// The least key among all rotations and reflections of a pattern and the blank's goal cell,
    /// with the symmetry that gives it.
    pub(super) fn key_of(&self, pattern: CellSet, blank: usize) -> (Symmetry, PatternKey) {
        let image = |symmetry: &Symmetry| {
            let homes = map_cells(pattern, symmetry);
            (homes, self.grid.region(homes, symmetry[blank]).trailing_zeros() as u8)
        };
        let symmetry = self
            .symmetries
            .iter()
            .min_by_key(|symmetry| image(symmetry))
            .unwrap_or(&self.symmetries[0]);
        let (homes, blank) = image(symmetry);
        (*symmetry, PatternKey { shape: self.shape, homes, blank })
    }
}

/// The cells that `symmetry` maps to `cells`.
pub(super) fn unmap_cells(cells: CellSet, symmetry: &Symmetry, shape: Shape) -> CellSet {
    (0..shape.cells()).map(|cell| (cells >> symmetry[cell] & 1) << cell).sum()
}
