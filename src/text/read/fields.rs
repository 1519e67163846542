//! The framer for rows of fields, where the user has said which hold the board.

use std::ops::RangeInclusive;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::comments::before_comment;
use super::keys::Role;
use super::lines::MAX_LINE;
use super::piece::Settings;
use super::prose;
use crate::error::{Error, ParseError, Result};

/// The first of these that gives a board, or else that the row has, divides the rows.
const DELIMITERS: [char; 5] = ['\t', ';', ',', '|', ' '];
/// What stands in for a delimiter, which may be several bytes long.
const UNIT: &str = "\u{1F}";

#[derive(Debug)]
pub(super) struct Columns {
    pub(super) wanted: RangeInclusive<usize>,
    /// One, once it is chosen.
    pub(super) delimiters: Vec<char>,
    /// The row so far, while a quoted field goes on past a line's end, and its first line.
    open: Option<(u64, String)>,
    /// Whether the header or a record has come. No title may follow either.
    pub(super) is_past_titles: bool,
    reader: Reader,
}

/// What a whole row holds.
pub(super) enum Content {
    /// It stands before the records: a title, the header or a count.
    Head,
    /// The wanted fields, joined by commas.
    Picked(String),
    Bad(ParseError),
}

pub(super) struct Row {
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) content: Content,
}

impl Default for Columns {
    fn default() -> Self {
        Self {
            wanted: 1..=usize::MAX,
            delimiters: DELIMITERS.to_vec(),
            open: None,
            is_past_titles: false,
            reader: ReaderBuilder::new().delimiter(UNIT.as_bytes()[0]).build(),
        }
    }
}

impl Columns {
    /// Whether a line is a row, or a part of one, and not empty or a comment.
    pub(super) fn takes(&mut self, text: &str, settings: &Settings) -> bool {
        if self.open.is_some() {
            return true;
        }
        if let Some(bare) = before_comment(text) {
            return bare.contains(|c| !" \t;,|".contains(c));
        }
        // A row may start with a number such as `#7`, or with `#` as its blank.
        let is_attached = text.trim_start().starts_with('#') && !text.contains("# ");
        let splits = self.splits(&settings.with_blank_marked(text).replace('#', "_"));
        let mut picks = splits.iter().filter_map(|(_, fields)| self.pick(fields.as_ref()?));
        is_attached
            && settings.blank.as_deref().is_none_or(|blank| blank.contains('#'))
            && picks.any(|picked| settings.cells(&picked).resembles_board())
    }

    /// The row that ends with this line, if one does.
    pub(super) fn push(
        &mut self,
        line: u64,
        text: &str,
        settings: &Settings,
    ) -> Result<Option<Row>> {
        let (line, text) = match self.open.take() {
            Some((first, row)) => (first, row + "\n" + text),
            None => (line, text.to_owned()),
        };
        let open_quote = Error::BadLine { line, cause: ParseError::OpenQuote };
        let Some((delimiter, fields)) = self.split(&text, settings) else {
            if text.len() > MAX_LINE {
                return Err(open_quote);
            }
            self.open = Some((line, text));
            return Ok(None);
        };
        if text.contains('\n') && text.matches('"').count() % 2 == 1 {
            return Err(open_quote);
        }
        let content = self.content(&text, delimiter, &fields, settings);
        Ok(Some(Row { line, text, content }))
    }

    pub(super) fn finish(&self) -> Result<()> {
        match self.open {
            Some((line, _)) => Err(Error::BadLine { line, cause: ParseError::OpenQuote }),
            None => Ok(()),
        }
    }

