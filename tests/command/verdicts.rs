//! An audit passes only on real answers, and a right answer is never a finding.

use serde_json::json;

use crate::shell::Shell;

const AUDIT: &str = "slidebase audit solver --shape 3x3";

#[test]
fn a_solver_that_hangs_until_the_budget_ends_has_no_verdict() {
    let shell = Shell::new();
    for answers in [1, 4] {
        shell.write("solver", format!("echo >> runs{answers}; [ $(wc -l < runs{answers}) -le {answers} ] || sleep 60; slidebase solve"));
        let outcome = shell.run(&format!("{AUDIT} --time-budget 6 -- sh solver")).exits(2);
        outcome.reports("NO VERDICT").reports("a run on 1 board, which met the time budget");
    }
}

#[test]
fn start_up_does_not_hide_a_hang() {
    let shell = Shell::new();
    shell.write(
        "solver",
        "sleep 0.2; cat > in; [ $(wc -l < in) -lt 3 ] || sleep 60; slidebase solve < in",
    );
    let report = shell
        .run(&format!("{AUDIT} --count 0 --distance 0..3 --timeout 0.3 --format json -- sh solver"))
        .exits(1)
        .json();
    assert_eq!(
        (&report["breakdown"]["kind"], &report["ended_runs"][0]["kind"]),
        (&json!("timeout"), &json!("timeout"))
    );
}

#[test]
fn a_right_answer_beats_the_words_for_an_unsolvable_board() {
    let shell = Shell::new();
    shell.write("in", "ABCDEFGHIJKLMPNO\nBACDEFGHIJKLMNOP\n").write("out", "NO\nNO\n");
    shell.run("slidebase check testlib --expect-unsolvable NO in out").exits(0);
    shell.write("in", "123456780\n213456780\n123456708\n").write("out", "\n-\n8\n");
    shell.run("slidebase check testlib --expect-unsolvable - in out").exits(0);
    shell.write("solver", "slidebase distance | sed s/unsolvable/0/");
    shell
        .run(&format!("{AUDIT} --count 0 --answer length --expect-unsolvable 0 -- sh solver"))
        .exits(0);
}

#[test]
fn a_solver_may_open_its_output_by_name() {
    let shell = Shell::new();
    shell.write("solver", "slidebase solve | while read moves; do echo $moves > /dev/stdout; done");
    shell.run(&format!("{AUDIT} --count 0 -- sh solver")).exits(0);
}

#[test]
fn nothing_is_added_to_a_fixed_set() {
    let shell = Shell::new();
    shell.write("in", "123456708\n123456078\n");
    let script =
        format!("{AUDIT} -i in --expect-unsolvable unsolvable --format json -- slidebase solve");
    assert_eq!(shell.run(&script).exits(0).json()["boards"], 2);
}

#[test]
#[ignore = "slow"]
fn an_overestimate_on_a_neighbour_is_found_and_not_counted() {
    let shell = Shell::new();
    // Exact at the goal, and 0 elsewhere but for one of its neighbours, which the sample may miss.
    let mut counts = ["0 13 14 15 12", "12 13 14 0 15"].map(|end| {
        let script = format!("slidebase audit heuristic --shape 4x4 --per-distance 1 --format json -- awk '{{ print /^1 2 3 4 5 6 7 8 9 10 11 {end}$/ ? 2 : 0 }}'");
        let report = shell.run(&script).exits(1).json();
        assert_eq!(report["overestimate"]["distance"], 1);
        report["overestimates"].as_u64().unwrap()
    });
    counts.sort();
    assert_eq!(counts, [0, 1]);
}

#[test]
fn a_budget_goes_to_the_solver_and_shows_how_deep_it_got() {
    let shell = Shell::new();
    let script = "slidebase audit solver --shape 4x4 --format json --time-budget 3";
    let report = shell.run(&format!("{script} --distance 56..66 -- slidebase solve")).json();
    assert_eq!(
        (&report["by_distance"][0]["distance"], &report["stopped"]),
        (&json!(56), &json!("time-budget"))
    );
    shell.write("solver", "cat > in; [ $(slidebase distance < in | sort -n | tail -n 1) -lt 4 ] || sleep 60; slidebase solve < in");
    let report = shell.run(&format!("{script}0 --timeout 0.5 -- sh solver")).exits(1).json();
    assert_eq!(report["by_distance"].as_array().unwrap().last().unwrap()["distance"], 3);
}

#[test]
fn a_judge_that_holds_the_report_open_reads_it() {
    let script = ": > report; exec 3< report; slidebase check testlib data/sample.in data/sample.out data/sample.out report; cat <&3";
    Shell::new().run(script).prints("2 cases, all optimal\n");
}

#[test]
fn a_kattis_flag_is_no_request_for_help() {
    let shell = Shell::new();
    for flags in ["-height 5", "-h 5", "-quiet", "-h"] {
        let script = format!(
            "slidebase check kattis data/sample.in data/sample.out . {flags} < data/sample.out"
        );
        shell.run(&script).exits(42).prints("");
    }
    shell.run("slidebase check input --kattis -height 5 < data/sample.in").exits(42);
    shell.run("slidebase check kattis -h").exits(0).reports("Usage");
}

#[test]
#[ignore = "slow"]
fn advice_leads_to_a_cure() {
    let shell = Shell::new();
    shell
        .run("slidebase stats --shape 4x4 --goal spiral")
        .exits(2)
        .says("error: exact counts need the whole table")
        .says("`slidebase sample --shape 4x4 --goal spiral --count");
    shell.run("slidebase export --shape 4x4 d.npy").exits(2).says("sample --shape 4x4");
    shell.run("slidebase sample --shape 3x3 --format uva | slidebase check input").exits(0);
    shell.write("script", "true").run(&format!("{AUDIT} -- ./script")).exits(2).says("chmod +x");
    shell.run("slidebase distance 012345678 021345678").says("Swapping any two tiles");
    shell
        .run("slidebase audit solver --shape 4x4 --count 4000000000 -- cat")
        .exits(2)
        .says("ask for fewer");
    shell.run(&format!("{AUDIT} --count 0 --notation blank --answer-pattern '\\p{{Lu}}+' -- slidebase solve --notation blank")).exits(0);
}
