//! Formulas come back from their own values, and nothing comes back from what has none.

mod games;
mod inquiry;
mod kinds;
mod reading;

use dashu_int::IBig;
use proptest::prelude::*;

use super::*;
use crate::Lang;

/// Little memory keeps the longest search short.
fn finding(text: &str, modulus: Option<u64>) -> Finding {
    Values::read(text, None)
        .unwrap()
        .guess(modulus, &Budget::default().with_memory(64 << 20))
        .unwrap()
}

#[track_caller]
fn fit(text: &str, modulus: Option<u64>) -> Guess {
    match finding(text, modulus) {
        Finding::Fit(guess) => *guess,
        Finding::Nothing(miss) => panic!("{text}: {}", miss.describe(Lang::English)),
    }
}

fn list(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(",")
}

fn grid(rows: i64, cols: i64, value: impl Fn(i64, i64) -> i64) -> String {
    let row = |n| format!("\n{n},{}", list((1..=cols).map(|m| value(n, m))));
    format!("n\\m,{}", list(1..=cols)) + &(1..=rows).map(row).collect::<String>()
}

#[test]
fn sequences_are_written_as_a_person_would() {
    for (values, formula) in [
        ("1,4,9,16,25,36,49", "a(n) = n^2"),
        ("1,3,6,10,15,21,28,36", "a(n) = (n^2 + n) / 2"),
        ("3,5,9,17,33,65,129,257", "a(n) = 2^n + 1"),
        ("2,8,26,80,242,728,2186", "a(n) = 3^n - 1"),
        ("0,1,2,4,6,9,12,16,20,25,30,36", "a(n) = floor(n^2 / 4)"),
        ("1,2,0,1,2,0,1,2,0,1,2,0", "a(n) = n mod 3"),
        ("3,6,12,24,48,96,192", "a(n) = 3*2^(n - 1)"),
        ("1,2,6,24,120,720,5040,40320,362880", "a(n) = n!"),
        ("1,2,5,14,42,132,429,1430,4862,16796", "a(n) = C(2*n, n) / (n + 1)"),
        ("1,1,2,3,5,8,13,21,34,55", "a(n) = fibonacci(n)"),
        ("4,7,11,18,29,47,76,123", "a(1) = 4, a(2) = 7\na(n) = a(n-1) + a(n-2) for n >= 3"),
        ("yes no yes no yes no yes no yes no yes no", "a(n) = [no, yes][n mod 2]"),
    ] {
        assert_eq!(fit(values, None).formula.to_string(), formula);
    }
}

/// A formula may be missed, but one that is given must hold further on.
#[test]
fn staircases_and_noise_get_no_wrong_formula() {
    let golden = 5f64.sqrt().midpoint(1.0);
    let sequences: [&dyn Fn(i64) -> i64; 5] = [
        &i64::isqrt,
        &|n| n * n + n.isqrt(),
        &|n| (n as f64 * golden) as i64,
        &|n| (n as f64).ln() as i64,
        &|n| fastrand::Rng::with_seed(n as u64).i64(..9).rem_euclid(9),
    ];
    for (value, count) in
        sequences.into_iter().flat_map(|value| (12..70).step_by(7).map(move |count| (value, count)))
    {
        if let Finding::Fit(guess) = finding(&list((1..=count).map(value)), None) {
            assert_eq!(
                guess.next(200).unwrap().join(","),
                list((count + 1..=count + 200).map(value)),
                "{}",
                guess.formula
            );
        }
    }
    let staircases: [fn(i64, i64) -> i64; 6] = [
        |n, m| n / m,
        |n, m| i64::from(n % m == 0),
        |n, m| n + i64::from(m.ilog2()),
        |n, m| n * m + n.isqrt(),
        |n, m| n.min(m.isqrt()),
        |n, m| (0..n.min(m)).map(|side| (n - side) * (m - side)).sum(),
    ];
    for (value, (rows, cols)) in
        staircases.into_iter().flat_map(|value| [(value, (6, 14)), (value, (10, 10))])
    {
        if let Finding::Fit(guess) = finding(&grid(rows, cols, value), None) {
            for [n, m] in [[100, 5], [5, 100], [100, 99]] {
                assert_eq!(guess.at(&[n, m]), Ok(value(n, m).to_string()), "{}", guess.formula);
            }
        }
    }
    for cols in [5, 6, 8, 10] {
        let primes =
            grid(30, cols, |n, m| n * [2, 3, 5, 7, 11, 13, 17, 19, 23, 29][m as usize - 1]);
        if let Finding::Fit(guess) = finding(&primes, None) {
            panic!("{cols} columns: {}", guess.formula);
        }
    }
}

fn suspect(text: &str) -> Option<(Vec<i64>, String)> {
    let suspect = match finding(text, None) {
        Finding::Fit(guess) => guess.suspect,
        Finding::Nothing(miss) => miss.suspect.map(|own| *own),
    };
    suspect.map(|suspect| (suspect.at, suspect.expected))
}

fn knight(n: i64, m: i64) -> i64 {
    match n {
        1 => 1,
        2 => ((m + 1) / 2).min(4),
        _ if m < 7 => m.min(4),
        _ => m - 2,
    }
}

