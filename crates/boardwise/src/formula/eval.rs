//! Values of expressions and recurrences, exact or modular, refused when they would be enormous.

use dashu_int::ops::{BitTest, DivEuclid, DivRem, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::fault::{Fault, Result};
use super::{Expr, Formula};
use crate::math::{big, binomial, modular};

/// Word operations for one value: some ten seconds.
const MOST_WORK: f64 = 5e9;
const MOST_FACTORS: u64 = 200_000_000;

/// The variables, and the earlier terms of a recurrence with the latest last.
#[derive(Clone, Copy)]
pub struct Point<'a> {
    pub at: &'a [i64],
    pub earlier: &'a [IBig],
}

pub fn reduce(value: &IBig, modulus: u64) -> u64 {
    value.rem_euclid(IBig::from(modulus)).try_into().unwrap_or(0)
}

impl Expr {
    pub fn value(&self, at: &[i64]) -> Result<IBig> {
        self.exact(Point { at, earlier: &[] })
    }

    fn natural(&self, point: Point) -> Result<u64> {
        let value = self.exact(point)?;
        u64::try_from(&value)
            .map_err(|_| if value < IBig::ZERO { Fault::Undefined } else { Fault::TooFar })
    }

    pub fn exact(&self, point: Point) -> Result<IBig> {
        let values =
            |parts: &[Self]| parts.iter().map(|part| part.exact(point)).collect::<Result<Vec<_>>>();
        Ok(match self {
            Self::Int(value) => value.clone(),
            Self::Var(index) => point.at[*index].into(),
            Self::Earlier(back) => point
                .earlier
                .len()
                .checked_sub(*back)
                .map(|index| point.earlier[index].clone())
                .ok_or(Fault::Undefined)?,
            Self::Sum(terms) => values(terms)?.into_iter().sum(),
            Self::Product(factors) => {
                let factors = values(factors)?;
                big::check_size(factors.iter().map(|factor| factor.bit_len() as f64).sum())?;
                factors.into_iter().product()
            }
            Self::Floor(inner, divisor) => inner.exact(point)?.div_euclid(IBig::from(*divisor)),
            Self::Mod(inner, divisor) => reduce(&inner.exact(point)?, *divisor).into(),
            Self::Min(parts) => values(parts)?.into_iter().min().unwrap_or_default(),
            Self::Max(parts) => values(parts)?.into_iter().max().unwrap_or_default(),
            Self::Cycle(entries, index) => {
                entries[reduce(&index.exact(point)?, entries.len() as u64) as usize].clone()
            }
            Self::Quotient(above, below) => {
                let below = Some(below.exact(point)?)
                    .filter(|below| !below.is_zero())
                    .ok_or(Fault::Undefined)?;
                let (quotient, remainder) = above.exact(point)?.div_rem(below);
                remainder.is_zero().then_some(quotient).ok_or(Fault::Undefined)?
            }
            Self::Power(base, exponent) => {
                let (base, exponent) = (base.exact(point)?, exponent.natural(point)?);
                let size = (&base).unsigned_abs();
                big::check_size(
                    size.to_f64().value().max(1.0).log2().min(size.bit_len() as f64)
                        * exponent as f64,
                )?;
                base.pow(if size > UBig::ONE { exponent } else { exponent.min(2 + exponent % 2) }
                    as usize)
            }
            Self::Factorial(inner) => {
                let n = inner.natural(point)?;
                big::check_size(n as f64 * (n as f64 + 1.0).log2())?;
                big::product(1..=n, 1).into()
            }
            Self::Binomial(n, k) => big::binomial(n.natural(point)?, k.natural(point)?, 1)?.into(),
        })
    }

    /// Where there is no shortcut, the exact value is reduced. Earlier terms count as residues.
    fn residue(&self, point: Point, modulus: u64) -> Result<u64> {
        let fold = |parts: &[Self], start: u64, join: fn(u64, u64, u64) -> u64| {
            parts.iter().try_fold(start % modulus, |all, part| {
                Ok(join(all, part.residue(point, modulus)?, modulus))
            })
        };
        match self {
            Self::Sum(terms) => fold(terms, 0, modular::add),
            Self::Product(factors) => fold(factors, 1, modular::mul),
            Self::Power(base, exponent) => {
                Ok(modular::pow(base.residue(point, modulus)?, exponent.natural(point)?, modulus))
            }
            Self::Binomial(n, k) => {
                Ok(binomial::modulo(n.natural(point)?, &[k.natural(point)?], modulus)?[0])
            }
            Self::Factorial(inner) => match inner.natural(point)? {
                n if n >= modulus => Ok(0),
                n @ ..MOST_FACTORS => Ok((1..=n)
                    .fold(1 % modulus, |product, factor| modular::mul(product, factor, modulus))),
                _ => Err(Fault::TooFar),
            },
            Self::Quotient(above, below) => {
                if let Some(inverse) = modular::inverse(below.residue(point, modulus)?, modulus) {
                    return Ok(modular::mul(above.residue(point, modulus)?, inverse, modulus));
                }
                if !point.earlier.is_empty() {
                    return Err(Fault::Undefined);
                }
                // A small divisor is taken into the modulus.
                let widened = below.natural(point).ok().and_then(|below| {
                    Some((below, modular::check(below.checked_mul(modulus)?).ok()?))
                });
                let divided = widened
                    .and_then(|(below, wider)| Some(above.residue(point, wider).ok()? / below));
                divided.map_or_else(|| Ok(reduce(&self.exact(point)?, modulus)), Ok)
            }
            _ => Ok(reduce(&self.exact(point)?, modulus)),
        }
    }

