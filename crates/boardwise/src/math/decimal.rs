//! The decimal digits of huge integers, with no long division: the two halves of the binary
//! number are converted apart, and joined by one multiplication in base 10^9.
//!
//! That takes O(n log² n) for n digits. It is tested by `agrees_with_the_plain_conversion`.

use dashu_int::{UBig, Word};

use super::both;
use super::convolution::convolve;

const LIMB_DIGITS: usize = 9;
const BASE: u64 = 10u64.pow(LIMB_DIGITS as u32);
/// Words converted directly. At 119 · 2^k words, the limbs just fill a transform.
const DIRECT: usize = 119 * 64 / Word::BITS as usize;
/// Below this many words the library's own conversion is quicker.
const WORTHWHILE: usize = 4096;
/// Below this many limbs a second thread costs more than it saves.
const WORTH_SHARING: usize = 1 << 14;

/// Least significant first, in base 10^9.
type Limbs = Vec<u32>;

pub fn decimal(value: &UBig, threads: usize) -> String {
    let words = value.as_words();
    if words.len() < WORTHWHILE {
        return value.to_string();
    }
    let mut powers = vec![direct(&(UBig::ONE << (DIRECT * Word::BITS as usize)))];
    while DIRECT << powers.len() < words.len() {
        let last = &powers[powers.len() - 1];
        powers.push(multiply_add(last, last, &[], threads));
    }
    let limbs = convert(words, &powers, threads);
    let mut digits = Vec::with_capacity(LIMB_DIGITS * limbs.len());
    for limb in limbs.into_iter().rev() {
        digits.extend(
            [100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1]
                .map(|unit| b'0' + (limb / unit % 10) as u8),
        );
    }
    let leading_zeros = digits.iter().position(|&digit| digit != b'0').expect("the value is huge");
    digits.drain(..leading_zeros);
    String::from_utf8(digits).expect("digits are ASCII")
}

fn direct(value: &UBig) -> Limbs {
    let limb =
        |digits: &[u8]| digits.iter().fold(0, |limb, digit| 10 * limb + u32::from(digit - b'0'));
    value.to_string().as_bytes().rchunks(LIMB_DIGITS).map(limb).collect()
}

/// `powers[k]` is the weight of word number `DIRECT << k`.
fn convert(words: &[Word], powers: &[Limbs], threads: usize) -> Limbs {
    let Some(level) = ((words.len() - 1) / DIRECT).checked_ilog2() else {
        return direct(&UBig::from_words(words));
    };
    let (low, high) = words.split_at(DIRECT << level);
    let (low, high) = match high.len() * 4 > low.len() * 3 {
        true => both(
            threads,
            |threads| convert(low, powers, threads),
            |threads| convert(high, powers, threads),
        ),
        // Uneven parts would leave a thread idle, so each gets them all in turn.
        false => (convert(low, powers, threads), convert(high, powers, threads)),
    };
    multiply_add(&high, &powers[level as usize], &low, threads)
}

/// a · b + c, where c < b.
fn multiply_add(a: &[u32], b: &[u32], c: &[u32], threads: usize) -> Limbs {
    let mut carry = 0;
    let limb = |(index, sum): (usize, u128)| {
        // Below 2^86, and divided in two steps to stay within words.
        let total = sum + u128::from(carry + u64::from(c.get(index).copied().unwrap_or(0)));
        let (high, low) = ((total >> 32) as u64, total as u64 & 0xffff_ffff);
        let rest = (high % BASE) << 32 | low;
        carry = ((high / BASE) << 32) + rest / BASE;
        (rest % BASE) as u32
    };
    let threads = if b.len() < WORTH_SHARING { 1 } else { threads };
    let mut limbs: Limbs = convolve(a, b, threads).chain([0]).enumerate().map(limb).collect();
    // Zero keeps one limb, as a convolution needs.
    limbs.truncate(limbs.iter().rposition(|&limb| limb != 0).unwrap_or(0) + 1);
    limbs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_plain_conversion() {
        let ten = UBig::from(10u8).pow(200_000);
        for value in [
            UBig::ZERO,
            UBig::from(3u8).pow(555_555),
            &ten + 7u8,
            &ten - 1u8,
            UBig::ONE << (64 * 119 * 64),
        ] {
            assert!(
                [1, 3].map(|threads| decimal(&value, threads))
                    == [value.to_string(), value.to_string()]
            );
        }
    }
}
