//! The part of a row that holds its board, where the user has said which.

use std::ops::RangeInclusive;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::cells::Cells;
use super::lines::MAX_LINE;
use crate::error::ParseError;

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
    pub(super) open: Option<(u64, String)>,
    reader: Reader,
}

impl Default for Columns {
    fn default() -> Self {
        let reader = ReaderBuilder::new().delimiter(UNIT.as_bytes()[0]).build();
        Self { wanted: 1..=usize::MAX, delimiters: DELIMITERS.to_vec(), open: None, reader }
    }
}

/// A whole row: its first line, its text, and its wanted fields joined by commas.
pub(super) type Picked = (u64, String, Result<String, ParseError>);

impl Columns {
    /// The row that ends with this line, if one does.
    pub(super) fn push(
        &mut self,
        line: u64,
        text: &str,
    ) -> Result<Option<Picked>, (u64, ParseError)> {
        let (line, row) = self
            .open
            .take()
            .map_or((line, text.to_owned()), |(first, row)| (first, row + "\n" + text));
        let divides = |delimiter: &char| {
            row.trim().split('"').step_by(2).any(|bare| bare.contains(*delimiter))
        };
        let mut tried: Vec<char> = self.delimiters.iter().copied().filter(divides).collect();
        tried.extend(tried.is_empty().then_some(self.delimiters[0]));
        let picks: Vec<_> = tried.iter().map(|&delimiter| self.pick(&row, delimiter)).collect();
        let is_sound = |pick: &Option<Result<String, ParseError>>| {
            let cells =
                pick.iter().flatten().map(|text| Cells::read(text)).next().unwrap_or_default();
            cells.len() > 3 && cells.tiles(cells.len().min(crate::puzzle::MAX_CELLS)).is_ok()
        };
        let chosen = picks.iter().position(is_sound).filter(|_| self.delimiters.len() > 1);
        self.delimiters.retain(|&delimiter| chosen.is_none_or(|chosen| delimiter == tried[chosen]));
        match picks.into_iter().nth(chosen.unwrap_or(0)).flatten() {
            Some(_) if row.contains('\n') && row.matches('"').count() % 2 == 1 => {
                Err((line, ParseError::OpenQuote))
            }
            Some(picked) => Ok(Some((line, row, picked))),
            None if row.len() > MAX_LINE => Err((line, ParseError::OpenQuote)),
            None => {
                self.open = Some((line, row));
                Ok(None)
            }
        }
    }

    /// `None` while a quote is open.
    fn pick(&mut self, row: &str, delimiter: char) -> Option<Result<String, ParseError>> {
        // A space after the delimiter would hide a quote from the reader.
        let input = row
            .replace(&format!("{delimiter} \""), &format!("{delimiter}\""))
            .replace(delimiter, UNIT)
            + "\n";
        let (mut bytes, mut ends) = (vec![0; input.len()], vec![0; input.len() + 1]);
        self.reader.reset();
        let (outcome, _, _, count) =
            self.reader.read_record(input.as_bytes(), &mut bytes, &mut ends);
        (outcome == ReadRecordResult::Record).then_some(())?;
        let field = |(start, &end): (usize, &usize)| {
            String::from_utf8_lossy(&bytes[start..end]).replace(UNIT, &delimiter.to_string())
        };
        let fields = [0].into_iter().chain(ends.iter().copied()).zip(&ends[..count]).map(field);
        let fields: Vec<String> =
            fields.filter(|field| delimiter != ' ' || !field.is_empty()).collect();
        let (first, last) = (*self.wanted.start(), *self.wanted.end());
        let picked =
            fields.get(first.wrapping_sub(1)..if last == usize::MAX { fields.len() } else { last });
        // A row that has lost its board must keep its place.
        let picked = picked
            .filter(|picked| picked.iter().any(|field| field.contains(char::is_alphanumeric)));
        Some(
            picked
                .map(|picked| picked.join(","))
                .ok_or(ParseError::NoSuchColumns { fields: fields.len() }),
        )
    }
}
