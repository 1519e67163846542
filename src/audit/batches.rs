//! Feeding a solver growing batches, and narrowing one that fails.

use std::time::{Duration, Instant};

use super::solver_report::{Breakdown, Failure, Mistake, SolverReport};
use crate::error::{Error, Result};
use crate::judge::{Verdict, judge};
use crate::options::{Options, Stage};
use crate::oracle::Oracle;
use crate::puzzle::Board;
use crate::text::Answer;

/// Each narrowing of a time-out costs one more time-out, so a batch splits many ways at once.
const PARTS: usize = 8;
/// Batches grow until they take this long, beyond the solver's start-up.
const GOOD_TIME: Duration = Duration::from_secs(1);

pub(super) type Solver<'a> = dyn FnMut(&[Board]) -> Result<Vec<Answer>, Failure> + 'a;

pub(super) struct Batches<'a> {
    oracle: &'a dyn Oracle,
    options: &'a Options,
    solver: &'a mut Solver<'a>,
    size: usize,
    max_size: usize,
    quickest: Duration,
    /// Answers count in the report's rows while this is `Auditing`.
    stage: Stage,
    done: u64,
    total: u64,
    pub(super) report: SolverReport,
}

impl<'a> Batches<'a> {
    pub(super) fn new(
        oracle: &'a dyn Oracle,
        options: &'a Options,
        solver: &'a mut Solver<'a>,
        max_size: usize,
    ) -> Self {
        let (quickest, stage, report) = (Duration::MAX, Stage::Auditing, SolverReport::default());
        Self {
            oracle,
            options,
            solver,
            size: 1,
            max_size,
            quickest,
            stage,
            done: 0,
            total: 0,
            report,
        }
    }

    pub(super) fn begin(&mut self, stage: Stage, total: usize) {
        (self.stage, self.done, self.total) = (stage, 0, total as u64);
    }

    /// Runs the boards in order, while `go_on` holds. Returns whether it got through them all.
    pub(super) fn run(
        &mut self,
        mut boards: &[Board],
        go_on: impl Fn(&SolverReport) -> bool,
    ) -> Result<bool> {
        while !boards.is_empty() && self.report.breakdown.is_none() && go_on(&self.report) {
            let batch;
            (batch, boards) = boards.split_at(self.size.min(self.max_size).min(boards.len()));
            self.settle(batch)?;
        }
        Ok(boards.is_empty() && self.report.breakdown.is_none())
    }

    /// Gets a verdict on every board of a batch, or a breakdown.
    fn settle(&mut self, batch: &[Board]) -> Result<()> {
        let failure = match self.ask(batch)? {
            Ok(verdicts) => {
                return batch
                    .iter()
                    .zip(verdicts)
                    .try_for_each(|(board, verdict)| self.record(board, verdict));
            }
            Err(failure) => failure,
        };
        if batch.len() > 1 {
            let mistakes = self.report.mistakes.len();
            for part in batch.chunks(batch.len().div_ceil(PARTS)) {
                self.settle(part)?;
                if self.report.breakdown.is_some() {
                    return Ok(());
                }
            }
            // Many slow answers are no finding, and a wrong one may well garble its batch.
            let answered_wrongly = self.report.mistakes.len() > mistakes;
            if failure == Failure::TimedOut
                || matches!(failure, Failure::Garbled(_)) && answered_wrongly
            {
                self.max_size = self.max_size.min(batch.len() / 2);
                return Ok(());
            }
        }
        self.report.breakdown = Some(Breakdown { boards: batch.to_vec(), failure });
        Ok(())
    }

    /// One run of the solver.
    pub(super) fn ask(&mut self, batch: &[Board]) -> Result<Result<Vec<Verdict>, Failure>> {
        self.options.report(self.stage, self.done, self.total)?;
        let start = Instant::now();
        let answers = match (self.solver)(batch) {
            Ok(answers) if answers.len() == batch.len() => answers,
            Ok(answers) => {
                let counts = format!("{} answers to {} boards", answers.len(), batch.len());
                return Ok(Err(Failure::Garbled(counts)));
            }
            Err(Failure::Aborted(reason)) => return Err(Error::Aborted { reason }),
            Err(failure) => return Ok(Err(failure)),
        };
        self.pace(batch.len(), start.elapsed());
        let verdicts =
            batch.iter().zip(&answers).map(|(board, answer)| judge(self.oracle, board, answer));
        verdicts.collect::<Result<_>>().map(Ok)
    }

    fn pace(&mut self, boards: usize, time: Duration) {
        if time >= self.report.slowest_time {
            (self.report.slowest_time, self.report.slowest_boards) = (time, boards);
        }
        self.quickest = self.quickest.min(time);
        let working = time - self.quickest;
        if working < GOOD_TIME {
            self.size = self.size.max(2 * boards);
        } else if working > 2 * GOOD_TIME {
            self.size = boards.div_ceil(2);
        }
    }

    fn record(&mut self, board: &Board, verdict: Verdict) -> Result<()> {
        let distance = self.oracle.distance(board)?;
        self.done += 1;
        match self.stage {
            Stage::Auditing => self.report.count(distance, &verdict),
            _ => self.report.swept += 1,
        }
        if verdict != Verdict::Optimal {
            self.report.mistakes.push(Mistake { board: *board, distance, verdict });
        }
        Ok(())
    }
}
