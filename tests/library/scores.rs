//! Scores of stored answers, and the forms in which programs print the boards on the way.

use proptest::prelude::*;
use slidebase::{Accept, Answer, Board, Ida, Notation, Spelling, StoredAnswer, Worth};

use crate::common::*;

proptest! {
    #![proptest_config(seeded(300))]

    /// The answer is a random walk, and then perhaps a shortest way home.
    #[test]
    fn a_true_optimum_gives_the_verdict_that_a_search_gives(
        seed: u64,
        is_solvable in prop::bool::weighted(0.9),
        walk in prop::collection::vec(0..5_u8, 0..3),
        goes_home: bool,
        accept in prop::sample::select(vec!["shortest", "any", "12", "1.2x"]),
    ) {
        let oracle = table(&puzzle("3x2"));
        let puzzle = oracle.puzzle();
        let board = match is_solvable {
            true => puzzle.sample(seed).next().unwrap(),
            false => puzzle.sample_unsolvable(seed).next().unwrap(),
        };
        let end = walk.iter().try_fold(board, |board, &tile| board.slide(tile));
        let answer = match end.filter(|_| goes_home).map(|end| oracle.solve(&end).unwrap().into()) {
            Some(Answer::Tiles(rest)) => Answer::Tiles([walk, rest].concat()),
            Some(unsolvable) => unsolvable,
            None => Answer::Tiles(walk),
        };
        let distance = oracle.distance(&board).unwrap().map_or(-1, i64::from);
        let records = [None, Some(distance), Some(distance + 1)]
            .map(|optimum| StoredAnswer { board, answer: Some(answer.clone()), optimum });
        let scores = accept.parse::<Accept>().unwrap().score(&oracle, &records).unwrap();
        let [searched, given, off_by_one] = scores[..] else { panic!("{scores:?}") };

        prop_assert_eq!(
            (given.verdict, given.length, given.optimum, given.remaining),
            (searched.verdict, searched.length, searched.optimum, searched.remaining)
        );
        let unfinished_end = end.filter(|_| searched.verdict == Worth::Unfinished);
        let ida = Ida::new(puzzle);
        prop_assert_eq!(searched.remaining, unfinished_end.and_then(|end| ida.distance(&end).unwrap()));
        prop_assert!(given.is_given && !searched.is_given);
        prop_assert_eq!(off_by_one.verdict, Worth::BadOptimum);
    }
}

#[test]
fn an_answer_that_beats_the_given_optimum_is_not_called_optimal() {
    let record = StoredAnswer {
        board: board("1 2/0 3"),
        answer: Some(Answer::Tiles(vec![2])),
        optimum: Some(3),
    };
    let scores = Accept::SHORTEST.score(&table(&puzzle("2x2")), &[record]).unwrap();
    assert_eq!(scores[0].verdict, Worth::BadOptimum);
}

#[test]
fn each_board_on_the_way_may_have_a_size_line() {
    for (shape, size) in
        [("3x3", "3"), ("3x3", "3 3"), ("2x2", "2"), ("3x2", "2 3"), ("2x3", "3 2"), ("2x4", "2x4")]
    {
        let oracle = table(&puzzle(shape));
        for start in oracle.puzzle().sample(0).take(12) {
            let solution = oracle.solve(&start).unwrap().unwrap();
            let way: Vec<Board> = [start].into_iter().chain(solution.boards()).collect();
            for (size, gap) in [(size, ""), (size, "\n"), ("", "")] {
                let grid = |board| format!("{size}\n{}\n{gap}", Spelling::Grid.board(board));
                let text = format!(
                    "Moves = {}\n{}",
                    solution.len(),
                    String::from_iter(way.iter().map(grid))
                );
                let answer = Notation::Boards.read(&text, start.shape(), &Spelling::Grid);
                assert_eq!(answer, Answer::Boards(way.clone()), "{text}");
            }
        }
    }
}
