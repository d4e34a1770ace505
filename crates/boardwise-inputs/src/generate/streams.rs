//! The series of random inputs. Each is the same every time, given its seed.

use fastrand::Rng;

use super::fill::{Stuck, fill};
use super::habit::{one_of, shuffle};
use super::space::Space;
use super::varied::{Guide, Hints, Varied};
use crate::large::{Follower, Large, Recipe};
use crate::shape::{Input, MOST_VALUES};
use crate::supply::Stop;

/// A series ends after this many attempts in a row that gave no input.
const MOST_FAILURES: usize = 300;
/// Most bugs show on inputs this small, and brute forces can take no larger.
const USUAL_SIZES: [i128; 12] = [2, 3, 3, 4, 4, 5, 6, 6, 8, 10, 12, 20];
/// Room for many small test cases, and for an input whose least size is large.
const SPARE_VALUES: i128 = 30_000;

/// Neighbouring seeds give unrelated inputs.
fn mixed(seed: u64, turn: usize) -> u64 {
    Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!(turn as u64)).u64(..)
}

fn attempt(space: &Space, hints: &Hints, seed: u64, size: i128) -> Result<Input, Stuck> {
    fill(space, &mut Varied::new(space, hints, seed, size), 10 * size + SPARE_VALUES)
}

fn series(
    attempt: impl FnMut(usize) -> Option<Input> + Send,
) -> impl Iterator<Item = Input> + Send {
    let mut attempts = (0..).map(attempt);
    std::iter::from_fn(move || attempts.by_ref().take(MOST_FAILURES).flatten().next())
}

/// Small inputs, and among them ever larger ones until the limits. `may_have` says whether an
/// input of about that many values is still wanted.
pub fn growing<'a>(
    space: &'a Space,
    hints: &'a Hints,
    seed: u64,
    may_have: impl Fn(i128) -> bool + Send + 'a,
) -> impl Iterator<Item = Input> + Send + 'a {
    let mut sizes = growing_sizes(seed, may_have);
    series(move |turn| attempt(space, hints, mixed(seed, turn), sizes(turn)).ok())
}

/// How long the lists are at each turn of such a series.
pub fn growing_sizes(seed: u64, may_have: impl Fn(i128) -> bool) -> impl FnMut(usize) -> i128 {
    const TURNS_PER_LARGE_INPUT: usize = 8;
    let mut random = Rng::with_seed(seed);
    let mut large: i128 = 8;
    move |turn| {
        let size = one_of(&mut random, &USUAL_SIZES).min(3 + turn as i128 / 4);
        if turn % TURNS_PER_LARGE_INPUT < TURNS_PER_LARGE_INPUT - 1 {
            return size;
        }
        // Past the limits, or past what is wanted, the climb starts again with other values.
        large = if large < MOST_VALUES / 10 && may_have(large) { large * 3 / 2 } else { 12 };
        large
    }
}

/// Inputs whose lists are about `size` long.
pub fn of_size<'a>(
    space: &'a Space,
    hints: &'a Hints,
    seed: u64,
    size: i128,
) -> impl Iterator<Item = Input> + Send + 'a {
    series(move |turn| attempt(space, hints, mixed(seed, turn), size).ok())
}

/// An input as large as the recipe says, or as close to that as can be made.
pub fn large(space: &Space, recipe: Recipe, stop: Stop) -> Option<Large> {
    /// A size that leads to a dead end is cut by a third, this many times.
    const MOST_CUTS: usize = 30;
    let hints = Hints::default();
    let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 2.0 / 3.0));
    let mut attempts = scales.take(MOST_CUTS).take_while(|_| !stop()).enumerate();
    attempts.find_map(|(turn, scale)| {
        let seed = mixed(recipe.seed, turn);
        let attempt = |is_hasty| {
            let follower = Follower::new(space, recipe, scale, Rng::with_seed(!seed));
            let guide = Guide { follower, is_hasty, stop };
            let mut varied = Varied::new(space, &hints, seed, MOST_VALUES).guided(guide);
            let input = fill(space, &mut varied, MOST_VALUES)?;
            Ok(Large { portrait: varied.portrait(&input).expect("it was guided"), input })
        };
        match attempt(true) {
            Err(Stuck::DeadEnd(_)) => attempt(false).ok(),
            made => made.ok(),
        }
    })
}

/// In an order that is random, and the same every time.
pub fn shuffled(mut inputs: Vec<Input>) -> Vec<Input> {
    shuffle(&mut Rng::with_seed(0), &mut inputs);
    inputs
}

/// How a few small attempts end, which shows whether the rules are complete and can be met.
pub fn probe(space: &Space) -> Vec<Result<Input, Stuck>> {
    let hints = Hints::default();
    (0..40).map(|turn| attempt(space, &hints, mixed(0, turn), 2 + turn as i128 % 5)).collect()
}
