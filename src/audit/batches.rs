//! Feeding a solver growing batches, and narrowing one that fails.

use std::collections::HashMap;
use std::time::Duration;

use super::SolverAudit;
use super::cases::Mark;
use super::memo::Memo;
use super::solver_report::{Breakdown, EndedRun, Failure, Mistake, SolverReport, Stop};
use super::{Case, Reply, Run, Transcript};
use crate::error::{Error, Result};
use crate::judge::{Judgement, Verdict};
use crate::oracle::Oracle;
use crate::puzzle::Board;
use crate::system::Instant;
use crate::system::{Options, Stage};
use crate::text::Answer;

/// Each narrowing of a time-out costs one more time-out, so a batch splits many ways at once.
const PARTS: usize = 8;
/// Batches grow until they take this long, beyond the solver's start-up.
const GOOD_TIME: Duration = Duration::from_secs(1);
/// A batch that timed out has hung, if by its parts it needed this many times less.
const HANG_FACTOR: u32 = 2;
/// A run that the budget ended has stalled, if it took this many times what earlier runs suggest.
const STALL_FACTOR: u32 = 16;
/// If none of so many answers can be read, more would teach nothing.
const FIRST_ANSWERS: usize = 12;

pub(super) type Solver<'a> = dyn FnMut(&[Board], Duration) -> Run + 'a;

pub(super) struct Batches<'a> {
    audit: &'a SolverAudit,
    oracle: &'a Memo<'a>,
    options: &'a Options,
    solver: &'a mut Solver<'a>,
    deadline: Option<Instant>,
    size: usize,
    max_size: usize,
    quickest: Duration,
    /// What a run takes however few boards it has, as far as runs of several boards have shown.
    start_up: Duration,
    runs: u32,
    breakdowns: u64,
    /// The boards that need a move, and got anything but text that cannot be read.
    readable: u64,
    /// The time that the solver has taken in all.
    pub(super) spent: Duration,
    /// Answers count in the report's rows while this is `Auditing`.
    stage: Stage,
    done: u64,
    total: u64,
    pub(super) report: SolverReport,
    pub(super) last_run: Transcript,
    pub(super) wrong_replies: HashMap<Board, Reply>,
}

impl<'a> Batches<'a> {
    pub(super) fn new(
        audit: &'a SolverAudit,
        oracle: &'a Memo<'a>,
        options: &'a Options,
        solver: &'a mut Solver<'a>,
    ) -> Self {
        Self {
            oracle,
            options,
            solver,
            deadline: None,
            start_up: Duration::ZERO,
            runs: 0,
            breakdowns: 0,
            readable: 0,
            audit,
            last_run: Transcript::default(),
            wrong_replies: HashMap::new(),
            size: 1,
            max_size: audit.max_batch,
            quickest: Duration::MAX,
            spent: Duration::ZERO,
            stage: Stage::Auditing,
            done: 0,
            total: 0,
            report: SolverReport {
                puzzle: *oracle.puzzle(),
                accept: audit.accept,
                ..SolverReport::default()
            },
        }
    }

    /// Returns the end of the time budget.
    pub(super) fn start_the_clock(&mut self) -> Option<Instant> {
        self.deadline =
            self.audit.time_budget.and_then(|budget| Instant::now().checked_add(budget));
        self.deadline
    }

