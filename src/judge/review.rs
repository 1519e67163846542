//! A game, move by move.

use serde_json::{Value, json};

use super::{Verdict, compare, replay};
use crate::error::Result;
use crate::oracle::Oracle;
use crate::puzzle::{Board, Move, Solution};
use crate::text::{Answer, Notation, Spelling, columns, counted};

/// One move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The move that was made.
    pub played: Move,
    /// The distance after it.
    pub distance: u32,
    /// A move that would have led nearer, if this one led away.
    pub better: Option<Move>,
}

/// What [`review`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The board that the game began with.
    pub start: Board,
    /// Its distance, or `None` if it is unsolvable.
    pub optimum: Option<u32>,
    /// The moves, up to the first that is illegal. An unsolvable board has none.
    pub turns: Vec<Turn>,
    /// A shortest way on from the last of them.
    pub rest: Option<Solution>,
    /// The verdict on the whole game.
    pub verdict: Verdict,
}

/// Replays a game, finished or not, and finds the distance after each move.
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
    let (mut rest, mut boards, mut turns) = (oracle.solve(board)?, Vec::new(), Vec::new());
    let optimum = rest.as_ref().map(|shortest| shortest.len() as u32);
    let verdict = compare(oracle, board, rest.as_ref(), moves)?;
    let _ = replay(board, moves, |board| boards.push(*board));
    for after in boards {
        let Some(before) = rest else { break };
        let (played, best) =
            ({ *before.start() }.move_blank(after.blank_cell()), before.moves().next());
        rest = if best == Some(played) { Some(before.tail()) } else { oracle.solve(&after)? };
        let distance = rest.as_ref().map_or(0, Solution::len);
        turns.push(Turn {
            played,
            distance: distance as u32,
            better: best.filter(|_| distance > before.len()),
        });
    }
    Ok(Review { start: *board, optimum, turns, rest, verdict })
}

impl Review {
    /// Whether the game is a shortest answer.
    pub fn is_optimal(&self) -> bool {
        self.verdict == Verdict::Optimal
    }

    /// For each turn, whether it led away from the goal. From the goal, every move does.
    fn wasted(&self) -> impl Iterator<Item = bool> {
        let before = self.optimum.into_iter().chain(self.turns.iter().map(|turn| turn.distance));
        self.turns.iter().zip(before).map(|(turn, before)| turn.distance > before)
    }

    /// The review as the command prints it.
    pub fn to_text(&self, notation: Notation, spelling: Spelling) -> String {
        let Some((optimum, rest)) = self.optimum.zip(self.rest.as_ref()) else {
            return "the board is unsolvable\n".to_owned();
        };
        let name = |step: Move| notation.spell([step], spelling);
        let mut rows = vec![["move", "played", "distance", ""].map(String::from)];
        rows.push(["start".to_owned(), String::new(), optimum.to_string(), String::new()]);
        for ((number, turn), wasted) in (1_usize..).zip(&self.turns).zip(self.wasted()) {
            let remark = match turn.better {
                Some(better) => format!("wasted; {} is better", name(better)),
                None if wasted => "wasted; it was sorted".to_owned(),
                None => String::new(),
            };
            rows.push([
                number.to_string(),
                name(turn.played),
                turn.distance.to_string(),
                format!("{remark:<21}"),
            ]);
        }
        let mut text = columns(&rows) + "\n";
        if matches!(self.verdict, Verdict::IllegalMove { .. } | Verdict::Unreadable { .. }) {
            text += &(self.verdict.describe(notation, spelling) + "\n");
        }
        if !rest.is_empty() {
            let (length, moves) =
                (counted(rest.len() as u64, "move"), notation.spell(rest.moves(), spelling));
            text += &format!("unfinished; the rest of the way takes {length}: {moves}\n");
        }
        let (used, wasted) = (
            counted(self.turns.len() as u64, "move"),
            self.wasted().filter(|&wasted| wasted).count(),
        );
        let outcome = if self.is_optimal() {
            "a shortest answer".to_owned()
        } else {
            format!("{wasted} wasted")
        };
        text + &format!("{used} used, against an optimum of {optimum}: {outcome}\n")
    }

    /// The review as one JSON object, whose keys `docs/commands.md` lists.
    pub fn to_json(&self, notation: Notation, spelling: Spelling) -> String {
        let name = |step: Move| notation.spell([step], spelling);
        let turns = self.turns.iter().zip(self.wasted()).map(|(turn, wasted)| {
            json!({
                "move": name(turn.played),
                "distance": turn.distance,
                "wasted": wasted,
                "better": turn.better.map(name),
            })
        });
        let object = json!({
            "board": spelling.on_one_line().board(&self.start),
            "shape": self.start.shape().to_string(),
            "optimum": self.optimum,
            "used": self.turns.len(),
            "wasted": self.wasted().filter(|&wasted| wasted).count(),
            "optimal": self.is_optimal(),
            "finished": self.rest.as_ref().is_some_and(Solution::is_empty),
            "rest": self.rest.as_ref().map(|rest| notation.spell(rest.moves(), spelling)),
            "verdict": self.verdict.describe(notation, spelling),
            "moves": turns.collect::<Value>(),
        });
        object.to_string()
    }
}
