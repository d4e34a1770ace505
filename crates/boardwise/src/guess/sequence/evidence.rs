//! When a fit deserves belief: its spare terms must carry more bits than it took to choose it.
//!
//! This is a heuristic. The thresholds were set on OEIS sequences; see `docs/guess.md`. It sorts the
//! terms once for each level of differences. Tested by `staircases_and_noise_get_no_formula`.

use std::collections::BTreeSet;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::fit::{Checked, Fit, Terms};
use super::periodic::MOST_DEGREE;
use crate::guess::Kind;

const LEAST_SPARE: f64 = 3.0;
const MOST_IRREGULAR: f64 = 100.0;

/// What the spare terms must outweigh.
struct Price {
    base: f64,
    per_fixed: f64,
    /// Values beyond this many fix the formula for free.
    most_fixed: f64,
    per_irregular: f64,
}

impl Price {
    fn of(&self, fixed: f64, irregular: f64) -> f64 {
        self.base + self.per_fixed * fixed.min(self.most_fixed) + self.per_irregular * irregular
    }
}

/// In terms. A constant or straight tail may be one step of a staircase, as in ⌊√n⌋.
const STRAIGHT: Price = Price { base: 4.0, per_fixed: 0.0, most_fixed: 0.0, per_irregular: 2.5 };
/// In bits. Two kinds of step mimic a period for a while: those of ⌊nφ⌋ for 2.62 periods.
const NARROW: Price =
    Price { base: 3.0, per_fixed: 1.7, most_fixed: f64::INFINITY, per_irregular: 3.0 };
/// In bits. Varied terms have only chance to rule out.
const VARIED: Price = Price { base: 3.0, per_fixed: 1.5, most_fixed: 20.0, per_irregular: 4.0 };
/// The bits that a term carries to count as varied.
const VARIED_BITS: f64 = 2.0;

/// From this many parameters, a polynomial can follow a slow recurrence for a while.
const HIGH_DEGREE: usize = 12;
/// From this many, a period on top of a polynomial may be a staircase, as in n² + ⌊√n⌋.
const LONG_PERIOD: usize = 6;
/// The differences that it takes to bare such a staircase.
const STAIRCASE_DEPTH: usize = 3;

/// `known` values bear on it: the terms, less any that were mended, and any beyond a gap.
pub fn convinces(checked: &Checked, terms: Terms, known: usize) -> bool {
    let fixed = checked.fixed() as f64;
    let irregular = checked.irregular() as f64;
    let spare = known as f64 - fixed;
    if spare < LEAST_SPARE || irregular > MOST_IRREGULAR {
        return false;
    }
    let bits = surprise(&terms.values[checked.irregular()..], &checked.fit);
    if bits == 0.0 {
        return spare >= STRAIGHT.of(fixed, irregular);
    }
    let price = if bits < VARIED_BITS { NARROW } else { VARIED };
    spare * bits >= price.of(fixed, irregular)
}

/// Whether more terms might make it convince: under a third are irregular, and two are spare.
pub fn is_close(checked: &Checked, terms: Terms, known: usize) -> bool {
    3 * checked.irregular() < terms.values.len() && checked.fixed() + 2 <= known
}

/// How much a term that was predicted tells. ⌊nφ⌋ has large terms, but only one bit in each step.
fn surprise(values: &[IBig], fit: &Fit) -> f64 {
    let levels = std::iter::successors(Some(values.to_vec()), |level| Some(steps(level)));
    levels
        .take(depth(fit) + 1)
        .filter(|level| level.len() > 2)
        .map(|level| variety(&level))
        .reduce(f64::min)
        // Two values or fewer tell nothing.
        .unwrap_or(0.0)
}

/// How many levels of differences could show the terms to be plainer than they look.
fn depth(fit: &Fit) -> usize {
    match fit.kind {
        Kind::Periodic => 0,
        Kind::Polynomial | Kind::QuasiPolynomial if fit.parameters >= HIGH_DEGREE => {
            fit.parameters.min(MOST_DEGREE)
        }
        Kind::QuasiPolynomial if fit.parameters >= LONG_PERIOD => STAIRCASE_DEPTH,
        _ => 1,
    }
}

fn steps(values: &[IBig]) -> Vec<IBig> {
    values.windows(2).map(|pair| &pair[1] - &pair[0]).collect()
}

/// The bits it takes to name one of the values: few if they repeat, or lie close together.
fn variety(values: &[IBig]) -> f64 {
    let distinct: BTreeSet<&IBig> = values.iter().collect();
    let (&least, &most) = distinct.first().zip(distinct.last()).expect("short levels are skipped");
    let a_quarter_repeat = 4 * distinct.len() <= 3 * values.len();
    if a_quarter_repeat { (distinct.len() as f64).log2() } else { (most - least).bit_len() as f64 }
}
