//! Checks that training helps, that it is repeatable, and that its model agrees with the beam.

use super::model::Model;
use super::pairs::PairEncoder;
use super::symmetry::Symmetry;
use super::*;
use crate::engine::beam::network::COST_SCALE;
use crate::engine::beam::network::handcrafted::{BACKLOG, BLANK_DISTANCE};
use crate::engine::beam::tests::cannot_overflow;
use crate::engine::beam::{Evaluator, one_way};
use crate::engine::table::bfs::ChosenKernel;
use crate::platform::{Monitor, Options};
use crate::puzzle::Puzzle;

fn training(shape: &str, rounds: u32) -> Training {
    let shapes = vec![shape.parse().unwrap()];
    Training { shapes, from: None, rounds, width: 24, rate: 0.01, seed: 3 }
}

/// The file after each round.
fn files(training: &Training) -> Result<Vec<Vec<u8>>> {
    let mut files = Vec::new();
    training.run(|round| {
        files.push(round.file);
        Ok::<(), Error>(())
    })?;
    Ok(files)
}

fn network(file: &[u8]) -> Network {
    Network::from_file(file.try_into().unwrap())
}

fn mean_length(file: &[u8], shape: Shape) -> f64 {
    let puzzle = Puzzle::new(shape);
    let options = Options::default();
    let monitor = Monitor::new(&options);
    let beam = Beam::new(shape, 32, &monitor);
    let length = |board| one_way(&board, puzzle.goal(), &network(file), beam).unwrap().len();
    puzzle.sample(1).take(200).map(length).sum::<usize>() as f64 / 200.0
}

#[test]
fn a_few_seconds_of_training_shorten_the_answers() {
    let training = training("4x4", 12);
    let files = files(&training).unwrap();
    let [before, after] = [0, 11].map(|round| mean_length(&files[round], training.shapes[0]));
    assert!(after < 0.96 * before, "from {before} to {after}");
}

#[test]
fn a_seed_gives_one_file_on_any_number_of_threads_and_a_run_can_go_on_from_it() {
    let training = Training { rate: 1.0, ..training("3x3x2", 3) };
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| files(&training).unwrap().pop().unwrap())
    });
    assert!(one == three);
    assert!(cannot_overflow(&network(&one)), "the greatest rate must keep to the limits");

    let further = files(&Training { from: Some(one.clone()), rounds: 2, ..training }).unwrap();
    assert!(further[0] == one && further[1] != one);
}

#[test]
fn the_model_has_the_costs_that_the_beam_has() {
    let shapes = ["7x7", "3x10", "4x3x3"].map(|shape| shape.parse().unwrap());
    for (shape, backlog) in shapes.into_iter().flat_map(|shape| [(shape, 0), (shape, -3000)]) {
        let mut network = Network::for_shape(shape);
        network.term_weights[BACKLOG] = backlog;
        // A pair rounds the backlog along each axis.
        let slack = 0.01 + 3.0 * backlog.abs() as f32 / COST_SCALE as f32;
        let model = Model::from(&network);
        let [start, goal] = [1, 2].map(|seed| Puzzle::new(shape).sample(seed).next().unwrap());
        let evaluator = Evaluator::new(&goal, &network, ChosenKernel::fastest());
        let encoder = PairEncoder::new(&evaluator);
        let identity = &Symmetry::all(&evaluator.frame)[0];
        let options = Options::default();
        let monitor = Monitor::new(&options);
        let mut compared = 0;
        let mut compare = |level: &[crate::engine::beam::nodes::Nodes]| {
            let [a, b] = [0, level[0].len() - 1].map(|index| level[0].get(index));
            let Some(mut pair) = encoder.pair(a, b, identity) else { return };
            // A node's cost leaves out the blank's distance.
            pair.measures[BLANK_DISTANCE] = 0;
            let excess = model.add_gradient(&pair, &mut Model::zero(), &mut Vec::new());
            let exact = (a.summary.cost - b.summary.cost) as f32 / COST_SCALE as f32;
            assert!((excess - exact).abs() < slack, "{shape}: {excess} is not {exact}");
            compared += 1;
        };
        Beam::new(shape, 16, &monitor).run(&evaluator, &start, &mut compare).unwrap();
        assert!(compared > 50);
    }
}

#[test]
fn a_run_that_makes_no_sense_is_refused() {
    let good = training("4x4", 2);
    let mixed = vec!["4x4".parse().unwrap(), "3x3x3".parse().unwrap()];
    let layered = Network::for_shape("3x3x3".parse().unwrap());
    for bad in [
        Training { shapes: Vec::new(), ..good.clone() },
        Training { shapes: mixed, ..good.clone() },
        Training { from: Some(vec![0; 100]), ..good.clone() },
        Training { from: Some(layered.to_file()), ..good.clone() },
        Training { rounds: 1, ..good.clone() },
        Training { width: 1, ..good.clone() },
        Training { rate: f32::NAN, ..good.clone() },
    ] {
        assert!(matches!(files(&bad), Err(Error::BadChoice { .. })), "{bad:?}");
    }
}
