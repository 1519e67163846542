//! The options that `audit solver` and `grade` share, and the audit that they set up.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use slidebase::{Accept, Solver, SolverAudit};

use crate::dialect::{Dialect, DialectOptions, Protocol};
use crate::input_files::{BoardFile, Rows};
use crate::process::{DEFAULT_MEMORY, Limits};
use crate::settings::{Settings, TimeLimit};
use crate::values::{self, DistanceRange, Seconds};

/// Everything that the options set up for testing a solver.
pub struct Setup {
    pub audit: SolverAudit,
    pub dialect: Dialect,
    /// Our own solver, which has the true distances.
    pub oracle: Solver,
}

#[derive(clap::Args)]
pub struct AuditOptions {
    #[command(flatten, next_help_heading = "Which boards")]
    boards: BoardOptions,

    #[command(flatten, next_help_heading = "How the solver talks")]
    pub dialect: DialectOptions,

    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitOptions,
}

#[derive(clap::Args)]
struct BoardOptions {
    /// The random boards to try, besides the sorted one, five at each distance and the hardest
    #[arg(long, value_name = "N", default_value_t = SolverAudit::DEFAULT_COUNT)]
    count: usize,

    /// The seed that draws them
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Try only boards at these distances [default: all, or above 12 cells 0..40 at most]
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
    /// The answers that pass [default: shortest]
    #[arg(long, value_name = "any|50|1.5x")]
    accept: Option<Accept>,

    /// The processor time that one run may take; on the clock it has ten times as long
    #[arg(long, value_name = "SECONDS", default_value_t = Seconds(SolverAudit::DEFAULT_TIMEOUT))]
    timeout: Seconds,

    /// The memory that each of its processes may use; 0 for no limit
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY, hide_short_help = true)]
    memory: u32,

    /// End the audit after this time, and report on what was covered
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_budget: Option<Duration>,

    /// Stop at the first finding
    #[arg(long)]
    fail_fast: bool,

    /// The most boards to sweep for a shallower counter-example
    #[arg(long, value_name = "N", default_value_t = SolverAudit::DEFAULT_SWEEP_BOARDS)]
    #[arg(hide_short_help = true)]
    sweep_boards: usize,

    #[arg(help = format!(
        "The most time to sweep for [default: {}, or {} for a class's feedback]",
        Seconds(SolverAudit::DEFAULT_SWEEP_TIME),
        Seconds(SolverAudit::GRADING_SWEEP_TIME),
    ))]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, hide_short_help = true)]
    sweep_time: Option<Duration>,

    #[command(flatten)]
    search: TimeLimit,
}

impl AuditOptions {
    pub fn input(&self) -> Option<&PathBuf> {
        self.boards.input.as_ref()
    }

    pub fn limits(&self) -> Limits {
        Limits { timeout: self.limits.timeout.0, memory_mib: self.limits.memory }
    }

    /// `takes_argument` says that the solver's command has `{board}`. `sweep_time` holds unless
    /// `--sweep-time` is given.
    pub fn set_up(
        &self,
        settings: &Settings,
        takes_argument: bool,
        sweep_time: Duration,
    ) -> Result<Setup> {
        let Self { boards, limits, .. } = self;
        let problem = settings.problem;
        let file = boards
            .input
            .as_ref()
            .map(|path| BoardFile::open(path, boards.rows.options(settings)?, settings))
            .transpose()?;
        let input = file.as_ref().map_or(settings.goal()?.spelling(), |file| file.spelling.clone());
        let puzzle = settings.puzzle_of(file.as_ref().map(|file| file.shape))?;
        let dialect =
            self.dialect.choose(puzzle, problem, &input, settings.blank(), takes_argument)?;
        let oracle = settings.verdict_solver(&puzzle, &limits.search);
        // A problem's limit on answers is fair only up to the distance that it promises. With
        // `--accept` the limit is the user's, and any board may be tried.
        let promise = problem.filter(|_| limits.accept.is_none());
        let mut audit = SolverAudit::default()
            .random(boards.count, boards.seed)
            .unsolvable(dialect.expects_unsolvable)
            .style(dialect.answers.clone(), dialect.style.spelling.clone())
            .accept(values::accept(limits.accept, problem))
            .fail_fast(limits.fail_fast)
            .sweep_budget(limits.sweep_boards, limits.sweep_time.unwrap_or(sweep_time));
        if let Some(range) = &boards.distance {
            audit = audit.distances(range.within(promise)?);
        }
        if let Some(budget) = limits.time_budget {
            audit = audit.time_budget(budget);
        }
        if let Some(file) = file {
            let name = file.name.clone();
            let given = file.boards()?;
            if let Some(problem) = promise {
                given.iter().try_for_each(|board| problem.admit(&oracle, board)).context(name)?;
            }
            audit = audit.boards(given);
        }
        if dialect.protocol == Protocol::Single {
            audit = audit.max_batch(1);
        }
        Ok(Setup { audit, dialect, oracle })
    }
}
