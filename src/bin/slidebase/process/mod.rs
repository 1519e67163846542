//! Running someone else's program within limits, whatever it is asked.

mod capture;
mod family;
mod program;

pub use capture::text;
pub use program::{Input, Limits, MAX_OUTPUT, Place, Program, Runner};
