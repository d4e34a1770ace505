//! Problems' folders, the archive, and the cache of builds.
#![cfg(unix)]

mod common;

use std::os::unix::fs::{PermissionsExt, symlink};

use common::{Desk, Done, finish, has};
use serde_json::Value;

const RIGHT: &str = "input(); print(max(map(int, input().split())))";
const WRONG: &str = "input(); print(max(0, *map(int, input().split())))";
const GENERATOR: &str = "import random, sys; random.seed(str(sys.argv[1:])); print(20); print(*[random.randint(-9, 0) - 1 for _ in range(20)])";
const VALIDATOR: &str = "import sys; n = int(input()); a = list(map(int, input().split())); sys.exit(42 if len(a) == n > 0 else 43)";

fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with(&[("right.py", RIGHT.as_bytes()), ("wrong.py", WRONG.as_bytes())]);
    files.iter().for_each(|(name, text)| desk.write(name, text));
    desk
}

fn archive() -> Desk {
    desk(&[
        (
            "source/testcase/boj/77/metadata.yaml",
            "title: \"가장 큰 수\"\ntimeLimitMs: 1500\nmemoryLimitMb: 64",
        ),
        ("source/testcase/boj/77/correct_1.py", RIGHT),
        ("source/testcase/boj/77/generator_1.py", GENERATOR),
        ("source/testcase/boj/77/validator.py", VALIDATOR),
        ("source/testcase/boj/77/sample_1.in", "2\n1 5\n"),
        ("source/testcase/boj/77/sample_1.out", "5\n"),
    ])
}

fn verdicts(json: &Value) -> Vec<(&str, &str, bool)> {
    let rows = json["solutions"].as_array().unwrap().iter();
    rows.map(|row| {
        (
            row["file"].as_str().unwrap(),
            row["verdict"].as_str().unwrap(),
            row["is_as_expected"] == true,
        )
    })
    .collect()
}

#[test]
fn the_archive_is_got_whole_and_then_judges_by_number() {
    if !has("git") || !has("python3") {
        return;
    }
    let desk = archive();
    let run = |line: &str| -> Done {
        finish(desk.command(line).env("BOARDWISE_PROBLEMS", "kept/problems"), "")
    };
    run("check 77 wrong.py").refused(2, "boardwise problems --get");
    run("problems --get source").refused(2, "nothing was changed");
    assert_eq!(std::fs::read_dir(desk.0.path().join("kept")).unwrap().count(), 0);

    let commit =
        "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a";
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", commit])
        .current_dir(desk.0.path().join("source"))
        .env_remove("GIT_DIR")
        .env_remove("GIT_INDEX_FILE");
    assert!(shell.status().unwrap().success());
    assert!(run("problems --get source").answer().contains("runs them on this machine"));
    assert!(run("problems --get nowhere").answer().contains("already"));
    assert_eq!(run("problems 가장큰").answer(), "   77  가장 큰 수\n");
    assert_eq!(run("problems small").code, 1);
    run("check 78 wrong.py").refused(2, "boardwise problems WORD");

    let json = run("check 77 wrong.py --json").json();
    assert_eq!((&json["input"], &json["limits"]["seconds"]), (&"1\n-1\n".into(), &6.5.into()));
    assert!(run("check 77 right.py --for 1ms").answer().contains("not Baekjoon's verdict"));
}

#[test]
fn a_folder_at_fault_makes_no_counterexample() {
    if !has("python3") {
        return;
    }
    let (desk, folder) = (archive(), "source/testcase/boj/77");
    let check = || desk.run(&format!("check {folder} wrong.py --for 1ms"));
    desk.write(&format!("{folder}/correct_2.py"), WRONG);
    check().refused(2, "is at fault, and not your solution: its references disagree");
    desk.write(&format!("{folder}/correct_2.py"), RIGHT);
    desk.write(&format!("{folder}/generator_0"), "#!/bin/sh\ntouch $HOME/ran");
    let done = check();
    assert!(done.code == 1 && done.err.contains("generator_0 was skipped"), "{}", done.err);
    let strict = "import sys; sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    desk.write(&format!("{folder}/checker.py"), strict);
    desk.write("spaced.py", RIGHT.replace("split())))", "split())), '')"));
    assert_eq!(desk.run(&format!("check {folder} spaced.py --for 1ms")).code, 0);
    symlink(desk.0.path().join("right.py"), desk.0.path().join(folder).join("secret.in")).unwrap();
    check().refused(2, "secret.in: it leads out of the problem's folder");
    desk.run("check tmp wrong.py").refused(2, "no problem's folder");
}

#[test]
fn an_empty_line_counts_only_if_the_reference_can_see_it() {
    if !has("g++") || !has("python3") {
        return;
    }
    let validator = "#include \"testlib.h\"\nint main() { registerValidation(); \
        inf.readLine(\"[a-z]{0,9}\"); inf.readLine(\"[a-z]{1,9}\"); inf.readEof(); }";
    let (by_words, by_lines) = ("print(len(open(0).read().split()[0]))", "print(len(input()))");
    let desk = desk(&[
        ("p/metadata.yaml", "title: Length"),
        ("p/validator.cpp", validator),
        ("p/correct_1.py", by_words),
        ("words.py", by_words),
        ("lines.py", by_lines),
    ]);
    let done = desk.run("check p lines.py --for 2s");
    assert!(done.code == 0 && done.err.contains("which its reference skips"), "{}", done.err);
    desk.write("p/correct_1.py", by_lines);
    assert_eq!(desk.run("check p words.py --json").json()["input"], "\na\n");
}

