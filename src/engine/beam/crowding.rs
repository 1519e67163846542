//! Keeps a beam varied, by a cost for being like the rest of the level.
//!
//! The cheapest boards of a level tend to be close relatives, and whatever the network misjudges in
//! one it misjudges in all. So a board that differs from the others is worth more than its cost
//! says. This is fitness sharing (Goldberg and Richardson, 1987, "Genetic Algorithms with Sharing
//! for Multimodal Function Optimization").
//!
//! ```text
//! crowding = weight × the mean, over a sample of the level, of the cells that hold the same tile
//! ```

use super::network::COST_SCALE;
use super::network::handcrafted::CELL_CAPACITY;
use super::nodes::Nodes;

/// The levels between two measurements. Boards change slowly, so in between a child inherits the
/// crowding of its parent.
pub(super) const MEASURE_EVERY: u32 = 2;
/// The most boards in the sample.
const SAMPLE_SIZE: usize = 64;
/// The cost of each cell in which a board agrees with the whole sample.
const WEIGHT: usize = COST_SCALE as usize / 3;

/// A sample of one level.
pub(super) struct Crowd {
    /// For each cell and home, the boards of the sample that have that home's tile in the cell.
    counts: Vec<[u8; CELL_CAPACITY]>,
    size: usize,
}

impl Crowd {
    /// Samples a level, which must not be empty, at even intervals.
    pub(super) fn new(level: &[Nodes]) -> Self {
        let len: usize = level.iter().map(Nodes::len).sum();
        let nodes = level.iter().flat_map(|chunk| (0..chunk.len()).map(move |at| (chunk, at)));
        let mut counts = vec![[0; CELL_CAPACITY]; level[0].get(0).homes.len()];
        let mut size = 0;
        for (chunk, index) in nodes.step_by(len.div_ceil(SAMPLE_SIZE)) {
            for (counts, &home) in counts.iter_mut().zip(chunk.get(index).homes) {
                counts[usize::from(home) % CELL_CAPACITY] += 1;
            }
            size += 1;
        }
        Self { counts, size }
    }

    /// Sets the crowding of each of `nodes`.
    pub(super) fn measure(&self, nodes: &mut Nodes) {
        for index in 0..nodes.len() {
            let node = nodes.get_mut(index);
            let mut agreements = 0;
            for (counts, &home) in self.counts.iter().zip(&*node.homes) {
                agreements += usize::from(counts[usize::from(home) % CELL_CAPACITY]);
            }
            node.summary.crowding = (WEIGHT / self.size * agreements) as i32;
        }
    }
}
