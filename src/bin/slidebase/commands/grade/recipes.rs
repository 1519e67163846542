//! The options that say how submissions are built and run.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::entry;
use super::rule::Rule;
use super::submission::{Placed, Submission};

#[derive(clap::Args)]
pub struct Recipes {
    /// The file to run, where a submission has several with a main
    #[arg(long, value_name = "NAME")]
    pub main: Vec<String>,

    /// Add a file or folder of yours to each submission, such as a driver or a jar
    #[arg(long, value_name = "PATH")]
    pub with: Vec<PathBuf>,

    /// How to run files that end in .EXT, with {program} for the file
    #[arg(long, value_name = "EXT=COMMAND", value_parser = Rule::parse)]
    pub run: Vec<Rule>,

    /// How to compile such files first, from {program} to {output}, which then runs
    #[arg(long, value_name = "EXT=COMMAND", value_parser = Rule::parse)]
    pub build: Vec<Rule>,
}

impl Recipes {
    /// Whether programs get their board as an argument.
    pub fn take_argument(&self) -> bool {
        self.run.iter().any(|rule| rule.has_placeholder("{board}"))
    }

    /// Refuses at once what would keep the whole class from being graded.
    pub fn check(&self, submissions: &[Submission]) -> Result<()> {
        self.run.iter().chain(&self.build).try_for_each(Rule::check)?;
        let mut files: Vec<Placed> = Vec::new();
        for path in &self.with {
            ensure!(path.file_name().is_some(), "give --with a file or folder by its name");
            files.extend(Placed::new(path).files().context("cannot use --with")?);
        }
        for name in &self.main {
            let handed_in = submissions.iter().flat_map(|one| one.files().unwrap_or_default().0);
            ensure!(
                files
                    .iter()
                    .cloned()
                    .chain(handed_in)
                    .any(|file| entry::is_called(&file.name, name)),
                "no submission has {name}; check --main, or add the file with --with"
            );
        }
        Ok(())
    }
}
