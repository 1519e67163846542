//! A scratch folder with `slidebase` on the path.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::common::{options, project_file};

const BINARY: &str = env!("CARGO_BIN_EXE_slidebase");

/// Tests that run as a background job inherit an ignored Ctrl-C, which the command respects.
pub const INTERRUPTIBLE: &str = "env --default-signal=INT";

/// A hang that uses the processor. One that sleeps has ten times as long.
pub const SPIN: &str = "while :; do :; done";

/// The tables of the tests that only read them, made afresh for each run.
static SHARED_TABLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables");
    let _ = fs::remove_dir_all(&dir);
    for puzzle in ["3x2x2", "3x3"].map(crate::common::puzzle) {
        slidebase::Store::new(&dir).generate(&puzzle, &options()).unwrap();
    }
    slidebase::Store::new(&dir)
        .generate_patterns(&crate::common::puzzle("4x4"), &options())
        .unwrap();
    dir
});

pub struct Shell {
    dir: TempDir,
    pub tables: PathBuf,
    has_other_languages: bool,
}

#[derive(Debug)]
pub struct Outcome {
    #[expect(dead_code, reason = "a failure shows it")]
    script: String,
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    pub fn new() -> Self {
        Self { tables: SHARED_TABLES.clone(), ..Self::without_tables() }
    }

    /// A shell whose tables go in its own `tables/`, which is not there yet.
    pub fn without_tables() -> Self {
        let dir = tempfile::tempdir().unwrap();
        for folder in ["data", "examples"] {
            fs::create_dir(dir.path().join(folder)).unwrap();
            let files = fs::read_dir(project_file(folder)).unwrap().map(|entry| entry.unwrap());
            for file in files.filter(|file| !file.file_name().to_string_lossy().contains(".table"))
            {
                std::os::unix::fs::symlink(
                    file.path(),
                    dir.path().join(folder).join(file.file_name()),
                )
                .unwrap();
            }
        }
        Self { tables: dir.path().join("tables"), dir, has_other_languages: false }
    }

    /// Lets scripts run Python, Java and C++. `cargo test` needs only Rust, so the test that calls
    /// this must be `#[ignore]`d. `.ci/run` runs those.
    pub fn with_other_languages(self) -> Self {
        Self { has_other_languages: true, ..self }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Writes an executable shell script.
    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{body}\n")).stdout(&format!("chmod +x './{name}'"));
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, script: &str) -> Command {
        let mut folders = vec![Path::new(BINARY).parent().unwrap().to_owned()];
        if !self.has_other_languages {
            folders.push(project_file("tests/fixtures/only-rust"));
        }
        folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.dir).stdin(Stdio::null());
        command.env("PATH", std::env::join_paths(folders).unwrap());
        command.env("SLIDEBASE_TABLE_DIR", &self.tables);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, script: &str) -> Outcome {
        let output = self.command(script).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { script: script.to_owned(), status: output.status.code(), stdout, stderr }
    }

    /// The stdout of a script that must succeed.
    #[track_caller]
    pub fn stdout(&self, script: &str) -> String {
        self.run(script).exits(0).stdout
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, stdout: &str) -> Self {
        assert_eq!(self.stdout, stdout, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn reports(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "no {part:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "no {part:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn says_lines(self, lines: usize) -> Self {
        assert_eq!(self.stderr.lines().count(), lines, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
