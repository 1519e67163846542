//! `solve` and `distance`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::common::*;
use crate::shell::Shell;

#[test]
fn the_sample_is_answered_byte_for_byte_on_first_use() {
    let (shell, expected) = (Shell::without_tables(), data("sample.out"));
    shell.run("slidebase solve --solver ida < data/sample.in").exits(0).prints(&expected);
    assert!(!shell.tables.exists());
    shell
        .run("slidebase solve < data/sample.in")
        .exits(0)
        .prints(&expected)
        .says("built")
        .says_lines(1);
    shell.run("slidebase solve --input data/sample.in").exits(0).prints(&expected).says_lines(0);
}

#[test]
fn the_format_follows_the_input_unless_it_is_named() {
    let shell = Shell::new();
    for (script, expected) in [
        ("slidebase solve ABCDEFGHILJK ABCDEFGHIJKL", "JK\n\n"),
        ("slidebase solve --format uva ABCDEFGHILJK", "Permutation #1\nJK\n\n"),
        ("printf '1\\nABCDEFGHIJKL\\n' | slidebase solve", "Permutation #1\n\n\n"),
        ("printf '1\\nABCDEFGHILJK\\n' | slidebase solve --format lines", "JK\n"),
        ("printf '1\\n123456078\\n' | slidebase solve", "7 8\n"),
        ("slidebase distance < data/sample.in", "28\n24\n"),
        ("slidebase solve 1 2 3 4 5 6 0 7 8", "7 8\n"),
        ("slidebase solve abcdef.gh", "GH\n"),
        ("slidebase solve --notation blank 123456078", "RR\n"),
        ("slidebase solve --notation slide 123456078", "L2\n"),
        (
            "slidebase solve --solutions count < data/sample.in",
            "Permutation #1\n5\n\nPermutation #2\n6\n\n",
        ),
        ("slidebase solve --solutions count --solver ida LIFDHJAKEGCB", "6\n"),
        ("slidebase solve --solutions all '0 3/2 1' '1 2/0 3'", "2 1 3 2 1 3\n3 1 2 3 1 2\n\n3\n"),
        ("slidebase solve --move-order +1 '0 3/2 1'", "3 1 2 3 1 2\n"),
    ] {
        shell.run(script).exits(0).prints(expected);
    }
}

