//! What the oracle says of each entry.

use anyhow::Result;
use slidebase::{Board, Entry, Oracle, Solution};

pub enum Outcome {
    Invalid,
    Unsolvable,
    Solved(Solution),
}

impl Outcome {
    /// The outcome of each entry. Only bad boards go without an oracle.
    pub fn of_each(entries: &[Entry], oracle: Option<&dyn Oracle>) -> Result<Vec<Self>> {
        let boards: Vec<Board> =
            entries.iter().filter_map(|entry| entry.board().ok().copied()).collect();
        let solutions = oracle.map(|oracle| oracle.solve_batch(&boards)).transpose()?;
        let mut solutions = solutions.unwrap_or_default().into_iter();
        let outcome = |entry: &Entry| match entry.board().ok().and_then(|_| solutions.next()) {
            None => Self::Invalid,
            Some(solution) => solution.map_or(Self::Unsolvable, Self::Solved),
        };
        Ok(entries.iter().map(outcome).collect())
    }

    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Solved(_) => "solved",
        }
    }
}
