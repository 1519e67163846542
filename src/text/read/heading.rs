//! What the first line of the input is: a count, a size, or the start of a board.

use super::cells::Cells;
use super::content::Content;
use super::words::{Word, words};
use crate::error::ParseError;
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
    pub(super) rest: &'a [(u64, Content)],
    pub(super) known: Option<Shape>,
    /// No more lines will come.
    pub(super) ended: bool,
}

impl Opening<'_> {
    pub(super) fn heading(&self) -> Result<Heading, ParseError> {
        let first: Vec<Word<'_>> = words(self.first).take(3).collect();
        let heading = match first[..] {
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

    /// The lines that follow, from the next with cells. A bad one has none, and titles are left out.
    fn following(&self) -> impl Iterator<Item = Option<&Cells>> {
        let contents = self.rest.iter().map(|(_, content)| content);
        let is_prose =
            |content: &&Content| matches!(content, Content::Title(_) | Content::Label(_));
        let lines = contents
            .filter(move |content| !is_prose(content))
            .skip_while(|content| matches!(content, Content::Empty));
        lines.map(|content| if let Content::Cells(cells) = content { Some(cells) } else { None })
    }

    fn unless_more_comes(&self, heading: Heading) -> Heading {
        if self.ended { heading } else { Heading::Undecided }
    }

    fn after_integer(&self, digits: &str) -> Result<Heading, ParseError> {
        let own = Cells::read(digits).unwrap_or_default();
        // Nobody counts to 41873605: that is a board with a slip in it.
        let distinct = (b'0'..=b'9').filter(|digit| digits.as_bytes().contains(digit)).count();
        let is_board = own.is_board(self.known) || digits.len() >= 8 && distinct >= 7;
        let Some(count) = digits.parse::<u64>().ok().filter(|_| !is_board) else {
            return Ok(Heading::Absent);
        };
        let row = match self.following().next() {
            None => return Ok(self.unless_more_comes(Heading::Count(count))),
            Some(Some(row)) if !row.is_whole(self.known) => row,
            Some(_) => return Ok(Heading::Count(count)),
        };
        if let Some(heading) = self.before_column(count, row) {
            return Ok(heading);
        }
        let side = row.clone().filled_to(count as usize).len();
        let counts_known_grids =
            |shape: Shape| shape.width() == side && (shape.height(), shape.depth()) != (side, 1);
        if count == side as u64 && side > 1 && !self.known.is_some_and(counts_known_grids) {
            return Shape::new(side, side, 1)
                .map(Heading::Size)
                .map_err(|_| ParseError::BoxTooLarge);
        }
        let starts_digit_grid = side > 1 && own.len() == side && !own.shares_a_tile_with(row);
        Ok(if starts_digit_grid { Heading::Absent } else { Heading::Count(count) })
    }

    /// Where a cell a line follows, the integer is a heading if the lines after it make a board.
    fn before_column(&self, number: u64, first: &Cells) -> Option<Heading> {
        let square = Shape::new(number as usize, number as usize, 1).ok();
        let is_column =
            first.len() == 1 || self.known.or(square).is_some_and(|shape| shape.width() > 2);
        first.as_one_cell().filter(|_| is_column)?;
        let Some(shape) = self.known.or(square) else { return Some(Heading::Absent) };
        let mut column = Cells::default();
        for line in self.following().take(shape.cells()) {
            let longer =
                line.and_then(Cells::as_one_cell).and_then(|cell| column.with_row(&cell).ok());
            let Some(longer) = longer else { return (first.len() == 1).then_some(Heading::Absent) };
            column = longer;
        }
        Some(match column.is_board(Some(shape)) {
            true if square == Some(shape) => Heading::Size(shape),
            true => Heading::Count(number),
            false if column.len() < shape.cells() => self.unless_more_comes(Heading::Absent),
            false => Heading::Absent,
        })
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
            let Some(line) = line else { return Ok(Heading::Absent) };
            if grid.is_empty() && line.is_whole(Some(shapes[0])) {
                return self.oriented(shapes, line);
            }
            let Ok(longer) = grid.with_row(line) else { return Ok(Heading::Absent) };
            grid = longer;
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
