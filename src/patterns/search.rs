//! Iterative deepening, and listing the answers of the bound that succeeds.

use std::ops::ControlFlow;

use super::Patterns;
use super::expand::Expander;
use super::node::{Node, Opening};
use super::pass::Pass;
use crate::error::{Error, Fault, Result};
use crate::puzzle::{Board, Solution};
use crate::search::{Finding, GoOn, Part};
use crate::system::Watch;

/// A pass tries about this many times the nodes of the one before.
const GROWTH: u64 = 6;

pub(super) type Visitor<'a> = dyn FnMut(Solution) -> ControlFlow<()> + 'a;

pub(super) struct Search<'a, 'v, const VIEWS: usize, const PARTS: usize, const WAYS: usize> {
    patterns: &'a Patterns,
    board: &'a Board,
    watch: Watch<'a>,
    /// A guess at the nodes in a pass from the board, and the nodes of all passes so far.
    expected: u64,
    tried: u64,
    /// The blank's cell after each move so far.
    path: Vec<u8>,
    visit: &'a mut Visitor<'v>,
}

impl<'a, 'v, const VIEWS: usize, const PARTS: usize, const WAYS: usize>
    Search<'a, 'v, VIEWS, PARTS, WAYS>
{
    fn new(
        patterns: &'a Patterns,
        board: &'a Board,
        watch: Watch<'a>,
        visit: &'a mut Visitor<'v>,
    ) -> Self {
        Self { patterns, board, watch, expected: 0, tried: 0, path: Vec::new(), visit }
    }

    /// Gives `visit` the shortest answers to a solvable board, and returns the nodes that it tried.
    /// `watch` has a lower bound to start from, and `expected` is a guess at the nodes of that pass.
    pub(super) fn run(
        patterns: &'a Patterns,
        board: &'a Board,
        watch: Watch<'a>,
        expected: u64,
        visit: &'a mut Visitor<'v>,
    ) -> Result<u64> {
        let _searching = patterns.shelf.crew.enlist();
        let mut root = Node::root(patterns, board)?;
        root.budget = root.budget.max(watch.lower_bound.min(u8::MAX.into()) as u8);
        let (mut search, mut ways) =
            (Self { expected, ..Self::new(patterns, board, watch, visit) }, Vec::new());
        while root.budget > 0 && ways.is_empty() {
            search.watch.lower_bound = root.budget.into();
            let before = search.tried;
            ways = search.first_ways(root, search.expected)?;
            if ways.is_empty() {
                search.expected = GROWTH * (search.tried - before);
                root.budget = root.budget.checked_add(2).ok_or_else(|| search.dead_end())?;
            }
        }
        search.follow(root, &ways)
    }

    /// One part of a pass.
    pub(super) fn part(
        patterns: &Patterns,
        board: &Board,
        part: Part,
        go_on: &mut GoOn<'_>,
    ) -> Result<Finding> {
        let mut root = Node::root(patterns, board)?;
        match u8::try_from(part.bound) {
            Ok(bound) if bound >= root.budget => root.budget = bound,
            beyond => return Ok(Finding { is_whole: beyond.is_ok(), ..Finding::default() }),
        }
        let (outcome, mut path) =
            (Pass::<VIEWS, PARTS, WAYS>::part(patterns, board, root, part, go_on)?, None);
        if let Some(opening) = outcome.opening {
            let mut keep = |answer: Solution| {
                path = Some(answer.path().to_vec());
                ControlFlow::Break(())
            };
            let search = Search::<VIEWS, PARTS, WAYS>::new(
                patterns,
                board,
                patterns.options.watch(),
                &mut keep,
            );
            search.follow(root, &Self::ways(root, opening))?;
        }
        Ok(Finding { path, is_whole: outcome.is_whole, nodes: outcome.tried })
    }

    fn ways(node: Node<VIEWS, PARTS>, opening: u64) -> Vec<usize> {
        let depths = 0..Opening::<WAYS>::MOVES.min(node.budget.into());
        depths.map(|depth| Opening::<WAYS>::way_at(opening, depth)).collect()
    }

    /// The first moves of the first answer from `node`, if it has one.
    fn first_ways(&mut self, node: Node<VIEWS, PARTS>, expected: u64) -> Result<Vec<usize>> {
        let board = Solution::new(*self.board, &self.path).end();
        let outcome =
            Pass::<VIEWS, PARTS, WAYS>::whole(self.patterns, &self.watch, &board, node, expected)?;
        self.tried += outcome.tried;
        Ok(outcome.opening.map(|opening| Self::ways(node, opening)).unwrap_or_default())
    }

    fn follow(mut self, root: Node<VIEWS, PARTS>, ways: &[usize]) -> Result<u64> {
        let mut expander = Expander::new(self.patterns, self.patterns.plain_automaton());
        self.descend(&mut expander, root, ways).map(|_| self.tried)
    }

    /// Visits the answers through `node`. The first of them starts with `known`, unless that is empty.
    ///
    /// An automaton would hide all answers but the first, so each other branch gets its own pass.
    fn descend(
        &mut self,
        expander: &mut Expander<'_, VIEWS, PARTS, WAYS>,
        node: Node<VIEWS, PARTS>,
        known: &[usize],
    ) -> Result<ControlFlow<()>> {
        if node.budget == 0 {
            let solution = Solution::new(*self.board, &self.path);
            if solution.end() != *self.patterns.puzzle.goal() {
                return Err(self.dead_end());
            }
            return Ok((self.visit)(solution));
        }
        let [first, rest @ ..] = known else {
            self.watch.poll()?;
            // Each move leaves about half of the nodes.
            let ways =
                self.first_ways(node, self.expected.unbounded_shr(self.path.len() as u32))?;
            return if ways.is_empty() {
                Ok(ControlFlow::Continue(()))
            } else {
                self.descend(expander, node, &ways)
            };
        };
        let mut children: Vec<Node<VIEWS, PARTS>> = Vec::new();
        expander.expand(&[node.afresh()], node.budget.into(), &mut children)?;
        let way_back =
            self.path.iter().rev().copied().chain([self.board.blank_cell() as u8]).nth(1);
        for child in children.into_iter().rev() {
            let way = Opening::<WAYS>::way_at(child.opening, 0);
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
        let image = &self.patterns.views[0][0].database.image;
        image.damaged(&self.patterns.puzzle, Fault::DeadEnd { board: *self.board })
    }
}
