//! Running other people's programs, and talking to them.

mod capture;
pub mod child;
pub mod dialect;
mod family;
mod metrics;
pub mod plan;
pub mod submission;
pub mod suggest;
