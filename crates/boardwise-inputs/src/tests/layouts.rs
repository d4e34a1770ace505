//! Each kind of format, and whole statements in each form that they are pasted in.

use super::{assert_read, input, unread};
use crate::{Description, Site, Tolerance};

#[test]
fn formats() {
    assert_read(
        "",
        &[
            ("N / A_0 A_1 ... A_{2N} / 1 <= N <= 3 / 0 <= A_i <= 9", "1 / 1 2 3", &["1 / 1 2"]),
            ("n / a[0] ... a[n-1] / 1 <= n, a[i] <= 3", "2 / 1 3", &["2 / 1 4"]),
            ("n / a1 a2 ... an / 1 <= n <= 3 / 0 <= ai < 9", "2 / 1 2", &["2", "1 / 9"]),
            ("n / a1 b1 / ... / an bn / 1 <= n, ai, bi <= 3", "1 / 1 2", &["2 / 1 2"]),
            ("N / A1 A2 ... AN / 1 <= N <= 3 / 1 <= Ai <= N", "2 / 1 2", &["2 / 1 3"]),
            (
                "N / A₁ A₂ … Aₙ / 1 ≤ N ≤ 3 / 1 ≤ Aᵢ ≤ 10²".replace('N', "n").as_str(),
                "1 / 100",
                &["1 / 101"],
            ),
            (
                "N / x_1 y_1 ... x_N y_N / 1 <= N <= 3 / 0 <= x_i < y_i <= 9",
                "2 / 0 1 2 3",
                &["1 / 1 1"],
            ),
            (
                "N / u_1 v_1 / ... / u_N-1 v_N-1 / 1 <= N <= 3 / 1 <= u_i, v_i <= N",
                "2 / 1 2",
                &["2 / 1 2 / 1 2"],
            ),
            (
                "L_1 R_1 L_2 R_2 / 0 <= L_1 < R_1 <= 9 / 0 <= L_2 < R_2 <= 9",
                "0 1 3 4",
                &["0 1 3 3"],
            ),
            ("A_1 A_2 A_3 / 1 <= A_i <= 9 / A_1 + A_2 + A_3 = 10", "1 1 8", &["1 1 1"]),
            (
                "R C / Z(1,1) ... Z(1,C) / : / Z(R,1) ... Z(R,C) / 1 <= R, C, Z(i,j) <= 3",
                "1 2 / 3 1",
                &["1 1 / 4"],
            ),
            ("S / . / S consists of `a` and `b`. / 1 <= |S| <= 2", "ab / .", &["ab"]),
            (
                "H W / A_{1,1} ... A_{1,W} / : / A_{H,1} ... A_{H,W} / 1 <= H, W <= 3 / (A_{i,1}, ..., A_{i,W}) is a permutation of (1, ..., W).",
                "2 3 / 1 3 2 / 1 2 3",
                &["1 2 / 1 1"],
            ),
            (
                "H W / A_{1,1} ... A_{1,W} / : / A_{H,1} ... A_{H,W} / 1 <= H, W, A_{i,j} <= 3 / For each i, the sum of A_{i,j} is at most 3.",
                "2 2 / 1 2 / 2 1",
                &["1 2 / 2 2"],
            ),
            ("S_x S_y / 0 <= S_x <= S_y <= 9", "1 2", &["2 1"]),
            (
                "H W / A_{1,1} ... A_{1,W} / : / A_{H,1} ... A_{H,W} / 1 <= H, W <= 3 / 0 <= A_{i,j} <= 9",
                "2 1 / 1 / 2",
                &["2 1 / 1 2"],
            ),
            (
                "H W / a_{11} ... a_{1W} / : / a_{H1} ... a_{HW} / 1 <= H, W <= 3 / 0 <= a_{ij} <= 9",
                "1 2 / 1 2",
                &["1 2 / 1 10"],
            ),
            (
                "N / A_{1,1} ... A_{1,N} / ... / A_{N,1} ... A_{N,N} / 1 <= N <= 4 / 0 <= A_{i,j} <= 9 / A_{i,i} = 0 / A_{i,j} = A_{j,i}",
                "2 / 0 5 / 5 0",
                &["2 / 0 5 / 4 0", "1 / 1"],
            ),
            (
                "N / D_{1,2} D_{1,3} ... D_{1,N} / D_{2,3} ... D_{2,N} / ... / D_{N-1,N} / 2 <= N <= 4 / 1 <= D_{i,j} <= 9",
                "3 / 1 2 / 3",
                &["3 / 1 2 / 3 4"],
            ),
            (
                "N / A_{1,1} / A_{2,1} A_{2,2} / ... / A_{N,1} ... A_{N,N} / 1 <= N, A_{i,j} <= 4",
                "2 / 1 / 2 3",
                &["2 / 1 2 / 3"],
            ),
            (
                "N / K_1 A_{1,1} ... A_{1,K_1} / ... / K_N A_{N,1} ... A_{N,K_N} / 1 <= N <= 3 / 0 <= K_i <= 3 / \
             1 <= A_{i,1} < ... < A_{i,K_i} <= 5",
                "2 / 0 / 2 1 5",
                &["1 / 2 3 3", "1 / 1"],
            ),
            (
                "N / C_1 / A_{1,1} ... A_{1,C_1} / ... / C_N / A_{N,1} ... A_{N,C_N} / 1 <= N, C_i, A_{i,j} <= 3 / \
             For each i, A_{i,1}, ..., A_{i,C_i} are distinct.",
                "2 / 2 / 1 2 / 1 / 1",
                &["1 / 2 / 1 1"],
            ),
            (
                "N K / A_1 ... A_K / X / 1 <= N, X <= 3 / 0 <= K <= N / 1 <= A_i <= X",
                "1 0 /  / 2",
                &["1 1 / 3 / 2"],
            ),
            (
                "H W / C_{1,1}C_{1,2}...C_{1,W} / ... / C_{H,1}C_{H,2}...C_{H,W} / 1 <= H, W <= 4 / \
             C_{i,j} is `.`, `#` or `S`. / `S` appears exactly once in C_{i,j}.",
                "2 2 / .# / S.",
                &["1 2 / S .", "2 1 / S / S"],
            ),
            (
                "H W r c / S_1 / ... / S_H / 1 <= r <= H <= 4 / 1 <= c <= W <= 4 / \
             S_i is a string of length W consisting of `.` and `#`. / S_{r,c} = `.`",
                "1 2 1 2 / #.",
                &["1 2 1 1 / #.", "1 2 1 1 / ."],
            ),
            (
                "N / S_1 T_1 / ... / S_N T_N / 1 <= N, T_i <= 3 / S_i is `up` or `down`.",
                "1 / up 3",
                &["1 / left 3"],
            ),
        ],
    );
}

