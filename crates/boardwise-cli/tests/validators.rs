//! Validators as sources of inputs, as filters, and as guides to shrinking.
#![cfg(unix)]

mod common;

use std::collections::BTreeSet;

use common::{Desk, has};

fn validator(body: &str) -> String {
    format!(
        "#include \"testlib.h\"\nusing namespace std;\nint main() {{\nregisterValidation();\n{body}\ninf.readEof();\n}}\n"
    )
}

fn rows(input: &str) -> Vec<Vec<i64>> {
    input.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

/// Inputs of each kind must all be valid by a plain check, and the large one must be large.
#[track_caller]
fn assert_makes(body: &str, least_large: usize, is_valid: impl Fn(&str) -> bool) {
    let desk = Desk::with(&[("v.cpp", validator(body).as_bytes())]);
    for (flags, count) in [("", 10), ("--seed 1", 60), ("--large", 1)] {
        let json =
            desk.run(&format!("inputs --validator v.cpp --json {flags} --count {count}")).json();
        let inputs: BTreeSet<&str> =
            json["inputs"].as_array().unwrap().iter().map(|own| own.as_str().unwrap()).collect();
        assert_eq!(inputs.len(), count, "{flags}");
        inputs.iter().for_each(|input| assert!(is_valid(input), "{input}"));
        assert!(count > 1 || inputs.first().unwrap().len() >= least_large, "{inputs:?}");
    }
}

const TREE: &str = "int n = inf.readInt(2, 3000); inf.readEoln();
    vector<int> up(n + 1);
    auto top = [&](int v) { while (up[v]) v = up[v]; return v; };
    for (int i = 1; i < n; i++) {
        int u = top(inf.readInt(1, n)); inf.readSpace();
        int v = top(inf.readInt(1, n)); inf.readEoln();
        ensuref(u != v, \"a cycle\");
        up[max(u, v)] = min(u, v);
    }";

#[test]
fn trees_and_permutations_are_made_at_full_size() {
    if !has("g++") {
        return;
    }
    assert_makes(TREE, 20_000, |input| {
        let rows = rows(input);
        let mut parts: Vec<i64> = (0..=rows[0][0]).collect();
        for edge in &rows[1..] {
            let (one, other) = (parts[edge[0] as usize], parts[edge[1] as usize]);
            parts.iter_mut().filter(|part| **part == one).for_each(|part| *part = other);
        }
        rows.len() as i64 == rows[0][0] && parts[1..].iter().all(|part| *part == parts[1])
    });
    let permutation = "int n = inf.readInt(1, 50000); inf.readEoln();
        auto p = inf.readInts(n, 1, n); inf.readEoln();
        ensure(set<int>(p.begin(), p.end()).size() == n);";
    assert_makes(permutation, 200_000, |input| {
        let mut rows = rows(input);
        rows[1].sort_unstable();
        rows[1].iter().copied().eq(1..=rows[0][0])
    });
}

#[test]
fn grids_words_decimals_and_endings() {
    if !has("g++") {
        return;
    }
    let grid = "int h = inf.readInt(1, 80); inf.readSpace();
        int w = inf.readInt(1, 80); inf.readEoln();
        int starts = 0;
        while (h--) {
            string row = inf.readLine(\"[.#S]+\");
            ensure(row.size() == w);
            starts += count(row.begin(), row.end(), 'S');
        }
        ensure(starts == 1);";
    assert_makes(grid, 6000, |input| {
        let size = &rows(input.lines().next().unwrap())[0];
        input.lines().skip(1).map(|row| row.len() as i64).eq(vec![size[1]; size[0] as usize])
            && input.matches('S').count() == 1
    });
    let commands = "do {
            string word = inf.readToken(); inf.readSpace();
            ensure(word == \"push\" || word == \"pop\");
            inf.readStrictDouble(0.5, 9, 3, 3); inf.readEoln();
        } while (!inf.eof());";
    assert_makes(commands, 10, |input| {
        input.lines().map(|line| line.split_once(' ').unwrap()).all(|(word, number)| {
            ["push", "pop"].contains(&word)
                && number.len() == 5
                && (0.5..=9.0).contains(&number.parse::<f64>().unwrap())
        })
    });
    let sentinel = "for (;;) {
            int a = inf.readInt(0, 1000); inf.readSpace();
            int b = inf.readInt(0, 1000); inf.readEoln();
            if (a == 0 && b == 0) break;
            ensure(0 < a && a < b);
        }";
    assert_makes(sentinel, 4, |input| {
        let mut rows = rows(input);
        rows.pop() == Some(vec![0, 0]) && rows.iter().all(|row| 0 < row[0] && row[0] < row[1])
    });
}

#[test]
fn names_are_spelt_by_the_rules_and_asked_for_again() {
    if !has("g++") {
        return;
    }
    let names = r#"int n = inf.readInt(1, 5000); inf.readSpace();
        int m = inf.readInt(1, 5000); inf.readEoln();
        set<string> names;
        while (n--) {
            string name = inf.readLine("[A-Za-z]{2,9}");
            ensure(isupper(name[0]) && none_of(name.begin() + 1, name.end(), ::isupper));
            ensure(names.insert(name).second);
        }
        while (m--) ensure(names.count(inf.readLine()));"#;
    assert_makes(names, 90_000, |input| {
        let (count, lines) = (rows(input.lines().next().unwrap())[0][0], input.lines().skip(1));
        let names: BTreeSet<&str> = lines.clone().take(count as usize).collect();
        let is_name = |name: &&str| name.rfind(char::is_uppercase) == Some(0);
        names.len() as i64 == count && names.iter().all(is_name) && names == lines.collect()
    });
}

#[test]
fn each_kind_of_query_comes_as_often_as_its_count_says() {
    if !has("g++") {
        return;
    }
    let queries = "int left[2]; left[0] = inf.readInt(1, 4000); inf.readSpace();
        left[1] = inf.readInt(1, 3000); inf.readEoln();
        __int128 sum = 0;
        for (int all = left[0] + left[1]; all--; inf.readEoln()) {
            int kind = inf.readInt(1, 2); inf.readSpace();
            inf.readInt(1, 1000);
            if (kind == 1) { inf.readSpace(); sum += inf.readLong(LLONG_MIN, LLONG_MAX); }
            ensure(left[kind - 1]-- && sum == (long long)sum);
        }";
    assert_makes(queries, 60_000, |input| {
        let rows = rows(input);
        let times = |kind| rows[1..].iter().filter(|row| row[0] == kind).count() as i64;
        rows[0] == [times(1), times(2)]
    });
}

#[test]
fn graphs_of_each_kind_reach_their_limits() {
    if !has("g++") {
        return;
    }
    let graph = "int n = inf.readInt(2, 60); inf.readSpace();
        int m = inf.readInt(1, 200); inf.readEoln();
        vector<vector<bool>> way(n, vector<bool>(n));
        long long sum = 0;
        while (m--) {
            int u = inf.readInt(1, n) - 1; inf.readSpace();
            int v = inf.readInt(1, n) - 1; inf.readSpace();
            sum += inf.readInt(1, 1000000000); inf.readEoln();
            ensure(u != v && !way[u][v]);
            way[u][v] = true;
        }
        int ways = 0, loops = 0;
        for (int k = 0; k < n; k++) for (int u = 0; u < n; u++) for (int v = 0; v < n; v++)
            if (way[u][k] && way[k][v]) way[u][v] = true;
        for (int u = 0; u < n; u++) loops += way[u][u], ways += count(way[u].begin(), way[u].end(), true);";
    for rule in ["ensure(loops == 0);", "ensure(ways == n * n);", "ensure(sum <= INT_MAX);"] {
        assert!(large(&format!("{graph} {rule}"), 1)[0].starts_with("60 200\n"), "{rule}");
    }
}

#[test]
fn a_grid_with_a_few_of_one_cell_reaches_its_limits() {
    if !has("g++") {
        return;
    }
    let as_text = r#"for (char own : inf.readLine("[.LX]{" + vtos(w) + "}")) few += own == 'L';"#;
    let as_numbers = "for (int own : inf.readInts(w, 0, 2)) few += own == 2; inf.readEoln();";
    for (row, rule) in [(as_text, "few == 2"), (as_numbers, "2 <= few && few <= 4")] {
        let grid = format!(
            "int h = inf.readInt(1, 70); inf.readSpace();
            int w = inf.readInt(1, 80), few = 0; inf.readEoln();
            while (h--) {{ {row} }} ensure({rule});"
        );
        assert!(large(&grid, 1)[0].starts_with("70 80\n"), "{row}");
    }
}

#[test]
fn test_cases_before_a_last_line_reach_their_limits() {
    if !has("g++") {
        return;
    }
    let graphs = "for (;;) {
            int n = inf.readInt(0, 500); inf.readSpace();
            int m = inf.readInt(0, 900); inf.readEoln();
            if (!n && !m) break;
            ensure(n && m);
            while (m--) { inf.readInt(1, n); inf.readEoln(); }
        }";
    assert!(large(graphs, 1)[0].starts_with("500 900\n"));
}

#[test]
fn a_word_with_no_letter_twice_is_nested_in_a_text() {
    if !has("g++") {
        return;
    }
    let texts = r#"string text = inf.readLine("[^]{1,6000}");
        string word = inf.readLine("[^]{1,30}");
        for (char letter : text + word) ensure(isalnum(letter));
        ensure(set<char>(word.begin(), word.end()).size() == word.size());"#;
    let is_nested = |input: &String| {
        let (text, word) = input.trim_end().split_once('\n').unwrap();
        word.len() == 2 && text == word[..1].repeat(3000) + &word[1..].repeat(3000)
    };
    assert!(large(texts, 8).iter().any(is_nested));
}

/// The first inputs at the limits.
fn large(body: &str, count: usize) -> Vec<String> {
    let desk = Desk::with(&[("v.cpp", validator(body).as_bytes())]);
    let json = desk.run(&format!("inputs --validator v.cpp --json --large --count {count}")).json();
    serde_json::from_value(json["inputs"].clone()).unwrap()
}

#[test]
fn commands_are_arranged_by_a_pattern_at_full_size() {
    if !has("g++") {
        return;
    }
    let as_words = r#"if (inf.readToken("add|take") == "add") {
        inf.readSpace(); inf.readInt(1, 99); } inf.readEoln();"#;
    let as_lines = r#"string line = inf.readLine(); ensure(line == "take" || line == "add");"#;
    for command in [as_words, as_lines] {
        let body =
            format!("int n = inf.readInt(1, 50000); inf.readEoln();\nwhile (n--) {{ {command} }}");
        let turns = |input: &String| {
            let adds: Vec<bool> = input.lines().skip(1).map(|own| own.starts_with("add")).collect();
            assert_eq!(adds.len(), 50_000);
            adds.chunk_by(bool::eq).count()
        };
        let turns: Vec<usize> = large(&body, 3).iter().map(turns).collect();
        assert!(turns[0] > 20_000 && turns[1..] == [1, 2], "{turns:?}");
    }
}

