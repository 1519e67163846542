//! From a record's fields to its board and its answer.

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::Regex;
use slidebase::{
    Answer, AnswerStyle, Board, Goal, Notation, ParseError, Puzzle, Shape, Spelling, StoredAnswer,
};

use super::{Field, Record, is_same_name};
use crate::values;

/// Where a record has its board, unless the user says. The first that it has counts.
const BOARD_FIELDS: [&str; 7] =
    ["board", "start", "initial_state", "start_state", "puzzle", "state", "tiles"];
/// Where a record has a goal of its own, likewise. A plain `target` is often a reference answer.
const GOAL_FIELDS: [&str; 4] = ["goal", "goal_state", "target_state", "end_state"];

/// A board in a field with one of these in its name may be the goal, so it is not passed over.
const GOAL_WORDS: [&str; 4] = ["goal", "target", "final", "end"];

#[derive(clap::Args)]
pub struct FieldOptions {
    /// The field with the reply
    #[arg(long, value_name = "NAME", default_value = "answer")]
    pub answer_field: String,

    /// Pick the answer from the reply: its last match, or that match's first group
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = values::pattern)]
    answer_pattern: Option<Regex>,

    /// The field with the board [default: board, start, puzzle, state or the like]
    #[arg(long, value_name = "NAME")]
    board_field: Option<String>,

    /// The field with the record's own goal, or '' for none [default: goal, goal_state or the like]
    #[arg(long, value_name = "NAME")]
    goal_field: Option<String>,

    /// The field that names the record; without it, records count from 1 [default: id]
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,

    /// A field with the board's distance, which is believed, and spares the search
    #[arg(long, value_name = "NAME")]
    pub optimum_field: Option<String>,
}

/// How a record's board and answer are read.
pub struct Reading<'a> {
    pub fields: &'a FieldOptions,
    pub shape: Option<Shape>,
    pub blank: Option<&'a str>,
    /// For the records that have none of their own.
    pub goal: &'a Goal,
    pub notation: Notation,
    pub style: AnswerStyle,
}

impl FieldOptions {
    pub fn id<'r>(&self, record: &'r Record) -> Option<&'r Field> {
        record.get(&[self.id_field.as_deref().unwrap_or("id")])
    }

    fn board<'r>(&self, record: &'r Record) -> Option<&'r Field> {
        match &self.board_field {
            Some(name) => record.get(&[name]),
            None => record.get(&BOARD_FIELDS),
        }
    }

    fn goal<'r>(&self, record: &'r Record) -> Option<&'r Field> {
        match &self.goal_field {
            Some(name) => record.get(&[name]).filter(|_| !name.is_empty()),
            None => record.get(&GOAL_FIELDS),
        }
    }

    /// The name of a field that looks like the record's goal, and is not taken for it.
    fn unused_goal<'r>(&self, record: &'r Record) -> Option<&'r str> {
        if self.goal_field.is_some() || self.goal(record).is_some() {
            return None;
        }
        let is_goal = |(name, field): &&(String, Field)| {
            GOAL_WORDS.iter().any(|word| name.to_lowercase().contains(word))
                && !is_same_name(name, &self.answer_field)
                && Board::read(field.text(), None).is_ok_and(|(board, _)| board.shape().cells() > 4)
        };
        record.fields.iter().flatten().find(is_goal).map(|(name, _)| name.as_str())
    }

    /// Refuses a field that none of a file's first records has. Its name is then wrong, and every
    /// reply would pass for empty.
    pub fn check(&self, first: &[Record]) -> Result<()> {
        let Some(fields) = first.iter().find_map(|record| record.fields.as_ref().ok()) else {
            let Some(Record { line, fields: Err(cause) }) = first.first() else {
                bail!("it has no records")
            };
            bail!("line {line}: {cause}");
        };
        let names: Vec<&str> = fields.iter().map(|(name, _)| name.as_str()).collect();
        let names = format!("{:.200}", names.join(", "));
        ensure!(
            self.board_field.is_some() || first.iter().any(|record| self.board(record).is_some()),
            "no field is named \"board\"; give --board-field one of: {names}"
        );
        if let Some(name) = first.iter().find_map(|record| self.unused_goal(record)) {
            bail!(
                "the field {name:?} holds a board; give it as --goal-field, or --goal-field '' if it is no goal"
            );
        }
        for (flag, name) in [
            ("--goal-field", self.goal_field.as_ref().filter(|name| !name.is_empty())),
            ("--board-field", self.board_field.as_ref()),
            ("--answer-field", Some(&self.answer_field)),
            ("--id-field", self.id_field.as_ref()),
            ("--optimum-field", self.optimum_field.as_ref()),
        ] {
            let Some(name) = name else { continue };
            ensure!(
                first.iter().any(|record| record.get(&[name]).is_some()),
                "no field is named {name:?}; give {flag} one of: {names}"
            );
        }
        Ok(())
    }
}

