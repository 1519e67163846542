//! `audit heuristic`, with built-in heuristics and with programs.

use serde_json::json;

use crate::common::rows;
use crate::shell::Shell;

#[test]
fn built_in_heuristics_are_proved_with_the_known_figures() {
    let shell = Shell::new();
    for name in ["manhattan", "misplaced", "linear-conflict"] {
        let known =
            rows("heuristics.tsv").into_iter().find(|row| row[..2] == ["3x3", name]).unwrap();
        let script = format!("slidebase audit heuristic {name} --shape 3x3");
        let report = shell.run(&format!("{script} --format json")).exits(0).json();
        let figures = ["boards", "estimate_sum", "exact", "overestimates"];
        assert_eq!(figures.map(|key| report[key].as_f64().unwrap().to_string()), known[2..]);
        shell.run(&script).exits(0).reports("admissible: yes, proved\nconsistent: yes, proved");
    }
}

#[test]
fn a_program_that_overestimates_by_a_fraction_is_caught() {
    let shell = Shell::new();
    shell.write("estimate", "slidebase distance --shape 3x2 | sed 's/^9$/9.25/'");
    let report = shell
        .run("slidebase audit heuristic --shape 3x2 --format json -- sh estimate")
        .exits(1)
        .json();
    assert_eq!((&report["exhaustive"], &report["overestimates"]), (&json!(true), &json!(16)));
    assert_eq!(report["overestimate"]["estimate"], 9.25);
    assert_eq!(report["inconsistency"][0]["distance"], 8);
}

#[test]
fn a_program_on_a_large_puzzle_gets_a_sample_and_no_proof() {
    let outcome =
        Shell::new().run("slidebase audit heuristic --per-distance 50 -- slidebase distance");
    let outcome =
        outcome.exits(0).reports("no counter-example in the sample").reports("about 25.693");
    assert!(!outcome.stdout.contains("proved"));
}

#[test]
fn a_program_that_gives_no_estimates_is_an_error() {
    let shell = Shell::new();
    for (command, cause) in
        [("true", "printed 0 numbers"), ("cat", "printed \""), ("false", "crashed")]
    {
        shell
            .run(&format!("slidebase audit heuristic --shape 2x2 -- {command}"))
            .exits(2)
            .says(cause);
    }
    shell
        .run("slidebase audit heuristic --shape 7x2 manhattan --exhaustive")
        .exits(2)
        .says("stops at 12 cells");
}
