//! Grading, and figures about a search.

use crate::shell::{SPIN, Shell};

const SOLVE: &str = "slidebase solve -q --shape 3x3";

#[test]
fn every_submission_gets_a_row_on_the_same_boards() {
    let shell = Shell::new();
    shell.stdout(
        "mkdir class; slidebase sample --shape 3x3 --count 6 > in
         slidebase sample --shape 3x3 --count 2 --unsolvable >> in",
    );
    for (name, body) in [
        ("=right", SOLVE.to_owned()),
        ("chatty", format!("echo Welcome to my solver; {SOLVE}")),
        ("crash", "kill -SEGV $$".to_owned()),
        ("hang", SPIN.to_owned()),
        ("long", format!("{SOLVE} --solver rows")),
        (
            "optimist",
            format!("out=$({SOLVE}); case $out in *unsolv*) exit 1;; esac; echo \"$out\""),
        ),
    ] {
        shell.script(&format!("class/{name}"), &body);
    }
    shell.write("class/broken.rs", "fn main( {");
    let grade = "slidebase grade --input in --expect-unsolvable unsolvable --timeout 0.5 \
                 --sweep-boards 0 --build 'rs=rustc {program} -o {output}'";
    let rows =
        shell.run(&format!("{grade} --format json --feedback notes class")).exits(0).json_lines();
    let row = |name| rows.iter().find(|row| row["name"] == name).expect(name);
    assert_eq!(rows.len(), 7);
    assert!(rows.iter().all(|row| row["boards"] == 8), "{rows:#?}");
    assert_eq!(row("=right")["score"], 100.0);
    assert_eq!((&row("optimist")["optimal"], &row("optimist")["failed"]), (&6.into(), &2.into()));
    assert!(row("long")["too_long"].as_u64() > Some(0));
    for name in ["crash", "hang", "broken.rs", "chatty"] {
        assert_eq!(row(name)["score"], 0.0, "{name}");
    }
    assert!(row("broken.rs")["finding"].as_str().unwrap().contains("build"));
    assert!(shell.stdout("cat notes/long*").contains("counter-example"));
    let csv = shell.stdout(&format!("{grade} --format csv class/=right"));
    assert!(csv.lines().nth(1).unwrap().trim_start_matches('"').starts_with("'=right"), "{csv}");
}

#[test]
fn metrics_reach_the_report_the_rows_and_the_chart() {
    let shell = Shell::new();
    // It claims 2 + 4 + … + 2^d nodes, for a branching factor of 2.
    shell.script(
        "solver",
        &format!(
            "moves=$({SOLVE} --notation blank \"$1\"); echo nodes $(((2 << ${{#moves}}) - 2))
             echo $moves | sed 's/./Move: &\\n/g'"
        ),
    );
    let audit = shell.run(
        r"slidebase audit solver --shape 3x3 --count 0 --distance 3..5 --spell commas --notation blank \
          --move-pattern 'Move: (\w)' --metric 'nodes=nodes (\d+)' --rows rows.csv --svg chart.svg \
          -- ./solver {board}",
    );
    audit.exits(0).reports("62").reports("2.00");
    let rows = shell.read("rows.csv");
    assert!(rows.starts_with("board,distance,length,verdict,nodes"), "{rows}");
    assert!(rows.contains(",5,5,optimal,62"), "{rows}");
    assert!(shell.read("chart.svg").contains("nodes"));
}

#[test]
fn an_answer_may_be_the_boards_on_the_way() {
    let shell = Shell::new();
    shell.write("in", "123456078\n").write("out", "123456078 -> 123456708 -> 123456780\n");
    shell.run("slidebase check testlib --notation boards in out").exits(0);
    shell.write("out", "123456078 -> 123456780\n");
    assert_ne!(shell.run("slidebase check testlib --notation boards in out").status, Some(0));
}

/// Random boards have a mean Manhattan distance of 37, and need about 52.6 moves.
#[test]
fn the_uniform_means_agree_with_papers() {
    let audit = "slidebase audit heuristic --shape 4x4 manhattan --per-distance 1 --count 400 --format json";
    let error = Shell::new().run(audit).json()["uniform"]["mean_absolute_error"].as_f64().unwrap();
    assert!((error - 15.6).abs() < 0.6, "{error}");
}

#[test]
fn a_test_set_keeps_apart_from_a_labelled_training_set() {
    let (shell, sample) = (Shell::new(), "slidebase sample --shape 3x3 --distance 6");
    shell.stdout(&format!("{sample} --count 20 --label > train"));
    let (train, test) =
        (shell.read("train"), shell.stdout(&format!("{sample} --count 19 --exclude train")));
    assert!(train.lines().all(|line| line.ends_with("\t6")));
    assert!(test.lines().count() == 19 && test.lines().all(|board| !train.contains(board)));
}

#[test]
fn the_short_help_fits_two_screens() {
    assert!(Shell::new().stdout("slidebase audit solver -h").lines().count() <= 80);
}

#[test]
#[ignore = "needs python3"]
fn unreadable_answers_stop_an_audit_with_advice_that_works() {
    let (shell, audit) =
        (Shell::new().with_other_languages(), "slidebase audit solver --shape 3x3 --count 9");
    shell.script("labelled", &format!("{SOLVE} | sed 's/^/moves: /'"));
    let report = shell.run(&format!("{audit} -- ./labelled")).exits(1).stdout;
    let flags = report.lines().find_map(|line| line.strip_prefix("its output can be read with "));
    shell.run(&format!("{audit} {} -- ./labelled", flags.expect(&report))).exits(0);
    let report =
        shell.run(&format!("{audit} -- python3 examples/solver.py --nodes")).exits(1).stdout;
    assert!(!report.contains("--answer length"), "{report}");
}
