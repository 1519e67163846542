//! Closing in on a board's distance: beams lower the upper bound, and passes raise the lower one.
//!
//! Every choice rests on counted work and never on time, so a board and an effort give the same
//! answer on any machine.

use super::Bounds;
use super::guide::Guide;
use super::solver::{Method, Solver};
use crate::error::{Error, Result};
use crate::proof::pass::{Pass, Plan, Start};
use crate::puzzle::{Board, Solution};
use crate::quick::rows;
use crate::search::{Beam, Part};
use crate::system::Watch;

/// The work of effort 1, which takes two cores about a second.
const WORK: f64 = 1.5e8;
/// The nodes that settle a board near its goal, before any file is opened.
const OPENING: u64 = 1 << 15;
/// A pass has about this many times the nodes of the one before.
const GROWTH: u64 = 6;
/// In a proof, a pass gets this many times the work of the beam before it.
const PASS_TO_BEAM: u64 = 12;
/// No passes close a wider gap between the bounds without databases.
const HOPELESS: u32 = 24;
/// Before a pass of so many nodes, it pays to compare the two ends.
const COMPARE_ENDS: u64 = 1 << 19;

/// How far a proof has come. A checkpoint holds just this.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Standing {
    pub(super) lower: u32,
    pub(super) best: Option<Solution>,
    /// The end that new passes start from, once that is decided.
    pub(super) start: Option<Start>,
    /// The nodes of the last two passes, of all passes, and a guess for the next.
    pub(super) passes: [u64; 2],
    pub(super) nodes: u64,
    pub(super) expected: u64,
    /// The work of the widest beam.
    pub(super) beam_work: u64,
    /// The passes that were begun and not ended.
    pub(super) begun: Vec<Pass>,
}

/// When to stop, short of a proof.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    /// The work to spend first, and whether to go on for a proof after it.
    pub(super) effort: Option<f64>,
    pub(super) insists: bool,
    pub(super) is_enough: &'a dyn Fn(u32, u32) -> bool,
}

pub(super) struct Proof<'a> {
    pub(super) solver: &'a Solver,
    pub(super) board: &'a Board,
    pub(super) guide: Guide,
    /// The guide for the way back, once the passes start from the goal.
    pub(super) back: Option<Guide>,
    pub(super) watch: Watch<'a>,
    pub(super) standing: Standing,
    /// Whether the checkpoint, if there is one, is this proof's to write.
    pub(super) saves: bool,
    spent: u64,
}

impl<'a> Proof<'a> {
    /// For a solvable board, and perhaps an answer to it.
    pub(super) fn new(solver: &'a Solver, board: &'a Board, known: Option<&Solution>) -> Self {
        let (guide, watch) = (Guide::lines(&solver.puzzle), solver.options.watch());
        let standing = Standing { best: known.cloned(), ..Standing::default() };
        Self { solver, board, guide, back: None, watch, standing, saves: false, spent: 0 }
    }

    /// The bounds that it reaches, and the time-out or cancellation that cut it short.
    pub(super) fn run(&mut self, aim: Aim<'_>) -> Result<(Bounds, Option<Error>)> {
        let _searching = self.solver.files.shelf.crew.enlist();
        let stop = match self.pursue(aim) {
            Err(stop @ (Error::TimedOut { .. } | Error::Cancelled)) => Some(stop),
            outcome => outcome.map(|()| None)?,
        };
        self.save(&self.standing)?;
        let Standing { lower, best, nodes, .. } = &self.standing;
        let answer = best.clone().unwrap_or_else(|| {
            rows::finish(&Solution::new(*self.board, &[]), self.solver.puzzle.goal())
        });
        if answer.len() < *lower as usize {
            return Err(Error::OracleBeaten { board: *self.board, length: answer.len() });
        }
        Ok((Bounds { lower: *lower, answer, nodes: Some(*nodes) }, stop))
    }

