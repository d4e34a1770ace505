//! One problem of our own, in each form that people have a statement in.

use std::time::Duration;

use super::{input, unread};
use crate::{Description, Site};

pub const BAEKJOON: &str = r#"<!DOCTYPE html><html><head><title>x</title><script>if (a < b) {}</script></head>
<body><nav><a>입력</a></nav><h1>화분 <span class="problem-label">성공</span></h1>
<table id="problem-info"><tr><th>시간 제한</th><th>메모리 제한</th></tr><tr><td>3 초</td><td>64 MB</td></tr></table>
<div id="problem-body"><section><h2>문제</h2><p>화분을 옮긴다.</p></section>
<section><h2>입력</h2><p>첫째 줄에 n(1 &le; n &le; 10<sup>5</sup>)이 주어진다.</p>
<p>둘째 줄에 a<sub>1</sub>, ..., a<sub>n</sub>이 주어진다. (0 &lt; a<sub>i</sub> &le; 10<sup>9</sup>)</p></section>
<section><h2>출력</h2><p>합을 출력한다.</p></section>
<section style="display: none;"><h2>제한</h2><p>n은 홀수이다.</p></section>
<section><h2>예제 입력 1 <button>복사</button></h2><pre>2
5 6
</pre></section><section><h2>예제 출력 1 <button>복사</button></h2><pre>11
</pre></section></div><footer>입력 형식</footer></body></html>"#;

pub const CODEFORCES: &str = r#"<html><body><div class="problem-statement"><div class="header"><div class="title">A. Pots</div>
<div class="time-limit"><div class="property-title">time limit per test</div>3 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>64 megabytes</div>
<div class="input-file"><div class="property-title">input</div>standard input</div></div>
<div><p>Move the pots.</p></div>
<div class="input-specification"><div class="section-title">Input</div>
<p>The first line contains $$$n$$$ ($$$1 \le n \le 10^5$$$).</p>
<p>The second line contains <span class="MathJax"><nobr>n</nobr></span><script type="math/tex">n</script> integers
$$$a_1, \ldots, a_n$$$ ($$$1 \le a_i \le 10^9$$$).</p></div>
<div class="output-specification"><div class="section-title">Output</div><p>Print the sum.</p></div>
<div class="sample-tests"><div class="section-title">Example</div><div class="sample-test">
<div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">2</div><div class="test-example-line">5 6</div></pre></div>
<div class="output"><div class="title">Output</div><pre>11<br/></pre></div></div></div></div></body></html>"#;

const ATCODER: &str = r#"<!DOCTYPE html><html><body><p>Time Limit: 3 sec / Memory Limit: 64 MiB</p>
<div id="task-statement"><span class="lang"><span class="lang-ja"><h3>入力</h3><pre><var>X</var></pre></span>
<span class="lang-en"><p>Score : <var>100</var> points</p><h3>Problem Statement</h3><p>Move the pots.</p>
<h3>Constraints</h3><ul><li><var>1 \leq n \leq 10^5</var></li><li><var>1 \leq a_i \leq 10^9</var></li></ul>
<h3>Input</h3><p>The input is given from Standard Input in the following format:</p>
<pre><var>n</var>
<var>a_1</var> <var>\ldots</var> <var>a_n</var>
</pre><h3>Output</h3><p>Print the sum.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>2
5 6
</pre><h3>Sample Output 1</h3><pre>11
</pre></span></span></div></body></html>"#;

const KATTIS: &str = r#"<!DOCTYPE html><html><body><div>CPU Time limit</div><div>3 seconds</div>
<div>Memory limit</div><div>64 MB</div><div class="problembody"><p>Move the pots.</p><h2>Input</h2>
<p>The first line contains an integer <span class="tex2jax_process">$n$</span> (<span>$1 \le n \le 10^5$</span>).
The second line contains $n$ integers, each between $1$ and $10^9$.</p><h2>Output</h2><p>Print the sum.</p>
<table class="sample"><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
<tr><td><pre>2
5 6
</pre></td><td><pre>11
</pre></td></tr></table></div></body></html>"#;

/// What a browser copies from Codeforces, with `formula` making each formula's text.
pub fn copied(formula: impl Fn(&[&str]) -> String) -> String {
    format!(
        "A. Pots\ntime limit per test3 seconds\nmemory limit per test64 megabytes\nMove the pots.\n\nInput\n\
         The first line contains {} ({}).\n\nThe second line contains {} integers {} ({}).\n\n\
         Output\nPrint the sum.\n\nExample\nInputCopy\n2\n5 6\nOutputCopy\n11\n",
        formula(&["n"]),
        formula(&["1", "≤", "n", "≤", "10", "5"]),
        formula(&["n"]),
        formula(&["a", "1", ",", "a", "2", ",", "…", ",", "a", "n"]),
        formula(&["1", "≤", "a", "i", "≤", "10", "9"]),
    )
}

#[test]
fn every_form_gives_the_same_problem() {
    let forms = [
        (BAEKJOON.into(), Site::Baekjoon),
        (CODEFORCES.into(), Site::Codeforces),
        (ATCODER.into(), Site::AtCoder),
        (KATTIS.into(), Site::Kattis),
        (copied(|signs| signs.concat()), Site::Codeforces),
        (copied(|signs| signs.concat().repeat(2)), Site::Codeforces),
        (copied(|signs| format!("{}\n{}\n", signs.concat(), signs.join("\n"))), Site::Codeforces),
        (copied(|signs| format!("\n{}\n{}", signs.join("\n"), signs.concat())), Site::Codeforces),
    ];
    for (text, site) in forms {
        let text: String = text;
        let own = Description::read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(unread(&own), [""; 0], "{text}");
        let limits = (own.limits.site, own.limits.time, own.limits.memory);
        assert_eq!(limits, (Some(site), Some(Duration::from_secs(3)), Some(64 << 20)), "{text}");
        assert_eq!(own.bounds(), [1..=100_000, 1..=1_000_000_000], "{text}");
        assert!(input(&own, "2 / 7 7").is_ok(), "{text}");
        let sample = &own.samples[0];
        assert_eq!(
            (&*sample.input, sample.output.as_deref()),
            ("2\n5 6\n", Some("11\n")),
            "{text}"
        );
    }
}

#[test]
fn a_title_outside_the_statement_tells_of_a_checker() {
    let page = BAEKJOON.replace("성공", "스페셜 저지");
    assert!(Description::read(&page).unwrap().ledger.several_answers().is_some());
}
