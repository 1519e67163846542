//! What a source file's name and text say about it.

use std::borrow::Cow;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::Language;
use super::java::{Names, without_comments_and_strings};
use crate::values::own_pattern;

static C_MAIN: LazyLock<Regex> = LazyLock::new(|| own_pattern(r"(?:^|[^\w.])main\s*\("));

/// Python's comments and docstrings, and the calls with which a module only sets itself up.
static PYTHON_IGNORED: LazyLock<Regex> = LazyLock::new(|| {
    own_pattern(r#"#.*|"""(?s:.*?)"""|\x27{3}(?s:.*?)\x27{3}|^sys\.(?:set|path).*"#)
});
/// The `__name__` guard, or a line outside all functions that loops, calls something or reads the
/// input.
static PYTHON_MAIN: LazyLock<Regex> = LazyLock::new(|| {
    own_pattern(r"^(?:if\b.*__name__|while\b|[\w.]+\(|\w.*(?:\bstdin\b|\bargv\b|\binput\())")
});

static RUNS_TESTS: LazyLock<Regex> = LazyLock::new(|| {
    own_pattern(r"\b(?:unittest|pytest)\.main\(|\bRUN_ALL_TESTS\(|\borg\.junit\b")
});
static READS_INPUT: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r"\b(?:stdin|sys\.argv|argparse|cin|System\.in)\b|\binput\("));

/// Whether a source file is a whole program. One in Python is, if it is named `main` or does more at
/// its top level than define things. One in an unknown language needs a function `main`.
pub fn has_main(file: &Path, source: &str) -> bool {
    match Language::of(file) {
        Some(Language::Python) => {
            stem(file).trim_matches('_').eq_ignore_ascii_case("main")
                || PYTHON_MAIN.is_match(&PYTHON_IGNORED.replace_all(source, ""))
        }
        Some(Language::Java) => Names::of(file, source).main.is_some(),
        _ => C_MAIN.is_match(&without_comments_and_strings(source)),
    }
}

/// Whether a file is named or placed as unit tests are, or runs such tests and reads no input.
pub fn is_test(file: &Path, source: &str) -> bool {
    let stem = stem(file);
    stem.starts_with("test_")
        || ["_test", "_tests", "Test", "Tests"].iter().any(|end| stem.ends_with(end))
        || stem == "tests"
        || file.iter().any(|folder| folder == "test" || folder == "tests")
        || RUNS_TESTS.is_match(source) && !READS_INPUT.is_match(source)
}

fn stem(file: &Path) -> Cow<'_, str> {
    file.file_stem().unwrap_or_default().to_string_lossy()
}
