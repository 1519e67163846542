//! How to talk to a solver.

use std::time::Duration;

use anyhow::{Result, ensure};
use regex::{Captures, Regex};
use slidebase::{
    AnswerStyle, Board, Failure, Notation, Puzzle, Reply, Run, Shape, Spelling, Transcript,
};

use super::child::Program;

use crate::console::counted;
use crate::protocols::answers::{AnswerFormat, AnswerReader, Flaw};
use crate::style::{Style, StyleOptions};
use crate::values::{self, NotationName};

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
enum AnswerKind {
    /// The moves
    Moves,
    /// Their number: the first in the answer
    Length,
}

#[derive(clap::Args)]
pub struct DialectOptions {
    /// How to talk to it [default: uva for 3x2x2, else lines]
    #[arg(long, value_enum)]
    protocol: Option<Protocol>,

    #[command(flatten)]
    style: StyleOptions,

    /// What comes back
    #[arg(long, value_enum, default_value_t = AnswerKind::Moves)]
    answer: AnswerKind,

    /// Pick the answers out of other output: each match is one, or its first group is
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = values::pattern)]
    answer_pattern: Option<Regex>,

    /// How it writes moves
    #[arg(long, value_enum, default_value_t = NotationName::Tiles)]
    notation: NotationName,

    /// Mix in unsolvable boards, whose answer must hold these words
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expect_unsolvable: Option<String>,
}

/// What a solver reads and writes.
pub struct Dialect {
    puzzle: Puzzle,
    pub protocol: Protocol,
    pub style: Style,
    pub notation: Notation,
    kind: AnswerKind,
    pattern: Option<Regex>,
    pub answers: AnswerStyle,
    /// Its words for an unsolvable board.
    refusal: String,
    pub expects_unsolvable: bool,
}

impl DialectOptions {
    pub fn choose(&self, puzzle: Puzzle) -> Result<Dialect> {
        let (shape, words) =
            (puzzle.shape(), self.expect_unsolvable.as_deref().unwrap_or("unsolvable").trim());
        ensure!(!words.is_empty(), "--expect-unsolvable needs the words that the solver prints");
        Ok(Dialect {
            puzzle,
            protocol: self.protocol.unwrap_or(if shape == Shape::UVA {
                Protocol::Uva
            } else {
                Protocol::Lines
            }),
            style: self.style.choose(shape, Spelling::Numbers)?,
            notation: self.notation.for_shape(shape)?,
            kind: self.answer,
            pattern: self.answer_pattern.clone(),
            answers: match self.answer {
                AnswerKind::Moves => AnswerStyle::moves(self.notation.into()),
                AnswerKind::Length => AnswerStyle::lengths(),
            }
            .unsolvable_within(words),
            refusal: words.to_owned(),
            expects_unsolvable: self.expect_unsolvable.is_some(),
        })
    }
}

impl Dialect {
    /// Boards as an input file.
    pub fn list(&self, boards: &[Board]) -> String {
        match self.protocol {
            Protocol::Uva => format!("{}\n{}", boards.len(), self.style.list(boards)),
            Protocol::Counted => format!(
                "{}\n{}",
                boards.len(),
                boards.iter().map(|board| self.style.line(board)).collect::<String>()
            ),
            Protocol::Lines | Protocol::Single => self.style.list(boards),
        }
    }

    /// The input of one run.
    fn question(&self, boards: &[Board]) -> String {
        if (self.protocol, self.style.spelling) != (Protocol::Single, Spelling::Grid) {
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
    fn split(&self, boards: &[Board], output: &str) -> Result<Vec<String>, Failure> {
        let may_be_empty = self.kind == AnswerKind::Moves && boards == [*self.puzzle.goal()];
        let format = match (self.protocol, &self.pattern) {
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
        let (mut answers, mut end, boards) = (Vec::new(), 0, boards.len());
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
                let (found, boards) =
                    (counted(matches as u64, "answer"), counted(boards as u64, "board"));
                Err(Failure::Garbled(format!("--answer-pattern finds {found} to {boards}")))
            }
        }
    }

    /// One run of a program, which has at most so much time.
    pub fn ask(&self, program: &Program<'_>, boards: &[Board], budget: Duration) -> Run {
        let aborted = |error| (Transcript::default(), Some(Failure::Aborted(format!("{error:#}"))));
        let (transcript, failure) =
            program.run(self.question(boards), budget).unwrap_or_else(aborted);
        let texts = failure.map_or_else(|| self.split(boards, &transcript.received), Err);
        Run::new(texts.map(|texts| texts.into_iter().map(Reply::from).collect()), transcript)
    }
}
