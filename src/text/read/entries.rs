//! From records to entries. Each record gives exactly one, and so does each pair.

use super::cells::Cells;
use super::entry::Entry;
use super::keys::{Role, has_goal_first};
use super::pairs::{Half, Pairs};
use super::piece::{Piece, Settings};
use super::prose::is_title;
use super::tiles::{Numbering, by_places};
use crate::error::{Error, ParseError, Result};
use crate::puzzle::Board;
use crate::text::{Spelling, excerpt};

#[derive(Debug, Default)]
pub(super) struct Entries {
    pub(super) ready: Vec<Entry>,
    /// All so far, with those that have been taken.
    pub(super) count: u64,
    /// The text is one board, whatever its label calls it.
    pub(super) ignores_labels: bool,
    /// That of the first good board.
    numbering: Option<Numbering>,
    /// A board that is labelled as a start, and waits to see whether a goal follows.
    start: Option<Entry>,
    pub(super) pairs: Pairs,
}

impl Entries {
    pub(super) fn is_idle(&self) -> bool {
        self.start.is_none()
    }

    #[inline]
    pub(super) fn add(&mut self, entry: Entry) {
        self.count += 1;
        self.ready.push(entry);
    }

    pub(super) fn push(&mut self, record: &Piece, settings: &Settings) -> Result<()> {
        let role = if self.ignores_labels { Role::Unknown } else { Role::of(&record.label) };
        let entry = self.entry(record, &record.cells, settings)?;
        let goal =
            record.goal.as_ref().map(|goal| self.entry(record, goal, settings)).transpose()?;
        if settings.in_pairs && has_goal_first(&record.label) {
            return Err(Error::BadLine { line: record.line, cause: ParseError::HeaderOutOfOrder });
        }
        match (goal, settings.in_pairs) {
            (Some(goal), true) => {
                if let Some(lone) = self.pairs.note_whole() {
                    self.add(lone);
                }
                self.add(entry.with_goal(goal));
            }
            (None, true) => {
                if let Some(pair) = self.pairs.push(Half { entry, label: record.label.clone() })? {
                    self.add(pair);
                }
            }
            (Some(goal), false) if !goal.board().is_ok_and(|goal| settings.is_goal(goal)) => {
                self.push_single(entry.refused(ParseError::OwnGoal), role, settings)?;
            }
            (_, false) => self.push_single(entry, role, settings)?,
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) {
        if let Some(entry) = self.start.take().or_else(|| self.pairs.finish()) {
            self.add(entry);
        }
    }

    /// A board that is labelled as a goal changes the answers around it, unless it is the usual one.
    fn push_single(&mut self, entry: Entry, role: Role, settings: &Settings) -> Result<()> {
        if role == Role::Goal && entry.board().is_ok_and(|goal| !settings.is_goal(goal)) {
            return Err(Error::BadLine { line: entry.line(), cause: ParseError::OwnGoal });
        }
        self.finish();
        if role.is_start() {
            self.start = Some(entry);
        } else {
            self.add(entry);
        }
        Ok(())
    }

    fn entry(&mut self, record: &Piece, cells: &Cells, settings: &Settings) -> Result<Entry> {
        let board = match cells.to_board(settings.shape, &record.sizes) {
            Ok((board, numbering)) => self.check_numbering(numbering, record.line)?.map(|()| board),
            // Each letter of a word is a cell, but their number is not what is wrong.
            Err(ParseError::WrongSize { .. } | ParseError::UnknownShape { .. })
                if cells.has_letters() && is_title(&record.text) =>
            {
                Err(ParseError::Words { text: excerpt(&record.text) })
            }
            Err(cause) => Err(cause),
        };
        let board = board
            .map(|list: Board| if settings.by_places { by_places(&list, cells) } else { list });
        let line = match &board {
            Err(ParseError::RaggedRows { row, .. } | ParseError::BlankLeftOut { row }) => {
                record.row_lines.get(row - 1).copied()
            }
            _ => None,
        };
        let has_digits =
            cells.fault.is_some() && record.text.contains(|c: char| c.is_ascii_digit());
        let spelling = if has_digits { Spelling::Rows } else { cells.spelling() };
        Ok(Entry::new(line.unwrap_or(record.line), board, spelling))
    }

    /// A board whose last tile has become a mark looks like one whose tiles count from 0. So one
    /// input has one numbering, and it is refused if it was the first board that misled.
    fn check_numbering(&mut self, own: Numbering, line: u64) -> Result<Result<(), ParseError>> {
        match (*self.numbering.get_or_insert(own), own) {
            (Numbering::FromZero, Numbering::FromOne) => {
                Err(Error::BadLine { line, cause: ParseError::MixedNumbering })
            }
            (Numbering::FromOne, Numbering::FromZero) => Ok(Err(ParseError::MixedNumbering)),
            _ => Ok(Ok(())),
        }
    }
}
