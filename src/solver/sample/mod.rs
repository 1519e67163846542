//! Draws random boards of any shape, either from all boards or by their distance.
//!
//! A [`Sample`] says what to draw, and [`Drawn`] yields the boards. A draw by distance goes through
//! `pools`, which takes the first of these sources that applies:
//!
//! | Source | When | Uniform |
//! |---|---|---|
//! | The distances of all boards | Up to 12 cells, if memory allows | Yes |
//! | `levels`, a breadth-first search | Near the goal | Yes |
//! | `rejection`, with `numbered_walks` | Up to 16 cells | Yes |
//! | `walks`, which are random | Above 16 cells | No |
//!
//! A seed must give the same boards in every release. `docs/sampling.md` specifies how.

mod levels;
mod numbered_walks;
mod pools;
mod rejection;
mod shortage;
mod walks;

pub use shortage::Shortage;

pub(crate) use pools::Pools;
pub(crate) use walks::reach;

use std::collections::HashSet;
use std::fmt;
use std::iter::Take;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Oracle;
use crate::error::{Error, Result};
use crate::platform::{Options, Stage};
use crate::puzzle::{Board, Puzzle};
use levels::Boards;

/// In a mixed sample, one board in this many is unsolvable.
const UNSOLVABLE_EVERY: usize = 5;

/// Which boards to draw. The same sample gives the same boards on every machine.
///
/// Up to 16 cells every draw is uniform, and draws at different distances are independent. On a
/// larger shape, boards at a distance come from random walks. Above 12 cells the rarest distances
/// cannot be drawn.
///
/// ```
/// use slidebase::{Options, Oracle, Puzzle, Sample, Solver};
///
/// let options = Options::default();
/// let oracle = Solver::new(&Puzzle::new("5x3".parse()?));
/// for board in Sample::new(3).distances(30..=30).draw(&oracle, &options)? {
///     assert_eq!(oracle.distance(&board)?, Some(30));
/// }
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The number of boards: in all, or at each distance if `per_distance` is set.
    count: usize,
    per_distance: bool,
    distances: Option<RangeInclusive<u32>>,
    seed: u64,
    unsolvable: bool,
    /// Whether some of the boards are replaced with unsolvable ones.
    is_mixed: bool,
    excluded: Arc<HashSet<Board>>,
}

/// The boards of a [`Sample`].
pub struct Drawn {
    boards: Box<dyn Iterator<Item = Board> + Send>,
    left: usize,
    shortage: Option<Shortage>,
}

impl Sample {
    /// A sample of `count` solvable boards. If there are fewer, they repeat once all are drawn.
    pub fn new(count: usize) -> Self {
        Self {
            count,
            per_distance: false,
            distances: None,
            seed: 0,
            unsolvable: false,
            is_mixed: false,
            excluded: Arc::default(),
        }
    }

    /// A sample of `count` boards at each distance, nearest first. A distance that has fewer gives
    /// each of them once, so no board repeats.
    ///
    /// Above 12 cells, unless an end is given, the distances end at the one that a tenth of all
    /// boards reach. Above 16 cells they end at 30, or at 20 on a shape with layers.
    pub fn per_distance(count: usize) -> Self {
        Self { per_distance: true, ..Self::new(count) }
    }

    /// Draws only from these distances. `u32::MAX` stands for the greatest.
    #[must_use]
    pub fn distances(self, distances: RangeInclusive<u32>) -> Self {
        Self { distances: Some(distances), ..self }
    }

    /// A sample of `count` boards that cannot reach the goal. [`Self::distances`] has no effect on
    /// it.
    pub fn unsolvable(count: usize) -> Self {
        Self { unsolvable: true, ..Self::new(count) }
    }

    /// Makes one board in five unsolvable, as in a judge's test. A sample of two or more boards has
    /// at least one that is unsolvable.
    #[must_use]
    pub fn with_some_unsolvable(self) -> Self {
        Self { is_mixed: true, ..self }
    }

    /// Never draws these boards, so that a test set stays apart from a training set. A distance
    /// that has no other boards is left out.
    #[must_use]
    pub fn excluding(self, boards: impl IntoIterator<Item = Board>) -> Self {
        Self { excluded: Arc::new(boards.into_iter().collect()), ..self }
    }

    /// Draws with this seed. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Draws the boards. Only a draw by distance above 12 cells asks `oracle` for answers, so
    /// in any other draw a [`Solver`](crate::Solver) opens no file.
    ///
    /// # Errors
    /// [`Error::NoSuchDistance`], [`Error::TooRare`], [`Error::TooFar`], [`Error::TooManyBoards`]
    /// or [`Error::AllExcluded`], or as [`Oracle::solve`].
    pub fn draw(&self, oracle: &dyn Oracle, options: &Options) -> Result<Drawn> {
        let drawn = self.draw_one_kind(oracle, options)?;
        if !self.is_mixed || drawn.len() < 2 {
            return Ok(drawn);
        }
        let same_count = Self { unsolvable: true, count: drawn.len(), ..self.clone() };
        let mut unsolvable = same_count.draw_one_kind(oracle, options)?;
        let period = UNSOLVABLE_EVERY.min(drawn.len());
        let phase = (self.seed % period as u64) as usize;
        let mix = move |(place, board): (usize, Board)| {
            if place % period == period - 1 - phase {
                unsolvable.next().unwrap_or(board)
            } else {
                board
            }
        };
        Ok(Drawn { boards: Box::new(drawn.boards.enumerate().map(mix)), ..drawn })
    }

