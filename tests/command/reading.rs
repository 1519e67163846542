//! What the commands say of input that they skip or cannot read.

use crate::shell::Shell;

#[test]
fn a_message_names_the_true_cause() {
    let shell = Shell::new();
    shell.write(
        "photo.png",
        [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".as_slice(), &b"\xff1\n".repeat(500)].concat(),
    );
    for (arguments, cause) in [
        ("< photo.png", "web page"),
        ("photo.png", "web page"),
        ("data/sample.in", "--input data/sample.in"),
        ("absent.txt", "--input absent.txt"),
        ("--goal fringe 123456780", "unknown goal"),
        ("--goal '1 2 3/? ? ?/? ? ?' 123456780", "must name every tile"),
        ("'1 2 0 3 4 5 6 7 8 # goal: blank-first'", "--goal"),
    ] {
        shell.run(&format!("slidebase solve {arguments}")).exits(2).says(cause).says_lines(1);
    }
    let note = shell.run("slidebase solve 213456780").stderr;
    assert!(note.lines().nth(1).unwrap().contains("two swapped tiles"), "{note}");
}

#[test]
fn every_command_warns_of_a_title_even_when_quiet() {
    let shell = Shell::new();
    shell.write("in", "No answer found\n123456708\n").write("out", "8\n");
    shell.write("replies", "No answer found\nboard,answer\n123456708,8\n");
    for command in [
        "distance --input in",
        "check testlib in out",
        "score replies",
        "sample --shape 3x3 --exclude in",
        "audit heuristic --input in manhattan",
        "audit solver --input in -- echo 8",
    ] {
        let outcome = shell.run(&format!("slidebase --quiet {command}")).exits(0);
        outcome.says("line 1: skipped \"No answer found\" as a title");
    }
}

#[test]
fn the_first_number_of_a_problem_s_file_is_its_count() {
    let shell = Shell::new();
    shell.write("in", "4\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n").write("out", "R\n");
    shell
        .run("slidebase check testlib --problem uva10181 in out")
        .exits(3)
        .says("the count says 4");
    shell.run("slidebase check testlib --notation blank in out").exits(0);
}

#[test]
fn a_path_through_a_damaged_board_is_not_optimal() {
    let shell = Shell::new();
    let path = "1 2 3/4 5 6/7 0 8 -> 1 1 1/1 1 1/1 1 1 -> 1 2 3/4 5 6/7 8 0";
    shell
        .run(&format!("slidebase review --notation boards 123456708 '{path}'"))
        .exits(2)
        .says("1 1 1/");
    shell.write("file", format!("board,answer\n123456708,{path}\n")).write("in", "123456708\n");
    shell.run("slidebase score --notation boards file").exits(0).says("1 unreadable");
    shell
        .run(&format!("slidebase audit solver --notation boards --input in -- echo '{path}'"))
        .exits(1);
}
