//! `slidebase audit heuristic`.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail};
use slidebase::{Board, Coverage, HeuristicReport, LinearConflict, Manhattan, Misplaced, Spelling};

use super::child::Program;
use super::heuristic_findings::Findings;
use crate::quote::excerpt;
use crate::settings::Settings;
use crate::sheet::filled_lines;
use crate::values::{self, ReportFormat, SpellingName};
use crate::{Status, console, files};

/// A command is asked about every board where there are at most this many.
const ALWAYS_EXHAUSTIVE: u64 = 2_000_000;

/// Check that a heuristic is admissible and consistent, and measure its error
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("heuristic").required(true))]
#[command(after_help = "Examples:
  slidebase audit heuristic linear-conflict
  slidebase audit heuristic --shape 3x3 --spell digits -- python3 estimate.py

Exit status: 0 no finding, 1 a finding, 2 bad usage or a command that fails")]
pub struct AuditHeuristic {
    /// A built-in heuristic, which is checked on every board
    #[arg(value_enum, group = "heuristic")]
    name: Option<Name>,

    /// Ask the command about every board, even where there are over two million
    #[arg(long)]
    exhaustive: bool,

    /// Otherwise, the boards to sample at each distance
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    per_distance: u32,

    /// The seed that draws them
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How to write boards [default: letters for 3x2x2, else numbers]
    #[arg(long, value_enum)]
    spell: Option<SpellingName>,

    /// The time that one run, of up to 100,000 boards, may take
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = values::seconds)]
    timeout: Duration,

    /// The memory that each of its processes may take; 0 for no limit
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory: u32,

    /// How to report
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,

    /// A program that reads a board a line, from stdin or {}, and prints a number a line
    #[arg(last = true, group = "heuristic")]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    Manhattan,
    Misplaced,
    LinearConflict,
}

impl AuditHeuristic {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let puzzle = settings.puzzle()?;
        let spelling = SpellingName::choose(self.spell, puzzle.shape(), Spelling::Numbers)?;
        let report = self.audit(settings, spelling)?;
        let findings = Findings { report: &report, puzzle, spelling: spelling.on_one_line() };
        console::print(match self.format {
            ReportFormat::Text => findings.text(),
            ReportFormat::Json => format!("{}\n", findings.json()),
        })?;
        Ok(Status::of_verdict(report.overestimate.is_none() && report.inconsistency.is_none()))
    }

    fn audit(&self, settings: &Settings, spelling: Spelling) -> Result<HeuristicReport> {
        let (exact, options) = (settings.distances()?, &settings.options());
        let puzzle = exact.puzzle();
        Ok(match self.name {
            Some(Name::Manhattan) => exact.audit_heuristic(&Manhattan::new(puzzle), options)?,
            Some(Name::Misplaced) => exact.audit_heuristic(&Misplaced::new(puzzle), options)?,
            Some(Name::LinearConflict) => {
                exact.audit_heuristic(&LinearConflict::new(puzzle), options)?
            }
            None => {
                let program = Program::new(&self.command, self.timeout, self.memory)?;
                let coverage = if self.exhaustive
                    || puzzle.shape().solvable_boards() <= ALWAYS_EXHAUSTIVE
                {
                    Coverage::Exhaustive
                } else {
                    Coverage::Sample { per_distance: self.per_distance as usize, seed: self.seed }
                };
                exact.audit_heuristic_batches(coverage, options, |boards| {
                    ask(&program, boards, spelling)
                })?
            }
        })
    }
}

fn ask(program: &Program<'_>, boards: &[Board], spelling: Spelling) -> Result<Vec<f64>> {
    let run = program.run(files::board_list(None, boards, spelling))?;
    let estimates = filled_lines(&run.output).map(|line| line.parse().map_err(|_| line));
    let fault = match (&run.failure, estimates.collect::<Result<Vec<f64>, &str>>()) {
        (Some(failure), _) => failure.to_string(),
        (None, Err(line)) => format!("printed {}", excerpt(line)),
        (None, Ok(numbers)) if numbers.len() == boards.len() => return Ok(numbers),
        (None, Ok(numbers)) => {
            format!("printed {} numbers for {} boards", numbers.len(), boards.len())
        }
    };
    let transcript = run.transcript();
    bail!(
        "the command {fault}; it must read a board a line and print a number a line\n{}",
        transcript.trim_end()
    )
}
