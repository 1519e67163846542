//! An answer that may not be the shortest, with how much shorter one could be.

use crate::puzzle::Solution;

/// What is known of a solvable board's distance: an answer, and a length that none is below.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub(crate) lower: u32,
    pub(crate) answer: Solution,
    pub(crate) nodes: Option<u64>,
}

impl Bounds {
    pub(crate) fn exact(shortest: Solution) -> Self {
        Self { lower: shortest.len() as u32, answer: shortest, nodes: None }
    }

    /// No answer is shorter than this.
    pub fn lower(&self) -> u32 {
        self.lower
    }

    /// The length of [`Self::answer`].
    pub fn upper(&self) -> u32 {
        self.answer.len() as u32
    }

    /// The best answer that was found.
    pub fn answer(&self) -> &Solution {
        &self.answer
    }

    /// Whether the bounds meet, so that the answer is a shortest one.
    pub fn is_proved(&self) -> bool {
        self.lower == self.upper()
    }

    /// The boards that the depth-first passes tried, where they were counted.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }
}
