//! Refusing every short sequence of moves that has the effect of an earlier one (Taylor and Korf,
//! 1993). Earlier means shorter, or first in the move order, so the first shortest answer survives.

use rustc_hash::FxHashSet;

use super::PATTERN_CELLS;
use crate::puzzle::{MAX_DEGREE, MAX_WAYS, Neighbours};

/// Where a move leads that is refused, or that the blank does not have.
const REFUSED: u32 = u32::MAX;

/// A move that is allowed: from the top, the state after it, its way, and the blank's new cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Step(u32);

impl Step {
    pub(super) const REFUSED: Self = Self(REFUSED);

    fn new(state: u32, way: usize, cell: usize) -> Self {
        Self(state << 8 | (way << 5 | cell) as u32)
    }

    #[inline(always)]
    pub(super) fn state(self) -> u32 {
        self.0 >> 8
    }

    /// Which of its neighbours the blank goes to.
    #[inline(always)]
    pub(super) fn way(self) -> usize {
        self.0 as usize >> 5 & 7
    }

    #[inline(always)]
    pub(super) fn cell(self) -> u8 {
        self.0 as u8 & 31
    }
}

/// The state before any move is the blank's cell.
pub(super) struct Automaton {
    /// For each state, its steps with the last in the move order first, and then refusals to fill
    /// the room for [`ways`].
    pub(super) steps: Vec<Step>,
}

/// A sequence that is the first with its effect.
struct Sequence {
    /// The sequence without its last move, and that without its first. An empty one is its own.
    prefix: u32,
    suffix: u32,
    /// The sequences one move longer. Those of the longest length are never looked at.
    longer: [u32; MAX_WAYS],
    blank: u8,
    /// Whether it begins one that is refused and has no refused part. Only those need a state.
    matters: bool,
}

/// Where a sequence takes the blank, and which cell's tile it brings to each cell, five bits each.
#[derive(Clone, Copy)]
struct Effect {
    start: u8,
    blank: u8,
    tiles: u128,
}

impl Effect {
    fn then(self, cell: usize) -> Self {
        let (from, to) = (5 * cell, 5 * self.blank);
        let difference = (self.tiles >> from ^ self.tiles >> to) & 31;
        Self {
            blank: cell as u8,
            tiles: self.tiles ^ difference << from ^ difference << to,
            ..self
        }
    }
}

impl Automaton {
    /// Covers ever longer sequences until there are `size`, and always the undoing of a move.
    pub(super) fn new(cells: usize, neighbours: &Neighbours, size: usize) -> Self {
        let sequences = first_sequences(cells, neighbours, size);
        // A sequence that does not matter is in the state of its longest suffix that does.
        let (mut states, mut count) = (Vec::<u32>::with_capacity(sequences.len()), 0);
        for sequence in &sequences {
            states.push(if sequence.matters { count } else { states[sequence.suffix as usize] });
            count += u32::from(sequence.matters);
        }
        let step = |(way, &longer): (usize, &u32)| {
            let cell = sequences.get(longer as usize)?.blank;
            Some(Step::new(states[longer as usize], way, cell.into()))
        };
        let (kept, ways) = (sequences.iter().filter(|sequence| sequence.matters), ways(neighbours));
        let steps = kept.flat_map(|sequence| {
            let allowed = sequence.longer.iter().enumerate().rev().filter_map(step);
            allowed.chain([Step::REFUSED; MAX_WAYS]).take(ways)
        });
        Self { steps: steps.collect() }
    }
}

/// The room that a state has for moves.
pub(super) fn ways(neighbours: &Neighbours) -> usize {
    if (0..PATTERN_CELLS).any(|cell| neighbours.of(cell).len() > MAX_DEGREE) {
        MAX_WAYS
    } else {
        MAX_DEGREE
    }
}

/// A breadth-first search from every cell of the blank at once.
fn first_sequences(cells: usize, neighbours: &Neighbours, size: usize) -> Vec<Sequence> {
    let sorted: u128 = (0..cells).map(|cell| (cell as u128) << (5 * cell)).sum();
    let leaf = |prefix, suffix, blank, matters| Sequence {
        prefix,
        suffix,
        longer: [REFUSED; MAX_WAYS],
        blank,
        matters,
    };
    let mut sequences: Vec<Sequence> =
        (0..cells as u32).map(|cell| leaf(cell, cell, cell as u8, true)).collect();
    let mut level: Vec<Effect> =
        (0..cells as u8).map(|cell| Effect { start: cell, blank: cell, tiles: sorted }).collect();
    let mut seen: Vec<FxHashSet<u128>> = vec![FxHashSet::from_iter([sorted]); cells];
    let mut length = 0;
    while length < 2 || sequences.len() < size {
        for (number, effect) in (sequences.len() - level.len()..).zip(std::mem::take(&mut level)) {
            for (way, cell) in neighbours.of(effect.blank.into()).enumerate() {
                let shorter = &sequences[sequences[number].suffix as usize];
                let suffix = if length == 0 { cell as u32 } else { shorter.longer[way] };
                let effect = effect.then(cell);
                if suffix == REFUSED {
                    continue;
                } else if seen[usize::from(effect.start)].insert(effect.tiles) {
                    sequences[number].longer[way] = sequences.len() as u32;
                    sequences.push(leaf(number as u32, suffix, effect.blank, false));
                    level.push(effect);
                } else {
                    let mut begins = number;
                    while !std::mem::replace(&mut sequences[begins].matters, true) {
                        begins = sequences[begins].prefix as usize;
                    }
                }
            }
        }
        length += 1;
    }
    sequences
}
