//! The network in floating point, with the gradient of its loss.

use std::array::from_fn;

use super::pairs::Pair;
use super::symmetry::Inputs;
use crate::engine::beam::network::handcrafted::{MEASURE_SCALE, TERMS};
use crate::engine::beam::network::stencil::{INPUTS, Kind};
use crate::engine::beam::network::{
    ACTIVATION_SCALE, CHANNEL_PAIRS, CHANNELS, COST_SCALE, EMBEDDING_WEIGHTS, Network, OUTPUT_SCALE,
};
use crate::puzzle::random::Rng;

/// The integer that stands for 1 in a [`Network`]'s embeddings.
const EMBEDDING_SCALE: f32 = ACTIVATION_SCALE as f32;
/// The integer that stands for 1 in a term's weight, chosen so that a weight times a measure is in
/// [`COST_SCALE`] too.
const TERM_SCALE: f32 = (COST_SCALE / MEASURE_SCALE) as f32;

/// For each input, the greatest magnitude of a quantised weight in its embeddings. The limits add
/// up to `i8::MAX`, so no accumulator can overflow. The centre and the position have the most use
/// for large weights.
const EMBEDDING_LIMITS: [i8; INPUTS] = [22, 12, 12, 12, 12, 10, 10, 10, 10, 17];

const _: () = {
    let mut total = 0;
    let mut input = 0;
    while input < INPUTS {
        total += EMBEDDING_LIMITS[input] as i32;
        input += 1;
    }
    assert!(total <= i8::MAX as i32);
};

/// Weights of the handcrafted terms that already solve most boards, so that the first games teach
/// something.
const INITIAL_TERM_WEIGHTS: [f32; TERMS] = [0.2, 0.4, 0.4, 1.6, 0.2, 0.1, 2.0, 0.2, -1.0];
/// The range of the random first embeddings. It leans above zero, so that every channel is active.
const INITIAL_EMBEDDING_RANGE: (f32, f32) = (-0.07, 0.13);
/// The number of values in that range that are drawn from.
const INITIAL_EMBEDDING_VALUES: usize = 1 << 16;
/// The first output weights alternate, so half of the channels begin as costs, and half as gains.
const INITIAL_OUTPUT_WEIGHTS: [f32; 2] = [0.3, -0.3];

/// A number for each channel: an embedding, an accumulator, or the gradient of one.
pub(super) type Channels = [f32; CHANNELS];

/// The weights of a [`Network`], unquantised. A gradient has the same form.
#[derive(Clone)]
pub(super) struct Model {
    embeddings: Vec<f32>,
    output_weights: Vec<f32>,
    term_weights: Vec<f32>,
}

impl Model {
    pub(super) fn zero() -> Self {
        Self {
            embeddings: vec![0.0; EMBEDDING_WEIGHTS],
            output_weights: vec![0.0; CHANNEL_PAIRS],
            term_weights: vec![0.0; TERMS],
        }
    }

    pub(super) fn untrained(random: &mut Rng) -> Self {
        let (low, high) = INITIAL_EMBEDDING_RANGE;
        let step = (high - low) / INITIAL_EMBEDDING_VALUES as f32;
        let embedding = |_| low + step * random.below(INITIAL_EMBEDDING_VALUES) as f32;
        Self {
            embeddings: (0..EMBEDDING_WEIGHTS).map(embedding).collect(),
            output_weights: INITIAL_OUTPUT_WEIGHTS.repeat(CHANNEL_PAIRS / 2),
            term_weights: INITIAL_TERM_WEIGHTS.to_vec(),
        }
    }

    /// The embeddings, the output weights and the term weights.
    #[inline(always)]
    pub(super) fn tensors(&mut self) -> [&mut [f32]; 3] {
        [&mut self.embeddings, &mut self.output_weights, &mut self.term_weights]
    }

    /// Keeps the embeddings and the output weights within what their quantised form allows.
    #[inline(always)]
    pub(super) fn clip(&mut self) {
        let embeddings = self.embeddings.as_chunks_mut::<CHANNELS>().0;
        for (embedding, &limit) in embeddings.iter_mut().zip(EMBEDDING_LIMITS.iter().cycle()) {
            clip(embedding, f32::from(limit) / EMBEDDING_SCALE);
        }
        clip(&mut self.output_weights, f32::from(i8::MAX) / OUTPUT_SCALE as f32);
    }