#[test]
fn a_second_string_is_also_made_half_as_long() {
    if !has("g++") {
        return;
    }
    let inputs = large(
        r#"inf.readLine("[a-z]{1,6000}");
        inf.readLine("[a-z]{1,6000}");"#,
        6,
    );
    assert_eq!(Vec::from_iter(inputs[5].lines().map(str::len)), [6000, 3000]);
}

#[test]
fn few_inputs_are_all_made_and_the_real_testlib_has_the_last_word() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with(&[(
        "v.cpp",
        validator("ensure(inf.readInt(-2, 2) != 1); inf.readEoln();").as_bytes(),
    )]);
    let json = desk.run("inputs --validator v.cpp --json").json();
    assert_eq!(
        json,
        serde_json::json!({"inputs": ["0\n", "-1\n", "-2\n", "2\n"], "is_complete": true})
    );
    let no_negatives = "#include <cstdio>\n#include <cstdlib>\n#define ensure(x) if (!(x)) exit(3)\nvoid registerValidation() {}\n\
        struct { int readInt(int, int) { int x; scanf(\"%d\", &x); ensure(x >= 0); return x; } void readEoln() {} void readEof() {} } inf;";
    desk.write("testlib.h", no_negatives);
    assert_eq!(desk.run("inputs --validator v.cpp").answer(), "0\n\n2\n");
    // Unless it is too slow to say it.
    desk.write(
        "testlib.h",
        no_negatives
            .replace("ensure(x >= 0);", "for (volatile int y = x; y == -1;) {} ensure(x >= 0);"),
    );
    assert_eq!(desk.run("inputs --validator v.cpp").answer(), "0\n\n-1\n\n2\n");
}

