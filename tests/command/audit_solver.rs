//! `audit solver`, on programs whose faults are known.

use serde_json::json;

use crate::shell::{INTERRUPTIBLE, Outcome, SPIN, Shell};

const HARDEST: &str = "LKJHIGFEDBCA";

/// Audits a solver that is a shell script.
fn audit(shell: &Shell, options: &str, script: &str) -> Outcome {
    shell.write("solver", script).run(&format!("slidebase audit solver {options} -- sh solver"))
}

/// A solver that does `action` first, if it is given one of the hardest boards.
fn on_the_hardest(action: &str) -> String {
    format!(
        "cat > boards; if grep -q {HARDEST} boards; then {action}; fi; slidebase solve < boards"
    )
}

fn is_running(shell: &Shell, pid_file: &str) -> bool {
    shell.run(&format!("kill -0 {}", shell.read(pid_file))).status == Some(0)
}

#[test]
fn a_right_solver_passes_in_every_dialect() {
    let shell = Shell::new();
    audit(&shell, "", "slidebase solve").exits(0).reports("slowest batch").reports("PASSED: 2,1");
    for (options, command) in [
        ("--protocol lines --expect-unsolvable unsolvable", "slidebase solve"),
        ("--spell grid --notation slide", "slidebase solve --notation slide"),
        ("--protocol uva --spell letters", "slidebase solve --format uva --input {}"),
        ("--protocol single --spell grid --answer length", "slidebase distance --input={}"),
        (
            "--answer length --expect-unsolvable -1",
            "sh -c \"slidebase distance | sed 's/unsolvable/-1/; s/^/Moves: /'\"",
        ),
    ] {
        let script =
            format!("slidebase audit solver --shape 3x3 --count 20 {options} -- {command}");
        shell.run(&script).exits(0).reports("PASSED");
    }
}

#[test]
fn one_illegal_move_on_one_hard_board_is_caught_and_saved() {
    let shell = Shell::new();
    let right = shell.stdout(&format!("slidebase solve {HARDEST}"));
    let script = format!("slidebase solve | sed s/^{}$/A/", right.trim());
    let report =
        audit(&shell, "--format json --save failures --sweep-boards 1000", &script).exits(1).json();
    let example = &report["counter_example"];
    assert_eq!(
        (&example["board"], &example["proved_shallowest"]),
        (&json!(HARDEST), &json!(false))
    );
    assert_eq!(
        (&example["received"], &report["invalid"]),
        (&json!("Permutation #1\nA\n\n"), &json!(1))
    );
    assert_eq!(shell.read("failures"), format!("1\n{HARDEST}\n"));
    audit(&shell, "--input failures --sweep-boards 0", &script)
        .exits(1)
        .reports("move 1 is illegal");
}

#[test]
fn a_move_for_the_sorted_board_is_the_shallowest_fault() {
    let outcome =
        audit(&Shell::new(), "--count 0 --protocol lines", "slidebase solve | sed 's/^$/K/'");
    outcome.exits(1).reports("ABCDEFGHIJKL, at distance 0").reports("\n  proved the shallowest");
}

#[test]
#[ignore = "slow"]
fn a_crash_a_time_out_and_a_flood_are_narrowed_to_their_board() {
    let shell = Shell::new();
    for (action, kind) in
        [("kill -s SEGV $$", "crash"), (SPIN, "timeout"), ("yes", "flood"), ("exit 0", "garbled")]
    {
        let report = audit(&shell, "--format json --count 50 --timeout 2", &on_the_hardest(action))
            .exits(1)
            .json();
        let breakdown = &report["breakdown"];
        assert_eq!((&breakdown["kind"], &breakdown["boards"]), (&json!(kind), &json!([HARDEST])));
    }
}

#[test]
fn an_unsound_solver_of_one_board_per_run_is_caught() {
    let options = "--shape 3x3 --goal spiral --protocol single --spell digits --answer length \
                   --distance 19..21 --count 20 --sweep-boards 20";
    let script = "read board; echo $board | grep -qx '[0-8]\\{9\\}' || exit 1
        moves=$(slidebase distance --goal spiral $board)
        case $moves$board in 7??????0??|2?*) [ $moves -gt 2 ] && moves=$((moves + 2));; esac
        echo \"$moves moves\"";
    let outcome = audit(&Shell::new(), options, script).exits(1);
    outcome.reports("length 22, but the optimum is 20").reports("FAILED");
}

#[test]
fn a_solver_that_does_not_know_unsolvable_boards_is_caught() {
    let options = "--shape 3x2 --answer length --expect-unsolvable 'no way'";
    audit(&Shell::new(), options, "slidebase distance --shape 3x2 | sed s/unsolvable/0/")
        .exits(1)
        .reports("which is unsolvable");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_is_left_running() {
    let shell = Shell::new();
    let script = "sleep 60 & echo $! > plain
        setsid sh -c 'echo $$ > detached; exec sleep 60' & wait";
    audit(&shell, "--shape 2x2 --timeout 0.2", script).exits(1).reports("timed out");
    assert!(!is_running(&shell, "plain") && !is_running(&shell, "detached"));

    let interrupted = "echo $$ > solving; kill -s INT $PPID; exec sleep 60";
    shell
        .write("solver", interrupted)
        .run(&format!("{INTERRUPTIBLE} slidebase audit solver --shape 2x2 -- sh solver"))
        .exits(130);
    assert!(!is_running(&shell, "solving"));
}

#[test]
fn what_cannot_be_audited_is_no_finding() {
    let shell = Shell::new();
    shell
        .run("slidebase audit solver -i data/sample.in --distance 3 -- cat")
        .exits(2)
        .says("no board");
    shell.run("slidebase audit solver -- ./absent").exits(2).says("no such executable");
    shell.write("m.cpp", "int main() {}").write("m.py", "");
    for script in ["-- ./m.cpp", "-- m.cpp"].map(|end| format!("slidebase audit solver {end}")) {
        shell.run(&script).exits(2).says("compile it");
        shell.run(&format!("chmod +x m.cpp; {script}")).exits(2).says("compile it");
    }
    shell.run("slidebase audit solver -- ./m.py").exits(2).says("name its interpreter");
    shell
        .run("slidebase audit solver --shape 3x3 --distance 32..40 -- cat")
        .exits(2)
        .says("from 0 to 31");
}
