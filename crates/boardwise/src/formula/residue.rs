//! The remainder of an expression, without working out the expression.
//!
//! A division is taken into the modulus: ⌊a / b⌋ mod m needs only a mod b·m. Tested by
//! `residues_agree_with_exact_values`.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{Abs, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::eval::{MODEST_BITS, STRIDE};
use super::fault::{Fault, Result};
use super::{Binary, Expr, Point};
use crate::Budget;
use crate::math::factoring::is_prime;
use crate::math::{binomial, modular};

const MOST_FACTORS: u64 = 200_000_000;
const MOST_KEPT_FACTORIALS: u64 = 20_000_000;

pub fn reduce(value: &IBig, modulus: u64) -> u64 {
    value.rem_euclid(IBig::from(modulus)).try_into().expect("a remainder is below its modulus")
}

impl Point<'_> {
    /// n! modulo `modulus`, if it is one of those that are kept.
    fn kept_factorial(self, n: u64, modulus: u64) -> Option<u64> {
        let (kept_modulus, kept) = self.work?.factorials.as_ref()?;
        if *kept_modulus != modulus || n > MOST_KEPT_FACTORIALS {
            return None;
        }
        let mut kept = kept.borrow_mut();
        for factor in kept.len() as u64..=n {
            let next = kept.last().map_or(1 % modulus, |&last| modular::mul(last, factor, modulus));
            kept.push(next);
        }
        Some(kept[n as usize])
    }

    fn factorial(self, n: u64, modulus: u64) -> Result<u64> {
        if n >= modulus {
            return Ok(0);
        } else if n >= MOST_FACTORS || self.is_modest && n as f64 > MODEST_BITS {
            return Err(Fault::TooFar);
        } else if let Some(kept) = self.kept_factorial(n, modulus) {
            return Ok(kept);
        }
        let mut product = 1 % modulus;
        for factor in 1..=n {
            if factor % STRIDE == 0 {
                self.budget().map_or(Ok(()), Budget::check)?;
            }
            product = modular::mul(product, factor, modulus);
        }
        Ok(product)
    }

    fn binomial(self, n: u64, k: u64, modulus: u64) -> Result<u64> {
        let by_factorials = || {
            let kept = |n| self.kept_factorial(n, modulus);
            let below = modular::mul(kept(n - k)?, kept(k)?, modulus);
            Some(modular::mul(kept(n)?, modular::inverse(below, modulus)?, modulus))
        };
        if self.is_modest && n as f64 > MODEST_BITS {
            return Err(Fault::TooFar);
        }
        let is_plain = k <= n && n < modulus && is_prime(modulus);
        match is_plain.then(by_factorials).flatten() {
            Some(value) => Ok(value),
            None => Ok(binomial::modulo(n, &[k], modulus)?[0]),
        }
    }
}

impl Expr {
    /// What it divides and by what, if it is a division that rounds down or is exact.
    pub fn as_division(&self) -> Option<(&Self, Self)> {
        if let Self::Floor(above, by) = self {
            Some((above, Self::int(*by)))
        } else if let Self::Quotient(above, below) | Self::Binary(Binary::FloorDiv, above, below) =
            self
        {
            Some((above, (**below).clone()))
        } else {
            None
        }
    }

    /// Whether it grows exponentially, by operations that residues allow.
    pub fn has_growing_residue(&self) -> bool {
        if let Some((above, _)) = self.as_division() {
            return above.has_growing_residue() && !self.is_recursive();
        }
        let grows = matches!(self, Self::Term(..) | Self::Factorial(_))
            || matches!(self, Self::Power(_, exponent) if exponent.constant().is_none());
        let passes_on = matches!(self, Self::Sum(_) | Self::Product(_));
        grows || passes_on && self.children().into_iter().any(Self::has_growing_residue)
    }

    /// Where there is no shortcut, the exact value is reduced. Earlier terms count as residues.
    pub(super) fn residue(&self, point: Point, modulus: &IBig) -> Result<IBig> {
        let reduced = |value: IBig| IBig::from(value.rem_euclid(modulus));
        let fold = |parts: &[Self], start: IBig, join: fn(IBig, IBig) -> IBig| {
            parts
                .iter()
                .try_fold(start, |all, part| Ok(reduced(join(all, part.residue(point, modulus)?))))
        };
        let word = u64::try_from(modulus).ok().and_then(|word| modular::check(word).ok());
        match (self, word) {
            (Self::Sum(terms), _) => fold(terms, IBig::ZERO, |sum, term| sum + term),
            (Self::Product(factors), _) => fold(factors, IBig::ONE, |all, factor| all * factor),
            (Self::Power(base, exponent), _) => {
                let exponent = exponent.exact(point)?.try_into().map_err(|_| Fault::Undefined)?;
                Ok(power(base.residue(point, modulus)?, &exponent, modulus))
            }
            (Self::Binomial(n, k), Some(word)) => Ok(Self::choice(n, k, point)?
                .map_or(Ok(0), |(n, k)| point.binomial(n, k, word))?
                .into()),
            (Self::Factorial(n), Some(word)) => {
                Ok(point.factorial(n.natural(point)?, word)?.into())
            }
            (Self::Term(sequence, index), _) => {
                sequence.term(index.natural(point)?, point, Some(modulus))
            }
            (Self::Quotient(above, below), Some(word)) => {
                match modular::inverse(reduce(&below.residue(point, modulus)?, word), word) {
                    Some(inverse) => Ok(reduced(above.residue(point, modulus)? * inverse)),
                    None if self.is_recursive() => Err(Fault::Undefined),
                    None => {
                        self.divided(point, modulus).or_else(|_| self.exact(point)).map(reduced)
                    }
                }
            }
            _ if self.as_division().is_some() && self.has_growing_residue() => {
                self.divided(point, modulus).map(reduced)
            }
            _ => self.exact(point).map(reduced),
        }
    }

    /// A number that is congruent to this division.
    fn divided(&self, point: Point, modulus: &IBig) -> Result<IBig> {
        let (above, below) = self.as_division().expect("only a division is divided");
        let below =
            Some(below.exact(point)?).filter(|own| !own.is_zero()).ok_or(Fault::Undefined)?;
        let above = above.residue(point, &((&below).abs() * modulus))?;
        if matches!(self, Self::Quotient(..)) && !(&above % &below).is_zero() {
            return Err(Fault::Undefined);
        }
        Binary::FloorDiv.apply(&above, &below)
    }
}

fn power(base: IBig, exponent: &UBig, modulus: &IBig) -> IBig {
    if let (Ok(base), Ok(exponent), Ok(modulus)) =
        (u64::try_from(&base), u64::try_from(exponent), i64::try_from(modulus))
    {
        return modular::pow(base, exponent, modulus.unsigned_abs()).into();
    }
    let ring = ConstDivisor::new(modulus.unsigned_abs());
    (ring.reduce(base).pow(exponent).residue() % modulus.unsigned_abs()).into()
}
