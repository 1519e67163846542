//! The learned cost by which a beam orders the boards of a level. The cost is not a bound or a
//! distance: only the order means anything.
//!
//! The network is small, quantised, and updated incrementally, in the manner of NNUE (Nasu, 2018,
//! "Efficiently Updatable Neural-Network-based Evaluation Function for computer Shogi"). It is
//! convolutional: the same weights apply to every *window*, which is a small group of cells around
//! a centre. A window's *inputs* are those cells and the window's own position. Each input has one
//! *feature*, which selects an *embedding* of [`CHANNELS`] bytes.
//!
//! ```text
//! accumulator(window) = Σ over inputs:  embedding[feature][input]
//!
//! cost = Σ over windows:            output weights · clamp(accumulator(window), 0, 1)²
//!      + Σ over handcrafted terms:  term weight · measure
//! ```
//!
//! All of this is in integers, so every machine agrees. Each constant whose name ends in `_SCALE`
//! is the integer that stands for 1.
//!
//! | File | Job |
//! |---|---|
//! | `frame` | The shape and the goal, in the network's coordinates |
//! | `stencil` | The cells of a window, and the features |
//! | `windows` | The change that a move makes to the windows' cost |
//! | `kernel` | The vector operations on accumulators |
//! | `handcrafted`, `cuts` | The measures of the handcrafted terms |

pub(crate) mod cuts;
pub(crate) mod frame;
pub(crate) mod handcrafted;
pub(super) mod kernel;
pub(crate) mod stencil;
pub(crate) mod windows;

use crate::puzzle::Shape;
use handcrafted::{TERMS, TILE_TERMS};
use stencil::{FEATURES, INPUTS, Kind};

/// The length of an embedding, and so of an accumulator.
pub(crate) const CHANNELS: usize = 64;
/// The number of output weights. Two adjacent channels share one, since a single instruction
/// squares both and adds them.
pub(crate) const CHANNEL_PAIRS: usize = CHANNELS / 2;
/// The integer that stands for 1 in an embedding or an accumulator, and so the top of the clamp.
pub(crate) const ACTIVATION_SCALE: i8 = 28;
/// The integer that stands for 1 in an output weight.
pub(crate) const OUTPUT_SCALE: i32 = 32;
/// The integer that stands for 1 in a cost: a squared activation times an output weight. Training
/// makes a difference of 1 mean that one board is *e* times as likely as another to be the better.
pub(crate) const COST_SCALE: i32 = (ACTIVATION_SCALE as i32).pow(2) * OUTPUT_SCALE;

/// The number of weights in all embeddings together.
pub(crate) const EMBEDDING_WEIGHTS: usize = FEATURES * INPUTS * CHANNELS;

/// A stored network: the fields of [`Network`] in their order, little-endian.
type File = [u8; size_of::<Kind>() + EMBEDDING_WEIGHTS + CHANNEL_PAIRS + size_of::<i32>() * TERMS];

// `trainer/README.md` has the command that makes each file.
static SMALL: File = *include_bytes!("../../../../data/networks/small.network");
static LARGE: File = *include_bytes!("../../../../data/networks/large.network");
static THIN: File = *include_bytes!("../../../../data/networks/thin.network");
static LAYERED: File = *include_bytes!("../../../../data/networks/layered.network");

/// The most cells of a shape that gets the network `SMALL`.
const MAX_SMALL_CELLS: usize = 36;
/// The least ratio of length to width at which a flat shape gets the network `THIN`.
const MIN_THIN_RATIO: f64 = 2.5;

/// The quantised weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Network {
    /// Whether the network is for flat shapes or for layered ones, whose features differ.
    pub(crate) kind: Kind,
    /// Indexed by feature, then by input, and then by channel.
    pub(crate) embeddings: Vec<i8>,
    /// One weight for each pair of channels.
    pub(crate) output_weights: Vec<i8>,
    /// One weight for each handcrafted term.
    pub(crate) term_weights: Vec<i32>,
}

impl Network {
    /// The network that was trained on shapes like this one.
    pub(crate) fn for_shape(shape: Shape) -> Self {
        let long = shape.width().max(shape.height());
        let short = shape.width().min(shape.height());
        Self::from_file(if shape.depth() > 1 {
            &LAYERED
        } else if long as f64 >= MIN_THIN_RATIO * short as f64 {
            &THIN
        } else if shape.cells() <= MAX_SMALL_CELLS {
            &SMALL
        } else {
            &LARGE
        })
    }

    pub(crate) fn from_file(file: &File) -> Self {
        let (kind, rest) = file.split_at(size_of::<Kind>());
        let (embeddings, rest) = rest.split_at(EMBEDDING_WEIGHTS);
        let (output_weights, term_weights) = rest.split_at(CHANNEL_PAIRS);
        Self {
            kind: bytemuck::pod_read_unaligned(kind),
            embeddings: bytemuck::cast_slice(embeddings).to_vec(),
            output_weights: bytemuck::cast_slice(output_weights).to_vec(),
            term_weights: term_weights
                .as_chunks()
                .0
                .iter()
                .map(|&word| i32::from_le_bytes(word))
                .collect(),
        }
    }

    #[cfg(any(test, feature = "training"))]
    pub(crate) fn to_file(&self) -> Vec<u8> {
        let mut file = self.kind.to_vec();
        file.extend_from_slice(bytemuck::cast_slice(&self.embeddings));
        file.extend_from_slice(bytemuck::cast_slice(&self.output_weights));
        file.extend(self.term_weights.iter().flat_map(|weight| weight.to_le_bytes()));
        file
    }

    pub(super) fn embedding(&self, feature: u8, input: usize) -> [i8; CHANNELS] {
        self.embeddings.as_chunks().0[usize::from(feature) * INPUTS + input]
    }

    /// The weighted sum of one tile's [measures](handcrafted::Handcrafted::tile_measures).
    pub(super) fn tile_cost(&self, measures: [i32; TILE_TERMS]) -> i32 {
        let terms = measures.into_iter().zip(&self.term_weights);
        terms.map(|(measure, &weight)| measure.saturating_mul(weight)).fold(0, i32::saturating_add)
    }
}
