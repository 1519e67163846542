//! Checking other people's answers, solvers and heuristics against the exact distances.
//!
//! Everything here gets its distances from an [`Oracle`](crate::Oracle), and none of it depends on
//! the engine behind that. An [`AnswerStyle`] reads a program's text as an
//! [`Answer`](crate::Answer). An [`Accept`] says how long an answer may be, and judges it: the
//! result is a [`Verdict`], which has the details of any fault. Each verdict has a [`Worth`], the
//! plain grade that reports count. A [`Problem`] has the style and the limit of an online judge.
//!
//! The rest builds on verdicts. [`review()`] follows one game move by move. [`Accept::score`] and
//! [`Scores`] judge stored answers in bulk. A [`SolverAudit`] chooses boards, runs a solver on them
//! and returns a [`SolverReport`], and [`Grades`] sets the reports of a class side by side. A
//! [`HeuristicAudit`] has no answers to judge, and compares estimates with the distances directly.

mod audit;
mod grade;
mod judge;
mod review;
mod score;

pub use audit::heuristic::{Estimate, EstimateRow, HeuristicAudit, HeuristicReport, UniformMeans};
pub use audit::solver::{
    Breakdown, Case, Convention, CounterExample, EndedRun, Examiner, Failure, Mistake, Reply, Run,
    SolverAudit, SolverReport, Stop, Transcript, charged_time,
};
pub use grade::Grades;
pub use judge::{Accept, AnswerStyle, Judgement, Problem, Ratios, TestFile, Verdict, Worth, judge};
pub use review::{Detour, Review, ReviewedMove, find_detours, review};
pub use score::{Score, Scores, StoredAnswer};
