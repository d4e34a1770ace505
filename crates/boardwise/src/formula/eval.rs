//! The exact value of one expression, refused when it would be enormous.

use std::cell::RefCell;

use dashu_int::ops::{BitTest, DivEuclid, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::fault::{Fault, Result};
use super::{Binary, Expr, Unary, reduce};
use crate::Budget;
use crate::math::{big, log2_binomial};

/// Steps of a long loop between looks at the budget.
pub const STRIDE: u64 = 1 << 20;
/// While formulas are only being tried, no longer sum over divisors is worked out.
const MODEST_SUM: u64 = 1 << 32;

/// While formulas are only being tried, a larger value is not worked out. No given value is larger.
pub const MODEST_BITS: f64 = 4e5;

/// What the values of one formula share.
pub struct Work<'a> {
    pub budget: &'a Budget,
    /// A modulus and 0!, 1!, … under it, when many values are wanted.
    pub factorials: Option<(u64, RefCell<Vec<u64>>)>,
}

/// The value of a formula at other indices.
pub type Lookup<'a> = &'a dyn Fn(&[i64]) -> Result<IBig>;

/// All that an expression can refer to.
#[derive(Clone, Copy)]
pub struct Point<'a> {
    pub at: &'a [i64],
    /// The earlier terms of a recurrence, with the latest last.
    pub earlier: &'a [IBig],
    pub own: Option<Lookup<'a>>,
    pub work: Option<&'a Work<'a>>,
    pub is_modest: bool,
}

impl<'a> Point<'a> {
    pub fn new(at: &'a [i64], earlier: &'a [IBig]) -> Self {
        Self { at, earlier, own: None, work: None, is_modest: false }
    }

    pub fn modest(at: &'a [i64], earlier: &'a [IBig]) -> Self {
        Self { is_modest: true, ..Self::new(at, earlier) }
    }

    pub(super) fn afford(self, bits: f64) -> Result<()> {
        if self.is_modest && bits > MODEST_BITS {
            Err(Fault::TooFar)
        } else {
            Ok(big::check_size(bits)?)
        }
    }

    pub(super) fn budget(self) -> Option<&'a Budget> {
        self.work.map(|work| work.budget)
    }

    fn threads(self) -> usize {
        self.budget().map_or(1, Budget::threads)
    }
}

fn power(base: IBig, exponent: u64, point: Point) -> Result<IBig> {
    let size = (&base).unsigned_abs();
    if size <= UBig::ONE {
        // Only whether it is zero, odd or even matters.
        return Ok(base.pow(exponent.min(2 + exponent % 2) as usize));
    }
    point.afford(size.to_f64().value().log2().min(size.bit_len() as f64) * exponent as f64)?;
    Ok(base.pow(exponent as usize))
}

impl Expr {
    pub fn value(&self, at: &[i64]) -> Result<IBig> {
        self.exact(Point::new(at, &[]))
    }

    pub fn modest_value(&self, at: &[i64], modulus: Option<u64>) -> Result<IBig> {
        self.within(Point::modest(at, &[]), modulus)
    }

    pub fn within(&self, point: Point, modulus: Option<u64>) -> Result<IBig> {
        match modulus {
            Some(modulus) => self.residue(point, &modulus.into()),
            None => self.exact(point),
        }
    }

    pub(super) fn natural(&self, point: Point) -> Result<u64> {
        match self.exact(point)? {
            value if value < IBig::ZERO => Err(Fault::Undefined),
            value => u64::try_from(value).map_err(|_| Fault::TooFar),
        }
    }

    /// The two numbers of C(n, k), or `None` where it is 0.
    pub(super) fn choice(n: &Self, k: &Self, point: Point) -> Result<Option<(u64, u64)>> {
        let n = n.natural(point)?;
        Ok(u64::try_from(k.exact(point)?).ok().filter(|&k| k <= n).map(|k| (n, k)))
    }

    /// A remainder is taken early, so that a power need not be written out.
    fn remainder(&self, point: Point, divisor: &IBig) -> Result<IBig> {
        match self.has_growing_residue() && *divisor > IBig::ZERO {
            true => self.residue(point, divisor),
            false => Binary::Rem.apply(&self.exact(point)?, divisor),
        }
    }

