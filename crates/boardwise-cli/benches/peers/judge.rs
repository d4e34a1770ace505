use crate::measure::{BOARDWISE, Bench};
use crate::solve;

const JAVA: &str = "import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt();
        System.out.println(n == 1 ? 1 : n == 2 ? Math.min(4, (m + 1) / 2) : m < 7 ? Math.min(4, m) : m - 2);
    }
}
";

const PYTHON: &str = "n, m = map(int, input().split())
print(1 if n == 1 else min(4, (m + 1) // 2) if n == 2 else min(4, m) if m < 7 else m - 2)
";

const TINY: &str = r#"#include <stdio.h>
int main(void) { int n, m; return scanf("%d %d", &n, &m) != 2 || printf("%d\n", n + m) < 0; }
"#;

/// `table` on 500 inputs, beside a loop that starts `command` for each.
fn table(bench: &Bench, what: &str, program: &[&str], command: &str, rounds: usize) {
    let shell_loop = format!(
        r#"run=({command}); for n in {{1..20}}; do for m in {{1..25}}; do "${{run[@]}}" <<< "$n $m"; done; done"#
    );
    let table = [&["table"], program, &["1..20", "1..25"]].concat();
    bench.compare(
        &format!("`table`, 500 inputs, {what}"),
        &table,
        "a bash loop",
        &["bash", "-c", &shell_loop],
        rounds,
    );
}

pub fn run(bench: &Bench) {
    bench.write("tiny.c", TINY);
    if bench.prepare(&["gcc", "-O2", "-o", "tiny", "tiny.c"]) {
        table(bench, "a small executable", &["tiny"], "./tiny", 9);
    }
    bench.write("knight.py", PYTHON);
    if bench.prepare(&["python3", "--version"]) {
        // The interpreter itself, and not a launcher such as pyenv's.
        table(
            bench,
            "Python",
            &["knight.py"],
            r#""$(python3 -c 'import sys; print(sys.executable)')" knight.py"#,
            3,
        );
    }
    if bench.prepare(&["pypy3", "--version"]) {
        table(bench, "PyPy", &["knight.py", "--run", "pypy3"], "pypy3 knight.py", 1);
    }
    bench.write("Main.java", JAVA);
    if bench.prepare(&["javac", "Main.java"]) {
        table(bench, "Java", &["Main.java"], "java -XX:+UseSerialGC -XX:-UsePerfData Main", 1);
        bench.alone("`check 1783`, Java", &["check", "1783", "Main.java"]);
    }
    if solve::build_peer(bench)
        && bench.prepare(&["oj", "--version"])
        && bench.prepare(&[BOARDWISE, "check", "1783", "knight", "--save", "cases"])
    {
        let oj = ["oj", "test", "-d", "cases", "-c", "./knight", "--ignore-spaces-and-newlines"];
        bench.compare(
            "`check 1783`, compiled C++",
            &["check", "1783", "knight"],
            "`oj test`",
            &oj,
            3,
        );
    }
}
