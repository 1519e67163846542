//! The names in a Java file, which decide what the file is called and how it is run.

use std::borrow::Cow;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;

use crate::values::own_pattern;

/// The first version in which `main` needs no class, `static` or parameter.
const SHORT_MAIN_VERSION: u32 = 25;

/// A brace, a package, a type's declaration, or the head of a `main` that could be run.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    own_pattern(
        r"(?x) [{}]
        | \bpackage \s+ (?<package>[\w.]+)
        | (?<public>\bpublic \s+ (?:\w+\s+)*?)? \b(?:class|interface|enum|record) \s+ (?<class>\w+)
        | (?<static>\bstatic \s+ (?:\w+\s+)*?)? \bvoid \s+ main \s* \( \s* (?: \) | (?<string>[^)]*String))",
    )
});
/// The comments and the quoted text of the languages that descend from C.
static C_COMMENTS_AND_STRINGS: LazyLock<Regex> =
    LazyLock::new(|| own_pattern(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#));

#[derive(Default)]
pub struct Names {
    pub package: Option<String>,
    /// The class after which the compiler wants the file named.
    pub public: Option<String>,
    /// The qualified name of the class that has `main`.
    pub main: Option<String>,
    /// Whether that `main` needs [`SHORT_MAIN_VERSION`].
    has_short_main: bool,
}

impl Names {
    pub fn of(file: &Path, source: &str) -> Self {
        let mut names = Self::default();
        let mut class = String::new();
        let mut depth = 0;
        let mut is_outside_class = false;
        for token in TOKEN.captures_iter(&without_comments_and_strings(source)) {
            match (&token[0], token.name("package"), token.name("class")) {
                ("{", ..) => depth += 1,
                ("}", ..) => depth -= 1,
                (_, Some(name), _) => names.package = Some(name.as_str().to_owned()),
                (_, _, Some(name)) if depth == 0 => {
                    class = name.as_str().to_owned();
                    if token.name("public").is_some() {
                        names.public = Some(class.clone());
                    }
                }
                (_, None, None) if depth <= 1 && (names.main.is_none() || names.has_short_main) => {
                    is_outside_class = depth == 0;
                    let qualified =
                        names.package.as_ref().map(|package| format!("{package}.{class}"));
                    names.main = qualified.or(Some(class.clone()));
                    names.has_short_main = token.name("static").and(token.name("string")).is_none();
                }
                _ => {}
            }
        }
        // A stray brace puts `main` outside its class too, and is for the compiler to report.
        if is_outside_class && depth == 0 { Self::without_class(file) } else { names }
    }

    /// Refuses a compiler that is too old for the file's `main`. `version` is as `javac` gives it.
    pub fn require_version(&self, version: &str) -> Result<()> {
        let major = version.split([' ', '.', '-']).find_map(|word| word.parse::<u32>().ok());
        ensure!(
            !self.has_short_main || major >= Some(SHORT_MAIN_VERSION),
            "its short form of main needs Java {SHORT_MAIN_VERSION}, and this machine has {version}; \
             install a newer JDK"
        );
        Ok(())
    }

    /// The names in a file whose `main` is outside any class. The file itself is then the class.
    fn without_class(file: &Path) -> Self {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let is_identifier = stem.starts_with(char::is_alphabetic)
            && stem.chars().all(|c| c.is_alphanumeric() || c == '_');
        let class = if is_identifier { stem.into_owned() } else { "Main".to_owned() };
        Self { package: None, public: Some(class.clone()), main: Some(class), has_short_main: true }
    }
}

pub(super) fn without_comments_and_strings(source: &str) -> Cow<'_, str> {
    C_COMMENTS_AND_STRINGS.replace_all(source, " ")
}
