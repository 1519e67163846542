//! Which submissions there are, and their names.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::feedback::is_report;
use super::flat_export;
use super::submission::{Placed, Submission, files_of, is_clutter};

/// Lists the submissions. It leaves out the grading's own files, which may lie among them.
pub struct Roster {
    /// The teacher's files and folders, by their canonical paths.
    own: Vec<PathBuf>,
    /// The folder of reports, by its canonical path.
    feedback: Option<PathBuf>,
    /// The files that our output is redirected to.
    streams: Vec<Handle>,
}

impl Roster {
    /// A roster that leaves out the teacher's `own` files, and the reports in `feedback`.
    pub fn without<'a>(own: impl Iterator<Item = &'a PathBuf>, feedback: Option<&Path>) -> Self {
        Self {
            own: own.filter_map(|path| path.canonicalize().ok()).collect(),
            feedback: feedback.and_then(|folder| folder.canonicalize().ok()),
            streams: [Handle::stdout(), Handle::stderr()].into_iter().flatten().collect(),
        }
    }

    /// The files that are given, and each file and folder in the folders that are given. The files
    /// that a website has exported for one student are one submission.
    pub fn list(&self, paths: &[PathBuf]) -> Result<Vec<Submission>> {
        let mut found: Vec<PathBuf> = Vec::new();
        for path in paths {
            let inside = self.submissions_at(path);
            let inside = inside.with_context(|| format!("cannot open {}", path.display()))?;
            found.extend(
                inside.into_iter().filter(|path| !found.contains(path)).collect::<Vec<_>>(),
            );
        }
        ensure!(
            !found.is_empty(),
            "there is no submission to grade; give programs, or a folder of them"
        );
        let (exported, others) = flat_export::group(&found);
        let whole = |path: PathBuf| Submission {
            name: text(path.file_name().unwrap_or_default()),
            parts: vec![Placed::new(&path)],
            full_name: path,
            doubled: None,
        };
        let mut all: Vec<Submission> =
            exported.into_iter().chain(others.into_iter().map(whole)).collect();
        rename_namesakes(&mut all, |full_name| full_name.file_name().unwrap_or_default());
        rename_namesakes(&mut all, Path::as_os_str);
        Ok(all)
    }

    fn submissions_at(&self, path: &Path) -> Result<Vec<PathBuf>> {
        if !fs::metadata(path)?.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut inside = entries.collect::<Result<Vec<PathBuf>>>()?;
        inside.retain(|path| !is_clutter(path) && !self.is_own(path));
        inside.sort();
        Ok(inside)
    }

    /// Whether a path is one of the grading's own files, or a folder that holds only those.
    fn is_own(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        if path.is_file() {
            return path.parent() == self.feedback.as_deref() && is_report(&path)
                || self.own.iter().any(|own| path.starts_with(own))
                || Handle::from_path(&path).is_ok_and(|file| self.streams.contains(&file));
        }
        self.own.iter().chain(&self.feedback).any(|own| own.starts_with(&path))
            && files_of(&path).all(|file| file.is_ok_and(|file| self.is_own(file.path())))
    }
}

/// Gives the submissions that share a name, in any letter case, this `part` of their full names.
fn rename_namesakes(all: &mut [Submission], part: fn(&Path) -> &OsStr) {
    let folded: Vec<String> = all.iter().map(|one| one.name.to_lowercase()).collect();
    for (submission, own) in all.iter_mut().zip(&folded) {
        if folded.iter().filter(|other| *other == own).count() > 1 {
            submission.name = text(part(&submission.full_name));
        }
    }
}

/// A name as text. Bytes that are no UTF-8 are escaped, so that different names stay different.
fn text(name: &OsStr) -> String {
    let chunks = name.as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}
