//! The test harness: running the solver under test on one batch, timing it, and judging its
//! replies.

use std::collections::HashMap;
use std::time::Duration;

use super::batch_size::BatchSize;
use super::cached_oracle::CachedOracle;
use super::case::Reason;
use super::{Case, EndedRun, Failure, Reply, Run, SolverAudit, SolverReport, Stop, Transcript};
use crate::error::{Error, Result};
use crate::platform::Instant;
use crate::puzzle::{Answer, Board};
use crate::solver::Oracle;
use crate::verify::judge::Judgement;

/// A run that the time budget ended has *stalled* if it took this many times what the slowest
/// earlier run suggests for its size, and more than half of all the solver's time.
const STALL_FACTOR: u32 = 16;

/// The closure that is audited. It gets a batch of boards, and the rest of the time budget.
pub(super) type SolverUnderTest<'a> = dyn FnMut(&[Board], Duration) -> Run + 'a;

pub(super) struct Harness<'a> {
    audit: &'a SolverAudit,
    oracle: &'a CachedOracle<'a>,
    solver: &'a mut SolverUnderTest<'a>,
    deadline: Option<Instant>,
    pub(super) batch_size: BatchSize,
    /// The number of runs so far.
    pub(super) runs: u32,
    /// The time that the solver has been charged in all.
    pub(super) spent: Duration,
    /// The time that its runs have taken on the clock, which is what the time budget counts.
    elapsed: Duration,
    pub(super) last_transcript: Transcript,
    /// The first wrong reply to each board, to be read again under other goals and notations.
    pub(super) wrong_replies: HashMap<Board, Reply>,
}

impl<'a> Harness<'a> {
    pub(super) fn new(
        audit: &'a SolverAudit,
        oracle: &'a CachedOracle<'a>,
        solver: &'a mut SolverUnderTest<'a>,
    ) -> Self {
        Self {
            audit,
            oracle,
            solver,
            deadline: None,
            batch_size: BatchSize::new(audit.max_batch),
            runs: 0,
            spent: Duration::ZERO,
            elapsed: Duration::ZERO,
            last_transcript: Transcript::default(),
            wrong_replies: HashMap::new(),
        }
    }

    /// Starts the time budget, if there is one, and returns its deadline.
    pub(super) fn start_the_clock(&mut self) -> Option<Instant> {
        self.deadline =
            self.audit.time_budget.and_then(|budget| Instant::now().checked_add(budget));
        self.deadline
    }

    /// The rest of the time budget, if there is one.
    pub(super) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// Runs the solver once, and returns a case for each board or else the run's failure. The outer
    /// error is the audit's own. Notes in `report` the slowest run, ended runs, and any stop.
    pub(super) fn run(
        &mut self,
        batch: &[Board],
        report: &mut SolverReport,
    ) -> Result<Result<Vec<Case>, Failure>> {
        let left = self.time_left().unwrap_or(Duration::MAX);
        if left.is_zero() {
            report.stopped = Some(Stop::TimeBudget);
            return Ok(Err(Failure::Stopped(Stop::TimeBudget)));
        }
        let start = Instant::now();
        let Run { replies, transcript, charged } = (self.solver)(batch, left);
        let time = start.elapsed();
        let charged = charged.unwrap_or(time);
        self.last_transcript = transcript;
        self.spent += charged;
        self.elapsed += time;
        self.runs += 1;
        match replies {
            Ok(replies) if replies.len() == batch.len() => {
                if time >= report.slowest_time {
                    report.slowest_time = time;
                    report.slowest_boards = batch.len();
                }
                self.batch_size.learn(batch.len(), charged);
                if let Some(left) = self.time_left() {
                    self.batch_size.fit_budget(batch.len(), time, left);
                }
                self.judge(batch, replies).map(Ok)
            }
            Ok(replies) => {
                let counts = format!("{} answers to {} boards", replies.len(), batch.len());
                Ok(Err(Failure::Garbled(counts)))
            }
            Err(Failure::Aborted(reason)) => Err(Error::Aborted { reason }),
            Err(failure) => {
                if let Failure::Stopped(stop) = failure {
                    report.stopped = Some(stop);
                }
                self.note_ended(batch.len(), time, &failure, report);
                Ok(Err(failure))
            }
        }
    }

    fn judge(&mut self, batch: &[Board], replies: Vec<Reply>) -> Result<Vec<Case>> {
        let puzzle = self.oracle.puzzle();
        let SolverAudit { style, spelling, accept, .. } = self.audit;
        let read =
            |(board, reply): (&Board, &Reply)| (*board, reply.read(style, puzzle, board, spelling));
        let answers: Vec<(Board, Answer)> = batch.iter().zip(&replies).map(read).collect();
        let judgements = accept.judge(self.oracle, &answers)?;
        let mut cases: Vec<Case> = Vec::new();
        for ((board, reply), judgement) in batch.iter().zip(replies).zip(judgements) {
            let Judgement { verdict, length, optimum } = judgement;
            let distance = match optimum {
                None => self.oracle.proved_distance(board)?,
                proved => proved,
            };
            let metrics = reply.metrics.clone();
            if verdict.is_wrong() && reply.is_brief() {
                self.wrong_replies.entry(*board).or_insert(reply);
            }
            cases.push(Case {
                length,
                metrics,
                ..Case::new(*board, distance, Reason::Judged(verdict))
            });
        }
        Ok(cases)
    }

    /// Lists a failed run in the report if it had to be ended, even where that is no finding.
    fn note_ended(
        &self,
        boards: usize,
        time: Duration,
        failure: &Failure,
        report: &mut SolverReport,
    ) {
        let by_budget = *failure == Failure::Stopped(Stop::TimeBudget);
        let times_larger = boards.div_ceil(report.slowest_boards.max(1)) as u32;
        let has_stalled = by_budget
            && time > self.elapsed / 2
            && time > report.slowest_time * times_larger * STALL_FACTOR;
        if by_budget || failure.is_overrun() {
            let failure = failure.clone();
            report.ended_runs.push(EndedRun { boards, time, failure, has_stalled });
        }
    }
}
