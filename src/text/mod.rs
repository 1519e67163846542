//! Boards, goals and moves as people write them. `docs/input.md` has the rules.

mod answer;
mod goal;
mod notation;
mod read;
mod report;
mod spelling;

pub use answer::Answer;
pub use goal::Goal;
pub use notation::Notation;
pub use read::{BoardReader, Entry, Skipped};
pub use spelling::Spelling;

pub(crate) use report::{columns, counted, csv_row, grouped};

/// As much of unreadable text as a message quotes.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
