//! The plain grade of an answer, and counts of answers by grade.

use std::ops::Index;

use strum::EnumCount;

/// The grade of an answer, without the details that a [`Verdict`](crate::Verdict) has.
///
/// Scores, audits and grades all count by worth. [`Verdict::worth`](crate::Verdict::worth) gives
/// that of a judged answer. `Empty` and the last three are for cases with no answer to judge.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, EnumCount, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Worth {
    /// A shortest answer, or a true claim that there is none.
    Optimal,
    /// An answer that passes, though it is not known to be the shortest.
    Accepted,
    /// An answer with more moves than are accepted, and no other fault.
    TooLong,
    /// An answer with a move that cannot be made.
    Illegal,
    /// Legal moves that do not reach the goal.
    Unfinished,
    /// A false claim about whether the board can be solved, or about the length.
    WrongClaim,
    /// Text that is no answer.
    Unreadable,
    /// A stored answer that is missing, or has no moves.
    Empty,
    /// A legal answer that may or may not be short enough, as the oracle ran out of time.
    Unproved,
    /// A stored answer that is not judged, as the distance given with it cannot be the board's.
    BadOptimum,
    /// A stored answer that is not judged, as its record has no board that can be read.
    BadRecord,
    /// No answer in an audit: the solver's run failed, or a failure kept the board from being sent.
    Failed,
}

impl Worth {
    /// The answers that pass.
    pub(crate) const RIGHT: &[Self] = &[Self::Optimal, Self::Accepted];
    /// The wrong answers that are not merely too long. Audits and grades give them one column.
    pub(crate) const INVALID: &[Self] =
        &[Self::Illegal, Self::Unfinished, Self::WrongClaim, Self::Unreadable];
}

/// The number of answers of each [`Worth`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts([u64; Worth::COUNT]);

impl Counts {
    pub(crate) fn add(&mut self, worth: Worth) {
        self.0[worth as usize] += 1;
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn sum(&self, worths: &[Worth]) -> u64 {
        worths.iter().map(|&worth| self[worth]).sum()
    }

    /// The judged answers that pass.
    pub(crate) fn right(&self) -> u64 {
        self.sum(Worth::RIGHT)
    }

    /// The judged answers that fail.
    pub(crate) fn wrong(&self) -> u64 {
        self[Worth::TooLong] + self.sum(Worth::INVALID)
    }
}

impl FromIterator<Worth> for Counts {
    fn from_iter<I: IntoIterator<Item = Worth>>(worths: I) -> Self {
        let mut counts = Self::default();
        worths.into_iter().for_each(|worth| counts.add(worth));
        counts
    }
}

impl Index<Worth> for Counts {
    type Output = u64;

    fn index(&self, worth: Worth) -> &u64 {
        &self.0[worth as usize]
    }
}
