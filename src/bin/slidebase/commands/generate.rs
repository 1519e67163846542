//! `slidebase generate`.

use anyhow::Result;
use bytesize::ByteSize;
use indicatif::HumanCount;
use slidebase::{Kernel, Origin};

use crate::settings::Settings;
use crate::{Status, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase generate
  slidebase generate --shape 7x2 --table-dir tables")]
pub struct Generate {
    /// Build it even if a sound one is there
    #[arg(long)]
    force: bool,

    /// The instructions to search with; all write the same bytes
    #[arg(long, value_enum, default_value_t = KernelName::Auto)]
    kernel: KernelName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KernelName {
    Auto,
    Avx512,
    Avx2,
    Portable,
}

impl Generate {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let (puzzle, store) = (settings.puzzle()?, settings.store()?);
        let options = settings.options().kernel(match self.kernel {
            KernelName::Auto => Kernel::Auto,
            KernelName::Avx512 => Kernel::Avx512,
            KernelName::Avx2 => Kernel::Avx2,
            KernelName::Portable => Kernel::Portable,
        });
        let table = if self.force {
            store.regenerate(&puzzle, &options)
        } else {
            store.generate(&puzzle, &options)
        }?;
        drop(options);
        if *table.origin() == Origin::Opened {
            settings.note("the table is already there and sound; --force builds it again");
        }
        console::print(format_args!(
            "{}\n{}, {} boards, greatest distance {}\n",
            store.path(&puzzle).display(),
            ByteSize(table.size()),
            HumanCount(table.depth_counts().iter().sum()),
            table.greatest_distance(),
        ))?;
        Ok(Status::Done)
    }
}
