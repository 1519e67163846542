//! The third stage: what a line holds.

use super::cells::Cells;
use super::prose;
use super::words::{Gap, Word, words};
use crate::error::ParseError;
use crate::puzzle::{MAX_CELLS, Shape};
use crate::text::{Spelling, excerpt};

#[derive(Clone, Debug)]
pub(super) enum Content {
    Empty,
    /// A row, or a whole board.
    Cells(Cells),
    /// What stood before the cells on their line.
    Label(String),
    Title(String),
    Bad(ParseError, Spelling),
}

impl Content {
    /// Gives `take` what a line holds, in order. `in_pairs` says that it may hold two boards.
    #[inline]
    pub(super) fn read(
        text: &str,
        shape: Option<Shape>,
        in_pairs: bool,
        take: &mut impl FnMut(Self),
    ) {
        let read = Cells::read(text);
        let is_several = |cells: &Cells| shape.is_some_and(|shape| cells.len() > shape.cells());
        match read {
            Ok(cells) if cells.is_empty() => take(Self::Empty),
            Ok(cells) if !cells.may_be_prose() && !is_several(&cells) => take(Self::Cells(cells)),
            _ => Self::read_unusual(prose::before_comment(text), shape, in_pairs, take),
        }
    }

    #[cold]
    fn read_unusual(
        mut text: &str,
        shape: Option<Shape>,
        in_pairs: bool,
        take: &mut impl FnMut(Self),
    ) {
        if let Some((label, rest)) = prose::split_label(text)
            && (Cells::read(text).is_err() || prose::is_capitalised(label))
        {
            take(Self::Label(label.trim().to_owned()));
            text = rest;
        }
        if (in_pairs || text.trim_start().starts_with('['))
            && let Some(boards) = several_boards(text, shape)
        {
            return boards.into_iter().for_each(|board| {
                take(board.map_or_else(|cause| Self::bad(cause, text), Self::Cells))
            });
        }
        // Some words are made of tiles: `Goal`, `game 2`, `NaN`.
        let is_tiles = |cells: &Cells| {
            let is_words =
                prose::is_capitalised(text) || cells.is_mixed() && !prose::is_lone_word(text);
            !(prose::is_no_value(text) || is_words && prose::is_title(text))
        };
        take(match Cells::read(text) {
            Ok(cells) if is_tiles(&cells) || cells.is_board(shape) => Self::Cells(cells),
            Err(cause @ (ParseError::RaggedRows { .. } | ParseError::RaggedLayers))
                if !prose::is_capitalised(text) && !prose::is_no_value(text) =>
            {
                Self::bad(cause, text)
            }
            _ if prose::is_title(text) => Self::Title(text.trim().to_owned()),
            Err(cause) if !prose::is_no_value(text) => Self::bad(cause, text),
            _ => Self::unreadable(text),
        });
    }

    pub(super) fn unreadable(text: &str) -> Self {
        Self::bad(ParseError::Unreadable { word: excerpt(text.trim()) }, text)
    }

    pub(super) fn bad(cause: ParseError, text: &str) -> Self {
        let has_digits = text.contains(|c: char| c.is_ascii_digit());
        Self::Bad(cause, if has_digits { Spelling::Rows } else { Spelling::Letters })
    }
}

/// The line cut into equal parts that are boards. If brackets show the cuts, some may be damaged.
fn several_boards(text: &str, shape: Option<Shape>) -> Option<Vec<Result<Cells, ParseError>>> {
    let all: Vec<Word<'_>> = words(text).collect();
    let mut sizes =
        (1..=MAX_CELLS).rev().filter(|&size| size < all.len() && all.len().is_multiple_of(size));
    sizes.find_map(|size| {
        let parts: Vec<Result<Cells, ParseError>> = all.chunks(size).map(Cells::of_words).collect();
        let boards = parts.iter().flatten().filter(|part| part.is_board(shape)).count();
        let has_marked_cuts = all.iter().step_by(size).skip(1).all(|word| word.gap > Gap::Cell);
        (boards == parts.len() || boards > 0 && has_marked_cuts).then_some(parts)
    })
}
