//! `stats`, `sample`, `export` and `completions`.

use std::fs;

use crate::common::*;
use crate::shell::Shell;

#[test]
fn stats_give_the_published_rows() {
    let shell = Shell::new();
    let plain = ["2x2", "3x2", "4x2", "2x2x2", "3x3", "4x3", "3x2x2"].map(|shape| (shape, shape));
    for (name, puzzle) in plain.into_iter().chain([("3x3-blank-in-centre", "3x3 --goal spiral")]) {
        let known: String =
            rows(&format!("depths/{name}.tsv")).iter().map(|row| row.join("\t") + "\n").collect();
        shell
            .run(&format!("slidebase stats --format tsv --shape {puzzle}"))
            .exits(0)
            .prints(&known);
    }
    shell
        .run("slidebase stats")
        .reports("239,500,800 solvable boards, mean distance 25.693, greatest 40");
    assert_eq!(shell.run("slidebase stats --format json").json()["depth_counts"][40], 4);
}

#[test]
fn the_chart_in_the_readme_is_current() {
    let shell = Shell::new();
    shell.stdout("slidebase stats --svg depths.svg");
    assert_eq!(
        shell.read("depths.svg"),
        fs::read_to_string(project_file("docs/depths.svg")).unwrap()
    );
}

#[test]
fn samples_have_the_distances_asked_for_in_every_spelling() {
    let shell = Shell::new();
    for spelling in ["letters", "digits", "numbers", "rows", "grid"] {
        let sample = format!(
            "slidebase sample --shape 3x3 --spell {spelling} --per-distance 2 --distance 29..max"
        );
        shell
            .run(&format!("{sample} | slidebase distance"))
            .exits(0)
            .prints("29\n29\n30\n30\n31\n31\n");
    }
    shell
        .run("slidebase sample --unsolvable --count 2 | slidebase distance")
        .prints("unsolvable\nunsolvable\n");
    shell.run("slidebase sample --shape 2x2 --count 12").says_lines(0);
    shell.run("slidebase sample --shape 2x2 --count 13").says("repeats");
    shell
        .run("slidebase sample --shape 2x2 --distance 0 --count 2 --blank x")
        .prints("1 2/3 x\n1 2/3 x\n")
        .says("repeats");
    // 3x3 has 1, 2 and 4 boards at the distances 0 to 2, and 2 at 31.
    shell
        .run("slidebase sample --shape 3x3 --per-distance 5 --format uva > file; head -n 1 file")
        .prints("149\n")
        .says("too few boards at distance 0 to 2 and 31,");
    shell.run("tail -n +2 file | sort -u | wc -l").reports("149\n");
    let hardest = "LKJHIGEFDCBA\nLKJHIGFEDBCA\nLKJIHGEFDBCA\nLKJIHGFEDCBA\n";
    shell.run("slidebase sample --distance max --count 4 | sort").prints(hardest);
}

#[test]
fn an_impossible_sample_is_refused() {
    let shell = Shell::new();
    for (arguments, cause) in [
        ("--shape 3x3 --distance 32", "from 0 to 31"),
        ("--distance 9..3", "smaller distance first"),
        ("--spell digits", "--spell numbers"),
        ("--shape 7x2 --distance max", "stops at 12 cells"),
    ] {
        shell.run(&format!("slidebase sample {arguments}")).exits(2).prints("").says(cause);
    }
}

#[test]
fn an_export_is_a_header_and_the_known_bytes() {
    let shell = Shell::new();
    shell.run("slidebase export --shape 3x3 exact.npy").exits(0).prints("");
    let file = fs::read(shell.path("exact.npy")).unwrap();
    let (header, bytes) = file.split_at(file.len() - 362_880);
    assert!(
        header.starts_with(b"\x93NUMPY") && String::from_utf8_lossy(header).contains("(362880,)")
    );
    assert!(rows("export-digests.tsv").contains(&vec!["3x3".to_owned(), sha256(bytes)]));
}

#[test]
fn completions_know_the_options_of_subcommands() {
    for name in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let outcome = Shell::new().run(&format!("slidebase completions {name}")).exits(0);
        outcome.reports("move-order").reports("expect-unsolvable");
    }
}
