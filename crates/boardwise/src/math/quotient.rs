//! A running product of fractions modulo any number, for a value that stays whole.
//!
//! A divisor that shares a prime with the modulus has no inverse, so those primes are counted
//! apart and only the rest is inverted. A factor costs a gcd, and trial division the first time
//! that it brings a new prime. It is tested through the tables of `walk`, against each row alone.

use std::collections::BTreeMap;

use super::{gcd, modular};

pub struct Quotient {
    modulus: u64,
    /// Both are coprime to the modulus.
    numerator: u64,
    denominator: u64,
    /// The exponent of each prime of the modulus that has been met.
    exponents: BTreeMap<u64, i64>,
}

impl Quotient {
    pub fn one(modulus: u64) -> Self {
        Self {
            modulus,
            numerator: 1 % modulus,
            denominator: 1 % modulus,
            exponents: BTreeMap::new(),
        }
    }

    /// Neither may be 0.
    pub fn scale(&mut self, times: u64, over: u64) {
        self.numerator = modular::mul(self.numerator, self.coprime_part(times, 1), self.modulus);
        self.denominator =
            modular::mul(self.denominator, self.coprime_part(over, -1), self.modulus);
    }

    fn coprime_part(&mut self, mut number: u64, sign: i64) -> u64 {
        while let shared @ 2.. = gcd(number, self.modulus) {
            let mut candidates = self.exponents.keys().copied().chain(2..=shared.isqrt());
            let prime = candidates.find(|&prime| shared.is_multiple_of(prime)).unwrap_or(shared);
            *self.exponents.entry(prime).or_default() += sign;
            number /= prime;
        }
        number
    }

    pub fn value(&self) -> u64 {
        let inverse =
            modular::inverse(self.denominator, self.modulus).expect("it is coprime to the modulus");
        let mut value = modular::mul(self.numerator, inverse, self.modulus);
        for (&prime, &exponent) in &self.exponents {
            let exponent = exponent.try_into().expect("the product is a whole number");
            value = modular::mul(value, modular::pow(prime, exponent, self.modulus), self.modulus);
        }
        value
    }
}
