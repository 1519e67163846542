//! Taking lines through the stages.

use super::entries::Entries;
use super::entry::Entry;
use super::framer::Framer;
use super::heading::Heading;
use super::lexer::Lexer;
use super::piece::{Piece, Rest, Settings};
use super::plain::plain_board;
use super::titles::Titles;
use crate::error::{Error, ParseError, Result};
use crate::puzzle::Shape;

#[derive(Default)]
pub(super) struct Parser {
    pub(super) settings: Settings,
    pub(super) lexer: Lexer,
    pub(super) heading: Heading,
    pub(super) titles: Titles,
    framer: Framer,
    pub(super) entries: Entries,
    /// The shape, if the last line was one plain board. The stages learn nothing from another.
    plain_run: Option<Shape>,
}

impl Parser {
    pub(super) fn new(shape: Option<Shape>) -> Self {
        Self { settings: Settings { shape, ..Settings::default() }, ..Self::default() }
    }

    /// For input whose first line is never a count or a size, and that has no titles.
    pub(super) fn without_heading(shape: Option<Shape>) -> Self {
        let mut parser = Self::new(shape);
        parser.heading.is_past = true;
        parser.titles.are_records = true;
        parser
    }

    #[inline]
    pub(super) fn push(&mut self, line: u64, text: &str) -> Result<()> {
        if let Some((board, spelling)) = self.plain_run.and_then(|shape| plain_board(text, shape)) {
            self.entries.add(Entry::new(line, Ok(board), spelling));
            return Ok(());
        }
        self.push_through_stages(line, text)
    }

    fn push_through_stages(&mut self, line: u64, text: &str) -> Result<()> {
        self.lexer.push(line, text, &self.settings)?;
        self.advance(Rest::AtHand)?;
        self.plain_run = self.shape_if_plain(line, text);
        Ok(())
    }

    /// Takes what the lexer has through the other stages, as far as they can tell.
    pub(super) fn advance(&mut self, rest: Rest) -> Result<()> {
        let mut pieces = std::mem::take(&mut self.lexer.pieces);
        self.heading.pass(&mut pieces, &self.settings, rest)?;
        if let Some(size_line) = self.heading.size {
            self.settings.shape = Some(size_line.shape);
            self.framer.size_line = Some(size_line);
        }
        let mut titled: Vec<Piece> = Vec::new();
        pieces.into_iter().try_for_each(|piece| self.titles.push(piece, &mut titled))?;
        if rest == Rest::Nothing {
            self.titles.finish(&mut titled);
        }
        let mut records: Vec<Piece> = Vec::new();
        let framed = titled.into_iter().try_for_each(|piece| {
            self.framer.push(piece, &mut records)?;
            self.framer.advance(&mut self.settings, Rest::AtHand, &mut records)
        });
        let framed =
            framed.and_then(|()| self.framer.advance(&mut self.settings, rest, &mut records));
        // The records before an error are still good.
        records.iter().try_for_each(|record| self.entries.push(record, &self.settings))?;
        framed
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        let lexed = self.lexer.finish(&self.settings);
        self.advance(Rest::Nothing)?;
        self.entries.finish();
        lexed?;
        self.entries.pairs.check_goal_is_used()?;
        let actual = self.entries.count;
        // Pairs may be counted as one or as two.
        let is_right =
            |count: u64| count == actual || self.settings.in_pairs && count == 2 * actual;
        let (line, cause) = match (self.heading.count, &self.titles.skipped) {
            (Some((expected, line)), _) if !is_right(expected) => {
                (line, ParseError::WrongCount { expected, actual })
            }
            (None, Some(skipped)) if actual == 0 => (skipped.first_line, ParseError::NoBoards),
            _ => return Ok(()),
        };
        Err(Error::BadLine { line, cause })
    }

    /// The shape, if the stages have read this line as the quick way does, and hold nothing back.
    fn shape_if_plain(&self, line: u64, text: &str) -> Option<Shape> {
        let shape = self.framer.layout?.grid.shape;
        let Settings { in_pairs: false, by_places: false, blank: None, .. } = self.settings else {
            return None;
        };
        let (board, spelling) = plain_board(text, shape)?;
        let is_idle = self.lexer.is_idle()
            && self.titles.is_idle()
            && self.framer.is_idle()
            && self.entries.is_idle();
        let agrees = self.entries.ready.last() == Some(&Entry::new(line, Ok(board), spelling));
        (is_idle && agrees).then_some(shape)
    }
}
