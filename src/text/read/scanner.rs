//! The first stage: from lines to pieces. It drops rules, comments and titles, joins the lines that
//! a bracket or a quote holds together, and takes labels and fields apart.

use super::cells::words;
use super::context::Context;
use super::fields::{Fields, board_rank, is_goal_key};
use super::line::{
    is_alphabet, is_empty, is_mostly_numbers, is_out_of_order, is_rule, pairs, split_comment,
    without_distance,
};
use super::options::{Heading, ReadOptions};
use super::piece::{Label, Piece};
use super::record::Title;
use super::sizes::sizes;
use super::table::{Row, Table};
use super::unpack::Unpacker;
use super::values::open_brackets;
use super::{MAX_OPENING, MAX_RECORD};
use crate::error::{ParseError, Result};
use crate::puzzle::Shape;
use crate::text::excerpt;
use crate::text::words::has_words;

#[derive(Debug)]
pub(super) struct Scanner {
    pub(super) pieces: Vec<Piece>,
    pub(super) titles: Vec<Title>,
    /// The input is rows of fields.
    pub(super) table: Option<Table>,
    /// The lines so far of a list or an object, and the brackets that they leave open.
    open: Option<(Piece, isize)>,
    skips_header: bool,
    /// Only titles have come so far.
    is_at_top: bool,
    /// The shapes that the last title or comment has named.
    sizes: Vec<Shape>,
}

