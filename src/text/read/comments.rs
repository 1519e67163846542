//! Comments and rules. A `#` may also be the blank, so it starts a comment only where its line
//! cannot be read as cells like those around it.

use super::cell::Cell;
use super::cells::Cells;
use super::piece::{Kind, Piece, Settings};
use super::prose::{is_no_value, is_title};
use super::words::{is_box_drawing, words};
use crate::error::ParseError;

/// The line without its comment, or `None` if it is only a comment or the rule of a drawn grid.
pub(super) fn before_comment(line: &str) -> Option<&str> {
    let bare = line.trim();
    let is_in_rule = |c: char| "-+=|: ".contains(c) || is_box_drawing(c);
    let is_rule = bare.len() >= 3
        && (bare.chars().all(is_in_rule) || bare.chars().all(|c| "*_~".contains(c)));
    if is_rule || bare.starts_with("//") || bare.starts_with("```") {
        return None;
    }
    let mut is_quoted = false;
    // More of them than any board has blanks are not worth the time.
    for (at, sign) in line.match_indices(['#', '"']).take(1 << 10) {
        if sign == "\"" {
            is_quoted ^= !line[..at].ends_with('\\');
        } else if !is_quoted && starts_comment(line, at) {
            return Some(&line[..at]).filter(|before| !before.trim().is_empty());
        }
    }
    if line.contains('"') {
        return Some(line);
    }
    // Between cells, two slashes end a layer.
    Some(
        line.split_once(" // ")
            .filter(|(_, after)| is_title(after))
            .map_or(line, |(before, _)| before),
    )
}

fn starts_comment(line: &str, at: usize) -> bool {
    let after = &line[at + 1..];
    let after_number = after.trim_start_matches(|c: char| c.is_ascii_digit());
    // As in `Case #1` or `#1: 418736052`.
    let numbers_a_case = after_number.len() < after.len()
        && match after_number.strip_prefix([':', '=']) {
            Some(value) => at > 0 || !is_title(value),
            None => !after_number.starts_with(char::is_alphabetic) && is_title(&line[..at]),
        };
    !numbers_a_case && !after.starts_with([',', ']', ')']) && !is_no_value(&line[at..])
}

/// The line's cells with `#` as the blank, if they can be a board or a row of one.
pub(super) fn with_hash_as_blank(line: &str, settings: &Settings) -> Option<Cells> {
    if settings.blank.is_some() || line.matches('#').count() != 1 {
        return None;
    }
    let value = line.split_once([':', '=']).map_or(line, |(_, value)| value);
    let cells = settings.cells(&value.replace('#', "_"));
    let has_one_blank = cells.iter().filter(|cell| cell.is_blank()).count() == 1;
    let is_ragged = cells.shape_of_rows(None).is_err();
    (value.contains('#') && cells.fault.is_none() && cells.len() > 1 && has_one_blank && !is_ragged)
        .then_some(cells)
}

/// Whether those cells are a whole board, whatever stands around them.
pub(super) fn may_be_board(cells: &Cells, settings: &Settings) -> bool {
    let is_after_cells = cells.iter().next() != Some(Cell::Mark) && cells.len() >= 6;
    let is_in_range = cells.tiles(cells.len()).is_ok();
    cells.rows.len() > 1 && cells.resembles_board()
        || cells.len() > 4 && cells.is_board(settings.shape)
        || settings.shape.is_none() && is_after_cells && is_in_range
}

/// How a line of cells is written. Rows of one grid agree in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Look {
    cells: usize,
    words: usize,
    has_numbers: bool,
}

impl Look {
    fn of(text: &str, cells: &Cells) -> Self {
        Self { cells: cells.len(), words: words(text).count(), has_numbers: cells.has_numbers() }
    }
}

/// Settles whether a `#` that may be a row's blank starts a comment, by the lines before and after.
#[derive(Debug, Default)]
pub(super) struct HashSigns {
    /// That of the last line of cells.
    last: Option<Look>,
    held: Option<Doubt>,
}

#[derive(Debug)]
struct Doubt {
    look: Look,
    as_row: Piece,
    before_comment: Vec<Piece>,
}

impl HashSigns {
    pub(super) fn is_idle(&self) -> bool {
        self.held.is_none()
    }

    /// Takes a line that has these `cells` if its `#` is the blank, and else these `pieces`.
    pub(super) fn push_doubt(
        &mut self,
        (line, text): (u64, &str),
        mut cells: Cells,
        pieces: Vec<Piece>,
        out: &mut Vec<Piece>,
    ) {
        self.finish(out);
        let look = Look::of(text, &cells);
        cells.fault = Some(ParseError::HashSign);
        let as_row = Piece { line, kind: Kind::Line, text: text.into(), cells, ..Piece::default() };
        if self.last == Some(look) {
            out.push(as_row);
        } else if pieces.iter().any(|piece| piece.cells.len() > 8 && piece.cells.resembles_board())
        {
            // It is a whole board without the comment, and its writer may be waiting.
            pieces.into_iter().for_each(|piece| self.push(piece, out));
        } else {
            self.held = Some(Doubt { look, as_row, before_comment: pieces });
        }
    }

    pub(super) fn push(&mut self, piece: Piece, out: &mut Vec<Piece>) {
        let look = (piece.kind == Kind::Line).then(|| Look::of(&piece.text, &piece.cells));
        match self.held.take_if(|doubt| Some(doubt.look) == look) {
            Some(doubt) => out.push(doubt.as_row),
            None => self.finish(out),
        }
        self.last = look.or(self.last);
        out.push(piece);
    }

    pub(super) fn finish(&mut self, out: &mut Vec<Piece>) {
        out.extend(self.held.take().into_iter().flat_map(|doubt| doubt.before_comment));
    }
}
