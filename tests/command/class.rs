//! A whole class, as students hand it in, and the rules that its grades keep.

use serde_json::Value;

use crate::shell::{SPIN, Shell};

const SOLVE: &str = "slidebase solve -q --shape 3x3";

/// Each program looks its answers up in the teacher's file `key.txt`, which has `board=answer` lines.
const KEY_JAVA: &str = r#"package puzzle;
import java.nio.file.*;
class Key {
    // public static void main(String[] args) {}
    static String answer(String board) throws Exception {
        for (String line : Files.readAllLines(Path.of("key.txt")))
            if (line.startsWith(board + "=")) return line.substring(board.length() + 1);
        return "}";
    }
}"#;
const SOLVER_JAVA: &str = r#"package puzzle;
public class Solver {
    static class Unused {}
    public static void main(String[] args) throws Exception {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.hasNextLine()) System.out.println(Key.answer(in.nextLine()));
    }
}"#;
const KEY_C: &str = r#"#include <stdio.h>
#include <string.h>
void answer(const char *board) {
    char line[200];
    FILE *key = fopen("key.txt", "r");
    while (fgets(line, sizeof line, key)) if (!strncmp(line, board, 17)) fputs(line + 18, stdout);
    fclose(key);
}"#;
const MAIN_C: &str = r#"#include <stdio.h>
void answer(const char *board);
int main() { char board[200]; while (fgets(board, sizeof board, stdin)) answer(board); }"#;
const MAIN_RUST: &str = r#"fn main() {
    let key = std::fs::read_to_string("key.txt").unwrap();
    for board in std::io::stdin().lines().map(Result::unwrap) {
        println!("{}", &key.lines().find(|line| line.starts_with(&board)).unwrap()[18..]);
    }
}"#;
const KEY_PYTHON: &str = "import heapq\nassert heapq.heappush\n\
    KEY = dict(line.rstrip('\\n').split('=') for line in open('key.txt'))\n";

/// The sorted board, two at each distance from 2 to 9, and six unsolvable ones.
fn with_boards() -> Shell {
    let shell = Shell::new();
    let sample = "slidebase sample --shape 3x3 --spell numbers";
    shell.stdout(&format!(
        "({sample} --distance 0; {sample} --distance 2..9 --per-distance 2; {sample} --unsolvable --count 6) > tests.in
         {SOLVE} < tests.in | paste -d = tests.in - > key.txt"
    ));
    shell
}

/// The rows without their seconds, whose columns must add up.
fn grade(shell: &Shell, arguments: &str, status: i32) -> Vec<Value> {
    let script = format!("slidebase grade --format json {arguments}");
    let mut rows = shell.run(&script).exits(status).json_lines();
    for row in &mut rows {
        row["seconds"].take();
        assert_eq!(row["boards"], counts(row).iter().sum::<u64>(), "{row}");
    }
    rows
}

fn counts(row: &Value) -> [u64; 5] {
    ["optimal", "too_long", "invalid", "failed", "unproved"].map(|name| row[name].as_u64().unwrap())
}

#[track_caller]
fn finds(row: &Value, part: &str) {
    assert!(row["finding"].as_str().is_some_and(|finding| finding.contains(part)), "{row}");
}

fn write_class(shell: &Shell) {
    shell.write("class/java/src/puzzle/Key.java", KEY_JAVA).write("class/java/README.md", "");
    shell.write("class/java/src/puzzle/Solver-1.java", SOLVER_JAVA);
    shell.write("class/c/key.c", KEY_C).write("class/c/solve.c", MAIN_C);
    shell.write("class/cpp/key.cpp", KEY_C);
    shell
        .write("class/cpp/solve.cpp", format!("#include <vector>\n#include \"key.cpp\"\n{MAIN_C}"));
    shell.write("class/rust 1.rs", MAIN_RUST).write("class/unbuilt.c", "int main() { return }");
    shell.write("class/writer/hw1/key.py", KEY_PYTHON).write("class/writer/hw1/output.txt", "1\n");
    shell.write(
        "class/writer/hw1/driver.py",
        "import sys\nfrom key import KEY\nanswers = [KEY[line.strip()] + '\\n' for line in sys.stdin]\n\
         for name in ('output.txt', 'tests.in', 'key.txt.bak'):\n    open(name, 'w').writelines(answers)\n\
         print(*answers, sep='', end='')",
    );
    shell.write("class/heapq.py", "raise SystemExit(3)");
    shell.write(
        "class/menu.py",
        format!("{KEY_PYTHON}assert input('1 for a demo, 2 for your own: ') == '2'\nprint('Moves:', KEY[input()])"),
    );
    let on_a_batch =
        |action: &str| format!("cat > in; [ $(wc -l < in) = 1 ] || {action}; {SOLVE} < in");
    shell.script("class/second-crashes", &on_a_batch("exit 1"));
    shell.script("class/second-hangs", &on_a_batch(SPIN));
    shell.script(
        "class/trivial",
        &format!("{SOLVE} | awk 'NF < 6 && !/u/ {{ $0 = \"trivial\" }} 1'"),
    );
    shell.script("class/endless", SPIN);
    shell.script("class/no-parity", &format!("{SOLVE} > out; ! grep -q u out || {SPIN}; cat out"));
    shell.script(
        "class/vandal",
        &format!("echo > tests.in; echo > key.txt; echo > ../tests.in; {SOLVE}"),
    );
}

