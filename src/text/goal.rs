//! Goals by name or by example.

use std::str::FromStr;

use super::read::own_shape;
use crate::error::{ParseError, Result};
use crate::puzzle::{Board, Puzzle, Shape};

/// A goal as a user names it, before the shape is known: `blank-last`, `blank-first`, `spiral`,
/// or a board.
///
/// ```
/// let goal: slidebase::Goal = "spiral".parse()?;
/// assert_eq!(goal.puzzle(Some("3x3".parse()?))?.goal().to_string(), "1 2 3/8 0 4/7 6 5");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goal(Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    BlankLast,
    BlankFirst,
    Spiral,
    /// Kept as text, since one row of cells has no shape yet.
    Board(String),
}

impl Goal {
    /// The goals that have a name.
    pub const NAMES: &[&str] = &["blank-last", "blank-first", "spiral"];

    /// The named goals that a shape has, each with its puzzle.
    pub fn named(shape: Shape) -> impl Iterator<Item = (&'static str, Puzzle)> {
        let kinds = Self::NAMES.iter().zip([Kind::BlankLast, Kind::BlankFirst, Kind::Spiral]);
        kinds.filter_map(move |(&name, kind)| Some((name, Self(kind).puzzle(Some(shape)).ok()?)))
    }

    /// The named goals that a board can reach, each with its puzzle.
    pub fn reachable_from(board: Board) -> impl Iterator<Item = (&'static str, Puzzle)> {
        Self::named(board.shape()).filter(move |(_, puzzle)| puzzle.is_solvable(&board))
    }

    /// The shape that it fixes, if it is a board with rows.
    pub fn shape(&self) -> Option<Shape> {
        let Kind::Board(text) = &self.0 else { return None };
        own_shape(text).ok()?
    }

    /// The puzzle with this goal and shape. Without a shape, a board has its own and a name 3x2x2.
    ///
    /// # Errors
    /// [`Error::Parse`](crate::Error::Parse) for a board that does not fit, or
    /// [`Error::NotFlat`](crate::Error::NotFlat) for a spiral in layers.
    pub fn puzzle(&self, shape: Option<Shape>) -> Result<Puzzle> {
        match &self.0 {
            Kind::BlankLast => Ok(Puzzle::new(shape.unwrap_or(Shape::UVA))),
            Kind::BlankFirst => Ok(Puzzle::blank_first(shape.unwrap_or(Shape::UVA))),
            Kind::Spiral => Puzzle::spiral(shape.unwrap_or(Shape::UVA)),
            Kind::Board(text) => Ok(Puzzle::with_goal(Board::read(text, shape)?.0)),
        }
    }
}

impl Puzzle {
    /// Why a board of this shape that cannot reach the goal cannot, in a sentence.
    pub fn why_unsolvable(&self, board: &Board) -> String {
        let steps = self.shape().steps_between(board.blank_cell(), self.goal().blank_cell());
        let (swaps, moves) =
            if steps.is_multiple_of(2) { ("odd", "even") } else { ("even", "odd") };
        format!(
            "Its parity is wrong: the tiles need an {swaps} number of swaps, the blank needs an {moves} \
             number of steps, and each move is one swap and one step."
        )
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self(match text.trim().to_ascii_lowercase().replace('_', "-").as_str() {
            "blank-last" => Kind::BlankLast,
            "blank-first" => Kind::BlankFirst,
            "spiral" => Kind::Spiral,
            _ => {
                let line = text.trim().lines().collect::<Vec<&str>>().join("/");
                own_shape(&line)?;
                Kind::Board(line)
            }
        }))
    }
}
