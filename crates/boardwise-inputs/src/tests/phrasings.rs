//! Each way to say a constraint, with inputs on both sides of it.

use super::{assert_read, lines, read, unread};
use crate::Description;

const NUMBERS: &str = "A B C / -50 <= A, B, C <= 50 / ";
const LIST: &str = "N / A_1 ... A_N / 1 <= N <= 9 / 0 <= A_i <= 20 / ";
const PAIRS: &str =
    "N M / u_1 v_1 / ... / u_M v_M / 1 <= N <= 9 / 0 <= M <= 9 / 1 <= u_i, v_i <= N / ";
const GRID: &str = "A_{1,1} A_{1,2} / A_{2,1} A_{2,2} / 0 <= A_{i,j} <= 1 / ";
const WORD: &str = "S / 1 <= |S| <= 9 / S consists of `a`, `b` and `c`. / ";

#[test]
fn numbers() {
    assert_read(
        NUMBERS,
        &[
            (r"$1 \le A \lt B \leq C$", "1 2 2", &["1 1 2", "1 3 2", "0 1 2"]),
            ("1 ≤ A ≤ B, 2 ≤ C", "1 5 2", &["1 5 1", "2 1 2"]),
            ("A >= 0, B >= 3", "0 3 0", &["-1 3 0", "0 2 0"]),
            ("1 <= A != B <= 5", "5 1 0", &["2 2 0", "6 1 0", "1 0 0"]),
            ("A != B, B != C", "1 2 1", &["1 1 2", "1 2 2"]),
            (r"$0 \le C \le \min(A, \frac{B(B-1)}{2})$", "9 3 3", &["9 3 4", "2 3 3"]),
            (r"$C \le \frac{3A}{2}$", "3 0 4", &["3 0 5"]),
            (r"$C = \lceil A/2 \rceil$", "3 0 2", &["3 0 1"]),
            (r"$2 \le AB \le 1.2 \times 10$", "3 4 0", &["1 1 0", "1 13 0"]),
            ("|A| + |B| <= 3", "-1 2 0", &["-2 2 0"]),
            (r"$(A, B) \neq (0, 0)$", "0 1 0", &["0 0 1"]),
            (r"$A \in \{1, 2, 4\}$", "4 0 0", &["3 0 0"]),
            ("A = 0 or 1", "1 0 0", &["2 0 0"]),
            ("A = 0 or B = 0", "5 0 0", &["5 5 0"]),
            ("A is 0, 1, or 2.", "2 0 0", &["3 0 0"]),
            ("A is either 1 or -1.", "-1 0 0", &["0 0 0"]),
            ("A is -1 or an integer between 1 and 5.", "-1 0 0", &["0 0 0", "6 0 0"]),
            ("A is an odd number between 1 and 9 (inclusive).", "9 0 0", &["2 0 0", "11 0 0"]),
            ("A and B are even.", "2 -4 1", &["2 3 0"]),
            ("A + B is odd.", "2 -3 0", &["1 1 0"]),
            ("A is a prime number.", "7 0 0", &["1 0 0", "9 0 0"]),
            ("A is a positive multiple of 5.", "10 0 0", &["0 0 0", "7 0 0"]),
            ("A is not a multiple of 5.", "7 0 0", &["10 0 0"]),
            (r"$A \equiv 1 \pmod{4}$", "5 0 0", &["3 0 0"]),
            ("A and B are coprime.", "4 9 0", &["4 6 0"]),
            ("A, B, and C are distinct, and none of them is 0.", "1 2 3", &["1 2 1", "0 1 2"]),
            ("Not all of A, B, and C are the same.", "1 1 2", &["1 1 1"]),
            ("At least one of A and B is positive.", "0 1 0", &["0 0 1"]),
            ("If A = 1, then 1 <= B <= 3.", "2 9 0", &["1 9 0"]),
            (r"$A = 1 \implies B = 0$", "1 0 0", &["1 1 0"]),
            ("B = 0 if A = 1.", "2 1 0", &["1 1 0"]),
            ("A is an integer such that 1 <= A <= 3.", "3 0 0", &["4 0 0"]),
            ("A is at least 2 and at most 4.", "4 0 0", &["1 0 0", "5 0 0"]),
            ("The sum of A and B does not exceed 5.", "2 3 0", &["3 3 0"]),
            ("A and B are not both 0.", "0 1 0", &["0 0 1"]),
            ("A, B and C are not distinct.", "1 2 1", &["1 2 3"]),
            ("Neither A nor B is 0.", "1 2 0", &["1 0 1"]),
            ("A and B are both even or both odd.", "1 3 0", &["1 2 0"]),
            ("A is between 1 and 3, exclusive.", "2 0 0", &["1 0 0", "3 0 0"]),
            (r"$A \in [1, 3)$", "1 0 0", &["3 0 0"]),
            (r"$A \notin \{1, 3\}$", "2 0 0", &["3 0 0"]),
            ("A = B (mod 3)", "-1 2 0", &["1 2 0"]),
            ("A is a multiple of B.", "6 -3 0", &["6 0 0", "6 -4 0"]),
            ("If A > 0, then B > 0; otherwise B = 0.", "0 0 0", &["0 1 0", "1 0 0"]),
            ("(A, B, C) is a permutation of (1, 2, 3).", "2 3 1", &["2 2 1", "0 1 2"]),
            ("All values in the input are integers.", "0 0 0", &["0.5 0 0"]),
        ],
    );
}

