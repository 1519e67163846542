//! The header reader on hostile bytes. It is a crate of its own, as it replaces the allocator.

mod common;

use std::sync::LazyLock;

use common::*;
use proptest::collection::vec;
use proptest::prelude::*;
use slidebase::{Error, Table};

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| image(&puzzle("3x2"), &options()));

/// Whether the file opens. Either way, opening must take little memory.
fn opens(bytes: &[u8]) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut opened = false;
    let allocations = allocation_counter::measure(|| {
        opened = match Table::open(&file, &puzzle("3x2")) {
            Ok(_) => true,
            Err(Error::Damaged { .. } | Error::NewerFormat { .. }) => false,
            Err(other) => panic!("{other}"),
        };
    });
    assert!(allocations.bytes_total < 1 << 16, "{allocations:?}");
    opened
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn arbitrary_bytes_are_refused(sound in 0..64_usize, bytes in vec(any::<u8>(), 0..5000)) {
        prop_assert!(!opens(&[&SOUND[..sound], &bytes].concat()));
    }

    #[test]
    fn wild_claims_under_a_sound_checksum_are_refused(
        at in 8..256_usize,
        claim in prop_oneof![vec(any::<u8>(), 1..9), Just(vec![0xFF; 8]), Just(vec![0; 4])],
    ) {
        let mut file = SOUND.clone();
        file[at..][..claim.len()].copy_from_slice(&claim);
        seal_header(&mut file);
        prop_assert_eq!(opens(&file), file == *SOUND);
    }
}
