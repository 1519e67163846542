//! Laying out the summary of a solver audit for a person.

use super::columns::Columns;
use super::metrics::NODES;
use super::summary::{
    BreakdownSummary, CounterExampleSummary, EndedRunSummary, Rerun, RunSize, SpelledBoard, Summary,
};
use crate::text::{columns, counted, grouped};
use crate::verify::audit::solver::{Failure, Stop};
use crate::verify::judge::{Accept, Counts, Worth};

/// The first this many columns are always shown, and the others only if they count a board.
const FIXED_COLUMNS: usize = 3;

/// The table, the settings, the findings, a paragraph for each of `notes`, and the conclusion.
pub(super) fn lay_out(summary: &Summary, notes: &[String]) -> String {
    let Summary { shape, goal, spelling, accept, ratios, .. } = summary;
    let mut text = table(summary);
    text += &format!("\npuzzle: {shape} with the goal {goal}, sent as {spelling}\n");
    if *accept != Accept::SHORTEST {
        text += &format!("accepting: {accept}; {ratios}\n");
    }
    if let RunSize { boards: boards @ 1.., seconds } = summary.slowest_batch {
        text += &format!("slowest batch: {} in {seconds:.3} s\n", counted(boards, "board"));
    }
    text.extend(summary.ended_runs.iter().map(ended_run));
    text.extend(summary.counter_example.iter().map(|found| counter_example(found, summary.swept)));
    text.extend(summary.breakdown.iter().map(|found| breakdown(found, summary.stopped)));
    text.extend(notes.iter().map(|note| format!("\n{note}\n")));
    text + "\n" + &conclusion(summary) + "\n"
}

fn table(summary: &Summary) -> String {
    let is_shown = |&place: &usize| place < FIXED_COLUMNS || summary.columns[place].1 > 0;
    let shown: Vec<usize> = (0..summary.columns.len()).filter(is_shown).collect();
    let count_cells = |label: String, counts: Counts, columns: &Columns| {
        let mut cells = vec![label, grouped(counts.total())];
        cells.extend(shown.iter().map(|&place| grouped(columns[place].1)));
        cells
    };

    let mut heading = vec!["distance".to_owned(), "boards".to_owned()];
    heading.extend(shown.iter().map(|&place| summary.columns[place].0.replace('_', " ")));
    let metrics = &summary.metric_names;
    heading
        .extend(metrics.iter().map(|name| format!("mean {}", name.replace(char::is_control, " "))));
    heading.extend(metrics.iter().any(|name| name == NODES).then(|| "branching".to_owned()));
    let mut totals = count_cells("all".to_owned(), summary.totals, &summary.columns);
    totals.resize(heading.len(), String::new());

    let mut lines = vec![heading];
    for row in &summary.by_distance {
        let label = match row.distance {
            Some(distance) => distance.to_string(),
            None if row.unproved => "unproved".to_owned(),
            None => "unsolvable".to_owned(),
        };
        let mut cells = count_cells(label, row.counts, &row.columns);
        cells.extend(row.metrics.iter().map(|(_, mean)| match mean {
            Some(mean) if mean.abs() < 10.0 => format!("{mean:.3}"),
            Some(mean) => format!("{mean:.1}"),
            None => String::new(),
        }));
        cells.extend(row.branching_factor.map(|factor| match factor {
            Some(factor) => format!("{factor:.3}"),
            None => String::new(),
        }));
        lines.push(cells);
    }
    lines.push(totals);
    columns(&lines)
}

fn ended_run(run: &EndedRunSummary) -> String {
    let cause = match &run.failure {
        Failure::Stopped(_) if run.has_stalled => {
            "met the time budget, far later than it should have answered".to_owned()
        }
        Failure::Stopped(_) => "met the time budget".to_owned(),
        failure => failure.to_string(),
    };
    let boards = counted(run.size.boards, "board");
    format!("ended after {:.3} s: a run on {boards}, which {cause}\n", run.size.seconds)
}

