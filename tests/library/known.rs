//! Figures that come from elsewhere.

use std::collections::HashSet;

use slidebase::{Answer, Oracle, Puzzle, Table, Verdict};

use crate::common::*;
use crate::{UVA, UVA_DISTANCES, keep};

#[test]
fn depth_counts_are_the_published_ones() {
    let plain =
        ["2x2", "3x2", "4x2", "2x2x2", "3x3", "4x3", "3x2x2"].map(|name| (name, puzzle(name)));
    let centred = Puzzle::spiral("3x3".parse().unwrap()).unwrap();
    let turned = [("4x3", puzzle("3x4")), ("3x2x2", puzzle("2x3x2")), ("3x2x2", puzzle("2x2x3"))];
    for (name, puzzle) in plain.into_iter().chain(turned).chain([("3x3-blank-in-centre", centred)])
    {
        let known = rows(&format!("depths/{name}.tsv"));
        let known: Vec<u64> = known.iter().map(|row| row[1].parse().unwrap()).collect();
        assert_eq!(table(&puzzle).depth_counts(), known, "{puzzle}");
    }
}

#[test]
fn known_boards_have_their_ranks_and_distances() {
    for row in rows("boards-3x2x2.tsv") {
        let (board, distance) = (board(&row[0]), row[2].parse().ok());
        assert_eq!(board.rank().unwrap().to_string(), row[1]);
        assert_eq!(slidebase::unrank(board.rank().unwrap(), 12).unwrap(), board.tiles());
        assert_eq!(UVA.distance(&board).unwrap(), distance, "{board}");
        assert_eq!(UVA_DISTANCES.get(&board), distance, "{board}");
    }
}

#[test]
fn every_shortest_answer_is_listed_once_and_counted() {
    for (text, known) in [("BKLAIGFHEDCJ", 5), ("LIFDHJAKEGCB", 6), ("LKJIHGFEDCBA", 404)] {
        let (board, mut listed) = (board(text), Vec::new());
        UVA.visit_solutions(&board, &mut keep(&mut listed)).unwrap();
        assert_eq!((listed.len(), listed.iter().collect::<HashSet<_>>().len()), (known, known));
        assert_eq!(UVA.count_solutions(&board).unwrap(), known as u128);
        for solution in listed {
            assert_eq!(UVA.judge(&board, &Answer::from(Some(solution))).unwrap(), Verdict::Optimal);
        }
    }
}

#[test]
fn threads_share_a_table() {
    let (table, hardest): (&Table, _) = (&UVA, board("LKJIHGFEDCBA"));
    let moved = table.clone();
    let sent = std::thread::spawn(move || moved.distance(&hardest).unwrap());
    let shared = std::thread::scope(|scope| scope.spawn(|| table.distance(&hardest)).join());
    assert_eq!((sent.join().unwrap(), shared.unwrap().unwrap()), (Some(40), Some(40)));
}
