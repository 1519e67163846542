//! The table of a class's results, with a row for the audit of each submission.

use std::collections::BTreeMap;

use super::audit::solver::{Columns, NODES, SolverAudit, SolverReport, grade_columns};
use super::judge::Accept;
use crate::puzzle::Puzzle;
use crate::text::sheet::{self, Cell};
use crate::text::{Chart, Notation, RowFormat, Scale, Spelling};

/// The names of the table's own columns. A metric with one of them has the column `mean_NAME`.
const OWN_COLUMNS: &str =
    "name boards optimal too_long invalid failed score seconds finding unproved accepted";
/// In CSV and JSON, the counts from `optimal` to `failed` stand before the score.
const COUNTS_BEFORE_SCORE: usize = 4;

/// The table of several solvers' audits on the same boards.
///
/// Each board counts in one of `optimal`, `too_long`, `invalid`, `failed` and `unproved`, whether
/// or not its answer is accepted. The `score` is the percentage of boards whose answer passes, and
/// is empty where the audit cannot tell it.
///
/// ```
/// use slidebase::{Error, Grades, Oracle, Options, Puzzle, Run, Solver, SolverAudit, Transcript};
///
/// let oracle = Solver::new(&Puzzle::new("2x2".parse()?));
/// let audit = SolverAudit::default().keep_going(true).max_batch(1);
/// let mut grades = Grades::new(&audit, ["stubborn"], []);
/// let report = audit.on_same_boards(&oracle, &Options::default(), |examiner| {
///     examiner.examine(|_, _| Run::new(Ok(vec!["3".to_owned().into()]), Transcript::default()))
/// })?;
/// grades.add("stubborn", &report);
/// assert!(grades.to_csv().contains("stubborn,12,1,0,11,0,8.3,"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grades {
    accept: Accept,
    /// How a finding writes moves and boards.
    notation: Notation,
    spelling: Spelling,
    /// The characters in the longest name. Rows are printed one by one, so it must be known first.
    name_width: usize,
    /// Each metric's name, and that of its column.
    metrics: Vec<(String, String)>,
    puzzle: Puzzle,
    rows: Vec<Row>,
}

#[derive(Clone, Debug, Default)]
struct Row {
    name: String,
    boards: u64,
    columns: Columns,
    score: Option<f64>,
    seconds: f64,
    finding: Option<String>,
    /// The mean of each of the table's metrics.
    means: Vec<Option<f64>>,
    /// The mean at each distance, of the metric that the chart shows.
    line: BTreeMap<u32, f64>,
}

