//! The partitions that a long proof chooses from, and the rule by which a branch picks two.
//!
//! Which partition gives the highest bounds differs from board to board, and a partition's lead
//! fades as the search moves on. So each branch of the search chooses for itself. Its first
//! partition is the one with the highest score, and its second the one with the highest after a
//! penalty for being like the first:
//!
//! ```text
//! score   = 6 × the sum of its distances + 2 × that sum's recent mean + 3 × its inner edges
//! penalty = the pairs of tiles that share a pattern in both partitions
//! ```
//!
//! The last two terms tell whether a lead will last. The mean is over the path to the branch. An
//! inner edge joins two adjacent cells of one pattern, so it measures compactness.

use super::catalogue::Partition;
use super::cohorts::{CELL_CAPACITY, CellSet, Grid};
use super::partition::MAX_PATTERNS;
use crate::engine::search::members;
use crate::puzzle::Shape;

/// The recent mean covers about so many moves, and is kept times this number.
const RECENT_MOVES: i16 = 16;
// The weights of a score, times 8, so that the recent mean as it is kept has a weight of 1.
const SCORE_PER_MOVE: i16 = 48;
const SCORE_PER_EDGE: i16 = 24;
const PENALTY_PER_PAIR: i16 = 8;

/// A pattern's number is a byte, so a table of this length needs no bounds check.
pub(super) const PATTERN_CAPACITY: usize = 1 << u8::BITS;
/// The most partitions of a choice. Each costs a little at every node of the trunk.
pub(super) const MAX_PARTITIONS: usize = 512;
/// The number that fills up a partition of fewer patterns. Its distance is always 0.
const NO_PATTERN: u8 = u8::MAX;

/// How each partition of a [`Choice`] stands at one node.
#[derive(Clone)]
pub(super) struct Standings {
    /// The sum of each partition's distances.
    pub(super) sums: [u8; MAX_PARTITIONS],
    /// A moving average of each sum, times [`RECENT_MOVES`].
    recent: [i16; MAX_PARTITIONS],
}

impl Standings {
    pub(super) fn new(sums: [u8; MAX_PARTITIONS]) -> Self {
        Self { sums, recent: sums.map(|sum| RECENT_MOVES * i16::from(sum)) }
    }

    /// Adds the change that one move makes to each sum. A fall wraps around.
    #[inline(always)]
    pub(super) fn advance(&mut self, changes: impl Iterator<Item = u8>) {
        for (sum, change) in self.sums.iter_mut().zip(changes) {
            *sum = sum.wrapping_add(change);
        }
        for (recent, &sum) in self.recent.iter_mut().zip(&self.sums) {
            *recent += i16::from(sum) - *recent / RECENT_MOVES;
        }
    }

    /// The highest lower bound of any partition.
    #[inline(always)]
    pub(super) fn estimate(&self) -> u8 {
        self.sums.into_iter().fold(0, u8::max)
    }

    /// The partition with the highest score, given the part of each score that never changes.
    #[inline(always)]
    fn best(&self, fixed_scores: &[i16]) -> usize {
        // The score is packed above the number, so that a plain maximum finds both, in vector code.
        let mut best = 0;
        let terms = self.sums.iter().zip(&self.recent).zip(fixed_scores);
        for (number, ((&sum, &recent), &fixed)) in terms.enumerate() {
            let score = SCORE_PER_MOVE * i16::from(sum) + recent + fixed;
            best = best.max(i32::from(score) << u16::BITS | number as i32);
        }
        usize::from(best as u16)
    }
}

/// Some partitions of one goal's tiles. A tile is known by its *home*, its cell in the goal.
pub(super) struct Choice {
    /// The patterns of all partitions. A pattern's number is its place here.
    pub(super) patterns: Vec<CellSet>,
    /// For each home, the numbers of the patterns that have its tile.
    pub(super) patterns_with: Vec<Vec<u8>>,
    /// For each home and partition, the number of the pattern that has the tile.
    pub(super) pattern_in: Vec<Vec<u8>>,
    /// For each partition, the numbers of its patterns.
    pub(super) partitions: Vec<[u8; MAX_PATTERNS]>,
    /// For each partition and home, which of the partition's patterns has the tile.
    pub(super) owners: Vec<[u8; CELL_CAPACITY]>,
    /// For each partition, the score of its inner edges.
    edge_scores: Vec<i16>,
    /// For each first partition, the edge score of each second one, less the penalty.
    partner_scores: Vec<Vec<i16>>,
}

