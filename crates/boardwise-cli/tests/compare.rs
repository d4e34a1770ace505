//! `compare` and `inputs` with descriptions, tests, generators and checkers.
#![cfg(unix)]

mod common;

use common::{Desk, run};
use serde_json::json;

const LIST: &str = "N\nA_1 ... A_N\n1 <= N <= 200000\n1 <= A_i <= 10^9\n";

/// A program that reads a list and prints an awk expression of `n`, `most` and `least`.
fn on_list(before: &str, printed: &str) -> Vec<u8> {
    format!(
        "#!/bin/sh\nexec awk 'NR == 1 {{ n = $1 }} NR == 2 {{ most = least = $1; \
         for (i = 1; i <= NF; i++) {{ if ($i > most) most = $i; if ($i < least) least = $i }} }} \
         END {{ {before}; print ({printed}) }}'\n"
    )
    .into()
}

fn desk(solution: &[u8], description: &str) -> Desk {
    Desk::with(&[("a", solution), ("b", &on_list("", "most")), ("in.txt", description.as_bytes())])
}

#[test]
fn a_megabyte_shrinks_to_a_line_and_is_saved_beside_earlier_failures() {
    let desk = desk(&on_list("", "most == 987654321 ? 0 : most"), LIST);
    std::fs::create_dir(desk.0.path().join("tests")).unwrap();
    let list = "123456789 ".repeat(60_000);
    desk.write("tests/big.in", format!("120001\r\n{list}987654321 {list}\r\n"));
    let json = desk.run("compare a b --input in.txt --tests tests --json --save out").json();
    assert_eq!((&json["input"], &json["unread"]), (&json!("1\n987654321\n"), &json!([])));

    desk.write("out/failure-1.in", "mine");
    desk.run("compare a b --input in.txt --tests tests --save out");
    let saved = ["1.in", "2.in", "2.out"].map(|name| desk.read(&format!("out/failure-{name}")));
    assert_eq!(saved, ["mine", "1\n987654321\n", "987654321\n"]);

    desk.write("tests/big.in", "2\n0 1\n");
    desk.run("compare a b --input in.txt --tests tests")
        .refused(2, "breaks '1 <= A_i <= 10^9' (line 4");
    desk.write("tests/big.in", "2\n5 1\n");
    desk.write("tests/big.out", "6\n");
    desk.run("compare a b --input in.txt --tests tests")
        .refused(2, "the reference is wrong on tests/big.in");
}

#[test]
fn tests_come_from_competitive_companion_and_cph() {
    let desk = desk(&on_list("", "most == 777 ? 0 : most"), LIST);
    let pair = |input: &str, output: &str| json!({"id": 1, "input": input, "output": output});
    let tests = [pair("1\r\n5", "5"), pair("", ""), pair("2\n777 3\n", "777\n"), pair("1\n4", "")];
    desk.write(
        ".a.cpp_1f.prob",
        json!({"url": "https://atcoder.jp/x", "timeLimit": 1500, "tests": tests}).to_string(),
    );
    let report = desk.run("compare a --tests .a.cpp_1f.prob --json").json();
    assert_eq!(report["origin"], "test 3 of .a.cpp_1f.prob");
    assert_eq!(report["expected"], "777\n");
    assert_eq!((&report["site"], &report["limits"]["seconds"]), (&json!("atcoder"), &json!(1.5)));

    desk.write("task.json", json!({"interactive": true, "tests": tests}).to_string());
    desk.run("compare a --tests task.json").refused(2, "interactive");
    desk.write("task.json", "{}");
    desk.run("compare a --tests task.json").refused(2, "missing field `tests`");
}

