//! A file of records with named fields: JSON lines, or CSV with a header.

mod csv;
mod fields;
mod json;

pub use fields::{FieldOptions, Reading};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::answers::OutputLines;
use crate::files::Input;
use crate::quote::excerpt;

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

/// The lines of a file, and the number of the last that was read.
struct Lines {
    input: OutputLines<Input>,
    number: u64,
}

impl Records {
    /// The header of a CSV file is the first line that names the field `key`.
    pub fn open(input: Input, key: &str) -> Result<Self> {
        let input = OutputLines::new(input, false).with_max_line(MAX_RECORD);
        let mut lines = Lines { input, number: 0 };
        let first = lines.input.first_filled()?.context("it has no records")?.trim_start();
        if first.starts_with('{') {
            return Ok(Self { lines, table: None });
        }
        if first.starts_with('[') {
            bail!("it is a JSON list; write one object a line, as `jq -c '.[]'` does");
        }
        let first = excerpt(first);
        while lines.number < LAST_HEADER_LINE
            && let Some(line) = lines.next()?
        {
            if let Some(table) = csv::Table::with_header(&line, key) {
                return Ok(Self { lines, table: Some(table) });
            }
        }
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
        if self.input.peek().with_context(|| format!("line {}", self.number + 1))?.is_none() {
            return Ok(None);
        }
        self.number += 1;
        Ok(Some(self.input.take().to_owned()))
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
