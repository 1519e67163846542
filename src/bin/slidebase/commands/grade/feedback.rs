//! The folder that gets each submission's full report.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::submission::Submission;
use crate::{advice, console, output_files};

/// The line that ends a report's heading. It tells a report from a file that was handed in.
const SIGNATURE: &str = "\ngraded by slidebase\n";
/// The bytes at the start of a file in which the signature is looked for.
const MAX_HEADING: u64 = 1 << 12;

pub struct Feedback {
    folder: PathBuf,
    /// The number of reports that could not be written.
    pub failures: u64,
}

/// What a student is told.
pub struct Report {
    /// Which file ran and how it was built, or else why none did.
    pub heading: String,
    pub body: String,
}

impl Feedback {
    /// Makes the folder, so that a bad one is refused before any time is spent.
    pub fn new(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self { folder: folder.to_owned(), failures: 0 })
    }

    /// The file for a report. What a file name cannot hold is written as in a URL, so that no two
    /// submissions share one.
    pub fn path(&self, submission: &Submission) -> PathBuf {
        let escape = |c: char| match c {
            '%' | '/' | '\\' | ':' => format!("%{:02X}", c as u8),
            _ => c.to_string(),
        };
        self.folder.join(submission.name.chars().map(escape).collect::<String>() + ".txt")
    }

    /// A report that cannot be written goes to stderr, and the grading goes on.
    pub fn write(&mut self, submission: &Submission, Report { heading, body }: &Report) {
        let report = format!("{heading:.1000}{SIGNATURE}\n{body}");
        if let Err(error) = output_files::write(&self.path(submission), &report) {
            self.failures += 1;
            let cause = advice::explain(&error);
            console::error(format_args!(
                "{cause}; here is the report on {}:\n{report}",
                submission.name
            ));
        }
    }
}

/// Whether a file is a report that some grading has written.
pub fn is_report(path: &Path) -> bool {
    let mut start: Vec<u8> = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(MAX_HEADING).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(SIGNATURE)
}
