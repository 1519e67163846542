//! Answering one batch after another.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use slidebase::{Entry, Method, Options, Oracle, Puzzle, Solution, Solver, Spelling};

use super::outcome::{self, Outcome};
use super::render::Renderer;
use super::source::Source;
use super::{Manner, Question, Unwritable, Wanted, hint};
use crate::settings::Settings;
use crate::{Status, advice, console, progress, signals};

/// The text of all answers goes out in pieces of about this size, as it has no bound.
const PIECE: usize = 1 << 13;

/// The bad boards of one source that each get an error.
const MAX_ERRORS: u64 = 10;

/// What lasts from one batch to the next.
pub struct Answerer<'a> {
    pub settings: &'a Settings,
    pub question: &'a Question,
    manner: Manner,
    /// That of the last board.
    solver: Arc<Solver>,
    options: Options,
    solver_is_new: bool,
    hinted: bool,
    warned: bool,
    boards: usize,
    errors: u64,
    /// The answer that --svg draws, and whether it is a shortest one.
    pub drawn: Option<(Solution, bool, Spelling)>,
    pub status: Status,
}

/// Entries that one thread answers together.
struct Job<'a> {
    entries: &'a [Entry],
    first_case: usize,
    oracle: Option<Arc<Solver>>,
}

/// A job's text, and the entries that need a note.
#[derive(Default)]
struct Answers<'a> {
    text: String,
    first_unsolvable: Option<(&'a Entry, Puzzle)>,
    timed_out: Vec<(&'a Entry, u32)>,
    is_bounded: bool,
    drawn: Option<(Solution, bool, Spelling)>,
}

impl<'a> Answerer<'a> {
    pub fn new(
        settings: &'a Settings,
        question: &'a Question,
        manner: Manner,
        solver: Solver,
        options: Options,
    ) -> Self {
        Self {
            settings,
            question,
            solver: solver.into(),
            options,
            solver_is_new: true,
            manner,
            hinted: false,
            warned: false,
            boards: 0,
            errors: 0,
            drawn: None,
            status: Status::Done,
        }
    }

    /// Ends a source with the number of its errors, if some were not shown.
    pub fn count_errors(&mut self, source: &Source) {
        let errors = std::mem::take(&mut self.errors);
        if errors > MAX_ERRORS {
            let (all, name) = (console::counted(errors, "bad board"), source.name());
            console::error(format_args!(
                "{name}: {all} in all, of which only the first {MAX_ERRORS} are shown"
            ));
        }
    }

    /// Answers entries that follow `answered` others of their source.
    pub fn answer(
        &mut self,
        source: &Source,
        entries: &[Entry],
        answered: usize,
        renderer: &Renderer<'_>,
    ) -> Result<()> {
        self.boards += entries.len();
        if let Some(reason) = self.manner.only_one {
            ensure!(self.boards == 1, "{reason}; give one board");
        }
        for (entry, cause) in entries.iter().filter_map(|entry| Some((entry, entry.board().err()?)))
        {
            (self.errors, self.status) = (self.errors + 1, Status::Trouble);
            if self.errors <= MAX_ERRORS {
                console::error(format_args!(
                    "{}: {}",
                    source.locate(entry.line()),
                    advice::explain_text(cause)
                ));
            }
        }
        let (jobs, question) = (self.jobs(entries, answered)?, self.question);
        let (options, manner, is_large) =
            (self.options.clone(), self.manner, self.solver.puzzle().shape().is_large());
        if is_large {
            signals::catch_interrupt();
        }
        let by_table = self.solver.method() == Method::Table;
        let advise = |error| match by_table {
            true if is_large => advice::instead(error, "--solver auto searches without a table"),
            true => {
                advice::instead(error, "--solver patterns or --solver ida searches without a table")
            }
            false => error,
        };
        let mut deliver =
            |answers: Result<Answers<'_>>| self.deliver(source, answers.map_err(advise)?);
        let work = |job| Job::run(job, (question, manner), renderer);
        let outcome = match question.wanted {
            Wanted::All => jobs.into_iter().map(work).try_for_each(&mut deliver),
            _ => options.map_in_order(jobs, work, deliver),
        };
        if is_large {
            signals::release_interrupt();
        }
        outcome
    }

    fn jobs<'e>(&mut self, entries: &'e [Entry], answered: usize) -> Result<Vec<Job<'e>>> {
        let (mut jobs, mut first_case) = (Vec::new(), answered + 1);
        for run in entries.chunk_by(|a, b| a.goal() == b.goal()) {
            let oracle = self.oracle_for(run)?;
            for entries in run.chunks(oracle.as_deref().map_or(run.len(), Oracle::batch_size)) {
                jobs.push(Job { entries, first_case, oracle: oracle.clone() });
                first_case += entries.len();
            }
        }
        Ok(jobs)
    }

    /// The oracle for the good boards among these, which have one goal, if there are any.
    fn oracle_for(&mut self, entries: &[Entry]) -> Result<Option<Arc<Solver>>> {
        let Some(first) = entries.iter().find_map(|entry| entry.board().ok()) else {
            return Ok(None);
        };
        let puzzle = match entries[0].goal() {
            Some(goal) => Puzzle::with_goal(*goal),
            None => self.settings.puzzle_of(Some(first.shape()))?,
        };
        self.question.notation.check(puzzle.shape())?;
        if self.solver_is_new || *self.solver.puzzle() != puzzle {
            self.solver =
                self.solver.for_puzzle(&puzzle).with_move_order(&self.question.order)?.into();
            self.solver_is_new = false;
        }
        Ok(Some(self.solver.clone()))
    }

    fn deliver(&mut self, source: &Source, answers: Answers<'_>) -> Result<()> {
        print(&answers.text)?;
        self.drawn = answers.drawn;
        if answers.is_bounded && !std::mem::replace(&mut self.warned, true) {
            let instead = if self.manner.by_rows { "without --solver rows, " } else { "" };
            console::remark(format_args!(
                "warning: not every answer is proved the shortest; {instead}--effort N looks for shorter ones, and --exact insists on a proof"
            ));
        }
        for (entry, lower_bound) in answers.timed_out {
            let place = source.locate(entry.line());
            self.settings
                .note(format_args!("{place}: out of time; it needs at least {lower_bound} moves"));
            self.status = Status::Trouble;
        }
        if let Some((entry, puzzle)) = answers.first_unsolvable.filter(|_| !self.hinted)
            && let Ok(board) = entry.board()
        {
            self.hinted = true;
            let hint = hint::unsolvable(board, entry.spelling(), &puzzle);
            self.settings.note(format_args!("{}: {hint}", source.locate(entry.line())));
        }
        Ok(())
    }
}

impl<'a> Job<'a> {
    fn run(
        self,
        (question, manner): (&Question, Manner),
        renderer: &Renderer<'_>,
    ) -> Result<Answers<'a>> {
        let (oracle, mut opened) = (self.oracle.as_deref(), 0);
        let puzzle = oracle.map(Oracle::puzzle);
        let mut answers = Answers::default();
        let text = &mut String::with_capacity(64 * self.entries.len());
        outcome::find(self.entries, oracle, (question, manner), |place, outcome, stats| {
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
                Outcome::Bounded(_) => answers.is_bounded = true,
                Outcome::TimedOut { lower_bound, .. } => {
                    answers.timed_out.push((entry, lower_bound))
                }
                _ => {}
            }
            renderer.answer(entry, puzzle, &outcome, stats, text)?;
            if let (Some(_), None, Some(solution)) =
                (&question.svg, &answers.drawn, outcome.answer())
            {
                answers.drawn = Some((solution.clone(), !answers.is_bounded, entry.spelling()));
            }
            if question.wanted == Wanted::All && text.len() > PIECE {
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
