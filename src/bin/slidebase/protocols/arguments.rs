//! A judge's command line, which may hold flags that were meant for another checker.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};

use super::ruling::{Outcome, Ruling};
use crate::{Cli, Status};

/// The outcome of a command line that did not parse, if it calls a checker: what it means without a
/// Kattis package's own flags, or else our failure. A judge would blame the usual status of a usage
/// error on the contestant.
pub fn recover(mut words: Vec<OsString>, error: &clap::Error) -> Option<Result<Cli, Status>> {
    let checker = checker_called(&words)?;
    let takes_any_flag =
        checker == "kattis" || checker == "input" && words.iter().any(|word| word == "--kattis");
    let (mut flag, mut message) = (unknown_flag(error), error.to_string());
    while takes_any_flag && let Some(place) = flag.and_then(|flag| place_of(&flag, &words)) {
        words.remove(place);
        match Cli::try_parse_from(&words) {
            Ok(cli) => return Some(Ok(cli)),
            Err(error) => (flag, message) = (unknown_flag(&error), error.to_string()),
        }
    }
    let cause = message.trim_start_matches("error:").split("\n\n").next().unwrap_or_default();
    let cause = cause.split_whitespace().collect::<Vec<&str>>().join(" ");
    Some(Err(Ruling(Outcome::Failed, format!("{cause}; see --help")).announce()))
}

/// The word after the subcommand `check`, passing over the common options and their values.
fn checker_called(words: &[OsString]) -> Option<String> {
    let command = Cli::command();
    let takes_value = |word: &str| {
        let mut options =
            command.get_arguments().filter(|option| option.get_action().takes_values());
        options.any(|option| {
            word.strip_prefix("--").is_some_and(|name| option.get_long() == Some(name))
        })
    };
    let words: Vec<String> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut plain = words
        .windows(2)
        .filter(|pair| !pair[1].starts_with('-') && !takes_value(&pair[0]))
        .map(|pair| &pair[1]);
    (plain.next()? == "check").then(|| plain.next().cloned())?
}

fn unknown_flag(error: &clap::Error) -> Option<String> {
    let flag =
        error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument);
    flag.map(ToString::to_string).filter(|flag| flag.starts_with('-'))
}

/// A long flag may have its value after `=`, and a short one straight after it.
fn place_of(flag: &str, words: &[OsString]) -> Option<usize> {
    words.iter().position(|word| {
        let rest = word.to_str().and_then(|word| word.strip_prefix(flag));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('=') || !flag.starts_with("--"))
    })
}
