//! How the beam ranks boards without any database. Every term is updated from the tile that moves.

use super::rows;
use crate::error::Result;
use crate::puzzle::{Board, Neighbours, Shape};
use crate::search::{Beam, Candidate, Ranking, mix};

/// Room for every cell, and for every offset between two. Remainders stand in for bounds checks.
const ROOM: usize = 128;
const OFFSETS: usize = 8192;
/// The home of the blank, which is in no line.
const NOWHERE: u8 = ROOM as u8 - 1;
/// A wall and the blank each add this to an offset, which then costs nothing.
const APART: i16 = 2048;
/// Costs are whole numbers, in this fraction of a weight.
const SCALE: f64 = 16.0;

/// What each feature of a board costs, beside 1 for the square of each tile's distance from home.
/// That square brings far tiles along early, so that none is left to cross a finished board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Weights(pub(super) [f64; 8]);

/// A tile's distance, and the share of it that is measured in a straight line.
const DISTANCE: usize = 0;
const STRAIGHT: usize = 1;
/// A tile that is not home.
const ASTRAY: usize = 2;
/// Two tiles of a line that must pass each other.
const CONFLICT: usize = 3;
/// The blank's distance from the first cell to mend, without which it strays from the last errors.
const BLANK: usize = 4;
/// Two neighbours that have different ways to go: for any difference, and for each step of it.
const PARTING: usize = 5;
const PARTING_STEP: usize = 6;
/// How much more a tile counts, whose home is as far as can be from the blank's.
const FAR: usize = 7;

impl Weights {
    /// As `fit.rs` has fitted them.
    pub(super) fn of(shape: Shape) -> Self {
        match shape.cells() {
            ..=42 => Self([0.18, 0.56, 0.11, 11.84, 0.84, 0.35, 0.43, 0.54]),
            _ => Self([0.02, 0.54, 0.23, 14.27, 1.30, 0.30, 0.62, 0.41]),
        }
    }
}

/// Runs a beam from one board to another.
pub(super) fn search(
    start: &Board,
    goal: &Board,
    weights: &Weights,
    beam: Beam<'_>,
) -> Result<Vec<u8>> {
    fn run<const CELLS: usize, const AXES: usize>(
        start: &Board,
        goal: &Board,
        weights: &Weights,
        beam: Beam<'_>,
    ) -> Result<Vec<u8>> {
        let rank = Rank::<CELLS, AXES>::new(goal, weights);
        beam.run(&rank, rank.root(start, goal))
    }
    match (goal.shape().cells(), goal.shape().depth()) {
        (..=64, 1) => run::<64, 2>(start, goal, weights, beam),
        (_, 1) => run::<ROOM, 2>(start, goal, weights, beam),
        _ => run::<ROOM, 3>(start, goal, weights, beam),
    }
}

#[derive(Clone, Copy)]
struct Node<const CELLS: usize> {
    /// The home of the tile in each cell.
    homes: [u8; CELLS],
    /// The cells with a wrong tile, as bits in the order of mending.
    astray: u128,
    hash: u64,
    /// Without the blank's term.
    cost: i32,
    manhattan: u16,
    blank: u8,
    way_back: u8,
}

/// What is known of a cell.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// Differences of these tell every offset apart.
    code: i16,
    /// For each axis, the first cell of its line.
    lines: [u8; 3],
    bit: u128,
    /// Along each axis, its neighbours with their codes, or itself at a wall.
    around: [[(u8, i16); 2]; 3],
    /// A board's hash adds up, for each tile, the first of its cell's times the second of its home's.
    keys: [u64; 2],
}

struct Rank<const CELLS: usize, const AXES: usize> {
    neighbours: Neighbours,
    cells: [Cell; ROOM],
    /// The stride and the length of each axis that has lines.
    axes: [(usize, usize); AXES],
    mending: [u8; ROOM + 1],
    /// By a tile's home and its cell.
    tiles: Box<[[i32; ROOM]; ROOM]>,
    steps: Box<[[u8; ROOM]; ROOM]>,
    /// By the difference between two neighbours' ways home.
    parting: [i16; OFFSETS],
    conflict: i32,
    blank: i32,
}

