//! Samples, verdicts and audits where there is no table.

use std::collections::HashSet;

use slidebase::{
    Answer, Board, Error, Heuristic, HeuristicAudit, Ida, Manhattan, Oracle, Sample, Solver,
    SolverAudit, Verdict, judge,
};

use crate::FIFTEEN;
use crate::common::*;

fn draw(sample: Sample) -> Vec<Board> {
    sample.draw(&*FIFTEEN, &options()).unwrap().collect()
}

#[test]
fn drawn_boards_are_distinct_and_at_their_distances() {
    let boards = draw(Sample::per_distance(4).distances(2..=55));
    assert_eq!(boards.iter().collect::<HashSet<_>>().len(), 4 * 54);
    let distances = Vec::from_iter(boards.iter().map(|board| FIFTEEN.distance(board).unwrap()));
    assert!(distances.into_iter().eq((2..=55).flat_map(|distance| [Some(distance); 4])));
}

#[test]
fn a_range_is_drawn_in_proportion_to_its_boards() {
    // On 4x4 each of these distances has about 1.9 times the boards of the one before.
    let boards = draw(Sample::new(1000).distances(20..=29));
    let farthest = boards.iter().filter(|board| FIFTEEN.distance(board).unwrap() == Some(29));
    assert!((400..530).contains(&farthest.count()));
}

#[test]
#[ignore = "slow"]
fn a_test_set_lies_on_no_path_of_a_training_set() {
    let training = HashSet::<Board>::from_iter(draw(Sample::per_distance(1000).distances(28..=30)));
    for board in draw(Sample::new(1000).distances(31..=31).excluding(training.clone())) {
        assert!(board.moves().all(|step| !training.contains(&board.slide(step.tile()).unwrap())));
    }
}

#[test]
#[ignore = "slow"]
fn boards_from_walks_are_as_hard_as_uniform_ones() {
    let manhattan = Manhattan::new(FIFTEEN.puzzle());
    let mean = |boards: &[Board]| {
        boards.iter().map(|board| manhattan.estimate(board)).sum::<f64>() / boards.len() as f64
    };
    // Manhattan's bound spares most of the searches.
    let is_at_37 = |board: &Board| {
        manhattan.estimate(board) <= 37.0
            && FIFTEEN.compare_distance(board, 37..=37).unwrap().is_eq()
    };
    let uniform = Vec::from_iter(FIFTEEN.puzzle().sample(1).filter(is_at_37).take(400));
    let drawn = draw(Sample::new(400).distances(37..=37));
    assert!((mean(&drawn) - mean(&uniform)).abs() < 0.5, "{} {}", mean(&drawn), mean(&uniform));
}

#[test]
fn a_distance_is_compared_as_it_is_found() {
    for board in FIFTEEN.puzzle().sample(3).take(60).chain([*FIFTEEN.puzzle().goal()]) {
        let distance = FIFTEEN.distance(&board).unwrap().unwrap();
        for least in [0, distance.max(1) - 1, distance, distance + 1, distance + 6, 300] {
            let expected = distance.cmp(&distance.clamp(least, least + 1));
            assert_eq!(FIFTEEN.compare_distance(&board, least..=least + 1).unwrap(), expected);
        }
    }
    let unsolvable = FIFTEEN.puzzle().sample_unsolvable(0).next().unwrap();
    assert!(FIFTEEN.compare_distance(&unsolvable, 0..=u32::MAX).unwrap().is_gt());
}

#[test]
fn a_seed_gives_the_pinned_boards_on_any_number_of_threads() {
    for threads in [1, 3] {
        let first = |distance| {
            let sample = Sample::new(2).seed(7).distances(distance..=distance);
            sample.draw(&*FIFTEEN, &options().threads(threads)).unwrap().next().unwrap().to_string()
        };
        assert_eq!(
            [first(10), first(30), first(40)],
            [
                "1 2 8 3/5 6 4 12/9 10 0 7/13 14 11 15",
                "1 4 0 8/10 3 6 7/5 9 11 12/14 13 2 15",
                "2 5 4 11/15 1 6 12/0 13 7 8/10 9 3 14"
            ]
        );
    }
}