    fn content(
        &mut self,
        row: &str,
        delimiter: char,
        fields: &[String],
        settings: &Settings,
    ) -> Content {
        let picked = self.pick(fields);
        let filled = || fields.iter().map(|field| field.trim()).filter(|field| !field.is_empty());
        let is_number = |field: &str| field.parse::<f64>().is_ok();
        let is_name = |picked: &String| {
            let has_digits = picked.contains(|c: char| c.is_ascii_digit());
            !prose::is_no_value(picked)
                && (!has_digits || prose::is_words(picked, &settings.cells(picked), None))
        };
        // Spaces divide a title too, so there only a number at the start shows a record.
        let fields_of_row = if delimiter == ' ' { 1 } else { usize::MAX };
        let is_count = picked.is_none() && row.trim().parse::<u64>().is_ok();
        let has_lost_board = delimiter != ' '
            && picked.is_none()
            && filled().count() > 1
            && fields.len() > *self.wanted.start();
        let is_title = prose::is_title(row)
            && !has_lost_board
            && picked.as_ref().is_none_or(is_name)
            && !filled().take(fields_of_row).any(is_number);
        // A header may have two rows, of which the user can skip only one.
        let names_board = picked.as_ref().is_some_and(|name| Role::of(name) != Role::Unknown);
        let is_head = !self.is_past_titles && (is_count || is_title) || is_title && names_board;
        let is_header = delimiter != ' ' && picked.is_some() && filled().count() > 1;
        self.is_past_titles |= !is_head || is_header;
        match picked {
            _ if is_head => Content::Head,
            _ if before_comment(&settings.with_blank_marked(row)).is_none() => {
                Content::Bad(ParseError::HashSign)
            }
            Some(picked) => Content::Picked(picked),
            None => Content::Bad(ParseError::NoSuchColumns { fields: fields.len() }),
        }
    }

    /// The row's delimiter and its fields, or `None` while a quote is open.
    fn split(&mut self, row: &str, settings: &Settings) -> Option<(char, Vec<String>)> {
        let mut splits = self.splits(row);
        let gives_board = |(_, fields): &(char, Option<Vec<String>>)| {
            let picked = fields.as_ref().and_then(|fields| self.pick(fields)).unwrap_or_default();
            let cells = settings.cells(&settings.with_blank_marked(&picked));
            cells.len() > 3 && cells.tiles(cells.len()).is_ok()
        };
        let chosen =
            (self.delimiters.len() > 1).then(|| splits.iter().position(gives_board)).flatten();
        let (delimiter, fields) = splits.swap_remove(chosen.unwrap_or(0));
        if chosen.is_some() {
            self.delimiters = vec![delimiter];
        }
        Some((delimiter, fields?))
    }

    /// The fields by each delimiter that the row has, or else by the first.
    fn splits(&mut self, row: &str) -> Vec<(char, Option<Vec<String>>)> {
        let divides = |delimiter: &char| {
            row.trim().split('"').step_by(2).any(|bare| bare.contains(*delimiter))
        };
        let mut tried: Vec<char> = self.delimiters.iter().copied().filter(divides).collect();
        tried.extend(tried.is_empty().then_some(self.delimiters[0]));
        tried.into_iter().map(|delimiter| (delimiter, self.fields(row, delimiter))).collect()
    }

    /// `None` while a quote is open.
    fn fields(&mut self, row: &str, delimiter: char) -> Option<Vec<String>> {
        // A space after the delimiter would hide a quote from the reader.
        let input = row
            .replace(&format!("{delimiter} \""), &format!("{delimiter}\""))
            .replace(delimiter, UNIT)
            + "\n";
        let mut bytes = vec![0; input.len()];
        let mut ends = vec![0; input.len() + 1];
        self.reader.reset();
        let (outcome, _, _, count) =
            self.reader.read_record(input.as_bytes(), &mut bytes, &mut ends);
        (outcome == ReadRecordResult::Record).then_some(())?;
        let field = |(start, &end): (usize, &usize)| {
            String::from_utf8_lossy(&bytes[start..end]).replace(UNIT, &delimiter.to_string())
        };
        let fields = [0].into_iter().chain(ends.iter().copied()).zip(&ends[..count]).map(field);
        Some(fields.filter(|field| delimiter != ' ' || !field.is_empty()).collect())
    }

    /// The wanted fields, unless the row has lost them.
    fn pick(&self, fields: &[String]) -> Option<String> {
        let last = if *self.wanted.end() == usize::MAX { fields.len() } else { *self.wanted.end() };
        let picked = fields.get(self.wanted.start().checked_sub(1)?..last)?.join(",");
        picked.contains(char::is_alphanumeric).then_some(picked)
    }
}
