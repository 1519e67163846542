//! `slidebase check input`.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, bail, ensure};
use slidebase::{Board, Shape, Spelling};

use crate::quote::excerpt;
use crate::settings::Settings;
use crate::{Status, console};

/// Longer than any count or board.
const MAX_LINE: u64 = 64;

/// Validate a test file on stdin: the strict judge's format, and every board solvable
#[derive(clap::Args)]
#[command(after_help = "Example:
  slidebase sample --count 10 --format uva | slidebase check input

Exit status: 0 valid and 1 not, or with --kattis 42 and 43; 3 the validator's own failure")]
pub struct CheckInput {
    /// Exit as a Kattis input validator does
    #[arg(long)]
    kattis: bool,

    /// Accept Windows line ends too
    #[arg(long)]
    allow_crlf: bool,

    /// Accepted and ignored, as judges pass it
    #[arg(long, value_name = "T")]
    testset: Option<String>,
    /// Accepted and ignored, as judges pass it
    #[arg(long, value_name = "G")]
    group: Option<String>,
    /// Accepted and ignored, as are testlib's other flags for a validator
    #[arg(long = "testOverviewLogFileName", value_name = "F", aliases = ["testMarkupFileName", "testCase", "testCaseFileName"])]
    logs: Vec<String>,
    /// With --kattis, accepted and ignored, as are the problem's validator flags
    #[arg(requires = "kattis", allow_negative_numbers = true)]
    extra: Vec<String>,
}

impl CheckInput {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let mut lines =
            ExactLines { input: io::stdin().lock(), number: 0, allows_crlf: self.allow_crlf };
        let outcome = validate(&mut lines, settings, settings.known_shape()?);
        match outcome {
            Ok(count) => {
                console::remark(format_args!("ok {}", console::counted(count, "solvable board")))
            }
            Err(failure) if failure.is::<io::Error>() => {
                return Err(failure.context("cannot read stdin"));
            }
            Err(ref cause) => {
                console::remark(format_args!("FAIL stdin: line {}: {cause:#}", lines.number))
            }
        }
        Ok(match (self.kattis, outcome.is_ok()) {
            (false, valid) => Status::of_verdict(valid),
            (true, true) => Status::KattisAccepted,
            (true, false) => Status::KattisRejected,
        })
    }
}

struct ExactLines<R> {
    input: R,
    number: u64,
    allows_crlf: bool,
}

impl<R: BufRead> ExactLines<R> {
    /// The next line exactly as it stands, without its line feed.
    fn next(&mut self) -> Result<Option<String>> {
        self.number += 1;
        let mut bytes: Vec<u8> = Vec::new();
        if self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let mut line = String::from_utf8_lossy(&bytes).into_owned();
        if self.allows_crlf {
            line = line.replace("\r\n", "\n");
        }
        ensure!(
            !line.contains('\r'),
            "it has a carriage return; end lines with a line feed alone, or give --allow-crlf"
        );
        ensure!(line.pop() == Some('\n'), "it is too long, or has no line feed at its end");
        Ok(Some(line))
    }
}

/// The number of boards in a valid file.
fn validate(
    lines: &mut ExactLines<impl BufRead>,
    settings: &Settings,
    mut shape: Option<Shape>,
) -> Result<u64> {
    let first = lines.next()?.unwrap_or_default();
    let count = first.parse::<u64>().ok().filter(|&count| count > 0 && count.to_string() == first);
    let count =
        count.with_context(|| format!("expected a count from 1 up, found {}", excerpt(&first)))?;

    for boards in 0..count {
        let line = lines.next()?;
        let line = line
            .with_context(|| format!("the count says {count}, but the boards number {boards}"))?;
        let (board, _) = Board::read(&line, shape)?;
        let puzzle = settings.puzzle_of(Some(*shape.insert(board.shape())))?;
        let spellings: &[Spelling] = match board.shape() {
            Shape::UVA => &[Spelling::Letters],
            _ => &[Spelling::Rows, Spelling::Numbers, Spelling::Digits, Spelling::Letters],
        };
        if !spellings.iter().any(|spelling| spelling.board(&board) == line) {
            bail!("found {}; write exactly \"{board}\"", excerpt(&line));
        }
        ensure!(puzzle.is_solvable(&board), "{line} is unsolvable; swap any two of its tiles");
    }
    match lines.next()? {
        Some(line) => {
            bail!("found {} after the last of {count}; end the file there", excerpt(&line))
        }
        None => Ok(count),
    }
}
