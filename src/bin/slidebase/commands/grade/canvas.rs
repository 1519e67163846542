//! Reading the export of Canvas, which puts all files of a class in one folder.
//!
//! Each is named `student_[LATE_]user_upload_name`, where `user` and `upload` are numbers.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;

use super::submission::{Placed, Submission};
use crate::values::own_pattern;

static UPLOAD: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r"^(.+?)_(?:(?i:late)_)?(\d+)_(\d+)_(.+)$"));
/// What Canvas adds to a name that the student has uploaded before, as in `search-1.py`.
static COPY_NUMBER: LazyLock<Regex> = LazyLock::new(|| own_pattern(r"-\d+(\.\w+)$"));

/// Takes Canvas's files out of `paths`, and returns a submission for each of their students.
pub fn take_submissions(paths: &mut Vec<PathBuf>) -> Vec<Submission> {
    let mut students: BTreeMap<PathBuf, Submission> = BTreeMap::new();
    let mut uploads: HashSet<PathBuf> = HashSet::new();
    let mut others: Vec<PathBuf> = Vec::new();
    for path in paths.iter() {
        let Some(found) = path.file_name().and_then(|name| UPLOAD.captures(name.to_str()?)) else {
            others.push(path.clone());
            continue;
        };
        let (_, [student, user, upload, name]) = found.extract();
        // No two uploads have one number, so `hw_1_2_ann.py` and `hw_1_2_bo.py` are not Canvas's.
        if !uploads.insert(path.with_file_name(upload)) {
            return Vec::new();
        }
        let full_name = path.with_file_name(format!("{student}_{user}"));
        let new = Submission {
            name: student.to_owned(),
            full_name: full_name.clone(),
            parts: Vec::new(),
        };
        let parts = &mut students.entry(full_name).or_insert(new).parts;
        parts.push(Placed { path: path.clone(), name: name.into() });
    }
    *paths = others;
    students.values_mut().for_each(|submission| drop_copy_numbers(&mut submission.parts));
    students.into_values().collect()
}

/// Gives files the names that the others import them by, unless two would then have one name.
fn drop_copy_numbers(parts: &mut [Placed]) {
    let plain =
        |part: &Placed| COPY_NUMBER.replace(&part.name.to_string_lossy(), "$1").into_owned();
    let names: Vec<String> = parts.iter().map(plain).collect();
    for (part, name) in parts.iter_mut().zip(&names) {
        if names.iter().filter(|other| *other == name).count() == 1 {
            part.name = name.into();
        }
    }
}
