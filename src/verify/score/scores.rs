//! The table of many scores, and its one-line summary.

use std::fmt;

use serde_json::Value;
use strum::VariantArray;

use super::Score;
use crate::text::sheet::{self, Cell};
use crate::text::{RowFormat, counted, grouped, percentage};
use crate::verify::judge::{Counts, Worth};

/// Writes a row for each [`Score`], and keeps only their counts. It displays as their summary.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    has_given: bool,
    id_width: usize,
    counts: Counts,
    /// The number of scores that rest on a distance from the user.
    given: u64,
}

impl Scores {
    /// An empty table. With `has_given`, the user gives some of the distances, and a column says
    /// where each row's optimum is from.
    pub fn new(has_given: bool) -> Self {
        Self { has_given, ..Self::default() }
    }

    /// The same table, with room in text for ids of this many characters.
    #[must_use]
    pub fn id_width(self, id_width: usize) -> Self {
        Self { id_width, ..self }
    }

    /// The header of the table.
    pub fn heading(&self, format: RowFormat) -> String {
        format.heading(&self.cells(Value::Null, &Score::BAD_RECORD))
    }

    /// Counts a score, and returns its row.
    pub fn add(&mut self, id: Value, score: &Score, format: RowFormat) -> String {
        self.counts.add(score.verdict);
        self.given += u64::from(score.is_given);
        format.row(&self.cells(id, score))
    }

    /// The keys and values of a row in JSON.
    pub fn keys(&self, id: usize, score: &Score) -> impl serde::Serialize + use<> {
        sheet::keys(&self.cells(id.into(), score))
    }

    /// The number of scores so far that have this worth.
    pub fn count(&self, worth: Worth) -> u64 {
        self.counts[worth]
    }

    fn cells(&self, id: Value, score: &Score) -> Vec<Cell<'static>> {
        let mut cells = vec![
            Cell::words("id", id, self.id_width),
            Cell::words("verdict", <&str>::from(score.verdict), "wrong_claim".len()),
            Cell::figure("length", score.length, 0),
            Cell::figure("optimum", score.optimum, 0),
            Cell::figure("first_bad_move", score.first_bad_move, 0),
        ];
        if self.has_given {
            let source = if score.is_given { "user" } else { "search" };
            cells.push(Cell::words("optimum_from", score.optimum.map(|_| source), 0));
        }
        cells.push(Cell::figure("remaining", score.remaining, 0));
        cells
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let records = self.counts.total();
        let optimal = self.count(Worth::Optimal);
        write!(f, "{}: {} optimal", counted(records, "record"), grouped(optimal))?;
        write!(f, " ({:.1}%)", percentage(optimal, records))?;
        for &worth in Worth::VARIANTS {
            if worth != Worth::Optimal && self.count(worth) > 0 {
                write!(f, ", {} {}", grouped(self.count(worth)), <&str>::from(worth))?;
            }
        }
        if self.given > 0 {
            write!(
                f,
                "; for {} the optimum is the user's, and not proved",
                counted(self.given, "record")
            )?;
        }
        Ok(())
    }
}
