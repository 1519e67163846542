//! The examples in the README, the manual and `--help`.

use std::fs;

use crate::common::project_file;
use crate::shell::Shell;

/// The contents of a page's code blocks in one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(project_file(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
    blocks
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

/// Whether `actual` is `expected`, in which `...` stands for any text.
fn fits(expected: &str, actual: &str) -> bool {
    let Some((head, rest)) = expected.split_once("...") else { return expected == actual };
    let tails =
        |text: &str| (0..=text.len()).any(|at| text.get(at..).is_some_and(|tail| fits(rest, tail)));
    actual.strip_prefix(head).is_some_and(tails)
}

/// Runs each `$` line of a page, and compares what a terminal would show.
fn replay(shell: &Shell, page: &str) {
    let transcript = format!("\n{}", blocks(page, "console").concat());
    assert!(transcript.starts_with("\n$ "), "{page} has no examples");
    for step in transcript.split("\n$ ").skip(1) {
        // A line that starts with `> ` goes on from the one before.
        let continued = step.lines().skip(1).take_while(|line| line.starts_with("> ")).count();
        let mut lines = step.lines();
        let script =
            Vec::from_iter(lines.by_ref().take(1 + continued)).join("\n").replace("\n> ", "\n");
        let expected = Vec::from_iter(lines).join("\n");
        let actual = shell.run(&format!("exec 2>&1; {script}")).stdout;
        assert!(fits(expected.trim_end(), actual.trim_end()), "$ {script}\n{actual}");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_readme_examples_hold() {
    replay(&Shell::new().with_other_languages(), "README.md");
}

#[test]
fn the_command_examples_hold() {
    replay(&Shell::new(), "docs/commands.md");
}

#[test]
fn the_input_examples_hold() {
    replay(&Shell::new(), "docs/input.md");
}

#[test]
fn the_reference_examples_hold() {
    for page in ["docs/audits.md", "docs/judging.md", "docs/sampling.md"] {
        replay(&Shell::new(), page);
    }
}

#[test]
#[ignore = "slow; needs python3"]
fn the_guides_hold() {
    for guide in fs::read_dir(project_file("docs/guides")).unwrap() {
        replay(&Shell::new().with_other_languages(), guide.unwrap().path().to_str().unwrap());
    }
}

#[test]
#[ignore = "needs python3 with NumPy"]
fn the_numpy_snippet_holds() {
    let shell = Shell::new().with_other_languages();
    // The guide's other Python needs the module, whose own tests run it.
    shell.write("snippet.py", blocks("docs/guides/research.md", "python").last().unwrap());
    shell
        .run("slidebase export --shape 3x3 distances.npy && python3 snippet.py")
        .exits(0)
        .prints("18\n");
}

#[test]
fn every_help_has_an_example() {
    let (shell, mut commands, mut seen) = (Shell::new(), vec!["slidebase".to_owned()], 0);
    while let Some(command) = commands.pop() {
        let help = shell.stdout(&format!("{command} --help"));
        assert!(
            help.split_once("\nExample").is_some_and(|(_, rest)| rest.contains(&command)),
            "{help}"
        );
        let list = help.split_once("\nCommands:\n").and_then(|(_, rest)| rest.split("\n\n").next());
        let names = list
            .unwrap_or("")
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        commands.extend(
            names
                .filter(|name| !["", "help"].contains(name))
                .map(|name| format!("{command} {name}")),
        );
        seen += 1;
    }
    assert_eq!(seen, 22);
}

#[test]
fn each_help_opens_with_its_own_line() {
    let shell = Shell::new();
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let list = words(&shell.stdout("slidebase --help"));
    for name in "solve distance review generate stats sample export check audit grade score table"
        .split(' ')
    {
        let help = shell.stdout(&format!("slidebase {name} --help"));
        let opening = words(help.split("\n\n").next().unwrap());
        assert!(list.contains(&format!("{name} {opening}")), "{name}: {opening}");
    }
}
