//! Answering a stream of boards, in order and in bounded memory.

mod desk;
mod hint;
mod oracles;
mod outcome;
mod picture;
mod render;
mod source;

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use slidebase::{MoveOrder, Notation};

use crate::settings::Settings;
use crate::{Status, advice, console, values};
use desk::Desk;
use oracles::{Oracles, SolverName};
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
}

impl Query {
    pub fn answer(&self, settings: &Settings, question: &Question) -> Result<Status> {
        let (shape, sources) = (settings.known_shape()?, Source::list(&self.boards, &self.input));
        if matches!(sources[..], [Source::Stdin]) && io::stdin().is_terminal() {
            settings.note("type a board a line, and Ctrl-D to end");
        }
        let options = settings.options().time_limit(self.time_limit.unwrap_or(Duration::MAX));
        let oracles = Oracles {
            settings,
            name: self.solver,
            order: &question.order,
            options,
            opened: HashMap::new(),
        };
        let mut desk = Desk { settings, question, oracles, hinted: false, status: Status::Done };
        for source in &sources {
            let mut answered = 0;
            let outcome = source.read(shape, settings, |batch| {
                let judged = batch.is_judge_file && question.wanted != Wanted::Distance;
                let format =
                    self.format.unwrap_or(if judged { Format::Uva } else { Format::Lines });
                let renderer =
                    Renderer::new(question, format, (self.input.len() > 1).then(|| source.name()));
                desk.answer(source, &batch.entries, answered, &renderer)?;
                answered += batch.entries.len();
                Ok(())
            });
            match outcome {
                Ok(()) if answered == 0 => {
                    settings.note(format_args!("{} has no boards", source.name()));
                }
                Ok(()) => {}
                Err(error) if error.is::<Unwritable>() => return Err(error),
                Err(error) => {
                    console::error(advice::explain(&error));
                    desk.status = Status::Trouble;
                }
            }
        }
        Ok(desk.status)
    }
}

/// Marks the one kind of error after which the other files are not worth answering.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the answers")]
struct Unwritable;