#[test]
fn spellings_of_numbers() {
    for bound in [
        "2*10^5",
        "2×10⁵",
        r"2 \times 10^{5}",
        "2e5",
        "200,000",
        "200_000",
        "200 000",
        "2 x 10^5",
        "2·10^5",
        "2*10**5",
        "200{,}000",
    ] {
        assert_read("N / 1 <= N <= ", &[(bound, "200000", &["200001"])]);
    }
    assert_read(
        "X / ",
        &[
            ("X = -1 or 5 <= X <= 9", "-1", &["0", "10"]),
            ("1 <= X <= 9 (X is odd)", "9", &["2"]),
            ("0 <= X < 2^60", "1152921504606846975", &["1152921504606846976"]),
            ("(1 ≤ X ≤ 1,000)", "1000", &["1001"]),
            (
                "0 < X <= 9.5 / X is given with at most two decimal places.",
                "0.01",
                &["0", "0.001", "9.51"],
            ),
            ("1 <= X <= 10^100", &"9".repeat(100), &["0", "01", &"2".repeat(101)]),
            ("0 <= X < 10^1000", "0", &["00", "-1"]),
        ],
    );
    assert_read(
        "A B C / 1 <= A, B, C <= 10^18 / ",
        &[(
            "A * B * C >= A * A * A",
            "1000000000000000000 1000000000000000000 1000000000000000000",
            &["1000000000000000000 1000000000000000000 999999999999999999"],
        )],
    );
}