#[test]
fn test_cases_and_queries() {
    let cases = "1 <= T, N, A_i <= 5 / The sum of N over all test cases is at most 5.";
    for start in [
        "T / case_1 / ... / case_T / Each case: / N / A_1 ... A_N / ",
        "T / case_1 / ... / case_T /  / N / A_1 ... A_N / ",
        "T / Then T test cases follow, each in this format: / N / A_1 ... A_N / ",
        "T / Each test case: / N / A_1 ... A_N / ",
    ] {
        assert_read(
            start,
            &[(cases, "2 / 1 / 5 / 2 / 1 1", &["2 / 3 / 1 1 1 / 3 / 1 1 1", "2 / 1 / 5"])],
        );
    }
    assert_read(
        "T / Each case: / N / A_1 ... A_N / 1 <= T, N, A_i <= 5 / ",
        &[(
            "A_1 + ... + A_N <= 5 over all test cases.",
            "2 / 1 / 4 / 1 / 1",
            &["2 / 1 / 4 / 1 / 2"],
        )],
    );
    let queries = "N Q / query_1 / ... / query_Q / Each query is one of: / 1 x / 2 x y / 3 / 1 <= N, Q <= 5 / ";
    assert_read(
        queries,
        &[
            ("1 <= x, y <= N", "2 3 / 3 / 1 2 / 2 1 2", &["2 1 / 4", "2 1 / 1 1 1", "2 1 / 2 1 3"]),
            (
                "For a query of type 1, 0 <= x <= 1. / In the second type of query, 5 <= x < y <= 9.",
                "1 2 / 1 0 / 2 5 6",
                &["1 1 / 1 5"],
            ),
            ("1 <= x_i <= N / 0 <= y_i < x_i", "2 1 / 2 2 1", &["2 1 / 2 1 1"]),
            (
                "1 <= x, y <= N / There is at least one query of the third type.",
                "1 2 / 1 1 / 3",
                &["1 1 / 1 1"],
            ),
            (
                "1 <= x, y / x <= N / The sum of y is at most 9.",
                "1 2 / 2 1 4 / 2 1 5",
                &["1 2 / 2 1 5 / 2 1 5"],
            ),
        ],
    );
    assert_read(
        "Q / query_1 / ... / query_Q / Each query is one of: / ",
        &[
            ("push x / pop / 1 <= Q, x <= 5", "2 / push 5 / pop", &["1 / top"]),
            ("+ x / - x / 1 <= Q, x <= 5", "2 / + 5 / - 1", &["1 / * 1"]),
        ],
    );
    assert_read(
        "T / case_1 / : / case_T / Each case: / N Q / query_1 / : / query_Q / Each query: / l r / ",
        &[(
            "1 <= T, N, Q <= 5 / 1 <= l <= r <= N",
            "2 / 1 1 / 1 1 / 2 1 / 1 2",
            &["2 / 2 1 / 1 1 / 1 1 / 1 2"],
        )],
    );
}

const MARKDOWN: &str = r"Time Limit: 3 sec / Memory Limit: 256 MB

