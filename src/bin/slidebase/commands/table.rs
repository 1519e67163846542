//! `slidebase table verify` and `slidebase table list`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use slidebase::{Error, Table};

use crate::settings::Settings;
use crate::{Status, advice, console};

#[derive(clap::Subcommand)]
#[command(after_help = "Examples:\n  slidebase table list\n  slidebase table verify --shape 3x3")]
pub enum TableCommand {
    /// Check every checksum and the depth counts; exit 1 on a fault
    #[command(after_help = "Example:\n  slidebase table verify --deep --shape 3x3")]
    Verify {
        /// Also compare every entry with the reference BFS, for up to 12 cells
        #[arg(long)]
        deep: bool,
        /// Check the pattern databases [default: above 12 cells, unless a table is stored]
        #[arg(long, conflicts_with = "deep")]
        patterns: bool,
    },
    /// Show the puzzle, size and path of each table and pattern database
    #[command(after_help = "Example:\n  slidebase table list --table-dir data")]
    List,
}

impl TableCommand {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        match self {
            Self::Verify { deep, patterns } => verify(settings, deep, patterns),
            Self::List => list(settings),
        }
    }
}

fn verify(settings: &Settings, deep: bool, patterns: bool) -> Result<Status> {
    let (puzzle, store) = (settings.puzzle()?, settings.store()?);
    ensure!(!deep || puzzle.shape().is_small(), "--deep stops at 12 cells; verify without it");
    let options = &settings.options();
    let sound: slidebase::Result<Vec<PathBuf>> = if patterns || !store.prefers_table(&puzzle) {
        store.open_patterns(&puzzle).and_then(|patterns| {
            patterns.verify(options)?;
            Ok(patterns.info().into_iter().filter_map(|info| info.path).collect())
        })
    } else {
        let verify = if deep { Table::verify_deep } else { Table::verify };
        store
            .open(&puzzle)
            .and_then(|table| verify(&table, options))
            .map(|()| vec![store.path(&puzzle)])
    };
    match sound {
        Ok(paths) => {
            let entries = if deep { ", and every entry agrees with the reference BFS" } else { "" };
            for path in paths.iter().map(|path| path.display()) {
                console::print(format_args!(
                    "{path} is sound: its checksums and depth counts hold{entries}\n"
                ))?;
            }
            Ok(Status::Done)
        }
        Err(damage @ Error::Damaged { .. }) => {
            console::error(advice::explain(&damage.into()));
            Ok(Status::Against)
        }
        Err(error) => Err(error.into()),
    }
}

fn list(settings: &Settings) -> Result<Status> {
    let store = settings.store()?;
    let tables = store.list()?.into_iter().map(|table| {
        let blank = format!("blank in cell {:<2}", table.puzzle.goal().blank_cell());
        (table.puzzle.shape(), blank, table.size, table.path)
    });
    let databases = store.list_patterns()?.into_iter().map(|database| {
        (database.shape, format!("{}-tile patterns", database.tiles), database.size, database.path)
    });
    let (rows, paths): (Vec<[String; 3]>, Vec<PathBuf>) = (tables.chain(databases))
        .map(|(shape, what, size, path)| {
            ([shape.to_string(), what, ByteSize(size).to_string()], path)
        })
        .unzip();
    if rows.is_empty() {
        settings.note("no tables are stored; `slidebase generate` builds one");
    }
    let [a, b, c] =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for ([shape, what, size], path) in rows.iter().zip(paths) {
        console::print(format_args!("{shape:>a$}  {what:>b$}  {size:>c$}  {}\n", path.display()))?;
    }
    Ok(Status::Done)
}
