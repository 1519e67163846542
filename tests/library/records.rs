//! The reader frames records strictly: damage stays in its own entry.

use proptest::prelude::*;
use slidebase::{Board, BoardReader, Puzzle, Shape, Spelling};

use crate::common::*;
use crate::text::expect;

type Reader<'a> = BoardReader<&'a [u8]>;

/// A way to write boards: the start, each record with `{}` for its rows, and the end; what stands
/// between rows and between cells; and the reader's options.
type Dialect = ([&'static str; 3], [&'static str; 2], fn(Reader) -> Reader);

const DIALECTS: [Dialect; 14] = [
    (["", "{}\n", ""], [" ", " "], |reader| reader),
    (["Boards for week two\n", "{}\r\n", ""], [",", ","], |reader| reader),
    (["6\n", "\n{}\n", ""], ["/", " "], |reader| reader),
    (["", "Case N: {}\n", ""], [" ", " "], |reader| reader),
    (["", "{}\n\n", ""], ["\n", "\t"], |reader| reader),
    (["6\n", "{}\n", ""], ["\n", " "], |reader| reader),
    (["", "Case N:\n{}\n", ""], ["\n", " "], |reader| reader),
    (["[", "[{}], ", "]"], [", ", ", "], |reader| reader),
    (["[\n", " [[{}]],\n", "]\n"], ["],\n  [", ", "], |reader| reader),
    (["", "{\"id\": N, \"board\": [{}]}\n", ""], [", ", ", "], |reader| reader),
    (["name,board\n", "\"row\nN\",\"{}\"\n", ""], [",", ","], |reader| reader.columns(2..=2)),
    (["", "N:{}\n", ""], [" ", " "], |reader| reader.delimiter(':').columns(2..=2)),
    (["", "a=[{}] goal=[GOAL]\n", ""], [",", ","], |reader| reader.pairs()),
    (["log\n", "at N: <{}>\n", ""], [" ", " "], |reader| {
        reader.picking(|line| Vec::from_iter(line.split(['<', '>']).nth(1).map(String::from)))
    }),
];

fn damage(rows: &mut [Vec<String>], kind: usize, cell: usize) {
    let (row, column) = (cell / rows[0].len() % rows.len(), cell % rows[0].len());
    match kind {
        0 => rows[row][column] = rows[(row + 1) % rows.len()][column].clone(),
        1 => rows[row][column] = "333".to_owned(),
        2 => rows[row][column] = "2.5".to_owned(),
        3 => drop(rows[row].remove(column)),
        _ => rows[row].push("1".to_owned()),
    }
}

fn boards(reader: Reader) -> Vec<Option<Board>> {
    reader.flat_map(Result::unwrap).map(|entry| entry.board().ok().copied()).collect()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn damage_to_one_record_changes_only_its_entry(
        side in 3..=crate::MAX_SIDE, dialect in 0..DIALECTS.len(), seed: u64, is_known: bool,
        victim in 0..6_usize, kind in 0..5_usize, cell in 0..100_usize,
    ) {
        let (puzzle, ([start, record, end], [row_mark, cell_mark], options)) =
            (Puzzle::new(Shape::new(side, side, 1)?), DIALECTS[dialect]);
        // A count before grids would be their side.
        prop_assume!(side != 6 || dialect != 5);
        let mut expected = Vec::from_iter(puzzle.sample(seed).take(6).map(Some));
        let write = |victim: usize| {
            let records = expected.iter().enumerate().map(|(number, board)| {
                let cells = Vec::from_iter(board.unwrap().numbers().iter().map(u8::to_string));
                let mut rows = Vec::from_iter(cells.chunks(side).map(<[String]>::to_vec));
                if number == victim {
                    damage(&mut rows, kind, cell);
                }
                let rows = Vec::from_iter(rows.iter().map(|row| row.join(cell_mark)));
                record.replace('N', &number.to_string()).replace("{}", &rows.join(row_mark))
            });
            let goal = Spelling::Numbers.board(puzzle.goal());
            format!("{start}{}{end}", records.collect::<String>().replace("GOAL", &goal))
        };
        let read = |text: &str| boards(options(BoardReader::new(text.as_bytes(), is_known.then_some(puzzle.shape()))));
        let (sound, damaged) = (write(usize::MAX), write(victim));
        prop_assert_eq!(&read(&sound), &expected, "{}", sound);
        expected[victim] = None;
        prop_assert_eq!(read(&damaged), expected, "{}", damaged);
    }
}