    pub(super) fn quantized(&self, kind: Kind) -> Network {
        let bytes = |weights: &[f32], scale: f32| -> Vec<i8> {
            weights.iter().map(|weight| (weight * scale).round() as i8).collect()
        };
        let term_weight = |weight: &f32| (weight * TERM_SCALE).round() as i32;
        Network {
            kind,
            embeddings: bytes(&self.embeddings, EMBEDDING_SCALE),
            output_weights: bytes(&self.output_weights, OUTPUT_SCALE as f32),
            term_weights: self.term_weights.iter().map(term_weight).collect(),
        }
    }

    /// Adds the gradient of a pair's loss to `gradient`. The loss is `ln(1 + exp(excess))`, where
    /// `excess`, which this returns, is the winner's cost minus the loser's. `activations` is
    /// scratch space.
    #[inline(always)]
    pub(super) fn add_gradient(
        &self,
        pair: &Pair,
        gradient: &mut Self,
        activations: &mut Vec<Channels>,
    ) -> f32 {
        let output_weights: Channels = from_fn(|channel| self.output_weights[channel / 2]);
        // The winner's windows and the loser's alternate.
        let signs = [1.0_f32, -1.0].into_iter().cycle();
        let windows = pair.windows.as_flattened().iter().zip(signs);
        let measures = pair.measures.map(|measure| measure as f32 / MEASURE_SCALE as f32);

        // The forward pass.
        let mut squares: Channels = [0.0; CHANNELS];
        activations.clear();
        for (inputs, sign) in windows.clone() {
            let active = self.activation(inputs);
            for (square, active) in squares.iter_mut().zip(&active) {
                *square += sign * active * active;
            }
            activations.push(active);
        }
        let squares: [f32; CHANNEL_PAIRS] = from_fn(|at| squares[2 * at] + squares[2 * at + 1]);
        let excess = dot(&self.term_weights, &measures) + dot(&self.output_weights, &squares);

        // The backward pass. `slope` is the derivative of the loss by `excess`.
        let slope = 1.0 / (1.0 + (-excess).exp());
        add_scaled(&mut gradient.term_weights, &measures, slope);
        add_scaled(&mut gradient.output_weights, &squares, slope);
        let embeddings = gradient.embeddings.as_chunks_mut::<CHANNELS>().0;
        for ((inputs, sign), accumulator_gradient) in windows.zip(activations) {
            for (active, weight) in accumulator_gradient.iter_mut().zip(&output_weights) {
                // A clamped channel has no gradient.
                let unclamped = if *active < 1.0 { *active } else { 0.0 };
                *active = 2.0 * sign * slope * weight * unclamped;
            }
            let accumulator_gradient = *accumulator_gradient;
            for (input, &feature) in inputs.iter().enumerate() {
                add_scaled(
                    &mut embeddings[usize::from(feature) * INPUTS + input],
                    &accumulator_gradient,
                    1.0,
                );
            }
        }
        excess
    }

    /// A window's accumulator, clamped to `0..=1`.
    #[inline(always)]
    fn activation(&self, inputs: &Inputs) -> Channels {
        let embeddings = self.embeddings.as_chunks::<CHANNELS>().0;
        let mut sums: Channels = [0.0; CHANNELS];
        for (input, &feature) in inputs.iter().enumerate() {
            add_scaled(&mut sums, &embeddings[usize::from(feature) * INPUTS + input], 1.0);
        }
        for sum in &mut sums {
            *sum = sum.clamp(0.0, 1.0);
        }
        sums
    }
}

impl From<&Network> for Model {
    fn from(network: &Network) -> Self {
        let floats = |weights: &[i8], scale: f32| -> Vec<f32> {
            weights.iter().map(|&weight| f32::from(weight) / scale).collect()
        };
        let term_weight = |&weight: &i32| weight as f32 / TERM_SCALE;
        let mut model = Self {
            embeddings: floats(&network.embeddings, EMBEDDING_SCALE),
            output_weights: floats(&network.output_weights, OUTPUT_SCALE as f32),
            term_weights: network.term_weights.iter().map(term_weight).collect(),
        };
        model.clip();
        model
    }
}

#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

#[inline(always)]
fn clip(weights: &mut [f32], limit: f32) {
    for weight in weights {
        *weight = weight.clamp(-limit, limit);
    }
}
