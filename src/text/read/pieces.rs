//! From lines to pieces: the gaps, titles, rows and list items that records are framed from.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::cells::{Cells, LETTER, X};
use super::lines::MAX_DOCUMENT;
use super::prose;
use super::words::{items, separates, words};
use crate::error::ParseError;
use crate::puzzle::Shape;
use crate::text::excerpt;

/// Of several values on a line, the first with one of these labels is the board.
const BOARD_LABELS: [&str; 6] = ["board", "start", "state", "tiles", "initial", "puzzle"];
/// Lists and objects hold boards at most so deep.
const MAX_NESTING: u8 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Gap,
    /// Words, which are a damaged record where no title may stand.
    Title,
    /// A row of a grid, or a whole board.
    Line,
    /// A whole record, as its brackets or its label show.
    Item,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Piece {
    pub(super) line: u64,
    pub(super) kind: Kind,
    pub(super) text: String,
    pub(super) label: String,
    pub(super) cells: Cells,
    /// The boxes that its own line names, or else the last title or comment that names any.
    pub(super) sizes: Vec<Shape>,
}

#[derive(Debug, Default)]
pub(super) struct Lexer {
    pub(super) known: Option<Shape>,
    pub(super) in_pairs: bool,
    pub(super) pieces: Vec<Piece>,
    sizes: Vec<Shape>,
    /// A list or an object that is still open: its first line, its text and its open brackets.
    document: Option<(u64, String, usize)>,
    /// Boards have come with their goals on the same line.
    is_two_a_line: bool,
}

impl Lexer {
    pub(super) fn push(&mut self, line: u64, whole: &str) {
        let (text, named) = (prose::before_comment(whole), prose::sizes(whole));
        let bare = text.unwrap_or_default().trim();
        if opens_object(bare) || ["[", "{", "[{"].contains(&bare) {
            self.document.get_or_insert((line, String::new(), 0));
        }
        let before = self.pieces.len();
        match (&mut self.document, text) {
            (Some((_, held, open)), _) => {
                held.extend([bare, "\n"]);
                *open += bare.matches(['[', '{']).count();
                *open = open.saturating_sub(bare.matches([']', '}']).count());
                if *open == 0 || held.len() > MAX_DOCUMENT {
                    self.finish();
                }
            }
            (None, Some(text)) => self.read(line, text, Kind::Line, whole, 0),
            (None, None) => {}
        }
        if !named.is_empty() && self.pieces[before..].iter().all(|piece| piece.kind == Kind::Title)
        {
            self.sizes = named;
        }
    }

    pub(super) fn finish(&mut self) {
        match self.document.take() {
            // An object that never ends is a record cut short, and the later lines are not its own.
            Some((first, text, 1..)) if text.starts_with("{\"") => {
                for (line, text) in (first..).zip(text.lines()) {
                    match opens_object(text) {
                        true => self.add_bad(line, ParseError::Unreadable { word: excerpt(text) }),
                        false => self.read(line, text, Kind::Line, text, 0),
                    }
                }
            }
            Some((line, text, _)) => self.read(line, &text, Kind::Item, "", 0),
            None => {}
        }
    }

    /// Adds the pieces of a text, which stands in the line `around`.
    pub(super) fn read(&mut self, line: u64, text: &str, kind: Kind, around: &str, depth: u8) {
        let object: BTreeMap<String, &RawValue> =
            serde_json::from_str(text.trim_matches([' ', ','])).unwrap_or_default();
        let mut values: Vec<(&str, &str)> =
            object.iter().map(|(key, raw)| (&**key, raw.get())).collect();
        let (is_object, line_of) =
            (!values.is_empty(), |part: &str| line + lines_before(text, part));
        if !is_object {
            values = if text.contains('{') && self.is_list(text, depth) {
                vec![("", text)]
            } else {
                prose::labelled(text)
            };
        }
        let find = |name: &str| {
            values
                .iter()
                .copied()
                .find(|(label, _)| label.trim_matches(separates).eq_ignore_ascii_case(name))
        };
        let named = BOARD_LABELS.into_iter().find_map(find).filter(|_| values.len() > 1);
        let mut boards: Vec<(&str, &str)> = match named
            .filter(|(_, value)| is_object || prose::holds_cells(value))
        {
            Some(board) => vec![board],
            None => values.iter().copied().filter(|(_, value)| prose::holds_cells(value)).collect(),
        };
        boards.extend(find("goal").filter(|goal| !boards.is_empty() && !boards.contains(goal)));
        let (before, kind) = (self.pieces.len(), if is_object { Kind::Item } else { kind });
        match boards[..] {
            [] => self.add(line, "", text, kind, ""),
            [_, _, ..] if !self.in_pairs || boards.len() > 2 => {
                self.add_bad(line, ParseError::SeveralBoards)
            }
            _ => {
                for &(label, value) in &boards {
                    let around = if is_object { text } else { around }.replace(value, " ");
                    self.add_value(line_of(value), label, value, kind, &around, depth);
                }
            }
        }
        // A line that has lost one of its two boards must not take the next line's.
        match &self.pieces[before..] {
            _ if !self.in_pairs || depth > 0 => {}
            [_, _] => self.is_two_a_line = true,
            [Piece { kind: Kind::Line | Kind::Item, .. }] if self.is_two_a_line => {
                self.add_bad(line, ParseError::NoGoal)
            }
            _ => {}
        }
    }

