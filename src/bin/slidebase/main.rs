//! The `slidebase` command, a front end that reads arguments and files, calls the library, and
//! prints what comes back.
//!
//! `main` parses the command line into a subcommand and the [`Settings`] that all subcommands
//! share. The subcommand's `run` returns the exit [`Status`], or an error that `main` explains.
//! `commands/` has a file or a folder for each subcommand, with everything that only that
//! subcommand needs. The other modules each serve several:
//!
//! | Module | Job |
//! |---|---|
//! | `settings` | The common options, and the puzzle, store and solver that they choose |
//! | `values` | Parsers for the values of options: times, ranges, regular expressions |
//! | `input_files` | Opening files and stdin, and reading the boards in them |
//! | `answers/` | Splitting another program's output into one answer per board |
//! | `output_files` | Writing files, without losing an input or leaving half a file |
//! | `board_style` | `--spell`: how boards are written for another program |
//! | `console`, `progress` | Results on stdout; notes, errors and the progress bar on stderr |
//! | `sanitize` | Making other people's text safe to print |
//! | `advice`, `hint` | What the user can do about an error, and about an unsolvable board |
//! | `signals` | Ctrl-C, and the signals that must not end the command |
//! | `process/` | Running another program within limits, for `audit` and `grade` |
//! | `languages/` | How programs are built and run, and what their tools' messages mean |
//! | `dialect/` | Talking to the solver under test, for `audit` and `grade` |

mod advice;
mod answers;
mod board_style;
mod commands;
mod console;
mod dialect;
mod hint;
mod input_files;
mod languages;
mod output_files;
mod process;
mod progress;
mod sanitize;
mod settings;
mod signals;
mod values;

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use settings::Settings;

/// How a run ended, which is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// A verdict against a table, a test file, a solver or a heuristic.
    Against = 1,
    /// Bad input, usage or I/O.
    Trouble = 2,
    // The judges' conventions give 1 and 2 their own meanings, and add these.
    CheckerFailed = 3,
    KattisAccepted = 42,
    KattisRejected = 43,
    /// The shell's status for a process that Ctrl-C ended.
    Interrupted = 130,
}

impl Status {
    fn of_verdict(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Against }
    }
}

/// A tablebase for sliding-tile puzzles: exact distances, shortest answers, and verdicts on other
/// people's answers, solvers and heuristics.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = "Examples:
  slidebase solve '4 1 8/7 3 6/0 5 2'
  slidebase distance BKLAIGFHEDCJ
  slidebase audit solver -- ./my-solver

Exit status: 0 done, 1 a verdict against, 2 bad input, usage or I/O")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: Settings,
}

fn main() -> ExitCode {
    // A write past `ulimit -f` then fails as any other does.
    #[cfg(unix)]
    signals::absorb(signal_hook::consts::SIGXFSZ);
    let run = |cli: Cli| cli.command.run(&cli.settings).unwrap_or_else(|error| fail(&error));
    let status = parse(std::env::args_os().collect()).map_or_else(|status| status, run);
    progress::clear();
    ExitCode::from(if signals::interrupted() { Status::Interrupted } else { status } as u8)
}

/// Parses the command line, or reports why it cannot and returns the exit status.
fn parse(words: Vec<OsString>) -> Result<Cli, Status> {
    let error = match Cli::try_parse_from(&words) {
        Err(error) => error,
        Ok(cli) => return Ok(cli),
    };
    // `recover` handles a checker's command line. Any other error is printed through `console`, so
    // that control characters in an argument cannot act on the terminal.
    commands::check::arguments::recover(words, &error).unwrap_or_else(|| {
        if !error.use_stderr() {
            error.exit();
        }
        console::remark(error.to_string().trim_end());
        Err(Status::Trouble)
    })
}

/// Reports an error, unless the reader has closed the pipe or the user has pressed Ctrl-C.
fn fail(error: &anyhow::Error) -> Status {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(ErrorKind::BrokenPipe) || signals::interrupted() {
        return Status::Done;
    }
    console::error(advice::explain(error));
    Status::Trouble
}
