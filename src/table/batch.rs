//! Walking many boards at once.
//!
//! A walk waits on one cache miss after another. Here many walks go in rounds, so that the misses
//! overlap: each asks for a word, one tight loop reads them all, and each moves on with no branch
//! on what was read.

use super::Table;
use super::routes::{ProbeId, Routes};
use crate::bfs::Code;
use crate::error::{Fault, Result};
use crate::index::Spot;
use crate::memory::prefetch;
use crate::puzzle::{Board, MAX_DEGREE, Solution};

/// The walks in a round.
const LANES: usize = 256;

/// One walk.
#[derive(Clone, Copy)]
struct Lane {
    /// Where it stands, and the neighbour that it asks about. A move swaps their roles.
    spots: [Spot; 2],
    /// Which of the two it stands on.
    here: u8,
    probe: ProbeId,
    /// Its board's place among those that walk together.
    number: u16,
    /// Where its next move goes among the paths.
    end: u32,
}

struct Walker<'a> {
    table: &'a Table,
    routes: &'a Routes,
    /// No walk in a sound table takes this many rounds.
    rounds: usize,
    lanes: Vec<Lane>,
    /// For each lane, the address of a word, and after a fetch the word itself.
    words: Vec<u64>,
    /// The blank's cell after each move, with room for `rounds` moves a board.
    paths: Vec<u8>,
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
        let rounds = MAX_DEGREE * self.greatest_distance() as usize + 1;
        let mut walker = Walker {
            table: self,
            routes: self.routes.get_or_init(|| Routes::new(layout, &self.neighbours)),
            rounds,
            lanes: Vec::with_capacity(LANES),
            words: Vec::with_capacity(2 * LANES),
            paths: vec![0; rounds * LANES],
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
    /// Gives each solvable board a lane, and the addresses of its entry.
    fn enter(&mut self, boards: &[Board]) -> Result<()> {
        let index = &self.table.index;
        for (number, board) in boards.iter().enumerate() {
            if index.puzzle.admits(board)? {
                let (spot, end) = (index.spot(board), (number * self.rounds) as u32);
                let (probe, number) = (ProbeId::default(), number as u16);
                self.lanes.push(Lane { spots: [spot; 2], here: 0, probe, number, end });
                self.words.extend([0, 1].map(|plane| index.layout.word(spot, plane) as u64));
            }
        }
        Ok(())
    }

    fn walk(&mut self, boards: &[Board], solutions: &mut [Option<Solution>]) -> Result<(), Fault> {
        let dead_end = |lane: &Lane| Fault::DeadEnd { board: boards[usize::from(lane.number)] };
        self.table.image.fetch(&mut self.words)?;
        for (lane, entry) in self.lanes.iter_mut().zip(self.words.chunks(2)) {
            let [low, high] = [0, 1].map(|plane| entry[plane] >> lane.spots[0].column & 1 == 1);
            let code = Code::from_bits(low, high).ok_or_else(|| dead_end(lane))?;
            lane.probe = ProbeId::first(code, boards[usize::from(lane.number)].blank_cell());
        }
        for _ in 0..self.rounds {
            self.ask(|number, path| solutions[number] = Some(Solution::new(boards[number], path)));
            if self.lanes.is_empty() {
                break;
            }
            self.table.image.fetch(&mut self.words)?;
            self.advance();
        }
        self.lanes.first().map(dead_end).map_or(Ok(()), Err)
    }

    /// Ends the walks that are at the goal, and notes the word that each of the others needs.
    #[inline(always)]
    fn ask(&mut self, mut finish: impl FnMut(usize, &[u8])) {
        let (index, routes) = (&self.table.index, self.routes);
        let (mut lanes, mut done) = (&mut self.lanes[..], 0);
        let (words, planes) = (&mut self.words[..], self.table.image.unchecked());
        while let Some(lane) = lanes.get_mut(done) {
            let here = lane.spots[usize::from(lane.here & 1)];
            if here == index.goal {
                let number = usize::from(lane.number);
                finish(number, &self.paths[number * self.rounds..lane.end as usize]);
                let last = lanes.len() - 1;
                lanes[done] = lanes[last];
                lanes = &mut lanes[..last];
                continue;
            }
            let probe = routes.probe(lane.probe);
            let there = routes.plan.step(here, probe.slot.into());
            lane.spots[usize::from(!lane.here & 1)] = there;
            words[done] = index.layout.word(there, probe.plane.into()) as u64;
            prefetch(planes, words[done] as usize);
            done += 1;
        }
        self.lanes.truncate(done);
        self.words.truncate(done);
    }

    /// Moves each walk whose word says that its neighbour is nearer.
    #[inline(always)]
    fn advance(&mut self) {
        let (routes, paths) = (self.routes, &mut self.paths[..]);
        for (lane, word) in self.lanes.iter_mut().zip(&self.words) {
            let (probe, there) =
                (routes.probe(lane.probe), lane.spots[usize::from(!lane.here & 1)]);
            let nearer = !((word >> there.column) as u8 ^ probe.nearer_bit) & 1;
            paths[lane.end as usize] = probe.cell;
            lane.end += u32::from(nearer);
            lane.here ^= nearer;
            lane.probe = probe.next[usize::from(nearer)];
        }
    }
}
