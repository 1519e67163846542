//! Files of boards.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use regex::Regex;
use slidebase::{Board, BoardReader, Entry, Shape, Spelling};

use crate::settings::Settings;
use crate::values;

pub type Input = Box<dyn Read + Send>;

/// What a message calls the input that [`open`] opens.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or stdin for `-`.
pub fn open(path: &Path) -> Result<Input> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

// What only the user can say about a file of boards. A doc comment would become the first line of
// `--help`, for each command that has these options.
#[derive(Clone, Default, clap::Args)]
pub struct Rows {
    /// Skip the first line of the boards
    #[arg(long)]
    header: bool,

    /// Take each board from these fields of its row, counted from 1
    #[arg(long, value_name = "A|A..B", value_parser = values::columns)]
    columns: Option<RangeInclusive<usize>>,

    /// The character between fields, or \t; a run of spaces counts as one
    #[arg(long, value_name = "CHAR", value_parser = values::delimiter, hide_short_help = true)]
    delimiter: Option<char>,

    /// Pick the boards out of other text: each match is one, or its first group is
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = values::pattern)]
    #[arg(conflicts_with_all = ["columns", "delimiter"], hide_short_help = true)]
    board_pattern: Option<Regex>,

    /// Each list gives the cell of each tile, the blank's first
    #[arg(long, hide_short_help = true)]
    places: bool,
}

impl Rows {
    pub fn apply<R: Read>(&self, reader: BoardReader<R>, settings: &Settings) -> BoardReader<R> {
        let mut reader = reader.goal(&settings.goal);
        if let Some(blank) = settings.blank() {
            reader = reader.blank(blank);
        }
        if self.header {
            reader = reader.skip_header();
        }
        if self.places {
            reader = reader.places();
        }
        if let Some(columns) = &self.columns {
            reader = reader.columns(columns.clone());
        }
        if let Some(delimiter) = self.delimiter {
            reader = reader.delimiter(delimiter);
        }
        let Some(pattern) = self.board_pattern.clone() else { return reader };
        reader.picking(move |line| {
            let matches = values::matches(&pattern, line);
            matches.map(|found| values::picked(&found).to_owned()).collect()
        })
    }
}

/// The boards of a file in which every one must be good, and there must be one.
pub struct BoardFile<R = Input> {
    pub name: String,
    reader: BoardReader<R>,
    entries: std::vec::IntoIter<Entry>,
    pub shape: Shape,
}

impl BoardFile {
    pub fn open(path: &Path, settings: &Settings, rows: &Rows) -> Result<Self> {
        Self::read(path, open(path)?, settings, rows)
    }
}

impl<R: Read> BoardFile<R> {
    /// As [`BoardFile::open`], for a file that is open already.
    pub fn read(path: &Path, input: R, settings: &Settings, rows: &Rows) -> Result<Self> {
        Self::of(path, rows.apply(BoardReader::new(input, settings.known_shape()?), settings))
    }

    /// The boards of a reader that has its options.
    pub fn of(path: &Path, mut reader: BoardReader<R>) -> Result<Self> {
        let name = name(path);
        let entries = reader.next().transpose().with_context(|| name.clone())?.unwrap_or_default();
        let first = entries
            .first()
            .with_context(|| format!("{name} has no boards; give a file with at least one"))?;
        let shape = good_board(&name, first)?.0.shape();
        Ok(Self { name, reader, entries: entries.into_iter(), shape })
    }

    pub fn is_judge_file(&self) -> bool {
        self.reader.is_judge_file()
    }
}

impl<R: Read> Iterator for BoardFile<R> {
    type Item = Result<(Board, Spelling)>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.entries.len() == 0 {
            match self.reader.next()? {
                Ok(entries) => self.entries = entries.into_iter(),
                Err(error) => return Some(Err(anyhow!(error).context(self.name.clone()))),
            }
        }
        self.entries.next().map(|entry| good_board(&self.name, &entry))
    }
}

fn good_board(file: &str, entry: &Entry) -> Result<(Board, Spelling)> {
    match entry.board() {
        Ok(board) => Ok((*board, entry.spelling())),
        Err(cause) => Err(anyhow!(cause.clone()).context(format!("{file}: line {}", entry.line()))),
    }
}
