//! From lines to pieces, by the dialect that the user has named: text, fields or a pattern.

use super::comments::{self, HashSigns};
use super::documents::{Document, State, open_brackets};
use super::fields::{Columns, Content, Row};
use super::finder::Finder;
use super::keys::Role;
use super::piece::{Kind, Piece, Settings};
use super::plain::without_distance;
use super::printed::without_array_notes;
use super::prose;
use super::sizes::sizes;
use super::value::Value;
use super::words::{separates, words};
use crate::error::{ParseError, Result};
use crate::puzzle::Shape;
use crate::text::excerpt;

pub(super) type Picker = dyn Fn(&str) -> Vec<String> + Send + Sync;

#[derive(Default)]
pub(super) struct Lexer {
    pub(super) skips_header: bool,
    pub(super) columns: Option<Columns>,
    pub(super) picker: Option<Box<Picker>>,
    document: Option<Document>,
    hash_signs: HashSigns,
    /// Those of the last title or comment that names any.
    sizes: Vec<Shape>,
    /// The pieces that are ready.
    pub(super) pieces: Vec<Piece>,
}

impl Lexer {
    /// Whether it reads plain lines, and holds none back.
    pub(super) fn is_idle(&self) -> bool {
        self.columns.is_none()
            && self.picker.is_none()
            && self.document.is_none()
            && self.hash_signs.is_idle()
    }

