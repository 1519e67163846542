//! The verdict on an answer, with the details of its fault, and its wording.

use super::Worth;
use crate::error::ParseError;
use crate::puzzle::{Board, Illegal, IllegalMove, Solution};
use crate::text::{Notation, Spelling};

/// The verdict on an [`Answer`](crate::Answer), with the details of any fault. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line documents its fields")]
pub enum Verdict {
    /// The answer is a shortest one, or the right length, or rightly `unsolvable`.
    Optimal,
    /// The answer solves the board in `length` moves, more than the `shortest` has. Move
    /// `first_wasted` is the first that leads away from the goal.
    TooLong { length: usize, first_wasted: usize, shortest: Solution },
    /// The length that the answer `claims` is not that of the `shortest`.
    WrongLength { claims: i64, shortest: Solution },
    /// Move `number` is the first that cannot be made, on the board `before` it, for the reason
    /// `why`.
    IllegalMove { number: usize, before: Board, why: Illegal },
    /// The answer's `length` moves are legal, and `end` on a board that is not the goal.
    Unsorted { length: usize, end: Board },
    /// The answer says `unsolvable`, but the board has this `shortest` answer.
    Solvable { shortest: Solution },
    /// The answer claims to solve a board that cannot be solved.
    Unsolvable,
    /// The answer has a `word` that is no move.
    Unreadable { word: String },
    /// The answer's `length` is [accepted](crate::Accept), though it is not known to be the
    /// shortest.
    Accepted { length: usize },
    /// The answer's `length` is above the `limit` that is accepted.
    OverLimit { length: usize, limit: usize },
    /// The answer is wrong by the bounds alone. It `claims` a length, or with `None` that the board
    /// is unsolvable. The distance is from `lower_bound` to the length of the `best` answer known.
    OutOfBounds { claims: Option<i64>, lower_bound: u32, best: Solution },
    /// The oracle's time ran out with the distance between `lower_bound` and `upper_bound`, so the
    /// answer's `length` may be right or wrong. That is no fault of the answer.
    Undecided { length: usize, lower_bound: u32, upper_bound: u32 },
}

impl Verdict {
    pub(super) fn of_illegal(IllegalMove { number, before, why }: IllegalMove) -> Self {
        Self::IllegalMove { number, before, why }
    }

    /// The verdict as a plain grade, without its details.
    pub fn worth(&self) -> Worth {
        match self {
            Self::Optimal => Worth::Optimal,
            Self::Accepted { .. } => Worth::Accepted,
            Self::TooLong { .. } | Self::OverLimit { .. } => Worth::TooLong,
            Self::WrongLength { claims, shortest: ours }
            | Self::OutOfBounds { claims: Some(claims), best: ours, .. }
                if *claims > ours.len() as i64 =>
            {
                Worth::TooLong
            }
            Self::WrongLength { .. }
            | Self::OutOfBounds { .. }
            | Self::Solvable { .. }
            | Self::Unsolvable => Worth::WrongClaim,
            Self::IllegalMove { .. } => Worth::Illegal,
            Self::Unsorted { .. } => Worth::Unfinished,
            Self::Unreadable { .. } => Worth::Unreadable,
            Self::Undecided { .. } => Worth::Unproved,
        }
    }

    /// Whether the answer passes.
    pub fn is_right(&self) -> bool {
        Worth::RIGHT.contains(&self.worth())
    }

    /// Whether the answer fails. An [undecided](Self::Undecided) one neither passes nor fails.
    pub fn is_wrong(&self) -> bool {
        !self.is_right() && self.worth() != Worth::Unproved
    }

    /// The oracle's shortest answer, if the verdict holds one.
    pub(crate) fn shortest(&self) -> Option<&Solution> {
        match self {
            Self::TooLong { shortest, .. }
            | Self::WrongLength { shortest, .. }
            | Self::Solvable { shortest } => Some(shortest),
            _ => None,
        }
    }

    /// The verdict in one line, with moves and boards written as its reader writes them.
    pub fn describe(&self, notation: Notation, spelling: &Spelling) -> String {
        let brief = self.describe_briefly(notation, spelling);
        match self.shortest() {
            None => brief,
            Some(shortest) if shortest.is_empty() => brief + "; the board is sorted already",
            Some(shortest) => {
                let moves = notation.spell(shortest.moves(), spelling);
                format!("{brief}; a shortest answer is {moves}")
            }
        }
    }

    /// As [`Self::describe`], without the oracle's shortest answer.
    pub(crate) fn describe_briefly(&self, notation: Notation, spelling: &Spelling) -> String {
        let spelling = &spelling.on_one_line();
        match self {
            Self::Optimal => "optimal".to_owned(),
            Self::TooLong { length, first_wasted, shortest } => format!(
                "{length} moves, but the optimum is {}; move {first_wasted} is the first wasted",
                shortest.len(),
            ),
            Self::WrongLength { claims, shortest } => {
                format!("length {claims}, but the optimum is {}", shortest.len())
            }
            Self::IllegalMove { number, before, why } => {
                let why = match *why {
                    Illegal::NoSuchTile(tile) => {
                        format!("there is no tile {}", spelling.tile(tile))
                    }
                    Illegal::TheBlank => "it names the blank, not the tile that moves".to_owned(),
                    Illegal::NotAdjacent(tile) => {
                        format!("{} is not next to the blank", spelling.tile(tile))
                    }
                    Illegal::NotOneMove => "the next board is not one move away".to_owned(),
                    Illegal::OffTheBoard(direction) => format!("the blank cannot go {direction}"),
                };
                format!("move {number} is illegal on {}: {why}", spelling.board(before))
            }
            Self::Unsorted { length: 0, .. } => {
                "no moves, so the board is left unsorted".to_owned()
            }
            Self::Unsorted { length, end } => {
                format!(
                    "the board is left unsorted, as {} after move {length}",
                    spelling.board(end)
                )
            }
            Self::Solvable { shortest } => {
                format!("called unsolvable, but the optimum is {}", shortest.len())
            }
            Self::Unsolvable => {
                "the board is unsolvable, and the answer does not say so".to_owned()
            }
            Self::Accepted { length } => format!("{length} moves, which is accepted"),
            Self::OverLimit { length, limit } => {
                format!("{length} moves is too long, as at most {limit} are accepted")
            }
            Self::OutOfBounds { claims, lower_bound, best } => {
                let ours = format!(
                    "an answer of {} moves is {}",
                    best.len(),
                    notation.spell(best.moves(), spelling)
                );
                match *claims {
                    None => format!("called unsolvable, but {ours}"),
                    Some(length) if self.worth() == Worth::TooLong => {
                        format!("{length} moves is too long, as {ours}")
                    }
                    Some(length) => format!(
                        "length {length}, but the optimum is {lower_bound} or more by an even number"
                    ),
                }
            }
            Self::Undecided { length, lower_bound, upper_bound } => {
                format!(
                    "undecided: {length} moves, and in the time allowed the optimum was narrowed only to {lower_bound}..{upper_bound}"
                )
            }
            Self::Unreadable { word } if notation == Notation::Boards => {
                let cause = match Board::read(word, None) {
                    Err(ParseError::RaggedRows { .. }) => ": its rows differ in length".to_owned(),
                    Err(cause @ ParseError::BlankLeftOut { .. }) => format!(": {cause}"),
                    _ => String::new(),
                };
                format!("cannot read {word:?} as a board{cause}")
            }
            Self::Unreadable { word } => format!("cannot read {word:?} as an answer"),
        }
    }
}
