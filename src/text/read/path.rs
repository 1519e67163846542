//! Finding the boards of an answer's path, among whatever else its program prints.

use super::cells::Cells;
use super::context::Context;
use super::goal::Goal;
use super::options::{Heading, ReadOptions};
use super::piece::Piece;
use super::scanner::Scanner;
use super::tiles::tile_in;
use crate::puzzle::{Board, Shape};
use crate::text::names::Names;
use crate::text::words::whole_number;

/// How some lines are written. A damaged board is known by having the style of a good one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Style {
    is_grid: bool,
    is_run: bool,
    has_rows: bool,
    has_label: bool,
}

/// What is known of the boards to find.
struct PathReader<'a> {
    context: &'a Context,
    shape: Shape,
    names: &'a Names,
}

/// The boards in a text, of which there is at least one. Otherwise it returns the text of the first
/// that is damaged, or else of whatever looks most like a board.
///
/// A program prints much besides boards, such as its moves or a count of nodes. So other lines are
/// a damaged board only if they have a board's rows, or are written as a good board is.
pub(in crate::text) fn read_path(
    text: &str,
    shape: Shape,
    names: &Names,
) -> Result<Vec<Board>, String> {
    let goal = Some(Goal::default());
    let options = ReadOptions {
        shape: Some(shape),
        goal,
        heading: Heading::Nothing,
        ..ReadOptions::default()
    };
    let context = Context { names: Some(names.clone()), ..Context::new(options) };
    let mut scanner = Scanner::new(&context.options);
    // The boards before a bracket that is never closed still count.
    _ = (1..).zip(text.lines()).try_for_each(|(line, text)| scanner.push(line, text, &context));
    let reader = PathReader { context: &context, shape, names };
    scanner.pieces.iter_mut().for_each(|piece| reader.take_any_field(piece));
    reader.clear_sizes(&mut scanner.pieces);

    let mut boards: Vec<Board> = Vec::new();
    let mut styles: Vec<Style> = Vec::new();
    let mut blocks: Vec<&[Piece]> = Vec::new();
    let mut rest = &scanner.pieces[..];
    while !rest.is_empty() {
        let good = reader.first_board(rest);
        let (lines, after) =
            rest.split_at(good.map_or_else(|| reader.block_len(rest), |(_, lines)| lines));
        match good {
            Some((board, _)) => {
                boards.push(board);
                styles.extend(Some(reader.style(lines).0).filter(|style| !styles.contains(style)));
            }
            None if reader.is_mostly_tiles(&lines[0]) => blocks.push(lines),
            None => {}
        }
        rest = after;
    }
    match blocks.into_iter().find(|block| reader.is_damaged_board(block, &styles)) {
        Some(block) => Err(joined(block, "/")),
        None if boards.is_empty() => Err(reader.likeliest_board(&scanner.pieces, text)),
        None => Ok(boards),
    }
}

