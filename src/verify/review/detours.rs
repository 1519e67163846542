//! Finding the *detours* of a game: stretches of moves that a shorter path could replace. That path
//! is the proof, so detours can be found in any puzzle, however far the board is from its goal.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use crate::engine::linear_conflict::LinearConflictSearch;
use crate::engine::search::WorkUnit;
use crate::puzzle::{Board, Neighbours, Puzzle, Solution};

/// The most moves in a stretch that is searched for a shorter path. A loop may have any length.
const MAX_STRETCH: usize = 40;
/// The budget of nodes for all the stretches that end at one move.
const NODES_PER_MOVE: u64 = 1 << 14;
/// After this many moves only loops are looked for, so that a huge game is still reviewed in
/// seconds.
const MAX_MOVES: usize = 10_000;

/// Some moves in a row, and a shorter path to the same board. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detour {
    /// The first of the moves.
    pub first: usize,
    /// The last of the moves.
    pub last: usize,
    /// The moves that could replace them, which are none if the stretch ends where it began.
    pub shorter: Solution,
}

impl Detour {
    /// The number of moves that the shorter path saves.
    pub fn saves(&self) -> usize {
        self.places().len() - self.shorter.len()
    }

    /// The indices of the detour's moves in the game, from 0.
    pub(super) fn places(&self) -> Range<usize> {
        self.first - 1..self.last
    }
}

/// Detours that do not overlap, in the order of the game: every loop, and between the loops the
/// smallest stretches that can be shortened. It needs no solver, so a user who is waiting for a
/// [`review`](crate::review) can see these first.
///
/// ```
/// let board: slidebase::Board = "1 2 3/4 5 6/0 7 8".parse()?;
/// let detours = slidebase::verify::find_detours(&board.play(&[7, 5, 5, 8])?);
/// assert_eq!((detours[0].first, detours[0].last), (2, 3));
/// # Ok::<(), slidebase::Error>(())
/// ```
pub fn find_detours(game: &Solution) -> Vec<Detour> {
    let boards: Vec<Board> = [*game.start()].into_iter().chain(game.boards()).collect();
    // Of equal keys the last is kept.
    let last_visits: HashMap<&Board, usize> = boards.iter().zip(0..).collect();
    let mut detours: Vec<Detour> = Vec::new();
    // The moves made so far, which is also the index of the current board.
    let mut made = 0;
    while made < boards.len() {
        let earliest = detours.last().map_or(0, |detour| detour.last);
        if made <= MAX_MOVES {
            detours.extend(ending_at(&boards[..=made], earliest));
        }
        let return_visit = last_visits[&boards[made]];
        if return_visit > made {
            let shorter = Solution::new(boards[made], &[]);
            detours.push(Detour { first: made + 1, last: return_visit, shorter });
        }
        made = return_visit + 1;
    }
    detours
}

/// The smallest detour that ends on the last of `boards`, and starts at the index `earliest` or
/// later. Each start is searched for by one iteration of IDA*, with that last board as the goal.
fn ending_at(boards: &[Board], earliest: usize) -> Option<Detour> {
    let last = boards.len() - 1;
    let search = LinearConflictSearch::new(
        &Puzzle::with_goal(boards[last]),
        Neighbours::new(boards[last].shape()),
    );
    let mut nodes = 0;
    // Two moves save nothing unless they are a loop.
    for length in 3..=MAX_STRETCH.min(last - earliest) {
        // Without its first move the stretch was a shortest path, so it can save only two moves.
        let iteration = WorkUnit::whole(length as u32 - 2, NODES_PER_MOVE);
        let start = &boards[last - length];
        // Only a cancel could fail the search, and this one has none.
        let finding = search
            .search(start, iteration, &mut || Ok(true), &mut |_| ControlFlow::Break(()))
            .ok()?;
        if let Some(path) = finding.path {
            let shorter = Solution::new(*start, &path);
            return Some(Detour { first: last - length + 1, last, shorter });
        }
        nodes += finding.nodes;
        if nodes >= NODES_PER_MOVE {
            break;
        }
    }
    None
}

/// The game with the shorter path in place of each detour.
pub(super) fn shortened(game: &Solution, detours: &[Detour]) -> Solution {
    let mut path: Vec<u8> = Vec::new();
    let mut made = 0;
    for detour in detours {
        path.extend(&game.path()[made..detour.places().start]);
        path.extend(detour.shorter.path());
        made = detour.last;
    }
    Solution::new(*game.start(), &path).then(&game.path()[made..])
}
