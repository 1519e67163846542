//! How to talk to a solver.

use std::time::Duration;

use anyhow::{Result, ensure};
use regex::{Captures, Regex};
use slidebase::{
    AnswerStyle, Board, Failure, Notation, Problem, Puzzle, Reply, Run, Shape, Spelling, Transcript,
};

use super::child::Program;
use super::metrics::{self, Metric};

use crate::console::counted;
use crate::protocols::answers::{AnswerFormat, AnswerReader};
use crate::protocols::flaw::Flaw;
use crate::style::{Style, StyleOptions};
use crate::values;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// The judge's format: a count first, and a heading over each answer
    Uva,
    /// A board a line, and an answer a line
    Lines,
    /// A count and then the boards, and an answer a line
    Counted,
    /// One board a run; a grid has a size line first
    Single,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum AnswerKind {
    /// The moves
    Moves,
    /// Their number: the first in the answer
    Length,
}

#[derive(Clone, clap::Args)]
pub struct DialectOptions {
    /// How to talk to it [default: uva for 3x2x2, else lines]
    #[arg(long, value_enum)]
    pub(super) protocol: Option<Protocol>,

    #[command(flatten)]
    pub(super) style: StyleOptions,

    /// What comes back
    #[arg(long, value_enum, default_value_t = AnswerKind::Moves)]
    pub(super) answer: AnswerKind,

    /// Pick the answers out of other output: each match is one, or its first group is
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = values::pattern)]
    pub(super) answer_pattern: Option<Regex>,

    /// Join all matches of a run into one answer, as for `Move: Right` on each line
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = values::pattern)]
    #[arg(conflicts_with_all = ["answer_pattern", "answer"])]
    pub(super) move_pattern: Option<Regex>,

    /// How it writes moves [default: tiles]
    #[arg(long, value_parser = values::variant::<Notation>())]
    pub(super) notation: Option<Notation>,

    /// Mix in unsolvable boards, whose answer must hold these words
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) expect_unsolvable: Option<String>,

    /// Take a number from each answer's output, as in 'nodes=(\d+) nodes'
    #[arg(long, value_name = "NAME=REGEX", value_parser = metrics::parse)]
    pub metric: Vec<Metric>,
}

/// What a solver reads and writes.
pub struct Dialect {
    pub(super) options: DialectOptions,
    pub puzzle: Puzzle,
    /// The problem whose input files it reads.
    pub(super) problem: Option<Problem>,
    pub protocol: Protocol,
    pub style: Style,
    pub notation: Notation,
    pub answers: AnswerStyle,
    /// Its words for an unsolvable board.
    refusal: String,
    pub expects_unsolvable: bool,
    takes_argument: bool,
}

impl DialectOptions {
    /// `takes_argument` says that the command has `{board}`.
    pub fn choose(
        &self,
        puzzle: Puzzle,
        problem: Option<Problem>,
        takes_argument: bool,
    ) -> Result<Dialect> {
        let shape = puzzle.shape();
        let notation = values::notation(self.notation, problem);
        let own_words =
            self.expect_unsolvable.as_deref().or(problem.and_then(|problem| problem.unsolvable));
        let words = own_words.unwrap_or("unsolvable").trim();
        ensure!(!words.is_empty(), "--expect-unsolvable needs the words that the solver prints");
        notation.check(shape)?;
        let is_single = takes_argument || self.move_pattern.is_some();
        ensure!(
            !is_single || self.protocol.is_none_or(|protocol| protocol == Protocol::Single),
            "{{board}} and --move-pattern are for one board a run; leave out --protocol"
        );
        let protocol = self.protocol.unwrap_or(match problem {
            _ if is_single || notation == Notation::Boards => Protocol::Single,
            Some(problem) if !problem.has_count => Protocol::Single,
            Some(problem) if !problem.has_headings => Protocol::Counted,
            _ if shape == Shape::UVA => Protocol::Uva,
            _ => Protocol::Lines,
        });
        let answers = if self.answer == AnswerKind::Length {
            AnswerStyle::lengths()
        } else {
            AnswerStyle::moves(notation)
        };
        Ok(Dialect {
            options: self.clone(),
            puzzle,
            problem: problem
                .filter(|_| self.protocol.is_none() && !self.style.is_given() && !takes_argument),
            protocol,
            style: self
                .style
                .choose(shape, problem.map_or(Spelling::Numbers, |problem| problem.spelling))?,
            notation,
            answers: answers.unsolvable_within(words),
            refusal: words.to_owned(),
            expects_unsolvable: own_words.is_some(),
            takes_argument,
        })
    }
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

    /// The input of one run.
    pub(super) fn question(&self, boards: &[Board]) -> String {
        if (self.protocol, self.style.spelling) != (Protocol::Single, Spelling::Grid)
            || self.takes_argument
            || self.problem.is_some()
        {
            return self.list(boards);
        }
        let shape = self.puzzle.shape();
        let size = match (shape.width(), shape.height(), shape.depth()) {
            (width, height, 1) if width == height => width.to_string(),
            (width, height, 1) => format!("{height} {width}"),
            _ => shape.to_string(),
        };
        format!("{size}\n{}", self.style.line(&boards[0]))
    }