fn counter_example(example: &CounterExampleSummary, swept: u64) -> String {
    let mut text = format!(
        "\ncounter-example: {}\n  {}\n  {} the shallowest, after a sweep of {}\n",
        with_distance(&example.spelled),
        example.verdict,
        if example.proved_shallowest { "proved" } else { "not proved" },
        counted(swept, "more board"),
    );
    if let Some((rerun, transcript)) = &example.rerun {
        let result = match rerun {
            Rerun::Right => "right, so the fault depends on the boards before it",
            Rerun::SameFault => "wrong in the same way",
            Rerun::Other(description) => description,
        };
        text += &format!("  run again alone: {result}\n{transcript}");
    }
    text + &our_answer(&example.spelled)
}

fn breakdown(breakdown: &BreakdownSummary, stopped: Option<Stop>) -> String {
    let BreakdownSummary { failure, cause, boards, transcript, only_board } = breakdown;
    if let Some(board) = only_board {
        let ours = our_answer(board);
        return format!("\nthe solver {cause} on {}\n{transcript}{ours}", with_distance(board));
    }
    let parts = match (stopped, failure) {
        (Some(_), _) => "which were not narrowed",
        (None, Failure::TimedOut) => "yet answered their parts in a small share of that time",
        (None, _) => "and on no part of them",
    };
    format!("\nthe solver {cause} on {} boards together, {parts}\n{transcript}", boards.len())
}

fn with_distance(board: &SpelledBoard) -> String {
    match board.distance {
        Some(distance) => format!("{}, at distance {distance}", board.text),
        None if board.is_solvable => format!("{}, whose distance is not proved", board.text),
        None => format!("{}, which is unsolvable", board.text),
    }
}

fn our_answer(board: &SpelledBoard) -> String {
    let Some(moves) = &board.our_answer else { return String::new() };
    format!("  our answer:\n    {}\n", if moves.is_empty() { "(no moves)" } else { moves })
}

/// The last line, which starts with `PASSED`, `FAILED` or `NO VERDICT`.
fn conclusion(summary: &Summary) -> String {
    let totals = summary.totals;
    let undecided = totals[Worth::Unproved];
    let failed = totals[Worth::Failed];
    let wrong = grouped(totals.wrong());
    let answers = counted(totals.total() - failed, "answer");
    let verdict = match &summary.breakdown {
        Some(_) if failed > 0 && failed == totals.total() => {
            format!("FAILED: no answer to {}", counted(failed, "board"))
        }
        Some(_) if failed > 0 => {
            format!(
                "FAILED: {wrong} wrong in {answers}, and no answer to {}",
                counted(failed, "board")
            )
        }
        Some(breakdown) => format!("FAILED: the solver {} after {answers}", breakdown.cause),
        None if summary.has_finding => format!("FAILED: {wrong} wrong in {answers}"),
        None if summary.passed => {
            let grade = if totals[Worth::Accepted] > 0 { "accepted" } else { "optimal" };
            format!("PASSED: {answers}, all {grade}, {}", coverage(summary))
        }
        None if undecided > 0 => format!(
            "NO VERDICT: {} of {answers} undecided within the time limit",
            grouped(undecided)
        ),
        None => format!("NO VERDICT: nothing wrong in {answers}"),
    };
    let ending = match summary.stopped {
        Some(Stop::TimeBudget) => "; the time budget ran out",
        Some(Stop::Interrupt) => "; interrupted",
        Some(Stop::FirstFinding) => "; stopped at the first finding",
        Some(Stop::Unreadable) => "; stopped, as none of the first answers can be read",
        None => "",
    };
    verdict + ending
}

/// Which of the solvable boards a pass holds for.
fn coverage(summary: &Summary) -> String {
    let rows = || summary.by_distance.iter();
    let distances: Vec<u32> = rows().filter_map(|row| row.distance).collect();
    let span = match distances[..] {
        [] => String::new(),
        [only] => format!(", at distance {only}"),
        [first, .., last] => format!(", at distances {first} to {last}"),
    };
    let solvable = rows().filter(|row| row.distance.is_some() || row.unproved);
    let tried: u64 = solvable.map(|row| row.counts.right()).sum();
    let all = summary.shape.solvable_boards().unwrap_or(u64::MAX);
    if summary.shape.is_large() {
        format!("for a sample of {}{span}", counted(tried, "solvable board"))
    } else if tried == all {
        format!("for every solvable board{span}")
    } else {
        format!("for a sample of {} of the {} solvable boards{span}", grouped(tried), grouped(all))
    }
}
