//! In every dialect, damage to one record changes only its entry, or the input is refused.

use proptest::prelude::*;
use slidebase::{Board, BoardReader, Puzzle, Shape, Spelling};

use crate::common::*;

type Reader<'a> = BoardReader<&'a [u8]>;

/// A way to write boards: the start, each record with `{}` for its rows and `N` for its number, and
/// the end; what stands between rows and between cells; and the reader's options.
type Dialect = ([&'static str; 3], [&'static str; 2], fn(Reader) -> Reader);

const DIALECTS: [Dialect; 27] = [
    (["", "{}\n", ""], [" ", " "], |reader| reader),
    (["Boards for week two\n", "{}\r\n", ""], [",", ","], |reader| reader),
    (["6\n", "\n{}\n", ""], ["/", " "], |reader| reader),
    (["", "Case N: {}\n", ""], [" ", " "], |reader| reader),
    (["# made by hand\n", "# board N\n{}\n// so far\n", ""], ["/", " "], |reader| reader),
    (["", "{}\t1N\n", ""], ["/", " "], |reader| reader),
    (["", "{}\n\n", ""], ["\n", "\t"], |reader| reader),
    (["6\n", "{}\n", ""], ["\n", " "], |reader| reader),
    (["", "{}\n", ""], ["\n", ";"], |reader| reader),
    (["", "Case N:\n{}\n", ""], ["\n", " "], |reader| reader),
    (["", "Round N\n{}\n\n", ""], ["\n", " "], |reader| reader),
    (["", "SIZE\n{}\n", "0 0\n"], ["\n", " "], |reader| reader),
    (["", "| {} |\n\n", ""], [" |\n| :-: | :-: |\n| ", " | "], |reader| reader),
    (["[", "[{}], ", "]"], [", ", ", "], |reader| reader),
    (["[\n", " [[{}]],\n", "]\n"], ["],\n  [", ", "], |reader| reader),
    (["", "array([[{}]], dtype=int8)\n", ""], ["],\n       [", ", "], |reader| reader),
    (["", "{\"id\": N, \"board\": [{}]}\n", ""], [", ", ", "], |reader| reader),
    (["", "{'state': [[{}]], 'seen': True}\n", ""], ["], [", ", "], |reader| reader),
    (["{\"boards\": [\n", " {\"tiles\":\n  \"{}\"},\n", "]}"], ["/", " "], |reader| reader),
    (["", "{\"board\":\"{}\",\"goal\":\"GOAL\"}\n", ""], ["\\/", " "], |reader| reader),
    (["name,board\n", "\"row\nN\",\"{}\"\n", ""], [",", ","], |reader| reader.columns(2..=2)),
    (["", "N:{}\n", ""], [" ", " "], |reader| reader.delimiter(':').columns(2..=2)),
    (["", "a=[{}] goal=[GOAL]\n", ""], [",", ","], |reader| reader.pairs()),
    (["", "{\"end\": \"GOAL\", \"start\": \"{}\"}\n", ""], ["\\n", " "], |reader| reader.pairs()),
    (["", "Start:\n{}\nGoal: GOAL\n", ""], ["\n", " "], |reader| reader.pairs()),
    (["", "{}\nGOAL\n", ""], [" ", " "], |reader| reader.pairs()),
    (["log\n", "at N: <{}>\n", ""], [" ", " "], |reader| {
        reader.picking(|line| Vec::from_iter(line.split(['<', '>']).nth(1).map(String::from)))
    }),
];

/// The blank's text, whether the reader must be told, and the number of the first tile.
const BLANKS: [(&str, bool, u8); 16] = [
    ("0", false, 1),
    ("HIGHEST", false, 1),
    ("-1", false, 1),
    ("None", false, 1),
    ("null", false, 1),
    ("x", false, 1),
    ("_", false, 1),
    (".", false, 1),
    ("*", false, 1),
    ("-", false, 1),
    ("?", false, 1),
    ("-1", false, 0),
    ("_", false, 0),
    ("#", true, 1),
    ("gap", true, 1),
    ("999", true, 0),
];

const LOST_ROW: usize = 6;
const FAILURES: [&str; 4] = ["error: timeout", "NaN", "N/A", "#VALUE!"];

fn damage(rows: &mut Vec<Vec<String>>, kind: usize, cell: usize) {
    let row = cell / rows[0].len() % rows.len();
    let column = cell % rows[0].len();
    match kind {
        0 => rows[row][column] = rows[(row + 1) % rows.len()][column].clone(),
        1 => rows[row][column] = "333".to_owned(),
        2 => rows[row][column] = "2.5".to_owned(),
        3 => rows[row][column] = "oops".to_owned(),
        4 => drop(rows[row].remove(column)),
        5 => rows[row].push("1".to_owned()),
        LOST_ROW => drop(rows.remove(row)),
        _ => *rows = vec![vec![FAILURES[cell % FAILURES.len()].to_owned()]],
    }
}

