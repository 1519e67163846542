//! The first lines of the input: a count, and the size of the boards.

use super::cells::{Cell, mostly_repeat};
use super::grids::{Grid, join};
use super::layout::is_whole;
use super::piece::{Kind, Piece, Rest};
use super::words::{separates, words};
use crate::error::{Error, ParseError, Result};
use crate::puzzle::Shape;

/// More lines than a count, a size and the largest board take, even with empty lines between.
const MAX_HELD: usize = 256;

/// What the first line is.
enum First {
    Data,
    Count(u64),
    Size(Shape),
}

/// Holds back the first pieces until it is clear whether they are a heading.
#[derive(Debug, Default)]
pub(super) struct Heading {
    held: Vec<Piece>,
    pub(super) is_past: bool,
    /// The count, and its line.
    pub(super) count: Option<(u64, u64)>,
    pub(super) size: Option<SizeLine>,
}

/// A line that gave the size. It may stand again before any board.
#[derive(Clone, Copy, Debug)]
pub(super) struct SizeLine {
    pub(super) shape: Shape,
    words: usize,
}

/// A first line, and the lines of cells after it. Its questions get `None` until it can tell.
struct Opening<'a> {
    first: &'a Piece,
    after: Vec<&'a Piece>,
    known: Option<Shape>,
    rest: Rest,
}

impl Heading {
    /// Takes the heading out of the pieces, and keeps those that may yet be one.
    pub(super) fn pass(
        &mut self,
        pieces: &mut Vec<Piece>,
        known: Option<Shape>,
        rest: Rest,
    ) -> Result<()> {
        if self.is_past {
            return Ok(());
        }
        self.held.append(pieces);
        while !self.is_past {
            let is_data = |piece: &&Piece| matches!(piece.kind, Kind::Line | Kind::Record);
            let titles = self.held.iter().take_while(|piece| !is_data(piece)).count();
            pieces.extend(self.held.drain(..titles));
            let [first, after @ ..] = &self.held[..] else { return Ok(()) };
            let rest = if after.len() > MAX_HELD { Rest::Nothing } else { rest };
            let opening = Opening {
                first,
                after: after
                    .iter()
                    .filter(|piece| is_data(piece) && !piece.is_no_value())
                    .collect(),
                known,
                rest,
            };
            let Some(kind) = opening.first_line() else { return Ok(()) };
            let refusal = |cause| Error::BadLine { line: first.line, cause };
            match (kind.map_err(refusal)?, known) {
                (First::Size(actual), Some(expected)) if actual != expected => {
                    return Err(refusal(ParseError::WrongShape { expected, actual }));
                }
                (First::Size(shape), _) => {
                    self.size = Some(SizeLine { shape, words: words(&first.text).count() });
                    self.is_past = true;
                }
                (First::Count(count), _) if self.count.is_none() => {
                    self.count = Some((count, first.line));
                }
                _ => break,
            }
            self.held.remove(0);
        }
        self.is_past = true;
        pieces.append(&mut self.held);
        Ok(())
    }
}

impl SizeLine {
    /// The box that a later line names in the same way, with this one preferred where the sides may
    /// be in either order. Zeros, which end a contest's input, name this one too.
    pub(super) fn named_by(self, piece: &Piece) -> Option<Shape> {
        let all: Vec<&str> = words(&piece.text).map(|word| word.text).collect();
        if piece.kind != Kind::Line || !piece.label.is_empty() || all.len() != self.words {
            return None;
        }
        let named = match all[..] {
            [side] if side.parse::<u8>().is_ok() => boxes(&[side, side]),
            _ => boxes(&all),
        };
        let is_end = all.iter().all(|&word| word == "0");
        if is_end || named.contains(&self.shape) {
            Some(self.shape)
        } else {
            named.first().copied()
        }
    }
}

/// The boxes that `3x2` or `2 3` may mean. Two numbers are more often the rows and then the columns.
fn boxes(words: &[&str]) -> Vec<Shape> {
    let texts = match words {
        [word] => vec![(*word).to_owned()],
        [a, b] => vec![format!("{b}x{a}"), format!("{a}x{b}")],
        _ => Vec::new(),
    };
    texts.iter().filter_map(|text| text.parse().ok()).collect()
}

