//! Parts of a pass as text, for another process to search, and its findings on the way back.

use serde_json::{Value, json};

use super::guide::Guide;
use super::solver::Solver;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Puzzle, Solution};
use crate::search::{Finding, Part};

/// Changes whenever the same [`Part`] would cover other boards.
pub(super) const CUT: u64 = 1;

pub(super) struct Task {
    pub(super) board: Board,
    pub(super) goal: Board,
    pub(super) has_databases: bool,
    pub(super) backwards: bool,
    pub(super) part: Part,
    pub(super) indices: Vec<u32>,
}

impl Task {
    pub(super) fn to_text(&self) -> String {
        let Self { board, goal, has_databases, backwards, part, indices } = self;
        let boards = [board, goal].map(|board| format!("{board:#}"));
        json!([
            CUT,
            boards,
            has_databases,
            backwards,
            [part.bound, part.count],
            part.expected,
            indices
        ])
        .to_string()
    }

    fn from_text(text: &str) -> Option<Self> {
        type Fields = (u64, [String; 2], bool, bool, [u32; 2], u64, Vec<u32>);
        let (cut, [board, goal], has_databases, backwards, [bound, count], expected, indices): Fields = serde_json::from_str(text).ok()?;
        let (board, goal) = (board.parse().ok()?, goal.parse().ok()?);
        let part = Part { bound, expected, index: 0, count, most_nodes: u64::MAX };
        let is_sound = cut == CUT
            && Puzzle::with_goal(goal).is_solvable(&board)
            && count <= 1 << 16
            && indices.iter().all(|&index| index < count);
        is_sound.then_some(Self { board, goal, has_databases, backwards, part, indices })
    }

    /// The board that its passes start from, and the one that they look for.
    fn ends(&self) -> (&Board, &Board) {
        if self.backwards { (&self.goal, &self.board) } else { (&self.board, &self.goal) }
    }

    /// The findings in a result, which must be this task's, and whole up to its first answer.
    pub(super) fn findings(&self, result: &str) -> Result<Vec<(u32, Finding)>> {
        let (task, nodes, path): (String, Vec<u64>, Option<Vec<u8>>) =
            serde_json::from_str(result).map_err(|_| Error::BadTask)?;
        let (start, end) = self.ends();
        let is_whole = match &path {
            Some(path) => {
                path.len() == self.part.bound as usize
                    && Solution::between(start, path, end).is_some()
                    && (1..=self.indices.len()).contains(&nodes.len())
            }
            None => nodes.len() == self.indices.len(),
        };
        if task != self.to_text() || !is_whole {
            return Err(Error::BadTask);
        }
        let finding = |(place, &count): (usize, &u64)| {
            (
                self.indices[place],
                Finding {
                    path: path.clone().filter(|_| place + 1 == nodes.len()),
                    is_whole: true,
                    nodes: count,
                },
            )
        };
        Ok(nodes.iter().enumerate().map(finding).collect())
    }
}

impl Solver {
    /// Does a task that a solver [with an executor](Self::with_executor) has handed out, with this
    /// solver's own files, and returns its result.
    ///
    /// # Errors
    /// [`Error::BadTask`], or as [`Oracle::solve`](crate::Oracle::solve).
    pub fn perform(&self, task: &str) -> Result<String> {
        let parsed = Task::from_text(task).ok_or(Error::BadTask)?;
        let solver = self.for_puzzle(&Puzzle::with_goal(parsed.goal));
        let mut guide = if parsed.has_databases {
            Guide::Patterns(solver.patterns()?.into())
        } else {
            Guide::lines(&solver.puzzle)
        };
        if parsed.backwards {
            guide = solver.guide_towards(&guide, &parsed.board)?;
        }
        let (watch, mut nodes, mut path) = (self.options.watch(), Vec::new(), Value::Null);
        for &index in &parsed.indices {
            let finding =
                guide.search(parsed.ends().0, Part { index, ..parsed.part }, &mut || {
                    watch.poll().map(|()| true)
                })?;
            finding.is_whole.then(|| nodes.push(finding.nodes)).ok_or(Error::BadTask)?;
            if let Some(found) = finding.path {
                path = found.into();
                break;
            }
        }
        Ok(json!([task, nodes, path]).to_string())
    }
}
