//! `slidebase grade`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use slidebase::{Board, Failure, Grades, Run, SolverReport, Stop, Transcript};
use tempfile::TempDir;

use crate::programs::child::Program;
use crate::programs::dialect::Dialect;
use crate::programs::plan::AuditOptions;
use crate::programs::submission::{self, Recipes};
use crate::programs::suggest::suggest;
use crate::settings::Settings;
use crate::{Status, advice, console, output, signals};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase grade --problem poj1077 --count 50 class/
  slidebase grade --shape 3x3 --build 'c=cc -O2 -o {output} {program}' --feedback out/ class/

Exit status: 0 all are graded, 2 bad usage, 130 interrupted")]
pub struct Grade {
    /// Programs, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    recipes: Recipes,

    /// Write each one's full report into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// How to print the table
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    audit: AuditOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

/// A submission's name, and its program or why there is none.
type Entrant = (String, Result<(Program, TempDir), String>);

impl Grade {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let files = submission::list(&self.paths)?;
        self.recipes.check()?;
        // Only feedback shows the smallest counter-example, so only that is worth a sweep.
        let sweep_time = Duration::from_secs(if self.feedback.is_some() { 3 } else { 0 });
        let (audit, dialect, solver) =
            self.audit.plan(settings, self.recipes.take_argument(), sweep_time)?;
        if let Some(dir) = &self.feedback {
            fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
        }
        let entrants =
            files.iter().take_while(|_| !signals::interrupted()).map(|(name, file)| -> Entrant {
                (
                    name.clone(),
                    self.recipes
                        .prepare(file, self.audit.limits())
                        .map_err(|error| advice::explain(&error)),
                )
            });
        let mut grades = Grades::default();
        let graded = audit.keep_going(true).examine_each(
            &solver,
            &settings.options(),
            entrants,
            |entrant, boards, left| run(entrant, &dialect, boards, left),
            |(name, program), mut report: SolverReport| {
                if report.stopped == Some(Stop::Interrupt) || signals::interrupted() {
                    return Ok(());
                }
                let notation = dialect.notation;
                let spelling = dialect.style.spelling;
                grades.add(&name, &report, notation, spelling);
                let Some(dir) = &self.feedback else { return Ok(()) };
                let path = dir.join(format!("{}.txt", name.replace(['/', '\\'], "_")));
                output::require_apart(
                    &path,
                    files.iter().map(|(_, file)| file).chain(self.audit.input()),
                )?;
                output::write(
                    &path,
                    program.map_or_else(
                        |cause| cause + "\n",
                        |(program, _folder)| {
                            suggest(&mut report, &dialect, &program, &solver);
                            report.to_text_naming(notation, spelling, advice::flag)
                        },
                    ),
                )
            },
        );
        if graded.is_ok() || signals::interrupted() {
            console::print(match self.format {
                Format::Text => grades.to_text(),
                Format::Csv => grades.to_csv(),
                Format::Json => {
                    grades.keys().iter().map(console::json_line).collect::<Result<String>>()?
                }
            })?;
        }
        graded.map(|()| Status::Done)
    }
}

/// A program that cannot start has failed, and the others are graded all the same.
fn run((_, program): &mut Entrant, dialect: &Dialect, boards: &[Board], left: Duration) -> Run {
    let cannot_run =
        |cause: &str| Failure::CannotRun(cause.lines().next().unwrap_or_default().to_owned());
    let (replies, transcript) = match program {
        Ok((program, _)) => dialect.replies(program, boards, left),
        Err(cause) => (Err(cannot_run(cause)), Transcript::default()),
    };
    Run::new(
        replies.map_err(|failure| {
            if let Failure::Aborted(cause) = &failure { cannot_run(cause) } else { failure }
        }),
        transcript,
    )
}
