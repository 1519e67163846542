//! One game of self-play: a beam's search of a board, and the training pairs from it.
//!
//! At each depth, the board on the beam's final path (the *winner*) should cost less than a random
//! survivor (the *loser*).

use super::pairs::{Pair, PairEncoder};
use super::symmetry::Symmetry;
use crate::engine::beam::network::Network;
use crate::engine::beam::nodes::Nodes;
use crate::engine::beam::{Beam, Evaluator};
use crate::engine::table::bfs::ChosenKernel;
use crate::error::Result;
use crate::platform::{Monitor, Options};
use crate::puzzle::random::Rng;
use crate::puzzle::{Board, Puzzle, Shape, Solution};

/// Set in the seed of every training board and in no benchmark's, so that the network is not
/// measured on boards that it was trained on.
const TRAINING_SEED_BIT: u64 = 1 << 63;
/// One game in so many has a nearly sorted board. Its few misplaced tiles have to cross sorted
/// ones, which a random board hardly ever calls for.
const NEARLY_SORTED_EVERY: usize = 8;
/// A nearly sorted board is the goal after up to so many pairs of swaps. One swap alone would make
/// it unsolvable.
const MAX_SWAP_PAIRS: usize = 3;

pub(super) struct Game {
    pub(super) pairs: Vec<Pair>,
    pub(super) is_nearly_sorted: bool,
    /// Whether the beam reached the goal. A beam that stalled still gives pairs.
    pub(super) is_solved: bool,
    /// The length of the beam's path.
    pub(super) moves: usize,
    /// The Manhattan distance of the start from the goal.
    pub(super) manhattan: usize,
}

impl Game {
    pub(super) fn play(network: &Network, shape: Shape, width: usize, seed: u64) -> Result<Self> {
        let mut random = Rng(seed);
        let puzzle = Puzzle::new(shape);
        let is_nearly_sorted = random.below(NEARLY_SORTED_EVERY) == 0;
        let board = match is_nearly_sorted {
            true => nearly_sorted(puzzle.goal(), &mut random)?,
            false => puzzle.sample(seed | TRAINING_SEED_BIT).next().unwrap_or(*puzzle.goal()),
        };
        // A solver runs the beam from both ends, so half of the games have a random goal.
        let mut ends = [board, *puzzle.goal()];
        random.shuffle(&mut ends);
        let [start, goal] = ends;

        let evaluator = Evaluator::new(&goal, network, ChosenKernel::fastest());
        let options = Options::default();
        let monitor = Monitor::new(&options);
        let mut losers = Vec::new();
        let mut draw_loser = |level: &[Nodes]| {
            let chunk = &level[random.below(level.len())];
            losers.push(chunk.only(random.below(chunk.len())));
        };
        let mut beam = Beam::new(shape, width, &monitor);
        // With crowding, a board would also win for being unusual, and the network would learn to
        // underrate what pays only in the long run.
        beam.measures_crowding = false;
        let path = beam.run(&evaluator, &start, &mut draw_loser)?;

        let encoder = PairEncoder::new(&evaluator);
        let symmetries = Symmetry::all(&evaluator.frame);
        let mut winner = evaluator.root(&start);
        let manhattan = winner.get(0).summary.manhattan.into();
        let mut pairs = Vec::new();
        for ((&cell, loser), symmetry) in path.iter().zip(losers).zip(symmetries.iter().cycle()) {
            winner = evaluator.after(&winner, cell);
            pairs.extend(encoder.pair(winner.get(0), loser.get(0), symmetry));
        }
        let is_solved = Solution::new(start, &path).end() == goal;
        Ok(Self { pairs, is_nearly_sorted, is_solved, moves: path.len(), manhattan })
    }
}

/// The goal with a few random tiles swapped. Its blank must be in the last cell.
fn nearly_sorted(goal: &Board, random: &mut Rng) -> Result<Board> {
    let mut tiles = goal.tiles().to_vec();
    let count = tiles.len() - 1;
    for _ in 0..2 * (1 + random.below(MAX_SWAP_PAIRS)) {
        let cell = random.below(count);
        let other = (cell + 1 + random.below(count - 1)) % count;
        tiles.swap(cell, other);
    }
    Board::new(goal.shape(), &tiles)
}
