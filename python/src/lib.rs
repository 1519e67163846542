//! The native part of the Python module. It takes boards as bytes, one per cell, with 0 as the
//! blank. The package beside it turns what users have into those.
//!
//! The package sees one class, in `engine.rs`. Its methods convert their arguments (`convert.rs`,
//! `numbering.rs`), call the library on a thread that Ctrl-C can cancel (`supervise.rs`), and
//! convert the results (`reports.rs`). The longer ones are in `batch.rs`, `rules.rs`, `audit.rs` and
//! `score.rs`.

mod audit;
mod batch;
mod convert;
mod engine;
mod executor;
mod handle;
mod numbering;
mod reports;
mod rules;
mod score;
mod supervise;

use pyo3::prelude::*;
use slidebase::{HeuristicAudit, Solver, SolverAudit};

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    // The library's defaults, for the package's signatures.
    module.add("VERDICT_SECONDS", Solver::VERDICT_TIME.as_secs_f64())?;
    module.add("AUDIT_COUNT", SolverAudit::DEFAULT_COUNT)?;
    module.add("TIMEOUT_SECONDS", SolverAudit::DEFAULT_TIMEOUT.as_secs_f64())?;
    module.add("SWEEP_BOARDS", SolverAudit::DEFAULT_SWEEP_BOARDS)?;
    module.add("SWEEP_SECONDS", SolverAudit::DEFAULT_SWEEP_TIME.as_secs_f64())?;
    module.add("GRADING_SWEEP_SECONDS", SolverAudit::GRADING_SWEEP_TIME.as_secs_f64())?;
    module.add("PER_DISTANCE", HeuristicAudit::DEFAULT_PER_DISTANCE)?;
    module.add_function(wrap_pyfunction!(convert::shape_of, module)?)?;
    module.add_function(wrap_pyfunction!(audit::charged_seconds, module)?)?;
    module.add_class::<engine::Engine>()
}
