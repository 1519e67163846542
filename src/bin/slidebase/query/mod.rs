//! Answering a stream of boards, in order and in bounded memory.

mod answerer;
pub mod hint;
mod outcome;
mod render;
mod source;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use slidebase::{BoardReader, Method, MoveOrder, Notation, Problem, Puzzle, Skipped, Solver};

use crate::files::{Input, Rows};
use crate::pictures::animation;
use crate::quote::excerpt;
use crate::settings::Settings;
use crate::{Status, advice, console, output, signals, values};
use answerer::Answerer;
use render::Renderer;
use source::Source;

#[derive(clap::Args)]
pub struct Query {
    /// Boards in any usual form; without any, they are read from --input or stdin
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,

    /// Files of boards, each with its own shape; with several, answers are labelled
    #[arg(long, short, value_name = "FILE", num_args = 1.., conflicts_with = "boards")]
    input: Vec<PathBuf>,

    #[command(flatten)]
    rows: Rows,

    /// Read each board with its own goal after it
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,

    /// How to lay out the answers [default: uva when solving a judge's file, else lines]
    #[arg(long, value_enum)]
    pub format: Option<Format>,

    /// What finds the answers
    #[arg(long, value_enum, default_value_t = SolverName::Auto)]
    solver: SolverName,

    /// The time that the search for one board may take, after which its answer is `timeout`
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,

    /// Above 16 cells, the work for a board, in units of about a second
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::effort)]
    effort: f64,

    /// Above 16 cells, go on until the answer is proved the shortest
    #[arg(long, conflicts_with = "effort")]
    exact: bool,

    /// As --exact for one board, saving the proof in this file and going on from it
    #[arg(long, value_name = "FILE", conflicts_with = "effort")]
    checkpoint: Option<PathBuf>,

    /// Add each search's nodes and seconds to the JSON
    #[arg(long)]
    stats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum SolverName {
    /// The table up to 12 cells or where one is stored, patterns up to 25, and else a beam
    Auto,
    /// Walk the table, building it first if it is missing and has at most 12 cells
    Table,
    /// Search with pattern databases, building them first; for 12 to 25 cells
    Patterns,
    /// Search with plain IDA*, which needs no files
    Ida,
    /// Search with a beam and linear conflicts, which need no files
    Beam,
    /// Place a row or a column at a time, as a person would; it is not the shortest
    Rows,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The judge's: a heading, the answer and an empty line
    Uva,
    /// A line a board
    Lines,
    /// An object a line
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Wanted {
    First,
    All,
    Count,
    #[value(skip)]
    Distance,
}

/// What is asked of each board.
pub struct Question {
    pub wanted: Wanted,
    pub notation: Notation,
    pub order: MoveOrder,
    pub show: bool,
    pub svg: Option<PathBuf>,
    /// The problem whose form the answers take.
    pub problem: Option<Problem>,
}

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Manner {
    /// It is infinite for a proof.
    pub effort: f64,
    pub by_rows: bool,
    pub with_stats: bool,
    /// The option that allows only one board, if any does.
    pub only_one: Option<&'static str>,
}

impl Query {
    pub fn answer(&self, settings: &Settings, question: &Question) -> Result<Status> {
        let (shape, sources) = (settings.known_shape()?, Source::list(&self.boards, &self.input));
        if matches!(sources[..], [Source::Stdin]) && io::stdin().is_terminal() {
            settings.note("type a board a line, and Ctrl-D to end");
        }
        let options = settings.options().time_limit(self.time_limit.unwrap_or(Duration::MAX));
        let solver = settings.solver(&Puzzle::default()).with_options(&options).with_method(
            match self.solver {
                SolverName::Auto | SolverName::Rows => Method::Auto,
                SolverName::Table => Method::Table,
                SolverName::Patterns => Method::Patterns,
                SolverName::Ida => Method::Ida,
                SolverName::Beam => Method::Beam,
            },
        );
        if let Some(path) = &question.svg {
            output::require_format(path, "svg")?;
            output::require_apart(path, sources.iter().filter_map(Source::path))?;
        }
        let mut answerer = Answerer::new(
            settings,
            question,
            self.manner(question)?,
            self.checkpoint.iter().fold(solver, Solver::with_checkpoint),
            options,
        );
        for source in &sources {
            let reader = source
                .open(shape)
                .map(|reader| self.rows.apply(if self.pairs { reader.pairs() } else { reader }));
            match reader.and_then(|reader| self.answer_source(source, reader, &mut answerer)) {
                Ok(()) => {}
                Err(error) if error.is::<Unwritable>() || signals::interrupted() => {
                    return Err(error);
                }
                Err(error) => {
                    console::error(advice::explain(&error));
                    answerer.status = Status::Trouble;
                }
            }
        }
        if let Some(path) = &question.svg {
            let (solution, is_shortest, spelling) =
                (answerer.drawn.as_ref().filter(|_| matches!(answerer.status, Status::Done)))
                    .context("there is no answer for --svg to draw")?;
            output::write(path, animation::svg(solution, *is_shortest, *spelling))?;
        }
        Ok(answerer.status)
    }

    fn manner(&self, question: &Question) -> Result<Manner> {
        let (by_rows, is_exact) =
            (self.solver == SolverName::Rows, self.exact || self.checkpoint.is_some());
        let wants_shortest = is_exact
            || matches!(question.wanted, Wanted::All | Wanted::Count)
            || question.order != MoveOrder::default();
        ensure!(
            !(by_rows && wants_shortest),
            "--solver rows finds no shortest answers; leave out --exact, --solutions and --move-order"
        );
        ensure!(
            !self.stats || self.format == Some(Format::Json),
            "--stats adds to JSON; give --format json"
        );
        let only_one = (question.svg.is_some().then_some("--svg draws one answer"))
            .or(self.checkpoint.is_some().then_some("--checkpoint saves one proof"));
        Ok(Manner {
            effort: if wants_shortest { f64::INFINITY } else { self.effort },
            by_rows,
            with_stats: self.stats,
            only_one,
        })
    }

    fn answer_source(
        &self,
        source: &Source,
        reader: BoardReader<Input>,
        answerer: &mut Answerer<'_>,
    ) -> Result<()> {
        let (settings, question, mut answered) = (answerer.settings, answerer.question, 0);
        let skipped = source.read(reader, settings, |batch| {
            let judged =
                question.problem.map_or(batch.is_judge_file, |problem| problem.has_headings)
                    && question.wanted != Wanted::Distance;
            let format = self.format.unwrap_or(if judged { Format::Uva } else { Format::Lines });
            let renderer =
                Renderer::new(question, format, (self.input.len() > 1).then(|| source.name()));
            answerer.answer(source, &batch.entries, answered, &renderer)?;
            answered += batch.entries.len();
            Ok(())
        });
        answerer.count_errors(source);
        if let Some(Skipped { first_line, first, count, .. }) = skipped? {
            let more = if count > 1 { format!(", and {} more", count - 1) } else { String::new() };
            let more = more
                + if first.to_lowercase().contains("start") && !self.pairs {
                    "; if a goal follows each board, give --pairs"
                } else {
                    ""
                };
            settings.note(format_args!(
                "{}: skipped {} as a title or a label{more}",
                source.locate(first_line),
                excerpt(&first)
            ));
        }
        if answered == 0 {
            settings.note(format_args!("{} has no boards", source.name()));
        }
        Ok(())
    }
}

/// Marks the one kind of error after which the other files are not worth answering.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the answers")]
struct Unwritable;
