//! How the values of a formula depend on each other.

use super::{Binary, Expr, Formula, Linear};
use crate::math::factoring::is_prime;

/// Under a smaller prime, a divisor is too often a multiple of it.
const LARGE_PRIME: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    Closed,
    /// Each term needs only the last few.
    Steps,
    /// Each value needs only those at a fraction of an index, so few are ever needed.
    Halves,
    /// Each term needs the one before it, and others anywhere.
    List,
    /// Each cell needs only the one before it along this axis.
    Line(usize),
    /// Each cell needs those above it and to its left.
    Grid,
}

pub fn divides_freely(modulus: u64) -> bool {
    modulus >= LARGE_PRIME && is_prime(modulus)
}

impl Formula {
    pub(crate) fn scheme(&self) -> Scheme {
        let parts = || self.cases.iter().flat_map(|case| case.value.parts());
        let steps = parts().any(|part| matches!(part, Expr::Earlier(_)));
        let jumps: Vec<&Expr> = parts().filter(|part| matches!(part, Expr::Own(_))).collect();
        let variables = self.variables.len();
        let is_line =
            |axis: &usize| jumps.iter().all(|own| **own == Expr::previous(variables, *axis));
        let is_fraction =
            |index: &Expr| matches!(index, Expr::Floor(..) | Expr::Binary(Binary::FloorDiv, ..));
        match (steps, &jumps[..]) {
            (false, []) => Scheme::Closed,
            (true, []) => Scheme::Steps,
            (true, _) => Scheme::List,
            (_, [jump, ..]) if variables == 1 || jump.children().into_iter().any(is_fraction) => {
                Scheme::Halves
            }
            _ => (0..variables).find(is_line).map_or(Scheme::Grid, Scheme::Line),
        }
    }

    /// If it is one linear recurrence: its last initial terms on, and the index of the first.
    pub(crate) fn linear_tail(&self) -> Option<(Linear, i64)> {
        let [case] = &self.cases[..] else { return None };
        let coefficients = case.value.linear_coefficients()?;
        let skipped = self.initial.len() - coefficients.len();
        Some((Linear::of(&coefficients, &self.initial[skipped..]), self.first(0) + skipped as i64))
    }

    /// The modulus, if residues of the formula's own values are enough for its rule. An exact
    /// division among them takes a modulus that `divides`.
    pub(super) fn residues(&self, divides: fn(u64) -> bool) -> Option<u64> {
        self.modulus.filter(|&modulus| {
            self.cases.iter().all(|case| takes_residues(&case.value, &|| divides(modulus)))
        })
    }
}

fn takes_residues(rule: &Expr, divides: &dyn Fn() -> bool) -> bool {
    let all_do = || rule.children().into_iter().all(|child| takes_residues(child, divides));
    !rule.is_recursive()
        || matches!(rule, Expr::Earlier(_) | Expr::Own(_))
        || matches!(rule, Expr::Sum(_) | Expr::Product(_)) && all_do()
        || matches!(rule, Expr::Power(_, exponent) if !exponent.is_recursive()) && all_do()
        || matches!(rule, Expr::Quotient(..)) && divides() && all_do()
}
