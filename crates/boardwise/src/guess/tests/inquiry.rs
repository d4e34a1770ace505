//! A brute force is tabulated, and then used against the guess.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::*;

const FAR: i64 = 1_000_000_000_000;

/// It is slow once a number passes its reach.
struct Plain<F> {
    answer: F,
    reach: i64,
}

impl<F: Fn(&[i64]) -> String> BruteForce for Plain<F> {
    type Fault = Fault;

    fn ask(
        &mut self,
        inputs: &[Vec<i64>],
        _: Duration,
        take: &mut dyn FnMut(Answer) -> bool,
    ) -> Result<()> {
        let answer = |at: &Vec<i64>| match at.iter().all(|index| index.abs() <= self.reach) {
            true => Some((self.answer)(at))
                .filter(|own| !own.is_empty())
                .map_or(Answer::Failed, Answer::Printed),
            false => Answer::Slow,
        };
        let _ = inputs.iter().map(answer).all(take);
        Ok(())
    }
}

fn inquire<T: ToString>(
    ranges: &[RangeInclusive<i64>],
    reach: i64,
    answer: impl Fn(&[i64]) -> T,
) -> Result<Finding> {
    let inquiry =
        Inquiry { ranges: ranges.to_vec(), modulus: None, time: Duration::from_secs(3600) };
    let mut brute = Plain { answer: |at: &[i64]| answer(at).to_string(), reach };
    inquiry.guess(&mut brute, &Budget::default().with_memory(64 << 20))
}

#[track_caller]
fn found<T: ToString>(
    ranges: &[RangeInclusive<i64>],
    reach: i64,
    answer: impl Fn(&[i64]) -> T,
) -> Guess {
    match inquire(ranges, reach, answer).unwrap() {
        Finding::Fit(guess) => *guess,
        Finding::Nothing(miss) => panic!("{}", miss.describe(Lang::English)),
    }
}

#[test]
fn a_formula_is_challenged_well_beyond_its_table() {
    let guess = found(&[1..=FAR, 1..=FAR], 5000, |at| at[0] * at[1] - 1);
    let challenge = guess.challenge.as_ref().unwrap();
    assert!(
        challenge.survived > 200 && challenge.reach.iter().all(|&reach| reach > 2500),
        "{challenge:?}"
    );
    assert!(guess.at(&[FAR + 1, 1]).is_err());
    assert!(found(&[3..=40], 99, |at| at[0] / 3).challenge.unwrap().is_complete);
}

#[test]
fn a_refuted_formula_is_never_given() {
    let answers: [fn(&[i64]) -> i64; 3] = [
        |at| at[0] + at[1] + i64::from(at[0] > 60 * at[1]),
        |at| at[0] * at[1] - i64::from(at[0] == at[1] && at[0] > 40),
        |at| at[0].min(100) + at[1],
    ];
    for answer in answers {
        match inquire(&[1..=FAR, 1..=FAR], 250, answer).unwrap() {
            Finding::Fit(guess) => {
                for at in [[61, 1], [241, 4], [250, 250], [101, 7], [41, 41]] {
                    assert_eq!(guess.at(&at), Ok(answer(&at).to_string()), "{}", guess.formula);
                }
            }
            Finding::Nothing(miss) => {
                assert!(miss.refutation.is_some() && miss.candidate.is_none())
            }
        }
    }
}

#[test]
fn the_search_goes_on_after_a_refutation() {
    let guess = found(&[1..=FAR, 1..=FAR], 2000, |at| (at[0] + at[1]) % 1000);
    assert_eq!(guess.at(&[FAR, 1234]), Ok("234".into()));
    let guess = found(&[1..=FAR, 1..=FAR], 2000, |at| at[0].min(100) + at[1]);
    assert_eq!(guess.at(&[FAR, 1234]), Ok("1334".into()));
}

#[test]
fn values_that_wrap_reveal_their_modulus() {
    let power =
        |base: i64, times: i64, modulus: i64| (0..times).fold(1, |all, _| all * base % modulus);
    for modulus in [9901, 1_000_000, 123_456_789, 1_000_000_007] {
        let guess = found(&[1..=FAR], 3000, |at| (power(3, at[0], modulus) + at[0]) % modulus);
        assert_eq!(guess.formula.modulus, Some(modulus as u64));
        let guess = found(&[1..=FAR, 1..=FAR], 300, |at| power(at[0] + 1, at[1], modulus));
        assert_eq!(guess.formula.modulus, Some(modulus as u64));
    }
}

#[test]
fn values_that_only_scatter_get_no_modulus() {
    let guess = found(&[1..=FAR, 1..=FAR], 250, |at| {
        at[0] * at[1] / crate::math::gcd(at[0] as u64, at[1] as u64) as i64
    });
    assert_eq!(guess.formula.to_string(), "lcm(n, m)");
    let triangles = |n: i64| (n * n + 6 * (n % 2) * n + 21) / 48;
    assert_eq!(found(&[1..=FAR], 2000, |at| triangles(at[0])).formula.modulus, None);
}

#[test]
fn an_overflow_of_the_brute_force_is_named() {
    let wrapped = |at: &[i64]| (at[0] * at[0] * at[0]) as i32;
    let Finding::Nothing(miss) = inquire(&[1..=FAR], 100_000, wrapped).unwrap() else { panic!() };
    assert!(miss.describe(Lang::English).contains("overflowed"));
}

#[test]
fn ranges_may_be_negative_and_answers_be_framed_or_missing() {
    let guess =
        found(&[-FAR..=FAR, -FAR..=FAR], 999, |at| format!("Case #1: {}", (at[0] - at[1]).abs()));
    assert_eq!(guess.at(&[-FAR, FAR]), Ok(format!("Case #1: {}", 2 * FAR)));
    let guess =
        found(
            &[0..=FAR],
            999,
            |at| if at[0] < 2 { String::new() } else { (at[0] * at[0]).to_string() },
        );
    assert_eq!(guess.at(&[5000]), Ok("25000000".into()));
}

#[test]
fn a_brute_force_without_values_is_refused() {
    assert_eq!(inquire(&[1..=9], 0, |_| 1).unwrap_err(), Fault::NoAnswers);
    assert_eq!(inquire(&[1..=FAR], 99, |_| "").unwrap_err(), Fault::NoAnswers);
    assert_eq!(
        inquire(&[1..=FAR], 99, |at| "7\n".repeat(at[0] as usize)).unwrap_err(),
        Fault::CountsTests
    );
    assert!(matches!(inquire(&[1..=FAR], 99, |at| at[0] as f64 / 2.0), Err(Fault::Unreadable(..))));
}
