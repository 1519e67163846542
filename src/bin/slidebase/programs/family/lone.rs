//! Without process groups, only the program itself can be ended.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Family;

impl Family {
    pub fn new(_litter: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn command(&self, words: &[OsString], stdin: Option<&Path>) -> io::Result<Command> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(stdin.map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from));
        Ok(command)
    }

    pub fn largest_memory(&self, _leader: &Child) -> u64 {
        0
    }

    pub fn end(&self, leader: &mut Child) {
        let _ = leader.kill().and_then(|()| leader.wait());
    }
}
