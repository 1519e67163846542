//! Reading a board that was pasted.

use serde::Serialize;
use slidebase::error::ParseError;
use slidebase::text::{ReadOptions, Record};
use slidebase::{Board, BoardReader, Error, Shape};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;

/// The first board of a text, or why there is none.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Pasted {
    Board {
        shape: String,
        cells: Vec<u8>,
        /// The goal that the text gives it.
        #[serde(skip_serializing_if = "Option::is_none")]
        goal: Option<Vec<u8>>,
        others: usize,
    },
    NoBoard,
    Unreadable {
        word: String,
    },
    Repeated {
        tile: String,
        missing: String,
    },
    NoSuchTile {
        tile: String,
        missing: String,
    },
    UnevenRow {
        row: usize,
    },
    UnknownShape {
        cells: usize,
    },
    TooLarge,
    /// The text speaks of a goal, which cannot be read as the board's.
    OwnGoal,
    /// The tiles count from 0, or a goal names them. The page counts from 1, and would rename them.
    OwnNames,
    /// A rare cause, in the library's words.
    Other {
        cause: String,
    },
}

impl From<ParseError> for Pasted {
    fn from(error: ParseError) -> Self {
        match error {
            ParseError::NoBoards | ParseError::Words { .. } | ParseError::Missing => Self::NoBoard,
            ParseError::Unreadable { word } => Self::Unreadable { word },
            ParseError::Repeated { tile, missing } => Self::Repeated { tile, missing },
            ParseError::NoSuchTile { tile, missing, .. }
            | ParseError::OtherTileRemoved { tile, missing, .. } => {
                Self::NoSuchTile { tile, missing }
            }
            ParseError::RaggedRows { row, .. } | ParseError::BlankLeftOut { row } => {
                Self::UnevenRow { row }
            }
            ParseError::UnknownShape { cells } => Self::UnknownShape { cells },
            ParseError::TooManyCells => Self::TooLarge,
            ParseError::OwnGoal
            | ParseError::GoalInText
            | ParseError::SecondBoard { .. }
            | ParseError::NoGoal
            | ParseError::BadGoal(_) => Self::OwnGoal,
            cause => Self::Other { cause: cause.to_string() },
        }
    }
}

/// Reads any text that the command reads. It has the `chosen` shape if it fits, and else its own.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str, chosen: &str) -> Result<Ts<Pasted>> {
    let pasted = match (boards(text, Some(chosen.parse()?)), boards(text, None)) {
        (Ok(boards), _) | (_, Ok(boards)) => match &boards[..] {
            [(board, goal), others @ ..] => Pasted::Board {
                shape: board.shape().to_string(),
                cells: board.numbers(),
                goal: goal.as_ref().map(Board::numbers),
                others: others.len(),
            },
            [] => Pasted::NoBoard,
        },
        // A list that fills the chosen shape has some other fault than the lack of its own.
        (Err(fault), Err(Pasted::UnknownShape { .. }))
            if !matches!(fault, Pasted::Other { .. }) =>
        {
            fault
        }
        (_, Err(fault)) => fault,
    };
    Ok(pasted.into_ts()?)
}

/// Every board of a text with any goal of its own, or why they cannot be read.
type Reading = std::result::Result<Vec<(Board, Option<Board>)>, Pasted>;

/// Reads a text as the command does, with `--pairs` if it names a goal.
fn boards(text: &str, shape: Option<Shape>) -> Reading {
    let plain = read(text, ReadOptions { shape, ..ReadOptions::default() });
    let paired = read(text, ReadOptions { shape, pairs: true, ..ReadOptions::default() });
    match (&plain, &paired) {
        (Err(Pasted::OwnGoal), _) => paired,
        // The plain reading passes over a field with the usual goal, which may not be the page's.
        (Ok(boards), Ok(pairs)) if boards.len() == pairs.len() => paired,
        _ => plain,
    }
}

/// One bad board leaves the reading of the others in doubt.
fn read(text: &str, options: ReadOptions) -> Reading {
    let batches: slidebase::Result<Vec<Vec<Record>>> =
        BoardReader::with_options(text.as_bytes(), options).collect();
    let records = match batches {
        Ok(batches) => batches.concat(),
        Err(Error::BadLine { cause, .. }) => return Err(cause.into()),
        Err(error) => return Err(Pasted::Other { cause: error.to_string() }),
    };
    let board = |record: &Record| match record.board() {
        Ok(_) if record.spelling().has_own_names() => Err(Pasted::OwnNames),
        Ok(board) => Ok((*board, record.goal().copied())),
        Err(cause) => Err(cause.clone().into()),
    };
    records.iter().map(board).collect()
}
