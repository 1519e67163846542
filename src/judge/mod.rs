//! The verdict on one answer.

mod review;
mod style;
mod verdict;

pub use review::{Review, Turn, review};
pub use style::AnswerStyle;
pub use verdict::{Illegal, Verdict};

use crate::error::{Error, Result};
use crate::oracle::Oracle;
use crate::puzzle::{Board, MAX_CELLS, Puzzle, Shape, Solution};
use crate::table::Table;
use crate::text::Answer;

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
        judge(self, board, answer)
    }
}

/// As [`Table::judge`], by any oracle. A right answer costs one search.
///
/// # Errors
/// As [`Oracle::solve`], or [`Error::OracleBeaten`] if the answer is shorter than the oracle's.
pub fn judge(oracle: &dyn Oracle, board: &Board, answer: &Answer) -> Result<Verdict> {
    compare(oracle, board, oracle.solve(board)?.as_ref(), answer)
}

/// [`judge`] for each case, by one [`Oracle::solve_batch`]. Cases in a row that have the same board
/// share its search.
///
/// # Errors
/// As [`Oracle::solve`].
pub fn judge_batch(oracle: &dyn Oracle, cases: &[(Board, Answer)]) -> Result<Vec<Verdict>> {
    let runs = || cases.chunk_by(|a, b| a.0 == b.0);
    let boards: Vec<Board> = runs().map(|run| run[0].0).collect();
    let mut verdicts: Vec<Verdict> = Vec::with_capacity(cases.len());
    for (run, shortest) in runs().zip(oracle.solve_batch(&boards)?) {
        for (board, answer) in run {
            verdicts.push(compare(oracle, board, shortest.as_ref(), answer)?);
        }
    }
    Ok(verdicts)
}

/// The verdict on an answer, given what the oracle found for its board.
pub(crate) fn compare(
    oracle: &dyn Oracle,
    board: &Board,
    shortest: Option<&Solution>,
    answer: &Answer,
) -> Result<Verdict> {
    Ok(match (answer, shortest) {
        (Answer::Unreadable(word), _) => Verdict::Unreadable { word: word.clone() },
        (Answer::Unsolvable, None) => Verdict::Optimal,
        (_, None) => match solves(oracle.puzzle(), board, answer) {
            Some(length) => return Err(Error::OracleBeaten { board: *board, length }),
            None => Verdict::Unsolvable,
        },
        (Answer::Unsolvable, Some(shortest)) => Verdict::Solvable { shortest: shortest.clone() },
        (&Answer::Length(claims), Some(shortest)) if claims != shortest.len() as i64 => {
            Verdict::WrongLength { claims, shortest: shortest.clone() }
        }
        (Answer::Length(_), Some(_)) => Verdict::Optimal,
        (Answer::Tiles(_) | Answer::Steps(_), Some(shortest)) => {
            match replay(shortest.start(), answer, |_| ()) {
                Err(illegal) => illegal,
                Ok((length, end)) if end != *oracle.puzzle().goal() => {
                    Verdict::Unsorted { length, end }
                }
                Ok((length, _)) if length < shortest.len() => {
                    return Err(Error::OracleBeaten { board: *board, length });
                }
                Ok((length, _)) if length == shortest.len() => Verdict::Optimal,
                Ok((length, _)) => {
                    let first_wasted = first_wasted(oracle, shortest, answer)?;
                    Verdict::TooLong { length, first_wasted, shortest: shortest.clone() }
                }
            }
        }
    })
}

/// The number of an answer's moves, if it has moves and they reach the goal.
pub(crate) fn solves(puzzle: &Puzzle, board: &Board, answer: &Answer) -> Option<usize> {
    let has_moves = matches!(answer, Answer::Tiles(_) | Answer::Steps(_));
    let (length, end) = replay(board, answer, |_| ()).ok()?;
    (has_moves && end == *puzzle.goal()).then_some(length)
}

/// Makes an answer's moves, and shows `visit` the board after each. Returns their number and the
/// last board, or the verdict on an illegal move.
#[inline]
pub(crate) fn replay(
    start: &Board,
    answer: &Answer,
    mut visit: impl FnMut(&Board),
) -> Result<(usize, Board), Verdict> {
    let (mut board, mut made, shape) = (*start, 0, start.shape());
    // Keeping each tile's cell is several times quicker than searching the board at every move.
    let mut cells = [0; MAX_CELLS];
    for (cell, &tile) in (0..).zip(start.tiles()) {
        cells[usize::from(tile)] = cell;
    }
    loop {
        let cell = match answer {
            Answer::Tiles(tiles) if made < tiles.len() => {
                movable_cell(shape, &cells, board.blank_cell(), tiles[made])
            }
            Answer::Steps(steps) if made < steps.len() => {
                steps[made].step(shape, board.blank_cell()).ok_or(Illegal::OffTheBoard(steps[made]))
            }
            _ => return Ok((made, board)),
        };
        made += 1;
        let cell = cell.map_err(|why| Verdict::IllegalMove { number: made, before: board, why })?;
        let step = board.move_blank(cell);
        cells[usize::from(step.tile())] = step.to_cell() as u8;
        visit(&board);
    }
}

#[inline(always)]
fn movable_cell(
    shape: Shape,
    cells: &[u8; MAX_CELLS],
    blank: usize,
    tile: u8,
) -> Result<usize, Illegal> {
    match cells[..shape.cells() - 1].get(usize::from(tile)) {
        Some(&cell) if shape.are_neighbours(cell, blank as u8) => Ok(cell.into()),
        Some(_) => Err(Illegal::NotAdjacent(tile)),
        None if usize::from(tile) < shape.cells() => Err(Illegal::TheBlank),
        None => Err(Illegal::NoSuchTile(tile)),
    }
}

/// The waste along an answer never falls, so bisection finds where it begins.
fn first_wasted(oracle: &dyn Oracle, shortest: &Solution, too_long: &Answer) -> Result<usize> {
    let (optimum, mut boards) = (shortest.len(), vec![*shortest.start()]);
    let _ = replay(shortest.start(), too_long, |board| boards.push(*board));
    let (mut on_course, mut astray) = (0, optimum + 1);
    while astray - on_course > 1 {
        let middle = on_course.midpoint(astray);
        if oracle.distance(&boards[middle])? == Some((optimum - middle) as u32) {
            on_course = middle;
        } else {
            astray = middle;
        }
    }
    Ok(astray)
}
