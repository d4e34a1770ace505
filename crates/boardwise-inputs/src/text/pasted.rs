//! Mends mathematics that was copied from a page in a browser.
//!
//! KaTeX's output is copied with each subscript and exponent on a line of its own, and each formula
//! starting a line. Other pages lose them altogether, so that 10^5 arrives as `105`.

use regex_lite::{Captures, Regex};

use super::doubled::{self, Copy};

/// Stands for a line break that was taken out, so that lines keep their numbers.
pub const JOINT: char = '\u{1}';
const DEEPEST_SCRIPT: usize = 4;

/// The lines, each with its number in the original.
pub fn lines(text: &str) -> Vec<(usize, String)> {
    let text = text.replace(JOINT, " ");
    // A sample may look like anything, and is never doubled.
    let titles = regex!(r"(?mi)^(sample input|examples?$|예제 입력)");
    let (prose, samples) = text.split_at(titles.find(&text).map_or(text.len(), |own| own.start()));
    let (prose, copy) =
        doubled::once(prose).map_or((prose.into(), None), |(own, copy)| (own, Some(copy)));
    let text = match copy {
        Some(Copy::Before) => without_katex_breaks(prose) + samples,
        _ if is_from_katex(&text) => without_katex_breaks(prose + samples),
        _ => without_mathjax_breaks(prose) + samples,
    };
    let text = regex!(r"([≤×⋅] ?10) ?\n(\d\d?)[ \t]*(\n|$)")
        .replace_all(&text, format!("$1^{{$2}}{JOINT}$3"));
    let mut number = 1;
    let numbered = |line: &str| {
        let own = number;
        number += 1 + line.matches(JOINT).count();
        (own, line.replace(JOINT, ""))
    };
    text.lines().map(numbered).collect()
}

/// MathJax ends a line after each formula.
fn without_mathjax_breaks(text: String) -> String {
    if !regex!(r"[≤<]\S*\n\)").is_match(&text) {
        return text;
    }
    regex!(r"(\S)\n([ ),.;:]|-th)").replace_all(&text, format!("${{1}}{JOINT}$2")).into_owned()
}

fn is_from_katex(text: &str) -> bool {
    let has_scripts = regex!(r"\S \n[^\n]{0,20}\S\n\n |\d \n\d+\n ").is_match(text);
    let is_statement = text.contains("Standard Input") && text.contains('≤');
    !text.contains("\\le") && (has_scripts || is_statement && !text.contains(['$', '_', '^']))
}

fn without_katex_breaks(mut text: String) -> String {
    let replace = |text: &str, pattern: &Regex, template: &str| {
        let joined = |found: &Captures| {
            let mut joined = String::new();
            found.expand(template, &mut joined);
            joined.extend(found[0].matches('\n').map(|_| JOINT));
            joined
        };
        pattern.replace_all(text, joined).into_owned()
    };
    text = replace(&text, regex!("\n\u{e020}?\n="), "≠");
    for _ in 0..DEEPEST_SCRIPT {
        text = replace(&text, regex!(r"∑ \n(.*\S)\n(.*\S)\n\n "), "∑_{$1}^{$2}");
        text = replace(&text, regex!(r" \n(.*\S)\n∑\n(.*\S)\n\n "), "∑_{$1}^{$2}");
        text = replace(&text, regex!(r"([\w)∣]) \n(.*\S)\n\n "), "${1}_{$2}");
        text = replace(&text, regex!(r"([\w)]) \n(.*\S)\n "), "${1}^{$2}");
        text = replace(&text, regex!(r"([≤<=(,]) \n(.*\S)\n(.*\S)\n\n "), "$1\\frac{$3}{$2}");
    }
    // The line before a formula ends in a space or an opening bracket.
    replace(&text, regex!(r"([^\n][ (])\n"), "$1")
}

/// The constraints with their exponents put back, if the text shows that it lost them.
pub fn with_exponents(constraints: &[&str]) -> Option<Vec<String>> {
    let is_flat = !constraints.iter().any(|line| line.contains(['^', '⁴', '⁵', '⁶', '⁸', '⁹']));
    let shows_loss = regex!(
        r"(?x) [×⋅·]\ ?10[1-9]\b | \d\*10[4-9]\b | ≤\ ?10([4-9]|1[0-8]|10{2,6})\b | <\ ?10(9|1[0-8]|10{2,6})\b
        | \b10([4-9]|1[0-8])\ ?(보다|이하|미만|[을를]\ ?(넘|초과))
        | \b2(3[12]|6[34])\ ?([-−]\ ?1\b|[가-힣]) | (<\ ?|[-−])2(3[12]|6[34])\b | <\ ?2(30|60)\b | \b2(30|6[02])\ ?보다"
    );
    let power = regex!(r"\b10([2-9]|1[0-8]|10{2,6})\b");
    // Only a power of two is likely to follow `<`, or to have 1 taken from it.
    let of_two =
        regex!(r"(< ?)2(20|30|6[0-2])\b|\b2(20|30|6[0-2])( ?[-−] ?1\b| ?보다)|\b2(3[12]|6[34])\b");
    let mend = |line: &&str| {
        of_two.replace_all(&power.replace_all(line, "10^{$1}"), "${1}2^{$2$3$5}$4").into_owned()
    };
    (is_flat && constraints.iter().any(|line| shows_loss.is_match(line)))
        .then(|| constraints.iter().map(mend).collect())
}

/// Nobody writes `2×105` for 210, whereas `105` alone may be meant.
pub fn are_exponents_surely_lost(constraints: &[&str]) -> bool {
    constraints.iter().any(|line| regex!(r"\d ?[×⋅·] ?10[1-9]\b").is_match(line))
}
