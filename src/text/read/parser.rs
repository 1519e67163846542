//! Taking lines through the stages.

use super::cells::Cells;
use super::dialect::{Opening, Rest};
use super::fields::Columns;
use super::pieces::{Kind, Lexer};
use super::records::{Form, Records, Titles};
use super::words::words;
use super::{prose, tiles};
use crate::error::{Error, ParseError, Result};
use crate::puzzle::{Board, Shape};
use crate::text::Spelling;

pub(super) type Picker = dyn Fn(&str) -> Vec<String> + Send + Sync;

#[derive(Default)]
pub(super) struct Parser {
    pub(super) skips_header: bool,
    pub(super) columns: Option<Columns>,
    pub(super) picker: Option<Box<Picker>>,
    pub(super) lexer: Lexer,
    pub(super) opening: Opening,
    pub(super) records: Records,
    /// The lines in a row that were each one plain board. After two, the stages learn nothing from another.
    plain_lines: u8,
}

impl Parser {
    pub(super) fn new(shape: Option<Shape>, titles: Titles) -> Self {
        let mut parser = Self::default();
        (parser.records.shape, parser.records.titles) = (shape, titles);
        parser.opening.is_past_heading = titles == Titles::Nowhere;
        parser
    }

    #[inline]
    pub(super) fn push(&mut self, line: u64, text: &str) -> Result<()> {
        let plain = self.records.shape.and_then(|shape| tiles::plain_board(text, shape));
        if let (2, Some((board, spelling))) = (self.plain_lines, plain) {
            self.records.add(line, Ok(board), spelling);
            return Ok(());
        }
        let before = self.records.count;
        self.lex(line, text).map_err(|(line, cause)| Error::BadLine { line, cause })?;
        self.advance(Rest::AtHand)?;
        let last = self.records.entries.last().and_then(|entry| entry.board().ok());
        let agrees = self.records.count == before + 1
            && self.records.form == Form::Line
            && plain.is_some_and(|(board, _)| Some(&board) == last);
        let is_bare = self.columns.is_none()
            && self.picker.is_none()
            && !self.records.by_places
            && !self.lexer.in_pairs;
        self.plain_lines = if agrees && is_bare { self.plain_lines + 1 } else { 0 };
        Ok(())
    }

    fn lex(&mut self, line: u64, text: &str) -> Result<(), (u64, ParseError)> {
        let lexer = &mut self.lexer;
        lexer.known = self.records.shape;
        let has_data = || {
            prose::before_comment(text).is_some_and(|text| text.contains(|c| !" \t;,|".contains(c)))
        };
        match (&mut self.columns, &self.picker) {
            _ if !text.trim().is_empty() && std::mem::take(&mut self.skips_header) => {}
            (_, Some(pick)) => {
                pick(text).iter().for_each(|board| lexer.read(line, board, Kind::Item, "", 0))
            }
            (Some(columns), _) if columns.open.is_some() || has_data() => {
                let Some((line, row, picked)) = columns.push(line, text)? else { return Ok(()) };
                let is_word = |text: &String| {
                    !prose::is_no_value(text) && !text.contains(|c: char| c.is_ascii_digit())
                        || lexer.is_title(text, &Cells::read(text))
                };
                let is_head = self.records.count == 0 && self.opening.held.is_empty();
                let is_numbered = self.records.skipped.is_some()
                    && picked.is_ok()
                    && words(&row).any(|word| word.text.parse::<f64>().is_ok());
                match picked {
                    Err(_) if is_head && row.trim().parse::<u64>().is_ok() => {
                        lexer.push(line, &row)
                    }
                    _ if is_head
                        && !is_numbered
                        && prose::is_title(&row)
                        && picked.as_ref().map_or(true, is_word) =>
                    {
                        lexer.add_title(line, &row)
                    }
                    Ok(fields) => {
                        let kind = if is_word(&fields) && prose::is_title(&fields) {
                            Kind::Item
                        } else {
                            Kind::Line
                        };
                        lexer.read(line, &fields, kind, &row, 0);
                    }
                    Err(cause) => lexer.add_bad(line, cause),
                }
            }
            _ => lexer.push(line, text),
        }
        Ok(())
    }

    pub(super) fn advance(&mut self, rest: Rest) -> Result<()> {
        for piece in self.lexer.pieces.drain(..) {
            self.opening.held.push(piece);
            self.opening.advance(&mut self.records, Rest::AtHand)?;
        }
        if rest == Rest::AtHand { Ok(()) } else { self.opening.advance(&mut self.records, rest) }
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        if let Some((line, _)) = self.columns.take().and_then(|columns| columns.open) {
            return Err(Error::BadLine { line, cause: ParseError::OpenQuote });
        }
        self.lexer.finish();
        self.advance(Rest::None)?;
        self.records.finish();
        let actual = self.records.count;
        let is_right = |count: u64| {
            count == actual || self.lexer.in_pairs && actual == count.saturating_mul(2)
        };
        let (line, cause) = match (self.opening.count, &self.records.skipped) {
            (Some((expected, line)), _) if !is_right(expected) => {
                (line, ParseError::WrongCount { expected, actual })
            }
            (None, Some(skipped)) if actual == 0 => (skipped.first_line, ParseError::NoBoards),
            _ => return Ok(()),
        };
        Err(Error::BadLine { line, cause })
    }
}

/// The shape that a goal's rows give it, once its tiles are known to be sound.
pub(crate) fn own_shape(line: &str) -> Result<Option<Shape>, ParseError> {
    let cells = Cells::read(line);
    match cells.to_board(None, &[], false) {
        Ok(_) => Ok(cells.own_shape()),
        Err(ParseError::UnknownShape { cells: len @ 1.. }) => cells.tiles(len).map(|_| None),
        Err(cause) => Err(cause),
    }
}

impl Board {
    /// Reads one board in any form that people type, with the spelling that they used.
    ///
    /// Without a `shape`, rows give it; twelve letters are 3x2x2, and 9, 16 or more cells a square.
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
        let mut parser = Parser::new(shape, Titles::Nowhere);
        let read = text.split('\n').try_for_each(|line| parser.push(0, line));
        if let Err(Error::BadLine { cause, .. }) = read.and_then(|()| parser.finish()) {
            return Err(cause);
        }
        match &parser.records.entries[..] {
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