impl Choice {
    /// Takes each of `candidates` that there is still room for. `patterns` has those that are
    /// numbered already.
    pub(super) fn new(
        shape: Shape,
        mut patterns: Vec<CellSet>,
        candidates: impl Iterator<Item = Partition>,
    ) -> Self {
        let mut partitions: Vec<Partition> = Vec::new();
        for candidate in candidates {
            let mut new = candidate.clone();
            new.retain(|pattern| !patterns.contains(pattern));
            if patterns.len() + new.len() <= NO_PATTERN.into() && partitions.len() < MAX_PARTITIONS
            {
                patterns.extend(new);
                partitions.push(candidate);
            }
        }

        let grid = Grid::new(shape);
        let edge_score = |partition: &Partition| {
            let edges: u32 = partition.iter().map(|&pattern| grid.inner_edges(pattern)).sum();
            SCORE_PER_EDGE * edges as i16
        };
        let edge_scores: Vec<i16> = partitions.iter().map(edge_score).collect();
        let partner_scores = |first: &Partition| {
            let seconds = partitions.iter().zip(&edge_scores);
            seconds
                .map(|(second, score)| score - PENALTY_PER_PAIR * shared_pairs(first, second))
                .collect()
        };
        let patterns_with = |home: usize| {
            let having = patterns.iter().zip(0..).filter(|(pattern, _)| *pattern >> home & 1 == 1);
            having.map(|(_, number)| number).collect()
        };
        let numbers: Vec<[u8; MAX_PATTERNS]> =
            partitions.iter().map(|partition| numbers(partition, &patterns)).collect();
        let owners: Vec<[u8; CELL_CAPACITY]> = partitions.iter().map(owners).collect();
        let pattern_in = |home: usize| {
            let partitions = numbers.iter().zip(&owners);
            partitions.map(|(numbers, owners)| numbers[usize::from(owners[home])]).collect()
        };
        Self {
            pattern_in: (0..shape.cells()).map(pattern_in).collect(),
            patterns_with: (0..shape.cells()).map(patterns_with).collect(),
            partitions: numbers,
            owners,
            partner_scores: partitions.iter().map(partner_scores).collect(),
            edge_scores,
            patterns,
        }
    }

    /// The two partitions for a branch, given the standings at its root.
    #[inline(always)]
    pub(super) fn best_pair(&self, standings: &Standings) -> [usize; 2] {
        let first = standings.best(&self.edge_scores);
        [first, standings.best(&self.partner_scores[first])]
    }
}

/// The number of pairs of tiles that share a pattern in both partitions.
fn shared_pairs(first: &Partition, second: &Partition) -> i16 {
    let overlaps = first.iter().flat_map(|a| second.iter().map(move |b| (a & b).count_ones()));
    overlaps.map(|tiles| (tiles * tiles.saturating_sub(1) / 2) as i16).sum()
}

/// The place of each of a partition's patterns among all `patterns`.
fn numbers(partition: &Partition, patterns: &[CellSet]) -> [u8; MAX_PATTERNS] {
    std::array::from_fn(|owner| {
        let place = patterns.iter().position(|known| Some(known) == partition.get(owner));
        place.map_or(NO_PATTERN, |place| place as u8)
    })
}

/// For each home, which of the partition's patterns has it.
fn owners(partition: &Partition) -> [u8; CELL_CAPACITY] {
    let mut owners = [0; CELL_CAPACITY];
    for (owner, &pattern) in (0..).zip(partition) {
        members(pattern).for_each(|home| owners[usize::from(home)] = owner);
    }
    owners
}
