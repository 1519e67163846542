//! Generates the children of a node, and evaluates each incrementally.
//!
//! A move slides one tile from the cell `from` into the blank's cell `to`. No child is evaluated
//! from scratch:
//!
//! ```text
//! for each parent:
//!     sum the accumulators of the windows that hold the blank      (shared by all its moves)
//!     for each tile beside the blank, except the one that has just moved:
//!         skip the move if the Manhattan distance would exceed the moves left
//!         cost = the parent's cost
//!              + the change in the windows that hold `from` or `to`
//!              + the tile's own cost in `to` - its own cost in `from`
//!              + the change in conflicts, in the goal lines that the tile enters or leaves
//!              + the change in the backlog at the blank's cuts
//!              + the blank's distance, measured afresh
//!              + the parent's crowding
//!         emit a candidate
//! ```

use super::history::BackPointer;
use super::network::Network;
use super::network::cuts::Cuts;
use super::network::frame::{Frame, NO_CELL};
use super::network::handcrafted::{
    BACKLOG, BLANK_DISTANCE, CELL_CAPACITY, CONFLICTS, Handcrafted, MEASURE_SCALE, MisplacedCells,
};
use super::network::kernel::{Backend, Baseline};
use super::network::stencil::{BLANK, WALL, unrolled};
use super::network::windows::{Accumulators, Windows};
use super::nodes::{Node, NodeMut, Nodes, Summary};
use crate::engine::table::bfs::ChosenKernel;
use crate::puzzle::Board;
use crate::puzzle::random::mix;

/// A child that competes for a place in the next level. Only a survivor is built into a node.
///
/// `hash`, `conflicts` and `manhattan` are as in a [`Summary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub(super) hash: u64,
    /// The network's cost, with the term for the blank's distance, and the parent's crowding. Lower
    /// is better.
    pub(super) cost: i64,
    pub(super) back_pointer: BackPointer,
    conflicts: i16,
    pub(super) manhattan: u16,
}

/// What is precomputed for one tile in one cell.
#[derive(Clone, Copy, Default)]
struct TileInCell {
    /// The weighted sum of the terms that depend on this tile alone.
    cost: i32,
    /// The tile's Manhattan distance from its home.
    steps: u8,
    feature: u8,
    /// A bit for each axis along which the tile is in its goal line.
    goal_lines: u8,
}

/// A network, with the tables that evaluate it for one goal.
pub(crate) struct Evaluator {
    pub(crate) frame: Frame,
    pub(crate) handcrafted: Handcrafted,
    pub(crate) cuts: Cuts,
    windows: Windows,
    /// Indexed by a tile's home, and then by its cell.
    tiles: Vec<[TileInCell; CELL_CAPACITY]>,
    /// The cost of one pair of tiles in conflict.
    conflict_weight: i64,
    blank_distance_weight: i64,
    /// For each axis, the cost of half a step of backlog.
    backlog_weights: [i64; 3],
    /// A board's hash is the sum over its tiles of `cell_keys[cell] * home_keys[home]`. That
    /// updates as a Zobrist hash does, with two short tables in place of a square one.
    cell_keys: [u64; CELL_CAPACITY],
    home_keys: [u64; CELL_CAPACITY],
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    kernel: ChosenKernel,
}

impl Evaluator {
    pub(crate) fn new(goal: &Board, network: &Network, kernel: ChosenKernel) -> Self {
        let frame = Frame::new(goal);
        let handcrafted = Handcrafted::new(&frame);
        let cuts = Cuts::new(&frame);
        let mut tiles = vec![[TileInCell::default(); CELL_CAPACITY]; goal.shape().cells()];
        for (home, tiles) in (0..).zip(&mut tiles) {
            for (cell, tile) in (0..frame.wall()).zip(tiles) {
                *tile = TileInCell {
                    cost: network.tile_cost(handcrafted.tile_measures(&frame, home, cell)),
                    steps: handcrafted.steps(home, cell),
                    feature: frame.feature(home, cell),
                    goal_lines: handcrafted.goal_lines(home, cell),
                };
            }
        }
        Self {
            windows: Windows::new(&frame, network),
            backlog_weights: cuts
                .breadths
                .map(|breadth| (network.term_weights[BACKLOG] / breadth).into()),
            frame,
            handcrafted,
            cuts,
            tiles,
            conflict_weight: i64::from(MEASURE_SCALE) * i64::from(network.term_weights[CONFLICTS]),
            blank_distance_weight: network.term_weights[BLANK_DISTANCE].into(),
            cell_keys: std::array::from_fn(|cell| mix(cell as u64)),
            home_keys: std::array::from_fn(|home| mix(!(home as u64)) | 1),
            kernel,
        }
    }

