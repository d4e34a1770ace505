//! A large input in words.

use boardwise::Lang;
use boardwise::input::printable;

use crate::generate::graphs::Growth;
use crate::large::{Bound, Look, Motif, Portrait};

/// Such as "N = 200,000; A_i: all equal, at the upper bound".
pub fn portrait(portrait: &Portrait, lang: Lang) -> String {
    let is_alike = |(_, one): &(String, Look), (_, other): &(String, Look)| {
        one == other && !matches!(one, Look::Number(_))
    };
    let group = |alike: &[(String, Look)]| {
        let names: Vec<&str> = alike.iter().map(|(name, _)| name.as_str()).collect();
        let names = printable(names.join(", ").chars());
        match alike[0].1 {
            Look::Number(value) => format!("{names} = {}", grouped(value)),
            Look::Pattern(own) => format!("{names}: {}", motif(own, lang)),
            Look::Near(own) => say!(
                lang,
                "{names}: as near as allowed to '{}'",
                "{names}: 제약 조건 안에서 '{}'에 가깝게",
                motif(own, lang)
            ),
            Look::Graph(growth) => format!("{names}: {}", graph(growth, lang)),
        }
    };
    portrait.looks.chunk_by(is_alike).map(group).collect::<Vec<_>>().join("; ")
}

/// A line on which bounds some inputs reached, and one on which they did not.
pub fn bounds(bounds: &[Bound], lang: Lang) -> String {
    let (reached, missed): (Vec<&Bound>, Vec<&Bound>) =
        bounds.iter().partition(|own| own.reached >= own.most);
    let listed = |bounds: &[&Bound], show: &dyn Fn(&Bound) -> String| {
        let shown: Vec<String> = bounds.iter().map(|own| show(own)).collect();
        (!shown.is_empty()).then(|| printable(shown.join("; ").chars()))
    };
    let reached = listed(&reached, &|own| format!("{} = {}", own.name, grouped(own.most)));
    let missed = listed(&missed, &|own| {
        let (name, reached, most) = (&own.name, grouped(own.reached), grouped(own.most));
        say!(lang, "{name} = {reached}, of {most}", "{name} = {reached}(상한 {most})")
    });
    let reached = reached.map(|all| say!(lang, "Bounds reached: {all}.\n", "도달한 상한: {all}\n"));
    let missed =
        missed.map(|all| say!(lang, "Not reached: {all}.\n", "상한에 못 미친 값: {all}\n"));
    reached.into_iter().chain(missed).collect()
}

/// With commas, or as a power of ten if it is a large one.
fn grouped(value: i128) -> String {
    let digits = value.unsigned_abs().to_string();
    let sign = if value < 0 { "-" } else { "" };
    if digits.len() > 6 && digits.trim_end_matches('0') == "1" {
        return format!("{sign}10^{}", digits.len() - 1);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{sign}{}", groups.collect::<Vec<_>>().join(","))
}

fn motif(motif: Motif, lang: Lang) -> String {
    match motif {
        Motif::Random => say!(lang, "random", "무작위"),
        Motif::Top => say!(lang, "all the greatest value", "모두 가장 큰 값"),
        Motif::Bottom => say!(lang, "all the least value", "모두 가장 작은 값"),
        Motif::Middle => say!(lang, "all equal", "모두 같은 값"),
        Motif::Rising => say!(lang, "rising step by step", "차례로 커지는 값"),
        Motif::Falling => say!(lang, "falling step by step", "차례로 작아지는 값"),
        Motif::NearlySorted => say!(lang, "nearly sorted", "거의 정렬된 값"),
        Motif::Mountain => say!(lang, "rising, then falling", "커지다가 작아지는 값"),
        Motif::Alternating => say!(
            lang,
            "the least and the greatest in turn",
            "가장 작은 값과 가장 큰 값이 번갈아 나옴"
        ),
        Motif::Periodic => say!(lang, "a short run, repeated", "짧은 구간의 반복"),
        Motif::FewValues => say!(lang, "three values in all", "세 가지 값만 나옴"),
        Motif::Outlier => say!(lang, "all equal but the last", "마지막만 빼고 모두 같은 값"),
        Motif::Halves => say!(
            lang,
            "one value in the first half, and another in the second",
            "앞 절반은 한 가지 값, 뒤 절반은 다른 한 가지 값"
        ),
        Motif::Nested => say!(
            lang,
            "a word inside itself, again and again, as in aaabcbcbc",
            "aaabcbcbc처럼 한 단어가 자기 안에 겹겹이 들어간 모양"
        ),
        Motif::ThueMorse => {
            say!(lang, "the Thue–Morse sequence (abbabaab...)", "투에-모스 수열(abbabaab...)")
        }
        Motif::Winding | Motif::WindingOnTop => {
            say!(lang, "one winding corridor", "구불구불한 외길")
        }
        Motif::Primes => say!(lang, "the largest primes", "가장 큰 소수들"),
        Motif::ManyDivisors => say!(lang, "a number with many divisors", "약수가 많은 수"),
        Motif::KeysOfCpp => say!(
            lang,
            "keys that collide in C++'s unordered_map and unordered_set",
            "C++의 unordered_map과 unordered_set에서 해시가 충돌하는 값"
        ),
        Motif::KeysOfDict => {
            say!(lang, "keys that collide in Python's dict", "Python의 dict에서 해시가 충돌하는 값")
        }
        Motif::KeysOfSet => {
            say!(lang, "keys that collide in Python's set", "Python의 set에서 해시가 충돌하는 값")
        }
    }
}

fn graph(growth: Growth, lang: Lang) -> String {
    match growth {
        Growth::Random => say!(lang, "random edges", "무작위 간선"),
        Growth::Path => say!(lang, "edges that begin with a path", "일자 경로로 시작하는 간선"),
        Growth::Star => say!(lang, "edges that begin with a star", "한 정점에 모두 이어진 간선"),
        Growth::Binary => {
            say!(lang, "edges that begin with a binary tree", "이진 트리로 시작하는 간선")
        }
        Growth::Deep => {
            say!(lang, "edges that begin with a deep tree", "깊은 트리로 시작하는 간선")
        }
        Growth::Funnel => say!(
            lang,
            "edges that lead by many ways from the first vertex to one with many neighbours",
            "첫 정점에서 여러 갈래로 나뉘었다가 이웃이 많은 한 정점으로 모이는 간선"
        ),
        Growth::Bundles => {
            say!(lang, "many edges between the same vertices", "같은 정점 사이를 잇는 수많은 간선")
        }
        Growth::Caterpillar => {
            say!(
                lang,
                "edges that begin with a caterpillar",
                "경로의 정점마다 잎이 달린 트리로 시작하는 간선"
            )
        }
    }
}