    pub(super) fn push(&mut self, line: u64, text: &str, settings: &Settings) -> Result<()> {
        if !text.trim().is_empty() && std::mem::take(&mut self.skips_header) {
            if let Some(columns) = &mut self.columns {
                columns.is_past_titles = true;
            }
            return Ok(());
        }
        if let Some(pick) = &self.picker {
            for board in pick(text) {
                let mut pieces = find(line, &board, settings);
                pieces.iter_mut().for_each(|piece| piece.kind = Kind::Record);
                self.add(pieces, "");
            }
        } else if let Some(columns) = &mut self.columns {
            if !columns.takes(text, settings) {
                self.push_line(line, text, settings);
            } else if let Some(row) = columns.push(line, text, settings)? {
                self.push_row(row, settings);
            }
        } else if let Some(mut document) = self.document.take() {
            match document.push(text)? {
                State::Open => self.document = Some(document),
                State::Closed => self.add(find(document.first_line, &document.text, settings), ""),
                State::Lines => self.push_lines_of(&document, settings),
            }
        } else {
            let marked = settings.with_blank_marked(text);
            let is_doubtful = || {
                comments::with_hash_as_blank(&marked, settings)
                    .is_some_and(|cells| comments::may_be_board(&cells, settings))
            };
            self.document = comments::before_comment(&marked)
                .and_then(|bare| Document::opened_by(line, text, bare))
                .filter(|_| !is_doubtful());
            if self.document.is_none() {
                self.push_line(line, text, settings);
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, settings: &Settings) -> Result<()> {
        self.columns.as_ref().map_or(Ok(()), Columns::finish)?;
        if let Some(document) = self.document.take() {
            document.end()?;
            self.push_lines_of(&document, settings);
        }
        self.hash_signs.finish(&mut self.pieces);
        Ok(())
    }

    /// A line that stands for itself.
    fn push_line(&mut self, line: u64, text: &str, settings: &Settings) {
        if let Some(json) = Value::json(text) {
            return self.add(Finder::new(settings, text, line).pieces(json), "");
        }
        let is_remark = text.trim_start().strip_prefix("# ").is_some_and(prose::is_title);
        let marked = if is_remark { text.into() } else { settings.with_blank_marked(text) };
        let with_hash = comments::with_hash_as_blank(&marked, settings);
        if with_hash.as_ref().is_some_and(|cells| comments::may_be_board(cells, settings)) {
            return self.add(vec![Piece::bad(line, ParseError::HashSign)], "");
        }
        let bare = comments::before_comment(&marked);
        let pieces = match bare {
            Some(bare) if is_cut_short(bare) => vec![Piece::bad(line, ParseError::OpenBracket)],
            Some(bare) if words(bare).next().is_none() && !prose::is_no_value(bare) => {
                vec![Piece::gap(line)]
            }
            Some(bare) => find(line, without_distance(bare), settings),
            None => other_goal(line, text, settings).into_iter().collect(),
        };
        match with_hash {
            Some(cells) if bare != Some(&marked) => {
                let pieces = self.with_sizes(pieces, text);
                self.hash_signs.push_doubt((line, &marked), cells, pieces, &mut self.pieces);
            }
            _ => self.add(pieces, text),
        }
    }

    fn push_lines_of(&mut self, document: &Document, settings: &Settings) {
        for (line, text) in (document.first_line..).zip(&document.lines) {
            self.push_line(line, text, settings);
        }
    }

    fn push_row(&mut self, Row { line, text, content }: Row, settings: &Settings) {
        let pieces = match content {
            Content::Head if text.trim().parse::<u64>().is_ok() => find(line, &text, settings),
            Content::Head => {
                let text = text.trim().to_owned();
                let bad = Piece::bad(line, ParseError::Words { text: excerpt(&text) });
                vec![Piece { kind: Kind::Words, text, ..bad }]
            }
            Content::Bad(cause) => vec![Piece::bad(line, cause)],
            Content::Picked(picked) => {
                let mut pieces = find(line, &picked, settings);
                for piece in &mut pieces {
                    piece.is_in_fields = picked.trim() != text.trim_matches(separates);
                    if piece.kind == Kind::Words {
                        piece.kind = Kind::Record;
                    }
                }
                pieces
            }
        };
        self.add(pieces, &text);
    }

    fn add(&mut self, pieces: Vec<Piece>, around: &str) {
        for piece in self.with_sizes(pieces, around) {
            self.hash_signs.push(piece, &mut self.pieces);
        }
    }

    /// Gives the pieces the sizes that their line names, or else the last title or comment.
    fn with_sizes(&mut self, mut pieces: Vec<Piece>, around: &str) -> Vec<Piece> {
        // A board's own text names no size, even where `x` is its blank.
        let mut around = around.to_owned();
        for piece in pieces.iter().take(2).filter(|piece| piece.kind != Kind::Words) {
            around = around.replacen(&piece.text, " ", 1);
        }
        let named = sizes(&around);
        if !named.is_empty() && pieces.iter().all(|piece| piece.kind == Kind::Words) {
            self.sizes.clone_from(&named);
        }
        for piece in pieces.iter_mut().filter(|piece| piece.sizes.is_empty()) {
            piece.sizes.clone_from(if named.is_empty() { &self.sizes } else { &named });
        }
        pieces
    }
}

/// The pieces of a text that starts in this line.
fn find(line: u64, text: &str, settings: &Settings) -> Vec<Piece> {
    if let Some(json) = Value::json(text) {
        return Finder::new(settings, text, line).pieces(json);
    }
    // A line may be one JSON string, as `jq` prints it.
    let decoded = text.contains('\\').then(|| serde_json::from_str::<String>(text).ok()).flatten();
    let marked = settings.with_blank_marked(decoded.as_deref().unwrap_or(text));
    let text = without_array_notes(&marked);
    Finder::new(settings, &text, line).pieces(Value::Printed(&text))
}

/// What is left of an object may hold a whole board, but not the goal or the shape that came after.
/// What is left of a list with several lists in it may have lost any number of them.
fn is_cut_short(text: &str) -> bool {
    let is_object = text.trim_start().starts_with("{\"") || text.trim_start().starts_with("{'");
    (is_object || text.matches(']').count() > 1 && !text.trim_end().ends_with([',', ']']))
        && open_brackets(text) > 0
}

/// A goal that a comment names, unless it is the one in use. That comment cannot be skipped.
fn other_goal(line: u64, comment: &str, settings: &Settings) -> Option<Piece> {
    let text = comment.trim_start_matches(['#', '/', ' ']);
    let is_goal = !settings.in_pairs && Role::of_line(text) == Role::Goal;
    let piece = is_goal.then(|| find(line, text, settings))?.pop()?;
    let goal = piece.cells.board(settings.shape)?;
    (!settings.is_goal(&goal)).then_some(piece)
}
