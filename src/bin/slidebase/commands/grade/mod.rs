//! `slidebase grade`: building each submission of a class, and auditing all on the same boards.
//!
//! ```text
//! list the submissions                                   roster.rs, flat_export.rs, submission.rs
//! for each one
//!     copy it to a private folder                        workspace.rs
//!     find the file to run                               entry.rs
//!     build it, by the teacher's rule or as usual        workshop.rs, rule.rs, templates.rs
//!     audit it, print its row, and write its report      feedback.rs
//! ```

mod entry;
mod feedback;
mod flat_export;
mod recipes;
mod roster;
mod rule;
mod submission;
mod templates;
mod workshop;
mod workspace;

use feedback::{Feedback, Report};
use recipes::Recipes;
use roster::Roster;
use submission::Submission;
use workshop::{Prepared, Ready, Workshop};

use std::cell::LazyCell;
use std::path::{Component, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use slidebase::text::RowFormat;
use slidebase::verify::{Examiner, Failure, SolverReport};
use slidebase::{Grades, Run, Solver, SolverAudit, Transcript};

use super::audit::plan::{AuditOptions, Setup};
use crate::console::{self, counted};
use crate::dialect::Dialect;
use crate::languages::messages;
use crate::process::Runner;
use crate::settings::{HelpOrder, Settings};
use crate::{Status, advice, output_files, signals, values};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase grade --shape 3x3 --count 50 --feedback notes class/
  slidebase grade --problem poj1077 --with Driver.java --main Driver class/

Exit status: 0 every row has a score, 2 one has none or bad usage, 130 interrupted")]
#[command(list_shape_and_goal_first())]
pub struct Grade {
    /// The class's folder, in which each file or sub-folder is one submission; or single files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Grade only the submission with this name
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,

    #[command(flatten)]
    recipes: Recipes,

    /// Write each one's full report into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    /// Draw every program's nodes, or else its first metric, against the distance in this file
    #[arg(long, value_name = "FILE", requires = "metric")]
    svg: Option<PathBuf>,

    /// How to print the table
    #[arg(long, default_value = "text", value_parser = values::variant::<RowFormat>())]
    format: RowFormat,

    #[command(flatten)]
    audit: AuditOptions,
}

/// Builds and audits one submission after another.
struct Grader<'a> {
    workshop: Workshop<'a>,
    dialect: &'a Dialect,
    oracle: &'a Solver,
}

impl Grade {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        self.check(settings)?;
        // Only the feedback shows the shallowest counter-example, so only that is worth a sweep.
        let sweep_time =
            if self.feedback.is_some() { SolverAudit::GRADING_SWEEP_TIME } else { Duration::ZERO };
        let Setup { audit, dialect, oracle } =
            self.audit.set_up(settings, self.recipes.take_argument(), sweep_time)?;
        let audit = audit.keep_going(true);
        let own = self.recipes.with.iter().chain(self.audit.input()).chain(&self.svg);
        let class = Roster::without(own, self.feedback.as_deref()).list(&self.paths)?;
        self.recipes.check(&class)?;
        let submissions = self.chosen(&class)?;
        let mut feedback = self.feedback.as_deref().map(Feedback::new).transpose()?;
        self.require_outputs_apart(&class, &submissions, feedback.as_ref())?;

