//! `slidebase sample`.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use slidebase::{Board, Error, Spelling};

use crate::settings::Settings;
use crate::values::{DistanceRange, SpellingName};
use crate::{Status, files};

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

    /// Draw only from these distances, both ends included; for up to 12 cells
    #[arg(long, value_name = "D|A..B|max")]
    distance: Option<DistanceRange>,

    /// Draw boards that cannot reach the goal
    #[arg(long, conflicts_with_all = ["distance", "per_distance"])]
    unsolvable: bool,

    /// Only the boards, or a judge's file with the count first
    #[arg(long, value_enum, default_value_t = Format::Lines)]
    format: Format,

    /// How to write boards [default: letters for 3x2x2, else rows]
    #[arg(long, value_enum)]
    spell: Option<SpellingName>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Lines,
    Uva,
}

impl Sample {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let puzzle = settings.puzzle()?;
        let spelling = SpellingName::choose(self.spell, puzzle.shape(), Spelling::Rows)?;
        let print = |count: usize, boards: &mut dyn Iterator<Item = Board>| -> Result<Status> {
            let mut out = BufWriter::new(io::stdout().lock());
            let heading = (self.format == Format::Uva).then_some(count);
            let written = files::write_boards(&mut out, heading, boards.take(count), spelling);
            written.and_then(|()| out.flush()).context("cannot write the boards")?;
            Ok(Status::Done)
        };
        if self.unsolvable {
            return print(self.count, &mut puzzle.sample_unsolvable(self.seed));
        }
        if self.distance.is_none() && self.per_distance.is_none() {
            return print(self.count, &mut puzzle.sample(self.seed));
        }

        let exact = settings.distances()?;
        let greatest = exact.greatest_distance();
        let range = self.distance.unwrap_or(DistanceRange::ALL).up_to(greatest);
        if range.is_empty() {
            return Err(Error::NoSuchDistance { greatest }.into());
        }
        let (pools, each): (Vec<RangeInclusive<u32>>, usize) = match self.per_distance {
            Some(each) => (range.map(|distance| distance..=distance).collect(), each),
            None => (vec![range], self.count),
        };
        let count = each.saturating_mul(pools.len());
        // Each pool has boards, as its distances are in range.
        let samples = pools.into_iter().flat_map(|pool| exact.sample(pool, self.seed, each));
        print(count, &mut samples.flatten())
    }
}
