//! `slidebase audit solver`: how to report.

use anyhow::Result;
use indicatif::HumanCount;
use serde_json::{Value, json};
use slidebase::{
    Board, Breakdown, CounterExample, Failure, Notation, SolverReport, SolverRow, Spelling, Table,
    Verdict,
};

use super::child::Run;
use crate::console::{self, counted};

pub struct Findings<'a> {
    pub report: &'a SolverReport,
    pub table: &'a Table,
    pub notation: Notation,
    pub spelling: Spelling,
    /// That of the counter-example alone, if there was such a run.
    pub last_run: Run,
    /// That of the breakdown, if there was one.
    pub last_failed_run: Run,
}

impl Findings<'_> {
    pub fn text(&self) -> Result<String> {
        let report = self.report;
        let line = |label: String, figures: [u64; 4]| {
            let [boards, optimal, too_long, invalid] =
                figures.map(|figure| HumanCount(figure).to_string());
            [label, boards, optimal, too_long, invalid]
        };
        let mut rows =
            vec![["distance", "boards", "optimal", "too long", "invalid"].map(String::from)];
        for row in &report.by_distance {
            let label =
                row.distance.map_or("unsolvable".to_owned(), |distance| distance.to_string());
            rows.push(line(label, figures(row)));
        }
        let totals @ [boards, optimal, ..] = self.totals();
        rows.push(line("all".to_owned(), totals));

        let mut text = console::columns(&rows).join("\n") + "\n";
        if report.slowest_boards > 0 {
            let (boards, time) =
                (counted(report.slowest_boards as u64, "board"), report.slowest_time);
            text += &format!("\nslowest batch: {boards} in {:.3} s\n", time.as_secs_f64());
        }
        if let Some(example) = &report.counter_example {
            text += &self.counter_example_text(example)?;
        }
        if let Some(breakdown) = &report.breakdown {
            text += &self.breakdown_text(breakdown)?;
        }
        let (wrong, answers) = (HumanCount(boards - optimal), counted(boards, "answer"));
        text += &match &report.breakdown {
            Some(Breakdown { failure, .. }) => {
                format!("\nFAILED: the solver {failure} after {answers}\n")
            }
            None if report.passed() => format!("\nPASSED: {answers}, all optimal\n"),
            None => format!("\nFAILED: {wrong} wrong in {answers}\n"),
        };
        Ok(text)
    }

    fn counter_example_text(&self, example: &CounterExample) -> Result<String> {
        let (mistake, swept) = (&example.mistake, counted(self.report.swept, "more board"));
        let proof = if example.proved_shallowest { "proved" } else { "not proved" };
        let mut text = format!(
            "\ncounter-example: {}\n  {}\n  {proof} the shallowest, after a sweep of {swept}\n",
            self.placed(&mistake.board)?,
            self.describe(&mistake.verdict),
        );
        if let Some(alone) = &example.alone {
            let outcome = match alone {
                Ok(Verdict::Optimal) => {
                    "right, so the fault depends on the boards before it".to_owned()
                }
                Ok(verdict) if *verdict == mistake.verdict => "wrong in the same way".to_owned(),
                _ => self.outcome(alone),
            };
            text += &format!("  run again alone: {outcome}\n{}", self.last_run.transcript());
        }
        Ok(text + &self.our_answer_text(&mistake.board)?)
    }

    fn breakdown_text(&self, Breakdown { boards, failure, .. }: &Breakdown) -> Result<String> {
        let transcript = self.last_failed_run.transcript();
        Ok(match &boards[..] {
            [board] => {
                let (placed, ours) = (self.placed(board)?, self.our_answer_text(board)?);
                format!("\nthe solver {failure} on {placed}\n{transcript}{ours}")
            }
            _ => format!(
                "\nthe solver {failure} on {} boards together, and on no part of them\n{transcript}",
                boards.len()
            ),
        })
    }

    fn our_answer_text(&self, board: &Board) -> Result<String> {
        let moves = self.our_answer(board)?;
        Ok(format!("  our answer:\n    {}\n", if moves.is_empty() { "(no moves)" } else { &moves }))
    }

    pub fn json(&self) -> Result<Value> {
        let (report, puzzle) = (self.report, self.table.puzzle());
        let by_distance = report.by_distance.iter().map(|row| {
            let [boards, optimal, too_long, invalid] = figures(row);
            json!({
                "distance": row.distance,
                "boards": boards,
                "optimal": optimal,
                "too_long": too_long,
                "invalid": invalid,
            })
        });
        let example = report.counter_example.as_ref().map(|found| self.counter_example_json(found));
        let [boards, optimal, too_long, invalid] = self.totals();
        Ok(json!({
            "shape": puzzle.shape().to_string(),
            "goal": self.spell(puzzle.goal()),
            "passed": report.passed(),
            "boards": boards,
            "optimal": optimal,
            "too_long": too_long,
            "invalid": invalid,
            "by_distance": by_distance.collect::<Value>(),
            "slowest_batch": {
                "boards": report.slowest_boards,
                "seconds": report.slowest_time.as_secs_f64(),
            },
            "swept": report.swept,
            "counter_example": example.transpose()?,
            "breakdown": report.breakdown.as_ref().map(|breakdown| self.breakdown_json(breakdown)),
        }))
    }

    fn counter_example_json(&self, example: &CounterExample) -> Result<Value> {
        let (mistake, run) = (&example.mistake, example.alone.as_ref().map(|_| &self.last_run));
        Ok(json!({
            "board": self.spell(&mistake.board),
            "distance": mistake.distance,
            "verdict": self.describe(&mistake.verdict),
            "proved_shallowest": example.proved_shallowest,
            "alone": example.alone.as_ref().map(|alone| self.outcome(alone)),
            "sent": run.map(|run| &run.input),
            "received": run.map(|run| &run.output),
            "our_answer": self.our_answer(&mistake.board)?,
        }))
    }

    fn breakdown_json(&self, Breakdown { boards, failure, .. }: &Breakdown) -> Value {
        json!({
            "kind": match failure {
                Failure::TimedOut => "timeout",
                Failure::Flooded => "flood",
                Failure::Garbled(_) => "garbled",
                _ => "crash",
            },
            "cause": failure.to_string(),
            "boards": boards.iter().map(|board| self.spell(board)).collect::<Value>(),
            "sent": self.last_failed_run.input,
            "received": self.last_failed_run.output,
            "stderr": self.last_failed_run.errors,
        })
    }

    fn totals(&self) -> [u64; 4] {
        std::array::from_fn(|column| {
            self.report.by_distance.iter().map(|row| figures(row)[column]).sum()
        })
    }

    fn spell(&self, board: &Board) -> String {
        self.spelling.on_one_line().board(board)
    }

    fn placed(&self, board: &Board) -> Result<String> {
        Ok(match self.table.distance(board)? {
            Some(distance) => format!("{}, at distance {distance}", self.spell(board)),
            None => format!("{}, which is unsolvable", self.spell(board)),
        })
    }

    fn describe(&self, verdict: &Verdict) -> String {
        verdict.describe(self.notation, self.spelling)
    }

    fn outcome(&self, alone: &Result<Verdict, Failure>) -> String {
        alone.as_ref().map_or_else(Failure::to_string, |verdict| self.describe(verdict))
    }

    fn our_answer(&self, board: &Board) -> Result<String> {
        let Some(solution) = self.table.solve(board)? else { return Ok("unsolvable".to_owned()) };
        let mut moves = String::new();
        self.notation.write(&solution, self.spelling, &mut moves)?;
        Ok(moves)
    }
}

/// The boards, and the optimal, too long and invalid answers.
fn figures(row: &SolverRow) -> [u64; 4] {
    [row.optimal + row.too_long + row.invalid, row.optimal, row.too_long, row.invalid]
}
