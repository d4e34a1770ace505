//! Verdicts that must not depend on the machine, the compiler's defaults, or our own state.
#![cfg(unix)]

mod common;

use std::process::{Command, Stdio};

use common::{Desk, Done, finish, has};

const ECHO: (&str, &[u8]) = ("echo", b"#!/bin/sh\nread n; echo $n");

/// Runs boardwise from bash, after `setup`.
fn after(desk: &Desk, setup: &str, line: &str) -> Done {
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("{setup}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_boardwise")]);
    shell.current_dir(&desk.0).env("LC_ALL", "C");
    finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
}

#[test]
fn a_crash_is_seen_when_our_parent_ignores_its_children() {
    if has("bash") {
        let desk = Desk::with(&[ECHO, ("a", b"#!/bin/sh\nread n; echo $n; exit 7")]);
        assert_eq!(
            after(&desk, "trap '' CHLD", "compare a echo 1..2 --json").json()["verdict"],
            "runtime-error"
        );
    }
}

#[test]
fn waiting_for_a_core_is_not_sleeping() {
    if !has("gcc") || !cfg!(target_os = "linux") {
        return;
    }
    // Each run shares the cores with so many that it takes longer than a sleeper may.
    let runs = 20 * std::thread::available_parallelism().unwrap().get().min(4);
    let source = b"#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC / 10); puts(\"1\"); }";
    let done = Desk::with(&[("a.c", source)])
        .run(&format!("table a.c 1..{runs} --threads {runs} --time-limit 0.2"));
    assert_eq!((done.err.as_str(), done.out.matches(",1\n").count()), ("", runs));
}

#[test]
fn the_report_shows_the_first_difference_wherever_it_is() {
    for (lines, wrong) in [(40, 20), (20_000, 10_000)] {
        let right = format!("#!/bin/sh\nawk 'BEGIN {{ for (i = 1; i <= {lines}; i++) print i }}'");
        let other = right.replace("print i", &format!("print (i == {wrong} ? \"oops\" : i)"));
        let desk = Desk::with(&[("a", other.as_bytes()), ("b", right.as_bytes())]);
        let report = desk.run("compare a b 1").out;
        let (before, after) = (wrong - 5, lines - wrong - 3);
        for part in [
            "oops\n".into(),
            format!(" {wrong}\n"),
            format!("({before} before)"),
            format!("({after} more)"),
        ] {
            assert!(report.contains(&part), "{part}: {report}");
        }
        let json = desk.run("compare a b 1 --json").json();
        assert!(json["got"].as_str().unwrap().contains("oops") && json["differing_line"] == wrong);
        assert!(json["expected"].as_str().unwrap().contains(&format!("\n{wrong}\n")));
    }
}

#[test]
fn small_means_near_zero_and_a_diagnosis_needs_evidence() {
    let desk = Desk::with(&[
        ECHO,
        ("low", b"#!/bin/sh\nread n; echo $((n + (n >= 3 && n <= 9)))"),
        ("sparse", b"#!/bin/sh\nread n; echo $((n + (n > 500 && n % 7 == 3)))"),
        ("one", b"#!/bin/sh\nread n; echo 1"),
        ("mostly", b"#!/bin/sh\nread n; echo $((n > 28 ? n : 1))"),
    ]);
    assert_eq!(desk.run("compare low echo -1e9..1e9 --json").json()["input"], "3\n");
    assert_eq!(desk.run("compare sparse echo 1..1e9 --json").json()["input"], "507\n");
    assert_eq!(
        desk.run("compare one mostly 1..30 --json").json()["diagnosis"],
        serde_json::Value::Null
    );
}

#[test]
fn our_own_memory_is_not_charged_to_the_program() {
    if has("gcc") {
        let source =
            b"#include <stdio.h>\nint main() { for (int i = 0; i < 900000; i++) putchar('7'); }";
        let done = Desk::with(&[("a.c", source)])
            .run("table a.c 1..60 --json --memory-limit 32M --threads 1");
        assert_eq!((done.code, done.err.as_str()), (0, ""));
    }
}

