//! What may take long, and so runs in a worker.

use std::ops::ControlFlow;

use serde::Serialize;
use slidebase::{Move, Notation, Options, Oracle, Puzzle, Sample, Solver, Spelling, Stage, Until};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Result, board, numbers, puzzle};

/// A phone has little memory, so nothing large is built.
const MEMORY_BUDGET: u64 = 16 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it. `best` is the best answer so far.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(is_solving: bool, done: f64, total: f64, best: Option<Vec<u8>>);
}

/// An answer, and a length that none is below.
#[derive(Serialize, Tsify)]
pub struct Answer {
    lower: u32,
    moves: Vec<u8>,
}

/// What some moves are worth.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Review {
    outcome: Ruling,
    verdict: String,
    optimum: Option<u32>,
    /// The moves up to the first that is illegal.
    played: Vec<u8>,
    wasted: Vec<WastedMove>,
}

/// Whether the moves are a shortest answer.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    Right,
    Wrong,
    Undecided,
}

/// A move that led away from the goal: its place from 0, and a tile that would have led nearer.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct WastedMove {
    place: usize,
    better: Option<u8>,
}

/// A solver, which keeps its databases from one question to the next.
#[wasm_bindgen]
pub struct Searches(Solver);

fn options() -> Options {
    Options::default().memory_budget(MEMORY_BUDGET).on_progress(|progress| {
        let best = progress.best.map(|best| numbers(best.moves()));
        let is_solving = progress.stage == Stage::Solving;
        report_progress(is_solving, progress.done as f64, progress.total as f64, best);
        ControlFlow::Continue(())
    })
}

#[wasm_bindgen]
impl Searches {
    /// With nothing built yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Solver::new(&Puzzle::default()).with_options(&options()))
    }

    fn judge(&self, puzzle: &Puzzle) -> Solver {
        self.0.for_puzzle(puzzle).for_verdicts(Solver::VERDICT_TIME)
    }

    /// The best answer for an effort, unless the board is unsolvable. Effort 0 goes row by row.
    pub fn solve(
        &self,
        shape: &str,
        cells: &[u8],
        goal: &[u8],
        effort: f64,
    ) -> Result<Option<Ts<Answer>>> {
        let solver = self.0.for_puzzle(&puzzle(shape, goal)?);
        let until = if effort > 0.0 { Until::Effort(effort) } else { Until::RowByRow };
        let Some(bounds) = solver.search(&board(shape, cells)?, until)?.bounds() else {
            return Ok(None);
        };
        Ok(Some(
            Answer { lower: bounds.lower(), moves: numbers(bounds.answer().moves()) }.into_ts()?,
        ))
    }

    /// A solvable board, at this distance if one is given.
    pub fn shuffle(
        &self,
        shape: &str,
        goal: &[u8],
        distance: Option<u32>,
        seed: u32,
    ) -> Result<Vec<u8>> {
        let puzzle = puzzle(shape, goal)?;
        let sample = match distance {
            Some(distance) => Sample::new(1).distances(distance..=distance),
            None => Sample::new(1).excluding([*puzzle.goal()]),
        };
        let board = sample.seed(seed.into()).draw(&self.judge(&puzzle), &options())?.next();
        Ok(board.unwrap_or(*puzzle.goal()).numbers())
    }

    /// The verdict on moves as they were typed, their legal start, and those among them that are wasted.
    pub fn review(
        &self,
        shape: &str,
        cells: &[u8],
        goal: &[u8],
        text: &str,
        notation: &str,
    ) -> Result<Ts<Review>> {
        let board = board(shape, cells)?;
        let notation: Notation = notation.parse()?;
        // The verdict names tiles as the user did.
        let has_numbers = text.contains(|c: char| c.is_ascii_digit());
        let spelling = if has_numbers { Spelling::Rows } else { Spelling::usual(board.shape()) };
        let moves = notation.read(text, board.shape(), spelling);
        let game = slidebase::review(&self.judge(&puzzle(shape, goal)?), &board, &moves)?;
        let wasted = game.turns.iter().enumerate().filter(|(_, turn)| turn.is_wasted);
        let review = Review {
            outcome: match &game.verdict {
                verdict if verdict.is_right() => Ruling::Right,
                verdict if verdict.is_wrong() => Ruling::Wrong,
                _ => Ruling::Undecided,
            },
            verdict: game.verdict.describe(notation, spelling),
            optimum: game.optimum,
            played: numbers(game.played.iter().copied()),
            wasted: wasted
                .map(|(place, turn)| WastedMove { place, better: turn.better.map(Move::number) })
                .collect(),
        };
        Ok(review.into_ts()?)
    }
}
