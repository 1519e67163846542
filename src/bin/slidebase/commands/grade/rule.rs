//! The value of `--run` and `--build`: a command for the files with one extension.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::templates::Command;
use super::workspace::Workspace;
use crate::languages::extension;
use crate::values;

#[derive(Clone)]
pub struct Rule {
    /// The extension in lower case, without its dot.
    extension: String,
    /// The command's words, of which there is at least one.
    words: Vec<String>,
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let (extension, command) = values::named(text)?;
        let words = words(command)
            .filter(|words| !words.is_empty())
            .context("expected a command after =, with its quotes closed")?;
        Ok(Self { extension: extension.trim_start_matches(['*', '.']).to_lowercase(), words })
    }

    pub fn has_placeholder(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    /// The last of the rules that is for this file.
    pub fn for_file<'a>(rules: &'a [Self], file: &Path) -> Option<&'a Self> {
        rules.iter().rfind(|rule| rule.extension == extension(file))
    }

    /// Refuses a tool that is missing, unless it may be in each submission's own folder.
    pub fn check(&self) -> Result<()> {
        let tool = &self.words[0];
        ensure!(
            tool.contains('{') || self.has_relative_tool() || which::which(tool).is_ok(),
            "cannot run {tool}: no such executable"
        );
        Ok(())
    }

    fn has_relative_tool(&self) -> bool {
        let tool = Path::new(&self.words[0]);
        tool.is_relative() && tool.components().count() > 1
    }

    /// The command, as it must be to run in the submission's folder.
    pub fn in_folder(&self, workspace: &Workspace) -> Result<Command> {
        let mut command = self.words.iter().map(OsString::from).collect::<Command>();
        let tool = &self.words[0];
        if self.has_relative_tool() && !tool.contains('{') {
            let found = which::which(workspace.folder().join(tool)).or_else(|_| which::which(tool));
            command[0] = found
                .ok()
                .with_context(|| format!("cannot run {tool}: no such executable"))?
                .into();
        }
        // A file that only the teacher's folder has would make the student's program fail.
        let is_separator = |c: char| c.is_whitespace() || ":;=<'\"*".contains(c);
        for name in self.words[1..].iter().flat_map(|word| word.split(is_separator)) {
            let path = Path::new(name);
            let is_teachers = path.is_file() || name.contains('/') && path.is_dir();
            ensure!(
                !is_teachers || workspace.folder().join(path).exists(),
                "{name} is in your folder, and not in the one where this runs; give its whole path, \
             or add it with --with"
            );
        }
        Ok(command)
    }
}

/// A command's words, or `None` if a quote is left open. Unlike in a shell, a backslash escapes
/// only a space or a quote. In a word that already has a backslash it escapes nothing, since that
/// word is a Windows path.
fn words(command: &str) -> Option<Vec<String>> {
    let mut words: Vec<String> = Vec::new();
    let mut word: Option<String> = None;
    let mut quote: Option<char> = None;
    let mut chars = command.chars().peekable();
    while let Some(c) = chars.next() {
        if quote.is_none() && c.is_whitespace() {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match (c, quote) {
            ('"' | '\'', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            ('\\', None | Some('"')) if !word.contains('\\') => {
                let is_special =
                    |&next: &char| next == '"' || quote.is_none() && " '".contains(next);
                word.push(chars.next_if(is_special).unwrap_or(c));
            }
            _ => word.push(c),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn quotes_group_words_and_a_windows_path_keeps_its_backslashes() {
        for (command, expected) in [
            (r"C:\Python\python.exe {program}", vec![r"C:\Python\python.exe", "{program}"]),
            (
                r#""C:\Program Files\jdk\" -d C:\out\ x"#,
                vec![r"C:\Program Files\jdk\", "-d", r"C:\out\", "x"],
            ),
            (r"\\server\tools\cc ''", vec![r"\\server\tools\cc", ""]),
            (r#"my\ tool 'a "b"' "say \"hi\"""#, vec!["my tool", r#"a "b""#, r#"say "hi""#]),
        ] {
            assert_eq!(words(command).unwrap(), expected);
        }
        assert_eq!(words("sh -c 'open"), None);
    }
}
