//! Binomial coefficients modulo anything: Lucas and Granville for each prime power, joined by the
//! Chinese remainder theorem.
//!
//! n! is a power of p times a unit, and the units can be divided. The cost is that of the
//! factorials below each prime power, and is estimated first.
//!
//! It is tested by `agrees_with_the_exact_value` and `keeps_pascals_rule_at_huge_sizes`.

use super::factorial::PrimePower;
use super::fault::{Fault, Result};
use super::modular::{add, inverse, mul, pow};
use super::{big, primes};

/// Multiplications, which take some ten seconds.
const MOST_WORK: u64 = 1 << 30;
/// With k up to this, the exact value is small whatever n is.
const FEW: u64 = 4096;

/// C(n, k) for each k.
pub fn modulo(n: u64, ks: &[u64], modulus: u64) -> Result<Vec<u64>> {
    let narrow = |k: u64| k.min(n.saturating_sub(k));
    if ks.iter().map(|&k| narrow(k).min(FEW + 1).pow(2)).sum::<u64>() <= FEW.pow(2) {
        return ks.iter().map(|&k| Ok(big::binomial(n, k, 1)? % modulus)).collect();
    }
    let factors = super::factoring::prime_powers(modulus).into_iter();
    let powers = factors.map(|(prime, exponent)| PrimePower {
        prime,
        exponent,
        modulus: prime.pow(exponent),
    });
    let plans: Vec<Plan> = powers.map(|power| Plan::new(n, ks, power)).collect();
    let work = plans.iter().map(|plan| plan.power.cost(&plan.points)).fold(0, u64::saturating_add);
    if work > MOST_WORK {
        return Err(Fault::HardModulus);
    }
    let mut values = vec![0; ks.len()];
    for plan in plans {
        let others = modulus / plan.power.modulus;
        let inverse = inverse(others, plan.power.modulus).expect("the prime powers are coprime");
        // 1 modulo this prime power, and 0 modulo the others.
        let selector = mul(others, inverse, modulus);
        for (value, residue) in values.iter_mut().zip(plan.residues(n, ks)) {
            *value = add(*value, mul(residue, selector, modulus), modulus);
        }
    }
    Ok(values)
}

/// The factorials that some binomials need modulo one prime power.
struct Plan {
    power: PrimePower,
    /// Sorted.
    points: Vec<u64>,
}

/// n, n/p, n/p² …: n! is a power of p times the p-free products up to each of these.
fn levels(n: u64, prime: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(n), move |n| Some(n / prime)).take_while(|&n| n > 0)
}

/// The exponent of the prime in C(n, k), unless that makes it vanish.
fn carries(n: u64, k: u64, power: PrimePower) -> Option<u64> {
    let [all, some, rest] = [n, k, n.checked_sub(k)?].map(|n| primes::in_factorial(n, power.prime));
    Some(all - some - rest).filter(|&carries| carries < power.exponent.into())
}

impl Plan {
    fn new(n: u64, ks: &[u64], power: PrimePower) -> Self {
        let mut points = std::collections::BTreeSet::new();
        for &k in ks.iter().filter(|&&k| carries(n, k, power).is_some()) {
            for factorial in [n, k, n - k] {
                points.extend(levels(factorial, power.prime).map(|level| level % power.modulus));
            }
        }
        Self { power, points: points.into_iter().collect() }
    }

    fn residues(&self, n: u64, ks: &[u64]) -> Vec<u64> {
        let PrimePower { prime, exponent, modulus } = self.power;
        let products = self.power.products(&self.points);
        // Gauss: a whole lap of the p-free numbers multiplies to −1, except modulo 8, 16 …
        let lap = if prime == 2 && exponent >= 3 { 1 } else { modulus - 1 };
        let unit = |n: u64| {
            levels(n, prime).fold(1, |unit, level| {
                let partial =
                    products[self.points.partition_point(|&point| point < level % modulus)];
                mul(mul(unit, partial, modulus), pow(lap, level / modulus % 2, modulus), modulus)
            })
        };
        let residue = |&k: &u64| {
            let Some(carries) = carries(n, k, self.power) else { return 0 };
            let numerator = mul(unit(n), pow(prime, carries, modulus), modulus);
            let denominator = mul(unit(k), unit(n - k), modulus);
            let inverse = inverse(denominator, modulus).expect("the prime divides no unit");
            mul(numerator, inverse, modulus)
        };
        ks.iter().map(residue).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn agrees_with_the_exact_value(
            n in 9000..40_000u64,
            modulus in prop_oneof![1..300u64, 1..=1u64 << 63, (0..=63u32).prop_map(|bits| 1 << bits), Just(3u64.pow(39))],
        ) {
            let ks = [0, 1, n / 7, n / 2, n - 3, n, n + 1];
            prop_assert_eq!(modulo(n, &ks, modulus).unwrap(), ks.map(|k| big::binomial(n, k, 1).unwrap() % modulus));
        }

        #[test]
        fn keeps_pascals_rule_at_huge_sizes(n in 1..crate::MAX_NUMBER, mask: u64, modulus in prop_oneof![2..3000u64, Just(1 << 16)]) {
            let k = n & mask;
            let [pair, next] = [modulo(n, &[k, k + 1], modulus).unwrap(), modulo(n + 1, &[k + 1], modulus).unwrap()];
            prop_assert_eq!(add(pair[0], pair[1], modulus), next[0]);
        }
    }
}
