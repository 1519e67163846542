//! The boards that a solver is tried on, and their order.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::SolverAudit;
use super::solver_report::depth;
use crate::error::{Error, Result};
use crate::oracle::{Oracle, distances};
use crate::puzzle::{Board, Shape};
use crate::sample::Pools;
use crate::system::Options;

const PER_DISTANCE: usize = 5;
const HARDEST: usize = 200;
/// One unsolvable board follows each run of this many solvable ones.
const UNSOLVABLE_EVERY: usize = 50;

/// The distances at which a sound IDA* with the Manhattan heuristic gets through an audit in about a
/// minute. A box with layers offers more moves.
fn within_a_minute(shape: Shape) -> RangeInclusive<u32> {
    0..=if shape.depth() > 1 { 34 } else { 40 }
}

impl SolverAudit {
    /// The boards to try, in two lists. The hardest are the likeliest to hang, and are quicker to
    /// narrow on their own.
    pub(super) fn plan(
        &self,
        oracle: &dyn Oracle,
        pools: &mut Pools<'_>,
        options: &Options,
    ) -> Result<[Vec<Board>; 2]> {
        let (puzzle, greatest) = (oracle.puzzle(), pools.greatest());
        let (boards, range) = self.choose(pools, puzzle.shape())?;
        let wanted =
            |(distance, _): &(Option<u32>, Board)| distance.is_none_or(|at| range.contains(&at));
        let measured = distances(oracle, &boards, options)?.into_iter().zip(boards).filter(wanted);
        let ordered: BTreeSet<(u32, Board)> =
            measured.map(|(distance, board)| (depth(distance), board)).collect();
        if ordered.is_empty() {
            return Err(Error::NoSuchDistance { greatest: greatest.unwrap_or(*range.end()) });
        }
        let mut ordered: Vec<(u32, Board)> = ordered.into_iter().collect();
        if self.time_budget.is_some() {
            ordered = spread(&ordered);
        }

        let (mut lists, mut unsolvable) =
            ([Vec::new(), Vec::new()], puzzle.sample_unsolvable(self.seed));
        for (place, (distance, board)) in ordered.into_iter().enumerate() {
            let is_apart =
                self.time_budget.is_none() && greatest.is_some_and(|greatest| distance >= greatest);
            let list = &mut lists[usize::from(is_apart)];
            list.push(board);
            if self.unsolvable && place % UNSOLVABLE_EVERY == 0 {
                list.extend(unsolvable.next());
            }
        }
        Ok(lists)
    }

    /// The boards, and the distances to keep.
    fn choose(
        &self,
        pools: &mut Pools<'_>,
        shape: Shape,
    ) -> Result<(Vec<Board>, RangeInclusive<u32>)> {
        let range = match (&self.boards, pools.resolve(self.distances.clone())?) {
            (Some(boards), range) => return Ok((boards.clone(), range)),
            (None, range) if range == (0..=u32::MAX) => within_a_minute(shape),
            (None, range) => range,
        };
        let mut boards = pools.distinct(range.clone(), self.count)?;
        for distance in pools.each_distance(&range)? {
            let count = if Some(distance) == pools.greatest() { HARDEST } else { PER_DISTANCE };
            boards.extend(pools.distinct(distance..=distance, count)?);
        }
        Ok((boards, range))
    }
}

/// One board of each distance, then a second of each, and so on. Within a round the distances go
/// by halves, quarters and eighths, so that any start of the list spans them all.
fn spread(ordered: &[(u32, Board)]) -> Vec<(u32, Board)> {
    let levels: Vec<&[(u32, Board)]> = ordered.chunk_by(|a, b| a.0 == b.0).collect();
    let last = levels.len() - 1;
    let turn = |level: usize| match level {
        0 => (0, 0),
        _ if level == last => (0, 1),
        _ => (1, level.reverse_bits()),
    };
    let mut keyed: Vec<_> = (levels.iter().enumerate())
        .flat_map(|(level, boards)| {
            boards.iter().enumerate().map(move |(round, &board)| ((round, turn(level)), board))
        })
        .collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, board)| board).collect()
}
