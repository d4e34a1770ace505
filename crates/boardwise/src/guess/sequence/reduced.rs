//! Terms that have already been reduced by a modulus, prime or not.
//!
//! The first terms are often not yet reduced, and fix the formula in the ordinary way. Failing that,
//! a recurrence is solved for modulo the number, with constant or polynomial coefficients. Each
//! shape is one linear system. Tested by `reduced_terms_give_their_recurrence`.

use dashu_int::IBig;

use super::finders::{self, candidates};
use super::fit::{Checked, Fit, Terms};
use super::linear;
use crate::formula::{Expr, Point, divides_freely};
use crate::guess::{Kind, system};

const MOST_ORDER: usize = 48;
const MOST_UNKNOWNS: usize = 36;
const MOST_DEGREE: u32 = 6;
/// Equations come from among this many first terms, but past any irregular ones.
const WINDOW: usize = 120;
const SPARE_EQUATIONS: usize = 3;

/// The first `exact` terms are not reduced.
pub fn fits(terms: Terms, exact: usize, modulus: u64) -> Vec<Checked> {
    let early = [finders::SIMPLE, finders::FURTHER]
        .into_iter()
        .flat_map(|finders| candidates(terms.head(exact), finders));
    let recurrence =
        linear::find_modulo(terms, modulus).or_else(|| constant_coefficients(terms, modulus));
    let fits = early
        .map(|checked| checked.fit)
        .chain(recurrence)
        .chain(polynomial_coefficients(terms, modulus));
    fits.map(|fit| Checked::new(fit, terms, Some(modulus))).collect()
}

/// The weights with which the features give `subject`, in the last terms of the window.
fn solve(terms: Terms, features: &[Expr], subject: &Expr, modulus: u64) -> Option<system::Weights> {
    let terms = terms.head(WINDOW);
    let order = features.iter().map(Expr::order).max()?;
    let places = (order..terms.values.len()).rev().take(features.len() + SPARE_EQUATIONS);
    let row = |place: usize| {
        let own = |_: &[i64]| Ok(terms.values[place].clone());
        let at = [terms.index(place)];
        let point = Point { own: Some(&own), ..Point::new(&at, &terms.values[..place]) };
        features.iter().chain([subject]).map(|feature| feature.exact(point).ok()).collect()
    };
    (places.len() >= features.len() + 2).then(|| system::weights(places.map(row), Some(modulus)))?
}

fn current() -> Expr {
    Expr::Own(vec![Expr::Var(0)])
}

fn constant_coefficients(terms: Terms, modulus: u64) -> Option<Fit> {
    if crate::math::factoring::is_prime(modulus) {
        return None;
    }
    (1..=MOST_ORDER).find_map(|order| {
        let features: Vec<Expr> = (1..=order).map(Expr::Earlier).collect();
        let weights = solve(terms, &features, &current(), modulus)?.above;
        let latest_first: Vec<Expr> = features.into_iter().rev().collect();
        let rule =
            system::weighted_sum(&latest_first, &weights.into_iter().rev().collect::<Vec<IBig>>());
        rule.is_recursive().then_some(Fit { kind: Kind::LinearRecurrence, rule, parameters: order })
    })
}

fn polynomial_coefficients(terms: Terms, modulus: u64) -> Option<Fit> {
    let mut shapes: Vec<(usize, u32, u32)> = Vec::new();
    for (order, degree) in (1..=MOST_UNKNOWNS / 2)
        .flat_map(|order| (1..=MOST_DEGREE).map(move |degree| (order, degree)))
    {
        // Only a prime allows a divisor, of a degree above 0.
        let most_divisor = if crate::math::factoring::is_prime(modulus) { degree } else { 0 };
        shapes.extend((0..=most_divisor).map(|divisor| (order, degree, divisor)));
    }
    let unknowns = |&(order, degree, divisor): &(usize, u32, u32)| {
        order * (degree as usize + 1) + divisor as usize
    };
    shapes.retain(|shape| unknowns(shape) <= MOST_UNKNOWNS);
    shapes.sort_by_key(unknowns);
    shapes.into_iter().find_map(|(order, degree, divisor)| {
        let powers = system::monomials(1, degree);
        let (lower, lead) = (&powers[..divisor as usize], &powers[divisor as usize]);
        let earlier = (1..=order)
            .flat_map(|back| powers.iter().map(move |power| power.clone() * Expr::Earlier(back)));
        let features: Vec<Expr> = lower
            .iter()
            .map(|power| Expr::int(-1) * power.clone() * current())
            .chain(earlier)
            .collect();
        let system::Weights { above: weights, below: scale } =
            solve(terms, &features, &(lead.clone() * current()), modulus)?;

        let (of_current, of_earlier) = weights.split_at(lower.len());
        let below = Expr::Int(scale) * lead.clone() + system::weighted_sum(lower, of_current);
        let terms_back = of_earlier.chunks(powers.len()).zip(1..);
        let above = terms_back.fold(Expr::int(0), |sum, (weights, back)| {
            sum + system::weighted_sum(&powers, weights) * Expr::Earlier(back)
        });
        let fit = Fit {
            kind: Kind::PolynomialRecurrence,
            rule: above.over(below),
            parameters: features.len(),
        };
        (fit.rule.is_recursive() && can_be_followed(&fit, terms, modulus)).then_some(fit)
    })
}

/// Under a small modulus a divisor is soon a multiple of it, so the rule has to hold exactly too.
fn can_be_followed(fit: &Fit, terms: Terms, modulus: u64) -> bool {
    if !matches!(fit.rule, Expr::Quotient(..)) || divides_freely(modulus) {
        return true;
    }
    let start = Checked::new(fit.clone(), terms, Some(modulus)).start;
    let exact = Checked::new(fit.clone(), terms.head(start), None);
    exact.predict(terms.head(start), WINDOW).is_ok()
}
