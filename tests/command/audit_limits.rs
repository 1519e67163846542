//! What an audit does to the solver's processes, and leaves alone.

#![cfg(target_os = "linux")]

use serde_json::json;

use crate::shell::{SPIN, Shell};

const AUDIT: &str = "slidebase audit solver --shape 2x2";

#[test]
fn a_solver_that_hangs_on_several_boards_is_a_finding() {
    let shell = Shell::new();
    shell.write(
        "solver",
        format!("cat > boards; [ $(wc -l < boards) = 1 ] || {SPIN}; slidebase solve --shape 2x2 < boards"),
    );
    shell
        .run(&format!("{AUDIT} --timeout 1 -- sh solver"))
        .exits(1)
        .reports("timed out on 2 boards together");
}

#[test]
fn a_time_out_counts_the_processor_time_of_all_processes_and_a_tenth_of_the_clock() {
    let shell = Shell::new();
    let audit = format!("{AUDIT} -i in --timeout 0.5 --format json -- sh solver");
    shell.write("in", "1203\n").write("solver", "sleep 1; echo 3").run(&audit).exits(0);
    let busy_child = format!("sh -c 'ulimit -t 1; {SPIN}'; echo 3");
    for solver in ["sleep 60; echo 3", &busy_child] {
        let report = shell.write("solver", solver).run(&audit).exits(1).json();
        assert_eq!(report["breakdown"]["kind"], "timeout", "{solver}");
    }
}

#[test]
fn memory_counts_when_it_is_used_and_not_when_it_is_reserved() {
    let shell = Shell::new();
    shell.write(
        "hog.rs",
        r#"fn main() {
        let mut memory = vec![0_u8; 300 << 20];
        if std::env::args().len() > 1 {
            memory.fill(1);
            std::thread::sleep(std::time::Duration::from_secs(60));
        }
        std::hint::black_box(&memory);
    }"#,
    );
    shell.write("solver", "./hog $1 && slidebase solve --shape 2x2").stdout("rustc -O hog.rs");
    shell.run(&format!("{AUDIT} --memory 100 -- sh solver")).exits(0);
    let report =
        shell.run(&format!("{AUDIT} --memory 100 --format json -- sh solver uses")).exits(1).json();
    assert_eq!(
        (&report["breakdown"]["kind"], &report["breakdown"]["cause"]),
        (&json!("memory"), &json!("ran out of memory"))
    );
}

#[test]
fn children_that_the_audit_did_not_start_are_left_alone() {
    let shell = Shell::new();
    shell.stdout(&format!(
        "mkfifo pipe; (cat pipe > log &  wait) & exec {AUDIT} -- slidebase solve --shape 2x2 > pipe"
    ));
    assert!(shell.read("log").contains("PASSED"));
}

#[test]
fn the_solver_does_not_outlive_a_kill_of_the_audit() {
    let shell = Shell::new();
    shell.write(
        "solver",
        "sleep 60 & echo $! > child; echo $$ > leader; kill -s KILL $(cat audit); wait",
    );
    shell.run(&format!("echo $$ > audit; exec {AUDIT} -- sh solver"));
    let is_alive = "grep -qs '^State:.[RSD]' /proc/$(cat child)/status /proc/$(cat leader)/status";
    shell.stdout(&format!(
        "for try in $(seq 200); do {is_alive} || exit 0; sleep 0.05; done; exit 1"
    ));
}

#[test]
fn a_hang_up_that_is_ignored_stays_ignored() {
    let shell = Shell::new();
    shell.write("solver", "kill -s HUP $(cat audit); slidebase solve --shape 2x2");
    shell
        .run(&format!("echo $$ > audit; exec nohup {AUDIT} -- sh solver"))
        .exits(0)
        .reports("PASSED");
}
