//! The library's errors, each with the flag or the command that cures it.

use std::path::Path;

use slidebase::{Error, ParseError, Puzzle};

/// An error with its context, its cause and its cure.
pub fn explain(error: &anyhow::Error) -> String {
    let mut parts: Vec<String> = Vec::new();
    for cause in error.chain() {
        if let Some(ours) = cause.downcast_ref::<Error>() {
            parts.push(with_cure(ours, cure(ours)));
            break;
        }
        parts.push(cause.downcast_ref().map_or_else(|| cause.to_string(), explain_text));
    }
    parts.join(": ")
}

pub fn explain_text(error: &ParseError) -> String {
    with_cure(error, text_cure(error).map(String::from))
}

fn with_cure(error: &dyn std::error::Error, cure: Option<String>) -> String {
    cure.map_or_else(|| error.to_string(), |cure| format!("{error}; {cure}"))
}

fn cure(error: &Error) -> Option<String> {
    Some(match error {
        Error::Parse(cause) | Error::BadLine { cause, .. } => text_cure(cause)?.to_owned(),
        Error::Missing { path, puzzle, .. } => format!("`{}` builds it", generate(puzzle, path)),
        Error::Damaged { path: Some(path), puzzle, .. } => {
            format!("`{} --force` repairs it", generate(puzzle, path))
        }
        Error::Damaged { path: None, .. } => "build it again".to_owned(),
        Error::NewerFormat { .. } => "upgrade, or use another --table-dir".to_owned(),
        Error::NotEnoughDisk { .. } => "make room, or use another --table-dir".to_owned(),
        Error::UnsupportedKernel { .. } => "use --kernel auto".to_owned(),
        Error::IncompleteSearch { .. } => "try --kernel portable".to_owned(),
        _ => return None,
    })
}

fn text_cure(error: &ParseError) -> Option<&'static str> {
    Some(match error {
        ParseError::UnknownShape { .. } => "or give --shape, or --columns if a row holds more",
        ParseError::WrongSize { .. } => {
            "check them, or --shape, or give --columns if a row holds more"
        }
        ParseError::WrongShape { .. } => "or change --shape",
        ParseError::TooManyCells | ParseError::BoxTooLarge => {
            "if a row holds more than its board, give --columns"
        }
        ParseError::Unreadable { .. } => "--header skips a first line, and --columns other fields",
        ParseError::NoSuchColumns { .. } => "check --columns",
        _ => return None,
    })
}

/// Adds what can be done instead, if the error is that the box is too large.
pub fn instead(error: impl Into<anyhow::Error>, what: &str) -> anyhow::Error {
    let error = error.into();
    match error.downcast_ref() {
        Some(
            Error::Missing { .. }
            | Error::TooManyCells { .. }
            | Error::NotEnoughMemory { .. }
            | Error::NotEnoughDisk { .. },
        ) => {
            anyhow::anyhow!("{}; {what}", explain(&error))
        }
        _ => error,
    }
}

/// The command that builds the file at `path`, quoted for a shell.
fn generate(puzzle: &Puzzle, path: &Path) -> String {
    let (shape, goal) = (puzzle.shape().to_string(), format!("{:#}", puzzle.goal()));
    let dir = Path::new(".").join(path.parent().unwrap_or(path));
    let dir = dir.to_string_lossy();
    let mut words: Vec<&str> = vec!["slidebase", "generate", "--shape", &shape];
    if path.extension().is_some_and(|extension| extension == "patterns") {
        words.push("--patterns");
    }
    if puzzle.goal().blank_cell() != puzzle.shape().cells() - 1 {
        words.extend(["--goal", &goal]);
    }
    words.extend(["--table-dir", &dir]);
    shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default()
}

/// How the command's user asks for a setting that a report suggests.
pub fn flag(setting: &str, value: &str) -> String {
    format!("--{setting} {value}")
}
