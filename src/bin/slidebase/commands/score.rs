//! `slidebase score`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use slidebase::{Accept, Oracle, Puzzle, RowFormat, Scores, Solver, StoredAnswer, Worth};

use crate::answers::AnswerOptions;
use crate::console::counted;
use crate::records::{Field, FieldOptions, Reading, Record, Records};
use crate::settings::{Settings, TimeLimit};
use crate::{Status, advice, console, files, values};

/// The records that are read before any is scored, to check the fields' names against.
const FIRST_RECORDS: usize = 1000;
/// A bundle of records ends early once it has so many bytes.
const MAX_BUNDLE: usize = 1 << 22;
/// A longer id pushes its own row aside, and not the whole column.
const MAX_ID_WIDTH: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  slidebase score replies.jsonl
  slidebase score --notation blank --answer-field reply --answer-pattern 'Answer: (.*)' runs.csv

Exit status: 0 all are judged, right or wrong; 2 some are not, or bad usage")]
pub struct Score {
    /// JSON lines or CSV with a header, with a board and a reply in each record; - is stdin
    file: PathBuf,

    #[command(flatten)]
    fields: FieldOptions,

    #[command(flatten)]
    answers: AnswerOptions,

    #[command(flatten)]
    limit: TimeLimit,

    /// How to print the rows
    #[arg(long, default_value = "text", value_parser = values::variant::<RowFormat>())]
    format: RowFormat,
}

/// What came of one record.
struct Scored {
    id: Option<Value>,
    line: u64,
    /// An error says why the record cannot be read.
    score: Result<slidebase::Score>,
}

/// What scores a bundle of records, on any thread.
struct Scorer<'a> {
    reading: Reading<'a>,
    accept: Accept,
    /// It shares its files with the solver of each record's own puzzle.
    solver: Solver,
    limit: &'a TimeLimit,
}

impl Score {
    pub fn run(self, settings: &Settings) -> Result<Status> {
        let name = files::name(&self.file);
        let input = files::open(&self.file)?;
        let mut records = Records::open(input, &self.fields.answer_field).context(name.clone())?;
        let first = bundle(&mut records, FIRST_RECORDS).context(name.clone())?;
        self.fields.check(&first).context(name.clone())?;
        let scorer = self.scorer(settings)?;

        let id_width = |record| Some(self.fields.id(record)?.text().chars().count());
        let id_width = first.iter().map(|record| id_width(record).unwrap_or("100000".len())).max();
        let mut scores = Scores::new(self.fields.optimum_field.is_some())
            .id_width(id_width.unwrap_or(0).min(MAX_ID_WIDTH));
        console::print(scores.heading(self.format))?;

        let size = scorer.bundle_size(&first);
        let mut records = first.into_iter().map(Ok).chain(records);
        let bundles = std::iter::from_fn(|| match bundle(&mut records, size) {
            Ok(bundle) if bundle.is_empty() => None,
            bundle => Some(bundle.context(name.clone())),
        });
        let mut number: u64 = 0;
        let print = |bundle: Result<Vec<Scored>>| {
            let mut rows = String::new();
            for Scored { id, line, score } in bundle? {
                number += 1;
                if let Some(fault) = fault(&score) {
                    console::error(format_args!("{name}: line {line}: {fault}"));
                }
                let score = score.unwrap_or(slidebase::Score::BAD_RECORD);
                rows += &scores.add(id.unwrap_or(number.into()), &score, self.format);
            }
            console::print(rows)
        };
        settings.options().map_in_order(bundles, |bundle| scorer.score(&bundle?), print)?;

        console::remark(&scores);
        if scores.count(Worth::Unreadable) > 0
            && scores.count(Worth::Optimal) + scores.count(Worth::Accepted) == 0
        {
            settings.note("if the replies do hold answers, check --notation, --answer-field and --answer-pattern");
        }
        let unproved = scores.count(Worth::Unproved);
        ensure!(
            unproved == 0,
            "{} neither proved nor refuted; raise --time-limit, or give --optimum-field or --accept",
            counted(unproved, "answer")
        );
        let is_whole = scores.count(Worth::BadRecord) + scores.count(Worth::BadOptimum) == 0;
        Ok(if is_whole { Status::Done } else { Status::Trouble })
    }

    fn scorer<'a>(&'a self, settings: &'a Settings) -> Result<Scorer<'a>> {
        let problem = settings.problem;
        let reading = Reading {
            fields: &self.fields,
            shape: settings.known_shape()?,
            blank: settings.blank(),
            goal: &settings.goal,
            notation: values::notation(self.answers.notation, problem),
            style: self.answers.style(problem)?,
        };
        Ok(Scorer {
            reading,
            accept: values::accept(self.answers.accept, problem),
            solver: settings.solver(&Puzzle::default()),
            limit: &self.limit,
        })
    }
}

impl Scorer<'_> {
    /// The records that are worth handing to a thread together, judged by the first board.
    fn bundle_size(&self, first: &[Record]) -> usize {
        let puzzle = first.iter().find_map(|record| self.reading.read(record).ok());
        puzzle.map_or(1, |(puzzle, _)| self.solver.for_puzzle(&puzzle).batch_size())
    }

    fn score(&self, records: &[Record]) -> Result<Vec<Scored>> {
        let read: Vec<Result<(Puzzle, StoredAnswer)>> =
            records.iter().map(|record| self.reading.read(record)).collect();
        let sound: Vec<&(Puzzle, StoredAnswer)> = read.iter().flatten().collect();
        let mut scores: Vec<slidebase::Score> = Vec::new();
        for alike in sound.chunk_by(|one, other| one.0 == other.0) {
            let solver = self.limit.apply(self.solver.for_puzzle(&alike[0].0));
            let answers: Vec<StoredAnswer> =
                alike.iter().map(|(_, answer)| answer.clone()).collect();
            scores.extend(self.accept.score(&solver, &answers)?);
        }
        let mut scores = scores.into_iter();
        let scored = |(record, read): (&Record, Result<_>)| Scored {
            id: self.reading.fields.id(record).map(Field::to_id),
            line: record.line,
            score: read.and_then(|_| scores.next().ok_or_else(|| anyhow!("it has no score"))),
        };
        Ok(records.iter().zip(read).map(scored).collect())
    }
}

/// The next records, of which there are none after the last.
fn bundle(records: &mut impl Iterator<Item = Result<Record>>, most: usize) -> Result<Vec<Record>> {
    let mut bundle: Vec<Record> = Vec::new();
    let mut bytes = 0;
    while bundle.len() < most
        && bytes < MAX_BUNDLE
        && let Some(record) = records.next().transpose()?
    {
        bytes += record.size();
        bundle.push(record);
    }
    Ok(bundle)
}

/// What is wrong with a record itself, as opposed to its answer.
fn fault(score: &Result<slidebase::Score>) -> Option<String> {
    match score {
        Err(error) => Some(advice::explain(error)),
        Ok(score) => (score.verdict == Worth::BadOptimum).then(|| {
            "its optimum is impossible for this board and goal, or its answer is shorter; leave it empty for a search"
                .to_owned()
        }),
    }
}
