//! A program and all that it starts: keeping track of them, and ending them.

#[cfg(not(unix))]
mod lone;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub use lone::{Family, Members};
#[cfg(unix)]
pub use unix::{Family, Members};
