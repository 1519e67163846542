//! Fits the beam's weights to the lengths that it finds itself, on seeded boards.
//!
//! `SIDE=7 cargo test --release --lib fit -- --ignored --nocapture` prints those for 7x7.

use super::one_way;
use super::rank::Weights;
use crate::puzzle::{Puzzle, Shape};
use crate::search::{Beam, mix};
use crate::system::Options;

const ROUNDS: u64 = 60;
const TRIALS: u64 = 8;
const BOARDS: usize = 8;
/// No benchmark draws from seeds this large.
const FIRST_SEED: u64 = 1 << 40;

fn total_length(puzzle: &Puzzle, weights: &Weights, seed: u64) -> usize {
    let options = Options::default();
    let mut total = 0;
    let length = |(number, board)| {
        let beam = Beam {
            width: 500,
            most_moves: u32::MAX,
            patience: 100,
            is_shared: false,
            watch: &crate::system::Watch::new(&options),
        };
        let (start, goal) =
            if number % 2 == 0 { (&board, puzzle.goal()) } else { (puzzle.goal(), &board) };
        one_way(start, goal, weights, beam)
    };
    let boards = puzzle.sample(seed).take(BOARDS).enumerate();
    options
        .map_in_order(boards, length, |answer| answer.map(|answer| total += answer.len()))
        .unwrap();
    total
}

/// Each round nudges all weights both ways at random, and moves towards the shorter answers.
#[test]
#[ignore = "takes minutes"]
fn fit() {
    let side = std::env::var("SIDE").map_or(7, |side| side.parse().unwrap());
    let puzzle = Puzzle::new(Shape::new(side, side, 1).unwrap());
    let scaled = |weights: Weights, by: [f64; 8]| {
        Weights(std::array::from_fn(|at| weights.0[at] * by[at].exp()))
    };
    let mut weights = Weights::of(puzzle.shape());
    for round in 0..ROUNDS {
        let mut step = [0.0; 8];
        for seed in (FIRST_SEED + round * TRIALS..).take(TRIALS as usize) {
            let nudge: [f64; 8] =
                std::array::from_fn(|at| if mix(seed) >> at & 1 == 1 { 0.3 } else { -0.3 });
            let [up, down] = [nudge, nudge.map(|part| -part)]
                .map(|by| total_length(&puzzle, &scaled(weights, by), seed) as f64);
            let gain = ((down - up) / (down + up)).clamp(-0.02, 0.02)
                * 20.0
                * (1.0 - round as f64 / ROUNDS as f64);
            step.iter_mut().zip(nudge).for_each(|(step, part)| *step += gain * part);
        }
        weights = scaled(weights, step);
    }
    let mean = |weights: &Weights| {
        (0..20).map(|seed| total_length(&puzzle, weights, FIRST_SEED / 2 + seed)).sum::<usize>()
            as f64
            / (20 * BOARDS) as f64
    };
    let before = mean(&Weights::of(puzzle.shape()));
    let after = mean(&weights);
    println!("{weights:.2?} gives {after:.1} moves on other boards, against {before:.1}");
    assert!(after < 1.02 * before);
}
