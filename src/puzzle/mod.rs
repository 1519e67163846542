//! The rules: boxes, boards, moves, goals and Lehmer ranks.

mod board;
mod direction;
pub(crate) mod lehmer;
mod order;
mod shape;
mod solution;
mod target;

pub use board::Board;
pub use direction::Direction;
pub use lehmer::{rank, unrank};
pub use order::MoveOrder;
pub use shape::Shape;
pub use solution::{Move, Solution};
pub use target::Puzzle;

pub(crate) use order::{MAX_DEGREE, MAX_WAYS, Neighbours};
pub(crate) use shape::{MAX_CELLS, PACKED_CELLS};
