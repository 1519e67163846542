//! The proof of a board's distance by an upper and a lower bound, for puzzles above 16 cells.
//!
//! Beam searches find shorter and shorter answers, which lower the upper bound. Each iteration of
//! IDA* that finds no answer raises the lower bound by 2. When the bounds meet, the best answer is
//! proved the shortest. So if a beam has found a shortest answer, the last and longest iteration is
//! saved, and otherwise that iteration finds one. A proof that stops sooner still has an answer and
//! a lower bound.
//!
//! Every choice rests on counted *work* and never on time, so a board and an effort give the same
//! answer on any machine with enough memory. A work of 1 is one node of an iteration with linear
//! conflicts.
//!
//! IDA* is from Korf (1985), "Depth-First Iterative-Deepening: An Optimal Admissible Tree Search".
//!
//! | Files | Job |
//! |---|---|
//! | `running`, `heuristic` | A proof under way, and its heuristics |
//! | `schedule`, `steps` | Choose the next step, and take it |
//! | `widening` | Build more databases as the proof grows long |
//! | `iteration`, `units` | Cut an iteration into work units, and search them |
//! | `state`, `checkpoint`, `format_1` | Save a proof, and resume it |
//! | `task`, `executor` | Send work units to other machines |

mod checkpoint;
mod executor;
mod format_1;
mod heuristic;
mod iteration;
mod running;
mod schedule;
mod state;
mod steps;
mod task;
mod units;
mod widening;

pub use executor::Executor;

pub(crate) use executor::{Dispatch, perform};
pub(crate) use iteration::HeuristicKind;
pub(crate) use running::{Proof, ProofContext};
pub(crate) use state::ProofState;
pub(crate) use task::UnitsTask;
