//! `grade` beside running each program once, and `score` on two sizes of file. It needs `python3`,
//! and shows memory on Linux.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;

const CLASS: usize = 30;
const ROUNDS: usize = 7;

/// The quickest kind of submission that a class has: it only prints the answers that it has stored.
const LOOKUP: &str = "import sys\nkey = dict(line.split('=') for line in KEY.splitlines())\n\
    for line in sys.stdin:\n    print(key[line.strip()])\n";

fn slidebase(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slidebase"));
    command.args(arguments.split(' ')).current_dir(folder).env("SLIDEBASE_TABLE_DIR", folder);
    command
}

fn stdout(command: &mut Command) -> String {
    let output = command.output().expect("a program that starts");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).expect("text")
}

/// Boards of 3x3, which are also in the file `tests.in`, each with a shortest answer.
fn solved(folder: &Path, options: &str) -> Vec<(String, String)> {
    let boards =
        stdout(&mut slidebase(folder, &format!("sample --shape 3x3 --spell numbers {options}")));
    fs::write(folder.join("tests.in"), &boards).expect("a file");
    let answers = stdout(&mut slidebase(folder, "solve --input tests.in"));
    boards.lines().map(String::from).zip(answers.lines().map(String::from)).collect()
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Grades a class of copies of one program, in turns with running each.
fn grade(folder: &Path, name: &str, interpreter: &str, source: &str) {
    let class = tempfile::tempdir_in(folder).expect("a folder");
    let programs =
        Vec::from_iter((0..CLASS).map(|student| class.path().join(format!("{student}.py"))));
    programs.iter().for_each(|path| fs::write(path, source).expect("a file"));
    let run_each = || {
        for program in &programs {
            let input = File::open(folder.join("tests.in")).expect("the boards");
            stdout(
                Command::new(interpreter)
                    .arg(program)
                    .stdin(input)
                    .env("SLIDEBASE_TABLE_DIR", folder),
            );
        }
    };
    let grade_all = || {
        let mut grade = slidebase(folder, "grade --input tests.in --run");
        let table = stdout(grade.arg(format!("py={interpreter} {{program}}")).arg(class.path()));
        assert_eq!(table.matches(" 100.0 ").count(), CLASS);
    };
    let (once, graded) = (0..ROUNDS).map(|_| (timed(run_each), timed(grade_all))).unzip();
    let [once, graded] = [once, graded].map(median);
    let added = 1000.0 * (graded - once) / CLASS as f64;
    println!(
        "grade, {name}: {graded:.3} s, each once {once:.3} s, ratio {:.2}, or {added:.1} ms a program",
        graded / once
    );
}

/// Scores records of which a quarter each are optimal, too long, illegal and empty.
fn score(folder: &Path, count: usize) {
    let record = |(id, (board, answer)): (usize, (String, String))| {
        let first = answer.split(' ').next().unwrap_or_default();
        let reply = match id % 4 {
            0 => answer.clone(),
            1 => format!("{first} {first} {answer}"),
            2 => format!("{answer} 0"),
            _ => String::new(),
        };
        format!("{}\n", json!({ "id": id, "board": board, "answer": reply }))
    };
    let records = solved(folder, &format!("--count {count}")).into_iter().enumerate().map(record);
    fs::write(folder.join("replies.jsonl"), String::from_iter(records)).expect("a file");
    let mut peak = String::new();
    let mut run = || {
        let mut command = slidebase(folder, "score replies.jsonl");
        let mut child =
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("a start");
        while child.try_wait().expect("a status").is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            if let Some(line) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
                peak = format!(", at most {}", line.trim());
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().expect("a status").success());
    };
    let time = median((0..ROUNDS).map(|_| timed(&mut run)).collect());
    let solving = timed(|| drop(stdout(&mut slidebase(folder, "solve --input tests.in"))));
    println!(
        "score, {count} records: {time:.3} s{peak}; solving their boards takes {solving:.3} s"
    );
}

fn main() {
    let folder = tempfile::tempdir().expect("a folder");
    let folder = folder.path();
    let cases = solved(folder, "--count 100 --distance 1..12");
    let key = String::from_iter(cases.iter().map(|(board, answer)| format!("{board}={answer}\n")));
    grade(folder, "stored answers", "python3", &LOOKUP.replace("KEY", &format!("{key:?}")));
    let search = include_str!("../examples/solver.py");
    grade(
        folder,
        "IDA*",
        "python3",
        &search.replace("in enumerate(board))", "in enumerate(board) if tile)"),
    );
    let ours = format!("exec '{}' solve", env!("CARGO_BIN_EXE_slidebase"));
    grade(folder, "our own solver", "sh", &ours);
    for count in [100_000, 1_000_000] {
        score(folder, count);
    }
}
