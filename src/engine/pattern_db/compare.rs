//! Comparing a board's distance with a range, with no more search than that takes.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::Patterns;
use super::expand::{BATCH_SIZE, Expander};
use super::iteration::Iteration;
use super::node::Node;
use crate::engine::search::{GROWTH, compare_with_range};
use crate::error::Result;
use crate::platform::Monitor;
use crate::puzzle::Board;

/// The beam before an iteration has a width of that iteration's expected nodes, divided by this.
const NODES_PER_WIDTH: u64 = 200;
/// A narrower beam hardly ever reaches the goal.
const MIN_WIDTH: u64 = 4;
/// A wider beam adds nothing but memory.
const MAX_WIDTH: u64 = 1024;

/// See [`Patterns::compare`].
pub(super) fn compare<const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>(
    patterns: &Patterns,
    board: &Board,
    distances: &RangeInclusive<u32>,
) -> Result<Ordering> {
    let root: Node<PARTITIONS, PATTERNS> = Node::root(patterns, board)?;
    let monitor = Monitor::new(&patterns.options);
    let _busy = patterns.cache.threads.occupy();
    let least = u8::try_from(*distances.start()).unwrap_or(u8::MAX);
    let most = u8::try_from(*distances.end()).unwrap_or(u8::MAX);
    let mut expected = 0;
    for bound in (root.moves_left..=most).step_by(2) {
        // Most boards are nearer than a far range, and any answer that is short enough shows that.
        // A beam finds such an answer sooner than IDA*, if the range leaves it some slack.
        let width = (expected / NODES_PER_WIDTH).min(MAX_WIDTH);
        if least.saturating_sub(bound) > 2 && width >= MIN_WIDTH {
            let too_near = Node { moves_left: least - 1, ..root };
            if beam_solves::<PARTITIONS, PATTERNS, DEGREE>(patterns, too_near, width as usize)? {
                return Ok(Ordering::Less);
            }
        }
        if bound > 0 {
            let root = Node { moves_left: bound, ..root };
            let iteration = Iteration::<PARTITIONS, PATTERNS, DEGREE>::run(
                patterns,
                &monitor,
                board,
                &[],
                root,
                expected,
            )?;
            expected = GROWTH * iteration.generated;
            if iteration.prefix.is_none() {
                continue;
            }
        }
        return Ok(compare_with_range(Some(bound.into()), distances));
    }
    Ok(Ordering::Greater)
}

/// Whether a beam of this width reaches the goal within the root's `moves_left`.
fn beam_solves<const PARTITIONS: usize, const PATTERNS: usize, const DEGREE: usize>(
    patterns: &Patterns,
    root: Node<PARTITIONS, PATTERNS>,
    width: usize,
) -> Result<bool> {
    let mut expander =
        Expander::<PARTITIONS, PATTERNS, DEGREE>::new(patterns, patterns.prepare(0)?);
    let cost = |node: &Node<PARTITIONS, PATTERNS>| {
        u16::from(node.estimates[0]) + u16::from(node.estimates[1])
    };
    let mut level = vec![root];
    let mut children: Vec<Node<PARTITIONS, PATTERNS>> = Vec::new();
    while !level.is_empty() {
        for parents in level.chunks(BATCH_SIZE) {
            expander.expand(parents, root.moves_left.into(), &mut children)?;
        }
        if children.iter().any(|child| cost(child) == 0) {
            return Ok(true);
        }
        if children.len() > width {
            children.select_nth_unstable_by_key(width, cost);
            children.truncate(width);
        }
        std::mem::swap(&mut level, &mut children);
        children.clear();
    }
    Ok(false)
}
