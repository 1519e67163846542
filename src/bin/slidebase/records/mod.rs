//! A file of records with named fields: JSON lines, or CSV with a header.

mod csv;
mod fields;
mod json;

pub use fields::{FieldOptions, Reading};

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail, ensure};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde_json::Value;

use crate::files::Input;

/// A model's reply may be long, but memory must stay flat.
const MAX_RECORD: usize = 16 << 20;
/// A CSV file may have a title and empty rows over its header, up to this line.
const LAST_HEADER_LINE: u64 = 20;

pub struct Record {
    /// The line that it starts on.
    pub line: u64,
    pub fields: Fields,
}

/// A record's fields with their names, or why it cannot be read.
type Fields = Result<Vec<(String, Field)>, String>;

/// A field's value.
pub enum Field {
    /// Text, or a list of texts with one on each line.
    Text(String),
    /// A value with fields of its own, which its record has too.
    Nested,
    /// Any other JSON, as it was written.
    Json(String),
}

pub struct Records {
    lines: Lines,
    /// `None` for JSON lines.
    table: Option<csv::Table>,
}

/// The lines of a file, each with its line end.
struct Lines {
    input: BufReader<DecodeReaderBytes<Input, Vec<u8>>>,
    number: u64,
}

impl Records {
    /// The header of a CSV file is the first line that names the field `key`.
    pub fn open(input: Input, key: &str) -> Result<Self> {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let mut lines = Lines { input: BufReader::with_capacity(1 << 16, decoded), number: 0 };
        match lines.input.fill_buf()?.trim_ascii_start().first() {
            None => bail!("it has no records"),
            Some(b'{') => return Ok(Self { lines, table: None }),
            Some(b'[') => {
                bail!("it is a JSON list; write one object a line, as `jq -c '.[]'` does")
            }
            Some(_) => {}
        }
        let mut first: Option<String> = None;
        while lines.number < LAST_HEADER_LINE
            && let Some(line) = lines.next()?
        {
            if let Some(table) = csv::Table::with_header(&line, key) {
                return Ok(Self { lines, table: Some(table) });
            }
            first = first.or((!line.trim().is_empty()).then_some(line));
        }
        let first = crate::quote::excerpt(first.unwrap_or_default().trim());
        bail!("no header names the field {key:?}, and the file starts {first}; give --answer-field")
    }

    fn read(&mut self) -> Result<Option<Record>> {
        while let Some(text) = self.lines.next()? {
            let line = self.lines.number;
            let fields = match &mut self.table {
                Some(table) => table.fields(text, &mut self.lines)?,
                None => json::fields(&text),
            };
            if let Some(fields) = fields {
                return Ok(Some(Record { line, fields }));
            }
        }
        Ok(None)
    }
}

impl Iterator for Records {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

impl Lines {
    fn next(&mut self) -> Result<Option<String>> {
        let mut bytes: Vec<u8> = Vec::new();
        self.input.by_ref().take(MAX_RECORD as u64 + 1).read_until(b'\n', &mut bytes)?;
        self.number += u64::from(!bytes.is_empty());
        ensure!(
            bytes.len() <= MAX_RECORD,
            "line {} is longer than the limit of 16 MiB",
            self.number
        );
        let line = String::from_utf8_lossy(&bytes).into_owned();
        ensure!(
            self.number > 1 || !line.trim_end().contains('\r'),
            "its lines end in carriage returns alone; save it with line feeds"
        );
        Ok((!line.is_empty()).then_some(line))
    }
}

impl Record {
    /// The field with the first of these names that it has, in any letter case.
    pub fn get(&self, names: &[impl AsRef<str>]) -> Option<&Field> {
        let fields = self.fields.as_ref().ok()?;
        names.iter().find_map(|name| {
            let exact = fields.iter().find(|(own, _)| own == name.as_ref());
            let field = exact.or(fields.iter().find(|(own, _)| is_same_name(own, name.as_ref())));
            field.map(|(_, field)| field)
        })
    }

    /// About how much memory it takes.
    pub fn size(&self) -> usize {
        self.fields.iter().flatten().map(|(name, field)| name.len() + field.text().len()).sum()
    }
}

impl Field {
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Json(text) => text,
            Self::Nested => "{...}",
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Json(json) if json == "null")
    }

    /// The value as an id. Only a whole number stays a number, as any other might be rounded.
    pub fn to_id(&self) -> Value {
        match (self, self.text().parse::<i64>()) {
            (Self::Json(_), Ok(number)) => number.into(),
            _ if self.is_null() => Value::Null,
            _ => self.text().into(),
        }
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}
