//! Talking to a program under test: what it is sent, and where in its output the answers are.
//!
//! Programs are tested as they are, so the user describes each one's *dialect* with options.
//! `options.rs` turns those into a [`Dialect`], which runs the program. `split.rs` cuts the output
//! into a text for each board, which the library reads, and `metrics.rs` takes out figures such as
//! node counts. If nothing can be read, `suggest.rs` looks for options that would do.

mod metrics;
mod options;
mod split;
mod suggest;

pub use options::{DialectOptions, Protocol};

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use slidebase::verify::{Failure, Reply};
use slidebase::{AnswerStyle, Board, Notation, Problem, Puzzle, Run, Transcript};

use crate::board_style::Style;
use crate::languages::messages;
use crate::process::{self, Ended, Input, MAX_OUTPUT, Program};

/// What a program reads and writes.
pub struct Dialect {
    options: DialectOptions,
    puzzle: Puzzle,
    /// The problem whose input files the program reads, unless the options describe another input.
    problem: Option<Problem>,
    pub protocol: Protocol,
    /// How boards are written.
    pub style: Style,
    pub notation: Notation,
    pub answers: AnswerStyle,
    /// The program's words for an unsolvable board.
    refusal: String,
    /// Whether the user or the problem has named those words, so that unsolvable boards are sent.
    pub expects_unsolvable: bool,
    /// Whether the command has `{board}`.
    takes_argument: bool,
}

/// The raw result of one run, before its output is split into replies.
#[derive(Default)]
struct Exchange {
    /// The `received` text has the answers, whether from stdout or from the answer file.
    transcript: Transcript,
    /// The program's stdout, if the answers came from a file.
    printed: String,
    failure: Option<Failure>,
    charged: Duration,
}

impl Dialect {
    /// Boards as an input file.
    pub fn list(&self, boards: &[Board]) -> String {
        match (self.problem, self.protocol) {
            (Some(problem), _) => problem.input(boards),
            (_, Protocol::Uva) => format!("{}\n{}", boards.len(), self.style.list(boards)),
            (_, Protocol::Counted) => format!(
                "{}\n{}",
                boards.len(),
                boards.iter().map(|board| self.style.line(board)).collect::<String>()
            ),
            (_, Protocol::Lines | Protocol::Single) => self.style.list(boards),
        }
    }

    /// Runs the program on a batch of boards. `budget` is the rest of the audit's time budget.
    pub fn ask(&self, program: &Program<'_>, boards: &[Board], budget: Duration) -> Run {
        let exchange = self.exchange(program, boards, budget);
        let replies = self.replies(&exchange, program, boards, budget);
        Run::new(replies, exchange.transcript).charged(exchange.charged)
    }

    fn replies(
        &self,
        exchange: &Exchange,
        program: &Program<'_>,
        boards: &[Board],
        budget: Duration,
    ) -> Result<Vec<Reply>, Failure> {
        let Exchange { transcript, printed, failure, .. } = exchange;
        if let Some(failure) = failure {
            return Err(failure.clone());
        }
        let texts = self.split(boards, &transcript.received)?;
        let replies: Vec<Reply> = texts.into_iter().map(Reply::from).collect();
        let outputs = [&transcript.received, printed, &transcript.errors].map(String::as_str);
        if let Some(replies) = metrics::attach(&self.options.metric, &outputs, replies) {
            return Ok(replies);
        }
        // There are not as many figures as boards. Only a run for each board can tell whose they
        // are.
        let alone = |board: &[Board]| {
            let exchange = self.exchange(program, board, budget);
            Ok(self.replies(&exchange, program, board, budget)?.remove(0))
        };
        boards.chunks(1).map(alone).collect()
    }

    /// Runs the program once. An error on our side becomes [`Failure::Aborted`].
    fn exchange(&self, program: &Program<'_>, boards: &[Board], budget: Duration) -> Exchange {
        self.try_exchange(program, boards, budget).unwrap_or_else(|error| Exchange {
            failure: Some(Failure::Aborted(format!("{error:#}"))),
            ..Exchange::default()
        })
    }

    fn try_exchange(
        &self,
        program: &Program<'_>,
        boards: &[Board],
        budget: Duration,
    ) -> Result<Exchange> {
        let answer_file = self.options.answer_file.as_deref();
        if let Some(name) = answer_file {
            match fs::remove_file(program.folder().join(name)) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                removed => removed.with_context(|| format!("cannot remove {}", name.display()))?,
            }
        }
        let Ended { transcript, failure, charged } = program.run(self.input(boards), budget)?;
        let failure = failure.map(|failure| messages::explain(failure, &transcript.errors));
        let mut exchange = Exchange { transcript, printed: String::new(), failure, charged };
        if let (Some(name), None) = (answer_file, &exchange.failure) {
            exchange
                .take_answer_file(program.folder(), name)
                .with_context(|| format!("cannot read {}", name.display()))?;
        }
        Ok(exchange)
    }

    fn input(&self, boards: &[Board]) -> Input {
        if self.protocol != Protocol::Single {
            return Input { text: self.list(boards), ..Input::default() };
        }
        let written = match self.problem {
            Some(problem) => problem.case(&boards[0]),
            None => self.style.line(&boards[0]),
        };
        let board = written.trim_matches('\n').to_owned();
        let has_size_line =
            self.style.spelling.is_grid() && !self.takes_argument && self.problem.is_none();
        let text = match &self.options.stdin {
            Some(template) => {
                let text = template.replace(r"\n", "\n").replace("{board}", &board);
                if text.ends_with('\n') { text } else { text + "\n" }
            }
            None if has_size_line => format!("{}\n{written}", self.size_line()),
            None => self.list(boards),
        };
        Input { text, board }
    }

    /// The line before a grid: a square's side, or the rows and columns, or a layered shape's name.
    fn size_line(&self) -> String {
        let shape = self.puzzle.shape();
        match (shape.width(), shape.height(), shape.depth()) {
            (width, height, 1) if width == height => width.to_string(),
            (width, height, 1) => format!("{height} {width}"),
            _ => shape.to_string(),
        }
    }
}

impl Exchange {
    /// Takes the answer file's text as what was received, and keeps stdout in `printed`.
    fn take_answer_file(&mut self, folder: &Path, name: &Path) -> Result<()> {
        let path = folder.join(name);
        if !path.is_file() {
            self.failure = Some(Failure::NoAnswerFile(name.display().to_string()));
            return Ok(());
        }
        let mut bytes: Vec<u8> = Vec::new();
        if File::open(path)?.take(MAX_OUTPUT as u64 + 1).read_to_end(&mut bytes)? > MAX_OUTPUT {
            self.failure = Some(Failure::Flooded);
            return Ok(());
        }
        self.printed = std::mem::replace(&mut self.transcript.received, process::text(&bytes)?);
        Ok(())
    }
}
