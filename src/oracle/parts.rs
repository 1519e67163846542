//! Running the parts of a pass, on idle threads or on other machines.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::Duration;

use super::proof::{Proof, Standing};
use super::solver::Exchange;
use super::task::Task;
use crate::error::{Error, Result};
use crate::puzzle::Solution;
use crate::search::{Finding, Part};
use crate::system::Instant;
use crate::system::lock;

const MAX_PARTS: u64 = 1024;
/// A task for another machine has about so many nodes, or one part.
const NODES_A_TASK: u64 = 1 << 23;
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// What the parts have found so far.
struct Tally {
    standing: Standing,
    /// The answer of the first part that has one.
    answer: Option<Vec<u8>>,
    saved: Instant,
}

struct Pass<'a> {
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
    /// The pass at the lower bound: its answer, and whether it is settled.
    pub(super) fn run_pass(&mut self, most_nodes: u64) -> Result<(Option<Solution>, bool)> {
        let Standing { lower: bound, expected, ref done, .. } = self.standing;
        let count = (expected.isqrt() / 64).clamp(1, MAX_PARTS) as u32;
        let part = Part {
            bound,
            expected,
            index: 0,
            count,
            most_nodes: (most_nodes / u64::from(count)).saturating_mul(2),
        };
        let (start, due) =
            (Instant::now(), (0..count).filter(|index| !done.contains(index)).collect());
        let tally =
            Mutex::new(Tally { standing: self.standing.clone(), answer: None, saved: start });
        let pass = Pass {
            proof: self,
            part,
            due,
            start,
            tally,
            needless: count.into(),
            finished: 0.into(),
        };
        let outcome = match &self.solver.exchange {
            Some(exchange) if expected > NODES_A_TASK && most_nodes == u64::MAX => {
                pass.send(&**exchange).and(exchange(&[]).map(drop))
            }
            _ => pass.run_here(),
        };
        let (standing, answer) = {
            let mut tally = lock(&pass.tally);
            (tally.standing.clone(), tally.answer.take())
        };
        self.standing = standing;
        outcome?;
        let answer = answer.map(|path| match self.back {
            Some(_) => Solution::new(*self.solver.puzzle.goal(), &path).reversed(),
            None => Solution::new(*self.board, &path),
        });
        let is_whole = answer.is_some() || self.standing.done.len() == count as usize;
        Ok((answer, is_whole))
    }
}

impl Pass<'_> {
    fn run_here(&self) -> Result<()> {
        let Proof { solver, board, guide, back, .. } = self.proof;
        let (guide, start) =
            back.as_ref().map_or((guide, *board), |back| (back, solver.puzzle.goal()));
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
        let Proof { solver, board, guide, back, .. } = self.proof;
        let each = (NODES_A_TASK * u64::from(self.part.count) / self.part.expected).max(1) as usize;
        let task = |indices: &[u32]| Task {
            board: **board,
            goal: *solver.puzzle.goal(),
            has_databases: guide.has_databases(),
            backwards: back.is_some(),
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

    fn note(&self, index: u32, Finding { path, is_whole, nodes }: Finding) -> Result<()> {
        let mut tally = lock(&self.tally);
        self.finished.fetch_add(1, Relaxed);
        tally.standing.done_nodes += nodes;
        match path {
            Some(path) if self.needless.fetch_min(index, Relaxed) > index => {
                tally.answer = Some(path)
            }
            None if is_whole => _ = tally.standing.done.insert(index),
            _ => {}
        }
        if tally.saved.elapsed() > SAVE_EVERY {
            self.proof.save(&tally.standing)?;
            tally.saved = Instant::now();
        }
        Ok(())
    }
}
