//! The rows of a CSV file, by the names in its header.

use anyhow::{Result, ensure};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{Field, Fields, Lines, MAX_RECORD, is_same_name};
use crate::console::counted;

const DELIMITERS: [u8; 4] = *b",\t;|";

pub struct Table {
    reader: Reader,
    names: Vec<String>,
}

/// A row, as far as it has been read.
#[derive(Default)]
struct Row {
    cells: Vec<String>,
    /// The cell that has begun.
    open: Vec<u8>,
}

impl Table {
    /// The table with this header, if under some delimiter it has the name `key` and another.
    pub fn with_header(line: &str, key: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
            let mut row = Row::default();
            let is_header = row.read(&mut reader, line)
                && row.cells.len() > 1
                && row.cells.iter().any(|name| is_same_name(name, key));
            is_header.then_some(Self { reader, names: row.cells })
        })
    }

    /// The fields of the row that starts with this line or why it has none, unless it is empty.
    pub fn fields(&mut self, line: String, lines: &mut Lines) -> Result<Option<Fields>> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        let first_line = lines.number;
        let mut row = Row::default();
        let mut size = line.len();
        let mut quotes = line.matches('"').count();
        let mut is_whole = row.read(&mut self.reader, &line);
        while !is_whole && let Some(next) = lines.next()? {
            size += next.len();
            ensure!(
                size <= MAX_RECORD,
                "line {first_line}: the record is longer than the limit of 16 MiB; is a quote left open?"
            );
            quotes += next.matches('"').count();
            is_whole = row.read(&mut self.reader, &next);
        }
        if !is_whole || lines.number > first_line && !quotes.is_multiple_of(2) {
            let hidden = counted(lines.number - first_line, "line");
            return Ok(Some(Err(format!(
                "a quote is not closed, and hides the {hidden} after it"
            ))));
        }
        let filled = row.cells.iter().rposition(|cell| !cell.trim().is_empty());
        Ok(filled.map(|last| {
            if last >= self.names.len() {
                let (cells, names) = (last + 1, self.names.len());
                return Err(format!("it has {cells} fields, and the header {names}; quote a field that holds the separator"));
            }
            Ok(self.names.iter().cloned().zip(row.cells.into_iter().map(Field::Text)).collect())
        }))
    }
}

impl Row {
    /// Takes in a line, and returns whether the row ends there, as it does outside quotes.
    fn read(&mut self, reader: &mut Reader, line: &str) -> bool {
        let line = format!("{line}\n");
        let mut rest = line.as_bytes();
        let mut buffer = vec![0; rest.len()];
        while !rest.is_empty() {
            let (outcome, read, written) = reader.read_field(rest, &mut buffer);
            rest = &rest[read..];
            self.open.extend(&buffer[..written]);
            if let ReadFieldResult::Field { record_end } = outcome {
                self.cells
                    .push(String::from_utf8_lossy(&std::mem::take(&mut self.open)).into_owned());
                if record_end {
                    return true;
                }
            }
        }
        false
    }
}
