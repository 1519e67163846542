//! Laying out the answers.

use anyhow::Result;
use serde_json::{Value, json};
use slidebase::{Board, Entry, Puzzle, Solution};

use super::outcome::{Outcome, Stats};
use super::{Format, Question, Wanted};
use crate::advice;
use crate::pictures::terminal::Painter;
use crate::quote::printable;

pub struct Renderer<'a> {
    question: &'a Question,
    format: Format,
    painter: Option<Painter>,
    /// The file's name, where there are several.
    label: Option<String>,
}

impl<'a> Renderer<'a> {
    pub fn new(question: &'a Question, format: Format, label: Option<String>) -> Self {
        Self { question, format, painter: question.show.then(Painter::new), label }
    }

    /// What comes before the answers to a case, counted from 1.
    pub fn open(&self, case: usize, text: &mut String) {
        match self.format {
            Format::Uva => text.extend(["Permutation #", itoa::Buffer::new().format(case), "\n"]),
            Format::Lines if self.question.wanted == Wanted::All && case > 1 => text.push('\n'),
            Format::Lines => {
                text.extend(self.question.problem.map(|problem| problem.before_answer(case)))
            }
            Format::Json => {}
        }
    }

    pub fn close(&self, text: &mut String) {
        if self.format == Format::Uva {
            text.push('\n');
        }
    }

    pub fn answer(
        &self,
        entry: &Entry,
        puzzle: Option<&Puzzle>,
        outcome: &Outcome,
        stats: Option<Stats>,
        text: &mut String,
    ) -> Result<()> {
        match (outcome, self.question.wanted) {
            _ if self.format == Format::Json => {
                *text += &self.object(entry, puzzle, outcome, stats)?.to_string()
            }
            (Outcome::Solved(first, _), Wanted::Distance) => {
                *text += itoa::Buffer::new().format(first.len())
            }
            (Outcome::Solved(_, count), Wanted::Count) => {
                *text += itoa::Buffer::new().format(*count)
            }
            (Outcome::Bounded(bounds), Wanted::Distance) => {
                *text += &format!("{}..{}", bounds.lower(), bounds.upper())
            }
            _ => match (outcome.answer(), self.question.problem) {
                (answer, Some(problem))
                    if answer.is_some() || matches!(outcome, Outcome::Unsolvable) =>
                {
                    *text += &problem.answer(answer)
                }
                (Some(solution), _) => {
                    self.question.notation.write(solution, entry.spelling(), text)?
                }
                (None, _) => *text += outcome.status(),
            },
        }
        text.push('\n');
        if let (Some(painter), Some(solution)) = (&self.painter, outcome.answer()) {
            *text += &painter.draw(solution, entry.spelling());
        }
        Ok(())
    }

    fn object(
        &self,
        entry: &Entry,
        puzzle: Option<&Puzzle>,
        outcome: &Outcome,
        stats: Option<Stats>,
    ) -> Result<Value> {
        let (board, spelling) = (entry.board().ok(), entry.spelling());
        let (solution, count) = match outcome {
            Outcome::Solved(solution, count) => (Some(solution), Some(*count)),
            Outcome::Unsolvable => (None, Some(0)),
            _ => (None, None),
        };
        let (puzzle, mut moves) = (board.and(puzzle), String::new());
        (outcome.answer())
            .map(|solution| self.question.notation.write(solution, spelling, &mut moves))
            .transpose()?;
        let mut object = json!({
            "board": board.map(|board| spelling.board(board)),
            "shape": puzzle.map(|puzzle| puzzle.shape().to_string()),
            "goal": puzzle.map(|puzzle| spelling.board(puzzle.goal())),
            "rank": board.filter(|board| !board.shape().is_large()).map(Board::rank),
            "distance": solution.map(Solution::len),
            "moves": outcome.answer().and(Some(moves)),
            "status": outcome.status(),
            "line": entry.line(),
        });
        if self.question.wanted == Wanted::Count {
            object["solutions"] = serde_json::to_value(count)?;
        }
        let bounds = match outcome {
            Outcome::TimedOut { lower_bound, upper_bound } => [Some(*lower_bound), *upper_bound],
            Outcome::Bounded(bounds) => [bounds.lower(), bounds.upper()].map(Some),
            _ => [None; 2],
        };
        for (key, bound) in ["lower_bound", "upper_bound"]
            .into_iter()
            .zip(bounds)
            .filter(|(_, bound)| bound.is_some())
        {
            object[key] = bound.into();
        }
        if let Some((nodes, time)) = stats {
            (object["nodes"], object["seconds"]) = (nodes.into(), time.as_secs_f64().into());
        }
        if let Err(cause) = entry.board() {
            object["error"] = advice::explain_text(cause).into();
        }
        if let Some(file) = &self.label {
            object["file"] = file.as_str().into();
        }
        Ok(object)
    }

    /// Whole lines, labelled as grep does it.
    pub fn labelled(&self, text: String) -> String {
        match self.label.as_deref().map(printable) {
            Some(file) if self.format != Format::Json => {
                text.lines().map(|line| format!("{file}:{line}\n")).collect()
            }
            _ => text,
        }
    }
}
