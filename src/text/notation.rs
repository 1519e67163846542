//! Writing moves.

use super::Spelling;
use super::spelling::{letter, push_number};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Direction, Move, Shape, Solution};

/// How moves are written. `Blank` and `Slide` look alike and mean opposites.
///
/// ```
/// use slidebase::{Ida, Notation, Puzzle, Spelling};
///
/// let solution = Ida::new(&Puzzle::new("3x3".parse()?)).solve(&"123456078".parse()?)?.unwrap();
/// for (notation, expected) in [(Notation::Tiles, "7 8"), (Notation::Blank, "RR"), (Notation::Slide, "L2")] {
///     let mut text = String::new();
///     notation.write(&solution, Spelling::Digits, &mut text)?;
///     assert_eq!(text, expected);
/// }
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumMessage,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown_notation)]
#[non_exhaustive]
pub enum Notation {
    /// The tile that moves, as in `EHCJ` or `5 8 3 10`.
    #[default]
    Tiles,
    /// The way that the blank goes, as in `RRU`; for flat boards.
    Blank,
    /// The way that the tile goes, with counts, as in `L2D`; for flat boards.
    Slide,
    /// The boards on the way, from the first.
    Boards,
}

fn unknown_notation(_: &str) -> Error {
    Error::BadChoice { expected: "the notation tiles, blank, slide or boards" }
}

impl Notation {
    /// Checks that it can describe the moves of a shape.
    ///
    /// # Errors
    /// [`Error::NotFlat`] for directions in a box with layers.
    #[inline]
    pub fn check(self, shape: Shape) -> Result<()> {
        match self {
            Self::Tiles | Self::Boards => Ok(()),
            Self::Blank | Self::Slide => shape.require_flat("a notation other than tiles"),
        }
    }

    /// Appends the moves to `text`.
    ///
    /// # Errors
    /// As [`Self::check`].
    #[inline]
    pub fn write(self, solution: &Solution, spelling: Spelling, text: &mut String) -> Result<()> {
        self.check(solution.start().shape())?;
        if self == Self::Boards {
            Self::write_boards(
                [*solution.start()].into_iter().chain(solution.boards()),
                spelling,
                text,
            );
            return Ok(());
        }
        self.write_moves(solution.moves(), spelling.within(solution.start().shape()), text);
        Ok(())
    }

    /// The moves as text, which names tiles in place of boards, or of directions in a box with layers.
    pub fn spell(self, moves: impl IntoIterator<Item = Move>, spelling: Spelling) -> String {
        let mut moves = moves.into_iter().peekable();
        let mut text = String::new();
        let spelling = moves.peek().map_or(spelling, |step| spelling.within(step.shape()));
        let is_flat = moves.peek().is_some_and(|step| step.blank_direction().is_some());
        if is_flat { self } else { Self::Tiles }.write_moves(moves, spelling, &mut text);
        text
    }

    #[inline]
    fn write_moves(self, moves: impl Iterator<Item = Move>, spelling: Spelling, text: &mut String) {
        match self {
            Self::Tiles | Self::Boards => Self::write_tiles(moves.map(Move::tile), spelling, text),
            _ => self.write_steps(moves.filter_map(Move::blank_direction), text),
        }
    }

    #[inline]
    pub(super) fn write_tiles(
        tiles: impl Iterator<Item = u8>,
        spelling: Spelling,
        text: &mut String,
    ) {
        if spelling == Spelling::Letters {
            return text.extend(tiles.map(letter));
        }
        for (number, tile) in tiles.enumerate() {
            text.extend((number > 0).then_some(' '));
            push_number(tile.saturating_add(1), text);
        }
    }

    pub(super) fn write_boards(
        boards: impl Iterator<Item = Board>,
        spelling: Spelling,
        text: &mut String,
    ) {
        *text += &boards
            .map(|board| spelling.on_one_line().board(&board))
            .collect::<Vec<String>>()
            .join(" -> ");
    }

    /// Writes the ways that the blank goes.
    pub(super) fn write_steps(self, steps: impl Iterator<Item = Direction>, text: &mut String) {
        if self == Self::Blank {
            return text.extend(steps.map(Direction::initial));
        }
        for run in steps.collect::<Vec<Direction>>().chunk_by(PartialEq::eq) {
            text.push(run[0].opposite().initial());
            if run.len() > 1 {
                push_number(run.len() as u8, text);
            }
        }
    }
}
