//! From lines to boards: whole lines at once, and grids as soon as they are complete.

use super::cells::Cells;
use super::heading::{Heading, Opening};
use super::{ParseError, Spelling, token};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Shape};

/// One board of the input, or one failed attempt at a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    line: u64,
    board: Result<Board, Box<ParseError>>,
    spelling: Spelling,
}

impl Entry {
    /// Its line, from 1: the first line of a grid, or the line at fault.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The board.
    ///
    /// # Errors
    /// Why the text is no board.
    #[inline]
    pub fn board(&self) -> Result<&Board, &ParseError> {
        self.board.as_ref().map_err(|cause| &**cause)
    }

    /// How to write to whoever typed it: in letters or in numbers.
    #[inline]
    pub fn spelling(&self) -> Spelling {
        self.spelling
    }
}

/// The state of a board that is typed a row a line.
#[derive(Debug, Default)]
enum Grid {
    #[default]
    Closed,
    Open {
        line: u64,
        cells: Cells,
        after_gap: bool,
    },
    /// It has been reported. Its other rows are dropped, so that it counts as one board.
    Spoiled {
        width: Option<usize>,
        rows_left: usize,
    },
}

#[derive(Debug, Default)]
pub(super) struct Parser {
    pub(super) shape: Option<Shape>,
    /// The count at the head of the input, and its line.
    pub(super) count: Option<(u64, u64)>,
    pub(super) entries: Vec<Entry>,
    /// The first lines, held until it is clear whether they begin with a heading.
    opening: Vec<(u64, String)>,
    begun: bool,
    grid: Grid,
    /// The last board was on one line, so a short line is a bad board and not a bad row.
    one_a_line: bool,
    boards: u64,
}

impl Parser {
    pub(super) fn new(shape: Option<Shape>) -> Self {
        Self { shape, ..Self::default() }
    }

    /// A parser for text that has no heading.
    pub(super) fn headless(shape: Option<Shape>) -> Self {
        Self { begun: true, ..Self::new(shape) }
    }

    pub(super) fn push(&mut self, line: u64, text: &str) -> Result<()> {
        if token::is_remark(text) {
            return Ok(());
        }
        if self.begun {
            self.body(line, text);
            return Ok(());
        }
        let is_empty = |text: &str| token::words(text).next().is_none();
        if !is_empty(text) || self.opening.last().is_some_and(|(_, last)| !is_empty(last)) {
            self.opening.push((line, text.to_owned()));
        }
        self.try_to_begin(false)
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.try_to_begin(true)?;
        self.close_grid();
        match self.count {
            Some((expected, line)) if expected != self.boards => {
                let cause = ParseError::WrongCount { expected, actual: self.boards };
                Err(Error::BadLine { line, cause })
            }
            _ => Ok(()),
        }
    }

    fn try_to_begin(&mut self, ended: bool) -> Result<()> {
        let Some((&(line, ref first), rest)) = self.opening.split_first() else {
            return Ok(());
        };
        let rest = rest.iter().map(|(_, text)| Cells::read(text)).collect();
        let heading = Opening { first, rest, known: self.shape, ended }.heading();
        let heading = heading.map_err(|cause| Error::BadLine { line, cause })?;
        match heading {
            Heading::Undecided => return Ok(()),
            Heading::Absent => {}
            Heading::Count(count) => self.count = Some((count, line)),
            Heading::Size(shape) => self.shape = Some(shape),
        }
        self.begun = true;
        let lines = std::mem::take(&mut self.opening);
        for (line, text) in &lines[usize::from(heading != Heading::Absent)..] {
            self.body(*line, text);
        }
        Ok(())
    }

