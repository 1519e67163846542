//! The search for one board, and the questions that follow from it.

use std::cmp::Ordering;
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use super::oracle::{best_moves_by_search, first_solution};
use super::{Bounds, Method, Oracle, Outcome, Solver, Stopped, Until};
use crate::engine::beam::{self, Beam};
use crate::engine::linear_conflict::LinearConflictSearch;
use crate::engine::proof::{HeuristicKind, Proof, ProofContext, ProofState};
use crate::engine::reference::Ida;
use crate::engine::rows;
use crate::engine::search::{Visitor, compare_with_range};
use crate::engine::table::BATCH_SIZE;
use crate::error::{Error, Result};
use crate::platform::Monitor;
use crate::puzzle::{Board, Move, MoveOrder, Neighbours, Puzzle, Solution};

/// Before a long iteration of IDA*, a beam finds an answer in case the search is stopped. Its width
/// is the iteration's expected nodes divided by this, which adds about a hundredth to the time.
const NODES_PER_WIDTH: u64 = 1 << 17;
/// Up to 16 cells, a beam of this width nearly always finds a shortest answer.
const MAX_WIDTH: u64 = 4096;
/// An iteration that earns only a narrower beam is short, and gets none.
const MIN_WIDTH: u64 = 16;

/// The outcome for one board of a [batch](Solver::search_each), and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Searched {
    /// The board's place in the batch, from 0.
    pub place: usize,
    /// The result of the board's search.
    pub outcome: Outcome,
    /// The number of shortest answers, after a search [`Until::Counted`] that ran to its end.
    pub solutions: Option<u128>,
    /// The nodes that IDA* generated, or `None` if the board is unsolvable or the method has no
    /// IDA*.
    pub nodes: Option<u64>,
    /// The time of the search, without that for building files.
    pub time: Duration,
}

impl Solver {
    /// A good answer and a lower bound, or `None` if `board` is unsolvable. It is
    /// [`Oracle::search`] until this [effort](Until::Effort) is spent.
    ///
    /// ```
    /// use slidebase::{Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("7x7".parse()?);
    /// let board = puzzle.sample(1).next().unwrap();
    /// let bounds = Solver::new(&puzzle).bounds(&board, 0.01)?.unwrap();
    /// assert!(bounds.lower() < bounds.upper() && !bounds.is_proved());
    /// assert_eq!(bounds.answer().boards().last(), Some(*puzzle.goal()));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadChoice`] unless the effort is above 0, [`Error::BadCheckpoint`], or as
    /// [`Oracle::solve`]. A time limit or a cancellation is no error, and gives the bounds so far.
    pub fn bounds(&self, board: &Board, effort: f64) -> Result<Option<Bounds>> {
        Ok(self.search(board, Until::Effort(effort))?.bounds())
    }

    /// The search behind every question. A proof resumes from `state`, and leaves its new state
    /// there.
    pub(super) fn search_from(
        &self,
        board: &Board,
        until: Until<'_>,
        state: &mut ProofState,
    ) -> Result<Searched> {
        let until = checked_until(until)?;
        let mut monitor = Monitor::new(&self.options);
        let is_solvable = self.puzzle.admits(board)?;
        let mut solutions = None;
        let ended = match until {
            Until::Counted => self.count(board, &mut monitor).map(|(outcome, count)| {
                solutions = Some(count);
                outcome
            }),
            _ if is_solvable => self.run_engine(board, until, &mut monitor, state),
            _ => Ok(Outcome::Unsolvable),
        };
        let outcome = match ended {
            Err(Error::TimedOut { .. }) => {
                self.outcome_so_far(board, until, &monitor, Stopped::TimeLimit)?
            }
            Err(Error::Cancelled) => {
                self.outcome_so_far(board, until, &monitor, Stopped::Cancelled)?
            }
            ended => ended?,
        };
        let counts_nodes = is_solvable && !matches!(self.method(), Method::Table | Method::Rows);
        let nodes = counts_nodes.then(|| monitor.nodes());
        Ok(Searched { place: 0, outcome, solutions, nodes, time: monitor.elapsed() })
    }

