//! Seeded pseudorandom numbers, which are the same on every machine and in every release.

/// The output function of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline]
pub(crate) fn mix(mut z: u64) -> u64 {
    z = z.wrapping_add(0x9E37_79B9_7F4A_7C15);
    z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

/// A pseudorandom number generator that iterates [`mix`]. The field is its state, and starts as the
/// seed.
pub(crate) struct Rng(pub(crate) u64);

impl Rng {
    /// The next number, scaled to `0..bound`.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = mix(self.0);
        ((u128::from(self.0) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order, by the Fisher-Yates shuffle.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 0..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
