//! The command, run as users run it: from a shell.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod answers;
mod audit_heuristic;
mod audit_limits;
mod audit_solver;
mod audit_styles;
mod cache;
mod check;
mod checkpoints;
mod class;
mod class_files;
mod class_machines;
mod docs;
mod fifteen;
mod grade;
mod help;
mod large;
mod limits;
mod names;
mod outputs;
mod play;
mod problems;
mod read_back;
mod reading;
mod reports;
mod score;
mod shell;
mod solve;
mod stopping;
mod store;
mod verdicts;
