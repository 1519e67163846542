//! The partitions that a long proof chooses from.
//!
//! Every partition into connected patterns is a candidate, and compact ones are likelier to be
//! good. What costs time is building a database, and one database serves a pattern under every
//! symmetry. So the catalogue puts the databases in an order in which the first few already make up
//! many compact partitions, wherever the blank is.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use arrayvec::ArrayVec;

use super::cohorts::{CellSet, Grid};
use super::partition::{Canonicalizer, MAX_PATTERNS, small_pattern_sizes};
use super::pattern::PatternKey;
use crate::engine::search::members;
use crate::puzzle::{Puzzle, Shape};

/// The most patterns of one size. A flat shape has fewer connected ones, but a layered shape has
/// too many to list all their partitions.
const MAX_PATTERNS_PER_SIZE: usize = 1500;
/// The number of the most compact partitions that are kept for each cell of the blank.
const MAX_CANDIDATES: usize = 1500;
/// The factor by which each inner edge makes a partition more promising.
const GAIN_PER_EDGE: f64 = 3.0;
/// The factor by which each database that a partition still lacks makes it less promising.
const LOSS_PER_DATABASE: f64 = 20.0;
/// The most databases in a catalogue's order.
pub(super) const MAX_DATABASES: usize = 44;

/// A partition of the tiles. Each pattern is given by its tiles' cells in the goal.
pub(super) type Partition = ArrayVec<CellSet, MAX_PATTERNS>;

/// The number of a database. Patterns that are equal under a symmetry have the same number.
type DatabaseId = usize;

/// A partition that a proof may choose.
struct Candidate {
    partition: Partition,
    /// The pairs of adjacent cells that are in the same pattern, which measure compactness.
    inner_edges: u32,
    /// The distinct databases that the partition needs.
    databases: ArrayVec<DatabaseId, MAX_PATTERNS>,
}

pub(super) struct Catalogue {
    /// For each cell of the blank, the partitions of the other cells, most compact first.
    candidates: Vec<Vec<Candidate>>,
    /// The databases, most useful first.
    order: Vec<DatabaseId>,
    /// The key of each database in `order`.
    pub(super) keys: Vec<PatternKey>,
}

impl Catalogue {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let pool = PatternPool::new(shape);
        let canonicalizer = Canonicalizer::new(shape);
        let mut ids: HashMap<PatternKey, DatabaseId> = HashMap::new();
        let mut candidates: Vec<Vec<Candidate>> = Vec::new();
        for blank in 0..shape.cells() {
            let mut ids_of_patterns: HashMap<CellSet, DatabaseId> = HashMap::new();
            let mut id = |pattern: CellSet| {
                *ids_of_patterns.entry(pattern).or_insert_with(|| {
                    let new_id = ids.len();
                    *ids.entry(canonicalizer.key_of(pattern, blank).1).or_insert(new_id)
                })
            };
            let candidate = |(inner_edges, partition): (u32, Partition)| {
                let ids: BTreeSet<DatabaseId> = partition.iter().copied().map(&mut id).collect();
                Candidate { partition, inner_edges, databases: ids.into_iter().collect() }
            };
            candidates.push(pool.compact_partitions(blank).into_iter().map(candidate).collect());
        }
        let order = order_databases(&candidates, ids.len(), puzzle.goal().blank_cell());
        let keys: HashMap<DatabaseId, PatternKey> =
            ids.into_iter().map(|(key, id)| (id, key)).collect();
        Self { candidates, keys: order.iter().map(|id| keys[id]).collect(), order }
    }

    /// The partitions that need only the first `databases` databases, for a goal with its blank in
    /// the cell `blank`.
    pub(super) fn partitions(&self, blank: usize, databases: usize) -> Vec<Partition> {
        let at_hand = &self.order[..databases.min(self.order.len())];
        let is_at_hand =
            |candidate: &&Candidate| candidate.databases.iter().all(|id| at_hand.contains(id));
        self.candidates[blank]
            .iter()
            .filter(is_at_hand)
            .map(|candidate| candidate.partition.clone())
            .collect()
    }
}

