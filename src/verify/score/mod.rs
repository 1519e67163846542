//! Scoring stored answers, such as a language model's: a [`Worth`] and a few figures for each.

mod scores;

pub use scores::Scores;

use super::judge::{Accept, Claim, Judgement, Verdict, Worth};
use crate::engine::reference::{Heuristic, Manhattan};
use crate::error::Result;
use crate::puzzle::{Answer, Board, Puzzle};
use crate::solver::Oracle;

/// A board, and what someone replied to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredAnswer {
    /// The board.
    pub board: Board,
    /// The answer, or `None` if there was no reply.
    pub answer: Option<Answer>,
    /// The board's distance as the user gives it, which saves the search. Below 0 means unsolvable.
    pub optimum: Option<i64>,
}

/// The result for one [`StoredAnswer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The grade of the answer.
    pub verdict: Worth,
    /// The answer's length, if it solves the board or claims a length.
    pub length: Option<u64>,
    /// The board's distance, if it has one that is known.
    pub optimum: Option<u32>,
    /// Whether `optimum` is the user's, and not proved by the oracle.
    pub is_given: bool,
    /// The first move that is illegal, or in an answer that is too long the first that is wasted,
    /// if a search has shown it. Moves count from 1.
    pub first_bad_move: Option<usize>,
    /// Up to 16 cells, the distance of the board on which an unfinished answer ends.
    pub remaining: Option<u32>,
}

impl Accept {
    /// [Judges](Self::judge) each answer, by the user's distance where there is one.
    ///
    /// ```
    /// use slidebase::{Accept, Answer, Puzzle, Solver, StoredAnswer, Worth};
    ///
    /// let solver = Solver::new(&Puzzle::new("2x2".parse()?));
    /// let answer = Some(Answer::Tiles(vec![0, 0, 2]));
    /// let detour = StoredAnswer { board: "1 2/0 3".parse()?, answer, optimum: None };
    /// let score = Accept::SHORTEST.score(&solver, &[detour])?[0];
    /// assert_eq!((score.verdict, score.first_bad_move), (Worth::TooLong, Some(1)));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::judge`].
    pub fn score(self, oracle: &dyn Oracle, records: &[StoredAnswer]) -> Result<Vec<Score>> {
        let mut searched: Vec<(Board, Answer)> = Vec::new();
        for record in records {
            oracle.puzzle().admits(&record.board)?;
            searched.extend(
                record.optimum.is_none().then(|| (record.board, record.answer_or_unreadable())),
            );
        }
        let mut judgements = self.judge(oracle, &searched)?.into_iter();
        let manhattan = Manhattan::new(oracle.puzzle());
        let score = |record: &StoredAnswer| {
            let score = match record.optimum {
                Some(given) if !record.could_be_at(given, oracle.puzzle(), &manhattan) => {
                    Score::given(Worth::BadOptimum, given)
                }
                Some(given) => self.score_by_given(oracle.puzzle(), record, given),
                None => Score::of(&judgements.next()?),
            };
            // An empty answer is right only for a board that is the goal.
            let keeps_its_worth = matches!(score.verdict, Worth::Optimal | Worth::BadOptimum);
            Some(if record.is_empty() && !keeps_its_worth {
                Score { verdict: Worth::Empty, ..score }
            } else {
                score
            })
        };
        let mut scores: Vec<Score> = records.iter().filter_map(score).collect();
        if !oracle.puzzle().shape().is_large() {
            measure_remaining(oracle, records, &mut scores)?;
        }
        Ok(scores)
    }

    /// The score by a `given` distance, without a search. Legal moves that are fewer than that
    /// distance refute it.
    fn score_by_given(self, puzzle: &Puzzle, record: &StoredAnswer, given: i64) -> Score {
        let optimum = u32::try_from(given).ok();
        let claim = match Claim::of(puzzle, &record.board, &record.answer_or_unreadable()) {
            Ok(claim) => claim,
            // The rules alone settle it, for better or worse.
            Err(verdict) => {
                let score = Score::of(&Judgement { verdict: *verdict, length: None, optimum });
                return Score { is_given: true, ..score };
            }
        };
        let length = claim.length();
        let shortest = optimum.map(u64::from);
        let passes = optimum.and_then(|optimum| self.passes(&claim, optimum, optimum));
        let verdict = match claim {
            Claim::Moves(_) if length < shortest => Worth::BadOptimum,
            _ if passes == Some(true) && length == shortest => Worth::Optimal,
            _ if passes == Some(true) => Worth::Accepted,
            _ if length >= shortest => Worth::TooLong,
            _ => Worth::WrongClaim,
        };
        Score { length, ..Score::given(verdict, given) }
    }
}

/// Gives the score of each unfinished answer the distance that the answer has left to go.
fn measure_remaining(
    oracle: &dyn Oracle,
    records: &[StoredAnswer],
    scores: &mut [Score],
) -> Result<()> {
    let mut ends: Vec<Board> = Vec::new();
    let mut unfinished: Vec<&mut Score> = Vec::new();
    for (record, score) in records.iter().zip(scores) {
        if let (Worth::Unfinished, Some(answer)) = (score.verdict, &record.answer) {
            ends.push(record.board.follow(answer).0.end());
            unfinished.push(score);
        }
    }
    for (score, rest) in unfinished.into_iter().zip(oracle.solve_batch(&ends)?) {
        score.remaining = rest.map(|rest| rest.len() as u32);
    }
    Ok(())
}

impl StoredAnswer {
    fn answer_or_unreadable(&self) -> Answer {
        self.answer.clone().unwrap_or(Answer::Unreadable(String::new()))
    }

    /// Whether `distance` could be the board's: at least the Manhattan distance, and of the same
    /// parity. A distance to another goal seldom is.
    fn could_be_at(&self, distance: i64, puzzle: &Puzzle, manhattan: &Manhattan) -> bool {
        if !puzzle.is_solvable(&self.board) {
            return distance < 0;
        }
        let lower_bound = manhattan.estimate(&self.board) as i64;
        (lower_bound..=u32::MAX.into()).contains(&distance) && (distance - lower_bound) % 2 == 0
    }

    fn is_empty(&self) -> bool {
        match &self.answer {
            None => true,
            Some(Answer::Tiles(tiles)) => tiles.is_empty(),
            Some(Answer::Steps(steps)) => steps.is_empty(),
            Some(_) => false,
        }
    }
}

impl Score {
    /// The score of a record that could not be read.
    pub const BAD_RECORD: Self = Self::only(Worth::BadRecord);

    const fn only(verdict: Worth) -> Self {
        Self {
            verdict,
            length: None,
            optimum: None,
            is_given: false,
            first_bad_move: None,
            remaining: None,
        }
    }

    fn given(verdict: Worth, optimum: i64) -> Self {
        Self { optimum: optimum.try_into().ok(), is_given: true, ..Self::only(verdict) }
    }

    fn of(Judgement { verdict, length, optimum }: &Judgement) -> Self {
        let first_bad_move = match *verdict {
            Verdict::IllegalMove { number, .. } => Some(number),
            Verdict::TooLong { first_wasted, .. } => Some(first_wasted),
            _ => None,
        };
        Self { length: *length, optimum: *optimum, first_bad_move, ..Self::only(verdict.worth()) }
    }
}
