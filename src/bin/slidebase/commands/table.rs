//! `slidebase table verify` and `slidebase table list`.

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use slidebase::Error;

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
    },
    /// Show each stored table's puzzle, size and path
    #[command(after_help = "Example:\n  slidebase table list --table-dir data")]
    List,
}

impl TableCommand {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        match self {
            Self::Verify { deep } => verify(settings, deep),
            Self::List => list(settings),
        }
    }
}

fn verify(settings: &Settings, deep: bool) -> Result<Status> {
    let (puzzle, store) = (settings.puzzle()?, settings.store()?);
    ensure!(!deep || puzzle.shape().is_small(), "--deep stops at 12 cells; verify without it");
    let outcome = store.open(&puzzle).and_then(|table| {
        if deep {
            table.verify_deep(&settings.options())
        } else {
            table.verify(&settings.options())
        }
    });
    match outcome {
        Ok(()) => {
            let entries = if deep { ", and every entry agrees with the reference BFS" } else { "" };
            let path = store.path(&puzzle);
            let path = path.display();
            console::print(format_args!(
                "{path} is sound: its checksums and depth counts hold{entries}\n"
            ))?;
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
    let tables = settings.store()?.list()?;
    if tables.is_empty() {
        settings.note("no tables are stored; `slidebase generate` builds one");
    }
    let rows: Vec<[String; 3]> = (tables.iter())
        .map(|table| {
            let (shape, blank) = (table.puzzle.shape(), table.puzzle.goal().blank_cell());
            [
                shape.to_string(),
                format!("blank in cell {blank:<2}"),
                ByteSize(table.size).to_string(),
            ]
        })
        .collect();
    for (row, table) in console::columns(&rows).iter().zip(&tables) {
        console::print(format_args!("{row}  {}\n", table.path.display()))?;
    }
    Ok(Status::Done)
}
