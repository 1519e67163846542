//! Running someone else's program within limits.
//!
//! Its input and output are files. So it cannot block on a pipe, however it buffers, and nothing
//! that it starts can keep us waiting.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::process::Child;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use slidebase::{Failure, Stop, Transcript};
use tempfile::{NamedTempFile, TempPath};

use super::family::Family;
use crate::interrupt;

const MAX_OUTPUT: u64 = 64 << 20;
/// What is kept of a failed run's output.
const EXCERPT: u64 = 1 << 16;
/// The time between two looks at a long run.
const GLANCE: Duration = Duration::from_millis(5);

pub struct Limits {
    pub timeout: Duration,
    /// For each process, or 0 for none.
    pub memory_mib: u32,
}

pub struct Program<'a> {
    words: &'a [OsString],
    limits: Limits,
    input: TempPath,
    family: Family,
}

impl<'a> Program<'a> {
    pub fn new(words: &'a [OsString], limits: Limits) -> Result<Self> {
        let name = words.first().context("give the command to run after --")?;
        which::which(name).ok().with_context(|| {
            format!("cannot run {name:?}: no such executable; write one in this folder as ./NAME")
        })?;
        let input =
            NamedTempFile::new().context("cannot create a temporary file")?.into_temp_path();
        let family = Family::new(&input).context("cannot start a process")?;
        interrupt::catch();
        Ok(Self { words, limits, input, family })
    }

    /// What was sent and what came back, and why the run failed if it did.
    pub fn run(&self, input: String, budget: Duration) -> Result<(Transcript, Option<Failure>)> {
        let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut child = self.start(&input, &output, &errors).context("cannot start the command")?;
        let failure = self.watch(&mut child, budget, &output, &errors);
        self.family.end(&mut child);
        let failure = failure?;
        let limit = if failure.is_some() { EXCERPT } else { MAX_OUTPUT };
        Ok((
            Transcript::new(input, read(&mut output, limit)?, read(&mut errors, EXCERPT)?),
            failure,
        ))
    }

    fn start(&self, input: &str, output: &File, errors: &File) -> Result<Child> {
        fs::write(&self.input, input)?;
        let path = self.input.to_string_lossy();
        let with_path = |word: &OsString| {
            word.to_str().map_or_else(|| word.clone(), |word| word.replace("{}", &path).into())
        };
        let words: Vec<OsString> = self.words.iter().map(with_path).collect();
        let mut command =
            self.family.command(&words, (words == self.words).then_some(&self.input))?;
        Ok(command.stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn()?)
    }

    fn watch(
        &self,
        child: &mut Child,
        budget: Duration,
        output: &File,
        errors: &File,
    ) -> Result<Option<Failure>> {
        let (start, Limits { timeout, memory_mib }) = (Instant::now(), &self.limits);
        let (most_memory, mut next_glance) = (u64::from(*memory_mib) << 20, start + GLANCE);
        loop {
            let (status, now) = (child.try_wait()?, Instant::now());
            let mut memory = 0;
            if status.is_none() && now > next_glance {
                (memory, next_glance) = (self.family.largest_memory(child), now + GLANCE);
            }
            let failure = match status {
                _ if interrupt::requested() => Failure::Stopped(Stop::Interrupt),
                _ if output.metadata()?.len() + errors.metadata()?.len() > MAX_OUTPUT => {
                    Failure::Flooded
                }
                Some(status) if status.success() => return Ok(None),
                Some(status) => Failure::Crashed(status.to_string()),
                None if most_memory > 0 && memory > most_memory => Failure::OutOfMemory,
                None if now - start > *timeout => Failure::TimedOut,
                None if now - start > budget => Failure::Stopped(Stop::TimeBudget),
                None => {
                    std::thread::sleep(((now - start) / 16).min(GLANCE));
                    continue;
                }
            };
            return Ok(Some(failure));
        }
    }
}

/// The start of a file as text, with every line end as `\n`.
fn read(file: &mut File, limit: u64) -> Result<String> {
    file.rewind()?;
    let mut bytes: Vec<u8> = Vec::new();
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file.take(limit))
        .read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}
