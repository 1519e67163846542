//! Where boards come from.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result, ensure};
use slidebase::{BoardReader, Entry, Shape};

use crate::files;
use crate::settings::Settings;

/// Input that arrives this many boards at a time is worth reading ahead.
const BULK: usize = 1024;

pub enum Source {
    /// The boards on the command line, a line each.
    Arguments(String),
    Stdin,
    File(PathBuf),
}

/// The boards that one read completed.
pub struct Batch {
    pub entries: Vec<Entry>,
    pub is_judge_file: bool,
}

impl Source {
    pub fn list(boards: &[String], files: &[PathBuf]) -> Vec<Self> {
        let file = |path: &PathBuf| {
            if path == Path::new("-") { Self::Stdin } else { Self::File(path.clone()) }
        };
        // A lone tile means that the shell has split one unquoted board.
        let is_split = boards.iter().any(|word| word.trim_matches([',', '[', ']']).len() == 1);
        match (boards, files) {
            ([], []) => vec![Self::Stdin],
            ([], files) => files.iter().map(file).collect(),
            (boards, _) => vec![Self::Arguments(boards.join(if is_split { " " } else { "\n" }))],
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Arguments(_) => "arguments".to_owned(),
            Self::Stdin => "stdin".to_owned(),
            Self::File(path) => path.display().to_string(),
        }
    }

    pub fn locate(&self, line: u64) -> String {
        match self {
            Self::Arguments(_) => format!("argument {line}"),
            _ => format!("{}: line {line}", self.name()),
        }
    }

    /// Gives `answer` each batch as soon as it has arrived.
    pub fn read(
        &self,
        shape: Option<Shape>,
        settings: &Settings,
        mut answer: impl FnMut(Batch) -> Result<()>,
    ) -> Result<()> {
        let mut reader: BoardReader<Box<dyn Read + Send>> = match self {
            Self::Arguments(text) => {
                ensure!(!text.trim().is_empty(), "the argument is empty; give a board");
                BoardReader::without_heading(Box::new(Cursor::new(text.clone())), shape)
            }
            Self::Stdin => BoardReader::new(Box::new(io::stdin()), shape),
            Self::File(path) => BoardReader::new(files::open(path)?, shape),
        };
        let mut batches = std::iter::from_fn(move || {
            let entries = reader.next()?;
            Some(entries.map(|entries| Batch { entries, is_judge_file: reader.is_judge_file() }))
        });
        for batch in batches.by_ref() {
            let batch = batch.with_context(|| self.name())?;
            let in_bulk =
                batch.entries.len() >= BULK && settings.silent_options().thread_count() > 1;
            answer(batch)?;
            if in_bulk {
                // It is never joined, since after an error it may be waiting for input.
                let (sender, receiver) = mpsc::sync_channel(1);
                std::thread::Builder::new()
                    .spawn(move || batches.try_for_each(|batch| sender.send(batch).ok()))?;
                return receiver
                    .into_iter()
                    .try_for_each(|batch| answer(batch.with_context(|| self.name())?));
            }
        }
        Ok(())
    }
}
