//! The `slidebase` command.

mod advice;
mod chart;
mod commands;
mod console;
mod files;
mod progress;
mod query;
mod quote;
mod settings;
mod sheet;
mod values;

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
  slidebase solve BKLAIGFHEDCJ
  slidebase distance '4 1 8/7 3 6/0 5 2'
  slidebase audit solver -- ./my-solver

Exit status: 0 done, 1 a verdict against, 2 bad input, usage or I/O")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: Settings,
}

fn main() -> ExitCode {
    let status = match Cli::try_parse() {
        Ok(cli) => cli.command.run(&cli.settings).unwrap_or_else(|error| fail(&error)),
        Err(error) if error.use_stderr() && commands::check::was_called() => {
            commands::check::fail_usage(&error)
        }
        Err(error) => error.exit(),
    };
    progress::clear();
    ExitCode::from(status as u8)
}

fn fail(error: &anyhow::Error) -> Status {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(ErrorKind::BrokenPipe) {
        return Status::Done;
    }
    console::error(advice::explain(error));
    Status::Trouble
}