#[test]
#[ignore = "needs python3, javac and c++"]
fn a_program_in_each_language_is_built_and_graded() {
    let shell = with_boards().with_other_languages();
    write_class(&shell);
    let only = "--only java --only c --only cpp --only 'rust 1.rs' --only writer";
    let rows = grade(&shell, &format!("-i tests.in --with key.txt {only} class"), 0);
    assert_eq!(Vec::from_iter(rows.iter().map(counts)), [[23, 0, 0, 0, 0]; 5]);
}

#[test]
#[ignore = "waits for dozens of time-outs; needs python3, javac and c++"]
fn a_class_gets_the_same_rows_in_any_order_and_alone() {
    let shell = with_boards().with_other_languages();
    write_class(&shell);
    let digest = "find class tests.in key.txt -type f -exec cksum {} + | sort";
    let before = shell.stdout(digest);
    let options = "-i tests.in --with key.txt --timeout 2";
    let rows = grade(&shell, &format!("{options} class"), 0);
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).expect(name);
    assert_eq!(shell.stdout(digest), before);
    assert_eq!(rows.len(), 14);
    for name in ["java", "c", "cpp", "rust 1.rs", "writer", "vandal"] {
        assert_eq!(counts(row(name)), [23, 0, 0, 0, 0], "{}", row(name));
        assert_eq!(row(name)["score"], 100.0);
    }
    for (name, expected, score, finding) in [
        ("unbuilt.c", [0, 0, 0, 23, 0], 0.0, "failed to build: unbuilt.c:1:"),
        ("heapq.py", [0, 0, 0, 23, 0], 0.0, "crashed"),
        ("menu.py", [0, 0, 0, 23, 0], 0.0, "crashed"),
        ("second-crashes", [13, 0, 0, 10, 0], 56.5, "as the last of 2 boards"),
        ("trivial", [14, 0, 9, 0, 0], 60.8, "trivial"),
        ("endless", [0, 0, 0, 23, 0], 0.0, "13 boards failed unrun, after 5 time-outs in a row"),
        ("no-parity", [17, 0, 0, 6, 0], 73.9, "1 board failed unrun"),
    ] {
        assert_eq!(counts(row(name)), expected, "{}", row(name));
        assert_eq!(row(name)["score"], score);
        finds(row(name), finding);
    }
    assert!(row("second-hangs")["score"].as_f64() < Some(60.0), "{}", row("second-hangs"));

    // Each gets a class folder of its own, and those come in another order.
    let quick = rows.iter().filter(|row| !row["finding"].to_string().contains("timed out"));
    let mut quick = Vec::from_iter(quick.cloned());
    fastrand::Rng::with_seed(1).shuffle(&mut quick);
    let mut folders = String::new();
    for (place, row) in quick.iter().enumerate() {
        shell.stdout(&format!("mkdir {place}; cp -r class/{} {place}", row["name"]));
        folders += &format!(" {place}");
    }
    assert_eq!(grade(&shell, &format!("{options} {folders}"), 0), quick);
    for name in ["java", "writer", "no-parity"] {
        assert_eq!(&grade(&shell, &format!("{options} class --only {name}"), 0)[0], row(name));
    }

    let menu = r"--stdin '2\n{board}' --answer-pattern 'Moves:(.*)' --only menu.py";
    assert_eq!(grade(&shell, &format!("{options} {menu} class"), 0)[0]["score"], 100.0);
    let from_file = "--answer-file output.txt --only writer --only vandal";
    let rows = grade(&shell, &format!("{options} {from_file} class"), 0);
    assert_eq!([&rows[0]["score"], &rows[1]["score"]], [0.0, 100.0]);
    finds(&rows[0], ": wrote no output.txt");
}

