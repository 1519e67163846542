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

/// Takes such files out of `paths`, and returns a submission for each of their students.
pub fn take_submissions(paths: &mut Vec<PathBuf>) -> Vec<Submission> {
    let all = paths.clone();
    let uploads: Vec<[&str; 4]> = all.iter().filter_map(|path| upload(path)).collect();
    // An upload has one name, but for its extension, as an archive is unpacked beside itself. So
    // `hw_1_2_ann.py` and `hw_1_2_bo.py` are no uploads.
    let is_real = |&[_, _, number, name]: &[&str; 4]| {
        let mut same = uploads.iter().filter(|other| other[2] == number);
        number.parse::<u64>().is_err()
            || same.all(|other| other[3].split('.').next() == name.split('.').next())
    };
    let mut students: BTreeMap<PathBuf, (&str, Vec<Placed>)> = BTreeMap::new();
    paths.clear();
    for path in &all {
        let Some([student, user, _, name]) = upload(path).filter(is_real) else {
            paths.push(path.clone());
            continue;
        };
        let own = students.entry(path.with_file_name(format!("{student}_{user}")));
        own.or_insert((student, Vec::new()))
            .1
            .push(Placed { path: path.clone(), name: name.into() });
    }
    let submission = |(full_name, (name, mut parts)): (PathBuf, (&str, Vec<Placed>))| {
        let doubled = drop_copy_marks(&mut parts);
        Submission { name: name.to_owned(), full_name, parts, doubled }
    };
    students.into_iter().map(submission).collect()
}

fn upload(path: &Path) -> Option<[&str; 4]> {
    Some(UPLOAD.captures(path.file_name()?.to_str()?)?.extract().1)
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
