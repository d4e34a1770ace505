//! Sequences with a linear recurrence, any term of which is reached by powering.
//!
//! If x^k = w₀ + w₁x + … modulo the characteristic polynomial, then term k is w₀ times the first
//! term, plus w₁ times the second, and so on. That takes O(d² log k) products for order d.
//! `recurrences_predict_their_own_terms` holds it to plain stepping.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, RemEuclid};

use super::fault::{Fault, Result};
use super::{Expr, MOST_WORK, Point};
use crate::Budget;
use crate::math::big;

/// Terms from index 0. In a table, they may depend on the other variables.
#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    /// The weight of each earlier term, latest first.
    pub coefficients: Vec<Expr>,
    /// As many as the coefficients.
    pub initial: Vec<Expr>,
}

impl Linear {
    pub fn of(coefficients: &[IBig], initial: &[IBig]) -> Self {
        let listed = |values: &[IBig]| values.iter().cloned().map(Expr::Int).collect();
        Self { coefficients: listed(coefficients), initial: listed(initial) }
    }

    pub fn fibonacci() -> Self {
        Self::of(&[IBig::ONE; 2], &[IBig::ZERO, IBig::ONE])
    }

    pub fn entries(&self) -> impl Iterator<Item = &Expr> {
        self.coefficients.iter().chain(&self.initial)
    }

    pub fn map(&self, mut change: impl FnMut(&Expr) -> Expr) -> Self {
        Self {
            coefficients: self.coefficients.iter().map(&mut change).collect(),
            initial: self.initial.iter().map(change).collect(),
        }
    }

    pub fn term(&self, index: u64, point: Point, modulus: Option<&IBig>) -> Result<IBig> {
        let value = |entry: &Expr| {
            modulus.map_or_else(|| entry.exact(point), |by| entry.residue(point, by))
        };
        let values = |entries: &[Expr]| entries.iter().map(value).collect::<Result<Vec<IBig>>>();
        let (coefficients, initial) = (values(&self.coefficients)?, values(&self.initial)?);
        if modulus.is_none() && point.is_modest {
            let steepest = coefficients.iter().map(BitTest::bit_len).fold(1, usize::max);
            point.afford(index as f64 * steepest as f64)?;
        }
        let reduced = |value: IBig| match modulus {
            Some(modulus) => value.rem_euclid(modulus).into(),
            None => value,
        };
        let mut weights = vec![IBig::ONE];
        for bit in (0..u64::BITS - index.leading_zeros()).rev() {
            point.budget().map_or(Ok(()), Budget::check)?;
            self.afford(&weights, bit + 1)?;
            let shift = (index >> bit & 1) as usize;
            let mut square = vec![IBig::ZERO; 2 * weights.len() - 1 + shift];
            for (i, one) in weights.iter().enumerate() {
                for (j, other) in weights.iter().enumerate() {
                    square[i + j + shift] += one * other;
                }
            }
            while square.len() > coefficients.len() {
                let top = reduced(square.pop().expect("it is longer than the order"));
                for (lower, coefficient) in square.iter_mut().rev().zip(&coefficients) {
                    *lower += &top * coefficient;
                }
            }
            weights = square.into_iter().map(reduced).collect();
        }
        Ok(reduced(weights.iter().zip(&initial).map(|(weight, term)| weight * term).sum()))
    }

    /// Once the weights are large, each squaring doubles their length.
    fn afford(&self, weights: &[IBig], squarings_left: u32) -> Result<()> {
        const LARGE: usize = 4096;
        let bits = weights.iter().map(BitTest::bit_len).fold(0, usize::max);
        if bits <= LARGE {
            return Ok(());
        }
        let last_bits = bits as f64 * f64::from(squarings_left).exp2();
        big::check_size(last_bits)?;
        let products = self.coefficients.len().pow(2) as f64;
        match products * big::multiply_cost(last_bits / 2.0) > MOST_WORK {
            true => Err(Fault::TooFar),
            false => Ok(()),
        }
    }
}
