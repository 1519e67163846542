//! Tables on disk, when processes die, race and run out of room.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Instant;

use slidebase::{Puzzle, Store};

use crate::common::*;
use crate::shell::Shell;

const NAME: &str = "3x2x2-blank11-v1.table";

fn files(shell: &Shell) -> Vec<String> {
    let entries = fs::read_dir(&shell.tables).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The next run answers, and leaves only a whole table and its lock.
fn recovers(shell: &Shell) {
    shell.run("slidebase solve < data/sample.in").exits(0).prints(&data("sample.out"));
    assert_eq!(files(shell), [NAME.to_owned(), format!("{NAME}.lock")]);
    shell.run("slidebase table verify").exits(0).reports("is sound");
}

fn start(shell: &Shell, arguments: &str) -> Child {
    let mut command = shell.command(&format!("exec slidebase {arguments}"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn generate_reports_the_table_and_leaves_a_sound_one_alone() {
    let shell = Shell::without_tables();
    let modified = || fs::metadata(shell.tables.join(NAME)).unwrap().modified().unwrap();
    let report = format!("{NAME}\n61.0 MiB, 239,500,800 boards, greatest distance 40\n");
    shell.run("slidebase generate").exits(0).reports(&report).says_lines(0);
    let built = modified();
    shell.run("slidebase generate").exits(0).reports(&report).says("already there");
    assert_eq!(modified(), built);
    shell.run("slidebase generate --force --kernel portable").exits(0).reports(&report);
    assert_ne!(modified(), built);
    shell
        .run("slidebase table list")
        .exits(0)
        .reports("3x2x2  blank in cell 11  61.0 MiB")
        .reports(NAME);
}

#[test]
fn the_folder_comes_from_the_option_the_variable_or_the_cache() {
    let shell = Shell::without_tables();
    let generate = "slidebase generate --shape 2x2";
    shell.run(&format!("{generate} --table-dir here")).reports("here/2x2");
    shell.run(generate).reports("tables/2x2");
    shell
        .run(&format!("SLIDEBASE_TABLE_DIR= XDG_CACHE_HOME=$PWD/cache {generate}"))
        .reports("cache/slidebase/2x2");
}

#[test]
#[ignore = "slow"]
fn kills_at_seeded_moments_lose_nothing() {
    let (shell, clock) = (Shell::without_tables(), Instant::now());
    shell.stdout("slidebase generate");
    let whole_run = clock.elapsed();
    for (round, percent) in numbers(1, 110).take(12).enumerate() {
        let had_table = round % 2 == 0;
        if !had_table {
            fs::remove_file(shell.tables.join(NAME)).unwrap();
        }
        let mut child = start(&shell, "generate --force");
        std::thread::sleep(whole_run * percent as u32 / 100);
        shell.run(&format!("kill -s {} {}", ["KILL", "INT", "KILL"][round % 3], child.id()));
        child.wait().unwrap();
        if had_table || shell.tables.join(NAME).exists() {
            shell.run("slidebase table verify").exits(0);
        }
        recovers(&shell);
    }
}

#[test]
fn a_write_that_fails_or_is_killed_midway_loses_nothing() {
    let shell = Shell::without_tables();
    let failed = "ulimit -f 8192;";
    shell.run(&format!("{failed} slidebase generate")).exits(2).says("cannot write");
    shell
        .run(&format!("{failed} slidebase distance LKJIHGFEDCBA"))
        .exits(0)
        .prints("40\n")
        .says("in memory");
    assert_eq!(files(&shell), [format!("{NAME}.lock")]);
    for _ in ["without a table", "with one"] {
        shell.write(&format!("tables/{NAME}.partial"), "what a killed writer leaves");
        recovers(&shell);
    }
    shell.run(&format!("{failed} slidebase generate --force")).exits(2);
    shell.run("slidebase table verify").exits(0);
}

#[test]
fn eight_processes_build_once_and_all_answer() {
    let shell = Shell::without_tables();
    let children = [(); 8].map(|()| start(&shell, "solve --input data/sample.in"));
    let outputs = children.map(|child| child.wait_with_output().unwrap());
    assert!(outputs.iter().all(|output| output.stdout == data("sample.out").as_bytes()));
    assert_eq!(outputs.iter().filter(|output| !output.stderr.is_empty()).count(), 1);
    recovers(&shell);
}

#[test]
fn a_rebuild_does_not_disturb_a_reader() {
    let shell = Shell::without_tables();
    shell.stdout("slidebase generate");
    let table = Store::new(&shell.tables).open(&Puzzle::default()).unwrap();
    let mut rebuild = start(&shell, "generate --force");
    while rebuild.try_wait().unwrap().is_none() {
        assert_eq!(table.distance(&board("LKJIHGFEDCBA")).unwrap(), Some(40));
    }
    assert!(rebuild.wait().unwrap().success());
    table.verify(&options()).unwrap();
    recovers(&shell);
}

#[test]
fn with_no_place_to_write_a_query_answers_and_generate_fails() {
    let shell = Shell::new();
    let nowhere = "--table-dir data/sample.in/tables";
    let outcome = shell.run(&format!("slidebase distance 418736052 {nowhere}")).exits(0);
    outcome.prints("18\n").says("in memory only").says_lines(1);
    shell.run(&format!("slidebase generate {nowhere}")).exits(2).says("Not a directory");
}

#[test]
fn a_table_opens_without_writing_to_its_folder() {
    let shell = Shell::without_tables();
    fs::create_dir(&shell.tables).unwrap();
    let name = "3x3-blank8-v1.table";
    fs::copy(project_file("tests/fixtures").join(name), shell.tables.join(name)).unwrap();
    let script =
        "chmod a-w tables; slidebase distance 418736052 && slidebase generate -q --shape 3x3";
    shell.run(script).exits(0).reports("18\n").says_lines(0);
    shell.stdout("chmod u+w tables");
    assert_eq!(files(&shell), [name]);
}

#[test]
fn a_table_that_cannot_fit_is_refused_with_both_sizes() {
    let outcome = Shell::without_tables().run("slidebase generate --shape 4x4").exits(2);
    outcome.says("needs 2.5 TiB").says("is available").says("--patterns");
}

#[test]
fn the_command_that_an_error_names_repairs_the_table() {
    let shell = Shell::without_tables();
    let puzzle = "--shape 3x3 --goal spiral --table-dir \"it's \\$here\"";
    shell.stdout(&format!("slidebase generate {puzzle}"));
    let path = shell.path("it's $here/3x3-blank4-v1.table");
    let mut bytes = fs::read(&path).unwrap();
    let planes = planes_at(&bytes);
    bytes[planes..].fill(0);
    replace(&path, &bytes);

    shell.run(&format!("slidebase table verify {puzzle}")).exits(1).says("fails its checksum");
    let outcome = shell.run(&format!("slidebase solve {puzzle} 148736052")).exits(2).prints("");
    shell.stdout(outcome.says("3x3-blank4-v1.table is damaged").stderr.split('`').nth(1).unwrap());
    shell.run(&format!("slidebase table verify --deep {puzzle}")).exits(0);
}

#[test]
fn only_deep_verification_finds_entries_that_changed_places() {
    let shell = Shell::without_tables();
    shell.stdout("slidebase generate --shape 3x3");
    let path = shell.tables.join("3x3-blank8-v1.table");
    let mut bytes = fs::read(&path).unwrap();
    let planes = planes_at(&bytes);
    for plane in [planes, planes + 24 * 8] {
        bytes.swap(plane, plane + 1);
    }
    seal(&mut bytes);
    replace(&path, &bytes);
    shell.run("slidebase table verify --shape 3x3").exits(0);
    shell.run("slidebase table verify --shape 3x3 --deep").exits(1).says("its entry for");
    shell.run("slidebase table verify --shape 7x2 --deep").exits(2).says("stops at 12 cells");
}
