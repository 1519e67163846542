//! Building a submission, and the command that then runs it.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use slidebase::verify::Failure;

use super::entry;
use super::feedback::Report;
use super::recipes::Recipes;
use super::rule::Rule;
use super::submission::Submission;
use super::templates::{self, Command};
use super::workspace::Workspace;
use crate::languages::java::Names;
use crate::languages::{Language, is_interpreter, messages, version_command};
use crate::process::{DEFAULT_MEMORY, Ended, Environment, Input, Limits, Program, Runner};

/// A compiler is not held to the limits of the program that it builds.
const BUILD_LIMITS: Limits =
    Limits { timeout: Duration::from_secs(120), memory_mib: DEFAULT_MEMORY };
/// The files with which a project describes its own build.
const BUILD_FILES: [&str; 5] =
    ["Makefile", "CMakeLists.txt", "Cargo.toml", "pom.xml", "build.gradle"];

/// Prepares a class's submissions, one after another.
pub struct Workshop<'a> {
    recipes: &'a Recipes,
    runner: &'a Runner,
    limits: Limits,
    /// The compilers and interpreters that we have seen to work, each with its version.
    versions: HashMap<OsString, String>,
}

pub enum Prepared<'a> {
    Ready(Box<Ready<'a>>),
    /// There is no program, through the student's own fault.
    Broken(Report),
}

pub struct Ready<'a> {
    pub program: Program<'a>,
    /// It must outlive the program's runs.
    pub workspace: Workspace,
    /// The lines of the feedback that say which file runs, and how it was built.
    pub heading: String,
    /// The compiler's warning, if it may explain any fault.
    pub warning: Option<String>,
    /// A clause with the interpreter's version, which may explain a crash.
    pub run_by: Option<String>,
}

/// One try at a build.
struct Attempt {
    command: Command,
    /// All that the compiler has printed.
    said: String,
    failure: Option<Failure>,
}

impl<'a> Workshop<'a> {
    pub fn new(recipes: &'a Recipes, runner: &'a Runner, limits: Limits) -> Self {
        Self { recipes, runner, limits, versions: HashMap::new() }
    }

    /// Copies and builds a submission. An error is our failure, the machine's or the teacher's, and
    /// never the student's.
    pub fn prepare(&mut self, submission: &Submission) -> Result<Prepared<'a>> {
        let Recipes { main, with, run, build } = self.recipes;
        if let Some(name) = &submission.doubled {
            bail!(
                "it may have two versions of {}; remove the older, or give each its own name",
                name.display()
            );
        }
        let workspace = Workspace::new(self.runner.folder(), submission, with)?;
        if workspace.own.is_empty() {
            let heading = "it has no files of its own".to_owned();
            return Ok(Prepared::Broken(Report { heading, body: String::new() }));
        }
        let has_rule =
            |file: &Path| Rule::for_file(run, file).or(Rule::for_file(build, file)).is_some();
        let file = entry::find(&workspace, main, has_rule)?;
        let environment = workspace.environment(&file)?;

        let mut heading = format!("program: {}", file.display());
        let mut warning = None;
        let builds = self.build_commands(&file, &workspace)?;
        if let Some(attempt) = self.build(builds, &environment)? {
            if let Some(failure) = &attempt.failure {
                return self.blame(&attempt, failure, &file, &workspace).map(Prepared::Broken);
            }
            heading += &format!("\nbuilt with: {}", attempt.command.join(" ".as_ref()).display());
            warning = messages::fatal_warning(&attempt.said).map(str::to_owned);
        }

