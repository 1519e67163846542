//! What `check` takes for an answer, leniently and with `--strict`, and at what size.

use crate::common::numbers;
use crate::shell::Shell;

fn status(shell: &Shell, options: &str, input: &str, output: &str) -> i32 {
    shell
        .write("in", input)
        .write("out", output)
        .run(&format!("slidebase check testlib {options} in out"))
        .status
        .unwrap()
}

#[test]
fn only_the_grammar_of_answers_is_accepted() {
    let shell = Shell::new();
    for answer in [
        "JK",
        "j k",
        "J,K,",
        "J;K",
        "J/K",
        "J|K",
        "J\tK",
        "['J', 'K']",
        "(J) (K)",
        "J]K",
        "\"JK\"",
        "J -> K",
    ] {
        assert_eq!(status(&shell, "", "ABCDEFGHILJK", answer), 0, "{answer}");
    }
    for answer in ["JK # garbage", "[[j]];;k)))\"", "JK)", "[JK", ",JK", "J,,K", "JK.", "// JK"] {
        assert_eq!(status(&shell, "", "ABCDEFGHILJK", answer), 2, "{answer}");
    }
    for (answer, expected) in
        [("", 0), ("[]", 0), ("# I give up", 2), (",", 2), ("]", 2), ("KK", 1)]
    {
        assert_eq!(status(&shell, "", "ABCDEFGHIJKL", answer), expected, "{answer}");
        assert_eq!(
            status(&shell, "", "1\nABCDEFGHIJKL", &format!("Permutation #1\n{answer}")),
            expected,
            "{answer}"
        );
    }
    for (options, answer) in
        [("--notation blank", "U0D0RR"), ("--notation slide", "L02"), ("", "+7 8")]
    {
        assert_eq!(status(&shell, options, "1 2 3/4 5 6/0 7 8", answer), 2, "{answer}");
    }
    assert_eq!(status(&shell, "", "1 2 3 4/5 6 7 8/9 10 0 11", "+11"), 2);
}

#[test]
fn a_line_for_a_sorted_board_is_blamed_on_that_board() {
    let shell = Shell::new();
    shell.write("in", "123456780\n123456708\n").write("out", "8 8\n8\n");
    shell.run("slidebase check testlib in out").exits(1).says("case 1 ").says("sorted already");
}

#[test]
fn strict_takes_what_solve_prints_and_forgives_only_line_ends() {
    let shell = Shell::new();
    for (notation, output, expected) in [
        ("tiles", "7 8\n\nunsolvable\n", 0),
        ("tiles", "7 8 \r\n\r\nunsolvable\r\n\r\n", 0),
        ("slide", "L2\n\nunsolvable", 0),
        ("tiles", "78\n\nunsolvable\n", 2),
        ("tiles", "7  8\n\nunsolvable\n", 2),
        ("tiles", "7 8\n\nUnsolvable\n", 2),
        ("slide", "LL\n\nunsolvable\n", 2),
        ("blank", "R2\n\nunsolvable\n", 2),
        ("tiles", "\n7 8\n\nunsolvable\n", 1),
    ] {
        let options = format!("--strict --notation {notation}");
        assert_eq!(
            status(&shell, &options, "123456078\n123456780\n213456780\n", output),
            expected,
            "{output:?}"
        );
    }
}

#[test]
fn the_words_for_an_unsolvable_board_can_be_chosen() {
    let shell = Shell::new();
    for (output, expected) in [
        ("No way.\n\n8\n", 0),
        ("unsolvable\n8\n", 2),
        ("No way.\nNo way.\n", 1),
        ("No way. Or is there?\n8", 2),
    ] {
        assert_eq!(
            status(&shell, "--expect-unsolvable 'No way.'", "213456780\n123456708", output),
            expected,
            "{output:?}"
        );
    }
}

