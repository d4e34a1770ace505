//! Mangled descriptions must give a reading or an error, and never a panic or an invalid input.

use fastrand::Rng;

use super::{lines, pages, unread};
use crate::generate::of_size;
use crate::shape::Lines;
use crate::shrink::shrink;
use crate::{Description, Fault, Supply, view};

const SEEDS: [&str; 7] = [
    "N K / A_1 A_2 ... A_N / 1 <= K <= N <= 2*10^2 / -10^9 <= A_i <= 10^9 / A_1 < ... < A_N / The sum of A_i is even.",
    "H W / S_1 / : / S_H / 1 <= H, W <= 9 / S_i is a string of length W consisting of `.` and `#`. / `#` appears at least once in S_i.",
    "T / case_1 / ... / case_T / Each case: / N M / u_1 v_1 / ... / u_M v_M / 1 <= T, N, M <= 9 / 1 <= u_i < v_i <= N / The graph is simple and connected.",
    "N Q / query_1 / ... / query_Q / Each query is one of: / 1 x / 2 l r S / 1 <= N, Q, x, |S| <= 9 / 1 <= l <= r <= N / S consists of digits.",
    "## Input / > $N$ / > $P_2$ $\\ldots$ $P_N$ / ## Constraints / - $2 \\le N \\le \\min(9, \\frac{40}{3})$ / - $1 \\le P_i < i$ / ```input1 / 2 / 1 / ```",
    "N / K_1 A_{1,1} ... A_{1,K_1} / ... / K_N A_{N,1} ... A_{N,K_N} / 1 <= N, K_i <= 5 / A_{i,j} is 0 or a prime at most 50. / \\sum_{i=1}^N K_i <= 9",
    "X Y / 0 <= X <= 10^100 / |Y| <= 9.5 / Y has two decimal places. / If Y = 0, then |X| = 1.",
];

const PROSE: [&str; 6] = [
    "Input / The first line contains t (1 ≤ t ≤ 9) — the number of test cases. / Each test case has two lines. The first line contains n and k ($1 \\le k \\le n \\le 9$). The second line contains n distinct integers a_1, ..., a_n (|a_i| ≤ 10^{9}). / The sum of n over all test cases does not exceed 20. / Output / Sample Input / 1 / 2 1 / 5 -6",
    "Given a tree. / Input / The first line contains n (2 ≤ n ≤ 9). Each of the next n - 1 lines contains u and v. / The last line contains a string s of n lowercase letters. / Output / Sample Input / 3 / 1 2 / 3 2 / abb",
    "1 x: add x. / 2 l r: print a sum. / Input / The first line contains q (1 ≤ q ≤ 9). Then q lines follow, each containing a query. / 1 ≤ x, l, r ≤ 9 / Output / Sample Input / 2 / 1 5 / 2 3 4",
    "입력 / 첫째 줄에 N과 M이 주어진다. (2 ≤ N, M ≤ 8) 다음 N개의 줄에는 M개의 문자가 주어진다. .은 빈 칸, #은 벽, S는 출발점을 의미한다. S는 항상 1개이다. / 출력 / 예제 입력 1 / 2 3 / .#S / ..#",
    "입력 / 입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 줄에 100보다 작거나 같은 자연수 두 개가 오름차순으로 주어진다. 마지막 줄에는 0 0 이 주어진다. / 출력 / 예제 입력 1 / 1 2 / 3 9 / 0 0",
    "입력 / 첫째 줄에 길이가 10 이하인 올바른 괄호 문자열이 주어진다. 둘째 줄부터 세 줄에 걸쳐 소문자와 공백으로 이루어진 문장이 주어진다. / 출력 / 예제 입력 1 / (()) / a b / cc / d e f",
];

const PIECES: &str = "_ ^ { } ( ) | , . ... / - + * $ ` \\ \n <= < = != 0 1 -1 10^36 2^200 99999999999999999999 N i j A_i A_{i+1} \
    \\sum \\frac min mod distinct sorted permutation string tree of is and or if not each the sum both all no either there some exactly length 한 ∑ 줄에 개의 이하 서로 않는 째 0 lines -th ≤ < </div> <sup> <pre> &lt &#0; <table <!-- \u{1}";

fn mangled(seeds: &[String], random: &mut Rng) -> String {
    let pick = |random: &mut Rng| &seeds[random.usize(..seeds.len())];
    let mut words: Vec<String> =
        pick(random).split_inclusive([' ', '\n', '_', '{', '>']).map(String::from).collect();
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    for _ in 0..random.usize(1..4) {
        let (place, other) = (random.usize(..words.len()), random.usize(..words.len()));
        let piece = pieces[random.usize(..pieces.len())];
        match random.u8(..6) {
            0 => words[place].clear(),
            1 => words.swap(place, other),
            2 => words[place] = format!("{piece} "),
            3 => words[place].insert_str(0, piece),
            4 => words[place] = words[other].clone(),
            _ => words.extend(
                pick(random).split_inclusive('\n').nth(random.usize(..9)).map(String::from),
            ),
        }
    }
    words.concat()
}

#[test]
fn mangled_descriptions() {
    mangle(&SEEDS.map(lines));
}

#[test]
fn mangled_prose() {
    mangle(&PROSE.map(lines));
}

#[test]
fn mangled_pages() {
    let doubled = pages::copied(|signs| format!("{}\n{}\n", signs.concat(), signs.join("\n")));
    mangle(&[pages::BAEKJOON.into(), pages::CODEFORCES.into(), doubled]);
}

fn mangle(seeds: &[String]) {
    let rounds: u64 = std::env::var("FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut readable = 0;
    for seed in 0..600 * rounds {
        let text = mangled(seeds, &mut Rng::with_seed(seed));
        let outcome = std::panic::catch_unwind(|| {
            let description = Description::read(&text).map_err(|fault| fault.to_string()).ok()?;
            view::text(&description, 3, boardwise::Lang::Korean);
            description.restated();
            let drawn: Vec<_> =
                of_size(&description.space, &description.hints, seed, 4).take(3).collect();
            for made in description
                .smallest(3)
                .iter()
                .map(String::as_str)
                .chain(drawn.iter().map(|input| input.text()))
            {
                assert_eq!(description.parse(made, Lines::AsDescribed).unwrap().text(), made);
            }
            let start = drawn.into_iter().find(|input| input.size.count < 60 && seed % 8 == 0);
            start.map(|start| {
                shrink(&description.space, start, &mut |input: &crate::Input| input.size.count > 4)
            });
            Some(())
        });
        readable += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")).is_some());
    }
    assert!(readable > 60 * rounds, "{readable}");
}

#[test]
fn the_largest_and_deepest_descriptions_end_cleanly() {
    let bounded = "N\n1 <= N <= 9\n";
    for sentence in [
        "(".repeat(300),
        "N+".repeat(5000),
        "|N".repeat(150),
        "-".repeat(390),
        "\\sum ".repeat(300),
        "if N = 1, ".repeat(70),
    ] {
        assert_eq!(
            unread(&Description::read(&format!("{bounded}{sentence} <= 5")).unwrap()).len(),
            1
        );
    }
    let many_names: String = (0..150).map(|number| format!("x_{number} ")).collect();
    for text in [
        bounded.repeat(30_000),
        format!("{bounded}{}", "N != 5\n".repeat(301)),
        format!("{}1 <= N <= 9", "N\n".repeat(201)),
        format!("{many_names}\nx_1 = 0"),
    ] {
        assert!(matches!(Description::read(&text), Err(Fault::Past(_))), "{}", &text[..20]);
    }
}
