//! The facts that a solver's report states, each derived once and with boards and moves spelled.
//!
//! The structs serialize as the report's JSON, so the names and the order of their fields are the
//! keys that `docs/audits.md` lists. A field that is skipped is stated only in the text.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::columns::{Columns, audit_columns};
use super::metrics::{NODES, branching_factor};
use super::{Breakdown, CounterExample, EndedRun, Level, SolverReport};
use crate::puzzle::{Board, Puzzle, Shape, Solution};
use crate::text::{Notation, Spelling};
use crate::verify::audit::solver::{Case, Failure, Stop, Transcript};
use crate::verify::judge::{Accept, Counts, Ratios, Verdict};

#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(serialize_with = "as_text")]
    pub(super) shape: Shape,
    pub(super) goal: String,
    pub(super) passed: bool,
    #[serde(skip)]
    pub(super) has_finding: bool,
    #[serde(flatten, serialize_with = "as_columns")]
    pub(super) totals: Counts,
    /// The totals as the text counts them.
    #[serde(skip)]
    pub(super) columns: Columns,
    pub(super) by_distance: Vec<Row>,
    #[serde(skip)]
    pub(super) metric_names: Vec<String>,
    pub(super) slowest_batch: RunSize,
    pub(super) ended_runs: Vec<EndedRunSummary>,
    pub(super) swept: u64,
    pub(super) counter_example: Option<CounterExampleSummary>,
    pub(super) breakdown: Option<BreakdownSummary>,
    pub(super) stopped: Option<Stop>,
    right_for: Option<ConventionSummary>,
    suggestion: Option<String>,
    /// The name of the spelling in which the boards were sent.
    pub(super) spelling: &'static str,
    #[serde(serialize_with = "as_text")]
    pub(super) accept: Accept,
    #[serde(flatten, serialize_with = "as_mean_and_worst")]
    pub(super) ratios: Ratios,
}

/// The boards at one distance. With no distance, they are `unproved` or else unsolvable.
#[derive(Serialize)]
pub(super) struct Row {
    pub(super) distance: Option<u32>,
    #[serde(flatten, serialize_with = "as_columns")]
    pub(super) counts: Counts,
    /// The counts as the text has them.
    #[serde(skip)]
    pub(super) columns: Columns,
    pub(super) unproved: bool,
    /// Every metric of the audit, with its mean if this row has one.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    pub(super) metrics: Vec<(String, Option<f64>)>,
    /// `None` if the audit has no metric `nodes`, and `Some(None)` if only this row has no factor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) branching_factor: Option<Option<f64>>,
}

#[derive(Serialize)]
pub(super) struct RunSize {
    pub(super) boards: u64,
    pub(super) seconds: f64,
}

#[derive(Serialize)]
pub(super) struct EndedRunSummary {
    #[serde(flatten)]
    pub(super) size: RunSize,
    #[serde(rename = "kind", serialize_with = "as_kind")]
    pub(super) failure: Failure,
    #[serde(skip)]
    pub(super) has_stalled: bool,
}

#[derive(Serialize)]
pub(super) struct CounterExampleSummary {
    board: String,
    distance: Option<u32>,
    pub(super) verdict: String,
    pub(super) proved_shallowest: bool,
    /// The verdict or the failure of the run alone, whose input and output follow.
    alone: Option<String>,
    sent: Option<String>,
    received: Option<String>,
    our_answer: Option<String>,
    #[serde(skip)]
    pub(super) spelled: SpelledBoard,
    /// How the run alone compares with the first answer, and its transcript.
    #[serde(skip)]
    pub(super) rerun: Option<(Rerun, Transcript)>,
}

/// What a counter-example's run alone showed.
pub(super) enum Rerun {
    Right,
    SameFault,
    /// Another verdict or a failure, as described.
    Other(String),
}

#[derive(Serialize)]
pub(super) struct BreakdownSummary {
    #[serde(rename = "kind", serialize_with = "as_kind")]
    pub(super) failure: Failure,
    pub(super) cause: String,
    pub(super) boards: Vec<String>,
    #[serde(flatten, serialize_with = "as_streams")]
    pub(super) transcript: Transcript,
    /// The board to blame, if the run was narrowed to one.
    #[serde(skip)]
    pub(super) only_board: Option<SpelledBoard>,
}

#[derive(Serialize)]
struct ConventionSummary {
    goal: Option<&'static str>,
    notation: Option<&'static str>,
}

/// A board on which the solver went wrong, and what the oracle knows about it.
pub(super) struct SpelledBoard {
    pub(super) text: String,
    pub(super) distance: Option<u32>,
    pub(super) is_solvable: bool,
    /// The moves of a shortest answer or `unsolvable`, unless neither is known.
    pub(super) our_answer: Option<String>,
}

