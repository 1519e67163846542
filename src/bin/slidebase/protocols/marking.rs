//! Judging a whole test as its files stream by, in flat memory.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail, ensure};
use slidebase::{
    Accept, Answer, AnswerStyle, Board, Notation, Oracle, Ratios, Spelling, Verdict, judge,
};

use super::answers::AnswerFormat;
use super::flaw::Flaw;
use super::ruling::{Outcome, Ruling};
use super::submission::Submission;
use crate::console::{self, counted};
use crate::files::{BoardFile, Rows};
use crate::quote::printable;
use crate::settings::{Settings, TimeLimit};
use crate::values;

/// A bundle ends early once its answers are this long.
const MAX_TEXT: usize = 1 << 18;

const JURY: usize = 0;
const CONTESTANT: usize = 1;

/// What an output must look like.
#[derive(clap::Args)]
pub struct Rules {
    /// How the answers write moves [default: tiles]
    #[arg(long, value_parser = values::variant::<Notation>())]
    notation: Option<Notation>,

    /// The answers that pass: any, up to so many moves, or a multiple of the optimum [default: shortest]
    #[arg(long, value_name = "any|50|1.5x")]
    accept: Option<Accept>,

    /// List every wrong case on stdout, and give a score
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    limit: TimeLimit,

    /// Accept only the layout and the spelling that `solve` prints
    #[arg(long)]
    strict: bool,

    /// The answer to an unsolvable board [default: unsolvable]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expect_unsolvable: Option<String>,

    #[command(flatten)]
    rows: Rows,
}

/// One answer of one submission.
struct Case {
    submission: usize,
    number: usize,
    board: Board,
    spelling: Spelling,
    text: Range<usize>,
    /// An earlier case, of the sorted board, that the text may have been meant for.
    doubt: Option<usize>,
}

/// The cases that one thread judges together, and their text.
type Bundle = (Vec<Case>, String);

/// The three files, read in step.
struct Files {
    boards: BoardFile,
    submissions: [Submission; 2],
    cases: usize,
    spelling: Spelling,
}

struct Marker<'a> {
    rules: &'a Rules,
    notation: Notation,
    style: AnswerStyle,
    accept: Accept,
    oracle: &'a dyn Oracle,
}

/// What has been found so far, in a bundle or in all.
#[derive(Default)]
struct Marks {
    /// The rulings against each submission: its first, or with `--all` all of the contestant's.
    against: Vec<(usize, Ruling)>,
    /// Of the contestant's cases: the first that we could not decide, the right ones, and their ratios.
    undecided: Option<String>,
    right: usize,
    ratios: Vec<f64>,
}

impl Rules {
    /// The ruling on `output`. An error is our failure or the jury's, wherever in the files it is.
    pub fn mark(
        &self,
        settings: &Settings,
        input: &Path,
        jury: Option<&Path>,
        output: &Path,
    ) -> Result<Ruling> {
        ensure!(
            self.expect_unsolvable.as_deref().is_none_or(|text| !text.trim().is_empty()),
            "--expect-unsolvable needs the words that the answer has"
        );
        let boards = BoardFile::open(input, settings.known_shape()?, &self.rows)?;
        let problem = settings.problem;
        let notation = values::notation(self.notation, settings.problem);
        notation.check(boards.shape)?;
        ensure!(
            !self.strict || problem.is_none_or(|problem| problem.has_headings),
            "--strict is not for this --problem; leave it out"
        );
        let words =
            self.expect_unsolvable.as_deref().or(problem.and_then(|problem| problem.unsolvable));
        let marker = Marker {
            rules: self,
            notation,
            style: words
                .into_iter()
                .fold(AnswerStyle::moves(notation).strict(self.strict), AnswerStyle::unsolvable),
            accept: self.accept.or(problem.map(|problem| problem.accept)).unwrap_or_default(),
            oracle: &settings.judge(&settings.puzzle_of(Some(boards.shape))?, &self.limit),
        };
        let format = match (
            problem.map_or(boards.is_judge_file(), |problem| problem.has_headings),
            self.strict,
        ) {
            (true, false) => AnswerFormat::Headings,
            (true, true) => AnswerFormat::ExactHeadings,
            (false, false) => AnswerFormat::Lines,
            (false, true) => AnswerFormat::EveryLine,
        };
        let jurys = jury
            .map_or_else(|| Ok(Submission::absent()), |path| Submission::of_jury(path, format))?;
        let submissions = [jurys, Submission::of_contestant(output, format)?];
        let mut files = Files { boards, submissions, cases: 0, spelling: Spelling::Letters };
        let ([jurys, contestants], marks, ratios) = marker.mark(&mut files, settings)?;
        if let Some(Ruling(_, message)) = jurys {
            bail!("the jury's answer in {} is wrong: {message}", jury.unwrap_or(input).display());
        }
        let cases = counted(files.cases as u64, "case");
        let is_shortest = marker.accept == Accept::SHORTEST;
        let ratios = if is_shortest { String::new() } else { format!("; {ratios}") };
        if self.all {
            let score = (1000 * marks.right / files.cases.max(1)) as f64 / 10.0;
            console::print(format_args!(
                "score: {} of {cases} right, {score:.1}%{ratios}\n",
                marks.right
            ))?;
        }
        match (contestants, marks.undecided) {
            (Some(against), _) => Ok(against),
            (None, Some(undecided)) => bail!("{undecided}; raise --time-limit, or give --accept"),
            (None, None) => Ok(Ruling(
                Outcome::Accepted,
                format!(
                    "{cases}, all {}{ratios}",
                    if is_shortest { "optimal" } else { "accepted" }
                ),
            )),
        }
    }
}

