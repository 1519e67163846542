//! The judges' problems, and the score of `check --all`.

use crate::shell::Shell;

#[test]
fn the_commands_agree_on_each_problem() {
    let shell = Shell::new();
    for (problem, count, form) in [
        ("uva10073", 3, r"^(Permutation #\d\n[A-K]+\n\n){3}$"),
        ("uva652", 3, r"^([udlr]+\n\n){2}unsolvable\n$"),
        ("uva10181", 3, r"^([UDLR]+\n){2}This puzzle is not solvable\.\n$"),
        ("poj1077", 1, r"^[udlr]+\n$"),
    ] {
        let slidebase = format!("slidebase --problem {problem}");
        shell.stdout(&format!(
            "set -e; {slidebase} sample --count {count} > in; {slidebase} check input < in
             {slidebase} solve < in > out; {slidebase} check testlib in out
             {slidebase} audit solver --count 5 --distance 0..9 -- {slidebase} solve"
        ));
        assert!(regex::Regex::new(form).unwrap().is_match(&shell.read("out")), "{problem}");
    }
}

#[test]
fn uva_10181_takes_fifty_moves_and_no_more() {
    let shell = Shell::new();
    shell.write("in", "1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 0 14 15\n");
    for (moves, status) in [(50, 0), (52, 1)] {
        shell.write("out", format!("{}RR\n", "UD".repeat(moves / 2 - 1)));
        shell.run("slidebase check testlib --problem uva10181 in out").exits(status);
    }
}

#[test]
fn check_can_list_every_wrong_case() {
    let shell = Shell::new();
    shell.write("in", "123456708\n123456078\n123405786\n").write("out", "7\n7 8\n5 5 5 6\n");
    shell
        .run("slidebase check testlib --all in out")
        .exits(1)
        .reports("case 1")
        .reports("case 3")
        .reports("1 of 3");
}

#[test]
fn a_problem_takes_only_what_its_statement_allows() {
    let shell = Shell::new();
    let grid = "1\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n";
    for (problem, input, right, wrong) in [
        ("poj1077", "1 2 3 4 x 5 7 8 6\n", "rd \r\n", ["RD", "r d", "r1d", "right down", " rd"]),
        (
            "uva652",
            "1\n\n2 1 3 4 5 6 7 8 x\n",
            "unsolvable",
            ["Unsolvable", "UNSOLVABLE", "unsolvable.", "[unsolvable]", "no"],
        ),
        ("uva10181", grid, "RD\n", ["rd", "R D", "R,D", "\"RD\"", "Permutation #1\nRD"]),
    ] {
        let check = format!("slidebase check testlib --problem {problem} in out");
        let grade =
            format!("slidebase grade --problem {problem} -i in --run 'out=cat {{program}}' a.out");
        shell.write("in", input).write("out", right).write("a.out", right).run(&check).exits(0);
        shell.run(&grade).exits(0).reports(" 100.0 ");
        for answer in wrong {
            shell
                .write("out", answer)
                .write("a.out", answer)
                .run(&check)
                .exits(2)
                .says("takes only");
            shell.run(&grade).exits(0).reports(" 0.0 ");
        }
    }
    shell
        .write("out", "right down")
        .run("slidebase check testlib --problem uva10181 --notation blank in out")
        .exits(0);
    shell.write("in", "1\nABCDEFGHILJK\n").write("out", "Permutation #1\nj, k\n");
    shell.run("slidebase check testlib --problem uva10073 in out").exits(2);
}

#[test]
fn a_board_past_the_promise_of_uva_10181_is_never_the_contestant_s_fault() {
    let shell = Shell::new();
    for (distance, valid, checked) in [(45, 0, 0), (46, 1, 3), (56, 1, 3)] {
        shell.stdout(&format!(
            "slidebase sample --shape 4x4 --spell grid --format uva --distance {distance} | head -n 5 > in
             slidebase solve --problem uva10181 < in > out"
        ));
        shell.run("slidebase check input --problem uva10181 < in").exits(valid);
        shell.run("slidebase check testlib --problem uva10181 in out").exits(checked);
    }
    shell
        .run("slidebase check testlib --problem uva10181 in /dev/null")
        .exits(3)
        .says("at most 45");
    shell.run("slidebase audit solver --problem uva10181 -i in -- cat").exits(2).says("at most 45");
    shell.run("slidebase sample --problem uva10181 --distance 46").exits(2).says("distance 45");
}

