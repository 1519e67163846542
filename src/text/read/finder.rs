//! Finding the records in a line or a document, by its brackets.

use super::cell::distinct;
use super::cells::Cells;
use super::piece::{Kind, Piece, Settings};
use super::prose;
use super::value::Value;
use super::words::{offset, words};
use crate::error::ParseError;
use crate::text::excerpt;

/// Lists and objects hold boards at most so deep.
pub(super) const MAX_DEPTH: u8 = 6;
/// So many of a list's items show what it is a list of.
pub(super) const WITNESSES: usize = 16;

pub(super) struct Finder<'a> {
    pub(super) settings: &'a Settings,
    text: &'a str,
    first_line: u64,
    line_ends: Vec<usize>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(settings: &'a Settings, text: &'a str, first_line: u64) -> Self {
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self { settings, text, first_line, line_ends }
    }

    /// The pieces of a value, which is a part of the finder's text.
    pub(super) fn pieces(&self, value: Value<'_>) -> Vec<Piece> {
        self.paired(self.find(value, 0))
    }

    pub(super) fn find(&self, value: Value<'_>, depth: u8) -> Vec<Piece> {
        if depth > MAX_DEPTH {
            return vec![self.bad(value, ParseError::Unreadable { word: excerpt(value.text()) })];
        }
        let fields = value.fields();
        // pandas writes a column as an object whose keys are the rows' numbers.
        let is_column = fields.iter().all(|(key, _)| key.parse::<u64>().is_ok());
        let items = match value {
            _ if fields.is_empty() => value.items(),
            Value::Json(_) if is_column => fields.iter().map(|(_, item)| *item).collect(),
            Value::Printed(_) if fields.len() == 1 => {
                return self.find_labelled(value, &fields[0], depth + 1);
            }
            _ => return self.find_by_key(value, &fields, depth + 1),
        };
        if fields.is_empty() && !self.are_records(value, &items) {
            return self.halves(value).unwrap_or_else(|| vec![self.piece(value)]);
        }
        items.into_iter().flat_map(|item| self.find_in_item(item, depth + 1)).collect()
    }

    /// An item is one record, unless it is an object with a list of its own.
    fn find_in_item(&self, item: Value<'_>, depth: u8) -> Vec<Piece> {
        let mut found = self.paired(self.find(item, depth));
        if found.len() > 1 && item.fields().is_empty() {
            return vec![self.bad(item, ParseError::SeveralBoards)];
        }
        found.iter_mut().for_each(|piece| piece.kind = Kind::Record);
        found
    }

    /// Whether a list's items are boards, which share their tiles, and not rows, which share none.
    fn are_records(&self, list: Value<'_>, items: &[Value<'_>]) -> bool {
        let mut witnesses: Vec<Cells> = Vec::new();
        for item in items.iter().filter(|item| item.text().len() > 3).take(4 * WITNESSES) {
            if !item.fields().is_empty() {
                return true;
            }
            let cells = item.cells(self.settings);
            if cells.fault.is_none() && cells.len() >= 4 && !prose::is_title(item.text()) {
                witnesses.push(cells);
            }
        }
        witnesses.truncate(WITNESSES);
        let longest = witnesses.iter().map(Cells::len).max().unwrap_or(0);
        let tiles = distinct(witnesses.iter().flat_map(Cells::iter));
        let boards = witnesses.iter().filter(|cells| cells.is_board(self.settings.shape)).count();
        match witnesses[..] {
            [] => false,
            // Any other item is damaged, or is no item but a note in brackets of its own.
            [_] => {
                let is_list = list.text()[..offset(list.text(), items[0].text())].contains('[');
                is_list && (items.len() == 1 || boards == 1 && longest > 4)
            }
            _ => boards > 1 || 2 * tiles <= 3 * longest,
        }
    }

    /// A board and its goal, if pairs are read and the text is both with nothing between.
    fn halves(&self, value: Value<'_>) -> Option<Vec<Piece>> {
        let is_board = |cells: Cells| cells.len() > 4 && cells.is_board(self.settings.shape);
        if !self.settings.in_pairs || value.cells(self.settings).is_board(self.settings.shape) {
            return None;
        }
        let text = value.text();
        let starts: Vec<usize> = words(text).map(|word| offset(text, word.text)).collect();
        let middles = [starts.len() / 2, starts.len().div_ceil(2)].into_iter();
        let cuts = middles.filter(|&middle| middle > 0).filter_map(|middle| starts.get(middle));
        let halves = cuts
            .map(|&cut| <[&str; 2]>::from(text.split_at(cut)))
            .find(|halves| halves.iter().any(|half| is_board(self.settings.cells(half))))?;
        Some(halves.map(|half| self.piece(Value::Printed(half))).into())
    }

    /// Where pairs are read, two boards that stand together are one record.
    fn paired(&self, mut pieces: Vec<Piece>) -> Vec<Piece> {
        if let [start, goal] = &mut pieces[..]
            && self.settings.in_pairs
            && [&start, &goal].iter().all(|piece| piece.goal.is_none() && piece.label.is_empty())
        {
            start.goal = Some(std::mem::take(&mut goal.cells).into());
            start.kind = Kind::Record;
            pieces.pop();
        }
        pieces
    }

    /// A value that is one board, a row of one, or words.
    pub(super) fn piece(&self, value: Value<'_>) -> Piece {
        let text = value.text().trim();
        let mut cells = value.cells(self.settings);
        let mut kind = if cells.rows.len() > 1 { Kind::Record } else { Kind::Line };
        if prose::is_no_value(text) {
            cells = Cells::bad(ParseError::NoValue { text: excerpt(text) });
        } else if prose::is_moves(text) {
            cells = Cells::bad(ParseError::Moves { text: excerpt(text) });
        } else if prose::is_words(text, &cells, self.settings.shape) {
            cells = Cells::bad(ParseError::Words { text: excerpt(text) });
            kind = Kind::Words;
        }
        Piece { line: self.line_of(value), kind, text: text.to_owned(), cells, ..Piece::default() }
    }

    pub(super) fn bad(&self, value: Value<'_>, cause: ParseError) -> Piece {
        Piece::bad(self.line_of(value), cause)
    }

    /// The line of a value's first word.
    fn line_of(&self, value: Value<'_>) -> u64 {
        let first = words(value.text()).next().map_or(value.text(), |word| word.text);
        let at = offset(self.text, first);
        self.first_line + self.line_ends.partition_point(|&end| end < at) as u64
    }
}
