//! The nodes of a beam's level, side by side in memory.

use super::network::cuts::Backlog;
use super::network::handcrafted::MisplacedCells;
use super::network::windows::ByteTable;

/// The totals of a node, which each move updates so that no child has to compute them afresh.
///
/// `hash`, `cost` and `conflicts` are relative to the beam's root, where they are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) misplaced: MisplacedCells,
    pub(super) hash: u64,
    /// The network's cost without the term for the blank's distance, which is measured afresh after
    /// each move.
    pub(crate) cost: i64,
    /// The extra cost of the node's children for [being like others](super::crowding).
    pub(super) crowding: i32,
    /// The pairs of tiles that are in linear conflict.
    pub(crate) conflicts: i16,
    pub(crate) manhattan: u16,
    /// The blank's cell.
    pub(crate) blank: u8,
    /// The blank's cell before the last move, so that no child undoes that move.
    pub(super) previous_blank: u8,
}

/// A board in a beam, borrowed from [`Nodes`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) summary: &'a Summary,
    /// For each cell, the home of its tile. The blank has
    /// [`NO_CELL`](super::network::frame::NO_CELL).
    pub(crate) homes: &'a [u8],
    /// The backlog at each [cut](super::network::cuts).
    pub(crate) backlogs: &'a [Backlog],
    /// The feature of each cell, and then that of the wall. The bytes after those belong to other
    /// nodes or to the padding, and are only there to save a bounds check.
    pub(crate) features: &'a ByteTable<u8>,
}

/// A [`Node`] that is being filled in.
pub(super) struct NodeMut<'a> {
    pub(super) summary: &'a mut Summary,
    pub(super) homes: &'a mut [u8],
    pub(super) backlogs: &'a mut [Backlog],
    pub(super) features: &'a mut [u8],
}

/// A list of nodes of one shape. A level consists of one or more such chunks.
#[derive(Clone)]
pub(crate) struct Nodes {
    /// The number of cells in the shape.
    cells: usize,
    /// The size of one node's backlogs.
    backlog_bytes: usize,
    summary: Vec<Summary>,
    /// Each node's homes, backlogs and features, in that order. Padding at the end lets the last
    /// node's features be read as a whole [`ByteTable`].
    bytes: Vec<u8>,
}

impl Nodes {
    pub(super) fn new(cells: usize, cuts: usize) -> Self {
        let backlog_bytes = cuts * size_of::<Backlog>();
        Self { cells, backlog_bytes, summary: Vec::new(), bytes: Vec::new() }
    }

    /// An empty list for the same shape.
    pub(super) fn emptied(&self) -> Self {
        Self { summary: Vec::new(), bytes: Vec::new(), ..*self }
    }

    pub(super) fn bytes_per_node(&self) -> usize {
        size_of::<Summary>() + self.stride()
    }

    /// One node's share of `bytes`. The extra byte is the wall's feature.
    #[inline(always)]
    fn stride(&self) -> usize {
        2 * self.cells + self.backlog_bytes + 1
    }

    pub(crate) fn len(&self) -> usize {
        self.summary.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Node<'_> {
        let (homes, rest) = self.bytes[index * self.stride()..].split_at(self.cells);
        let (backlogs, rest) = rest.split_at(self.backlog_bytes);
        let Some(features) = rest.first_chunk() else { unreachable!("`resize` adds the padding") };
        Node { summary: &self.summary[index], homes, backlogs: backlogs.as_chunks().0, features }
    }

    /// A list with a copy of the node at `index`, and no other.
    #[cfg(any(test, feature = "training"))]
    pub(crate) fn only(&self, index: usize) -> Self {
        let mut only = self.emptied();
        only.resize(1);
        only.copy(0, self, index);
        only
    }

    /// Sets the number of nodes. The caller must fill in any that are added.
    pub(super) fn resize(&mut self, len: usize) {
        self.summary.resize(len, Summary::default());
        let bytes = len * self.stride() + size_of::<ByteTable<u8>>();
        self.bytes.reserve_exact(bytes.saturating_sub(self.bytes.len()));
        self.bytes.resize(bytes, 0);
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, index: usize) -> NodeMut<'_> {
        let stride = self.stride();
        let (homes, rest) = self.bytes[index * stride..][..stride].split_at_mut(self.cells);
        let (backlogs, features) = rest.split_at_mut(self.backlog_bytes);
        let backlogs = backlogs.as_chunks_mut().0;
        NodeMut { summary: &mut self.summary[index], homes, backlogs, features }
    }

    #[inline(always)]
    pub(super) fn copy(&mut self, index: usize, source: &Self, source_index: usize) {
        let stride = self.stride();
        self.summary[index] = source.summary[source_index];
        self.bytes[index * stride..][..stride]
            .copy_from_slice(&source.bytes[source_index * stride..][..stride]);
    }
}
