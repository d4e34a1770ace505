//! Exact and modular arithmetic behind one face, so that each counting method is written once.

use dashu_int::IBig;

use super::fault::{Fault, Result};
use super::{big, binomial, log2_binomial, modular, pfaffian};
use crate::Budget;

/// Estimated nanoseconds, past which a job is refused.
const MOST_WORK: f64 = 120e9;

pub trait Ring {
    type Value: Clone + Default;

    fn int(&self, value: u64) -> Self::Value;
    fn add(&self, sum: &mut Self::Value, term: &Self::Value);
    fn sub(&self, from: &Self::Value, term: &Self::Value) -> Self::Value;
    fn mul(&self, one: &Self::Value, other: &Self::Value) -> Result<Self::Value>;
    fn power(&self, base: u64, exponent: u64) -> Result<Self::Value>;
    fn prime_powers(&self, powers: &[(u64, u64)]) -> Result<Self::Value>;
    /// C(n, k) for each k, which are in order.
    fn binomials(&self, n: u64, ks: &[u64]) -> Result<Vec<Self::Value>>;
    fn pfaffian(&self, matrix: Vec<Vec<Self::Value>>, budget: &Budget) -> Result<Self::Value>;
    /// Bits that a number of this exact size takes here.
    fn stored_bits(&self, bits: f64) -> f64;

    /// Refuses a job from its estimated nanoseconds and bytes.
    fn afford(&self, work: f64, bytes: f64, budget: &Budget) -> Result<()> {
        let is_exact = self.stored_bits(1e9) > 64.0;
        if work > MOST_WORK {
            Err(Fault::TooSlow { is_exact })
        } else if bytes > budget.memory() as f64 {
            Err(Fault::TooMuchMemory { allowed: budget.memory(), is_exact })
        } else {
            Ok(())
        }
    }
}

pub struct Exact {
    pub threads: usize,
}

impl Ring for Exact {
    type Value = IBig;

    fn int(&self, value: u64) -> IBig {
        value.into()
    }

    fn add(&self, sum: &mut IBig, term: &IBig) {
        *sum += term;
    }

    fn sub(&self, from: &IBig, term: &IBig) -> IBig {
        from - term
    }

    fn mul(&self, one: &IBig, other: &IBig) -> Result<IBig> {
        use dashu_int::ops::BitTest;
        big::check_size((one.bit_len() + other.bit_len()) as f64).map(|()| one * other)
    }

    fn power(&self, base: u64, exponent: u64) -> Result<IBig> {
        self.prime_powers(&[(base, exponent)])
    }

    fn prime_powers(&self, powers: &[(u64, u64)]) -> Result<IBig> {
        big::check_size(
            powers.iter().map(|&(base, exponent)| (base as f64).log2() * exponent as f64).sum(),
        )?;
        Ok(big::prime_powers(powers, self.threads).into())
    }

    fn binomials(&self, n: u64, ks: &[u64]) -> Result<Vec<IBig>> {
        /// Stepping along the row beats starting afresh over gaps up to this.
        const NEAR: u64 = 256;
        let sizes = || ks.iter().map(|&k| log2_binomial(n as f64, k as f64));
        big::check_size(sizes().fold(0.0, f64::max))?;
        let gaps = ks.windows(2).map(|pair| (pair[1] - pair[0]).min(NEAR) as f64);
        self.afford(
            gaps.zip(sizes()).map(|(gap, bits)| gap * bits / 8.0).sum(),
            sizes().sum::<f64>() / 8.0,
            &Budget::default(),
        )?;
        let mut values: Vec<IBig> = Vec::new();
        for (index, &k) in ks.iter().enumerate() {
            values.push(match values.last() {
                Some(last) if k - ks[index - 1] < NEAR => (ks[index - 1]..k)
                    .fold(last.clone(), |value, at| value * n.saturating_sub(at) / (at + 1)),
                _ => big::binomial(n, k, self.threads)?.into(),
            });
        }
        Ok(values)
    }

    fn pfaffian(&self, matrix: Vec<Vec<IBig>>, budget: &Budget) -> Result<IBig> {
        pfaffian::exact(matrix, budget)
    }

    fn stored_bits(&self, bits: f64) -> f64 {
        bits
    }
}

/// Modulo a number from 1 to 2^63.
pub struct Modulo(pub u64);

impl Ring for Modulo {
    type Value = u64;

    fn int(&self, value: u64) -> u64 {
        value % self.0
    }

    fn add(&self, sum: &mut u64, term: &u64) {
        *sum = modular::add(*sum, *term, self.0);
    }

    fn sub(&self, from: &u64, term: &u64) -> u64 {
        modular::sub(*from, *term, self.0)
    }

    fn mul(&self, one: &u64, other: &u64) -> Result<u64> {
        Ok(modular::mul(*one, *other, self.0))
    }

    fn power(&self, base: u64, exponent: u64) -> Result<u64> {
        Ok(modular::pow(base, exponent, self.0))
    }

    fn prime_powers(&self, powers: &[(u64, u64)]) -> Result<u64> {
        powers.iter().try_fold(self.int(1), |product, &(base, exponent)| {
            self.mul(&product, &self.power(base, exponent)?)
        })
    }

    fn binomials(&self, n: u64, ks: &[u64]) -> Result<Vec<u64>> {
        binomial::modulo(n, ks, self.0)
    }

    fn pfaffian(&self, matrix: Vec<Vec<u64>>, budget: &Budget) -> Result<u64> {
        pfaffian::modulo(matrix, self.0, budget)
    }

    fn stored_bits(&self, _: f64) -> f64 {
        64.0
    }
}
