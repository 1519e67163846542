//! From a record's cells to its shape and its tiles.

use super::cell::Cell;
use super::cells::Cells;
use crate::error::ParseError;
use crate::puzzle::{Board, MAX_CELLS, Shape};
use crate::text::Spelling;

/// The number of a board's first tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbering {
    FromOne,
    /// A mark is the blank, so 0 is a tile.
    FromZero,
}

impl Cells {
    pub(super) fn is_board(&self, known: Option<Shape>) -> bool {
        self.board(known).is_some()
    }

    /// Its board, if it is a good one by itself.
    pub(super) fn board(&self, known: Option<Shape>) -> Option<Board> {
        self.to_board(known, &[]).ok().map(|(board, _)| board)
    }

    /// `sizes` are those that the text around it names.
    pub(super) fn to_board(
        &self,
        known: Option<Shape>,
        sizes: &[Shape],
    ) -> Result<(Board, Numbering), ParseError> {
        match &self.fault {
            Some(fault) => return Err(fault.clone()),
            None if self.len() > MAX_CELLS => return Err(ParseError::TooManyCells),
            None => {}
        }
        let shape = match self.shape_of_rows(known)? {
            Some(own) => self.choose_for_rows(own, known, sizes)?,
            None => self.choose_for_list(known, sizes)?,
        };
        let (tiles, numbering) = self.tiles(shape.cells())?;
        let is_shape_guessed = known.is_none() && self.rows.len() == 1;
        if numbering == Numbering::FromZero && self.may_have_bullet && is_shape_guessed {
            // Without the mark, it is a board with one cell fewer.
            return Err(ParseError::UnknownShape { cells: self.len() });
        }
        Ok((Board::from_permutation(shape, tiles), numbering))
    }

    pub(super) fn spelling(&self) -> Spelling {
        if self.has_letters() && !self.has_numbers() { Spelling::Letters } else { Spelling::Rows }
    }

    /// Whether three quarters of it are distinct tiles of a board of its size, as in a damaged board.
    pub(super) fn resembles_board(&self) -> bool {
        let len = self.len().min(MAX_CELLS);
        let mut numbers = self.numbers(len, self.iter());
        numbers.retain(|&number| number <= len);
        numbers.sort_unstable();
        numbers.dedup();
        len >= 4 && 4 * numbers.len() >= 3 * len
    }

    /// The shape that its rows give, unless it is one row.
    pub(super) fn shape_of_rows(&self, known: Option<Shape>) -> Result<Option<Shape>, ParseError> {
        if self.rows.len() < 2 {
            return Ok(None);
        }
        let lens = || self.rows.iter().map(|row| row.cells.len());
        let votes = |len: &usize| {
            let is_known = known.is_some_and(|shape| shape.width() == *len);
            let is_mean = len * self.rows.len() == self.len();
            (is_known, lens().filter(|other| other == len).count(), is_mean, *len)
        };
        let width = lens().max_by_key(votes).unwrap_or(0);
        // An empty field in several rows is mere padding.
        let may_fill = self.rows.iter().filter(|row| row.empty_field.is_some()).count() == 1;
        for (place, row) in self.rows.iter().enumerate() {
            let actual = row.cells.len();
            if actual != width && !(may_fill && row.fits(width)) {
                return Err(match actual + 1 == width && !self.iter().any(Cell::is_blank) {
                    true => ParseError::BlankLeftOut { row: place + 1 },
                    false => ParseError::RaggedRows { row: place + 1, expected: width, actual },
                });
            }
        }
        let layers = self.layer_breaks + 1;
        let shape = Shape::new(width, self.rows.len() / layers, layers);
        shape.map(Some).map_err(|_| ParseError::UnknownShape { cells: self.len() })
    }

    fn choose_for_rows(
        &self,
        own: Shape,
        known: Option<Shape>,
        sizes: &[Shape],
    ) -> Result<Shape, ParseError> {
        // The layers of a box may be stacked as rows, or each be one row.
        let is_stacked = |shape: &Shape| {
            let widths = [shape.width(), shape.cells() / shape.depth()];
            own.depth() == 1 && own.cells() == shape.cells() && widths.contains(&own.width())
        };
        match known {
            None => Ok(sizes.iter().copied().find(is_stacked).unwrap_or(own)),
            Some(shape) if shape == own || is_stacked(&shape) => Ok(shape),
            Some(expected)
                if own.cells() == expected.cells() || self.tiles(own.cells()).is_ok() =>
            {
                Err(ParseError::WrongShape { expected, actual: own })
            }
            Some(shape) => Err(ParseError::WrongSize { shape, cells: own.cells() }),
        }
    }

