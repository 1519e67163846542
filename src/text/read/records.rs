//! Framing pieces as records. Each record gives exactly one entry, a board or an error.

use super::cells::Cells;
use super::entry::{Entry, Skipped};
use super::pieces::{Kind, Piece};
use super::prose::{names, stem};
use crate::error::ParseError;
use crate::puzzle::{Board, Shape};
use crate::text::Spelling;

/// How the last good record was laid out, which tells a bad board from a bad row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    #[default]
    Unknown,
    Line,
    Grid,
    Column,
}

/// Where a title may stand. Anywhere else it is a damaged record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Titles {
    #[default]
    InTheirPlaces,
    AtTheHead,
    Nowhere,
}

#[derive(Debug, Default)]
pub(super) struct Records {
    pub(super) shape: Option<Shape>,
    pub(super) titles: Titles,
    pub(super) by_places: bool,
    pub(super) form: Form,
    pub(super) entries: Vec<Entry>,
    pub(super) count: u64,
    pub(super) skipped: Option<Skipped>,
    /// The size line, which joined files repeat.
    size: Option<String>,
    /// The rows of the open grid, and whether it has had its error.
    rows: Vec<Piece>,
    is_reported: bool,
    /// Whether a gap came before this piece, and before the last record.
    after_gap: bool,
    are_apart: bool,
    /// The last title, and whether no record has followed it.
    title: (Piece, bool),
    /// The stem of the last record's label or title.
    series: String,
}

impl Records {
    pub(super) fn push(&mut self, piece: Piece) {
        if piece.kind == Kind::Gap {
            // It ends no grid yet: layers may stand apart, and so may the rows of a double-spaced file.
            return self.after_gap = true;
        }
        let is_repeated = |row: &Piece| {
            row.cells
                .lone
                .map_or(row.cells.shared_with(&piece.cells) > 0, |_| row.text == piece.text)
        };
        if piece.kind == Kind::Title && self.allows_title(&piece) {
            self.take_title(piece);
        } else if self.is_whole(&piece) {
            self.settle(true);
            self.take_whole(vec![piece]);
        } else {
            if !piece.label.is_empty() || self.after_gap && self.rows.iter().any(is_repeated) {
                self.settle(true);
            }
            let is_side = |shape: Shape| {
                self.form == Form::Grid
                    && piece.text.parse() == Ok(shape.width())
                    && shape.width() == shape.height()
            };
            if !self.rows.is_empty()
                || self.size.as_ref() != Some(&piece.text) && !self.shape.is_some_and(is_side)
                || self.is_row(&piece) && self.form != Form::Column
            {
                self.rows.push(piece);
                self.settle(false);
            }
        }
        self.after_gap = false;
    }

    pub(super) fn take_size(&mut self, line: Piece, shape: Shape) {
        (self.shape, self.size) = (Some(shape), Some(line.text));
    }

    /// Whether words show that they are a title: by a colon, by sharing a word with the last title,
    /// or by standing apart where records do not.
    pub(super) fn is_marked(&self, title: &Piece) -> bool {
        let is_shared =
            |name: &str| name.len() > 2 && names(&self.title.0.text).any(|other| other == name);
        title.text.contains([':', '='])
            || names(&title.text).any(is_shared)
            || self.after_gap && !self.are_apart && title.text.contains(' ')
    }

    fn allows_title(&self, title: &Piece) -> bool {
        let is_between_grids =
            self.rows.is_empty() && matches!(self.form, Form::Grid | Form::Column);
        let is_bare_label = self.form == Form::Line
            && self.title.0.text.is_empty()
            && stem(&title.text) == self.series;
        match self.titles {
            Titles::Nowhere => false,
            _ if self.count == 0 && self.rows.is_empty() => true,
            Titles::AtTheHead => false,
            Titles::InTheirPlaces => !is_bare_label && (is_between_grids || self.is_marked(title)),
        }
    }

    fn take_title(&mut self, title: Piece) {
        self.settle(true);
        let is_next = self.title.0.text != title.text && stem(&title.text) == self.series;
        self.end_title(is_next);
        self.skip(title.line, &title.text);
        self.title = (title, true);
    }

    /// A title of a series that no record has followed stands for a record that is missing.
    fn end_title(&mut self, is_in_series: bool) {
        if std::mem::take(&mut self.title.1)
            && is_in_series
            && stem(&self.title.0.text) == self.series
            && !self.series.is_empty()
        {
            let title = self.title.0.clone();
            self.report_early(&title);
            self.is_reported = false;
        }
    }

    fn skip(&mut self, first_line: u64, text: &str) {
        self.skipped
            .get_or_insert_with(|| Skipped { first_line, first: text.to_owned(), count: 0 })
            .count += 1;
    }

    fn is_row(&self, piece: &Piece) -> bool {
        self.shape.is_some_and(|shape| piece.cells.fits(shape.width())) || self.is_cell(piece)
    }

    fn is_cell(&self, piece: &Piece) -> bool {
        let is_row = self.form == Form::Unknown
            && self.shape.is_some_and(|shape| piece.cells.fits(shape.width()));
        piece.cells.lone.is_some() && matches!(self.form, Form::Unknown | Form::Column) && !is_row
    }

    fn is_whole(&self, piece: &Piece) -> bool {
        let Some(shape) = self.shape else { return true };
        let is_long = piece.kind == Kind::Line
            && piece.cells.len() + 1 >= shape.cells().max(shape.width() + 3)
            || piece.cells.fits(shape.cells());
        piece.kind == Kind::Item
            || piece.cells.rows > 1
            || !self.is_row(piece) && (is_long || self.form == Form::Line)
    }

