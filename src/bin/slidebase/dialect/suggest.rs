//! Finding the options that would read a solver whose answers cannot be read.

use std::ops::RangeInclusive;
use std::time::Duration;

use slidebase::verify::{Breakdown, Failure, SolverReport};
use slidebase::{Accept, Board, Notation, Options, Oracle, Sample};

use super::Dialect;
use super::options::{AnswerKind, DialectOptions};
use crate::advice::quoted;
use crate::process::Program;
use crate::values;

/// The distance of the last trial board, from whose output patterns are made. Every shape has boards
/// at this distance.
const DISTANCE: u32 = 5;
/// There is a trial board at each of these distances, so that no tile is taken for the length.
const DISTANCES: RangeInclusive<u32> = 2..=DISTANCE;
/// The lines of a trial's output that patterns are made from.
const MAX_LINES: usize = 100;

impl Dialect {
    /// If the program's output could not be read, adds to the report the options under which it
    /// could. That may take a few more runs.
    pub fn suggest(&self, report: &mut SolverReport, program: &Program<'_>, oracle: &dyn Oracle) {
        let was_read = report.cases.iter().any(|case| case.length > Some(0));
        let is_garbled = |broken: &Breakdown| matches!(broken.failure, Failure::Garbled(_));
        report.suggestion = match &report.breakdown {
            _ if report.right_for.is_some() => None,
            Some(broken) if was_read => {
                (is_garbled(broken) && broken.boards.len() == 2).then(|| {
                    "it answers single boards; if that is the task, give --protocol single"
                        .to_owned()
                })
            }
            Some(broken) if is_garbled(broken) => how_to_read(self, program, oracle),
            Some(Breakdown { boards, transcript, .. })
                if self.options.stdin.is_some()
                    && self.is_right(oracle, boards[0], &transcript.received) =>
            {
                Some(
                    "it answers, and then fails; if it asks for more, add the replies to --stdin"
                        .to_owned(),
                )
            }
            _ if report.is_unreadable() => how_to_read(self, program, oracle),
            _ => None,
        };
    }

    /// Whether this output solves the board, or where answers are lengths, has its distance.
    fn is_right(&self, oracle: &dyn Oracle, board: Board, output: &str) -> bool {
        let Ok(texts) = self.split(&[board], output) else { return false };
        let answer = self.answers.read(&texts[0], &self.puzzle, &board, &self.style.spelling);
        let is_length = self.options.answer == AnswerKind::Length;
        let accept = if is_length { Accept::SHORTEST } else { Accept::ANY };
        accept.judge(oracle, &[(board, answer)]).is_ok_and(|judged| judged[0].verdict.is_right())
    }
}

/// Runs the program on a few easy boards, and names the first options under which all its outputs
/// are right. There is no advice if one of those runs fails.
fn how_to_read(dialect: &Dialect, program: &Program<'_>, oracle: &dyn Oracle) -> Option<String> {
    let boards =
        Sample::per_distance(1).distances(DISTANCES).draw(oracle, &Options::default()).ok()?;
    let run = |board| {
        let exchange = dialect.exchange(program, &[board], Duration::MAX);
        exchange.failure.is_none().then_some((board, exchange.transcript.received))
    };
    let runs: Vec<(Board, String)> = boards.map(run).collect::<Option<_>>()?;
    let reads_all = |options: &DialectOptions| {
        let blank = dialect.style.blank.as_deref();
        let other = options.choose(
            dialect.puzzle,
            dialect.problem,
            &dialect.style.spelling,
            blank,
            dialect.takes_argument,
        );
        other.is_ok_and(|other| {
            runs.iter().all(|(board, output)| other.is_right(oracle, *board, output))
        })
    };
    let plain = DialectOptions {
        answer: AnswerKind::Moves,
        answer_pattern: None,
        move_pattern: None,
        ..dialect.options.clone()
    };
    let output = &runs.last()?.1;
    Some(match candidates(&plain, output).into_iter().find(|(_, options)| reads_all(options)) {
        Some((flags, _)) => format!("its output can be read with {flags}"),
        None if output.trim().is_empty() => {
            "it prints nothing; check --protocol and --spell, or give --answer-file".to_owned()
        }
        None => {
            "pick its answers out with --answer-pattern, or check --protocol and --spell".to_owned()
        }
    })
}

/// The options to try on output like this, each with the flags that ask for it. Moves are better
/// evidence than a length, so they come first.
fn candidates(plain: &DialectOptions, output: &str) -> Vec<(String, DialectOptions)> {
    let lines = || output.lines().map(str::trim).take(MAX_LINES);
    let label = |line: &str| Some(format!("{}(.*)", literal(&line[..=line.find([':', '='])?])));
    let patterns: Vec<String> =
        lines().filter_map(label).chain([r"^([UDLRudlr]+|[0-9 ]+|[A-Z]+)$".to_owned()]).collect();
    let mut all: Vec<(String, DialectOptions)> = Vec::new();
    for notation in [Notation::Tiles, Notation::Blank, Notation::Slide] {
        let plain = DialectOptions { notation: Some(notation), ..plain.clone() };
        all.push((format!("--notation {notation}"), plain.clone()));
        for (text, pattern) in
            patterns.iter().map(|text| (quoted(text), values::pattern(text).ok()))
        {
            all.push((
                format!("--answer-pattern {text} --notation {notation}"),
                DialectOptions { answer_pattern: pattern.clone(), ..plain.clone() },
            ));
            all.push((
                format!("--move-pattern {text} --notation {notation}"),
                DialectOptions { move_pattern: pattern, ..plain.clone() },
            ));
        }
    }
    all.push((
        "--notation boards".to_owned(),
        DialectOptions { notation: Some(Notation::Boards), ..plain.clone() },
    ));
    let length = DialectOptions { answer: AnswerKind::Length, ..plain.clone() };
    all.push(("--answer length".to_owned(), length.clone()));
    for (before, after) in lines().filter_map(|line| line.split_once(&DISTANCE.to_string())) {
        let text = format!(
            r"^\s*{}(\d+){}",
            literal(before),
            literal(after.split_inclusive(' ').take(2).collect::<String>().trim_end())
        );
        let options =
            DialectOptions { answer_pattern: values::pattern(&text).ok(), ..length.clone() };
        all.push((format!("--answer length --answer-pattern {}", quoted(&text)), options));
    }
    all
}

/// A pattern that matches this text, with any number in place of each of its numbers.
fn literal(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let runs = chars.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        if run[0].is_ascii_digit() {
            r"\d+".to_owned()
        } else {
            regex::escape(&String::from_iter(run))
        }
    })
    .collect()
}