#[test]
fn the_child_of_any_thread_counts() {
    if has("python3") && cfg!(target_os = "linux") {
        let source = "import subprocess, sys, threading\n\
            child = [sys.executable, '-c', 'import time; big = b\"x\" * (400 << 20); time.sleep(60)']\n\
            threading.Thread(target=subprocess.run, args=[child]).start()";
        let done =
            Desk::with(&[("a.py", source.as_bytes())]).run("table a.py 1 --memory-limit 100M");
        assert!(done.err.contains("ran out of memory"), "{}", done.err);
    }
}

#[test]
fn java_has_its_whole_heap_an_indented_trace_and_a_warning() {
    if !has("javac") {
        return;
    }
    let main =
        "public static void main(String[] a) { System.out.println(new byte[200 << 20].length); }";
    let desk = Desk::with(&[("a.java", format!("class Main {{ {main} }}").as_bytes())]);
    assert_eq!(desk.run("table a.java 1 --memory-limit 272M").answer(), "n,value\n1,209715200\n");

    let main = "public static void main(String[] a) { throw new Error(); }";
    for (source, fix) in [
        ("package week; class Main", "remove its package line"),
        ("class Knight", "name its main class Main"),
    ] {
        desk.write("a.java", format!("{source} {{ {main} }}"));
        let done = desk.run("check 1783 a.java");
        assert!(done.err.contains(fix), "{}", done.err);
        assert!(done.out.contains("    at ") && !done.out.contains("\\t"), "{}", done.out);
    }
}

#[test]
fn another_standard_is_tried_and_named() {
    let old = "#include <iostream>\n#include <numeric>\nusing namespace std;\nint midpoint = 7;\nint main() { cout << midpoint; }";
    let new = "fn main() { if let Some(n) = Some(7) && n > 0 { println!(\"{n}\") } }";
    for (tool, name, source, standard) in
        [("g++", "a.cpp", old, "gnu++17"), ("rustc", "a.rs", new, "2024")]
    {
        if has(tool) {
            let done = Desk::with(&[(name, source.as_bytes())]).run(&format!("table {name} 1"));
            assert!(done.err.contains(&format!("{standard} was used")), "{}", done.err);
            assert_eq!(done.answer(), "n,value\n1,7\n");
        }
    }
}

