//! The functions of whole numbers that formulas call by name.

use dashu_int::ops::{Abs, DivRem, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::fault::{Fault, Result};
use crate::math::factoring::prime_powers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Abs,
    /// Rounded down.
    Sqrt,
    Popcount,
    /// The largest power of 2 that divides it; 0 for 0.
    LowBit,
    DivisorCount,
    DivisorSum,
    Totient,
    /// These two add up their function from 1 to the number.
    DivisorCounts,
    DivisorSums,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    FloorDiv,
    CeilDiv,
    /// With the sign of the divisor, as in Python.
    Rem,
    Gcd,
    Lcm,
    /// These two take negative numbers in two's complement.
    Xor,
    And,
    /// Of the first to the base of the second, rounded down.
    Log,
}

fn at_least(value: &IBig, least: u8) -> Result<UBig> {
    if *value < least.into() { Err(Fault::Undefined) } else { Ok(value.unsigned_abs()) }
}

impl Unary {
    pub fn apply(self, value: &IBig) -> Result<IBig> {
        Ok(match self {
            Self::Abs => value.abs(),
            Self::Sqrt => at_least(value, 0)?.sqrt().into(),
            Self::Popcount => at_least(value, 0)?.count_ones().into(),
            Self::LowBit => value & -value,
            Self::DivisorCount => multiplicative(value, |_, power| u128::from(power) + 1)?,
            Self::DivisorSum => {
                multiplicative(value, |prime, power| (0..=power).map(|each| prime.pow(each)).sum())?
            }
            Self::Totient => {
                multiplicative(value, |prime, power| (prime - 1) * prime.pow(power - 1))?
            }
            Self::DivisorCounts => over_divisors(value, |count| count)?,
            Self::DivisorSums => over_divisors(value, |count| count * (count + 1) / 2)?,
        })
    }
}

/// The product of `part` over the prime powers of a number below 2^63.
fn multiplicative(value: &IBig, part: impl Fn(u128, u32) -> u128) -> Result<IBig> {
    let number = i64::try_from(at_least(value, 1)?).map_err(|_| Fault::TooFar)?;
    let powers = prime_powers(number.unsigned_abs()).into_iter();
    Ok(powers.map(|(prime, power)| part(prime.into(), power)).product::<u128>().into())
}

/// The total weight of the divisors of 1 to n, where `up_to` weighs 1 to its argument. Of a divisor
/// and its cofactor one is at most √n, so it takes √n steps.
fn over_divisors(value: &IBig, up_to: impl Fn(u128) -> u128) -> Result<IBig> {
    const MOST: u64 = 10_000_000_000_000_000;
    let n = u64::try_from(at_least(value, 0)?).ok().filter(|&n| n <= MOST).ok_or(Fault::TooFar)?;
    let pairs = (1..=n.isqrt()).map(|small| {
        let (large, small) = (u128::from(n / small), u128::from(small));
        large * (up_to(small) - up_to(small - 1)) + up_to(large)
    });
    let root = u128::from(n.isqrt());
    Ok((pairs.sum::<u128>() - root * up_to(root)).into())
}

impl Binary {
    pub fn apply(self, one: &IBig, other: &IBig) -> Result<IBig> {
        Ok(match self {
            Self::FloorDiv => floor_div(one, other)?,
            Self::CeilDiv => -floor_div(&-one, other)?,
            Self::Rem => one - floor_div(one, other)? * other,
            Self::Gcd => gcd(one, other),
            Self::Lcm if one.is_zero() => IBig::ZERO,
            Self::Lcm => (one / gcd(one, other) * other).abs(),
            Self::Xor => one ^ other,
            Self::And => one & other,
            Self::Log => at_least(one, 1)?.ilog(&at_least(other, 2)?).into(),
        })
    }
}

fn floor_div(above: &IBig, below: &IBig) -> Result<IBig> {
    if below.is_zero() {
        return Err(Fault::Undefined);
    }
    let (quotient, remainder) = above.div_rem(below);
    let was_rounded_up = !remainder.is_zero() && remainder.sign() != below.sign();
    Ok(quotient - u8::from(was_rounded_up))
}

fn gcd(one: &IBig, other: &IBig) -> IBig {
    if one.is_zero() && other.is_zero() { IBig::ZERO } else { one.gcd(other).into() }
}
