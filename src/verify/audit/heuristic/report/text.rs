//! Laying out the summary of a heuristic audit for a person.

use super::UniformMeans;
use super::summary::{Coverage, Row, SpelledEstimate, Summary};
use crate::text::{columns, counted, grouped};

pub(super) fn lay_out(summary: &Summary) -> String {
    let Summary { mean_estimate, mean_distance, mean_absolute_error, .. } = summary;
    let about = if summary.coverage == Coverage::WeightedSample { "about " } else { "" };
    let none_found = match summary.coverage {
        Coverage::Exhaustive => "yes, proved",
        Coverage::WeightedSample => {
            "no counter-example in the sample; an exhaustive audit would settle it"
        }
        Coverage::CheckedOnly { .. } => "no counter-example in the sample",
    };
    let largest = summary.largest_overestimate.as_ref().map_or("none found".to_owned(), |found| {
        format!("by {:.3} on {}", found.estimate - f64::from(found.distance), describe(found))
    });
    let admissible = summary.overestimate.as_ref().map_or(none_found.to_owned(), |found| {
        let boards = overestimated(summary);
        format!("NO, too high on {boards}; the shallowest found is\n  {}", describe(found))
    });
    let consistent = summary.inconsistency.as_ref().map_or(none_found.to_owned(), |pair| {
        let [near, far] = pair.each_ref().map(describe);
        format!(
            "NO, one move changes it by more than 1; the shallowest found is\n  {near}\n  {far}"
        )
    });
    let exact_percentage = 100.0 * summary.exact_share;

    let mut lines = vec![table(&summary.by_distance)];
    lines.extend(summary.uniform.map(uniform_means));
    lines.extend([
        format!("checked: {}", checked(summary)),
        format!(
            "mean estimate: {about}{mean_estimate:.3}, for a mean distance of {mean_distance:.3}"
        ),
        format!("mean absolute error: {about}{mean_absolute_error:.3}"),
        format!("largest overestimate: {largest}"),
        format!("exact: {about}{exact_percentage:.3}% ({})", counted(summary.exact, "board")),
        format!("admissible: {admissible}"),
        format!("consistent: {consistent}\n"),
    ]);
    lines.join("\n")
}

fn table(rows: &[Row]) -> String {
    let heading = ["distance", "checked", "mean estimate", "mean error", "exact", "too high"];
    let mut lines = vec![heading.map(String::from)];
    lines.extend(rows.iter().map(|row| {
        [
            row.distance.to_string(),
            grouped(row.checked),
            format!("{:.3}", row.mean_estimate),
            format!("{:+.3}", row.mean_error),
            format!("{:.2}%", 100.0 * row.exact as f64 / row.checked as f64),
            grouped(row.overestimates),
        ]
    }));
    columns(&lines)
}

fn uniform_means(uniform: UniformMeans) -> String {
    let truth = uniform.mean_distance.zip(uniform.mean_absolute_error).map(|(distance, error)| {
        format!(", for a mean distance of {distance:.3}; mean absolute error {error:.3}")
    });
    format!(
        "over {}, as papers have it: mean estimate {:.3}{}",
        counted(uniform.boards, "uniformly random board"),
        uniform.mean_estimate,
        truth.unwrap_or_default()
    )
}

fn checked(summary: &Summary) -> String {
    let all = summary.boards.map(grouped).unwrap_or_default();
    let checked = grouped(summary.checked);
    match summary.coverage {
        Coverage::Exhaustive => format!("all {all} boards"),
        Coverage::WeightedSample => format!("{checked} of {all} boards, each with its neighbours"),
        Coverage::CheckedOnly { first, last, is_large } => {
            let of_all = if is_large { String::new() } else { format!(" of {all}") };
            format!(
                "{checked}{of_all} boards, at distances {first} to {last}, each with its \
                 neighbours; the figures are over these"
            )
        }
    }
}

/// How many boards are overestimated, counted over the same boards as `checked`.
fn overestimated(summary: &Summary) -> String {
    let found: u64 = summary.by_distance.iter().map(|row| row.overestimates).sum();
    let share = format!("{} of the {} checked", grouped(found), counted(summary.checked, "board"));
    match summary.coverage {
        Coverage::Exhaustive => counted(found, "board"),
        _ if found == 0 => "a board outside those counted, such as a neighbour".to_owned(),
        Coverage::WeightedSample => {
            format!("{share}, and so on about {} in all", grouped(summary.overestimates))
        }
        Coverage::CheckedOnly { .. } => share,
    }
}

fn describe(SpelledEstimate { board, distance, estimate }: &SpelledEstimate) -> String {
    format!("{board}, at distance {distance}, with the estimate {estimate}")
}
