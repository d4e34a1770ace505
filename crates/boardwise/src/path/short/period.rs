//! Spots a period from checksums, and then proves it from the states themselves.
//!
//! A checksum only proposes, so a collision can delay the proof but not spoil it; `docs/path.md`
//! has the induction. Looks grow rarer with the width, and a proof reads two periods of layers.
//! `wide_boards_agree_with_the_column_search` tests widths past the period.

use super::{Period, Short, State};
use crate::path::rules::REACH;

/// Between looks pass this many widths, and one more for every `LOOK_SLOWDOWN` so far.
const LEAST_LOOK_GAP: usize = 4;
const LOOK_SLOWDOWN: usize = 8;

pub struct Watch {
    weights: Vec<i16>,
    /// Linear in the values, so their differences repeat when the gains do.
    checksums: Vec<i32>,
    next_look: usize,
}

impl Watch {
    pub fn new(search: &Short) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let weights = (0..search.layer_length()).map(|_| random.i16(..)).collect();
        Self { weights, checksums: Vec::new(), next_look: 2 * REACH }
    }

    /// Takes in the newest layer.
    pub fn look(&mut self, search: &Short) -> Option<Period> {
        let newest = search.layers.last().expect("a layer was just added");
        self.checksums.push(self.checksum(newest));
        let count = self.checksums.len();
        if count < self.next_look {
            return None;
        }
        self.next_look = count + LEAST_LOOK_GAP + count / LOOK_SLOWDOWN;
        let lengths = 1..=(count - REACH) / 2;
        let mut candidates = lengths.map(|length| Period { start: count - 2 * length, length });
        let shortest = candidates.find(|&period| self.seems_to_repeat(period));
        shortest.filter(|&period| is_proved(search, period))
    }

    fn checksum(&self, layer: &[i16]) -> i32 {
        let terms = layer.iter().zip(&self.weights);
        terms
            .map(|(&value, &weight)| i32::from(value) * i32::from(weight))
            .fold(0, i32::wrapping_add)
    }

    fn seems_to_repeat(&self, Period { start, length }: Period) -> bool {
        let gain =
            |width: usize| self.checksums[width + length].wrapping_sub(self.checksums[width]);
        (start - REACH..start + length).all(|width| gain(width) == gain(start))
    }
}

/// Every state gains a fixed amount over one period and the layers it depends on; no state is fed
/// by a faster one; and the best finish is already among the fastest. Then it goes on for ever.
fn is_proved(search: &Short, period: Period) -> bool {
    let gain: Vec<i16> = gains(search, period.start, period.length).collect();
    is_steady(search, period, &gain)
        && gain.iter().all(|&gain| gain >= 0)
        && finishes_fastest(search, period, &gain, 0)
        && finishes_fastest(search, period, &gain, search.all)
        && none_is_fed_by_a_faster(search, &gain)
}

/// An unreached state gains 0, and one that is newly reached wraps round to less than 0.
fn gains(search: &Short, width: usize, length: usize) -> impl Iterator<Item = i16> {
    let values = search.layers[width + length].iter().zip(&search.layers[width]);
    values.map(|(later, now)| later.wrapping_sub(*now))
}

fn states(search: &Short, used: usize) -> impl Iterator<Item = State> {
    (0..search.rows).map(move |row| State { used, row })
}

fn is_steady(search: &Short, Period { start, length }: Period, gain: &[i16]) -> bool {
    (start - REACH..start + length).all(|width| {
        // A fold vectorises, where `all` would stop early.
        gains(search, width, length)
            .zip(gain)
            .fold(true, |same, (one, other)| same & (one == *other))
    })
}

fn finishes_fastest(search: &Short, period: Period, gain: &[i16], used: usize) -> bool {
    let Period { start, length } = period;
    let most = |values: &[i16]| {
        states(search, used).map(|state| values[state.index()]).max().expect("a board has a row")
    };
    let best = |width: usize| most(&search.layers[width]);
    let fastest = most(gain);
    (start..start + length).all(|width| best(width + length).wrapping_sub(best(width)) == fastest)
}

fn none_is_fed_by_a_faster(search: &Short, gain: &[i16]) -> bool {
    (0..=search.all).flat_map(|used| states(search, used)).all(|state| {
        search.arrivals(state).all(|(_, source)| gain[source.index()] <= gain[state.index()])
    })
}
