//! Moves as numbers, the way that a learned policy names them.

use super::{MAX_CELLS, MAX_DEGREE, Shape};

/// Each action's name, with the axis along which the blank moves and whether it goes forwards.
const DIRECTIONS: [(&str, usize, bool); MAX_DEGREE] = [
    ("up", 1, false),
    ("down", 1, true),
    ("left", 0, false),
    ("right", 0, true),
    ("previous layer", 2, false),
    ("next layer", 2, true),
];

/// The actions of one shape. An *action* is the direction in which the blank moves, as a number:
/// 0 is up, 1 down, 2 left and 3 right. With layers, 4 is to the previous layer and 5 to the next.
///
/// ```
/// use slidebase::puzzle::Actions;
///
/// let actions = Actions::new("3x3".parse()?);
/// assert_eq!(actions.names().collect::<Vec<&str>>(), ["up", "down", "left", "right"]);
/// assert_eq!(actions.targets(8), [Some(5), None, Some(7), None]);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Actions {
    count: usize,
    /// Indexed by the blank's cell, and then by the action.
    targets: [[Option<u8>; MAX_DEGREE]; MAX_CELLS],
}

impl Actions {
    /// The four actions of a flat shape, or the six of one with layers.
    pub fn new(shape: Shape) -> Self {
        let mut targets = [[None; MAX_DEGREE]; MAX_CELLS];
        for (cell, targets) in targets.iter_mut().enumerate().take(shape.cells()) {
            let beside = DIRECTIONS.map(|(_, axis, forwards)| shape.beside(cell, axis, forwards));
            *targets = beside.map(|target| target.map(|cell| cell as u8));
        }
        Self { count: if shape.depth() > 1 { 6 } else { 4 }, targets }
    }

    /// Each action's name, in the order of their numbers.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'static str> + use<> {
        DIRECTIONS[..self.count].iter().map(|&(name, ..)| name)
    }

    /// For each action, the cell to which it takes the blank from the cell `blank`. That is `None`
    /// if the action is illegal there.
    #[inline]
    pub fn targets(&self, blank: usize) -> &[Option<u8>] {
        &self.targets.get(blank).unwrap_or(&[None; MAX_DEGREE])[..self.count]
    }
}
