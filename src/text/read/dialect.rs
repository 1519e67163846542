//! Choosing the dialect from a bounded start of the input: its heading, and the shape of its boards.

use std::collections::HashSet;

use super::cells::Cells;
use super::pieces::{Kind, Piece};
use super::records::{Records, join};
use crate::error::{Error, ParseError, Result};
use crate::puzzle::{MAX_CELLS, Shape};

/// The most pieces that are held back.
const MAX_HELD: usize = 256;
/// A longer line is a row of a grid only if the next line goes on from it.
const WIDEST_PLAIN_ROW: usize = 8;

/// What may still come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rest {
    /// More lines have perhaps arrived already.
    AtHand,
    /// The writer may be waiting for an answer.
    Awaited,
    None,
}

enum Heading {
    Absent,
    Count(u64),
    Size(Shape),
}

/// The pieces that wait for the dialect. Its questions are answered with `None` until it can tell.
#[derive(Debug, Default)]
pub(super) struct Opening {
    pub(super) held: Vec<Piece>,
    pub(super) is_past_heading: bool,
    /// The count at the head of the input, and its line.
    pub(super) count: Option<(u64, u64)>,
}

struct Start<'a> {
    pieces: &'a [Piece],
    records: &'a Records,
    rest: Rest,
}

impl Opening {
    /// Hands on the pieces whose dialect is clear.
    pub(super) fn advance(&mut self, records: &mut Records, rest: Rest) -> Result<()> {
        loop {
            let is_chosen = self.is_past_heading && records.shape.is_some();
            let is_clear =
                |piece: &&Piece| is_chosen || matches!(piece.kind, Kind::Gap | Kind::Title);
            let clear = self.held.iter().take_while(is_clear).count();
            self.held.drain(..clear).for_each(|piece| records.push(piece));
            let Some(line) = self.held.first().map(|piece| piece.line) else { return Ok(()) };
            let rest = if self.held.len() > MAX_HELD { Rest::None } else { rest };
            let (start, fatal) = (Start { pieces: &self.held, records, rest }, |cause| {
                Error::BadLine { line, cause }
            });
            if !self.is_past_heading {
                match (start.heading().transpose().map_err(fatal)?, records.shape) {
                    (None, _) => return Ok(()),
                    (Some(Heading::Size(actual)), Some(expected)) if actual != expected => {
                        return Err(fatal(ParseError::WrongShape { expected, actual }));
                    }
                    (Some(Heading::Size(shape)), _) => {
                        records.take_size(self.held.remove(0), shape)
                    }
                    (Some(Heading::Count(count)), _) => {
                        self.count = Some((count, self.held.remove(0).line))
                    }
                    (Some(Heading::Absent), _) => {}
                }
                self.is_past_heading = true;
                continue;
            }
            match start.first_record() {
                None => {
                    records.report_early(&self.held[0]);
                    return Ok(());
                }
                Some((_, Some(shape))) => records.shape = Some(shape),
                Some((len, None)) if distinct(&self.held[..len]) > MAX_CELLS + 1 => {
                    return Err(fatal(ParseError::BoxTooLarge));
                }
                Some((len, None)) => records.take_whole(self.held.drain(..len).collect()),
            }
        }
    }
}

