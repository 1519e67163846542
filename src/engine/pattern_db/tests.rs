//! Tests of the search that chooses its partitions, against plain IDA*.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use super::{DatabaseCache, PatternSize, Patterns, max_extra_databases};
use crate::engine::reference::Ida;
use crate::engine::search::{UnitResult, Visitor, WorkUnit};
use crate::platform::{Monitor, Options};
use crate::puzzle::{Board, Neighbours, Puzzle, Solution};

/// A guess at an iteration's nodes that is high enough for it to use the trunk and all threads.
const LONG: u64 = 1 << 25;

fn puzzle(shape: &str) -> Puzzle {
    Puzzle::new(shape.parse().unwrap())
}

/// The end of a random walk from `board` that never undoes its last move.
fn walk(board: &Board, moves: usize, random: &mut fastrand::Rng) -> Board {
    let neighbours = Neighbours::new(board.shape());
    let mut cells = vec![board.blank_cell(); 2];
    for last in 1..=moves {
        let onward = neighbours.of(cells[last]).filter(|&cell| cell != cells[last - 1]);
        cells.push(random.choice(onward.collect::<Vec<_>>()).unwrap());
    }
    let path: Vec<u8> = cells[2..].iter().map(|&cell| cell as u8).collect();
    Solution::new(*board, &path).end()
}

fn manhattan(board: &Board, goal: &Board) -> u32 {
    let steps = |(home, &tile): (usize, &u8)| {
        board.shape().steps_between(home, board.cell_of(tile).unwrap())
    };
    goal.tiles().iter().enumerate().filter(|tile| tile.0 != goal.blank_cell()).map(steps).sum()
}

fn all_answers(search: impl FnOnce(&mut Visitor<'_>)) -> Vec<Solution> {
    let mut answers = Vec::new();
    search(&mut |answer| {
        answers.push(answer);
        ControlFlow::Continue(())
    });
    answers
}

/// The results of the units of one iteration.
fn units(patterns: &Patterns, board: &Board, bound: u32, count: u32) -> Vec<UnitResult> {
    let unit = |index| WorkUnit { index, count, ..WorkUnit::whole(bound, u64::MAX) };
    (0..count)
        .map(|index| patterns.search_unit(board, unit(index), &mut || Ok(true)).unwrap())
        .collect()
}

/// Searches boards with every database, towards the goal and towards some other boards.
fn check_choice(shape: &str, moves: RangeInclusive<usize>) {
    let puzzle = puzzle(shape);
    let cache: Arc<DatabaseCache> = Arc::default();
    let options = Options::default();
    let databases = max_extra_databases(puzzle.shape(), &options);
    let extras = cache.extras(&puzzle, databases, &options, &|_| Ok(())).unwrap();
    assert_eq!(extras.len(), databases.min(extras.catalogue.keys.len()));
    let mut random = fastrand::Rng::with_seed(1);
    let (mut usual_nodes, mut chosen_nodes) = (0, 0);
    for (moves, away) in moves.zip([0, 3, 8].into_iter().cycle()) {
        let end = Puzzle::with_goal(walk(puzzle.goal(), away, &mut random));
        let board = walk(end.goal(), moves, &mut random);
        let expected = all_answers(|visit| {
            Ida::new(&end)
                .deepen(&board, &mut Monitor::new(&options), &mut |_, _| Ok(()), visit)
                .unwrap()
        });
        let distance = expected[0].len() as u32;
        let usual = Patterns::open(&end, PatternSize::Small, &cache, None, &options).unwrap();
        let chosen = usual.clone().with_choice(&extras, &board).unwrap();

        let (choice, start) = chosen.choice().unwrap();
        for sum in start.standings.sums[..choice.partitions.len()].iter().map(|&sum| u32::from(sum))
        {
            assert!((manhattan(&board, end.goal())..=distance).contains(&sum), "{board}");
            assert_eq!(sum % 2, distance % 2);
        }
        for threads in 1..=4 {
            let options = Options::default().threads(threads);
            let mut monitor = Monitor::new(&options);
            monitor.learn(distance, None);
            let answers = all_answers(|visit| {
                chosen.deepen(&board, &mut monitor, LONG, &mut |_, _| Ok(()), visit).unwrap()
            });
            assert_eq!(answers, expected, "{board} on {threads} threads");
        }
        let paths = |results: Vec<UnitResult>| results.into_iter().filter_map(|result| result.path);
        let first = paths(units(&chosen, &board, distance, 1)).next();
        assert_eq!(first.as_deref(), Some(expected[0].path()));
        assert!(paths(units(&chosen, &board, distance, 5)).any(|path| path == expected[0].path()));
        for (patterns, nodes) in [(&usual, &mut usual_nodes), (&chosen, &mut chosen_nodes)] {
            let too_short = units(patterns, &board, distance - 2, 1).remove(0);
            assert!(too_short.is_complete && too_short.path.is_none());
            *nodes += too_short.nodes;
        }
    }
    assert!(chosen_nodes < usual_nodes, "{shape}: {chosen_nodes} nodes, not {usual_nodes}");
}

#[test]
fn a_search_that_chooses_finds_every_answer_of_plain_ida_star() {
    check_choice("6x3", 40..=45);
    check_choice("2x9", 44..=49);
    check_choice("3x3x2", 28..=33);
}

#[test]
#[ignore = "slow"]
fn so_does_one_on_the_24_puzzle() {
    check_choice("5x5", 38..=49);
}

#[test]
#[ignore = "slow"]
fn so_does_one_with_patterns_of_other_sizes() {
    for shape in ["5x4", "7x3", "2x11", "4x6"] {
        check_choice(shape, 38..=43);
    }
    check_choice("4x3x2", 26..=31);
}

#[test]
fn a_cut_that_would_be_deeper_than_a_prefix_loses_no_answer() {
    let puzzle = puzzle("9x2");
    let cache: Arc<DatabaseCache> = Arc::default();
    let options = Options::default();
    let usual = Patterns::open(&puzzle, PatternSize::Small, &cache, None, &options).unwrap();
    let extras = cache.extras(&puzzle, 12, &options, &|_| Ok(())).unwrap();
    let board = walk(puzzle.goal(), 50, &mut fastrand::Rng::with_seed(2));
    let answer = Ida::new(&puzzle).solve(&board).unwrap().unwrap();
    assert!(answer.len() > 32);
    // No depth of so short an iteration has the nodes that these units ask for.
    let chosen = usual.with_choice(&extras, &board).unwrap();
    let results = units(&chosen, &board, answer.len() as u32, 200);
    assert!(results.iter().any(|result| result.path.as_deref() == Some(answer.path())));
}
