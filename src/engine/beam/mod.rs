//! Beam search: short answers, quickly, for any shape and with no files.
//!
//! A beam is a breadth-first search that keeps only the best boards of each level (Lowerre, 1976,
//! "The HARPY Speech Recognition System"). The number that it keeps is its *width*. A small learned
//! network gives each board a cost, and the cheapest boards survive. The cost is not a bound, so a
//! beam proves nothing: a poor network makes answers longer, but never wrong. A beam that ends
//! short of the goal has *stalled*, and the [row-by-row solver](super::rows) finishes its path.
//!
//! | File | Job |
//! |---|---|
//! | `search` | [`Beam`], and the loop over levels |
//! | `evaluator` | Generates a node's children, and updates the cost for each move |
//! | `selection` | Selects the survivors of a level, and drops duplicates |
//! | `crowding` | Keeps a level varied |
//! | `nodes` | The layout of a level in memory |
//! | `history` | The back pointers from which the path is rebuilt |
//! | `network` | The cost function, its weights, and its vector kernels |
//! | `training` | Learns the weights. Only tests and the feature `training` compile it |

mod crowding;
mod evaluator;
mod history;
pub(crate) mod network;
pub(crate) mod nodes;
mod search;
mod selection;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(any(test, feature = "training"))]
pub mod training;

use std::cmp::min_by_key;

pub(crate) use evaluator::Evaluator;
pub(crate) use search::Beam;

use super::rows;
use super::table::bfs::ChosenKernel;
use crate::error::Result;
use crate::platform::{Monitor, Options};
use crate::puzzle::{Board, Puzzle, Solution};
use network::Network;

/// The width for [`first_answer`]. Such a beam takes a few milliseconds on the largest shape.
const FIRST_WIDTH: usize = 8;

/// A fair answer from a very narrow beam. No time limit or cancellation interrupts the search.
pub(crate) fn first_answer(puzzle: &Puzzle, board: &Board) -> Result<Solution> {
    let options = Options::default();
    let monitor = Monitor::new(&options);
    both_ways(puzzle, board, Beam::new(board.shape(), FIRST_WIDTH, &monitor))
}

/// The shortest of three answers: that of a beam from the board to the goal, that of a beam from
/// the goal to the board, and that of the row-by-row solver.
pub(crate) fn both_ways(puzzle: &Puzzle, board: &Board, beam: Beam<'_>) -> Result<Solution> {
    let network = Network::for_shape(puzzle.shape());
    let goal = puzzle.goal();
    let mut each_beam = beam;
    // Two threads are already busy with one beam each. `is_shared` is tested first because outside
    // a pool, counting the threads would start one.
    each_beam.is_shared = beam.is_shared && rayon::current_num_threads() > 2;
    let forward = || one_way(board, goal, &network, each_beam);
    let backward = || one_way(goal, board, &network, each_beam);
    let (forward, backward) =
        if beam.is_shared { rayon::join(forward, backward) } else { (forward(), backward()) };
    // A beam that stalls may end on a board that is harder for the row-by-row solver than the
    // start.
    let by_rows = rows::finish(&Solution::new(*board, &[]), goal);
    let by_beam = min_by_key(forward?, backward?.reversed(), Solution::len);
    Ok(min_by_key(by_beam, by_rows, Solution::len))
}

/// The answer of one beam. If the beam stalls, the row-by-row solver finishes its path.
pub(crate) fn one_way(
    start: &Board,
    goal: &Board,
    network: &Network,
    beam: Beam<'_>,
) -> Result<Solution> {
    let evaluator = Evaluator::new(goal, network, ChosenKernel::new(beam.monitor.options.kernel)?);
    let path = beam.run(&evaluator, start, &mut |_| ())?;
    Ok(rows::finish(&Solution::new(*start, &path), goal))
}
