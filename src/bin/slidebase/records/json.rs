//! One line of a file of JSON objects.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_bytes::ByteBuf;
use serde_json::value::RawValue;

use super::{Field, Fields};
use crate::values::own_pattern;

/// Fields that lie deeper get no name.
const MOST_NESTING: usize = 6;

/// A string, or one of the numbers that Python writes though they are no JSON.
static NOT_FINITE: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r#"("(?:[^"\\]|\\.)*")|NaN|-?Infinity"#));

/// The line's fields or why it has none, unless it is empty.
pub fn fields(line: &str) -> Option<Fields> {
    if line.trim().is_empty() {
        return None;
    }
    let parse = |line: &str| {
        let mut fields: Vec<(String, Field)> = Vec::new();
        add_object("", line, 0, &mut fields).map(|()| fields)
    };
    let as_null =
        |found: &Captures<'_>| found.get(1).map_or("null", |text| text.as_str()).to_owned();
    let fields = parse(line).or_else(|_| parse(&NOT_FINITE.replace_all(line, as_null)));
    Some(
        fields
            .map_err(|error| format!("it is not one JSON object, from column {}", error.column())),
    )
}

fn add_object(
    prefix: &str,
    json: &str,
    depth: usize,
    fields: &mut Vec<(String, Field)>,
) -> serde_json::Result<()> {
    for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(json)? {
        add(format!("{prefix}{key}"), value.get(), depth, fields)?;
    }
    Ok(())
}

/// Adds a value, and the fields within it under names such as `choices.0.text`.
fn add(
    name: String,
    json: &str,
    depth: usize,
    fields: &mut Vec<(String, Field)>,
) -> serde_json::Result<()> {
    let items: Vec<&RawValue> =
        if json.starts_with('[') { serde_json::from_str(json)? } else { Vec::new() };
    let has_item = |start: char| items.iter().any(|item| item.get().starts_with(start));
    let field = if json.starts_with('{') || has_item('{') {
        if depth < MOST_NESTING && items.is_empty() {
            add_object(&format!("{name}."), json, depth + 1, fields)?;
        }
        for (place, item) in items.iter().enumerate().filter(|_| depth < MOST_NESTING) {
            add(format!("{name}.{place}"), item.get(), depth + 1, fields)?;
        }
        Field::Nested
    } else if has_item('"') {
        let lines = items.iter().map(|item| text(item.get()));
        Field::Text(lines.collect::<serde_json::Result<Vec<String>>>()?.join("\n"))
    } else if json.starts_with('"') {
        Field::Text(text(json)?)
    } else {
        Field::Json(json.to_owned())
    };
    fields.push((name, field));
    Ok(())
}

/// What a string says, or any other value as it is written.
fn text(json: &str) -> serde_json::Result<String> {
    if !json.starts_with('"') {
        return Ok(json.to_owned());
    }
    // As bytes, since a reply that was cut short may end in half a character.
    let bytes: ByteBuf = serde_json::from_str(json)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
