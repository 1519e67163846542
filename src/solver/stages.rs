//! Searching for a user who is waiting: a first answer at once, and then better ones.

use super::{Bounds, Method, Oracle, Solver, Until};
use crate::error::Result;
use crate::puzzle::Board;

/// The effort of a first answer, which needs no databases and takes some milliseconds.
const FIRST_EFFORT: f64 = 0.0015;
/// The effort that still keeps up with a player.
const HINT_EFFORT: f64 = 0.035;
/// The effort of the main stage, per cell. More would take more memory than a phone has.
const MAX_EFFORT_PER_CELL: f64 = 0.1;
/// After the main stage, a proof is within reach only if the bounds are at most this far apart.
const PROVABLE_GAP: u32 = 6;

/// How far [`Solver::search_in_stages`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Only as far as keeps up with a player. No file is opened.
    Hint,
    /// To a proof, or as near to one as a phone allows.
    Full,
}

impl Solver {
    /// Searches with more and more effort, and gives `found` the bounds after each stage. An
    /// unsolvable board has none. The stages are separate searches, so keep the best of them.
    ///
    /// ```
    /// use slidebase::solver::Patience;
    /// use slidebase::{Puzzle, Solver};
    ///
    /// let solver = Solver::new(&Puzzle::new("3x3".parse()?));
    /// let mut last = None;
    /// solver.search_in_stages(&"4 1 8/7 3 6/0 5 2".parse()?, Patience::Full, |bounds| {
    ///     last = Some((bounds.lower(), bounds.upper()));
    /// })?;
    /// assert_eq!(last, Some((18, 18)));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Oracle::solve`]. A stage that is cancelled still gives its bounds first.
    pub fn search_in_stages(
        &self,
        board: &Board,
        patience: Patience,
        mut found: impl FnMut(&Bounds),
    ) -> Result<()> {
        let mut stage = |solver: &Self, until: Until<'_>| -> Result<Option<Bounds>> {
            let outcome = solver.search(board, until)?;
            outcome.clone().bounds().inspect(&mut found);
            outcome.bounds_unless_cancelled()
        };
        let beam = self.clone().with_method(Method::Beam);
        stage(&beam, Until::Effort(FIRST_EFFORT))?;
        if patience == Patience::Hint {
            return stage(&beam, Until::Effort(HINT_EFFORT)).map(drop);
        }
        let effort = MAX_EFFORT_PER_CELL * board.shape().cells() as f64;
        let Some(bounds) = stage(self, Until::Effort(effort))? else { return Ok(()) };
        if (1..=PROVABLE_GAP).contains(&(bounds.upper() - bounds.lower())) {
            let known = Some(bounds.answer());
            stage(self, Until::Enough { known, is_enough: &|_, _| false })?;
        }
        Ok(())
    }
}