    /// By doubling and then halving, as emitted programs do it.
    fn last_within(&self, limit: &IBig, point: Point) -> Result<i64> {
        let is_within =
            |index: i64| Ok::<_, Fault>(self.exact(Point { at: &[index], ..point })? <= *limit);
        let (mut low, mut high) = (0, 1i64);
        while is_within(high)? {
            (low, high) = (high, high.checked_mul(2).ok_or(Fault::TooFar)?);
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            if is_within(middle)? { low = middle } else { high = middle }
        }
        Ok(low)
    }

    pub fn exact(&self, point: Point) -> Result<IBig> {
        let fold = |parts: &[Self], join: fn(IBig, IBig) -> IBig| {
            parts[1..].iter().try_fold(parts[0].exact(point)?, |all, part| {
                Ok::<_, Fault>(join(all, part.exact(point)?))
            })
        };
        Ok(match self {
            Self::Int(value) => value.clone(),
            Self::Var(index) => point.at[*index].into(),
            Self::Earlier(back) => {
                let index = point.earlier.len().checked_sub(*back).ok_or(Fault::Undefined)?;
                point.earlier[index].clone()
            }
            Self::Own(indices) => {
                let index =
                    |index: &Self| i64::try_from(index.exact(point)?).map_err(|_| Fault::TooFar);
                let at: Vec<i64> = indices.iter().map(index).collect::<Result<_>>()?;
                point.own.ok_or(Fault::Undefined)?(&at)?
            }
            Self::Sum(terms) => fold(terms, |sum, term| sum + term)?,
            Self::Product(factors) => {
                let mut product = factors[0].exact(point)?;
                for factor in &factors[1..] {
                    let factor = factor.exact(point)?;
                    point.afford((product.bit_len() + factor.bit_len()) as f64)?;
                    product *= factor;
                }
                product
            }
            Self::Floor(inner, divisor) => inner.exact(point)?.div_euclid(IBig::from(*divisor)),
            Self::Mod(inner, divisor) => inner.remainder(point, &(*divisor).into())?,
            Self::Min(parts) => fold(parts, Ord::min)?,
            Self::Max(parts) => fold(parts, Ord::max)?,
            Self::Cycle(entries, index) => {
                entries[reduce(&index.exact(point)?, entries.len() as u64) as usize].clone()
            }
            Self::Quotient(above, below) => {
                let below = below.exact(point)?;
                if below.is_zero() {
                    return Err(Fault::Undefined);
                }
                match above.exact(point)?.div_rem(below) {
                    (quotient, remainder) if remainder.is_zero() => quotient,
                    _ => return Err(Fault::Undefined),
                }
            }
            Self::Power(base, exponent) => {
                power(base.exact(point)?, exponent.natural(point)?, point)?
            }
            Self::Factorial(inner) => {
                let n = inner.natural(point)?;
                point.afford(n as f64 * (n as f64 + 1.0).log2())?;
                big::product(1..=n, 1).into()
            }
            Self::Binomial(n, k) => match Self::choice(n, k, point)? {
                Some((n, k)) => {
                    point.afford(log2_binomial(n as f64, k as f64))?;
                    big::binomial(n, k, if n < STRIDE { 1 } else { point.threads() })?.into()
                }
                None => IBig::ZERO,
            },
            Self::Term(sequence, index) => sequence.term(index.natural(point)?, point, None)?,
            Self::Last(sequence, limit) => {
                sequence.last_within(&limit.exact(point)?, point)?.into()
            }
            Self::Unary(operator, inner) => {
                let inner = inner.exact(point)?;
                let is_long = matches!(operator, Unary::DivisorCounts | Unary::DivisorSums);
                if is_long && point.is_modest && inner > MODEST_SUM.into() {
                    return Err(Fault::TooFar);
                }
                operator.apply(&inner)?
            }
            Self::Binary(Binary::Rem, one, other) => one.remainder(point, &other.exact(point)?)?,
            Self::Binary(operator, one, other) => {
                operator.apply(&one.exact(point)?, &other.exact(point)?)?
            }
        })
    }
}
