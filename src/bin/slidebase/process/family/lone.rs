//! Without process groups, only the program itself can be ended.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

pub struct Family;

pub struct Members {
    pub program: Child,
}

impl Family {
    pub fn new(_litter: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Members> {
        command.spawn().map(|program| Members { program })
    }

    pub fn largest_memory(&self, _members: &Members) -> u64 {
        0
    }

    pub fn end(&self, Members { program }: &mut Members) {
        let _ = program.kill().and_then(|()| program.wait());
    }
}