    fn pursue(&mut self, aim: Aim<'_>) -> Result<()> {
        let saved = self.load()?;
        self.raise(self.guide.estimate(self.board)?);
        if saved.is_none() {
            self.prove_within(OPENING)?;
        }
        let is_over = |proof: &Self| {
            let Standing { lower, best, .. } = &proof.standing;
            proof.gap() == 0
                || best.as_ref().is_some_and(|best| (aim.is_enough)(*lower, best.len() as u32))
        };
        if !is_over(self)
            && matches!(self.solver.method(), Method::Patterns | Method::SmallPatterns)
        {
            self.guide = Guide::Patterns(self.solver.patterns()?.into());
            // Building them is not the board's time.
            self.watch = self.solver.options.watch();
            (self.standing.passes, self.standing.expected) = Default::default();
            self.raise(self.guide.estimate(self.board)?);
        }
        if let Some(saved) = saved {
            self.standing = Standing { lower: self.standing.lower.max(saved.lower), ..saved };
        }
        self.saves = true;
        self.save(&self.standing)?;
        // A verdict that is settled still says more with the distance, where that comes cheaply.
        let tries_for_distance = aim.insists && !is_over(self);
        for share in [1024, 32, 1] {
            if let Some(effort) = aim.effort.filter(|_| !is_over(self)) {
                self.spend((effort * WORK).min(1e18) as u64, share)?;
            }
        }
        if tries_for_distance && self.standing.beam_work < WORK as u64 / 512 {
            self.prove_within(8 * OPENING)?;
        }
        while aim.insists && !is_over(self) {
            self.step_towards_proof()?;
        }
        Ok(())
    }

    /// One beam with a share of the whole work, and then passes if they stand a chance.
    fn spend(&mut self, work: u64, share: u64) -> Result<()> {
        let before = self.spent;
        self.run_beam(work.saturating_sub(self.spent) / share * 15 / 16)?;
        let passes_left =
            self.gap().min(100).div_ceil(2).saturating_sub(if share > 1 { 3 } else { 1 });
        let to_close = self
            .standing
            .expected
            .saturating_mul(GROWTH.saturating_pow(passes_left))
            .saturating_mul(self.guide.work_a_node());
        let (ample, token) =
            ((work / share).saturating_mul(12).min(work / 3), (self.spent - before) / 64);
        self.prove_within(if to_close < ample { ample } else { token })
    }

    /// Runs the passes that this much work is likely to finish.
    fn prove_within(&mut self, work: u64) -> Result<()> {
        let (end, each) = (self.spent.saturating_add(work), self.guide.work_a_node());
        while self.gap() > 0
            && self.spent.saturating_add(self.standing.expected.saturating_mul(each)) < end
        {
            if !self.deepen((end - self.spent) / each)? {
                break;
            }
        }
        Ok(())
    }

    fn step_towards_proof(&mut self) -> Result<()> {
        let (expected, node, step) =
            (self.standing.expected, self.guide.work_a_node(), work_a_step(self.board));
        let is_hopeless = self.gap() > HOPELESS && !self.guide.has_databases();
        let widest = Beam::MAX_WIDTH as u64 * step * u64::from(self.standing.lower);
        let due = (expected.saturating_mul(node) / if is_hopeless { 1 } else { PASS_TO_BEAM })
            .min(widest);
        if due > (2 * self.standing.beam_work).max(OPENING) {
            return self.run_beam(due);
        }
        if self.standing.start.is_none() && expected > COMPARE_ENDS {
            self.compare_ends()?;
        }
        // A pass that runs wild must not keep the beams waiting.
        self.deepen(if is_hopeless { expected.max(OPENING).saturating_mul(16) } else { u64::MAX })
            .map(drop)
    }

    /// The two ends often differ several times over, and an early pass shows which is cheaper.
    fn compare_ends(&mut self) -> Result<()> {
        let Standing { lower, passes: [nodes, _], .. } = self.standing;
        let (goal, back) =
            (self.solver.puzzle.goal(), self.solver.guide_towards(&self.guide, self.board)?);
        let part = Part {
            bound: lower.saturating_sub(4),
            expected: nodes,
            index: 0,
            count: 1,
            most_nodes: nodes,
        };
        let finding = back.search(goal, part, &mut || self.watch.poll().map(|()| true))?;
        let backwards = finding.is_whole && finding.nodes < nodes;
        if backwards {
            self.standing.expected = (u128::from(self.standing.expected)
                * u128::from(finding.nodes)
                / u128::from(nodes)) as u64;
            (self.standing.passes, self.back) = ([0; 2], Some(back));
        }
        self.standing.start = Some(if backwards { Start::Goal } else { Start::Board });
        self.standing.nodes += finding.nodes;
        Ok(())
    }

