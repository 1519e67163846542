//! Help for a user whose board is unsolvable, most often because they meant another goal.

use slidebase::{Board, Goal, Puzzle, Spelling};

/// Why the board is unsolvable, which goal was assumed, and which named goals it can reach.
pub fn unsolvable(board: &Board, spelling: Spelling, puzzle: &Puzzle) -> String {
    let goal = puzzle.goal();
    let named = Goal::named(puzzle.shape()).find(|(_, other)| other == puzzle);
    let name = named.map(|(name, _)| format!(" ({name})"));
    let reachable: Vec<String> = Goal::reachable_from(*board)
        .map(|(name, other)| format!("--goal {name} ({})", spelling.board(other.goal())))
        .collect();
    let advice = match &reachable[..] {
        [] => "It can reach no named goal.".to_owned(),
        goals => format!("It can reach {}.", goals.join(" or ")),
    };
    format!(
        "{} is unsolvable for the goal {}{}.\n  {}\n  {advice} Swapping any two tiles would make it solvable.",
        spelling.board(board),
        spelling.board(goal),
        name.unwrap_or_default(),
        puzzle.why_unsolvable(board).replace(", and each", ",\n  and each"),
    )
}