    /// Searches a solvable board with the solver's method.
    fn run_engine(
        &self,
        board: &Board,
        until: Until<'_>,
        monitor: &mut Monitor<'_>,
        state: &mut ProofState,
    ) -> Result<Outcome> {
        let goal = self.puzzle.goal();
        match until {
            Until::Effort(_) if self.method() == Method::Rows => {
                let answer = rows::finish(&Solution::new(*board, &[]), goal);
                let bounds = Bounds { lower: self.estimate(board), answer };
                return Ok(match bounds.is_proved() {
                    true => Outcome::Shortest(bounds.answer),
                    false => Outcome::Bounded(bounds, Stopped::AsAsked),
                });
            }
            Until::Enough { known: Some(known), .. }
                if known.start() == board && known.end() == *goal =>
            {
                monitor.learn(0, Some(known.clone()));
            }
            _ => {}
        }
        let Some(heuristic) = self.proof_heuristic() else {
            return first_solution(|visit| self.list(board, monitor, visit)).map(Outcome::exact);
        };
        let mut proof =
            Proof::resume(self.proof_context(heuristic), board, monitor, std::mem::take(state))?;
        let stopped = proof.run(until);
        *state = proof.state();
        let stopped = stopped?;
        if state.is_proved() && self.keeps_move_order() {
            return first_solution(|visit| proof.list(&self.order, visit)).map(Outcome::exact);
        }
        self.outcome_so_far(board, until, monitor, stopped)
    }

    /// The first shortest answer, and the number of shortest answers.
    fn count(&self, board: &Board, monitor: &mut Monitor<'_>) -> Result<(Outcome, u128)> {
        if !self.puzzle.is_solvable(board) {
            return Ok((Outcome::Unsolvable, 0));
        }
        if self.method() == Method::Table {
            // A table counts the answers without listing them.
            let table = monitor.off_the_clock(|| self.table())?;
            return Ok((Outcome::exact(table.solve(board)?), table.count_solutions(board)?));
        }
        let mut first: Option<Solution> = None;
        let mut count = 0;
        self.list(board, monitor, &mut |solution| {
            first.get_or_insert(solution);
            count += 1;
            ControlFlow::Continue(())
        })?;
        Ok((Outcome::exact(first), count))
    }

    /// Gives `visit` every shortest answer to a solvable board, in the move order.
    fn list(
        &self,
        board: &Board,
        monitor: &mut Monitor<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<()> {
        if let Some(heuristic) = self.proof_heuristic() {
            let state = ProofState::default();
            let mut proof = Proof::resume(self.proof_context(heuristic), board, monitor, state)?;
            proof.run(Until::Proved)?;
            return proof.list(&self.order, visit);
        }
        let before_iteration = &mut |monitor: &mut Monitor<'_>, expected: u64| {
            self.beam_before_iteration(board, monitor, expected)
        };
        match self.method() {
            Method::Table => monitor.off_the_clock(|| self.table())?.visit_solutions(board, visit),
            Method::Ida => {
                let ida = Ida::new(&self.puzzle).with_move_order(&self.order)?;
                ida.deepen(board, monitor, before_iteration, visit)
            }
            Method::Patterns => {
                if !self.is_open() {
                    // The databases may take a while to build, so the listener gets bounds first.
                    monitor.learn(self.estimate(board), None);
                    monitor.preview(beam::first_answer(&self.puzzle, board)?)?;
                }
                let patterns = monitor.off_the_clock(|| self.patterns())?;
                patterns.deepen(board, monitor, 0, before_iteration, visit)
            }
            _ => Err(Error::BadChoice { expected: "a method that finds shortest answers" }),
        }
    }

    /// Gives `monitor` a beam's answer, if an iteration of `expected` nodes is long enough to
    /// warrant that.
    fn beam_before_iteration(
        &self,
        board: &Board,
        monitor: &mut Monitor<'_>,
        expected: u64,
    ) -> Result<()> {
        let width = (expected / NODES_PER_WIDTH).min(MAX_WIDTH);
        if width < MIN_WIDTH {
            return Ok(());
        }
        let beam = Beam::new(board.shape(), width as usize, monitor);
        match beam::both_ways(&self.puzzle, board, beam) {
            // IDA* does not need the beam's answer.
            Err(Error::NotEnoughMemory { .. }) => Ok(()),
            answer => monitor.offer(answer?),
        }
    }

