//! What a sample does when it asks for more boards than there are.

use std::fmt;

/// A lack of boards for a [`Sample`](crate::Sample). It displays as a note for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortage {
    /// The sample has its full count, and repeats the boards once all are drawn.
    Repeats,
    /// These distances, in rising order, give fewer boards than the others: each of theirs once.
    AtDistances(Vec<u32>),
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::AtDistances(distances) = self else {
            return f.write_str(
                "there are too few such boards, so the sample repeats them once all are drawn",
            );
        };
        let span = |run: &[u32]| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        };
        let spans: Vec<String> = distances.chunk_by(|a, b| a + 1 == *b).map(span).collect();
        write!(
            f,
            "there are too few boards at distance {}, so the sample has each of those once",
            spans.join(" and ")
        )
    }
}
