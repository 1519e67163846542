//! `slidebase audit solver`: testing a program that solves boards.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use slidebase::SolverAudit;

use super::plan::{AuditOptions, Setup};
use crate::languages::Language;
use crate::process::Runner;
use crate::settings::Settings;
use crate::values::ReportFormat;
use crate::{Status, advice, console, output_files, signals};

/// Run a program on boards at every distance, and find the easiest that it gets wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase audit solver --shape 3x3 --notation blank -- python3 solver.py
  slidebase audit solver --problem uva10181 -- ./my-solver

Exit status: 0 no finding, 1 a finding, 2 bad usage or no verdict, 130 interrupted")]
pub struct AuditSolver {
    /// The solver; it reads stdin, or the file {}, or the argument {board}
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    #[command(flatten)]
    audit: AuditOptions,

    /// Let a crash, a time-out or garbled output cost only its own board
    #[arg(long, conflicts_with = "fail_fast", help_heading = "Limits")]
    keep_going: bool,

    /// Write the boards that it failed on to this file, as input
    #[arg(long, value_name = "FILE", help_heading = "The report")]
    save: Option<PathBuf>,

    /// Write a CSV row for each board to this file
    #[arg(long, value_name = "FILE", help_heading = "The report")]
    rows: Option<PathBuf>,

    /// Draw each metric against the distance in this file
    #[arg(long, value_name = "FILE", requires = "metric", help_heading = "The report")]
    svg: Option<PathBuf>,

    /// How to report
    #[arg(long, value_enum, default_value_t = ReportFormat::Text, help_heading = "The report")]
    format: ReportFormat,
}

impl AuditSolver {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        self.check_outputs()?;
        let takes_argument =
            self.command.iter().any(|word| word.to_string_lossy().contains("{board}"));
        let Setup { audit, dialect, oracle } =
            self.audit.set_up(settings, takes_argument, SolverAudit::DEFAULT_SWEEP_TIME)?;
        let runner = Runner::new()?;
        let program = runner.program_here(&self.command, self.audit.limits())?;
        let audit = audit.keep_going(self.keep_going);
        let mut report = audit.examine(&oracle, &settings.options(), |boards, left| {
            dialect.ask(&program, boards, left)
        })?;
        dialect.suggest(&mut report, &program, &oracle);

        let spelling = &dialect.style.spelling;
        console::print(match self.format {
            ReportFormat::Text => report.to_text_naming(dialect.notation, spelling, advice::flag),
            ReportFormat::Json => console::json_line(report.keys(dialect.notation, spelling))?,
        })?;
        if report.metric_names().len() < self.audit.dialect.metric.len() {
            settings.note("a --metric matched no number; check its pattern");
        }
        self.save.iter().try_for_each(|path| {
            output_files::write(path, dialect.list(&report.failed_boards()))
        })?;
        self.rows.iter().try_for_each(|path| output_files::write(path, report.to_csv(spelling)))?;
        self.svg.iter().try_for_each(|path| output_files::write(path, report.to_svg()))?;
        if report.passed() || report.has_finding() || signals::interrupted() {
            return Ok(Status::of_verdict(report.passed()));
        }
        ensure!(
            !report.has_undecided(),
            "some answers are undecided; raise --time-limit, or give --accept"
        );
        bail!("--time-budget ran out before a verdict; allow more time than a run may take")
    }

    /// Refuses an output that would overwrite another, the input, or a file in the solver's
    /// command.
    fn check_outputs(&self) -> Result<()> {
        let outputs = [&self.save, &self.rows, &self.svg, &self.audit.dialect.answer_file];
        let outputs: Vec<&PathBuf> = outputs.into_iter().flatten().collect();
        for (place, path) in outputs.iter().enumerate() {
            ensure!(
                !outputs[..place].contains(path),
                "{} is named for two outputs; give each its own file",
                path.display()
            );
            output_files::require_apart(path, self.audit.input())?;
            // The command may name the answer file, to tell the solver where to write.
            let is_answer_file = Some(*path) == self.audit.dialect.answer_file.as_ref();
            let words = self.command.iter().map(Path::new);
            output_files::require_apart(
                path,
                words.filter(|word| !is_answer_file || is_program(word)),
            )?;
        }
        self.rows.iter().try_for_each(|path| output_files::require_format(path, "csv"))?;
        self.svg.iter().try_for_each(|path| output_files::require_format(path, "svg"))
    }
}

/// Whether a word of a command names a source file or an executable.
fn is_program(word: &Path) -> bool {
    Language::of(word).is_some() || which::which(Path::new(".").join(word)).is_ok()
}
