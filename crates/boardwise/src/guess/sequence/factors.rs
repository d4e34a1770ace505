//! Products of linear factors in n, and how to find them in a polynomial.
//!
//! Small lines are tried one by one: about 1,500 divisions, each linear in the degree. By Gauss's
//! lemma a line in lowest terms leaves a whole quotient, so whole numbers miss none of them.
//! Tested through the closed forms in `sequences_are_written_as_a_person_would`.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::polynomial::{self, Polynomial};
use crate::formula::Expr;
use crate::math::gcd;

/// The largest slope of a factor that is sought.
pub const STEEPEST: i64 = 12;
/// The largest shift, either way, of a factor that is sought.
pub const FURTHEST: i64 = 60;

/// slope · n + shift, with a positive slope.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub slope: i64,
    pub shift: i64,
}

impl Line {
    pub fn expr(self) -> Expr {
        Expr::int(self.slope) * Expr::Var(0) + Expr::int(self.shift)
    }

    pub fn plus(self, other: Self) -> Self {
        Self { slope: self.slope + other.slope, shift: self.shift + other.shift }
    }

    fn content(self) -> i64 {
        gcd(self.slope as u64, self.shift.unsigned_abs()) as i64
    }
}

/// Lines in lowest terms, each with its exponent. Constant factors are dropped.
#[derive(Clone, Default)]
pub struct Factors(BTreeMap<Line, i64>);

impl Factors {
    /// By rising slope, and then shift. No exponent is 0.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Line, i64)> {
        self.0.iter().map(|(&line, &exponent)| (line, exponent))
    }

    pub fn last(&self) -> Option<(Line, i64)> {
        self.iter().next_back()
    }

    pub fn multiply(&mut self, line: Line, exponent: i64) {
        let shared = line.content();
        let line = Line { slope: line.slope / shared, shift: line.shift / shared };
        let total = self.0.entry(line).or_default();
        *total += exponent;
        if *total == 0 {
            self.0.remove(&line);
        }
    }

    /// Takes in the linear factors of a polynomial, and returns the rest of it, trimmed.
    pub fn absorb(&mut self, polynomial: &[IBig], exponent: i64) -> Polynomial {
        let mut rest = polynomial::trimmed(polynomial).to_vec();
        for slope in 1..=STEEPEST {
            for shift in -FURTHEST..=FURTHEST {
                let line = Line { slope, shift };
                while let Some(quotient) = divide(&rest, line)
                    && line.content() == 1
                {
                    rest = quotient;
                    self.multiply(line, exponent);
                }
            }
        }
        rest
    }
}

/// The quotient, if it is whole and leaves no remainder.
fn divide(polynomial: &[IBig], line: Line) -> Option<Polynomial> {
    let [constant, higher @ ..] = polynomial else { return None };
    if higher.is_empty() {
        return None;
    }
    let mut quotient = Polynomial::new();
    let mut owed = IBig::ZERO;
    for coefficient in higher.iter().rev() {
        let left = coefficient - owed;
        if &left % line.slope != 0 {
            return None;
        }
        let next = left / line.slope;
        owed = &next * line.shift;
        quotient.insert(0, next);
    }
    (owed == *constant).then_some(quotient)
}
