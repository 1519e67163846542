//! The languages that need no `--build` or `--run`.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use regex::Regex;

use super::java::Names;
use super::workspace::Workspace;

/// On Windows, `python3` is a stub that opens the Store.
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The comments and the quoted text of the languages that descend from C.
static C_PROSE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#));
static C_MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^\w.])main\s*\("));

/// Python's comments and docstrings, and the calls with which a module only sets itself up.
static PYTHON_PROSE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"#.*|"""(?s:.*?)"""|\x27{3}(?s:.*?)\x27{3}|^sys\.(?:set|path).*"#));
/// The usual guard, or a line outside all functions that loops, calls something or reads the input.
static PYTHON_MAIN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:if\b.*__name__|while\b|[\w.]+\(|\w.*(?:\bstdin\b|\bargv\b|\binput\())")
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    Rust,
}

/// A command's words, with marks such as `{output}`.
pub type Command = Vec<OsString>;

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

    /// The commands that build a program, of which the first that succeeds counts. One with all the
    /// sources comes first. The program alone serves where it includes the others, or where one that
    /// it does not use is broken.
    pub(super) fn builds(self, program: &Path, workspace: &Workspace) -> Vec<Command> {
        let is_part = |file: &&PathBuf| {
            Self::of(file) == Some(self)
                && *file != program
                && (self == Self::Java || !has_main(file, &workspace.read(file)))
        };
        let parts: Vec<&Path> = workspace.files().filter(is_part).map(PathBuf::as_path).collect();
        let mut source_lists = vec![[&[program], &parts[..]].concat(), vec![program]];
        source_lists.dedup();
        let compile = |before: Command, after: &str| -> Vec<Command> {
            let command = |sources: &Vec<&Path>| {
                // With ./ before it, no file name is taken for an option.
                let sources = sources.iter().map(|file| Path::new(".").join(file).into());
                before.iter().cloned().chain(sources).chain(words(after)).collect()
            };
            source_lists.iter().map(command).collect()
        };
        match self {
            Self::Python => Vec::new(),
            Self::Java => compile(javac(workspace), ""),
            Self::C => compile(words("cc -O2 -o {output}"), "-lm"),
            Self::Cpp => compile(words("c++ -O2 -std=gnu++20 -o {output}"), ""),
            Self::Rust => ["2021", "2024"]
                .map(|edition| {
                    let mut command = words("rustc -O --crate-name program -o {output} {program}");
                    command.extend(["--edition".into(), edition.into()]);
                    command
                })
                .into(),
        }
    }

    /// The command that runs a program once it is built, unless it has no `main` to run.
    pub(super) fn run(self, program: &Path, workspace: &Workspace) -> Option<Command> {
        Some(match self {
            Self::Python => vec![PYTHON.into(), "{program}".into()],
            Self::Java => vec!["java".into(), Names::of(&workspace.read(program)).main?.into()],
            Self::C | Self::Cpp | Self::Rust => words("{output}"),
        })
    }
}

/// The start of the command that compiles Java. It takes the jars from `CLASSPATH`.
fn javac(workspace: &Workspace) -> Command {
    let sources: Vec<&PathBuf> =
        workspace.files().filter(|file| Language::of(file) == Some(Language::Java)).collect();
    // The compiler refuses an accent in a comment, if it is not in the encoding that it expects.
    let is_utf8 = |file: &&PathBuf| fs::read_to_string(workspace.folder().join(file)).is_ok();
    let encoding = if sources.iter().all(is_utf8) { "UTF-8" } else { "ISO-8859-1" };
    let folders = sources.iter().flat_map(|file| file.ancestors().skip(1));
    let source_path = env::join_paths(folders.map(|folder| Path::new(".").join(folder)));
    let mut command =
        words(&format!("javac -d . -encoding {encoding} -Xprefer:source -sourcepath"));
    command.push(source_path.unwrap_or(".".into()));
    command
}

/// Whether a source file is a program, and not only a part of one. In a language that we do not
/// know, that is one with a function `main`.
pub fn has_main(file: &Path, source: &str) -> bool {
    match Language::of(file) {
        Some(Language::Python) => {
            is_named_main(file) || PYTHON_MAIN.is_match(&PYTHON_PROSE.replace_all(source, ""))
        }
        Some(Language::Java) => Names::of(source).main.is_some(),
        _ => C_MAIN.is_match(&without_prose(source)),
    }
}

pub fn is_named_main(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_matches('_').eq_ignore_ascii_case("main")
}

/// In small letters, and empty where there is none.
pub fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn without_prose(source: &str) -> Cow<'_, str> {
    C_PROSE.replace_all(source, " ")
}

pub(super) fn pattern(text: &str) -> Regex {
    crate::values::pattern(text).expect("our own patterns are valid")
}

fn words(command: &str) -> Command {
    command.split_whitespace().map(OsString::from).collect()
}
