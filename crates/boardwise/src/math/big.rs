//! Huge integers: products and binomials, on several threads.
//!
//! A binomial is the product of its prime powers, by Legendre's formula. Products go by a balanced
//! tree, in O(b log² b) for b bits.
//!
//! It is tested by `binomials_agree_with_the_multiplicative_formula` and
//! `threads_and_transforms_change_no_product`.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::convolution::convolve;
use super::fault::{Fault, Result};
use super::{both, log2_binomial, primes};

/// About 80 million digits.
const MOST_BITS: f64 = (1u64 << 28) as f64;
/// Below this many bits a second thread costs more than it saves.
const WORTH_SHARING: usize = 1 << 19;
const WORTH_TRANSFORMING: usize = 1 << 15;
/// Words that are multiplied one by one, at the foot of a tree.
const LEAF_WORDS: usize = 16;
/// Where n is more than this many times k, sieving up to n costs more than one division.
const WORTH_DIVIDING: u64 = 64;

pub fn check_size(bits: f64) -> Result<()> {
    if bits <= MOST_BITS {
        return Ok(());
    }
    let digits = bits * std::f64::consts::LOG10_2;
    Err(Fault::TooManyDigits(digits))
}

/// Nanoseconds to multiply two numbers of this many bits, roughly.
pub fn multiply_cost(bits: f64) -> f64 {
    let words = bits / 64.0 + 2.0;
    20.0 + (4.0 * words.powf(1.6)).min(25.0 * words * words.log2())
}

/// In base 2^32, least significant first.
fn limbs(value: &UBig) -> Vec<u32> {
    let limb = |bytes: &[u8]| bytes.iter().rev().fold(0, |limb, &byte| limb << 8 | u32::from(byte));
    value.to_le_bytes().chunks(size_of::<u32>()).map(limb).collect()
}

/// Large products go by transforms, which beat the library several times over.
pub fn multiply(a: &UBig, b: &UBig, threads: usize) -> UBig {
    if a.bit_len().min(b.bit_len()) < WORTH_TRANSFORMING {
        return a * b;
    }
    let sums = convolve(&limbs(a), &limbs(b), threads);
    let mut carry = 0;
    let mut bytes = Vec::with_capacity((a.bit_len() + b.bit_len()) / 8 + 16);
    for sum in sums.chain([0]) {
        carry = (carry >> 32) + sum;
        bytes.extend((carry as u32).to_le_bytes());
    }
    UBig::from_le_bytes(&bytes)
}

/// The product, as a balanced tree.
pub fn product(factors: impl Iterator<Item = u64>, threads: usize) -> UBig {
    let mut words: Vec<u64> = Vec::new();
    for factor in factors {
        if let Some(last) = words.last_mut()
            && let Some(packed) = last.checked_mul(factor)
        {
            *last = packed;
        } else {
            words.push(factor);
        }
    }
    tree(&words, threads)
}

fn tree(words: &[u64], threads: usize) -> UBig {
    if words.len() <= LEAF_WORDS {
        return words.iter().fold(UBig::ONE, |product, word| product * word);
    }
    let (low, high) = words.split_at(words.len() / 2);
    let threads = if words.len() * 64 < WORTH_SHARING { 1 } else { threads };
    let (low, high) = both(threads, |threads| tree(low, threads), |threads| tree(high, threads));
    multiply(&low, &high, threads)
}

/// The product of primes to their powers, by squaring once for each bit of the exponents.
pub fn prime_powers(powers: &[(u64, u64)], threads: usize) -> UBig {
    // With no positive exponent, the one round multiplies nothing.
    let top_bit =
        powers.iter().filter_map(|(_, exponent)| exponent.checked_ilog2()).max().unwrap_or(0);
    (0..=top_bit).rev().fold(UBig::ONE, |higher, bit| {
        let primes =
            powers.iter().filter(|(_, exponent)| exponent >> bit & 1 == 1).map(|&(prime, _)| prime);
        multiply(&multiply(&higher, &higher, threads), &product(primes, threads), threads)
    })
}

pub fn binomial(n: u64, k: u64, threads: usize) -> Result<UBig> {
    let Some(k) = n.checked_sub(k).map(|rest| rest.min(k)) else { return Ok(UBig::ZERO) };
    check_size(log2_binomial(n as f64, k as f64))?;
    if k < n / WORTH_DIVIDING {
        return Ok(product(n - k + 1..=n, threads) / product(1..=k, threads));
    }
    let power = |prime: u64| {
        let exponent = primes::in_factorial(n, prime)
            - primes::in_factorial(k, prime)
            - primes::in_factorial(n - k, prime);
        // By Kummer's theorem this is at most n.
        prime.pow(exponent as u32)
    };
    Ok(product(primes::up_to(n).map(power), threads))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binomials_agree_with_the_multiplicative_formula() {
        for n in [0, 1, 2, 9, 100, 1001] {
            let mut expected = UBig::ONE;
            for k in 0..=n + 1 {
                assert_eq!(binomial(n, k, 1).as_ref(), Ok(&expected), "C({n}, {k})");
                expected = expected * n.saturating_sub(k) / (k + 1);
            }
        }
        assert!(binomial(crate::MAX_NUMBER, 1 << 30, 1).is_err());
    }

    #[test]
    fn threads_and_transforms_change_no_product() {
        let large = binomial(1_200_000, 600_000, 3).unwrap();
        assert_eq!(Ok(&large), binomial(1_200_000, 600_000, 1).as_ref());
        assert!(multiply(&large, &(&large >> 777), 2) == &large * (&large >> 777));
    }
}
