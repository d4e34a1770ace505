//! Statements that tell their input in English prose.

use super::{assert_read, assert_told, input, read, unread};
use crate::{Assumption, Description, Fate, Fault, view};

const TITLES: [&str; 3] = ["Input", "Output", "Sample Input"];

fn statement(story: &str, input: &str, sample: &str) -> String {
    format!("{story} / Input / {input} / Output / Print the answer. / Sample Input / {sample}")
}

#[test]
fn lines_and_lists() {
    assert_told(
        TITLES,
        &[
            (
                "The only line contains two integers $a$ and $b$ ($1 \\le a < b \\le 9$) — the ages of two cats.",
                "2 7",
                &["7 2", "2 10", "2 / 7"],
            ),
            (
                "The first line holds one integer n (1 ≤ n ≤ 50), the number of jars. / The second line holds n distinct integers w_1, ..., w_n (1 ≤ w_i ≤ 99).",
                "3 / 5 9 1",
                &["3 / 5 5 1", "2 / 5 9 1", "1 / 100"],
            ),
            (
                "The first line contains n and m (1 ≤ n, m ≤ 9). / Each of the next n lines contains m integers, the j-th number in the i-th of these lines denotes $a_{ij}$ ($0 \\le a_{ij} \\le 5$).",
                "2 2 / 1 2 / 3 4",
                &["1 2 / 1", "1 1 / 6"],
            ),
            (
                "The first line contains the number of lamps. It is a positive integer not exceeding 20. / The second line contains the heights of the lamps. All heights are between 3 and 8.",
                "3 / 3 8 5",
                &["1 / 9", "0", "2 / 4"],
            ),
            (
                "The first line contains n (2 ≤ n ≤ 9). / The following $n-1$ lines each contain two integers $u$ and $v$ ($1 \\le u$, $v \\le n$), denoting a pipe from $u$ to $v$. / It is guaranteed that the edges form a tree.",
                "3 / 2 1 / 2 3",
                &["3 / 1 2 / 2 1", "2 / 1 1"],
            ),
            (
                "The first line contains r and c (1 ≤ r, c ≤ 6). Then r lines follow, each containing c characters: '.' or '*'.",
                "2 3 / .*. / **.",
                &["1 2 / .#", "1 2 / ..."],
            ),
            (
                "The single line contains a non-empty string s of lowercase Latin letters. Its length does not exceed 6.",
                "moss",
                &["Moss", "mossier"],
            ),
        ],
    );
}

#[test]
fn test_cases_and_their_sums() {
    let start = "The first line contains t (1 ≤ t ≤ 9) — the number of test cases. / The first line of each test case contains n (1 ≤ n ≤ 4) — the number of boards. / The second line contains n integers a_1, ..., a_n (1 ≤ a_i ≤ 99) — the lengths of the boards.";
    for sum in [
        "It is guaranteed that the sum of n over all test cases does not exceed 5.",
        "The sum of $n$ values over all test cases is at most $5$.",
        "It's guaranteed that the total number of boards from all test cases doesn't exceed 5.",
    ] {
        let text = format!("{start} / {sum}");
        let table: [(_, _, &[_]); 1] =
            [(&*text, "2 / 2 / 70 80 / 3 / 1 2 3", &["2 / 3 / 1 1 1 / 3 / 1 1 1"])];
        assert_told(TITLES, &table);
    }
}

#[test]
fn inputs_without_a_count() {
    assert_told(
        TITLES,
        &[
            (
                "Each line contains two integers a and b (1 ≤ a, b ≤ 9). The input ends with 0 0.",
                "1 2 / 3 4 / 0 0",
                &["1 2", "0 0 / 1 2 / 0 0"],
            ),
            (
                "Each line contains one integer x (1 ≤ x ≤ 9). Read until the end of file.",
                "1 / 5 / 2",
                &["1 2", "10"],
            ),
        ],
    );
}

