//! The numbers by which Python knows the tiles.
//!
//! The library's *usual* numbers count from 1, with 0 as the blank. A goal may give the tiles other
//! numbers, and a board in text may count them from 0. A [`Numbering`] translates both ways.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use slidebase::{Answer, Board, Move, Shape, Spelling};

use crate::convert::raise;

/// The blank's number where 0 is a tile. Only a board that was given as text can be like that.
pub const OTHER_BLANK: u8 = u8::MAX;

pub struct Numbering {
    pub shape: Shape,
    pub spelling: Spelling,
    /// Python's number for each usual number.
    numbers: Vec<u8>,
    /// The usual number for each of Python's, or `u8::MAX` where no tile has it.
    usual_numbers: Box<[u8; 256]>,
    /// A bit of its own for each of Python's numbers, or none where no tile has it.
    bits: Box<[u128; 256]>,
}

impl Numbering {
    /// The numbers from 1, or the tiles' own names if `written` has any.
    pub fn new(shape: Shape, written: &Spelling) -> PyResult<Self> {
        let spelling = Spelling::Numbers.named_as(written);
        let mut numbers = vec![if spelling.has_tile_zero() { OTHER_BLANK } else { 0 }];
        for name in (0..shape.cells() as u8 - 1).map(|tile| spelling.tile(tile)) {
            let number = name.parse().ok().filter(|&number| number != OTHER_BLANK);
            numbers.push(number.ok_or_else(|| {
                PyValueError::new_err(format!(
                    "in Python a tile is a number up to 254, which {name:?} is not; number the goal's tiles"
                ))
            })?);
        }
        let mut usual_numbers = Box::new([u8::MAX; 256]);
        (0..).zip(&numbers).for_each(|(place, &number)| usual_numbers[usize::from(number)] = place);
        let bits = Box::new(usual_numbers.map(|usual| 1_u128.unbounded_shl(usual.into())));
        Ok(Self { shape, spelling, numbers, usual_numbers, bits })
    }

    /// The numbering in which the tiles count from 0.
    pub fn from_zero(shape: Shape) -> PyResult<Self> {
        let tiles: String = (0..shape.cells() - 1).map(|tile| format!("{tile} ")).collect();
        Self::new(shape, &Board::read(&(tiles + "_"), Some(shape)).map_err(raise)?.1)
    }

    /// Whether a number for each cell makes a board. It is several times quicker than making one.
    pub fn is_board(&self, numbers: &[u8]) -> bool {
        let seen = numbers.iter().fold(0, |seen, &number| seen | self.bits[usize::from(number)]);
        seen == (1 << self.numbers.len()) - 1
    }

    pub fn board(&self, numbers: &[u8]) -> slidebase::Result<Board> {
        let mut usual = [0; 128];
        let len = numbers.len().min(usual.len());
        for (usual, &number) in usual.iter_mut().zip(numbers) {
            *usual = self.usual_numbers[usize::from(number)];
        }
        Board::from_numbers(self.shape, &usual[..len])
    }

    /// The blank's cell, in the numbers of a board that is known to be good.
    pub fn blank_cell(&self, numbers: &[u8]) -> usize {
        // A search that stopped at the blank would take a branch that cannot be predicted.
        let blank = self.numbers[0];
        let cells = numbers.iter().zip(0..u8::MAX);
        cells
            .fold(0, |found, (&number, cell)| found | if number == blank { cell } else { 0 })
            .into()
    }

    pub fn numbers(&self, board: &Board) -> Vec<u8> {
        board.numbers().iter().map(|&usual| self.numbers[usize::from(usual)]).collect()
    }

    /// The number of the tile that moves.
    pub fn number(&self, step: Move) -> u8 {
        self.numbers[usize::from(step.number())]
    }

    /// The answer that slides the tiles with these numbers.
    pub fn answer(&self, numbers: &[u8]) -> Answer {
        let cells = self.shape.cells() as u8;
        let usual = |&number: &u8| match self.usual_numbers[usize::from(number)] {
            // No tile has this number. Own names go on past the last tile with 0, 1, 2 and so on,
            // so a verdict can still quote it.
            u8::MAX if self.spelling.has_own_names() => number.saturating_add(cells + 1),
            u8::MAX => number,
            place => place,
        };
        Answer::from_numbers(self.shape, &Vec::from_iter(numbers.iter().map(usual)))
    }
}
