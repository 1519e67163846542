//! Writing a user's file, so that its path holds the old one or the whole new one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::signals;

/// Extensions that promise a format.
const FORMATS: &str = "arrow bz2 csv feather gif gz h5 hdf5 html jpeg jpg json jsonl mat md mp4 npy npz parquet \
    patterns pdf pickle pkl png pt sqlite svg table tsv txt webp xls xlsx xml xz yaml zip zst";

/// Refuses a name that promises another format than `own`.
pub fn require_format(path: &Path, own: &str) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ensure!(
        extension == own || !FORMATS.split(' ').any(|format| format == extension),
        "{} would hold {} and not {extension}; name it {}",
        path.display(),
        own.to_uppercase(),
        path.with_extension(own).display(),
    );
    Ok(())
}

/// Refuses an output that is one of the inputs, under any spelling. `-` stands for stdin.
pub fn require_apart(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let Some(written) = identity(output) else { return Ok(()) };
    for input in inputs {
        let input = input.as_ref();
        let read = if input == Path::new("-") { Handle::stdin().ok() } else { identity(input) };
        if read.is_some_and(|read| read == written) {
            bail!("{} is an input too, and would be lost; write to another file", output.display());
        }
    }
    Ok(())
}

/// Only a regular file can be lost, and opening a pipe may block.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(contents.as_ref())?))
}

/// Writes into the file that is there, which a judge may hold open.
pub fn write_in_place(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = own_stream(path).map_or_else(
        || fs::write(path, &contents),
        |mut stream| stream.as_file_mut().write_all(contents.as_ref()),
    );
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Our own streams may be files, which the shell has opened as it saw fit.
fn own_stream(path: &Path) -> Option<Handle> {
    let file = identity(path)?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

pub fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    replace(path, fill).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    if let Some(mut stream) = own_stream(path) {
        return fill(stream.as_file_mut());
    }
    if path.symlink_metadata().is_ok() && !path.is_file() {
        return fill(&mut File::create(path)?);
    }
    // Opening the old file refuses a read-only one, as writing into it would.
    let old =
        path.is_file().then(|| File::options().write(true).open(path)?.metadata()).transpose()?;
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    signals::catch_interrupt();
    let create = |path: &Path| File::create_new(path);
    let mut new = match tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)
    {
        // A judge may hand over a file in a folder that is closed to us.
        Err(error) if old.is_some() && is_refusal(&error) => return fill(&mut File::create(path)?),
        new => new?,
    };
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = new.as_file().set_permissions(old.permissions());
    }
    fill(new.as_file_mut())?;
    new.as_file()
        .sync_all()
        .or_else(|error| if is_refusal(&error) { Ok(()) } else { Err(error) })?;
    match new.persist(&target) {
        // A container may mount a single file, which cannot be replaced.
        Err(failed) if is_refusal(&failed.error) => {
            fs::copy(failed.file.path(), &target).map(drop)?
        }
        persisted => persisted.map(drop)?,
    }
    Ok(())
}

/// Whether the file system does not offer this, as opposed to having failed at it.
fn is_refusal(error: &io::Error) -> bool {
    use ErrorKind::{
        InvalidInput, PermissionDenied, ReadOnlyFilesystem, ResourceBusy, Unsupported,
    };
    // On macOS this is not the number that the standard library calls unsupported.
    #[cfg(unix)]
    if error.raw_os_error() == Some(rustix::io::Errno::NOTSUP.raw_os_error()) {
        return true;
    }
    [InvalidInput, PermissionDenied, ReadOnlyFilesystem, ResourceBusy, Unsupported]
        .contains(&error.kind())
}
