//! Conducting a solver audit: the planned boards, the sweep, and the counter-example's last run.

use std::collections::HashMap;

use super::batches::{Batches, Solver};
use super::memo::Memo;
use super::plan::Plan;
use super::solver_report::{CounterExample, Failure, SolverReport, Stop, depth};
use super::{Reply, SolverAudit};
use crate::error::{Error, Result};
use crate::oracle::Oracle;
use crate::puzzle::{Board, Puzzle};
use crate::sample::Pools;
use crate::system::{Instant, Options, Stage};
use crate::text::{Answer, Notation};

/// What the audits of several solvers share.
pub(super) struct Examiner<'a> {
    audit: &'a SolverAudit,
    oracle: &'a Memo<'a>,
    options: &'a Options,
    pools: Pools<'a>,
    plan: Plan<'a>,
}

impl Examiner<'_> {
    pub(super) fn with<T, E: From<Error>>(
        audit: &SolverAudit,
        oracle: &dyn Oracle,
        options: &Options,
        work: impl FnOnce(&mut Examiner<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let oracle = &Memo::new(oracle);
        let mut pools = Pools::new(oracle, options, audit.seed)?;
        let plan = Plan::new(audit, oracle, &mut pools)?;
        if audit.time_budget.is_some() && !oracle.puzzle().shape().is_large() {
            // Any file that must be built is not the solver's time.
            oracle.solve(oracle.puzzle().goal())?;
        }
        work(&mut Examiner { audit, oracle, options, pools, plan })
    }

    pub(super) fn draw_all(&mut self) -> Result<()> {
        let mut number = 0;
        while self.plan.round(number, &mut self.pools, self.options)?.is_some() {
            number += 1;
        }
        Ok(())
    }

    pub(super) fn examine(&mut self, solver: &mut Solver<'_>) -> Result<SolverReport> {
        let (mut report, wrong_replies) = self.conduct(solver)?;
        let SolverAudit { style, spelling, .. } = self.audit;
        let reread = |board: &Board, puzzle: &Puzzle, notation: Notation| {
            let mut style = style.clone();
            style.notation = notation;
            let read = |reply: &Reply| reply.read(&style, puzzle, board, *spelling);
            wrong_replies.get(board).map_or(Answer::Unreadable(String::new()), read)
        };
        if report.stopped != Some(Stop::Interrupt) {
            // Without memory for another goal's tables, the report only goes without its hint.
            let _ = report.find_convention(self.oracle, style.notation, self.options, reread);
        }
        Ok(report)
    }

    /// The report, and the replies that were wrong.
    pub(super) fn conduct(
        &mut self,
        solver: &mut Solver<'_>,
    ) -> Result<(SolverReport, HashMap<Board, Reply>)> {
        let mut solver = |boards: &[Board], left| solver(boards, left);
        let mut batches = Batches::new(self.audit, self.oracle, self.options, &mut solver);
        match self.try_planned(&mut batches).and_then(|()| self.look_into_mistakes(&mut batches)) {
            Err(Error::Cancelled)
                if !batches.report.cases.is_empty()
                    && self.options.report(Stage::Auditing, 0, 0).is_ok() =>
            {
                batches.report.stopped = Some(Stop::Interrupt);
            }
            outcome => outcome?,
        }
        batches.report.planned = self.plan.len();
        Ok((batches.report, batches.wrong_replies))
    }

    fn try_planned(&mut self, batches: &mut Batches<'_>) -> Result<()> {
        let in_budget = self.options.until(batches.start_the_clock());
        self.pools.report_to(in_budget.clone());
        for number in 0.. {
            let lists = match self.plan.round(number, &mut self.pools, &in_budget) {
                Err(Error::Cancelled) if batches.time_left().is_zero() => {
                    batches.report.stopped = Some(Stop::TimeBudget);
                    None
                }
                round => round?,
            };
            batches.begin(Stage::Auditing, lists.iter().flatten().map(Vec::len).sum());
            for boards in lists.iter().flatten() {
                batches.run(boards, |_| true)?;
            }
            if lists.is_none() || batches.has_ended() {
                break;
            }
        }
        batches.report.time = batches.spent;
        Ok(())
    }

    fn look_into_mistakes(&mut self, batches: &mut Batches<'_>) -> Result<()> {
        let shallowest =
            batches.report.mistakes.iter().filter_map(|mistake| mistake.distance).min();
        let cleared = self.sweep(batches, shallowest.unwrap_or(0))?;
        // The first found at a distance stays first, so timing cannot change the counter-example.
        batches.report.mistakes.sort_by_key(|mistake| depth(mistake.distance));
        let Some(mistake) = batches.report.mistakes.first().cloned() else { return Ok(()) };
        let can_run = matches!(batches.report.stopped, Some(Stop::FirstFinding | Stop::Unreadable))
            || !batches.has_ended();
        let alone = can_run.then(|| batches.ask(&[mistake.board])).transpose()?;
        let alone = alone.filter(|alone| !matches!(alone, Err(Failure::Stopped(_))));
        batches.report.counter_example = Some(CounterExample {
            proved_shallowest: mistake.distance == Some(cleared),
            alone: alone.map(|alone| alone.map(|mut judged| judged.remove(0).1)),
            shortest: self.oracle.shortest(&mistake.board)?,
            transcript: std::mem::take(&mut batches.last_run),
            mistake,
        });
        Ok(())
    }

    /// Tries the boards nearer than `limit`, a distance at a time, until one is not answered rightly.
    /// Returns the first distance that is not wholly cleared.
    fn sweep(&mut self, batches: &mut Batches<'_>, limit: u32) -> Result<u32> {
        let start = Instant::now();
        let before = batches.faults();
        let go_on = |batches: &Batches<'_>| {
            batches.faults() == before && start.elapsed() < self.audit.sweep_time
        };
        let mut budget = self.pools.count_nearer(limit, self.audit.sweep_boards);
        batches.begin(Stage::Sweeping, budget);
        for distance in 0..limit {
            let (boards, is_whole) = self.pools.level(distance, budget)?;
            budget -= boards.len();
            if !(batches.run(&boards, go_on)? && is_whole) || batches.faults() > before {
                return Ok(distance);
            }
        }
        Ok(limit)
    }
}
