//! `slidebase audit heuristic`: how to report.

use indicatif::HumanCount;
use serde_json::{Value, json};
use slidebase::{Estimate, EstimateRow, HeuristicReport, Puzzle, Spelling};

use crate::commands::stats::mean_distance;
use crate::console;

pub struct Findings<'a> {
    pub report: &'a HeuristicReport,
    pub puzzle: Puzzle,
    pub spelling: Spelling,
}

impl Findings<'_> {
    pub fn text(&self) -> String {
        let report = self.report;
        let heading = ["distance", "checked", "mean estimate", "mean error", "exact", "too high"];
        let mut rows = vec![heading.map(String::from)];
        for (distance, row) in (0_u32..).zip(&report.by_distance) {
            rows.push([
                distance.to_string(),
                HumanCount(row.checked).to_string(),
                format!("{:.3}", mean(row)),
                format!("{:+.3}", mean(row) - f64::from(distance)),
                format!("{:.2}%", 100.0 * row.exact as f64 / row.checked as f64),
                HumanCount(row.overestimates).to_string(),
            ]);
        }
        let (boards, checked) = (HumanCount(report.boards()), HumanCount(report.checked()));
        let (coverage, clean, about) = if report.is_exhaustive() {
            (format!("all {boards} boards"), "yes, proved", "")
        } else {
            let coverage = format!("{checked} of {boards} boards, each with its neighbours");
            (coverage, "no counter-example in the sample; --exhaustive would settle it", "about ")
        };
        let admissible = report.overestimate.map_or(clean.to_owned(), |estimate| {
            let boards = console::counted(report.overestimates(), "board");
            format!(
                "NO, too high on {about}{boards}; the shallowest found is\n  {}",
                self.describe(&estimate)
            )
        });
        let consistent = report.inconsistency.map_or(clean.to_owned(), |pair| {
            let [near, far] = pair.map(|estimate| self.describe(&estimate));
            format!(
                "NO, one move changes it by more than 1; the shallowest found is\n  {near}\n  {far}"
            )
        });
        let lines = [
            console::columns(&rows).join("\n"),
            format!("\nchecked: {coverage}"),
            format!(
                "mean estimate: {about}{:.3}, for a mean distance of {:.3}",
                self.mean_estimate(),
                self.mean_distance()
            ),
            format!(
                "exact: {about}{:.3}% ({})",
                100.0 * self.exact_share(),
                console::counted(report.exact(), "board")
            ),
            format!("admissible: {admissible}"),
            format!("consistent: {consistent}\n"),
        ];
        lines.join("\n")
    }

    fn describe(&self, Estimate { board, distance, value, .. }: &Estimate) -> String {
        format!("{}, at distance {distance}, with the estimate {value}", self.spelling.board(board))
    }

    pub fn json(&self) -> Value {
        let report = self.report;
        let estimate = |Estimate { board, distance, value, .. }: Estimate| {
            let board = self.spelling.board(&board);
            json!({ "board": board, "distance": distance, "estimate": value })
        };
        let by_distance = (0_u32..).zip(&report.by_distance).map(|(distance, row)| {
            json!({
                "distance": distance,
                "boards": row.boards,
                "checked": row.checked,
                "mean_estimate": mean(row),
                "mean_error": mean(row) - f64::from(distance),
                "exact": row.exact,
                "overestimates": row.overestimates,
            })
        });
        json!({
            "shape": self.puzzle.shape().to_string(),
            "goal": self.spelling.board(self.puzzle.goal()),
            "boards": report.boards(),
            "checked": report.checked(),
            "exhaustive": report.is_exhaustive(),
            "admissible": report.overestimate.is_none(),
            "consistent": report.inconsistency.is_none(),
            "overestimate": report.overestimate.map(estimate),
            "inconsistency": report.inconsistency.map(|pair| pair.map(estimate)),
            "estimate_sum": report.estimate_sum(),
            "mean_estimate": self.mean_estimate(),
            "mean_distance": self.mean_distance(),
            "exact": report.exact(),
            "exact_share": self.exact_share(),
            "overestimates": report.overestimates(),
            "by_distance": by_distance.collect::<Value>(),
        })
    }

    fn mean_estimate(&self) -> f64 {
        self.report.estimate_sum() / self.report.boards() as f64
    }

    fn mean_distance(&self) -> f64 {
        mean_distance(&self.report.by_distance.iter().map(|row| row.boards).collect::<Vec<u64>>())
    }

    fn exact_share(&self) -> f64 {
        self.report.exact() as f64 / self.report.boards() as f64
    }
}

fn mean(row: &EstimateRow) -> f64 {
    row.estimate_sum / row.checked as f64
}
