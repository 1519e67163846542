//! What a heuristic audit counts, and what it reports.

use crate::error::{Error, Result};
use crate::puzzle::Board;

/// Printed fractions are rounded, so a difference this small counts as none.
pub(super) const SLACK: f64 = 1e-6;

/// What a heuristic says of a board, beside the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The board.
    pub board: Board,
    /// Its exact distance.
    pub distance: u32,
    /// The heuristic's estimate.
    pub value: f64,
}

/// A heuristic's record at one distance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EstimateRow {
    /// The boards at this distance.
    pub boards: u64,
    /// How many of them were checked. The other figures are over these.
    pub checked: u64,
    /// The sum of the estimates.
    pub estimate_sum: f64,
    /// The estimates that equal the distance.
    pub exact: u64,
    /// The estimates above the distance.
    pub overestimates: u64,
}

/// The outcome of a heuristic audit. After a sample, totals are weighted by the depth counts.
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
}

impl HeuristicReport {
    /// Whether every solvable board was checked, so that finding nothing is a proof.
    pub fn is_exhaustive(&self) -> bool {
        self.checked() == self.boards()
    }

    /// The solvable boards.
    pub fn boards(&self) -> u64 {
        self.by_distance.iter().map(|row| row.boards).sum()
    }

    /// The boards that were checked, each against its neighbours too.
    pub fn checked(&self) -> u64 {
        self.by_distance.iter().map(|row| row.checked).sum()
    }

    /// The sum of the estimates of all solvable boards.
    pub fn estimate_sum(&self) -> f64 {
        self.weighted(|row| row.estimate_sum)
    }

    /// The solvable boards whose estimate is their distance.
    pub fn exact(&self) -> u64 {
        self.weighted(|row| row.exact as f64).round() as u64
    }

    /// The solvable boards whose estimate is above their distance.
    pub fn overestimates(&self) -> u64 {
        self.weighted(|row| row.overestimates as f64).round() as u64
    }

    fn weighted(&self, figure: impl Fn(&EstimateRow) -> f64) -> f64 {
        let weight = |row: &EstimateRow| row.boards as f64 / row.checked.max(1) as f64;
        self.by_distance.iter().map(|row| figure(row) * weight(row)).sum()
    }
}

/// A report in the making.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    report: HeuristicReport,
    not_a_number: Option<Board>,
}

impl Tally {
    pub(super) fn new(depth_counts: &[u64]) -> Self {
        let row = |&boards: &u64| EstimateRow { boards, ..EstimateRow::default() };
        let by_distance = depth_counts.iter().map(row).collect();
        let report = HeuristicReport { by_distance, overestimate: None, inconsistency: None };
        Self { report, not_a_number: None }
    }

    #[inline]
    pub(super) fn count(&mut self, estimate: Estimate) {
        let row = &mut self.report.by_distance[estimate.distance as usize];
        let error = estimate.value - f64::from(estimate.distance);
        row.checked += 1;
        row.estimate_sum += estimate.value;
        row.exact += u64::from(error.abs() <= SLACK);
        row.overestimates += u64::from(error > SLACK);
        self.inspect(estimate);
    }

    /// Looks for a counter-example, and leaves the totals alone.
    #[inline]
    pub(super) fn inspect(&mut self, estimate: Estimate) {
        if estimate.value.is_nan() {
            self.not_a_number.get_or_insert(estimate.board);
        }
        let key = |estimate: &Estimate| (estimate.distance, estimate.board);
        if estimate.value > f64::from(estimate.distance) + SLACK
            && self.report.overestimate.is_none_or(|known| key(&estimate) < key(&known))
        {
            self.report.overestimate = Some(estimate);
        }
    }

    /// Whether a pair of neighbours with a board at this distance could be the shallowest.
    #[inline]
    pub(super) fn could_improve(&self, distance: u32) -> bool {
        self.report.inconsistency.is_none_or(|[_, further]| distance <= further.distance)
    }

    pub(super) fn note_inconsistency(&mut self, mut pair: [Estimate; 2]) {
        pair.sort_by_key(|estimate| estimate.distance);
        let key = |[near, far]: [Estimate; 2]| (near.distance, near.board, far.board);
        if self.report.inconsistency.is_none_or(|known| key(pair) < key(known)) {
            self.report.inconsistency = Some(pair);
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (row, more) in self.report.by_distance.iter_mut().zip(&other.report.by_distance) {
            row.checked += more.checked;
            row.estimate_sum += more.estimate_sum;
            row.exact += more.exact;
            row.overestimates += more.overestimates;
        }
        self.not_a_number = self.not_a_number.or(other.not_a_number);
        if let Some(estimate) = other.report.overestimate {
            self.inspect(estimate);
        }
        if let Some(pair) = other.report.inconsistency {
            self.note_inconsistency(pair);
        }
    }

    pub(super) fn finish(self) -> Result<HeuristicReport> {
        match self.not_a_number {
            Some(board) => Err(Error::BadHeuristic { reason: format!("it gives NaN for {board}") }),
            None => Ok(self.report),
        }
    }
}
