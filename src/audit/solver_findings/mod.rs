//! A solver audit's report, as text and as JSON.

mod json;

use std::collections::BTreeMap;

use super::cases::{MARKS, branching_factor};
use super::solver_report::depth;
use super::{Breakdown, Convention, CounterExample, EndedRun, Failure, SolverReport, Stop};
use crate::judge::{Accept, Verdict};
use crate::puzzle::{Board, Solution};
use crate::text::{Notation, Spelling, columns, counted, grouped};

impl SolverReport {
    /// The report for a person, with moves and boards written as the solver has them.
    pub fn to_text(&self, notation: Notation, spelling: Spelling) -> String {
        self.to_text_naming(notation, spelling, |setting, value| format!("the {setting} {value}"))
    }

    /// As [`Self::to_text`]. Where it suggests a setting, such as `goal` with the value `spiral`,
    /// `name` says how the reader would ask for that.
    pub fn to_text_naming(
        &self,
        notation: Notation,
        spelling: Spelling,
        name: impl Fn(&str, &str) -> String,
    ) -> String {
        self.findings(notation, spelling).text(&name)
    }

    /// The keys and values of the command's JSON, which `docs/audits.md` lists.
    pub fn keys(&self, notation: Notation, spelling: Spelling) -> impl serde::Serialize + use<> {
        self.findings(notation, spelling).json()
    }

    /// The shallowest thing that went wrong, in one line.
    pub(super) fn first_finding(&self, notation: Notation, spelling: Spelling) -> Option<String> {
        self.findings(notation, spelling).first_finding()
    }

    fn findings(&self, notation: Notation, sent: Spelling) -> Findings<'_> {
        Findings { report: self, notation, spelling: sent.on_one_line(), sent }
    }
}

struct Findings<'a> {
    report: &'a SolverReport,
    notation: Notation,
    /// For the report, and as the solver got its boards.
    spelling: Spelling,
    sent: Spelling,
}

