//! The last stage: from the contents of lines to boards. A whole line is a board at once, and a
//! grid as soon as it is complete.

use super::cells::Cells;
use super::content::Content;
use super::entry::{Entry, Skipped};
use super::prose;
use crate::error::ParseError;
use crate::puzzle::{MAX_CELLS, Shape};
use crate::text::Spelling;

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

/// How the last board was laid out, which tells a bad board from a bad row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Layout {
    #[default]
    Unknown,
    OneLine,
    Rows,
    Column,
}

/// Where a title may stand. Anywhere else it holds a board's place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Titles {
    #[default]
    Anywhere,
    AtTheHead,
    Nowhere,
}

#[derive(Debug, Default)]
pub(super) struct Boards {
    pub(super) shape: Option<Shape>,
    pub(super) titles: Titles,
    /// The input began with a side, which may come again before each board.
    pub(super) has_side: bool,
    pub(super) entries: Vec<Entry>,
    pub(super) count: u64,
    pub(super) skipped: Option<Skipped>,
    grid: Grid,
    layout: Layout,
}

impl Boards {
    #[inline]
    pub(super) fn push(&mut self, line: u64, content: Content) {
        match content {
            Content::Cells(cells) => self.push_cells(line, cells),
            Content::Empty => match &mut self.grid {
                // The layers of a box may stand apart.
                Grid::Open { after_gap, .. } if self.shape.is_some() => *after_gap = true,
                _ => self.close_grid(),
            },
            Content::Title(text) if !self.allows_title(&text) => {
                self.push(line, Content::unreadable(&text))
            }
            Content::Title(first) | Content::Label(first) => {
                self.close_grid();
                self.skipped.get_or_insert(Skipped { first_line: line, first, count: 0 }).count +=
                    1;
            }
            Content::Bad(cause, spelling) => self.spoil(line, cause, spelling),
        }
    }

    /// One word is no title where a board or a row could stand in its place.
    fn allows_title(&self, text: &str) -> bool {
        let is_between_grids = match &self.grid {
            Grid::Open { cells, .. } => cells.is_board(self.shape),
            _ => self.count == 0 || self.layout != Layout::OneLine && self.shape.is_some(),
        };
        match self.titles {
            Titles::Anywhere => is_between_grids || !prose::is_lone_word(text),
            Titles::AtTheHead => self.count == 0 && is_between_grids,
            Titles::Nowhere => false,
        }
    }

    #[inline]
    fn push_cells(&mut self, line: u64, cells: Cells) {
        if let Grid::Open { cells: grid, after_gap, .. } = &self.grid {
            let row =
                cells.as_one_cell().filter(|_| grid.width == 1).unwrap_or_else(|| cells.clone());
            // A tile seen before begins a new board, if there is another sign that the last is over.
            let is_square =
                |grid: Cells| grid.len() == MAX_CELLS || grid.len() == 9 && grid.is_board(None);
            let may_be_over =
                *after_gap || self.shape.is_none() && is_square(grid.clone().filled_to(9));
            if !(cells.is_whole(self.shape) || may_be_over && grid.shares_a_tile_with(&row)) {
                return self.add_row(line, &row);
            }
            self.close_grid();
        }
        let cells = match self.shape {
            Some(shape) if [shape.cells(), shape.width()].contains(&cells.len()) => cells,
            Some(shape) => cells.filled_to(shape.cells()),
            None => cells.filled_to(MAX_CELLS),
        };
        if cells.is_whole(self.shape) {
            (self.grid, self.layout) = (Grid::Closed, Layout::OneLine);
            return self.emit(line, &cells);
        }
        self.begin_grid(line, cells);
    }

    fn begin_grid(&mut self, line: u64, row: Cells) {
        let may_be_column = matches!(self.layout, Layout::Unknown | Layout::Column);
        let row = match (self.shape, row.as_one_cell()) {
            (Some(shape), _) if row.clone().filled_to(shape.width()).len() == shape.width() => {
                row.filled_to(shape.width())
            }
            (Some(_), Some(cell)) if may_be_column => cell,
            _ => row,
        };
        // Joined files repeat the side before each board.
        let is_side = |shape: Shape| matches!(row.values[..], [side] if [side.into(), side.into(), 1] == shape.sides());
        let may_be_side =
            self.layout == Layout::Rows || self.layout == Layout::Column && self.has_side;
        match (&mut self.grid, self.shape) {
            (Grid::Spoiled { width, rows_left }, _)
                if *rows_left > 0 && width.is_none_or(|width| width == row.len()) =>
            {
                *rows_left -= 1
            }
            (Grid::Closed, Some(shape)) if may_be_side && is_side(shape) => {
                self.grid = Grid::Spoiled { width: None, rows_left: 0 }
            }
            (_, Some(shape))
                if row.len() != shape.width() && !(row.len() == 1 && may_be_column) =>
            {
                self.spoil(line, ParseError::WrongSize { shape, cells: row.len() }, row.spelling());
            }
            _ => self.grid = Grid::Open { line, cells: row, after_gap: false },
        }
    }

    fn add_row(&mut self, line: u64, row: &Cells) {
        let Grid::Open { cells, after_gap, .. } = &mut self.grid else { return };
        match cells.with_row(row) {
            Ok(longer) => (*cells, *after_gap) = (longer, false),
            Err(cause) => return self.spoil(line, cause, row.spelling()),
        }
        if self.shape.map(Shape::cells) == Some(cells.len()) {
            self.close_grid();
        }
    }

    fn spoil(&mut self, line: u64, cause: ParseError, spelling: Spelling) {
        // A line that cannot go on from a board is a bad board of its own.
        if matches!(&self.grid, Grid::Open { cells, .. } if cells.rows == 1 && cells.clone().filled_to(9).is_board(None))
        {
            self.close_grid();
        }
        self.record(Entry::new(line, Err(cause), spelling));
        let (width, rows_so_far) = match &self.grid {
            Grid::Open { cells, .. } => (self.shape.map(|_| cells.width), cells.rows + 1),
            _ if self.layout == Layout::OneLine => return,
            _ => (
                self.shape
                    .map(|shape| if self.layout == Layout::Column { 1 } else { shape.width() }),
                1,
            ),
        };
        let rows = self.shape.zip(width).map_or(usize::MAX, |(shape, width)| shape.cells() / width);
        self.grid = Grid::Spoiled { width, rows_left: rows.saturating_sub(rows_so_far) };
    }

    pub(super) fn close_grid(&mut self) {
        if let Grid::Open { line, cells, .. } = std::mem::take(&mut self.grid) {
            self.layout = match (cells.rows, cells.width) {
                (1, _) => Layout::OneLine,
                (_, 1) => Layout::Column,
                _ => Layout::Rows,
            };
            self.emit(line, &if self.shape.is_none() { cells.filled_to(9) } else { cells });
        }
    }

    #[inline]
    fn emit(&mut self, line: u64, cells: &Cells) {
        let board = cells.to_board(self.shape);
        if let Ok(board) = &board {
            self.shape = Some(board.shape());
        }
        self.record(Entry::new(line, board, cells.spelling()));
    }

    #[inline]
    fn record(&mut self, entry: Entry) {
        self.count += 1;
        self.entries.push(entry);
    }
}
