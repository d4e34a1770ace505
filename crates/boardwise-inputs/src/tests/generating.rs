//! The generator, against inputs listed and checked by hand-written code.

use std::collections::BTreeSet;

use super::{Description, read};
use crate::generate::Tiny;

pub fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn is_tree(vertices: usize, ends: &[i64]) -> bool {
    let mut neighbours = vec![Vec::new(); vertices + 1];
    for edge in ends.chunks(2) {
        neighbours[edge[0] as usize].push(edge[1] as usize);
        neighbours[edge[1] as usize].push(edge[0] as usize);
    }
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![1]);
    while let Some(vertex) = waiting.pop() {
        if seen.insert(vertex) {
            waiting.extend(&neighbours[vertex]);
        }
    }
    ends.len() == 2 * (vertices - 1) && seen.len() == vertices
}

/// Every list of up to `longest` numbers from −1 to 4.
fn all_lists(longest: u32) -> impl Iterator<Item = Vec<i64>> {
    let list =
        |length: u32, code: i64| (0..length).map(|place| code / 6i64.pow(place) % 6 - 1).collect();
    (1..=longest).flat_map(move |length| (0..6i64.pow(length)).map(move |code| list(length, code)))
}

#[test]
fn tiny_inputs_are_all_the_valid_ones() {
    type Check = fn(&[i64]) -> bool;
    let problems: [(&str, Check); 6] = [
        (
            "A B C / -1 <= A < B <= C <= 4 / A + C is odd.",
            |own| matches!(*own, [a, b, c] if a < b && b <= c && (a + c) % 2 != 0),
        ),
        ("N / P_1 ... P_N / 1 <= N <= 4 / P is a permutation of 1..N.", |own| {
            own[0] > 0
                && own.len() as i64 == own[0] + 1
                && (1..=own[0]).all(|value| own[1..].contains(&value))
        }),
        ("N S / A_1 ... A_N / 0 <= N, S <= 4 / -1 <= A_i <= 2 / A_1 + ... + A_N = S", |own| {
            own.len() >= 2
                && own.len() as i64 == own[0] + 2
                && own[1] >= 0
                && own[2..].iter().all(|&a| a <= 2)
                && own[2..].iter().sum::<i64>() == own[1]
        }),
        (
            "N / u_1 v_1 / ... / u_{N-1} v_{N-1} / 1 <= N <= 4 / 1 <= u_i < v_i <= N / The graph is a tree.",
            |own| {
                own[0] > 0
                    && own.len() as i64 == 2 * own[0] - 1
                    && own[1..]
                        .chunks(2)
                        .all(|edge| 1 <= edge[0] && edge[0] < edge[1] && edge[1] <= own[0])
                    && is_tree(own[0] as usize, &own[1..])
            },
        ),
        (
            "N M / u_1 v_1 / ... / u_M v_M / 1 <= N <= 3 / 0 <= M <= 2 / 1 <= u_i < v_i <= N / The graph is simple.",
            |own| {
                own.len() >= 2
                    && (1..=3).contains(&own[0])
                    && own.len() as i64 == 2 + 2 * own[1]
                    && own[2..]
                        .chunks(2)
                        .all(|edge| 1 <= edge[0] && edge[0] < edge[1] && edge[1] <= own[0])
                    && (own.len() < 6 || own[2..4] != own[4..6])
            },
        ),
        (
            "T / Each case: / N / 1 <= T <= 4 / 1 <= N / The sum of N over all cases is at most 4.",
            |own| {
                own[0] > 0
                    && own.len() as i64 == own[0] + 1
                    && own[1..].iter().all(|&n| n > 0)
                    && own[1..].iter().sum::<i64>() <= 4
            },
        ),
    ];
    for (text, is_valid) in problems {
        let mut expected: Vec<Vec<i64>> = all_lists(7).filter(|list| is_valid(list)).collect();
        expected.sort_by_key(|list| {
            (list.len(), list.iter().map(|value| value.abs()).sum::<i64>(), list.clone())
        });
        let made = Tiny::new(&read(text).space).all(2500).unwrap_or_else(|| panic!("{text}"));
        assert_eq!(
            made.iter().map(|input| numbers(input.text())).collect::<Vec<_>>(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn the_same_seed_gives_the_same_inputs_in_every_release() {
    let description = read("N / A_1 ... A_N / 1 <= N <= 4 / 1 <= A_i <= 10^9");
    assert_eq!(
        description.varied(3, 7),
        [
            "1\n533989605\n",
            "3\n1000000000 1000000000 1000000000\n",
            "4\n769567729 870674214 614553720 11824504\n"
        ]
    );
    assert_eq!(description.at_limits(1, 0), ["4\n950334913 837416073 293564812 384374107\n"]);
    assert_ne!(description.varied(3, 7), description.varied(3, 8));
}

#[test]
fn the_widest_values_do_not_overflow() {
    let description = Description::read("A B\n-10^30 <= A, B <= 10^30\nA * B != 0").unwrap();
    assert_eq!(description.varied(200, 0).len(), 200);
    assert!(description.at_limits(1, 0)[0].starts_with(&format!("1{} ", "0".repeat(30))));
}
