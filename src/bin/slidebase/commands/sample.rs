//! `slidebase sample`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use slidebase::solver::Drawn;
use slidebase::text::ReadOptions;
use slidebase::{Board, Oracle, Solver, Spelling, Until};

use crate::board_style::StyleOptions;
use crate::input_files::BoardFile;
use crate::settings::Settings;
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

    /// Draw this many at each distance instead, or all where there are fewer
    #[arg(long, value_name = "N", conflicts_with = "count")]
    per_distance: Option<usize>,

    /// A seed gives the same boards on every machine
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

    /// Add a tab and each board's distance
    #[arg(long, conflicts_with = "format")]
    label: bool,

    /// Leave out the boards in this file; give it once for each file
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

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
        let style = self.style.choose(
            puzzle.shape(),
            &Spelling::Rows,
            &settings.goal()?.spelling(),
            settings.blank(),
        )?;
        let solver = settings.solver(&puzzle);
        let problem =
            settings.problem.filter(|_| !self.style.is_given(settings.blank()) && !self.label);
        ensure!(
            !self.label || !style.spelling.is_grid(),
            "--label needs a board a line; choose another --spell"
        );
        let is_random = self.distance.is_none() && self.per_distance.is_none() && !self.unsolvable;
        ensure!(
            !(self.label && is_random && puzzle.shape().is_large()),
            "random boards of this size are too far to label; give --distance"
        );
        let mut drawn = self.draw(settings, &solver)?;
        ensure!(
            problem.is_none_or(|problem| problem.has_count || drawn.len() == 1),
            "a file of this --problem has one board; vary --seed for more"
        );
        progress::clear();
        let mut out = BufWriter::new(io::stdout().lock());
        let mut write =
            |text: String| out.write_all(text.as_bytes()).context("cannot write the boards");
        let counted = || {
            if self.format == Format::Uva { format!("{}\n", drawn.len()) } else { String::new() }
        };
        write(problem.map_or_else(counted, |problem| problem.heading(drawn.len())))?;
        while drawn.len() > 0 {
            let boards: Vec<Board> = drawn.by_ref().take(1 << 12).collect();
            let labels = if self.label { labels(&solver, &boards)? } else { Vec::new() };
            for (place, board) in boards.iter().enumerate() {
                write(match (labels.get(place), problem) {
                    (Some(label), _) => style.line(board).replace('\n', &format!("\t{label}\n")),
                    (None, Some(problem)) => problem.case(board),
                    (None, None) => style.item(board),
                })?;
            }
        }
        out.flush().context("cannot write the boards")?;
        Ok(Status::Done)
    }

    /// Draws the boards. A problem limits their distance, and may mix in unsolvable ones.
    fn draw(&self, settings: &Settings, solver: &Solver) -> Result<Drawn> {
        let range = match (&self.distance, settings.problem) {
            (Some(range), problem) => Some(range.within(problem)?),
            (None, problem) => problem.and_then(|problem| problem.farthest).map(|max| 0..=max),
        };
        let is_judges_test = self.distance.is_none()
            && settings.problem.is_some_and(|problem| problem.unsolvable.is_some());
        let sample = match self.per_distance {
            _ if self.unsolvable => slidebase::Sample::unsolvable(self.count),
            Some(count) => slidebase::Sample::per_distance(count),
            None if is_judges_test => slidebase::Sample::new(self.count).with_some_unsolvable(),
            None => slidebase::Sample::new(self.count),
        };
        let mut excluded: Vec<Board> = Vec::new();
        for path in &self.exclude {
            let options =
                ReadOptions { shape: Some(solver.puzzle().shape()), ..settings.read_options()? };
            excluded.extend(BoardFile::open(path, options, settings)?.boards()?);
        }
        let mut sample = sample.seed(self.seed).excluding(excluded);
        if let Some(range) = range {
            sample = sample.distances(range);
        }
        let drawn = sample.draw(solver, &settings.options())?;
        if let Some(shortage) = drawn.shortage() {
            settings.note(shortage);
        }
        Ok(drawn)
    }
}

/// The distance of each board, or `unsolvable`.
fn labels(solver: &Solver, boards: &[Board]) -> slidebase::Result<Vec<String>> {
    let mut labels: Vec<String> = Vec::with_capacity(boards.len());
    solver.search_each(boards.iter().copied(), Until::Proved, |results| {
        for searched in results {
            let shortest = searched.outcome.shortest()?;
            labels
                .push(shortest.map_or("unsolvable".to_owned(), |answer| answer.len().to_string()));
        }
        Ok::<(), slidebase::Error>(())
    })?;
    Ok(labels)
}
