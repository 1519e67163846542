//! Everything that can go wrong, each with its cause and its cure.

use std::io;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use crate::options::Kernel;
use crate::puzzle::{Board, Puzzle, Shape};
use crate::text::ParseError;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. The message names the cause and, where there is one, the cure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents its fields")]
pub enum Error {
    /// The sides make no puzzle, or too large a one.
    #[error("cannot use the shape {shape}: {reason}")]
    BadShape { shape: String, reason: &'static str },

    /// A move order names a step twice, or one that the shape lacks.
    #[error("cannot use the move order: {reason}")]
    BadMoveOrder { reason: String },

    /// The items are not each of `0..len` once.
    #[error("expected each number below {len} once, and at most 16 numbers")]
    NotAPermutation { len: usize },

    /// No permutation has this rank.
    #[error("no permutation of {len} items has rank {rank}: keep it below {len}!, for up to 16")]
    BadRank { rank: u64, len: usize },

    /// The text is no board.
    #[error(transparent)]
    Parse(#[from] ParseError),

    /// A board does not fit the puzzle.
    #[error("the board is {actual}, but the puzzle is {expected}")]
    WrongShape { expected: Shape, actual: Shape },

    /// Something that exists only in two dimensions was asked of a box with layers.
    #[error("{what} is only for flat boards, and {shape} has layers")]
    NotFlat { what: &'static str, shape: Shape },

    /// The work would visit more boards, one by one, than is practical.
    #[error("{work} stops at 12 cells, and {shape} has {}", shape.cells())]
    TooManyCells { work: &'static str, shape: Shape },

    /// Input cannot be read past this line, or its heading is wrong.
    #[error("line {line}: {cause}")]
    BadLine { line: u64, cause: ParseError },

    /// There is no table yet.
    #[error(
        "there is no table at {}; `{}` builds it ({})",
        path.display(), generate_command(puzzle, path), ByteSize(*bytes)
    )]
    Missing { path: PathBuf, puzzle: Puzzle, bytes: u64 },

    /// A table cannot be trusted. It has no path if it was built in memory.
    #[error("{}", damage_report(path.as_deref(), puzzle, fault))]
    Damaged { path: Option<PathBuf>, puzzle: Puzzle, fault: Fault },

    /// A later release wrote the table. It is never replaced.
    #[error(
        "{} is in table format {version}, which is newer than this slidebase; upgrade, or use \
         another --table-dir",
        path.display()
    )]
    NewerFormat { path: PathBuf, version: u32 },

    /// The work was refused before it began.
    #[error("this needs {} of memory, and {} is available", ByteSize(*needed), ByteSize(*available))]
    NotEnoughMemory { needed: u64, available: u64 },

    /// The work was refused before it began.
    #[error(
        "the table needs {} in {}, and {} is available; make room, or use another --table-dir",
        ByteSize(*needed), dir.display(), ByteSize(*available)
    )]
    NotEnoughDisk { dir: PathBuf, needed: u64, available: u64 },

    /// The system refused an action on a file or a folder.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },

    /// The system refused something else: memory, threads, or a stream.
    #[error("cannot {action}: {cause}")]
    System { action: &'static str, cause: io::Error },

    /// The processor lacks a kernel's instructions.
    #[error("this processor cannot run the {kernel} kernel; use --kernel auto")]
    UnsupportedKernel { kernel: Kernel },

    /// A search missed boards, so its table was thrown away.
    #[error("the search reached {actual} of {expected} boards; try --kernel portable")]
    IncompleteSearch { expected: u64, actual: u64 },

    /// No board is as far from the goal as a sample or an audit asked.
    #[error("no board is at the distances asked for; they run from 0 to {greatest}")]
    NoSuchDistance { greatest: u32 },

    /// A heuristic gave estimates that cannot be used.
    #[error("cannot use the heuristic: {reason}")]
    BadHeuristic { reason: String },

    /// The solver under audit could not be run.
    #[error("cannot run the solver: {reason}")]
    Aborted { reason: String },

    /// The progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }

    pub(crate) fn system(action: &'static str) -> impl Fn(io::Error) -> Self {
        move |cause| Self::System { action, cause }
    }
}

/// What is wrong with a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents its fields")]
pub enum Fault {
    /// The magic number is absent.
    #[error("it does not start as a table does")]
    NotATable,

    /// The file was cut short, or has grown.
    #[error("it has {actual} bytes where {expected} are expected")]
    WrongLength { expected: u64, actual: u64 },

    /// The header has changed since it was written.
    #[error("its header fails its checksum")]
    HeaderChecksum,

    /// The header passes its checksum, and is nonsense.
    #[error("its header describes no possible table")]
    BadHeader,

    /// It is the table of another puzzle.
    #[error("it holds {shape} with the blank's goal in cell {blank_cell}, which is another puzzle")]
    WrongPuzzle { shape: Shape, blank_cell: usize },

    /// A page, or its checksum, has changed since it was written.
    #[error("the page at byte {offset} fails its checksum")]
    PageChecksum { offset: u64 },

    /// The zeros after the checksums are not zeros.
    #[error("the padding after its checksums is not zero")]
    Padding,

    /// The entries do not add up to the header's count of boards at each distance.
    #[error("its depth counts are wrong")]
    DepthCounts,

    /// Following the entries does not lead to the goal.
    #[error("its entries lead nowhere from {board}")]
    DeadEnd { board: Board },

    /// An entry disagrees with the reference search.
    #[error("its entry for {board} is wrong, as that board is at distance {distance}")]
    WrongEntry { board: Board, distance: u32 },
}

fn damage_report(path: Option<&Path>, puzzle: &Puzzle, fault: &Fault) -> String {
    let Some(path) = path else {
        return format!("the table in memory is damaged: {fault}; build it again");
    };
    let command = generate_command(puzzle, path);
    format!("{} is damaged: {fault}; `{command} --force` repairs it", path.display())
}

/// The command that builds a puzzle's table beside `path`, quoted for a shell.
fn generate_command(puzzle: &Puzzle, path: &Path) -> String {
    let (shape, goal) = (puzzle.shape().to_string(), format!("{:#}", puzzle.goal()));
    let dir = Path::new(".").join(path.parent().unwrap_or(path));
    let dir = dir.to_string_lossy();
    let mut words: Vec<&str> = vec!["slidebase", "generate", "--shape", &shape];
    if puzzle.goal().blank_cell() != puzzle.shape().cells() - 1 {
        words.extend(["--goal", &goal]);
    }
    words.extend(["--table-dir", &dir]);
    shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default()
}
