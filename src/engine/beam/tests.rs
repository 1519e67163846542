//! Checks the incremental costs against the network's formula, written out here with no shortcut,
//! and that the beam does what crowding and training are for.

use proptest::prelude::*;

use super::network::frame::NO_CELL;
use super::network::handcrafted::{BACKLOG, BLANK_DISTANCE, CONFLICTS, MEASURE_SCALE};
use super::network::stencil::{BLANK, FEATURES, INPUTS, POSITION, Stencil, WALL};
use super::network::{ACTIVATION_SCALE, CHANNEL_PAIRS, CHANNELS, EMBEDDING_WEIGHTS, Network};
use super::{Beam, Evaluator, one_way};
use crate::engine::rows;
use crate::engine::table::bfs::ChosenKernel;
use crate::platform::{Kernel, Monitor, Options};
use crate::puzzle::{Board, Puzzle, Shape, Solution};

const SHAPES: [&str; 14] = [
    "2x2", "3x2", "4x4", "3x7", "6x6", "8x8", "10x10", "50x2", "4x25", "2x2x2", "3x3x3", "2x4x3",
    "5x5x4", "2x2x25",
];

type Coordinates = [i32; 3];

fn shape(name: &str) -> Shape {
    name.parse().unwrap()
}

/// A cell's coordinates, with the longest side first.
fn coordinates(shape: Shape, cell: usize) -> Coordinates {
    let mut axes = [0, 1, 2];
    axes.sort_by_key(|&axis| -(shape.sides()[axis] as i32));
    axes.map(|axis| shape.coordinates(cell)[axis] as i32)
}

fn feature(shape: Shape, from: Coordinates, to: Coordinates) -> u8 {
    let digit = |axis: usize, clip: i32| (to[axis] - from[axis]).clamp(-clip, clip) + clip;
    let flat = 9 * digit(0, 4) + digit(1, 4);
    let layered = 25 * digit(0, 2) + 5 * digit(1, 2) + digit(2, 2);
    (if shape.depth() == 1 { flat } else { layered }) as u8
}

/// Each tile's cell and its home.
fn tiles(board: &Board, goal: &Board) -> Vec<(usize, usize)> {
    let cells = (0..board.tiles().len()).filter(|&cell| cell != board.blank_cell());
    cells.map(|cell| (cell, goal.cell_of(board.tiles()[cell]).unwrap())).collect()
}

/// The windows' cost, computed in integers that are too wide to wrap around.
fn windows_cost(network: &Network, evaluator: &Evaluator, board: &Board) -> i64 {
    let (shape, goal) = (board.shape(), &evaluator.frame.goal);
    let at = |cell| coordinates(shape, cell);
    let mut features = std::collections::HashMap::from([(at(board.blank_cell()), BLANK)]);
    for (cell, home) in tiles(board, goal) {
        features.insert(at(cell), feature(shape, at(home), at(cell)));
    }
    let [long, wide, deep] = evaluator.frame.sides;
    let centres = (-1..=long)
        .flat_map(|x| (-1..=wide).flat_map(move |y| (-1..=deep).map(move |z| [x, y, z])));
    let mut cost = 0;
    for centre in centres {
        let mut inputs = [WALL; INPUTS];
        for (input, slot) in inputs.iter_mut().zip(evaluator.frame.stencil.slots) {
            let cell = [0, 1, 2].map(|axis| centre[axis] + slot[axis]);
            *input = *features.get(&cell).unwrap_or(&WALL);
        }
        inputs[POSITION] = feature(shape, at(goal.blank_cell()), centre);
        let embeddings: Vec<_> =
            (0..INPUTS).map(|input| network.embedding(inputs[input], input)).collect();
        for channel in 0..CHANNELS {
            let sum: i64 = embeddings.iter().map(|embedding| i64::from(embedding[channel])).sum();
            cost += i64::from(network.output_weights[channel / 2])
                * sum.clamp(0, ACTIVATION_SCALE.into()).pow(2);
        }
    }
    cost
}

fn conflicts(board: &Board, goal: &Board) -> i64 {
    let at = |cell| board.shape().coordinates(cell);
    let tiles = tiles(board, goal);
    let mut count = 0;
    for (index, &(cell, home)) in tiles.iter().enumerate() {
        for &(later, its_home) in &tiles[index + 1..] {
            let agree = |&axis: &usize| {
                [home, later, its_home].iter().all(|&other| at(other)[axis] == at(cell)[axis])
            };
            count += i64::from((0..3).filter(agree).count() == 2 && its_home < home);
        }
    }
    count
}

