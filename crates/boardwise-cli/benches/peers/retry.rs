//! The loop of edit and retry: the whole of a command, after an edit that leaves the solution wrong.

use crate::measure::{BOARDWISE, Bench, median, peer};

const INPUT: &str = "N\nA_1 ... A_N\n1 <= N <= 100000\n-10^9 <= A_i <= 10^9\n";

/// The greatest sum of a run. With a `START` of 0 it is wrong where all are negative.
const CPP: &str = "using namespace std;
int main() {
    int n; cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    long long best = START, run = 0;
    for (auto x : a) best = max(best, run = max(run + x, x));
    cout << best << endl;
}
";
const ALL_HEADERS: &str = "#include <bits/stdc++.h>\n";
const SOME_HEADERS: &str = "#include <algorithm>\n#include <iostream>\n#include <vector>\n";

const PYTHON: &str = "input()
best, run = START, 0
for x in map(int, input().split()):
    run = max(run + x, x)
    best = max(best, run)
print(best)
";

const JAVA: &str = "import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long best = START, run = 0;
        for (int n = in.nextInt(); n > 0; n--) {
            long x = in.nextLong();
            best = Math.max(best, run = Math.max(run + x, x));
        }
        System.out.println(best);
    }
}
";

/// It sorts the meetings by their ends alone.
const MEETINGS: &str = "rows = [tuple(map(int, input().split())) for _ in range(int(input()))]
count = free = 0
for start, end in sorted(rows, key=lambda row: row[1]):
    if start >= free:
        count, free = count + 1, end
print(count)
";

/// The same, as Visual Studio's users begin it.
const MEETINGS_CPP: &str = "#define _CRT_SECURE_NO_WARNINGS
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
int main() {
    int n, count = 0; cin >> n;
    vector<pair<int, int>> rows(n);
    for (auto &row : rows) cin >> row.first >> row.second;
    stable_sort(rows.begin(), rows.end(), [](auto a, auto b) { return a.second < b.second; });
    int free = -START;
    for (auto [start, end] : rows) if (start >= free) count++, free = end;
    cout << count << endl;
}
";

fn after_edits(bench: &Bench, what: &str, file: &str, source: &str, plain: &[&str]) {
    let ours = [BOARDWISE, "compare", file, "right.cpp", "--input", "problem.txt"];
    time_edits(bench, &format!("`compare` after an edit, {what}"), file, source, &ours, plain);
}

fn time_edits(bench: &Bench, task: &str, file: &str, source: &str, ours: &[&str], plain: &[&str]) {
    const EDITS: usize = 7;
    let edit = |start: usize| bench.write(file, &source.replace("START", &start.to_string()));
    edit(0);
    if !bench.prepare(plain) {
        return;
    }
    let memory = bench.memory(ours);
    let timed = |turn| {
        edit(turn);
        (bench.time(ours), bench.time(plain))
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = (1..=EDITS).map(timed).unzip();
    let name = format!("`{}`", plain.join(" "));
    Bench::row(task, (median(ours), memory), &name, (median(theirs), bench.memory(plain)));
}

pub fn run(bench: &Bench) {
    bench.write("problem.txt", INPUT);
    bench.write("right.cpp", &(ALL_HEADERS.to_owned() + &CPP.replace("START", "LLONG_MIN")));
    for (what, headers) in
        [("C++ with bits/stdc++.h", ALL_HEADERS), ("C++ with three headers", SOME_HEADERS)]
    {
        after_edits(bench, what, "a.cpp", &(headers.to_owned() + CPP), &["g++", "-O2", "a.cpp"]);
    }
    let overflows = CPP.replace("long long", "int").replace("START", "-2000000000 - START");
    let what = "C++ with bits/stdc++.h, and an overflow to name";
    after_edits(
        bench,
        what,
        "a.cpp",
        &(ALL_HEADERS.to_owned() + &overflows),
        &["g++", "-O2", "a.cpp"],
    );
    after_edits(bench, "Python", "a.py", PYTHON, &["python3", "-m", "py_compile", "a.py"]);
    after_edits(bench, "Java", "Main.java", JAVA, &["javac", "Main.java"]);

    if peer("BOARDWISE_PROBLEMS").is_none() {
        return;
    }
    bench.write("meetings.py", MEETINGS);
    for turn in ["first", "second"] {
        bench.alone(
            &format!("`check 1931`, Python, the {turn} time"),
            &["check", "1931", "meetings.py"],
        );
    }
    let (ours, plain) = ([BOARDWISE, "check", "1931", "m.cpp"], ["g++", "-O2", "m.cpp"]);
    let task = "`check 1931` after an edit, C++ with three headers";
    time_edits(bench, task, "m.cpp", MEETINGS_CPP, &ours, &plain);
}
