//! Walking many boards at once.
//!
//! A walk waits on one cache miss after another. Here many walks take turns: each asks for the
//! words that it will need, and reads them a round later. Nothing in a step branches on the table.

use std::hint::select_unpredictable;

use super::Table;
use super::format::MAX_DEPTHS;
use super::pages::Planes;
use crate::bfs::Code;
use crate::error::{Fault, Result};
use crate::index::{Layout, Plan, Spot};
use crate::puzzle::{Board, MAX_CELLS, MAX_DEGREE, Neighbours, Solution};

/// The walks that take turns.
const LANES: usize = 128;

/// One way for the blank to go on.
#[derive(Clone, Copy, Debug, Default)]
struct Exit {
    /// Its number among the neighbours of the blank's cell.
    slot: u8,
    cell: u8,
    /// The number of the way back, among the neighbours of `cell`.
    back: u8,
}

/// The plan of the moves, in a table's move order.
#[derive(Debug)]
pub(super) struct Routes {
    plan: Plan,
    /// For each cell, its exit in each slot.
    exits: [[Exit; MAX_DEGREE]; MAX_CELLS],
    /// For each cell and way back, the other exits: two to probe, and the one to take if neither
    /// is nearer. A cell with fewer repeats its first, which costs no further miss.
    onward: [[[Exit; 3]; MAX_DEGREE]; MAX_CELLS],
}

impl Routes {
    fn new(layout: &Layout, neighbours: &Neighbours) -> Self {
        let mut exits = [[Exit::default(); MAX_DEGREE]; MAX_CELLS];
        let mut onward = [[[Exit::default(); 3]; MAX_DEGREE]; MAX_CELLS];
        for from in 0..layout.shape.cells() {
            for (slot, cell) in neighbours.of(from).enumerate() {
                let back = neighbours.of(cell).take_while(|&other| other != from).count();
                exits[from][slot] = Exit { slot: slot as u8, cell: cell as u8, back: back as u8 };
            }
            let all = &exits[from][..neighbours.of(from).len()];
            for (back, onward) in onward[from].iter_mut().enumerate().take(all.len()) {
                let others = [&all[..back], &all[back + 1..]].concat();
                *onward =
                    [2, 1, 0].map(|from_last| others[(others.len() - 1).saturating_sub(from_last)]);
            }
        }
        Self { plan: Plan::new(layout, neighbours), exits, onward }
    }
}

/// One walk.
#[derive(Clone, Copy)]
struct Lane {
    /// Its board's place among those that take turns.
    number: u8,
    moves: u8,
    blank: u8,
    /// An exit that is known to lead further away.
    back: u8,
    code: Code,
    here: Spot,
    /// Where the first two onward exits lead.
    probes: [Spot; 2],
}

struct Walker<'a> {
    table: &'a Table,
    routes: &'a Routes,
    planes: Planes<'a>,
    goal: Spot,
    lanes: Vec<Lane>,
    paths: Vec<[u8; MAX_DEPTHS + 1]>,
}

impl Table {
    /// [`Self::solve`] for each board, several times faster than one at a time.
    ///
    /// It runs on the calling thread. To use more, give each a share of the boards.
    ///
    /// # Errors
    /// As [`Self::solve`], for any of the boards.
    pub fn solve_batch(&self, boards: &[Board]) -> Result<Vec<Option<Solution>>> {
        let layout = &self.index.layout;
        // Planning takes about as long as this many direct walks.
        let worth_planning = boards.len() >= layout.rows / 4;
        if !worth_planning && self.routes.get().is_none() {
            return boards.iter().map(|board| self.solve(board)).collect();
        }
        let mut walker = Walker {
            table: self,
            routes: self.routes.get_or_init(|| Routes::new(layout, &self.neighbours)),
            planes: self.pages.planes(),
            goal: self.index.goal(),
            lanes: Vec::with_capacity(LANES),
            paths: vec![[0; MAX_DEPTHS + 1]; LANES],
        };
        let mut solutions = vec![None; boards.len()];
        for (boards, solutions) in boards.chunks(LANES).zip(solutions.chunks_mut(LANES)) {
            walker.enter(boards)?;
            walker.walk(boards, solutions).map_err(|fault| self.damaged(fault))?;
        }
        Ok(solutions)
    }
}

