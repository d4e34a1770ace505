//! A page holds each formula twice, once to be seen and once for screen readers, and a browser
//! may copy both. Here one of them is taken out.

use super::pasted::JOINT;
use super::styling::upright;

/// The most symbols in a formula.
const LONGEST: usize = 100;

/// Where the hidden copy stands. With a symbol to a line, it may come before or after.
#[derive(Clone, Copy, PartialEq)]
pub enum Copy {
    Before,
    After,
    Glued,
}

/// The text with each formula once, if its comparisons show that they stand twice.
pub fn once(text: &str) -> Option<(String, Copy)> {
    if !text.contains(['≤', '⩽']) {
        return None;
    }
    let attempt = |copy| {
        let single = match copy {
            Copy::Glued => text.split_inclusive([' ', '\n']).map(halved).collect(),
            _ => without_symbol_lines(text, copy),
        };
        (single, copy)
    };
    let signs = |text: &str| text.matches(['≤', '⩽']).count();
    let best = [Copy::Before, Copy::After, Copy::Glued]
        .map(attempt)
        .into_iter()
        .min_by_key(|(own, _)| signs(own));
    best.filter(|(single, _)| 4 * signs(single) <= 3 * signs(text))
}

/// The characters that both copies have.
fn symbols(text: &str) -> impl DoubleEndedIterator<Item = char> {
    let is_shown = |own: &char| {
        !own.is_whitespace()
            && !matches!(own, '\u{200b}' | '\u{2061}'..='\u{2064}' | '\u{e020}' | &JOINT)
    };
    text.chars().filter(is_shown).map(|own| match upright(own) {
        '≠' => '=',
        '∣' => '|',
        other => other,
    })
}

/// A fraction is drawn from the bottom up, so the order may differ.
fn are_alike(mut one: Vec<char>, mut other: Vec<char>) -> bool {
    one.sort_unstable();
    other.sort_unstable();
    one == other && !one.is_empty()
}

fn without_symbol_lines(text: &str, copy: Copy) -> String {
    let is_symbol = |line: &&str| {
        let line = line.trim_end_matches('\n');
        line.chars().count() <= 12 && !line.contains(' ')
    };
    let mut single = String::new();
    let mut rest = text;
    while !rest.is_empty() {
        let lines = rest.split_inclusive('\n').take_while(is_symbol).take(LONGEST);
        let ends = lines.scan(0, |end, line| {
            *end += line.len();
            Some(*end)
        });
        let is_copy = |&end: &usize| {
            let hidden: Vec<char> = symbols(&rest[..end]).collect();
            let shown: Vec<char> = match copy {
                Copy::Before => symbols(&rest[end..]).take(hidden.len()).collect(),
                _ => symbols(&single).rev().take(hidden.len()).collect(),
            };
            !rest.starts_with('\n') && !rest[..end].ends_with("\n\n") && are_alike(hidden, shown)
        };
        let hidden;
        (hidden, rest) = rest.split_at(ends.filter(is_copy).last().unwrap_or(0));
        let mut kept = 1;
        if copy == Copy::Before {
            kept = symbols(hidden).count().max(1);
        }
        // The lines go on being counted, from the end of the last one that is kept.
        let at = single.trim_end_matches(['\n', ' ', '(']).len();
        single.insert_str(at, &JOINT.to_string().repeat(hidden.matches('\n').count()));
        for line in rest.split_inclusive('\n') {
            single.push_str(line);
            rest = &rest[line.len()..];
            kept = kept.saturating_sub(symbols(line).count());
            if kept == 0 || hidden.is_empty() {
                break;
            }
        }
    }
    single
}

/// `(1≤n≤91≤n≤9),` becomes `(1≤n≤9),`.
fn halved(word: &str) -> String {
    let letters: Vec<char> = word.chars().map(upright).collect();
    let is_end = |rest: &[char]| {
        matches!(rest, ['-', 't', 'h', ..]) || rest.iter().all(|own| !own.is_alphanumeric())
    };
    let starts = 0..=usize::from(letters.first() == Some(&'(') && letters.len() < 2 * LONGEST);
    let doubled = starts
        .flat_map(|start| {
            (1..=LONGEST.min((letters.len() - start) / 2)).map(move |half| (start, half))
        })
        .rfind(|&(start, half)| {
            let (one, rest) = letters[start..].split_at(half);
            rest.starts_with(one)
                && is_end(&rest[half..])
                && one.iter().any(|own| own.is_alphanumeric())
        });
    match doubled {
        Some((start, half)) => letters[..start].iter().chain(&letters[start + half..]).collect(),
        None => word.into(),
    }
}
