//! Writes a linear recurrence as a sum of powers, where its roots are whole numbers.
//!
//! A root r of multiplicity k gives the terms rⁿ, n·rⁿ … nᵏ⁻¹·rⁿ, and as many values as the order
//! fix their weights. Tested by `sequences_are_written_as_a_person_would`.

use dashu_int::IBig;

use super::fit::{Checked, Fit, Terms};
use crate::formula::Expr;
use crate::guess::evidence::length;
use crate::guess::system;

const LARGEST_ROOT: i64 = 100;
const MOST_ORDER: usize = 8;

/// Only if that is shorter than the recurrence with its first terms.
pub fn closed_form(recurrence: &Checked, terms: Terms) -> Option<Fit> {
    let coefficients =
        recurrence.fit.rule.linear_coefficients().filter(|own| own.len() <= MOST_ORDER)?;
    let order = coefficients.len();
    let roots = whole_roots(&coefficients)?;
    let start = recurrence.irregular();
    let first = terms.index(start);

    let from = |origin: i64| {
        let feature = |(place, &root): (usize, &i64)| {
            let repeats = roots[..place].iter().filter(|&&other| other == root).count();
            Expr::Var(0).pow(Expr::int(repeats))
                * Expr::int(root).pow(Expr::Var(0) - Expr::int(origin))
        };
        let features: Vec<Expr> = roots.iter().enumerate().map(feature).collect();
        let row = |(n, term): (i64, &IBig)| {
            features
                .iter()
                .map(|own| own.modest_value(&[n], None).ok())
                .chain([Some(term.clone())])
                .collect()
        };
        system::combination(
            &features,
            (first..).zip(&terms.values[start..]).take(order + 2).map(row),
            None,
        )
    };
    let origins = [0, first, first - 1, -1].into_iter();
    let rule = origins.filter_map(from).min_by_key(|rule| length::of_expr(rule, 1))?;
    let starters: u32 = terms.values[start..recurrence.start].iter().map(length::of_constant).sum();
    let is_shorter = length::of_expr(&rule, 1)
        <= length::of_expr(&recurrence.fit.rule, 1) + starters + 2 * order as u32;
    is_shorter.then_some(Fit { rule, parameters: 2 * order, ..recurrence.fit.clone() })
}

/// All of them, each as often as it is a root, smallest first; `None` if one is not whole.
fn whole_roots(coefficients: &[IBig]) -> Option<Vec<i64>> {
    // The characteristic polynomial, from its leading 1.
    let mut polynomial: Vec<IBig> =
        [IBig::ONE].into_iter().chain(coefficients.iter().map(|own| -own)).collect();
    let mut roots = Vec::new();
    for root in (1..=LARGEST_ROOT).flat_map(|size| [size, -size]) {
        while let Some(quotient) = divided(&polynomial, root) {
            polynomial = quotient;
            roots.push(root);
        }
    }
    (roots.len() == coefficients.len()).then_some(roots)
}

/// By x − root, if that leaves no remainder.
fn divided(polynomial: &[IBig], root: i64) -> Option<Vec<IBig>> {
    let mut carried = IBig::ZERO;
    let mut quotient = Vec::new();
    for coefficient in polynomial {
        carried = carried * root + coefficient;
        quotient.push(carried.clone());
    }
    quotient.pop()?.is_zero().then_some(quotient)
}