impl Grades {
    /// An empty table for this audit, wide enough for these names, with a column for each metric.
    pub fn new<'a>(
        audit: &SolverAudit,
        names: impl IntoIterator<Item = &'a str>,
        metrics: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut columns: Vec<(String, String)> = Vec::new();
        for metric in metrics {
            let column =
                if is_own_column(metric) { format!("mean_{metric}") } else { metric.to_owned() };
            if columns.iter().all(|(name, _)| name != metric) {
                columns.push((metric.to_owned(), column));
            }
        }
        let (notation, spelling) = audit.wording();
        Self {
            accept: audit.accepts(),
            notation,
            spelling,
            name_width: names.into_iter().map(|name| name.chars().count()).max().unwrap_or(0),
            metrics: columns,
            puzzle: Puzzle::default(),
            rows: Vec::new(),
        }
    }

    /// Adds the row of a solver.
    pub fn add(&mut self, name: &str, report: &SolverReport) {
        let charted = self.charted().map(|metric| report.means_by_distance(metric));
        self.puzzle = report.puzzle;
        self.rows.push(Row {
            name: name.to_owned(),
            boards: report.cases.len() as u64,
            columns: grade_columns(&report.cases, self.accept),
            score: report.score(),
            seconds: report.time.as_millis() as f64 / 1000.0,
            finding: report.explain_score(self.notation, &self.spelling),
            means: self.metrics.iter().map(|(metric, _)| report.mean_of(metric)).collect(),
            line: charted.unwrap_or_default(),
        });
    }

    /// Adds the row of a solver that could not be tried, through no fault of its own. It has no score.
    pub fn add_ungraded(&mut self, name: &str, cause: &str) {
        let finding = Some(format!("not graded: {cause}"));
        self.rows.push(Row { name: name.to_owned(), finding, ..self.empty_row() });
    }

    fn empty_row(&self) -> Row {
        Row { columns: grade_columns([], self.accept), ..Row::default() }
    }

    /// Each row's score, or `None` where it is empty.
    pub fn scores(&self) -> impl Iterator<Item = Option<f64>> {
        self.rows.iter().map(|row| row.score)
    }

    /// The header, for a table that is printed as it grows.
    pub fn heading(&self, format: RowFormat) -> String {
        format.heading(&self.cells(&self.empty_row(), format))
    }

    /// The row that was added last, for a table that is printed as it grows.
    pub fn last_row(&self, format: RowFormat) -> String {
        self.rows.last().map(|row| format.row(&self.cells(row, format))).unwrap_or_default()
    }

    /// The table for a person.
    pub fn to_text(&self) -> String {
        self.table(RowFormat::Text)
    }

    /// The table as CSV, in which no text can become a formula.
    pub fn to_csv(&self) -> String {
        self.table(RowFormat::Csv)
    }

    /// For each row, the keys and values of the command's JSON, which are its columns.
    pub fn keys(&self) -> Vec<impl serde::Serialize + use<>> {
        self.rows.iter().map(|row| sheet::keys(&self.cells(row, RowFormat::Json))).collect()
    }

    /// A chart with a line for each solver: its mean `nodes`, or else its first metric, against
    /// the distance.
    pub fn to_svg(&self) -> String {
        let measured = self.rows.iter().filter(|row| !row.line.is_empty());
        let lines: Vec<_> = measured.map(|row| (row.name.clone(), row.line.clone())).collect();
        let metric = self.charted().unwrap_or(NODES);
        let title = format!("Mean {metric} against the distance on {}", self.puzzle);
        Chart::new(&title).lines(&lines, Scale::Logarithmic)
    }

    /// The metric that the chart shows.
    fn charted(&self) -> Option<&str> {
        let mut names = self.metrics.iter().map(|(name, _)| name.as_str());
        names.clone().find(|&name| name == NODES).or(names.next())
    }

    fn table(&self, format: RowFormat) -> String {
        let rows = self.rows.iter().map(|row| format.row(&self.cells(row, format)));
        self.heading(format) + &rows.collect::<String>()
    }

    fn cells(&self, row: &Row, format: RowFormat) -> Vec<Cell<'_>> {
        let mut counts = row.columns.iter().map(|&(name, count)| Cell::figure(name, count, 0));
        let mut cells = vec![
            Cell::words("name", row.name.clone(), self.name_width),
            Cell::figure("boards", row.boards, 0),
        ];
        cells.extend(counts.by_ref().take(COUNTS_BEFORE_SCORE));
        cells.extend([
            Cell::figure("score", row.score, 0),
            Cell::figure("seconds", row.seconds, 0),
            Cell::words("finding", row.finding.clone(), 0),
        ]);
        cells.extend(counts);
        for (place, (_, column)) in self.metrics.iter().enumerate() {
            let mean = row.means.get(place).copied().flatten();
            let rounded = mean.map(|mean| (mean * 1000.0).round() / 1000.0);
            cells.push(Cell::figure(column, rounded, "1000000.000".len()));
        }
        if format == RowFormat::Text {
            // A person wants the counts side by side, and the long finding last.
            cells.sort_by_key(|cell| match cell.name() {
                "score" | "seconds" => 1,
                "finding" => 3,
                name if is_own_column(name) => 0,
                _ => 2,
            });
        }
        cells
    }
}

fn is_own_column(name: &str) -> bool {
    OWN_COLUMNS.split(' ').any(|own| own == name)
}
