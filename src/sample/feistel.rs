//! The seeded order of all Lehmer ranks that defines a sample.
//!
//! Every release must keep this order. `docs/sampling.md` specifies it.

use crate::puzzle::{Board, Shape};
use crate::search::mix;

const ROUNDS: usize = 8;

/// A Feistel network over the smallest square that holds every rank. It runs both ways, so a few
/// rare boards can be put in order without visiting the others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Feistel {
    shape: Shape,
    side: u64,
    keys: [u64; ROUNDS],
}

impl Feistel {
    /// A seed's first order, then the ones that follow when a sample has used up its boards.
    pub(super) fn passes(shape: Shape, seed: u64) -> impl Iterator<Item = Self> + use<> {
        let (side, mut key) = ((shape.permutations() - 1).isqrt() + 1, seed);
        std::iter::repeat_with(move || {
            let keys = [(); ROUNDS].map(|()| {
                key = mix(key);
                key
            });
            Self { shape, side, keys }
        })
    }

    /// Every permutation, once.
    pub(super) fn boards(self) -> impl Iterator<Item = Board> {
        let ranks = (0..self.side * self.side).map(move |position| self.rank_at(position));
        let ranks = ranks.filter(move |&rank| rank < self.shape.permutations());
        ranks.map(move |rank| Board::unranked(self.shape, rank))
    }

    fn rank_at(&self, position: u64) -> u64 {
        let (mut a, mut b) = (position / self.side, position % self.side);
        for key in self.keys {
            (a, b) = (b, self.wrap(a + self.offset(key, b)));
        }
        a * self.side + b
    }

    pub(super) fn position_of(&self, rank: u64) -> u64 {
        let (mut a, mut b) = (rank / self.side, rank % self.side);
        for key in self.keys.into_iter().rev() {
            (a, b) = (self.wrap(b + self.side - self.offset(key, a)), a);
        }
        a * self.side + b
    }

    fn offset(&self, key: u64, half: u64) -> u64 {
        ((u128::from(mix(key ^ half)) * u128::from(self.side)) >> 64) as u64
    }

    /// `sum % side`, for a sum of two values up to `side`.
    fn wrap(&self, sum: u64) -> u64 {
        sum.min(sum.wrapping_sub(self.side))
    }
}
