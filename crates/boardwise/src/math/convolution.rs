//! Exact convolution of 32-bit sequences, by number-theoretic transforms modulo three primes.
//!
//! The transform splits x^2m − w² into x^m − w and x^m + w, so each block has one twiddle factor
//! and its loop vectorises. It stops at blocks of 8, which are multiplied directly. The cost is
//! O(n log n), and `agrees_with_the_double_loop` tests it.

use super::modular::{inverse, pow};

/// Each has roots of unity of order 2^25, and their product passes 2^92.
const P: u32 = 2_013_265_921;
const Q: u32 = 1_811_939_329;
const R: u32 = 2_113_929_217;
/// A primitive root of each.
const P_GENERATOR: u64 = 31;
const Q_GENERATOR: u64 = 13;
const R_GENERATOR: u64 = 5;
const LEAF: usize = 8;
/// Up to this size a block is finished level by level, within the first-level cache.
const CACHED: usize = 2048;

/// A constant with its quotient by the prime, for Shoup's multiplication.
#[derive(Clone, Copy)]
struct Factor<const M: u32>(u32, u32);

impl<const M: u32> Factor<M> {
    #[inline(always)]
    fn new(value: u64) -> Self {
        Self(value as u32, ((value << 32) / u64::from(M)) as u32)
    }

    #[inline(always)]
    fn times(self, x: u32) -> u32 {
        let quotient = ((u64::from(x) * u64::from(self.1)) >> 32) as u32;
        reduce::<M>(x.wrapping_mul(self.0).wrapping_sub(quotient.wrapping_mul(M)))
    }
}

/// From below 2M to below M.
#[inline(always)]
fn reduce<const M: u32>(x: u32) -> u32 {
    x.min(x.wrapping_sub(M))
}

/// The twiddle factor of each block, in bit-reversed order.
fn twiddles<const M: u32>(generator: u64, count: usize) -> Vec<Factor<M>> {
    let modulus = u64::from(M);
    let mut table = vec![Factor::<M>::new(1)];
    while table.len() < count {
        let root = pow(generator, (modulus - 1) / (4 * table.len() as u64), modulus);
        table.extend_from_within(..);
        let half = table.len() / 2;
        table[half..]
            .iter_mut()
            .for_each(|factor| *factor = Factor::new(u64::from(factor.0) * root % modulus));
    }
    table
}

/// Splits each block of `size` values in two, or with `UNDO` joins the halves again, doubled.
#[inline(always)]
fn level<const M: u32, const UNDO: bool>(values: &mut [u32], size: usize, twiddles: &[Factor<M>]) {
    for block in 0..values.len() / size {
        let (low, high) = values[block * size..][..size].split_at_mut(size / 2);
        let (low, _) = low.as_chunks_mut::<LEAF>();
        let (high, _) = high.as_chunks_mut::<LEAF>();
        let twiddle = twiddles[block];
        for chunk in 0..low.len().min(high.len()) {
            let (mut xs, mut ys) = (low[chunk], high[chunk]);
            for lane in 0..LEAF {
                let (x, y) = (xs[lane], if UNDO { ys[lane] } else { twiddle.times(ys[lane]) });
                xs[lane] = reduce::<M>(x + y);
                ys[lane] = if UNDO { twiddle.times(x + M - y) } else { reduce::<M>(x + M - y) };
            }
            (low[chunk], high[chunk]) = (xs, ys);
        }
    }
}

/// Multiplies `a` by `b` modulo the polynomial of block number `block`.
#[inline(always)]
fn multiply_cached<const M: u32>(
    a: &mut [u32],
    b: &mut [u32],
    block: usize,
    [forward, backward]: [&[Factor<M>]; 2],
) {
    let length = a.len();
    let levels = (length / LEAF).ilog2();
    for depth in 0..levels {
        level::<M, false>(a, length >> depth, &forward[block << depth..]);
        level::<M, false>(b, length >> depth, &forward[block << depth..]);
    }
    for leaf in 0..length / LEAF {
        let (a, b) = (&mut a[leaf * LEAF..][..LEAF], &b[leaf * LEAF..][..LEAF]);
        let twiddle = forward[((block << levels) + leaf) / 2];
        let mut wrapped = [0; 2 * LEAF];
        for lane in 0..LEAF {
            let turned = twiddle.times(b[lane]);
            wrapped[lane] = if leaf % 2 == 0 { turned } else { M - turned };
            wrapped[LEAF + lane] = b[lane];
        }
        // Four products of 62 bits fit a word.
        let mut sums = [[0u64; LEAF]; 2];
        for term in 0..LEAF {
            for lane in 0..LEAF {
                sums[term % 2][lane] += u64::from(a[term]) * u64::from(wrapped[LEAF + lane - term]);
            }
        }
        for lane in 0..LEAF {
            a[lane] = ((sums[0][lane] % u64::from(M) + sums[1][lane]) % u64::from(M)) as u32;
        }
    }
    for depth in (0..levels).rev() {
        level::<M, true>(a, length >> depth, &backward[block << depth..]);
    }
}

