//! Answering one batch after another.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Context, Result};
use slidebase::{Entry, Oracle, Puzzle};

use super::oracles::Oracles;
use super::outcome::{self, Outcome};
use super::render::Renderer;
use super::source::Source;
use super::{Question, Unwritable, Wanted, hint};
use crate::settings::Settings;
use crate::{Status, advice, console, progress};

/// The text of all answers goes out in pieces of about this size, as it has no bound.
const PIECE: usize = 1 << 13;

/// What lasts from one batch to the next.
pub struct Desk<'a> {
    pub settings: &'a Settings,
    pub question: &'a Question,
    pub oracles: Oracles<'a>,
    pub hinted: bool,
    pub status: Status,
}

/// Entries that one thread answers together.
struct Job<'a> {
    entries: &'a [Entry],
    first_case: usize,
    oracle: Option<Arc<dyn Oracle>>,
}

/// A job's text, and the entries that need a note.
#[derive(Default)]
struct Answers<'a> {
    text: String,
    first_unsolvable: Option<(&'a Entry, Puzzle)>,
    timed_out: Vec<(&'a Entry, u32)>,
}

impl Desk<'_> {
    /// Answers entries that follow `answered` others of their source.
    pub fn answer(
        &mut self,
        source: &Source,
        entries: &[Entry],
        answered: usize,
        renderer: &Renderer<'_>,
    ) -> Result<()> {
        for entry in entries {
            if let Err(cause) = entry.board() {
                console::error(format_args!(
                    "{}: {}",
                    source.locate(entry.line()),
                    advice::explain_text(cause)
                ));
                self.status = Status::Trouble;
            }
        }
        let (jobs, wanted) = (self.jobs(entries, answered)?, self.question.wanted);
        let options = self.oracles.options.clone();
        let mut deliver = |answers: Result<Answers<'_>>| self.deliver(source, answers?);
        let work = |job| Job::run(job, wanted, renderer);
        match wanted {
            Wanted::All => jobs.into_iter().map(work).try_for_each(&mut deliver),
            _ => options.map_in_order(jobs, work, deliver),
        }
    }

    fn jobs<'e>(&mut self, entries: &'e [Entry], answered: usize) -> Result<Vec<Job<'e>>> {
        let oracle = self.oracle_for(entries)?;
        let size = oracle.as_deref().map_or(entries.len(), Oracle::batch_size);
        let jobs = entries.chunks(size).zip((answered + 1..).step_by(size));
        Ok(jobs
            .map(|(entries, first_case)| Job { entries, first_case, oracle: oracle.clone() })
            .collect())
    }

    /// The oracle for the good boards among these, if there are any.
    fn oracle_for(&mut self, entries: &[Entry]) -> Result<Option<Arc<dyn Oracle>>> {
        let mut boards = entries.iter().filter_map(|entry| entry.board().ok()).peekable();
        let Some(first) = boards.peek() else { return Ok(None) };
        let puzzle = self.settings.puzzle_of(Some(first.shape()))?;
        self.question.notation.check(puzzle.shape())?;
        self.oracles.get(&puzzle, || boards.any(|board| puzzle.is_solvable(board))).map(Some)
    }

    fn deliver(&mut self, source: &Source, answers: Answers<'_>) -> Result<()> {
        print(&answers.text)?;
        for (entry, lower_bound) in answers.timed_out {
            let place = source.locate(entry.line());
            self.settings
                .note(format_args!("{place}: out of time; it needs at least {lower_bound} moves"));
            self.status = Status::Trouble;
        }
        if let Some((entry, puzzle)) = answers.first_unsolvable.filter(|_| !self.hinted) {
            self.hinted = true;
            let hint = hint::unsolvable(entry, &puzzle);
            self.settings.note(format_args!("{}: {hint}", source.locate(entry.line())));
        }
        Ok(())
    }
}

impl<'a> Job<'a> {
    fn run(self, wanted: Wanted, renderer: &Renderer<'_>) -> Result<Answers<'a>> {
        let (oracle, mut opened) = (self.oracle.as_deref(), 0);
        let puzzle = oracle.map(Oracle::puzzle);
        let mut answers = Answers::default();
        let text = &mut String::with_capacity(64 * self.entries.len());
        outcome::find(self.entries, oracle, wanted, |place, outcome| {
            if place == opened {
                if opened > 0 {
                    renderer.close(text);
                }
                renderer.open(self.first_case + place, text);
                opened += 1;
            }
            let entry = &self.entries[place];
            match outcome {
                Outcome::Unsolvable if answers.first_unsolvable.is_none() => {
                    answers.first_unsolvable = Some(entry).zip(puzzle.copied());
                }
                Outcome::TimedOut { lower_bound } => answers.timed_out.push((entry, lower_bound)),
                _ => {}
            }
            renderer.answer(entry, puzzle, &outcome, text)?;
            if wanted == Wanted::All && text.len() > PIECE {
                print(&renderer.labelled(std::mem::take(text)))?;
            }
            Ok(())
        })?;
        renderer.close(text);
        Ok(Answers { text: renderer.labelled(std::mem::take(text)), ..answers })
    }
}

fn print(text: &str) -> Result<()> {
    progress::clear();
    io::stdout().write_all(text.as_bytes()).context(Unwritable)
}
