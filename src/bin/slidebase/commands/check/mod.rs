//! `slidebase check`: special judges in the conventions of testlib and Kattis.

mod input;
mod ruling;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::quote::escape_xml;
use crate::settings::Settings;
use crate::values::NotationName;
use crate::{Status, files};
use input::CheckInput;
use ruling::{Outcome, Ruling, rule};

#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  slidebase check testlib data/sample.in my.out
  slidebase check input < data/sample.in")]
pub enum Check {
    Testlib(Testlib),
    Kattis(Kattis),
    Input(CheckInput),
}

/// A checker for Polygon, Codeforces and oj: any shortest answer is accepted
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase check testlib data/sample.in my.out data/sample.out
  oj test --judge-command 'slidebase check testlib'

Exit status: 0 accepted, 1 wrong answer, 2 wrong output format, 3 the checker's own failure")]
pub struct Testlib {
    /// The boards
    input: PathBuf,
    /// The contestant's answers
    output: PathBuf,
    /// The jury's answers, which are checked too unless the file is empty
    answer: Option<PathBuf>,
    /// A file for the message
    report: Option<PathBuf>,
    /// Write the report as XML
    #[arg(value_name = "-appes", allow_hyphen_values = true, value_parser = ["-appes"], ignore_case = true)]
    #[arg(hide_possible_values = true)]
    appes: Option<String>,

    /// Accepted and ignored, as Polygon passes it
    #[arg(long, value_name = "T")]
    testset: Option<String>,
    /// Accepted and ignored, as Polygon passes it
    #[arg(long, value_name = "G")]
    group: Option<String>,
    /// How the answers write moves
    #[arg(long, value_enum, default_value_t = NotationName::Tiles)]
    notation: NotationName,
}

/// An output validator for Kattis and ICPC judges, with the contestant's answers on stdin
#[derive(clap::Args)]
#[command(after_help = "Example:
  slidebase check kattis data/sample.in data/sample.out feedback/ < my.out

Exit status: 42 accepted, 43 wrong, 3 the validator's own failure")]
pub struct Kattis {
    /// The boards
    input: PathBuf,
    /// The jury's answers, which are checked too unless the file is empty
    answer: PathBuf,
    /// The folder that gets judgemessage.txt
    feedback_dir: PathBuf,
    /// Accepted and ignored, as are the problem's validator flags
    #[arg(allow_negative_numbers = true)]
    extra: Vec<String>,

    /// How the answers write moves
    #[arg(long, value_enum, default_value_t = NotationName::Tiles)]
    notation: NotationName,
}

impl Check {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        match self {
            Self::Testlib(checker) => Ok(checker.run(settings)),
            Self::Kattis(validator) => Ok(validator.run(settings)),
            Self::Input(validator) => validator.run(settings),
        }
    }
}

impl Testlib {
    fn run(&self, settings: &Settings) -> Status {
        let ruling =
            rule(settings, self.notation, &self.input, self.answer.as_deref(), &self.output);
        let Some(path) = &self.report else { return ruling.announce() };
        let Ruling(outcome, message) = &ruling;
        let report = if self.appes.is_some() {
            let outcome =
                ["accepted", "wrong-answer", "presentation-error", "fail"][*outcome as usize];
            let result =
                format!(r#"<result outcome = "{outcome}">{}</result>"#, escape_xml(message));
            format!(r#"<?xml version="1.0" encoding="windows-1251"?>{result}"#)
        } else {
            message.clone()
        };
        files::write(path, report + "\n").map_or_else(Ruling::failure, |()| ruling).announce()
    }
}

impl Kattis {
    fn run(&self, settings: &Settings) -> Status {
        let ruling = rule(settings, self.notation, &self.input, Some(&self.answer), Path::new("-"));
        let written =
            files::write(&self.feedback_dir.join("judgemessage.txt"), format!("{}\n", ruling.1));
        match written.map_or_else(Ruling::failure, |()| ruling).announce() {
            Status::Done => Status::KattisAccepted,
            Status::CheckerFailed => Status::CheckerFailed,
            _ => Status::KattisRejected,
        }
    }
}

/// Whether a command line that did not parse was a judge's call.
pub fn was_called() -> bool {
    let mut from_check = std::env::args_os().skip_while(|word| word != "check").skip(1);
    from_check.next().is_some_and(|word| word != "input")
}

/// A judge would blame the usual status of a usage error on the contestant.
pub fn fail_usage(error: &clap::Error) -> Status {
    let message = error.to_string();
    let cause = message.trim_start_matches("error:").split("\n\n").next().unwrap_or_default();
    let cause = cause.split_whitespace().collect::<Vec<&str>>().join(" ");
    Ruling(Outcome::Failed, format!("{cause}; see --help")).announce()
}