const A: &str = "8 6 7/2 5 4/3 0 1";
const B: &str = "1 2 3/4 5 6/7 8 0";

#[test]
fn a_record_that_is_missing_keeps_its_place() {
    for input in [
        "[[8,6,7,2,5,4,3,0,1],\n[],\n[1,2,3,4,5,6,7,8,0]]",
        "[[8,6,7,2,5,4,3,0,1],\nnull,\n[1,2,3,4,5,6,7,8,0]]",
        "{\"board\": \"867254301\"}\n{\"board\": null}\n{\"board\": \"123456780\"}",
        "Case 1: 867254301\nCase 2: 4187\nCase 3: 123456780",
        "Case 1: 867254301\nCase 2:\nCase 3: 123456780",
        "867254301\nno data\n123456780",
        "867254301\nstart=[8,6,7,2,5,4,3,0,1] goal=[1,2,3,4,5,6,7,8,0]\n123456780",
    ] {
        expect("", input, &[A, "line 2", B]);
    }
    expect("", "Case 1: 4187\nCase 2: 123456780", &["line 1", B]);
    expect("", "Case 1:\n867254301\nCase 2:\nCase 3:\n123456780", &[A, "line 3", B]);
    expect("", "8 6 7\n2 5 4\n3 0 1\nNaN\n1 2 3\n4 5 6\n7 8 0", &[A, "line 4", B]);
    expect("", "1 2 3\n4 0 5\n6 seven eight", &["line 3"]);
}

#[test]
fn a_size_that_is_named_settles_a_flat_list() {
    let (flat, wide) =
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15");
    for before in ["8x2:", "(8x2)", "Boards for 8x2\n", "# width: 8, height: 2\n", "Hard (8 x 2): "]
    {
        expect("", &format!("{before}{flat}"), &[wide]);
        expect("4x4", &format!("{before}{flat}"), &["line"]);
    }
    expect("", &format!("{{\"shape\": \"8x2\", \"board\": \"{flat}\"}}"), &[wide]);
    expect("", &format!("# 8x2 or 4x4\n{flat}"), &["line 2: cannot tell the shape"]);
    expect("", "# easier than 4x4\n867254301", &[A]);
}

#[test]
fn a_json_document_is_read_whole() {
    let boards = serde_json::json!({"boards": [[[8, 6, 7], [2, 5, 4], [3, 0, 1]], [], {"board": "123456780"}]});
    expect("", &format!("{boards:#}"), &[A, "line", B]);
    expect("", &boards.to_string(), &[A, "line 1", B]);
}

#[test]
fn places_give_each_tile_its_cell() {
    for list in ["7 8 3 6 5 4 1 2 0", "8 9 4 7 6 5 2 3 1"] {
        assert_eq!(boards(BoardReader::new(list.as_bytes(), None).places()), [Some(board(A))]);
    }
}

#[test]
fn an_open_quote_is_refused() {
    let input = "\"one,867254301\n\"two\",123456780\n";
    let last = BoardReader::new(input.as_bytes(), None).columns(2..=2).last().unwrap();
    assert!(last.unwrap_err().to_string().starts_with("line 1: a quote is never closed"));
}

#[test]
fn titles_after_a_count_are_not_held_back() {
    let input = format!("1\n{}867254301", "Some title\n".repeat(80_000));
    assert_eq!(boards(BoardReader::new(input.as_bytes(), None)), [Some(board(A))]);
}