    fn body(&mut self, line: u64, text: &str) {
        match Cells::read(text) {
            Ok(cells) if cells.is_empty() => match &mut self.grid {
                Grid::Open { after_gap, .. } if self.shape.is_some() => *after_gap = true,
                _ => self.close_grid(),
            },
            Ok(cells) if cells.is_whole(self.shape) => {
                self.close_grid();
                self.emit(line, &cells);
                self.one_a_line = true;
            }
            Ok(row) => self.add_row(line, &row),
            Err(cause) => {
                let in_letters = !text.contains(|c: char| c.is_ascii_digit());
                self.spoil(
                    line,
                    cause,
                    if in_letters { Spelling::Letters } else { Spelling::Rows },
                );
            }
        }
    }

    fn add_row(&mut self, line: u64, row: &Cells) {
        let follows_grid = self.boards > 0 && !self.one_a_line;
        match &mut self.grid {
            Grid::Spoiled { width, rows_left }
                if *rows_left > 0 && width.is_none_or(|width| width == row.len()) =>
            {
                *rows_left -= 1;
                return;
            }
            // Joined files repeat the side before each grid.
            Grid::Closed
                if follows_grid && self.shape.is_some_and(|shape| row.is_side_of(shape)) =>
            {
                return;
            }
            // After an empty line, a tile seen before means that the last grid was short.
            Grid::Open { cells, after_gap: true, .. } if cells.shares_a_tile_with(row) => {
                self.close_grid();
            }
            _ => {}
        }
        if !matches!(self.grid, Grid::Open { .. }) {
            if let Some(shape) = self.shape.filter(|shape| shape.width() != row.len()) {
                let cause = ParseError::WrongSize { shape, cells: row.len() };
                return self.spoil(line, cause, row.spelling());
            }
            self.grid = Grid::Open { line, cells: Cells::default(), after_gap: false };
        }
        if let Grid::Open { cells, after_gap, .. } = &mut self.grid {
            let mut longer = cells.clone();
            if let Err(cause) = longer.append(row) {
                return self.spoil(line, cause, row.spelling());
            }
            (*cells, *after_gap) = (longer, false);
            if self.shape.map(Shape::cells) == Some(cells.len()) {
                self.close_grid();
            }
        }
    }

    fn spoil(&mut self, line: u64, cause: ParseError, spelling: Spelling) {
        self.record(Entry { line, board: Err(cause.into()), spelling });
        let rows_so_far = match &self.grid {
            Grid::Open { cells, .. } => cells.rows + 1,
            _ if self.one_a_line => return,
            _ => 1,
        };
        let rows = self.shape.map_or(usize::MAX, |shape| shape.cells() / shape.width());
        let width = self.shape.map(Shape::width);
        self.grid = Grid::Spoiled { width, rows_left: rows.saturating_sub(rows_so_far) };
    }

    fn close_grid(&mut self) {
        if let Grid::Open { line, cells, .. } = &self.grid {
            self.one_a_line = cells.rows == 1;
            self.emit(*line, &cells.clone());
        }
        self.grid = Grid::Closed;
    }

    fn emit(&mut self, line: u64, cells: &Cells) {
        let board = cells.to_board(self.shape).map_err(Box::new);
        if let Ok(board) = &board {
            self.shape = Some(board.shape());
        }
        self.record(Entry { line, board, spelling: cells.spelling() });
    }

    fn record(&mut self, entry: Entry) {
        self.boards += 1;
        self.entries.push(entry);
    }
}

impl Board {
    /// Reads one board in any form that people type, with the spelling that they used.
    ///
    /// Without a `shape`, rows give it; twelve letters are 3x2x2, and nine cells are 3x3.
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
        for line in text.split('\n').filter(|line| !token::is_remark(line)) {
            parser.body(0, line);
        }
        parser.close_grid();
        match &parser.entries[..] {
            [Entry { board: Err(cause), .. }, ..] => Err((**cause).clone()),
            [Entry { board: Ok(board), spelling, .. }] => Ok((*board, *spelling)),
            _ => Err(ParseError::NotOneBoard),
        }
    }
}

impl std::str::FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self::read(text, None)?.0)
    }
}
