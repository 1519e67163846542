//! Which of a submission's files is its program.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::workspace::Workspace;
use crate::languages::source::{has_main, is_test};
use crate::languages::{Language, extension};

/// The extensions of files that are run as they are, even with no `#!` line.
const EXECUTABLE: [&str; 5] = ["", "sh", "exe", "out", "bin"];
/// The most files that a message names.
const MAX_NAMED: usize = 4;

/// The file to run. It is the first of the `mains` that is there; else the only file with a `main`
/// other than tests, the only executable, or the only source file. `has_rule` says whether the
/// teacher has given a command for a file.
///
/// If that leaves a choice, the result is an error, since running the wrong file would cost the
/// student.
pub fn find(
    workspace: &Workspace,
    mains: &[String],
    has_rule: impl Fn(&Path) -> bool,
) -> Result<PathBuf> {
    let is_source = |file: &&PathBuf| Language::of(file).is_some() || has_rule(file);
    let is_executable = |file: &&PathBuf| {
        which::which(workspace.folder().join(file)).is_ok()
            && (EXECUTABLE.contains(&extension(file).as_str())
                || workspace.read(file).starts_with("#!"))
    };
    for name in mains {
        let named = || workspace.files().filter(|file| is_called(file, name));
        let mut programs: Vec<&PathBuf> = named().filter(is_source).collect();
        if programs.is_empty() {
            programs.extend(named().filter(is_executable));
        }
        if let Some(program) = programs.into_iter().min_by_key(|file| file.iter().count()) {
            return Ok(program.clone());
        }
    }

    let sources: Vec<&PathBuf> = workspace.own.iter().filter(is_source).collect();
    let executables: Vec<&PathBuf> =
        workspace.own.iter().filter(|file| !is_source(file) && is_executable(file)).collect();
    // The teacher's driver is for the students who write in its language.
    let is_driver = |file: &&PathBuf| {
        sources.is_empty() && executables.is_empty()
            || sources.iter().any(|own| Language::of(own) == Language::of(file))
    };
    let drivers = workspace.added.iter().filter(is_source).filter(is_driver);
    let candidates =
        sources.iter().copied().filter(|file| !is_test(file, &workspace.read(file))).chain(drivers);
    let with_main: Vec<&PathBuf> =
        candidates.filter(|file| has_main(file, &workspace.read(file))).collect();

    match [with_main, executables, sources].into_iter().find(|files| !files.is_empty()) {
        Some(files) if files.len() == 1 => Ok(files[0].clone()),
        Some(files) => bail!(
            "we cannot tell which of {} to run; give --main, and any driver with --with",
            names(&files)
        ),
        None => bail!(
            "we cannot run {}; give --run or --build for another language",
            names(&Vec::from_iter(&workspace.own))
        ),
    }
}

/// Whether `name` is the end of the file's path, with or without its extension, in any letter case.
pub fn is_called(file: &Path, name: &str) -> bool {
    let file = PathBuf::from(file.to_string_lossy().to_lowercase());
    let name = name.trim_start_matches("./").to_lowercase();
    file.ends_with(&name) || file.with_extension("").ends_with(&name)
}

fn names(files: &[&PathBuf]) -> String {
    let mut names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    if names.len() > MAX_NAMED {
        let rest = names.split_off(MAX_NAMED - 1);
        names.push(format!("{} more", rest.len()));
    }
    match names.split_last() {
        Some((last, first @ [_, ..])) => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}
