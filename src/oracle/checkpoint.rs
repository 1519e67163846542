//! Saving how far a proof has come. `docs/format.md` specifies the file.

use std::fs::File;
use std::io::{ErrorKind, Read};

use serde_json::{Value, json};

use super::proof::{Proof, Standing};
use super::solver::Method;
use super::task::{CUT, checked_answer};
use crate::error::{Error, Result};
use crate::puzzle::Solution;
use crate::store;

const MAGIC: &str = "slidebase checkpoint ";
const VERSION: u64 = 1;
/// Far more than any has.
const MAX_BYTES: u64 = 1 << 20;

impl Proof<'_> {
    /// Which search its parts belong to.
    fn search_name(&self) -> String {
        let guide = if self.solver.method() == Method::Beam { "lines" } else { "patterns" };
        format!("{guide} {CUT}")
    }

    pub(super) fn save(&self, standing: &Standing) -> Result<()> {
        let Some(path) = self.solver.checkpoint.as_ref().filter(|_| self.saves) else {
            return Ok(());
        };
        let body = json!({
            "version": VERSION,
            "board": format!("{:#}", self.board),
            "goal": format!("{:#}", self.solver.puzzle.goal()),
            "lower_bound": standing.lower,
            "answer": standing.best.as_ref().map(Solution::path),
            "search": self.search_name(),
            "backwards": standing.backwards,
            "work": [standing.passes[0], standing.passes[1], standing.nodes, standing.expected, standing.beam_work, standing.done_nodes],
            "done": Vec::from_iter(&standing.done),
        })
        .to_string();
        store::replace(
            path,
            format!("{MAGIC}{:08x}\n{body}\n", crc32fast::hash(body.as_bytes())).as_bytes(),
        )
    }

    /// What an earlier run has saved. An empty file is none.
    pub(super) fn load(&self) -> Result<Option<Standing>> {
        let (Some(path), mut bytes) = (&self.solver.checkpoint, Vec::new()) else {
            return Ok(None);
        };
        match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(Error::io("read", path)(error));
            }
            _ if bytes.is_empty() => return Ok(None),
            _ => {}
        }
        let refusal = |reason| Error::BadCheckpoint { path: path.clone(), reason };
        let damaged = || refusal("it is damaged, or no checkpoint; delete it to start again");
        let text = String::from_utf8_lossy(&bytes);
        let (checksum, body) =
            text.strip_prefix(MAGIC).and_then(|rest| rest.split_once('\n')).ok_or_else(damaged)?;
        let is_sound =
            checksum.trim_end() == format!("{:08x}", crc32fast::hash(body.trim_end().as_bytes()));
        let keys: Value =
            serde_json::from_str(body).ok().filter(|_| is_sound).ok_or_else(damaged)?;
        if keys["version"] != VERSION {
            return Err(refusal("a later slidebase wrote it; upgrade"));
        }
        if keys["board"] != format!("{:#}", self.board)
            || keys["goal"] != format!("{:#}", self.solver.puzzle.goal())
        {
            return Err(refusal("it is for another board or goal; name another file"));
        }
        self.standing_in(&keys).map(Some).ok_or_else(damaged)
    }

    fn standing_in(&self, keys: &Value) -> Option<Standing> {
        let fields = json!([
            keys["lower_bound"],
            keys["answer"],
            keys["backwards"],
            keys["work"],
            keys["done"]
        ]);
        let (lower, path, backwards, work, done): (u32, Option<Vec<u8>>, _, [u64; 6], _) =
            serde_json::from_value(fields).ok()?;
        let best = match path {
            Some(path) => Some(checked_answer(self.board, &path, self.solver.puzzle.goal())?),
            None => None,
        };
        let [before, last, nodes, expected, beam_work, done_nodes] = work;
        // The bounds hold whichever search proved them. The parts of another search mean nothing here.
        Some(match keys["search"] == self.search_name() {
            true => Standing {
                lower,
                best,
                backwards,
                passes: [before, last],
                nodes,
                expected,
                beam_work,
                done,
                done_nodes,
            },
            false => Standing { lower, best, nodes, expected, ..Standing::default() },
        })
    }
}
