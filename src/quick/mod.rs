//! Good answers at once, and lower bounds, in any box and with no files.

#[cfg(test)]
mod fit;
mod lines;
mod rank;
pub(crate) mod rows;

pub(crate) use lines::Lines;

use crate::error::Result;
use crate::puzzle::{Board, Puzzle, Solution};
use crate::search::Beam;
use crate::system::{Options, Watch};
use rank::Weights;

/// A beam of this width takes a few milliseconds in the largest box.
const FIRST_WIDTH: usize = 8;

/// A fair answer in a moment, which nothing interrupts.
pub(crate) fn first_answer(puzzle: &Puzzle, board: &Board) -> Result<Solution> {
    let options = Options::default();
    let watch = Watch::new(&options);
    let by_beam = both_ways(puzzle, board, Beam::new(board.shape(), FIRST_WIDTH, &watch))?;
    // In a thin box so narrow a beam can lose to the rows.
    let by_rows = rows::finish(&Solution::new(*board, &[]), puzzle.goal());
    Ok(if by_rows.len() < by_beam.len() { by_rows } else { by_beam })
}

/// The ways that two beams find: one from the board to the goal, and one from the goal to the
/// board. A beam that has stalled is finished a row at a time.
pub(crate) fn both_ways(puzzle: &Puzzle, board: &Board, beam: Beam<'_>) -> Result<Solution> {
    let weights = Weights::of(puzzle.shape());
    let goal = puzzle.goal();
    let each = Beam { is_shared: beam.is_shared && rayon::current_num_threads() > 2, ..beam };
    let there = || one_way(board, goal, &weights, each);
    let back = || one_way(goal, board, &weights, each);
    let (there, back) = if beam.is_shared { rayon::join(there, back) } else { (there(), back()) };
    let there = there?;
    let back = back?.reversed();
    Ok(if back.len() < there.len() { back } else { there })
}

fn one_way(start: &Board, goal: &Board, weights: &Weights, beam: Beam<'_>) -> Result<Solution> {
    let path = rank::search(start, goal, weights, beam)?;
    Ok(rows::finish(&Solution::new(*start, &path), goal))
}
