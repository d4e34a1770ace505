//! Arithmetic modulo a 64-bit number.

use super::fault::{Fault, Result};

pub fn mul(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

/// O(log exponent).
pub fn pow(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut power = 1 % modulus;
    while exponent > 0 {
        if exponent & 1 == 1 {
            power = mul(power, base, modulus);
        }
        base = mul(base, base, modulus);
        exponent >>= 1;
    }
    power
}

/// `None` when `value` shares a factor with the modulus.
pub fn inverse(value: u64, modulus: u64) -> Option<u64> {
    // Each remainder is its factor times `value`.
    let mut remainders = (modulus, value % modulus);
    let mut factors = (0i128, 1i128);
    while let Some(quotient) = remainders.0.checked_div(remainders.1) {
        remainders = (remainders.1, remainders.0 % remainders.1);
        factors = (factors.1, factors.0 - i128::from(quotient) * factors.1);
    }
    (remainders.0 == 1).then(|| factors.0.rem_euclid(modulus.into()) as u64)
}

/// Both are below the modulus, which is at most 2^63, so the sum fits.
pub fn add(a: u64, b: u64, modulus: u64) -> u64 {
    (a + b).min((a + b).wrapping_sub(modulus))
}

pub fn sub(a: u64, b: u64, modulus: u64) -> u64 {
    add(a, modulus - b, modulus)
}

/// Refuses a modulus outside 1..=2^63.
pub fn check(modulus: u64) -> Result<u64> {
    match modulus {
        0 => Err(Fault::ZeroModulus),
        _ if modulus > 1 << 63 => Err(Fault::LargeModulus),
        _ => Ok(modulus),
    }
}
