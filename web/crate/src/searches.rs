//! The searches, which may take long and so run in a worker.

use std::ops::ControlFlow;
use std::sync::Mutex;

use slidebase::platform::Stage;
use slidebase::solver::Patience;
use slidebase::verify::find_detours;
use slidebase::{Answer, Board, Error, Options, Oracle, Solution, Solver, Verdict, review};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::jobs::{Depth, Flaw, Level, Report, Task};
use crate::{Result, numbers, puzzle};

/// A phone has little memory, so nothing large is built.
const MEMORY_BUDGET: u64 = 16 << 20;

// The worker defines these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = sendReport)]
    fn send_report(report: Ts<Report>);

    #[wasm_bindgen(js_name = isCancelled)]
    fn is_cancelled() -> bool;
}

/// The solver of one puzzle, which keeps its databases from one task to the next.
#[wasm_bindgen]
pub struct Searches(Solver);

#[wasm_bindgen]
impl Searches {
    /// A solver that has built no databases yet.
    #[wasm_bindgen(constructor)]
    pub fn new(shape: &str, goal: &[u8]) -> Result<Self> {
        Ok(Self(Solver::new(&puzzle(shape, goal)?)))
    }

    /// Reports what it finds as it goes, until it is done or cancelled.
    pub fn run(&self, task: Ts<Task>) -> Result<()> {
        match self.run_task(task.to_rust()?) {
            Err(Error::Cancelled) => Ok(()),
            ended => Ok(ended?),
        }
    }
}

impl Searches {
    fn run_task(&self, task: Task) -> slidebase::Result<()> {
        let board = |cells: &[u8]| Board::from_numbers(self.0.puzzle().shape(), cells);
        match task {
            Task::Solve { start, at, depth } => self.solve(&board(&start)?.play(&at)?.end(), depth),
            Task::Review { start, moves } => self.review(&board(&start)?, &moves),
            Task::Shuffle { level, seed } => self.shuffle(level, seed),
        }
    }

    fn solve(&self, board: &Board, depth: Depth) -> slidebase::Result<()> {
        let solver = self.0.clone().with_options(&options(Some(*board)));
        let patience = match depth {
            Depth::Hint => Patience::Hint,
            Depth::Full => Patience::Full,
        };
        solver.search_in_stages(board, patience, |bounds| {
            send_bounds(bounds.lower(), bounds.answer())
        })
    }

    /// The wasted moves may take long proofs, so the detours are reported first.
    fn review(&self, start: &Board, moves: &[u8]) -> slidebase::Result<()> {
        let game = start.play(moves)?;
        send(Report::Flaws { flaws: Flaw::detours(&find_detours(&game)) });

        let options = options(Some(*start));
        let solver = self.0.clone().with_options(&options).for_verdicts(Solver::VERDICT_TIME);
        let review = review(&solver, start, &Answer::from_numbers(start.shape(), moves))?;
        match (&review.bounds, &review.verdict) {
            (Some(bounds), _) => send_bounds(bounds.lower(), bounds.answer()),
            (_, Verdict::TooLong { shortest, .. }) => send_bounds(shortest.len() as u32, shortest),
            (_, Verdict::Optimal) => send_bounds(game.len() as u32, &game),
            _ => {}
        }
        if !review.turns.is_empty() {
            send(Report::Flaws { flaws: Flaw::wasted_moves(&review.turns) });
        }
        Ok(())
    }

    fn shuffle(&self, level: Level, seed: u32) -> slidebase::Result<()> {
        let options = options(None);
        let solver = self.0.clone().with_options(&options).for_verdicts(Solver::VERDICT_TIME);
        let puzzle = solver.puzzle();
        send(match level.sample(puzzle).seed(seed.into()).draw(&solver, &options) {
            Ok(mut drawn) => {
                Report::Shuffled { start: drawn.next().unwrap_or(*puzzle.goal()).numbers() }
            }
            Err(Error::NoSuchDistance { greatest: most } | Error::TooFar { limit: most, .. }) => {
                Report::TooFar { most: Some(most) }
            }
            Err(Error::TooRare { .. } | Error::TimedOut { .. }) => Report::TooFar { most: None },
            Err(error) => return Err(error),
        });
        Ok(())
    }
}

/// Options that heed a cancel, and report each change in the bounds of the `monitored` board.
fn options(monitored: Option<Board>) -> Options {
    let last_sent = Mutex::new((0, 0));
    Options::default().memory_budget(MEMORY_BUDGET).on_progress(move |progress| {
        if progress.stage == Stage::Solving
            && let Some(best) = progress.best
            && Some(best.start()) == monitored.as_ref()
            && let Ok(mut last_sent) = last_sent.lock()
            && *last_sent != (progress.done, best.len())
        {
            *last_sent = (progress.done, best.len());
            send_bounds(progress.done as u32, best);
        }
        if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

fn send_bounds(lower: u32, answer: &Solution) {
    send(Report::Bounds { lower, moves: numbers(answer.moves()) });
}

fn send(report: Report) {
    // Lists of numbers always convert.
    if let Ok(report) = report.into_ts() {
        send_report(report);
    }
}
