//! From a stream of bytes to boards. Lines become `pieces`, the `dialect` is chosen from the first
//! of them, and `records` frames them by it. `docs/input.md` has the rules.

mod cells;
mod dialect;
mod entry;
mod fields;
mod lines;
mod parser;
mod pieces;
mod prose;
mod records;
mod tiles;
mod words;

pub use entry::{Entry, Skipped};
pub(super) use parser::own_shape;
pub(super) use prose::is_title;

use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;

use super::Spelling;
use crate::error::{Error, Result};
use crate::puzzle::Shape;
use dialect::Rest;
use lines::Lines;
use parser::Parser;
use records::Titles;

/// Reads boards in any form that people type, from UTF-8 or from UTF-16 with a byte-order mark.
///
/// Each item is the boards that one read completed, so a board that has arrived is never held back
/// for more input. A bad board is an [`Entry`] too. An `Err` is the last item: a failed read, a
/// line past the limit, a box past the limit, titles with no board, or a wrong count or size.
///
/// ```
/// use slidebase::BoardReader;
///
/// let input = "3\n4 1 8\n7 3 6\n0 5 2\n\n[[1,2,3],[4,5,6],[7,x,8]]\n";
/// let entries = BoardReader::new(input.as_bytes(), None).collect::<Result<Vec<_>, _>>()?.concat();
/// assert_eq!(entries[0].board(), Ok(&"418736052".parse()?));
/// assert_eq!(entries[1].line(), 6);
/// # Ok::<(), slidebase::Error>(())
/// ```
pub struct BoardReader<R> {
    lines: Lines<R>,
    parser: Parser,
    /// A board that waits for its goal.
    unpaired: Option<Entry>,
    judge_file: Option<bool>,
    /// How the input ended, once it has. The error waits behind the last boards.
    end: Option<Option<Error>>,
}

impl<R: Read> BoardReader<R> {
    /// Reads boards of this shape, or else of the shape of the first.
    pub fn new(input: R, shape: Option<Shape>) -> Self {
        Self {
            lines: Lines::new(input),
            parser: Parser::new(shape, Titles::InTheirPlaces),
            unpaired: None,
            judge_file: None,
            end: None,
        }
    }

    /// As [`Self::new`], for input whose first line is never a count or a size, and that has no titles.
    pub fn without_heading(input: R, shape: Option<Shape>) -> Self {
        Self { parser: Parser::new(shape, Titles::Nowhere), ..Self::new(input, shape) }
    }

    /// Skips the first line that is not empty, whatever it holds.
    #[must_use]
    pub fn skip_header(mut self) -> Self {
        self.parser.skips_header = true;
        self
    }

    /// Takes each board from these fields of its row, counted from 1. `usize::MAX` is the last.
    #[must_use]
    pub fn columns(mut self, columns: RangeInclusive<usize>) -> Self {
        self.parser.columns.get_or_insert_default().wanted = columns;
        self.parser.records.titles = Titles::AtTheHead;
        self
    }

    /// Divides each row into fields at this character. A run of spaces counts as one.
    #[must_use]
    pub fn delimiter(mut self, delimiter: char) -> Self {
        self.parser.columns.get_or_insert_default().delimiters = vec![delimiter];
        self
    }

    /// Reads only the boards that `pick` finds in each line.
    #[must_use]
    pub fn picking(mut self, pick: impl Fn(&str) -> Vec<String> + Send + Sync + 'static) -> Self {
        self.parser.picker = Some(Box::new(pick));
        self
    }

    /// Reads each list as the cell of each tile, the blank's first.
    #[must_use]
    pub fn places(mut self) -> Self {
        self.parser.records.by_places = true;
        self
    }

    /// Reads each board with its own [goal](Entry::goal) after it.
    #[must_use]
    pub fn pairs(mut self) -> Self {
        self.parser.lexer.in_pairs = true;
        self
    }

    /// What has been passed over so far as a title or a label.
    pub fn skipped(&self) -> Option<&Skipped> {
        self.parser.records.skipped.as_ref()
    }

    /// Whether the input is a file of UVa 10073: a count, then 3x2x2 boards. This is settled when
    /// the first item has been read.
    pub fn is_judge_file(&self) -> bool {
        self.judge_file == Some(true)
    }

    /// Reads once, and returns the entries that are then complete.
    fn read_more(&mut self) -> Vec<Entry> {
        self.end = match self.lines.read(|line, text| self.parser.push(line, text)) {
            Ok(true) => self.parser.advance(Rest::Awaited).err().map(Some),
            Ok(false) => Some(self.parser.finish().err()),
            Err(error) => Some(Some(error)),
        };
        let next = Vec::with_capacity(self.parser.records.entries.len());
        let entries = std::mem::replace(&mut self.parser.records.entries, next);
        if !self.parser.lexer.in_pairs {
            return entries;
        }
        let mut pairs: Vec<Entry> = Vec::new();
        for entry in entries {
            match self.unpaired.take() {
                Some(start) => pairs.push(start.with_goal(Some(entry))),
                None => self.unpaired = Some(entry),
            }
        }
        pairs
            .extend(self.unpaired.take_if(|_| self.end.is_some()).map(|last| last.with_goal(None)));
        pairs
    }
}

impl<R: fmt::Debug> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader").field("lines", &self.lines).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Vec<Entry>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.end.is_none() {
            let entries = self.read_more();
            if let Some(first) = entries.first() {
                // Bad boards fix no shape, but a judge's file is in letters.
                let in_letters = first.spelling() == Spelling::Letters;
                let is_uva =
                    self.parser.records.shape.map_or(in_letters, |shape| shape == Shape::UVA);
                self.judge_file.get_or_insert(self.parser.opening.count.is_some() && is_uva);
                return Some(Ok(entries));
            }
        }
        self.end.as_mut()?.take().map(Err)
    }
}
