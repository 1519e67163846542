//! The judges' protocols: their command lines, their files of answers, and their rulings.

pub mod answers;
pub mod arguments;
pub mod flaw;
pub mod marking;
mod output_lines;
pub mod ruling;
mod submission;
