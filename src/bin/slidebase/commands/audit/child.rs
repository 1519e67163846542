//! Running someone else's program, within limits, and leaving nothing of it behind.
//!
//! Its input and output are files. So it cannot block on a pipe, however it buffers, and nothing
//! that it starts can keep us waiting.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Seek, Write};
use std::process::{Child, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use slidebase::Failure;
use tempfile::NamedTempFile;

use super::family;
use crate::files;
use crate::quote::printable;

const MAX_OUTPUT: u64 = 64 << 20;
/// What is kept of a failed run's output.
const EXCERPT: u64 = 1 << 16;
/// The shell's status for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// The run under way. Whoever takes it ends it: its own thread, or the one that handles Ctrl-C.
static RUNNING: Mutex<Option<Running>> = Mutex::new(None);

struct Running {
    child: Child,
    _input: NamedTempFile,
}

/// What one run was sent and what came back.
#[derive(Clone, Default)]
pub struct Run {
    pub input: String,
    pub output: String,
    pub errors: String,
    pub failure: Option<Failure>,
}

pub struct Program<'a> {
    words: &'a [OsString],
    timeout: Duration,
    memory_mib: u32,
}

impl<'a> Program<'a> {
    /// There is one a process, since it takes over Ctrl-C.
    pub fn new(words: &'a [OsString], timeout: Duration, memory_mib: u32) -> Result<Self> {
        let name = words.first().context("give the command to run after --")?;
        which::which(name).ok().with_context(|| {
            format!("cannot run {name:?}: no such executable; write one in this folder as ./NAME")
        })?;
        // A child in its own process group does not get the terminal's Ctrl-C.
        ctrlc::set_handler(|| {
            let mut running = running();
            *running = None;
            std::process::exit(INTERRUPTED);
        })?;
        family::adopt_orphans();
        Ok(Self { words, timeout, memory_mib })
    }

    pub fn run(&self, input: String) -> Result<Run> {
        let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        self.start(&input, &output, &errors).context("cannot start the command")?;
        let failure = self.watch(&output, &errors);
        *running() = None;
        let failure = failure?;
        let limit = if failure.is_some() { EXCERPT } else { MAX_OUTPUT };
        let (output, errors) = (read(&mut output, limit)?, read(&mut errors, EXCERPT)?);
        Ok(Run { input, output, errors, failure })
    }

    fn start(&self, input: &str, output: &File, errors: &File) -> Result<()> {
        let mut running = running();
        let mut file = NamedTempFile::new()?;
        file.write_all(input.as_bytes())?;
        let path = file.path().to_string_lossy();
        let words: Vec<OsString> = (self.words.iter())
            .map(|word| {
                word.to_str().map_or_else(|| word.clone(), |word| word.replace("{}", &path).into())
            })
            .collect();
        let stdin = if words == self.words { file.reopen()?.into() } else { Stdio::null() };
        let mut command = family::command(&words, self.memory_mib);
        let child =
            command.stdin(stdin).stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn()?;
        *running = Some(Running { child, _input: file });
        Ok(())
    }

    fn watch(&self, output: &File, errors: &File) -> Result<Option<Failure>> {
        let start = Instant::now();
        loop {
            let status = running().as_mut().context("interrupted")?.child.try_wait()?;
            if output.metadata()?.len() + errors.metadata()?.len() > MAX_OUTPUT {
                return Ok(Some(Failure::Flooded));
            }
            match status {
                Some(status) => {
                    return Ok((!status.success()).then(|| Failure::Crashed(status.to_string())));
                }
                None if start.elapsed() > self.timeout => return Ok(Some(Failure::TimedOut)),
                None => std::thread::sleep((start.elapsed() / 16).min(Duration::from_millis(10))),
            }
        }
    }
}

fn running() -> MutexGuard<'static, Option<Running>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read(file: &mut File, limit: u64) -> Result<String> {
    file.rewind()?;
    files::read_text(std::io::Read::take(file, limit))
}

impl Drop for Running {
    fn drop(&mut self) {
        family::kill_group(&self.child);
        let _ = self.child.kill().and_then(|()| self.child.wait());
        family::kill_orphans();
    }
}

impl Run {
    /// The run as indented lines for a report, cut short where they are long.
    pub fn transcript(&self) -> String {
        let errors = (!self.errors.is_empty()).then_some(("on stderr", &self.errors));
        let mut text = String::new();
        for (label, content) in
            [("sent", &self.input), ("came back", &self.output)].into_iter().chain(errors)
        {
            let mut lines = content.trim_end().lines();
            text +=
                &format!("  {label}:{}\n", if content.trim().is_empty() { " nothing" } else { "" });
            for line in lines.by_ref().take(12) {
                text += &format!("    {:.200}\n", printable(line));
            }
            text.extend(lines.next().map(|_| "    ...\n"));
        }
        text
    }
}
