//! Between a running proof and its checkpoint.

use super::proof::{Proof, Standing};
use crate::error::Result;
use crate::proof::checkpoint::Checkpoint;
use crate::proof::state::{Forecast, ProofState};
use crate::puzzle::Solution;

impl Proof<'_> {
    fn checkpoint(&self) -> Option<Checkpoint<'_>> {
        let path = self.solver.checkpoint.as_deref()?;
        Some(Checkpoint { path, board: self.board, goal: self.solver.puzzle.goal() })
    }

    pub(super) fn save(&self, standing: &Standing) -> Result<()> {
        let Some(checkpoint) = self.checkpoint().filter(|_| self.saves) else { return Ok(()) };
        let &Standing { start, passes: [before_last, last], expected, beam_work, .. } = standing;
        let guide = self.guide.kind();
        checkpoint.save(&ProofState {
            lower_bound: standing.lower,
            answer: standing.best.as_ref().map(|best| best.path().to_vec()),
            passes: standing.begun.clone(),
            forecast: Forecast { guide, start, before_last, last, expected, beam_work },
        })
    }

    pub(super) fn load(&self) -> Result<Option<Standing>> {
        let Some(checkpoint) = self.checkpoint() else { return Ok(None) };
        Ok(checkpoint.load()?.map(|ProofState { lower_bound, answer, passes, forecast }| {
            Standing {
                lower: lower_bound,
                best: answer.map(|path| Solution::new(*self.board, &path)),
                start: forecast.start,
                passes: [forecast.before_last, forecast.last],
                nodes: 0,
                expected: forecast.expected,
                beam_work: forecast.beam_work,
                begun: passes,
            }
        }))
    }
}
