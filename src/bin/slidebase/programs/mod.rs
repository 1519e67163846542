//! Running other people's programs, and talking to them.

pub mod child;
pub mod dialect;
mod family;
