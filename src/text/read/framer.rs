//! Framing pieces as records, by the layout that is chosen from the first of them.

use super::grids::{Grid, join};
use super::layout::{Chooser, Layout};
use super::piece::{Kind, Piece, Rest, Settings};
use super::size_line::SizeLine;
use crate::error::{Error, ParseError, Result};

#[derive(Debug, Default)]
pub(super) struct Framer {
    pub(super) layout: Option<Layout>,
    pub(super) size_line: Option<SizeLine>,
    chooser: Chooser,
    /// The lines of the grids that are not yet framed.
    rows: Vec<Piece>,
    /// The first of those is bad, and has had its record, though its end is still open.
    is_answered: bool,
    /// The last line of the last grid, unless a size line has come since.
    last_row: Option<Piece>,
}

impl Framer {
    pub(super) fn is_idle(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn push(&mut self, piece: Piece, out: &mut Vec<Piece>) -> Result<()> {
        if piece.kind == Kind::Gap {
            let last = self.rows.last_mut().or(self.chooser.held.last_mut());
            if let Some(last) = last.or(self.last_row.as_mut()) {
                last.is_before_gap = true;
            }
            return Ok(());
        }
        let Some(Layout { grid, is_by_lines }) = self.layout else {
            self.chooser.held.push(piece);
            return Ok(());
        };
        let may_start_grid = !is_by_lines || grid.is_row(&piece) || !piece.label.is_empty();
        let is_whole = grid.is_whole(&piece) || self.rows.is_empty() && !may_start_grid;
        if is_whole || !piece.label.is_empty() {
            self.frame(grid, Rest::Nothing, out)?;
        }
        if !is_whole {
            self.rows.push(piece);
        } else if !self.is_size_line(&piece)? {
            out.push(piece);
        }
        Ok(())
    }

    /// Hands on the records that are now clear. The first good one fixes the shape.
    pub(super) fn advance(
        &mut self,
        settings: &mut Settings,
        rest: Rest,
        out: &mut Vec<Piece>,
    ) -> Result<()> {
        if self.layout.is_none() {
            self.layout = self.chooser.choose(settings.shape, rest, out)?;
        }
        let Some(Layout { grid, .. }) = self.layout else { return Ok(()) };
        settings.shape = Some(grid.shape);
        for piece in std::mem::take(&mut self.chooser.held) {
            self.push(piece, out)?;
        }
        self.frame(grid, rest, out)
    }

    fn frame(&mut self, grid: Grid, rest: Rest, out: &mut Vec<Piece>) -> Result<()> {
        while !self.rows.is_empty() {
            let Some(is_size_line) = self.starts_with_size_line(grid, rest)? else { break };
            if is_size_line {
                self.rows.remove(0);
                self.last_row = None;
                continue;
            }
            let len = grid.record_len(&self.rows, self.adjoining_row().is_some(), rest);
            // Its writer may wait for the answer to a bad grid before it sends the next.
            let known_len =
                len.or_else(|| grid.is_plainly_bad(&self.rows).then_some(grid.height()));
            if let Some(len) = known_len.filter(|_| !self.is_answered) {
                out.push(join(&self.rows[..len], grid.is_column));
                self.is_answered = true;
            }
            let Some(len) = len else { break };
            self.check_no_row_is_lost(grid, len)?;
            self.last_row = self.rows.drain(..len).next_back();
            self.is_answered = false;
        }
        Ok(())
    }

    /// The last line of the last grid, if nothing sets the next apart from it.
    fn adjoining_row(&self) -> Option<&Piece> {
        self.last_row.as_ref().filter(|last| !last.is_before_gap && self.rows[0].label.is_empty())
    }

    /// Where grids adjoin, one that has lost a row may have taken the next one's first, and so on.
    /// That shows only where a grid comes out short, and is good with the row before it.
    fn check_no_row_is_lost(&self, grid: Grid, len: usize) -> Result<()> {
        let Some(last) = self.adjoining_row().filter(|_| len + 1 == grid.height()) else {
            return Ok(());
        };
        let rows: Vec<&Piece> = [last].into_iter().chain(&self.rows[..len]).collect();
        if grid.board(&rows).is_some() {
            return Err(Error::BadLine { line: self.rows[0].line, cause: ParseError::LostRow });
        }
        Ok(())
    }

    /// A size line that could be a row is one only between records.
    fn starts_with_size_line(&self, grid: Grid, rest: Rest) -> Result<Option<bool>> {
        let first = &self.rows[0];
        if !grid.is_row(first) {
            return self.is_size_line(first).map(Some);
        }
        let names_size =
            self.size_line.is_some_and(|size| size.named_by(first) == Some(size.shape));
        Ok(match self.rows.len() {
            _ if !names_size || self.last_row.is_none() || self.is_answered => Some(false),
            1 => rest.at_the_end(true),
            _ => grid.is_board_at(&self.rows, 1, rest),
        })
    }

    /// Another size is an error, as one input has one shape.
    fn is_size_line(&self, piece: &Piece) -> Result<bool> {
        let Some(size) = self.size_line else { return Ok(false) };
        match size.named_by(piece) {
            Some(actual) if actual != size.shape => {
                let cause = ParseError::WrongShape { expected: size.shape, actual };
                Err(Error::BadLine { line: piece.line, cause })
            }
            named => Ok(named.is_some()),
        }
    }
}