#[test]
fn lists() {
    assert_read(
        LIST,
        &[
            ("A_1 < A_2 < ... < A_N", "3 / 1 2 5", &["3 / 1 2 2"]),
            ("1 = A_1 <= ... <= A_N < 9", "3 / 1 1 8", &["2 / 2 3", "2 / 1 9", "3 / 1 3 2"]),
            ("A_1 >= A_2 >= ... >= A_N", "3 / 5 5 1", &["2 / 1 2"]),
            ("A_i < A_{i+1} (1 <= i <= N-1)", "2 / 1 2", &["2 / 2 2"]),
            ("A_i != A_{i+1} for all 1 <= i < N.", "3 / 1 2 1", &["2 / 2 2"]),
            ("A is sorted in ascending order.", "2 / 2 2", &["2 / 2 1"]),
            ("A is strictly decreasing.", "2 / 2 1", &["2 / 2 2"]),
            ("A_i are distinct.", "2 / 2 1", &["3 / 2 1 2"]),
            ("All A_i are pairwise distinct.", "2 / 2 1", &["2 / 2 2"]),
            ("A_1, A_2, ..., A_N are all different.", "2 / 2 1", &["2 / 2 2"]),
            ("The elements of A are distinct integers.", "2 / 2 1", &["2 / 2 2"]),
            ("A_i != A_j (i != j)", "2 / 2 1", &["2 / 2 2"]),
            ("If i != j, then A_i != A_j.", "2 / 2 1", &["2 / 2 2"]),
            (r"$A_i \neq A_j$ for $1 \le i < j \le N$", "2 / 2 1", &["2 / 2 2"]),
            ("A is a permutation of 1..N.", "3 / 3 1 2", &["3 / 3 1 1", "2 / 0 1"]),
            (
                r"$(A_1, \ldots, A_N)$ is a permutation of $(0, 1, \ldots, N-1)$.",
                "2 / 1 0",
                &["2 / 1 2"],
            ),
            ("A is a permutation of the integers from 1 to N.", "2 / 2 1", &["2 / 2 2"]),
            ("A_i <= i", "3 / 1 2 3", &["2 / 2 0"]),
            ("A_i < i (2 <= i <= N)", "2 / 9 1", &["2 / 0 2"]),
            ("A_1 = 0, A_N = 0", "3 / 0 5 0", &["2 / 0 1", "2 / 1 0"]),
            ("A_i is even for each i = 1, 2, ..., N.", "2 / 2 4", &["2 / 2 3"]),
            ("A_1 + A_2 + ... + A_N <= 10", "2 / 5 5", &["2 / 5 6"]),
            (r"$\sum_{i=1}^{N} A_i = 10$", "2 / 4 6", &["2 / 4 5"]),
            (r"$\sum A_i$ is odd.", "2 / 4 5", &["2 / 5 5"]),
            ("The sum of A_i is at most 10.", "2 / 5 5", &["2 / 5 6"]),
            ("There is at least one i such that A_i = 0.", "2 / 3 0", &["2 / 3 1"]),
            ("There exists i such that A_i = 1.", "2 / 3 1", &["2 / 3 0"]),
            ("At least one A_i is odd.", "2 / 3 2", &["2 / 2 0"]),
            ("A = (A_1, ..., A_N) is a permutation of length N.", "2 / 2 1", &["2 / 2 3"]),
            ("The A_i's are distinct two-digit integers.", "2 / 10 20", &["2 / 10 10", "1 / 9"]),
            ("A_i != A_j (2 <= i < j <= N)", "3 / 1 1 2", &["3 / 1 2 2"]),
            ("A_i != A_j (1 <= i < j <= N-1)", "3 / 1 2 2", &["3 / 1 1 2"]),
            ("A_i != A_j if i + 2 <= j.", "3 / 1 1 2", &["3 / 1 2 1"]),
            ("A_i are increasing (1 <= i <= N-1).", "3 / 1 2 0", &["3 / 2 1 3"]),
            ("A_2, ..., A_N is a permutation of 1..N-1.", "3 / 1 2 1", &["3 / 0 1 1"]),
            ("A_N < ... < A_2 < A_1", "3 / 3 2 0", &["2 / 1 2"]),
            ("A_1 = A_2 = ... = A_N", "3 / 2 2 2", &["3 / 2 2 1"]),
            ("(A_1, ..., A_N) != (1, 2, ..., N)", "2 / 1 3", &["2 / 1 2"]),
            ("There exist i and j such that A_i != A_j.", "3 / 1 1 2", &["2 / 1 1"]),
            ("Each element of A is not 0.", "2 / 1 2", &["2 / 1 0"]),
            ("1 <= A[i] <= N", "2 / 2 2", &["2 / 2 3"]),
        ],
    );
}

