//! A different permutation of the bits of each word of a small block, as a Beneš network: eleven
//! rounds that each swap some bits with those a fixed distance away, with no branch.

/// The words of a block.
pub(crate) const WORDS: usize = 12;
const DISTANCES: [u32; 11] = [32, 16, 8, 4, 2, 1, 2, 4, 8, 16, 32];

/// For each round and word, the lower bit of each pair to swap.
#[derive(Debug)]
pub(in crate::bfs) struct Network([[u64; WORDS]; DISTANCES.len()]);

impl Network {
    /// `source` gives, for a word and a bit, the bit of that word that moves there.
    pub(in crate::bfs) fn new(source: impl Fn(usize, usize) -> usize) -> Self {
        let masks: [_; WORDS] =
            std::array::from_fn(|word| route(std::array::from_fn(|bit| source(word, bit))));
        Self(std::array::from_fn(|round| masks.map(|masks| masks[round])))
    }

    /// Each round's masks and distance.
    #[inline(always)]
    pub(in crate::bfs) fn rounds(&self) -> impl Iterator<Item = (&[u64; WORDS], u32)> {
        // Taken by value, the array would be copied for every source.
        self.0.iter().zip(DISTANCES.iter().copied())
    }
}

/// From the outside in, each pair of rounds sends the two bits of every pair through different halves.
fn route(mut sources: [usize; 64]) -> [u64; DISTANCES.len()] {
    let mut masks = [0; DISTANCES.len()];
    for (round, distance) in DISTANCES[..=5].iter().map(|&distance| distance as usize).enumerate() {
        let mut halves = [None; 64];
        let mut inner = [0; 64];
        for mut target in 0..64 {
            while halves[target].is_none() {
                let partner = sources
                    .iter()
                    .position(|&source| source == sources[target] ^ distance)
                    .unwrap_or(0);
                (halves[target], halves[partner]) = (Some(0), Some(distance));
                target = partner ^ distance;
            }
        }
        for (target, (source, half)) in
            sources.into_iter().zip(halves.into_iter().flatten()).enumerate()
        {
            masks[round] ^= u64::from(half > source & distance) << source;
            masks[DISTANCES.len() - 1 - round] ^= u64::from(half > target & distance) << target;
            inner[target & !distance | half] = source & !distance | half;
        }
        sources = inner;
    }
    masks
}
