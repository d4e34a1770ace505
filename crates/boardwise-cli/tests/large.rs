//! Failures that take a large input, and the loop of edit and retry.
#![cfg(unix)]

mod common;

use common::{Desk, has};
use serde_json::json;

const LIST: &str = "N\nA_1 ... A_N\n1 <= N <= 200000\n1 <= A_i <= 10^9\n";

/// A program that reads a list into `a`, and prints `total` after the statements.
fn on_list(statements: &str) -> Vec<u8> {
    format!(
        "#include <cstdio>\n#include <vector>\nint main() {{\n  int n; scanf(\"%d\", &n);\n  \
         std::vector<long long> a(n); for (auto &x : a) scanf(\"%lld\", &x);\n  {statements}\n  \
         printf(\"%lld\\n\", (long long)total);\n}}\n"
    )
    .into()
}

fn desk(solution: &str, reference: &str) -> Desk {
    Desk::with(&[
        ("a.cpp", &on_list(solution)),
        ("b.cpp", &on_list(reference)),
        ("in.txt", LIST.as_bytes()),
    ])
}

/// The pairs of equal neighbours.
const QUICK: &str = "long long total = 0; for (int i = 1; i < n; i++) total += a[i] == a[i - 1];";

#[test]
fn a_slow_pattern_is_named_and_saved_at_full_size() {
    if !has("g++") {
        return;
    }
    let slow = "long long total = 0; volatile int j;\
        for (int i = 1; i < n; i++) { total += a[i] == a[i - 1]; for (j = i; j && a[j - 1] == a[j] + 1; j = j - 1) {} }";
    let desk = desk(slow, QUICK);
    let report = desk
        .run("compare a.cpp b.cpp --input in.txt --time-limit 1 --for 2s --json --save out")
        .json();
    assert_eq!(report["verdict"], "time-limit");
    assert_eq!(report["pattern"], "N = 200,000; A_i: falling step by step");
    assert!(desk.read("out/failure-1.in").starts_with("200000\n1000000000 999999999 "));
    assert_eq!(desk.read("out/failure-1.out"), "0\n");
}

#[test]
fn a_test_that_stays_large_gives_way_to_a_pattern() {
    if !has("g++") {
        return;
    }
    let desk = desk(&format!("{QUICK} total += n > 150000;"), QUICK);
    let values: String =
        (0..180_000).map(|place| format!(" {}", 1 + place * 7919 % 1009)).collect();
    desk.write("tests/1.in", format!("180000\n{}\n", values.trim()));
    let report = desk.run("compare a.cpp b.cpp --input in.txt --tests tests --json").json();
    assert_eq!(report["pattern"], "N = 200,000; A_i: random");
}

#[test]
fn a_pass_tells_its_slowest_input_and_the_bounds_that_it_reached() {
    if !has("g++") {
        return;
    }
    let report =
        desk(QUICK, QUICK).run("compare a.cpp b.cpp --input in.txt --for 1s --json").json();
    assert!(report["slowest"]["pattern"].as_str().unwrap().starts_with("N = 200,000; A_i: "));
    assert_eq!(report["bounds"][0], json!({"name": "N", "reached": "200000", "most": "200000"}));
}

#[test]
fn a_pass_near_the_time_limit_says_so() {
    if !has("g++") {
        return;
    }
    let desk = desk(QUICK, QUICK);
    let is_cautious = || {
        let done = desk.run("compare a.cpp b.cpp --input in.txt --time-limit 1 --for 200ms");
        assert!(done.out.starts_with("Accepted"), "{}", done.out);
        done.out.contains("over half the time allowed")
    };
    assert!(!is_cautious());
    let spins = format!("{QUICK} while (n == 200000 && clock() < 0.55 * CLOCKS_PER_SEC) {{}}");
    desk.write("a.cpp", [b"#include <ctime>\n".to_vec(), on_list(&spins)].concat());
    assert!(is_cautious());
}

#[test]
fn an_overflow_needs_no_reference_unless_it_is_meant() {
    if !has("g++") {
        return;
    }
    let pairs = "int total = 0, run = 0; for (int i = 1; i < n; i++) total += run = a[i] == a[i - 1] ? run + 1 : 0;";
    let hashed = "long long total = n, hash = 1; for (int i = 0; i < 99; i++) hash = hash * 131 + a[0]; if (!hash) puts(\"\");";
    let desk = desk(pairs, hashed);
    desk.write("in.txt", format!("{LIST}Sample Input\n1\n5\nSample Output\n0\n"));
    let report = desk.run("compare a.cpp --input in.txt --for 1s --json").json();
    assert_eq!(
        (&report["verdict"], &report["is_in_doubt"]),
        (&json!("runtime-error"), &json!(true))
    );
    assert!(report["faulty_line"].as_str().unwrap().starts_with("line 6: signed overflow"));

    desk.write("in.txt", format!("{LIST}Sample Input\n1\n5\nSample Output\n1\n"));
    assert_eq!(
        desk.run("compare b.cpp --input in.txt --for 1s --json").json()["verdict"],
        "accepted"
    );
}

