//! `slidebase sample`.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use slidebase::{Board, Puzzle, Spelling};

use crate::settings::Settings;
use crate::style::StyleOptions;
use crate::values::DistanceRange;
use crate::{Status, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase sample --count 20 --distance 35..max --format uva
  slidebase sample --shape 3x3 --per-distance 1 --spell digits")]
pub struct Sample {
    /// The boards to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,

    /// Draw this many at each distance instead, shallowest first
    #[arg(long, value_name = "N", conflicts_with = "count")]
    per_distance: Option<usize>,

    /// A seed gives the same boards on every machine and in every release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Draw only from these distances, both ends included; max is for up to 12 cells
    #[arg(long, value_name = "D|A..B|max")]
    distance: Option<DistanceRange>,

    /// Draw boards that cannot reach the goal
    #[arg(long, conflicts_with_all = ["distance", "per_distance"])]
    unsolvable: bool,

    /// Only the boards, or a judge's file with the count first
    #[arg(long, value_enum, default_value_t = Format::Lines)]
    format: Format,

    #[command(flatten)]
    style: StyleOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Lines,
    Uva,
}

impl Sample {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let puzzle = settings.puzzle()?;
        let style = self.style.choose(puzzle.shape(), Spelling::Rows)?;
        let (count, boards) = self.draw(settings, &puzzle)?;
        progress::clear();
        let mut out = BufWriter::new(io::stdout().lock());
        let heading = (self.format == Format::Uva).then(|| format!("{count}\n"));
        let mut lines =
            heading.into_iter().chain(boards.take(count).map(|board| style.item(&board)));
        let written = lines.try_for_each(|line| out.write_all(line.as_bytes()));
        written.and_then(|()| out.flush()).context("cannot write the boards")?;
        Ok(Status::Done)
    }

    fn draw(
        &self,
        settings: &Settings,
        puzzle: &Puzzle,
    ) -> Result<(usize, Box<dyn Iterator<Item = Board>>)> {
        let mut sample = self
            .per_distance
            .map_or(slidebase::Sample::new(self.count), slidebase::Sample::per_distance);
        if let Some(DistanceRange(range)) = &self.distance {
            sample = sample.distances(range.clone());
        }
        let drawn = sample.seed(self.seed).draw(&settings.solver(puzzle), &settings.options())?;
        if drawn.repeats() {
            settings.note(
                "there are too few such boards, so the sample repeats them once all are drawn",
            );
        }
        // There are as many unsolvable boards as solvable ones.
        Ok((
            drawn.len(),
            if self.unsolvable {
                Box::new(puzzle.sample_unsolvable(self.seed))
            } else {
                Box::new(drawn)
            },
        ))
    }
}
