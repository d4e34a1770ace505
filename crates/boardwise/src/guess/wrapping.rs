//! Values that grow and then wrap round, by a modulus that was not given.
//!
//! The first of them are not yet reduced, and have a formula. What it gives for the others differs
//! from them by multiples of the modulus. Tested by `terms_that_look_reduced_are_pointed_out`.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::echelon::content;
use super::evidence::Lattice;
use super::methods::shaped_part;
use super::pool::unreduced;
use super::values::{At, Values};
use crate::budget::{Budget, Stop};
use crate::formula::Formula;
use crate::math::factoring::is_prime;
use crate::math::modular;

const MOST_CELLS: usize = 1000;

/// Whether the values grow at first and then scatter below some bound.
pub fn looks_reduced(values: &Values) -> bool {
    const LEAST_LARGEST: u32 = 500;
    const LEAST_FALLS: usize = 2;
    let (lattice, numbers) = first_cells(values);
    let largest = numbers.iter().max().expect("values are never empty");
    let is_exact = exact_cells(&lattice, &numbers);
    let later: Vec<usize> = (0..numbers.len()).filter(|&cell| !is_exact[cell]).collect();
    let falls = |&&cell: &&usize| {
        (0..3)
            .filter_map(|axis| lattice.before(cell, axis))
            .any(|before| numbers[cell] < numbers[before])
    };
    let falling = later.iter().filter(falls).count();
    let high = later.iter().filter(|&&cell| &numbers[cell] * 4 > *largest).count();
    values.words.is_empty()
        && *largest >= LEAST_LARGEST.into()
        && numbers.iter().all(|value| *value >= IBig::ZERO)
        && numbers.iter().take(2).all(|value| value * 20 <= *largest)
        && falling >= LEAST_FALLS.max(later.len() / 4)
        && 2 * high >= later.len()
}

fn first_cells(values: &Values) -> (Lattice, Vec<IBig>) {
    let cells = values.corner(MOST_CELLS).into_iter().map(|(at, value)| (at, value.clone()));
    let (cells, numbers): (Vec<At>, Vec<IBig>) = cells.unzip();
    (Lattice::new(cells, values.variables()), numbers)
}

fn exact_cells(lattice: &Lattice, numbers: &[IBig]) -> Vec<bool> {
    let largest = numbers.iter().max().and_then(|largest| u64::try_from(largest).ok());
    largest.map_or(vec![true; numbers.len()], |largest| {
        unreduced(lattice, numbers, largest.saturating_mul(2))
    })
}

/// For values that look reduced: the modulus under which the formula of the first ones gives all.
pub fn modulus(values: &Values, budget: &Budget) -> Result<Option<u64>, Stop> {
    let (lattice, numbers) = first_cells(values);
    let cells = lattice.cells.iter().copied().zip(numbers.iter().cloned());
    let exact = cells.zip(exact_cells(&lattice, &numbers)).filter(|(_, is_exact)| *is_exact);
    let Some(early) = Values::numbers(values.variables(), exact.map(|(cell, _)| cell)) else {
        return Ok(None);
    };
    let verdict = shaped_part(&early, None, budget)?;
    Ok(verdict.and_then(|own| modulus_for(&own.candidate.formula, values, budget)))
}

/// The modulus by which the formula's values differ from the given ones, if several do.
pub fn modulus_for(formula: &Formula, values: &Values, budget: &Budget) -> Option<u64> {
    const GAPS: RangeInclusive<usize> = 3..=200;
    /// Few gaps may share a small factor by chance.
    const MOST_CHANCE: u64 = 12;
    let exact = Formula { modulus: None, ..formula.clone() };
    let mut evaluator = exact.modest_evaluator(budget);
    let all = || values.cells.iter().chain(values.scattered());
    let gaps = all()
        .filter_map(|(at, value)| Some(evaluator.value(&at[..values.variables()]).ok()? - value));
    let gaps: Vec<IBig> = gaps.filter(|gap| !gap.is_zero()).take(*GAPS.end()).collect();
    let shared = u64::try_from(content(&gaps)).ok().filter(|_| GAPS.contains(&gaps.len()))?;
    let divisors = (1..=MOST_CHANCE).rev().filter(|own| shared % own == 0).map(|own| shared / own);
    divisors.filter(|&own| modular::check(own).is_ok()).find(|&own| are_residues(values, own))
}

pub fn are_residues(values: &Values, modulus: u64) -> bool {
    let mut all = values.cells.iter().chain(values.scattered());
    all.all(|(_, value)| u64::try_from(value).is_ok_and(|value| value < modulus))
}

/// The moduli that problems use, and the primes, that lie just above the values.
pub fn usual_moduli(values: &Values) -> Vec<u64> {
    const USUAL: [u64; 6] = [1_000_000_007, 998_244_353, 1_000_000_009, 1_234_567, 15_746, 1 << 32];
    let largest = values.cells.values().max().and_then(|largest| u64::try_from(largest).ok());
    let Some(largest) = largest.filter(|&own| own < 1 << 62) else { return Vec::new() };
    let near = largest + 1..=largest + 1 + largest / 10;
    let powers = (3..=18).map(|digits| 10u64.pow(digits));
    let primes =
        near.clone().filter(|&own| is_prime(own)).take(if largest < 100_000 { 4 } else { 0 });
    USUAL.into_iter().chain(powers).filter(|own| near.contains(own)).chain(primes).collect()
}
