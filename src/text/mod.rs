//! Boards, goals and moves as people write them. `docs/input.md` has the rules.

mod cells;
mod goal;
mod heading;
mod notation;
mod parser;
mod reader;
mod spelling;
mod token;

pub use goal::Goal;
pub use notation::{Answer, Direction, Notation};
pub use parser::Entry;
pub use reader::BoardReader;
pub use spelling::Spelling;

use crate::error::ParseError;
