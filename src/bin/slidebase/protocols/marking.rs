//! Judging a whole test as its files stream by, in flat memory.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail, ensure};
use slidebase::{Answer, AnswerStyle, Board, Oracle, Spelling, Verdict, judge, judge_batch};

use super::answers::{AnswerFormat, Flaw};
use super::ruling::{Outcome, Ruling};
use super::submission::Submission;
use crate::console::counted;
use crate::files::{BoardFile, Rows};
use crate::settings::Settings;
use crate::values::NotationName;

/// A bundle ends early once its answers are this long.
const MAX_TEXT: usize = 1 << 18;

const JURY: usize = 0;
const CONTESTANT: usize = 1;

/// What an output must look like.
#[derive(clap::Args)]
pub struct Rules {
    /// How the answers write moves
    #[arg(long, value_enum, default_value_t = NotationName::Tiles)]
    notation: NotationName,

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
    style: AnswerStyle,
    oracle: &'a dyn Oracle,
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
        self.notation.for_shape(boards.shape)?;
        let marker = Marker {
            rules: self,
            style: self.style(),
            oracle: &settings.solver(&settings.puzzle_of(Some(boards.shape))?),
        };
        let format = match (boards.is_judge_file(), self.strict) {
            (true, false) => AnswerFormat::Headings,
            (true, true) => AnswerFormat::ExactHeadings,
            (false, false) => AnswerFormat::Lines,
            (false, true) => AnswerFormat::EveryLine,
        };
        let jurys = jury
            .map_or_else(|| Ok(Submission::absent()), |path| Submission::of_jury(path, format))?;
        let submissions = [jurys, Submission::of_contestant(output, format)?];
        let mut files = Files { boards, submissions, cases: 0, spelling: Spelling::Letters };
        match marker.mark(&mut files, settings)? {
            [Some(Ruling(_, message)), _] => {
                bail!(
                    "the jury's answer in {} is wrong: {message}",
                    jury.unwrap_or(input).display()
                )
            }
            [None, Some(against)] => Ok(against),
            [None, None] => Ok(Ruling(
                Outcome::Accepted,
                format!("{}, all optimal", counted(files.cases as u64, "case")),
            )),
        }
    }

    fn style(&self) -> AnswerStyle {
        let style = AnswerStyle::moves(self.notation.into()).strict(self.strict);
        self.expect_unsolvable.iter().fold(style, |style, words| style.unsolvable(words))
    }
}

impl Files {
    /// The answers to the next boards, or `None` after the last.
    fn bundle(&mut self, oracle: &dyn Oracle) -> Result<Option<Bundle>> {
        let (mut cases, mut text, before) = (Vec::new(), String::new(), self.cases);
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
    /// The first ruling against each submission.
    fn mark(&self, files: &mut Files, settings: &Settings) -> Result<[Option<Ruling>; 2]> {
        let (mut rulings, is_ruled) =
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
                for (submission, ruling) in found? {
                    rulings[submission].get_or_insert(ruling);
                    is_ruled[submission].store(true, Ordering::Relaxed);
                }
                anyhow::Ok(())
            },
        )?;
        for (submission, ruling) in
            files.submissions.iter_mut().zip(&mut rulings).filter(|(_, ruling)| ruling.is_none())
        {
            submission.finish()?;
            *ruling = match (&submission.flaw, submission.doubt) {
                (Some(Flaw::Extra(text)), Some(case)) => {
                    Some(self.on_sorted_board(case, text, files.spelling)?)
                }
                (flaw, _) => flaw
                    .as_ref()
                    .map(|flaw| Ruling(Outcome::WrongFormat, flaw.describe(files.cases))),
            };
        }
        Ok(rulings)
    }

    /// The first ruling against each submission in a bundle.
    fn judge(&self, (cases, text): Bundle) -> Result<Vec<(usize, Ruling)>> {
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
        let verdicts =
            judge_batch(self.oracle, &cases.iter().map(answer).collect::<Vec<(Board, Answer)>>())?;
        let first_wrong = |submission: usize| {
            cases.iter().zip(&verdicts).find(|(case, verdict)| {
                case.submission == submission && **verdict != Verdict::Optimal
            })
        };
        let rule = |(case, verdict): (&Case, &Verdict)| {
            let ruling = match case.doubt.filter(|_| !matches!(verdict, Verdict::TooLong { .. })) {
                Some(earlier) => {
                    self.on_sorted_board(earlier, &text[case.text.clone()], case.spelling)?
                }
                None => self.against(case.number, &case.board, verdict, case.spelling),
            };
            Ok((case.submission, ruling))
        };
        [JURY, CONTESTANT].into_iter().filter_map(first_wrong).map(rule).collect()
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
            _ => verdict.describe(self.rules.notation.into(), spelling),
        };
        Ruling(outcome, format!("case {case} ({}): {cause}", spelling.board(board)))
    }
}