/// Whether an output is the statement's, with a shortest answer to each board.
fn is_right(cases: &[(&str, usize)], output: &str) -> bool {
    let text = output.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = text.split('\n').map(str::trim_end).chain(std::iter::repeat("")).take(200);
    let sorts = |board: &str, moves: &str| {
        let mut board = board.as_bytes().to_vec();
        let is_legal = moves.bytes().all(|letter| {
            let [Some(a), Some(b)] =
                [b'L', letter].map(|tile| board.iter().position(|&other| other == tile))
            else {
                return false;
            };
            board.swap(a, b);
            [(1, 3), (3, 6), (6, 12)]
                .iter()
                .any(|&(step, group)| a.abs_diff(b) == step && a / group == b / group)
        });
        is_legal && board.is_sorted()
    };
    (1..).zip(cases).all(|(case, &(board, distance))| {
        let [heading, moves, gap] = [(); 3].map(|()| lines.next().unwrap());
        heading == format!("Permutation #{case}")
            && moves.len() == distance
            && sorts(board, moves)
            && gap.is_empty()
    }) && lines.all(str::is_empty)
}

#[test]
#[ignore = "slow"]
fn strict_accepts_a_mutated_output_exactly_when_a_replay_does() {
    const CHARACTERS: &[u8] = b" \n\r\t,#[01ABCJKLjk";
    let (shell, cases) =
        (Shell::new(), [("ABCDEFGHILJK", 2), ("ABCDEFGHIJKL", 0), ("LABDKCGHIJFE", 8)]);
    let input = format!("3\n{}\n", cases.map(|(board, _)| board).join("\n"));
    let right = shell.write("in", &input).stdout("slidebase solve < in");
    let (mut random, mut accepted) = (numbers(10073, 1 << 20), 0);
    let mut below = |bound: usize| random.next().unwrap() % bound;
    for _ in 0..600 {
        let mut output = right.clone().into_bytes();
        for _ in 0..=below(2) {
            let at = below(output.len() - 1);
            match below(3) {
                0 => output.insert(at, CHARACTERS[below(CHARACTERS.len())]),
                1 => output = [&output[..at], &output[at + 1..]].concat(),
                _ => output.swap(at, at + 1),
            }
        }
        let output = String::from_utf8(output).unwrap();
        let is_accepted = status(&shell, "--strict", &input, &output) == 0;
        assert_eq!(is_accepted, is_right(&cases, &output), "{output:?}");
        accepted += usize::from(is_accepted);
    }
    assert!((5..100).contains(&accepted), "{accepted}");
}

#[test]
fn a_judge_s_own_arguments_are_accepted() {
    let shell = Shell::new();
    shell.write("in", "1\nABCDEFGHILJK\n").write("out", "Permutation #1\njk\n").write("empty", "");
    shell.write("crlf", "1\r\nABCDEFGHILJK\r\n");
    for (arguments, expected) in [
        ("input --testset tests --group 1 --testOverviewLogFileName log < in", 0),
        ("input --kattis --max_n 5 --min=1 -x3 < in", 42),
        ("input --max_n 5 --kattis --shape 3x3 < in", 43),
        ("input --max_n 5 < in", 3),
        ("input --allow-crlf < crlf", 0),
        ("input < .", 3),
        ("kattis in empty . --flag 1 < out", 42),
        ("kattis in empty . --flag 1 --strict < out", 43),
        ("--shape 1x9 testlib in out", 3),
    ] {
        shell.run(&format!("slidebase check {arguments}")).exits(expected);
    }
    shell.run("slidebase solve --frobnicate check this").exits(2);
    shell.run("slidebase --table-dir check solve --frobnicate").exits(2);
}

fn judges_in_256_mib(cases: usize, flood: usize) {
    let shell = Shell::new();
    let check = |arguments: &str| {
        shell.run(&format!("ulimit -v 262144; slidebase check testlib {arguments}"))
    };
    shell.stdout(&format!(
        "slidebase sample --format uva --count {cases} > in; slidebase solve < in > out"
    ));
    check("in out out").exits(0).says("all optimal");
    for (filler, expected) in [("A", 2), ("\\n", 0), (" ", 2)] {
        shell.stdout(&format!(
            "(cat data/sample.out; head -c {flood} /dev/zero | tr '\\0' '{filler}') > flood"
        ));
        check("data/sample.in flood").exits(expected).says_lines(1);
    }
    check("data/sample.in /dev/zero").exits(2).says("longer than the limit");
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_test_and_a_flood_are_judged_in_flat_memory() {
    judges_in_256_mib(100_000, 3_000_000);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn ten_million_cases_and_a_flood_of_300_mb_are_judged_in_256_mib() {
    judges_in_256_mib(10_000_000, 300_000_000);
}
