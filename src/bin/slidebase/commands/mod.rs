//! The subcommands, a file each.

mod audit_heuristic;
mod audit_solver;
pub mod check;
mod check_input;
mod export;
mod generate;
mod heuristic_findings;
mod sample;
mod solve;
mod solver_findings;
mod stats;
mod table;

use anyhow::Result;
use clap::{CommandFactory, Subcommand};

use crate::settings::Settings;
use crate::{Cli, Status, console};

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Distance(solve::Distance),
    Generate(generate::Generate),
    Stats(stats::Stats),
    Sample(sample::Sample),
    Export(export::Export),
    #[command(subcommand)]
    Check(check::Check),
    #[command(subcommand)]
    Audit(Audit),
    #[command(subcommand)]
    Table(table::TableCommand),
    /// Print the completion script for a shell
    #[command(after_help = "Example:\n  source <(slidebase completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Hold a solver or a heuristic against the exact distances
#[derive(Subcommand)]
#[command(after_help = "Examples:
  slidebase audit solver -- ./my-solver
  slidebase audit heuristic manhattan")]
pub enum Audit {
    Solver(audit_solver::AuditSolver),
    Heuristic(audit_heuristic::AuditHeuristic),
}

impl Command {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(settings),
            Self::Distance(command) => command.run(settings),
            Self::Generate(command) => command.run(settings),
            Self::Stats(command) => command.run(settings),
            Self::Sample(command) => command.run(settings),
            Self::Export(command) => command.run(settings),
            Self::Check(command) => command.run(settings),
            Self::Audit(Audit::Solver(command)) => command.run(settings),
            Self::Audit(Audit::Heuristic(command)) => command.run(settings),
            Self::Table(command) => command.run(settings),
            Self::Completions { shell } => {
                let mut script: Vec<u8> = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "slidebase", &mut script);
                console::print(String::from_utf8(script)?)?;
                Ok(Status::Done)
            }
        }
    }
}
