//! Laying out the answers.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use slidebase::{Board, Entry, Notation, Oracle, Solution};

use super::outcome::Outcome;
use super::picture::Painter;
use super::{Format, Question, Unwritable, Wanted};

pub struct Renderer<'a> {
    /// Absent only if no board is good.
    solver: Option<&'a dyn Oracle>,
    wanted: Wanted,
    notation: Notation,
    format: Format,
    painter: Option<Painter>,
    /// The file's name, where there are several.
    label: Option<String>,
}

impl<'a> Renderer<'a> {
    pub fn new(
        solver: Option<&'a dyn Oracle>,
        question: &Question,
        format: Format,
        label: Option<String>,
    ) -> Result<Self> {
        let notation = solver.map(|solver| question.notation.for_shape(solver.puzzle().shape()));
        let (notation, painter) =
            (notation.transpose()?.unwrap_or_default(), question.show.then(Painter::new));
        Ok(Self { solver, wanted: question.wanted, notation, format, painter, label })
    }

    /// Answers entries that follow `answered` others, and returns the first that is unsolvable.
    pub fn render<'e>(
        &self,
        entries: &'e [Entry],
        answered: usize,
        out: &mut impl Write,
    ) -> Result<Option<&'e Entry>> {
        let outcomes = Outcome::of_each(entries, self.solver)?;
        let (mut text, mut unsolvable) = (String::new(), None);
        for (case, (entry, outcome)) in (answered + 1..).zip(entries.iter().zip(&outcomes)) {
            match self.format {
                Format::Uva => {
                    text.extend(["Permutation #", itoa::Buffer::new().format(case), "\n"])
                }
                Format::Lines if self.wanted == Wanted::All && case > 1 => text.push('\n'),
                _ => {}
            }
            let solution = outcome.solution();
            match solution.zip(self.solver) {
                Some((first, solver)) if self.wanted == Wanted::All => {
                    let mut sent = Ok(());
                    solver.visit_solutions(first.start(), &mut |solution| {
                        sent = self
                            .push_answer(entry, &Outcome::Solved(solution), &mut text)
                            .and_then(|()| self.send(&mut text, out));
                        if sent.is_ok() {
                            ControlFlow::Continue(())
                        } else {
                            ControlFlow::Break(())
                        }
                    })?;
                    sent?;
                }
                _ => self.push_answer(entry, outcome, &mut text)?,
            }
            if solution.is_none() && entry.board().is_ok() {
                unsolvable.get_or_insert(entry);
            }
            if self.format == Format::Uva {
                text.push('\n');
            }
            self.send(&mut text, out)?;
        }
        Ok(unsolvable)
    }

    fn push_answer(&self, entry: &Entry, outcome: &Outcome, text: &mut String) -> Result<()> {
        let solution = outcome.solution();
        match (solution, self.wanted) {
            _ if self.format == Format::Json => *text += &self.object(entry, outcome)?.to_string(),
            (None, _) => *text += outcome.status(),
            (Some(solution), Wanted::Distance) => {
                *text += itoa::Buffer::new().format(solution.len())
            }
            (Some(_), Wanted::Count) => {
                *text += &self.count(entry)?.unwrap_or_default().to_string()
            }
            (Some(solution), _) => self.notation.write(solution, entry.spelling(), text)?,
        }
        text.push('\n');
        if let Some((painter, solution)) = self.painter.as_ref().zip(solution) {
            *text += &painter.draw(solution, entry.spelling());
        }
        Ok(())
    }

    fn count(&self, entry: &Entry) -> Result<Option<u128>> {
        self.solver
            .zip(entry.board().ok())
            .map(|(solver, board)| Ok(solver.count_solutions(board)?))
            .transpose()
    }

    fn object(&self, entry: &Entry, outcome: &Outcome) -> Result<Value> {
        let solution = outcome.solution();
        let (board, spelling) = (entry.board().ok(), entry.spelling());
        let puzzle = board.and(self.solver).map(Oracle::puzzle);
        let mut moves = String::new();
        solution.map(|solution| self.notation.write(solution, spelling, &mut moves)).transpose()?;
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
        if self.wanted == Wanted::Count {
            object["solutions"] = serde_json::to_value(self.count(entry)?)?;
        }
        if let Err(cause) = entry.board() {
            object["error"] = crate::advice::explain_text(cause).into();
        }
        if let Some(file) = &self.label {
            object["file"] = file.as_str().into();
        }
        Ok(object)
    }

    /// Moves whole lines from `text` to `out`, labelled as grep does it.
    fn send(&self, text: &mut String, out: &mut impl Write) -> Result<()> {
        let written = match &self.label {
            Some(file) if self.format != Format::Json => {
                text.lines().try_for_each(|line| writeln!(out, "{file}:{line}"))
            }
            _ => out.write_all(text.as_bytes()),
        };
        text.clear();
        written.context(Unwritable)
    }
}
