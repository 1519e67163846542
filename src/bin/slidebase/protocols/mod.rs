//! The checkers' protocols: the judges' command lines, their files, and their rulings.

pub mod arguments;
mod layout;
mod marking;
pub mod rules;
pub mod ruling;
mod submission;
