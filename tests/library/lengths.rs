//! The lengths of answers that are not proved. Any network gives legal answers, so only these
//! tests notice one that is damaged, or used for the wrong shapes.

use slidebase::platform::Kernel;
use slidebase::solver::Method;
use slidebase::{Board, Puzzle, Solver};

use crate::common::{options, puzzle, row_by_row};

/// A fiftieth of the default.
const EFFORT: f64 = 0.02;
const BOARDS: usize = 20;

fn solver(puzzle: &Puzzle) -> Solver {
    Solver::new(puzzle).with_method(Method::Beam)
}

fn mean_length(puzzle: &Puzzle) -> f64 {
    let solver = solver(puzzle);
    let length = |board| solver.bounds(&board, EFFORT).unwrap().unwrap().upper();
    f64::from(puzzle.sample(11).take(BOARDS).map(length).sum::<u32>()) / BOARDS as f64
}

/// Each limit is about 1% above the mean that the shipped network has.
#[test]
fn every_network_keeps_its_mean_length() {
    let spiral = Puzzle::spiral("7x7".parse().unwrap()).unwrap();
    let limits = [
        (puzzle("6x6"), 179.0),
        (puzzle("10x10"), 932.5),
        (spiral, 299.0),
        (puzzle("10x3"), 188.0),
        (puzzle("5x20"), 1325.0),
        (puzzle("4x4x3"), 181.5),
    ];
    let means =
        limits.map(|(puzzle, limit)| (puzzle.shape().to_string(), mean_length(&puzzle), limit));
    assert!(means.iter().all(|(_, mean, limit)| mean <= limit), "{means:?}");
}

#[test]
fn no_answer_is_longer_than_the_one_by_rows() {
    for shape in ["25x2", "50x2", "2x40", "33x3"] {
        let puzzle = puzzle(shape);
        // A beam stalls where a few tiles must cross a sorted shape.
        let mut numbers: Vec<_> = (1..puzzle.shape().cells() as u8).chain([0]).collect();
        let last = numbers.len() - 2;
        numbers.swap(0, last);
        numbers.swap(last / 2, last / 2 + 1);
        let board = Board::from_numbers(puzzle.shape(), &numbers).unwrap();
        let beam = solver(&puzzle).bounds(&board, EFFORT).unwrap().unwrap().upper();
        let rows = row_by_row(&puzzle, &board).upper();
        assert!(beam <= rows, "{shape}: {beam} against {rows}");
    }
}

#[test]
fn the_portable_kernel_gives_the_same_answers() {
    for shape in ["6x6", "9x9", "3x12", "4x3x3"] {
        let puzzle = puzzle(shape);
        let board = puzzle.sample(12).next().unwrap();
        let [fastest, portable] = [Kernel::Auto, Kernel::Portable].map(|kernel| {
            let solver = solver(&puzzle).with_options(&options().kernel(kernel));
            solver.bounds(&board, EFFORT).unwrap().unwrap().answer().clone()
        });
        assert_eq!(fastest, portable, "{shape}");
    }
}

#[test]
fn errors_in_opposite_corners_of_a_sorted_board_are_mended_together() {
    let puzzle = puzzle("10x10");
    let mut numbers: Vec<_> = (1..100).chain([0]).collect();
    numbers.swap(0, 1);
    numbers.swap(97, 98);
    let board = Board::from_numbers(puzzle.shape(), &numbers).unwrap();
    // Two answers for smaller boards join up to one of 124 moves, and rows take 256.
    let upper = solver(&puzzle).bounds(&board, 0.2).unwrap().unwrap().upper();
    assert!(upper <= 124, "{upper}");
}
