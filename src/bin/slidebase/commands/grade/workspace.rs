//! A submission's private folder, in which it is built and run.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io, thread};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempDir;

use super::submission::{Placed, Submission};
use crate::languages::java::Names;
use crate::languages::{Language, extension};
use crate::process::Environment;

/// The folder above the working folder. The student's own name may be hidden by an installed module.
const WORK: &str = "work";

/// A temporary copy of one submission, with the teacher's files added.
pub struct Workspace {
    /// Holds the working folder, and beside that the input, the built program and temporary files.
    root: TempDir,
    /// The working folder's path in the root, which is also its name as a Python package. It ends in
    /// the name that the student's folder had, as the program may import itself by that.
    pub package: PathBuf,
    /// The student's files, by their paths in the working folder.
    pub own: Vec<PathBuf>,
    /// The teacher's files, by their paths in the working folder.
    pub added: Vec<PathBuf>,
}

impl Workspace {
    /// Copies a submission to a new folder in `parent`, and the teacher's `extras` over it.
    pub fn new(parent: &Path, submission: &Submission, extras: &[PathBuf]) -> Result<Self> {
        let root = TempDir::new_in(parent).context("cannot create a temporary folder")?;
        let (files, base) = submission.files()?;
        let is_identifier =
            |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let package = base.file_name().and_then(OsStr::to_str).filter(is_identifier);
        let package = Path::new(WORK).join(package.unwrap_or(WORK));
        let mut workspace = Self { root, package, own: Vec::new(), added: Vec::new() };
        fs::create_dir_all(workspace.folder())?;
        workspace.own = workspace.copy(files)?;
        for extra in extras {
            let added = workspace.copy(Placed::new(extra).files()?)?;
            workspace.added.extend(added);
        }
        workspace.own.retain(|file| !workspace.added.contains(file));
        workspace.rename_java_files()?;
        Ok(workspace)
    }

    /// Copies files into the working folder, and returns their paths there.
    fn copy(&self, files: Vec<Placed>) -> Result<Vec<PathBuf>> {
        let copy = |Placed { path, name }: Placed| {
            copy_file(&path, &self.folder().join(&name))
                .with_context(|| format!("cannot copy {}", path.display()))?;
            Ok(name)
        };
        files.into_iter().map(copy).collect()
    }

    /// Names each of the student's Java files after its public class, as the compiler demands. A
    /// course's website often renames what is handed in.
    fn rename_java_files(&mut self) -> Result<()> {
        let folder = self.folder();
        for index in 0..self.own.len() {
            let file = &self.own[index];
            if extension(file) == "java"
                && let Some(class) = Names::of(file, &self.read(file)).public
                && let proper = file.with_file_name(class + ".java")
                && !folder.join(&proper).exists()
            {
                fs::rename(folder.join(file), folder.join(&proper))?;
                self.own[index] = proper;
            }
        }
        Ok(())
    }

    /// Removes the workspace on another thread, since that takes about as long as a quick program's
    /// whole run.
    pub fn discard(self) {
        // Without a thread, it is removed here as the closure is dropped.
        let _ = thread::Builder::new().spawn(move || drop(self));
    }

    pub fn folder(&self) -> PathBuf {
        self.root.path().join(&self.package)
    }

    /// Where a build puts the program.
    pub fn output(&self) -> PathBuf {
        self.root.path().join("built-program").with_extension(env::consts::EXE_EXTENSION)
    }

    /// The student's files, and then the teacher's.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.own.iter().chain(&self.added)
    }

    /// A source file's text, which only serves to find names in it.
    pub fn read(&self, file: &Path) -> String {
        String::from_utf8_lossy(&fs::read(self.folder().join(file)).unwrap_or_default())
            .into_owned()
    }

    /// The environment for building and running the file `program`.
    pub fn environment(&self, program: &Path) -> Result<Environment> {
        let folder = self.folder();
        // Python and Java find modules in the working folder, and in the teacher's folders there.
        let tops = self.added.iter().filter_map(|file| file.parent()?.iter().next());
        let mut modules =
            Vec::from_iter([folder.clone()].into_iter().chain(tops.map(|top| folder.join(top))));
        modules.dedup();
        // The teacher's jars come first, as a student may have an older copy.
        let jars = self.added.iter().chain(&self.own).filter(|file| extension(file) == "jar");
        let mut classes = modules.clone();
        classes.extend(jars.map(|jar| folder.join(jar)).chain([self.output()]));
        // Python finds the working folder itself as a package.
        modules.extend([self.root.path().to_owned(), self.root.path().join(WORK)]);

        let mut variables =
            vec![search_path("PYTHONPATH", &modules)?, search_path("CLASSPATH", &classes)?];
        // The inherited values would name the teacher's folders.
        variables.extend(["PWD", "OLDPWD"].map(|name| (name, folder.clone().into())));
        variables.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.root.path().into())));
        let mut placeholders =
            vec![("{program}", folder.join(program)), ("{output}", self.output())];
        if extension(program) == "java" {
            placeholders.extend(
                Names::of(program, &self.read(program)).main.map(|class| ("{class}", class.into())),
            );
        }
        Ok(Environment {
            private_folders: vec![folder.clone(), self.root.path().to_owned()],
            folder,
            input: self.root.path().join("given-input"),
            variables,
            placeholders,
        })
    }
}

/// A search path variable, with `first` before the paths that it has in our own environment.
fn search_path(name: &'static str, first: &[PathBuf]) -> Result<(&'static str, OsString)> {
    let ours = env::var_os(name);
    let paths = first.iter().cloned().chain(ours.iter().flat_map(env::split_paths));
    Ok((name, env::join_paths(paths)?))
}

/// Copies a file, and makes the copy writable even if the original is not. Source code loses any
/// byte-order mark, which Java's compiler refuses.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to)?;
    let mut permissions = fs::metadata(to)?.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o200);
    }
    #[cfg(not(unix))]
    permissions.set_readonly(false);
    fs::set_permissions(to, permissions)?;
    if Language::of(to).is_some() {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let mut source = decoder.utf8_passthru(true).strip_bom(true).build(File::open(from)?);
        io::copy(&mut source, &mut File::create(to)?)?;
    }
    Ok(())
}
