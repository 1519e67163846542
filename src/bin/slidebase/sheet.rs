//! Matching a program's output to the boards that it was given.

use crate::console::counted;
use crate::quote::excerpt;

/// The text of each board's answer, as far as the output makes sense.
pub struct Sheet<'a> {
    pub answers: Vec<&'a str>,
    /// What is wrong after those answers: an early end, a bad heading, or more output.
    pub flaw: Option<String>,
}

impl<'a> Sheet<'a> {
    pub fn has_headings(output: &str) -> bool {
        filled_lines(output).next().is_some_and(|line| case_number(line).is_some())
    }

    /// The judge's format. A heading with no moves is an empty answer.
    pub fn under_headings(output: &'a str, cases: usize) -> Self {
        let (mut lines, mut answers) = (filled_lines(output).peekable(), Vec::new());
        while answers.len() < cases
            && lines.next_if(|line| case_number(line) == Some(answers.len() + 1)).is_some()
        {
            answers.push(lines.next_if(|line| case_number(line).is_none()).unwrap_or_default());
        }
        match lines.next() {
            Some(line) if answers.len() < cases => {
                let (case, found) = (answers.len() + 1, excerpt(line));
                let flaw = Some(format!("expected \"Permutation #{case}\", found {found}"));
                Self { answers, flaw }
            }
            extra => Self::ending_with(answers, extra, cases),
        }
    }

    /// An answer a line. Empty lines do not count, yet a sorted board's right answer is empty;
    /// `is_empty` marks those boards.
    pub fn by_line(output: &'a str, is_empty: &[bool]) -> Self {
        let (cases, filled) = (is_empty.len(), filled_lines(output).count());
        let expected = is_empty.iter().filter(|&&empty| !empty).count();
        if filled != expected && output.lines().count() == cases {
            return Self { answers: output.lines().map(str::trim).collect(), flaw: None };
        }
        let mut lines = filled_lines(output);
        let answer = |&empty: &bool| if empty && filled != cases { Some("") } else { lines.next() };
        let answers = is_empty.iter().map_while(answer).collect();
        Self::ending_with(answers, lines.next(), cases)
    }

    fn ending_with(answers: Vec<&'a str>, extra: Option<&str>, cases: usize) -> Self {
        let flaw = match extra {
            Some(line) => Some(format!("found {} after the last answer", excerpt(line))),
            None if answers.len() < cases => {
                let answers = counted(answers.len() as u64, "answer");
                Some(format!("the output ends after {answers} of {cases}"))
            }
            None => None,
        };
        Self { answers, flaw }
    }
}

pub fn filled_lines(output: &str) -> impl Iterator<Item = &str> {
    output.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The `k` of `Permutation #k`.
fn case_number(line: &str) -> Option<usize> {
    let (word, number) = line.split_once('#')?;
    word.trim().eq_ignore_ascii_case("Permutation").then(|| number.trim().parse().ok())?
}
