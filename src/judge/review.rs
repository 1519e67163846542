//! A game, move by move.

use serde_json::{Value, json};

use super::{Accept, Verdict, replay};
use crate::error::{Error, Result};
use crate::oracle::{Bounds, Oracle};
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
    /// Its distance, or `None` if it is unsolvable or only has [bounds](Self::bounds).
    pub optimum: Option<u32>,
    /// The moves, up to the first that is illegal. An unsolvable board has none.
    pub turns: Vec<Turn>,
    /// A shortest way on from the last of them.
    pub rest: Option<Solution>,
    /// The verdict on the whole game.
    pub verdict: Verdict,
    /// Where the distances along the game could not be proved in time, what is known of the first.
    /// There are then no turns.
    pub bounds: Option<Bounds>,
    /// The moves up to the first that is illegal, whether or not there are turns.
    pub played: Vec<Move>,
}

/// Once the verdict is clear, a wider gap between the bounds is not worth trying to close.
const HOPELESS: u32 = 12;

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
    let mut judged = None;
    if board.shape().is_large() {
        judged = Accept::SHORTEST.judge(oracle, &[(*board, moves.clone())])?.pop();
    }
    let is_undecided =
        judged.as_ref().is_some_and(|judged| matches!(judged.verdict, Verdict::Undecided { .. }));
    let bounds =
        oracle.narrow(board, None, &|lower, upper| is_undecided || upper - lower > HOPELESS)?;
    let verdict = match judged {
        Some(judged)
            if judged.optimum.is_some()
                || bounds.as_ref().is_none_or(|bounds| !bounds.is_proved()) =>
        {
            judged.verdict
        }
        _ => Accept::SHORTEST.rule(oracle, board, bounds.as_ref(), moves)?.verdict,
    };
    let (mut played, mut before) = (Vec::new(), *board);
    let _ = replay(board, moves, |after| played.push(before.move_blank(after.blank_cell())));
    let mut game = Review {
        start: *board,
        optimum: None,
        turns: Vec::new(),
        rest: None,
        verdict,
        bounds,
        played,
    };
    if let Some(bounds) = game.bounds.as_ref().filter(|bounds| bounds.is_proved()) {
        game.optimum = Some(bounds.lower());
        match follow(oracle, bounds.answer().clone(), moves) {
            Err(Error::TimedOut { .. }) if board.shape().is_large() => {}
            followed => ((game.turns, game.rest), game.bounds) = (followed?, None),
        }
    }
    Ok(game)
}

/// The turns of a game, and a shortest way on from the last.
fn follow(
    oracle: &dyn Oracle,
    shortest: Solution,
    moves: &Answer,
) -> Result<(Vec<Turn>, Option<Solution>)> {
    let board = &{ *shortest.start() };
    let (mut rest, mut boards, mut turns) = (Some(shortest), Vec::new(), Vec::new());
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
    Ok((turns, rest))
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
        if let Some(bounds) = &self.bounds {
            let (lower, upper, verdict) =
                (bounds.lower(), bounds.upper(), self.verdict.describe(notation, spelling));
            return format!(
                "the optimum is {lower}..{upper}; the distance after each move is out of reach\n{verdict}\n"
            );
        }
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
        let mut object = json!({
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
        if let Some(bounds) = &self.bounds {
            (object["lower_bound"], object["upper_bound"]) =
                (bounds.lower().into(), bounds.upper().into());
            (object["used"], object["wasted"], object["finished"]) = Default::default();
        }
        object.to_string()
    }
}
