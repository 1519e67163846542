//! The greedy walk from one board to the goal.
//!
//! ```text
//! code = the board's entry                  // its distance modulo 3
//! while board is not the goal:
//!     for next in the board's neighbours, in the move order:
//!         if next's entry is code - 1:      // modulo 3; one of its two bits decides
//!             board, code = next, code - 1
//!             break
//! ```
//!
//! Taking every nearer neighbour in turn, and not only the first, lists all shortest answers. Each
//! neighbour is ranked from scratch, so a single query has nothing to set up. `batch.rs` has the
//! faster walk for many boards.
//!
//! A walk that finds no nearer neighbour, or outlasts the greatest distance, has met a damaged
//! table. So no file can make a walk loop or give an illegal answer.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Table;
use super::bfs::Code;
use super::index::Address;
use crate::error::{Fault, Result};
use crate::puzzle::{Board, Move, Solution};

impl Table {
    /// The fewest moves that solve `board`, or `None` if it is unsolvable.
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn distance(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.solve(board)?.map(|solution| solution.len() as u32))
    }

    /// The shortest answer that is first in the move order, or `None` if `board` is unsolvable.
    ///
    /// # Errors
    /// [`Error::WrongShape`](crate::Error::WrongShape), or
    /// [`Error::Damaged`](crate::Error::Damaged) if the walk meets damage.
    pub fn solve(&self, board: &Board) -> Result<Option<Solution>> {
        self.for_each_solution(board, ControlFlow::Break)
    }

    /// Calls `visit` with every shortest answer, in the move order, and returns the value that
    /// `visit` breaks with. An unsolvable board has no answers.
    pub(crate) fn for_each_solution<B>(
        &self,
        board: &Board,
        mut visit: impl FnMut(Solution) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        if !self.puzzle().admits(board)? {
            return Ok(None);
        }
        let mut visit = |path: &[u8]| visit(Solution::new(*board, path));
        let code = self.code(board);
        let flow = code.and_then(|code| self.descend(board, code, &mut Vec::new(), &mut visit));
        flow.map(ControlFlow::break_value).map_err(|fault| self.damaged(fault))
    }

    /// The moves that lead nearer to the goal. The neighbours' entries show those, with no walk.
    pub(crate) fn nearer_moves(&self, board: &Board) -> Result<Vec<Move>> {
        let mut nearer: Vec<Move> = Vec::new();
        if !self.puzzle().admits(board)? {
            return Ok(nearer);
        }
        let damaged = |fault: Fault| self.damaged(fault);
        let code = self.code(board).map_err(damaged)?;
        for step in board.moves() {
            if self.is_nearer(&board.with_blank_at(step.from_cell()), code).map_err(damaged)? {
                nearer.push(step);
            }
        }
        Ok(nearer)
    }

    /// The number of shortest answers, without listing them. An unsolvable board has 0.
    ///
    /// ```
    /// # use slidebase::{Options, Puzzle, Table};
    /// let table = Table::generate(&Puzzle::default(), &Options::default())?;
    /// assert_eq!(table.count_solutions(&"LKJIHGFEDCBA".parse()?)?, 404);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn count_solutions(&self, board: &Board) -> Result<u128> {
        match self.distance(board)? {
            Some(distance) => {
                self.count_paths(board, distance).map_err(|fault| self.damaged(fault))
            }
            None => Ok(0),
        }
    }

    /// Counts the shortest paths level by level, keeping the number of paths to each board.
    fn count_paths(&self, start: &Board, distance: u32) -> Result<u128, Fault> {
        let mut code = self.code(start)?;
        let mut paths_to: BTreeMap<Board, u128> = BTreeMap::from([(*start, 1)]);
        for _ in 0..distance {
            for (board, paths) in std::mem::take(&mut paths_to) {
                for cell in self.neighbours.of(board.blank_cell()) {
                    let next = board.with_blank_at(cell);
                    if self.is_nearer(&next, code)? {
                        let total = paths_to.entry(next).or_default();
                        *total = total.saturating_add(paths);
                    }
                }
            }
            code = code.nearer();
        }
        let paths = paths_to.remove(self.puzzle().goal()).filter(|_| paths_to.is_empty());
        paths.ok_or_else(|| Fault::dead_end(start))
    }

    /// Visits every shortest path from `board`, whose entry is `code`, depth first. `path` holds
    /// the blank's cell after each move so far.
    fn descend<B>(
        &self,
        board: &Board,
        code: Code,
        path: &mut Vec<u8>,
        visit: &mut impl FnMut(&[u8]) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Fault> {
        if board == self.puzzle().goal() {
            return Ok(visit(path));
        }
        if path.len() == self.greatest_distance() as usize {
            return Err(Fault::dead_end(board));
        }
        let mut has_nearer = false;
        // Undoing the last move never leads nearer, so that look-up can be saved.
        let parent = path.len().checked_sub(2).map(|step| usize::from(path[step]));
        for cell in self.neighbours.of(board.blank_cell()) {
            let next = board.with_blank_at(cell);
            if parent != Some(cell) && self.is_nearer(&next, code)? {
                path.push(cell as u8);
                let flow = self.descend(&next, code.nearer(), path, visit)?;
                path.pop();
                if flow.is_break() {
                    return Ok(flow);
                }
                has_nearer = true;
            }
        }
        if has_nearer { Ok(ControlFlow::Continue(())) } else { Err(Fault::dead_end(board)) }
    }

    /// Whether `neighbour` is nearer to the goal than the board next to it whose entry is `code`.
    fn is_nearer(&self, neighbour: &Board, code: Code) -> Result<bool, Fault> {
        let plane = code.deciding_plane();
        Ok(self.bit(self.index.address(neighbour), plane)? == code.nearer().has_bit(plane))
    }

    /// The entry at `address`, or `None` if both bits are clear, as in a damaged table.
    pub(super) fn entry(&self, address: Address) -> Result<Option<Code>, Fault> {
        Ok(Code::from_bits(self.bit(address, 0)?, self.bit(address, 1)?))
    }

    /// The entry of a solvable board.
    fn code(&self, board: &Board) -> Result<Code, Fault> {
        self.entry(self.index.address(board))?.ok_or_else(|| Fault::dead_end(board))
    }

    /// One bit of an entry, from a page that has passed its checksum.
    fn bit(&self, address: Address, plane: usize) -> Result<bool, Fault> {
        let mut word = [self.index.layout.word(address, plane) as u64];
        self.image.fetch(&mut word)?;
        Ok(word[0] >> address.column & 1 == 1)
    }
}