impl PathReader<'_> {
    /// Takes a record's longest field as its board, if no key names one. In
    /// `Step 2: [1, 2, 0, 3] g=2` any key will do, as each board must be one move from the last.
    fn take_any_field(&self, piece: &mut Piece) {
        let values = piece.fields.iter().flat_map(|fields| &fields.all).map(|(_, value)| value);
        let longest = values.max_by_key(|value| self.context.cells(value).len());
        if let (Some(_), Some(value)) = (&piece.fault, longest) {
            piece.text = value.clone();
        }
    }

    /// Takes out the sizes of a board that is two wide, which look like its rows. They must stand
    /// over every board.
    fn clear_sizes(&self, pieces: &mut [Piece]) {
        let rows = pieces.iter_mut().filter(|piece| piece.numbers().is_some());
        let firsts: Vec<&mut Piece> = rows.step_by(self.shape.height() + 1).collect();
        if self.shape.width() == 2 && firsts.iter().all(|first| first.is_size_of(Some(self.shape)))
        {
            firsts.into_iter().for_each(|first| first.text.clear());
        }
    }

    /// The good board that the pieces begin with, on one line, in rows or in a column, and the
    /// number of pieces that it takes.
    fn first_board(&self, pieces: &[Piece]) -> Option<(Board, usize)> {
        let cells = self.shape.cells();
        let filled =
            || pieces.iter().enumerate().take(2 * cells).filter(|(_, piece)| piece.is_filled());
        let heights = [1, cells / self.shape.width(), cells];
        heights.into_iter().filter(|_| pieces[0].is_filled()).find_map(|height| {
            let lines = &pieces[..=filled().nth(height - 1)?.0];
            let is_one_grid = lines[1..].iter().all(|line| {
                line.may_continue_grid() || line.is_empty_line() && self.shape.depth() > 1
            });
            let (board, _) =
                is_one_grid.then(|| self.context.board(&joined(lines, "\n"), &[], None).ok())??;
            Some((board, lines.len()))
        })
    }

    /// The number of first pieces that go together as rows do, and hold no good board.
    fn block_len(&self, pieces: &[Piece]) -> usize {
        let is_row = |piece: &Piece| {
            let cells = self.context.cells(&piece.text);
            self.is_mostly_tiles(piece)
                && cells.len().abs_diff(self.shape.width()) <= 1
                && !cells.has_rows()
                && (self.shape.width() == 2 || !piece.is_size_of(Some(self.shape)))
        };
        let goes_on = |&at: &usize| {
            pieces[at].may_continue_grid()
                && is_row(&pieces[at])
                && self.first_board(&pieces[at..]).is_none()
        };
        let max_rows = pieces.len().min(self.shape.cells() / self.shape.width());
        1 + (1..max_rows).take_while(|at| is_row(&pieces[0]) && goes_on(at)).count()
    }

    /// What to quote of a text with no good board: the first adjoining rows that have about a
    /// board's tiles, or else the text's first line.
    fn likeliest_board(&self, pieces: &[Piece], text: &str) -> String {
        let is_row =
            |piece: &Piece| self.is_mostly_tiles(piece) && !piece.is_size_of(Some(self.shape));
        let cells = |rows: &[Piece]| self.context.cells(&joined(rows, "\n")).len();
        let mut blocks = pieces.split(|piece| !is_row(piece));
        let Some(block) = blocks.find(|block| 2 * cells(block) > self.shape.cells()) else {
            return text.trim().lines().next().unwrap_or_default().to_owned();
        };
        // Boards may follow each other with nothing between them.
        let is_one_board = 2 * cells(block) < 3 * self.shape.cells();
        let height = self.shape.cells() / self.shape.width();
        joined(if is_one_board { block } else { &block[..block.len().min(height)] }, "/")
    }

    fn is_damaged_board(&self, block: &[Piece], good: &[Style]) -> bool {
        let (style, cells) = self.style(block);
        let slack = if style.is_grid || style.has_rows { self.shape.width() } else { 1 };
        let has_board_rows = style.has_rows && !style.is_run && cells.len() == self.shape.cells();
        has_board_rows || good.contains(&style) && cells.len().abs_diff(self.shape.cells()) <= slack
    }

    fn style(&self, lines: &[Piece]) -> (Style, Cells) {
        let cells = self.context.cells(&joined(lines, "\n"));
        let is_grid = lines.len() > 1;
        let has_label = !is_grid && lines[0].label.is_some();
        (Style { is_grid, is_run: cells.is_run, has_rows: cells.has_rows(), has_label }, cells)
    }

    fn is_mostly_tiles(&self, piece: &Piece) -> bool {
        let cells = self.context.cells(&piece.text);
        let is_name =
            |cell: &str| cell != "." && tile_in(cell, self.names, self.shape.cells()).is_some();
        let tiles = cells.iter().filter(|cell| is_name(cell) || whole_number(cell).is_some());
        cells.len() > 0 && 3 * tiles.count() >= 2 * cells.len()
    }
}

fn joined(lines: &[Piece], between: &str) -> String {
    Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join(between)
}