## Problem Statement

A shelf holds $N$ jars. Process $Q$ requests, each of which is one of these:

- `1 x`: fill jar $x$.
- `2 x y`: print the average of jars $x$ to $y$.

It is guaranteed that no jar is filled twice.

## Constraints

- $1 \leq N, Q \leq 2 \times 10^5$
- $0 \leq A_i &lt; 10^9$
- $1 \leq x, y \leq N$
- All input values are **integers**.

## Input

The input is given from Standard Input in the following format, where $\mathrm{query}_i$ denotes the $i$-th query:

> $N$ $Q$
> 
> $A_1$ $A_2$ $\ldots$ $A_N$
> 
> $\mathrm{query}_1$
> 
> $\vdots$
> 
> $\mathrm{query}_Q$

## Output

An absolute or relative error of at most $10^{-6}$ is accepted.
If there are multiple solutions, print any of them.

### Sample Input 1

```
2 1
5 7
2 1 2
```

### Sample Output 1

```
6.0
```
";

#[test]
fn a_statement_in_markdown() {
    let description = Description::read(MARKDOWN).unwrap();
    let reading = description.reading();
    assert_eq!(
        reading.format,
        [
            "N Q",
            "A_1 ... A_N",
            "query_1",
            "...",
            "query_Q",
            "Each query is one of:",
            "1 x",
            "2 x y"
        ]
    );
    assert!(reading.constraints.contains(&"0 <= A_i <= 999999999".into()));
    assert_eq!(description.ledger.unread().map(|own| own.sentence.line).collect::<Vec<_>>(), [10]);
    assert_eq!(description.samples[0].output.as_deref(), Some("6.0\n"));
    assert_eq!(description.answers.tolerance, Some(Tolerance::either(1e-6)));
    assert_eq!(
        (description.limits.time.unwrap().as_secs(), description.limits.memory),
        (3, Some(256 << 20))
    );
    assert!(description.ledger.several_answers().is_some());
    assert_eq!(description.limits.site, Some(Site::AtCoder));

    let error = Description::read(&MARKDOWN.replace("2 1 2\n", "2 1 3\n"))
        .map(drop)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("does not fit") && error.contains("line 16 of the description"),
        "{error}"
    );
}

#[test]
fn a_statement_copied_from_a_browser() {
    let copied = "Problem Statement\nThere are \nN jars.\n\nConstraints\n2≤N≤2×10 \n5\n \n\
        0≤M≤ \n2\nN(N−1)\n\u{200b}\n \n1≤A \ni\n\u{200b}\n ≤10 \n9\n \n\
        A \ni\n\u{200b}\n \n\u{e020}\n=A \nj\n\u{200b}\n  (\ni\n\u{e020}\n=j)\n\
        S is a string of length \nN consisting of o and x.\nAll input values are integers.\n\
        Input\nThe input is given from Standard Input in the following format:\n\n\
        N \nM\nA \n1\n\u{200b}\n  \nA \n2\n\u{200b}\n  \n… \nA \nN\n\u{200b}\n \nS\n\
        Output\nPrint the answer.\n\nSample Input 1\nCopy\n2 1\n5 7\nox\nSample Output 1\nCopy\n12\nBoth jars count.\n";
    let description =
        Description::read(&boardwise::input::decode(copied.as_bytes()).unwrap()).unwrap();
    assert_eq!((unread(&description), description.samples.len()), (vec![], 1));
    assert!(input(&description, "2 1 / 1000000000 1 / xo").is_ok());
    for wrong in ["2 2 / 1 2 / xo", "2 1 / 1 1 / xo", "2 1 / 1000000001 1 / xo", "2 1 / 1 2 / x"] {
        assert!(input(&description, wrong).is_err(), "{wrong}");
    }

    let flat =
        Description::read("Constraints\n1≤N≤2×105\n1≤Ai≤109\nInput\nN\nA1 A2 … AN\n").unwrap();
    assert_eq!(flat.ledger.assumed().count(), 2);
    let bits = Description::read("N\nA_1 ... A_N\n1≤N≤2×105\n0≤A_i<230").unwrap();
    assert_eq!(bits.reading().constraints, ["1 <= N <= 200000", "0 <= A_i <= 1073741823"]);
    assert_eq!(flat.reading().constraints, ["1 <= N <= 200000", "1 <= A_i <= 1000000000"]);
}

#[test]
fn samples_settle_whether_letters_are_spaced() {
    let statement = "## Input\n> $N$\n>\n> $c_1 \\ldots c_N$\n## Constraints\n- $2 \\le N \\le 9$\n- $c_i$ is `a` or `b`.\n";
    for row in ["ab", "a b"] {
        let description =
            Description::read(&format!("{statement}\n```input1\n2\n{row}\n```\n")).unwrap();
        assert_eq!(description.smallest(1), [format!("2\n{}\n", row.replace('b', "a"))]);
    }
}
