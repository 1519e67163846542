//! The beam search: a breadth-first search that keeps only the best boards of each level.
//!
//! Every choice depends on the boards' order alone, so the answer is the same on any number of threads.

use rayon::prelude::*;

use crate::error::Result;
use crate::puzzle::Shape;
use crate::system::Watch;
use crate::system::memory::{self, prefetch};

/// The parents that one thread takes at a time.
const CHUNK: usize = 512;
/// Costs are sorted into so many classes, to find the worst that survives.
const CLASSES: usize = 1024;
/// Dead ends are cleared from the history after so many levels.
const CLEAR_EVERY: usize = 32;
/// Room for one board's links in so many levels, twice over.
const HISTORY_BYTES: usize = 2 * CLEAR_EVERY * size_of::<u32>();
/// A beam below the first width takes a few mebibytes, and one below the second about a hundred.
const NARROW: usize = 1 << 10;
const WIDE: usize = 1 << 17;
/// A link is a parent's place, above the blank's new cell.
const CELL_BITS: u32 = 7;

/// How a beam sees boards.
pub(crate) trait Ranking: Sync {
    type Node: Copy + Send + Sync;
    /// What it takes, beside the parent, to make a child that has survived.
    type Seed: Copy + Send + Sync;

    /// Appends the children that may reach the goal in `moves_left` more. `first` is the place of
    /// the first parent.
    fn expand(
        &self,
        parents: &[Self::Node],
        first: usize,
        moves_left: u32,
        children: &mut Vec<Candidate<Self::Seed>>,
    ) -> Result<()>;

    fn grow(&self, parent: &Self::Node, child: &Candidate<Self::Seed>) -> Self::Node;
}

/// A child that competes for a place.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<S> {
    pub(crate) hash: u64,
    /// Lower is better, and only the goal's is 0.
    pub(crate) cost: u32,
    link: u32,
    pub(crate) seed: S,
}

impl<S> Candidate<S> {
    #[inline(always)]
    pub(crate) fn new(parent: usize, cell: u8, cost: u32, hash: u64, seed: S) -> Self {
        Self { hash, cost, link: (parent as u32) << CELL_BITS | u32::from(cell), seed }
    }

    /// The blank's cell.
    #[inline(always)]
    pub(crate) fn cell(&self) -> u8 {
        cell_of(self.link)
    }
}

fn cell_of(link: u32) -> u8 {
    (link % (1 << CELL_BITS)) as u8
}

fn parent_of(link: u32) -> usize {
    (link >> CELL_BITS) as usize
}

#[derive(Clone, Copy)]
pub(crate) struct Beam<'a> {
    pub(crate) width: usize,
    /// Only answers of at most so many moves are of use.
    pub(crate) most_moves: u32,
    /// It has stalled after so many levels with no better board.
    pub(crate) patience: usize,
    /// Whether it runs in a pool whose other threads can help.
    pub(crate) is_shared: bool,
    pub(crate) watch: &'a Watch<'a>,
}

impl<'a> Beam<'a> {
    /// The most boards that any beam keeps.
    pub(crate) const MAX_WIDTH: usize = 1 << 20;

    /// A beam on one thread, which looks for a shorter answer than `watch` has.
    pub(crate) fn new(shape: Shape, width: usize, watch: &'a Watch<'a>) -> Self {
        Self {
            width,
            most_moves: watch.upper_bound().map_or(u32::MAX, |upper| upper.saturating_sub(2)),
            patience: 50 + 2 * shape.sides().iter().sum::<usize>(),
            is_shared: false,
            watch,
        }
    }

    /// The blank's cells on the way to the goal, or else to the best board that was met.
    pub(crate) fn run<R: Ranking>(&self, ranking: &R, root: R::Node) -> Result<Vec<u8>> {
        // Two levels are kept, and one may be up to twice as wide as planned.
        let bytes_each = 4 * size_of::<R::Node>() + 8 * size_of::<Candidate<R::Seed>>();
        self.require_memory(bytes_each + HISTORY_BYTES)?;
        let mut level = vec![root];
        let mut next = Vec::new();
        let mut chunks: Vec<Vec<Candidate<R::Seed>>> = Vec::new();
        let mut sieve = Sieve::new(self.width);
        let mut history = History::default();
        let mut best = Vec::new();
        let mut best_cost = u32::MAX;
        let mut best_depth = 0;
        for depth in 0..self.most_moves {
            self.watch.poll()?;
            // The history grows for as long as the survivors have different ancestors.
            if depth as usize % CLEAR_EVERY == CLEAR_EVERY - 1 {
                self.require_memory(HISTORY_BYTES)?;
            }
            let is_shared = self.is_shared && level.len() > 2 * CHUNK;
            chunks.resize_with(level.len().div_ceil(CHUNK), Vec::new);
            let expand = |(number, (parents, children)): (usize, (&[R::Node], &mut Vec<_>))| {
                children.clear();
                ranking.expand(parents, number * CHUNK, self.most_moves - depth - 1, children)
            };
            match is_shared {
                true => {
                    level.par_chunks(CHUNK).zip(&mut chunks).enumerate().try_for_each(expand)?
                }
                false => level.chunks(CHUNK).zip(&mut chunks).enumerate().try_for_each(expand)?,
            }
            let survivors = sieve.sift(&chunks);
            let Some(leader) = survivors.iter().min_by_key(|child| child.cost) else { break };
            if leader.cost < best_cost {
                (best, best_cost, best_depth) = (history.path(leader.link), leader.cost, depth);
            }
            if best_cost == 0 || (depth - best_depth) as usize > self.patience {
                break;
            }
            let grow =
                |child: &&Candidate<R::Seed>| ranking.grow(&level[parent_of(child.link)], child);
            next.clear();
            // Doubling its room could take more than was asked for above.
            next.reserve_exact(survivors.len());
            match is_shared {
                true => {
                    survivors.par_iter().with_min_len(CHUNK).map(grow).collect_into_vec(&mut next)
                }
                false => next.extend(survivors.iter().map(grow)),
            }
            history.push(survivors.iter().map(|child| child.link).collect());
            std::mem::swap(&mut level, &mut next);
        }
        Ok(best)
    }

