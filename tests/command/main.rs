//! The command, run as users run it: from a shell.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod audit_heuristic;
mod audit_solver;
mod check;
mod docs;
mod reports;
mod shell;
mod solve;
mod store;
