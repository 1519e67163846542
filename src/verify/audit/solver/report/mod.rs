//! The result of a solver audit, and every question that can be asked of it.

mod columns;
mod findings;
mod metrics;
mod summary;
mod text;

pub(crate) use columns::{Columns, grade_columns};
pub use findings::{Breakdown, Convention, CounterExample, EndedRun, Mistake};
pub(crate) use metrics::NODES;

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use super::case::{Case, Reason};
use super::failure::{Failure, MAX_OVERRUNS, Stop};
use crate::puzzle::{Board, Puzzle};
use crate::text::{Chart, Notation, Scale, Spelling, counted, csv_row, grouped, percentage};
use crate::verify::judge::{Accept, Counts, Ratios, Worth};
use columns::{AUDIT_COLUMNS, audit_columns};
use metrics::mean;
use summary::Summary;

/// The row of a report that a board counts in. Rows come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Distance(u32),
    /// The board is solvable, at a distance that was not proved.
    Unproved,
    Unsolvable,
}

/// The result of a [`SolverAudit`](crate::SolverAudit).
///
/// A *finding* is a fault of the solver: a wrong answer, or a [`Breakdown`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolverReport {
    /// The puzzle that the solver was tried on.
    pub puzzle: Puzzle,
    /// The answers that counted as right.
    pub accept: Accept,
    /// The number of boards that were drawn for the audit, answered or not.
    pub planned: u64,
    /// The result for each planned board, in the order in which they were tried.
    pub cases: Vec<Case>,
    /// The time that the solver was [charged](crate::Run::charged) for the planned boards.
    pub time: Duration,
    /// The number of further boards that the sweep tried, in search of a shallower counter-example.
    pub swept: u64,
    /// Every wrong answer, the sweep's included, shallowest first.
    pub mistakes: Vec<Mistake>,
    /// The shallowest wrong answer, with what more was learnt about it.
    pub counter_example: Option<CounterExample>,
    /// The failed run that ended the audit, or the first in an audit that keeps going.
    pub breakdown: Option<Breakdown>,
    /// Why the audit ended early, other than by a breakdown.
    pub stopped: Option<Stop>,
    /// Every run that had to be ended.
    pub ended_runs: Vec<EndedRun>,
    /// The time of the slowest run that answered.
    pub slowest_time: Duration,
    /// The number of boards in that slowest run.
    pub slowest_boards: usize,
    /// Where most answers are wrong, the other goal or notation for which they are right.
    pub right_for: Option<Convention>,
    /// Advice on how the solver's output could be read. The audit leaves it for its caller to set.
    pub suggestion: Option<String>,
    /// A fact that may explain a fault, such as a compiler's warning. The audit leaves it for its
    /// caller to set.
    pub clue: Option<String>,
    /// Whether the report is behind a row of [`Grades`](crate::Grades), and so counts as that does.
    pub(super) is_graded: bool,
}

/// What the audit found.
impl SolverReport {
    /// Whether the audit reached a verdict and found no fault. There is no verdict if an answer is
    /// undecided, after an interrupt, or if the time budget ended during a stalled run or before
    /// any board that needs a move.
    pub fn passed(&self) -> bool {
        !self.has_finding() && !self.has_undecided() && !self.ended_too_soon()
    }

    /// Whether there was a wrong answer or a breakdown.
    pub fn has_finding(&self) -> bool {
        !self.mistakes.is_empty() || self.breakdown.is_some()
    }

    /// Whether there is an answer that the oracle could not judge in time.
    pub fn has_undecided(&self) -> bool {
        self.cases.iter().any(|case| case.verdict == Worth::Unproved)
    }

    /// Whether none of the solver's output could be read. The solved board does not count, as even
    /// silence is a right answer to it.
    pub fn is_unreadable(&self) -> bool {
        let mut cases = self.cases.iter().filter(|case| case.distance != Some(0)).peekable();
        cases.peek().is_some() && cases.all(Case::is_unreadable)
    }

