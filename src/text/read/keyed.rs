//! Finding a record's board and goal by their keys or labels.

use super::cells::Cells;
use super::finder::{Finder, MAX_DEPTH, WITNESSES};
use super::keys::{Role, unknown_keys};
use super::piece::{Kind, Piece};
use super::prose;
use super::sizes::sizes;
use super::value::Value;
use super::words::{separates, words};
use crate::error::ParseError;
use crate::puzzle::Shape;
use crate::text::{Goal, excerpt};

type Field<'a> = (String, Value<'a>);

/// The field with a record's board, and that with its goal.
struct Chosen<'f, 'v> {
    board: &'f Field<'v>,
    goal: Option<&'f Field<'v>>,
}

impl Finder<'_> {
    /// A label may stand before anything, such as a grid's first row. With a remark after it, as in
    /// `Author: A. N. Other` or `Seed: 42`, the line is words.
    pub(super) fn find_labelled(
        &self,
        whole: Value<'_>,
        (label, value): &Field<'_>,
        depth: u8,
    ) -> Vec<Piece> {
        let text = value.text();
        let cells = value.cells(self.settings);
        if !self.may_be_row(*value) && !self.may_hold_board(*value, 0) {
            let mut words = self.piece(whole);
            if text.trim().is_empty() && !words.is_no_value() {
                // However short a label is, it is a title when it stands alone.
                words.kind = Kind::Words;
                words.cells = Cells::bad(ParseError::LoneTitle { text: excerpt(&words.text) });
            }
            if cells.len() > 2 && cells.has_numbers() && !cells.has_letters() {
                // If it turns out to be a record, those cells are what is wrong with it.
                words.cells = cells;
            }
            return vec![words];
        }
        let mut pieces = self.find(*value, depth);
        let named = sizes(label);
        let bare_size = label.parse::<Shape>().ok();
        for piece in &mut pieces {
            piece.sizes.clone_from(&named);
            // A label that is nothing but a size must be true.
            if let Some(shape) = bare_size
                && piece
                    .shape(None)
                    .is_some_and(|own| own.cells() != shape.cells() && own.cells() > 4)
            {
                piece.cells.fault = Some(ParseError::WrongSize { shape, cells: piece.cells.len() });
            }
        }
        if let [only] = &mut pieces[..] {
            only.label.clone_from(label);
        }
        pieces
    }

    pub(super) fn find_by_key(
        &self,
        whole: Value<'_>,
        fields: &[Field<'_>],
        depth: u8,
    ) -> Vec<Piece> {
        let Chosen { board, goal } = match self.choose_fields(fields) {
            Ok(Some(chosen)) => chosen,
            Ok(None) if matches!(whole, Value::Printed(_)) => return vec![self.piece(whole)],
            Ok(None) => {
                return vec![self.bad(whole, unknown_keys(fields.iter().map(|(key, _)| key)))];
            }
            Err(cause) => return vec![self.bad(whole, cause)],
        };
        let mut pieces = self.find(board.1, depth);
        let goals = goal.map(|(_, goal)| self.find(*goal, depth)).unwrap_or_default();
        if goals.len() > 1 && goals.len() != pieces.len() {
            return vec![self.bad(whole, ParseError::NoGoal)];
        }
        let is_chosen = |field: &Field<'_>| {
            [Some(board), goal].into_iter().flatten().any(|chosen| std::ptr::eq(chosen, field))
        };
        let others: Vec<&Field<'_>> = fields.iter().filter(|field| !is_chosen(field)).collect();
        let named = sizes_among(&others, &board.0);
        let strays = others.iter().flat_map(|field| self.strays(field, pieces.len(), depth));
        let strays: Vec<(String, Cells)> = strays.take(WITNESSES).collect();
        for (place, piece) in pieces.iter_mut().enumerate() {
            if !board.0.is_empty() {
                piece.kind = Kind::Record;
            }
            if piece.sizes.is_empty() {
                piece.sizes.clone_from(&named);
            }
            if let Some(goal) = goals.get(place).or(goals.first()) {
                let cells = self.named_goal(goal, piece).unwrap_or_else(|| goal.cells.clone());
                piece.goal.get_or_insert(cells.into());
            }
            self.check_strays(piece, &strays);
        }
        match &mut pieces[..] {
            [only] if fields.len() == 1 => only.label.clone_from(&board.0),
            // A record with several keys has its goal among them, and takes no other's.
            [only @ Piece { goal: None, kind: Kind::Record, .. }] if self.settings.in_pairs => {
                only.goal = Some(Cells::bad(ParseError::NoGoal).into());
            }
            _ => {}
        }
        pieces
    }

    /// The cells of a goal that is given by its name, such as `spiral`.
    fn named_goal(&self, goal: &Piece, board: &Piece) -> Option<Cells> {
        let name = goal.text.trim_matches(separates);
        let shape = Goal::NAMES.contains(&name).then(|| board.shape(self.settings.shape))??;
        let (_, puzzle) = Goal::named(shape).find(|(other, _)| *other == name)?;
        Some(Cells::read(&format!("{:#}", puzzle.goal()), None))
    }

    /// A key that names no board is enough where no other value may be one.
    fn choose_fields<'f, 'v>(
        &self,
        fields: &'f [Field<'v>],
    ) -> Result<Option<Chosen<'f, 'v>>, ParseError> {
        if let [board] = fields
            && Role::of(&board.0) == Role::Goal
        {
            return Ok(Some(Chosen { board, goal: None }));
        }
        let first = fields.first();
        let fields = fields.iter().filter(|(_, value)| !value.text().trim().is_empty());
        let is_board = |(_, value): &Field<'_>| self.may_hold_board(*value, 0);
        let is_given = |value: &Value<'_>| self.settings.in_pairs || !is_nothing(*value);
        let goals =
            fields.clone().filter(|(key, value)| Role::of(key) == Role::Goal && is_given(value));
        // `end` may be a time, and `target` an answer.
        let goal = goals.clone().find(|field| is_board(field)).or_else(|| {
            goals
                .clone()
                .find(|(key, _)| self.settings.in_pairs || key.eq_ignore_ascii_case("goal"))
        });
        let named = fields.clone().filter_map(|field| match Role::of(&field.0) {
            Role::Board(place) => Some(((place > 0 && !is_board(field), place), field)),
            _ => None,
        });
        if let Some((_, board)) = named.min_by_key(|(rank, _)| *rank) {
            return Ok(Some(Chosen { board, goal }));
        }
        // Under a key such as `error`, it is a value that says that the record has no board.
        let is_candidate = |field: &&Field<'_>| match prose::is_no_value(&field.0) {
            true => !is_nothing(field.1),
            false => Role::of(&field.0) == Role::Unknown && is_board(field),
        };
        let unknown = fields.filter(is_candidate);
        match unknown.collect::<Vec<_>>()[..] {
            // Notes may follow a row, as in `4 7 8  cost=0`.
            [] => Ok(first
                .filter(|(key, row)| key.is_empty() && self.may_be_row(*row))
                .map(|board| Chosen { board, goal })),
            [board] => Ok(Some(Chosen { board, goal })),
            ref several => Err(unknown_keys(several.iter().map(|(key, _)| key))),
        }
    }

    fn may_be_row(&self, value: Value<'_>) -> bool {
        let has_cells = words(value.text()).nth(1).is_some() && !prose::is_title(value.text());
        has_cells && value.cells(self.settings).fault.is_none()
    }

    /// Whether a value is or holds what may be a board, good, damaged or missing.
    fn may_hold_board(&self, value: Value<'_>, depth: u8) -> bool {
        let inner = || {
            let values = value.fields().into_iter().map(|(_, value)| value);
            values.chain(value.items()).filter(|inner| inner.text().len() > 4).take(WITNESSES)
        };
        let cells = value.cells(self.settings);
        // A year or an id may have the four digits of a 2x2 board.
        let is_number = cells.len() == 4 && words(value.text()).nth(1).is_none();
        let is_smallest_box = self.settings.shape.is_some_and(|shape| shape.cells() == 4);
        depth == 0 && prose::is_no_value(value.text())
            || cells.resembles_board() && (is_smallest_box || !is_number)
            || depth < MAX_DEPTH && inner().any(|inner| self.may_hold_board(inner, depth + 1))
    }

    /// The values under a key and under its own keys, any of which may be a goal by another name. So
    /// may the items of a list that has one for each of the record's `boards`.
    fn strays(&self, (key, value): &Field<'_>, boards: usize, depth: u8) -> Vec<(String, Cells)> {
        let inner = if depth < MAX_DEPTH { value.fields() } else { Vec::new() };
        if inner.is_empty() {
            let items = if boards > 1 { value.items() } else { Vec::new() };
            let values = items.iter().filter(|_| items.len() == boards).chain([value]);
            let cells =
                values.map(|value| value.cells(self.settings)).filter(Cells::resembles_board);
            return cells.take(WITNESSES).map(|cells| (key.clone(), cells)).collect();
        }
        let strays = inner.iter().flat_map(|field| self.strays(field, boards, depth + 1));
        let name = |inner: String| if inner.parse::<u64>().is_ok() { key.clone() } else { inner };
        strays.take(WITNESSES).map(|(inner, cells)| (name(inner), cells)).collect()
    }

    /// Another board may be skipped only if it is the record's own board or goal once more.
    fn check_strays(&self, piece: &mut Piece, strays: &[(String, Cells)]) {
        let shape = (!strays.is_empty()).then(|| piece.shape(self.settings.shape)).flatten();
        let Some(shape) = shape else { return };
        let board_of = |cells: &Cells| cells.board(Some(shape));
        let goal = match &piece.goal {
            Some(goal) => board_of(goal),
            None if self.settings.in_pairs => None,
            None => self.settings.goal_board(shape),
        };
        let harmless = [None, board_of(&piece.cells), goal];
        let stray = strays.iter().find(|(_, cells)| !harmless.contains(&board_of(cells)));
        if let Some((key, _)) = stray {
            piece.cells.fault = Some(unknown_keys([key].into_iter()));
        }
    }
}

/// Whether a value says that its key does not apply.
fn is_nothing(value: Value<'_>) -> bool {
    ["null", "None", "false", "\"\""].contains(&value.text().trim())
}

/// The sizes that a record's other fields name, or the key of its board.
fn sizes_among(others: &[&Field<'_>], board_key: &str) -> Vec<Shape> {
    // A word between two fields keeps the numbers of one from the key of the other.
    let texts = others.iter().map(|(key, value)| format!("{key} {} and ", excerpt(value.text())));
    sizes(&(texts.collect::<String>() + board_key))
}
