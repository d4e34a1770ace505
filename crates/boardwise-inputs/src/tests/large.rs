//! Large inputs: that they reach the limits, are valid, and have the pattern that they are said to.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet};

use fastrand::Rng;

use super::backwards::validators;
use super::read;
use crate::generate::Interval;
use crate::{Description, Large, Lines, Look, Motif, Supply, view};

fn all(supply: &dyn Supply) -> Vec<Large> {
    let recipes = supply.recipes();
    let others = (0..12).map(|turn| supply.neighbour(recipes[turn as usize % 3], turn));
    recipes.iter().copied().chain(others).filter_map(|own| supply.large(own, &|| false)).collect()
}

fn first_lines(description: &Description) -> BTreeSet<String> {
    let made = all(description);
    assert!(made.len() >= description.recipes().len());
    made.iter().filter_map(|own| own.input.text().lines().next().map(String::from)).collect()
}

#[test]
fn every_recipe_reaches_the_limits() {
    let grid =
        "H W / S_1 / ... / S_H / 2 <= H, W <= 60 / S_i is a string of length W consisting of";
    let graph = "N M / u_1 v_1 / : / u_M v_M / 1 <= u_i, v_i <= N / The graph is simple.";
    for (text, expected) in [
        ("N / A_1 ... A_N / 1 <= N <= 2000 / 1 <= A_1 < ... < A_N <= 2005".into(), &["2000"][..]),
        ("N / P_1 ... P_N / 1 <= N <= 2000 / P is a permutation of 1..N.".into(), &["2000"]),
        ("N / A_1 ... A_N / 1 <= N <= 2000 / 1 <= A_i / The sum of A_i is at most 3000.".into(), &["2000"]),
        ("N / x_1 y_1 / : / x_N y_N / 1 <= N <= 900 / 1 <= x_i, y_i <= 100 / (x_i, y_i) are distinct.".into(), &["900"]),
        ("S / 2 <= |S| <= 4 / S is balanced.".into(), &["(())", "()()"]),
        (format!("{graph} / 2 <= N <= 50 / 1 <= M <= N(N-1)/2"), &["50 1225", "50 49"]),
        (format!("{grid} `.`, `#` and `G`. / The grid contains exactly one `G`."), &["60 60"]),
        (format!("{grid} `.`, `#`, `S` and `G`. / `S` can reach `G` without passing `#`."), &["60 60"]),
        (
            "H W / A_{1,1} ... A_{1,W} / ... / A_{H,1} ... A_{H,W} / 1 <= H, W <= 900 / H*W <= 900 / 1 <= A_{i,j} <= H*W / A_{i,j} are distinct.".into(),
            &["1 900", "30 30", "900 1"],
        ),
        (
            "T / Each case: / N / A_1 ... A_N / 1 <= T <= 100 / 1 <= A_i, N <= 900 / The sum of N over all cases is at most 900.".into(),
            &["1", "10", "100"],
        ),
    ] {
        let text: String = text;
        assert_eq!(Vec::from_iter(first_lines(&read(&text))), expected, "{text}");
    }
}

#[test]
fn a_second_string_is_also_made_half_as_long() {
    for format in
        ["S / T / 1 <= |T| <= |S| <= 600", "N M / S / T / 1 <= M <= N <= 600 / |S| = N / |T| = M"]
    {
        let description = read(&format!("{format} / S and T consist of `a` and `b`."));
        let halved = format!("{}\n{}\n", "b".repeat(600), "b".repeat(300));
        assert!(
            all(&description).iter().any(|own| own.input.text().ends_with(&halved)),
            "{format}"
        );
    }
}

#[test]
fn a_short_word_is_nested_in_a_long_one() {
    let description =
        read("S / T / 1 <= |S| <= 600 / 1 <= |T| <= 36 / S and T consist of lowercase letters.");
    let nested = format!("{}{}\nab\n", "a".repeat(300), "b".repeat(300));
    assert!(all(&description).iter().any(|own| own.input.text() == nested));

    let description = read("S / 1 <= |S| <= 9 / S consists of `A`, `B` and `C`.");
    assert!(all(&description).iter().any(|own| own.input.text() == "AAABCBCBC\n"));
}

/// The edges that Dijkstra's method looks at from vertex 1, if it forgets to skip what is out of date.
fn careless_steps(text: &str) -> usize {
    let numbers: Vec<i64> = text.split_whitespace().map(|own| own.parse().unwrap()).collect();
    let mut edges = vec![Vec::new(); numbers[0] as usize + 1];
    for row in numbers[2..].chunks(3) {
        edges[row[0] as usize].push((row[1] as usize, row[2]));
        edges[row[1] as usize].push((row[0] as usize, row[2]));
    }
    let (mut best, mut steps) = (vec![i64::MAX; edges.len()], 0);
    let mut queue = BinaryHeap::from([(Reverse(0), 1)]);
    while let Some((Reverse(distance), near)) = queue.pop() {
        steps += edges[near].len();
        for &(far, weight) in &edges[near] {
            if distance + weight < best[far] {
                best[far] = distance + weight;
                queue.push((Reverse(best[far]), far));
            }
        }
    }
    steps
}