    /// The boards of the mistakes, and then those that got no answer, each once.
    pub fn failed_boards(&self) -> Vec<Board> {
        let wrong = self.mistakes.iter().map(|mistake| mistake.board);
        let broken = self.breakdown.iter().flat_map(|breakdown| breakdown.boards.iter().copied());
        let failed = self.cases.iter().filter(|case| case.verdict == Worth::Failed);
        let all = wrong.chain(broken).chain(failed.map(|case| case.board));
        let mut seen: HashSet<Board> = HashSet::new();
        all.filter(|board| seen.insert(*board)).collect()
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

    /// The planned boards, counted by grade.
    pub(super) fn totals(&self) -> Counts {
        self.cases.iter().map(|case| case.verdict).collect()
    }

    /// Some of the cases, counted in the columns of the report's text.
    fn columns(&self, cases: &[&Case]) -> Columns {
        match self.is_graded {
            true => grade_columns(cases.iter().copied(), self.accept),
            false => audit_columns(&cases.iter().map(|case| case.verdict).collect()),
        }
    }

    /// The percentage of boards whose answer passes, unless the audit cannot tell it.
    pub(crate) fn score(&self) -> Option<f64> {
        let totals = self.totals();
        let is_known = !self.has_undecided() && !self.ended_too_soon();
        is_known.then(|| percentage(totals.right(), totals.total()))
    }

    /// Whether the audit was stopped at a point where finding no fault means nothing.
    fn ended_too_soon(&self) -> bool {
        let needs_a_move =
            |case| !matches!(self.level(case), Level::Distance(0) | Level::Unsolvable);
        match self.stopped {
            Some(Stop::Interrupt) => true,
            Some(Stop::TimeBudget) => {
                self.ended_runs.iter().any(|run| run.has_stalled)
                    || !self.cases.iter().any(needs_a_move)
            }
            _ => false,
        }
    }

    fn level(&self, case: &Case) -> Level {
        match case.distance {
            Some(distance) => Level::Distance(distance),
            None if self.puzzle.is_solvable(&case.board) => Level::Unproved,
            None => Level::Unsolvable,
        }
    }
}

/// The figures that the solver gave beside its answers.
impl SolverReport {
    /// The names of the metrics, in the order in which they first occur.
    pub fn metric_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for (name, _) in self.cases.iter().flat_map(|case| &case.metrics) {
            if !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        names
    }

    /// Each metric's name, with its mean at each distance that has it.
    pub fn metrics(&self) -> Vec<(String, BTreeMap<u32, f64>)> {
        let with_means = |name: &str| (name.to_owned(), self.means_by_distance(name));
        self.metric_names().into_iter().map(with_means).collect()
    }

    pub(crate) fn means_by_distance(&self, metric: &str) -> BTreeMap<u32, f64> {
        let mut figures: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
        for (distance, figure) in
            self.cases.iter().filter_map(|case| case.distance.zip(case.metric(metric)))
        {
            figures.entry(distance).or_default().push(figure);
        }
        figures.into_iter().filter_map(|(distance, all)| Some((distance, mean(&all)?))).collect()
    }

    /// A metric's mean over all the boards that have it.
    pub(crate) fn mean_of(&self, metric: &str) -> Option<f64> {
        mean(&self.cases.iter().filter_map(|case| case.metric(metric)).collect::<Vec<f64>>())
    }
}

/// The report in writing. Give `notation` and `spelling` as the solver writes moves and boards.
impl SolverReport {
    /// The report for a person.
    pub fn to_text(&self, notation: Notation, spelling: &Spelling) -> String {
        self.to_text_naming(notation, spelling, |setting, value| format!("the {setting} {value}"))
    }

    /// As [`Self::to_text`]. Where the report suggests a setting, such as `goal` with the value
    /// `spiral`, `name` says how the reader would ask for that.
    pub fn to_text_naming(
        &self,
        notation: Notation,
        spelling: &Spelling,
        name: impl Fn(&str, &str) -> String,
    ) -> String {
        let facts = [self.unrun_note(), self.clue.clone()].into_iter().flatten();
        let notes: Vec<String> = facts.chain(self.advice(name)).collect();
        text::lay_out(&Summary::new(self, notation, spelling), &notes)
    }

    /// The keys and values of the command's JSON, which `docs/audits.md` lists.
    pub fn keys(&self, notation: Notation, spelling: &Spelling) -> impl serde::Serialize + use<> {
        Summary::new(self, notation, spelling)
    }

