//! The optimiser: Adam (Kingma and Ba, 2015) with decoupled weight decay (Loshchilov and Hutter,
//! 2019), and a running mean of the weights.

use super::model::Model;
use super::pairs::Pair;
use crate::engine::table::bfs::ChosenKernel;

/// The pairs in one step. Which board wins is largely luck, so it takes many to see a trend.
const BATCH_SIZE: usize = 1024;
/// The weight decay of each of a model's [tensors](Model::tensors), as a multiple of the learning
/// rate.
const WEIGHT_DECAYS: [f32; 3] = [0.03, 0.01, 0.0];
/// The share of the momentum that each step replaces: the paper's 1 − β₁.
const MOMENTUM_UPDATE_RATE: f32 = 0.1;
/// The share of the variance that each step replaces: the paper's 1 − β₂.
const VARIANCE_UPDATE_RATE: f32 = 0.002;
/// The least share of the mean weights that each step replaces.
const MEAN_UPDATE_RATE: f32 = 0.002;
/// Early in a run, the mean of the weights covers about this share of the steps so far.
const MEAN_SPAN: f32 = 0.25;
/// The paper's ε, which keeps a weight that has hardly any gradient from leaping.
const EPSILON: f32 = 1e-2;
/// Smaller averages are flushed to zero, since a processor is slow on subnormal numbers.
const NEGLIGIBLE: f32 = 1e-15;

pub(super) struct Adam {
    model: Model,
    /// The running average of the gradient.
    momentum: Model,
    /// The running average of the gradient's square.
    variance: Model,
    /// The running average of the weights.
    mean: Model,
    steps: u32,
}

impl Adam {
    pub(super) fn new(model: Model) -> Self {
        let mean = model.clone();
        Self { model, momentum: Model::zero(), variance: Model::zero(), mean, steps: 0 }
    }

    /// The running mean of the weights, which has less noise than they do.
    pub(super) fn mean(&self) -> &Model {
        &self.mean
    }

    /// Learns from each pair once.
    pub(super) fn learn(&mut self, pairs: &[Pair], rate: f32) {
        let mut gradient = Model::zero();
        let mut activations = Vec::new();
        ChosenKernel::fastest().accelerate(
            #[inline(always)]
            || {
                for batch in pairs.chunks(BATCH_SIZE) {
                    for pair in batch {
                        self.model.add_gradient(pair, &mut gradient, &mut activations);
                    }
                    self.step(&mut gradient, rate);
                }
            },
        );
    }

    /// Moves the weights against `gradient`, and sets `gradient` to zero.
    #[inline(always)]
    fn step(&mut self, gradient: &mut Model, rate: f32) {
        self.steps += 1;
        // The first steps take a plain average, which does the job of the paper's bias correction.
        let variance_update_rate = VARIANCE_UPDATE_RATE.max(1.0 / self.steps as f32);
        for (tensor, decay) in WEIGHT_DECAYS.into_iter().enumerate() {
            let weights = &mut self.model.tensors()[tensor];
            let len = weights.len();
            let slopes = &mut gradient.tensors()[tensor][..len];
            let momenta = &mut self.momentum.tensors()[tensor][..len];
            let variances = &mut self.variance.tensors()[tensor][..len];
            for at in 0..len {
                let slope = std::mem::take(&mut slopes[at]);
                momenta[at] = moving_average(momenta[at], slope, MOMENTUM_UPDATE_RATE);
                variances[at] = moving_average(variances[at], slope * slope, variance_update_rate);
                let direction = momenta[at] / (variances[at].sqrt() + EPSILON);
                weights[at] = moving_average(weights[at], 0.0, rate * decay) - rate * direction;
            }
        }
        self.model.clip();

        let mean_update_rate = MEAN_UPDATE_RATE.max(1.0 / (1.0 + MEAN_SPAN * self.steps as f32));
        for (means, weights) in self.mean.tensors().into_iter().zip(self.model.tensors()) {
            for (mean, &mut weight) in means.iter_mut().zip(weights) {
                *mean = moving_average(*mean, weight, mean_update_rate);
            }
        }
    }
}

/// One update of an exponential moving average: `average`, moved by `share` towards `value`.
#[inline(always)]
fn moving_average(average: f32, value: f32, share: f32) -> f32 {
    let average = average + share * (value - average);
    if average.abs() < NEGLIGIBLE { 0.0 } else { average }
}