    /// The first level of a beam, which has only `board`.
    pub(crate) fn root(&self, board: &Board) -> Nodes {
        let mut level = Nodes::new(board.tiles().len(), self.cuts.count());
        level.resize(1);
        let NodeMut { summary, homes, backlogs, features } = level.get_mut(0);
        features.fill(WALL);
        for (home, &tile) in (0..).zip(self.frame.goal.tiles()) {
            let Some(cell) = board.cell_of(tile) else { continue };
            if cell == board.blank_cell() {
                homes[cell] = NO_CELL;
                features[cell] = BLANK;
            } else {
                let tile = self.tile(home, cell as u8);
                homes[cell] = home;
                features[cell] = tile.feature;
                summary.manhattan += u16::from(tile.steps);
            }
        }
        self.cuts.measure(homes, backlogs);
        summary.misplaced = self.handcrafted.misplaced(homes);
        summary.blank = board.blank_cell() as u8;
        summary.previous_blank = NO_CELL;
        level
    }

    /// The first node of `nodes`, after the tile in `cell` has moved. The move must not undo the
    /// one before.
    #[cfg(any(test, feature = "training"))]
    pub(crate) fn after(&self, nodes: &Nodes, cell: u8) -> Nodes {
        let parent = nodes.only(0);
        let mut next = parent.clone();
        let mut children = Vec::new();
        self.expand(&parent, 0, u32::MAX, &mut children);
        for child in children.iter().filter(|child| child.back_pointer.cell() == cell) {
            self.build_node(&parent, 0, child, &mut next, 0);
        }
        next
    }

    /// Appends the children of `parents` whose Manhattan distance is at most `moves_left`. `first`
    /// is the index of the first parent in its level.
    pub(super) fn expand(
        &self,
        parents: &Nodes,
        first: usize,
        moves_left: u32,
        children: &mut Vec<Candidate>,
    ) {
        let job = Expansion { evaluator: self, parents, first, moves_left, children };
        match self.frame.goal.shape().depth() {
            1 => job.run::<false>(),
            _ => job.run::<true>(),
        }
    }

    /// The candidate for the move in `back_pointer`. The caller has already found the child's
    /// `manhattan` distance, and the change in the windows' cost.
    #[inline(always)]
    fn child(
        &self,
        parent: Node<'_>,
        back_pointer: BackPointer,
        manhattan: u16,
        windows_change: i32,
    ) -> Candidate {
        let from = back_pointer.cell();
        let to = parent.summary.blank;
        let home = parent.homes[usize::from(from)];
        let old = self.tile(home, from);
        let new = self.tile(home, to);
        let mut cost = parent.summary.cost + i64::from(windows_change);
        cost += i64::from(parent.summary.crowding);
        cost += i64::from(new.cost) - i64::from(old.cost);

        // A move leaves some of the tile's goal lines or enters some, and never does both.
        let crossed = old.goal_lines ^ new.goal_lines;
        let (cell, sign) = if new.goal_lines > old.goal_lines { (to, 1) } else { (from, -1) };
        let more_conflicts = sign * self.handcrafted.conflicts(parent.homes, home, cell, crossed);
        cost += self.conflict_weight * i64::from(more_conflicts);
        let misplaced = self.handcrafted.misplaced_after(parent.summary.misplaced, home, from, to);
        cost += self.blank_distance_cost(misplaced, from);
        let crossing = self.cuts.crossing(home, from, to);
        let more_backlog = crossing.change_at_blank(parent.backlogs);
        cost += self.backlog_weights[crossing.axis] * i64::from(more_backlog);

        let key = |cell: u8| self.cell_keys[usize::from(cell) % CELL_CAPACITY];
        let home_key = self.home_keys[usize::from(home) % CELL_CAPACITY];
        let hash_change = key(to).wrapping_sub(key(from)).wrapping_mul(home_key);
        let hash = parent.summary.hash.wrapping_add(hash_change);
        let conflicts = parent.summary.conflicts + more_conflicts;
        Candidate { hash, cost, back_pointer, conflicts, manhattan }
    }

