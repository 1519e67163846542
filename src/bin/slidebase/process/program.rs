//! A command, and one run of it.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use slidebase::Transcript;
use slidebase::verify::{Failure, Stop, charged_time};

use super::capture::Capture;
use super::runtimes;
use super::supervisor::{ProcessGroup, SAMPLE_INTERVAL, Supervisor, Usage};
use crate::signals;

/// The most bytes that one run may print, on stdout and stderr together.
pub const MAX_OUTPUT: usize = 64 << 20;
/// The default limit on the memory of each process, in MiB.
pub const DEFAULT_MEMORY: u32 = 4096;
/// The bytes that are kept of stderr, and of a failed run's stdout.
const MAX_EXCERPT: usize = 1 << 16;
/// `ENOEXEC`, which is the same on every Unix.
const NOT_A_PROGRAM: i32 = 8;
/// The time between two checks of a long run's status.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The limits on one run.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The limit on the run's [`charged_time`].
    pub timeout: Duration,
    /// The limit for each of the run's processes, or 0 for none.
    pub memory_mib: u32,
}

/// Where a program runs.
#[derive(Clone)]
pub struct Environment {
    /// Its working folder.
    pub folder: PathBuf,
    /// The file that holds its input.
    pub input: PathBuf,
    /// The environment variables that it gets besides ours.
    pub variables: Vec<(&'static str, OsString)>,
    /// Placeholders such as `{program}`, and what they stand for in its command.
    pub placeholders: Vec<(&'static str, PathBuf)>,
    /// Temporary folders, innermost first. Their names differ from one grading to the next, so they
    /// are taken out of the program's error output.
    pub private_folders: Vec<PathBuf>,
}

impl Environment {
    fn without_private_paths(&self, text: String) -> String {
        let prefixes = self.private_folders.iter().map(|folder| folder.join(""));
        prefixes.fold(text, |text, prefix| text.replace(&*prefix.to_string_lossy(), ""))
    }
}

/// What one run is given.
#[derive(Default)]
pub struct Input {
    /// Its stdin, or the contents of the file `{}`.
    pub text: String,
    /// The argument `{board}`.
    pub board: String,
}

/// How one run has ended.
#[derive(Default)]
pub struct Ended {
    /// What was sent, and what came back.
    pub transcript: Transcript,
    pub failure: Option<Failure>,
    /// The time that counts against the time-out.
    pub charged: Duration,
}

/// A command that can be run any number of times.
pub struct Program<'a> {
    supervisor: &'a Supervisor,
    words: Vec<OsString>,
    environment: Environment,
    limits: Limits,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        supervisor: &'a Supervisor,
        words: Vec<OsString>,
        environment: Environment,
        limits: Limits,
    ) -> Self {
        let words = runtimes::with_options(words, limits.memory_mib);
        Self { supervisor, words, environment, limits }
    }

    /// Its working folder.
    pub fn folder(&self) -> &Path {
        &self.environment.folder
    }

    /// Runs the program once. `budget` is the time that the whole audit has left: running out of it
    /// is a stop, and no time-out.
    pub fn run(&self, input: Input, budget: Duration) -> Result<Ended> {
        let (mut group, mut streams) = self.start(&input).context("cannot start the command")?;
        let start = Instant::now();
        let monitored = self.monitor(&mut group, budget, &mut streams);
        let clock = start.elapsed();
        let processor = self.supervisor.end(group);
        let (failure, sampled) = monitored?;
        let charged = charged_time(processor.max(sampled.processor), clock);
        let has_flooded = streams.iter_mut().map(Capture::finish).sum::<usize>() > MAX_OUTPUT;
        let failure = match failure {
            _ if has_flooded => Some(Failure::Flooded),
            None if charged > self.limits.timeout => Some(Failure::TimedOut),
            failure => failure,
        };
        let [output, errors] = streams;
        let limit = if failure.is_some() { MAX_EXCERPT } else { MAX_OUTPUT };
        let errors = self.environment.without_private_paths(errors.text(MAX_EXCERPT)?);
        Ok(Ended {
            transcript: Transcript::new(input.text, output.text(limit)?, errors),
            failure,
            charged,
        })
    }

