//! Proofs: their passes, their state and their checkpoints.

pub(crate) mod checkpoint;
mod format_1;
pub(crate) mod pass;
pub(crate) mod state;
