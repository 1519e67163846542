//! Which words are titles. All others are records that have failed, and keep their places.

use super::entry::Skipped;
use super::keys::{Role, label_of};
use super::piece::{Kind, MAX_HELD, Piece};
use super::prose::{is_header_out_of_order, stem};
use super::words::separates;
use crate::error::{Error, ParseError, Result};

#[derive(Debug, Default)]
pub(super) struct Titles {
    /// The input can have none.
    pub(super) are_records: bool,
    pub(super) skipped: Option<Skipped>,
    is_past_head: bool,
    /// The titles that no record has followed yet.
    held: Vec<Piece>,
    /// The last title of the numbered series that the first record's began.
    series: Option<String>,
}

impl Titles {
    pub(super) fn is_idle(&self) -> bool {
        self.held.is_empty()
    }

    /// Makes the title over a record its label.
    pub(super) fn push(&mut self, mut piece: Piece, out: &mut Vec<Piece>) -> Result<()> {
        match piece.kind {
            Kind::Words if is_header_out_of_order(&piece.text) => {
                return Err(Error::BadLine {
                    line: piece.line,
                    cause: ParseError::HeaderOutOfOrder,
                });
            }
            Kind::Words if self.is_title(&piece.text) => self.hold(piece, out),
            Kind::Gap if !self.held.is_empty() => {}
            Kind::Gap => out.push(piece),
            _ => {
                self.release(&mut piece, out);
                out.push(piece);
            }
        }
        Ok(())
    }

    /// After the first record, a title must show that it is one: it ends with a colon, names a
    /// board, or is the next of a numbered series.
    fn is_title(&self, text: &str) -> bool {
        let is_next = |last: &String| last != text && stem(last) == stem(text) && is_numbered(text);
        let is_name = !text.contains([':', '=']) && Role::of(text) != Role::Unknown;
        !self.are_records
            && (!self.is_past_head
                || text.trim_end_matches(separates).ends_with([':', '='])
                || is_name
                || self.series.as_ref().is_some_and(is_next))
    }

    fn hold(&mut self, title: Piece, out: &mut Vec<Piece>) {
        if self.is_past_head {
            self.end_titles(&title.text, false, out);
        } else if self.held.len() == MAX_HELD {
            let oldest = self.held.remove(0);
            Skipped::add(&mut self.skipped, oldest.line, &oldest.text);
        }
        self.held.push(title);
    }

    /// Gives a record its title, unless it has a label of its own.
    fn release(&mut self, record: &mut Piece, out: &mut Vec<Piece>) {
        // What a failure says, as in `status: timeout`, looks like a label.
        let is_failure = |title: &Piece| {
            record.cells.fault.is_some()
                && stem(&title.text) != stem(&record.label)
                && (self.is_past_head || is_numbered(&title.text))
        };
        let title = self.held.pop_if(|title| record.label.is_empty() || is_failure(title));
        let name = title.as_ref().map_or(&record.label, |title| &title.text).clone();
        self.end_titles(&name, title.is_none(), out);
        if let Some(title) = &title
            && is_numbered(&name)
            && (!self.is_past_head
                || self.series.as_ref().is_some_and(|last| stem(last) == stem(&name)))
        {
            self.series = Some(title.text.clone());
        }
        // A key is read, and not skipped.
        if title.is_some() || !name.is_empty() && Role::of(&name) == Role::Unknown {
            Skipped::add(&mut self.skipped, title.map_or(record.line, |title| title.line), &name);
        }
        record.label = name;
        self.is_past_head = true;
    }

    /// Ends the titles that have no record of their own, as the title or label `next` follows. After
    /// the first record each stands for one that is missing, unless it is over a numbered series.
    fn end_titles(&mut self, next: &str, is_label: bool, out: &mut Vec<Piece>) {
        for title in std::mem::take(&mut self.held) {
            if is_missing_record(&title.text, next, is_label)
                || self.is_past_head && !is_numbered(next)
            {
                let label = label_of(&title.text).to_owned();
                out.push(Piece { kind: Kind::Record, label, ..title });
            } else {
                Skipped::add(&mut self.skipped, title.line, &title.text);
            }
        }
    }

    pub(super) fn finish(&mut self, out: &mut Vec<Piece>) {
        self.end_titles("", false, out);
    }
}

/// Whether a title is like the label or title of the `next` record, and so is a record without a
/// board: `Case 1:` before `Case 2:`, `Start:` before `Goal:`, or `Ann: absent` before `Bob:`.
fn is_missing_record(title: &str, next: &str, is_label: bool) -> bool {
    let has_remark = title.split_once(':').is_some_and(|(_, remark)| !remark.trim().is_empty());
    let is_name = |label: &str| {
        label.contains(char::is_alphabetic)
            && !is_numbered(label)
            && Role::of_line(label) == Role::Unknown
    };
    stem(title) == stem(next) && title != next
        || Role::of_line(title).is_start() && Role::of(next) == Role::Goal
        || is_label && has_remark && is_name(title) && is_name(next)
}

fn is_numbered(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}
