//! A class's results, a row for each submission.

use serde_json::{Map, Value, json};

use super::SolverReport;
use crate::text::{Notation, Spelling, columns, csv_row};

const COLUMNS: [&str; 9] =
    ["name", "boards", "optimal", "too_long", "invalid", "failed", "score", "seconds", "finding"];

/// The table of several solvers' audits on the same boards. A board that a solver never answered
/// counts as `failed`, and the `score` is the percentage of answers that are accepted.
#[derive(Clone, Debug, Default)]
pub struct Grades {
    rows: Vec<[Value; COLUMNS.len()]>,
}

impl Grades {
    /// Adds the row of a solver, with its first finding written as the solver would have it.
    pub fn add(
        &mut self,
        name: &str,
        report: &SolverReport,
        notation: Notation,
        spelling: Spelling,
    ) {
        let [optimal, too_long, invalid, accepted, undecided, _] = report.totals();
        let failed = report.planned - (optimal + too_long + invalid + accepted + undecided);
        let score =
            100.0 * (optimal + accepted) as f64 / (report.planned - undecided).max(1) as f64;
        let rounded = |value: f64, unit: f64| json!((value * unit).floor() / unit);
        let finding = report.first_finding(notation, spelling);
        let counts =
            [report.planned, optimal, too_long + accepted, invalid, failed].map(Value::from);
        let rest =
            [rounded(score, 10.0), rounded(report.time.as_secs_f64(), 1000.0), finding.into()];
        let mut cells = [name.into()].into_iter().chain(counts).chain(rest);
        self.rows.push(std::array::from_fn(|_| cells.next().unwrap_or_default()));
    }

    fn cells(&self) -> Vec<[String; COLUMNS.len()]> {
        let text = |cell: &Value| match cell {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            number => number.to_string(),
        };
        [COLUMNS.map(String::from)]
            .into_iter()
            .chain(self.rows.iter().map(|row| row.each_ref().map(text)))
            .collect()
    }

    /// The table for a person.
    pub fn to_text(&self) -> String {
        let mut rows = self.cells();
        // Names and findings are aligned to the left.
        for column in [0, COLUMNS.len() - 1] {
            let width = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
            rows.iter_mut().for_each(|row| {
                row[column] = format!("{:width$}", row[column].replace(char::is_control, " "))
            });
        }
        columns(&rows)
    }

    /// The table as CSV, in which no text can become a formula.
    pub fn to_csv(&self) -> String {
        self.cells().iter().map(|row| csv_row(row)).collect()
    }

    /// For each row, the keys and values of the command's JSON, which are its columns.
    pub fn keys(&self) -> Vec<impl serde::Serialize + use<>> {
        let object = |row: &[Value; COLUMNS.len()]| {
            COLUMNS.map(String::from).into_iter().zip(row.clone()).collect::<Map<String, Value>>()
        };
        self.rows.iter().map(object).collect()
    }
}