        let names = submissions.iter().map(|submission| submission.name.as_str());
        let metrics = self.audit.dialect.metric.iter().map(|metric| metric.name.as_str());
        let mut grades = Grades::new(&audit, names, metrics);
        let runner = Runner::new()?;
        let workshop = Workshop::new(&self.recipes, &runner, self.audit.limits());
        let mut grader = Grader { workshop, dialect: &dialect, oracle: &oracle };
        audit.on_same_boards(&oracle, &settings.options(), |examiner| {
            console::print(grades.heading(self.format))?;
            for submission in &submissions {
                let graded = grader.grade(submission, examiner);
                if signals::interrupted() {
                    break;
                }
                let name = &submission.name;
                let (told, notes) = match graded {
                    Ok((report, told)) => {
                        grades.add(name, &report);
                        (told, report.advice(advice::flag))
                    }
                    Err(error) => {
                        let cause = advice::explain(&error);
                        grades.add_ungraded(name, &cause);
                        console::error(format_args!("{name} is not graded: {cause}"));
                        (
                            Report { heading: format!("not graded: {cause}"), body: String::new() },
                            Vec::new(),
                        )
                    }
                };
                console::print(grades.last_row(self.format))?;
                notes.iter().for_each(|note| settings.note(format_args!("{name}: {note}")));
                if let Some(feedback) = &mut feedback {
                    feedback.write(submission, &told);
                }
            }
            anyhow::Ok(())
        })?;
        if let Some(path) = &self.svg {
            output_files::write(path, grades.to_svg())?;
        }
        conclude(&grades, feedback.as_ref(), settings)
    }

    fn check(&self, settings: &Settings) -> Result<()> {
        ensure!(
            settings.known_shape()?.is_some() || self.audit.input().is_some(),
            "say which puzzle the class solves: give --shape, as in --shape 3x3, or --problem or --input"
        );
        let mut parts = self.audit.dialect.answer_file.iter().flat_map(|name| name.components());
        ensure!(
            parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir)),
            "--answer-file must be a name within each submission's folder, such as output.txt"
        );
        self.svg.iter().try_for_each(|path| output_files::require_format(path, "svg"))
    }

    /// The submissions that `--only` names, or else all.
    fn chosen<'a>(&self, class: &'a [Submission]) -> Result<Vec<&'a Submission>> {
        for name in &self.only {
            ensure!(
                class.iter().any(|submission| submission.name == *name),
                "no submission is named {name}; give --only a name as the table has it"
            );
        }
        Ok(class
            .iter()
            .filter(|one| self.only.is_empty() || self.only.contains(&one.name))
            .collect())
    }

    /// Refuses a report or a chart that would replace an input, or anything that was handed in.
    fn require_outputs_apart(
        &self,
        class: &[Submission],
        chosen: &[&Submission],
        feedback: Option<&Feedback>,
    ) -> Result<()> {
        let reports = feedback.iter().flat_map(|folder| chosen.iter().map(|one| folder.path(one)));
        let outputs = reports.chain(self.svg.clone());
        let mut replaced = outputs.filter(|path| path.exists() && !feedback::is_report(path));
        let handed_in = class.iter().flat_map(|one| &one.parts).map(|part| &part.path);
        let inputs = self.recipes.with.iter().chain(self.audit.input()).chain(handed_in);
        // The class is walked once at most, and usually not at all.
        let files = LazyCell::new(|| {
            let entries = inputs.flat_map(|input| submission::files_of(input).flatten());
            entries.map(|entry| entry.into_path()).collect::<Vec<PathBuf>>()
        });
        replaced.try_for_each(|output| output_files::require_apart(&output, &*files))
    }
}

impl Grader<'_> {
    /// A submission's audit, and its feedback. An error is no fault of the student's.
    fn grade(
        &mut self,
        submission: &Submission,
        examiner: &mut Examiner<'_>,
    ) -> Result<(SolverReport, Report)> {
        let graded = self.workshop.prepare(submission).and_then(|prepared| match prepared {
            Prepared::Ready(ready) => self.audit(*ready, examiner),
            Prepared::Broken(told) => {
                let failure = Failure::CannotRun(told.heading.clone());
                Ok((examiner.examine(|_, _| failed_run(failure.clone()))?, told))
            }
        });
        let is_clean = graded.as_ref().is_ok_and(|(report, _)| !report.has_finding());
        if !is_clean && let Some(archive) = submission.closed_archive() {
            bail!(
                "its program may be in {}; unpack that into a folder of its name, or remove it",
                archive.display()
            );
        }
        graded
    }

    fn audit(
        &self,
        ready: Ready<'_>,
        examiner: &mut Examiner<'_>,
    ) -> Result<(SolverReport, Report)> {
        let Ready { program, workspace, heading, warning, run_by } = ready;
        let dialect = self.dialect;
        let mut has_crashed = false;
        let mut report = examiner.examine(|boards, left| {
            let run = dialect.ask(&program, boards, left);
            let Some(Failure::Crashed(how)) = run.failure() else { return run };
            has_crashed = true;
            let Some(doubt) = messages::doubt(how) else { return run };
            let clauses: Vec<String> = [doubt].into_iter().chain(run_by.clone()).collect();
            failed_run(Failure::Aborted(clauses.join("; ")))
        })?;
        report.clue = warning.or(run_by.filter(|_| has_crashed));
        dialect.suggest(&mut report, &program, self.oracle);
        workspace.discard();
        let body = report.to_text_naming(dialect.notation, &dialect.style.spelling, advice::flag);
        Ok((report, Report { heading, body }))
    }
}

fn failed_run(failure: Failure) -> Run {
    Run::new(Err(failure), Transcript::default())
}

/// The exit status, which is an error unless every row has a score and all feedback is written.
fn conclude(grades: &Grades, feedback: Option<&Feedback>, settings: &Settings) -> Result<Status> {
    let scores: Vec<Option<f64>> = grades.scores().collect();
    if scores.len() > 1
        && scores.contains(&Some(0.0))
        && scores.iter().all(|&score| score <= Some(0.0))
    {
        settings.note(
            "no score is above 0; check how the programs talk, and that the folder is the class's and not one student's",
        );
    }
    let unscored = scores.iter().filter(|score| score.is_none()).count() as u64;
    ensure!(
        unscored == 0,
        "no score for {}; each finding says why",
        counted(unscored, "submission")
    );
    match feedback.map_or(0, |feedback| feedback.failures) {
        0 => Ok(Status::Done),
        failures => bail!("{} could not be written", counted(failures, "report")),
    }
}
