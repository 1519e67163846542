//! `audit solver`, on programs that talk as people's programs do.

use serde_json::json;

use crate::shell::{INTERRUPTIBLE, Shell};

#[test]
#[ignore = "slow"]
fn in_every_style_a_sound_program_passes_and_a_rare_detour_is_caught() {
    let shell = Shell::new();
    shell.stdout("rustc -O examples/student_solver.rs");
    let no_solution = "--expect-unsolvable 'No solution'";
    for (style, options) in [
        (
            "uva10181",
            "--shape 4x4 --protocol counted --spell grid --notation blank --expect-unsolvable 'This puzzle is not solvable.'",
        ),
        (
            "uva652",
            "--shape 3x3 --protocol counted --blank x --notation blank --expect-unsolvable unsolvable",
        ),
        (
            "poj1077",
            "--shape 3x3 --protocol single --blank x --notation blank --expect-unsolvable unsolvable",
        ),
        (
            "course",
            &format!(
                r"--shape 3x3 --protocol single --answer length --answer-pattern 'in (\d+) moves' {no_solution}"
            ),
        ),
        (
            "course",
            r"--shape 3x3 --protocol single --notation blank --answer-pattern '\[[^0-9]*\]'",
        ),
        (
            "course",
            &format!("--shape 3x3 --notation blank --answer-pattern '^Moves: (.+)$' {no_solution}"),
        ),
    ] {
        let audit = format!(
            "slidebase audit solver --count 30 --distance 0..12 --sweep-boards 20 {options} -- ./student_solver {style}"
        );
        shell.run(&audit).exits(0).reports("PASSED");
        shell.run(&format!("{audit} detour")).exits(1).reports("but the optimum is 9");
    }
}

#[test]
fn answers_that_fit_another_goal_or_notation_are_named_and_still_fail() {
    let shell = Shell::new();
    for (options, solver, fits) in [
        ("", "solve --goal blank-first", "--goal blank-first\n"),
        ("--answer length", "distance --goal blank-first", "--goal blank-first\n"),
        ("", "solve --goal spiral", "--goal spiral\n"),
        ("--notation blank", "solve --notation slide", "--notation slide\n"),
        ("", "solve --notation blank --goal blank-first", "--goal blank-first --notation blank\n"),
    ] {
        let script = format!(
            "slidebase audit solver --shape 3x3 --count 20 {options} -- slidebase {solver} -q"
        );
        shell
            .run(&script)
            .exits(1)
            .reports(&format!("these answers are right for {fits}"))
            .reports("FAILED");
    }
    let outcome = shell
        .run("slidebase audit solver --shape 3x3 --count 20 --format json -- sed s/.*/1/")
        .exits(1);
    assert_eq!(outcome.json()["right_for"], json!(null));
}

#[test]
fn a_length_is_read_whole() {
    let shell = Shell::new();
    for (suffix, status) in [(".0", 0), (".", 0), (" moves", 0), (".9", 1), ("e3", 1), (".0.1", 1)]
    {
        shell.write("solver", format!("slidebase distance --shape 2x2 | sed 's/$/{suffix}/'"));
        shell
            .run("slidebase audit solver --shape 2x2 --answer length --distance 1..6 -- sh solver")
            .exits(status);
    }
}

#[test]
fn a_time_budget_ends_with_a_report_on_what_was_covered() {
    let shell = Shell::new();
    let audit = "slidebase audit solver --shape 3x3 --protocol single --format json --time-budget";
    shell.write("solver", "sleep 0.3; slidebase solve");
    let report = shell.run(&format!("{audit} 4 -- sh solver")).exits(0).json();
    assert_eq!(
        (&report["by_distance"][2]["distance"], &report["stopped"]),
        (&json!(2), &json!("time-budget"))
    );
    assert_eq!(shell.run(&format!("{audit} 0.5 -- sleep 60")).exits(2).json()["passed"], false);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_prints_the_report_and_is_no_pass() {
    let shell = Shell::new();
    shell.write("solver", "echo >> runs; [ $(wc -l < runs) -lt 3 ] || { kill -s INT $PPID; sleep 60; }; slidebase solve");
    let outcome = shell
        .run(&format!("{INTERRUPTIBLE} slidebase audit solver --shape 3x3 -- sh solver"))
        .exits(130);
    outcome.reports("NO VERDICT: nothing wrong in 3 answers; interrupted");
}

#[test]
fn fail_fast_stops_at_the_first_finding() {
    let script =
        "slidebase audit solver --shape 3x3 --protocol single --fail-fast --format json -- true";
    let report = Shell::new().run(script).exits(1).json();
    assert_eq!(
        (&report["boards"], &report["invalid"], &report["swept"]),
        (&json!(2), &json!(1), &json!(0))
    );
}

#[test]
fn a_pass_says_how_much_it_covers() {
    let audit = |shape| {
        Shell::new().run(&format!(
            "slidebase audit solver --shape {shape} --count 0 -- slidebase solve --shape {shape}"
        ))
    };
    audit("3x3").exits(0).reports(
        "all optimal, for a sample of 149 of the 181,440 solvable boards, at distances 0 to 31",
    );
    audit("2x2").exits(0).reports("for every solvable board");
}
