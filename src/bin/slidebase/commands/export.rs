//! `slidebase export`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::HumanCount;

use crate::settings::Settings;
use crate::{Status, advice};

const BY_SAMPLE: &str =
    "`slidebase sample --per-distance N` draws boards of known distance instead";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  slidebase export --shape 3x3 distances.npy")]
pub struct Export {
    /// The file to write
    #[arg(value_name = "FILE.npy")]
    file: PathBuf,
}

impl Export {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let (distances, name) = (
            settings.distances().map_err(|error| advice::instead(error, BY_SAMPLE))?,
            self.file.display(),
        );
        let len = 2 * distances.puzzle().shape().solvable_boards();
        let write = || -> Result<()> {
            let mut file = File::create(&self.file)?;
            file.write_all(&npy_header(len))?;
            Ok(distances.export(file, &settings.options())?)
        };
        write().with_context(|| format!("cannot export to {name}"))?;
        settings.note(format_args!("wrote {} distances to {name}", HumanCount(len)));
        Ok(Status::Done)
    }
}

/// The header of a one-dimensional `uint8` array in `.npy` 1.0, padded to 128 bytes.
fn npy_header(len: u64) -> Vec<u8> {
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({len},), }}");
    let fields = format!("{fields:<117}\n");
    [b"\x93NUMPY\x01\x00".as_slice(), &(fields.len() as u16).to_le_bytes(), fields.as_bytes()]
        .concat()
}
