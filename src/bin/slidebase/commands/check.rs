//! `slidebase check`: special judges in the conventions of testlib and Kattis.

use std::fs::File;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use slidebase::{Notation, Table, Verdict};

use super::check_input::CheckInput;
use crate::chart::escape_xml;
use crate::files::{self, BoardFile};
use crate::settings::Settings;
use crate::sheet::Sheet;
use crate::values::NotationName;
use crate::{Status, console};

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Accepted,
    WrongAnswer,
    WrongFormat,
    /// The fault is ours or the jury's.
    Failed,
}

struct Ruling(Outcome, String);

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

impl Ruling {
    fn failure(error: anyhow::Error) -> Self {
        Self(Outcome::Failed, format!("{error:#}"))
    }

    /// Prints it as testlib does, and returns testlib's status.
    fn announce(&self) -> Status {
        let (prefix, status) = match self.0 {
            Outcome::Accepted => ("ok", Status::Done),
            Outcome::WrongAnswer => ("wrong answer", Status::Against),
            Outcome::WrongFormat => ("wrong output format", Status::Trouble),
            Outcome::Failed => ("FAIL", Status::CheckerFailed),
        };
        console::remark(format_args!("{prefix} {}", console::printable(&self.1)));
        status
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

/// Judges `output`. Whatever else goes wrong, a panic included, is our failure.
fn rule(
    settings: &Settings,
    notation: NotationName,
    input: &Path,
    jury: Option<&Path>,
    output: &Path,
) -> Ruling {
    let judge = || -> Result<Ruling> {
        let test = Test::load(&settings.silenced(), notation, input)?;
        if let Some(path) = jury {
            let text = File::open(path).map_err(Into::into).and_then(files::read_text);
            let text = text.with_context(|| format!("cannot read {}", path.display()))?;
            match test.judge(&text)? {
                Ruling(outcome, message)
                    if outcome != Outcome::Accepted && !text.trim().is_empty() =>
                {
                    bail!("the jury's answer in {} is wrong: {message}", path.display())
                }
                _ => {}
            }
        }
        match files::open(output).and_then(files::read_text) {
            Ok(text) => test.judge(&text),
            Err(error) => {
                Ok(Ruling(Outcome::WrongFormat, format!("no readable output: {error:#}")))
            }
        }
    };
    panic::set_hook(Box::new(|_| ()));
    let ruling = panic::catch_unwind(AssertUnwindSafe(judge))
        .unwrap_or_else(|_| bail!("the checker panicked"));
    ruling.unwrap_or_else(Ruling::failure)
}

/// The boards of one test, and the table that judges answers to them.
struct Test {
    file: BoardFile,
    table: Table,
    notation: Notation,
}

impl Test {
    fn load(settings: &Settings, notation: NotationName, input: &Path) -> Result<Self> {
        let file = BoardFile::read(input, settings.known_shape()?)?;
        let puzzle = settings.puzzle_of(file.shape())?;
        Ok(Self {
            notation: notation.for_shape(puzzle.shape())?,
            table: settings.table(&puzzle)?,
            file,
        })
    }

    fn judge(&self, output: &str) -> Result<Ruling> {
        let (boards, goal) = (&self.file.boards, self.table.puzzle().goal());
        let sheet = if self.file.is_judge_file || Sheet::has_headings(output) {
            Sheet::under_headings(output, boards.len())
        } else {
            Sheet::by_line(output, &boards.iter().map(|board| board == goal).collect::<Vec<bool>>())
        };
        for (case, text) in sheet.answers.iter().enumerate() {
            let (board, spelling) = (&boards[case], self.file.spellings[case]);
            let verdict =
                self.table.judge(board, &self.notation.read(text, board.shape(), spelling))?;
            let outcome = match verdict {
                Verdict::Optimal => continue,
                Verdict::Unreadable { .. } => Outcome::WrongFormat,
                _ => Outcome::WrongAnswer,
            };
            let (board, cause) = (spelling.board(board), verdict.describe(self.notation, spelling));
            return Ok(Ruling(outcome, format!("case {} ({board}): {cause}", case + 1)));
        }
        Ok(match sheet.flaw {
            Some(flaw) => Ruling(Outcome::WrongFormat, flaw),
            None => Ruling(
                Outcome::Accepted,
                format!("{}, all optimal", console::counted(boards.len() as u64, "case")),
            ),
        })
    }
}
