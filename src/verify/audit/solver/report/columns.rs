//! The columns in which a report counts its boards.

use crate::verify::audit::solver::Case;
use crate::verify::judge::{Accept, Counts, Worth};

/// An audit's columns, in order: each one's name in JSON and CSV, and the answers that it has. They
/// go by whether an answer passes.
pub(super) const AUDIT_COLUMNS: [(&str, &[Worth]); 6] = [
    ("optimal", &[Worth::Optimal]),
    ("too_long", &[Worth::TooLong]),
    ("invalid", Worth::INVALID),
    ("accepted", &[Worth::Accepted]),
    ("undecided", &[Worth::Unproved]),
    ("failed", &[Worth::Failed]),
];

/// Each column's name, and its number of boards.
pub(crate) type Columns = Vec<(&'static str, u64)>;

pub(super) fn audit_columns(counts: &Counts) -> Columns {
    AUDIT_COLUMNS.iter().map(|&(name, worths)| (name, counts.sum(worths))).collect()
}

/// The columns of a class's table, and of each student's feedback. They go by what an answer is,
/// whether or not it passes, so that they are the same under any `accept`.
///
/// If only some long answers pass, a last column has all answers that do.
pub(crate) fn grade_columns<'a>(
    cases: impl IntoIterator<Item = &'a Case>,
    accept: Accept,
) -> Columns {
    let mut counts = Counts::default();
    let mut passing = 0;
    for case in cases {
        passing += u64::from(Worth::RIGHT.contains(&case.verdict));
        counts.add(match case.verdict {
            Worth::Accepted if case.distance.is_some() => Worth::TooLong,
            Worth::Accepted => Worth::Unproved,
            verdict => verdict,
        });
    }
    let mut columns = vec![
        ("optimal", counts[Worth::Optimal]),
        ("too_long", counts[Worth::TooLong]),
        ("invalid", counts.sum(Worth::INVALID)),
        ("failed", counts[Worth::Failed]),
        ("unproved", counts[Worth::Unproved]),
    ];
    if ![Accept::SHORTEST, Accept::ANY].contains(&accept) {
        columns.push(("accepted", passing));
    }
    columns
}
