//! Each kind of formula comes back from its values, and holds well beyond them.

use super::*;

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn choose(n: i64, k: i64) -> i64 {
    (0..k).fold(1, |value, taken| value * (n - taken) / (taken + 1))
}

#[track_caller]
fn assert_sequence(count: i64, far: i64, value: fn(i64) -> i64) -> Guess {
    let guess = fit(&list((1..=count).map(value)), None);
    for n in (count + 1..count + 8).chain(far - 3..far) {
        assert_eq!(guess.at(&[n]), Ok(value(n).to_string()), "{}", guess.formula);
    }
    guess
}

#[track_caller]
fn assert_table(side: i64, far: i64, value: fn(i64, i64) -> i64) -> Guess {
    let guess = fit(&grid(side, side, value), None);
    for [n, m] in [[far, 1], [2, far], [far, far], [far, far / 3], [far / 2, far - 1]] {
        assert_eq!(guess.at(&[n, m]), Ok(value(n, m).to_string()), "{}", guess.formula);
    }
    guess
}

fn cube(value: impl Fn(i64, i64, i64) -> String) -> String {
    let cells = (0..729).map(|index| [index / 81 + 1, index / 9 % 9 + 1, index % 9 + 1]);
    cells.fold("n,m,k,value".into(), |all, [n, m, k]| {
        all + &format!("\n{n},{m},{k},{}", value(n, m, k))
    })
}

#[track_caller]
fn assert_cube(value: fn(i64, i64, i64) -> String) {
    let guess = fit(&cube(value), None);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..50 {
        let [n, m, k] = [0; 3].map(|_| random.i64(1..60));
        assert_eq!(guess.at(&[n, m, k]), Ok(value(n, m, k)), "{}", guess.formula);
    }
}

#[test]
fn short_expressions_come_back_from_their_values() {
    assert_sequence(60, 1 << 40, |n| (4 * n - 1).isqrt() + 1);
    assert_sequence(40, 1 << 40, |n| n ^ (n / 2));
    assert_sequence(11, 20, |n| (1..=n).product::<i64>() - (1 << (n - 1)));
    assert_sequence(40, 500, |n| (1..=n).map(|divisor| n / divisor).sum());
    assert_table(12, 7890, |n, m| n + m - gcd(n, m));
    assert_table(20, 999, |n, m| (n * m).isqrt());
    assert_table(10, 999, |n, m| ((n - 2) * (m - 2)).abs());
    assert_table(20, 999, |n, m| (0..m).fold(1, |power, _| power * n % 10));
    assert_cube(|n, m, k| (((n + k - 1) / k) * ((m + k - 1) / k)).to_string());
}

#[test]
fn conditions_come_back_from_their_values() {
    assert_cube(|n, m, k| if m >= k { -1 } else { n / (k - m) + 1 }.to_string());
    assert_cube(|n, m, k| if n * m / gcd(n, m) <= k { "YES" } else { "NO" }.into());
    assert_cube(
        |n, m, k| if n + m < 2 * k { "IMPOSSIBLE".into() } else { (n + m - 2 * k).to_string() },
    );
    assert_table(20, 99, |n, m| if gcd(n, m) == 1 { n * m } else { -1 });
}

#[test]
fn a_symmetric_table_gets_a_symmetric_formula_or_none() {
    let wins =
        |n: i64, m: i64| if (n + m) % 3 == 0 && n.max(m) <= 2 * n.min(m) { "YES" } else { "NO" };
    let rows =
        (0..49).map(|cell| format!("\n{},{},{}", cell / 7, cell % 7, wins(cell / 7, cell % 7)));
    match finding(&rows.fold(String::from("n,m,value"), |all, row| all + &row), None) {
        Finding::Fit(guess) => {
            assert_eq!([guess.at(&[8, 4]), guess.at(&[4, 8])], [Ok("YES".into()), Ok("YES".into())])
        }
        Finding::Nothing(miss) => assert_eq!(miss.values.cells.len(), 49),
    }
}