#[test]
fn a_large_failure_is_shrunk_through_the_validator() {
    if !has("g++") {
        return;
    }
    let star =
        "#!/bin/sh\nawk 'NR > 1 { if (++d[$1] > 2 || ++d[$2] > 2) big = 1 } END { print big + 0 }'";
    let desk = Desk::with(&[
        ("v.cpp", validator(TREE).as_bytes()),
        ("right", star.as_bytes()),
        ("wrong", b"#!/bin/sh\necho 0"),
    ]);
    let edges =
        (2..=2000).map(|vertex| format!("{} {}\n", vertex * 7 % 2001, vertex / 2 * 7 % 2001));
    desk.write("1.in", format!("2000\n{}", edges.collect::<String>()));
    let json = desk.run("compare wrong right --validator v.cpp --tests . --json").json();
    assert_eq!((&json["input"], &json["origin"]), (&"4\n1 2\n1 3\n1 4\n".into(), &"./1.in".into()));
    desk.write("1.in", "3\n1 2\n2 1\n");
    desk.run("compare wrong right --validator v.cpp --tests .")
        .refused(2, "the validator rejects ./1.in");
}

#[test]
fn queries_are_dropped_where_they_are_as_many_as_the_items() {
    if !has("g++") {
        return;
    }
    let queries = "int n = inf.readInt(1, 99); inf.readSpace();
        int k = inf.readInt(1, 99); inf.readEoln();
        while (k--) { inf.readInt(1, n); inf.readEoln(); }";
    let desk = Desk::with(&[
        ("v.cpp", validator(queries).as_bytes()),
        ("right", b"#!/bin/sh\nread n k; grep -cx 77; exit 0"),
        ("wrong", b"#!/bin/sh\necho 0"),
        ("1.in", format!("77 77\n77\n{}", "1\n".repeat(76)).as_bytes()),
    ]);
    let json = desk.run("compare wrong right --validator v.cpp --tests . --json").json();
    assert_eq!(json["input"], "77 1\n77\n");
}

