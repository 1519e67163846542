//! Two slow, plain ways to the same distances. They share only the rules with the table.

mod heuristic;
mod ida;
mod reference;

pub(crate) use heuristic::SLACK;
pub use heuristic::{Heuristic, LinearConflict, Manhattan, Misplaced};
pub use ida::Ida;
pub use reference::reference_search;