    pub fn within(&self, point: Point, modulus: Option<u64>) -> Result<IBig> {
        modulus.map_or_else(
            || self.exact(point),
            |modulus| self.residue(point, modulus).map(IBig::from),
        )
    }
}

impl Formula {
    /// The value, given a number for each variable. It is exact, unless the formula has a modulus.
    /// Closed forms answer at once, and recurrences with constant coefficients in O(log n) steps.
    ///
    /// # Errors
    /// When the numbers are outside the formula's range, or the value is too large or too far.
    pub fn value(&self, at: &[i64]) -> crate::Result<IBig> {
        Ok(self.try_value(at)?)
    }

    pub(crate) fn try_value(&self, at: &[i64]) -> Result<IBig> {
        let rule = &self.cases[self.case_at(at)?].value;
        let index = at[0].abs_diff(*self.variables[0].range.start());
        match self.initial.get(index as usize) {
            Some(value) => Ok(self.reduced(value.clone())),
            None if rule.order() == 0 => rule.within(Point { at, earlier: &[] }, self.modulus),
            None => {
                match rule.linear_coefficients().filter(|_| index > self.initial.len() as u64 + 64)
                {
                    Some(coefficients) => self.jump(&coefficients, index),
                    None => Ok(self.run(at[0], 1)?.remove(0)),
                }
            }
        }
    }

    fn reduced(&self, value: IBig) -> IBig {
        self.modulus.map_or(value.clone(), |modulus| reduce(&value, modulus).into())
    }

    /// `count` values in a row of a formula in one variable, from the index `from`.
    pub(crate) fn run(&self, from: i64, count: usize) -> Result<Vec<IBig>> {
        if self.cases[0].value.order() == 0 {
            let mut bits = 0;
            let value = |n| {
                self.try_value(&[n]).and_then(|value| {
                    bits += value.bit_len();
                    big::check_size(bits as f64)?;
                    Ok(value)
                })
            };
            return (from..).take(count).map(value).collect();
        }
        // Residues are quicker, but fail where the recurrence divides by a factor of the modulus.
        let values = self.iterate(from, count, self.modulus).or_else(|error| match error {
            Fault::Undefined if self.modulus.is_some() => self.iterate(from, count, None),
            error => Err(error),
        });
        Ok(values?.into_iter().map(|value| self.reduced(value)).collect())
    }

    fn iterate(&self, from: i64, count: usize, modulus: Option<u64>) -> Result<Vec<IBig>> {
        let (rule, first, end) =
            (&self.cases[0].value, *self.variables[0].range.start(), from + count as i64);
        let (order, mut earlier, mut values, mut bits) = (rule.order(), Vec::new(), Vec::new(), 0);
        for n in first..end {
            let value = match self.initial.get((n - first) as usize) {
                Some(value) => value.clone(),
                None => rule.within(Point { at: &[n], earlier: &earlier }, modulus)?,
            };
            let size = value.bit_len() as f64;
            if (end - n) as f64 * order as f64 * (500.0 + size / 4.0) > MOST_WORK || size > 4e6 {
                return Err(Fault::TooFar);
            }
            if n >= from {
                bits += value.bit_len();
                big::check_size(bits as f64)?;
                values.push(value.clone());
            }
            earlier.push(value);
            earlier.drain(..if earlier.len() > 2 * order { order } else { 0 });
        }
        Ok(values)
    }

    /// Writes x^k in terms of the first powers of x, modulo the characteristic polynomial.
    fn jump(&self, coefficients: &[IBig], index: u64) -> Result<IBig> {
        let (order, known) =
            (coefficients.len(), &self.initial[self.initial.len() - coefficients.len()..]);
        let exponent = index - (self.initial.len() - order) as u64;
        let mut weights = vec![IBig::ONE];
        for bit in (0..=exponent.ilog2()).rev() {
            // Once the numbers are large, each squaring doubles them.
            let size = weights.iter().map(BitTest::bit_len).max().unwrap_or(0) as f64;
            if size > 4096.0 {
                let last = size * f64::from(bit + 1).exp2();
                big::check_size(last)?;
                if (order * order) as f64 * big::multiply_cost(last / 2.0) > 2.0 * MOST_WORK {
                    return Err(Fault::TooFar);
                }
            }
            let shift = (exponent >> bit & 1) as usize;
            let mut square = vec![IBig::ZERO; 2 * weights.len() - 1 + shift];
            for (i, j) in (0..weights.len()).flat_map(|i| (0..weights.len()).map(move |j| (i, j))) {
                square[i + j + shift] += &weights[i] * &weights[j];
            }
            while square.len() > order {
                let top = self.reduced(square.pop().unwrap_or_default());
                square
                    .iter_mut()
                    .rev()
                    .zip(coefficients)
                    .for_each(|(lower, coefficient)| *lower += &top * coefficient);
            }
            weights = square.into_iter().map(|weight| self.reduced(weight)).collect();
        }
        Ok(self.reduced(weights.iter().zip(known).map(|(weight, term)| weight * term).sum()))
    }
}
