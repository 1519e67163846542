//! The AVX2 back end: a block is six registers.

use std::arch::x86_64::*;

use super::{Backend, ColumnShuffle, Job};

type Bits = [__m256i; 6];

#[derive(Clone, Copy, Debug)]
pub(in crate::bfs) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub(super) fn advance(self, job: Job<'_>) -> u64 {
        #[target_feature(enable = "avx2")]
        fn compiled(backend: Avx2, job: Job<'_>) -> u64 {
            super::advance(backend, job)
        }
        // SAFETY: `self` exists only where `detect` found AVX2.
        unsafe { compiled(self, job) }
    }
}

impl Backend for Avx2 {
    type Bits = Bits;

    #[inline(always)]
    fn or(self, mut a: Bits, b: Bits) -> Bits {
        for (a, b) in a.iter_mut().zip(b) {
            // SAFETY: `self` proves AVX2.
            *a = unsafe { _mm256_or_si256(*a, b) };
        }
        a
    }

    #[inline(always)]
    fn and_not(self, mut a: Bits, b: Bits) -> Bits {
        for (a, b) in a.iter_mut().zip(b) {
            // SAFETY: `self` proves AVX2.
            *a = unsafe { _mm256_andnot_si256(b, *a) };
        }
        a
    }

    #[inline(always)]
    fn count(self, bits: Bits) -> u64 {
        let ones: [u8; 32] = std::array::from_fn(|nibble| (nibble % 16).count_ones() as u8);
        // SAFETY: `self` proves AVX2.
        let sums = unsafe {
            let (nibble, mut bytes) = (_mm256_set1_epi8(15), _mm256_setzero_si256());
            for words in bits {
                for half in [words, _mm256_srli_epi64::<4>(words)] {
                    let half = _mm256_and_si256(half, nibble);
                    bytes = _mm256_add_epi8(bytes, _mm256_shuffle_epi8(bytemuck::cast(ones), half));
                }
            }
            _mm256_sad_epu8(bytes, _mm256_setzero_si256())
        };
        bytemuck::cast::<__m256i, [u64; 4]>(sums).iter().sum()
    }

    #[inline(always)]
    fn shuffle_columns(self, bits: Bits, shuffle: &ColumnShuffle) -> Bits {
        let splat = |word: u64| -> __m256i { bytemuck::cast([word; 4]) };
        let mut moved = bits;
        // SAFETY: `self` proves AVX2.
        unsafe {
            for moved in &mut moved {
                *moved = _mm256_and_si256(*moved, splat(shuffle.still));
            }
            for &(mask, distance) in &shuffle.up {
                for (moved, words) in moved.iter_mut().zip(bits) {
                    let shifted = _mm256_sllv_epi64(words, splat(distance));
                    *moved = _mm256_or_si256(*moved, _mm256_and_si256(shifted, splat(mask)));
                }
            }
            for &(mask, distance) in &shuffle.down {
                for (moved, words) in moved.iter_mut().zip(bits) {
                    let shifted = _mm256_srlv_epi64(words, splat(distance));
                    *moved = _mm256_or_si256(*moved, _mm256_and_si256(shifted, splat(mask)));
                }
            }
        }
        moved
    }
}
