//! Whole files of text and of boards.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use slidebase::{Board, BoardReader, ParseError, Shape, Spelling};

const MAX_TEXT_MIB: u64 = 512;

/// Opens a file, or stdin for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// All of some program's output, with every line end as `\n`.
pub fn read_text(source: impl Read) -> Result<String> {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut bytes: Vec<u8> = Vec::new();
    decoder.take((MAX_TEXT_MIB << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_TEXT_MIB << 20, "it is over the limit of {MAX_TEXT_MIB} MiB");
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// A file in which every board must be good.
pub struct BoardFile {
    pub boards: Vec<Board>,
    pub spellings: Vec<Spelling>,
    pub is_judge_file: bool,
}

impl BoardFile {
    pub fn read(path: &Path, shape: Option<Shape>) -> Result<Self> {
        let (mut reader, name) = (BoardReader::new(open(path)?, shape), path.display());
        let (mut boards, mut spellings) = (Vec::new(), Vec::new());
        for entries in reader.by_ref() {
            for entry in entries.with_context(|| name.to_string())? {
                let at_line = |cause: &ParseError| {
                    anyhow!(cause.clone()).context(format!("{name}: line {}", entry.line()))
                };
                boards.push(*entry.board().map_err(at_line)?);
                spellings.push(entry.spelling());
            }
        }
        ensure!(!boards.is_empty(), "{name} has no boards; give a file with at least one");
        Ok(Self { boards, spellings, is_judge_file: reader.is_judge_file() })
    }

    pub fn shape(&self) -> Option<Shape> {
        self.boards.first().map(Board::shape)
    }
}

/// Writes boards as input: a count first if there is one, and an empty line after each grid.
pub fn write_boards(
    out: &mut impl Write,
    count: Option<usize>,
    boards: impl IntoIterator<Item = Board>,
    spelling: Spelling,
) -> io::Result<()> {
    if let Some(count) = count {
        writeln!(out, "{count}")?;
    }
    let end = if spelling == Spelling::Grid { "\n\n" } else { "\n" };
    boards.into_iter().try_for_each(|board| write!(out, "{}{end}", spelling.board(&board)))
}

/// What [`write_boards`] writes.
pub fn board_list(count: Option<usize>, boards: &[Board], spelling: Spelling) -> String {
    let mut text: Vec<u8> = Vec::new();
    // A vector takes any write.
    let _ = write_boards(&mut text, count, boards.iter().copied(), spelling);
    String::from_utf8_lossy(&text).into_owned()
}
