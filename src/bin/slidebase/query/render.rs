//! Laying out the answers.

use anyhow::Result;
use serde_json::{Value, json};
use slidebase::{Board, Entry, Puzzle, Solution};

use super::outcome::Outcome;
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
            _ => {}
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
        text: &mut String,
    ) -> Result<()> {
        match (outcome, self.question.wanted) {
            _ if self.format == Format::Json => {
                *text += &self.object(entry, puzzle, outcome)?.to_string()
            }
            (Outcome::Solved(first, _), Wanted::Distance) => {
                *text += itoa::Buffer::new().format(first.len())
            }
            (Outcome::Solved(_, count), Wanted::Count) => {
                *text += itoa::Buffer::new().format(*count)
            }
            (Outcome::Solved(solution, _), _) => {
                self.question.notation.write(solution, entry.spelling(), text)?
            }
            _ => *text += outcome.status(),
        }
        text.push('\n');
        if let (Some(painter), Outcome::Solved(solution, _)) = (&self.painter, outcome) {
            *text += &painter.draw(solution, entry.spelling());
        }
        Ok(())
    }

    fn object(&self, entry: &Entry, puzzle: Option<&Puzzle>, outcome: &Outcome) -> Result<Value> {
        let (board, spelling) = (entry.board().ok(), entry.spelling());
        let (solution, count) = match outcome {
            Outcome::Solved(solution, count) => (Some(solution), Some(*count)),
            Outcome::Unsolvable => (None, Some(0)),
            _ => (None, None),
        };
        let (puzzle, mut moves) = (board.and(puzzle), String::new());
        solution
            .map(|solution| self.question.notation.write(solution, spelling, &mut moves))
            .transpose()?;
        let mut object = json!({
            "board": board.map(|board| spelling.board(board)),
            "shape": puzzle.map(|puzzle| puzzle.shape().to_string()),
            "goal": puzzle.map(|puzzle| spelling.board(puzzle.goal())),
            "rank": board.map(Board::rank),
            "distance": solution.map(Solution::len),
            "moves": solution.and(Some(moves)),
            "status": outcome.status(),
            "line": entry.line(),
        });
        if self.question.wanted == Wanted::Count {
            object["solutions"] = serde_json::to_value(count)?;
        }
        if let Outcome::TimedOut { lower_bound } = *outcome {
            object["lower_bound"] = lower_bound.into();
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
