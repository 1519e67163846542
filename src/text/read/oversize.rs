//! Noticing a box of more than 16 cells at the head of the input, whose rows may pass for boards.

use std::collections::HashSet;

use super::words::words;
use crate::error::{Error, ParseError, Result};
use crate::puzzle::MAX_CELLS;

/// The numbers of the first lines, for as long as they could be rows of one grid.
#[derive(Debug, Default)]
pub(super) struct Oversize {
    numbers: HashSet<u32>,
    /// The first row's line and length.
    first: Option<(u64, usize)>,
    is_over: bool,
}

impl Oversize {
    #[inline]
    pub(super) fn watch(&mut self, line: u64, text: &str) -> Result<()> {
        if self.is_over { Ok(()) } else { self.add(line, text) }
    }

    fn add(&mut self, line: u64, text: &str) -> Result<()> {
        let row: Vec<u32> = words(text).filter_map(|word| word.text.parse().ok()).collect();
        match self.first {
            // A count or a size, or a board in letters or digits.
            None if row.len() <= 2 => self.is_over = line > 100,
            Some((_, len))
                if len.abs_diff(row.len()) > 1
                    || row.iter().any(|number| self.numbers.contains(number)) =>
            {
                self.is_over = true;
            }
            _ => {
                let (line, _) = *self.first.get_or_insert((line, row.len()));
                self.numbers.extend(row);
                if self.numbers.len() > MAX_CELLS {
                    return Err(Error::BadLine { line, cause: ParseError::BoxTooLarge });
                }
            }
        }
        Ok(())
    }
}
