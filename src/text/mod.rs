//! Boards, goals and moves as people write them. `docs/input.md` has the rules.
//!
//! A [`BoardReader`] turns a stream of text into [`Record`]s, each a board or the reason why its
//! text is not one. [`ReadOptions`] supply what the text cannot say, such as the [`Goal`]. The
//! engines see only tiles counted from 0, so each record also has a [`Spelling`], which remembers
//! what the input called its tiles and writes boards with the same names. A [`Notation`] writes
//! moves with a spelling's names, and reads someone's moves back as an [`Answer`](crate::Answer).
//! [`TextLines`] decodes the bytes for every reader, and [`RowFormat`] and [`Chart`] lay out the
//! figures of reports.
//!
//! To add a notation for moves, follow the steps at the top of `notation.rs`.

mod answer;
mod chart;
mod lines;
mod names;
mod notation;
mod read;
mod report;
pub(crate) mod sheet;
mod spelling;
mod words;

pub use chart::Chart;
pub use lines::TextLines;
pub use notation::Notation;
pub use read::{BoardReader, Goal, Heading, ReadOptions, Record, Title};
pub use report::escape_xml;
pub use sheet::RowFormat;
pub use spelling::Spelling;

pub(crate) use chart::Scale;
pub(crate) use report::{columns, counted, csv_row, grouped, percentage};

/// The start of a text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
