//! Writing and reading moves.

use std::fmt;

use super::spelling::{letter, push_number};
use super::{Spelling, token};
use crate::error::Result;
use crate::puzzle::{MAX_CELLS, Move, Shape, Solution};

/// A way to go on a flat board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Direction {
    const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    fn of_blank(step: Move) -> Self {
        match step.from_cell() as isize - step.to_cell() as isize {
            1 => Self::Right,
            -1 => Self::Left,
            2.. => Self::Down,
            _ => Self::Up,
        }
    }

    fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    fn initial(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The cell that lies this way from `cell`, if the board has one.
    pub(crate) fn step(self, shape: Shape, cell: usize) -> Option<usize> {
        let axis = usize::from(matches!(self, Self::Up | Self::Down));
        shape.beside(cell, axis, matches!(self, Self::Down | Self::Right))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What someone says about a board, right or wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The tiles to slide, in order.
    Tiles(Vec<u8>),
    /// The ways that the blank goes, in order.
    Steps(Vec<Direction>),
    /// Only the number of moves.
    Length(i64),
    /// That the board cannot be solved.
    Unsolvable,
    /// This text, which is none of those.
    Unreadable(String),
}

/// The answer that a solver's outcome stands for.
impl From<Option<Solution>> for Answer {
    fn from(solution: Option<Solution>) -> Self {
        solution
            .map_or(Self::Unsolvable, |moves| Self::Tiles(moves.moves().map(Move::tile).collect()))
    }
}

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The tile that moves: `EHCJ`, or `5 8 3 10`.
    #[default]
    Tiles,
    /// The way that the blank goes: `RRU`.
    Blank,
    /// The way that the tile goes, with counts: `L2D`.
    Slide,
}

impl Notation {
    /// Checks that it can describe the moves of a shape.
    ///
    /// # Errors
    /// [`Error::NotFlat`](crate::Error::NotFlat) for directions in a box with layers.
    #[inline]
    pub fn check(self, shape: Shape) -> Result<()> {
        match self {
            Self::Tiles => Ok(()),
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
        let (tiles, steps) =
            (solution.moves().map(Move::tile), solution.moves().map(Direction::of_blank));
        match self {
            Self::Tiles if spelling == Spelling::Letters => text.extend(tiles.map(letter)),
            Self::Tiles => {
                for (number, tile) in tiles.enumerate() {
                    text.extend((number > 0).then_some(' '));
                    push_number(tile + 1, text);
                }
            }
            Self::Blank => text.extend(steps.map(Direction::initial)),
            Self::Slide => {
                for run in steps.collect::<Vec<Direction>>().chunk_by(PartialEq::eq) {
                    text.push(run[0].opposite().initial());
                    if run.len() > 1 {
                        push_number(run.len() as u8, text);
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads moves, or the word `unsolvable`, in either case and with any usual separators.
    pub fn read(self, text: &str, shape: Shape, spelling: Spelling) -> Answer {
        let words: Vec<&str> = token::words(text).map(|word| word.text).collect();
        if matches!(words[..], [word] if word.eq_ignore_ascii_case("unsolvable")) {
            return Answer::Unsolvable;
        }
        let (mut tiles, mut steps) = (Vec::new(), Vec::new());
        for word in words {
            let read = match self {
                Self::Tiles => read_tiles(word, shape, spelling).map(|more| tiles.extend(more)),
                Self::Blank | Self::Slide => read_directions(word).map(|more| steps.extend(more)),
            };
            if read.is_none() {
                return Answer::Unreadable(word.chars().take(24).collect());
            }
        }
        match self {
            Self::Tiles => Answer::Tiles(tiles),
            Self::Blank => Answer::Steps(steps),
            Self::Slide => Answer::Steps(steps.into_iter().map(Direction::opposite).collect()),
        }
    }
}

fn read_tiles(word: &str, shape: Shape, spelling: Spelling) -> Option<Vec<u8>> {
    let numbered = |number: u8| number.checked_sub(1).unwrap_or(shape.cells() as u8 - 1);
    let bytes = word.bytes();
    if spelling == Spelling::Letters {
        bytes.map(|c| c.is_ascii_alphabetic().then(|| c.to_ascii_uppercase() - b'A')).collect()
    } else if shape.cells() <= 10 && !word.starts_with('0') {
        bytes.map(|c| c.is_ascii_digit().then(|| numbered(c - b'0'))).collect()
    } else {
        Some(vec![numbered(word.parse().ok()?)])
    }
}

fn read_directions(word: &str) -> Option<Vec<Direction>> {
    if let Some(way) = Direction::ALL.into_iter().find(|way| word.eq_ignore_ascii_case(way.name()))
    {
        return Some(vec![way]);
    }
    let mut steps: Vec<Direction> = Vec::new();
    for run in word.as_bytes().chunk_by(|_, next| next.is_ascii_digit()) {
        let (initial, count) = (char::from(run[0].to_ascii_uppercase()), &run[1..]);
        let way = Direction::ALL.into_iter().find(|way| way.initial() == initial)?;
        let count: usize =
            if count.is_empty() { 1 } else { str::from_utf8(count).ok()?.parse().ok()? };
        // A longer run has left any board by then.
        steps.extend(std::iter::repeat_n(way, count.min(MAX_CELLS)));
    }
    Some(steps)
}