        let command = self.run_command(&file, &workspace)?;
        let needs_class = command.iter().any(|word| word.to_string_lossy().contains("{class}"));
        let has_class = environment.placeholders.iter().any(|(name, _)| *name == "{class}");
        ensure!(
            !needs_class || has_class,
            "{} has no main; add a driver with --with",
            file.display()
        );
        let version = is_interpreter(&command[0]).then(|| self.version(&command[0])).transpose()?;
        let run_by = version.map(|version| format!("run by {version}"));
        let program = self.runner.program(command, environment, self.limits);
        Ok(Prepared::Ready(Ready { program, workspace, heading, warning, run_by }.into()))
    }

    /// The commands that may build the program, of which there are none if it needs no build.
    fn build_commands(&mut self, file: &Path, workspace: &Workspace) -> Result<Vec<Command>> {
        let runs_the_source = Rule::for_file(&self.recipes.run, file).is_some_and(|rule| {
            rule.has_placeholder("{program}") && !rule.has_placeholder("{output}")
        });
        let commands = match (Rule::for_file(&self.recipes.build, file), Language::of(file)) {
            (Some(rule), _) => return Ok(vec![rule.in_folder(workspace)?]),
            (None, Some(language)) if !runs_the_source => {
                templates::builds(language, file, workspace)
            }
            _ => Vec::new(),
        };
        if let Some(first) = commands.first() {
            let version = self.version(&first[0])?;
            if Language::of(file) == Some(Language::Java) {
                Names::of(file, &workspace.read(file)).require_version(&version)?;
            }
        }
        Ok(commands)
    }

    /// Tries the commands in turn. Returns the try that has succeeded, or else the first.
    fn build(&self, commands: Vec<Command>, environment: &Environment) -> Result<Option<Attempt>> {
        let mut attempts = commands.into_iter().map(|command| -> Result<Attempt> {
            let compiler = self.runner.program(command.clone(), environment.clone(), BUILD_LIMITS);
            let Ended { transcript, failure, .. } =
                compiler.run(Input::default(), Duration::MAX)?;
            Ok(Attempt { command, said: transcript.errors + &transcript.received, failure })
        });
        Ok(attempts.next().transpose()?.map(|first| match first.failure {
            // A compiler that had to be ended at a limit would fare no better with other settings.
            Some(Failure::Crashed(_)) => {
                attempts.flatten().find(|later| later.failure.is_none()).unwrap_or(first)
            }
            _ => first,
        }))
    }

    /// The report on a failed build, or an error if the build may not be the student's fault.
    fn blame(
        &self,
        attempt: &Attempt,
        failure: &Failure,
        file: &Path,
        workspace: &Workspace,
    ) -> Result<Report> {
        let Attempt { command, said, .. } = attempt;
        if let Some(doubt) = messages::doubt(said) {
            bail!(doubt);
        }
        if let Some(package) = hidden_package(file, workspace) {
            bail!("your driver cannot see into its package {package}; remove the package lines");
        }
        let error = messages::first_error(said).unwrap_or(failure.to_string());
        let mut heading = format!("failed to build: {error:.150}");
        let is_build_file = |own: &&PathBuf| BUILD_FILES.iter().any(|name| own.ends_with(name));
        let own_build = workspace.own.iter().find(is_build_file);
        if let (Some(own), None) = (own_build, Rule::for_file(&self.recipes.build, file)) {
            bail!(
                "it {heading}; as it has its own {}, give a --build that uses that",
                own.display()
            );
        }
        heading.extend(self.versions.get(&command[0]).map(|version| format!("; by {version}")));
        let command = command.join(" ".as_ref());
        Ok(Report { heading, body: format!("first tried: {}\n{said}", command.display()) })
    }

    fn run_command(&self, file: &Path, workspace: &Workspace) -> Result<Command> {
        Ok(match (Rule::for_file(&self.recipes.run, file), Language::of(file)) {
            (Some(rule), _) => rule.in_folder(workspace)?,
            _ if workspace.output().is_file() => vec!["{output}".into()],
            (None, Some(language)) => templates::run(language, file, workspace),
            (None, None) => {
                require_interpreter(&workspace.read(file))?;
                vec!["{program}".into()]
            }
        })
    }

    /// A tool's name and version. Asking also shows that the tool works, as some systems have a
    /// stub that only fails.
    fn version(&mut self, tool: &OsStr) -> Result<String> {
        if let Some(version) = self.versions.get(tool) {
            return Ok(version.clone());
        }
        let ended = (self.runner.program_here(&version_command(tool), BUILD_LIMITS))
            .and_then(|program| program.run(Input::default(), Duration::MAX));
        let Ok(Ended { transcript, failure: None, .. }) = ended else {
            let tool = tool.display();
            bail!("{tool} is missing or does not work here; install it, or give --run or --build")
        };
        let version = messages::version(&(transcript.received + &transcript.errors)).to_owned();
        Ok(self.versions.entry(tool.into()).or_insert(version).clone())
    }
}

/// A package of the student's that the program does not name, if that is the teacher's driver.
fn hidden_package(program: &Path, workspace: &Workspace) -> Option<String> {
    let driver = workspace.read(workspace.added.iter().find(|added| *added == program)?);
    let own = workspace.own.iter().filter(|own| Language::of(own) == Some(Language::Java));
    let mut packages = own.filter_map(|own| Names::of(own, &workspace.read(own)).package);
    packages.find(|package| !driver.contains(package.as_str()))
}

/// Checks that this machine has the interpreter that a script's `#!` line names.
fn require_interpreter(script: &str) -> Result<()> {
    let line = script.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    let is_tool =
        |word: &&str| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('=');
    let Some(tool) = line.split_whitespace().find(is_tool) else { return Ok(()) };
    ensure!(which::which(tool).is_ok(), "it needs {tool}, which is missing here; install it");
    Ok(())
}