#[test]
fn a_judge_s_sample_has_unsolvable_boards() {
    let shell = Shell::new();
    for problem in ["uva652", "uva10181"] {
        for (options, unsolvable) in [
            ("--count 1", 0),
            ("--count 2", 1),
            ("--count 20 --seed 3", 4),
            ("--count 9 --distance 9", 0),
        ] {
            let labelled = shell.stdout(&format!(
                "slidebase sample --problem {problem} {options} --spell rows --label"
            ));
            assert_eq!(labelled.matches("unsolvable").count(), unsolvable, "{problem} {options}");
        }
    }
}

#[test]
fn the_validator_takes_every_grid_that_sample_writes() {
    let shell = Shell::new();
    for shape in ["13x2", "2x13", "50x2", "16x2", "9x2", "4x3", "3x3", "2x2", "10x10"] {
        let sample =
            format!("slidebase sample --shape {shape} --spell grid --format uva --count 3");
        for options in ["", &format!("--shape {shape}")] {
            shell.run(&format!("{sample} | slidebase check input {options}")).exits(0).says("ok 3");
        }
    }
    let sorted_first = "slidebase sample --shape 4x2 --spell grid --format uva --per-distance 1";
    shell.run(&format!("{sorted_first} | slidebase check input")).exits(0);
}

#[test]
fn an_empty_line_among_as_many_as_there_are_cases_keeps_its_place() {
    let shell = Shell::new();
    let boards = ["123456708", "123456780", "123456078", "123450786", "123405786"];
    let right = ["r", "", "rr", "d", "rd"];
    shell.write("in", boards.join("\n"));
    shell.stdout("(echo 5; sed 's/./& /g; s/0/x/; s/^/\\n/' in) > spaced");
    for emptied in 0..32_u32 {
        let answers = Vec::from_iter(
            (0..5).map(|case| if emptied >> case & 1 == 1 { "" } else { right[case] }),
        );
        let score = format!("score: {} of 5", 5 - (emptied & !2).count_ones());
        let all = "slidebase check testlib --all";
        shell.write("out", answers.join("\n") + "\n");
        shell.run(&format!("cat out | {all} --notation blank in -")).reports(&score);
        shell.run(&format!("echo >> out; cat in | {all} --notation blank - out")).reports(&score);
        shell.write("out", answers.join("\n\n") + "\n");
        shell.run(&format!("{all} --problem uva652 spaced out")).reports(&score);
    }
}

#[test]
fn undecided_cases_are_counted_apart() {
    let shell = Shell::new();
    shell.stdout(
        "slidebase sample --shape 7x7 --count 2 > in; slidebase sample --shape 7x7 --distance 3 --count 2 >> in
         slidebase solve --effort 0.3 < in > out",
    );
    let check = "slidebase check testlib --all --time-limit 0.001 in out";
    let score = "score: 2 of 4 cases right, 2 undecided, 50.0% to 100.0%";
    shell.run(check).exits(3).reports("case 1 ").reports("case 2 ").reports(score);
    shell.run(&format!("sed -i '4s/.*/1/' out; {check}")).exits(1).reports("25.0% to 75.0%");
}

#[test]
fn a_round_trip_answers_the_sorted_board_and_a_cut_off_output_keeps_its_answers() {
    let shell = Shell::new();
    shell.write("in", "3\n\n1 2 3 4 5 6 x 7 8\n\n1 2 3 4 5 6 7 8 x\n\n1 2 3 4 5 x 7 8 6\n");
    let check = "slidebase check testlib --problem uva652 in out";
    for output in ["rr\n\nlr\n\nd\n", "rr\nlr\nd", "rr\nd"] {
        shell.write("out", output).run(check).exits(0);
        shell.run(&format!("{check} --all")).exits(0);
    }
    shell.stdout("slidebase sample --problem uva652 --count 3 > in; slidebase solve --problem uva652 < in | head -n 3 > out");
    shell.run(&format!("{check} --all")).exits(2).reports("ends after 2").reports("2 of 3");
}
