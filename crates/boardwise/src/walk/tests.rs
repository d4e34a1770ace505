//! Every method, held to plain enumeration and to the others.

use dashu_int::UBig;
use proptest::prelude::*;

use super::Routes;
use super::routes::Catalogue;
use super::*;
use crate::board::{Board, Size};
use crate::testing::seeded;
use crate::{Budget, Lang, MAX_NUMBER};

/// The rules, read straight off a finished family.
fn is_legal(walkers: &Walkers, routes: &Routes) -> bool {
    let rows = 1..=walkers.moves as usize;
    let keeps_apart = |one: &Vec<i64>, other: &Vec<i64>| {
        let passes = |row: usize| (one[row - 1] - other[row - 1]) * (one[row] - other[row]) < 0;
        rows.clone().all(|row| one[row] != other[row] && !(walkers.is_ordered && passes(row)))
    };
    let walks = |route: &Vec<i64>| {
        rows.clone().all(|row| {
            walkers.steps.contains(&(route[row] - route[row - 1]))
                && walkers.is_open(row as u64, route[row])
        })
    };
    let mut last: Vec<i64> = routes.iter().map(|route| route[walkers.moves as usize]).collect();
    last.sort_unstable();
    (0..routes.len()).all(|one| {
        walks(&routes[one]) && (0..one).all(|other| keeps_apart(&routes[one], &routes[other]))
    }) && walkers.ends.as_ref().is_none_or(|ends| *ends == last)
}

/// Tries every choice of every step.
fn enumerate(walkers: &Walkers) -> Vec<Routes> {
    let choices = walkers.steps.len().pow(walkers.moves as u32 * walkers.starts.len() as u32);
    let family = |mut choice: usize| -> Routes {
        let mut route = |start: i64| {
            let mut route = vec![start];
            for _ in 0..walkers.moves {
                route.push(route[route.len() - 1] + walkers.steps[choice % walkers.steps.len()]);
                choice /= walkers.steps.len();
            }
            route
        };
        walkers.starts.iter().map(|&start| route(start)).collect()
    };
    (0..choices).map(family).filter(|routes| is_legal(walkers, routes)).collect()
}

/// Mostly with two steps, where most methods apply; the ends, if any, are near some real routes'
/// ends.
fn puzzles(
    most_walkers: usize,
    most_rows: u64,
    most_steps: usize,
) -> impl Strategy<Value = Walkers> {
    let steps = prop_oneof![
        Just(vec![0, 1]),
        prop::sample::subsequence(vec![-2, -1, 0, 1, 2, 3], 1..=most_steps)
    ];
    let starts = prop_oneof![3 => prop::collection::vec(0..7i64, 1..=most_walkers), 1 => (1..=most_walkers as i64).prop_map(|count| (0..count).collect())];
    (1..=most_rows, starts, steps, any::<[bool; 4]>(), any::<u64>()).prop_map(
        |(rows, starts, steps, [ordered, ends, board, rare], seed)| {
            let mut random = fastrand::Rng::with_seed(seed);
            let ending: Vec<i64> = starts
                .iter()
                .map(|start| {
                    start + (1..rows).map(|_| steps[random.usize(..steps.len())]).sum::<i64>()
                })
                .collect();
            let is_open = |cell: crate::board::Cell| {
                cell.row == rows - 1
                    || fastrand::Rng::with_seed(seed ^ (cell.row * 99 + cell.col)).u8(..9) > 0
            };
            let walkers = match board && rare {
                true => Walkers::on_board(
                    Board::from_fn(Size { rows, cols: 7 + rows }, is_open),
                    starts,
                    steps,
                ),
                false => Walkers::new(rows, starts, steps),
            };
            let walkers = Walkers { is_ordered: ordered, ..walkers.unwrap() };
            walkers.clone().ending_at(ending).ok().filter(|_| ends).unwrap_or(walkers)
        },
    )
}

fn moduli() -> impl Strategy<Value = u64> {
    prop_oneof![1..50u64, Just(720_720), Just(1 << 63), 1..1u64 << 63]
}

