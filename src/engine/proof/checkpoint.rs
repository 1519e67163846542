//! The file in which a proof is saved. `docs/format.md` specifies it.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::format_1::Format1;
use super::state::ProofState;
use crate::error::{Error, Result};
use crate::platform::OutputFile;
use crate::puzzle::Board;

const MAGIC: &str = "slidebase checkpoint ";
const VERSION: u64 = 3;
/// The most bytes that are read of a file. A real checkpoint is far smaller.
const MAX_BYTES: u64 = 1 << 22;

const NO_FILE: &str = "it must be a regular file that no other output goes to; name another";
const DAMAGED: &str = "it is damaged; name another file, or delete it to start again";

/// The keys that every version has.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
struct Heading {
    version: u64,
    board: String,
    goal: String,
}

#[derive(Serialize)]
struct Body<'a> {
    #[serde(flatten)]
    heading: Heading,
    #[serde(flatten)]
    state: &'a ProofState,
}

/// The file for one board's proof.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint<'a> {
    pub(super) path: &'a Path,
    pub(super) board: &'a Board,
    pub(super) goal: &'a Board,
}

impl Checkpoint<'_> {
    pub(super) fn save(&self, state: &ProofState) -> Result<()> {
        let body = serde_json::to_string(&Body { heading: self.heading(VERSION), state })
            .map_err(|cause| Error::io("write", self.path)(cause.into()))?;
        let text = format!("{MAGIC}{}\n{body}\n", checksum(&body));
        let written = OutputFile(self.path).replace(|file| file.write_all(text.as_bytes()));
        written.map_err(Error::io("write", self.path))
    }

    /// The state that an earlier run has saved, or `None` if the file is missing or empty.
    pub(super) fn load(&self) -> Result<Option<ProofState>> {
        if OutputFile(self.path).is_stream() {
            return Err(self.refusal(NO_FILE));
        }
        let text = self.read()?;
        if text.is_empty() {
            return Ok(None);
        }
        let Some(rest) = text.strip_prefix(MAGIC) else {
            return Err(self.refusal("the file holds something else; name another file"));
        };
        let damaged = || self.refusal(DAMAGED);
        let (sum, body) = rest.split_once('\n').ok_or_else(damaged)?;
        if sum.trim_end() != checksum(body.trim_end()) {
            return Err(damaged());
        }
        let heading: Heading = serde_json::from_str(body).map_err(|_| damaged())?;
        let state = match heading.version {
            1 => serde_json::from_str::<Format1>(body).map(ProofState::from),
            2 => serde_json::from_str(body).and_then(from_format_2),
            VERSION => serde_json::from_str(body),
            _ => return Err(self.refusal("a later slidebase wrote it; upgrade")),
        };
        if heading != self.heading(heading.version) {
            return Err(self.refusal("it is for another board or goal; name another file"));
        }
        state.ok().filter(|state| state.fits(self.board, self.goal)).map(Some).ok_or_else(damaged)
    }

    fn read(&self) -> Result<String> {
        let mut bytes: Vec<u8> = Vec::new();
        match File::open(self.path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Error::io("read", self.path)(error))
            }
            _ => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }

    fn heading(&self, version: u64) -> Heading {
        Heading { version, board: format!("{:#}", self.board), goal: format!("{:#}", self.goal) }
    }

    fn refusal(&self, reason: &'static str) -> Error {
        Error::BadCheckpoint { path: self.path.to_owned(), reason }
    }
}

/// The state in a body of format 2. An iteration with `views` of its own was cut into work units by
/// those partitions, so it must begin again.
fn from_format_2(mut body: Value) -> serde_json::Result<ProofState> {
    if let Some(Value::Array(iterations)) = body.get_mut("passes") {
        iterations.retain(|iteration| iteration["views"].is_null());
    }
    serde_json::from_value(body)
}

fn checksum(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.as_bytes()))
}
