//! Lists and objects, as JSON has them or as Python and NumPy print them.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::cells::{Cells, MAX_WORDS};
use super::piece::Settings;
use super::printed;
use super::words::{Gap, Word, offset, words};
use crate::error::ParseError;
use crate::text::excerpt;

/// A part of a record's text.
#[derive(Clone, Copy, Debug)]
pub(super) enum Value<'a> {
    Json(&'a RawValue),
    Printed(&'a str),
}

impl<'a> Value<'a> {
    /// JSON, if it is a list or an object of that. A comma after it is that of a longer list.
    pub(super) fn json(text: &'a str) -> Option<Self> {
        let text = text.trim().trim_end_matches([',', ';']);
        text.starts_with(['[', '{']).then(|| serde_json::from_str(text).ok().map(Self::Json))?
    }

    pub(super) fn text(self) -> &'a str {
        match self {
            Self::Json(json) => json.get(),
            Self::Printed(text) => text,
        }
    }

    /// Its keys or labels, each with its value, in the order of the text.
    pub(super) fn fields(self) -> Vec<(String, Self)> {
        let json = match self {
            Self::Json(json) => json.get(),
            Self::Printed(text) => {
                let fields = printed::fields(text).into_iter();
                return fields.map(|(key, value)| (key.to_owned(), Self::Printed(value))).collect();
            }
        };
        let object: HashMap<String, &RawValue> = serde_json::from_str(json).unwrap_or_default();
        let fields = object.into_iter().map(|(key, value)| (key, Self::Json(value)));
        let mut fields: Vec<(String, Self)> = fields.collect();
        fields.sort_by_key(|(_, value)| offset(json, value.text()));
        fields
    }

    /// Its items, if it is a list.
    pub(super) fn items(self) -> Vec<Self> {
        match self {
            Self::Json(json) => {
                let items: Vec<&RawValue> = serde_json::from_str(json.get()).unwrap_or_default();
                items.into_iter().map(Self::Json).collect()
            }
            Self::Printed(text) => printed::items(text).into_iter().map(Self::Printed).collect(),
        }
    }

    /// What it holds, taken as one board.
    pub(super) fn cells(self, settings: &Settings) -> Cells {
        let json = match self {
            Self::Json(json) => json.get(),
            Self::Printed(text) => return settings.cells(text),
        };
        if let Ok(text) = serde_json::from_str::<String>(json) {
            return settings.cells(&settings.with_blank_marked(&text));
        }
        let mut leaves: Vec<(Gap, String)> = Vec::new();
        let is_cells = serde_json::from_str(json)
            .is_ok_and(|json| add_leaves(&json, Gap::Cell, settings, &mut leaves));
        if !is_cells || leaves.is_empty() {
            return Cells::bad(ParseError::Unreadable { word: excerpt(json) });
        }
        // The gap before a leaf is its first word's.
        let all = leaves.iter().flat_map(|(gap, text)| {
            let gaps = [*gap].into_iter().chain(std::iter::repeat(Gap::Cell));
            words(text).zip(gaps).map(|(word, gap)| Word { gap, ..word })
        });
        Cells::from_words(&all.take(MAX_WORDS).collect::<Vec<_>>(), settings.blank.as_deref())
    }
}

/// Adds the text of each number or string, with the gap before it. Returns whether that is all.
fn add_leaves(
    json: &serde_json::Value,
    gap: Gap,
    settings: &Settings,
    leaves: &mut Vec<(Gap, String)>,
) -> bool {
    use serde_json::Value::{Array, Bool, Null, Number, Object, String};
    let text = match json {
        Null => "null".to_owned(),
        Number(number) => number.to_string(),
        String(text) if text.trim().is_empty() => "_".to_owned(),
        String(text) => settings.with_blank_marked(text).into_owned(),
        Bool(_) | Object(_) => return false,
        Array(items) => {
            let is_row_of_text = |item: &serde_json::Value| {
                item.as_str().is_some_and(|text| text.trim().chars().count() > 2)
            };
            let between = match &items[..] {
                [Array(inner), ..] if inner.first().is_some_and(|row| row.is_array()) => Gap::Layer,
                [Array(_), ..] => Gap::Row,
                _ if items.iter().all(is_row_of_text) => Gap::Row,
                _ => Gap::Cell,
            };
            let gaps = [gap].into_iter().chain(std::iter::repeat(between));
            return items
                .iter()
                .zip(gaps)
                .all(|(item, gap)| add_leaves(item, gap, settings, leaves));
        }
    };
    leaves.push((gap, text));
    true
}
