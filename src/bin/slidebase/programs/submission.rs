//! A student's file, and how to build and run it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::child::{Limits, Program};
use crate::values;

const BUILD_TIME: Duration = Duration::from_secs(120);

/// A file name's extension, and a command for such files.
#[derive(Clone)]
pub struct Rule(String, Vec<OsString>);

#[derive(clap::Args)]
pub struct Recipes {
    /// How to run files that end in .EXT, with {program} for the file [default: py=python3 {program}]
    #[arg(long, value_name = "EXT=COMMAND", value_parser = rule)]
    run: Vec<Rule>,

    /// How to compile such files first, from {program} to {output}, which then runs
    #[arg(long, value_name = "EXT=COMMAND", value_parser = rule)]
    build: Vec<Rule>,
}

fn rule(text: &str) -> Result<Rule> {
    let (extension, command) = values::named(text)?;
    let words = shlex::split(command)
        .filter(|words| !words.is_empty())
        .context("expected a command after =, with its quotes closed")?;
    ensure!(
        command.contains("{program}") || command.contains("{output}"),
        "the command must have {{program}} or {{output}}"
    );
    Ok(Rule(
        extension.trim_start_matches(['*', '.']).to_lowercase(),
        words.into_iter().map(OsString::from).collect(),
    ))
}

/// Each file with its name in the table: those given, and those in the folders given.
pub fn list(paths: &[PathBuf]) -> Result<Vec<(String, PathBuf)>> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut files: Vec<PathBuf> = Vec::new();
    for path in paths {
        let context = || format!("cannot open {}", path.display());
        if fs::metadata(path).with_context(context)?.is_dir() {
            let mut inside: Vec<PathBuf> = fs::read_dir(path)
                .with_context(context)?
                .flatten()
                .map(|entry| entry.path())
                .collect();
            inside.sort();
            files.extend(
                inside
                    .into_iter()
                    .filter(|file| !name(file).starts_with('.') && name(file) != "__pycache__"),
            );
        } else {
            files.push(path.clone());
        }
    }
    ensure!(
        !files.is_empty(),
        "there is no submission to grade; give programs, or a folder of them"
    );
    let is_unique =
        |file: &Path| files.iter().filter(|other| name(other) == name(file)).count() == 1;
    Ok(files
        .iter()
        .map(|file| {
            (if is_unique(file) { name(file) } else { file.display().to_string() }, file.clone())
        })
        .collect())
}

impl Recipes {
    /// Whether programs get their board as an argument.
    pub fn take_argument(&self) -> bool {
        self.run
            .iter()
            .flat_map(|rule| &rule.1)
            .any(|word| word.to_string_lossy().contains("{board}"))
    }

    /// Refuses at once a command whose tool is missing, which is no student's fault.
    pub fn check(&self) -> Result<()> {
        let mut tools = self
            .run
            .iter()
            .chain(&self.build)
            .map(|rule| &rule.1[0])
            .filter(|tool| !tool.to_string_lossy().contains('{'));
        tools.try_for_each(|tool| {
            which::which(tool)
                .map(drop)
                .ok()
                .with_context(|| format!("cannot run {tool:?}: no such executable"))
        })
    }

    /// The program, and the folder that its build lives in.
    pub fn prepare(&self, file: &Path, limits: Limits) -> Result<(Program, TempDir)> {
        ensure!(file.is_file(), "it is not a file; name the program inside it");
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let [run, build] = [&self.run, &self.build]
            .map(|rules| rules.iter().rfind(|rule| rule.0 == extension).map(|rule| rule.1.clone()));
        let folder = tempfile::tempdir()?;
        let paths = [
            ("{program}", std::path::absolute(file)?),
            ("{output}", folder.path().join("program")),
        ];
        if let Some(words) = &build {
            let compiler = Program::new(words, &paths, Limits { timeout: BUILD_TIME, ..limits })?;
            if let (run, Some(failure)) = compiler.run(String::new(), Duration::MAX)? {
                let said = run.errors + &run.received;
                let first =
                    said.lines().find(|line| line.contains("error")).or(said.lines().next());
                let first = first.map_or(failure.to_string(), |line| {
                    line.rfind("error").map_or(line, |at| &line[at..]).to_owned()
                });
                bail!("failed to build: {first}\n{said}");
            }
        }
        let mut start = [0; 2];
        let has_own_interpreter =
            File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == *b"#!";
        let words: Vec<OsString> = match (run, which::which(&paths[0].1).is_ok()) {
            (Some(words), _) => words,
            _ if build.is_some() => vec!["{output}".into()],
            (_, is_executable) if extension == "py" && !(is_executable && has_own_interpreter) => {
                vec!["python3".into(), "{program}".into()]
            }
            (_, true) => vec!["{program}".into()],
            (_, false) => bail!("it is not executable; give --run or --build for .{extension}"),
        };
        Ok((Program::new(&words, &paths, limits)?, folder))
    }
}
