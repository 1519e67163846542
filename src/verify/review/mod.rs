//! Reviewing a game: the distance after each move, and a better move in place of each wasted one.
//!
//! Above 16 cells the distances may be out of reach. A review then has bounds on the optimum, and
//! the detours that `detours.rs` finds without any distance.

mod detours;
mod report;

pub use detours::{Detour, find_detours};

use super::judge::{Accept, Verdict};
use crate::engine::linear_conflict::LinearConflictSearch;
use crate::error::{Error, Result};
use crate::puzzle::{Answer, Board, Move, Neighbours, Solution};
use crate::solver::{Bounds, Oracle, Until};

/// One move of a game, and whether it led nearer to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move that was made.
    pub played: Move,
    /// The distance after the move.
    pub distance: u32,
    /// Whether the move led away from the goal. From the goal, every move does.
    pub is_wasted: bool,
    /// A move that would have led nearer, if this one was wasted.
    pub better: Option<Move>,
}

/// What [`review`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The board that the game began with.
    pub start: Board,
    /// The distance of `start`, or `None` if it is unsolvable or only has [bounds](Self::bounds).
    pub optimum: Option<u32>,
    /// Each move with its distance, up to the first that is illegal. It is empty for an unsolvable
    /// board, and where the review has [bounds](Self::bounds).
    pub turns: Vec<ReviewedMove>,
    /// A shortest answer from the board after the last of `turns`.
    pub rest: Option<Solution>,
    /// The verdict on the whole game.
    pub verdict: Verdict,
    /// Bounds on the distance of `start`, where the distances along the game are out of reach.
    pub bounds: Option<Bounds>,
    /// The moves up to the first that is illegal, whether or not their distances are known.
    pub played: Vec<Move>,
    /// Whether those moves end on the goal.
    pub is_finished: bool,
    /// Above 16 cells, stretches of the game that can be shortened. They do not overlap.
    pub detours: Vec<Detour>,
}

impl Review {
    /// Whether the game is a shortest answer.
    pub fn is_optimal(&self) -> bool {
        self.verdict == Verdict::Optimal
    }
}

/// The widest gap between the bounds, in moves, that a review expects a proof to close. It tries a
/// wider one only if the verdict depends on it.
const MAX_CLOSABLE_GAP: u32 = 12;

/// Replays a game, finished or not, and finds the distance after each move. Above 16 cells that
/// may be out of reach, so there it also finds the [detours](Review::detours).
///
/// ```
/// use slidebase::{Answer, Ida, Puzzle, review};
///
/// let (ida, board) = (Ida::new(&Puzzle::new("3x3".parse()?)), "1 2 3/4 5 6/0 7 8".parse()?);
/// let game = review(&ida, &board, &Answer::Tiles(vec![6, 4]))?;
/// assert_eq!(game.turns[1].better.map(|better| better.number()), Some(8));
/// assert_eq!(game.rest.unwrap().to_string(), "5 8");
/// # Ok::<(), slidebase::Error>(())
/// ```
///
/// # Errors
/// As [`Oracle::solve`].
pub fn review(oracle: &dyn Oracle, board: &Board, moves: &Answer) -> Result<Review> {
    let (game, _) = board.follow(moves);
    let is_solvable = oracle.puzzle().admits(board)?;
    let is_finished = game.end() == *oracle.puzzle().goal();
    let mut detours: Vec<Detour> = Vec::new();
    if board.shape().is_large() && is_solvable {
        detours = find_detours(&game);
    }
    let own_answer = is_finished.then(|| detours::shortened(&game, &detours));
    let bounds = find_bounds(oracle, &game, own_answer)?;
    let shortest = bounds.as_ref().filter(|bounds| bounds.is_proved()).map(Bounds::answer);
    let mut review = Review {
        start: *board,
        optimum: shortest.map(|shortest| shortest.len() as u32),
        turns: Vec::new(),
        rest: None,
        verdict: Accept::SHORTEST.judge_within(oracle, board, bounds.as_ref(), moves)?.verdict,
        bounds: None,
        played: game.moves().collect(),
        is_finished,
        detours,
    };
    let is_in_reach = shortest.is_some() && stays_in_reach(oracle, &game)?;
    match shortest.filter(|_| is_in_reach).map(|shortest| follow(oracle, shortest, &game)) {
        Some(Err(Error::TimedOut { .. })) if board.shape().is_large() => review.bounds = bounds,
        None => review.bounds = bounds,
        Some(followed) => {
            let (turns, rest) = followed?;
            review.turns = turns;
            review.rest = Some(rest);
        }
    }
    Ok(review)
}