impl Reading<'_> {
    /// An error is a fault of the record, and never one of its reply.
    pub fn read(&self, record: &Record) -> Result<(Puzzle, StoredAnswer)> {
        if let Err(cause) = &record.fields {
            bail!("{cause}");
        }
        let filled = |field: &&Field| !field.is_null() && !field.text().trim().is_empty();
        let text = self.fields.board(record).filter(filled).context("it has no board")?.text();
        let (board, spelling) =
            Board::read_with_blank(text, self.shape, self.blank).map_err(bad_board)?;
        self.notation.check(board.shape())?;
        let puzzle = match self.fields.goal(record).filter(filled) {
            Some(goal) => own_goal(goal.text(), board.shape(), self.blank)
                .context("its goal (give --goal-field '' if that field is none)")?,
            None => self.goal.puzzle(Some(board.shape()))?,
        };
        let optimum = self.fields.optimum_field.as_ref().and_then(|name| record.get(&[name]));
        let optimum = optimum.and_then(|field| distance(field.text()));
        let reply = record.get(&[&self.fields.answer_field]).filter(|field| !field.is_null());
        let answer = reply.and_then(|reply| self.answer(reply.text(), &puzzle, &board, spelling));
        Ok((puzzle, StoredAnswer { board, answer, optimum }))
    }

    fn answer(
        &self,
        reply: &str,
        puzzle: &Puzzle,
        board: &Board,
        spelling: Spelling,
    ) -> Option<Answer> {
        let text = match &self.fields.answer_pattern {
            None => reply,
            Some(_) if reply.trim().is_empty() => return None,
            Some(pattern) => match values::matches(pattern, reply).last() {
                Some(found) => values::picked(&found),
                None => return Some(Answer::Unreadable(String::new())),
            },
        };
        Some(self.style.read(text.trim(), puzzle, board, spelling))
    }
}

/// The usual cures for a bad board are options for files of boards, which `score` lacks.
fn bad_board(cause: ParseError) -> anyhow::Error {
    let cure = match cause {
        ParseError::UnknownShape { .. } | ParseError::MayBeLayers { .. } => ", or give --shape",
        ParseError::HashSign => ", or give --blank '#'",
        _ => "",
    };
    anyhow!("{cause}{cure}")
}

fn own_goal(text: &str, shape: Shape, blank: Option<&str>) -> Result<Puzzle> {
    match Board::read_with_blank(text, Some(shape), blank) {
        Ok((goal, _)) => Ok(Puzzle::with_goal(goal)),
        Err(cause) => {
            let named = text.parse::<Goal>().ok().and_then(|goal| goal.puzzle(Some(shape)).ok());
            named.ok_or_else(|| bad_board(cause))
        }
    }
}

/// A distance as tables of data write it, with -1 for an unsolvable board. Any other text, such as
/// `NA`, leaves it to the search.
fn distance(text: &str) -> Option<i64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.fract() == 0.0).then_some(number as i64)
}
