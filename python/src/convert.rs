//! Converting boards, answers, names and errors between the library and Python.

use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use slidebase::error::ParseError;
use slidebase::text::ReadOptions;
use slidebase::{Answer, Board, Error, Goal, Move, Notation, Shape, Solution, Spelling};

use crate::numbering::Numbering;

/// The one place where the library's errors become exceptions.
pub fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        error @ Error::TimedOut { .. } => PyTimeoutError::new_err(error.to_string()),
        error @ Error::NotEnoughMemory { .. } => PyMemoryError::new_err(error.to_string()),
        error @ Error::Damaged { path: Some(_), .. } => {
            PyOSError::new_err(format!("{error}; delete it, and it is built again"))
        }
        error @ (Error::Io { .. }
        | Error::System { .. }
        | Error::Missing { .. }
        | Error::NewerFormat { .. }
        | Error::NotEnoughDisk { .. }) => PyOSError::new_err(error.with_cause()),
        error @ (Error::Damaged { .. }
        | Error::IncompleteSearch { .. }
        | Error::BadTask
        | Error::OracleBeaten { .. }
        | Error::Aborted { .. }
        | Error::Cancelled) => PyRuntimeError::new_err(error.to_string()),
        error @ Error::Parse(ParseError::UnknownShape { .. }) => {
            PyValueError::new_err(format!("{error}, or give shape="))
        }
        error @ Error::Parse(ParseError::OtherTileRemoved { .. }) => {
            PyValueError::new_err(format!("{error}; give the solved board as goal="))
        }
        error => PyValueError::new_err(error.to_string()),
    }
}

pub fn goal(text: &str) -> PyResult<Goal> {
    text.parse().map_err(|cause| PyValueError::new_err(format!("cannot use the goal: {cause}")))
}

/// A board for this goal, in any form that people type.
pub fn read_board(text: &str, shape: Option<Shape>, goal: &Goal) -> PyResult<(Board, Spelling)> {
    let options = ReadOptions { shape, goal: Some(goal.clone()), ..ReadOptions::default() };
    Board::read_with(text, options).map_err(raise)
}

/// The shape of a board in text.
#[pyfunction]
pub fn shape_of(board: &str, goal: &str) -> PyResult<String> {
    Ok(read_board(board, None, &self::goal(goal)?)?.0.shape().to_string())
}

pub fn notation(name: &str, shape: Shape) -> PyResult<Notation> {
    let notation: Notation =
        name.parse().map_err(|cause| PyValueError::new_err(format!("{cause}, not {name:?}")))?;
    notation.check(shape).map(|()| notation).map_err(raise)
}

/// Moves as Python gets them: a list of the tiles' numbers, or text in any other notation.
#[derive(IntoPyObject)]
pub enum Moves {
    // A list of `u8` would become `bytes`.
    Tiles(Vec<u16>),
    Text(String),
}

impl Moves {
    pub fn new(
        solution: &Solution,
        notation: Notation,
        numbering: &Numbering,
    ) -> slidebase::Result<Self> {
        if notation == Notation::Tiles {
            return Ok(Self::Tiles(
                solution.moves().map(|step| numbering.number(step).into()).collect(),
            ));
        }
        let mut text = String::new();
        notation.write(solution, &numbering.spelling, &mut text).map(|()| Self::Text(text))
    }
}

/// One move as Python gets it: the tile's number, or text in any other notation.
#[derive(IntoPyObject)]
pub enum OneMove {
    Tile(u8),
    Text(String),
}

impl OneMove {
    pub fn new(step: Move, notation: Notation, numbering: &Numbering) -> Self {
        match notation {
            Notation::Tiles => Self::Tile(numbering.number(step)),
            _ => Self::Text(notation.spell([step], &numbering.spelling)),
        }
    }
}

/// The fields of the package's class `Bounds`.
#[derive(IntoPyObject)]
pub struct Bounds {
    lower: u32,
    upper: u32,
    moves: Moves,
}

impl Bounds {
    pub fn new(
        bounds: &slidebase::solver::Bounds,
        notation: Notation,
        numbering: &Numbering,
    ) -> slidebase::Result<Self> {
        let moves = Moves::new(bounds.answer(), notation, numbering)?;
        Ok(Self { lower: bounds.lower(), upper: bounds.upper(), moves })
    }
}

/// A time in seconds, where `None` stands for no limit.
pub fn duration(seconds: Option<f64>) -> PyResult<Duration> {
    match seconds {
        Some(seconds) if seconds.is_nan() || seconds <= 0.0 => {
            Err(PyValueError::new_err("a time must be above 0 seconds"))
        }
        _ => Ok(seconds
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .unwrap_or(Duration::MAX)),
    }
}

/// An answer as the package's `_answers.py` hands it over.
#[derive(Clone, FromPyObject)]
pub enum RawAnswer {
    Text(String),
    Length(i64),
    /// The numbers of the tiles that move.
    Numbers(Vec<u8>),
    /// The text to quote of a value that is no answer, in a tuple of its own.
    Unreadable((String,)),
}

impl RawAnswer {
    pub fn answer(&self, notation: Notation, numbering: &Numbering) -> Answer {
        match self {
            Self::Text(text) => notation.read(text, numbering.shape, &numbering.spelling),
            Self::Length(length) => Answer::Length(*length),
            Self::Numbers(numbers) => numbering.answer(numbers),
            Self::Unreadable((quote,)) => Answer::Unreadable(quote.clone()),
        }
    }
}