/// Bounds on the distance of the game's start: those of the default effort, improved by
/// `own_answer`, which is the finished game without its detours. The search then goes on if a proof
/// is near, or if the game is as short as the best answer, so that the verdict needs one.
fn find_bounds(
    oracle: &dyn Oracle,
    game: &Solution,
    own_answer: Option<Solution>,
) -> Result<Option<Bounds>> {
    let board = game.start();
    if !board.shape().is_large() {
        return Ok(oracle.solve(board)?.map(Bounds::exact));
    }
    let found = oracle.search(board, Until::Effort(1.0))?.bounds_unless_cancelled()?;
    let Some(mut bounds) = found else { return Ok(None) };
    let length_to_judge = own_answer.as_ref().map(|_| game.len() as u32);
    if let Some(answer) = own_answer.filter(|own| own.len() < bounds.answer.len()) {
        bounds.answer = answer;
    }
    let is_enough = &|lower: u32, upper: u32| {
        let gap = upper.saturating_sub(lower.max(bounds.lower));
        gap == 0 || gap > MAX_CLOSABLE_GAP && length_to_judge != Some(upper)
    };
    if is_enough(bounds.lower(), bounds.upper()) {
        return Ok(Some(bounds));
    }
    let until = Until::Enough { known: Some(&bounds.answer), is_enough };
    let closer = oracle.search(board, until)?.bounds_unless_cancelled()?;
    Ok(closer.map(|closer| Bounds { lower: closer.lower.max(bounds.lower), ..closer }))
}

/// Whether the distances along the game are likely to be provable. Following a game that strays too
/// far would take ever longer proofs, and then fail. So if its estimate rises well above that of
/// its start, its farthest board is tried first.
fn stays_in_reach(oracle: &dyn Oracle, game: &Solution) -> Result<bool> {
    let start = game.start();
    if !start.shape().is_large() {
        return Ok(true);
    }
    let linear_conflict =
        LinearConflictSearch::new(oracle.puzzle(), Neighbours::new(start.shape()));
    let farthest =
        game.boards().max_by_key(|board| linear_conflict.estimate(board)).unwrap_or(*start);
    if linear_conflict.estimate(&farthest) <= linear_conflict.estimate(start) + MAX_CLOSABLE_GAP {
        return Ok(true);
    }
    let bounds = oracle.search(&farthest, Until::Effort(1.0))?.bounds_unless_cancelled()?;
    Ok(bounds.is_some_and(|bounds| bounds.upper() - bounds.lower() <= MAX_CLOSABLE_GAP))
}

/// Reviews each move of a game, and returns a shortest answer from its end too. A move that follows
/// the shortest answer in hand needs no search.
fn follow(
    oracle: &dyn Oracle,
    shortest: &Solution,
    game: &Solution,
) -> Result<(Vec<ReviewedMove>, Solution)> {
    let mut rest = shortest.clone();
    let mut turns: Vec<ReviewedMove> = Vec::new();
    for (played, board) in game.moves().zip(game.boards()) {
        let best = rest.moves().next();
        let before = rest.len();
        rest = match best == Some(played) {
            true => rest.tail(),
            false => {
                oracle.solve(&board)?.ok_or(Error::OracleBeaten { board, length: before + 1 })?
            }
        };
        let is_wasted = rest.len() > before;
        let better = best.filter(|_| is_wasted);
        turns.push(ReviewedMove { played, distance: rest.len() as u32, is_wasted, better });
    }
    Ok((turns, rest))
}
