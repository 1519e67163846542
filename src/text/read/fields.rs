//! The second stage: the part of a row that holds its board, where the user has said which.

use std::io::{Cursor, SeekFrom};
use std::ops::RangeInclusive;

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::words::is_remark;
use crate::error::ParseError;

/// The first of these that a row has outside quotes divides it.
const DELIMITERS: [char; 5] = ['\t', ';', ',', '|', ' '];

#[derive(Debug)]
pub(super) struct Columns {
    wanted: RangeInclusive<usize>,
    /// One for each delimiter, as they are slow to make.
    readers: [Reader<Cursor<Vec<u8>>>; DELIMITERS.len()],
}

impl Columns {
    pub(super) fn new(wanted: RangeInclusive<usize>) -> Self {
        let reader = |delimiter: char| {
            ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(delimiter as u8)
                .from_reader(Cursor::default())
        };
        Self { wanted, readers: DELIMITERS.map(reader) }
    }

    /// The wanted fields, joined by commas. A row with no data stays as it is.
    pub(super) fn pick(&mut self, row: &str) -> Result<String, ParseError> {
        if is_remark(row) || row.chars().all(|c| DELIMITERS.contains(&c)) {
            return Ok(row.to_owned());
        }
        let (first, last) = (*self.wanted.start(), *self.wanted.end());
        let fields = self.split(row).unwrap_or_default();
        let picked =
            fields.get(first.wrapping_sub(1)..if last == usize::MAX { fields.len() } else { last });
        // A row that has lost its board must keep its place.
        let picked = picked
            .filter(|picked| picked.iter().any(|field| field.contains(char::is_alphanumeric)));
        picked
            .map(|picked| picked.join(","))
            .ok_or(ParseError::NoSuchColumns { fields: fields.len() })
    }

    fn split(&mut self, row: &str) -> csv::Result<Vec<String>> {
        let divides = |delimiter: &char| {
            row.trim().split('"').step_by(2).any(|bare| bare.contains(*delimiter))
        };
        let number = DELIMITERS.iter().position(divides).unwrap_or(0);
        let (reader, mut record) = (&mut self.readers[number], StringRecord::new());
        // A space after the delimiter would hide a quote from the reader.
        let delimiter = DELIMITERS[number];
        *reader.get_mut() = Cursor::new(
            row.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")).into_bytes(),
        );
        reader.seek_raw(SeekFrom::Start(0), Position::new())?;
        reader.read_record(&mut record)?;
        Ok(record
            .iter()
            .filter(|field| delimiter != ' ' || !field.is_empty())
            .map(String::from)
            .collect())
    }
}
