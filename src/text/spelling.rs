//! Writing boards.

use std::fmt;

use super::Notation;
use crate::puzzle::{Board, Puzzle, Shape, Solution};

/// How tiles and boards are written. All but `Letters` number the tiles from 1, with 0 as the blank.
///
/// ```
/// use slidebase::Spelling;
///
/// let board = "418736052".parse()?;
/// assert_eq!(Spelling::Letters.board(&board), "DAHGCFIEB");
/// assert_eq!(Spelling::Rows.board(&board), "4 1 8/7 3 6/0 5 2");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spelling {
    /// `BKLAIGFHEDCJ`, with the highest letter as the blank. Above 26 cells letters run out, and it
    /// is the same as `Numbers`.
    Letters,
    /// `418736052`. Above ten cells digits run out, and it is the same as `Numbers`.
    Digits,
    /// `4 1 8 7 3 6 0 5 2`.
    Numbers,
    /// `4 1 8/7 3 6/0 5 2`, with `//` between layers. It alone gives the shape on one line.
    Rows,
    /// A row a line, with an empty line between layers.
    Grid,
    /// `4,1,8,7,3,6,0,5,2`.
    Commas,
}

impl Spelling {
    /// What [`Board`] displays as: `Letters` for 3x2x2, and `Rows` for any other shape.
    pub fn usual(shape: Shape) -> Self {
        if shape == Shape::UVA { Self::Letters } else { Self::Rows }
    }

    /// The nearest spelling that fits in a sentence: `Rows` in place of `Grid`.
    #[must_use]
    pub fn on_one_line(self) -> Self {
        if self == Self::Grid { Self::Rows } else { self }
    }

    /// The spelling that stands in for it, where the box has too many tiles.
    #[inline]
    pub(crate) fn within(self, shape: Shape) -> Self {
        match (self, shape.cells()) {
            (Self::Letters, 27..) | (Self::Digits, 11..) => Self::Numbers,
            _ => self,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["letters", "digits", "numbers", "rows", "grid", "commas"][self as usize]
    }

    /// The name of a tile other than the blank.
    pub fn tile(self, tile: u8) -> String {
        match self {
            Self::Letters if tile < 26 => letter(tile).into(),
            _ => (u16::from(tile) + 1).to_string(),
        }
    }

    /// The board as text, with no line end after it.
    pub fn board(self, board: &Board) -> String {
        self.spell(board, None)
    }

    /// As [`Self::board`], with this text for the blank.
    pub fn board_with_blank(self, board: &Board, blank: &str) -> String {
        self.spell(board, Some(blank))
    }

    fn spell(self, board: &Board, blank: Option<&str>) -> String {
        let shape = board.shape();
        if self != self.within(shape) {
            return self.within(shape).spell(board, blank);
        }
        let [in_row, after_row, after_layer] = match self {
            Self::Letters | Self::Digits => [""; 3],
            Self::Numbers => [" "; 3],
            Self::Commas => [","; 3],
            Self::Rows => [" ", "/", "//"],
            Self::Grid => [" ", "\n", "\n\n"],
        };
        let mut text = String::with_capacity(3 * shape.cells());
        for (cell, &tile) in board.tiles().iter().enumerate() {
            text += match shape.coordinates(cell) {
                [0, 0, 0] => "",
                [0, 0, _] => after_layer,
                [0, _, _] => after_row,
                _ => in_row,
            };
            match (cell == board.blank_cell(), blank) {
                (true, Some(blank)) => text += blank,
                _ if self == Self::Letters => text.push(letter(tile)),
                (is_blank, _) => push_number(if is_blank { 0 } else { tile + 1 }, &mut text),
            }
        }
        text
    }
}

#[inline]
pub(super) fn letter(tile: u8) -> char {
    char::from(b'A' + tile % 32)
}

/// Appends a number below 100, which every tile's is.
#[inline]
pub(super) fn push_number(number: u8, text: &mut String) {
    if number >= 10 {
        text.push(char::from(b'0' + number / 10 % 10));
    }
    text.push(char::from(b'0' + number % 10));
}

/// The [usual spelling](Spelling::usual), or with `{:#}` always [`Spelling::Rows`].
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = if f.alternate() { Spelling::Rows } else { Spelling::usual(self.shape()) };
        f.pad(&spelling.board(self))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// The shape, and the goal unless it is the usual one.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::new(self.shape()) {
            return self.shape().fmt(f);
        }
        f.pad(&format!("{} with goal {}", self.shape(), self.goal()))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Notation::Tiles.spell(self.moves(), Spelling::usual(self.start().shape())))
    }
}
