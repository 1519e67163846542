//! The problems that judges set on these puzzles.

use std::str::FromStr;

use super::Accept;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Puzzle, Shape, Solution};
use crate::text::{Notation, Spelling};

/// One judge's problem: its puzzle, the forms of its files, and what it accepts. It parses from its name.
///
/// ```
/// let problem: slidebase::Problem = "poj1077".parse()?;
/// assert_eq!(problem.input(&["123456708".parse()?]), "1 2 3 4 5 6 7 x 8\n");
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Its judge and number, as in `uva10073`.
    pub name: &'static str,
    /// The box. The goal has the blank last.
    pub shape: Shape,
    /// How its input writes boards.
    pub spelling: Spelling,
    /// How its output writes moves.
    pub notation: Notation,
    /// The answers that it takes.
    pub accept: Accept,
    /// The answer to an unsolvable board, if it sets any.
    pub unsolvable: Option<&'static str>,
    /// The greatest distance that it sets, if it says.
    pub farthest: Option<u32>,
    /// Whether a file has a count and so many boards, rather than one board.
    pub has_count: bool,
    /// Whether each answer has the heading `Permutation #k`.
    pub has_headings: bool,
    /// Whether empty lines stand between its boards, and between its answers.
    pub(super) is_spaced: bool,
    /// Whether the blank is `x`, and moves are in small letters.
    is_lower_case: bool,
}

const UVA_652: Problem = Problem {
    name: "uva652",
    shape: Shape::square(3),
    spelling: Spelling::Numbers,
    notation: Notation::Blank,
    accept: Accept::ANY,
    unsolvable: Some("unsolvable"),
    farthest: None,
    has_count: true,
    has_headings: false,
    is_spaced: true,
    is_lower_case: true,
};

impl Problem {
    /// The problems that have a name.
    pub const ALL: &[Self] = &[
        Self {
            name: "uva10073",
            shape: Shape::UVA,
            spelling: Spelling::Letters,
            notation: Notation::Tiles,
            accept: Accept::SHORTEST,
            unsolvable: None,
            has_headings: true,
            is_spaced: false,
            is_lower_case: false,
            ..UVA_652
        },
        UVA_652,
        Self {
            name: "uva10181",
            shape: Shape::square(4),
            spelling: Spelling::Grid,
            accept: Accept::moves(50),
            unsolvable: Some("This puzzle is not solvable."),
            farthest: Some(44),
            is_spaced: false,
            is_lower_case: false,
            ..UVA_652
        },
        Self { name: "poj1077", has_count: false, is_spaced: false, ..UVA_652 },
    ];

    /// Its puzzle.
    pub fn puzzle(&self) -> Puzzle {
        Puzzle::new(self.shape)
    }

    /// A whole input file.
    pub fn input(&self, boards: &[Board]) -> String {
        self.heading(boards.len())
            + &boards.iter().map(|board| self.case(board)).collect::<String>()
    }

    /// The start of an input file with so many boards.
    pub fn heading(&self, count: usize) -> String {
        if self.has_count { format!("{count}\n") } else { String::new() }
    }

    /// One board of an input file.
    pub fn case(&self, board: &Board) -> String {
        let text = if self.is_lower_case {
            self.spelling.board_with_blank(board, "x")
        } else {
            self.spelling.board(board)
        };
        format!("{}{text}\n", if self.is_spaced { "\n" } else { "" })
    }

    /// What stands before the answer to a case, counted from 1, other than a heading.
    pub fn before_answer(&self, case: usize) -> &'static str {
        if self.is_spaced && case > 1 { "\n" } else { "" }
    }

    /// The answer to a board, or to an unsolvable one, with no line end.
    pub fn answer(&self, solution: Option<&Solution>) -> String {
        match solution.map(|solution| self.notation.spell(solution.moves(), self.spelling)) {
            Some(moves) if self.is_lower_case => moves.to_lowercase(),
            Some(moves) => moves,
            None => self.unsolvable.unwrap_or("unsolvable").to_owned(),
        }
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name: String = text.to_lowercase().matches(char::is_alphanumeric).collect();
        let problem = Self::ALL.iter().find(|problem| problem.name == name);
        problem
            .copied()
            .ok_or(Error::BadChoice { expected: "uva10073, uva652, uva10181 or poj1077" })
    }
}