    pub(super) fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }

    pub(super) fn begin(&mut self, stage: Stage, total: usize) {
        (self.stage, self.done, self.total) = (stage, 0, total as u64);
    }

    pub(super) fn faults(&self) -> u64 {
        self.report.mistakes.len() as u64 + self.breakdowns
    }

    pub(super) fn has_ended(&self) -> bool {
        self.report.breakdown.is_some() && !self.audit.keep_going || self.report.stopped.is_some()
    }

    /// Runs the boards in order, while `go_on` holds. Returns whether it got through them all.
    pub(super) fn run(
        &mut self,
        mut boards: &[Board],
        go_on: impl Fn(&Self) -> bool,
    ) -> Result<bool> {
        while !boards.is_empty() && !self.has_ended() && go_on(self) {
            let batch;
            (batch, boards) = boards.split_at(self.size.min(self.max_size).min(boards.len()));
            self.settle(batch)?;
        }
        Ok(boards.is_empty() && !self.has_ended())
    }

    /// Gets a verdict on every board of a batch, unless the audit ends.
    fn settle(&mut self, batch: &[Board]) -> Result<()> {
        let before = self.spent;
        let failure = match self.ask(batch)? {
            Ok(judged) => {
                judged.into_iter().for_each(|(case, verdict)| self.record(case, Some(verdict)));
                return Ok(());
            }
            Err(Failure::Stopped(_)) => return Ok(()),
            Err(failure) => failure,
        };
        let transcript = std::mem::take(&mut self.last_run);
        if batch.len() > 1 && !self.blames_whole(batch, &failure, self.spent - before)? {
            return Ok(());
        }
        let shortest = if let [board] = batch { self.oracle.shortest(board)? } else { None };
        self.breakdowns += 1;
        if let ([board], true) = (batch, self.audit.keep_going) {
            self.readable += u64::from(!matches!(failure, Failure::Garbled(_)));
            let distance = shortest.as_ref().map(|shortest| shortest.len() as u32);
            self.record(
                Case {
                    board: *board,
                    distance,
                    length: None,
                    verdict: Mark::Failed,
                    metrics: Vec::new(),
                },
                None,
            );
        }
        self.report.breakdown.get_or_insert(Breakdown {
            boards: batch.to_vec(),
            failure,
            shortest,
            transcript,
        });
        Ok(())
    }

    /// Tries the parts of a batch that failed after `time`. Returns whether they leave that unexplained.
    fn blames_whole(&mut self, batch: &[Board], failure: &Failure, time: Duration) -> Result<bool> {
        let mistakes = self.report.mistakes.len();
        let before = self.spent;
        let runs = self.runs;
        let breakdowns = self.breakdowns;
        for part in batch.chunks(batch.len().div_ceil(PARTS)) {
            if !self.has_ended() {
                self.settle(part)?;
            }
        }
        self.max_size = self.max_size.min(batch.len() / 2);
        // Many slow answers are no finding, and a wrong one may well garble its batch.
        Ok(match failure {
            _ if self.breakdowns > breakdowns => false,
            Failure::TimedOut => {
                let start_ups = self.start_up * (self.runs - runs).saturating_sub(1);
                let needed = (self.spent - before).saturating_sub(start_ups);
                !self.has_ended()
                    && needed * HANG_FACTOR < time.saturating_sub(Duration::from_millis(50))
            }
            Failure::Garbled(_) => self.report.mistakes.len() == mistakes,
            _ => true,
        })
    }

    /// One run of the solver.
    pub(super) fn ask(&mut self, batch: &[Board]) -> Result<Result<Vec<(Case, Verdict)>, Failure>> {
        self.options.report(self.stage, self.done, self.total)?;
        let start = Instant::now();
        let left = self.time_left();
        let Run { replies: answers, transcript } = match left {
            Duration::ZERO => {
                Run::new(Err(Failure::Stopped(Stop::TimeBudget)), Transcript::default())
            }
            left => (self.solver)(batch, left),
        };
        self.last_run = transcript;
        let time = start.elapsed();
        (self.spent, self.runs) = (self.spent + time, self.runs + 1);
        let answers = match answers {
            Ok(answers) if answers.len() == batch.len() => answers,
            Ok(answers) => {
                let counts = format!("{} answers to {} boards", answers.len(), batch.len());
                return Ok(Err(Failure::Garbled(counts)));
            }
            Err(Failure::Aborted(reason)) => return Err(Error::Aborted { reason }),
            Err(failure) => {
                if let Failure::Stopped(stop) = failure {
                    self.report.stopped = Some(stop);
                }
                if !left.is_zero() {
                    self.note_ended(batch.len(), time, &failure);
                }
                return Ok(Err(failure));
            }
        };
        self.pace(batch.len(), time);
        let puzzle = self.oracle.puzzle();
        let SolverAudit { style, spelling, accept, .. } = self.audit;
        let cases: Vec<(Board, Answer)> = batch
            .iter()
            .zip(&answers)
            .map(|(board, reply)| (*board, reply.read(style, puzzle, board, *spelling)))
            .collect();
        let mut judged: Vec<(Case, Verdict)> = Vec::new();
        for ((Judgement { verdict, length, optimum }, board), reply) in
            accept.judge(self.oracle, &cases)?.into_iter().zip(batch).zip(answers)
        {
            let distance =
                optimum.or(self.oracle.shortest(board)?.map(|shortest| shortest.len() as u32));
            let case = Case {
                board: *board,
                distance,
                length,
                verdict: Mark::of(&verdict),
                metrics: reply.metrics.clone(),
            };
            if verdict.is_wrong() && reply.is_brief() {
                self.wrong_replies.entry(*board).or_insert(reply);
            }
            judged.push((case, verdict));
        }
        Ok(Ok(judged))
    }

    /// A run that had to be ended is reported, even where it is no finding.
    fn note_ended(&mut self, boards: usize, time: Duration, failure: &Failure) {
        let report = &mut self.report;
        let by_budget = *failure == Failure::Stopped(Stop::TimeBudget);
        let times_larger = boards.div_ceil(report.slowest_boards.max(1)) as u32;
        let has_stalled = by_budget
            && time > self.spent / 2
            && time > report.slowest_time * times_larger * STALL_FACTOR;
        if by_budget
            || matches!(failure, Failure::TimedOut | Failure::Flooded | Failure::OutOfMemory)
        {
            report.ended_runs.push(EndedRun {
                boards,
                time,
                failure: failure.clone(),
                has_stalled,
            });
        }
    }

    fn pace(&mut self, boards: usize, time: Duration) {
        if time >= self.report.slowest_time {
            (self.report.slowest_time, self.report.slowest_boards) = (time, boards);
        }
        self.quickest = self.quickest.min(time);
        if boards > 1 {
            let for_a_board = (time - self.quickest) / (boards as u32 - 1);
            self.start_up = self.start_up.max(self.quickest.saturating_sub(for_a_board));
        }
        let working = time - self.quickest;
        if working < GOOD_TIME {
            self.size = self.size.max(2 * boards);
        } else if working > 2 * GOOD_TIME {
            self.size = boards.div_ceil(2);
        }
        // A run that the budget cuts short is lost whole, so each aims at a part of what is left.
        if self.deadline.is_some() {
            let runs_left = self.time_left().div_duration_f64(time);
            self.size = self.size.min((boards as f64 * runs_left / 4.0) as usize).max(1);
        }
    }

    /// A board with no verdict got no answer.
    fn record(&mut self, case: Case, verdict: Option<Verdict>) {
        let Case { board, distance, .. } = case;
        self.done += 1;
        self.readable += u64::from(
            distance != Some(0)
                && verdict
                    .as_ref()
                    .is_some_and(|verdict| !matches!(verdict, Verdict::Unreadable { .. })),
        );
        match self.stage {
            Stage::Auditing => self.report.count(case),
            _ => self.report.swept += 1,
        }
        if let Some(verdict) = verdict.filter(Verdict::is_wrong) {
            self.report.mistakes.push(Mistake { board, distance, verdict });
        }
        if self.audit.fail_fast && !self.report.mistakes.is_empty() {
            self.report.stopped.get_or_insert(Stop::FirstFinding);
        }
        if self.readable == 0 && self.report.cases.len() >= FIRST_ANSWERS {
            self.report.stopped.get_or_insert(Stop::Unreadable);
        }
    }
}