    /// The outcome of a search that has stopped, from the bounds and the answer in its monitor.
    fn outcome_so_far(
        &self,
        board: &Board,
        until: Until<'_>,
        monitor: &Monitor<'_>,
        stopped: Stopped,
    ) -> Result<Outcome> {
        // An interruption may come before the search has a fair answer of its own.
        let answer = match monitor.best() {
            Some(best) if stopped == Stopped::AsAsked => best.clone(),
            best => {
                let first = beam::first_answer(&self.puzzle, board)?;
                best.filter(|best| best.len() <= first.len()).cloned().unwrap_or(first)
            }
        };
        let lower = match monitor.lower_bound() {
            0 => self.estimate(board),
            proved => proved,
        };
        if answer.len() < lower as usize {
            return Err(Error::OracleBeaten { board: *board, length: answer.len() });
        }
        let bounds = Bounds { lower, answer };
        let is_final =
            bounds.is_proved() && !self.keeps_move_order() && !matches!(until, Until::Counted);
        Ok(if is_final {
            Outcome::Shortest(bounds.answer)
        } else {
            Outcome::Bounded(bounds, stopped)
        })
    }

    /// Whether the answer must be the first shortest one in the move order. For a proof that takes
    /// one more iteration, so above 16 cells it is done only if an order was asked for.
    fn keeps_move_order(&self) -> bool {
        let is_costly = self.saves_proofs() && self.puzzle.shape().is_large();
        !is_costly || self.order != MoveOrder::default()
    }

    /// A lower bound that takes no search and no file.
    fn estimate(&self, board: &Board) -> u32 {
        LinearConflictSearch::new(&self.puzzle, Neighbours::new(board.shape())).estimate(board)
    }

    fn proof_context(&self, heuristic: HeuristicKind) -> ProofContext<'_> {
        ProofContext {
            puzzle: &self.puzzle,
            heuristic,
            files: &self.files,
            checkpoint: self.checkpoint.as_deref(),
            executor: self.executor.as_deref(),
        }
    }
}

/// Refuses an effort that is not above 0, and turns an infinite one into [`Until::Proved`].
pub(super) fn checked_until(until: Until<'_>) -> Result<Until<'_>> {
    match until {
        Until::Effort(f64::INFINITY) => Ok(Until::Proved),
        Until::Effort(effort) if effort.is_nan() || effort <= 0.0 => {
            Err(Error::BadChoice { expected: "an effort above 0" })
        }
        _ => Ok(until),
    }
}

impl Oracle for Solver {
    fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn search(&self, board: &Board, until: Until<'_>) -> Result<Outcome> {
        Ok(self.search_from(board, until, &mut ProofState::default())?.outcome)
    }

    fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        self.search(board, Until::Proved)?.shortest()
    }

    fn visit_solutions(
        &self,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        if !self.puzzle.admits(board)? {
            return Ok(());
        }
        self.list(board, &mut Monitor::new(&self.options), visit)
    }

    fn compare_distance(&self, board: &Board, distances: RangeInclusive<u32>) -> Result<Ordering> {
        if self.method() == Method::Patterns && !self.saves_proofs() && self.puzzle.admits(board)? {
            return self.patterns()?.compare(board, distances);
        }
        let compare = |distance: u32| compare_with_range(Some(distance), &distances);
        let is_enough = &|lower: u32, upper: u32| compare(lower) == compare(upper);
        match self.search(board, Until::Enough { known: None, is_enough })? {
            Outcome::Bounded(bounds, _) if is_enough(bounds.lower(), bounds.upper()) => {
                Ok(compare(bounds.lower()))
            }
            outcome => {
                let distance = outcome.shortest()?.map(|answer| answer.len() as u32);
                Ok(compare_with_range(distance, &distances))
            }
        }
    }

    fn best_moves(&self, board: &Board) -> Result<Vec<Move>> {
        if let Some(table) = self.table_for(&[*board])? {
            return table.best_moves(board);
        }
        let mut order: Vec<usize> = Vec::new();
        if self.keeps_move_order() {
            order.extend(Neighbours::ordered(board.shape(), &self.order)?.of(board.blank_cell()));
        }
        best_moves_by_search(self, board, &order)
    }

    fn count_solutions(&self, board: &Board) -> Result<u128> {
        let searched = self.search_from(board, Until::Counted, &mut ProofState::default())?;
        searched.outcome.shortest()?;
        Ok(searched.solutions.unwrap_or(0))
    }

    fn solve_batch(&self, boards: &[Board]) -> Result<Vec<Option<Solution>>> {
        match self.table_for(boards)? {
            Some(table) => table.solve_batch(boards),
            None => boards.iter().map(|board| self.solve(board)).collect(),
        }
    }

    fn batch_size(&self) -> usize {
        if self.method() == Method::Table { BATCH_SIZE } else { 1 }
    }
}
