//! Iterative deepening, and listing the answers of the bound that succeeds.

use std::ops::ControlFlow;

use super::Patterns;
use super::expand::Expander;
use super::node::{Node, REMEMBERED, way_at};
use super::pass::Pass;
use crate::error::{Error, Fault, Result};
use crate::puzzle::{Board, Solution};
use crate::system::Watch;

/// A pass tries about this many times the nodes of the one before.
const GROWTH: u64 = 6;

pub(super) struct Search<'a, const VIEWS: usize> {
    patterns: &'a Patterns,
    board: &'a Board,
    watch: Watch<'a>,
    /// A guess at the nodes in a pass from the board.
    expected: u64,
    /// The blank's cell after each move so far.
    path: Vec<u8>,
    visit: &'a mut dyn FnMut(Solution) -> ControlFlow<()>,
}

impl<const VIEWS: usize> Search<'_, VIEWS> {
    /// Gives `visit` the shortest answers to a solvable board.
    pub(super) fn run(
        patterns: &Patterns,
        board: &Board,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        let (_searching, watch) = (patterns.shelf.searcher(), patterns.options.watch());
        let mut search =
            Search::<VIEWS> { patterns, board, watch, expected: 0, path: Vec::new(), visit };
        let mut root = Node::root(patterns, board)?;
        let mut ways: Vec<usize> = Vec::new();
        while root.budget > 0 && ways.is_empty() {
            search.watch.lower_bound = root.budget.into();
            let tried;
            (ways, tried) = search.first_ways(root, search.expected)?;
            if ways.is_empty() {
                search.expected = GROWTH * tried;
                root.budget = root.budget.checked_add(2).ok_or_else(|| search.dead_end())?;
            }
        }
        let automaton = patterns.effort.prepare(patterns, 0)?;
        search.descend(&Expander::new(patterns, &automaton), root, &ways).map(drop)
    }

    /// The first moves of the first answer from `node`, if it has one, and the nodes tried.
    fn first_ways(&self, node: Node<VIEWS>, expected: u64) -> Result<(Vec<usize>, u64)> {
        let (opening, tried) = Pass::run(self.patterns, &self.watch, node, expected)?;
        let ways =
            |opening| (0..node.budget.min(REMEMBERED)).map(move |depth| way_at(opening, depth));
        Ok((opening.into_iter().flat_map(ways).collect(), tried))
    }

    /// Visits the answers through `node`. The first of them starts with `known`, unless that is empty.
    ///
    /// An automaton would hide all answers but the first, so each other branch gets its own pass.
    fn descend(
        &mut self,
        expander: &Expander<'_, VIEWS>,
        node: Node<VIEWS>,
        known: &[usize],
    ) -> Result<ControlFlow<()>> {
        if node.budget == 0 {
            let solution = Solution::new(*self.board, &self.path);
            if solution.boards().last().unwrap_or(*self.board) != *self.patterns.puzzle.goal() {
                return Err(self.dead_end());
            }
            return Ok((self.visit)(solution));
        }
        let [first, rest @ ..] = known else {
            self.watch.poll()?;
            // Each move leaves about half of the nodes.
            let (ways, _) =
                self.first_ways(node, self.expected.unbounded_shr(self.path.len() as u32))?;
            return if ways.is_empty() {
                Ok(ControlFlow::Continue(()))
            } else {
                self.descend(expander, node, &ways)
            };
        };
        let mut children: Vec<Node<VIEWS>> = Vec::new();
        expander.expand(&[node.afresh()], node.budget, &mut children)?;
        let way_back =
            self.path.iter().rev().copied().chain([self.board.blank_cell() as u8]).nth(1);
        for child in children.into_iter().rev() {
            let way = way_at(child.opening, 0);
            if way >= *first && Some(child.blank) != way_back {
                self.path.push(child.blank);
                if self.descend(expander, child, if way == *first { rest } else { &[] })?.is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
                self.path.pop();
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn dead_end(&self) -> Error {
        let image = &self.patterns.views[0].halves[0].image;
        image.damaged(&self.patterns.puzzle, Fault::DeadEnd { board: *self.board })
    }
}
