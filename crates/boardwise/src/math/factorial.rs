//! Many factorials modulo one prime power, without their factors of that prime.
//!
//! One pass multiplies up to the last point. Modulo a large prime, Wilson's theorem halves that,
//! and `milestones` skips ahead in O(√p log p).
//!
//! It is tested by `the_shortcut_agrees_with_multiplying` and
//! `the_middle_factorial_squares_to_one_at_the_largest_prime`.

use super::convolution::convolve;
use super::modular::{inverse, mul};

/// Multiplying up to here one by one is as quick as anything cleverer.
const SHORT: u64 = 1 << 21;
/// Below this, residues fit the convolution and their products fit a word.
const SHORTCUT_PRIMES: u64 = 1 << 31;
/// Multiplications that one milestone costs, roughly.
const MILESTONE_COST: u64 = 500;

#[derive(Clone, Copy)]
pub struct PrimePower {
    pub prime: u64,
    pub exponent: u32,
    pub modulus: u64,
}

impl PrimePower {
    /// By Wilson's theorem, a point in the upper half mirrors one in the lower.
    fn mirrored(self, point: u64) -> u64 {
        if self.exponent == 1 { point.min(self.prime - 1 - point) } else { point }
    }

    fn has_shortcut(self, last: u64) -> bool {
        self.exponent == 1 && self.prime < SHORTCUT_PRIMES && last > SHORT
    }

    /// Multiplications that [`products`](Self::products) needs, roughly.
    pub fn cost(self, points: &[u64]) -> u64 {
        let last = points.iter().map(|&point| self.mirrored(point)).max().unwrap_or(0);
        if self.has_shortcut(last) {
            (last.isqrt() * (points.len() as u64 + MILESTONE_COST)).min(last + SHORT)
        } else {
            last
        }
    }

    /// For each point below the modulus, the product of the numbers up to it that the prime does
    /// not divide.
    pub fn products(self, points: &[u64]) -> Vec<u64> {
        let Self { prime, modulus, .. } = self;
        let mut order: Vec<usize> = (0..points.len()).collect();
        order.sort_unstable_by_key(|&index| self.mirrored(points[index]));
        let last = order.last().map_or(0, |&index| self.mirrored(points[index]));
        let milestones = if self.has_shortcut(last) { milestones(last, prime) } else { Vec::new() };
        // 0 without milestones.
        let stride = milestones.len().saturating_sub(1) as u64;

        let mut products = vec![0; points.len()];
        let mut done = 0;
        let mut product = 1 % modulus;
        for index in order {
            let point = self.mirrored(points[index]);
            if let Some(block) = point.checked_div(stride)
                && block * stride > done
            {
                done = block * stride;
                product = milestones[block as usize];
            }
            while done < point {
                // Up to the next multiple of the prime, which is skipped.
                let end = point.min((done + 1).next_multiple_of(prime));
                let kept = done + 1..end + u64::from(!end.is_multiple_of(prime));
                product = kept.fold(product, |product, factor| mul(product, factor, modulus));
                done = end;
            }
            products[index] = if point == points[index] {
                product
            } else {
                // x! · (p − 1 − x)! is 1 for odd x, and −1 for even.
                let inverse = inverse(product, modulus).expect("the prime divides no factor");
                if point % 2 == 1 { inverse } else { modulus - inverse }
            };
        }
        products
    }
}

/// (d·i)! modulo `prime` for i from 0 to d, where d² ≥ `last`. O(d log d).
///
/// f(x) = (dx+1)(dx+2)…(dx+d−1) has degree d−1, so d values fix it, and its values for 2d follow
/// from those at 4d points.
fn milestones(last: u64, prime: u64) -> Vec<u64> {
    let mut values = vec![1];
    while (values.len() as u64).pow(2) < last {
        let d = values.len() as u64;
        values.extend(extrapolate(&values, prime));
        let doubled = |(x, pair): (u64, &[u64])| {
            pair[0] * pair[1] % prime * (d * (2 * x + 1) % prime) % prime
        };
        values = (0..).zip(values.chunks(2)).map(doubled).collect();
    }
    let d = values.len() as u64;
    let blocks = (1..).zip(values).scan(1, |factorial, (x, value)| {
        *factorial = *factorial * value % prime * (d * x % prime) % prime;
        Some(*factorial)
    });
    [1].into_iter().chain(blocks).collect()
}

/// From a polynomial's values at 0..d, those at d..4d, by Lagrange's formula as one convolution.
fn extrapolate(values: &[u64], prime: u64) -> Vec<u64> {
    let d = values.len();
    let mut factorials = vec![1; 4 * d];
    for n in 1..4 * d {
        factorials[n] = factorials[n - 1] * n as u64 % prime;
    }
    // The shortcut needs a prime past `SHORT`, and d is below twice its square root.
    let last_inverse = inverse(factorials[4 * d - 1], prime).expect("4d is below the prime");
    let mut inverses = vec![last_inverse; 4 * d];
    for n in (1..4 * d).rev() {
        inverses[n - 1] = inverses[n] * n as u64 % prime;
    }

    let weight = |i: usize| match values[i] * inverses[i] % prime * inverses[d - 1 - i] % prime {
        weight if (d - 1 - i).is_multiple_of(2) => weight,
        weight => prime - weight,
    };
    let reciprocal = |n: usize| if n == 0 { 0 } else { inverses[n] * factorials[n - 1] % prime };
    let weights: Vec<u32> = (0..d).map(|i| weight(i) as u32).collect();
    let reciprocals: Vec<u32> = (0..4 * d).map(|n| reciprocal(n) as u32).collect();
    let sums: Vec<u64> =
        convolve(&weights, &reciprocals, 1).map(|sum| (sum % u128::from(prime)) as u64).collect();
    (d..4 * d).map(|x| sums[x] * factorials[x] % prime * inverses[x - d] % prime).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_multiplying() {
        let prime = 10_000_019;
        let points: Vec<u64> =
            (0..prime).step_by(333_331).chain([prime / 2, 1 << 22, prime - 1]).collect();
        let mut factorials = vec![1; prime as usize];
        (1..prime).for_each(|n| factorials[n as usize] = factorials[n as usize - 1] * n % prime);
        let expected: Vec<u64> = points.iter().map(|&point| factorials[point as usize]).collect();
        assert_eq!(PrimePower { prime, exponent: 1, modulus: prime }.products(&points), expected);
    }

    #[test]
    fn the_middle_factorial_squares_to_one_at_the_largest_prime() {
        // Wilson's theorem, for a prime that is 3 modulo 4.
        let prime = (1 << 31) - 1;
        let middle = PrimePower { prime, exponent: 1, modulus: prime }.products(&[prime / 2])[0];
        assert_eq!(mul(middle, middle, prime), 1);
    }
}
