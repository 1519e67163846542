//! One line of a file of JSON objects.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde_bytes::ByteBuf;
use serde_json::value::RawValue;

use super::{Field, Fields};

/// What Python writes for a missing value, though it is no JSON.
static NAN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(":\s*)NaN(\s*[,}])"#).expect("the pattern is valid"));

/// The line's fields or why it has none, unless it is empty.
pub fn fields(line: &str) -> Option<Fields> {
    let fields = parse(line).or_else(|_| parse(&NAN.replace_all(line, "${1}null${2}")));
    let fields = fields
        .map_err(|error| format!("it is not one JSON object, from column {}", error.column()));
    (!line.trim().is_empty()).then_some(fields)
}

fn parse(line: &str) -> serde_json::Result<Vec<(String, Field)>> {
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(line.trim_end())?;
    let mut fields: Vec<(String, Field)> = Vec::new();
    for (name, value) in object {
        match value.get() {
            text if text.starts_with('"') => {
                // As bytes, since a reply that was cut short may end in half a character.
                let bytes: ByteBuf = serde_json::from_str(text)?;
                fields.push((name, Field::Text(String::from_utf8_lossy(&bytes).into_owned())));
            }
            other => fields.push((name, Field::Json(other.to_owned()))),
        }
    }
    Ok(fields)
}