impl Opening<'_> {
    fn first_line(&self) -> Option<Result<First, ParseError>> {
        let Piece { kind, label, text, cells, .. } = self.first;
        let all: Vec<&str> = words(text).map(|word| word.text).collect();
        // Nobody counts to 41873605: that is a board with a slip in it.
        let is_board = cells.len() >= 8 && cells.resembles_board()
            || self.known.is_some() && cells.is_board(self.known);
        if *kind != Kind::Line || !label.is_empty() || is_board {
            return Some(Ok(First::Data));
        }
        match (text.trim_matches(separates).parse::<u64>(), &boxes(&all)[..]) {
            (Ok(number), _) => self.number(number),
            (_, []) => Some(Ok(First::Data)),
            (_, boxes) => self.size(boxes),
        }
    }

    /// The first line is one number: a count, the side of a square, or cells.
    fn number(&self, number: u64) -> Option<Result<First, ParseError>> {
        let own = &self.first.cells;
        let side = usize::try_from(number).unwrap_or(usize::MAX);
        let square = Shape::new(side, side, 1).ok();
        let Some(next) = self.after.first() else {
            let alone = if own.is_board(None) { First::Data } else { First::Count(number) };
            return self.rest.at_the_end(Ok(alone));
        };
        // Digits that run together, as the next line's do.
        let is_run = own.len() > 1 && next.cells.fits(own.len()) && words(&next.text).count() == 1;
        let own_cells: Vec<Cell> = own.iter().collect();
        if is_run && (own.is_board(None) || !mostly_repeat(next.cells.iter(), &own_cells)) {
            return Some(Ok(First::Data));
        }
        if is_whole(&self.after, 0, self.known, self.rest)? {
            return Some(Ok(First::Count(number)));
        }
        let second = self.after.get(1);
        if next.cells.lone.is_some()
            && second.map_or(self.rest.at_the_end(true), |row| Some(row.cells.lone.is_some()))?
        {
            // Where a cell a line follows, it is a heading if the lines after it make a board.
            let shape = self.known.or(square);
            if shape.is_some_and(|shape| next.cells.len() == 1 || shape.width() > 2) {
                let is_board = self.is_board(shape.map(Grid::column)?)?;
                return Some(Ok(match square.filter(|_| square == shape) {
                    _ if !is_board => First::Data,
                    Some(square) => First::Size(square),
                    None => First::Count(number),
                }));
            } else if next.cells.len() == 1 {
                return Some(Ok(First::Data));
            }
        }
        // A damaged first row does not hide the side, and a size line after a count is no row.
        let is_short = next.cells.len().abs_diff(side) == 1 && next.cells.len() > 1;
        let fits = next.cells.fits(side)
            || is_short
                && boxes_of(next).iter().all(|shape| shape.width() != side)
                && match second {
                    Some(row) => row.cells.fits(side),
                    None => self.rest.at_the_end(false)?,
                };
        let is_other_box =
            self.known.is_some_and(|known| known.width() == side && Some(known) != square);
        let is_before_size = boxes_of(next).iter().any(|shape| shape.width() > 2)
            && side == 2
            && match second {
                Some(row) => !row.cells.fits(2),
                None => self.rest.at_the_end(false)?,
            };
        Some(match side > 1 && fits && !is_other_box && !is_before_size {
            true => square.map(First::Size).ok_or(ParseError::BoxTooLarge),
            false => Ok(First::Count(number)),
        })
    }

    /// The first line gives the size of one of these boxes, or is a row of a grid.
    fn size(&self, boxes: &[Shape]) -> Option<Result<First, ParseError>> {
        let own = self.first.cells.len();
        if self.known.is_some_and(|known| !boxes.contains(&known) && known.width() == own) {
            return Some(Ok(First::Data));
        }
        let Some(next) = self.after.first() else { return self.rest.at_the_end(Ok(First::Data)) };
        let cells = boxes[0].cells();
        if next.cells.len() == cells || next.cells.fits(cells) {
            let shown = next.cells.shape_of_rows(None).ok().flatten().or(self.known);
            let is_clear = boxes.iter().all(|&shape| shape == boxes[0]) || self.known.is_some();
            let shape =
                shown.filter(|shape| boxes.contains(shape)).or(is_clear.then_some(boxes[0]));
            return Some(shape.map(First::Size).ok_or(ParseError::UnknownShape { cells }));
        }
        // A damaged first row does not hide the size.
        for place in 0..2 {
            let Some(row) = self.after.get(place) else {
                return self.rest.at_the_end(Ok(First::Data));
            };
            let Some(&shape) = boxes.iter().find(|shape| row.cells.fits(shape.width())) else {
                continue;
            };
            let is_size = shape.width() != own || self.is_board(Grid::rows(shape))?;
            if is_size
                || place > 0
                || next.cells.fits(own)
                    && self
                        .after
                        .get(1)
                        .map_or(self.rest.at_the_end(true), |row| Some(row.cells.fits(own)))?
            {
                return Some(Ok(if is_size { First::Size(shape) } else { First::Data }));
            }
        }
        Some(Ok(First::Data))
    }

    /// Whether the lines after the first begin with a board in this form.
    fn is_board(&self, grid: Grid) -> Option<bool> {
        match self.after.get(..grid.height()) {
            Some(rows) => Some(join(rows, grid.is_column).cells.is_board(Some(grid.shape))),
            None if self.after.iter().all(|row| grid.is_row(row)) => self.rest.at_the_end(false),
            None => Some(false),
        }
    }
}

fn boxes_of(piece: &Piece) -> Vec<Shape> {
    boxes(&words(&piece.text).map(|word| word.text).collect::<Vec<&str>>())
}
