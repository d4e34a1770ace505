//! The winners of games come back from small boards, and hold on large ones.

use super::*;

fn golden(n: i64) -> i64 {
    ((i128::from(n) + (5 * i128::from(n).pow(2)).isqrt()) / 2) as i64
}

#[track_caller]
fn assert_game(rows: i64, cols: i64, wins: impl Fn(i64, i64) -> bool, far: &[[i64; 2]]) -> Kind {
    let winner = |n, m| if wins(n, m) { "first" } else { "second" };
    let row = |n| format!("\n{n},{}", list((1..=cols).map(|m| winner(n, m))));
    let guess =
        fit(&(format!("n\\m,{}", list(1..=cols)) + &(1..=rows).map(row).collect::<String>()), None);
    for [n, m] in
        far.iter().flat_map(|&[n, m]| (-3..=3).flat_map(move |by| [[n + by, m], [n, m + by]]))
    {
        assert_eq!(guess.at(&[n, m]), Ok(winner(n, m).into()), "{}", guess.formula);
    }
    guess.kind
}

#[test]
fn games_come_back_from_their_values() {
    let far = 1_000_000_000_000;
    let wythoff = |n: i64, m: i64| n.min(m) != golden((n - m).abs());
    assert_eq!(assert_game(50, 50, wythoff, &[[golden(far), golden(far) + far]]), Kind::Rare);
    let euclid = |n: i64, m: i64| n == m || n.max(m) > golden(n.min(m));
    assert_game(40, 40, euclid, &[[far, golden(far)], [golden(far), far], [far, far]]);
    let steps_one_two_and = |n: i64, m: i64| match (m + 2) % 3 {
        0 => n % (m + 3) % 3 != 0 || n % (m + 3) == m + 2,
        _ => n % 3 != 0,
    };
    assert_game(70, 22, steps_one_two_and, &[[far, 997], [997 * 1000 + 999, 997], [far, 500]]);
    assert_game(20, 20, |n, m| n.trailing_zeros() == m.trailing_zeros(), &[[1 << 40, 3 << 40]]);
}

#[test]
fn a_rare_outcome_is_found_at_its_own_sequence() {
    let fibonacci: Vec<i64> =
        std::iter::successors(Some((1, 2)), |&(now, next)| Some((next, now + next)))
            .take(80)
            .map(|own| own.0)
            .collect();
    let winner = |n: i64| if fibonacci.contains(&n) { "second" } else { "first" };
    let guess = fit(&list((1..=300).map(winner)), None);
    for n in fibonacci[70] - 2..=fibonacci[70] + 2 {
        assert_eq!(guess.at(&[n]), Ok(winner(n).into()), "{}", guess.formula);
    }
    assert_eq!(
        fit(&list((1..=40).map(golden)), None).at(&[1 << 50]),
        Ok(golden(1 << 50).to_string())
    );
}

#[test]
fn a_table_without_a_formula_is_drawn() {
    let noise = |n: i64, m: i64| fastrand::Rng::with_seed((99 * n + m) as u64).i64(0..2);
    let Finding::Nothing(miss) = finding(&grid(9, 9, noise), None) else { panic!() };
    let text =
        miss.scene(Lang::English).to_text(crate::picture::TextStyle { width: 80, colour: false });
    let last_row =
        text.lines().next_back().unwrap().split_whitespace().collect::<Vec<_>>().join(",");
    assert_eq!(last_row, format!("9,{}", list((1..=9).map(|m| noise(9, m)))));
}