    /// A row for each case, under the header `board,distance,length,verdict` and the metrics'
    /// names.
    pub fn to_csv(&self, spelling: &Spelling) -> String {
        fn or_empty(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let names = self.metric_names();
        let mut header = ["board", "distance", "length", "verdict"].map(String::from).to_vec();
        header.extend(names.iter().map(|&name| name.to_owned()));
        let mut text = csv_row(&header);
        for case in &self.cases {
            let column = AUDIT_COLUMNS.iter().find(|(_, worths)| worths.contains(&case.verdict));
            let mut row = vec![
                spelling.on_one_line().board(&case.board),
                or_empty(case.distance),
                or_empty(case.length),
                or_empty(column.map(|(name, _)| name)),
            ];
            row.extend(names.iter().map(|name| or_empty(case.metric(name))));
            text += &csv_row(&row);
        }
        text
    }

    /// A chart of each metric's mean against the distance.
    pub fn to_svg(&self) -> String {
        let mut lines = self.metrics();
        lines.iter_mut().for_each(|(name, _)| name.insert_str(0, "mean "));
        let title = format!("The search against the distance on {}", self.puzzle);
        Chart::new(&title).lines(&lines, Scale::Logarithmic)
    }

    /// The settings under which the answers would be right or could be read, a sentence each.
    /// `name` is as for [`Self::to_text_naming`].
    pub fn advice(&self, name: impl Fn(&str, &str) -> String) -> Vec<String> {
        let right_for = self.right_for.map(|Convention { goal, notation }| {
            let goal = goal.map(|goal| name("goal", goal));
            let notation = notation.map(|notation| name("notation", notation.into()));
            let settings: Vec<String> = goal.into_iter().chain(notation).collect();
            format!("these answers are right for {}", settings.join(" "))
        });
        right_for.into_iter().chain(self.suggestion.clone()).collect()
    }

    /// One line that explains the [score](Self::score): the shallowest fault on a planned board,
    /// and any boards that were not sent or not decided. A clean, complete audit has none.
    pub(crate) fn explain_score(&self, notation: Notation, spelling: &Spelling) -> Option<String> {
        let totals = self.totals();
        let mut cases: Vec<&Case> = self.cases.iter().collect();
        cases.sort_by_key(|case| self.level(case));
        let fault = cases.into_iter().find_map(|case| case.fault(notation, spelling));
        let clue = self.clue.clone().filter(|_| fault.is_some());
        let mut clauses: Vec<String> =
            [fault, clue, self.unrun_note()].into_iter().flatten().collect();
        if self.has_undecided() {
            let undecided = totals[Worth::Unproved];
            clauses.push(format!(
                "the score is from {:.1} to {:.1}, with {} neither proved nor refuted in the time limit",
                percentage(totals.right(), totals.total()),
                percentage(totals.right() + undecided, totals.total()),
                counted(undecided, "answer"),
            ));
        }
        if self.stopped == Some(Stop::TimeBudget) && totals.total() < self.planned {
            let how = if self.ended_too_soon() { "before a verdict, " } else { "" };
            let planned = counted(self.planned, "board");
            let tried = grouped(totals.total());
            clauses.push(format!("the time budget ran out {how}after {tried} of {planned}"));
        }
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }

    /// How many boards failed without being sent, and why, if any did.
    fn unrun_note(&self) -> Option<String> {
        let is_unrun = |case: &&Case| matches!(case.reason, Reason::GivenUp | Reason::AfterTheEnd);
        let unrun = self.cases.iter().filter(is_unrun).count();
        let is_time_out =
            |run: &EndedRun| !run.failure.is_overrun() || run.failure == Failure::TimedOut;
        let cause = if !self.cases.iter().any(|case| case.reason == Reason::GivenUp) {
            "the first finding".to_owned()
        } else if self.ended_runs.iter().all(is_time_out) {
            format!("{MAX_OVERRUNS} time-outs in a row")
        } else {
            format!("{MAX_OVERRUNS} runs in a row had to be ended")
        };
        (unrun > 0)
            .then(|| format!("{} failed unrun, after {cause}", counted(unrun as u64, "board")))
    }
}
