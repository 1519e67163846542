//! `slidebase audit heuristic`: testing a built-in heuristic, or a program that prints estimates.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use slidebase::{Board, HeuristicAudit, Spelling};

use crate::board_style::{Style, StyleOptions};
use crate::input_files::{BoardFile, Rows};
use crate::process::{DEFAULT_MEMORY, Ended, Input, Limits, Program, Runner};
use crate::sanitize::excerpt;
use crate::settings::{Settings, TimeLimit};
use crate::values::{self, ReportFormat};
use crate::{Status, console};

/// Check that a heuristic is admissible and consistent, and measure its error
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("heuristic").required(true))]
#[command(after_help = "Examples:
  slidebase audit heuristic linear-conflict
  slidebase audit heuristic --shape 3x3 --spell digits -- python3 estimate.py

Exit status: 0 no finding, 1 a finding, 2 bad usage or a command that fails")]
pub struct AuditHeuristic {
    /// A built-in heuristic, which is checked on every board up to 12 cells
    #[arg(group = "heuristic", value_parser = ["manhattan", "misplaced", "linear-conflict"])]
    name: Option<String>,

    /// Check only the boards in this file
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["count", "exhaustive", "per_distance"])]
    input: Option<PathBuf>,

    #[command(flatten)]
    rows: Rows,

    #[arg(help = format!(
        "The uniformly random boards to check; up to 12 cells, only those [default: {} above 12 cells]",
        HeuristicAudit::DEFAULT_COUNT,
    ))]
    #[arg(long, value_name = "N", conflicts_with = "exhaustive")]
    count: Option<usize>,

    #[command(flatten)]
    limit: TimeLimit,

    /// Ask the command about every board, even where there are over two million; for up to 12 cells
    #[arg(long)]
    exhaustive: bool,

    /// Otherwise, the boards to sample at each distance
    #[arg(long, value_name = "N", default_value_t = HeuristicAudit::DEFAULT_PER_DISTANCE as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    per_distance: u32,

    /// The seed that draws them
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    style: StyleOptions,

    /// The processor time that one run, of up to 100,000 boards, may take
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = values::seconds)]
    timeout: Duration,

    /// The memory that each of its processes may use; 0 for no limit
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY)]
    memory: u32,

    /// How to report
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,

    /// A program that reads a board a line, from stdin or {}, and prints a number a line
    #[arg(last = true, group = "heuristic")]
    command: Vec<OsString>,
}

impl AuditHeuristic {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let file = self
            .input
            .as_ref()
            .map(|path| BoardFile::open(path, self.rows.options(settings)?, settings))
            .transpose()?;
        let input = file.as_ref().map_or(settings.goal()?.spelling(), |file| file.spelling.clone());
        let puzzle = settings.puzzle_of(file.as_ref().map(|file| file.shape))?;
        let style =
            self.style.choose(puzzle.shape(), &Spelling::Numbers, &input, settings.blank())?;
        let oracle = settings.verdict_solver(&puzzle, &self.limit);
        let mut audit = HeuristicAudit::default()
            .sample(self.per_distance as usize, self.seed)
            .exhaustive(self.exhaustive);
        if let Some(count) = self.count {
            audit = audit.count(count);
        }
        if let Some(file) = file {
            audit = audit.boards(file.boards()?);
        }
        let report = match &self.name {
            Some(name) => audit.run_named(name, &oracle, &settings.options())?,
            None => {
                let runner = Runner::new()?;
                let limits = Limits { timeout: self.timeout, memory_mib: self.memory };
                let program = runner.program_here(&self.command, limits)?;
                audit.run(&oracle, &settings.options(), |boards| ask(&program, boards, &style))?
            }
        };
        console::print(match self.format {
            ReportFormat::Text => report.to_text(&style.spelling),
            ReportFormat::Json => console::json_line(report.keys(&style.spelling))?,
        })?;
        Ok(Status::of_verdict(report.passed()))
    }
}

/// Runs the program once, and returns its estimate for each board.
fn ask(program: &Program<'_>, boards: &[Board], style: &Style) -> Result<Vec<f64>> {
    let input = Input { text: style.list(boards), ..Input::default() };
    let Ended { transcript, failure, .. } = program.run(input, Duration::MAX)?;
    let lines = transcript.received.lines().map(str::trim).filter(|line| !line.is_empty());
    let numbers: Result<Vec<f64>, &str> =
        lines.map(|line| line.parse().map_err(|_| line)).collect();
    let fault = match (failure, numbers) {
        (Some(failure), _) => failure.to_string(),
        (None, Err(line)) => format!("printed {}", excerpt(line)),
        (None, Ok(numbers)) if numbers.len() == boards.len() => return Ok(numbers),
        (None, Ok(numbers)) => {
            format!("printed {} numbers for {} boards", numbers.len(), boards.len())
        }
    };
    let transcript = transcript.to_string();
    bail!(
        "the command {fault}; it must read a board a line and print a number a line\n{}",
        transcript.trim_end()
    )
}
