//! What the page asks of its worker, and what the worker reports.

use serde::{Deserialize, Serialize};
use slidebase::verify::{Detour, ReviewedMove};
use slidebase::{Puzzle, Sample};
use tsify::Tsify;

use crate::numbers;

/// One search on a puzzle.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// Looks for answers to the board that the moves `at` lead to from `start`.
    Solve { start: Vec<u8>, at: Vec<u8>, depth: Depth },
    /// Looks for the flaws of some legal moves.
    Review { start: Vec<u8>, moves: Vec<u8> },
    /// Draws a board.
    Shuffle { level: Level, seed: u32 },
}

/// How far a search for answers goes.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Depth {
    /// A search short enough to keep up with a player.
    Hint,
    /// To a proof, or as near to one as a phone allows.
    Full,
}

/// How far from its goal a new board is.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    Easy,
    Medium,
    /// Any solvable board.
    Hard,
    /// At exactly this distance.
    Exact(u32),
}

impl Level {
    const MAX_EASY: u32 = 10;
    const MAX_MEDIUM: u32 = 30;

    pub(crate) fn sample(self, puzzle: &Puzzle) -> Sample {
        // The smallest puzzles have no boards that are far away.
        let cells = puzzle.shape().cells() as u32;
        let distance = match self {
            Self::Easy => (cells - 1).min(Self::MAX_EASY),
            Self::Medium => (cells * 3 / 2).min(Self::MAX_MEDIUM),
            Self::Hard => return Sample::new(1).excluding([*puzzle.goal()]),
            Self::Exact(distance) => distance,
        };
        Sample::new(1).distances(distance..=distance)
    }
}

/// Something that a search has found.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Report {
    /// An answer, and a lower bound on the length of any answer. In a review they are for the
    /// start.
    Bounds {
        lower: u32,
        moves: Vec<u8>,
    },
    /// The stretches of a game that could be shorter.
    Flaws {
        flaws: Vec<Flaw>,
    },
    Shuffled {
        start: Vec<u8>,
    },
    /// No board can be drawn so far from the goal.
    TooFar {
        /// The greatest distance that can be asked for, if it is known.
        most: Option<u32>,
    },
}

/// The moves from `place`, which counts from 0, up to `end`.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Flaw {
    place: usize,
    end: usize,
    /// Whether it is a detour, and not one move that led away from the goal.
    is_detour: bool,
    /// A shorter way in place of a detour, or else a move that would have led nearer.
    better: Vec<u8>,
}

impl Flaw {
    pub(crate) fn detours(detours: &[Detour]) -> Vec<Self> {
        let flaws = detours.iter().map(|detour| Self {
            place: detour.first - 1,
            end: detour.last,
            is_detour: true,
            better: numbers(detour.shorter.moves()),
        });
        flaws.collect()
    }

    pub(crate) fn wasted_moves(turns: &[ReviewedMove]) -> Vec<Self> {
        let wasted = turns.iter().enumerate().filter(|(_, turn)| turn.is_wasted);
        let flaws = wasted.map(|(place, turn)| Self {
            place,
            end: place + 1,
            is_detour: false,
            better: numbers(turn.better),
        });
        flaws.collect()
    }
}
