//! Finding a record's id, board and answer among its fields.

use anyhow::{Result, bail, ensure};
use regex::Regex;
use serde_json::Value;
use slidebase::error::ParseError;
use slidebase::text::Record;
use slidebase::{Answer, AnswerStyle, Goal, Notation, Puzzle, StoredAnswer};

use crate::input_files::Keys;
use crate::{advice, values};

#[derive(clap::Args)]
pub struct FieldOptions {
    /// The field with the reply; a name may lead into a value, as choices.0.text or output.-1 do
    #[arg(long, value_name = "NAME", default_value = "answer")]
    pub answer_field: String,

    /// Pick the answer from the reply: its last match, or that match's first group
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = values::pattern)]
    answer_pattern: Option<Regex>,

    #[command(flatten)]
    pub keys: Keys,

    /// The field that names the record; without it, records count from 1 [default: id]
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,

    /// A field with the board's distance, which is believed, and spares the search
    #[arg(long, value_name = "NAME")]
    pub optimum_field: Option<String>,
}

/// Reads the stored answer of a record.
pub struct Replies<'a> {
    pub fields: &'a FieldOptions,
    /// The goal of the records that have none of their own.
    pub goal: Goal,
    pub notation: Notation,
    pub style: AnswerStyle,
}

impl FieldOptions {
    pub fn id(&self, record: &Record) -> Option<Value> {
        record.field(self.id_field.as_deref().unwrap_or("id"))
    }

    /// Refuses the name of a field that none of a file's first records has. The name is then likely
    /// to be wrong, and every reply would count as empty.
    pub fn check(&self, first: &[Record]) -> Result<()> {
        let Some(example) = first.iter().find(|record| has_fields(record)) else {
            match first.first().map(|record| (record.line(), record.board())) {
                None => bail!("it has no records"),
                Some((
                    line,
                    Err(
                        cause @ (ParseError::OpenBracket
                        | ParseError::BrokenObject
                        | ParseError::TooManyFields { .. }),
                    ),
                )) => bail!("line {line}: {cause}"),
                Some(_) => bail!(
                    "it has no JSON objects, and no header that names the field {:?}; give --answer-field",
                    self.answer_field
                ),
            }
        };
        let has_no_board = first.iter().all(|record| record.board().is_err());
        for record in first {
            match record.board() {
                Err(cause @ (ParseError::NoBoardField { .. } | ParseError::BoardIsObject))
                    if has_no_board =>
                {
                    bail!("line {}: {}", record.line(), advice::explain_field(cause))
                }
                Err(cause @ ParseError::SecondBoard { .. }) => {
                    bail!("line {}: {}", record.line(), advice::explain_field(cause))
                }
                _ => {}
            }
        }
        let names: Vec<&str> = example.fields().map(|(name, _)| name).collect();
        for (flag, name) in [
            ("--goal-field", self.keys.goal_field.as_ref().filter(|name| !name.is_empty())),
            ("--answer-field", Some(&self.answer_field)),
            ("--id-field", self.id_field.as_ref()),
            ("--optimum-field", self.optimum_field.as_ref()),
        ] {
            let Some(name) = name else { continue };
            ensure!(
                first.iter().any(|record| record.field(name).is_some()),
                "no field is named {name:?}; give {flag} one of: {:.200}",
                names.join(", ")
            );
        }
        Ok(())
    }
}

impl Replies<'_> {
    /// The record's puzzle and answer. An error is a fault of the record, and never one of its
    /// reply.
    pub fn read(&self, record: &Record) -> Result<(Puzzle, StoredAnswer)> {
        let board = match record.board() {
            Ok(board) => *board,
            Err(cause) => bail!(advice::explain_field(cause)),
        };
        ensure!(has_fields(record), "it has no fields; write it as the other records are");
        self.notation.check(board.shape())?;
        let puzzle = match record.goal() {
            Some(goal) => Puzzle::with_goal(*goal),
            None => self.goal.puzzle(Some(board.shape()))?,
        };
        let optimum = self.fields.optimum_field.as_ref().and_then(|name| text(record, name));
        let optimum = optimum.and_then(|text| distance(&text));
        let in_style = |text: &str| self.style.read(text, &puzzle, &board, record.spelling());
        let read = |text: &str| match in_style(text.trim()) {
            // Tables of data have -1 for an unsolvable board, as the field of the optimum has.
            Answer::Unreadable(_) if text.trim() == "-1" => in_style("unsolvable"),
            answer => answer,
        };
        let answer = match (text(record, &self.fields.answer_field), &self.fields.answer_pattern) {
            (Some(reply), None) => Some(read(&reply)),
            (Some(reply), Some(pattern)) if !reply.trim().is_empty() => {
                let last = values::matches(pattern, &reply).last();
                Some(last.map_or(Answer::Unreadable(String::new()), |found| {
                    read(values::picked(&found))
                }))
            }
            _ => None,
        };
        Ok((puzzle, StoredAnswer { board, answer, optimum }))
    }
}

fn has_fields(record: &Record) -> bool {
    record.fields().next().is_some()
}

/// The text of a field, unless it is absent or null.
fn text(record: &Record, name: &str) -> Option<String> {
    match record.field(name)? {
        Value::Null => None,
        Value::String(text) => Some(text),
        number => Some(number.to_string()),
    }
}

/// A distance as tables of data write it, with -1 for an unsolvable board. Any other text, such as
/// `NA`, leaves it to the search.
fn distance(text: &str) -> Option<i64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.fract() == 0.0).then_some(number as i64)
}
