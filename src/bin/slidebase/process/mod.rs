//! Running someone else's program within limits of time, memory and output.
//!
//! One [`Runner`] makes each [`Program`], and owns their temporary folder. During a run, `capture`
//! collects the program's output, and `supervisor` measures its processes and ends them all.

mod capture;
mod program;
mod runner;
mod runtimes;
mod supervisor;

pub use capture::text;
pub use program::{DEFAULT_MEMORY, Ended, Environment, Input, Limits, MAX_OUTPUT, Program};
pub use runner::Runner;