#[test]
fn strings() {
    assert_read(
        "S / ",
        &[
            (
                "S is a string of length 3 consisting of lowercase English letters.",
                "abz",
                &["ab", "abZ"],
            ),
            (
                "S is a length-2 string consisting of uppercase letters and digits.",
                "Z0",
                &["z0", "Z00"],
            ),
            (
                "S is a binary string whose length is between 2 and 3, inclusive.",
                "011",
                &["0", "012"],
            ),
            (
                "S is a non-empty string of length at most 2 consisting of `(` and `)`.",
                ")",
                &["(((", "x"],
            ),
            ("S consists of o and x. / The length of S is 2.", "ox", &["oo0", "oy"]),
            ("S consists of '.' and '#'. / |S| = 2", ".#", &["..."]),
            ("S consists only of characters `a` to `c`. / 1 <= len(S) <= 2", "ac", &["ad"]),
            (
                "S is a string of 3 digits. / The first character of S is not `0`.",
                "100",
                &["010", "10"],
            ),
            (
                "Each character of S is an uppercase or lowercase English letter. / 1 <= |S| <= 2",
                "aZ",
                &["a1"],
            ),
            (
                "S is a string of length 3 containing each of `0`, `1`, and `2` exactly once.",
                "201",
                &["200"],
            ),
            ("S is `Mon`, `Tue` or `Wed`.", "Tue", &["Thu"]),
            ("S is a lowercase English letter.", "q", &["Q", "qq"]),
        ],
    );
    assert_read(
        WORD,
        &[
            ("S contains at least one `a`.", "ba", &["bb"]),
            ("S has exactly two `b`s.", "bab", &["b", "bbb"]),
            ("S does not contain `c`.", "ab", &["ac"]),
            ("S contains at least one character other than `a`.", "ab", &["aa"]),
            ("`c` appears exactly once in S.", "ac", &["a", "cc"]),
            ("The number of `a` in S is even.", "aab", &["ab"]),
            ("All characters in S are distinct.", "cab", &["aba"]),
            ("The length of S is even.", "ab", &["a"]),
            ("The last character of S is `a`.", "ba", &["ab"]),
            ("S does not end with `b`.", "ba", &["ab"]),
            ("S contains both `a` and `c`.", "cba", &["ab"]),
            ("The first and last characters of S are `a`.", "aba", &["ab", "ba"]),
            ("There is exactly one `a` and at most one `b`.", "ac", &["bc", "abb"]),
            ("S starts with `b`.", "ba", &["ab"]),
            ("S_i != S_{i+1}", "aba", &["abb"]),
            ("S is not a palindrome.", "aab", &["aba", "a"]),
            ("S is a palindrome or |S| = 2.", "ab", &["abb"]),
            ("S contains `ab`.", "cab", &["acb"]),
            ("S does not contain `ab`.", "acb", &["cab"]),
            ("S contains `a` and `b`.", "bca", &["ac"]),
            ("S ends with `ab`.", "cab", &["abc", "b"]),
            ("S does not consist of only `a`.", "ab", &["aa"]),
            ("S is a palindrome.", "aba", &["ab"]),
        ],
    );
    assert_read(
        "S / T / S and T are strings of length between 1 and 5 consisting of `a` and `b`. / ",
        &[
            ("The lengths of S and T are equal.", "ab / bb", &["a / bb"]),
            ("|T| <= |S|", "ab / b", &["a / bb"]),
            ("S != T", "a / ab", &["ab / ab"]),
        ],
    );
    assert_read(
        "N / S_1 / ... / S_N / 1 <= N <= 5 / S_i consists of lowercase English letters. / ",
        &[
            ("1 <= |S_i| <= 3 / S_i != S_j if i != j.", "2 / a / aa", &["2 / ab / ab"]),
            ("The sum of the lengths of S_i is at most 4.", "2 / a / abc", &["2 / ab / abc"]),
            ("S_i does not contain repeated letters.", "1 / abc", &["1 / aba"]),
        ],
    );
}

