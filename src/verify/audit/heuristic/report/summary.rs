//! The facts that a heuristic's report states, each derived once and with boards spelled.
//!
//! The structs serialize as the report's JSON, so the names and the order of their fields are the
//! keys that `docs/audits.md` lists. A field that is skipped is stated only in the text.

use serde::Serialize;

use super::{Estimate, EstimateRow, HeuristicReport, UniformMeans};
use crate::text::Spelling;
use crate::text::sheet::Cell;

#[derive(Serialize)]
pub(super) struct Summary {
    shape: String,
    goal: String,
    pub(super) uniform: Option<UniformMeans>,
    /// The number of solvable boards, if it fits in 64 bits.
    pub(super) boards: Option<u64>,
    pub(super) checked: u64,
    exhaustive: bool,
    #[serde(skip)]
    pub(super) coverage: Coverage,
    admissible: bool,
    consistent: bool,
    pub(super) overestimate: Option<SpelledEstimate>,
    pub(super) inconsistency: Option<[SpelledEstimate; 2]>,
    estimate_sum: f64,
    pub(super) mean_estimate: f64,
    pub(super) mean_distance: f64,
    pub(super) exact: u64,
    pub(super) exact_share: f64,
    pub(super) overestimates: u64,
    pub(super) mean_absolute_error: f64,
    pub(super) largest_overestimate: Option<SpelledEstimate>,
    /// A row for each distance at which a board was checked.
    pub(super) by_distance: Vec<Row>,
}

/// Which boards the totals are over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coverage {
    Exhaustive,
    /// All boards, as estimated from a sample that is weighted by the depth counts.
    WeightedSample,
    /// Only the boards that were checked, which are at the distances `first` to `last`.
    CheckedOnly {
        first: u32,
        last: usize,
        is_large: bool,
    },
}

#[derive(Serialize)]
pub(super) struct SpelledEstimate {
    pub(super) board: String,
    pub(super) distance: u32,
    pub(super) estimate: f64,
}

#[derive(Default, Serialize)]
pub(super) struct Row {
    pub(super) distance: u32,
    /// The depth count, if it is known.
    boards: Option<u64>,
    pub(super) checked: u64,
    pub(super) mean_estimate: f64,
    pub(super) mean_error: f64,
    pub(super) exact: u64,
    pub(super) overestimates: u64,
    pub(super) mean_absolute_error: f64,
}

impl Summary {
    pub(super) fn new(report: &HeuristicReport, spelling: &Spelling) -> Self {
        let shape = report.puzzle.shape();
        let spelling = spelling.on_one_line();
        let spell = |Estimate { board, distance, value }: Estimate| SpelledEstimate {
            board: spelling.board(&board),
            distance,
            estimate: value,
        };
        let rows = Row::all(report);
        let coverage = if report.is_exhaustive() {
            Coverage::Exhaustive
        } else if report.by_distance[0].boards > 0 {
            Coverage::WeightedSample
        } else {
            Coverage::CheckedOnly {
                first: rows.first().map_or(0, |row| row.distance),
                last: report.by_distance.len() - 1,
                is_large: shape.is_large(),
            }
        };
        Self {
            shape: shape.to_string(),
            goal: spelling.board(report.puzzle.goal()),
            uniform: report.uniform,
            boards: shape.solvable_boards(),
            checked: report.checked(),
            exhaustive: report.is_exhaustive(),
            coverage,
            admissible: report.overestimate.is_none(),
            consistent: report.inconsistency.is_none(),
            overestimate: report.overestimate.map(spell),
            inconsistency: report.inconsistency.map(|pair| pair.map(spell)),
            estimate_sum: report.estimate_sum(),
            mean_estimate: report.estimate_sum() / report.population(),
            mean_distance: report.mean_distance(),
            exact: report.exact(),
            exact_share: report.exact() as f64 / report.population(),
            overestimates: report.overestimates(),
            mean_absolute_error: report.mean_absolute_error(),
            largest_overestimate: report.largest_overestimate.map(spell),
            by_distance: rows,
        }
    }
}

impl Row {
    /// A row for each distance at which a board was checked.
    pub(super) fn all(report: &HeuristicReport) -> Vec<Self> {
        let checked = (0..).zip(&report.by_distance).filter(|(_, row)| row.checked > 0);
        checked.map(|(distance, row)| Self::new(distance, row)).collect()
    }

    pub(super) fn cells(&self) -> [Cell<'static>; 8] {
        [
            Cell::figure("distance", self.distance, 0),
            Cell::figure("boards", self.boards, 0),
            Cell::figure("checked", self.checked, 0),
            Cell::figure("mean_estimate", self.mean_estimate, 0),
            Cell::figure("mean_error", self.mean_error, 0),
            Cell::figure("exact", self.exact, 0),
            Cell::figure("overestimates", self.overestimates, 0),
            Cell::figure("mean_absolute_error", self.mean_absolute_error, 0),
        ]
    }

    fn new(distance: u32, row: &EstimateRow) -> Self {
        let mean_estimate = row.estimate_sum / row.checked as f64;
        Self {
            distance,
            boards: (row.boards > 0).then_some(row.boards),
            checked: row.checked,
            mean_estimate,
            mean_error: mean_estimate - f64::from(distance),
            exact: row.exact,
            overestimates: row.overestimates,
            mean_absolute_error: row.absolute_error_sum / row.checked as f64,
        }
    }
}