#[test]
fn weighted_edges_make_a_careless_search_quadratic() {
    let graph = "N M / u_1 v_1 w_1 / : / u_M v_M w_M / 1 <= M <= 3000 / 1 <= u_i, v_i <= N / 1 <= w_i <= 10^9";
    for rules in [
        "2 <= N <= 3000",
        "2 <= N <= 3000 / The graph is simple and connected.",
        "2 <= N <= 90",
        "2 <= N <= 90 / The graph is connected.",
    ] {
        let description = read(&format!("{graph} / {rules}"));
        let steps = |Large { input, .. }: Large| {
            assert!(description.parse(input.text(), Lines::AsDescribed).is_ok(), "{rules}");
            careless_steps(input.text())
        };
        assert!(all(&description).into_iter().map(steps).max() > Some(500_000), "{rules}");
    }
}

#[test]
fn a_bounded_degree_is_used_up() {
    let description = read(
        "N M / u_1 v_1 / : / u_M v_M / 2 <= N <= 3000 / 1 <= M <= 9000 / 1 <= u_i, v_i <= N / The graph is simple. / The degree of each vertex is at most 3.",
    );
    let edges = description.largest(0).next().unwrap().extents()[1];
    assert!((4480..=4500).contains(&edges), "{edges}");
}

#[test]
fn a_statement_and_a_validator_give_valid_inputs_that_are_as_they_are_told() {
    for (backwards, text) in validators() {
        let description = read(text);
        for supply in [&description as &dyn Supply, &backwards] {
            let mut told = BTreeSet::new();
            for Large { input, portrait } in all(supply) {
                assert!(description.parse(input.text(), Lines::AsDescribed).is_ok(), "{text}");
                let numbers: Vec<usize> =
                    input.text().split_whitespace().map(|own| own.parse().unwrap()).collect();
                let (count, list) = (numbers[0], &numbers[1..]);
                let degree = |vertex: &usize| list.iter().filter(|&end| end == vertex).count();
                let holds = match portrait.looks[1].1 {
                    Look::Pattern(Motif::Rising) => list.is_sorted(),
                    Look::Pattern(Motif::Falling) => list.iter().rev().is_sorted(),
                    Look::Pattern(Motif::Top | Motif::Bottom) => false,
                    Look::Graph(crate::Growth::Path) => {
                        list[..50].iter().all(|end| degree(end) <= 2)
                    }
                    Look::Graph(crate::Growth::Star) => degree(&1) == count - 1,
                    _ => true,
                };
                let words = view::portrait(&portrait, boardwise::Lang::English);
                assert!(holds && count == 3000 && words.contains("= 3,000"), "{words}");
                told.insert(words);
            }
            assert!(told.len() >= 5, "{told:?}");
        }
    }
}

#[test]
fn half_the_size_is_half_as_long_and_making_can_be_stopped() {
    let description = read("N K / A_1 ... A_N / 1 <= K <= N <= 10^4 / 1 <= A_i <= 10^9");
    let recipe = description.recipes()[1];
    let half = description.large(recipe.divided_by(2), &|| false).unwrap();
    assert!(half.input.text().starts_with("5000 5000\n1000000000 "));
    let bounds = view::bounds(&half.portrait.bounds, boardwise::Lang::English);
    assert!(
        bounds.contains("reached: A_i = 10^9.") && bounds.contains("N = 5,000, of 10,000"),
        "{bounds}"
    );
    assert!(description.large(recipe, &|| true).is_none());
}

/// The slots that Python looks at to find or place each key, in a table of this size.
fn probes(keys: &[i128], size: i128, run: i128) -> usize {
    let (mut table, mut looks) = (vec![None; size as usize], 0);
    for &key in keys {
        let (mut start, mut perturb) = (key % size, key);
        let slot = loop {
            let mut slots = start..start + if start + run <= size { run } else { 1 };
            let is_home = |&slot: &i128| {
                looks += 1;
                table[slot as usize].is_none_or(|own| own == key)
            };
            if let Some(slot) = slots.find(is_home) {
                break slot;
            }
            perturb >>= 5;
            start = (5 * start + 1 + perturb) % size;
        };
        table[slot as usize] = Some(key);
    }
    looks
}

#[test]
fn keys_collide_in_models_of_the_tables() {
    let keys = |motif: Motif| {
        motif.values(&mut Rng::with_seed(0), Interval::new(1, 1_000_000_000), [1, 3000]).unwrap()
    };
    for (motif, run) in [(Motif::KeysOfDict, 1), (Motif::KeysOfSet, 10)] {
        assert!(probes(&keys(motif), 2048, run) > 1_000_000, "{motif:?}");
    }
    let (keys, buckets) = (keys(Motif::KeysOfCpp), 2357);
    assert!(keys.iter().all(|key| key % buckets == 1));
    assert_eq!(HashSet::<i128>::from_iter(keys).len(), buckets as usize);
}
