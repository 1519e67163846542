//! The stages of a solver audit: the planned boards, the sweep, and the counter-example's run
//! alone.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use super::batches::Batches;
use super::cached_oracle::CachedOracle;
use super::case::Reason;
use super::harness::SolverUnderTest;
use super::plan::Plan;
use super::{
    Case, CounterExample, Failure, Reply, Run, SolverAudit, SolverReport, Stop, convention,
};
use crate::error::{Error, Result};
use crate::platform::{Instant, Options, Stage};
use crate::puzzle::{Answer, Board, Puzzle};
use crate::solver::Oracle;
use crate::solver::sample::Pools;
use crate::text::Notation;
use crate::verify::audit::depth;

/// Audits one solver after another on the same boards. [`SolverAudit::on_same_boards`] lends one.
pub struct Examiner<'a> {
    audit: &'a SolverAudit,
    oracle: &'a CachedOracle<'a>,
    options: &'a Options,
    /// The source of boards at a given distance, for the plan and for the sweep.
    pools: Pools<'a>,
    plan: Plan<'a>,
    /// Whether every planned board needs a result, for a grade. A plain audit only looks for a
    /// fault.
    is_grading: bool,
}

impl Examiner<'_> {
    /// Lends `work` an examiner. One cannot be returned, as it borrows the cache that is made here.
    pub(super) fn with<T, E: From<Error>>(
        audit: &SolverAudit,
        oracle: &dyn Oracle,
        options: &Options,
        work: impl FnOnce(&mut Examiner<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let oracle = &CachedOracle::new(oracle);
        let mut pools = Pools::new(oracle, options, audit.seed)?;
        let plan = Plan::new(audit, oracle, &mut pools)?;
        if audit.time_budget.is_some() && !oracle.puzzle().shape().is_large() {
            // Builds any missing table or database before the clock starts.
            oracle.solve(oracle.puzzle().goal())?;
        }
        work(&mut Examiner { audit, oracle, options, pools, plan, is_grading: false })
    }

    /// Switches to grading, and draws all the boards, so that no solver's time budget pays for
    /// that.
    pub(super) fn begin_grading(&mut self) -> Result<()> {
        self.is_grading = true;
        let mut number = 0;
        while self.plan.round(number, &mut self.pools, self.options)?.is_some() {
            number += 1;
        }
        Ok(())
    }

    /// As [`SolverAudit::examine`], but every board gets a result: if a finding ends the audit, the
    /// rest fail without being sent. Only a time budget or an interrupt leaves boards out.
    ///
    /// # Errors
    /// As [`SolverAudit::run`]. Other solvers can still be examined.
    pub fn examine(
        &mut self,
        mut solver: impl FnMut(&[Board], Duration) -> Run,
    ) -> Result<SolverReport> {
        let (mut report, wrong_replies) = self.conduct(&mut solver)?;
        let SolverAudit { style, spelling, .. } = self.audit;
        let reread = |board: &Board, puzzle: &Puzzle, notation: Notation| {
            let style = style.clone().with_notation(notation);
            let read = |reply: &Reply| reply.read(&style, puzzle, board, spelling);
            wrong_replies.get(board).map_or(Answer::Unreadable(String::new()), read)
        };
        if report.stopped != Some(Stop::Interrupt) {
            // Without memory for another goal's tables, the report only goes without its hint.
            let found =
                convention::find(&report, self.oracle, style.notation(), self.options, reread);
            report.right_for = found.ok().flatten();
        }
        Ok(report)
    }

    /// Runs the whole audit but for the search for a convention. Returns the report, and the wrong
    /// replies that such a search needs.
    pub(super) fn conduct(
        &mut self,
        solver: &mut SolverUnderTest<'_>,
    ) -> Result<(SolverReport, HashMap<Board, Reply>)> {
        // A local closure has the short lifetime that `Batches` shares among its borrows.
        let mut solver = |boards: &[Board], left| solver(boards, left);
        let mut batches = Batches::new(self.audit, self.oracle, self.options, &mut solver);
        match self.try_planned(&mut batches).and_then(|()| self.find_counter_example(&mut batches))
        {
            // A cancelled audit keeps its report, if it has any results and the progress listener
            // does not go on refusing.
            Err(Error::Cancelled)
                if !batches.report.cases.is_empty()
                    && self.options.report(Stage::Auditing, 0, 0).is_ok() =>
            {
                batches.report.stopped = Some(Stop::Interrupt);
            }
            outcome => outcome?,
        }
        batches.report.is_graded = self.is_grading;
        batches.report.planned = self.plan.boards().count() as u64;
        Ok((batches.report, batches.harness.wrong_replies))
    }

    fn try_planned(&mut self, batches: &mut Batches<'_>) -> Result<()> {
        let deadline = batches.harness.start_the_clock();
        let in_budget = self.options.until(deadline);
        self.pools.report_to(in_budget.clone());
        // Growing batches find a fault sooner, but a grade needs every board anyway, and each run
        // costs a start-up.
        if self.is_grading && deadline.is_none() {
            batches.harness.batch_size.go_to_full_size();
        }
        for number in 0.. {
            let lists = match self.plan.round(number, &mut self.pools, &in_budget) {
                Err(Error::Cancelled) if batches.harness.time_left() == Some(Duration::ZERO) => {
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
        batches.report.time = batches.harness.spent;
        if self.is_grading { self.fail_the_rest(batches) } else { Ok(()) }
    }

    /// Fails the planned boards that a finding has kept from the solver. Boards that were left out
    /// by the time budget or an interrupt do not count against it.
    fn fail_the_rest(&self, batches: &mut Batches<'_>) -> Result<()> {
        if matches!(batches.report.stopped, Some(Stop::TimeBudget | Stop::Interrupt)) {
            return Ok(());
        }
        let tried: HashSet<Board> = batches.report.cases.iter().map(|case| case.board).collect();
        let mut rest = self.plan.boards().filter(|board| !tried.contains(board));
        rest.try_for_each(|board| batches.fail(board, Reason::AfterTheEnd))
    }

    /// Sweeps for a shallower mistake than those found, and runs the shallowest again alone.
    fn find_counter_example(&mut self, batches: &mut Batches<'_>) -> Result<()> {
        let has_time = !self.audit.sweep_time.is_zero();
        let shallowest =
            batches.report.mistakes.iter().filter_map(|mistake| mistake.distance).min();
        let cleared = match shallowest {
            Some(limit) if has_time => self.sweep(batches, limit)?,
            _ => 0,
        };
        // The sort is stable, so the first mistake found at a distance stays first, and timing
        // cannot change the counter-example.
        batches.report.mistakes.sort_by_key(|mistake| depth(mistake.distance));
        let Some(mistake) = batches.report.mistakes.first().cloned() else { return Ok(()) };
        let can_run = matches!(batches.report.stopped, Some(Stop::FirstFinding | Stop::Unreadable))
            || !batches.has_ended();
        let run = (has_time && can_run).then(|| batches.run_once(&[mistake.board])).transpose()?;
        let alone = match run.map(|run| run.map(|mut cases| cases.remove(0))) {
            Some(Ok(Case { reason: Reason::Judged(verdict), .. })) => Some(Ok(verdict)),
            Some(Err(Failure::Stopped(_)) | Ok(_)) | None => None,
            Some(Err(failure)) => Some(Err(failure)),
        };
        batches.report.counter_example = Some(CounterExample {
            proved_shallowest: mistake.distance == Some(cleared),
            alone,
            shortest: self.oracle.shortest(&mistake.board)?.or(mistake.verdict.shortest().cloned()),
            transcript: std::mem::take(&mut batches.harness.last_transcript),
            mistake,
        });
        Ok(())
    }

    /// Tries the boards nearer than `limit`, a distance at a time, until a fault or the end of the
    /// sweep's budget. Returns the first distance at which not every board is known to be right.
    fn sweep(&mut self, batches: &mut Batches<'_>, limit: u32) -> Result<u32> {
        let start = Instant::now();
        let before = batches.faults();
        let should_continue = |batches: &Batches<'_>| {
            batches.faults() == before
                && start.elapsed() < self.audit.sweep_time
                // The goal stands for all solvable boards.
                && !batches.is_given_up(self.oracle.puzzle().goal())
        };
        let mut budget = self.pools.count_nearer(limit, self.audit.sweep_boards);
        batches.begin(Stage::Sweeping, budget);
        for distance in 0..limit {
            let (boards, is_whole) = self.pools.level(distance, budget)?;
            budget -= boards.len();
            if !(batches.run(&boards, should_continue)? && is_whole) || batches.faults() > before {
                return Ok(distance);
            }
        }
        Ok(limit)
    }
}

impl fmt::Debug for Examiner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Examiner").field("audit", self.audit).finish_non_exhaustive()
    }
}
