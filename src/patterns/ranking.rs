//! The databases as a beam's rank.

use super::Patterns;
use super::expand::{Expander, WIDTH};
use super::node::Node;
use crate::error::Result;
use crate::puzzle::Board;
use crate::search::{Beam, Candidate, Ranking, mix};

/// A bound so far past any budget that openings note no move, and can name a child's parent instead.
const NO_OPENING: u32 = 1000;

/// How much a part's distance counts beside its square.
const EVENNESS: u32 = 100;

pub(super) struct ByPatterns<'a, const VIEWS: usize, const PARTS: usize, const WAYS: usize>(
    &'a Patterns,
);

impl<'a, const VIEWS: usize, const PARTS: usize, const WAYS: usize>
    ByPatterns<'a, VIEWS, PARTS, WAYS>
{
    pub(super) fn run(patterns: &'a Patterns, board: &Board, beam: Beam<'_>) -> Result<Vec<u8>> {
        patterns.check_if_due(100 * beam.width as u64)?;
        beam.run(&Self(patterns), Node::root(patterns, board)?)
    }
}

impl<const VIEWS: usize, const PARTS: usize, const WAYS: usize> Ranking
    for ByPatterns<'_, VIEWS, PARTS, WAYS>
{
    type Node = Node<VIEWS, PARTS>;
    type Seed = Node<VIEWS, PARTS>;

    fn expand(
        &self,
        parents: &[Self::Node],
        first: usize,
        moves_left: u32,
        children: &mut Vec<Candidate<Self::Seed>>,
    ) -> Result<()> {
        let mut expander = Expander::<VIEWS, PARTS, WAYS>::new(self.0, self.0.plain_automaton());
        let budget = moves_left.min(254) as u8 + 1;
        let mut some = Vec::new();
        let mut made = Vec::new();
        for (first, parents) in (first as u64..).step_by(WIDTH).zip(parents.chunks(WIDTH)) {
            some.clear();
            some.extend((first..).zip(parents).map(|(opening, parent)| Node {
                opening,
                budget,
                ..*parent
            }));
            expander.expand(&some, NO_OPENING, &mut made)?;
            children.extend(made.drain(..).map(|child| {
                let hash = child.placements[0].iter().fold(0, |hash: u64, placement| {
                    (hash.rotate_left(23)
                        ^ u64::from(placement.filled)
                        ^ u64::from(placement.order) << 32)
                        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                });
                // Of equal sums, those are better whose parts are equally far along.
                let cost = child.placements.as_flattened().iter().map(|placement| {
                    u32::from(placement.distance) * (u32::from(placement.distance) + EVENNESS)
                });
                Candidate::new(child.opening as usize, child.blank, cost.sum(), mix(hash), child)
            }));
        }
        Ok(())
    }

    #[inline(always)]
    fn grow(&self, _: &Self::Node, child: &Candidate<Self::Seed>) -> Self::Node {
        child.seed
    }
}
