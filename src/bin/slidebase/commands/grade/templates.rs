//! Filling a language's commands with one submission's files.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::workspace::Workspace;
use crate::languages::source::{has_main, is_test};
use crate::languages::{Language, Toolchain, extension};

/// A command's words, with placeholders such as `{output}`.
pub type Command = Vec<OsString>;

/// The commands to try in turn: each of the language's compilers, on each list of the source files.
pub fn builds(language: Language, program: &Path, workspace: &Workspace) -> Vec<Command> {
    let fill = |word: &str, sources: &[&Path]| -> Command {
        match word {
            // With ./ before it, no file name is taken for an option.
            "{sources}" => sources.iter().map(|file| Path::new(".").join(file).into()).collect(),
            "{headers}" => header_options(workspace),
            "{folders}" => {
                let own = workspace.files().filter(|file| Language::of(file) == Some(language));
                vec![env::join_paths(folders_of(own)).unwrap_or(".".into())]
            }
            _ => vec![word.into()],
        }
    };
    let Toolchain { compilers, arguments, .. } = language.toolchain();
    let mut commands: Vec<Command> = Vec::new();
    let lists = source_lists(language, program, workspace);
    for compiler in *compilers {
        for sources in &lists {
            let words = compiler.split(' ').chain(arguments.split(' '));
            commands.push(words.flat_map(|word| fill(word, sources)).collect());
        }
    }
    commands.dedup();
    commands
}

/// The command that runs a program once it is built.
pub fn run(language: Language, program: &Path, workspace: &Workspace) -> Command {
    let mut command: Command = language.toolchain().run.split(' ').map(OsString::from).collect();
    // A relative import works only in a module, so the working folder serves as its package.
    if language == Language::Python
        && workspace.read(program).lines().any(|line| line.starts_with("from ."))
    {
        let path = workspace.package.join(program.with_extension(""));
        let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
        command.splice(1.., ["-m".into(), names.join(".").into()]);
    }
    command
}

/// The lists of files to try compiling together: all but the tests, all, those beside the program,
/// and the program alone. The last two leave out old copies, and files that the program includes.
fn source_lists<'a>(
    language: Language,
    program: &'a Path,
    workspace: &'a Workspace,
) -> [Vec<&'a Path>; 4] {
    let is_part = |file: &&Path| {
        let own = Language::of(file);
        (own == Some(language) || (language, own) == (Language::Cpp, Some(Language::C)))
            && *file != program
            && (language == Language::Java || !has_main(file, &workspace.read(file)))
    };
    let parts: Vec<&Path> = workspace.files().map(PathBuf::as_path).filter(is_part).collect();
    let keeping = |is_kept: &dyn Fn(&Path) -> bool| -> Vec<&Path> {
        [program].into_iter().chain(parts.iter().copied().filter(|file| is_kept(file))).collect()
    };
    let is_no_test = |file: &Path| !is_test(file, &workspace.read(file));
    [
        keeping(&is_no_test),
        keeping(&|_| true),
        keeping(&|file| is_no_test(file) && file.parent() == program.parent()),
        vec![program],
    ]
}

/// The options with which a C or C++ compiler finds the headers in every folder.
fn header_options(workspace: &Workspace) -> Command {
    let headers =
        workspace.files().filter(|file| ["h", "hpp", "hh", "hxx"].contains(&&*extension(file)));
    let options = |folder: PathBuf| -> [OsString; 2] {
        // Outside `include`, a header must not hide a system header of the same name, so it is
        // found only in quotes.
        let flag = if folder.ends_with("include") { "-I" } else { "-iquote" };
        [flag.into(), folder.into()]
    };
    folders_of(headers).into_iter().flat_map(options).collect()
}

/// Every folder that holds one of the files, at any depth.
fn folders_of<'a>(files: impl Iterator<Item = &'a PathBuf>) -> BTreeSet<PathBuf> {
    let folders = files.flat_map(|file| file.ancestors().skip(1));
    folders.map(|folder| Path::new(".").join(folder)).collect()
}
