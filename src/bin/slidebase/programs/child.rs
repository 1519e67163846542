//! Running someone else's program within limits.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use slidebase::{Failure, Stop, Transcript};
use tempfile::{NamedTempFile, TempPath};

use super::capture::Capture;
use super::family::{Family, Members};
use crate::signals;

const MAX_OUTPUT: usize = 64 << 20;
/// What is kept of a failed run's output.
const EXCERPT: usize = 1 << 16;
/// `ENOEXEC`, which is the same on every Unix.
const NOT_A_PROGRAM: i32 = 8;
/// The time between two looks at a long run.
const GLANCE: Duration = Duration::from_millis(5);

#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    /// For each process, or 0 for none.
    pub memory_mib: u32,
}

pub struct Program {
    words: Vec<OsString>,
    /// Marks such as `{program}`, and the paths that they stand for.
    paths: Vec<(&'static str, PathBuf)>,
    limits: Limits,
    input: TempPath,
    family: Family,
}

impl Program {
    pub fn new(
        words: &[OsString],
        paths: &[(&'static str, PathBuf)],
        limits: Limits,
    ) -> Result<Self> {
        let name = &filled(words.first().context("give the command to run after --")?, paths);
        if which::which(name).is_err() {
            ensure!(
                !Path::new(name).is_file() || Path::new(name).components().count() == 1,
                "cannot run {name:?}: it is not executable; use chmod +x, or name its interpreter before it"
            );
            bail!("cannot run {name:?}: no such executable; write one in this folder as ./NAME");
        }
        let input =
            NamedTempFile::new().context("cannot create a temporary file")?.into_temp_path();
        let family = Family::new(&input).context("cannot start a process")?;
        signals::catch_interrupt();
        Ok(Self { words: words.to_vec(), paths: paths.to_vec(), limits, input, family })
    }

    pub fn has_mark(&self, mark: &str) -> bool {
        self.words.iter().any(|word| word.to_string_lossy().contains(mark))
    }

    /// What was sent and what came back, and why the run failed if it did.
    pub fn run(&self, input: String, budget: Duration) -> Result<(Transcript, Option<Failure>)> {
        let (mut members, mut streams) = self.start(&input).context("cannot start the command")?;
        let failure = self.watch(&mut members, budget, &mut streams);
        self.family.end(&mut members);
        let has_flooded = streams.iter_mut().map(Capture::finish).sum::<usize>() > MAX_OUTPUT;
        let failure = has_flooded.then_some(Failure::Flooded).or(failure?);
        let ([output, errors], limit) =
            (streams, if failure.is_some() { EXCERPT } else { MAX_OUTPUT });
        Ok((Transcript::new(input, output.text(limit)?, errors.text(EXCERPT)?), failure))
    }

    fn start(&self, input: &str) -> Result<(Members, [Capture; 2])> {
        fs::write(&self.input, input)?;
        let board = input.lines().collect::<Vec<&str>>().join("\n");
        let marks =
            [&self.paths[..], &[("{}", self.input.to_path_buf()), ("{board}", board.into())]]
                .concat();
        let words: Vec<OsString> = self.words.iter().map(|word| filled(word, &marks)).collect();
        let start = |program: &OsStr, arguments: &[OsString]| -> io::Result<_> {
            let stdin =
                if !self.has_mark("{}") { File::open(&self.input)?.into() } else { Stdio::null() };
            let ((output, stdout), (errors, stderr)) =
                (Capture::new(MAX_OUTPUT)?, Capture::new(MAX_OUTPUT)?);
            let mut command = Command::new(program);
            let members = self
                .family
                .start(command.args(arguments).stdin(stdin).stdout(stdout).stderr(stderr))?;
            Ok((members, [output, errors]))
        };
        Ok(match start(&words[0], &words[1..]) {
            // A script with no `#!` line is the shell's, as it is at a prompt.
            Err(error) if cfg!(unix) && error.raw_os_error() == Some(NOT_A_PROGRAM) => {
                start("/bin/sh".as_ref(), &words)
            }
            started => started,
        }?)
    }

    fn watch(
        &self,
        members: &mut Members,
        budget: Duration,
        streams: &mut [Capture; 2],
    ) -> Result<Option<Failure>> {
        let (start, Limits { timeout, memory_mib }) = (Instant::now(), &self.limits);
        let (most_memory, mut next_glance) = (u64::from(*memory_mib) << 20, start + GLANCE);
        loop {
            let (status, now) = (members.program.try_wait()?, Instant::now());
            let mut memory = 0;
            if status.is_none() && now > next_glance {
                (memory, next_glance) = (self.family.largest_memory(members), now + GLANCE);
            }
            let failure = match status {
                _ if signals::interrupted() => Failure::Stopped(Stop::Interrupt),
                _ if streams.iter_mut().map(Capture::size).sum::<usize>() > MAX_OUTPUT => {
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

/// The word with each mark replaced. What replaces one is never taken for another.
fn filled(word: &OsStr, marks: &[(&str, PathBuf)]) -> OsString {
    let found = |text: &str| {
        marks.iter().filter_map(|(mark, value)| Some((text.find(mark)?, mark.len(), value))).min()
    };
    let Some((text, (at, len, value))) = word.to_str().and_then(|text| Some((text, found(text)?)))
    else {
        return word.to_owned();
    };
    [text[..at].as_ref(), value.as_os_str(), &filled(text[at + len..].as_ref(), marks)]
        .into_iter()
        .collect()
}
