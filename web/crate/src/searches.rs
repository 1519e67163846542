//! What may take long, and so runs in a worker.

use std::ops::ControlFlow;
use std::time::Duration;

use serde_json::{Value, json};
use slidebase::{
    Bounds, Method, Move, Options, Oracle, Progress, Puzzle, Sample, Solver, Spelling, Stage,
};
use wasm_bindgen::prelude::*;

use crate::{Result, board, notation, puzzle};

/// For a verdict or a draw, on one board above 16 cells.
const TIME_LIMIT: Duration = Duration::from_secs(8);

#[wasm_bindgen]
extern "C" {
    /// The worker defines it. A bound that is not known is 0.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(is_solving: bool, done: f64, total: f64, upper_bound: u32);
}

/// A solver, which keeps its databases from one question to the next.
#[wasm_bindgen]
pub struct Searches(Solver);

fn options() -> Options {
    Options::default().on_progress(|Progress { stage, done, total, upper_bound, .. }| {
        report_progress(
            stage == Stage::Solving,
            done as f64,
            total as f64,
            upper_bound.unwrap_or(0),
        );
        ControlFlow::Continue(())
    })
}

fn answer(bounds: &Bounds) -> Value {
    json!({ "lower": bounds.lower(), "moves": bounds.answer().moves().map(Move::number).collect::<Vec<u8>>() })
}

#[wasm_bindgen]
impl Searches {
    /// With nothing built yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Solver::new(&Puzzle::default()).with_options(&options()))
    }

    /// A phone has little memory, so nothing large is built.
    fn solver(&self, puzzle: &Puzzle) -> Solver {
        self.0.for_puzzle(puzzle).with_method(match puzzle.shape().cells() {
            ..12 => Method::Table,
            12 => Method::Patterns,
            13..=16 => Method::SmallPatterns,
            _ => Method::Beam,
        })
    }

    fn judge(&self, puzzle: &Puzzle) -> Solver {
        let limit = if puzzle.shape().is_large() { TIME_LIMIT } else { Duration::MAX };
        self.solver(puzzle).with_options(&options().time_limit(limit))
    }

    /// An answer and a lower bound, or null for an unsolvable board. Effort 0 goes row by row.
    pub fn solve(&self, shape: &str, cells: &[u8], goal: &[u8], effort: f64) -> Result<String> {
        let (board, solver) = (board(shape, cells)?, self.solver(&puzzle(shape, goal)?));
        let bounds =
            if effort > 0.0 { solver.bounds(&board, effort) } else { solver.row_by_row(&board) }?;
        Ok(json!(bounds.as_ref().map(answer)).to_string())
    }

    /// A solvable board, at this distance if one is given.
    pub fn shuffle(
        &self,
        shape: &str,
        goal: &[u8],
        distance: Option<u32>,
        seed: u32,
    ) -> Result<Vec<u8>> {
        let (solver, sample) =
            (self.judge(&puzzle(shape, goal)?), Sample::new(2).seed(seed.into()));
        let board = match distance {
            Some(distance) => Sample::new(1)
                .seed(seed.into())
                .distances(distance..=distance)
                .frugal()
                .draw(&solver, &options())?
                .next(),
            None => sample.draw(&solver, &options())?.find(|board| board != solver.puzzle().goal()),
        };
        Ok(board.unwrap_or(*solver.puzzle().goal()).numbers())
    }

    /// The verdict on moves as they were typed, their legal start, and those among them that are wasted.
    pub fn review(
        &self,
        shape: &str,
        cells: &[u8],
        goal: &[u8],
        text: &str,
        notation_name: &str,
    ) -> Result<String> {
        let (board, solver, notation) =
            (board(shape, cells)?, self.judge(&puzzle(shape, goal)?), notation(notation_name));
        let spelling = if text.contains(|c: char| c.is_ascii_digit()) {
            Spelling::Rows
        } else {
            Spelling::usual(board.shape())
        };
        let moves = notation.read(text, board.shape(), spelling);
        let game = slidebase::review(&solver, &board, &moves)?;
        let before = game.optimum.into_iter().chain(game.turns.iter().map(|turn| turn.distance));
        let turns = game
            .turns
            .iter()
            .zip(before)
            .enumerate()
            .filter(|(_, (turn, before))| turn.distance > *before);
        let wasted: Vec<Value> = turns.map(|(place, (turn, _))| json!({ "place": place, "better": turn.better.map(Move::number) })).collect();
        let outcome = match &game.verdict {
            verdict if verdict.is_right() => "right",
            verdict if verdict.is_wrong() => "wrong",
            _ => "undecided",
        };
        let (verdict, played) = (
            game.verdict.describe(notation, spelling),
            game.played.iter().map(|step| step.number()).collect::<Vec<u8>>(),
        );
        Ok(json!({ "outcome": outcome, "verdict": verdict, "optimum": game.optimum, "played": played, "wasted": wasted }).to_string())
    }
}
