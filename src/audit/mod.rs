//! Solvers and heuristics, given as closures, held against the exact distances.

mod batches;
mod heuristic;
mod heuristic_report;
mod solver;
mod solver_report;

pub use heuristic::Coverage;
pub use heuristic_report::{Estimate, EstimateRow, HeuristicReport};
pub use solver::SolverAudit;
pub use solver_report::{Breakdown, CounterExample, Failure, Mistake, SolverReport, SolverRow};