#[test]
fn what_prose_needs_can_be_typed() {
    assert_read(
        "",
        &[
            (
                "A B / 1 <= A, B <= 9 / The input ends at the end of the file.",
                "1 2 / 3 4 / 5 6",
                &["1 2 / 3", "0 0"],
            ),
            (
                "N / A_1 ... A_N / 1 <= N, A_i <= 9 / The input ends with 0.",
                "2 / 1 2 / 1 / 3 / 0",
                &["1 / 3", "0 / 1 / 3 / 0"],
            ),
            (
                "S / 1 <= |S| <= 9 / S consists of lowercase letters and spaces.",
                "a bc d",
                &["a B", "abcde fghij"],
            ),
            (
                "S / 2 <= |S| <= 12 / S consists of `(`, `)`, `[` and `]`. / S is balanced.",
                "([])()",
                &["([)]", ")(", "(("],
            ),
            (
                "H W / S_1 / ... / S_H / 2 <= H, W <= 6 / S_i is a string of length W consisting of `.`, `#`, `A` and `B`. / `A` can reach `B` without passing `#`.",
                "2 2 / A. / #B",
                &["2 2 / A# / #B", "2 2 / A. / .."],
            ),
        ],
    );
}

#[test]
fn words_that_restrict_are_never_a_name() {
    for told in [
        "The only line contains a lucky number n (1 ≤ n ≤ 99).",
        "The only line contains an integer n (1 ≤ n ≤ 99) such that the game ends.",
        "The only line contains n (1 ≤ n ≤ 99). It is guaranteed that an answer exists.",
        "The only line contains n (1 ≤ n ≤ 99). The digits of n never repeat in a row.",
        "The only line contains n (1 ≤ n ≤ 99), which is a perfect square.",
        "The only line contains n (1 ≤ n ≤ 99), not a round one.",
        "The only line contains n (1 ≤ n ≤ 99), given in steps of seven.",
    ] {
        let description = read(&statement("A game.", told, "49"));
        assert!(!unread(&description).is_empty(), "{told}");
    }
}

#[test]
fn what_a_story_or_a_name_suggests_is_kept_if_the_samples_keep_it() {
    let pair = "The only line contains two integers a and b (1 ≤ a, b ≤ 9)";
    for (story, told, sample, broken) in [
        ("You are given an even integer a.", format!("{pair}."), "4 3", "3 3"),
        ("A pond.", format!("{pair}, the minimum and the maximum depth."), "2 5", "5 2"),
    ] {
        assert!(input(&read(&statement(story, &told, sample)), broken).is_err(), "{story}");
        assert!(input(&read(&statement(story, &told, broken)), sample).is_ok(), "{story}");
    }
}

#[test]
fn a_missing_bound_comes_from_the_samples_and_casts_doubt() {
    let told = "The first line contains n (1 ≤ n ≤ 5). The second line contains n integers.";
    let description = read(&statement("Add them.", told, "3 / 4 10 7"));
    let assumed: Vec<&Fate> = description.ledger.assumed().map(|own| &own.fate).collect();
    assert!(assumed.contains(&&Fate::Assumed(Assumption::FromSamples)), "{assumed:?}");
    assert!(input(&description, "1 / 11").is_err());
    assert!(!description.doubts(&input(&description, "1 / 9").unwrap(), false, true).is_empty());
    assert!(
        description.doubts(&input(&description, "3 / 4 10 7").unwrap(), false, true).is_empty()
    );
}

#[test]
fn the_samples_choose_the_layout() {
    let told = "The first line contains n (1 ≤ n ≤ 5). Then n integers a_1, ..., a_n (1 ≤ a_i ≤ 9) follow.";
    let format = |sample| read(&statement("Add them.", told, sample)).reading().format;
    assert_eq!(format("3 / 4 1 7"), ["n", "a_1 ... a_n"]);
    assert_eq!(format("3 / 4 / 1 / 7"), ["n", "a_1", "...", "a_n"]);

    let misfit = super::lines(&statement("Add them.", told, "3 / 4 1 / 7 7 7 7 / 1"));
    assert!(matches!(Description::read(&misfit), Err(Fault::NoLayout(_))));
}

#[test]
fn a_restated_reading_keeps_its_doubts_and_how_answers_are_judged() {
    let description = read(
        "time limit per test 3 seconds / memory limit per test 64 megabytes / Input / \
         The only line contains n (1 ≤ n ≤ 99). It is guaranteed that the frog survives. / Output / \
         Print YES or NO. You can print each letter in any case. / Then print an integer and a ratio. / \
         Its absolute or relative error must not exceed 10^{-4}. If there are several answers, print any. / \
         Sample Input / 5",
    );
    assert!(description.answers.is_any_case && description.answers.tolerance.is_some());
    let again = Description::read(&description.restated()).unwrap();
    assert_eq!((again.limits, again.answers), (description.limits, description.answers));
    assert_eq!(view::texts(again.ledger.unread()), unread(&description));
    assert!(again.ledger.several_answers().is_some());
}