#[test]
fn headers_come_from_flags_or_from_our_fallback() {
    if !has("g++") || !has("bash") {
        return;
    }
    let source = b"#include <bits/stdc++.h>\n#include <seven.h>\nint main() { std::cout << std::vector<int>(SEVEN).size(); }";
    let desk = Desk::with(&[("a.cpp", source)]);
    std::fs::create_dir(desk.0.path().join("my lib")).unwrap();
    desk.write("my lib/seven.h", "#define SEVEN 7");
    // This compiler finds our header before its own, as one that has none does.
    let setup = r#"mkdir bin; printf '#!/bin/bash\nexec %s "${@/-idirafter/-I}"' "$(command -v g++)" > bin/g++; chmod +x bin/g++; PATH=$PWD/bin:$PATH"#;
    assert_eq!(
        after(&desk, setup, r#"table a.cpp 1 --compiler-flags '-I "my lib"'"#).answer(),
        "n,value\n1,7\n"
    );
}

#[test]
fn go_keeps_the_users_cache_and_works_without_one() {
    if has("go") && has("bash") {
        let desk = Desk::with(&[(
            "a.go",
            b"package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"7\") }",
        )]);
        for setup in ["export GOCACHE=$PWD/cache", "unset HOME GOCACHE XDG_CACHE_HOME"] {
            assert_eq!(after(&desk, setup, "table a.go 1").answer(), "n,value\n1,7\n");
        }
        assert!(desk.0.path().join("cache").is_dir());
    }
}

#[test]
fn a_low_stack_is_not_overrun_and_is_mentioned() {
    if has("node") && has("bash") {
        let source = b"const f = n => n ? 1 + f(n - 1) : 0;\ntry { f(1e9) } catch (error) { console.log(f(30000)) }";
        let done = after(&Desk::with(&[("a.js", source)]), "ulimit -s 8192", "table a.js 1");
        assert!(done.err.contains("the stack is limited to 8 MB"), "{}", done.err);
        assert_eq!(done.answer(), "n,value\n1,30000\n");
    }
}

#[test]
fn a_crash_on_a_low_stack_is_in_doubt() {
    if has("gcc") && has("bash") && cfg!(target_os = "linux") {
        let source = b"#include <stdio.h>\nint main() { volatile char deep[78 << 20]; deep[0] = 1; puts(\"1\"); }";
        let done = after(
            &Desk::with(&[ECHO, ("a.c", source)]),
            "ulimit -s 65520",
            "compare a.c echo 1 --json",
        );
        assert!(done.err.contains("the stack is limited to 63 MB"), "{}", done.err);
        assert_eq!(done.json()["is_in_doubt"], true);
    }
}

#[test]
fn the_systems_own_time_limit_is_a_time_limit() {
    let desk = Desk::with(&[ECHO, ("a", b"#!/bin/sh\nkill -XCPU $$")]);
    assert_eq!(desk.run("compare a echo 1 --json").json()["verdict"], "time-limit");
}

#[test]
fn node_loses_no_output_on_exit() {
    if has("node") {
        let source = b"console.log('7\\n'.repeat(400000));\nprocess.exit();";
        let desk = Desk::with(&[("a.js", source), ("b", b"#!/bin/sh\nyes 7 | head -n 400000")]);
        assert_eq!(desk.run("compare a.js b 1").code, 0);
        desk.write("a.js", "for (;;) require('fs').writeSync(1, 'again '.repeat(999));");
        assert_eq!(desk.run("compare a.js b 1 --json").json()["verdict"], "output-limit");
    }
}

#[test]
fn a_missing_kotlin_and_a_command_with_no_file() {
    let desk = Desk::with(&[("a.kt", b"")]);
    finish(desk.command("table a.kt 1").env("PATH", ""), "").refused(2, "Kotlin 1.9+");
    assert_eq!(desk.run("table --run cat 7").answer(), "n,value\n7,7\n");
    assert_eq!(desk.run("table --run cat 1 2..3").answer(), "n\\m,2,3\n1,1 2,1 3\n");
}

#[test]
fn the_faulty_line_is_named() {
    let cpp = |body: &str| {
        format!(
            "#include <cstdio>\n#include <vector>\nint main() {{\nint n; scanf(\"%d\", &n);\n{body}\n}}"
        )
    };
    let rust = "fn main() {\nlet n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\nprintln!(\"{}\", n * 200 / 200);\n}";
    for (tool, name, source, fault) in [
        (
            "g++",
            "a.cpp",
            cpp("volatile int sum = n * 1000000000 + 2000000000; printf(\"%d\", sum);"),
            Some("line 5: signed overflow, 1000000000 + 2000000000 in int"),
        ),
        (
            "g++",
            "a.cpp",
            cpp("std::vector<int> v(1); printf(\"%d\", v[n] ? 0 : -1);"),
            Some("line 5: attempt to subscript container with out-of-bounds index 1"),
        ),
        (
            "g++",
            "a.cpp",
            cpp("int *v = new int[1]; printf(\"%d\", v[n] ? 0 : -1);"),
            Some("line 5: access outside an array in heap memory"),
        ),
        ("g++", "a.cpp", cpp("new int; printf(\"%d\", n + 1);"), None),
        ("rustc", "a.rs", rust.into(), Some("line 3: attempt to multiply with overflow")),
    ] {
        // Each C++ library words its own checks.
        if has(tool) && (cfg!(target_os = "linux") || !source.contains("std::vector<int> v(1)")) {
            let json = Desk::with(&[ECHO, (name, source.as_bytes())])
                .run(&format!("compare {name} echo 1..3 --json"))
                .json();
            match (json["faulty_line"].as_str(), fault) {
                (Some(said), Some(fault)) => assert!(said.starts_with(fault), "{said}"),
                (said, fault) => assert_eq!(said, fault, "{source}"),
            }
        }
    }
}
