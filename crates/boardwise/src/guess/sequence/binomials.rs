//! Writes a quotient of factorials plainly, with binomials where it can.
//!
//! (kn + s)! differs from (kn)! by |s| linear factors, and a! / (b! c!) is a binomial if a = b + c.
//! So all shifts give the same value up to a constant. Every choice of small shifts is tried, at
//! most 3^8, and the plainest is kept. Tested by `sequences_are_written_as_a_person_would`.

use super::factors::{Factors, Line};
use crate::formula::Expr;

/// How far a factorial may be shifted, by their number. Still more are not shifted at all.
const REACH: [i64; 9] = [4, 4, 4, 4, 2, 2, 1, 1, 1];
/// What a linear factor costs, where a shift by 1 costs 1.
const FACTOR_COST: i64 = 10;
const BINOMIAL_GAIN: i64 = 15;

/// (slope · n)! to the power `sign`, which is ±1.
#[derive(Clone, Copy)]
pub struct Factorial {
    pub slope: i64,
    pub sign: i64,
}

pub struct Fraction {
    pub above: Expr,
    pub below: Expr,
}

/// The product of the factorials and the rational function, up to a constant.
pub fn arrange(factorials: &[Factorial], rational: &Factors) -> Fraction {
    let reach = REACH.get(factorials.len()).copied().unwrap_or(0);
    let choices = (2 * reach + 1).pow(factorials.len() as u32);
    (0..choices)
        .map(|choice| Arrangement::new(factorials, rational, shifts(choice, reach)))
        .min_by_key(Arrangement::cost)
        .expect("shifting nothing is a choice")
        .fraction()
}

/// The digits of `choice`, lowest first, each read as a shift within ±`reach`.
fn shifts(mut choice: i64, reach: i64) -> impl Iterator<Item = i64> {
    let base = 2 * reach + 1;
    std::iter::repeat_with(move || {
        let digit = choice % base;
        choice /= base;
        digit - reach
    })
}

struct Binomial {
    n: Line,
    k: Line,
}

#[derive(Default)]
struct Arrangement {
    factors: Factors,
    binomials: Vec<Binomial>,
    /// The arguments of the factorials that are in no binomial.
    above: Vec<Line>,
    below: Vec<Line>,
    total_shift: i64,
}

impl Arrangement {
    fn new(
        factorials: &[Factorial],
        rational: &Factors,
        shifts: impl Iterator<Item = i64>,
    ) -> Self {
        let mut arrangement = Self { factors: rational.clone(), ..Self::default() };
        for (&factorial, shift) in factorials.iter().zip(shifts) {
            arrangement.place(factorial, shift);
        }
        while let Some(binomial) = arrangement.take_binomial() {
            arrangement.binomials.push(binomial);
        }
        arrangement
    }

    /// Adds the shifted factorial, and the linear factors that make up for the shift.
    fn place(&mut self, Factorial { slope, sign }: Factorial, shift: i64) {
        for gained in 1..=shift {
            self.factors.multiply(Line { slope, shift: gained }, -sign);
        }
        for lost in shift + 1..=0 {
            self.factors.multiply(Line { slope, shift: lost }, sign);
        }
        let side = if sign < 0 { &mut self.below } else { &mut self.above };
        side.push(Line { slope, shift });
        self.total_shift += shift.abs();
    }

    /// Removes a factorial above, and two below whose lines add up to its line.
    fn take_binomial(&mut self) -> Option<Binomial> {
        for second in 0..self.below.len() {
            for first in 0..second {
                let n = self.below[first].plus(self.below[second]);
                if let Some(top) = self.above.iter().position(|&line| line == n) {
                    self.above.remove(top);
                    let later = self.below.remove(second);
                    let earlier = self.below.remove(first);
                    return Some(Binomial { n, k: later.min(earlier) });
                }
            }
        }
        None
    }

    fn cost(&self) -> i64 {
        let factors: i64 = self.factors.iter().map(|(_, exponent)| exponent.abs()).sum();
        self.total_shift + FACTOR_COST * factors - BINOMIAL_GAIN * self.binomials.len() as i64
    }

    /// Each distinct part with its exponent.
    fn powers(&self) -> Vec<(Expr, i64)> {
        let mut powers: Vec<(Expr, i64)> =
            self.factors.iter().map(|(line, exponent)| (line.expr(), exponent)).collect();
        let mut multiply =
            |part: Expr, exponent: i64| match powers.iter_mut().find(|(known, _)| *known == part) {
                Some((_, total)) => *total += exponent,
                None => powers.push((part, exponent)),
            };
        for Binomial { n, k } in &self.binomials {
            multiply(Expr::Binomial(Box::new(n.expr()), Box::new(k.expr())), 1);
        }
        for (side, sign) in [(&self.above, 1), (&self.below, -1)] {
            for line in side {
                multiply(Expr::Factorial(Box::new(line.expr())), sign);
            }
        }
        powers
    }

    fn fraction(&self) -> Fraction {
        let mut above = Expr::int(1);
        let mut below = Expr::int(1);
        for (part, exponent) in self.powers() {
            let power = part.pow(Expr::int(exponent.abs()));
            if exponent > 0 {
                above = above * power;
            } else {
                below = below * power;
            }
        }
        Fraction { above, below }
    }
}
