//! The native part of the Python module. It takes boards as bytes, a cell each, with 0 as the blank.
//! The package beside it turns what users have into those.

mod audit;
mod convert;
mod engine;
mod executor;
mod handle;
mod numbering;
mod reports;
mod score;
mod supervise;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("VERDICT_SECONDS", slidebase::Solver::VERDICT_TIME.as_secs_f64())?;
    module.add_function(wrap_pyfunction!(convert::shape_of, module)?)?;
    module.add_class::<engine::Engine>()
}
