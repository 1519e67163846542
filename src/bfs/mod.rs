//! The bit-parallel breadth-first search, from the goal outwards.
//!
//! A move flips the chessboard colour of the blank's cell. So each level reads the cohorts of one
//! colour and writes those of the other, with no locks, no queue and no second copy.

mod code;
mod kernel;
mod shuffle;

pub(crate) use code::Code;

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::index::{BLOCK_ROWS, Block, Index, Plan, UNCHANGED};
use crate::memory;
use crate::options::{Options, Stage};
use crate::puzzle::Neighbours;
use kernel::{Engine, Job, Source};
use shuffle::Shuffles;

/// One cohort's two planes, and what lets the search skip it or its blocks.
pub(crate) struct Cohort<'a> {
    planes: [&'a mut [Block]; 2],
    /// The last level in which it gained a board.
    last_gain: Option<usize>,
    /// Whether each block gained a board then.
    fresh: Vec<bool>,
    /// The boards still to be reached.
    unreached: u64,
    /// The same for each block.
    missing: Vec<u16>,
}

impl Cohort<'_> {
    /// Whether the level at this distance is the last to have a board of this cohort.
    pub(crate) fn gained_at(&self, distance: usize) -> bool {
        self.last_gain == Some(distance)
    }

    /// The boards reached so far, a word a row.
    pub(crate) fn reached(&self) -> impl Iterator<Item = u64> {
        let [low, high] = self.planes.each_ref().map(|plane| plane.as_flattened());
        low.iter().zip(high).map(|(low, high)| low | high)
    }
}

/// A search in progress.
pub(crate) struct Search<'a> {
    index: &'a Index,
    engine: Engine,
    neighbours: Neighbours,
    plan: Plan,
    shuffles: Shuffles,
    pub(crate) cohorts: Vec<Cohort<'a>>,
    /// The boards at each distance so far.
    counts: Vec<u64>,
}

impl<'a> Search<'a> {
    /// Fills the zeroed `planes` with every board's code, and counts the boards at each distance.
    /// `after_level` sees each level, with its distance, as soon as it is marked.
    pub(crate) fn run(
        index: &'a Index,
        planes: &'a mut [u8],
        options: &Options,
        mut after_level: impl FnMut(&Self, usize),
    ) -> Result<Vec<u64>> {
        let engine = Engine::new(options.kernel)?;
        memory::populate(planes, options)?;
        let mut search = Self::new(index, planes, engine);
        let mut gained = 1;
        while gained > 0 {
            after_level(&search, search.counts.len());
            search.counts.push(gained);
            search.report(options)?;
            gained = search.next_level();
        }
        let (expected, actual) = (index.layout.shape.solvable_boards(), search.counts.iter().sum());
        if expected != actual {
            return Err(Error::IncompleteSearch { expected, actual });
        }
        Ok(search.counts)
    }

    fn new(index: &'a Index, planes: &'a mut [u8], engine: Engine) -> Self {
        let layout = &index.layout;
        let (blocks, boards) = (layout.blocks(), layout.rows * layout.columns);
        let planes = bytemuck::cast_slice_mut(&mut planes[..layout.bytes() as usize]);
        let mut cohorts: Vec<Cohort<'a>> = (planes.chunks_mut(2 * blocks))
            .map(|both| Cohort {
                planes: both.split_at_mut(blocks).into(),
                last_gain: None,
                fresh: vec![false; blocks],
                unreached: boards as u64,
                missing: vec![(boards / blocks) as u16; blocks],
            })
            .collect();

        let goal = index.goal;
        let (block, row) = (goal.row as usize / BLOCK_ROWS, goal.row as usize % BLOCK_ROWS);
        let home = &mut cohorts[usize::from(goal.cohort)];
        home.planes[Code::of(0).a_set_plane()][block][row] = 1 << goal.column;
        (home.last_gain, home.fresh[block]) = (Some(0), true);
        home.unreached -= 1;
        home.missing[block] -= 1;

        let neighbours = Neighbours::new(layout.shape);
        let plan = Plan::new(layout, &neighbours);
        let (shuffles, counts) = (Shuffles::new(&plan), Vec::new());
        Self { index, engine, neighbours, plan, shuffles, cohorts, counts }
    }

    /// Marks the next level, and counts its boards.
    fn next_level(&mut self) -> u64 {
        let (layout, distance) = (&self.index.layout, self.counts.len());
        let home = self.index.puzzle.goal().blank_cell();
        let is_target: Vec<bool> = (0..layout.shape.cells())
            .map(|cell| layout.shape.steps_between(cell, home) as usize % 2 == distance % 2)
            .collect();
        let mut targets: Vec<(usize, &mut Cohort<'a>)> = Vec::new();
        let mut others: Vec<Option<&Cohort<'a>>> = vec![None; layout.cohorts];
        for (number, cohort) in self.cohorts.iter_mut().enumerate() {
            if !is_target[layout.blank(number)] {
                others[number] = cohort.gained_at(distance - 1).then_some(cohort);
            } else if cohort.unreached > 0 {
                targets.push((number, cohort));
            }
        }

        // Any set of reached boards that holds the last level has the same unreached neighbours.
        let source_plane = Code::of(distance - 1).a_set_plane();
        let (shuffles, code) = (&self.shuffles, Code::of(distance));
        let gains = targets.into_par_iter().map_init(Vec::new, |sources, (number, target)| {
            let degree = self.neighbours.of(layout.blank(number)).len();
            sources.clear();
            sources.extend(self.plan.links[number][..degree].iter().filter_map(|link| {
                others[usize::from(link.cohort)].map(|source| Source {
                    plane: source.planes[source_plane],
                    fresh: &source.fresh,
                    feeds: &shuffles.feeds[usize::from(link.row_map)],
                    columns: (link.column_map != UNCHANGED)
                        .then(|| &shuffles.columns[usize::from(link.column_map)]),
                })
            }));
            if sources.is_empty() {
                return 0;
            }
            let [low, high] = &mut target.planes;
            let (missing, fresh) = (&mut target.missing[..], &mut target.fresh[..]);
            let orders = &shuffles.orders;
            let gained =
                self.engine.advance(Job { sources, orders, code, low, high, missing, fresh });
            if gained > 0 {
                target.last_gain = Some(distance);
                target.unreached -= gained;
            }
            gained
        });
        gains.sum()
    }

    /// A cohort takes time from its first board to its last, so the boards reached would make a
    /// poor clock on their own. On 7x2, two tenths go by cohorts begun and one by those finished.
    fn report(&self, options: &Options) -> Result<()> {
        let each = (self.index.layout.rows * self.index.layout.columns) as u64;
        let done = self.cohorts.iter().map(|cohort| match each - cohort.unreached {
            0 => 0,
            reached if reached < each => 2 * each + 7 * reached,
            _ => 10 * each,
        });
        options.report(Stage::Searching, done.sum(), 10 * each * self.cohorts.len() as u64)
    }
}