    /// Asking the system takes longer than a narrow beam, which fits wherever we run at all.
    fn require_memory(&self, bytes_a_board: usize) -> Result<()> {
        let bytes = (self.width * bytes_a_board) as u64;
        match self.width {
            ..NARROW => Ok(()),
            NARROW..WIDE => memory::require_address_space(bytes),
            _ => memory::require(bytes),
        }
    }
}

/// Picks the survivors of a level.
struct Sieve {
    width: usize,
    /// Parts of the hashes of recent survivors. A forgotten board only costs a place.
    seen: Vec<u32>,
    /// How many candidates to look at, so that about `width` are new.
    quota: usize,
}

impl Sieve {
    fn new(width: usize) -> Self {
        Self { width, seen: vec![0; (4 * width).max(1 << 12).next_power_of_two()], quota: width }
    }

    fn sift<'c, S>(&mut self, chunks: &'c [Vec<Candidate<S>>]) -> Vec<&'c Candidate<S>> {
        let mut least = u32::MAX;
        let mut most = 0;
        for chunk in chunks {
            for child in chunk {
                (least, most) = (least.min(child.cost), most.max(child.cost));
            }
        }
        let shift = (most.saturating_sub(least) / CLASSES as u32 + 1).next_power_of_two().ilog2();
        let class = |child: &Candidate<S>| ((child.cost - least) >> shift) as usize % CLASSES;
        let mut counts = [0_u32; CLASSES];
        for chunk in chunks {
            chunk.iter().for_each(|child| counts[class(child)] += 1);
        }
        let mut last = 0;
        let mut spare = self.quota as u32;
        while last + 1 < CLASSES && counts[last] < spare {
            (last, spare) = (last + 1, spare - counts[last]);
        }
        // Which candidates pass is a coin toss, so none of this branches on it.
        let Some(first) = chunks.iter().flatten().next() else { return Vec::new() };
        let mut passed = vec![first; self.quota + 2];
        let mut len = 0;
        let mut luck = 0;
        let tied = counts[last].max(1);
        for chunk in chunks {
            for child in chunk {
                // The last class is thinned out evenly.
                luck += spare & u32::from(class(child) == last).wrapping_neg();
                let is_lucky = (luck >= tied) & (class(child) == last);
                luck -= tied & u32::from(is_lucky).wrapping_neg();
                passed[len] = child;
                len += usize::from((class(child) < last) | is_lucky);
            }
        }
        let mask = self.seen.len() - 1;
        let mut kept = 0;
        for place in 0..len {
            prefetch(&self.seen, passed[(place + 16).min(len)].hash as usize & mask);
            let child = passed[place];
            let tag = (child.hash >> 32) as u32 | 1;
            passed[kept] = child;
            kept += usize::from(
                std::mem::replace(&mut self.seen[child.hash as usize & mask], tag) != tag,
            );
        }
        self.quota = (self.width as u64 * len as u64 / kept.max(1) as u64)
            .clamp(self.width as u64, 3 * self.width as u64) as usize;
        passed.truncate(kept);
        passed
    }
}

/// The links of each level's survivors.
#[derive(Default)]
struct History {
    levels: Vec<Vec<u32>>,
}

impl History {
    fn path(&self, last: u32) -> Vec<u8> {
        let earlier = self.levels.iter().rev().scan(last, |link, level| {
            *link = level[parent_of(*link)];
            Some(*link)
        });
        let mut path: Vec<u8> = [last].into_iter().chain(earlier).map(cell_of).collect();
        path.reverse();
        path
    }

    fn push(&mut self, links: Vec<u32>) {
        self.levels.push(links);
        if !self.levels.len().is_multiple_of(CLEAR_EVERY) {
            return;
        }
        // Children are in their parents' order, so the parents that live on are found in one sweep.
        for depth in (1..self.levels.len()).rev() {
            let [.., parents, children] = &mut self.levels[..=depth] else { break };
            let mut kept = 0;
            let mut last = usize::MAX;
            for link in children {
                let parent = parent_of(*link);
                kept += usize::from(std::mem::replace(&mut last, parent) != parent);
                parents[kept - 1] = parents[parent];
                *link = (kept as u32 - 1) << CELL_BITS | u32::from(cell_of(*link));
            }
            parents.truncate(kept);
            parents.shrink_to_fit();
        }
    }
}
