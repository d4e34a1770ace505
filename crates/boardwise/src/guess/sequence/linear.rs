//! Linear recurrences with constant coefficients, by Berlekamp and Massey.
//!
//! Modulo a prime, 2k terms fix the shortest recurrence of order k. A whole-number sequence has
//! whole coefficients (Fatou), so residues are joined by the Chinese remainder theorem until a
//! further prime changes nothing. That is no proof; the caller checks the rule exactly.
//!
//! Each prime costs O(terms · order) operations on words. Tested by
//! `recurrences_predict_their_own_terms` and `a_short_recurrence_beats_a_long_polynomial`.

use crate::math::factoring::is_prime;
use dashu_int::IBig;

use super::fit::{Checked, Fit, MOST_FITTED, Terms};
use super::{exponentials, periodic};
use crate::formula::{Expr, reduce};
use crate::guess::Kind;
use crate::guess::echelon::PRIME;
use crate::math::modular::{add, inverse, mul, sub};

/// Enough for coefficients of about 4,000 bits.
const MOST_PRIMES: usize = 128;
/// How many predicted terms are searched for a quasi-polynomial.
const PREDICTED: usize = 240;

pub fn find(terms: Terms) -> Option<Fit> {
    let mut known = Coefficients { residues: Vec::new(), modulus: IBig::ONE };
    for prime in (0..=PRIME).rev().filter(|&number| is_prime(number)).take(MOST_PRIMES) {
        let residues = shortest(terms.values, prime);
        let primes_disagree = !known.residues.is_empty() && residues.len() != known.residues.len();
        if primes_disagree || !has_spare_term(&residues, terms.values.len()) {
            return None;
        }
        let before = known.fit();
        known.refine(&residues, prime);
        let found = known.fit()?;
        if before.is_some_and(|before| before.rule == found.rule) {
            let checked = Checked::new(found, terms, None);
            let closed = as_quasi_polynomial(&checked, terms)
                .or_else(|| exponentials::closed_form(&checked, terms));
            return Some(closed.unwrap_or(checked.fit));
        }
    }
    None
}

/// For terms that are already reduced modulo a prime.
pub fn find_modulo(terms: Terms, prime: u64) -> Option<Fit> {
    let is_reduced = |value: &IBig| u64::try_from(value).is_ok_and(|value| value < prime);
    if !terms.values.iter().all(is_reduced) || !is_prime(prime) {
        return None;
    }
    let residues = shortest(terms.head(MOST_FITTED).values, prime);
    let residues = residues.into_iter().map(IBig::from).collect();
    Coefficients { residues, modulus: prime.into() }.fit()
}

/// The c with a(n) = c[0]·a(n−1) + c[1]·a(n−2) + … for the fewest first terms, one for each.
fn shortest(values: &[IBig], prime: u64) -> Vec<u64> {
    let values: Vec<u64> = values.iter().map(|value| reduce(value, prime)).collect();
    // Σ current[i] · a(n−i) = 0 for every n so far.
    let mut current = vec![1];
    // The relation before it last grew, by how much that one missed, and how many terms ago.
    let mut previous = vec![1];
    let mut previous_miss = 1;
    let mut since = 0;
    for index in 0..values.len() {
        since += 1;
        let miss = dot(&current, values[..=index].iter().rev(), prime);
        if miss == 0 {
            continue;
        }
        let unit = inverse(previous_miss, prime).expect("a nonzero residue of a prime is a unit");
        let scale = mul(miss, unit, prime);
        let missed = current.clone();
        current.resize(current.len().max(previous.len() + since), 0);
        for (weight, &earlier) in current[since..].iter_mut().zip(&previous) {
            *weight = sub(*weight, mul(scale, earlier, prime), prime);
        }
        if current.len() > missed.len() {
            previous = missed;
            previous_miss = miss;
            since = 0;
        }
    }
    current[1..].iter().map(|&weight| sub(0, weight, prime)).collect()
}

fn dot<'a>(weights: &[u64], values: impl Iterator<Item = &'a u64>, prime: u64) -> u64 {
    let products = weights.iter().zip(values).map(|(&weight, &value)| mul(weight, value, prime));
    products.fold(0, |sum, product| add(sum, product, prime))
}

/// A coefficient takes two terms to fix. A last one that is 0 stands for one irregular term.
fn has_spare_term(residues: &[u64], terms: usize) -> bool {
    let irregular = residues.iter().rev().take_while(|&&residue| residue == 0).count();
    2 * residues.len() < terms + irregular
}

/// The coefficients of a recurrence, as far as a modulus tells them.
struct Coefficients {
    residues: Vec<IBig>,
    modulus: IBig,
}

impl Coefficients {
    /// Takes in their residues modulo a further prime.
    fn refine(&mut self, residues: &[u64], prime: u64) {
        self.residues.resize(residues.len(), IBig::ZERO);
        let scale = inverse(reduce(&self.modulus, prime), prime).expect("no prime comes twice");
        for (known, &residue) in self.residues.iter_mut().zip(residues) {
            let gap = sub(residue, reduce(known, prime), prime);
            *known += &self.modulus * mul(gap, scale, prime);
        }
        self.modulus *= prime;
    }

    /// The recurrence with the coefficients nearest to 0, unless they are all 0.
    fn fit(&self) -> Option<Fit> {
        let mut rule = Expr::int(0);
        for (back, residue) in (1..).zip(&self.residues) {
            let is_negative = residue * 2 > self.modulus;
            let centred = if is_negative { residue - &self.modulus } else { residue.clone() };
            rule = rule + Expr::Int(centred) * Expr::Earlier(back);
        }
        let order = rule.order();
        (order > 0).then_some(Fit { kind: Kind::LinearRecurrence, parameters: order, rule })
    }
}

/// If all its roots are roots of unity, the terms it predicts reveal a quasi-polynomial.
fn as_quasi_polynomial(recurrence: &Checked, terms: Terms) -> Option<Fit> {
    let order = recurrence.fit.rule.order();
    let coefficients = recurrence.fit.rule.linear_coefficients().expect("the rule is linear");
    // Up to its sign, the last coefficient is the product of the roots.
    let last = coefficients.last().expect("the order is positive");
    if !last.sqr().is_one() || order >= PREDICTED / 2 {
        return None;
    }
    // Terms that are too large to predict leave it a recurrence.
    let predicted = recurrence.predict(terms, PREDICTED).ok()?;
    // What it leaves after flattening obeys the recurrence too, so `order` zeros prove it all zero.
    let zeros = order.max(PREDICTED / 4);
    let closed = periodic::find_with(Terms { first: terms.end(), values: &predicted }, zeros)?;
    Some(Fit { parameters: 2 * order, ..closed })
}