impl Start<'_> {
    fn at_the_end<T>(&self, answer: T) -> Option<T> {
        (self.rest == Rest::None).then_some(answer)
    }

    /// Whether the first of these pieces is a record on its own, and no row of a grid.
    fn is_whole(&self, pieces: &[&Piece], known: Option<Shape>) -> Option<bool> {
        let Piece { kind, cells, sizes, .. } = pieces[0];
        let is_board = cells.to_board(known, sizes, false).is_ok();
        let (is_long, is_row) =
            (cells.len() > WIDEST_PLAIN_ROW, *kind == Kind::Line && cells.rows == 1);
        match pieces.get(1) {
            _ if !is_row => Some(true),
            _ if known.is_some() => known
                .map(|shape| !cells.fits(shape.width()) && (is_long || cells.fits(shape.cells()))),
            _ if !is_long && !is_board => Some(false),
            Some(next) => Some(!goes_on(cells, &next.cells)),
            None if self.rest == Rest::AtHand => None,
            None if is_long
                && (is_board
                    || cells.has_letters()
                    || distinct(&[pieces[0].clone()]) < cells.len()
                    || cells.fault.is_some()) =>
            {
                Some(true)
            }
            None => self.at_the_end(true),
        }
    }

    /// The pieces of the first record, and the shape if they or the next show it.
    fn first_record(&self) -> Option<(usize, Option<Shape>)> {
        let all: Vec<&Piece> = self.pieces.iter().collect();
        let shape_of = |rows: &[Piece]| {
            join(rows, None).0.to_board(None, &rows[0].sizes, false).ok().map(|board| board.shape())
        };
        if self.is_whole(&all, None)? {
            return Some((1, shape_of(&self.pieces[..1])));
        }
        let (mut len, width) = (1, all[0].cells.len());
        let end = loop {
            let Some(next) = all.get(len) else { break self.at_the_end(None) };
            let is_square = || len == width && shape_of(&self.pieces[..len]).is_some();
            match next.kind {
                Kind::Title
                    if next.cells.fits(width)
                        && next.cells.has_numbers()
                        && !self.records.is_marked(next)
                        && !is_square() => {}
                Kind::Line
                    if next.label.is_empty() && goes_on(&all[len - 1].cells, &next.cells) => {}
                Kind::Line | Kind::Item if self.is_whole(&all[len..], None)? => {
                    break Some(shape_of(&self.pieces[len..=len]));
                }
                Kind::Line if next.label.is_empty() => {}
                _ => break Some(None),
            }
            len += 1;
        };
        // Grids may adjoin. Then tiles come again, and some run of rows is a square or has 16 cells.
        let (rows, last) = (&self.pieces[..len], &all[len - 1].cells);
        let cells = rows.iter().map(|row| row.cells.len()).sum::<usize>();
        let width = if rows.iter().all(|row| row.cells.lone.is_some()) {
            1
        } else {
            last.len().max(all[len / 2].cells.len())
        };
        let heights = if width == 1 { vec![16, 9] } else { vec![width, 16 / width] };
        let runs = heights.into_iter().filter(|&height| {
            height * width >= 9 && (height == width || height * width == 16 || width == 1)
        });
        let mut runs = runs.flat_map(|height| {
            rows.windows(height).take(1).chain(rows.windows(height).rev().take(4))
        });
        let adjoins = cells >= distinct(rows) + width.max(3) && (width > 1 || len > 18);
        let whole = end.and_then(|_| shape_of(rows));
        match whole.or_else(|| runs.find_map(|run| adjoins.then(|| shape_of(run))?)) {
            Some(shape) => Some((len, Some(shape))),
            None if distinct(rows) > MAX_CELLS + 1 => Some((len, None)),
            None => end.map(|next| (len, next)),
        }
    }

    fn heading(&self) -> Option<Result<Heading, ParseError>> {
        let (first, known) = (&self.pieces[0], self.records.shape);
        let lines = self.pieces[1..].iter().filter(|piece| piece.kind != Kind::Title);
        let after: Vec<&Piece> = lines.skip_while(|piece| piece.kind == Kind::Gap).collect();
        let all: Vec<&str> = super::words::words(&first.text).map(|word| word.text).collect();
        let size = |text: String| text.parse::<Shape>().ok();
        // Nobody counts to 41873605: that is a board with a slip in it.
        let is_board = first.cells.is_board(known)
            || distinct(&self.pieces[..1]) >= 7 && first.cells.len() >= 8;
        let (count, shapes) = match all[..] {
            _ if first.kind != Kind::Line || !first.label.is_empty() || is_board => (None, None),
            [word] => (word.parse().ok(), size(word.to_owned()).map(|shape| (shape, shape))),
            [a, b] => (None, size(format!("{a}x{b}")).zip(size(format!("{b}x{a}")))),
            _ => (None, None),
        };
        match (count, shapes) {
            (Some(count), _) => self.after_integer(count, &after),
            (_, Some(shapes)) => self.after_size(shapes.into(), &after),
            _ => Some(Ok(Heading::Absent)),
        }
    }

    fn after_integer(&self, count: u64, after: &[&Piece]) -> Option<Result<Heading, ParseError>> {
        let (own, known, side) = (&self.pieces[0].cells, self.records.shape, count as usize);
        let Some(Piece { cells: row, .. }) = after.first() else {
            return self.at_the_end(Ok(Heading::Count(count)));
        };
        let square = Shape::new(side, side, 1).ok();
        let shape = known.or(square);
        Some(Ok(if self.is_whole(after, known)? {
            Heading::Count(count)
        } else if row.lone.is_some()
            && (row.len() == 1 || shape.is_some_and(|shape| shape.width() > 2))
        {
            // Where a cell a line follows, it is a heading if the lines after it make a board.
            match shape {
                Some(shape) if self.is_board(after, shape, 1)? => square
                    .filter(|&square| square == shape)
                    .map_or(Heading::Count(count), Heading::Size),
                _ => Heading::Absent,
            }
        } else if side > 1
            && row.fits(side)
            && !known.is_some_and(|known| known.width() == side && Some(known) != square)
        {
            return Some(square.map(Heading::Size).ok_or(ParseError::BoxTooLarge));
        } else if own.len() > 1
            && row.fits(own.len())
            && own.shared_with(row) == 0
            && !after[0].text.contains(super::words::separates)
        {
            Heading::Absent
        } else {
            Heading::Count(count)
        }))
    }

    /// The first line may give the size of either of `shapes`, or be a row of a grid.
    fn after_size(
        &self,
        shapes: [Shape; 2],
        after: &[&Piece],
    ) -> Option<Result<Heading, ParseError>> {
        let (own, known) = (self.pieces[0].cells.len(), self.records.shape);
        let is_other_row =
            known.is_some_and(|known| !shapes.contains(&known) && known.width() == own);
        let Some(Piece { cells: row, .. }) = after.first().filter(|_| !is_other_row) else {
            return if is_other_row {
                Some(Ok(Heading::Absent))
            } else {
                self.at_the_end(Ok(Heading::Absent))
            };
        };
        let cells = shapes[0].cells();
        if row.len() == cells || row.fits(cells) {
            let hint = row.own_shape().or(known).filter(|shape| shapes.contains(shape));
            let only = (shapes[0] == shapes[1] || known.is_some()).then_some(shapes[0]);
            return Some(
                hint.or(only).map(Heading::Size).ok_or(ParseError::UnknownShape { cells }),
            );
        }
        Some(Ok(match shapes.into_iter().find(|shape| row.fits(shape.width())) {
            Some(shape) if shape.width() != own || self.is_board(after, shape, own)? => {
                Heading::Size(shape)
            }
            _ => Heading::Absent,
        }))
    }

    /// Whether the pieces begin with a board in rows of this width.
    fn is_board(&self, pieces: &[&Piece], shape: Shape, width: usize) -> Option<bool> {
        let rows =
            pieces.iter().take(shape.cells() / width).take_while(|piece| piece.kind == Kind::Line);
        let rows: Vec<Piece> = rows.copied().cloned().collect();
        if rows.len() == pieces.len() && rows.len() < shape.cells() / width {
            return self.at_the_end(false);
        }
        Some(join(&rows, Some(shape)).0.is_board(Some(shape)))
    }
}

/// Whether two lines look like rows of one grid: as long as each other, with other numbers.
fn goes_on(row: &Cells, next: &Cells) -> bool {
    let is_row = |cells: &Cells| {
        let numbers: HashSet<&u16> = cells.values.iter().filter(|&&value| value < 10_000).collect();
        cells.rows == 1 && numbers.len() + 1 >= cells.len() && cells.has_numbers()
    };
    is_row(row)
        && is_row(next)
        && row.len().abs_diff(next.len()) <= 1
        && 3 * row.shared_with(next) < row.len()
}

fn distinct(pieces: &[Piece]) -> usize {
    pieces.iter().flat_map(|piece| &piece.cells.values).collect::<HashSet<&u16>>().len()
}
