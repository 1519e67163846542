//! Finding a record's board and goal by their keys or labels.

use super::cells::Cells;
use super::finder::{Finder, MAX_DEPTH, WITNESSES};
use super::keys::Role;
use super::piece::{Kind, Piece};
use super::prose;
use super::sizes::sizes;
use super::value::Value;
use super::words::words;
use crate::error::ParseError;
use crate::puzzle::Shape;
use crate::text::excerpt;

type Field<'a> = (String, Value<'a>);

impl Finder<'_> {
    pub(super) fn find_by_key(
        &self,
        whole: Value<'_>,
        fields: &[Field<'_>],
        depth: u8,
    ) -> Vec<Piece> {
        let is_printed = matches!(whole, Value::Printed(_));
        let (board, goal) = match (fields, self.choose_fields(fields)) {
            // One label may stand before anything, such as a grid's first row.
            ([only], _) if is_printed && !self.is_remark(only.1) => (only, None),
            ([only], _) if Role::of(&only.0) == Role::Goal && !is_printed => (only, None),
            (_, Ok(Some(chosen))) if fields.len() > 1 || !is_printed => chosen,
            (_, Err(cause)) => return vec![self.bad(whole, cause)],
            _ if is_printed => return vec![self.piece(whole)],
            _ => return vec![self.bad(whole, unknown_keys(fields.iter()))],
        };
        let mut pieces = self.find(board.1, depth);
        let others = fields.iter().filter(|field| !std::ptr::eq(*field, board));
        let others: Vec<&Field<'_>> =
            others.filter(|field| goal.is_none_or(|goal| !std::ptr::eq(*field, goal))).collect();
        let named = self.sizes_of(board, &others);
        let goals = goal.map(|(_, goal)| self.find(*goal, depth)).unwrap_or_default();
        if goals.len() > 1 && goals.len() != pieces.len() {
            return vec![self.bad(whole, ParseError::NoGoal)];
        }
        let strays: Vec<_> = others.iter().flat_map(|field| self.strays(field, depth)).collect();
        let is_single = pieces.len() == 1;
        for (place, piece) in pieces.iter_mut().enumerate() {
            if piece.sizes.is_empty() {
                piece.sizes.clone_from(&named);
            }
            if let Some(goal) = goals.get(place).or(goals.first()) {
                piece.goal.get_or_insert_with(|| goal.cells.clone().into());
            }
            self.check_strays(piece, &strays);
            if is_single && fields.len() == 1 {
                piece.label.clone_from(&board.0);
            } else if is_single && self.settings.in_pairs {
                // A record with several keys has its goal among them, and takes no other's.
                piece.goal.get_or_insert_with(|| Cells::bad(ParseError::NoGoal).into());
            }
            if fields.len() > 1 || !is_printed {
                piece.kind = Kind::Record;
            } else if piece.kind == Kind::Words {
                piece.kind = Kind::Line;
            }
        }
        self.refuse_wrong_size(board, &mut pieces);
        pieces
    }

    /// The field with the board, and that with its goal. A key that names no board is enough where
    /// no other value may be one.
    fn choose_fields<'f, 'v>(
        &self,
        fields: &'f [Field<'v>],
    ) -> Result<Option<(&'f Field<'v>, Option<&'f Field<'v>>)>, ParseError> {
        let fields = fields.iter().filter(|(_, value)| !value.text().trim().is_empty());
        let is_board = |(_, value): &Field<'_>| self.may_hold_board(*value, 0);
        let goals = fields.clone().filter(|(key, _)| Role::of(key) == Role::Goal);
        // `end` may be a time, and `target` an answer.
        let goal = goals.clone().find(|field| is_board(field)).or_else(|| {
            goals.clone().find(|(key, _)| self.settings.in_pairs || prose::stem(key) == "goal")
        });
        let named = fields.clone().filter_map(|field| match Role::of(&field.0) {
            Role::Board(place) => Some(((place > 0 && !is_board(field), place), field)),
            _ => None,
        });
        if let Some((_, board)) = named.min_by_key(|(rank, _)| *rank) {
            return Ok(Some((board, goal)));
        }
        let unknown = fields.filter(|field| Role::of(&field.0) == Role::Unknown && is_board(field));
        match unknown.collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [board] => Ok(Some((board, goal))),
            ref several => Err(unknown_keys(several.iter().copied())),
        }
    }

    /// Whether a value is or holds what may be a board, good, damaged or missing.
    fn may_hold_board(&self, value: Value<'_>, depth: u8) -> bool {
        let inner = || {
            let values = value.fields().into_iter().map(|(_, value)| value);
            values.chain(value.items()).filter(|inner| inner.text().len() > 4).take(WITNESSES)
        };
        depth == 0 && prose::is_no_value(value.text())
            || value.cells(self.settings).resembles_board()
            || depth < MAX_DEPTH && inner().any(|inner| self.may_hold_board(inner, depth + 1))
    }

    /// Whether what follows a label is no cells, as in `Author: A. N. Other` or `Seed: 42`.
    fn is_remark(&self, value: Value<'_>) -> bool {
        let text = value.text();
        let is_short = words(text).nth(1).is_none() && self.settings.cells(text).len() < 6;
        !prose::is_no_value(text)
            && !self.settings.cells(text).is_board(self.settings.shape)
            && (is_short || prose::is_title(text))
    }

    /// The values under a key and under its own keys, any of which may be a goal by another name.
    fn strays(&self, (key, value): &Field<'_>, depth: u8) -> Vec<(String, Cells)> {
        let inner = if depth < MAX_DEPTH { value.fields() } else { Vec::new() };
        if inner.is_empty() {
            let cells = Some(value.cells(self.settings)).filter(Cells::resembles_board);
            return cells.map(|cells| (key.clone(), cells)).into_iter().collect();
        }
        let strays = inner.iter().flat_map(|field| self.strays(field, depth + 1));
        let name = |inner: String| if inner.parse::<u64>().is_ok() { key.clone() } else { inner };
        strays.take(WITNESSES).map(|(inner, cells)| (name(inner), cells)).collect()
    }

    /// Another board may be skipped only if it is the record's own board or goal once more.
    fn check_strays(&self, piece: &mut Piece, strays: &[(String, Cells)]) {
        let shape = (!strays.is_empty()).then(|| piece.shape(self.settings.shape)).flatten();
        let Some(shape) = shape else { return };
        let board_of =
            |cells: &Cells| cells.to_board(Some(shape), &[]).ok().map(|(board, _)| board);
        let goal = match &piece.goal {
            Some(goal) => board_of(goal),
            None if self.settings.in_pairs => None,
            None => self.settings.goal_board(shape),
        };
        let harmless = [None, board_of(&piece.cells), goal];
        if let Some((key, _)) =
            strays.iter().find(|(_, cells)| !harmless.contains(&board_of(cells)))
        {
            piece.cells.fault =
                Some(ParseError::UnknownKeys { keys: format!("{:?}", excerpt(key)) });
        }
    }

    fn sizes_of(&self, board: &Field<'_>, others: &[&Field<'_>]) -> Vec<Shape> {
        let texts =
            others.iter().map(|(key, value)| format!("{key} {} end ", excerpt(value.text())));
        sizes(&(texts.collect::<String>() + &board.0))
    }

    /// A label that is nothing but a size is no remark, and must be true.
    fn refuse_wrong_size(&self, (label, _): &Field<'_>, pieces: &mut [Piece]) {
        if let (Ok(shape), [Piece { cells, .. }]) = (label.parse::<Shape>(), pieces)
            && cells.len() > 8
            && cells.rows.len() == 1
            && !cells.fits(shape.cells())
        {
            cells.fault = Some(ParseError::WrongSize { shape, cells: cells.len() });
        }
    }
}

fn unknown_keys<'f, 'v: 'f>(fields: impl Iterator<Item = &'f Field<'v>>) -> ParseError {
    let keys: Vec<String> = fields.take(4).map(|(key, _)| format!("{:?}", excerpt(key))).collect();
    ParseError::UnknownKeys { keys: keys.join(", ") }
}
