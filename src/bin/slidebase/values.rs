//! The values that options take.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use slidebase::{Goal, Notation, Shape, Spelling};

pub fn goal(text: &str) -> Result<Goal> {
    text.parse().map_err(|cause| anyhow!("expected {} or a board: {cause}", Goal::NAMES.join(", ")))
}

pub fn seconds(text: &str) -> Result<Duration> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).context("expected a number of seconds above 0")
}

#[derive(Clone, Copy, ValueEnum)]
pub enum NotationName {
    /// The tile that moves
    Tiles,
    /// The way that the blank goes, as in RRU; for flat boards
    Blank,
    /// The way that the tile goes, with counts, as in L2D; for flat boards
    Slide,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Self {
        match name {
            NotationName::Tiles => Self::Tiles,
            NotationName::Blank => Self::Blank,
            NotationName::Slide => Self::Slide,
        }
    }
}

impl NotationName {
    pub fn for_shape(self, shape: Shape) -> Result<Notation> {
        let notation = Notation::from(self);
        notation.check(shape)?;
        Ok(notation)
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SpellingName {
    /// BKLAIGFHEDCJ, with the highest letter as the blank
    Letters,
    /// 418736052, for up to ten cells
    Digits,
    /// 4 1 8 7 3 6 0 5 2
    Numbers,
    /// 4 1 8/7 3 6/0 5 2
    Rows,
    /// A row a line
    Grid,
}

impl SpellingName {
    /// The spelling that was asked for; else letters for 3x2x2, and `otherwise` for the rest.
    pub fn choose(name: Option<Self>, shape: Shape, otherwise: Spelling) -> Result<Spelling> {
        Ok(match name {
            None if shape != Shape::UVA => otherwise,
            None | Some(Self::Letters) => Spelling::Letters,
            Some(Self::Digits) => {
                ensure!(shape.cells() <= 10, "{shape} has tiles above 9; use --spell numbers");
                Spelling::Digits
            }
            Some(Self::Numbers) => Spelling::Numbers,
            Some(Self::Rows) => Spelling::Rows,
            Some(Self::Grid) => Spelling::Grid,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
}

/// Distances as `D`, `A..B` or `max`. `None` stands for the greatest.
#[derive(Clone, Copy)]
pub struct DistanceRange(Option<u32>, Option<u32>);

impl DistanceRange {
    pub const ALL: Self = Self(Some(0), None);

    pub fn up_to(self, greatest: u32) -> RangeInclusive<u32> {
        self.0.unwrap_or(greatest)..=self.1.unwrap_or(greatest).min(greatest)
    }
}

impl FromStr for DistanceRange {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let bound = |word: &str, if_absent: Option<u32>| match word.trim() {
            "" if text.contains("..") => Ok(if_absent),
            "max" => Ok(None),
            number => number.parse().map(Some).map_err(|_| anyhow!("expected D, A..B or max")),
        };
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let (low, high) = (bound(low, Some(0))?, bound(high.trim_start_matches('='), None)?);
        ensure!(high.is_none() || low <= high, "put the smaller distance first");
        Ok(Self(low, high))
    }
}
