//! What one student has handed in.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::languages::extension;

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
const ARCHIVES: [&str; 6] = ["zip", "rar", "7z", "tar", "tgz", "gz"];

pub struct Submission {
    /// Its name in the table.
    pub name: String,
    /// The path that names it, if another submission has the same name in any letter case.
    pub full_name: PathBuf,
    /// One file or folder, unless a website has spread the student's files over the class's folder.
    pub parts: Vec<Placed>,
    /// A source file that the student has uploaded in two versions.
    pub doubled: Option<PathBuf>,
}

/// A file or a folder, and where it belongs in a working folder.
#[derive(Clone)]
pub struct Placed {
    pub path: PathBuf,
    pub name: PathBuf,
}

impl Submission {
    /// Its files, and the folder that holds them all, which their names leave out.
    pub fn files(&self) -> Result<(Vec<Placed>, PathBuf)> {
        let parts: Vec<Vec<Placed>> =
            self.parts.iter().map(Placed::files).collect::<Result<_>>()?;
        let mut files = parts.concat();
        // An archive often unpacks into a folder within the folder.
        let holds_all = |folder: &&Path| files.iter().all(|file| file.name.starts_with(folder));
        let base = files.first().and_then(|first| first.name.ancestors().skip(1).find(holds_all));
        let base = base.map(Path::to_owned).unwrap_or_default();
        for file in &mut files {
            file.name = file.name.strip_prefix(&base)?.to_owned();
        }
        Ok((files, base))
    }

    /// An archive that has not been unpacked into a folder of its name, and so may hold the program.
    pub fn closed_archive(&self) -> Option<PathBuf> {
        let paths = self.parts.iter().flat_map(|part| files_of(&part.path).flatten());
        paths.map(DirEntry::into_path).find(|path| {
            ARCHIVES.contains(&extension(path).as_str())
                && !path.with_extension("").is_dir()
                && !path.with_extension("").with_extension("").is_dir()
        })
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