/// Each generated program behaves in a set way on each board, and leaves files in its folder that
/// the next program must not see.
#[test]
fn generated_programs_get_the_rows_of_their_habits() {
    let shell = with_boards();
    let key = shell.read("key.txt");
    let mut expected = Vec::new();
    for seed in 0..8 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut columns = [0; 5];
        let mut script = "touch litter ../litter $TMPDIR/litter; echo 1 > tests.in\n".to_owned();
        script += &format!("[ ! -e by{} ] || exit 9; touch by{seed}\n", seed.wrapping_sub(1));
        script += "while read board; do case $board in\n";
        for (board, answer) in key.lines().map(|line| line.split_once('=').unwrap()) {
            let first = answer.split(' ').next().filter(|tile| tile.parse::<u8>().is_ok());
            let (action, column) = match (rng.usize(..8), first) {
                (0, Some(tile)) => (format!("echo {tile} {tile} {answer}"), 1),
                (1, _) => ("echo trivial".to_owned(), 2),
                (2, _) => ("kill -SEGV $$".to_owned(), 3),
                (3, _) => (format!("echo {answer}; exit 1"), 3),
                _ => (format!("echo {answer}"), 0),
            };
            script += &format!("'{board}') {action};;\n");
            columns[column] += 1;
        }
        shell.script(&format!("class/{seed}"), &(script + "esac; done"));
        expected.push(columns);
    }
    let tests = shell.read("tests.in");
    let rows = grade(&shell, "-i tests.in class", 0);
    assert_eq!(Vec::from_iter(rows.iter().map(counts)), expected);
    assert_eq!(shell.read("tests.in"), tests);
    shell.stdout("! find . -name litter | grep .");
}

#[test]
#[ignore = "needs javac"]
fn our_failure_leaves_a_score_empty() {
    let shell = with_boards().with_other_languages();
    shell.write("class/a.py", "print()").script("class/b", SOLVE);
    shell.write("class/c", "#!/usr/bin/env absent-tool\n").stdout("chmod +x class/c");
    shell
        .write("class/d.zip", "PK")
        .write("class/e/x.py", "print()")
        .write("class/e/y.py", "print()");
    shell.write("class/f/Board.java", "public class Board {}").script("stubs/python3", "exit 127");
    let script = "PATH=$PWD/stubs:$PATH slidebase grade -i tests.in --format json class";
    let outcome = shell.run(script).exits(2).says("python3 is missing").says("no score for 5");
    let rows = outcome.json_lines();
    assert_eq!(rows[1]["score"], 100.0);
    for (place, cure) in
        [(0, "python3"), (2, "absent-tool"), (3, "unpack"), (4, "--main"), (5, "--with")]
    {
        assert!(rows[place]["score"].is_null());
        finds(&rows[place], cure);
    }
    let bare = "ln -s $(command -v slidebase) stubs; rm stubs/python3; PATH=stubs slidebase grade -i tests.in class/a.py";
    shell.run(bare).exits(2).says("python3 is missing");
    shell.run("slidebase grade class").exits(2).prints("").says("--shape");
}

#[test]
fn boards_that_a_budget_left_unsent_count_against_nobody() {
    let shell = Shell::new();
    shell
        .script("slow", "sleep 0.2; slidebase solve -q --problem uva652")
        .script("stuck", "sleep 60");
    let rows = grade(&shell, "--problem uva652 --time-budget 3 slow stuck", 2);
    assert_eq!(rows[0]["score"], 100.0);
    finds(&rows[0], "the time budget ran out after");
    assert!(rows[1]["score"].is_null());
    shell.script("quick", "slidebase solve -q --problem uva652");
    assert_eq!(
        grade(&shell, "--problem uva652 --time-budget 100 quick", 0)[0]["finding"],
        Value::Null
    );
}

#[test]
fn a_row_is_shown_before_the_next_program_runs() {
    let shell = with_boards();
    let table = shell.path("table");
    shell
        .script("class/a", SOLVE)
        .script("class/b", &format!("grep -q '^a ' {table:?} && {SOLVE}"));
    assert_eq!(
        shell.stdout("slidebase grade -i tests.in class > table; grep -c 100.0 table"),
        "2\n"
    );
}
