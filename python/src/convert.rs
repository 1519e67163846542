//! Boards, answers, names and errors, between the library and Python.

use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use slidebase::{Answer, Board, Error, Move, Notation, ParseError, Shape, Solution, Spelling};

/// How all text spells boards, since in Python the blank is 0 everywhere.
pub const SPELLING: Spelling = Spelling::Numbers;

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
        error => PyValueError::new_err(error.to_string()),
    }
}

/// The shape and the numbers of a board in any form that people type.
#[pyfunction]
pub fn read_board(text: &str, shape: Option<&str>) -> PyResult<(String, Vec<u8>)> {
    let shape: Option<Shape> = shape.map(str::parse).transpose().map_err(raise)?;
    let (board, _) = Board::read(text, shape).map_err(raise)?;
    Ok((board.shape().to_string(), board.numbers()))
}

pub fn boards(shape: Shape, numbers: &[u8]) -> slidebase::Result<Vec<Board>> {
    numbers.chunks(shape.cells()).map(|numbers| Board::from_numbers(shape, numbers)).collect()
}

pub fn numbers(boards: &[Board]) -> Vec<u8> {
    boards.iter().flat_map(Board::numbers).collect()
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
    pub fn new(solution: &Solution, notation: Notation) -> slidebase::Result<Self> {
        if notation == Notation::Tiles {
            return Ok(Self::Tiles(solution.moves().map(|step| step.number().into()).collect()));
        }
        let mut text = String::new();
        notation.write(solution, SPELLING, &mut text).map(|()| Self::Text(text))
    }
}

/// One move, likewise.
#[derive(IntoPyObject)]
pub enum OneMove {
    Tile(u8),
    Text(String),
}

impl OneMove {
    pub fn new(step: Move, notation: Notation) -> Self {
        match notation {
            Notation::Tiles => Self::Tile(step.number()),
            _ => Self::Text(notation.spell([step], SPELLING)),
        }
    }
}

/// `None` stands for no limit.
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

/// What someone says about a board.
#[derive(Clone, FromPyObject)]
pub enum Said {
    Text(String),
    Length(i64),
    /// The numbers of the tiles that move.
    Numbers(Vec<u8>),
}

impl Said {
    pub fn answer(&self, notation: Notation, shape: Shape) -> Answer {
        match self {
            Self::Text(text) => notation.read(text, shape, SPELLING),
            Self::Length(length) => Answer::Length(*length),
            Self::Numbers(numbers) => Answer::from_numbers(shape, numbers),
        }
    }
}