impl Scanner {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let has_columns = options.columns.is_some() || options.delimiter.is_some();
        Self {
            pieces: Vec::new(),
            titles: Vec::new(),
            table: has_columns.then(|| Table::new(options.delimiter)),
            open: None,
            skips_header: options.skips_header,
            is_at_top: options.heading != Heading::Nothing,
            sizes: Vec::new(),
        }
    }

    /// Whether it reads each line by itself, as a board if it is one.
    pub(super) fn is_plain(&self, options: &ReadOptions) -> bool {
        self.table.is_none()
            && self.open.is_none()
            && options.picker.is_none()
            && !self.skips_header
    }

    pub(super) fn push(&mut self, line: u64, text: &str, context: &Context) -> Result<()> {
        if self.skips_header {
            self.skips_header = is_empty(text);
        } else if let Some(pick) = &context.options.picker {
            for board in pick(text) {
                self.add_value(&board, Piece { line, is_whole: true, ..Piece::default() }, context);
            }
        } else if self.table.is_some() {
            self.push_to_table(line, text, context)?;
        } else {
            let (bare, comment) = split_comment(text, context.options.blank.as_deref());
            self.skip(line, comment, context)?;
            let is_dropped = is_rule(bare) || is_empty(bare) && !comment.is_empty();
            if !is_dropped || self.open.is_some() {
                self.join(line, if is_dropped { "" } else { bare }, context)?;
            }
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, context: &Context) -> Result<()> {
        self.table.as_ref().map_or(Ok(()), Table::finish)?;
        self.cut_short(context)
    }

    /// Joins lines until their brackets are closed.
    fn join(&mut self, line: u64, text: &str, context: &Context) -> Result<()> {
        // Two objects with nothing between them are two lines of JSON, and the first has no end.
        if let Some((joined, _)) = &self.open
            && text.starts_with('{')
            && !joined.text.trim_end().ends_with(['[', ',', ':'])
        {
            self.cut_short(context)?;
        }
        let (joined, open) = match self.open.take() {
            Some((joined, open)) => (Piece { text: joined.text + "\n" + text, ..joined }, open),
            None => (Piece::new(line, text), 0),
        };
        match open + open_brackets(text) {
            ..=0 => return self.add_line(joined.line, &joined.text, context),
            _ if joined.text.len() > MAX_RECORD => {
                return Err(ParseError::TooLong { limit: MAX_RECORD }.at(joined.line));
            }
            open => self.open = Some((joined, open)),
        }
        Ok(())
    }

    /// Gives up on the open brackets. That costs one record if each later line is an object by itself.
    /// Otherwise nobody can say how many are lost.
    fn cut_short(&mut self, context: &Context) -> Result<()> {
        let Some((joined, _)) = self.open.take() else { return Ok(()) };
        let mut later =
            (joined.line..).zip(joined.text.lines()).skip(1).filter(|(_, text)| !is_empty(text));
        if !later.clone().all(|(_, text)| text.starts_with('{') && text.trim_end().ends_with('}')) {
            return Err(ParseError::OpenBracket.at(joined.line));
        }
        self.is_at_top = false;
        self.pieces.push(Piece::new(joined.line, "").bad(ParseError::OpenBracket));
        later.try_for_each(|(line, text)| self.add_line(line, text, context))
    }

    fn add_line(&mut self, line: u64, text: &str, context: &Context) -> Result<()> {
        let piece = Piece::new(line, "");
        match pairs(text)[..] {
            [] if is_empty(text) => self.pieces.push(piece),
            // A key needs no colon. At the top, one for a board is the title of a column.
            [] if is_goal_key(text) || !self.is_at_top && board_rank(text).is_some() => {
                self.add_labelled(line, text, "", context)?;
            }
            [] if self.is_at_top && is_title(without_distance(text), context) => {
                self.add_title(line, text, context)?
            }
            [(label, value)] if !is_board_like(label, context) => {
                self.add_labelled(line, label, value, context)?
            }
            [] | [_] => self.add_value(without_distance(text), piece, context),
            ref pairs => self.add_fields(
                Fields::new(pairs.iter().map(|&(key, value)| (key.into(), value))),
                line,
                context,
            ),
        }
        Ok(())
    }

    fn add_labelled(
        &mut self,
        line: u64,
        label: &str,
        value: &str,
        context: &Context,
    ) -> Result<()> {
        let key = label.trim_matches(|c: char| !c.is_alphabetic());
        let kind = match board_rank(key) {
            _ if is_goal_key(key) || context.options.pairs && speaks_of_goal(label) => Label::Goal,
            Some(1 | 2) => Label::Start,
            _ => Label::Other,
        };
        self.skip(line, if kind == Label::Goal { "goal" } else { label }, context)?;
        let value = if is_empty(value) { "" } else { without_distance(value) };
        self.add_value(value, Piece { line, label: Some(kind), ..Piece::default() }, context);
        Ok(())
    }

    fn add_value(&mut self, text: &str, base: Piece, context: &Context) {
        self.is_at_top = false;
        // A size line may stand over boards without rows.
        if context.shape.is_none()
            && Piece::new(0, text).numbers().is_some_and(|sides| sides.len() > 1)
        {
            self.sizes = sizes(&format!("size {text}"));
        }
        // Empty quotes or brackets are a value that is missing, and no row.
        let is_hollow = !text.is_empty() && text.chars().all(|c| "\"'[](){} ".contains(c));
        let base =
            Piece { sizes: self.sizes.clone(), is_whole: base.is_whole || is_hollow, ..base };
        Unpacker { context, pieces: &mut self.pieces }.value(text, base, 0);
    }

    fn add_fields(&mut self, fields: Fields, line: u64, context: &Context) {
        self.is_at_top = false;
        let base = Piece { line, sizes: self.sizes.clone(), ..Piece::default() };
        Unpacker { context, pieces: &mut self.pieces }.fields(fields, base, 0);
    }

    pub(super) fn add_title(&mut self, line: u64, text: &str, context: &Context) -> Result<()> {
        if self.titles.len() == MAX_OPENING {
            return Err(ParseError::NoBoards.at(self.titles[0].line));
        }
        if is_out_of_order(text) {
            return Err(ParseError::HeaderOutOfOrder.at(line));
        }
        self.titles.push(Title { line, text: excerpt(text.trim()) });
        self.skip(line, text, context)
    }

    /// Passes over a title, a label or a comment. It may give a size, and must not hide a goal.
    fn skip(&mut self, line: u64, text: &str, context: &Context) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if speaks_of_goal(text) && context.options.goal.is_none() && !context.options.pairs {
            return Err(ParseError::GoalInText.at(line));
        }
        let named = sizes(text);
        if !named.is_empty() {
            self.sizes = named;
        }
        Ok(())
    }

    fn push_to_table(&mut self, line: u64, text: &str, context: &Context) -> Result<()> {
        let Some(table) = &mut self.table else { return Ok(()) };
        if !table.is_in_quotes() {
            // A row may start with `#`, as in its id.
            if text.starts_with("# ") && has_words(text) || text.starts_with("//") {
                return self.skip(line, text, context);
            } else if is_rule(text) {
                return Ok(());
            } else if is_empty(text) {
                self.pieces.push(Piece::new(line, ""));
                return Ok(());
            }
        }
        match (table.push(line, text)?, table.header.clone()) {
            (Some(row), Some(names)) => self.add_named_row(row, names, context),
            (Some(row), None) => self.add_columns(row, context)?,
            (None, _) => {}
        }
        Ok(())
    }

    fn add_named_row(&mut self, row: Row, names: Vec<String>, context: &Context) {
        let fields = row
            .fields
            .iter()
            .rposition(|field| !field.trim().is_empty())
            .map_or(0, |last| last + 1);
        if fields > names.len() {
            let cause = ParseError::TooManyFields { fields, names: names.len() };
            return self.pieces.push(Piece::new(row.line, "").bad(cause));
        }
        let values = row.fields.into_iter().chain(std::iter::repeat(String::new()));
        self.add_fields(
            Fields { all: names.into_iter().zip(values).collect(), are_plain: true },
            row.line,
            context,
        );
    }

    /// Adds the fields that the user has asked for. The first row that has them fixes the delimiter.
    fn add_columns(&mut self, row: Row, context: &Context) -> Result<()> {
        let wanted = context.options.columns.clone().unwrap_or(1..=usize::MAX);
        let last = if *wanted.end() == usize::MAX { row.fields.len() } else { *wanted.end() };
        let picked =
            row.fields.get(wanted.start().saturating_sub(1)..last).unwrap_or_default().join(",");
        let whole = row.fields.join(" ");
        let piece = Piece::new(row.line, whole.trim());
        if self.is_at_top && !is_board_like(&picked, context) && is_title(&piece.text, context) {
            return self.add_title(row.line, &whole, context);
        }
        if let Some(table) = self.table.as_mut().filter(|_| row.fields.len() >= last.max(2)) {
            table.delimiter = Some(row.delimiter);
        }
        if is_empty(&picked) {
            self.is_at_top = false;
            self.pieces.push(piece.bad(ParseError::NoSuchColumns { fields: row.fields.len() }));
        } else {
            // One field among others is no count, and no row of a grid.
            let is_whole = wanted.start() == wanted.end();
            self.add_value(&picked, Piece { is_whole, ..piece }, context);
        }
        Ok(())
    }
}

/// Whether a line is words, and could not be a damaged record. One ASCII word alone could, unless it
/// is a key.
pub(super) fn is_title(text: &str, context: &Context) -> bool {
    let text = text.trim();
    let is_one_word = text.bytes().all(|byte| byte.is_ascii_graphic() && !b",;|".contains(&byte));
    if !context.has_words(text)
        || is_one_word && board_rank(text).is_none()
        || text.contains(['[', '{'])
    {
        return false;
    }
    let has_six_digits = text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= 6);
    let has_board = has_six_digits || words(text).any(|word| is_board_like(word, context));
    let is_tiles = is_mostly_numbers(text)
        || is_alphabet(text)
        || context.resembles_board(&context.cells(text));
    !has_board && !is_tiles
}

/// Whether a text has enough tiles to be a board, or a damaged one.
pub(super) fn is_board_like(text: &str, context: &Context) -> bool {
    let cells = context.cells(text);
    cells.len() > 5 && context.resembles_board(&cells)
}

fn speaks_of_goal(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case("goal"))
}