/// Boards near the goal have rows in common, so that rows of two of them can make a third.
fn boards(puzzle: &Puzzle, seed: u64, is_near: bool) -> impl Iterator<Item = Board> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut step = move |board: Board| {
        board.slide(rng.choice(Vec::from_iter(board.moves())).unwrap().tile()).unwrap()
    };
    let goal = *puzzle.goal();
    let near = move |_| (0..8).fold(goal, |board, _| step(board));
    let far = puzzle.sample(seed).take(6);
    (0..6).map(near).zip(far).map(move |(near, far)| if is_near { near } else { far })
}

/// Each entry's board if it is good, and whether the input was refused after those.
fn read(reader: Reader) -> (Vec<Option<Board>>, bool) {
    let batches = Vec::from_iter(reader);
    let entries = batches.iter().flatten().flatten();
    (entries.map(|entry| entry.board().ok().copied()).collect(), batches.iter().any(Result::is_err))
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn damage_to_one_record_changes_only_its_entry(
        side in prop_oneof![3..=5_usize, 3..=crate::MAX_SIDE], is_square: bool,
        seed: u64, is_near: bool, is_known: bool,
        dialect in 0..DIALECTS.len(), blank in 0..BLANKS.len(),
        victim in 0..6_usize, kind in 0..8_usize, cell in 0..100_usize,
    ) {
        let height = if is_square { side } else { side - 1 };
        let puzzle = Puzzle::new(Shape::new(side, height, 1)?);
        let ([start, record, end], [row_mark, cell_mark], options) = DIALECTS[dialect];
        let (blank, is_told, first_tile) = BLANKS[blank];
        let blank = blank.replace("HIGHEST", &(side * height).to_string());
        // Only rows show a shape that is no square.
        let is_known = is_known || !is_square && (row_mark == cell_mark || record.contains("GOAL"));
        // A count before grids would be their side.
        prop_assume!(side != 6 || dialect != 7);
        let spell = |board: &Board| {
            let name = |&number: &u8| match number {
                0 => blank.clone(),
                _ => (number - 1 + first_tile).to_string(),
            };
            Vec::from_iter(board.numbers().iter().map(name))
        };
        let goal = spell(puzzle.goal()).join(" ");
        let mut expected = Vec::from_iter(boards(&puzzle, seed, is_near).map(Some));
        let write = |victim: usize| {
            let records = expected.iter().enumerate().map(|(number, board)| {
                let mut rows = Vec::from_iter(spell(&board.unwrap()).chunks(side).map(<[String]>::to_vec));
                if number == victim {
                    damage(&mut rows, kind, cell);
                }
                let rows = Vec::from_iter(rows.iter().map(|row| row.join(cell_mark)));
                let record = record.replace('N', &number.to_string()).replace("SIZE", &format!("{height} {side}"));
                record.replace("GOAL", &goal).replace("{}", &rows.join(row_mark))
            });
            format!("{start}{}{end}", records.collect::<String>())
        };
        let read = |text: &str| {
            let reader = options(BoardReader::new(text.as_bytes(), is_known.then_some(puzzle.shape())));
            read(if is_told { reader.blank(&blank) } else { reader })
        };
        let sound = write(usize::MAX);
        let damaged = write(victim);
        prop_assert_eq!(read(&sound), (expected.clone(), false), "{}", sound);

        let (found, is_refused) = read(&damaged);
        // A first record may be so damaged that it sets another shape, which no other then has.
        let is_all_refused = victim == 0 && found.iter().skip(1).all(Option::is_none);
        // Where grids adjoin, a lost row may show only further on.
        if is_all_refused || is_refused && kind == LOST_ROW {
            return Ok(());
        }
        expected[victim] = None;
        if is_refused {
            expected.truncate(found.len());
        }
        prop_assert_eq!(found, expected, "{}", damaged);
    }

    #[test]
    fn what_a_sample_can_be_written_as_is_read_back(
        first in crate::any_board(), count in 1..5_usize, is_counted: bool, is_labelled: bool,
        spelling in prop::sample::select(&crate::text::SPELLINGS),
        blank in prop::option::of(prop::sample::select(&["0", "x", "-1", "#", "Z", "gap", "[]", "__", "99", "□"])),
    ) {
        let boards = Vec::from_iter(Puzzle::with_goal(first).sample(count as u64).take(count));
        // In a run of digits, these could be tiles.
        prop_assume!(!(spelling == Spelling::Digits && blank == Some("99")));
        let mut text = if is_counted { format!("{count}\n") } else { String::new() };
        for board in &boards {
            text += &blank.map_or_else(|| spelling.board(board), |blank| spelling.board_with_blank(board, blank));
            text += match spelling {
                Spelling::Grid => "\n\n",
                _ if is_labelled => "\t17\n",
                _ => "\n",
            };
        }
        let is_flat_grid = spelling == Spelling::Grid && first.shape().depth() == 1 && !is_counted;
        let needs_shape = spelling != Spelling::Rows && !is_flat_grid;
        for shape in [Some(first.shape()), None].into_iter().take(if needs_shape { 1 } else { 2 }) {
            let reader = BoardReader::new(text.as_bytes(), shape);
            let found = read(if let Some(blank) = blank { reader.blank(blank) } else { reader });
            prop_assert_eq!(found, (boards.iter().copied().map(Some).collect(), false), "{:?} {}", shape, text);
        }
    }
}