#[test]
fn recurrences_on_halves_come_back_from_their_values() {
    let far = 1_000_000_000_000_000_000;
    assert_sequence(100, far, |n| (1..26).map(|power| n / 5i64.pow(power)).sum());
    assert_sequence(40, far, |n| 2 * (n - (1 << n.ilog2())) + 1);
    assert_sequence(40, far, |n| (n.reverse_bits() as u64 >> n.leading_zeros()) as i64);
}

#[test]
fn composed_formulas_come_back_from_their_values() {
    fn pell(n: i64) -> i64 {
        (0..n).fold((2, 5), |(now, next), _| (next, 2 * next + now)).0
    }
    assert_sequence(60, 90, |n| if n % 3 == 0 { choose(2 * n / 3, n / 3) } else { 0 });
    assert_eq!(assert_table(12, 20, |n, m| pell(n) + 7 * m * m * m).kind, Kind::Separable);
    assert_eq!(assert_table(12, 20, |n, m| pell(n + m)).kind, Kind::Composed);
    let even: String = (1..=20).map(|half| format!("\n{},{}", 2 * half, pell(half))).collect();
    assert_eq!(fit(&even, None).next(1), Ok(vec![pell(21).to_string()]));
}

#[test]
fn hypergeometric_tables_come_back_from_their_values() {
    assert_eq!(assert_table(12, 25, choose).formula.to_string(), "C(n, m)");
    assert_table(9, 12, |n, m| choose(n + m, m) * choose(n + m - 1, m) * (1 << n));
    assert_table(10, 20, |n, m| if m > n { 0 } else { choose(n + m, m) * (n - m + 1) / (n + 1) });
}

#[test]
fn tables_with_a_recurrence_come_back_from_their_values() {
    fn stirling(n: i64, k: i64) -> i64 {
        if n == 0 || k == 0 {
            (n == k).into()
        } else {
            k * stirling(n - 1, k) + stirling(n - 1, k - 1)
        }
    }
    assert_eq!(assert_table(10, 15, stirling).kind, Kind::Neighbours);
    assert_table(10, 15, |n, m| (0..=n.min(m)).map(|k| (choose(n, k) * choose(m, k)) << k).sum());
}

#[test]
fn a_binomial_is_preferred_to_pascals_rule() {
    let guess = assert_table(12, 25, |n, m| choose(n + m, m) + 2 * choose(n + m, m + 1) - 1);
    assert_eq!(guess.kind, Kind::Binomials);
}

#[test]
fn a_recurrence_along_one_side_is_powered() {
    let lucas = |n: i64, m: i64| {
        (0..m).fold((2, n), |(now, next), _| (next, (n * next + 3 * now) % 10_007)).0
    };
    let guess = fit(&grid(16, 16, lucas), Some(10_007));
    assert_eq!(guess.kind, Kind::Along);
    assert_eq!(guess.at(&[777, 123_456]), Ok(lucas(777, 123_456).to_string()));
    assert!(guess.at(&[1 << 59, 1 << 59]).is_ok());
}

#[test]
fn a_value_follows_from_the_one_before_it_or_at_a_fraction() {
    assert_table(20, 5000, |n, m| (1..=n).fold(0, |last, size| (last + m) % size) + 1);
    assert_table(20, 3000, |n, m| (1..=n).map(|each| gcd(each, m)).sum());
    fn digit_sum(n: i64, base: i64) -> i64 {
        if n == 0 || base == 1 { n } else { n % base + digit_sum(n / base, base) }
    }
    assert_table(24, 1 << 50, digit_sum);
    assert_sequence(40, 900, |n| (2..=n).fold(3, |last, each| (last * last + each) % 101));
}

#[test]
fn stairs_come_back_from_their_values() {
    let digits = |n: i64| (0..=n.ilog10()).map(|power| n + 1 - 10i64.pow(power)).sum();
    assert_sequence(1200, 1 << 50, digits);
    assert_sequence(300, 1 << 30, |n| (1..).find(|ring| 3 * ring * (ring - 1) + 1 >= n).unwrap());
    assert_sequence(200, 1 << 30, |n| (1..=n.isqrt()).map(|root| n + 1 - root * root).sum());
}