#[test]
fn one_wrong_value_is_pointed_out() {
    let sequences: [fn(i64) -> i64; 3] = [|n| n * n * n, |n| (1 << n) - 1, |n| (1..=n).product()];
    for (value, wrong) in
        sequences.into_iter().flat_map(|value| (4..=20).map(move |wrong| (value, wrong)))
    {
        let values = list((1..=20).map(|n| value(n) + i64::from(n == wrong)));
        assert_eq!(suspect(&values), Some((vec![wrong], value(wrong).to_string())), "{values}");
    }
    assert_eq!(suspect(&list((1..9000).map(|n| n * n + i64::from(n == 1000)))).unwrap().0, [1000]);
    let tables: [fn(i64, i64) -> i64; 3] = [|n, m| n * m, i64::min, knight];
    for (value, wrong) in tables
        .into_iter()
        .flat_map(|value| [(3, 3), (5, 11), (1, 14), (6, 14)].map(|wrong| (value, wrong)))
    {
        let values = grid(6, 14, |n, m| value(n, m) + i64::from((n, m) == wrong));
        assert_eq!(
            suspect(&values),
            Some((vec![wrong.0, wrong.1], value(wrong.0, wrong.1).to_string())),
            "{values}"
        );
    }
}

#[test]
fn one_odd_value_is_a_cheaper_explanation_than_an_odd_formula() {
    let sequences =
        [[1, 2, 6, 20, 70, 252, 924, 3432, 12870], [1, 2, 6, 24, 120, 720, 5040, 40320, 362_880]];
    for (terms, place) in
        sequences.into_iter().flat_map(|terms| (0..9).map(move |place| (terms, place)))
    {
        for typed in [terms[place] + 1, terms[place] + 3, terms[place] * 10] {
            let values = list((0..9).map(|own| if own == place { typed } else { terms[own] }));
            assert_eq!(
                suspect(&values),
                Some((vec![place as i64 + 1], terms[place].to_string())),
                "{values}"
            );
        }
    }
    assert_eq!(suspect("1 2 2 3 5 8 13 21 34 55 89 144"), Some((vec![2], "1".into())));
}

#[test]
fn small_tables_are_written_as_a_person_would() {
    let written = |value: fn(i64, i64) -> i64| fit(&grid(6, 14, value), None).formula.to_string();
    assert_eq!(written(|n, m| (n / 2).min(m)), "min(m, floor(n / 2))");
    assert_eq!(written(|n, m| n * m / 3), "floor(n*m / 3)");
    assert_eq!(written(|n, m| (n + m) % 2), "(n + m) mod 2");
    assert_eq!(written(|n, m| i64::from(n == m)), "n = m:  1\nelse:   0");
}

#[test]
fn a_short_recurrence_beats_a_long_polynomial() {
    let mut terms = vec![0i64, 1, 2, 3, 4];
    while terms.len() < 39 {
        let back = |steps: usize| terms[terms.len() - steps];
        terms.push(3 * back(1) - 3 * back(2) + back(3) + back(5));
    }
    assert_eq!(fit(&list(&terms[..36]), None).at(&[39]), Ok(terms[38].to_string()));
}

#[test]
fn values_beyond_a_gap_count() {
    assert_eq!(fit("1,1,2,3,5,,13,21,34,55,89,144", None).at(&[6]), Ok("8".into()));
}

#[test]
fn tables_come_back_from_their_values() {
    for (rows, cols) in [(5, 12), (6, 14), (10, 14), (36, 36), (60, 60)] {
        let expected = "n = 1:           1\nn = 2:           min(4, floor((m + 1) / 2))\nn >= 3, m < 7:   min(4, m)\nn >= 3, m >= 7:  m - 2";
        assert_eq!(fit(&grid(rows, cols, knight), None).formula.to_string(), expected);
    }
    let tables: [fn(i64, i64) -> i64; 6] = [
        |n, m| (n - m).abs(),
        |n, m| (n / 2) * (m / 3),
        |n, m| if n == m { 7 } else { n + m },
        |n, m| if n > 2 * m { n * m } else { n - 1 },
        |n, m| n.min(m).min((n + m) / 3),
        |n, m| (n + m) % 2 + n.max(m),
    ];
    for value in tables {
        let guess = fit(&grid(30, 30, value), None);
        for (n, m) in [(1000, 1), (2, 999), (777, 777), (1001, 400), (500, 701)] {
            assert_eq!(guess.at(&[n, m]), Ok(value(n, m).to_string()), "{}", guess.formula);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    /// a(n) = Σ (c + d·n)·a(n−i), whose d may all be 0.
    #[test]
    fn recurrences_predict_their_own_terms(
        steps in prop::collection::vec((1..9i64, 0..3i64, 1..9i64), 1..=3), is_constant: bool, modulus in 1..1u64 << 63,
    ) {
        let mut terms: Vec<IBig> = steps.iter().map(|step| step.2.into()).collect();
        while terms.len() < 200 {
            let n = if is_constant { 0 } else { terms.len() as i64 };
            terms.push(terms.iter().rev().zip(&steps).map(|(term, (c, d, _))| term * (c + d * n)).sum());
        }
        prop_assert_eq!(fit(&list(&terms[..30]), None).at(&[200]), Ok(terms[199].to_string()));
        prop_assert_eq!(fit(&list(&terms[..30]), Some(modulus)).at(&[200]), Ok((&terms[199] % modulus).to_string()));
        if is_constant {
            let reduced = list(terms[60..90].iter().map(|term| term % 10_007u64));
            prop_assert_eq!(fit(&reduced, Some(10_007)).at(&[140]), Ok((&terms[199] % 10_007u64).to_string()));
        }
    }
}