#[test]
fn any_validator_filters_and_settles_doubt() {
    let desk = Desk::with(&[
        ("valid", b"#!/bin/sh\nread n; read rest; set -- $rest; [ $n = $# ] && [ $((n % 2)) = 0 ] && [ $n -gt 0 ] && exit 42; exit 43"),
        ("right", b"#!/bin/sh\nread n; echo $n"),
        ("wrong", b"#!/bin/sh\nread n; echo $((n % 3))"),
        ("gen", b"#!/bin/sh\necho $(($1 + 30)); seq -s ' ' $(($1 + 30))"),
        ("problem.md", b"N\nA_1 ... A_N\n1 <= N <= 9\n0 <= A_i <= 1\nN is lucky."),
    ]);
    for source in ["--input problem.md", "--generator gen"] {
        let json =
            desk.run(&format!("compare wrong right --validator valid {source} --json")).json();
        assert_eq!(
            (&json["input"], &json["is_in_doubt"]),
            (&"4\n0 0 0 0\n".into(), &false.into()),
            "{source}"
        );
    }
    assert_eq!(desk.run("inputs problem.md --validator valid --count 1").answer(), "2\n0 0\n");
    desk.run("inputs --validator valid").refused(2, "can only filter");
    desk.write("valid", "#!/bin/sh\nexit 1");
    desk.run("compare right right 1..99 --validator valid")
        .refused(2, "only 0 inputs passed the validator");
}
