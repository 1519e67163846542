//! The names of the kernels, which both the options and an error hold.

use std::fmt;

/// The instructions that the search runs on. All kernels write the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this processor has.
    #[default]
    Auto,
    /// AVX-512 with VBMI and VPOPCNTDQ.
    Avx512,
    /// AVX2.
    Avx2,
    /// Plain Rust, for any processor.
    Portable,
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
        })
    }
}