/// The cost of the tiles that have yet to cross a side of the blank's row, column or layer.
fn backlog_cost(network: &Network, board: &Board, goal: &Board) -> i64 {
    let shape = board.shape();
    let mut cost = 0;
    for (axis, side) in shape.sides().into_iter().enumerate() {
        let half_steps = |cell| 2 * shape.coordinates(cell)[axis] as i64;
        let weight = i64::from(network.term_weights[BACKLOG] / (shape.cells() / side) as i32);
        for cut in [-1, 1].map(|half| half_steps(board.blank_cell()) + half) {
            for (cell, home) in tiles(board, goal) {
                let must_cross = (half_steps(cell) < cut) != (half_steps(home) < cut);
                cost += weight * i64::from(must_cross) * (half_steps(home) - cut).abs();
            }
        }
    }
    cost
}

/// A board's cost from scratch, without the term for the blank's distance.
fn fresh_cost(network: &Network, evaluator: &Evaluator, board: &Board) -> i64 {
    let goal = &evaluator.frame.goal;
    let measures = |(cell, home)| {
        evaluator.handcrafted.tile_measures(&evaluator.frame, home as u8, cell as u8)
    };
    let terms = tiles(board, goal)
        .into_iter()
        .flat_map(|tile| measures(tile).into_iter().zip(&network.term_weights));
    terms.map(|(measure, &weight)| i64::from(measure) * i64::from(weight)).sum::<i64>()
        + conflicts(board, goal) * i64::from(MEASURE_SCALE * network.term_weights[CONFLICTS])
        + backlog_cost(network, board, goal)
        + windows_cost(network, evaluator, board)
}

fn blank_distance_cost(network: &Network, board: &Board, goal: &Board) -> i64 {
    let is_wrong =
        |&cell: &usize| cell != board.blank_cell() && board.tiles()[cell] != goal.tiles()[cell];
    let first = rows::groups(board.shape(), goal.blank_cell()).concat().into_iter().find(is_wrong);
    let steps = board.shape().steps_between(first.unwrap_or(goal.blank_cell()), board.blank_cell());
    i64::from(steps) * i64::from(MEASURE_SCALE * network.term_weights[BLANK_DISTANCE])
}

/// A network whose accumulators reach both ends of a byte, with the largest output weights.
fn extreme(seed: u64, sign: i8) -> Network {
    let mut random = fastrand::Rng::with_seed(seed);
    let weight = |at: usize| {
        let max = if at / CHANNELS % INPUTS == POSITION { 19 } else { 12 };
        // Some channels are saturated unless a window holds the blank, which makes the greatest
        // changes.
        match (at % CHANNELS < 8, at / CHANNELS / INPUTS == usize::from(BLANK)) {
            (true, is_blank) => sign * if is_blank { -max } else { max },
            (false, _) => [-max, max, random.i8(-max..=max)][random.usize(..3)],
        }
    };
    let embeddings = (0..EMBEDDING_WEIGHTS).map(weight).collect();
    Network {
        kind: Stencil::FLAT.kind,
        embeddings,
        output_weights: vec![sign * i8::MAX; CHANNEL_PAIRS],
        term_weights: vec![-900, 5000, 77, 3000, 9, -400, 8000, 600, -3000],
    }
}