    /// Draws boards that are all solvable or all unsolvable, whatever `is_mixed` says.
    fn draw_one_kind(&self, oracle: &dyn Oracle, options: &Options) -> Result<Drawn> {
        if self.unsolvable || self.distances.is_none() && !self.per_distance {
            return self.draw_uniformly(oracle.puzzle());
        }
        let mut pools = Pools::new(oracle, options, self.seed)?;
        let range = pools.resolve(self.distances.clone().unwrap_or(0..=u32::MAX))?;
        if self.per_distance {
            let distances = pools.each_distance(&range)?;
            return self.draw_at_each(&mut pools, distances, options);
        }
        options.report(Stage::Measuring, 0, 1)?;
        let (boards, distinct) = self.draw_from(&mut pools, &range)?;
        Drawn::repeating(boards, self.count, distinct as u64)
    }

    /// Draws from all solvable boards, or from all unsolvable ones.
    fn draw_uniformly(&self, puzzle: &Puzzle) -> Result<Drawn> {
        let is_in_pool = |board: &&Board| {
            board.shape() == puzzle.shape() && puzzle.is_solvable(board) != self.unsolvable
        };
        let pool = puzzle.shape().solvable_boards().unwrap_or(u64::MAX)
            - self.excluded.iter().filter(is_in_pool).count() as u64;
        let excluded = self.excluded.clone();
        let all: Boards = if self.unsolvable {
            Box::new(puzzle.sample_unsolvable(self.seed))
        } else {
            Box::new(puzzle.sample(self.seed))
        };
        let boards = Box::new(all.filter(move |board| !excluded.contains(board)));
        Drawn::repeating(boards, self.count, pool)
    }

    /// Draws up to `count` distinct boards at each of the distances.
    fn draw_at_each(
        &self,
        pools: &mut Pools<'_>,
        distances: RangeInclusive<u32>,
        options: &Options,
    ) -> Result<Drawn> {
        let mut draws: Vec<Take<Boards>> = Vec::new();
        let mut scarce: Vec<u32> = Vec::new();
        let mut left = 0;
        let total = distances.clone().count() as u64;
        for distance in distances {
            options.report(Stage::Measuring, draws.len() as u64, total)?;
            let (boards, distinct) = self.draw_from(pools, &(distance..=distance))?;
            draws.push(boards.take(distinct));
            left += distinct;
            if distinct < self.count {
                scarce.push(distance);
            }
        }
        if left == 0 && self.count > 0 {
            return Err(Error::AllExcluded);
        }
        let shortage = (!scarce.is_empty()).then_some(Shortage::AtDistances(scarce));
        Ok(Drawn { boards: Box::new(draws.into_iter().flatten()), left, shortage })
    }

    /// `count` boards from one range of distances, and how many of them come before the first
    /// repeat. If boards are excluded, it asks for more and more until enough are left, or the
    /// range has no more.
    fn draw_from(
        &self,
        pools: &mut Pools<'_>,
        range: &RangeInclusive<u32>,
    ) -> Result<(Boards, usize)> {
        let mut asked = self.count;
        while !self.excluded.is_empty() {
            let mut boards = pools.distinct(range.clone(), asked)?;
            let is_all = boards.len() < asked;
            boards.retain(|board| !self.excluded.contains(board));
            if is_all || boards.len() >= self.count {
                let distinct = boards.len().min(self.count);
                return Ok((Box::new(boards.into_iter().cycle().take(self.count)), distinct));
            }
            asked += (self.count - boards.len()).max(asked / 2);
        }
        pools.draw(range.clone(), self.count)
    }
}

impl Drawn {
    /// The first `count` of `boards`, which repeat after the first `distinct`.
    fn repeating(boards: Boards, count: usize, distinct: u64) -> Result<Self> {
        if distinct == 0 && count > 0 {
            return Err(Error::AllExcluded);
        }
        let shortage = (distinct < count as u64).then_some(Shortage::Repeats);
        Ok(Self { boards, left: count, shortage })
    }

    /// What the user should be told, if there were fewer boards than the sample asked for.
    pub fn shortage(&self) -> Option<&Shortage> {
        self.shortage.as_ref()
    }
}

impl Iterator for Drawn {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.left = self.left.checked_sub(1)?;
        self.boards.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Drawn {}

impl fmt::Debug for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drawn").field("left", &self.left).finish_non_exhaustive()
    }
}
