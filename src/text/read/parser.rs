//! Taking lines through the stages, and holding the first until their heading is clear.

use super::boards::{Boards, Titles};
use super::cells::Cells;
use super::content::Content;
use super::fields::Columns;
use super::heading::{Heading, Opening};
use super::oversize::Oversize;
use super::{prose, words};
use crate::error::{Error, ParseError, Result};
use crate::puzzle::{Board, Shape};
use crate::text::Spelling;

#[derive(Debug, Default)]
pub(super) struct Parser {
    pub(super) skips_header: bool,
    pub(super) columns: Option<Columns>,
    pub(super) in_pairs: bool,
    pub(super) boards: Boards,
    /// The count at the head of the input, and its line.
    pub(super) count: Option<(u64, u64)>,
    oversize: Oversize,
    /// The first line with cells, and the contents from there on, until the heading is clear.
    opening: Option<(String, Vec<(u64, Content)>)>,
    has_begun: bool,
}

impl Parser {
    pub(super) fn new(shape: Option<Shape>) -> Self {
        let mut parser = Self::default();
        parser.boards.shape = shape;
        parser
    }

    /// A parser for text that has no heading and no titles.
    pub(super) fn headless(shape: Option<Shape>) -> Self {
        let mut parser = Self { has_begun: true, ..Self::new(shape) };
        parser.boards.titles = Titles::Nowhere;
        parser
    }

    #[inline]
    pub(super) fn push(&mut self, line: u64, row: &str) -> Result<()> {
        if !row.trim().is_empty() && std::mem::take(&mut self.skips_header) || words::is_remark(row)
        {
            return Ok(());
        }
        match self.columns.as_mut().map(|columns| columns.pick(row)) {
            None => self.push_text(line, row),
            Some(picked) if !self.has_begun && is_header(row, &picked) => self.push_text(line, row),
            Some(Ok(fields)) => self.push_text(line, &fields),
            Some(Err(cause)) => self.hold(line, row, vec![Content::bad(cause, row)]),
        }
    }

    #[inline]
    fn push_text(&mut self, line: u64, text: &str) -> Result<()> {
        self.oversize.watch(line, text).inspect_err(|_| self.boards.entries.clear())?;
        let (shape, mut contents) = (self.boards.shape, Vec::new());
        if self.has_begun {
            Content::read(text, shape, self.in_pairs, &mut |content| {
                self.boards.push(line, content)
            });
            return Ok(());
        }
        Content::read(text, shape, self.in_pairs, &mut |content| contents.push(content));
        self.hold(line, text, contents)
    }

    fn hold(&mut self, line: u64, text: &str, contents: Vec<Content>) -> Result<()> {
        for content in contents {
            match (&mut self.opening, &content) {
                (Some((_, held)), Content::Empty)
                    if matches!(held.last(), Some((_, Content::Empty))) => {}
                (Some((_, held)), _) => held.push((line, content)),
                (None, Content::Cells(_) | Content::Bad(..)) if !self.has_begun => {
                    self.opening = Some((text.to_owned(), vec![(line, content)]));
                }
                (None, _) => self.boards.push(line, content),
            }
        }
        self.try_to_begin(false)
    }

    fn try_to_begin(&mut self, ended: bool) -> Result<()> {
        let Some((first, held)) = &self.opening else { return Ok(()) };
        let (line, known) = (held[0].0, self.boards.shape);
        let heading = Opening { first, rest: &held[1..], known, ended }.heading();
        let heading = heading.map_err(|cause| Error::BadLine { line, cause })?;
        match heading {
            Heading::Undecided => return Ok(()),
            Heading::Absent => {}
            Heading::Count(count) => self.count = Some((count, line)),
            Heading::Size(shape) => (self.boards.shape, self.boards.has_side) = (Some(shape), true),
        }
        self.has_begun = true;
        let held = self.opening.take().into_iter().flat_map(|(_, held)| held);
        held.skip(usize::from(heading != Heading::Absent))
            .for_each(|(line, content)| self.boards.push(line, content));
        Ok(())
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.try_to_begin(true)?;
        self.boards.close_grid();
        let actual = self.boards.count;
        let (line, cause) = match (self.count, &self.boards.skipped) {
            (Some((expected, line)), _)
                if expected != actual
                    && !(self.in_pairs && actual == expected.saturating_mul(2)) =>
            {
                (line, ParseError::WrongCount { expected, actual })
            }
            (None, Some(skipped)) if actual == 0 => (skipped.first_line, ParseError::NoBoards),
            _ => return Ok(()),
        };
        Err(Error::BadLine { line, cause })
    }
}

/// Whether the whole row reads as names, and what was picked from it as no cells.
fn is_header(row: &str, picked: &Result<String, ParseError>) -> bool {
    prose::is_title(row) && !picked.as_ref().is_ok_and(|fields| Cells::read(fields).is_ok())
}

/// The shape that a goal's rows give it, once its tiles are known to be sound.
pub(crate) fn own_shape(line: &str) -> Result<Option<Shape>, ParseError> {
    let cells = Cells::read(line)?;
    cells.tiles().map(|_| cells.own_shape())
}

impl Board {
    /// Reads one board in any form that people type, with the spelling that they used.
    ///
    /// Without a `shape`, rows give it; twelve letters are 3x2x2, nine cells 3x3 and sixteen 4x4.
    /// `str::parse` is short for that.
    ///
    /// ```
    /// use slidebase::Board;
    ///
    /// let (board, _) = Board::read("2 11 0 1 9 7 6 8 5 4 3 10", Some("3x2x2".parse()?))?;
    /// assert_eq!(board, "bklaigfhedcj".parse()?);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// Why the text is not exactly one board.
    pub fn read(text: &str, shape: Option<Shape>) -> Result<(Self, Spelling), ParseError> {
        let mut parser = Parser::headless(shape);
        for line in text.split('\n') {
            parser.push(0, line).map_err(|_| ParseError::BoxTooLarge)?;
        }
        parser.boards.close_grid();
        match &parser.boards.entries[..] {
            [entry] => entry.board().map(|board| (*board, entry.spelling())).map_err(Clone::clone),
            entries => Err(entries
                .first()
                .and_then(|entry| entry.board().err())
                .cloned()
                .unwrap_or(ParseError::NotOneBoard)),
        }
    }
}

impl std::str::FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self::read(text, None)?.0)
    }
}