    fn add_value(
        &mut self,
        mut line: u64,
        label: &str,
        text: &str,
        kind: Kind,
        around: &str,
        depth: u8,
    ) {
        if self.is_list(text, depth) {
            let mut rest = text;
            for item in inside(text) {
                line += lines_before(rest, item);
                rest = &rest[offset(rest, item)..];
                self.read(line, item, Kind::Item, "", depth + 1);
            }
        } else if let Some(halves) = self.halves(text) {
            halves.into_iter().for_each(|half| self.add(line, label, half, Kind::Item, around));
        } else {
            self.add(line, label, text, kind, around);
        }
    }

    /// Whether it is a list of boards, rather than one board's list of rows.
    fn is_list(&self, text: &str, depth: u8) -> bool {
        let holds_board = |item: &&str| {
            let cells = Cells::read(item);
            cells.is_board(self.known)
                || self.known.is_some_and(|shape| shape.cells() == cells.len())
                || item.starts_with('{') && item.contains(':')
                || self.is_list(item, depth + 1)
        };
        depth < MAX_NESTING
            && text.trim_start().starts_with(['[', '(', '{'])
            && !(text.trim_start().starts_with('{') && text.contains(':'))
            && !Cells::read(text).is_board(self.known)
            && inside(text).iter().any(holds_board)
    }

    /// A board and its goal, if the text is both.
    fn halves<'t>(&self, text: &'t str) -> Option<[&'t str; 2]> {
        let is_board = |text: &str| Cells::read(text).is_board(self.known);
        (self.in_pairs && !is_board(text)).then_some(())?;
        let starts: Vec<usize> = words(text).map(|word| offset(text, word.text)).collect();
        let cuts = [starts.len() / 2, starts.len().div_ceil(2)].map(|middle| starts.get(middle));
        let halves = cuts.into_iter().flatten().map(|&cut| <[&str; 2]>::from(text.split_at(cut)));
        halves
            .filter(|_| starts.len() > 1)
            .find(|halves| halves.iter().any(|half| is_board(half) && Cells::read(half).len() > 4))
    }

    fn add(&mut self, line: u64, label: &str, text: &str, mut kind: Kind, around: &str) {
        let unreadable = || ParseError::Unreadable { word: excerpt(text.trim()) };
        let mut cells =
            if prose::is_no_value(text) { Cells::bad(unreadable()) } else { Cells::read(text) };
        let own = prose::sizes(around);
        match label.parse::<Shape>() {
            _ if kind == Kind::Line && cells.len() == 0 => kind = Kind::Gap,
            _ if kind == Kind::Line && label.is_empty() && self.is_title(text, &cells) => {
                (kind, cells.fault) = (Kind::Title, Some(unreadable()));
            }
            Ok(shape) if cells.rows == 1 && cells.len() > 8 && !cells.fits(shape.cells()) => {
                cells.fault = Some(ParseError::WrongSize { shape, cells: cells.len() });
            }
            _ => {}
        }
        let sizes = if own.is_empty() { self.sizes.clone() } else { own };
        let line = line + words(text).next().map_or(0, |first| lines_before(text, first.text));
        let [text, label] = [text, label].map(|text| text.trim().to_owned());
        self.pieces.push(Piece { line, kind, text, label, cells, sizes });
    }

    pub(super) fn add_title(&mut self, line: u64, text: &str) {
        self.sizes
            .extend(prose::sizes(text).into_iter().take(4_usize.saturating_sub(self.sizes.len())));
        self.pieces.push(Piece {
            line,
            kind: Kind::Title,
            text: text.trim().to_owned(),
            ..Piece::default()
        });
    }

    pub(super) fn add_bad(&mut self, line: u64, cause: ParseError) {
        self.pieces.push(Piece {
            line,
            kind: Kind::Item,
            cells: Cells::bad(cause),
            ..Piece::default()
        });
    }

    /// Some words are made of tiles, as `Goal` and `game 2` are, and some rows of letters look like words.
    pub(super) fn is_title(&self, text: &str, cells: &Cells) -> bool {
        let last = LETTER + self.known.map_or(0, Shape::cells).max(16) as u16;
        let is_capitalised = text.contains(char::is_uppercase)
            && text.contains(|c: char| c.is_lowercase() && c != 'x');
        let is_odd = is_capitalised
            || matches!(cells.fault, Some(ParseError::Unreadable { .. }))
            || cells.values.iter().any(|&value| value > last && value != X)
            || cells.has_letters() && cells.has_numbers() && words(text).nth(1).is_some();
        is_odd && prose::is_title(text) && !cells.is_board(self.known)
    }
}

fn opens_object(line: &str) -> bool {
    line.starts_with("{\"") && !line.contains('}')
}

/// The items of a list, within its own brackets if it has both.
fn inside(text: &str) -> Vec<&str> {
    match items(text)[..] {
        [only] if only.starts_with(['[', '(', '{']) => items(&only[1..only.len() - 1]),
        [_] => Vec::new(),
        ref several => several.to_vec(),
    }
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The line ends in `text` before `part`, which lies within it.
fn lines_before(text: &str, part: &str) -> u64 {
    text[..offset(text, part)].matches('\n').count() as u64
}
