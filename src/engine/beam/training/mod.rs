//! Trains the beam's network by self-play, from the answers that the beam itself finds.
//!
//! A *game* is one board, random or nearly sorted, searched by a beam with the network so far. At
//! each depth, the board on the beam's final path is paired with another survivor, and the weights
//! move so that the first costs less. The loss is the pairwise logistic one of RankNet (Burges and
//! others, 2005, "Learning to Rank using Gradient Descent"). So the network learns an order, and
//! not the number of moves left, which is too noisy to tell two similar boards apart.
//!
//! ```text
//! for each round:
//!     at the same time:
//!         play games with the quantised mean of the weights so far
//!         take Adam steps on the pairs from the round before
//!     shuffle the new pairs, widen the beam, and lower the learning rate
//! ```
//!
//! `game` plays a board, `pairs` encodes its pairs, and `symmetry` varies them. `model` has the
//! network in floating point with its gradient, and `adam` is the optimiser.
//!
//! This module is for the program in `trainer/`, and needs the feature `training`.

mod adam;
mod game;
mod model;
mod pairs;
mod symmetry;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::Beam;
use super::network::Network;
use super::network::stencil::{Kind, Stencil};
use crate::error::{Error, Result};
use crate::puzzle::Shape;
use crate::puzzle::random::{Rng, mix};
use adam::Adam;
use game::Game;
use model::Model;
use pairs::Pair;

/// The number of pairs that a round aims at. The number of games is adjusted to it.
const PAIRS_PER_ROUND: usize = 40_000;
/// The games for each shape in the first round.
const FIRST_GAMES_PER_SHAPE: usize = 16;
const MAX_GAMES_PER_SHAPE: usize = 2_000;
/// The first round's share of the full width. A narrow beam plays more games, and a wide one plays
/// better.
const FIRST_WIDTH_SHARE: f32 = 0.15;

/// A run of training. The same run gives the same file, on any number of threads.
#[derive(Clone, Debug)]
pub struct Training {
    /// The shapes to play on, in rotation. All are flat, or all are layered.
    pub shapes: Vec<Shape>,
    /// The bytes of a network's file to start from, in place of random weights.
    pub from: Option<Vec<u8>>,
    /// The number of rounds, at least 2. Each plays some games, and learns from those of the round
    /// before.
    pub rounds: u32,
    /// The width that the beam grows to.
    pub width: usize,
    /// The learning rate at the start, up to 1. It falls linearly towards 0.
    pub rate: f32,
    /// The seed of the first weights and of all boards.
    pub seed: u64,
}

/// How a round of training went.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "training"), expect(dead_code, reason = "only the trainer reads it all"))]
pub struct Round {
    /// The round's number, from 1.
    pub number: u32,
    /// The width of the round's beams.
    pub width: usize,
    /// The total length of the round's answers, divided by the total Manhattan distance of their
    /// boards. Nearly sorted boards are left out. `None` if every beam stalled.
    pub stretch: Option<f64>,
    /// The share of the round's beams that stopped short of the goal. `stretch` leaves them out.
    pub stalled: f64,
    /// The network so far, as the bytes of its file.
    pub file: Vec<u8>,
}

impl Training {
    /// Trains the network, and hands each round to `report`.
    ///
    /// # Errors
    /// [`Error::BadChoice`] if a field is not as it should be, or the first error of `report`.
    pub fn run<E: From<Error>>(
        &self,
        mut report: impl FnMut(Round) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        let kind = Stencil::of(self.shapes[0]).kind;
        let mut random = Rng(self.seed);
        let mut game_numbers = 0..;
        let mut adam = Adam::new(self.first_model(kind, &mut random)?);
        let mut pairs: Vec<Pair> = Vec::new();
        let mut games_per_shape = FIRST_GAMES_PER_SHAPE;
        for done in 0..self.rounds {
            let progress = done as f32 / self.rounds as f32;
            let share = FIRST_WIDTH_SHARE + (1.0 - FIRST_WIDTH_SHARE) * progress;
            let width = (share * self.width as f32).ceil() as usize;
            let network = adam.mean().quantized(kind);
            let shapes = self.shapes.repeat(games_per_shape);
            let draws: Vec<(Shape, u64)> = shapes.into_iter().zip(&mut game_numbers).collect();
            let play = |(shape, number): (Shape, u64)| {
                Game::play(&network, shape, width, mix(mix(self.seed) ^ number))
            };
            let ((), games) = rayon::join(
                || adam.learn(&pairs, self.rate * (1.0 - progress)),
                || draws.into_par_iter().with_max_len(1).map(play).collect::<Result<Vec<Game>>>(),
            );
            let games = games?;
            report(Round::new(done + 1, width, &games, adam.mean().quantized(kind).to_file()))?;

            pairs = games.into_iter().flat_map(|game| game.pairs).collect();
            random.shuffle(&mut pairs);
            games_per_shape = (games_per_shape * PAIRS_PER_ROUND / pairs.len().max(1))
                .clamp(1, MAX_GAMES_PER_SHAPE);
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let layered = self.shapes.iter().filter(|shape| shape.depth() > 1).count();
        let expected = if self.shapes.is_empty() || (1..self.shapes.len()).contains(&layered) {
            "shapes that are all flat or all layered"
        } else if self.rounds < 2 {
            "2 rounds or more, since the first only plays"
        } else if !(2..=Beam::MAX_WIDTH).contains(&self.width) {
            "a width from 2 to 2²³"
        } else if !(self.rate > 0.0 && self.rate <= 1.0) {
            "a rate above 0, and up to 1"
        } else {
            return Ok(());
        };
        Err(Error::BadChoice { expected })
    }

    fn first_model(&self, kind: Kind, random: &mut Rng) -> Result<Model> {
        let Some(file) = &self.from else { return Ok(Model::untrained(random)) };
        let file = file.as_slice().try_into();
        let file = file
            .map_err(|_| Error::BadChoice { expected: "a whole network's file to go on from" })?;
        let network = Network::from_file(file);
        if network.kind != kind {
            let expected = "a network for this kind of shape, flat or layered, to go on from";
            return Err(Error::BadChoice { expected });
        }
        Ok(Model::from(&network))
    }
}

impl Round {
    fn new(number: u32, width: usize, games: &[Game], file: Vec<u8>) -> Self {
        let solved = || games.iter().filter(|game| game.is_solved && !game.is_nearly_sorted);
        let moves: usize = solved().map(|game| game.moves).sum();
        let manhattan: usize = solved().map(|game| game.manhattan).sum();
        let stalled =
            games.iter().filter(|game| !game.is_solved).count() as f64 / games.len() as f64;
        let stretch = (manhattan > 0).then(|| moves as f64 / manhattan as f64);
        Self { number, width, stretch, stalled, file }
    }
}
