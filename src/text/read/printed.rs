//! The items and the labelled values of text that is no JSON.

use std::ops::Range;

use super::prose::is_title;
use super::sizes::sizes;
use super::words::{CLOSING, OPENING, is_name_of_call, separates, words};
use crate::puzzle::Shape;

/// What NumPy and PyTorch print after an array's values.
const ARRAY_NOTES: [&str; 2] = ["dtype=", "device="];

/// The items of a list in brackets, or of several groups in a row. Other text has none.
pub(super) fn items(text: &str) -> Vec<&str> {
    let list = inside(text).unwrap_or(text);
    let groups = groups(list);
    if groups.len() < if list.len() < text.len() { 1 } else { 2 } {
        return Vec::new();
    }
    let mut items: Vec<&str> = Vec::new();
    let mut done = 0;
    for group in groups.into_iter().chain(std::iter::once(list.len()..list.len())) {
        // Between two groups stand words such as `None`, or the cells of a group that is broken.
        let between = &list[done..(group.start + 1).min(list.len())];
        if list.len() == text.len() && words(between).next().is_some() {
            return Vec::new();
        }
        match words(between).any(|word| word.text.len() < 3) {
            true => items.push(list[done..group.start].trim_matches(separates)),
            false => items.extend(words(between).map(|word| word.text)),
        }
        items.extend(Some(&list[group.clone()]).filter(|group| !group.is_empty()));
        done = group.end;
    }
    items
}

/// The values of a text such as `Case 1: [...] goal=[...]` or `{'board': [...]}`, each with its
/// label. The first label may be empty. A text with no label has no fields.
pub(super) fn fields(text: &str) -> Vec<(&str, &str)> {
    let bare = text.trim_start();
    if let Some((size, rest)) = bare.strip_prefix('(').and_then(|rest| rest.split_once(')'))
        && size.parse::<Shape>().is_ok()
    {
        return vec![(size, rest)];
    }
    // The marker of a Markdown or YAML list can be no cell before a bracket.
    if let Some((marker, rest)) = bare.split_once(' ')
        && rest.starts_with(OPENING)
        && (["-", "*"].contains(&marker)
            || marker.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok()))
    {
        return vec![(marker, rest)];
    }
    let text = if bare.starts_with('{') { inside(text).unwrap_or(text) } else { text };
    let groups = groups(text);
    let is_in_group = |at: usize| {
        groups
            .get(groups.partition_point(|group| group.end <= at))
            .is_some_and(|group| group.start < at)
    };
    let mut fields: Vec<(&str, &str)> = Vec::new();
    let mut label = "";
    let mut start = 0;
    for (at, _) in text.match_indices([':', '=']).filter(|&(at, _)| !is_in_group(at)) {
        let before = text[start..at].trim_end_matches([' ', '"', '\'']);
        if start == 0 && is_label(before) {
            label = before.trim_matches([' ', '\t', '\n', '"', '\'', '{']);
        } else {
            let name = before.rsplit(|c| separates(c) || c == ':' || c == '=').next();
            let Some(name) = name.filter(|name| name.starts_with(char::is_alphabetic)) else {
                break;
            };
            let value =
                before[..before.len() - name.len()].trim_end_matches([' ', '\n', '"', '\'']);
            fields.push((label, value.strip_suffix(',').unwrap_or(value)));
            label = name;
        }
        start = at + 1;
    }
    if start > 0 {
        fields.push((label, &text[start..]));
    }
    fields
}

/// The text without the notes that follow an array's values.
pub(super) fn without_array_notes(text: &str) -> std::borrow::Cow<'_, str> {
    if !ARRAY_NOTES.iter().any(|note| text.contains(note)) {
        return text.into();
    }
    let parts = text.split(',').enumerate().map(|(place, part)| {
        match ARRAY_NOTES.iter().any(|note| part.trim_start().starts_with(note)) {
            true => part[part.find(')').unwrap_or(part.len())..].to_owned(),
            false if place == 0 => part.to_owned(),
            false => format!(",{part}"),
        }
    });
    parts.collect::<String>().into()
}

/// Whether the text before a colon can be skipped, as it holds no board and no row of one.
fn is_label(text: &str) -> bool {
    let words = words(text).take(8).count();
    is_title(&format!("{text}:"))
        || words < 8 && !sizes(text).is_empty()
        || words == 1 && text.trim().len() <= 6
}

/// What the brackets hold, if the text is one group, perhaps as the argument of a call.
fn inside(text: &str) -> Option<&str> {
    let [group] = &groups(text)[..] else { return None };
    let before = text[..group.start].trim_matches(separates);
    let after = text[group.end..].trim_matches(separates);
    if !text[group.start..].starts_with(OPENING) || !after.is_empty() {
        return None;
    }
    let inner = &text[group.start + 1..group.end - 1];
    match before {
        "" => Some(inner),
        // Only the outermost call is opened, so that many of them cannot make this slow.
        _ if is_name_of_call(before) && !before.contains(separates) => {
            inner.trim().strip_prefix('[')?.strip_suffix(']')
        }
        _ => None,
    }
}

/// The outermost stretches in brackets or quotes. A bracket with no partner only separates.
fn groups(text: &str) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut quote: Option<char> = None;
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let closes = quote.map_or(CLOSING.contains(&c), |quote| c == quote && previous != '\\');
        if closes && let Some(start) = open.pop() {
            groups.truncate(groups.partition_point(|inner| inner.start < start));
            groups.push(start..at + 1);
            quote = None;
        } else if quote.is_none() && OPENING.contains(&c) {
            open.push(at);
        } else if quote.is_none() && matches!(c, '"' | '\'') && !previous.is_alphanumeric() {
            open.push(at);
            quote = Some(c);
        }
        previous = c;
    }
    groups
}
