//! The rules of sliding-tile puzzles: shapes, boards, goals and moves.
//!
//! A [`Shape`] is a grid of cells in two or three dimensions, and a [`Board`] is one arrangement of
//! the tiles and the blank in it. A [`Puzzle`] adds the goal board, and tells by parity whether a
//! board can reach it. A [`Move`] slides one tile into the blank. A [`Solution`] is a sequence of
//! moves that is known to be legal, and is what the solvers return; among equally short ones, a
//! [`MoveOrder`] decides. An [`Answer`] is what someone else claims, and may be wrong:
//! [`Board::follow`] replays it up to its first [`Illegal`] move. [`Actions`] numbers the moves,
//! for programs that learn.
//!
//! [`rank`] and [`unrank`] number the permutations in dictionary order. Seeded samples, such as
//! [`Puzzle::sample`], are a shuffle of those ranks up to 16 cells. Nothing in this wing searches.
//!
//! A *number* is a tile as people write it: from 1, with 0 as the blank. Whatever is named `tile`
//! counts from 0 instead, and then **the highest is the blank**.

mod actions;
mod answer;
mod board;
mod direction;
pub(crate) mod feistel;
mod goal;
pub(crate) mod lehmer;
mod limits;
mod move_order;
mod moves;
pub(crate) mod random;
mod replay;
mod shape;
pub(crate) mod shuffle;
mod solution;

pub use actions::Actions;
pub use answer::Answer;
pub use board::Board;
pub use direction::Direction;
pub use goal::Puzzle;
pub use lehmer::{rank, unrank};
pub use move_order::MoveOrder;
pub use moves::Move;
pub use replay::Illegal;
pub use shape::Shape;
pub use solution::Solution;

pub(crate) use limits::{MAX_CELLS, PACKED_CELLS};
pub(crate) use move_order::{MAX_DEGREE, MAX_PACKED_DEGREE, Neighbours};
pub(crate) use replay::{IllegalMove, replay};
