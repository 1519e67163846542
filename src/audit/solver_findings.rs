//! A solver audit's report, as text and as JSON.

use serde_json::{Value, json};

use super::{Breakdown, Convention, CounterExample, EndedRun, Failure, SolverReport, Stop};
use crate::judge::Verdict;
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
        Findings { report: self, notation, spelling: spelling.on_one_line() }.text(&name)
    }

    /// The report as one JSON object, whose keys `docs/verifying.md` lists.
    pub fn to_json(&self, notation: Notation, spelling: Spelling) -> String {
        Findings { report: self, notation, spelling: spelling.on_one_line() }.json().to_string()
    }
}

struct Findings<'a> {
    report: &'a SolverReport,
    notation: Notation,
    spelling: Spelling,
}

impl Findings<'_> {
    fn text(&self, name: &dyn Fn(&str, &str) -> String) -> String {
        let report = self.report;
        let line = |label: String, figures: [u64; 4]| {
            let [boards, optimal, too_long, invalid] = figures.map(grouped);
            [label, boards, optimal, too_long, invalid]
        };
        let mut rows =
            vec![["distance", "boards", "optimal", "too long", "invalid"].map(String::from)];
        for row in &report.by_distance {
            let label =
                row.distance.map_or("unsolvable".to_owned(), |distance| distance.to_string());
            rows.push(line(label, row.figures()));
        }
        rows.push(line("all".to_owned(), report.totals()));

        let mut text = columns(&rows);
        if report.slowest_boards > 0 {
            let (boards, time) =
                (counted(report.slowest_boards as u64, "board"), report.slowest_time);
            text += &format!("\nslowest batch: {boards} in {:.3} s\n", time.as_secs_f64());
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
        text + "\n" + &self.conclusion() + "\n"
    }

    fn conclusion(&self) -> String {
        let (report, [boards, optimal, ..]) = (self.report, self.report.totals());
        let (wrong, answers) = (grouped(boards - optimal), counted(boards, "answer"));
        let ending = match report.stopped {
            Some(Stop::TimeBudget) => "; the time budget ran out",
            Some(Stop::Interrupt) => "; interrupted",
            Some(Stop::FirstFinding) => "; stopped at the first finding",
            None => "",
        };
        match &report.breakdown {
            Some(Breakdown { failure, .. }) => {
                format!("FAILED: the solver {failure} after {answers}{ending}")
            }
            None if report.has_finding() => format!("FAILED: {wrong} wrong in {answers}{ending}"),
            None if report.passed() => {
                format!("PASSED: {answers}, all optimal, {}{ending}", self.coverage())
            }
            None => format!("NO VERDICT: nothing wrong in {answers}{ending}"),
        }
    }

    fn coverage(&self) -> String {
        let solvable =
            self.report.by_distance.iter().filter_map(|row| Some((row.distance?, row.optimal)));
        let (distances, boards): (Vec<u32>, Vec<u64>) = solvable.unzip();
        let (tried, all) =
            (boards.iter().sum::<u64>(), self.report.puzzle.shape().solvable_boards());
        let span = match distances[..] {
            [] => String::new(),
            [only] => format!(", at distance {only}"),
            [first, .., last] => format!(", at distances {first} to {last}"),
        };
        match tried == all {
            true => format!("for every solvable board{span}"),
            false => format!(
                "for a sample of {} of the {} solvable boards{span}",
                grouped(tried),
                grouped(all)
            ),
        }
    }

    fn counter_example_text(&self, example: &CounterExample) -> String {
        let (mistake, swept) = (&example.mistake, counted(self.report.swept, "more board"));
        let proof = if example.proved_shallowest { "proved" } else { "not proved" };
        let mut text = format!(
            "\ncounter-example: {}\n  {}\n  {proof} the shallowest, after a sweep of {swept}\n",
            self.placed(&mistake.board, example.shortest.as_ref()),
            self.describe(&mistake.verdict),
        );
        if let Some(alone) = &example.alone {
            let outcome = match alone {
                Ok(Verdict::Optimal) => {
                    "right, so the fault depends on the boards before it".to_owned()
                }
                Ok(verdict) if *verdict == mistake.verdict => "wrong in the same way".to_owned(),
                _ => self.outcome(alone),
            };
            text += &format!("  run again alone: {outcome}\n{}", example.transcript);
        }
        text + &self.our_answer_text(example.shortest.as_ref())
    }

    fn breakdown_text(
        &self,
        Breakdown { boards, failure, shortest, transcript }: &Breakdown,
    ) -> String {
        if let [board] = &boards[..] {
            let (placed, ours) =
                (self.placed(board, shortest.as_ref()), self.our_answer_text(shortest.as_ref()));
            return format!("\nthe solver {failure} on {placed}\n{transcript}{ours}");
        }
        let parts = match (self.report.stopped, failure) {
            (Some(_), _) => "which were not narrowed",
            (None, Failure::TimedOut) => "yet answered their parts in a small share of that time",
            (None, _) => "and on no part of them",
        };
        format!("\nthe solver {failure} on {} boards together, {parts}\n{transcript}", boards.len())
    }

    fn our_answer_text(&self, shortest: Option<&Solution>) -> String {
        let moves = self.our_answer(shortest);
        format!("  our answer:\n    {}\n", if moves.is_empty() { "(no moves)" } else { &moves })
    }

    fn json(&self) -> Value {
        let report = self.report;
        let by_distance = report.by_distance.iter().map(|row| {
            let [boards, optimal, too_long, invalid] = row.figures();
            json!({
                "distance": row.distance,
                "boards": boards,
                "optimal": optimal,
                "too_long": too_long,
                "invalid": invalid,
            })
        });
        let [boards, optimal, too_long, invalid] = report.totals();
        json!({
            "shape": report.puzzle.shape().to_string(),
            "goal": self.spelling.board(report.puzzle.goal()),
            "passed": report.passed(),
            "boards": boards,
            "optimal": optimal,
            "too_long": too_long,
            "invalid": invalid,
            "by_distance": by_distance.collect::<Value>(),
            "slowest_batch": {
                "boards": report.slowest_boards,
                "seconds": report.slowest_time.as_secs_f64(),
            },
            "ended_runs": report.ended_runs.iter().map(|run| json!({
                "boards": run.boards,
                "seconds": run.time.as_secs_f64(),
                "kind": kind(&run.failure),
            })).collect::<Value>(),
            "swept": report.swept,
            "counter_example": report.counter_example.as_ref().map(|found| self.counter_example_json(found)),
            "breakdown": report.breakdown.as_ref().map(|breakdown| self.breakdown_json(breakdown)),
            "stopped": report.stopped.map(|stop| match stop {
                Stop::TimeBudget => "time-budget",
                Stop::Interrupt => "interrupt",
                Stop::FirstFinding => "fail-fast",
            }),
            "right_for": report.fits.map(|fits| json!({
                "goal": fits.goal,
                "notation": fits.notation.map(Notation::name),
            })),
        })
    }

    fn counter_example_json(&self, example: &CounterExample) -> Value {
        let (mistake, run) =
            (&example.mistake, example.alone.as_ref().map(|_| &example.transcript));
        json!({
            "board": self.spelling.board(&mistake.board),
            "distance": mistake.distance,
            "verdict": self.describe(&mistake.verdict),
            "proved_shallowest": example.proved_shallowest,
            "alone": example.alone.as_ref().map(|alone| self.outcome(alone)),
            "sent": run.map(|run| &run.sent),
            "received": run.map(|run| &run.received),
            "our_answer": self.our_answer(example.shortest.as_ref()),
        })
    }

    fn breakdown_json(&self, Breakdown { boards, failure, transcript, .. }: &Breakdown) -> Value {
        json!({
            "kind": kind(failure),
            "cause": failure.to_string(),
            "boards": boards.iter().map(|board| self.spelling.board(board)).collect::<Value>(),
            "sent": transcript.sent,
            "received": transcript.received,
            "stderr": transcript.errors,
        })
    }

    fn placed(&self, board: &Board, shortest: Option<&Solution>) -> String {
        match (self.spelling.board(board), shortest) {
            (board, Some(shortest)) => format!("{board}, at distance {}", shortest.len()),
            (board, None) => format!("{board}, which is unsolvable"),
        }
    }

    fn describe(&self, verdict: &Verdict) -> String {
        verdict.describe(self.notation, self.spelling)
    }

    fn outcome(&self, alone: &Result<Verdict, Failure>) -> String {
        alone.as_ref().map_or_else(Failure::to_string, |verdict| self.describe(verdict))
    }

    fn our_answer(&self, shortest: Option<&Solution>) -> String {
        shortest.map_or("unsolvable".to_owned(), |shortest| {
            self.notation.spell(shortest.moves(), self.spelling)
        })
    }
}

fn settings(
    Convention { goal, notation }: Convention,
    name: &dyn Fn(&str, &str) -> String,
) -> String {
    let goal = goal.map(|goal| name("goal", goal));
    let notation = notation.map(|notation| name("notation", notation.name()));
    goal.into_iter().chain(notation).collect::<Vec<String>>().join(" ")
}

fn kind(failure: &Failure) -> &'static str {
    match failure {
        Failure::TimedOut => "timeout",
        Failure::Flooded => "flood",
        Failure::OutOfMemory => "memory",
        Failure::Garbled(_) => "garbled",
        Failure::Stopped(_) => "time-budget",
        _ => "crash",
    }
}
