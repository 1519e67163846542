//! What came of each board of a solver audit, and the figures that the solver gave for them.

use std::collections::BTreeMap;

use super::SolverReport;
use crate::judge::{Ratios, Verdict};
use crate::puzzle::Board;
use crate::text::{Spelling, csv_row};

/// One planned board, and its answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// The board.
    pub board: Board,
    /// Its distance, or `None` if it is unsolvable or was not proved.
    pub distance: Option<u32>,
    /// The length of the answer, if that solves the board or claims a length.
    pub length: Option<u64>,
    /// The column of the report that it counts in.
    pub verdict: Mark,
    /// The solver's own figures, none of which is NaN.
    pub metrics: Vec<(String, f64)>,
}

impl Eq for Case {}

/// The kinds of verdict, in the order of a report's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// A shortest answer.
    Optimal,
    /// An answer that is longer than is accepted.
    TooLong,
    /// An answer that is wrong in any other way.
    Invalid,
    /// An answer that passes, though it is not known to be the shortest.
    Accepted,
    /// An answer that we could not judge in time.
    Undecided,
    /// No answer.
    Failed,
}

pub(super) const MARKS: &[Mark] = <Mark as strum::VariantArray>::VARIANTS;

impl Mark {
    pub(super) fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Optimal => Self::Optimal,
            _ if verdict.is_too_long() => Self::TooLong,
            _ if verdict.is_wrong() => Self::Invalid,
            _ if verdict.is_right() => Self::Accepted,
            _ => Self::Undecided,
        }
    }
}

impl SolverReport {
    /// Each metric's name, with its mean at each distance that has it.
    pub fn metrics(&self) -> Vec<(String, BTreeMap<u32, f64>)> {
        let means = |name: &str| {
            let mut sums: BTreeMap<u32, (f64, f64)> = BTreeMap::new();
            for (distance, value) in
                self.cases.iter().filter_map(|case| case.distance.zip(case.metric(name)))
            {
                let (sum, count) = sums.entry(distance).or_default();
                (*sum, *count) = (*sum + value, *count + 1.0);
            }
            sums.into_iter().map(|(distance, (sum, count))| (distance, sum / count)).collect()
        };
        self.metric_names().into_iter().map(|name| (name.to_owned(), means(name))).collect()
    }

    fn metric_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for (name, _) in self.cases.iter().flat_map(|case| &case.metrics) {
            names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
        }
        names
    }

    /// How much longer than the optimum the answers are.
    pub fn ratios(&self) -> Ratios {
        let mut ratios = Ratios::default();
        for (length, optimum) in self.cases.iter().filter_map(|case| case.length.zip(case.distance))
        {
            if (1..=length).contains(&optimum.into()) {
                ratios.add(length as f64 / f64::from(optimum));
            }
        }
        ratios
    }

    /// A row for each board, under the header `board,distance,length,verdict` and the metrics' names.
    pub fn to_csv(&self, spelling: Spelling) -> String {
        fn or_empty(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let names = self.metric_names();
        let row = |case: &Case| {
            let own = [
                spelling.on_one_line().board(&case.board),
                or_empty(case.distance),
                or_empty(case.length),
                case.verdict.to_string(),
            ];
            csv_row(
                &own.into_iter()
                    .chain(names.iter().map(|name| or_empty(case.metric(name))))
                    .collect::<Vec<String>>(),
            )
        };
        let header: Vec<String> = ["board", "distance", "length", "verdict"]
            .iter()
            .chain(&names)
            .map(|&name| name.to_owned())
            .collect();
        csv_row(&header) + &self.cases.iter().map(row).collect::<String>()
    }
}

impl Case {
    fn metric(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|metric| metric.0 == name).map(|metric| metric.1)
    }
}

/// The `b` for which `nodes = b + b² + … + bᵈ`, to a depth `d` above 0.
pub(super) fn branching_factor(nodes: f64, depth: u32) -> Option<f64> {
    let mut low = 0.0;
    let mut high = nodes.max(1.0);
    for _ in 0..128 {
        let middle = f64::midpoint(low, high);
        *if (0..depth).fold(0.0, |sum, _| (sum + 1.0) * middle) < nodes {
            &mut low
        } else {
            &mut high
        } = middle;
    }
    (depth > 0 && nodes > 0.0).then_some(high)
}
