//! Making programs, which share a temporary folder and a supervisor.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::program::{Environment, Limits, Program};
use super::supervisor::Supervisor;
use crate::languages::Language;
use crate::signals;

/// What all runs share: a temporary folder, and the supervisor of their processes.
pub struct Runner {
    folder: TempDir,
    supervisor: Supervisor,
}

impl Runner {
    pub fn new() -> Result<Self> {
        let folder =
            TempDir::with_prefix("slidebase-").context("cannot create a temporary folder")?;
        let supervisor = Supervisor::new(folder.path()).context("cannot start a process")?;
        signals::catch_interrupt();
        Ok(Self { folder, supervisor })
    }

    /// A temporary folder, which on Unix is removed even if this process is killed.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A command that runs in the user's working folder.
    pub fn program_here(&self, words: &[OsString], limits: Limits) -> Result<Program<'_>> {
        let name = words.first().context("give the command to run after --")?;
        require_executable(Path::new(name))?;
        let input = self.folder().join("input");
        let environment = Environment {
            folder: ".".into(),
            input,
            variables: Vec::new(),
            placeholders: Vec::new(),
            private_folders: Vec::new(),
        };
        Ok(self.program(words.to_vec(), environment, limits))
    }

    /// A command of at least one word.
    pub fn program(
        &self,
        words: Vec<OsString>,
        environment: Environment,
        limits: Limits,
    ) -> Program<'_> {
        Program::new(&self.supervisor, words, environment, limits)
    }
}

/// Refuses a command's first word unless it can be run, and says how it could be.
fn require_executable(name: &Path) -> Result<()> {
    let is_found = which::which(name).is_ok();
    let cure = match Language::of(name).filter(|_| name.is_file()) {
        // The system would hand such a file to the shell, if it is marked as executable.
        Some(language) if !language.toolchain().compilers.is_empty() => {
            "it is source code; compile it first, or give it to slidebase grade, which does"
        }
        _ if is_found => return Ok(()),
        Some(_) => "it is a script; name its interpreter before it",
        None if name.is_file() && name.components().count() > 1 => {
            "it is not executable; use chmod +x, or name its interpreter before it"
        }
        None => "no such executable; write one in this folder as ./NAME",
    };
    bail!("cannot run {name:?}: {cure}")
}
