//! Many boards at once, of which some may run out of time.

use slidebase::{Error, Options, Oracle, Solution};

use crate::convert;

/// Gives `take` each board's answer in order, or `Err` for one that timed out.
pub fn solve(
    oracle: &dyn Oracle,
    numbers: &[u8],
    options: &Options,
    mut take: impl FnMut(Result<Option<&Solution>, ()>) -> slidebase::Result<()> + Send,
) -> slidebase::Result<()> {
    let shape = oracle.puzzle().shape();
    let solve = |part: &[u8]| oracle.solve_batch(&convert::boards(shape, part)?);
    // Only a search can time out, and each of its batches is one board.
    options.map_in_order(numbers.chunks(shape.cells() * oracle.batch_size()), solve, |solved| {
        match solved {
            Err(Error::TimedOut { .. }) => take(Err(())),
            solved => solved?.iter().try_for_each(|answer| take(Ok(answer.as_ref()))),
        }
    })
}
