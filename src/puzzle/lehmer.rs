//! Lehmer codes: the place of a permutation in dictionary order.

use super::{MAX_CELLS, PACKED_CELLS};

/// The ranks of so many items fit a `u64`.
const MAX_RANKED: usize = 20;

pub(crate) const FACTORIAL: [u64; MAX_RANKED + 1] = {
    let mut table = [1; MAX_RANKED + 1];
    let mut n = 1;
    while n <= MAX_RANKED {
        table[n] = table[n - 1] * n as u64;
        n += 1;
    }
    table
};

/// For each item, how many smaller ones follow it.
#[inline]
fn digits(permutation: &[u8]) -> impl Iterator<Item = u64> {
    // Nibble `i` counts the items below `i` that are still to come.
    let mut smaller: u64 = 0xFEDC_BA98_7654_3210;
    permutation.iter().map(move |&item| {
        let digit = smaller >> (4 * item) & 15;
        smaller -= 0x1111_1111_1111_1110 << (4 * item);
        digit
    })
}

#[inline]
pub(crate) fn encode(permutation: &[u8]) -> u64 {
    let weights = FACTORIAL[..permutation.len()].iter().rev();
    let terms = digits(permutation).zip(weights);
    terms.map(|(digit, weight)| digit * weight).sum()
}

/// The permutation of `0..len` with this rank, followed by zeros.
#[inline]
pub(crate) fn decode(mut rank: u64, len: usize) -> [u8; PACKED_CELLS] {
    let mut permutation = [0; PACKED_CELLS];
    let mut unused: u64 = 0xFEDC_BA98_7654_3210;
    for (item, weight) in permutation.iter_mut().zip(FACTORIAL[..len].iter().rev()) {
        let shift = 4 * (rank / weight);
        rank %= weight;
        *item = (unused >> shift & 15) as u8;
        let kept = (1 << shift) - 1;
        unused = unused & kept | unused >> 4 & !kept;
    }
    permutation
}

/// Whether it takes an odd number of swaps to sort the permutation.
#[inline]
pub(crate) fn is_odd(permutation: &[u8]) -> bool {
    match permutation.len() {
        ..=PACKED_CELLS => digits(permutation).sum::<u64>() % 2 == 1,
        _ => long_digits(permutation).sum::<u64>() % 2 == 1,
    }
}

/// As [`digits`], for more items than fit the nibbles of a word.
fn long_digits(permutation: &[u8]) -> impl Iterator<Item = u64> {
    let mut unused = u128::MAX;
    permutation.iter().map(move |&item| {
        unused ^= 1 << item;
        (unused & ((1 << item) - 1)).count_ones().into()
    })
}

/// As [`encode`] at any length, if the rank fits.
#[inline]
pub(crate) fn checked_encode(permutation: &[u8]) -> Option<u64> {
    let weights = FACTORIAL.get(..=permutation.len())?.iter().rev().skip(1);
    Some(match permutation.len() {
        ..=PACKED_CELLS => encode(permutation),
        _ => long_digits(permutation).zip(weights).map(|(digit, weight)| digit * weight).sum(),
    })
}

/// As [`decode`], for up to 20 items.
#[inline]
pub(crate) fn decode_padded(mut rank: u64, len: usize) -> [u8; MAX_CELLS] {
    let mut permutation = [0; MAX_CELLS];
    if len <= PACKED_CELLS {
        permutation[..PACKED_CELLS].copy_from_slice(&decode(rank, len));
        return permutation;
    }
    let mut unused: Vec<u8> = (0..len as u8).collect();
    for (item, weight) in permutation.iter_mut().zip(FACTORIAL[..len].iter().rev()) {
        *item = unused.remove((rank / weight) as usize);
        rank %= weight;
    }
    permutation
}
