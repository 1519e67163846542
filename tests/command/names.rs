//! Every command speaks of tiles by the names that its input gives them.

use crate::shell::Shell;

const FROM_ZERO: &str = "0 1 2/3 4 5/x 6 7";
const NO_FIVE: &str = "--goal '1 2 3/4 _ 6/7 8 9'";

#[test]
fn tiles_that_count_from_zero_keep_their_numbers() {
    let shell = Shell::new();
    let outcome = shell.run(&format!("slidebase solve '{FROM_ZERO}'")).exits(0);
    outcome.prints("6 7\n").says("0 is read as a tile");
    shell.run(&format!("slidebase review '{FROM_ZERO}' 6 7")).exits(0);
    shell.write("in", FROM_ZERO).write("right", "6 7\n").write("wrong", "7 8\n");
    shell.run("slidebase check testlib in right").exits(0).says_lines(1);
    shell
        .run("slidebase check testlib in wrong")
        .exits(1)
        .says(&format!("{FROM_ZERO}: 7 is not next"));
    shell.run("slidebase solve --format json < in > out").exits(0);
    shell.run("slidebase score --answer-field moves out").exits(0).says("1 optimal");
    shell.run("slidebase distance < out").exits(0).prints("2\n");
    shell.run("slidebase audit solver --input in -- echo 6 7").exits(0);
}

#[test]
fn a_goal_may_lack_another_tile_than_the_last() {
    let shell = Shell::new();
    shell.run("slidebase solve '1 2 3/4 6 9/7 8 _'").exits(2).prints("invalid\n").says(NO_FIVE);
    shell.run(&format!("slidebase solve {NO_FIVE} '1 2 3/4 6 9/7 8 0'")).exits(0).prints("9 6\n");
    shell.run("slidebase solve --goal 123456789 --blank 5 123469785").exits(0).prints("9 6\n");
    shell
        .run(&format!("slidebase sample {NO_FIVE} --count 5 --distance 9 --format uva > in"))
        .exits(0);
    assert!(!shell.read("in")[1..].contains('5'));
    shell.run(&format!("slidebase check input {NO_FIVE} < in")).exits(0);
    shell
        .run(&format!(
            "slidebase solve {NO_FIVE} < in > out && slidebase check testlib {NO_FIVE} in out"
        ))
        .exits(0);
    shell
        .run(&format!("slidebase audit solver {NO_FIVE} --count 20 -- slidebase solve {NO_FIVE}"))
        .exits(0);
    shell.run(&format!("slidebase stats {NO_FIVE} --format json")).reports("1 2 3/4 _ 6/7 8 9");
}

#[test]
fn pictures_have_the_names_as_text() {
    let shell = Shell::new();
    let script = "slidebase solve --show --svg a.svg --goal 'R&D ops/sales _' 'R&D ops/_ sales'";
    shell.run(script).exits(0).reports("1. sales").reports("[sales]");
    let picture = shell.read("a.svg");
    assert!(picture.contains(">R&amp;D</text>") && !picture.contains("R&D"), "{picture}");
}
