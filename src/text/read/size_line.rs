//! A line that gives the size of the boards: `3`, `2 3` or `3x2`.

use super::piece::{Kind, Piece};
use super::words::words;
use crate::puzzle::Shape;

/// The first such line. It may stand again before any board.
#[derive(Clone, Copy, Debug)]
pub(super) struct SizeLine {
    pub(super) shape: Shape,
    words: usize,
}

impl SizeLine {
    pub(super) fn new(shape: Shape, piece: &Piece) -> Self {
        Self { shape, words: words(&piece.text).count() }
    }

    /// The box that a later line names in the same way, with this one preferred where the sides may
    /// be in either order. Zeros, which end a contest's input, name this one too.
    pub(super) fn named_by(self, piece: &Piece) -> Option<Shape> {
        if words(&piece.text).count() != self.words {
            return None;
        }
        let named = boxes(piece);
        let is_end = piece.label.is_empty() && words(&piece.text).all(|word| word.text == "0");
        if is_end || named.contains(&self.shape) {
            Some(self.shape)
        } else {
            named.first().copied()
        }
    }
}

/// The boxes that a line may name. Two numbers are more often the rows and then the columns.
pub(super) fn boxes(piece: &Piece) -> Vec<Shape> {
    let all: Vec<&str> = words(&piece.text).map(|word| word.text).take(3).collect();
    let names = match all[..] {
        _ if piece.kind != Kind::Line || !piece.label.is_empty() => Vec::new(),
        [side] if side.parse::<u8>().is_ok() => vec![format!("{side}x{side}")],
        [name] => vec![name.to_owned()],
        [a, b] => vec![format!("{b}x{a}"), format!("{a}x{b}")],
        _ => Vec::new(),
    };
    names.iter().filter_map(|name| name.parse().ok()).collect()
}