#[test]
fn edges_and_marks_are_set_apart() {
    assert_table(
        12,
        15,
        |n, m| if n == 1 { m * m + 7 } else { choose(n + m, m) * choose(n + m - 1, m) },
    );
    assert_table(14, 25, |n, m| if n > m { -1 } else { choose(n + m, m) - 1 });
}

#[test]
fn minus_one_and_words_are_no_residues() {
    for mark in ["-1", "IMPOSSIBLE"] {
        let terms =
            (1..=40).map(|n| if n % 2 == 1 { mark.into() } else { (1u64 << (n / 2)).to_string() });
        let guess = fit(&list(terms), Some(1009));
        assert_eq!([guess.at(&[101]), guess.at(&[20])], [Ok(mark.into()), Ok("15".into())]);
    }
}

#[test]
fn reduced_terms_give_their_recurrence() {
    type Rule = fn(i64, &[IBig]) -> IBig;
    let rules: [Rule; 3] = [
        |_, earlier| 900 * &earlier[1] + 77 * &earlier[0],
        |n, earlier| (n - 1) * (&earlier[1] + &earlier[0]),
        |n, earlier| (50 * n * n + 1) * &earlier[1] - &earlier[0],
    ];
    for (rule, modulus) in rules
        .into_iter()
        .flat_map(|rule| [1000, 9901, 1_000_000_000u64].map(|modulus| (rule, modulus)))
    {
        let mut terms = vec![IBig::from(5), IBig::from(7)];
        for n in 3..=300 {
            terms.push(rule(n, &terms[terms.len() - 2..]));
        }
        let reduced: Vec<u64> =
            terms.iter().map(|term| crate::formula::reduce(term, modulus)).collect();
        assert_eq!(
            fit(&list(&reduced[..40]), Some(modulus)).at(&[300]),
            Ok(reduced[299].to_string()),
            "{modulus}"
        );
    }
}

#[test]
fn terms_that_look_reduced_are_pointed_out() {
    let terms =
        std::iter::successors(Some((1, 3)), |&(now, next)| Some((next, (2 * next + now) % 9901)));
    let Finding::Nothing(miss) = finding(&list(terms.take(40).map(|(now, _)| now)), None) else {
        panic!()
    };
    assert!(miss.describe(Lang::English).contains("modulo 9901"));
}

#[test]
fn a_candidate_that_lacks_evidence_comes_with_its_best_test() {
    let Finding::Nothing(miss) = finding(&list((1..=40).map(|n| n.min(25))), None) else {
        panic!()
    };
    assert_eq!(miss.candidate().unwrap().formula.to_string(), "a(n) = min(n, 25)");
    assert!(miss.describe(Lang::English).contains("would test it best"));
}

#[test]
fn a_guess_names_the_input_that_would_test_it_best() {
    let zeros = fit(&list((1..=24).map(|n| n / 5)), None);
    assert!(zeros.evidence(Lang::English).contains("The input 25 would test it best"));
}

#[test]
fn an_early_slip_is_kept_with_a_warning() {
    assert_eq!(suspect("1 3 6 20 70 252 924 3432 12870"), Some((vec![2], "2".into())));
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let values = Values::read(&grid(20, 20, |n, m| (n ^ m) / 3 + gcd(n, m)), None).unwrap();
    let formulas = [1, 3].map(|threads| {
        match values.guess(None, &Budget::default().with_threads(threads)).unwrap() {
            Finding::Fit(guess) => guess.formula.to_string(),
            Finding::Nothing(_) => panic!(),
        }
    });
    assert_eq!(formulas[0], formulas[1]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn tidying_keeps_the_values(seed: u64, n in -5..9i64, m in -5..9i64) {
        let expr = crate::formula::tests::expression(&mut fastrand::Rng::with_seed(seed), 2, 3);
        if let Ok(value) = expr.modest_value(&[n, m], None) {
            prop_assert_eq!(tidy::tidy(&expr).modest_value(&[n, m], None), Ok(value));
        }
    }
}