fn multiply<const M: u32>(a: &mut [u32], b: &mut [u32], block: usize, tables: [&[Factor<M>]; 2]) {
    let length = a.len();
    if length <= CACHED {
        return vectorised(
            #[inline(always)]
            || multiply_cached(a, b, block, tables),
        );
    }
    for values in [&mut *a, &mut *b] {
        vectorised(
            #[inline(always)]
            || level::<M, false>(values, length, &tables[0][block..]),
        );
    }
    for (half, (a, b)) in a.chunks_mut(length / 2).zip(b.chunks_mut(length / 2)).enumerate() {
        multiply(a, b, 2 * block + half, tables);
    }
    vectorised(
        #[inline(always)]
        || level::<M, true>(a, length, &tables[1][block..]),
    );
}

#[allow(unsafe_code, reason = "the vector-instruction edge")]
fn vectorised(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(work) };
    }
    work();
}

fn reciprocal<const M: u32>(value: u64) -> u64 {
    inverse(value, M.into()).expect("the prime does not divide it")
}

fn modulo<const M: u32>(generator: u64, left: &[u32], right: &[u32]) -> Vec<u32> {
    let length = (left.len() + right.len() - 1).next_power_of_two().max(2 * LEAF);
    // Undoing the transform doubles the values at each level.
    let scale = Factor::<M>::new(reciprocal::<M>((length / LEAF) as u64));
    let [mut a, mut b] = [(left, scale), (right, Factor::new(1))].map(|(values, factor)| {
        let mut padded = vec![0; length];
        padded.iter_mut().zip(values).for_each(|(place, &value)| *place = factor.times(value));
        padded
    });
    let [forward, backward] =
        [generator, reciprocal::<M>(generator)].map(|root| twiddles::<M>(root, length / LEAF / 2));
    multiply(&mut a, &mut b, 0, [&forward, &backward]);
    a
}

/// The sums of products, for non-empty sequences of up to 2^25 values in all. O(n log n).
pub fn convolve(left: &[u32], right: &[u32], threads: usize) -> impl Iterator<Item = u128> + use<> {
    // Three equal jobs finish soonest on three threads, even with two cores.
    let first_two = |_| {
        super::both(
            threads,
            |_| modulo::<P>(P_GENERATOR, left, right),
            |_| modulo::<Q>(Q_GENERATOR, left, right),
        )
    };
    let ((by_p, by_q), by_r) =
        super::both(threads, first_two, |_| modulo::<R>(R_GENERATOR, left, right));
    const PRIMES: [u64; 3] = [P as u64, Q as u64, R as u64];
    let over_p = reciprocal::<Q>(PRIMES[0]);
    let over_pq = reciprocal::<R>(PRIMES[0] * PRIMES[1]);
    // Garner's form of the Chinese remainder theorem. P is below 2Q, so nothing goes negative.
    let join = move |((a, b), c): ((u32, u32), u32)| {
        let [p, q, r] = PRIMES;
        let [a, b, c] = [a, b, c].map(u64::from);
        let low = a + (b + 2 * q - a) * over_p % q * p;
        let high = (c + r - low % r) * over_pq % r;
        u128::from(low) + u128::from(high) * u128::from(p * q)
    };
    by_p.into_iter().zip(by_q).zip(by_r).take(left.len() + right.len() - 1).map(join)
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_double_loop() {
        let mut random = fastrand::Rng::with_seed(1);
        for (lengths, threads) in [([1, 1], 1), ([9, 8], 1), ([100, 29], 2), ([3000, 2000], 1)] {
            let [left, right] = lengths.map(|length| {
                (0..length).map(|_| random.u32(..) | random.u32(..)).collect::<Vec<_>>()
            });
            let mut expected = vec![0; left.len() + right.len() - 1];
            for (i, j) in (0..left.len()).flat_map(|i| (0..right.len()).map(move |j| (i, j))) {
                expected[i + j] += u128::from(left[i]) * u128::from(right[j]);
            }
            assert!(super::convolve(&left, &right, threads).eq(expected));
        }
    }
}
