//! Reading the exports that put all files of a class in one folder, each under its student's name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::submission::{Placed, Submission};
use crate::languages::Language;
use crate::values::own_pattern;

/// A file's name from Canvas or from Moodle: the student, the student's number, the upload's number
/// or a fixed text, and the name that the file had.
static UPLOAD: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r"^(.+?)_(?:(?i:late)_)?(\d+)_(\d+|assignsubmission_file)_(.+)$"));
/// What Canvas adds to a name that the student has uploaded before: a number, or a UUID.
static COPY_MARK: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r"-(?:\d+|[0-9a-f]{8}-[0-9a-f-]{27})(\.\w+)$"));

/// The parts of a name that matches [`UPLOAD`].
struct Upload<'a> {
    student: &'a str,
    user: &'a str,
    /// Moodle does not number its uploads.
    number: Option<u64>,
    name: &'a str,
}

impl<'a> Upload<'a> {
    fn of(path: &'a Path) -> Option<Self> {
        let (_, [student, user, number, name]) =
            UPLOAD.captures(path.file_name()?.to_str()?)?.extract();
        Some(Self { student, user, number: number.parse().ok(), name })
    }

    /// Whether the two cannot both be uploads, as `hw_1_2_ann.py` and `hw_1_2_bo.py` cannot. One
    /// number has one name, but for its extension, as an archive is unpacked beside itself.
    fn clashes_with(&self, other: &Self) -> bool {
        let stem = |upload: &Self| upload.name.split('.').next();
        self.number.is_some() && self.number == other.number && stem(self) != stem(other)
    }
}

/// A submission for each student who has uploads among `paths`, and the paths that are no uploads.
pub fn group(paths: &[PathBuf]) -> (Vec<Submission>, Vec<PathBuf>) {
    let uploads: Vec<Upload<'_>> = paths.iter().filter_map(|path| Upload::of(path)).collect();
    let is_real = |upload: &Upload<'_>| !uploads.iter().any(|other| upload.clashes_with(other));
    let mut students: BTreeMap<PathBuf, Submission> = BTreeMap::new();
    let mut others: Vec<PathBuf> = Vec::new();
    for path in paths {
        let Some(Upload { student, user, name, .. }) = Upload::of(path).filter(is_real) else {
            others.push(path.clone());
            continue;
        };
        let full_name = path.with_file_name(format!("{student}_{user}"));
        let submission = students.entry(full_name.clone()).or_insert_with(|| Submission {
            name: student.to_owned(),
            full_name,
            parts: Vec::new(),
            doubled: None,
        });
        submission.parts.push(Placed { path: path.clone(), name: name.into() });
    }
    for submission in students.values_mut() {
        submission.doubled = drop_copy_marks(&mut submission.parts);
    }
    (students.into_values().collect(), others)
}

/// Gives files the names that the others import them by, unless two would then have one name.
/// Returns such a name, if it is that of source code.
fn drop_copy_marks(parts: &mut [Placed]) -> Option<PathBuf> {
    let plain =
        |part: &Placed| PathBuf::from(&*COPY_MARK.replace(&part.name.to_string_lossy(), "$1"));
    let names: Vec<PathBuf> = parts.iter().map(plain).collect();
    let is_doubled = |name: &PathBuf| names.iter().filter(|other| *other == name).count() > 1;
    for (part, name) in parts.iter_mut().zip(&names).filter(|(_, name)| !is_doubled(name)) {
        part.name = name.clone();
    }
    names.iter().find(|name| is_doubled(name) && Language::of(name).is_some()).cloned()
}
