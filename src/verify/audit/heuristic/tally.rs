//! Adding up a heuristic's estimates, and keeping the counter-examples to report.

use super::{Estimate, EstimateRow, HeuristicReport};
use crate::engine::reference::TOLERANCE;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Puzzle};

/// A report in the making. Ties between counter-examples are broken by the board, so the order in
/// which boards are checked does not change which are kept.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    report: HeuristicReport,
    /// The first board whose estimate is NaN, which makes the audit an error.
    not_a_number: Option<Board>,
}

impl Tally {
    /// An empty tally with a row for each depth count. A count that is not known is 0.
    pub(super) fn new(puzzle: &Puzzle, depth_counts: &[u64]) -> Self {
        let row = |&boards: &u64| EstimateRow { boards, ..EstimateRow::default() };
        let by_distance = depth_counts.iter().map(row).collect();
        let report = HeuristicReport {
            by_distance,
            overestimate: None,
            inconsistency: None,
            largest_overestimate: None,
            puzzle: *puzzle,
            uniform: None,
        };
        Self { report, not_a_number: None }
    }

    /// Adds a board to the row of its distance, and inspects it.
    #[inline]
    pub(super) fn count(&mut self, estimate: Estimate) {
        let row = &mut self.report.by_distance[estimate.distance as usize];
        let error = estimate.value - f64::from(estimate.distance);
        row.checked += 1;
        row.estimate_sum += estimate.value;
        row.absolute_error_sum += error.abs();
        row.exact += u64::from(error.abs() <= TOLERANCE);
        row.overestimates += u64::from(error > TOLERANCE);
        self.inspect(estimate);
    }

    /// Keeps an estimate if it is NaN, or the shallowest or largest overestimate so far. The rows
    /// stay as they are.
    #[inline]
    pub(super) fn inspect(&mut self, estimate: Estimate) {
        if estimate.value.is_nan() {
            self.not_a_number.get_or_insert(estimate.board);
        }
        if estimate.value > f64::from(estimate.distance) + TOLERANCE {
            let depth = |estimate: Estimate| (estimate.distance, estimate.board);
            // The excess is negated, so that for both keys the least is the one to keep.
            let size = |estimate: Estimate| {
                (f64::from(estimate.distance) - estimate.value, depth(estimate))
            };
            let HeuristicReport { overestimate, largest_overestimate, .. } = &mut self.report;
            if overestimate.is_none_or(|known| depth(estimate) < depth(known)) {
                *overestimate = Some(estimate);
            }
            if largest_overestimate.is_none_or(|known| size(estimate) < size(known)) {
                *largest_overestimate = Some(estimate);
            }
        }
    }

    /// Whether an inconsistent pair with a board at this distance could be the shallowest so far.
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
            row.absolute_error_sum += more.absolute_error_sum;
            row.exact += more.exact;
            row.overestimates += more.overestimates;
        }
        self.not_a_number = self.not_a_number.or(other.not_a_number);
        for estimate in
            [other.report.overestimate, other.report.largest_overestimate].into_iter().flatten()
        {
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
