//! What the lines of the input become, and what passes from each stage to the next.

use std::borrow::Cow;

use super::cell::MARKS;
use super::cells::Cells;
use super::prose::is_no_value;
use crate::error::ParseError;
use crate::puzzle::{Board, Shape};
use crate::text::Goal;

/// No stage holds back more pieces, which is more than a heading and the largest board take.
pub(super) const MAX_HELD: usize = 256;

/// What only the user can say.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    /// The shape that was given, or else that of the first good board, once there is one.
    pub(super) shape: Option<Shape>,
    pub(super) goal: Goal,
    pub(super) blank: Option<String>,
    pub(super) in_pairs: bool,
    pub(super) by_places: bool,
}

impl Settings {
    pub(super) fn cells(&self, text: &str) -> Cells {
        Cells::read(text, self.blank.as_deref())
    }

    /// The text with `_` for a blank that is no word, and so would be lost among the separators.
    pub(super) fn with_blank_marked<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let is_word = |blank: &str| {
            blank.trim().chars().all(char::is_alphanumeric)
                || blank.len() == 1 && MARKS.contains(blank)
        };
        match &self.blank {
            Some(blank) if !is_word(blank) && !is_no_value(text) => text.replace(blank, "_").into(),
            _ => text.into(),
        }
    }

    /// The goal of a board that has none of its own.
    pub(super) fn goal_board(&self, shape: Shape) -> Option<Board> {
        self.goal.puzzle(Some(shape)).ok().map(|puzzle| *puzzle.goal())
    }

    /// Whether it is the goal that the boards have anyway.
    pub(super) fn is_goal(&self, board: &Board) -> bool {
        self.goal_board(board.shape()) == Some(*board)
    }
}

/// What may still come. A stage that cannot yet tell what a piece is holds it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rest {
    /// More lines have perhaps arrived already.
    AtHand,
    /// The writer may be waiting for an answer.
    Awaited,
    Nothing,
}

impl Rest {
    /// The answer to a question about lines that have not come, if none will.
    pub(super) fn at_the_end<T>(self, answer: T) -> Option<T> {
        (self == Self::Nothing).then_some(answer)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// An empty line.
    #[default]
    Gap,
    /// Words: a title where one may stand, and else a record that has failed.
    Words,
    /// A line of cells: a row of a grid, or a whole board.
    Line,
    /// A whole record, as its brackets, its keys or its rows show.
    Record,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Piece {
    pub(super) line: u64,
    pub(super) kind: Kind,
    /// The text of its cells or its words.
    pub(super) text: String,
    /// The label before it, or the title over it. It makes the piece the start of a record.
    pub(super) label: String,
    pub(super) cells: Cells,
    /// What the same record holds for its goal.
    pub(super) goal: Option<Box<Cells>>,
    /// The boxes that its own record names, or else the last title or comment that names any.
    pub(super) sizes: Vec<Shape>,
    /// Its row has other fields too, so it is no count and no size.
    pub(super) is_in_fields: bool,
    pub(super) is_before_gap: bool,
    /// The line of each row, if it is joined from several.
    pub(super) row_lines: Vec<u64>,
}

impl Piece {
    pub(super) fn gap(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    pub(super) fn bad(line: u64, cause: ParseError) -> Self {
        Self { line, kind: Kind::Record, cells: Cells::bad(cause), ..Self::default() }
    }

    /// Whether it only stands in the place of a record, as `NaN` does.
    pub(super) fn is_no_value(&self) -> bool {
        matches!(self.cells.fault, Some(ParseError::NoValue { .. }))
    }

    /// The shape of its board, if it is a good one.
    pub(super) fn shape(&self, known: Option<Shape>) -> Option<Shape> {
        self.cells.to_board(known, &self.sizes).ok().map(|(board, _)| board.shape())
    }
}