impl Findings<'_> {
    fn text(&self, name: &dyn Fn(&str, &str) -> String) -> String {
        let report = self.report;
        let mut text = self.table();
        let shape = report.puzzle.shape();
        let goal = self.spelling.board(report.puzzle.goal());
        text += &format!("\npuzzle: {shape} with the goal {goal}, sent as {}\n", self.sent.name());
        if report.accept != Accept::SHORTEST {
            text += &format!("accepting: {}; {}\n", report.accept, report.ratios());
        }
        if report.slowest_boards > 0 {
            let boards = counted(report.slowest_boards as u64, "board");
            let time = report.slowest_time;
            text += &format!("slowest batch: {boards} in {:.3} s\n", time.as_secs_f64());
        }
        text.extend(report.ended_runs.iter().map(
            |EndedRun { boards, time, failure, has_stalled }| {
                let cause = match failure {
                    Failure::Stopped(_) if *has_stalled => {
                        "met the time budget, far later than it should have answered".to_owned()
                    }
                    Failure::Stopped(_) => "met the time budget".to_owned(),
                    _ => failure.to_string(),
                };
                format!(
                    "ended after {:.3} s: a run on {}, which {cause}\n",
                    time.as_secs_f64(),
                    counted(*boards as u64, "board")
                )
            },
        ));
        text.extend(
            report.counter_example.iter().map(|example| self.counter_example_text(example)),
        );
        text.extend(report.breakdown.iter().map(|breakdown| self.breakdown_text(breakdown)));
        text.extend(
            report
                .fits
                .map(|fits| format!("\nthese answers are right for {}\n", settings(fits, name))),
        );
        text.extend(report.suggestion.iter().map(|suggestion| format!("\n{suggestion}\n")));
        text + "\n" + &self.conclusion() + "\n"
    }

    /// The kinds of verdict past the first three have a column only where they occur.
    fn table(&self) -> String {
        let report = self.report;
        let metrics = self.report.metrics();
        let totals = report.totals();
        let nodes = metrics.iter().find(|metric| metric.0 == "nodes");
        let kinds: Vec<usize> =
            (0..MARKS.len()).filter(|&kind| kind < 3 || totals[kind] > 0).collect();
        let line = |label: String, figures: [u64; MARKS.len()], distance: Option<u32>| {
            let mean = |means: &BTreeMap<u32, f64>| means.get(&distance?).copied();
            let factor = nodes.map(|(_, means)| {
                mean(means).zip(distance).and_then(|(nodes, depth)| branching_factor(nodes, depth))
            });
            let means = metrics.iter().map(|(_, means)| {
                mean(means).map(|mean| {
                    if mean.abs() < 10.0 { format!("{mean:.3}") } else { format!("{mean:.1}") }
                })
            });
            let counts = [figures.iter().sum()]
                .into_iter()
                .chain(kinds.iter().map(|&kind| figures[kind]))
                .map(grouped);
            let rest =
                means.chain(factor.map(|factor| factor.map(|factor| format!("{factor:.3}"))));
            [label]
                .into_iter()
                .chain(counts)
                .chain(rest.map(Option::unwrap_or_default))
                .collect::<Vec<String>>()
        };
        let mut heading: Vec<String> = vec!["distance".to_owned(), "boards".to_owned()];
        heading.extend(kinds.iter().map(|&kind| MARKS[kind].to_string().replace('_', " ")));
        heading.extend(
            metrics.iter().map(|(name, _)| format!("mean {}", name.replace(char::is_control, " "))),
        );
        heading.extend(nodes.map(|_| "branching".to_owned()));
        let mut rows = vec![heading];
        for row in &report.by_distance {
            let none = if row.is_unproved { "unproved" } else { "unsolvable" };
            rows.push(line(
                row.distance.map_or(none.to_owned(), |distance| distance.to_string()),
                row.figures(),
                row.distance,
            ));
        }
        rows.push(line("all".to_owned(), totals, None));
        columns(&rows)
    }

    fn first_finding(&self) -> Option<String> {
        let report = self.report;
        let undecided = self.report.totals()[4];
        let wrong = report.mistakes.first().map(|mistake| {
            let verdict = self.describe(&mistake.verdict);
            (
                depth(mistake.distance),
                format!(
                    "{}: {}",
                    self.spelling.board(&mistake.board),
                    verdict.split("; a shortest").next().unwrap_or_default()
                ),
            )
        });
        let broken =
            report.breakdown.as_ref().map(|Breakdown { boards, failure, shortest, .. }| {
                let place = if let [board] = &boards[..] {
                    self.spelling.board(board)
                } else {
                    counted(boards.len() as u64, "board")
                };
                (
                    depth(shortest.as_ref().map(|shortest| shortest.len() as u32)),
                    if let Failure::CannotRun(cause) = failure {
                        cause.clone()
                    } else {
                        format!("{place}: {failure}")
                    },
                )
            });
        let other = match report.stopped {
            Some(Stop::TimeBudget) => Some("the time budget ran out".to_owned()),
            _ => (undecided > 0).then(|| {
                format!("{} undecided, and left out of the score", counted(undecided, "answer"))
            }),
        };
        wrong
            .into_iter()
            .chain(broken)
            .min()
            .map(|(_, finding)| finding)
            .or(other)
            .map(|finding| format!("{finding:.160}"))
    }

    fn conclusion(&self) -> String {
        let report = self.report;
        let [optimal, too_long, invalid, accepted, undecided, failed] = self.report.totals();
        let wrong = grouped(too_long + invalid);
        let answers = counted(optimal + too_long + invalid + accepted + undecided, "answer");
        let ending = match report.stopped {
            Some(Stop::TimeBudget) => "; the time budget ran out",
            Some(Stop::Interrupt) => "; interrupted",
            Some(Stop::FirstFinding) => "; stopped at the first finding",
            Some(Stop::Unreadable) => "; stopped, as none of the first answers can be read",
            None => "",
        };
        match &report.breakdown {
            Some(_) if failed > 0 => format!(
                "FAILED: {wrong} wrong in {answers}, and no answer to {}{ending}",
                counted(failed, "board")
            ),
            Some(Breakdown { failure, .. }) => {
                format!("FAILED: the solver {failure} after {answers}{ending}")
            }
            None if report.has_finding() => format!("FAILED: {wrong} wrong in {answers}{ending}"),
            None if report.passed() => {
                format!(
                    "PASSED: {answers}, all {}, {}{ending}",
                    if accepted > 0 { "accepted" } else { "optimal" },
                    self.coverage()
                )
            }
            None if undecided > 0 => format!(
                "NO VERDICT: {} of {answers} undecided within the time limit{ending}",
                grouped(undecided)
            ),
            None => format!("NO VERDICT: nothing wrong in {answers}{ending}"),
        }
    }

    fn coverage(&self) -> String {
        let solvable = self
            .report
            .by_distance
            .iter()
            .filter_map(|row| Some((row.distance?, row.optimal + row.accepted)));
        let (distances, boards): (Vec<u32>, Vec<u64>) = solvable.unzip();
        let tried = boards.iter().sum::<u64>();
        let all = self.report.puzzle.shape().solvable_boards().unwrap_or(u64::MAX);
        let span = match distances[..] {
            [] => String::new(),
            [only] => format!(", at distance {only}"),
            [first, .., last] => format!(", at distances {first} to {last}"),
        };
        let unproved: u64 = self
            .report
            .by_distance
            .iter()
            .filter(|row| row.is_unproved)
            .map(|row| row.accepted)
            .sum();
        match tried == all {
            _ if self.report.puzzle.shape().is_large() => {
                format!("for a sample of {}{span}", counted(tried + unproved, "solvable board"))
            }
            true => format!("for every solvable board{span}"),
            false => format!(
                "for a sample of {} of the {} solvable boards{span}",
                grouped(tried),
                grouped(all)
            ),
        }
    }

    fn counter_example_text(&self, example: &CounterExample) -> String {
        let mistake = &example.mistake;
        let swept = counted(self.report.swept, "more board");
        let proof = if example.proved_shallowest { "proved" } else { "not proved" };
        let mut text = format!(
            "\ncounter-example: {}\n  {}\n  {proof} the shallowest, after a sweep of {swept}\n",
            self.placed(&mistake.board, example.shortest.as_ref()),
            self.describe(&mistake.verdict),
        );
        if let Some(alone) = &example.alone {
            let outcome = match alone {
                Ok(verdict) if verdict.is_right() => {
                    "right, so the fault depends on the boards before it".to_owned()
                }
                Ok(verdict) if *verdict == mistake.verdict => "wrong in the same way".to_owned(),
                _ => self.outcome(alone),
            };
            text += &format!("  run again alone: {outcome}\n{}", example.transcript);
        }
        text + &self.our_answer_text(&mistake.board, example.shortest.as_ref())
    }

    fn breakdown_text(
        &self,
        Breakdown { boards, failure, shortest, transcript }: &Breakdown,
    ) -> String {
        if let [board] = &boards[..] {
            let placed = self.placed(board, shortest.as_ref());
            let ours = self.our_answer_text(board, shortest.as_ref());
            return format!("\nthe solver {failure} on {placed}\n{transcript}{ours}");
        }
        let parts = match (self.report.stopped, failure) {
            (Some(_), _) => "which were not narrowed",
            (None, Failure::TimedOut) => "yet answered their parts in a small share of that time",
            (None, _) => "and on no part of them",
        };
        format!("\nthe solver {failure} on {} boards together, {parts}\n{transcript}", boards.len())
    }

    fn our_answer_text(&self, board: &Board, shortest: Option<&Solution>) -> String {
        let Some(moves) = self.our_answer(board, shortest) else { return String::new() };
        format!("  our answer:\n    {}\n", if moves.is_empty() { "(no moves)" } else { &moves })
    }

    fn placed(&self, board: &Board, shortest: Option<&Solution>) -> String {
        match (self.spelling.board(board), shortest) {
            (board, Some(shortest)) => format!("{board}, at distance {}", shortest.len()),
            (text, None) if self.report.puzzle.is_solvable(board) => {
                format!("{text}, whose distance is not proved")
            }
            (board, None) => format!("{board}, which is unsolvable"),
        }
    }

    fn describe(&self, verdict: &Verdict) -> String {
        verdict.describe(self.notation, self.spelling)
    }

    fn outcome(&self, alone: &Result<Verdict, Failure>) -> String {
        alone.as_ref().map_or_else(Failure::to_string, |verdict| self.describe(verdict))
    }

    fn our_answer(&self, board: &Board, shortest: Option<&Solution>) -> Option<String> {
        let moves = shortest.map(|shortest| self.notation.spell(shortest.moves(), self.spelling));
        moves.or_else(|| (!self.report.puzzle.is_solvable(board)).then(|| "unsolvable".to_owned()))
    }
}

fn settings(
    Convention { goal, notation }: Convention,
    name: &dyn Fn(&str, &str) -> String,
) -> String {
    let goal = goal.map(|goal| name("goal", goal));
    let notation = notation.map(|notation| name("notation", notation.into()));
    goal.into_iter().chain(notation).collect::<Vec<String>>().join(" ")
}
