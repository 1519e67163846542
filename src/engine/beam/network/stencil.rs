//! The cells that make up a window, and the features of its inputs. Both differ between flat shapes
//! and layered ones.

use crate::puzzle::Shape;

/// A vector from one cell to another, along a [frame](super::frame)'s axes.
pub(crate) type Offset = [i32; 3];

/// Every offset that is within `radius` of zero along each axis.
pub(crate) fn offsets_within(radius: Offset) -> impl Iterator<Item = Offset> {
    let along = move |axis: usize| -radius[axis]..=radius[axis];
    along(2).flat_map(move |z| along(1).flat_map(move |y| along(0).map(move |x| [x, y, z])))
}

/// The number of features. A tile's feature is its clipped offset from home, of which there are 81
/// in a flat shape and 125 in a layered one. [`BLANK`] and [`WALL`] follow those.
pub(crate) const FEATURES: usize = 127;
pub(crate) const BLANK: u8 = 125;
/// The feature of a cell outside the board.
pub(crate) const WALL: u8 = 126;

/// The most cells that a window has. A *slot* is one of those cells, and the first inputs are the
/// slots.
pub(crate) const SLOTS: usize = 9;
/// The index of the last input, whose feature is the window's offset from the blank's goal cell.
pub(crate) const POSITION: usize = SLOTS;
pub(crate) const INPUTS: usize = SLOTS + 1;

/// Every window that a move changes lies within this distance of the blank, along each axis.
pub(super) const UPDATE_RADIUS: i32 = 3;
/// The side of the cube of offsets within [`UPDATE_RADIUS`].
const UPDATE_SIDE: i32 = 2 * UPDATE_RADIUS + 1;
/// The number of offsets in that cube.
pub(super) const PACKED_OFFSETS: usize = UPDATE_SIDE.pow(3) as usize;

/// An offset within [`UPDATE_RADIUS`], as one number in balanced base [`UPDATE_SIDE`]. Packing is
/// linear, so packed offsets can be added and negated as they are.
pub(super) type PackedOffset = i32;

pub(super) const fn pack([x, y, z]: Offset) -> PackedOffset {
    x + UPDATE_SIDE * (y + UPDATE_SIDE * z)
}

/// The index of a packed offset in a table of all [`PACKED_OFFSETS`].
#[inline(always)]
pub(super) const fn table_index(offset: PackedOffset) -> usize {
    (offset + PACKED_OFFSETS as i32 / 2) as usize
}

/// The kind of shapes that a network is for, as the word that its file begins with.
pub(crate) type Kind = [u8; 8];

/// The form of a window.
pub(crate) struct Stencil {
    /// The kind of network that has such windows.
    #[cfg_attr(not(any(test, feature = "training")), expect(dead_code))]
    pub(crate) kind: Kind,
    /// The offset of each slot from the window's centre. The centre comes first, then its
    /// neighbours, and then any other cells.
    pub(crate) slots: &'static [Offset],
    /// The number of slots that are adjacent to the centre.
    pub(crate) neighbours: usize,
    /// The greatest offset along each axis that features tell apart.
    pub(crate) clip: Offset,
    /// The inverse of `slots`, indexed by [`table_index`].
    slot_at: [Option<u8>; PACKED_OFFSETS],
}

#[rustfmt::skip]
impl Stencil {
    /// Three cells by three.
    pub(crate) const FLAT: &Self = &Self::new(*b"flat    ", &[
        [0, 0, 0], [-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0],
        [-1, -1, 0], [1, -1, 0], [-1, 1, 0], [1, 1, 0],
    ], 4, [4, 4, 0]);

    /// A cell and its six neighbours.
    pub(crate) const LAYERED: &Self = &Self::new(*b"layered ", &[
        [0, 0, 0], [-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1],
    ], 6, [2, 2, 2]);
}

impl Stencil {
    const fn new(kind: Kind, slots: &'static [Offset], neighbours: usize, clip: Offset) -> Self {
        let mut slot_at = [None; PACKED_OFFSETS];
        let mut slot = 0;
        while slot < slots.len() {
            slot_at[table_index(pack(slots[slot]))] = Some(slot as u8);
            slot += 1;
        }
        Self { kind, slots, neighbours, clip, slot_at }
    }

    pub(crate) fn of(shape: Shape) -> &'static Self {
        if shape.depth() == 1 { Self::FLAT } else { Self::LAYERED }
    }

    #[inline(always)]
    pub(super) fn packed_offset(&self, slot: usize) -> PackedOffset {
        pack(self.slots[slot])
    }

    #[inline(always)]
    pub(super) fn slot_at(&self, offset: PackedOffset) -> Option<usize> {
        self.slot_at[table_index(offset)].map(usize::from)
    }

    /// The feature of an offset: its clipped coordinates, read as the digits of one number.
    pub(crate) fn feature(&self, offset: Offset) -> u8 {
        let digits = offset.into_iter().zip(self.clip);
        let number = digits.fold(0, |number, (delta, clip)| {
            number * (2 * clip + 1) + delta.clamp(-clip, clip) + clip
        });
        number as u8
    }
}

/// Calls `step` with each number below `count`, which is at most [`SLOTS`]. Unlike a `for` loop,
/// this is sure to be unrolled, so that every look-up in a constant stencil becomes a constant.
#[inline(always)]
pub(crate) fn unrolled(count: usize, mut step: impl FnMut(usize)) {
    macro_rules! steps {
        ($($number:literal)*) => { $(if $number < count { step($number) })* };
    }
    steps!(0 1 2 3 4 5 6 7 8);
}