    /// Ends the records that the open rows hold. `is_closed` says that no more rows belong to them.
    pub(super) fn settle(&mut self, is_closed: bool) {
        while let (Some(first), Some(shape)) = (self.rows.first(), self.shape) {
            let is_column = self.is_cell(first) || self.form == Form::Column && !self.is_row(first);
            let (height, len) =
                (shape.cells() / if is_column { 1 } else { shape.width() }, self.rows.len());
            let grid = |start: usize| {
                self.rows.get(start..start + height).map(|rows| join(rows, self.shape).0)
            };
            // After a bad record the next begins where a board does, or else a grid further on.
            let starts = match self.is_row(first) {
                _ if self.form == Form::Line && is_closed && len < height => vec![1],
                false if self.rows.get(1).is_some_and(|next| !self.is_row(next)) => vec![1],
                false if first.cells.len() == 1 => vec![1, height],
                _ => vec![height, height - 1, 1],
            };
            let is_start = |start: usize| match grid(start) {
                Some(cells) => Some(cells.is_board(self.shape)),
                None => is_closed.then_some(start == len),
            };
            let next = match starts[..] {
                _ if grid(0).is_some_and(|cells| cells.is_board(self.shape)) => Some(height),
                [only] => Some(only),
                _ => starts
                    .iter()
                    .find_map(|&start| {
                        is_start(start).map_or(Some(None), |is| is.then_some(Some(start)))
                    })
                    .unwrap_or(Some(height)),
            };
            let own: Vec<Piece> = self.rows[..next.unwrap_or(height).min(height).min(len)].to_vec();
            if next.is_some() || len >= height || join(&own, self.shape).0.fault.is_some() {
                self.record(&own);
            }
            let Some(next) = next else { return };
            self.rows.drain(..next.min(len));
            self.is_reported = false;
        }
    }

    pub(super) fn take_whole(&mut self, pieces: Vec<Piece>) {
        self.record(&pieces);
        self.is_reported = false;
    }

    /// Answers a record that is already seen to be bad, in case its writer is waiting.
    pub(super) fn report_early(&mut self, piece: &Piece) {
        if piece.cells.fault.is_some() {
            self.record(std::slice::from_ref(piece));
        }
    }

    fn record(&mut self, pieces: &[Piece]) {
        if self.is_reported {
            return;
        }
        let (first, (cells, line)) = (&pieces[0], join(pieces, self.shape));
        if !first.label.is_empty() {
            self.series = stem(&first.label);
            self.end_title(self.title.0.text.contains([':', '=']));
            self.skip(first.line, &first.label);
            self.title.0.text.clear();
        } else if std::mem::take(&mut self.title.1)
            && self.title.0.text.contains(|c: char| c.is_ascii_digit())
        {
            self.series = stem(&self.title.0.text);
        }
        let board = cells.to_board(self.shape, &first.sizes, self.by_places);
        if board.is_ok() {
            self.form = match pieces.len() {
                1 => Form::Line,
                _ if cells.rows == 1 => Form::Column,
                _ => Form::Grid,
            };
        }
        let has_digits = cells.fault.is_some() && first.text.contains(|c: char| c.is_ascii_digit());
        self.add(line, board, if has_digits { Spelling::Rows } else { cells.spelling() });
        (self.is_reported, self.are_apart) = (true, self.after_gap && self.count > 1);
    }

    #[inline]
    pub(super) fn add(&mut self, line: u64, board: Result<Board, ParseError>, spelling: Spelling) {
        self.count += 1;
        self.entries.push(Entry::new(line, board, spelling));
    }

    pub(super) fn finish(&mut self) {
        self.settle(true);
        self.end_title(self.count > 1);
    }
}

/// The cells of a record, and its line: the first, or the one at fault.
pub(super) fn join(rows: &[Piece], known: Option<Shape>) -> (Cells, u64) {
    let Some(first) = rows.first() else { return Default::default() };
    let is_column = rows.iter().all(|row| row.cells.lone.is_some())
        && rows
            .iter()
            .any(|row| row.cells.len() != 2 || known.is_some_and(|shape| shape.width() != 2));
    if rows.len() > 1 && is_column {
        let values: Vec<u16> = rows.iter().filter_map(|row| row.cells.lone).collect();
        return (Cells { width: values.len(), values, rows: 1, ..Cells::default() }, first.line);
    }
    let mut grid = match known {
        Some(shape)
            if rows.len() > 1
                && !first.cells.fits(shape.width())
                && first.cells.fault.is_none() =>
        {
            return (
                Cells::bad(ParseError::WrongSize { shape, cells: first.cells.len() }),
                first.line,
            );
        }
        _ if rows.len() == 1 => return (first.cells.clone(), first.line),
        _ => Cells::default(),
    };
    // An empty field in several rows is mere padding.
    let (full, holed): (Vec<&Piece>, Vec<&Piece>) =
        rows.iter().partition(|row| row.cells.hole.is_none());
    let width = full.first().filter(|_| holed.len() == 1).map_or(0, |row| row.cells.len());
    for Piece { cells, line, .. } in rows {
        let values = cells.filled_to(width);
        grid.fault = cells.fault.clone();
        grid.end_row(values.len());
        grid.values.extend(values);
        if grid.fault.is_some() {
            return (grid, *line);
        }
    }
    (grid, first.line)
}