    /// Runs the pass at the lower bound, and returns whether it got through within so many nodes.
    fn deepen(&mut self, most_nodes: u64) -> Result<bool> {
        let Standing { lower, start, expected, .. } = self.standing;
        let kind = self.guide.kind();
        let is_due = |pass: &Pass| (pass.plan().bound, pass.plan().guide) == (lower, kind);
        let pass = self.standing.begun.extract_if(.., |pass| is_due(pass)).next();
        let plan = Plan::new(kind, start.unwrap_or(Start::Board), lower, expected);
        let mut pass = pass.unwrap_or_else(|| Pass::new(plan));
        if pass.plan().start == Start::Goal && self.back.is_none() {
            self.back = Some(self.solver.guide_towards(&self.guide, self.board)?);
        }
        self.watch.upper_bound = self.standing.best.as_ref().map(|best| best.len() as u32);
        self.watch.lower_bound = self.standing.lower;
        let answer = self.run_pass(&mut pass, most_nodes);
        let answer = answer.inspect_err(|_| self.standing.begun.push(pass.clone()))?;
        let is_whole = answer.is_some() || pass.is_exhausted();
        let standing = &mut self.standing;
        let (nodes, [_, before]) = (pass.nodes(), standing.passes);
        standing.nodes += nodes;
        self.spent += nodes * self.guide.work_a_node();
        match answer {
            Some(answer) => standing.best = Some(answer),
            None if is_whole => {
                let growth =
                    nodes.checked_div(before).map_or(GROWTH, |growth| growth.clamp(3, 2 * GROWTH));
                (standing.passes, standing.expected) = ([before, nodes], nodes * growth);
                self.raise(self.standing.lower + 2);
            }
            None => standing.expected = standing.expected.max(nodes).saturating_mul(4),
        }
        self.save(&self.standing).map(|()| is_whole)
    }

    fn run_beam(&mut self, work: u64) -> Result<()> {
        let Standing { lower, best, .. } = &self.standing;
        let (upper, threads) =
            (best.as_ref().map(|best| best.len() as u32), self.solver.options.thread_count());
        (self.watch.lower_bound, self.watch.upper_bound) = (*lower, upper);
        // A short answer has few boards on its way, so more width would be idle.
        let moves = upper.map_or(2 * lower, |upper| upper.min(2 * lower)).max(96);
        let width = (work / work_a_step(self.board) / u64::from(moves))
            .clamp(4, Beam::MAX_WIDTH as u64) as usize;
        let crew = &self.solver.files.shelf.crew;
        let helpers: Vec<_> =
            std::iter::from_fn(|| crew.enlist_if_fewer_than(if width > 256 { threads } else { 0 }))
                .collect();
        let patience = 50 + 2 * self.board.shape().sides().iter().sum::<usize>();
        let beam = Beam {
            width,
            most_moves: upper.map_or(u32::MAX, |upper| upper.saturating_sub(2)),
            patience,
            is_shared: !helpers.is_empty(),
            watch: &self.watch,
        };
        let (guide, board) = (&self.guide, self.board);
        let answer = match helpers.len() {
            0 => guide.beam(board, beam),
            helpers => self
                .solver
                .options
                .clone()
                .threads(helpers + 1)
                .pool()
                .install(|| guide.beam(board, beam)),
        }?;
        if upper.is_none_or(|upper| answer.len() < upper as usize) {
            self.standing.best = Some(answer);
        }
        self.spent += work;
        self.standing.beam_work = self.standing.beam_work.max(work);
        Ok(())
    }

    fn raise(&mut self, lower: u32) {
        self.standing.lower = self.standing.lower.max(lower);
        self.watch.lower_bound = self.standing.lower;
    }

    fn gap(&self) -> u32 {
        self.standing
            .best
            .as_ref()
            .map_or(u32::MAX, |best| (best.len() as u32).saturating_sub(self.standing.lower))
    }
}

/// The work for each move of a beam of width 1, which runs from both ends.
fn work_a_step(board: &Board) -> u64 {
    match (board.shape().cells(), board.shape().depth()) {
        (..=36, 1) => 24,
        (_, 1) => 28,
        _ => 40,
    }
}
