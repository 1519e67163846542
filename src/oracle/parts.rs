//! Running the parts of a pass, on idle threads or on other machines.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::Duration;

use super::proof::Proof;
use super::solver::Exchange;
use super::task::Task;
use crate::error::{Error, Result};
use crate::proof::pass::{Pass, Start};
use crate::puzzle::Solution;
use crate::search::{Finding, Part};
use crate::system::Instant;
use crate::system::lock;

/// A task for another machine has about so many nodes, or one part.
const NODES_A_TASK: u64 = 1 << 23;
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// What the parts have found so far.
struct Tally {
    pass: Pass,
    /// The answer of the first part that has one.
    answer: Option<Vec<u8>>,
    saved: Instant,
}

struct Run<'a> {
    from: Start,
    proof: &'a Proof<'a>,
    /// Any of its parts, and those that were still to do at its start.
    part: Part,
    due: Vec<u32>,
    start: Instant,
    tally: Mutex<Tally>,
    /// No part from this one on matters any more.
    needless: AtomicU32,
    finished: AtomicU32,
}

impl Proof<'_> {
    /// Searches the parts that are due, and returns the answer of the first that has one.
    pub(super) fn run_pass(&self, pass: &mut Pass, most_nodes: u64) -> Result<Option<Solution>> {
        let (plan, start) = (pass.plan(), Instant::now());
        let expected = plan.expected;
        let run = Run {
            from: plan.start,
            proof: self,
            part: plan.part(0, (most_nodes / u64::from(plan.parts)).saturating_mul(2)),
            due: pass.due(),
            start,
            tally: Mutex::new(Tally { pass: pass.clone(), answer: None, saved: start }),
            needless: plan.parts.into(),
            finished: 0.into(),
        };
        let outcome = match &self.solver.exchange {
            Some(exchange) if expected > NODES_A_TASK && most_nodes == u64::MAX => {
                run.send(&**exchange).and(exchange(&[]).map(drop))
            }
            _ => run.run_here(),
        };
        let mut tally = lock(&run.tally);
        *pass = tally.pass.clone();
        outcome?;
        Ok(tally.answer.take().map(|path| match plan.start {
            Start::Goal => Solution::new(*self.solver.puzzle.goal(), &path).reversed(),
            Start::Board => Solution::new(*self.board, &path),
        }))
    }
}

impl Run<'_> {
    fn run_here(&self) -> Result<()> {
        let Proof { solver, board, guide, back, .. } = self.proof;
        let back = back.as_ref().filter(|_| self.from == Start::Goal);
        let (guide, start) = back.map_or((guide, *board), |back| (back, solver.puzzle.goal()));
        let next = AtomicUsize::new(0);
        solver.files.shelf.crew.share(solver.options.thread_count(), |recruit| {
            while let Some(&index) = self.due.get(next.fetch_add(1, Relaxed))
                && self.matters(index)
            {
                let mut go_on = || {
                    if self.due.get(next.load(Relaxed)).is_some_and(|&other| self.matters(other)) {
                        recruit();
                    }
                    self.poll().map(|()| self.matters(index))
                };
                let finding = guide.search(start, Part { index, ..self.part }, &mut go_on);
                finding
                    .and_then(|finding| self.note(index, finding))
                    .inspect_err(|_| self.needless.store(0, Relaxed))?;
            }
            Ok(())
        })
    }

    /// A part counts only when it is back, so one that is lost stays among the tasks.
    fn send(&self, exchange: &Exchange) -> Result<()> {
        let Proof { solver, board, guide, .. } = self.proof;
        let each = (NODES_A_TASK * u64::from(self.part.count) / self.part.expected).max(1) as usize;
        let task = |indices: &[u32]| Task {
            board: **board,
            goal: *solver.puzzle.goal(),
            has_databases: guide.has_databases(),
            backwards: self.from == Start::Goal,
            part: self.part,
            indices: indices.to_vec(),
        };
        let mut tasks: Vec<Task> = self.due.chunks(each).map(task).collect();
        let mut texts: Vec<String> = tasks.iter().map(Task::to_text).collect();
        while !tasks.is_empty() {
            self.poll()?;
            for (place, result) in exchange(&texts)? {
                let task = tasks.get_mut(place).ok_or(Error::BadTask)?;
                for (index, finding) in task.findings(&result)? {
                    self.note(index, finding)?;
                }
                task.indices.clear();
            }
            let is_open = |(task, _): &(Task, String)| {
                task.indices.first().is_some_and(|&index| self.matters(index))
            };
            (tasks, texts) = tasks.into_iter().zip(texts).filter(is_open).unzip();
        }
        Ok(())
    }

    fn matters(&self, index: u32) -> bool {
        index < self.needless.load(Relaxed)
    }

    fn poll(&self) -> Result<()> {
        let finished = self.finished.load(Relaxed);
        let left = (finished > 0).then(|| {
            self.start.elapsed() / finished * (self.due.len() as u32).saturating_sub(finished)
        });
        self.proof.watch.poll_expecting(left)
    }

    fn note(&self, index: u32, finding: Finding) -> Result<()> {
        let mut tally = lock(&self.tally);
        self.finished.fetch_add(1, Relaxed);
        tally.pass.record(index, &finding);
        if finding.path.is_some() && self.needless.fetch_min(index, Relaxed) > index {
            tally.answer = finding.path;
        }
        if tally.saved.elapsed() > SAVE_EVERY {
            let mut standing = self.proof.standing.clone();
            standing.begun.push(tally.pass.clone());
            self.proof.save(&standing)?;
            tally.saved = Instant::now();
        }
        Ok(())
    }
}
