//! Why some text is no board.

use crate::puzzle::Shape;

/// Why some text is no board, or no list of boards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents its fields")]
pub enum ParseError {
    /// A word is neither tiles nor a mark for the blank.
    #[error("cannot read {word:?}; write letters or numbers, with spaces or commas between")]
    Unreadable { word: String },

    /// Some tiles are letters and some are numbers.
    #[error("the board mixes letters and numbers; use one or the other")]
    MixedNames,

    /// No board has so many cells.
    #[error(
        "more than the limit of 100 cells; give each board its own line, or an empty line after"
    )]
    TooManyCells,

    /// The rows differ in length.
    #[error("a row has {actual} cells, but the others have {expected}; check that row")]
    RaggedRows { expected: usize, actual: usize },

    /// The layers differ in height.
    #[error("the layers differ in their number of rows; check where // stands")]
    RaggedLayers,

    /// One row of cells could fill several shapes, or none.
    #[error("cannot tell the shape of {cells} cells; split the rows with /")]
    UnknownShape { cells: usize },

    /// There are too many cells for the shape, or too few.
    #[error("a {shape} board has {} cells, not {cells}", shape.cells())]
    WrongSize { shape: Shape, cells: usize },

    /// Rows, a size line or a goal have another shape than the one already fixed.
    #[error("this is {actual}, but the shape is {expected}; keep to one shape")]
    WrongShape { expected: Shape, actual: Shape },

    /// A tile is past the last one.
    #[error("there is no tile {tile} on a board of {cells} cells; {missing} is missing")]
    NoSuchTile { tile: String, cells: usize, missing: String },

    /// A tile, or the blank, is there twice.
    #[error("{tile} is there twice, and {missing} is missing")]
    Repeated { tile: String, missing: String },

    /// The text was to hold one board.
    #[error("expected one board, such as BKLAIGFHEDCJ or \"4 1 8/7 3 6/0 5 2\"")]
    NotOneBoard,

    /// The count at the head of the input is not the number of boards in it.
    #[error("the count says {expected}, but the boards number {actual}; correct it or remove it")]
    WrongCount { expected: u64, actual: u64 },

    /// A line is past [`BoardReader`](crate::BoardReader)'s limit.
    #[error("longer than the limit of {limit} bytes; give each board its own line")]
    LineTooLong { limit: usize },

    /// The input begins with a board that is too large.
    #[error("the board is past the limit of 100 cells")]
    BoxTooLarge,

    /// A row has nothing in the columns that were to hold its board.
    #[error("the row has {fields} fields, and no board in those that were named")]
    #[non_exhaustive]
    NoSuchColumns { fields: usize },

    /// The last board of an input of pairs stands alone.
    #[error("the board has no goal after it; add one")]
    NoGoal,

    /// Every line is a title.
    #[error("there are no boards, only words; write them as in \"4 1 8/7 3 6/0 5 2\"")]
    NoBoards,

    /// A record has a goal, or another board, beside its board.
    #[error("the record holds more than one board")]
    SeveralBoards,

    /// A quoted field does not end.
    #[error("a quote is never closed; close it or remove it")]
    OpenQuote,
}
