//! Solvers and heuristics, given as closures, held against the exact distances.

mod batches;
mod cases;
mod convention;
mod examiner;
mod grades;
mod heuristic;
mod heuristic_findings;
mod heuristic_report;
mod memo;
mod metrics;
mod pace;
mod plan;
mod run;
mod runs;
mod solver;
mod solver_findings;
mod solver_report;
mod survey;
mod tally;
mod transcript;

pub use cases::{Case, Mark};
pub use convention::Convention;
pub use examiner::Examiner;
pub use grades::Grades;
pub use heuristic::HeuristicAudit;
pub use heuristic_report::{Estimate, EstimateRow, HeuristicReport, UniformMeans};
pub use run::{Reply, Run};
pub use solver::SolverAudit;
pub use solver_report::{
    Breakdown, CounterExample, EndedRun, Failure, Mistake, SolverReport, Stop,
};
pub use transcript::Transcript;