    /// The text of each board's answer. The sorted board comes in a run of its own, so that its
    /// answer can be empty.
    pub(super) fn split(&self, boards: &[Board], output: &str) -> Result<Vec<String>, Failure> {
        let may_be_empty =
            self.options.answer == AnswerKind::Moves && boards == [*self.puzzle.goal()];
        if let Some(pattern) = &self.options.move_pattern {
            let moves: Vec<&str> =
                pattern.captures_iter(output).map(|found| values::picked(&found)).collect();
            let is_refusal = moves.is_empty() && self.answers.refusals(output) > 0;
            return match moves.join(" ") {
                _ if is_refusal => Ok(vec![self.refusal.clone()]),
                moves if moves.is_empty() && !may_be_empty => {
                    Err(Failure::Garbled("--move-pattern finds no move".to_owned()))
                }
                moves => Ok(vec![moves]),
            };
        }
        let is_bare = self.options.answer_pattern.is_none();
        let output = &*metrics::without(if is_bare { &self.options.metric } else { &[] }, output);
        let format = match (self.protocol, &self.options.answer_pattern) {
            (_, Some(pattern)) => return self.pick(pattern, output, boards, may_be_empty),
            (Protocol::Single, _) => return Ok(vec![output.to_owned()]),
            (Protocol::Uva, _) => AnswerFormat::Headings,
            _ if output.lines().count() == boards.len() => AnswerFormat::EveryLine,
            _ => AnswerFormat::Lines,
        };
        let mut reader = AnswerReader::new(output.as_bytes(), format);
        let answers = boards.iter().map(|_| {
            reader.next_answer(may_be_empty && output.trim().is_empty()).map(String::from)
        });
        answers
            .collect::<Result<Vec<String>>>()
            .and_then(|answers| reader.finish().map(|()| answers))
            .map_err(|error| {
                Failure::Garbled(
                    error
                        .downcast_ref::<Flaw>()
                        .map_or_else(|| error.to_string(), |flaw| flaw.describe(boards.len())),
                )
            })
    }

    /// The pattern's matches. Where those are too few, the words for an unsolvable board count
    /// between them, if any such board is sent.
    fn pick(
        &self,
        pattern: &Regex,
        output: &str,
        boards: &[Board],
        may_be_empty: bool,
    ) -> Result<Vec<String>, Failure> {
        let matches: Vec<Captures<'_>> =
            pattern.captures_iter(output).filter(|found| !found[0].is_empty()).collect();
        let are_enough = match self.protocol {
            Protocol::Single => !matches.is_empty() && self.puzzle.is_solvable(&boards[0]),
            _ => matches.len() == boards.len(),
        };
        let refusals = |between: &str| {
            let counts = self.expects_unsolvable && !are_enough;
            vec![self.refusal.clone(); if counts { self.answers.refusals(between) } else { 0 }]
        };
        let mut answers = Vec::new();
        let mut end = 0;
        let boards = boards.len();
        for found in &matches {
            answers.extend(refusals(&output[end..found.get_match().start()]));
            let has_group = found.iter().skip(1).flatten().next().is_some();
            let is_refusal = !has_group && self.answers.refusals(&found[0]) > 0;
            answers.push(if is_refusal { &found[0] } else { values::picked(found) }.to_owned());
            end = found.get_match().end();
        }
        answers.extend(refusals(&output[end..]));
        match answers.len() {
            0 if may_be_empty => Ok(vec![String::new()]),
            matches @ 1.. if self.protocol == Protocol::Single => {
                Ok(answers.split_off(matches - 1))
            }
            matches if matches == boards => Ok(answers),
            matches => {
                let found = counted(matches as u64, "answer");
                let boards = counted(boards as u64, "board");
                Err(Failure::Garbled(format!("--answer-pattern finds {found} to {boards}")))
            }
        }
    }

    /// One run of a program, which has at most so much time.
    pub fn ask(&self, program: &Program, boards: &[Board], budget: Duration) -> Run {
        let (replies, transcript) = self.replies(program, boards, budget);
        Run::new(replies, transcript)
    }

    pub fn replies(
        &self,
        program: &Program,
        boards: &[Board],
        budget: Duration,
    ) -> (Result<Vec<Reply>, Failure>, Transcript) {
        let aborted = |error| (Transcript::default(), Some(Failure::Aborted(format!("{error:#}"))));
        let (transcript, failure) =
            program.run(self.question(boards), budget).unwrap_or_else(aborted);
        let replies = failure
            .map_or_else(|| self.split(boards, &transcript.received), Err)
            .and_then(|texts| {
                match metrics::attach(
                    &self.options.metric,
                    &transcript,
                    texts.into_iter().map(Reply::from).collect(),
                ) {
                    Some(replies) => Ok(replies),
                    // Only a run of its own can tell whose figure is missing.
                    None => boards
                        .chunks(1)
                        .map(|board| Ok(self.replies(program, board, budget).0?.remove(0)))
                        .collect(),
                }
            });
        (replies, transcript)
    }
}
