//! The quick way through bulk input, whose lines are boards as `sample` writes them.

use crate::puzzle::{Board, MAX_CELLS, Shape};
use crate::text::Spelling;

/// A board in bare capitals or numbers, perhaps with its distance. Anything else is `None`.
#[inline]
pub(super) fn plain_board(line: &str, shape: Shape) -> Option<(Board, Spelling)> {
    bare_board(line, shape).or_else(|| bare_board(without_distance(line), shape))
}

/// The line without the tab and the distance that `sample --label` puts after a board. A row whose
/// cells are set apart by tabs has more tabs, or fewer cells before one.
pub(super) fn without_distance(line: &str) -> &str {
    let Some((board, label)) = line.split_once('\t') else { return line };
    // A spreadsheet may have saved it in quotes, or as a float.
    let label = label.trim_end().trim_matches('"');
    let is_number = label.len() <= 3 || label.contains(['.', '+']);
    let is_whole = label.parse::<f64>().is_ok_and(|number| number.fract() == 0.0 && number < 1e3);
    let is_distance = is_number && is_whole || label == "unsolvable";
    let is_one_number = board.contains('.') && board.trim().parse::<f64>().is_ok();
    let is_several_cells = board.trim().trim_matches('"').len() >= 4 && !is_one_number;
    if is_distance && is_several_cells { board } else { line }
}

#[inline]
fn bare_board(line: &str, shape: Shape) -> Option<(Board, Spelling)> {
    let line = line.trim_ascii().as_bytes();
    let mut values = [0; MAX_CELLS];
    let values = &mut values[..shape.cells()];
    if line.len() == values.len() && line.iter().all(u8::is_ascii_uppercase) {
        values.iter_mut().zip(line).for_each(|(value, letter)| *value = letter - b'A');
        return Board::new(shape, values).ok().map(|board| (board, Spelling::Letters));
    }
    let separator = *line.iter().find(|byte| b" ,\t".contains(byte))?;
    let mut rows = line.split(|&byte| byte == b'/');
    let width = if line.contains(&b'/') { shape.width() } else { shape.cells() };
    for values in values.chunks_mut(width) {
        let mut words = rows.next()?.split(|&byte| byte == separator);
        for value in values {
            *value = str::from_utf8(words.next()?).ok()?.parse().ok()?;
        }
        words.next().is_none().then_some(())?;
    }
    rows.next().is_none().then_some(())?;
    Board::from_numbers(shape, values).ok().map(|board| (board, Spelling::Rows))
}
