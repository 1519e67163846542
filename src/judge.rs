//! The verdict on one answer.

use crate::error::Result;
use crate::puzzle::{Board, Solution};
use crate::table::Table;
use crate::text::{Answer, Direction, Notation, Spelling};

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// The board has no such tile.
    NoSuchTile(u8),
    /// The move names the blank, which is no tile.
    TheBlank,
    /// The tile is not next to the blank.
    NotAdjacent(u8),
    /// The blank would leave the board this way.
    OffTheBoard(Direction),
}

/// What an [`Answer`] is worth. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line documents its fields")]
pub enum Verdict {
    /// It is a shortest answer, the right length, or rightly `unsolvable`.
    Optimal,
    /// It solves the board in `length` moves, and move `first_wasted` is the first that leads away.
    TooLong { length: usize, first_wasted: usize, shortest: Solution },
    /// The length that it `claims` is not that of the `shortest` answer.
    WrongLength { claims: i64, shortest: Solution },
    /// Move `number` is the first that cannot be made, on the board `before` it.
    IllegalMove { number: usize, before: Board, why: Illegal },
    /// Its `length` moves are legal, and `end` on a board that is not the goal.
    Unsorted { length: usize, end: Board },
    /// It says `unsolvable`, and there is a `shortest` answer.
    Solvable { shortest: Solution },
    /// It claims to solve a board that cannot be solved.
    Unsolvable,
    /// It has a `word` that is no move.
    Unreadable { word: String },
}

impl Table {
    /// Judges an answer to a board. Every shortest answer is [`Verdict::Optimal`].
    ///
    /// ```
    /// use slidebase::{Answer, Options, Puzzle, Table, Verdict};
    ///
    /// let table = Table::generate(&Puzzle::new("3x2".parse()?), &Options::default())?;
    /// let board = "1 2 3/4 0 5".parse()?;
    /// assert_eq!(table.judge(&board, &Answer::Tiles(vec![4]))?, Verdict::Optimal);
    /// let verdict = table.judge(&board, &Answer::Tiles(vec![3, 3, 4]))?;
    /// assert!(matches!(verdict, Verdict::TooLong { length: 3, first_wasted: 1, .. }));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn judge(&self, board: &Board, answer: &Answer) -> Result<Verdict> {
        Ok(match (answer, self.solve(board)?) {
            (Answer::Unreadable(word), _) => Verdict::Unreadable { word: word.clone() },
            (Answer::Unsolvable, None) => Verdict::Optimal,
            (_, None) => Verdict::Unsolvable,
            (Answer::Unsolvable, Some(shortest)) => Verdict::Solvable { shortest },
            (&Answer::Length(claims), Some(shortest)) if claims != shortest.len() as i64 => {
                Verdict::WrongLength { claims, shortest }
            }
            (Answer::Length(_), Some(_)) => Verdict::Optimal,
            (Answer::Tiles(tiles), Some(shortest)) => self.replay(tiles, slide, shortest)?,
            (Answer::Steps(steps), Some(shortest)) => self.replay(steps, step, shortest)?,
        })
    }

    fn replay<M: Copy>(
        &self,
        moves: &[M],
        make: fn(&Board, M) -> Result<Board, Illegal>,
        shortest: Solution,
    ) -> Result<Verdict> {
        let (length, optimum, mut board) = (moves.len(), shortest.len(), *shortest.start());
        let mut first_wasted: Option<usize> = None;
        for (number, &next) in (1..).zip(moves) {
            board = match make(&board, next) {
                Ok(after) => after,
                Err(why) => return Ok(Verdict::IllegalMove { number, before: board, why }),
            };
            if length > optimum && first_wasted.is_none() {
                let on_course = optimum.checked_sub(number).map(|left| left as u32);
                first_wasted = (self.distance(&board)? != on_course).then_some(number);
            }
        }
        Ok(match first_wasted {
            _ if board != *self.puzzle().goal() => Verdict::Unsorted { length, end: board },
            Some(first_wasted) => Verdict::TooLong { length, first_wasted, shortest },
            None => Verdict::Optimal,
        })
    }
}

fn slide(board: &Board, tile: u8) -> Result<Board, Illegal> {
    board.slide(tile).ok_or_else(|| match board.cell_of(tile) {
        None => Illegal::NoSuchTile(tile),
        Some(cell) if cell == board.blank_cell() => Illegal::TheBlank,
        Some(_) => Illegal::NotAdjacent(tile),
    })
}

fn step(board: &Board, way: Direction) -> Result<Board, Illegal> {
    let cell = way.step(board.shape(), board.blank_cell()).ok_or(Illegal::OffTheBoard(way))?;
    Ok(board.with_blank_at(cell))
}

impl Verdict {
    /// The verdict in one line, with moves and boards written as its reader writes them.
    pub fn describe(&self, notation: Notation, spelling: Spelling) -> String {
        let spelling = spelling.on_one_line();
        let example = |shortest: &Solution| {
            let mut moves = String::new();
            match notation.write(shortest, spelling, &mut moves) {
                _ if shortest.is_empty() => "the board is sorted already".to_owned(),
                Ok(()) => format!("a shortest answer is {moves}"),
                Err(_) => format!("a shortest answer is {shortest}"),
            }
        };
        match self {
            Self::Optimal => "optimal".to_owned(),
            Self::TooLong { length, first_wasted, shortest } => format!(
                "{length} moves, but the optimum is {}; move {first_wasted} is the first wasted; {}",
                shortest.len(),
                example(shortest)
            ),
            Self::WrongLength { claims, shortest } => {
                format!(
                    "length {claims}, but the optimum is {}; {}",
                    shortest.len(),
                    example(shortest)
                )
            }
            Self::IllegalMove { number, before, why } => {
                let why = match *why {
                    Illegal::NoSuchTile(tile) => {
                        format!("there is no tile {}", spelling.tile(tile))
                    }
                    Illegal::TheBlank => "it names the blank, not the tile that moves".to_owned(),
                    Illegal::NotAdjacent(tile) => {
                        format!("{} is not next to the blank", spelling.tile(tile))
                    }
                    Illegal::OffTheBoard(way) => format!("the blank cannot go {way}"),
                };
                format!("move {number} is illegal on {}: {why}", spelling.board(before))
            }
            Self::Unsorted { length: 0, .. } => {
                "no moves, so the board is left unsorted".to_owned()
            }
            Self::Unsorted { length, end } => {
                format!(
                    "the board is left unsorted, as {} after move {length}",
                    spelling.board(end)
                )
            }
            Self::Solvable { shortest } => {
                format!(
                    "called unsolvable, but the optimum is {}; {}",
                    shortest.len(),
                    example(shortest)
                )
            }
            Self::Unsolvable => {
                "the board is unsolvable, and the answer does not say so".to_owned()
            }
            Self::Unreadable { word } => format!("cannot read {word:?} as an answer"),
        }
    }
}
