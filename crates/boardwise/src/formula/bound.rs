//! How large an expression can get, which decides the integer type of a program.
//!
//! Every arm is written out, so that a new operator cannot inherit a bound that is wrong for it.
//! `programs_agree_with_evaluation` runs random formulas at the ends of their ranges, with a
//! trap on overflow.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::{Binary, Expr, Unary};

/// σ(n) < 8n for every n below 2^63.
const MOST_ABUNDANCE: f64 = 8.0;

/// Bounds on absolute values. They are infinite where a float cannot hold them.
pub struct Bounds {
    pub ranges: Vec<RangeInclusive<i64>>,
    /// Of the formula's own values.
    pub own: f64,
}

pub fn size(value: &IBig) -> f64 {
    value.to_f64().value().abs()
}

impl Bounds {
    /// For the sequence of an [`Expr::Last`], whose search goes to twice the index that it finds.
    pub fn inside(&self, sequence: &Expr, limit: &Expr) -> Self {
        let limit = self.of(limit);
        let is_past = |index: &i64| {
            let term = sequence.modest_value(&[*index], None);
            term.is_ok_and(|term| term > IBig::ZERO && size(&term) > limit * 1.001)
        };
        let last = (0..62).map(|bits| 1 << bits).find(is_past).unwrap_or(1 << 62);
        Self { ranges: vec![0..=last], own: 0.0 }
    }

    /// For a number that is refused if it is negative.
    fn above(&self, expr: &Expr) -> f64 {
        match expr {
            Expr::Min(parts) => {
                parts.iter().map(|part| self.of(part)).fold(f64::INFINITY, f64::min)
            }
            _ => self.of(expr),
        }
    }

    /// At least 1, and at least the absolute value.
    pub fn of(&self, expr: &Expr) -> f64 {
        let children: Vec<f64> = expr.children().into_iter().map(|child| self.of(child)).collect();
        let largest = children.iter().copied().fold(1.0, f64::max);
        let bound = match expr {
            Expr::Int(value) => size(value),
            Expr::Var(index) => {
                let range = &self.ranges[*index];
                range.start().unsigned_abs().max(range.end().unsigned_abs()) as f64
            }
            Expr::Earlier(_) | Expr::Own(_) => self.own,
            Expr::Sum(_) => children.iter().sum(),
            Expr::Product(_) => children.iter().product(),
            Expr::Floor(_, divisor) => children[0] / *divisor as f64 + 1.0,
            Expr::Mod(_, divisor) => *divisor as f64,
            Expr::Quotient(..) => children[0],
            Expr::Power(_, exponent) => children[0].powf(self.above(exponent)),
            Expr::Factorial(n) => self.above(n).powf(self.above(n)),
            // On the way, C(n, k) is multiplied by up to k.
            Expr::Binomial(..) => {
                children[0].powf(children[1]).min(children[0].exp2() * children[0])
            }
            Expr::Min(_) | Expr::Max(_) => largest,
            Expr::Cycle(entries, _) => {
                entries.iter().map(size).fold(entries.len() as f64, f64::max)
            }
            Expr::Term(..) => f64::INFINITY,
            Expr::Last(sequence, limit) => *self.inside(sequence, limit).ranges[0].end() as f64,
            Expr::Unary(operator, _) => match operator {
                Unary::Abs | Unary::LowBit | Unary::Totient | Unary::DivisorCount => children[0],
                Unary::Sqrt => children[0].sqrt() + 1.0,
                Unary::Popcount => children[0].log2() + 1.0,
                Unary::DivisorSum => children[0] * MOST_ABUNDANCE,
                // With room for the sum before its overlap is taken away.
                Unary::DivisorCounts => 2.0 * children[0] * (children[0].ln() + 1.0),
                Unary::DivisorSums => 4.0 * children[0] * children[0],
            },
            Expr::Binary(operator, ..) => match operator {
                Binary::FloorDiv | Binary::CeilDiv => children[0],
                Binary::Rem => children[1],
                Binary::Gcd => largest,
                Binary::Lcm => children[0] * children[1],
                Binary::Xor | Binary::And => 2.0 * largest,
                Binary::Log => children[0].log2() + 1.0,
            },
        };
        bound.max(1.0)
    }
}
