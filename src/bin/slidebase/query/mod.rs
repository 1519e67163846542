//! Answering a stream of boards, in order and in bounded memory.

mod answerer;
pub mod hint;
mod outcome;
mod render;
mod source;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use slidebase::{BoardReader, Method, MoveOrder, Notation, Puzzle, Skipped};

use crate::files::{Input, Rows};
use crate::pictures::animation;
use crate::quote::excerpt;
use crate::settings::Settings;
use crate::{Status, advice, console, output, values};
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
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum SolverName {
    /// The table up to 12 cells or where one is stored, and else patterns
    Auto,
    /// Walk the table, building it first if it is missing and has at most 12 cells
    Table,
    /// Search with pattern databases, building them first; for 12 to 16 cells
    Patterns,
    /// Search with plain IDA*, which needs no files
    Ida,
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
                SolverName::Auto => Method::Auto,
                SolverName::Table => Method::Table,
                SolverName::Patterns => Method::Patterns,
                SolverName::Ida => Method::Ida,
            },
        );
        if let Some(path) = &question.svg {
            output::require_format(path, "svg")?;
            output::require_apart(path, sources.iter().filter_map(Source::path))?;
        }
        let mut answerer = Answerer::new(settings, question, solver, options);
        for source in &sources {
            let reader = source
                .open(shape)
                .map(|reader| self.rows.apply(if self.pairs { reader.pairs() } else { reader }));
            match reader.and_then(|reader| self.answer_source(source, reader, &mut answerer)) {
                Ok(()) => {}
                Err(error) if error.is::<Unwritable>() => return Err(error),
                Err(error) => {
                    console::error(advice::explain(&error));
                    answerer.status = Status::Trouble;
                }
            }
        }
        if let Some(path) = &question.svg {
            let (solution, spelling) =
                (answerer.drawn.as_ref().filter(|_| matches!(answerer.status, Status::Done)))
                    .context("there is no answer for --svg to draw")?;
            output::write(path, animation::svg(solution, *spelling))?;
        }
        Ok(answerer.status)
    }

    fn answer_source(
        &self,
        source: &Source,
        reader: BoardReader<Input>,
        answerer: &mut Answerer<'_>,
    ) -> Result<()> {
        let (settings, question, mut answered) = (answerer.settings, answerer.question, 0);
        let skipped = source.read(reader, settings, |batch| {
            let judged = batch.is_judge_file && question.wanted != Wanted::Distance;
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
