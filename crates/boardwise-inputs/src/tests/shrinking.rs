//! The shrinker, with a predicate for "fails".

use super::generating::numbers;
use super::{input, lines, read};
use crate::generate::{Hints, Tiny, growing};
use crate::shrink::shrink;
use crate::supply::Supply;
use crate::{Description, Input};

const LIST: &str = "N / A_1 ... A_N / 1 <= N <= 20000 / -10^9 <= A_i <= 10^9";
const TREE: &str = "N / u_1 v_1 / ... / u_{N-1} v_{N-1} / 2 <= N <= 20000 / 1 <= u_i < v_i <= N / The graph is a tree.";

type Fails = fn(&[i64]) -> bool;

/// The text that it shrinks to, and how many inputs it asked about.
fn shrunk(
    description: &Description,
    start: Input,
    fails: impl Fn(&str) -> bool,
) -> (String, usize) {
    let mut runs = 0;
    let mut oracle = |input: &Input| {
        runs += 1;
        fails(input.text())
    };
    (shrink(&description.space, start, &mut oracle).input.into_text(), runs)
}

fn highest_degree(ends: &[i64]) -> usize {
    let mut ends = ends.to_vec();
    ends.sort_unstable();
    ends.chunk_by(|one, other| one == other).map(<[i64]>::len).max().unwrap_or(0)
}

#[test]
fn large_failures_shrink_to_the_smallest_in_few_runs() {
    let cases: [(&str, Fails, &str); 8] = [
        (LIST, |own| own[1..].iter().any(|&value| value > 777_000), "1 / 777001"),
        (
            LIST,
            |own| own[1..].windows(3).any(|near| near[0] > near[1] && near[1] < near[2]),
            "3 / 0 -1 0",
        ),
        (
            LIST,
            |own| own[1..].iter().map(|value| value.max(&0)).sum::<i64>() >= 1 << 31,
            "3 / 147483648 1000000000 1000000000",
        ),
        (TREE, |own| highest_degree(&own[1..]) >= 4, "5 / 1 2 / 1 3 / 1 4 / 1 5"),
        (
            "N / P_1 ... P_N / 1 <= N <= 20000 / P is a permutation of 1..N.",
            |own| own[1..].windows(4).any(|near| near.is_sorted_by(|one, other| one > other)),
            "4 / 4 3 2 1",
        ),
        (
            "N Q / A_1 ... A_N / l_1 r_1 / ... / l_Q r_Q / 1 <= N, Q <= 5000 / 0 <= A_i <= 10^9 / 1 <= l_i <= r_i <= N",
            |own| {
                let (list, queries) = own[2..].split_at(own[0] as usize);
                queries
                    .chunks(2)
                    .any(|ends| list[ends[0] as usize - 1] > list[ends[1] as usize - 1] + 1000)
            },
            "2 1 / 1001 0 / 1 2",
        ),
        (
            "H W / A_{1,1} ... A_{1,W} / ... / A_{H,1} ... A_{H,W} / 1 <= H, W <= 100 / 0 <= A_{i,j} <= 10^9",
            |own| own[0] > 1 && own[1] > 2 && own[2..].iter().any(|&value| value > 5000),
            "2 3 / 0 0 0 / 0 0 5001",
        ),
        (
            "N M / u_1 v_1 / : / u_M v_M / 2 <= N, M <= 3000 / 1 <= u_i, v_i <= N / The graph is simple and connected.",
            |own| own[1] >= own[0],
            "3 3 / 1 2 / 1 3 / 2 3",
        ),
    ];
    for (text, fails, smallest) in cases {
        let description = read(text);
        let start = description.largest(0).next().unwrap();
        assert!(start.size.count > 5000 && fails(&numbers(start.text())), "{text}");
        let (result, runs) = shrunk(&description, start, |text| fails(&numbers(text)));
        assert_eq!(result, lines(smallest));
        assert!(runs < 1500, "{smallest}: {runs} runs");
    }
}

#[test]
fn numbers_that_depend_on_each_other_or_on_a_remainder() {
    let cases: [(Fails, &str, &str); 4] = [
        (|own| own[0] > 500 && own[0] % 7 == 3, "1291 88", "507 1"),
        (|own| own[0] == own[1] && own[0] > 777, "1000000 1000000", "778 778"),
        (|own| own[0] + own[1] >= 1 << 31, "2000000000 2000000000", "147483648 2000000000"),
        (|own| own[0] - own[1] == 12_345, "1012345 1000000", "12346 1"),
    ];
    let description = read("A B / 1 <= A, B <= 2*10^9");
    for (fails, start, smallest) in cases {
        let start = input(&description, start).unwrap();
        assert_eq!(shrunk(&description, start, |text| fails(&numbers(text))).0, lines(smallest));
    }
}

#[test]
fn strings_test_cases_and_queries() {
    type Fails = fn(&str) -> bool;
    let cases: [(&str, Fails, &str); 3] = [
        (
            "N / S / 1 <= N <= 9999 / S is a string of length N consisting of lowercase letters.",
            |text| text.contains("qz"),
            "2 / qz",
        ),
        (
            "T / Each case: / S / 1 <= T, |S| <= 50 / S consists of `a`, `b` and `c`.",
            |text| text.matches("cb\n").count() > 1,
            "2 / cb / cb",
        ),
        (
            "Q / query_1 / : / query_Q / Each query: / 1 x / 2 / 1 <= Q, x <= 9999",
            |text| text.contains("7\n2\n2\n"),
            "3 / 1 7 / 2 / 2",
        ),
    ];
    for (text, fails, smallest) in cases {
        let description = read(text);
        let start = description.largest(0).take(40).find(|input| fails(input.text())).unwrap();
        assert_eq!(shrunk(&description, start, fails).0, lines(smallest));
    }
}

#[test]
fn what_is_called_the_smallest_is() {
    for text in [
        "N / A_1 ... A_N / 1 <= N <= 4 / -1 <= A_i <= 2",
        "A B C / 1 <= A <= B <= 9 / -3 <= C <= A",
    ] {
        let description = read(text);
        let all = Tiny::new(&description.space).all(2500).unwrap();
        let hints = Hints::default();
        for (salt, start) in growing(&description.space, &hints, 0, |_| false).take(40).enumerate()
        {
            let start_text = start.text().to_owned();
            let mut fails = |input: &Input| {
                input.text() == start_text
                    || crate::fingerprint(format!("{salt}{}", input.text())).is_multiple_of(50)
            };
            let result = shrink(&description.space, start, &mut fails);
            assert!(result.is_smallest);
            assert_eq!(result.input.text(), all.iter().find(|input| fails(input)).unwrap().text());
        }
    }
}
