//! `slidebase audit solver`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use slidebase::{Board, SolverAudit};

use crate::files::{BoardFile, Rows};
use crate::programs::child::{Limits, Program};
use crate::programs::dialect::{Dialect, DialectOptions, Protocol};
use crate::settings::Settings;
use crate::values::{self, DistanceRange, ReportFormat};
use crate::{Status, advice, console, output, signals};

/// Run a program on boards at every distance, and find the smallest that it gets wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase audit solver -- ./my-solver
  slidebase audit solver --shape 3x3 --protocol single --spell digits \\
      --answer length --answer-pattern 'in (\\d+) moves' -- python3 solver.py

Exit status: 0 no finding, 1 a finding, 2 bad usage or no answer in time, 130 interrupted")]
pub struct AuditSolver {
    /// The solver; it reads stdin, or the file that {} stands for
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    #[command(flatten, next_help_heading = "Which boards")]
    boards: BoardOptions,

    #[command(flatten, next_help_heading = "How the solver talks")]
    dialect: DialectOptions,

    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitOptions,

    /// Write the boards that it failed on to this file, as input
    #[arg(long, value_name = "FILE", help_heading = "The report")]
    save: Option<PathBuf>,

    /// How to report
    #[arg(long, value_enum, default_value_t = ReportFormat::Text, help_heading = "The report")]
    format: ReportFormat,
}

#[derive(clap::Args)]
struct BoardOptions {
    /// The random boards to try, besides the sorted one, five at each distance and the hardest
    #[arg(long, value_name = "N", default_value_t = 2000)]
    count: usize,

    /// The seed that draws them
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Try only boards at these distances [default: all, or to about 40 above 12 cells]
    #[arg(long, value_name = "D|A..B|max")]
    distance: Option<DistanceRange>,

    /// Try the boards in this file instead
    #[arg(long, short, value_name = "FILE", conflicts_with = "count")]
    input: Option<PathBuf>,

    #[command(flatten)]
    rows: Rows,
}

#[derive(clap::Args)]
struct LimitOptions {
    /// The time that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    timeout: Duration,

    /// The memory that each of its processes may use; 0 for no limit
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory: u32,

    /// End the audit after this time, and report on what was covered
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_budget: Option<Duration>,

    /// Stop at the first finding
    #[arg(long)]
    fail_fast: bool,

    /// The most boards to sweep for a shallower counter-example
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    sweep_boards: usize,

    /// The most time to sweep for
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = values::seconds)]
    sweep_time: Duration,
}

impl AuditSolver {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let (BoardOptions { input, rows, .. }, limits) = (&self.boards, &self.limits);
        if let Some(path) = &self.save {
            output::require_apart(
                path,
                input.as_deref().into_iter().chain(self.command.iter().map(Path::new)),
            )?;
        }
        let shape = settings.known_shape()?;
        let file = input.as_ref().map(|path| BoardFile::open(path, shape, rows)).transpose()?;
        let puzzle = settings.puzzle_of(file.as_ref().map(|file| file.shape))?;
        let dialect = self.dialect.choose(puzzle)?;
        let audit = self.plan(file, &dialect)?;

        let program = Program::new(
            &self.command,
            Limits { timeout: limits.timeout, memory_mib: limits.memory },
        )?;
        let report =
            audit.examine(&settings.solver(&puzzle), &settings.options(), |boards, left| {
                dialect.ask(&program, boards, left)
            })?;

        console::print(match self.format {
            ReportFormat::Text => {
                report.to_text_naming(dialect.notation, dialect.style.spelling, advice::flag)
            }
            ReportFormat::Json => report.to_json(dialect.notation, dialect.style.spelling) + "\n",
        })?;
        if let Some(path) = &self.save {
            output::write(path, dialect.list(&report.failed_boards()))?;
        }
        if !report.passed() && !report.has_finding() && !signals::interrupted() {
            bail!("--time-budget ran out before a verdict; allow more time than --timeout");
        }
        Ok(Status::of_verdict(report.passed()))
    }

    fn plan(&self, file: Option<BoardFile>, dialect: &Dialect) -> Result<SolverAudit> {
        let (boards, limits) = (&self.boards, &self.limits);
        let mut audit = SolverAudit::default()
            .random(boards.count, boards.seed)
            .unsolvable(dialect.expects_unsolvable)
            .style(dialect.answers.clone(), dialect.style.spelling)
            .fail_fast(limits.fail_fast)
            .sweep_budget(limits.sweep_boards, limits.sweep_time);
        if let Some(DistanceRange(range)) = &boards.distance {
            audit = audit.distances(range.clone());
        }
        if let Some(budget) = limits.time_budget {
            audit = audit.time_budget(budget);
        }
        if let Some(file) = file {
            audit = audit.boards(file.map(|entry| Ok(entry?.0)).collect::<Result<Vec<Board>>>()?);
        }
        Ok(if dialect.protocol == Protocol::Single { audit.max_batch(1) } else { audit })
    }
}
