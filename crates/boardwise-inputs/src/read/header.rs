//! The time and memory limits, and the site that a statement comes from.

use std::time::Duration;

use crate::spec::{Limits, Site};

/// `header` is the lines that give limits, and `statement` all of the text.
pub fn limits(header: &str, statement: &str) -> Limits {
    // Baekjoon notes this beside a limit that holds for every language.
    // With "하단 참고", some languages have a limit of their own after all.
    let denies =
        |what: &str| header.contains(&format!("추가 {what} 없음")) && !header.contains("하단 참고");
    Limits {
        site: site(statement),
        time: time(header),
        memory: memory(header),
        denies_extra_time: denies("시간"),
        denies_extra_memory: denies("메모리"),
    }
}

/// A comma parts thousands where three digits follow it and no 0 stands before it.
fn number(text: &str) -> Option<f64> {
    let is_grouped = regex!(r"^[1-9]\d{0,2}(,\d{3})+$").is_match(text);
    text.replace(',', if is_grouped { "" } else { "." }).parse().ok().filter(|&value| value > 0.0)
}

fn time(header: &str) -> Option<Duration> {
    const LONGEST: f64 = 3600.0;
    let found =
        regex!(r"(?i)(\d[\d.,]*)[\s$*]*(ms\b|msec|millisec|s\b|sec|초)").captures(header)?;
    let unit = if found[2].starts_with(['m', 'M']) { 0.001 } else { 1.0 };
    let minutes = regex!(r"(?i)(\d+) ?min").captures(header).and_then(|found| number(&found[1]));
    let seconds = number(&found[1])? * unit + 60.0 * minutes.unwrap_or(0.0);
    (seconds <= LONGEST).then(|| Duration::from_secs_f64(seconds))
}

fn memory(header: &str) -> Option<u64> {
    const LARGEST: f64 = (1u64 << 40) as f64;
    let found = regex!(r"(?i)(\d[\d.,]*)[\s$*]*([kmg])(i?b\b|\b|(ilo|ega|iga|ibi|ebi)byte)")
        .captures(header)?;
    let unit = match &found[2] {
        "k" | "K" => 1 << 10,
        "m" | "M" => 1 << 20,
        _ => 1 << 30,
    };
    let bytes = number(&found[1])? * f64::from(unit);
    (bytes <= LARGEST).then_some(bytes as u64)
}

/// By the words that each site puts in every statement.
fn site(statement: &str) -> Option<Site> {
    let signs = [
        (Site::Codeforces, regex!(r"(?i)limit per test")),
        (Site::Baekjoon, regex!(r"시간 제한|예제 입력")),
        (Site::Kattis, regex!(r"(?i)CPU time limit")),
        (
            Site::AtCoder,
            regex!(r"from Standard Input in the following format|(?m)^\W*Score\s*:.*points"),
        ),
    ];
    signs.into_iter().find(|(_, sign)| sign.is_match(statement)).map(|(site, _)| site)
}
