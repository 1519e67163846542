//! What the first line of the input is: a count, a size, or the start of a board.

use super::ParseError;
use super::cells::Cells;
use super::token::{self, Word};
use crate::puzzle::Shape;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// More lines are needed to tell.
    Undecided,
    /// The first line is a board, or a row of one.
    Absent,
    Count(u64),
    Size(Shape),
}

/// The lines read so far, from the first that is not empty.
pub(super) struct Opening<'a> {
    pub(super) first: &'a str,
    pub(super) rest: Vec<Result<Cells, ParseError>>,
    pub(super) known: Option<Shape>,
    /// No more lines will come.
    pub(super) ended: bool,
}

impl Opening<'_> {
    pub(super) fn heading(&self) -> Result<Heading, ParseError> {
        let words: Vec<Word<'_>> = token::words(self.first).collect();
        let heading = match words[..] {
            [word] if word.is_integer() => self.after_integer(word.text)?,
            [a, b] if a.is_integer() && b.is_integer() => {
                let side = |word: Word<'_>| word.text.parse().unwrap_or_default();
                let shapes = [(a, b), (b, a)]
                    .map(|(width, height)| Shape::new(side(width), side(height), 1));
                match shapes {
                    [Ok(one), Ok(other)] => self.after_size([one, other])?,
                    _ => Heading::Absent,
                }
            }
            [word] => match word.text.parse() {
                Ok(shape) => self.after_size([shape; 2])?,
                Err(_) => Heading::Absent,
            },
            _ => Heading::Absent,
        };
        match (heading, self.known) {
            (Heading::Size(actual), Some(expected)) if actual != expected => {
                Err(ParseError::WrongShape { expected, actual })
            }
            (heading, _) => Ok(heading),
        }
    }

    /// The lines that follow, from the next that is not empty.
    fn following(&self) -> impl Iterator<Item = &Result<Cells, ParseError>> {
        self.rest.iter().skip_while(|line| line.as_ref().is_ok_and(Cells::is_empty))
    }

    fn unless_more_comes(&self, heading: Heading) -> Heading {
        if self.ended { heading } else { Heading::Undecided }
    }

    fn after_integer(&self, digits: &str) -> Result<Heading, ParseError> {
        let own = Cells::read(digits).unwrap_or_default();
        // Nobody counts to 41873605: that is a board with a slip in it.
        let distinct = (b'0'..=b'9').filter(|digit| digits.as_bytes().contains(digit)).count();
        let is_board = own.to_board(self.known).is_ok() || digits.len() >= 8 && distinct >= 7;
        let Some(count) = digits.parse::<u64>().ok().filter(|_| !is_board) else {
            return Ok(Heading::Absent);
        };
        let row = match self.following().next() {
            None => return Ok(self.unless_more_comes(Heading::Count(count))),
            Some(Ok(row)) if !row.is_whole(self.known) => row,
            Some(_) => return Ok(Heading::Count(count)),
        };
        let side = row.len();
        let counts_known_grids =
            |shape: Shape| shape.width() == side && (shape.height(), shape.depth()) != (side, 1);
        if count == side as u64 && side > 1 && !self.known.is_some_and(counts_known_grids) {
            return Shape::new(side, side, 1)
                .map(Heading::Size)
                .map_err(|_| ParseError::TooManyCells);
        }
        let starts_digit_grid = side > 1 && own.len() == side && !own.shares_a_tile_with(row);
        Ok(if starts_digit_grid { Heading::Absent } else { Heading::Count(count) })
    }

    /// The first line may give the size of either of `shapes`, or be a row of a grid.
    fn after_size(&self, shapes: [Shape; 2]) -> Result<Heading, ParseError> {
        let (cells, own) = (shapes[0].cells(), Cells::read(self.first).unwrap_or_default());
        let could_be_row = |width: usize| width == own.len();
        if self.known.is_some_and(|known| !shapes.contains(&known) && could_be_row(known.width())) {
            return Ok(Heading::Absent);
        }
        let mut grid = Cells::default();
        for line in self.following() {
            let Ok(line) = line else { return Ok(Heading::Absent) };
            if grid.is_empty() && line.is_whole(Some(shapes[0])) {
                return self.oriented(shapes, line);
            }
            if grid.append(line).is_err() {
                return Ok(Heading::Absent);
            }
            let fitting = shapes.into_iter().find(|shape| shape.width() == grid.width);
            if !could_be_row(grid.width) || grid.len() >= cells {
                let is_board = !could_be_row(grid.width) || grid.tiles().is_ok();
                return Ok(fitting.filter(|_| is_board).map_or(Heading::Absent, Heading::Size));
            }
        }
        Ok(self.unless_more_comes(Heading::Absent))
    }

    /// Which of `shapes` a board on one line has.
    fn oriented(&self, shapes: [Shape; 2], board: &Cells) -> Result<Heading, ParseError> {
        let cells = shapes[0].cells();
        if board.len() != cells {
            return Ok(Heading::Absent);
        }
        let hint = board.own_shape().or(self.known).filter(|shape| shapes.contains(shape));
        let only = (shapes[0] == shapes[1] || self.known.is_some()).then_some(shapes[0]);
        hint.or(only).map(Heading::Size).ok_or(ParseError::UnknownShape { cells })
    }
}
