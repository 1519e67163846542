//! `slidebase audit solver`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use slidebase::{Board, Failure, Puzzle, Shape, SolverAudit, Spelling};

use super::child::{Program, Run};
use super::dialect::{AnswerKind, Dialect, Protocol};
use super::solver_findings::Findings;
use crate::files::{self, BoardFile};
use crate::settings::Settings;
use crate::values::{self, DistanceRange, NotationName, ReportFormat, SpellingName};
use crate::{Status, console};

/// Run a program on boards at every distance, and find the smallest that it gets wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase audit solver -- ./my-solver
  slidebase audit solver --shape 3x3 --goal spiral --protocol single --spell digits \\
      --answer length -- python3 solver.py

Exit status: 0 no finding, 1 a finding, 2 bad usage")]
pub struct AuditSolver {
    /// The random boards to try, besides the sorted one, five at each distance and the hardest
    #[arg(long, value_name = "N", default_value_t = 2000)]
    count: usize,

    /// The seed that draws them
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Try only boards at these distances
    #[arg(long, value_name = "D|A..B|max")]
    distance: Option<DistanceRange>,

    /// Try the boards in this file instead
    #[arg(long, short, value_name = "FILE", conflicts_with = "count")]
    input: Option<PathBuf>,

    /// How to talk to it [default: uva for 3x2x2, else lines]
    #[arg(long, value_enum)]
    protocol: Option<Protocol>,

    /// How to write boards [default: letters for 3x2x2, else numbers]
    #[arg(long, value_enum)]
    spell: Option<SpellingName>,

    /// What comes back
    #[arg(long, value_enum, default_value_t = AnswerKind::Moves)]
    answer: AnswerKind,

    /// How it writes moves
    #[arg(long, value_enum, default_value_t = NotationName::Tiles)]
    notation: NotationName,

    /// Mix in unsolvable boards, whose answer must hold these words
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expect_unsolvable: Option<String>,

    /// The time that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    timeout: Duration,

    /// The memory that each of its processes may take; 0 for no limit
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory: u32,

    /// The most boards to sweep for a shallower counter-example
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    sweep_boards: usize,

    /// The most time to sweep for
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = values::seconds)]
    sweep_time: Duration,

    /// Write the boards that it failed on to this file, as input
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// How to report
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    format: ReportFormat,

    /// The solver; it reads stdin, or the file that {} stands for
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl AuditSolver {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let shape = settings.known_shape()?;
        let file = self.input.as_ref().map(|path| BoardFile::read(path, shape)).transpose()?;
        let puzzle = settings.puzzle_of(file.as_ref().and_then(BoardFile::shape))?;
        let shape = puzzle.shape();
        ensure!(
            shape.is_small() || file.is_some(),
            "choosing boards by distance stops at 12 cells; give boards for {shape} with --input"
        );
        let dialect = self.dialect(puzzle)?;
        let program = Program::new(&self.command, self.timeout, self.memory)?;
        let table = settings.table(&puzzle)?;

        let distances =
            self.distance.unwrap_or(DistanceRange::ALL).up_to(table.greatest_distance());
        let mut audit = SolverAudit::default()
            .random(self.count, self.seed)
            .distances(distances)
            .unsolvable(self.expect_unsolvable.is_some())
            .sweep_budget(self.sweep_boards, self.sweep_time);
        if let Some(file) = file {
            audit = audit.boards(file.boards);
        }
        if dialect.protocol == Protocol::Single {
            audit = audit.max_batch(1);
        }
        let (mut last_run, mut last_failed_run) = (Run::default(), Run::default());
        let report = audit.run(&table, &settings.options(), |boards| {
            let run = program.run(dialect.question(boards));
            last_run = run.map_err(|error| Failure::Aborted(format!("{error:#}")))?;
            let answers = last_run
                .failure
                .clone()
                .map_or_else(|| dialect.answers(boards, &last_run.output), Err);
            answers.inspect_err(|_| last_failed_run = last_run.clone())
        })?;

        let Dialect { notation, spelling, .. } = dialect;
        let findings = Findings {
            report: &report,
            table: &table,
            notation,
            spelling,
            last_run,
            last_failed_run,
        };
        console::print(match self.format {
            ReportFormat::Text => findings.text()?,
            ReportFormat::Json => format!("{}\n", findings.json()?),
        })?;
        if let Some(path) = &self.save {
            let wrong = report.mistakes.iter().map(|mistake| &mistake.board);
            let broken = report.breakdown.iter().flat_map(|breakdown| &breakdown.boards);
            files::write(
                path,
                dialect.list(&wrong.chain(broken).copied().collect::<Vec<Board>>()),
            )?;
        }
        Ok(Status::of_verdict(report.passed()))
    }

    fn dialect(&self, puzzle: Puzzle) -> Result<Dialect> {
        let shape = puzzle.shape();
        let usual = if shape == Shape::UVA { Protocol::Uva } else { Protocol::Lines };
        let unsolvable =
            self.expect_unsolvable.as_deref().unwrap_or("unsolvable").trim().to_lowercase();
        ensure!(
            !unsolvable.is_empty(),
            "--expect-unsolvable needs the words that the solver prints"
        );
        Ok(Dialect {
            puzzle,
            protocol: self.protocol.unwrap_or(usual),
            spelling: SpellingName::choose(self.spell, shape, Spelling::Numbers)?,
            notation: self.notation.for_shape(shape)?,
            kind: self.answer,
            unsolvable,
        })
    }
}