/// Orders the databases greedily. The next is the one for which the partitions that lack it have
/// the greatest total promise.
fn order_databases(
    candidates: &[Vec<Candidate>],
    id_count: usize,
    goal_blank: usize,
) -> Vec<DatabaseId> {
    // The promise of each incomplete partition, and the databases that it lacks.
    let mut open: Vec<(f64, ArrayVec<DatabaseId, MAX_PATTERNS>)> = Vec::new();
    for (blank, candidates_of_blank) in candidates.iter().enumerate() {
        // Half of all iterations end at the goal. The others end at a board, whose blank may be
        // anywhere.
        let weight = if blank == goal_blank { candidates.len() } else { 1 };
        for candidate in candidates_of_blank {
            let edges = std::iter::repeat_n(GAIN_PER_EDGE, candidate.inner_edges as usize);
            let lacking = candidate.databases.iter().map(|_| 1.0 / LOSS_PER_DATABASE);
            let promise = weight as f64 * edges.chain(lacking).product::<f64>();
            open.push((promise, candidate.databases.clone()));
        }
    }

    let mut order: Vec<DatabaseId> = Vec::new();
    while order.len() < MAX_DATABASES && !open.is_empty() {
        let mut scores = vec![0.0; id_count];
        for (promise, lacking) in &open {
            lacking.iter().for_each(|&id| scores[id] += promise);
        }
        let best = (0..id_count).max_by(|&a, &b| f64::total_cmp(&scores[a], &scores[b]));
        let Some(best) = best else { break };
        order.push(best);
        for (promise, lacking) in open.iter_mut().filter(|(_, lacking)| lacking.contains(&best)) {
            lacking.retain(|id| *id != best);
            *promise *= LOSS_PER_DATABASE;
        }
        open.retain(|(_, lacking)| !lacking.is_empty());
    }
    order
}

/// The connected patterns that partitions are made of.
struct PatternPool {
    grid: Grid,
    /// The number of tiles in every pattern but the one that takes the remainder.
    usual_size: u32,
    /// For each cell, the patterns whose lowest cell it is, in rising order.
    by_lowest_cell: Vec<Vec<CellSet>>,
}

impl PatternPool {
    fn new(shape: Shape) -> Self {
        let grid = Grid::new(shape);
        let mut sizes = small_pattern_sizes(shape);
        sizes.dedup();
        let patterns: BTreeSet<CellSet> =
            sizes.iter().flat_map(|&size| compact_patterns(grid, size)).collect();
        let mut by_lowest_cell: Vec<Vec<CellSet>> = vec![Vec::new(); shape.cells()];
        for pattern in patterns {
            by_lowest_cell[pattern.trailing_zeros() as usize].push(pattern);
        }
        Self { grid, usual_size: sizes[sizes.len() - 1] as u32, by_lowest_cell }
    }

    /// The most compact partitions of all cells but `blank`, each with its number of inner edges.
    fn compact_partitions(&self, blank: usize) -> Vec<(u32, Partition)> {
        let mut partitions: Vec<Partition> = Vec::new();
        self.complete(&Partition::new(), self.grid.all & !(1 << blank), &mut partitions);
        let inner_edges = |partition: &Partition| {
            partition.iter().map(|&pattern| self.grid.inner_edges(pattern)).sum()
        };
        let mut candidates: Vec<(u32, Partition)> =
            partitions.into_iter().map(|partition| (inner_edges(&partition), partition)).collect();
        candidates.sort_by_key(|&(inner_edges, _)| Reverse(inner_edges));
        candidates.truncate(MAX_CANDIDATES);
        candidates
    }

    /// Appends to `partitions` every completion of `partition` with patterns that cover the `free`
    /// cells exactly.
    fn complete(&self, partition: &Partition, free: CellSet, partitions: &mut Vec<Partition>) {
        let with = |pattern: CellSet| partition.iter().copied().chain([pattern]).collect();
        let patterns = &self.by_lowest_cell[free.trailing_zeros() as usize];
        if patterns.binary_search(&free).is_ok() {
            return partitions.push(with(free));
        }
        if free.count_ones() <= self.usual_size {
            return;
        }
        let has_remainder = !free.count_ones().is_multiple_of(self.usual_size);
        for &pattern in patterns {
            if pattern & free == pattern
                && (has_remainder || pattern.count_ones() == self.usual_size)
            {
                self.complete(&with(pattern), free & !pattern, partitions);
            }
        }
    }
}

/// The connected sets of `size` cells. While there are too many, the least compact are left out.
fn compact_patterns(grid: Grid, size: usize) -> BTreeSet<CellSet> {
    let grown = |pattern: CellSet| {
        members(grid.around(pattern) & !pattern).map(move |cell| pattern | 1 << cell)
    };
    let mut patterns: BTreeSet<CellSet> = members(grid.all).map(|cell| 1 << cell).collect();
    for _ in 1..size {
        patterns = patterns.into_iter().flat_map(grown).collect();
    }
    let mut min_edges = 0;
    while patterns.len() > MAX_PATTERNS_PER_SIZE {
        min_edges += 1;
        patterns.retain(|&pattern| grid.inner_edges(pattern) >= min_edges);
    }
    patterns
}
