//! Finding the line that matters in what a compiler or a crashed program has printed.

use std::sync::LazyLock;

use regex::Regex;
use slidebase::verify::Failure;

use crate::values::own_pattern;

/// The characters that are kept of an exception.
const MAX_EXCEPTION: usize = 200;

/// An exception in Python, Java or C++, with its message.
static EXCEPTION: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r"\b\w*(?:Error|Exception)(?::.*|$)|what\(\):.*"));

/// The signs that a failure may be the machine's, since another machine could have what is missing.
static LACK: LazyLock<Regex> = LazyLock::new(|| {
    own_pattern(
        r"(?x)
        # A Python module.
          No\ module\ named\ [^\s);]+
        # A header, in the words of GCC and of Clang. Windows and macOS find one in any letter case.
        | fatal\ error:\ .*(?:No\ such\ file|not\ found).*
        # A library, or a standard.
        | cannot\ find\ -l\S+
        | (?:unrecognized|invalid\ value)\ .*-std=.*
        # A Java package, or a newer Java.
        | package\ \S+\ does\ not\ exist\n\s*import
        | error:\ .*(?:not\ supported\ in\ -source|preview\ feature).*
        | class\ file\ has\ wrong\ version.* | UnsupportedClassVersionError
        # A Rust crate.
        | unresolved\ import\ `\w+` | can't\ find\ crate.*
        ",
    )
});

/// A linker's words for a name that two files define. One of them may be only a leftover copy.
static DUPLICATE: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r"multiple definition of [^;\n]+|duplicate symbol \S+"));

/// The warning of GCC and of Clang about a function that returns no value, as `void main` does. The
/// program may then crash, hang or go wrong in any other way, though it worked for its author.
static MISSING_RETURN: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r"[^\s/]+:\d+:\d+: warning: .*\[-W(?:return-type|main[\w-]*)\]"));

/// A run's failure, with what its error output adds.
pub fn explain(failure: Failure, errors: &str) -> Failure {
    let exception = EXCEPTION.find_iter(errors).last().map(|found| found.as_str());
    match (failure, exception) {
        // Java's heap is what holds it to the memory limit.
        (Failure::Crashed(_), Some("OutOfMemoryError: Java heap space")) => Failure::OutOfMemory,
        (Failure::Crashed(how), Some(exception)) => {
            Failure::Crashed(format!("{how}, {exception:.MAX_EXCEPTION$}"))
        }
        (failure, _) => failure,
    }
}

/// What to tell the teacher, if a tool's words show that a failure may not be the student's.
pub fn doubt(said: &str) -> Option<String> {
    let words = |sign: &Regex| sign.find(said)?.as_str().lines().next();
    let lack = words(&LACK).map(|words| {
        format!(
            "it needs something that is missing here ({words}); install that, or add it with --with"
        )
    });
    lack.or(words(&DUPLICATE).map(|words| {
        format!(
            "we cannot tell which files belong together ({words}); remove any copy, or give --build"
        )
    }))
}

/// The compiler's warning that may explain any fault of a program.
pub fn fatal_warning(said: &str) -> Option<&str> {
    Some(MISSING_RETURN.find(said)?.as_str())
}

/// What a compiler or a linker says is wrong, in one line.
pub fn first_error(said: &str) -> Option<String> {
    // A linker's line starts with the name of a temporary file.
    let unresolved = said.find("undefined reference").and_then(|at| said[at..].lines().next());
    let line = said.lines().find(|line| line.contains("error")).or(said.lines().next());
    let error = unresolved.or(line)?.trim_start_matches("./");
    // Java's compiler names the symbol a few lines below.
    let symbol = said.split_once("  symbol:").filter(|_| error.ends_with("cannot find symbol"));
    let symbol = symbol.and_then(|(_, rest)| rest.lines().next());
    Some(symbol.map_or(error.to_owned(), |symbol| format!("{error}: {}", symbol.trim())))
}

/// The line in which a tool gives its version. Java may first say which options it has picked up.
pub fn version(said: &str) -> &str {
    said.lines().find(|line| !line.contains("Picked up")).unwrap_or_default().trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_machine_lacks_is_told_from_a_slip() {
        for (said, is_lack) in [
            ("a.cpp:1:10: fatal error: 'bits/stdc++.h' file not found", true),
            ("a.c:1:10: fatal error: conio.h: No such file or directory", true),
            ("a.c:1:10: error: expected expression", false),
            ("c++: error: unrecognized command line option ‘-std=gnu++20’", true),
            ("A.java:1: error: package edu.algs does not exist\nimport edu.algs.In;", true),
            ("A.java:3: error: package system does not exist\n  system.out.println();", false),
            ("A.java:3: error: patterns in switch statements are a preview feature", true),
            ("error[E0432]: unresolved import `rand`", true),
            ("error[E0432]: unresolved import `std::colections`", false),
            ("ModuleNotFoundError: No module named 'numpy'", true),
            ("AttributeError: module 'time' has no attribute 'clock'", false),
        ] {
            assert_eq!(doubt(said).is_some(), is_lack, "{said}");
        }
    }
}
