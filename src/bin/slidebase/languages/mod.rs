//! The languages that need no `--build` or `--run`.
//!
//! This file has their commands. `source.rs` and `java.rs` say what a source file is, and
//! `messages.rs` what a tool's message means.
//!
//! To add a compiler's setting, add it to `compilers` below and to the table in `docs/grading.md`.

pub mod java;
pub mod messages;
pub mod source;

use std::ffi::{OsStr, OsString};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    Rust,
}

/// How a language is built and run.
///
/// Besides the placeholders of `--build`, a command may have `{sources}` for the files to compile,
/// `{headers}` for the options that find every header, and `{folders}` for a search path of every
/// folder that has source code.
pub struct Toolchain {
    /// The usual settings, which are tried in turn until one builds the program.
    pub compilers: &'static [&'static str],
    /// What follows each of those.
    pub arguments: &'static str,
    pub run: &'static str,
}

/// On Windows, `python3` is a stub that opens the Store.
const PYTHON: Toolchain = Toolchain {
    compilers: &[],
    arguments: "",
    run: if cfg!(windows) { "python {program}" } else { "python3 {program}" },
};

const JAVA: Toolchain = Toolchain {
    // The compiler refuses an accent in a comment, if it is not in the encoding that it expects.
    compilers: &["javac -encoding UTF-8", "javac -encoding ISO-8859-1"],
    arguments: "-d . -Xprefer:source -sourcepath {folders} {sources}",
    // The default collector has a thread for each core, and the default stack varies by system.
    run: "java -XX:+UseSerialGC -Xss64m {class}",
};

/// Contest code often reads a file of its own unless `ONLINE_JUDGE` is defined.
const C: Toolchain = Toolchain {
    compilers: &[
        "cc -std=gnu17",
        // Older compilers allowed all this by default.
        "cc -std=gnu99 -fcommon -fgnu89-inline -Wno-implicit -Wno-incompatible-pointer-types",
        "cc -std=gnu2x",
    ],
    arguments: "-O2 -DONLINE_JUDGE -Wmain -Wreturn-type -o {output} {headers} {sources} -lm",
    run: "{output}",
};

const CPP: Toolchain = Toolchain {
    // Each standard takes away a function such as `gets`, or a global name such as `size`.
    compilers: &[
        "c++ -std=gnu++20",
        "c++ -std=gnu++17",
        "c++ -std=gnu++14",
        "c++ -std=gnu++11",
        "c++ -std=gnu++98",
        "c++ -std=gnu++23",
        // The headers of one standard library include more of each other than those of another.
        "c++ -std=gnu++17 -include bits/stdc++.h",
        // This compiles a C file as C, which it needs if its functions are declared `extern "C"`.
        "cc",
    ],
    arguments: "-O2 -DONLINE_JUDGE -o {output} {headers} {sources} -lstdc++ -lm",
    run: "{output}",
};

const RUST: Toolchain = Toolchain {
    compilers: &["rustc --edition 2021", "rustc --edition 2024", "rustc --edition 2015"],
    arguments: "-O --crate-name program -o {output} {program}",
    run: "{output}",
};

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        Some(match extension(file).as_str() {
            "py" => Self::Python,
            "java" => Self::Java,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub fn toolchain(self) -> &'static Toolchain {
        match self {
            Self::Python => &PYTHON,
            Self::Java => &JAVA,
            Self::C => &C,
            Self::Cpp => &CPP,
            Self::Rust => &RUST,
        }
    }
}

/// Whether a command's first word is an interpreter of one of these languages, as `python2.7` is.
pub fn is_interpreter(tool: &OsStr) -> bool {
    let name = Path::new(tool).file_stem().unwrap_or_default().to_string_lossy();
    ["python", "pypy", "java"].contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()))
}

/// The command that prints a tool's version.
pub fn version_command(tool: &OsStr) -> [OsString; 2] {
    let is_java = Path::new(tool).file_stem().is_some_and(|name| name == "java" || name == "javac");
    [tool.into(), if is_java { "-version" } else { "--version" }.into()]
}

/// A file's extension in lower case, which is empty if it has none.
pub fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
