//! Iterative deepening, and listing the answers of the iteration that succeeds.
//!
//! An iteration finds only the prefix of its first answer. The rest of that answer, and all further
//! answers, come from smaller iterations that start at nodes along the way.

use std::ops::ControlFlow;

use super::Patterns;
use super::expand::Expander;
use super::iteration::Iteration;
use super::node::{Node, Prefix};
use crate::engine::search::{
    BeforeIteration, GROWTH, ShouldContinue, UnitResult, Visitor, WorkUnit,
};
use crate::error::{Error, Fault, Result};
use crate::platform::Monitor;
use crate::puzzle::{Board, Solution};

/// See [`Patterns::deepen`].
pub(super) fn deepen<const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>(
    patterns: &Patterns,
    board: &Board,
    monitor: &mut Monitor<'_>,
    mut expected: u64,
    before_iteration: &mut BeforeIteration<'_>,
    visit: &mut Visitor<'_>,
) -> Result<()> {
    let _busy = patterns.cache.threads.occupy();
    let mut root = Node::root(patterns, board)?;
    root.moves_left = root.moves_left.max(monitor.lower_bound().min(u8::MAX.into()) as u8);
    loop {
        monitor.raise(root.moves_left.into())?;
        before_iteration(monitor, expected)?;
        let nodes_before = monitor.nodes();
        let search: Search<'_, '_, PARTITIONS, PATTERNS, DEGREE> =
            Search { patterns, board, monitor, expected, path: Vec::new(), visit };
        if root.moves_left == 0 {
            return search.follow(root, &[]);
        }
        let directions = search.first_directions(root, expected)?;
        if !directions.is_empty() {
            return search.follow(root, &directions);
        }
        expected = GROWTH * (monitor.nodes() - nodes_before);
        root.moves_left = root.moves_left.checked_add(2).ok_or_else(|| search.dead_end())?;
    }
}

/// See [`Patterns::search_unit`].
pub(super) fn search_unit<const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>(
    patterns: &Patterns,
    board: &Board,
    unit: WorkUnit,
    should_continue: &mut ShouldContinue<'_>,
) -> Result<UnitResult> {
    let mut root = Node::root(patterns, board)?;
    match u8::try_from(unit.bound) {
        Ok(bound) if bound >= root.moves_left => root.moves_left = bound,
        beyond => return Ok(UnitResult { is_complete: beyond.is_ok(), ..UnitResult::default() }),
    }
    let result = Iteration::<PARTITIONS, PATTERNS, DEGREE>::run_unit(
        patterns,
        board,
        root,
        unit,
        should_continue,
    )?;
    let mut path: Option<Vec<u8>> = None;
    if let Some(prefix) = result.prefix {
        let visit = &mut |answer: Solution| {
            path = Some(answer.path().to_vec());
            ControlFlow::Break(())
        };
        // Finding the rest of the answer takes a moment, and is not worth interrupting.
        let options = patterns.options.unmonitored();
        let monitor = &Monitor::new(&options);
        let search: Search<'_, '_, PARTITIONS, PATTERNS, DEGREE> =
            Search { patterns, board, monitor, expected: 0, path: Vec::new(), visit };
        search.follow(root, &unpack::<PARTITIONS, PATTERNS, DEGREE>(root, prefix))?;
    }
    Ok(UnitResult { path, is_complete: result.is_complete, nodes: result.generated })
}

/// Unpacks the prefix of an answer that starts at `node`.
fn unpack<const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>(
    node: Node<PARTITIONS, PATTERNS>,
    prefix: u64,
) -> Vec<usize> {
    let depths = 0..Prefix::<DEGREE>::MOVES.min(node.moves_left.into());
    depths.map(|depth| Prefix::<DEGREE>::direction_at(prefix, depth)).collect()
}

/// The listing of one board's answers under one bound.
struct Search<'a, 'v, const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize> {
    patterns: &'a Patterns,
    board: &'a Board,
    monitor: &'a Monitor<'a>,
    /// A guess at the nodes of an iteration from `board`.
    expected: u64,
    /// The blank's cell after each move so far.
    path: Vec<u8>,
    visit: &'a mut Visitor<'v>,
}

impl<const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>
    Search<'_, '_, PARTITIONS, PATTERNS, DEGREE>
{
    /// Runs an iteration from `node`, at the end of the current path. Returns the first directions
    /// of its first answer, or none if there is no answer.
    fn first_directions(
        &self,
        node: Node<PARTITIONS, PATTERNS>,
        expected: u64,
    ) -> Result<Vec<usize>> {
        let result = Iteration::<PARTITIONS, PATTERNS, DEGREE>::run(
            self.patterns,
            self.monitor,
            self.board,
            &self.path,
            node,
            expected,
        )?;
        Ok(result
            .prefix
            .map(|prefix| unpack::<PARTITIONS, PATTERNS, DEGREE>(node, prefix))
            .unwrap_or_default())
    }

    /// Visits all answers from `root`, the first of which starts with `directions`.
    fn follow(mut self, root: Node<PARTITIONS, PATTERNS>, directions: &[usize]) -> Result<()> {
        let mut expander = Expander::new(self.patterns, self.patterns.plain_automaton());
        self.descend(&mut expander, root, directions).map(drop)
    }

    /// Visits the answers through `node`. The first of them starts with `known`, unless that is
    /// empty.
    ///
    /// The automaton prunes all but the first of several equivalent paths, and so would hide
    /// answers. Each later sibling therefore gets an iteration of its own, as a new root.
    fn descend(
        &mut self,
        expander: &mut Expander<'_, PARTITIONS, PATTERNS, DEGREE>,
        node: Node<PARTITIONS, PATTERNS>,
        known: &[usize],
    ) -> Result<ControlFlow<()>> {
        if node.moves_left == 0 {
            let solution = Solution::new(*self.board, &self.path);
            if solution.end() != *self.patterns.puzzle.goal() {
                return Err(self.dead_end());
            }
            return Ok((self.visit)(solution));
        }
        let [first, rest @ ..] = known else {
            self.monitor.poll()?;
            // Each move of the path roughly halves the nodes that are left.
            let directions =
                self.first_directions(node, self.expected.unbounded_shr(self.path.len() as u32))?;
            return if directions.is_empty() {
                Ok(ControlFlow::Continue(()))
            } else {
                self.descend(expander, node, &directions)
            };
        };
        let mut children: Vec<Node<PARTITIONS, PATTERNS>> = Vec::new();
        expander.expand(&[node.into_root()], node.moves_left.into(), &mut children)?;
        let previous_blank =
            self.path.iter().rev().copied().chain([self.board.blank_cell() as u8]).nth(1);
        for child in children.into_iter().rev() {
            let direction = Prefix::<DEGREE>::direction_at(child.prefix, 0);
            if direction >= *first && Some(child.blank) != previous_blank {
                self.path.push(child.blank);
                let known = if direction == *first { rest } else { &[] };
                if self.descend(expander, child, known)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                self.path.pop();
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The error for a search that contradicts its databases, which only damage can cause.
    fn dead_end(&self) -> Error {
        let image = &self.patterns.oriented[0].database.image;
        image.damaged(&self.patterns.puzzle, Fault::dead_end(self.board))
    }
}