impl Walker<'_> {
    /// Gives each solvable board a lane, and asks for its entry and that of its first neighbour.
    fn enter(&mut self, boards: &[Board]) -> Result<()> {
        let index = &self.table.index;
        for (number, board) in boards.iter().enumerate() {
            if index.puzzle.admits(board)? {
                let here = index.spot(board);
                let first = self.routes.plan.step(here, 0);
                for (spot, plane) in [(here, 0), (here, 1), (first, 0), (first, 1)] {
                    self.planes.prefetch(index.layout.word(spot, plane));
                }
                let (number, blank, code) = (number as u8, board.blank_cell() as u8, Code::of(0));
                let probes = [first; 2];
                self.lanes.push(Lane { number, moves: 0, blank, back: 0, code, here, probes });
            }
        }
        Ok(())
    }

    fn walk(&mut self, boards: &[Board], solutions: &mut [Option<Solution>]) -> Result<(), Fault> {
        let dead_end = |lane: &Lane| Fault::DeadEnd { board: boards[usize::from(lane.number)] };
        let (mut lanes, mut paths) =
            (std::mem::take(&mut self.lanes), std::mem::take(&mut self.paths));
        // The first exit is either the first move, or as good as a way back.
        for lane in &mut lanes {
            lane.code = self.table.entry(lane.here)?.ok_or_else(|| dead_end(lane))?;
            if lane.here != self.goal && self.is_nearer(lane.probes[0], lane.code)? {
                let exit = self.routes.exits[usize::from(lane.blank)][0];
                lane.take(exit, lane.probes[0], &mut paths);
            }
            self.look_ahead(lane);
        }
        let greatest = self.table.greatest_distance();
        while !lanes.is_empty() {
            let mut next = 0;
            while let Some(lane) = lanes.get_mut(next) {
                if lane.here == self.goal {
                    let number = usize::from(lane.number);
                    let path = &paths[number][..lane.moves.into()];
                    solutions[number] = Some(Solution::new(boards[number], path));
                    lanes.swap_remove(next);
                } else if u32::from(lane.moves) < greatest {
                    self.step(lane, &mut paths)?;
                    next += 1;
                } else {
                    return Err(dead_end(lane));
                }
            }
        }
        (self.lanes, self.paths) = (lanes, paths);
        Ok(())
    }

    #[inline(always)]
    fn step(&self, lane: &mut Lane, paths: &mut [[u8; MAX_DEPTHS + 1]]) -> Result<(), Fault> {
        let first = self.is_nearer(lane.probes[0], lane.code)?;
        let second = self.is_nearer(lane.probes[1], lane.code)?;
        let choice = select_unpredictable(first, 0, select_unpredictable(second, 1, 2));
        let exit = self.onward(lane)[choice];
        lane.take(exit, self.routes.plan.step(lane.here, exit.slot.into()), paths);
        self.look_ahead(lane);
        Ok(())
    }

    #[inline(always)]
    fn look_ahead(&self, lane: &mut Lane) {
        let (exits, plane) = (self.onward(lane), lane.code.telling_plane());
        for (probe, exit) in lane.probes.iter_mut().zip(exits) {
            *probe = self.routes.plan.step(lane.here, exit.slot.into());
            self.planes.prefetch(self.table.index.layout.word(*probe, plane));
        }
    }

    #[inline(always)]
    fn onward(&self, lane: &Lane) -> &[Exit; 3] {
        &self.routes.onward[usize::from(lane.blank) % MAX_CELLS]
            [usize::from(lane.back) % MAX_DEGREE]
    }

    #[inline(always)]
    fn is_nearer(&self, neighbour: Spot, code: Code) -> Result<bool, Fault> {
        let plane = code.telling_plane();
        let bit =
            self.planes.bit(self.table.index.layout.word(neighbour, plane), neighbour.column)?;
        Ok(bit == code.nearer().has_bit(plane))
    }
}

impl Lane {
    #[inline(always)]
    fn take(&mut self, exit: Exit, to: Spot, paths: &mut [[u8; MAX_DEPTHS + 1]]) {
        paths[usize::from(self.number)][usize::from(self.moves)] = exit.cell;
        self.moves += 1;
        (self.blank, self.back, self.code, self.here) =
            (exit.cell, exit.back, self.code.nearer(), to);
    }
}