#[test]
fn after_an_edit_an_overflow_is_named_without_the_slower_checks() {
    if !has("g++") {
        return;
    }
    let desk = desk("", QUICK);
    let edit = |code: &str| {
        desk.write("a.cpp", on_list(&format!("{QUICK} {code} // {:?}", desk.0.path())))
    };
    let command = "compare a.cpp b.cpp --input in.txt --json --verbose";
    for (code, fault, has_all_checks) in [
        ("total += n + 2147483647;", "signed overflow", true),
        ("total += 2147483647 + n;", "signed overflow", false),
        ("total += 1 + !!a[n];", "out-of-bounds", true),
    ] {
        edit(code);
        let done = desk.run(command);
        assert_eq!(done.err.contains("-fsanitize=address"), has_all_checks, "{}", done.err);
        assert!(done.json()["faulty_line"].as_str().unwrap().contains(fault), "{}", done.json());
    }
}

#[test]
fn after_an_edit_the_last_failure_comes_first_and_headers_are_not_compiled_again() {
    if !has("g++") {
        return;
    }
    let desk = desk("", QUICK);
    // The folder's name keeps these apart from the builds that earlier runs have left in the cache.
    let wrong = |limit: u32| format!("{QUICK} if (n > {limit}) total++; // {:?}", desk.0.path());
    desk.write("a.cpp", on_list(&wrong(2)));
    let command = "compare a.cpp b.cpp --input in.txt --json --verbose";
    assert_eq!(desk.run(command).json()["input"], "3\n1 1 1\n");

    desk.write("a.cpp", on_list(&wrong(1)));
    let done = desk.run(command);
    assert!(done.err.contains(" -include ") && !done.err.contains("c++-header"), "{}", done.err);
    assert!(!done.err.contains("-fsanitize"), "{}", done.err);
    let report = done.json();
    assert_eq!((&report["input"], &report["covered"]), (&json!("2\n1 1\n"), &json!([])));

    // The same file may go on to another problem.
    desk.write("a.cpp", on_list(&wrong(5)));
    desk.write("in.txt", LIST.replace("1 <= A_i", "7 <= A_i"));
    assert_eq!(desk.run(command).json()["input"], "6\n7 7 7 7 7 7\n");
}

#[test]
#[cfg(target_os = "linux")]
fn after_an_edit_only_a_solution_that_passes_its_last_input_is_linked_for_a_search() {
    if !has("g++") {
        return;
    }
    let desk = desk("", QUICK);
    let command = "compare a.cpp b.cpp --input in.txt --json --verbose";
    let links_of = |limit: u32| {
        let code = format!("{QUICK} if (n > {limit}) total++; // {:?}", desk.0.path());
        desk.write("a.cpp", on_list(&code));
        let done = desk.run(command);
        let links = done.err.lines().filter(|line| line.contains(" -s -o "));
        let are_static: Vec<bool> = links.map(|line| line.contains("-static")).collect();
        (are_static, done.json()["input"].clone())
    };
    links_of(3);
    assert_eq!(links_of(2), (vec![false], json!("3\n1 1 1\n")));
    assert_eq!(links_of(4), (vec![false, true], json!("5\n1 1 1 1 1\n")));
    assert_eq!(links_of(4), (vec![], json!("5\n1 1 1 1 1\n")));
}

#[test]
fn after_an_edit_a_sample_that_still_fails_is_not_shrunk_all_over_again() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with(&[
        ("b.py", b"print(0)"),
        ("in.txt", LIST.as_bytes()),
        ("tests/1.in", b"9\n901 802 703 604 505 406 307 208 109\n"),
        ("tests/1.out", b"0\n"),
    ]);
    let log = desk.0.path().join("runs");
    let runs_of = |least: u32| {
        let source = format!(
            "open({log:?}, 'a').write('.')\ninput()\nprint(int(len(set(input().split())) >= {least}))\n# {}",
            std::fs::read(&log).map_or(0, |own| own.len())
        );
        desk.write("a.py", source);
        desk.write("runs", "");
        let report = desk.run("compare a.py b.py --input in.txt --tests tests --json").json();
        (report["input"].clone(), std::fs::read(&log).unwrap().len())
    };
    let (first, again) = (runs_of(6), runs_of(6));
    assert_eq!((&first.0, &again.0), (&json!("6\n1 2 3 4 5 6\n"), &first.0));
    assert!(again.1 < 40 && first.1 > 100, "{first:?} {again:?}");
    // An edit that makes smaller inputs fail is still followed all the way down.
    assert_eq!(runs_of(3).0, "3\n1 2 3\n");
}
