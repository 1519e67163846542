//! A class's submissions, from the teacher's folder to a program that runs in a folder of its own.

mod entry;
mod feedback;
mod java;
mod language;
mod recipes;
mod roster;
mod rule;
mod source;
mod workspace;

pub use feedback::Feedback;
pub use language::Language;
pub use recipes::{Prepared, Recipes, Workshop};
pub use roster::{Roster, Submission};
