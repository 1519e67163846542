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

    /// Words stand where a board should.
    #[error(
        "{text:?} is words, and no board; if it is a title, end it with a colon or start it with #"
    )]
    Words { text: String },

    /// What a program writes where it has no value stands where a board should.
    #[error(
        "{text:?} stands in the place of a board; put the board there, or start the line with #"
    )]
    NoValue { text: String },

    /// Directions stand where a board should.
    #[error("{text:?} is moves, and no board; give the board that they start from")]
    Moves { text: String },

    /// A title stands over no board.
    #[error("{text:?} has no board after it; add one, or remove the line")]
    LoneTitle { text: String },

    /// A header has its numbered columns out of order, or the goal before the board.
    #[error("the header's columns are not in the order in which they are read; put them in order")]
    HeaderOutOfOrder,

    /// The first line is a board, and also what a table's columns are called by default.
    #[error(
        "this line may be a header, and no board; if it is a board, put an empty line above it"
    )]
    MayBeHeader,

    /// A `#` may be the blank, or start a comment.
    #[error("cannot tell whether # is the blank or starts a comment; write the blank as 0")]
    HashSign,

    /// One board has a mark for the blank and tiles from 0, and another has not.
    #[error("one board counts its tiles from 0 and another from 1; check that each has one blank")]
    MixedNumbering,

    /// No key is known to hold the record's board, or an unknown one holds another board.
    #[error(
        "cannot tell which of the record's values to read, by {keys}; name a board `board` and its goal `goal`"
    )]
    UnknownKeys { keys: String },

    /// A record has a goal, other than the one that all boards are read for.
    #[error("the input has a goal of its own, which differs from the goal in use")]
    OwnGoal,

    /// Some tiles are letters and some are numbers.
    #[error("the board mixes letters and numbers; use one or the other")]
    MixedNames,

    /// No board has so many cells.
    #[error(
        "more than the limit of 100 cells; give each board its own line, or an empty line after"
    )]
    TooManyCells,

    /// The rows differ in length. Rows count from 1.
    #[error("row {row} has {actual} cells, but the board is {expected} wide; check that row")]
    RaggedRows { row: usize, expected: usize, actual: usize },

    /// One row is a cell short, and the board has no blank.
    #[error("row {row} is a cell short; if the blank is left out or left as spaces, write it as 0")]
    BlankLeftOut { row: usize },

    /// Of grids with nothing between them, one is a row short, and it cannot be told which.
    #[error(
        "this grid or one above it has lost a row, so the boards above may be misread; put an empty line between grids"
    )]
    LostRow,

    /// An empty line divides the first grid evenly, and no second grid shows whether it is meant.
    #[error("an empty line divides the grid, so it may be {layered} or {flat}; name its shape")]
    MayBeLayers { flat: Shape, layered: Shape },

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

    /// A board of an input of pairs stands alone.
    #[error("the board has no goal; put one after it, or under the key `goal`, `target` or `end`")]
    NoGoal,

    /// A goal of an input of pairs stands alone.
    #[error("the goal has no board before it; add one")]
    NoStart,

    /// Goals come before their boards, and no board follows this one.
    #[error(
        "no board follows this goal, as one follows the first, so the pairs above may be misread; write all in one order"
    )]
    UnusedGoal,

    /// Every line is a title.
    #[error("there are no boards, only words; write them as in \"4 1 8/7 3 6/0 5 2\"")]
    NoBoards,

    /// An item of a list is several boards.
    #[error("the record holds more than one board")]
    SeveralBoards,

    /// A quoted field does not end.
    #[error("a quote is never closed; close it or remove it")]
    OpenQuote,

    /// A list or an object does not end.
    #[error("a bracket is never closed, so the input may be cut short; close it or remove it")]
    OpenBracket,
}
