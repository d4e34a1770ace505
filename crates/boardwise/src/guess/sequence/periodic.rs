//! Periodic sequences, polynomials and quasi-polynomials: those that repeated differences flatten.
//!
//! A difference of lag p lowers the degree of a quasi-polynomial of period p, so enough of them
//! leave zeros, and only such a sequence is flattened. Differences are screened modulo a prime; the
//! best are then run backwards exactly, to get enough values for each class.
//!
//! The screen costs O(terms · degree²) for each of the short periods, and O(terms²) for the rest.
//! Tested by `sequences_are_written_as_a_person_would` and `one_wrong_value_is_pointed_out`.

use std::iter::repeat_n;

use dashu_int::IBig;

use super::fit::{Fit, Terms};
use crate::formula::reduce;
use crate::guess::Kind;
use crate::guess::echelon::PRIME;
use crate::guess::quasi::{self, Sample, Shape};
use crate::math::modular::sub;

pub const MOST_DEGREE: usize = 24;
/// Longer periods are tried only with a constant or straight trend.
const LONGEST_CURVED: usize = 60;
/// A single zero is mostly chance, and not worth an exact fit.
const LEAST_ZEROS: usize = 2;

pub fn find(terms: Terms) -> Option<Fit> {
    find_with(terms, LEAST_ZEROS)
}

/// Only with at least `zeros` values to spare.
pub fn find_with(terms: Terms, zeros: usize) -> Option<Fit> {
    closed_form(terms, flatten(terms.values, zeros, MOST_DEGREE)?)
}

/// Only a plain period, without a trend.
pub fn find_cycle(terms: Terms) -> Option<Fit> {
    closed_form(terms, flatten(terms.values, 1, 0)?)
}

/// Differences of lag `period`, taken `long` times, and of lag 1, taken `short` times, leave zeros.
#[derive(Clone, Copy)]
struct Flattening {
    period: usize,
    long: usize,
    short: usize,
}

impl Flattening {
    fn order(self) -> usize {
        self.period * self.long + self.short
    }

    fn degree(self) -> usize {
        self.long + self.short - 1
    }

    fn kind(self) -> Kind {
        match (self.period, self.degree()) {
            (1, _) => Kind::Polynomial,
            (_, 0) => Kind::Periodic,
            _ => Kind::QuasiPolynomial,
        }
    }

    /// The w with Σ w[i] · a(n−i) = 0: the coefficients of the product of each 1 − x^lag.
    fn weights(self) -> Vec<IBig> {
        let mut weights = vec![IBig::ONE];
        for lag in repeat_n(self.period, self.long).chain(repeat_n(1, self.short)) {
            weights.resize(weights.len() + lag, IBig::ZERO);
            for back in (lag..weights.len()).rev() {
                weights[back] = &weights[back] - &weights[back - lag];
            }
        }
        weights
    }

    /// Adds the values that keep the differences at 0, until there are `length`.
    fn carry_on(self, values: &mut Vec<IBig>, length: usize) {
        let weights = self.weights();
        while values.len() < length {
            let earlier = values.iter().rev().zip(&weights[1..]);
            let sum: IBig = earlier.map(|(value, weight)| value * weight).sum();
            values.push(-sum);
        }
    }
}

fn differences(values: &[u64], lag: usize) -> Vec<u64> {
    let pairs = values.iter().zip(values.iter().skip(lag));
    pairs.map(|(&early, &late)| sub(late, early, PRIME)).collect()
}

/// The flattening that leaves the most zeros at the end, if that is at least `least`.
fn flatten(values: &[IBig], least: usize, most_degree: usize) -> Option<Flattening> {
    let residues: Vec<u64> = values.iter().map(|value| reduce(value, PRIME)).collect();
    let mut zeros_to_beat = least - 1;
    let mut best = None;
    for period in 1..values.len() {
        let degree = if period > LONGEST_CURVED { most_degree.min(1) } else { most_degree };
        // With a period of 1, long and short differences are the same.
        let most_long = if period == 1 { 1 } else { degree + 1 };
        let mut lagged = residues.clone();
        for long in 1..=most_long {
            lagged = differences(&lagged, period);
            let mut flat = lagged.clone();
            for short in 0..=degree + 1 - long {
                if flat.len() <= zeros_to_beat {
                    break;
                }
                let zeros = flat.iter().rev().take_while(|&&value| value == 0).count();
                if zeros > zeros_to_beat {
                    zeros_to_beat = zeros;
                    best = Some(Flattening { period, long, short });
                }
                flat = differences(&flat, 1);
            }
        }
    }
    best
}

/// Carries the last values on by the flattening, far enough to fit each class alone.
fn closed_form(terms: Terms, flattening: Flattening) -> Option<Fit> {
    let degree = flattening.degree();
    let skipped = terms.values.len() - flattening.order();
    let mut values = terms.values[skipped..].to_vec();
    // A class takes degree + 1 values to fix, and one to spare.
    flattening.carry_on(&mut values, flattening.period * (degree + 2));

    let indices = terms.index(skipped)..;
    let samples: Vec<Sample> =
        indices.zip(&values).map(|(n, value)| Sample { at: [n, 0], value }).collect();
    let shape = Shape { degree, periods: [flattening.period as i64, 1] };
    let rule = quasi::fit(&samples, shape)?.expr;
    Some(Fit { kind: flattening.kind(), rule, parameters: flattening.order() })
}
