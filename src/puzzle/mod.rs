//! The rules: boxes, boards, moves, goals and Lehmer ranks.

mod board;
mod goal;
pub(crate) mod lehmer;
mod order;
mod shape;
mod solution;

pub use board::Board;
pub use goal::Puzzle;
pub use order::MoveOrder;
pub use shape::Shape;
pub use solution::{Move, Solution};

pub(crate) use order::{MAX_DEGREE, Neighbours};
pub(crate) use shape::MAX_CELLS;