#[test]
fn a_kattis_package_is_held_to_its_authors_expectations() {
    if !has("python3") {
        return;
    }
    let desk = desk(&[
        ("p/problem.yaml", "name: Peak\nvalidator_flags: float_tolerance 0.01"),
        ("p/data/sample/1.in", "1\n4\n"),
        ("p/data/sample/1.ans", "4\n"),
        ("p/data/secret/minus/1.in", "3\n-8 -6 -7\n"),
        ("p/data/secret/minus/1.ans", "-6.001\n"),
        ("p/input_validators/v/v.py", VALIDATOR),
        ("p/submissions/accepted/a.py", RIGHT),
        ("p/submissions/accepted/b.hs", ""),
        ("p/submissions/wrong_answer/c.py", WRONG),
        ("p/submissions/time_limit_exceeded/d.py", RIGHT),
    ]);
    let done = desk.run("check p --json --save out");
    let json = done.json();
    let expected = [
        ("p/submissions/accepted/a.py", "accepted", true),
        ("p/submissions/time_limit_exceeded/d.py", "accepted", false),
        ("p/submissions/wrong_answer/c.py", "wrong-answer", true),
    ];
    assert_eq!((done.code, verdicts(&json)), (1, expected.into()));
    assert_eq!(
        [desk.read("out/failure-1.in"), desk.read("out/failure-1.out")],
        ["1\n-1\n", "-1\n"]
    );
    let table = desk.run("check p right.py wrong.py").out;
    assert!(table.contains("right.py  Accepted      .\nwrong.py  Wrong answer  WA\n"), "{table}");

    desk.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\nname: {en: Peak}\nlimits: {time_limit: 0.75}",
    );
    desk.write("p/data/secret/test_group.yaml", "output_validator_args: [lenient]");
    desk.write("p/output_validator/v.py", "import sys; sys.exit(42 if sys.argv[4:] == ['lenient'] and abs(int(input())) < 99 else 43)");
    let json = desk.run("check p wrong.py --json").json();
    assert_eq!((&json["verdict"], &json["limits"]["seconds"]), (&"accepted".into(), &0.75.into()));
    for (problem, cause) in [
        ("type: [pass-fail, interactive]", "interactive"),
        ("validation: custom interactive", "interactive"),
        ("name: [", "malformed"),
        ("limits: {time_limit: 2 s}", "time_limit must be a positive number"),
    ] {
        desk.write("p/problem.yaml", problem);
        desk.run("check p wrong.py").refused(2, cause);
    }
}

#[test]
fn a_polygon_package_makes_the_tests_that_it_lacks() {
    if !has("python3") {
        return;
    }
    let problem = r#"<problem><names><name language="english" value="Peak"/></names>
        <judging input-file="" output-file=""><testset name="tests">
            <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
            <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests><test method="manual" sample="true"/><test method="generated" cmd="gen 5 x"/><test method="generated" cmd="rm -r tests"/></tests>
        </testset></judging>
        <files><executables><executable><source path="files/gen.py"/><binary path="files/gen.exe"/></executable></executables></files>
        <assets><validators><validator><source path="files/v.py"/></validator></validators><solutions>
            <solution tag="wrong-answer"><source path="solutions/w.py"/></solution>
            <solution tag="main"><source path="solutions/m.py"/></solution>
        </solutions></assets></problem>"#;
    let desk = desk(&[
        ("p/problem.xml", problem),
        ("p/tests/01", "1\r\n4\r\n"),
        ("p/files/gen.py", GENERATOR),
        ("p/files/v.py", VALIDATOR),
        ("p/solutions/w.py", WRONG),
        ("p/solutions/m.py", RIGHT),
    ]);
    let done = desk.run("check p --for 1ms --json");
    let json = done.json();
    assert_eq!(
        (done.code, verdicts(&json)),
        (
            0,
            vec![
                ("p/solutions/w.py", "wrong-answer", true),
                ("p/solutions/m.py", "accepted", true)
            ]
        )
    );
    assert_eq!(json["solutions"][0]["origin"], "the test that 'p/files/gen.py 5 x' prints");
    assert!(done.err.contains("tests/03 was skipped"), "{}", done.err);
    for (from, to, cause) in [
        ("solutions/m.py", "../right.py", "leads out"),
        ("files/v.py", "gone.py", "does not have it"),
        ("<assets>", "<assets><interactor/>", "interactive"),
    ] {
        desk.write("p/problem.xml", problem.replace(from, to));
        desk.run("check p wrong.py").refused(2, cause);
    }
}

#[test]
fn a_build_is_used_again_until_something_in_it_changes() {
    if !has("gcc") {
        return;
    }
    let desk = desk(&[(
        "a.c",
        "#include <stdio.h>\n#include \"my dir/one.h\"\nint main() { printf(\"%d\", ONE); }",
    )]);
    desk.write("my dir/one.h", "#include \"two.h\"");
    let table = |flags: &str| {
        let done = finish(
            desk.command(&format!("table a.c 1..1 --verbose {flags}"))
                .env("XDG_CACHE_HOME", desk.0.path().join("cache")),
            "",
        );
        (done.err.contains("main.c"), done.answer().replace("n,value\n1,", ""))
    };
    for value in ["1", "2"] {
        desk.write("my dir/two.h", format!("#ifndef ONE\n#define ONE {value}\n#endif"));
        assert_eq!(
            [table(""), table("")],
            [(true, format!("{value}\n")), (false, format!("{value}\n"))]
        );
    }
    assert_eq!(table("--compiler-flags -DONE=3"), (true, "3\n".into()));
    let builds = desk.0.path().join("cache/boardwise/builds");
    assert_eq!(builds.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    builds
        .read_dir()
        .unwrap()
        .for_each(|entry| std::fs::write(entry.unwrap().path(), "{\n").unwrap());
    assert_eq!(table(""), (true, "2\n".into()));
}
