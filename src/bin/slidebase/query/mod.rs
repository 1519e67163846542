//! Answering a stream of boards, in order and in bounded memory.

mod hint;
mod outcome;
mod picture;
mod render;
mod solver;
mod source;

use std::collections::HashMap;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use slidebase::{Entry, Error, Ida, MoveOrder, Oracle, Puzzle};

use crate::settings::Settings;
use crate::values::NotationName;
use crate::{Status, advice, console};
use render::Renderer;
use solver::SolverName;
use source::{Batch, Source};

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
    #[arg(long, value_enum, default_value_t = SolverName::Table)]
    solver: SolverName,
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
    pub notation: NotationName,
    pub order: MoveOrder,
    pub show: bool,
}

impl Query {
    pub fn answer(&self, settings: &Settings, question: &Question) -> Result<Status> {
        let (shape, sources) = (settings.known_shape()?, Source::list(&self.boards, &self.input));
        if matches!(sources[..], [Source::Stdin]) && io::stdin().is_terminal() {
            settings.note("type a board a line, and Ctrl-D to end");
        }
        let mut desk = Desk {
            query: self,
            settings,
            question,
            solvers: HashMap::new(),
            pool: None,
            hinted: false,
            status: Status::Done,
        };
        for source in &sources {
            let mut answered = 0;
            let outcome = source.read(shape, settings, |batch| {
                desk.answer(source, &batch, answered)?;
                answered += batch.entries.len();
                Ok(())
            });
            match outcome {
                Ok(()) if answered == 0 => {
                    settings.note(format_args!("{} has no boards", source.name()));
                }
                Ok(()) => {}
                Err(error) if error.is::<Unwritable>() => return Err(error),
                Err(error) => desk.complain(advice::explain(&error)),
            }
        }
        Ok(desk.status)
    }
}

/// Marks the one kind of error after which the other files are not worth answering.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the answers")]
struct Unwritable;

/// What lasts from one batch to the next.
struct Desk<'a> {
    query: &'a Query,
    settings: &'a Settings,
    question: &'a Question,
    solvers: HashMap<Puzzle, Arc<dyn Oracle>>,
    pool: Option<ThreadPool>,
    hinted: bool,
    status: Status,
}

impl Desk<'_> {
    fn complain(&mut self, message: impl std::fmt::Display) {
        console::error(message);
        self.status = Status::Trouble;
    }

    /// Answers a batch that follows `answered` boards of its source.
    fn answer(&mut self, source: &Source, batch: &Batch, answered: usize) -> Result<()> {
        for entry in &batch.entries {
            if let Err(cause) = entry.board() {
                self.complain(format_args!(
                    "{}: {}",
                    source.locate(entry.line()),
                    advice::explain_text(cause)
                ));
            }
        }
        let solver = self.solver_for(&batch.entries)?;
        let judged = batch.is_judge_file && self.question.wanted != Wanted::Distance;
        let format = self.query.format.unwrap_or(if judged { Format::Uva } else { Format::Lines });
        let label = (self.query.input.len() > 1).then(|| source.name());
        let renderer = Renderer::new(solver.as_deref(), self.question, format, label)?;

        let share = solver.as_deref().map_or(usize::MAX, Oracle::batch_size);
        let mut out = BufWriter::new(io::stdout().lock());
        let mut unsolvable: Option<&Entry> = None;
        // There is no bound on the size of all answers, so those go straight out.
        if batch.entries.len() <= share || self.question.wanted == Wanted::All {
            unsolvable = renderer.render(&batch.entries, answered, &mut out)?;
        } else {
            let pool = self.pool()?;
            let round = share * 16 * pool.current_num_threads();
            for (first, entries) in (answered..).step_by(round).zip(batch.entries.chunks(round)) {
                let shares = entries.par_chunks(share).enumerate().map(|(number, entries)| {
                    let mut text: Vec<u8> = Vec::with_capacity(64 * entries.len());
                    Ok((renderer.render(entries, first + number * share, &mut text)?, text))
                });
                for rendered in pool.install(|| shares.collect::<Vec<Result<_>>>()) {
                    let (first_unsolvable, text) = rendered?;
                    unsolvable = unsolvable.or(first_unsolvable);
                    out.write_all(&text).context(Unwritable)?;
                }
                out.flush().context(Unwritable)?;
            }
        }
        out.flush().context(Unwritable)?;

        if let Some((entry, solver)) = unsolvable.zip(solver).filter(|_| !self.hinted) {
            self.hinted = true;
            let hint = hint::unsolvable(entry, solver.puzzle());
            self.settings.note(format_args!("{}: {hint}", source.locate(entry.line())));
        }
        Ok(())
    }

    /// The solver for the good boards among these, if there are any.
    fn solver_for(&mut self, entries: &[Entry]) -> Result<Option<Arc<dyn Oracle>>> {
        let mut boards = entries.iter().filter_map(|entry| entry.board().ok()).peekable();
        let Some(first) = boards.peek() else { return Ok(None) };
        let puzzle = self.settings.puzzle_of(Some(first.shape()))?;
        if let Some(solver) = self.solvers.get(&puzzle) {
            return Ok(Some(solver.clone()));
        }
        // Faults in the question come before the work of building a table.
        self.question.notation.for_shape(puzzle.shape())?;
        let order = &self.question.order;
        let ida = Arc::new(Ida::new(&puzzle).with_move_order(order)?);
        // Parity alone answers unsolvable boards, so they need no table.
        if self.query.solver == SolverName::Ida || !boards.any(|board| puzzle.is_solvable(board)) {
            return Ok(Some(ida));
        }
        let table = self.settings.table(&puzzle).map_err(|error| match error.downcast_ref() {
            Some(Error::Missing { .. }) => {
                anyhow::anyhow!("{}, or --solver ida searches without one", advice::explain(&error))
            }
            _ => error,
        })?;
        let solver = Arc::new(table.with_move_order(order)?);
        Ok(Some(self.solvers.entry(puzzle).or_insert(solver).clone()))
    }

    fn pool(&mut self) -> Result<&ThreadPool> {
        let pool = match self.pool.take() {
            Some(pool) => pool,
            None => ThreadPoolBuilder::new().num_threads(self.settings.threads()).build()?,
        };
        Ok(self.pool.insert(pool))
    }
}
