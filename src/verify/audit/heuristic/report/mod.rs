//! The result of a heuristic audit, and the totals that follow from it.

mod summary;
mod text;

use crate::puzzle::{Board, Puzzle};
use crate::text::{Chart, RowFormat, Scale, Spelling};
use summary::{Row, Summary};

/// A heuristic's estimate for a board, beside the true distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The board.
    pub board: Board,
    /// The board's exact distance.
    pub distance: u32,
    /// The heuristic's estimate.
    pub value: f64,
}

/// A heuristic's record at one distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EstimateRow {
    /// The number of boards at this distance, which is its *depth count*. It is 0 above 12 cells,
    /// where that is unknown, and in an audit of given or uniformly random boards.
    pub boards: u64,
    /// The number of boards that were checked. The other figures are over these.
    pub checked: u64,
    /// The sum of the estimates.
    pub estimate_sum: f64,
    /// The number of estimates that equal the distance.
    pub exact: u64,
    /// The number of estimates above the distance.
    pub overestimates: u64,
    /// The sum of how far each estimate is from the distance.
    pub absolute_error_sum: f64,
}

impl EstimateRow {
    /// The number of boards that the row stands for: its depth count, or else those checked.
    fn population(&self) -> u64 {
        self.boards.max(self.checked)
    }
}

/// A heuristic's record on uniformly random boards. Above 16 cells their distances are not known.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct UniformMeans {
    /// The number of boards that were drawn.
    pub boards: u64,
    /// The mean of the estimates.
    pub mean_estimate: f64,
    /// The mean of the distances.
    pub mean_distance: Option<f64>,
    /// The mean of how far an estimate is from the distance.
    pub mean_absolute_error: Option<f64>,
}

impl UniformMeans {
    /// The means of these estimates, unless there are none. `distances` has the same boards'
    /// distances, or is empty if those are not known.
    pub(super) fn of(values: &[f64], distances: &[u32]) -> Option<Self> {
        let mean = |figure: fn(f64, f64) -> f64| {
            let sum: f64 = values
                .iter()
                .zip(distances)
                .map(|(&value, &distance)| figure(value, distance.into()))
                .sum();
            (!distances.is_empty()).then(|| sum / distances.len() as f64)
        };
        (!values.is_empty()).then(|| Self {
            boards: values.len() as u64,
            mean_estimate: values.iter().sum::<f64>() / values.len() as f64,
            mean_distance: mean(|_, distance| distance),
            mean_absolute_error: mean(|value, distance| (value - distance).abs()),
        })
    }
}

/// The result of a [`HeuristicAudit`](crate::HeuristicAudit).
///
/// After a sample, the totals weight each distance by its [depth count](EstimateRow::boards), and
/// so estimate the totals of all solvable boards. Without depth counts, the totals are over the
/// boards that were checked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeuristicReport {
    /// A row for each distance, from 0.
    pub by_distance: Vec<EstimateRow>,
    /// The shallowest board checked whose estimate is above its distance. An admissible heuristic
    /// has none.
    pub overestimate: Option<Estimate>,
    /// The shallowest neighbours checked whose estimates are more than 1 apart, the nearer first.
    /// A consistent heuristic has none.
    pub inconsistency: Option<[Estimate; 2]>,
    /// The board checked whose estimate is furthest above its distance.
    pub largest_overestimate: Option<Estimate>,
    /// The puzzle that the heuristic was tried on.
    pub puzzle: Puzzle,
    /// Above 12 cells, the means over uniformly random boards, which are what papers give.
    pub uniform: Option<UniformMeans>,
}

impl HeuristicReport {
    /// Whether the heuristic was found neither to overestimate nor to be inconsistent.
    pub fn passed(&self) -> bool {
        self.overestimate.is_none() && self.inconsistency.is_none()
    }

    /// Whether every solvable board was checked, so that finding nothing is a proof.
    pub fn is_exhaustive(&self) -> bool {
        Some(self.checked()) == self.puzzle.shape().solvable_boards()
    }

    /// The number of boards that were checked, each against its neighbours too.
    pub fn checked(&self) -> u64 {
        self.by_distance.iter().map(|row| row.checked).sum()
    }

    /// The sum of the estimates of all solvable boards.
    pub fn estimate_sum(&self) -> f64 {
        self.weighted(|row| row.estimate_sum)
    }

    /// The number of solvable boards whose estimate is their distance.
    pub fn exact(&self) -> u64 {
        self.weighted(|row| row.exact as f64).round() as u64
    }

    /// The number of solvable boards whose estimate is above their distance. It may be 0 beside
    /// an [`overestimate`](Self::overestimate) that a sample has met outside its rows, as on a
    /// neighbour.
    pub fn overestimates(&self) -> u64 {
        self.weighted(|row| row.overestimates as f64).round() as u64
    }

    /// The mean of how far an estimate is from the distance.
    pub fn mean_absolute_error(&self) -> f64 {
        self.weighted(|row| row.absolute_error_sum) / self.population()
    }

    /// The report for a person.
    pub fn to_text(&self, spelling: &Spelling) -> String {
        text::lay_out(&Summary::new(self, spelling))
    }

    /// The keys and values of the command's JSON, which `docs/audits.md` lists.
    pub fn keys(&self, spelling: &Spelling) -> impl serde::Serialize + use<> {
        Summary::new(self, spelling)
    }

    /// A row for each distance at which a board was checked, with the columns that the JSON has in
    /// `by_distance`.
    pub fn to_csv(&self) -> String {
        let header = RowFormat::Csv.heading(&Row::default().cells());
        let rows = Row::all(self).into_iter().map(|row| RowFormat::Csv.row(&row.cells()));
        header + &rows.collect::<String>()
    }

    /// A chart of the mean estimate and the mean absolute error, against the distance.
    pub fn to_svg(&self) -> String {
        let rows = Row::all(self);
        let line = |name: &str, figure: fn(&Row) -> f64| {
            (name.to_owned(), rows.iter().map(|row| (row.distance, figure(row))).collect())
        };
        let lines = [
            line("mean estimate", |row| row.mean_estimate),
            line("true distance", |row| row.distance.into()),
            line("mean absolute error", |row| row.mean_absolute_error),
        ];
        let title = format!("The estimate against the distance on {}", self.puzzle);
        Chart::new(&title).lines(&lines, Scale::Linear)
    }

    fn mean_distance(&self) -> f64 {
        let rows = (0..).zip(&self.by_distance);
        let sum: u64 = rows.map(|(distance, row)| distance * row.population()).sum();
        sum as f64 / self.population()
    }

    /// The number of boards that the totals are over.
    fn population(&self) -> f64 {
        self.by_distance.iter().map(EstimateRow::population).sum::<u64>() as f64
    }

    /// The sum of a figure over all rows, each scaled up from its checked boards to its population.
    fn weighted(&self, figure: impl Fn(&EstimateRow) -> f64) -> f64 {
        let weight = |row: &EstimateRow| row.population() as f64 / row.checked.max(1) as f64;
        self.by_distance.iter().map(|row| figure(row) * weight(row)).sum()
    }
}