#[test]
fn json_has_an_object_for_each_board() {
    let shell = Shell::new();
    let solved = json!({
        "board": "ABCDEFGHILJK", "shape": "3x2x2", "goal": "ABCDEFGHIJKL", "rank": 4,
        "distance": 2, "moves": "JK", "status": "solved", "line": 1,
    });
    assert_eq!(shell.run("slidebase solve --format json ABCDEFGHILJK").json(), solved);
    assert_eq!(shell.run("slidebase distance --format json ABCDEFGHILJK").json(), solved);

    let unsolvable =
        shell.run("slidebase solve --format json --goal blank-first 1230 --shape 2x2").json();
    assert_eq!((&unsolvable["rank"], &unsolvable["distance"]), (&json!(0), &json!(null)));
    let invalid = shell.run(r#"slidebase solve --format json 'a\b'"#).exits(2).json();
    assert_eq!(invalid["status"], "invalid");
}

#[test]
fn bad_lines_keep_the_others_aligned() {
    let shell = Shell::new();
    shell.write("boards", "ABCDEFGHILJK\nABCDEFGHIJKK\nBACDEFGHIJKL\nhello\nABCDEFGHIJLK\n");
    let outcome = shell.run("slidebase solve -i boards").exits(2);
    let outcome = outcome.prints("JK\ninvalid\nunsolvable\ninvalid\nK\n");
    outcome.says("boards: line 2: K is there twice").says("boards: line 4");
}

#[test]
fn several_files_each_have_their_own_shape_and_label() {
    let shell = Shell::new();
    let utf_16: Vec<u8> =
        "\u{FEFF}4 1 3\r\n2 0 5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    shell.write("wide", utf_16);
    let outcome = shell.run("slidebase distance --input wide absent data/sample.in").exits(2);
    outcome.prints("wide:5\ndata/sample.in:28\ndata/sample.in:24\n").says("cannot open absent");
}

#[test]
fn the_first_unsolvable_board_is_explained() {
    let shell = Shell::new();
    let outcome = shell.run("slidebase solve 213456780 148736052").exits(0);
    let outcome = outcome.prints("unsolvable\nunsolvable\n").says("parity").says("(blank-last)");
    assert_eq!(outcome.says("--goal spiral").stderr.matches("is unsolvable").count(), 1);
    shell.run("slidebase solve --shape 2x2x2 BACDEFGH").says("no named goal");
    shell.run("slidebase solve --quiet 213456780").says_lines(0);
}

#[test]
fn goals_with_the_blank_in_one_cell_share_a_table() {
    let shell = Shell::without_tables();
    shell.run("slidebase distance --goal spiral 148736052").prints("20\n").says("built");
    shell
        .run("slidebase distance --goal '8 7 6/5 0 4/3 2 1' 876054321")
        .prints("1\n")
        .says_lines(0);
    shell.run("slidebase distance --goal blank-first 418736052").prints("20\n").says("built");
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cure() {
    let shell = Shell::new();
    let wide = "'1 2 3 4 5 6 7/8 9 10 11 12 0 13'";
    let outcome = shell.run(&format!("slidebase solve --solver table {wide}")).exits(2);
    outcome.says("slidebase generate --shape 7x2").says("10.8 GiB").says("--solver ida");
    shell.run(&format!("slidebase solve --solver ida {wide}")).exits(0).prints("13\n");
    for (arguments, cause) in [
        ("--shape 6x1 123450", "no puzzle"),
        ("--shape 11x10 123450", "limit of 100"),
        ("--notation blank ABCDEFGHIJKL", "flat boards"),
        ("--move-order=+2 ABCDEFGHIJKL", "no step +2"),
        ("--goal '1 2/3 0' 123456780", "a 2x2 board has 4"),
        ("--goal snake 123456780", "blank-last, blank-first, spiral"),
        ("< /dev/zero", "line 1: this is no text"),
    ] {
        shell.run(&format!("slidebase solve {arguments}")).exits(2).says(cause);
    }
}

#[test]
fn a_large_batch_keeps_its_order_on_any_number_of_threads() {
    let (shell, table) = (Shell::new(), table(&puzzle("3x2x2")));
    let boards: Vec<_> = table.puzzle().sample(0).take(40_000).collect();
    shell.write(
        "many",
        format!("40000\n{}", boards.iter().map(|b| format!("{b}\n")).collect::<String>()),
    );
    let answer = |(board, case)| {
        format!("Permutation #{case}\n{}\n\n", table.solve(board).unwrap().unwrap())
    };
    let expected: String = boards.iter().zip(1..).map(answer).collect();
    for threads in [1, 3] {
        assert!(shell.stdout(&format!("slidebase solve --threads {threads} < many")) == expected);
    }
}

#[test]
fn a_program_that_waits_gets_each_answer_at_once() {
    let shell = Shell::new();
    let (grid, bad_grid) = ("4 1 8\n7 3 6\n0 5 2", "4 1 8\n7 3 6\n0 5 5");
    for (options, talk) in [
        ("", [("418736052", "18"), ("4 1 8/7 3 6/0 5 2", "18"), ("oops", "invalid")]),
        ("", [("418736055", "invalid"), ("0 1 2 3 4 5 6 7 8", "22"), ("123456708", "1")]),
        ("", [("4 1 8\n7 3 6\n0 5 2\n", "18"), (bad_grid, "invalid"), ("123456708", "1")]),
        ("", [("3\n4 1 8\n7 3 6\n0 5 2", "18"), (grid, "18"), (grid, "18")]),
        (
            "",
            [
                (r#"{"board": null}"#, "invalid"),
                ("[4, 1, 8, 7, 3, 6, 0, 5, 2]", "18"),
                ("[]", "invalid"),
            ],
        ),
        ("--shape 3x3", [("1 2 3 4 5 6 7 8", "invalid"), ("418736052", "18"), ("None", "invalid")]),
        ("--shape 3x3", [(bad_grid, "invalid"), (grid, "18"), (grid, "18")]),
    ] {
        let mut command = shell.command(&format!("slidebase distance {options} 2> /dev/null"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (board, distance) in talk {
            writeln!(child.stdin.as_ref().unwrap(), "{board}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), distance);
        }
        child.wait().unwrap();
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let script = "yes LKJIHGFEDCBA 2>/dev/null | { slidebase distance; echo $? >&2; } | head -n 1";
    assert_eq!(Shell::new().run(script).prints("40\n").stderr, "0\n");
}

#[test]
fn pictures_have_colour_only_where_it_is_wanted() {
    let shell = Shell::new();
    for (setting, coloured) in
        [("", false), ("CLICOLOR_FORCE=1", true), ("CLICOLOR_FORCE=1 NO_COLOR=1", false)]
    {
        let picture = shell.stdout(&format!("{setting} slidebase solve --show ABCDEFGHIJLK"));
        assert!(picture.contains("[K]") && picture.contains('\x1b') == coloured, "{picture}");
    }
}
