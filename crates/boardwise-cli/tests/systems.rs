//! What the judge needs of each operating system. CI runs these on Linux, and under Wine on programs built with MinGW.

mod common;

use common::{Desk, finish, has};
use serde_json::{Value, json};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// The report on a C program that has read `n`, and then does this.
fn judged(body: &str, flags: &str) -> Value {
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n\
         int deep(int n) {{ volatile char frame[200] = {{1}}; return n ? deep(n - 1) + frame[0] : 0; }}\n\
         int main(void) {{ int n; scanf(\"%d\", &n); {body} return 0; }}"
    );
    Desk::with(&[("a.c", source.as_bytes())])
        .run(&format!("compare a.c 1..3 --json {flags}"))
        .json()
}

#[test]
fn each_limit_stops_a_program() {
    if !has("gcc") {
        return;
    }
    let filling = "for (;;) { volatile char *page = malloc(4096); *page = 1; }";
    for (body, flags, verdict) in [
        ("for (volatile int i = 0; n == 2;) i++;", "--time-limit 0.7", "time-limit"),
        ("if (n == 2) sleep(1000);", "--time-limit 0.7", "time-limit"),
        (&format!("if (n == 2) {filling}"), "--memory-limit 64", "memory-limit"),
        ("while (n == 2) puts(\"a long line, which is printed for ever\");", "", "output-limit"),
        ("if (n == 2) *(volatile int *)0 = 1;", "", "runtime-error"),
        ("if (n == 2) return 5;", "", "runtime-error"),
    ] {
        let report = judged(&format!("{body} puts(\"1\");"), flags);
        assert_eq!([&report["verdict"], &report["input"]], [verdict, "2\n"], "{body}: {report}");
    }
}

#[test]
fn a_recursion_gets_the_stack_of_a_judge() {
    if has("gcc") {
        assert_eq!(judged("printf(\"%d\", deep(150000));", "")["verdict"], "accepted");
    }
}

#[test]
fn a_program_means_what_it_would_on_a_judge() {
    if has("g++") {
        let source = b"#include <cstdio>\r\nint main() { long n; scanf(\"%ld\", &n);\r\n\
                       getchar_unlocked(); printf(\"%ld\\n%.1Lf\\n\", n * (1L << 40), 0.5L); }\r\n";
        let desk = Desk::with(&[("한글 폴더/풀이 1.cpp", source)]);
        let table = || {
            let cache =
                ["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, desk.0.path().join("캐시")));
            finish(desk.command("table '한글 폴더/풀이 1.cpp' 3..3 --verbose").envs(cache), "")
        };
        assert_eq!(table().answer(), "n,value\n3,3298534883328\\n0.5\n");
        let again = table();
        assert!(again.code == 0 && !again.err.contains("main.o"), "not cached: {}", again.err);
        desk.write("bad.cpp", "int main() {\n  long a = oops;\n}");
        let report = desk.run("check 1783 bad.cpp --json").json();
        assert_eq!(report["verdict"], "compile-error");
        let said = report["stderr"].as_str().unwrap();
        assert!(said.contains("bad.cpp:2") && !said.contains("long long"), "{said}");
    }
}

#[test]
fn python_reads_and_prints_korean() {
    if has(PYTHON) {
        let desk = Desk::with(&[
            (
                "풀이.py",
                "n = int(open('/dev/stdin').read())\r\nprint('홀' if n < 3 else '짝')\r\n"
                    .as_bytes(),
            ),
            ("정답.py", "print('짝홀'[int(input()) % 2])".as_bytes()),
        ]);
        let report = desk.run("compare 풀이.py 정답.py 1..4 --json").json();
        let run = json!([report["input"], report["expected"], report["got"]]);
        assert_eq!(run, json!(["2\n", "짝\n", "홀\n"]), "{report}");
        let table = desk.run(&format!("table 정답.py 1..1 --run '{PYTHON} {{}}'"));
        assert_eq!(table.answer(), "n,value\n1,홀\n");
    }
}

#[test]
fn a_child_ends_with_its_program() {
    if has(PYTHON) {
        let desk = Desk::with(&[]);
        let late = desk.0.path().join("late");
        let source = format!(
            "import subprocess, sys\n\
             code = 'import sys, time; time.sleep(2); open(sys.argv[1], \"w\")'\n\
             subprocess.Popen([sys.executable, '-c', code, {late:?}])\nprint(1)"
        );
        desk.write("a.py", source);
        assert_eq!(desk.run("table a.py 1..1").answer(), "n,value\n1,1\n");
        std::thread::sleep(std::time::Duration::from_secs(4));
        assert!(!late.exists());
    }
}

#[test]
fn a_validator_makes_and_shrinks_inputs() {
    if has("g++") {
        let validator = br#"#include "testlib.h"
int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 50, "n");
    inf.readEoln();
    inf.readInts(n, 1, 26, "a");
    inf.readEoln();
    std::puts("valid");
    inf.readEof();
}"#;
        let sum = |limit: u32| {
            format!(
                "#include <stdio.h>\nint main(void) {{ int n, a, sum = 0; scanf(\"%d\", &n);\n\
                 for (int i = 0; i < n; i++) {{ scanf(\"%d\", &a); sum += i < {limit} ? a : 0; }} printf(\"%d\\n\", sum); }}"
            )
        };
        let desk = Desk::with(&[
            ("validator.cpp", validator),
            ("wrong.c", sum(2).as_bytes()),
            ("right.c", sum(50).as_bytes()),
        ]);
        let report = desk.run("compare wrong.c right.c --validator validator.cpp --json").json();
        assert_eq!(report["input"], "3\n1 1 1\n", "{report}");
    }
}
