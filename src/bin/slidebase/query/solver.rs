//! The choice of an oracle.

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SolverName {
    /// Walk the table, building it first if it is missing and has at most 12 cells
    Table,
    /// Search with IDA*, which needs no table
    Ida,
}