    fn start(&self, input: &Input) -> Result<(ProcessGroup, [Capture; 2])> {
        let environment = &self.environment;
        fs::write(&environment.input, &input.text)?;
        let mut placeholders = environment.placeholders.clone();
        placeholders
            .extend([("{}", environment.input.clone()), ("{board}", input.board.clone().into())]);
        let words: Vec<OsString> =
            self.words.iter().map(|word| filled(word, &placeholders)).collect();
        let takes_file = self.words.iter().any(|word| word.to_string_lossy().contains("{}"));
        let start = |program: &OsStr, arguments: &[OsString]| -> io::Result<_> {
            let stdin =
                if takes_file { Stdio::null() } else { File::open(&environment.input)?.into() };
            let (output, stdout) = Capture::new(MAX_OUTPUT)?;
            let (errors, stderr) = Capture::new(MAX_OUTPUT)?;
            let mut command = Command::new(program);
            command.args(arguments).stdin(stdin).stdout(stdout).stderr(stderr);
            command.envs(runtimes::VARIABLES);
            command.current_dir(&environment.folder).envs(environment.variables.iter().cloned());
            Ok((self.supervisor.start(&mut command)?, [output, errors]))
        };
        Ok(match start(&words[0], &words[1..]) {
            // A script with no `#!` line is run by the shell, as it is at a prompt.
            Err(error) if cfg!(unix) && error.raw_os_error() == Some(NOT_A_PROGRAM) => {
                start("/bin/sh".as_ref(), &words)
            }
            started => started,
        }?)
    }

    /// Waits until the program ends, breaks a limit or is interrupted. Returns its failure, if any,
    /// and the last sample of its usage.
    fn monitor(
        &self,
        group: &mut ProcessGroup,
        budget: Duration,
        streams: &mut [Capture; 2],
    ) -> Result<(Option<Failure>, Usage)> {
        let max_memory = u64::from(self.limits.memory_mib) << 20;
        let start = Instant::now();
        let mut next_sample = SAMPLE_INTERVAL;
        let mut usage = Usage::default();
        loop {
            let status = group.program.try_wait()?;
            let clock = start.elapsed();
            if status.is_none() && clock > next_sample {
                usage = self.supervisor.usage(group);
                next_sample = clock + SAMPLE_INTERVAL;
            }
            let failure = match status {
                _ if signals::interrupted() => Failure::Stopped(Stop::Interrupt),
                _ if streams.iter_mut().map(Capture::size).sum::<usize>() > MAX_OUTPUT => {
                    Failure::Flooded
                }
                Some(status) if status.success() => return Ok((None, usage)),
                Some(status) => Failure::Crashed(status.to_string()),
                None if max_memory > 0 && usage.memory > max_memory => Failure::OutOfMemory,
                None if charged_time(usage.processor, clock) > self.limits.timeout => {
                    Failure::TimedOut
                }
                None if clock > budget => Failure::Stopped(Stop::TimeBudget),
                None => {
                    std::thread::sleep((clock / 16).min(POLL_INTERVAL));
                    continue;
                }
            };
            return Ok((Some(failure), usage));
        }
    }
}

/// The word with each placeholder replaced. A replacement is never searched for placeholders.
fn filled(word: &OsStr, placeholders: &[(&str, PathBuf)]) -> OsString {
    let found = |text: &str| {
        placeholders
            .iter()
            .filter_map(|(placeholder, value)| {
                Some((text.find(placeholder)?, placeholder.len(), value))
            })
            .min()
    };
    let Some((text, (at, len, value))) = word.to_str().and_then(|text| Some((text, found(text)?)))
    else {
        return word.to_owned();
    };
    [text[..at].as_ref(), value.as_os_str(), &filled(text[at + len..].as_ref(), placeholders)]
        .into_iter()
        .collect()
}