#[test]
fn graphs() {
    assert_read(
        PAIRS,
        &[
            ("The given graph is simple.", "3 2 / 1 2 / 3 1", &["2 1 / 1 1", "2 2 / 1 2 / 2 1"]),
            ("The directed graph is simple.", "2 2 / 1 2 / 2 1", &["2 2 / 1 2 / 1 2"]),
            ("The graph is simple and connected.", "3 2 / 1 2 / 3 1", &["3 1 / 1 2"]),
            (
                "The graph has no self-loops or multi-edges.",
                "2 1 / 1 2",
                &["2 1 / 2 2", "2 2 / 1 2 / 1 2"],
            ),
            ("There are no self-loops.", "2 2 / 1 2 / 1 2", &["2 1 / 2 2"]),
            ("The graph is a forest.", "4 2 / 1 2 / 3 4", &["3 3 / 1 2 / 2 3 / 1 3"]),
            ("The graph has no cycles.", "3 2 / 1 2 / 3 2", &["3 3 / 1 2 / 2 3 / 1 3"]),
            ("The graph is a DAG.", "3 3 / 1 2 / 2 3 / 1 3", &["2 2 / 1 2 / 2 1"]),
            (
                "The degree of each vertex is at most 2.",
                "3 2 / 1 2 / 1 3",
                &["4 3 / 1 2 / 1 3 / 1 4"],
            ),
            (
                "It is possible to travel between any two towns using some roads.",
                "2 1 / 1 2",
                &["2 0"],
            ),
            ("(u_i, v_i) != (u_j, v_j) if i != j.", "2 2 / 1 2 / 2 1", &["2 2 / 1 2 / 1 2"]),
            ("(u_i, v_i) != (u_j, v_J) if i != j.", "2 2 / 1 2 / 2 1", &["2 2 / 1 2 / 1 2"]),
            (
                r"$\{u_i, v_i\} \neq \{u_j, v_j\}$ $(i \neq j)$",
                "3 2 / 1 2 / 1 3",
                &["2 2 / 1 2 / 2 1"],
            ),
            (
                "The pairs (u_1, v_1), ..., (u_M, v_M) are distinct.",
                "2 2 / 1 2 / 2 1",
                &["2 2 / 1 2 / 1 2"],
            ),
            ("u_1, ..., u_M, v_1, ..., v_M are distinct.", "4 2 / 1 2 / 3 4", &["4 2 / 1 2 / 2 4"]),
            (
                "u_1 <= v_1 < u_2 <= v_2 < ... < u_M <= v_M",
                "4 2 / 1 1 / 2 4",
                &["4 2 / 1 2 / 2 4", "2 1 / 2 1"],
            ),
        ],
    );
    assert_read(
        "N / ",
        &[
            (
                "a_1 b_1 w_1 / ... / a_{N-1} b_{N-1} w_{N-1} / Q / x_1 y_1 / ... / x_Q y_Q / 2 <= N, Q <= 9 / \
             1 <= a_i, b_i, x_i, y_i <= N / 1 <= w_i <= 9 / The given graph is a tree.",
                "3 / 1 2 9 / 3 2 9 / 2 / 1 1 / 1 1",
                &["3 / 1 2 9 / 2 1 9 / 2 / 1 2 / 2 3"],
            ),
            (
                "P_2 ... P_N / 2 <= N <= 9 / 1 <= P_i <= N / The graph is a tree.",
                "3 / 3 1",
                &["3 / 3 2"],
            ),
            (
                "u_1 v_1 / : / u_{N-1} v_{N-1} / 2 <= N <= 9 / 0 <= u_i, v_i < N / The edges form a tree.",
                "2 / 1 0",
                &["2 / 1 2"],
            ),
        ],
    );
}

#[test]
fn a_word_reaches_as_far_as_it_is_meant_to() {
    assert_read(GRID, &[("For each i, not all A_{i,j} are 0.", "0 1 / 1 0", &["0 0 / 1 1"])]);
    assert_read(WORD, &[("S contains only one `a`.", "bab", &["aa", "b"])]);
    let lists = "N / A_1 ... A_N / B_1 ... B_N / 1 <= N, A_i, B_i <= 3 / ";
    let each = "A_1, ..., A_N and B_1, ..., B_N are each distinct.";
    assert_read(lists, &[(each, "2 / 1 2 / 1 2", &["2 / 1 1 / 2 3"])]);
}

