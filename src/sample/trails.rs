//! Boards of known distance without a table: those along the shortest answers to random boards.
//!
//! Every release must draw the same ones. `docs/sampling.md` specifies them.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::oracle::Oracle;
use crate::puzzle::{Board, Solution};
use crate::system::{Options, Stage};

/// Each distance starts this much later among the random boards. So small samples of different
/// distances are independent, and large ones share most of their searches.
const OFFSET: usize = 64;
/// After this many tries, a draw must be on course to need no more than its allowance.
const PILOT: usize = 2000;
const TRIES_A_BOARD: usize = 20;
const SPARE_TRIES: usize = 50_000;

pub(super) struct Trails<'a> {
    pub(super) oracle: &'a dyn Oracle,
    pub(super) options: Options,
    solved: HashMap<Board, Solution>,
}

impl<'a> Trails<'a> {
    pub(super) fn new(oracle: &'a dyn Oracle, options: &Options) -> Self {
        Self { oracle, options: options.clone(), solved: HashMap::new() }
    }

    /// `count` distinct boards at the given distances.
    pub(super) fn draw(
        &mut self,
        distances: &RangeInclusive<u32>,
        seed: u64,
        count: usize,
    ) -> Result<Vec<Board>> {
        let (least, most) = (*distances.start() as usize, *distances.end() as usize);
        let mut random = self.oracle.puzzle().sample(seed).skip(least.min(u8::MAX.into()) * OFFSET);
        let (mut drawn, mut seen, mut tries) = (Vec::new(), HashSet::new(), 0);
        while drawn.len() < count {
            let progress = (drawn.len() as u64, count as u64);
            let boards: Vec<Board> =
                random.by_ref().take((count - drawn.len()).max(tries / 4).min(256)).collect();
            for solution in self.solve(&boards, progress)? {
                // A board that is too far is followed to each of the distances in turn.
                let distance = if solution.len() <= most {
                    solution.len()
                } else {
                    most - tries % (most - least + 1)
                };
                let board = solution
                    .boards()
                    .take(solution.len() - distance)
                    .last()
                    .unwrap_or(*solution.start());
                if distance >= least && seen.insert(board) {
                    drawn.push(board);
                }
                tries += 1;
                if drawn.len() == count {
                    break;
                }
                if tries >= PILOT && tries > drawn.len() * (TRIES_A_BOARD + SPARE_TRIES / count) {
                    return Err(Error::TooRare { distance: least as u32 });
                }
            }
        }
        Ok(drawn)
    }

    /// The distance that a tenth of all boards reach, as 200 of them have it.
    pub(super) fn reach(&mut self) -> Result<u32> {
        let boards: Vec<Board> = self.oracle.puzzle().sample(0).take(200).collect();
        let mut distances: Vec<usize> = self.solve(&boards, (0, 1))?.map(Solution::len).collect();
        distances.sort_unstable();
        Ok(distances.get(180).map_or(0, |&distance| distance as u32))
    }

    fn solve(
        &mut self,
        boards: &[Board],
        (done, total): (u64, u64),
    ) -> Result<impl Iterator<Item = &Solution>> {
        let new: Vec<Board> =
            boards.iter().filter(|board| !self.solved.contains_key(board)).copied().collect();
        let (oracle, solved, options) = (self.oracle, &mut self.solved, &self.options);
        options.map_in_order(
            new,
            |board| oracle.solve(&board),
            |solution| {
                solved.extend(solution?.map(|solution| (*solution.start(), solution)));
                options.report(Stage::Measuring, done, total)
            },
        )?;
        Ok(boards.iter().filter_map(|board| self.solved.get(board)))
    }
}