/// Takes a random walk from `start`, and checks every child on the way, with the fastest kernel and
/// with the portable one.
fn check_walk(network: &Network, goal: &Board, start: &Board, seed: u64) {
    let [evaluator, portable] = [Kernel::Auto, Kernel::Portable]
        .map(|kernel| Evaluator::new(goal, network, ChosenKernel::new(kernel).unwrap()));
    let mut random = fastrand::Rng::with_seed(seed);
    let mut board = *start;
    let mut nodes = evaluator.root(start);
    let origin = fresh_cost(network, &evaluator, start);
    for depth in 0..12 {
        let [children, same] = [&evaluator, &portable].map(|evaluator| {
            let mut children = Vec::new();
            evaluator.expand(&nodes, 0, u32::MAX, &mut children);
            children
        });
        assert_eq!(children, same);
        assert_eq!(children.len(), board.moves().count() - usize::from(depth > 0));
        for child in &children {
            let next = board.with_blank_at(child.back_pointer.cell().into());
            let fresh =
                fresh_cost(network, &evaluator, &next) + blank_distance_cost(network, &next, goal);
            assert_eq!(child.cost, fresh - origin, "{next}");
            let steps =
                tiles(&next, goal).into_iter().map(|(a, b)| next.shape().steps_between(a, b));
            assert_eq!(u32::from(child.manhattan), steps.sum::<u32>());
        }
        let cell = children[random.usize(..children.len())].back_pointer.cell();
        board = board.with_blank_at(cell.into());
        nodes = evaluator.after(&nodes, cell);
        let fresh = evaluator.root(&board);
        assert_eq!(nodes.get(0).homes, fresh.get(0).homes);
        assert_eq!(nodes.get(0).backlogs, fresh.get(0).backlogs);
        assert_eq!(nodes.get(0).homes[usize::from(cell)], NO_CELL);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_back_end_updates_the_cost_to_what_a_fresh_computation_gives(seed: u64) {
        for shape in SHAPES.map(shape) {
            let goal = Puzzle::new(shape).sample(seed).next().unwrap();
            let far = Puzzle::with_goal(goal).sample(!seed).next().unwrap();
            for network in [Network::for_shape(shape), extreme(seed, 1), extreme(seed, -1)] {
                check_walk(&network, &goal, &far, seed);
                // Near the goal, most moves enter or leave a tile's goal line.
                check_walk(&network, &goal, &goal, seed);
            }
        }
    }
}

/// Whether a window's accumulator fits in bytes, whatever features the window has.
pub(crate) fn cannot_overflow(network: &Network) -> bool {
    (0..CHANNELS).all(|channel| {
        let weights = |input| {
            (0..FEATURES as u8)
                .map(move |feature| i32::from(network.embedding(feature, input)[channel]))
        };
        let min: i32 = (0..INPUTS).filter_map(|input| weights(input).min()).sum();
        let max: i32 = (0..INPUTS).filter_map(|input| weights(input).max()).sum();
        i8::try_from(min).is_ok() && i8::try_from(max).is_ok()
    })
}

#[test]
fn a_shipped_network_is_of_its_shapes_kind_and_no_sum_can_overflow() {
    for shape in SHAPES.map(shape) {
        let network = Network::for_shape(shape);
        assert_eq!(network.kind, Stencil::of(shape).kind, "{shape}");
        assert!(cannot_overflow(&network), "{shape}");
        let evaluator =
            Evaluator::new(Puzzle::new(shape).goal(), &network, ChosenKernel::fastest());
        let farthest =
            evaluator.handcrafted.tile_measures(&evaluator.frame, 0, shape.cells() as u8 - 1);
        assert!(network.tile_cost(farthest).abs() < i32::MAX / 2, "{shape}");
    }
    let mut too_large = extreme(0, 1);
    too_large.embeddings[0] += 1;
    assert!(cannot_overflow(&extreme(0, 1)) && !cannot_overflow(&too_large));
}

#[test]
fn crowding_shortens_the_answers() {
    let puzzle = Puzzle::new(shape("14x3"));
    let network = Network::for_shape(puzzle.shape());
    let options = Options::default();
    let monitor = Monitor::new(&options);
    let [with, without] = [true, false].map(|measures_crowding| {
        let mut beam = Beam::new(puzzle.shape(), 200, &monitor);
        beam.measures_crowding = measures_crowding;
        let length = |board| one_way(&board, puzzle.goal(), &network, beam).unwrap().len();
        puzzle.sample(1).take(60).map(length).sum::<usize>()
    });
    assert!(with < without, "{with} moves, against {without}");
}

#[test]
fn a_beam_swaps_tiles_between_the_ends_of_a_sorted_board_without_stalling() {
    let shape = shape("20x3");
    let goal = *Puzzle::new(shape).goal();
    let evaluator = Evaluator::new(&goal, &Network::for_shape(shape), ChosenKernel::fastest());
    let options = Options::default();
    let monitor = Monitor::new(&options);
    for swaps in [[(0, 19), (20, 39)], [(0, 58), (1, 2)], [(0, 19), (40, 58)], [(0, 58), (19, 40)]]
    {
        let mut tiles = goal.tiles().to_vec();
        swaps.into_iter().for_each(|(a, b)| tiles.swap(a, b));
        let board = Board::new(shape, &tiles).unwrap();
        let path = Beam::new(shape, 2000, &monitor).run(&evaluator, &board, &mut |_| ()).unwrap();
        assert_eq!(Solution::new(board, &path).end(), goal, "{swaps:?}");
    }
}