impl<const CELLS: usize, const AXES: usize> Rank<CELLS, AXES> {
    fn new(goal: &Board, Weights(weights): &Weights) -> Self {
        let (shape, blank) = (goal.shape(), goal.blank_cell());
        let (sides, strides) = (shape.sides().map(|side| side as i16), shape.strides());
        let code = |[x, y, z]: [i16; 3]| x + (2 * sides[0] + 1) * (y + (2 * sides[1] + 1) * z);
        let mut rank = Self {
            neighbours: Neighbours::new(shape),
            cells: [Cell { code: -APART, lines: [NOWHERE; 3], ..Cell::default() }; ROOM],
            axes: std::array::from_fn(|axis| (strides[axis], shape.sides()[axis])),
            mending: [blank as u8; ROOM + 1],
            tiles: bytemuck::zeroed_box(),
            steps: bytemuck::zeroed_box(),
            parting: [0; OFFSETS],
            conflict: (SCALE * weights[CONFLICT]) as i32,
            blank: (SCALE * weights[BLANK]) as i32,
        };
        let order = rows::groups(shape, blank).concat();
        let farthest = f64::from(shape.steps_between(order[0], blank));
        for (place, &home) in order.iter().enumerate() {
            let at = shape.coordinates(home);
            let lines = std::array::from_fn(|axis| (home - at[axis] * strides[axis]) as u8);
            let beside = |axis: usize, forwards: bool| {
                let (other, apart) =
                    shape.beside(home, axis, forwards).map_or((home, APART), |other| (other, 0));
                (other as u8, apart + code(shape.coordinates(other).map(|at| at as i16)))
            };
            let around = std::array::from_fn(|axis| [beside(axis, false), beside(axis, true)]);
            rank.cells[home] = Cell {
                code: code(at.map(|at| at as i16)),
                lines,
                bit: 1 << place,
                around,
                keys: [mix(home as u64), mix(!(home as u64)) | 1],
            };
            rank.mending[place] = home as u8;
            let share = 1.0 + weights[FAR] * f64::from(shape.steps_between(home, blank)) / farthest;
            for cell in (0..shape.cells()).filter(|&cell| cell != home) {
                let (steps, there) = (shape.steps_between(cell, home), shape.coordinates(cell));
                let square: usize = (0..3).map(|axis| at[axis].abs_diff(there[axis]).pow(2)).sum();
                let way = weights[STRAIGHT] * (square as f64).sqrt()
                    + (1.0 - weights[STRAIGHT]) * f64::from(steps);
                rank.tiles[home][cell] =
                    (SCALE * share * (way * (way + weights[DISTANCE]) + weights[ASTRAY])) as i32;
                rank.steps[home][cell] = steps as u8;
            }
        }
        let span = |axis: usize| -sides[axis]..=sides[axis];
        for offset in
            span(0).flat_map(|x| span(1).flat_map(move |y| span(2).map(move |z| [x, y, z])))
        {
            let steps = f64::from(offset.iter().map(|part| part.abs()).sum::<i16>());
            let cost = weights[PARTING] * steps.min(1.0) + weights[PARTING_STEP] * steps;
            rank.parting[code(offset) as usize % OFFSETS] = (SCALE * cost) as i16;
        }
        rank
    }

    fn root(&self, start: &Board, goal: &Board) -> Node<CELLS> {
        let home = |cell: usize| {
            start.tiles().get(cell).and_then(|&tile| goal.cell_of(tile)).unwrap_or(0) as u8
        };
        let blank = start.blank_cell();
        let mut node = Node {
            homes: std::array::from_fn(home),
            astray: 0,
            hash: 0,
            cost: 0,
            manhattan: 0,
            blank: blank as u8,
            way_back: u8::MAX,
        };
        node.homes[blank] = NOWHERE;
        // Terms between two tiles are met from both.
        let mut between = 0;
        for cell in (0..start.tiles().len()).filter(|&cell| cell != blank) {
            let home = usize::from(node.homes[cell]);
            node.cost += self.tiles[home][cell];
            node.manhattan += u16::from(self.steps[home][cell]);
            node.astray |= self.astray(home, cell);
            between += self.partings(&node, home, cell);
            between += (0..AXES).map(|axis| self.conflicts(&node, home, cell, axis)).sum::<i32>();
        }
        Node { cost: node.cost + between / 2, ..node }
    }

    #[inline(always)]
    fn cell(&self, cell: impl Into<usize>) -> &Cell {
        &self.cells[cell.into() % ROOM]
    }

    #[inline(always)]
    fn astray(&self, home: usize, cell: usize) -> u128 {
        if home == cell { 0 } else { self.cell(cell).bit }
    }

