//! From a stream of bytes to boards, by one rule: text is skipped only where no reading of it could
//! change an answer. All else is a record, and each record is a board or an error.
//! `docs/input.md` has the forms.
//!
//! Each stage does one job, and holds back what it cannot yet tell:
//!
//! | Stage | Job |
//! |---|---|
//! | `lexer` | Makes pieces of the lines, of a document, of fields or of a pattern's matches |
//! | `heading` | Takes out a count and a size |
//! | `titles` | Skips the words that must be titles |
//! | `framer` | Makes records of the pieces, by the `layout` of the first good board |
//! | `entries` | Makes a board or an error of each record, and pairs boards with goals |

mod cell;
mod cells;
mod comments;
mod documents;
mod entries;
mod entry;
mod fields;
mod finder;
mod first_grid;
mod framer;
mod grids;
mod heading;
mod keyed;
mod keys;
mod layout;
mod lexer;
mod lines;
mod neighbours;
mod one;
mod pairs;
mod parser;
mod piece;
mod plain;
mod printed;
mod prose;
mod size_line;
mod sizes;
mod tiles;
mod titles;
mod value;
mod words;

pub use entry::{Entry, Skipped};
pub(super) use one::{boards_among, own_shape};

use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;

use super::{Goal, Spelling};
use crate::error::{Error, Result};
use crate::puzzle::Shape;
use lines::Lines;
use parser::Parser;
use piece::Rest;

/// Reads boards in any form that people type, from UTF-8 or from UTF-16 with a byte-order mark.
///
/// Each item is the boards that one read completed, so a board that has arrived is never held back
/// for more input. A bad board is an [`Entry`] too. An `Err` is the last item: a failed read, or a
/// fault that leaves more than one record in doubt, such as a wrong count or an open bracket.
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
    judge_file: Option<bool>,
    /// How the input ended, once it has. The error waits behind the last boards.
    end: Option<Option<Error>>,
}

impl<R: Read> BoardReader<R> {
    /// Reads boards of this shape, or else of the shape of the first.
    pub fn new(input: R, shape: Option<Shape>) -> Self {
        Self { lines: Lines::new(input), parser: Parser::new(shape), judge_file: None, end: None }
    }

    /// As [`Self::new`], for input whose first line is never a count or a size, and that has no titles.
    pub fn without_heading(input: R, shape: Option<Shape>) -> Self {
        Self { parser: Parser::without_heading(shape), ..Self::new(input, shape) }
    }

    /// Skips the first line that is not empty, whatever it holds.
    #[must_use]
    pub fn skip_header(mut self) -> Self {
        self.parser.lexer.skips_header = true;
        self
    }

    /// Takes each board from these fields of its row, counted from 1. `usize::MAX` is the last.
    #[must_use]
    pub fn columns(mut self, columns: RangeInclusive<usize>) -> Self {
        self.parser.lexer.columns.get_or_insert_default().wanted = columns;
        self
    }

    /// Divides each row into fields at this character. A run of spaces counts as one.
    #[must_use]
    pub fn delimiter(mut self, delimiter: char) -> Self {
        self.parser.lexer.columns.get_or_insert_default().delimiters = vec![delimiter];
        self
    }

    /// Reads only the boards that `pick` finds in each line.
    #[must_use]
    pub fn picking(mut self, pick: impl Fn(&str) -> Vec<String> + Send + Sync + 'static) -> Self {
        self.parser.lexer.picker = Some(Box::new(pick));
        self
    }

    /// Reads each list as the cell of each tile, the blank's first.
    #[must_use]
    pub fn places(mut self) -> Self {
        self.parser.settings.by_places = true;
        self
    }

    /// Reads each board with its own [goal](Entry::goal) after it.
    #[must_use]
    pub fn pairs(mut self) -> Self {
        self.parser.settings.in_pairs = true;
        self
    }

    /// Reads this text as the blank, beside the usual marks. A `#` is then never in doubt: it is the
    /// blank if it is this text, and else it starts a comment.
    #[must_use]
    pub fn blank(mut self, text: &str) -> Self {
        self.parser.settings.blank = Some(text.to_owned());
        self
    }

    /// Names the goal that the boards are for, if not the usual one. Unless [pairs](Self::pairs) are
    /// read, a record that has another goal is an error.
    #[must_use]
    pub fn goal(mut self, goal: &Goal) -> Self {
        self.parser.settings.goal = goal.clone();
        self
    }

    /// What has been passed over so far as a title or a label.
    pub fn skipped(&self) -> Option<&Skipped> {
        self.parser.titles.skipped.as_ref()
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
        let ready = &mut self.parser.entries.ready;
        std::mem::replace(ready, Vec::with_capacity(ready.len()))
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
                    self.parser.settings.shape.map_or(in_letters, |shape| shape == Shape::UVA);
                self.judge_file.get_or_insert(self.parser.heading.count.is_some() && is_uva);
                return Some(Ok(entries));
            }
        }
        self.end.as_mut()?.take().map(Err)
    }
}