    fn choose_for_list(&self, known: Option<Shape>, sizes: &[Shape]) -> Result<Shape, ParseError> {
        let cells = self.len();
        let named: Vec<Shape> =
            sizes.iter().copied().filter(|size| self.fits(size.cells())).collect();
        let side = (cells + 1).isqrt();
        match (known, &named[..]) {
            (Some(expected), &[actual, ..]) if !named.contains(&expected) => {
                Err(ParseError::WrongShape { expected, actual })
            }
            (Some(shape), _) if self.fits(shape.cells()) => Ok(shape),
            (Some(shape), _) => Err(ParseError::WrongSize { shape, cells }),
            (None, &[only]) => Ok(only),
            (None, []) if cells >= 4 && self.fits(side * side) => {
                Ok(Shape::from_sides([side, side, 1]))
            }
            (None, []) if cells == 12 && self.has_letters() => Ok(Shape::UVA),
            (None, _) => Err(ParseError::UnknownShape { cells }),
        }
    }

    /// The blank is a mark, else 0, else the highest tile.
    pub(super) fn tiles(&self, cells: usize) -> Result<([u8; MAX_CELLS], Numbering), ParseError> {
        let mut filled: Vec<Cell> = Vec::with_capacity(cells);
        for row in &self.rows {
            let start = filled.len();
            filled.extend(&row.cells);
            if let Some(place) = row.empty_field.filter(|_| self.len() + 1 == cells) {
                filled.insert((start + place).min(filled.len()), Cell::ZERO);
            }
        }
        let numbers = self.numbers(cells, filled.iter().copied());
        if let Some(tiles) = permutation(&numbers) {
            return Ok((tiles, Numbering::FromOne));
        }
        let shifted = filled.iter().zip(&numbers).map(|(&cell, &number)| match cell {
            Cell::Mark | Cell::X => 0,
            _ => number + 1,
        });
        let has_mark = filled.iter().any(|cell| matches!(*cell, Cell::Mark | Cell::X));
        match permutation(&shifted.collect::<Vec<usize>>()) {
            Some(tiles) if has_mark && filled.contains(&Cell::ZERO) => {
                Ok((tiles, Numbering::FromZero))
            }
            _ => Err(self.why_no_permutation(&numbers)),
        }
    }

    /// Each cell's number, with 0 for the blank. Among numbers, letters go on from 10.
    fn numbers(&self, len: usize, cells: impl Iterator<Item = Cell>) -> Vec<usize> {
        let is_hexadecimal = self.has_numbers();
        let is_x_a_tile = len > 24 && self.has_letters() && !is_hexadecimal;
        let number = |cell: Cell| match cell {
            Cell::Mark => 0,
            Cell::X if !is_x_a_tile => 0,
            Cell::Letter(letter) if is_hexadecimal => usize::from(letter) + 9,
            Cell::Letter(number) | Cell::Number(number) => number.into(),
            Cell::Unreadable => usize::from(u16::MAX),
        };
        cells.map(number).collect()
    }

    fn why_no_permutation(&self, numbers: &[usize]) -> ParseError {
        let cells = numbers.len();
        let has_letters = self.has_letters();
        if has_letters && self.has_numbers() {
            return ParseError::MixedNames;
        }
        let name = |number: usize| match number {
            0 => "the blank".to_owned(),
            _ if has_letters => Spelling::Letters.tile(number as u8 - 1),
            _ => number.to_string(),
        };
        let last = if has_letters { cells } else { 0 };
        let missing = name((1..cells).find(|number| !numbers.contains(number)).unwrap_or(last));
        let highest = cells - usize::from(numbers.contains(&0));
        if let Some(&number) = numbers.iter().find(|&&number| number > highest) {
            return ParseError::NoSuchTile { tile: name(number), cells, missing };
        }
        let repeated = (1..cells).find(|&at| numbers[..at].contains(&numbers[at]));
        ParseError::Repeated { tile: name(numbers[repeated.unwrap_or(0)]), missing }
    }
}

/// The tiles, counted from 0, if each number is there once. The blank is 0 or the highest.
fn permutation(numbers: &[usize]) -> Option<[u8; MAX_CELLS]> {
    let mut tiles = [0; MAX_CELLS];
    let mut is_seen = [false; MAX_CELLS];
    for (cell, number) in numbers.iter().enumerate() {
        let tile = number.checked_sub(1).unwrap_or(numbers.len() - 1);
        if tile >= numbers.len() || std::mem::replace(is_seen.get_mut(tile)?, true) {
            return None;
        }
        *tiles.get_mut(cell)? = tile as u8;
    }
    Some(tiles)
}

/// The board whose list gives the cell of each tile, the blank's first.
pub(super) fn by_places(list: &Board, cells: &Cells) -> Board {
    let shape = list.shape();
    // The first cell is 0 in a list that has one, and else 1.
    let shift = usize::from(cells.iter().any(Cell::is_blank));
    let mut tiles = [0; MAX_CELLS];
    for (number, &place) in (0..).zip(list.tiles()) {
        tiles[(usize::from(place) + shift) % shape.cells()] = shape.tile_numbered(number);
    }
    Board::from_permutation(shape, tiles)
}