    /// The cost between a tile in `cell` and its neighbours.
    #[inline(always)]
    fn partings(&self, node: &Node<CELLS>, home: usize, cell: usize) -> i32 {
        let (own, mut sum) = (self.cell(cell), 0);
        let way = self.cell(home).code - own.code;
        for &(other, code) in own.around[..AXES].as_flattened() {
            let offset = way + code - self.cell(node.homes[usize::from(other) % CELLS]).code;
            sum += i32::from(self.parting[offset as usize % OFFSETS]);
        }
        sum
    }

    /// The cost between a tile in `cell` and the others of its line along `axis`.
    #[inline(always)]
    fn conflicts(&self, node: &Node<CELLS>, home: usize, cell: usize, axis: usize) -> i32 {
        let (line, (stride, len)) = (self.cell(cell).lines[axis], self.axes[axis]);
        if self.cell(home).lines[axis] != line {
            return 0;
        }
        let mut conflicts = 0;
        for there in (0..len).map(|place| usize::from(line) + place * stride) {
            let other = node.homes[there % CELLS];
            let is_reversed = (there as i32 - cell as i32) * (i32::from(other) - home as i32) < 0;
            conflicts += i32::from((self.cell(other).lines[axis] == line) & is_reversed);
        }
        self.conflict * conflicts
    }

    /// The cells that are astray after the tile in `from` has moved, and the blank's term then.
    #[inline(always)]
    fn after(&self, node: &Node<CELLS>, home: usize, from: usize) -> (u128, i32) {
        let astray = node.astray & !self.cell(from).bit | self.astray(home, node.blank.into());
        let first = self.mending[astray.trailing_zeros() as usize];
        (astray, self.blank * i32::from(self.steps[usize::from(first) % ROOM][from % ROOM]))
    }
}

impl<const CELLS: usize, const AXES: usize> Ranking for Rank<CELLS, AXES> {
    type Node = Node<CELLS>;
    type Seed = ();

    fn expand(
        &self,
        parents: &[Node<CELLS>],
        first: usize,
        moves_left: u32,
        children: &mut Vec<Candidate<()>>,
    ) -> Result<()> {
        for (place, node) in (first..).zip(parents) {
            let to = usize::from(node.blank) % ROOM;
            for from in self.neighbours.of(to).filter(|&from| from != usize::from(node.way_back)) {
                let (home, from) = (usize::from(node.homes[from % CELLS]) % ROOM, from % ROOM);
                let manhattan = node.manhattan + u16::from(self.steps[home][to])
                    - u16::from(self.steps[home][from]);
                if u32::from(manhattan) > moves_left {
                    continue;
                }
                let mut cost = node.cost + self.tiles[home][to] - self.tiles[home][from];
                cost += self.partings(node, home, to) - self.partings(node, home, from);
                // It is no neighbour of itself.
                cost -= i32::from(self.parting[1]);
                for axis in 0..AXES {
                    // Only its own line matters, where it enters or leaves that.
                    let [own, entered, left] =
                        [home, to, from].map(|cell| self.cell(cell).lines[axis]);
                    if (own == entered) != (own == left) {
                        let conflicts = self.conflicts(
                            node,
                            home,
                            if own == entered { to } else { from },
                            axis,
                        );
                        cost += if own == entered { conflicts } else { -conflicts };
                    }
                }
                let step = self.cell(to).keys[0].wrapping_sub(self.cell(from).keys[0]);
                let hash = node.hash.wrapping_add(step.wrapping_mul(self.cell(home).keys[1]));
                children.push(Candidate::new(
                    place,
                    from as u8,
                    (cost + self.after(node, home, from).1) as u32,
                    hash,
                    (),
                ));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn grow(&self, parent: &Node<CELLS>, child: &Candidate<()>) -> Node<CELLS> {
        let (from, to) = (usize::from(child.cell()) % CELLS, usize::from(parent.blank) % CELLS);
        let home = usize::from(parent.homes[from]) % ROOM;
        let (astray, blank_term) = self.after(parent, home, from);
        let manhattan =
            parent.manhattan + u16::from(self.steps[home][to]) - u16::from(self.steps[home][from]);
        let mut homes = parent.homes;
        (homes[to], homes[from]) = (home as u8, NOWHERE);
        Node {
            homes,
            astray,
            hash: child.hash,
            cost: child.cost as i32 - blank_term,
            manhattan,
            blank: from as u8,
            way_back: to as u8,
        }
    }
}
