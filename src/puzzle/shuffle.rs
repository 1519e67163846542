//! All boards of a shape, in a seeded order. `docs/sampling.md` specifies it.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::feistel::Feistel;
use super::random::Rng;
use super::{Board, MAX_CELLS, Shape};

/// A type-erased iterator that keeps every auto trait of the two iterators that it stands for.
type Boards = Box<dyn Iterator<Item = Board> + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>;

/// Uniformly random boards, solvable or not, without end.
pub(crate) fn shuffled(shape: Shape, seed: u64) -> Boards {
    if shape.is_large() {
        return Box::new(by_fisher_yates(shape, seed));
    }
    let ranks = Feistel::epochs(shape.permutations(), seed).flat_map(Feistel::numbers);
    Box::new(ranks.map(move |rank| Board::unranked(shape, rank)))
}

/// The boards with these ranks, in the order in which [`shuffled`] yields them, without end.
pub(crate) fn shuffled_pool(
    shape: Shape,
    seed: u64,
    ranks: Vec<u64>,
) -> impl Iterator<Item = Board> {
    let epochs = Feistel::epochs(shape.permutations(), seed).flat_map(move |order| {
        let mut ranks = ranks.clone();
        ranks.sort_by_cached_key(|&rank| order.position_of(rank));
        ranks
    });
    epochs.map(move |rank| Board::unranked(shape, rank))
}

/// Uniformly random permutations, without end, for a shape whose ranks would overflow.
fn by_fisher_yates(shape: Shape, seed: u64) -> impl Iterator<Item = Board> {
    let mut rng = Rng(seed);
    std::iter::repeat_with(move || {
        let mut tiles = [0; MAX_CELLS];
        let cells = &mut tiles[..shape.cells()];
        cells.iter_mut().zip(0..).for_each(|(tile, cell)| *tile = cell);
        rng.shuffle(cells);
        Board::from_permutation(shape, tiles)
    })
}