#[test]
fn a_failure_in_doubt_comes_with_a_reading_that_can_be_saved() {
    let statement = "입력\n첫째 줄에 N(1 ≤ N ≤ 50)이 주어진다. 둘째 줄에 N개의 정수가 주어진다.\n\
        출력\n가장 큰 수를 출력한다.\n예제 입력 1\n3\n1 9 4\n예제 출력 1\n9\n";
    let desk = desk(&on_list("", "least == most ? 0 : most"), statement);
    let done = desk.run("compare a b --input in.txt");
    assert!(done.out.starts_with("Wrong answer, perhaps"), "{}", done.out);
    let (_, lines) = done.out.split_once("--site baekjoon.\n").unwrap();
    desk.write("mine.txt", lines.replace("1 <= A_i <= 9", "5 <= A_i <= 9"));
    let report = desk.run("compare a b --input mine.txt --json").json();
    assert_eq!((&report["input"], &report["reading"]), (&json!("1\n5\n"), &json!(null)));
}

#[test]
fn a_crash_of_the_reference_filters_only_while_something_is_unread() {
    let desk = desk(
        &on_list("", "least == most ? 0 : most"),
        &format!("{LIST}The list is interesting.\n"),
    );
    let done = desk.run("compare a b --input in.txt --for 1s");
    assert!(
        done.out.starts_with("Wrong answer, perhaps")
            && done.out.contains("line 5: The list is interesting.")
    );

    desk.write("b", on_list("if (least == most) exit 1", "most"));
    let json = desk.run("compare a b --input in.txt --for 1s --json").json();
    assert_eq!(
        (&json["verdict"], &json["unread"]),
        (&json!("accepted"), &json!(["The list is interesting."]))
    );
    assert!(json["skipped"].as_u64() > Some(0));

    desk.write("in.txt", LIST);
    desk.run("compare a b --input in.txt")
        .refused(2, "the reference ended with exit status 1 on the input '1\\n1'");
}

#[test]
fn a_slow_reference_stops_the_growth_and_not_the_limits() {
    let desk = desk(&on_list("if (n > 150000) exit 9", "most"), LIST);
    desk.write("b", on_list("while (n > 6);", "most"));
    let json = desk.run("compare a b --input in.txt --for 2s --json").json();
    assert_eq!((&json["verdict"], &json["expected"]), (&json!("runtime-error"), &json!(null)));
    let size = json["input"].as_str().unwrap().lines().next().unwrap().parse::<u32>().unwrap();
    assert!((150_001..=200_000).contains(&size), "{size}");
    assert!(json["too_slow"].as_u64() > Some(0));
}

#[test]
fn every_possible_input_is_claimed_only_when_true() {
    let small = "N\nA_1 ... A_N\n1 <= N <= 2\n1 <= A_i <= 3\n";
    let desk = desk(&on_list("", "most"), small);
    assert!(desk.run("compare a b --input in.txt").answer().contains("12  every possible input"));
    desk.write("in.txt", format!("{small}The list is interesting.\n"));
    assert!(!desk.run("compare a b --input in.txt").answer().contains("every possible"));
    for arguments in ["1..2000 --for 1ms", "1..3 --multitest --for 1s"] {
        let json = desk
            .run(&format!("compare b b {arguments} --run cat --run-reference cat --json"))
            .json();
        assert_eq!(json["certainty"], "guess", "{arguments}");
    }
}

