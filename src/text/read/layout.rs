//! Finding out how many lines a board takes, from the first good one.

use super::cells::Cells;
use super::context::Context;
use super::piece::Piece;
use crate::error::{ParseError, Result};
use crate::puzzle::{MAX_CELLS, Shape};

/// How the lines of a board are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    /// The lines of a board, and the cells in each.
    pub(super) height: usize,
    pub(super) width: usize,
    /// Empty lines stand inside a grid, and so cannot end one.
    pub(super) has_empty_lines: bool,
    /// Its rows look like words, as those of letters do.
    pub(super) has_words: bool,
    pub(super) shape: Option<Shape>,
}

impl Layout {
    pub(super) fn is_row(&self, cells: &Cells) -> bool {
        cells.is_row_of(self.width) || self.width == 1 && cells.is_one_word()
    }
}

/// Some lines that may be one board.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// The places of its first line, and of the line after its last.
    pub(super) start: usize,
    end: usize,
    pub(super) layout: Layout,
    pub(super) cells: Cells,
    pub(super) is_good: bool,
}

/// The first lines of the input, while their layout is open.
pub(super) struct Opening<'a> {
    pub(super) pieces: &'a [Piece],
    pub(super) context: &'a Context,
    /// No more lines will come, or none are waited for.
    pub(super) is_complete: bool,
}

