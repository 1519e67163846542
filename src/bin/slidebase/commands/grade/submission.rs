//! What one student has handed in.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

const MAX_FILES: usize = 10_000;
const MAX_BYTES: u64 = 1 << 30;

/// What systems, tools and courses' websites leave behind, besides hidden files.
const CLUTTER: [&str; 6] = [
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "desktop.ini",
    "Thumbs.db",
    "submission_metadata.yml",
];

pub struct Submission {
    /// Its name in the table.
    pub name: String,
    /// The path that names it, if another submission has the same name in any letter case.
    pub full_name: PathBuf,
    /// One file or folder, unless a website has spread the student's files over the class's folder.
    pub parts: Vec<Placed>,
}

/// A file or a folder, and where it belongs in a working folder.
#[derive(Clone)]
pub struct Placed {
    pub path: PathBuf,
    pub name: PathBuf,
}

impl Submission {
    pub fn files(&self) -> Result<Vec<Placed>> {
        let parts: Vec<Vec<Placed>> =
            self.parts.iter().map(Placed::files).collect::<Result<_>>()?;
        let mut files = parts.concat();
        // An archive often unpacks into a folder within the folder.
        let holds_all = |folder: &&Path| files.iter().all(|file| file.name.starts_with(folder));
        let base = files.first().and_then(|first| first.name.ancestors().skip(1).find(holds_all));
        let depth = base.map_or(0, |base| base.iter().count());
        files.iter_mut().for_each(|file| file.name = file.name.iter().skip(depth).collect());
        Ok(files)
    }
}

impl Placed {
    /// A file or a folder that keeps its own name.
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), name: path.file_name().unwrap_or_default().into() }
    }

    /// Each of its [files](files_of), or an error past [`MAX_FILES`] or [`MAX_BYTES`].
    pub fn files(&self) -> Result<Vec<Self>> {
        let mut files: Vec<Self> = Vec::new();
        let mut bytes = 0;
        for entry in files_of(&self.path) {
            let entry = entry.map_err(|error| anyhow!("{error}"))?;
            bytes += entry.metadata()?.len();
            let within = entry.path().strip_prefix(&self.path)?;
            files.push(Self {
                name: self.name.iter().chain(within).collect(),
                path: entry.into_path(),
            });
            ensure!(
                files.len() <= MAX_FILES && bytes <= MAX_BYTES,
                "{} has over 10,000 files or 1 GiB; remove what its program does not need",
                self.path.display()
            );
        }
        Ok(files)
    }
}

pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || CLUTTER.contains(&&*name)
}

/// A file, or the files of a folder at any depth. Links are followed, so that no copy is a link
/// through which a program could change an original.
pub fn files_of(path: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_wanted = |entry: &DirEntry| {
        let path = entry.path();
        // These files mark a build's cache, and the folders of a Python virtual environment.
        let is_generated = entry.file_type().is_dir()
            && (path.join("CACHEDIR.TAG").exists() || path.with_file_name("pyvenv.cfg").exists());
        entry.depth() == 0 || !is_clutter(path) && !is_generated
    };
    // A link to a missing file, or one that forms a loop, is passed over.
    let leads_nowhere = |error: &walkdir::Error| {
        error.io_error().is_none_or(|cause| cause.kind() == io::ErrorKind::NotFound)
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(is_wanted).filter(move |entry| match entry {
        Ok(entry) => entry.file_type().is_file(),
        Err(error) => error.depth() == 0 || !leads_nowhere(error),
    })
}