impl Summary {
    pub(super) fn new(report: &SolverReport, notation: Notation, spelling: &Spelling) -> Self {
        let speller = Speller { puzzle: report.puzzle, notation, spelling: spelling.on_one_line() };
        let ended_run = |run: &EndedRun| EndedRunSummary {
            size: RunSize { boards: run.boards as u64, seconds: run.time.as_secs_f64() },
            failure: run.failure.clone(),
            has_stalled: run.has_stalled,
        };
        Self {
            shape: report.puzzle.shape(),
            goal: speller.spelling.board(report.puzzle.goal()),
            passed: report.passed(),
            has_finding: report.has_finding(),
            totals: report.totals(),
            columns: report.columns(&Vec::from_iter(&report.cases)),
            by_distance: rows(report),
            metric_names: report.metric_names().into_iter().map(String::from).collect(),
            slowest_batch: RunSize {
                boards: report.slowest_boards as u64,
                seconds: report.slowest_time.as_secs_f64(),
            },
            ended_runs: report.ended_runs.iter().map(ended_run).collect(),
            swept: report.swept,
            counter_example: report.counter_example.as_ref().map(|found| speller.example(found)),
            breakdown: report.breakdown.as_ref().map(|found| speller.breakdown(found)),
            stopped: report.stopped,
            right_for: report.right_for.map(|convention| ConventionSummary {
                goal: convention.goal,
                notation: convention.notation.map(Into::into),
            }),
            suggestion: report.suggestion.clone(),
            spelling: spelling.name(),
            accept: report.accept,
            ratios: report.ratios(),
        }
    }
}

fn rows(report: &SolverReport) -> Vec<Row> {
    let mut levels: BTreeMap<Level, Vec<&Case>> = BTreeMap::new();
    for case in &report.cases {
        levels.entry(report.level(case)).or_default().push(case);
    }
    let means = report.metrics();
    let row = |(level, cases): (Level, Vec<&Case>)| {
        let distance = if let Level::Distance(distance) = level { Some(distance) } else { None };
        let mean_here = |means: &BTreeMap<u32, f64>| means.get(&distance?).copied();
        let nodes = means.iter().find(|(name, _)| name == NODES);
        Row {
            distance,
            counts: cases.iter().map(|case| case.verdict).collect(),
            columns: report.columns(&cases),
            unproved: level == Level::Unproved,
            metrics: means.iter().map(|(name, means)| (name.clone(), mean_here(means))).collect(),
            branching_factor: nodes
                .map(|(_, means)| branching_factor(mean_here(means)?, distance?)),
        }
    };
    levels.into_iter().map(row).collect()
}

/// Writes the boards, moves and verdicts of findings as the solver writes them.
struct Speller {
    puzzle: Puzzle,
    notation: Notation,
    spelling: Spelling,
}

impl Speller {
    fn example(&self, example: &CounterExample) -> CounterExampleSummary {
        let CounterExample { mistake, alone, shortest, transcript, .. } = example;
        let describe = |verdict: &Verdict| verdict.describe(self.notation, &self.spelling);
        let result =
            |alone: &Result<_, _>| alone.as_ref().map_or_else(Failure::to_string, describe);
        let rerun = |alone: &Result<Verdict, Failure>| match alone {
            Ok(verdict) if verdict.is_right() => Rerun::Right,
            Ok(verdict) if *verdict == mistake.verdict => Rerun::SameFault,
            _ => Rerun::Other(result(alone)),
        };
        let spelled = self.board(&mistake.board, mistake.distance, shortest.as_ref());
        CounterExampleSummary {
            board: spelled.text.clone(),
            distance: spelled.distance,
            verdict: describe(&mistake.verdict),
            proved_shallowest: example.proved_shallowest,
            alone: alone.as_ref().map(result),
            sent: alone.as_ref().map(|_| transcript.sent.clone()),
            received: alone.as_ref().map(|_| transcript.received.clone()),
            our_answer: spelled.our_answer.clone(),
            spelled,
            rerun: alone.as_ref().map(|alone| (rerun(alone), transcript.clone())),
        }
    }

    fn breakdown(&self, breakdown: &Breakdown) -> BreakdownSummary {
        let Breakdown { boards, failure, shortest, transcript } = breakdown;
        let distance = shortest.as_ref().map(|shortest| shortest.len() as u32);
        BreakdownSummary {
            failure: failure.clone(),
            cause: failure.to_string(),
            boards: boards.iter().map(|board| self.spelling.board(board)).collect(),
            transcript: transcript.clone(),
            only_board: match &boards[..] {
                [board] => Some(self.board(board, distance, shortest.as_ref())),
                _ => None,
            },
        }
    }

    fn board(
        &self,
        board: &Board,
        distance: Option<u32>,
        shortest: Option<&Solution>,
    ) -> SpelledBoard {
        let is_solvable = self.puzzle.is_solvable(board);
        let our_answer = match shortest {
            Some(shortest) => Some(self.notation.spell(shortest.moves(), &self.spelling)),
            None => (!is_solvable).then(|| "unsolvable".to_owned()),
        };
        SpelledBoard { text: self.spelling.board(board), distance, is_solvable, our_answer }
    }
}

fn as_text<S: Serializer>(value: &impl ToString, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&value.to_string())
}

fn as_kind<S: Serializer>(failure: &Failure, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(failure.kind())
}

fn as_columns<S: Serializer>(counts: &Counts, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([("boards", counts.total())].into_iter().chain(audit_columns(counts)))
}

fn as_mean_and_worst<S: Serializer>(ratios: &Ratios, to: S) -> Result<S::Ok, S::Error> {
    let (mean, worst) = ratios.mean_and_worst().unzip();
    to.collect_map([("mean_ratio", mean), ("worst_ratio", worst)])
}

fn as_streams<S: Serializer>(run: &Transcript, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([("sent", &run.sent), ("received", &run.received), ("stderr", &run.errors)])
}

fn as_object<S: Serializer>(pairs: &[(String, Option<f64>)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}
