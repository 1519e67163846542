//! From a record's cells to its shape and its tiles.

use super::cells::{Cells, LETTER, X};
use crate::error::ParseError;
use crate::puzzle::{Board, MAX_CELLS, Shape};
use crate::text::Spelling;

impl Cells {
    pub(super) fn is_board(&self, known: Option<Shape>) -> bool {
        self.to_board(known, &[], false).is_ok()
    }

    /// `sizes` are those that the text around it names. `by_places` reads each tile's cell.
    pub(super) fn to_board(
        &self,
        known: Option<Shape>,
        sizes: &[Shape],
        by_places: bool,
    ) -> Result<Board, ParseError> {
        match &self.fault {
            Some(fault) => return Err(fault.clone()),
            None if self.len() > MAX_CELLS => return Err(ParseError::TooManyCells),
            None => {}
        }
        let shape = self.shape(known, sizes)?;
        let mut tiles = self.tiles(shape.cells())?;
        if by_places {
            // The first cell is 0 in a list that has one, and else 1.
            let (list, shift) = (tiles, usize::from(self.values.contains(&0)));
            for (number, &place) in (0..).zip(&list[..shape.cells()]) {
                tiles[(usize::from(place) + shift) % shape.cells()] = shape.tile_numbered(number);
            }
        }
        Ok(Board::from_permutation(shape, tiles))
    }

    pub(super) fn spelling(&self) -> Spelling {
        if self.has_letters() && !self.has_numbers() { Spelling::Letters } else { Spelling::Rows }
    }

    /// The shape that the rows give, if there are rows.
    pub(super) fn own_shape(&self) -> Option<Shape> {
        let layers = self.layers.max(1);
        Shape::new(self.width, self.rows / layers, layers).ok().filter(|_| self.rows > 1)
    }

    fn shape(&self, known: Option<Shape>, sizes: &[Shape]) -> Result<Shape, ParseError> {
        let (cells, mut named) = (self.len(), sizes.iter().filter(|size| self.fits(size.cells())));
        let own = self.own_shape().or_else(|| named.next().copied());
        let side = (cells + 1).isqrt();
        match (known, own) {
            (None, Some(own)) if named.any(|&other| other != own) => {
                Err(ParseError::UnknownShape { cells })
            }
            // The layers of a box may be stacked as rows, or each be one row.
            (Some(shape), Some(own))
                if own.depth() == 1
                    && self.rows > 1
                    && cells == shape.cells()
                    && [shape.width(), cells / shape.depth()].contains(&own.width()) =>
            {
                Ok(shape)
            }
            (Some(expected), Some(actual))
                if expected != actual && self.tiles(actual.cells()).is_ok() =>
            {
                Err(ParseError::WrongShape { expected, actual })
            }
            (Some(shape), _) if cells != shape.cells() && !self.fits(shape.cells()) => {
                Err(ParseError::WrongSize { shape, cells })
            }
            (Some(shape), _) | (None, Some(shape)) => Ok(shape),
            (None, None) if side > 2 && self.fits(side * side) => {
                Ok(Shape::from_sides([side, side, 1]))
            }
            (None, None) if cells == 12 && self.has_letters() => Ok(Shape::UVA),
            (None, None) => Err(ParseError::UnknownShape { cells }),
        }
    }

    /// The blank is 0 or a mark, else the highest tile. Among numbers, letters go on from 10.
    pub(super) fn tiles(&self, cells: usize) -> Result<[u8; MAX_CELLS], ParseError> {
        let (has_letters, is_mixed) =
            (self.has_letters(), self.has_letters() && self.has_numbers());
        let number = |value: u16| match value {
            X if cells <= 24 || is_mixed || !has_letters => 0,
            _ => usize::from(value % LETTER + value / LETTER * 9 * u16::from(is_mixed)),
        };
        let numbers: Vec<usize> = self.filled_to(cells).into_iter().map(number).collect();
        let tile_of = |&number: &usize| number.checked_sub(1).unwrap_or(cells - 1);
        let seen = numbers.iter().fold(0_u128, |seen, number| seen | 1 << tile_of(number).min(127));
        let missing = seen.trailing_ones() as usize + 1;
        if missing > cells {
            return Ok(std::array::from_fn(|cell| numbers.get(cell).map_or(0, tile_of) as u8));
        }
        let name = |number: usize| match number {
            0 => "the blank".to_owned(),
            _ if has_letters => Spelling::Letters.tile(number as u8 - 1),
            _ => number.to_string(),
        };
        let missing = name(if missing == cells && !has_letters { 0 } else { missing });
        let highest = cells - usize::from(numbers.contains(&0));
        let repeated = (1..cells).find(|&at| numbers[..at].contains(&numbers[at]));
        Err(match numbers.iter().find(|&&number| number > highest) {
            _ if is_mixed => ParseError::MixedNames,
            Some(&number) => ParseError::NoSuchTile { tile: name(number), cells, missing },
            None => ParseError::Repeated { tile: name(numbers[repeated.unwrap_or(0)]), missing },
        })
    }
}

/// A board in bare capitals or numbers, which bulk input is made of. Anything else is `None`.
#[inline]
pub(super) fn plain_board(line: &str, shape: Shape) -> Option<(Board, Spelling)> {
    let (line, mut values) = (line.trim_ascii().as_bytes(), [0; MAX_CELLS]);
    let values = &mut values[..shape.cells()];
    if line.len() == values.len() && line.iter().all(u8::is_ascii_uppercase) {
        values.iter_mut().zip(line).for_each(|(value, letter)| *value = letter - b'A');
        return Board::new(shape, values).ok().map(|board| (board, Spelling::Letters));
    }
    let mut rows = line.split(|&byte| byte == b'/');
    let width = if line.contains(&b'/') { shape.width() } else { shape.cells() };
    for values in values.chunks_mut(width) {
        let mut words = rows.next()?.split(|byte| b" ,\t".contains(byte));
        for value in values {
            *value = str::from_utf8(words.next()?).ok()?.parse().ok()?;
        }
        words.next().is_none().then_some(())?;
    }
    Board::from_numbers(shape, values)
        .ok()
        .filter(|_| rows.next().is_none())
        .map(|board| (board, Spelling::Rows))
}
