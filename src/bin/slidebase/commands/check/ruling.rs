//! The ruling on a contestant's whole output, whatever the judge's convention.

use std::fs::File;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use anyhow::{Context, Result, bail};
use slidebase::{Notation, Table, Verdict};

use crate::files::{self, BoardFile};
use crate::quote::printable;
use crate::settings::Settings;
use crate::sheet::Sheet;
use crate::values::NotationName;
use crate::{Status, advice, console};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Accepted,
    WrongAnswer,
    WrongFormat,
    /// The fault is ours or the jury's.
    Failed,
}

/// An outcome and its message.
pub struct Ruling(pub Outcome, pub String);

impl Ruling {
    pub fn failure(error: anyhow::Error) -> Self {
        Self(Outcome::Failed, advice::explain(&error))
    }

    /// Prints it as testlib does, and returns testlib's status.
    pub fn announce(&self) -> Status {
        let (prefix, status) = match self.0 {
            Outcome::Accepted => ("ok", Status::Done),
            Outcome::WrongAnswer => ("wrong answer", Status::Against),
            Outcome::WrongFormat => ("wrong output format", Status::Trouble),
            Outcome::Failed => ("FAIL", Status::CheckerFailed),
        };
        console::remark(format_args!("{prefix} {}", printable(&self.1)));
        status
    }
}

/// Judges `output`. Whatever else goes wrong, a panic included, is our failure.
pub fn rule(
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
            if !text.trim().is_empty() {
                let Ruling(outcome, message) = test.judge(&text)?;
                if outcome != Outcome::Accepted {
                    bail!("the jury's answer in {} is wrong: {message}", path.display());
                }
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