impl Opening<'_> {
    /// The first good board, or else a bad one that shows the layout well enough to go on.
    ///
    /// Some rows of a damaged grid can look like a smaller board. So a good one counts only if it
    /// stands apart, or a second one follows.
    pub(super) fn first_board(&self) -> Result<Option<Candidate>> {
        let mut doubtful: Vec<Candidate> = Vec::new();
        for good in (0..self.pieces.len()).filter_map(|start| self.tallest_good(start)) {
            // Some rows of a good board may be a smaller one by chance.
            if doubtful
                .last()
                .is_some_and(|last| good.end <= last.end && !last.layout.has_empty_lines)
            {
                continue;
            }
            if let Some(first) = doubtful.iter().find(|first| self.confirms(&good, first)) {
                return Ok(Some(first.clone()));
            }
            if self.stands_apart(&good) {
                return Ok(Some(good));
            }
            doubtful.push(good);
        }
        let Some(bad) = self.first_bad() else { return Ok(None) };
        if !self.is_complete {
            return Ok((doubtful.is_empty() && self.may_be_awaited(&bad)).then_some(bad));
        }
        let line = self.pieces[bad.start].line;
        if bad.cells.len() > MAX_CELLS && bad.cells.are_distinct() {
            return Err(ParseError::TooManyCells.at(line));
        }
        if doubtful.iter().any(|good| good.layout.height > 1)
            && !self.context.resembles_board(&bad.cells)
        {
            return Err(ParseError::OutOfStep.at(line));
        }
        Ok(Some(bad))
    }

    fn tallest_good(&self, start: usize) -> Option<Candidate> {
        let first = self.pieces.get(start).filter(|first| first.is_filled())?;
        let below = self.pieces.iter().enumerate().skip(start + 1);
        let rows = below.filter(|(_, piece)| !piece.is_empty_line());
        let rows = rows.take_while(|(_, piece)| first.may_be_row() && piece.may_go_on_grid());
        // No board has room for more rows as long as the first.
        let rows = rows.take(MAX_CELLS / self.context.cells(&first.text).words().max(1));
        let lasts: Vec<usize> = [start].into_iter().chain(rows.map(|(at, _)| at)).collect();
        lasts.iter().rev().map(|last| self.candidate(start, last + 1)).find(|board| board.is_good)
    }

    /// Whether the second board follows the first in the same block, and is laid out as that is.
    fn confirms(&self, second: &Candidate, first: &Candidate) -> bool {
        let is_in_block = |piece: &Piece| piece.may_go_on_grid() || first.layout.has_empty_lines;
        let between = self.pieces.get(first.end..second.start);
        second.layout == first.layout && between.is_some_and(|lines| lines.iter().all(is_in_block))
    }

    /// Whether a bad board has plainly ended, so that its writer may be waiting for the answer.
    fn may_be_awaited(&self, bad: &Candidate) -> bool {
        let is_line = bad.layout.height == 1;
        if is_line && self.context.shape.is_some() {
            return !self.context.may_be_row(&bad.cells);
        }
        let may_be_wide_row =
            is_line && !bad.cells.has_rows() && !bad.cells.is_run && bad.cells.are_distinct();
        bad.layout.shape.is_some() && !may_be_wide_row && self.stands_apart(bad)
    }

    /// The first block of lines below the heading, or its first line if that is a record by itself.
    fn first_bad(&self) -> Option<Candidate> {
        let filled = || (0..self.pieces.len()).filter(|&at| self.pieces[at].is_filled());
        let start = filled().find(|&at| !self.is_heading(at)).or(filled().next_back())?;
        let line = self.candidate(start, start + 1);
        let below = self.pieces[start + 1..].iter().take_while(|piece| piece.may_go_on_grid());
        let rows = 1 + if self.pieces[start].may_be_row() { below.count() } else { 0 };
        let block = self.candidate(start, start + rows);
        if self.context.resembles_board(&block.cells) {
            return Some(block);
        }
        if line.cells.len() > 5 || line.layout.has_words {
            return Some(line);
        }
        let height = self.context.shape.map_or(rows, |shape| shape.cells() / shape.width());
        Some(self.candidate(start, start + rows.min(height)))
    }

    fn candidate(&self, start: usize, end: usize) -> Candidate {
        let lines = &self.pieces[start..end];
        let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
        let mut cells = self.context.cells(&texts.join("\n"));
        let shape = cells.fit(self.context.shape, &lines[0].sizes);
        let has_shape = matches!(shape, Ok(_) | Err(ParseError::MayBeLayers { .. }));
        let has_layers = shape.as_ref().is_ok_and(|shape| shape.depth() > 1);
        let height = lines.iter().filter(|line| line.is_filled()).count();
        let layout = Layout {
            height,
            width: cells.len().div_ceil(height),
            has_empty_lines: height < lines.len() || has_layers,
            has_words: texts.iter().filter(|text| self.context.has_words(text)).count() * 2
                > height,
            shape: shape.ok(),
        };
        let is_good = has_shape && lines[0].fault.is_none() && self.context.has_each_tile(&cells);
        Candidate { start, end, layout, cells, is_good }
    }

    /// Whether the lines above and below cannot be more of the same board.
    fn stands_apart(&self, board: &Candidate) -> bool {
        let first = &self.pieces[board.start];
        // Under the first row of a wide grid stand greater numbers.
        let is_next_row = |next: &Piece| {
            let cells = self.context.cells(&next.text);
            next.may_go_on_grid()
                && cells.words().abs_diff(board.cells.len()) <= 1
                && !self.context.resembles_board(&cells)
        };
        let may_be_row = self.context.may_be_row(&board.cells)
            || self.pieces.get(board.end).is_some_and(is_next_row);
        if board.layout.height == 1 && (first.is_whole || !may_be_row) {
            return true;
        }
        let is_edge = |piece: &Piece| {
            let is_number =
                piece.numbers().is_some() && !board.layout.is_row(&self.context.cells(&piece.text));
            !piece.is_filled() || piece.is_whole || is_number
        };
        // Whole grids may stand above it in its block.
        let above = (0..board.start).rev().take_while(|&at| self.pieces[at + 1].label.is_none());
        let rows_above =
            above.take_while(|&at| !self.is_heading(at) && !is_edge(&self.pieces[at])).count();
        let has_top = rows_above.is_multiple_of(board.layout.height);
        // A writer who has given the shape or the size may be waiting after the last row.
        let has_size = self.pieces[..board.start]
            .last()
            .is_some_and(|line| line.is_size_of(board.layout.shape));
        let has_bottom = match self.pieces.get(board.end) {
            Some(next) => next.label.is_some() || is_edge(next),
            None => self.is_complete || self.context.shape.is_some() || has_size,
        };
        has_top && has_bottom
    }

    /// Whether a line may be a count or a size: it is one of the first two, and no row such as `418`.
    fn is_heading(&self, at: usize) -> bool {
        let piece = &self.pieces[at];
        let is_like = |next: &Piece| next.text.len() == piece.text.len() && piece.text.len() > 1;
        let has_numbers = match piece.numbers().as_deref() {
            Some([_]) => !self.pieces.get(at + 1).is_some_and(is_like),
            Some(sides) => sides.iter().all(|&side| side > 1),
            None => false,
        };
        has_numbers && self.pieces[..at].iter().filter(|piece| piece.is_filled()).count() < 2
    }
}
