//! The library's reports as dicts, which `slidebase/_reports.py` makes into its classes.
//!
//! Each has the `text` that the command prints and the `keys` of its JSON. An audit's attributes
//! are read from those keys, so its dict adds only what the JSON lacks. A board is bytes.

use pyo3::prelude::*;
use serde::Serialize;
use slidebase::Notation;

use crate::convert::{Bounds, Moves, OneMove, raise};
use crate::numbering::Numbering;

fn keys(py: Python<'_>, keys: impl Serialize) -> PyResult<Py<PyAny>> {
    Ok(pythonize::pythonize(py, &keys)?.unbind())
}

/// A review has attributes of its own, as Python gets moves as lists where the JSON has text.
#[derive(IntoPyObject)]
pub struct Review {
    text: String,
    keys: Py<PyAny>,
    bounds: Option<Bounds>,
    turns: Vec<Turn>,
    rest: Option<Moves>,
    detours: Vec<Detour>,
}

#[derive(IntoPyObject)]
struct Turn {
    #[pyo3(item("move"))]
    played: OneMove,
    distance: u32,
    wasted: bool,
    better: Option<OneMove>,
}

#[derive(IntoPyObject)]
struct Detour {
    first: usize,
    last: usize,
    shorter: Moves,
}

impl Review {
    pub fn new(
        py: Python<'_>,
        game: &slidebase::verify::Review,
        notation: Notation,
        numbering: &Numbering,
    ) -> PyResult<Self> {
        let moves = |solution| Moves::new(solution, notation, numbering).map_err(raise);
        let one = |step| OneMove::new(step, notation, numbering);
        let bounds = game.bounds.as_ref().map(|bounds| Bounds::new(bounds, notation, numbering));
        let turns = game.turns.iter().map(|turn| Turn {
            played: one(turn.played),
            distance: turn.distance,
            wasted: turn.is_wasted,
            better: turn.better.map(one),
        });
        let detours = game.detours.iter().map(|detour| {
            Ok(Detour { first: detour.first, last: detour.last, shorter: moves(&detour.shorter)? })
        });
        Ok(Self {
            text: game.to_text(notation, &numbering.spelling),
            keys: keys(py, game.keys(notation, &numbering.spelling))?,
            bounds: bounds.transpose().map_err(raise)?,
            turns: turns.collect(),
            rest: game.rest.as_ref().map(moves).transpose()?,
            detours: detours.collect::<PyResult<_>>()?,
        })
    }
}

#[derive(IntoPyObject)]
pub struct SolverReport {
    text: String,
    keys: Py<PyAny>,
    /// The goal's numbers. Beside the goal in `keys`, they say what each name in a board stands
    /// for.
    goal: Vec<u8>,
    csv: String,
    svg: String,
    failures: Vec<Vec<u8>>,
}

impl SolverReport {
    pub fn new(
        py: Python<'_>,
        report: &slidebase::verify::SolverReport,
        notation: Notation,
        numbering: &Numbering,
    ) -> PyResult<Self> {
        let as_keyword = |name: &str, value: &str| format!("{name}={value:?}");
        Ok(Self {
            text: report.to_text_naming(notation, &numbering.spelling, as_keyword),
            keys: keys(py, report.keys(notation, &numbering.spelling))?,
            goal: numbering.numbers(report.puzzle.goal()),
            csv: report.to_csv(&numbering.spelling),
            svg: report.to_svg(),
            failures: report.failed_boards().iter().map(|board| numbering.numbers(board)).collect(),
        })
    }
}

#[derive(IntoPyObject)]
pub struct HeuristicReport {
    text: String,
    keys: Py<PyAny>,
    /// As in [`SolverReport`].
    goal: Vec<u8>,
    csv: String,
    svg: String,
}

impl HeuristicReport {
    pub fn new(
        py: Python<'_>,
        report: &slidebase::verify::HeuristicReport,
        numbering: &Numbering,
    ) -> PyResult<Self> {
        Ok(Self {
            text: report.to_text(&numbering.spelling),
            keys: keys(py, report.keys(&numbering.spelling))?,
            goal: numbering.numbers(report.puzzle.goal()),
            csv: report.to_csv(),
            svg: report.to_svg(),
        })
    }
}

#[derive(IntoPyObject)]
pub struct Grades {
    text: String,
    /// A dict for each row.
    keys: Py<PyAny>,
    csv: String,
    svg: String,
}

impl Grades {
    pub fn new(py: Python<'_>, grades: &slidebase::Grades) -> PyResult<Self> {
        Ok(Self {
            text: grades.to_text(),
            keys: keys(py, grades.keys())?,
            csv: grades.to_csv(),
            svg: grades.to_svg(),
        })
    }
}