#[test]
fn what_is_half_understood_is_unread() {
    let doubtful = [
        (LIST, "A_i are distinct unless they are 0."),
        (LIST, "A_i are almost sorted."),
        (LIST, "Then N lines follow, each with two integers."),
        (LIST, "The third line contains N integers."),
        ("N / P_1 ... P_N / 1 <= N <= 5 / 0 <= P_i <= N / ", "The graph is a tree."),
        (LIST, "The sum of any two A_i is even."),
        (LIST, "A_i is odd or even and at most 5 apart."),
        (LIST, "A_i != A_j if A_i > 0 and i != j, except for one pair."),
        (LIST, "Not all A_i are equal."),
        (LIST, "N is a power of two."),
        (LIST, "The answer is at most 10^9."),
        (LIST, "1 <= K <= N"),
        (LIST, "A_i <= sqrt(N)"),
        (LIST, "Ai+1 > Ai"),
        (LIST, "N is a permutation of 1..N."),
        (LIST, "The graph is simple."),
        (LIST, "수열의 원소는 서로 다르다."),
        (NUMBERS, "A != B != C"),
        (NUMBERS, "A = 1 or B = 1 and C = 1"),
        (NUMBERS, "A is a real number."),
        (NUMBERS, "A <= B / C"),
        (PAIRS, "u_i and v_i are distinct."),
        (PAIRS, "The graph is connected and bipartite."),
        (PAIRS, "The directed graph is connected."),
        (WORD, "S does not contain only `a`."),
        (NUMBERS, "A <= 12/2B"),
        (NUMBERS, "A + B mod 3 = 1"),
        (NUMBERS, "A mod B = 1"),
        (NUMBERS, "A is 2 less than B."),
        (NUMBERS, "A is not odd or negative."),
        (NUMBERS, "A is not odd and positive."),
        (NUMBERS, "A, B and C are not equal."),
        (NUMBERS, "A = 0 and B = 0 if C = 1."),
        (NUMBERS, "A = 0 if x > 0."),
        (NUMBERS, "A = 0 (B is odd)"),
        (LIST, "All A_i are not 0."),
        (LIST, "A is not 0."),
        (LIST, "A_1, A_3, ..., A_N are distinct."),
        (LIST, "If A_i = 0, then all A_i are 0."),
        (LIST, "There exist i and j such that A_i = A_j."),
        (LIST, "The sum of A_i is at most 5 (2 <= i <= N)."),
        (PAIRS, "u != v"),
        (PAIRS, "u < v"),
        (PAIRS, "The sum of u_i and v_i is at most 5."),
        (NUMBERS, "B <= 3 if A is odd, and B >= 4 if A is even."),
        (NUMBERS, "B = 1 if A = 1, and C = 2."),
        (NUMBERS, r"$A \le 1\frac{1}{2}$"),
        (NUMBERS, "All input values are integers except for C."),
        (LIST, "A_1 < A_3 < ... < A_N"),
        (PAIRS, r"$\sum u_i + v_i \le 7$"),
        (GRID, "There is an i such that A_{i,j} = 0 for all j."),
        (WORD, "S is a balanced string."),
        (WORD, "S contains at least one `a` and `b`."),
    ];
    for (start, sentence) in doubtful {
        let plain = read(start);
        let description = Description::read(&(lines(start) + sentence))
            .unwrap_or_else(|error| panic!("{sentence}: {error}"));
        assert_eq!(unread(&description), [sentence]);
        assert_eq!(description.reading().constraints, plain.reading().constraints, "{sentence}");
    }
}

#[test]
fn errors_name_the_line_and_a_fix() {
    for (text, cause) in [
        (
            "N / A_1 ... A_N / 1 <= N <= 5",
            "line 2: A_i has no upper bound; add a line such as '1 <= A_i <= 100'",
        ),
        ("N / N <= 5", "line 1: N has no lower bound"),
        ("S / 1 <= |S| <= 5", "line 1: S has no alphabet"),
        ("S / S consists of digits.", "line 1: |S| has no upper bound"),
        (
            "N / N is small.",
            "not understood; add a line such as '1 <= N <= 100'\n  line 2: N is small.",
        ),
        ("N K / 5 <= N <= 9 / N < K <= 4", "line 3: no input was found that meets 'N < K <= 4'"),
        (
            "N / A_1 ... A_N / 3 <= N <= 5 / 1 <= A_i <= 2 / A_i are distinct.",
            "line 5: no input was found",
        ),
        ("N / 24 <= N <= 28 / N is prime.", "line 3: no input was found"),
        ("N / A_1 A_2 ... / 1 <= N <= 5", "  line 2: A_1 A_2 ...\n                  ^^^"),
        ("A_1 ... A_N / N / 1 <= N, A_i <= 5", "line 1: the length of a list"),
        ("N N / 1 <= N <= 5", "N stands for two different values"),
        (
            "Q / query_1 / ... / query_Q / 1 <= Q <= 5",
            "the format of a query or test case is not given",
        ),
        ("Here is what it holds.", "no input format was found"),
        (
            "N M / a b (M줄) / 1 <= N, M <= 5 / 1 <= a, b <= N",
            "  line 2: a b (M줄)\n              ^^^^^",
        ),
        ("N / 1 <= N <= 2*10^36", "line 2: '1 <= N <= 2*10^36' is past the limit of 10^36"),
        ("N / A_N ... A_1 / 1 <= N, A_i <= 5", "indices that go up by one"),
        ("This is an interactive problem. / N / 1 <= N <= 5", "this problem is interactive"),
        ("", "no input format was found"),
        (
            "T / N / 1 <= T, N <= 5 / The sum of N over all test cases is at most 9.",
            "line 4: this speaks of test cases",
        ),
        ("N / A_1 ... A_N / N = 10^9 / A_i = 0", "even the smallest input is too large"),
    ] {
        let error = Description::read(&lines(text)).map(drop).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