fn assert_all_methods_give(walkers: &Walkers, expected: &UBig, modulus: u64) {
    for method in Method::ALL.map(Some).into_iter().chain([None]) {
        for (modulus, expected) in
            [(None, expected.clone()), (Some(modulus), (expected % modulus).into())]
        {
            match walkers.count(modulus, method, &Budget::default()) {
                Err(super::Fault::Unfit(_))
                    if method.is_some_and(|method| method != Method::Search) => {}
                count => assert_eq!(
                    count.map(|count| count.value),
                    Ok(expected),
                    "{method:?} {modulus:?}"
                ),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_method_agrees_with_enumeration(walkers in prop_oneof![puzzles(3, 4, 3), puzzles(4, 4, 2)], modulus in moduli()) {
        let mut families = enumerate(&walkers);
        assert_all_methods_give(&walkers, &families.len().into(), modulus);

        let mut catalogue = Catalogue::new(&walkers).unwrap();
        prop_assert_eq!(&catalogue.total, &families.len().into());
        if families.len() < 300 {
            let mut listed: Vec<Routes> = (0..families.len()).filter_map(|number| catalogue.family(number.into())).collect();
            listed.sort();
            families.sort();
            prop_assert_eq!(listed, families);
        }
        let count = walkers.count(None, None, &Budget::default()).unwrap();
        let explanation = walkers.explain(&count, Lang::Korean);
        prop_assert_eq!(explanation.answer(), count.to_string());
    }

    #[test]
    fn a_table_agrees_with_counting_each_row(walkers in puzzles(3, 3, 3), modulus in prop::option::of(moduli())) {
        let (walkers, budget) = (Walkers { board: None, ..walkers }, Budget::default());
        for (moves, count) in (walkers.moves..9).zip(walkers.counts(modulus, None, &budget).unwrap()) {
            let alone = Walkers { moves, ..walkers.clone() }.count(modulus, None, &budget);
            prop_assert_eq!(count.unwrap().value, alone.unwrap().value);
        }
    }

    #[test]
    fn the_methods_agree_on_larger_puzzles(walkers in prop_oneof![puzzles(6, 9, 2), puzzles(2, 60, 2)], modulus in moduli()) {
        let searched = walkers.count(None, Some(Method::Search), &Budget::default()).unwrap();
        assert_all_methods_give(&walkers, &searched.value, modulus);
    }
}

#[test]
fn a_table_by_ratios_agrees_with_each_row_under_any_modulus() {
    let budget = Budget::default();
    for starts in [vec![0], vec![0, 0], vec![0, 1], vec![0, 1, 2, 3, 4]] {
        for modulus in [1, 2, 97, 720, 10_007, 1 << 63, 614_889_782_588_491_410] {
            let walkers = Walkers::new(3, starts.clone(), vec![0, 1]).unwrap();
            for (moves, count) in
                (2..130).zip(walkers.counts(Some(modulus), None, &budget).unwrap())
            {
                let exact =
                    Walkers { moves, ..walkers.clone() }.count(None, None, &budget).unwrap();
                assert_eq!(
                    count.unwrap().value,
                    (exact.value % modulus).into(),
                    "{starts:?} {modulus} {moves}"
                );
            }
        }
    }
}

#[test]
fn the_product_and_the_pfaffian_agree_on_a_large_star() {
    let star = Walkers::new(5000, (0..41).collect(), vec![0, 1]).unwrap();
    let count = |method| {
        star.count(Some(1_000_000_007 * 10_007 * 10_007), Some(method), &Budget::default())
            .unwrap()
            .value
    };
    assert_eq!(count(Method::Product), count(Method::Pfaffian));
}

#[test]
fn jobs_past_the_limits_are_refused() {
    for (starts, steps, modulus) in [
        (vec![0, 0], vec![0, 1], None),
        (vec![0, 1], vec![0, 1, 2], Some(7)),
        (vec![0, 0], vec![0, 1], Some((1 << 63) - 25)),
    ] {
        let count = Walkers::new(MAX_NUMBER, starts, steps).unwrap().count(
            modulus,
            None,
            &Budget::default(),
        );
        assert!(matches!(count.map_err(crate::Error::from), Err(crate::Error::TooLarge(_))));
    }
}

#[test]
fn the_cube_agrees_with_the_exact_search() {
    let (mut random, budget) = (fastrand::Rng::with_seed(25), Budget::default());
    for modulus in [1, 10_007, 1 << 63].repeat(20) {
        let (rows, seed) = (random.u64(4..10), random.u64(..));
        let is_open = |cell: crate::board::Cell| {
            cell.row == rows - 1
                || fastrand::Rng::with_seed(seed ^ (cell.row * 99 + cell.col)).u8(..12) > 0
        };
        let starts = (0..random.usize(1..=3)).map(|_| random.i64(12..15)).collect();
        let steps = [vec![-1, 0, 1], vec![-2, 0, 1], vec![0, 1, 2, 3]][random.usize(..3)].clone();
        let walkers =
            Walkers::on_board(Board::from_fn(Size { rows, cols: 40 }, is_open), starts, steps);
        let walkers = Walkers { is_ordered: random.bool(), ..walkers.unwrap() };
        assert!(cube::pays(&walkers, &crate::math::ring::Modulo(modulus), &budget));
        let count = |modulus| walkers.count(modulus, Some(Method::Search), &budget).unwrap().value;
        assert_eq!(count(Some(modulus)), (count(None) % modulus).into(), "{walkers:?}");
    }
}
