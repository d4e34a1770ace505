//! The sieve of Eratosthenes, in O(n log log n) steps. `agrees_with_trial_division` tests it.

/// The primes up to `most`, in order. One bit for each odd number.
pub fn up_to(most: u64) -> impl Iterator<Item = u64> {
    const BLOCK: usize = 1 << 21;
    let odds = most.div_ceil(2) as usize;
    let mut composite = vec![0u64; odds.div_ceil(64)];
    // The next multiple of each small odd prime, as an index.
    let small = if most < 9 { Vec::new() } else { up_to(most.isqrt()).skip(1).collect() };
    let mut next: Vec<(usize, usize)> =
        small.into_iter().map(|prime| (prime as usize, (prime * prime / 2) as usize)).collect();
    // A block at a time, to stay in the cache.
    for end in (BLOCK..odds + BLOCK).step_by(BLOCK) {
        for (prime, at) in &mut next {
            while *at < end.min(odds) {
                composite[*at / 64] |= 1 << (*at % 64);
                *at += *prime;
            }
        }
    }
    let odd_primes = (0..).zip(composite).flat_map(|(word, bits): (u64, u64)| {
        let left = std::iter::successors(Some(!bits), |left| Some(left & left.wrapping_sub(1)));
        left.take_while(|&left| left != 0)
            .map(move |left| 128 * word + 2 * u64::from(left.trailing_zeros()) + 1)
    });
    // The bit for 1 stands in for 2.
    odd_primes.map(|prime| prime.max(2)).take_while(move |&prime| prime <= most)
}

/// The exponent of `prime` in n!.
pub fn in_factorial(n: u64, prime: u64) -> u64 {
    if n < prime { 0 } else { n / prime + in_factorial(n / prime, prime) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_trial_division() {
        for most in 0..400 {
            let expected: Vec<u64> =
                (2..=most).filter(|n| (2..*n).all(|divisor| n % divisor != 0)).collect();
            assert_eq!(super::up_to(most).collect::<Vec<_>>(), expected);
        }
        assert_eq!(super::up_to(10_000_000).count(), 664_579);
    }
}