#[test]
fn generators_checkers_and_tolerances() {
    let desk = Desk::with(&[
        ("half", b"#!/bin/sh\nread n; echo $((n / 2)) $((n / 2))"),
        ("split", b"#!/bin/sh\nread n; echo 0 $n"),
        ("adds", b"#!/bin/sh\nread n < $1; read a b < $2; [ $((a + b)) = $n ] || { echo no sum; exit 1; }"),
        ("never", b"#!/bin/sh\nexit 1"),
        ("down", b"#!/bin/sh\necho $((1001 - 2 * $1))"),
        ("third", b"#!/bin/sh\nread n; echo $n.333"),
        ("closer", b"#!/bin/sh\nread n; echo $n.3333"),
        ("in.txt", b"Input\nN\nConstraints\n2 <= N <= 5\nOutput\nIf there are several answers, print any of them."),
    ]);
    let json = desk.run("compare half split 2..9 --checker adds --json").json();
    assert_eq!((&json["input"], &json["checker_said"]), (&json!("3\n"), &json!("no sum")));
    desk.run("compare half split 2..9 --checker never")
        .refused(2, "rejects the reference's own output");
    assert!(desk.run("compare half split --input in.txt").out.contains("allows several answers"));
    assert_eq!(desk.run("compare half split --input in.txt --json").json()["is_in_doubt"], true);

    assert_eq!(
        desk.run("compare half split --generator down --checker adds --json").json()["input"],
        "999\n"
    );
    desk.run("compare half split --generator never")
        .refused(2, "the generator ended with exit status 1 for the seed 1");
    desk.run("compare split split 1..900 1..900 --generator down --for 1s")
        .refused(2, "x2 is missing");

    assert_eq!(desk.run("compare third closer 0..3 --tolerance 1e-3").code, 0);
    assert_eq!(
        desk.run("compare third closer 0..3 --tolerance 1e-4 --json").json()["input"],
        "0\n"
    );
    desk.run("compare third closer").refused(2, "say what the input is");
}

#[test]
fn test_cases_of_ranges() {
    let desk = Desk::with(&[
        ("each", b"#!/bin/sh\nread t; while read a b; do echo $((a + b)); done"),
        ("stale", b"#!/bin/sh\nread t; s=0; while read a b; do s=$((s + a + b)); echo $s; done"),
    ]);
    assert_eq!(
        desk.run("compare stale each 0..9 0..9 --multitest --json").json()["input"],
        "2\n0 1\n0 0\n"
    );
}

#[test]
fn the_report_draws_a_tree_and_speaks_korean() {
    let desk = Desk::with(&[
        ("a", b"#!/bin/sh\nread n; echo $((n % 4))"),
        ("b", b"#!/bin/sh\nread n; echo $n"),
        ("in.txt", b"N\nu_1 v_1\n...\nu_{N-1} v_{N-1}\n2 <= N <= 99\n1 <= u_i, v_i <= N\nThe graph is a tree."),
    ]);
    let report = desk.run("compare a b --input in.txt --lang ko").out;
    assert!(report.starts_with("틀렸습니다. 가장 작은 반례입니다."), "{report}");
    assert!(report.contains("  1\n  ├─ 2\n  ├─ 3\n  └─ 4\n"), "{report}");
}

#[test]
fn inputs_are_printed_or_saved() {
    assert_eq!(run("inputs --count 3", "N K\n2 <= N < K <= 100").answer(), "2 3\n\n2 4\n\n2 5\n");
    assert_eq!(run("inputs -", "N\n1 <= N <= 2").answer(), "1\n\n2\n");
    assert!(run("inputs --large", LIST).answer().starts_with("200000\n"));
    assert!(run("inputs --show", LIST).answer().contains("Format\n  N\n  A_1 ... A_N\n"));
    assert!(run("inputs", "N\n1 ≤ N ≤ 105").err.contains("exponents lost in copying"));
    let is_complete = |count| {
        run(&format!("inputs --json --count {count}"), "N\n1 <= N <= 2").json()["is_complete"]
            .clone()
    };
    assert_eq!([is_complete(1), is_complete(2)], [false, true]);
    assert!(run("inputs", format!("{LIST}N is lucky.")).err.contains("line 5: N is lucky."));
    run("inputs", "N\nA_1 ... A_N\n1 <= N <= 5\n").refused(2, "line 2: A_i has no upper bound");
    run("inputs --count 1e9", LIST).refused(3, "--count is limited");

    let desk = Desk::with(&[("in.txt", LIST.as_bytes())]);
    assert_eq!(desk.run("inputs in.txt --count 2 --save out").answer(), "");
    assert_eq!(desk.read("out/small-001.in"), "1\n1\n");
    desk.write("out/small-002.in", "mine");
    desk.run("inputs in.txt --count 3 --save out").refused(2, "small-002.in exists");
    assert!(!desk.0.path().join("out/small-003.in").exists());
}