impl Files {
    /// The answers to the next boards, or `None` after the last.
    fn bundle(&mut self, oracle: &dyn Oracle) -> Result<Option<Bundle>> {
        let mut cases = Vec::new();
        let mut text = String::new();
        let before = self.cases;
        while self.cases - before < oracle.batch_size()
            && text.len() < MAX_TEXT
            && let Some((board, spelling)) = self.boards.next().transpose()?
        {
            (self.cases, self.spelling) = (self.cases + 1, spelling);
            for (submission, answers) in self.submissions.iter_mut().enumerate() {
                let start = text.len();
                if let Some(doubt) =
                    answers.next_answer(board == *oracle.puzzle().goal(), &mut text)?
                {
                    cases.push(Case {
                        submission,
                        number: self.cases,
                        board,
                        spelling,
                        text: start..text.len(),
                        doubt,
                    });
                }
            }
        }
        Ok((self.cases > before).then_some((cases, text)))
    }
}

impl Marker<'_> {
    /// The first ruling against each submission, and the contestant's figures.
    fn mark(
        &self,
        files: &mut Files,
        settings: &Settings,
    ) -> Result<([Option<Ruling>; 2], Marks, Ratios)> {
        let mut marks = Marks::default();
        let mut ratios = Ratios::default();
        let (mut rulings, is_ruled): ([Option<Ruling>; 2], _) =
            ([None, None], [JURY, CONTESTANT].map(|_| AtomicBool::new(false)));
        let bundles = std::iter::from_fn(|| {
            for (submission, is_ruled) in files.submissions.iter_mut().zip(&is_ruled) {
                if is_ruled.load(Ordering::Relaxed) {
                    submission.close();
                }
            }
            files.bundle(self.oracle).transpose()
        });
        settings.options().map_in_order(
            bundles,
            |bundle| self.judge(bundle?),
            |found| {
                let found: Marks = found?;
                (marks.right, marks.undecided) =
                    (marks.right + found.right, marks.undecided.take().or(found.undecided));
                found.ratios.into_iter().for_each(|ratio| ratios.add(ratio));
                for (submission, ruling) in found.against {
                    is_ruled[submission].store(!self.list(submission, &ruling)?, Ordering::Relaxed);
                    rulings[submission].get_or_insert(ruling);
                }
                anyhow::Ok(())
            },
        )?;
        for (whose, (submission, first)) in
            files.submissions.iter_mut().zip(&mut rulings).enumerate()
        {
            if is_ruled[whose].load(Ordering::Relaxed) {
                continue;
            }
            submission.finish()?;
            let ruling = match (&submission.flaw, submission.doubt) {
                (Some(Flaw::Extra(text)), Some(case)) => {
                    self.on_sorted_board(case, text, files.spelling)?
                }
                (Some(flaw), _) => Ruling(Outcome::WrongFormat, flaw.describe(files.cases)),
                (None, _) => continue,
            };
            self.list(whose, &ruling)?;
            first.get_or_insert(ruling);
        }
        Ok((rulings, marks, ratios))
    }

    /// Prints a ruling if all of this submission's are wanted, and returns whether they are.
    fn list(&self, submission: usize, Ruling(_, message): &Ruling) -> Result<bool> {
        let is_wanted = self.rules.all && submission == CONTESTANT;
        is_wanted.then(|| console::print(printable(message) + "\n")).transpose().map(|_| is_wanted)
    }

    fn judge(&self, (cases, text): Bundle) -> Result<Marks> {
        let answer = |case: &Case| {
            (
                case.board,
                self.style.read(
                    &text[case.text.clone()],
                    self.oracle.puzzle(),
                    &case.board,
                    case.spelling,
                ),
            )
        };
        let (answers, mut marks): (Vec<(Board, Answer)>, Marks) =
            (cases.iter().map(answer).collect(), Marks::default());
        for (case, judged) in cases.iter().zip(self.accept.judge(self.oracle, &answers)?) {
            let verdict = &judged.verdict;
            let is_contestant = case.submission == CONTESTANT;
            let ruling = || match case.doubt.filter(|_| judged.length.is_none()) {
                Some(earlier) => {
                    self.on_sorted_board(earlier, &text[case.text.clone()], case.spelling)
                }
                None => Ok(self.against(case.number, &case.board, verdict, case.spelling)),
            };
            marks.right += usize::from(is_contestant && verdict.is_right());
            marks.ratios.extend(
                judged.ratio().filter(|_| is_contestant && self.accept != Accept::SHORTEST),
            );
            if verdict.is_wrong()
                && (self.rules.all
                    || marks.against.iter().all(|(whose, _)| *whose != case.submission))
            {
                marks.against.push((case.submission, ruling()?));
            } else if !verdict.is_right() && !verdict.is_wrong() && is_contestant {
                marks.undecided.get_or_insert(ruling()?.1);
            }
        }
        Ok(marks)
    }

    fn on_sorted_board(&self, case: usize, text: &str, spelling: Spelling) -> Result<Ruling> {
        let goal = self.oracle.puzzle().goal();
        let verdict =
            judge(self.oracle, goal, &self.style.read(text, self.oracle.puzzle(), goal, spelling))?;
        Ok(self.against(case, goal, &verdict, spelling))
    }

    fn against(&self, case: usize, board: &Board, verdict: &Verdict, spelling: Spelling) -> Ruling {
        let outcome = match verdict {
            Verdict::Unreadable { .. } | Verdict::Optimal => Outcome::WrongFormat,
            _ => Outcome::WrongAnswer,
        };
        let cause = match verdict {
            Verdict::Optimal => "a line follows its answer".to_owned(),
            _ => verdict.describe(self.notation, spelling),
        };
        Ruling(outcome, format!("case {case} ({}): {cause}", spelling.board(board)))
    }
}