    /// Builds `child`, whose parent is `parents[parent]`, as the node `nodes[index]`.
    #[inline(always)]
    pub(super) fn build_node(
        &self,
        parents: &Nodes,
        parent: usize,
        child: &Candidate,
        nodes: &mut Nodes,
        index: usize,
    ) {
        let old = parents.get(parent);
        let from = child.back_pointer.cell();
        let to = old.summary.blank;
        let home = old.homes[usize::from(from)];
        let misplaced = self.handcrafted.misplaced_after(old.summary.misplaced, home, from, to);
        let crowding = old.summary.crowding;
        nodes.copy(index, parents, parent);
        let NodeMut { summary, homes, backlogs, features } = nodes.get_mut(index);
        *summary = Summary {
            misplaced,
            hash: child.hash,
            cost: child.cost - self.blank_distance_cost(misplaced, from) - i64::from(crowding),
            crowding,
            conflicts: child.conflicts,
            manhattan: child.manhattan,
            blank: from,
            previous_blank: to,
        };
        self.cuts.crossing(home, from, to).apply(backlogs);
        homes[usize::from(to)] = home;
        homes[usize::from(from)] = NO_CELL;
        features[usize::from(to)] = self.tile(home, to).feature;
        features[usize::from(from)] = BLANK;
    }

    #[inline(always)]
    fn tile(&self, home: u8, cell: u8) -> TileInCell {
        self.tiles[usize::from(home)][usize::from(cell) % CELL_CAPACITY]
    }

    /// The weighted term for the blank's distance.
    #[inline(always)]
    fn blank_distance_cost(&self, misplaced: MisplacedCells, blank: u8) -> i64 {
        self.blank_distance_weight * i64::from(self.handcrafted.blank_distance(misplaced, blank))
    }
}

/// The arguments of [`Evaluator::expand`], whose loop is compiled for each back end and stencil.
struct Expansion<'a> {
    evaluator: &'a Evaluator,
    parents: &'a Nodes,
    first: usize,
    moves_left: u32,
    children: &'a mut Vec<Candidate>,
}

impl Expansion<'_> {
    /// Runs the loop on the fastest back end that the evaluator may use.
    fn run<const LAYERED: bool>(self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.evaluator.kernel.avx2() {
            return avx2.enable(
                #[inline(always)]
                || self.run_on::<_, LAYERED>(avx2),
            );
        }
        self.run_on::<_, LAYERED>(Baseline);
    }

    #[inline(always)]
    fn run_on<B: Backend, const LAYERED: bool>(self, backend: B) {
        let Self { evaluator, parents, first, moves_left, children } = self;
        let pointers = evaluator.windows.pointers();
        for index in 0..parents.len() {
            let parent = parents.get(index);
            let Summary { blank, previous_blank, manhattan, .. } = *parent.summary;
            let accumulators = Accumulators::<B, LAYERED>::new(
                backend,
                &evaluator.windows,
                &pointers,
                parent.features,
                blank,
            );
            unrolled(
                Accumulators::<B, LAYERED>::STENCIL.neighbours,
                #[inline(always)]
                |neighbour| {
                    let from = accumulators.neighbour(neighbour);
                    // The wall's cell lies past the end of `homes`, so this also skips moves off
                    // the board.
                    let home = parent.homes.get(usize::from(from));
                    let Some(&home) = home.filter(|_| from != previous_blank) else { return };
                    let moved = evaluator.tile(home, blank);
                    let manhattan = manhattan + u16::from(moved.steps)
                        - u16::from(evaluator.tile(home, from).steps);
                    if u32::from(manhattan) <= moves_left {
                        let windows_change = accumulators.change(neighbour, moved.feature);
                        let back_pointer = BackPointer::new(first + index, from);
                        children.push(evaluator.child(
                            parent,
                            back_pointer,
                            manhattan,
                            windows_change,
                        ));
                    }
                },
            );
        }
    }
}
