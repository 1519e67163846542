//! `review`, and `solve --svg`.

use std::fs;

use serde_json::json;

use crate::common::project_file;
use crate::shell::Shell;

#[test]
fn a_review_passes_only_a_shortest_answer() {
    let shell = Shell::new();
    for (game, status, part) in [
        ("'4 7 8'", 0, "3 moves used, against an optimum of 3: a shortest answer"),
        ("--notation slide UL2", 0, "a shortest answer"),
        ("5 5 4 7 8", 1, "wasted; 4 is better"),
        ("4 7 8 8 8", 1, "wasted; it was sorted"),
        ("--notation blank D", 1, "the rest of the way takes 2 moves: RR"),
        ("", 1, "the rest of the way takes 3 moves: 4 7 8"),
        ("4 3", 1, "move 2 is illegal"),
        ("4 up", 2, ""),
    ] {
        shell
            .run(&format!("slidebase review '1 2 3/0 5 6/4 7 8' {game}"))
            .exits(status)
            .reports(part);
    }
    shell.run("slidebase review 213456780 8").exits(1).reports("unsolvable").says("parity");
    let game = shell.run("slidebase review --format json 123056478 '4 4'").exits(1).json();
    assert_eq!(
        game["moves"][1],
        json!({ "move": "4", "distance": 3, "wasted": true, "better": "7" })
    );
    assert_eq!((&game["rest"], &game["finished"]), (&json!("4 7 8"), &json!(false)));
}

#[test]
fn the_animation_in_the_readme_is_current_and_has_no_script() {
    let shell = Shell::new();
    shell.stdout("slidebase solve --svg answer.svg '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'");
    let picture = shell.read("answer.svg");
    assert!(picture == fs::read_to_string(project_file("docs/answer.svg")).unwrap());
    assert_eq!(
        (picture.matches("<animateTransform").count(), picture.contains("script")),
        (15, false)
    );
}

#[test]
fn an_animation_needs_one_solvable_board() {
    let shell = Shell::new();
    shell.run("slidebase solve --svg a.svg 123456708 123456078").exits(2).says("give one board");
    shell.run("slidebase solve --svg a.svg 213456780").exits(2).says("no answer");
    assert!(!shell.path("a.svg").exists());
}

#[test]
fn pairs_with_different_goals_each_get_their_own_distance() {
    let script = "printf '%s\\n' 123456708 123456780  876543201 876543210  123456780 123456078  213456780 123456780";
    Shell::new()
        .run(&format!("{script} | slidebase distance --pairs"))
        .exits(0)
        .prints("1\n1\n2\nunsolvable\n");
}
