//! Reading a text that is one board, or that has boards among other output.

use super::cells::Cells;
use super::grids::Grid;
use super::lexer::Lexer;
use super::parser::Parser;
use super::piece::{Kind, Piece, Rest, Settings};
use crate::error::{Error, ParseError};
use crate::puzzle::{Board, Shape};
use crate::text::Spelling;

/// The shape that a goal's rows give it, once its tiles are known to be sound.
pub(crate) fn own_shape(line: &str) -> Result<Option<Shape>, ParseError> {
    let cells = Cells::read(line, None);
    match cells.to_board(None, &[]) {
        Ok(_) => cells.shape_of_rows(None),
        Err(ParseError::UnknownShape { cells: len @ 1.. }) if cells.rows.len() == 1 => {
            cells.tiles(len).map(|_| None)
        }
        Err(cause) => Err(cause),
    }
}

/// The good boards of this shape in a text, in any layout. All else is passed over.
pub(crate) fn boards_among<'a>(lines: impl Iterator<Item = &'a str>, shape: Shape) -> Vec<Board> {
    let settings = Settings { shape: Some(shape), ..Settings::default() };
    let mut lexer = Lexer::default();
    // What was read before an error still counts.
    _ = (1..).zip(lines).try_for_each(|(line, text)| lexer.push(line, text, &settings));
    _ = lexer.finish(&settings);
    lexer.pieces.retain(|piece| matches!(piece.kind, Kind::Line | Kind::Record));
    let in_grid = |pieces: &[Piece], grid: Grid| {
        let rows =
            grid.starts_with_rows(pieces, Rest::Nothing)?.then(|| &pieces[..grid.height()])?;
        Some((grid.board(rows)?, rows.len()))
    };
    let mut boards: Vec<Board> = Vec::new();
    let mut pieces = &lexer.pieces[..];
    while let Some(first) = pieces.first() {
        let found = first
            .cells
            .board(Some(shape))
            .map(|board| (board, 1))
            .or_else(|| in_grid(pieces, Grid::rows(shape)))
            .or_else(|| in_grid(pieces, Grid::column(shape)));
        boards.extend(found.map(|(board, _)| board));
        pieces = &pieces[found.map_or(1, |(_, lines)| lines)..];
    }
    boards
}

impl Board {
    /// Reads one board in any form that people type, with the spelling that they used.
    ///
    /// Without a `shape`, rows give it; twelve letters are 3x2x2, and 4, 9, 16 or more cells a square.
    /// `str::parse` is short for that.
    ///
    /// ```
    /// use slidebase::Board;
    ///
    /// let (board, _) = Board::read("2 11 0 1 9 7 6 8 5 4 3 10", Some("3x2x2".parse()?))?;
    /// assert_eq!(board, "bklaigfhedcj".parse()?);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// Why the text is not exactly one board.
    pub fn read(text: &str, shape: Option<Shape>) -> Result<(Self, Spelling), ParseError> {
        Self::read_with_blank(text, shape, None)
    }

    /// As [`Self::read`], with this text for the blank, as [`BoardReader::blank`](crate::BoardReader::blank) takes it.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_with_blank(
        text: &str,
        shape: Option<Shape>,
        blank: Option<&str>,
    ) -> Result<(Self, Spelling), ParseError> {
        let mut parser = Parser::without_heading(shape);
        parser.settings.blank = blank.map(String::from);
        parser.entries.ignores_labels = true;
        let read = (1..).zip(text.split('\n')).try_for_each(|(line, text)| parser.push(line, text));
        if let Err(Error::BadLine { cause, .. }) = read.and_then(|()| parser.finish()) {
            return Err(cause);
        }
        match &parser.entries.ready[..] {
            [entry] => entry.board().map(|board| (*board, entry.spelling())).map_err(Clone::clone),
            entries => Err(entries
                .first()
                .and_then(|entry| entry.board().err())
                .cloned()
                .unwrap_or(ParseError::NotOneBoard)),
        }
    }
}

impl std::str::FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Self::read(text, None)?.0)
    }
}