#[test]
fn a_sample_repeats_or_is_refused_when_its_boards_are_too_few() {
    let drawn = Sample::new(5).distances(1..=1).draw(&*FIFTEEN, &options()).unwrap();
    assert!(drawn.shortage().is_some() && drawn.collect::<HashSet<_>>().len() == 2);
    let oracle = Solver::generate(&puzzle("7x2"), &options()).unwrap();
    for distance in [105, 4000] {
        let outcome = Sample::new(1).distances(distance..=distance).draw(&oracle, &options());
        assert!(matches!(outcome, Err(Error::TooRare { .. })));
    }
}

#[test]
fn the_first_wasted_move_is_found_anywhere() {
    let board = board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    let tiles: Vec<u8> =
        FIFTEEN.solve(&board).unwrap().unwrap().moves().map(|step| step.tile()).collect();
    for made in [1, 2, 25, 51, 52] {
        let detour = [&tiles[..made], &[tiles[made - 1]; 2], &tiles[made..]].concat();
        let verdict = judge(&*FIFTEEN, &board, &Answer::Tiles(detour)).unwrap();
        assert!(
            matches!(verdict, Verdict::TooLong { length: 54, first_wasted, .. } if first_wasted == made + 1)
        );
    }
}

#[test]
fn a_solver_that_counts_the_blank_is_caught_on_a_proved_shallowest_board() {
    let (puzzle, manhattan) = (FIFTEEN.puzzle(), Manhattan::new(FIFTEEN.puzzle()));
    let with_blank = |board: &Board| {
        manhattan.estimate(board) + f64::from(puzzle.shape().steps_between(board.blank_cell(), 15))
    };
    let audit = |solver: &dyn Oracle| {
        let solve = |boards: &[Board]| {
            Ok(boards.iter().map(|board| solver.solve(board).unwrap().into()).collect())
        };
        SolverAudit::default()
            .random(300, 0)
            .distances(0..=30)
            .run(&*FIFTEEN, &options(), solve)
            .unwrap()
    };
    assert!(audit(&Ida::new(puzzle)).passed());
    let example = audit(&Ida::with_heuristic(puzzle, with_blank)).counter_example.unwrap();
    assert!(example.proved_shallowest && example.mistake.distance < Some(15), "{example:?}");
}

#[test]
#[ignore = "slow"]
fn a_heuristic_is_sampled_and_never_proved() {
    let manhattan = Manhattan::new(FIFTEEN.puzzle());
    let audit = |weight: f64| {
        let estimate = |boards: &[Board]| {
            Ok::<_, Error>(boards.iter().map(|board| weight * manhattan.estimate(board)).collect())
        };
        HeuristicAudit::default().sample(2, 0).run(&*FIFTEEN, &options(), estimate).unwrap()
    };
    let (sound, bold) = (audit(1.0), audit(1.5));
    assert!(sound.passed() && !sound.is_exhaustive() && sound.by_distance.len() > 55);
    assert!(!sound.to_text(&slidebase::Spelling::Rows).contains("proved"));
    assert_eq!(bold.overestimate.map(|found| (found.distance, found.value)), Some((1, 1.5)));
}

#[test]
#[ignore = "slow; needs 11 GiB of memory"]
fn the_depth_counts_of_7x2_are_the_published_ones() {
    let known: Vec<u64> =
        rows("depths/7x2.tsv").iter().map(|row| row[1].parse().unwrap()).collect();
    let table = table(&puzzle("7x2"));
    assert_eq!(table.depth_counts(), known);
    let boards: Vec<Board> = table.puzzle().sample(0).take(12_000).collect();
    let patterns = slidebase::Patterns::generate(table.puzzle(), &options()).unwrap();
    assert!(table.solve_batch(&boards).unwrap() == patterns.solve_batch(&boards).unwrap());
}
