//! Spells numbers in digits, and mends what spacing does to particles, before any sentence is read.

use super::endings;
use crate::text::{Lexeme, Token};

/// Native numerals, as they stand before a counter.
const NATIVE: [(&str, i128); 16] = [
    ("다섯", 5),
    ("여섯", 6),
    ("일곱", 7),
    ("여덟", 8),
    ("아홉", 9),
    ("하나", 1),
    ("한", 1),
    ("첫", 1),
    ("두", 2),
    ("둘", 2),
    ("세", 3),
    ("셋", 3),
    ("네", 4),
    ("넷", 4),
    ("열", 10),
    ("스무", 20),
];
const COUNTERS: [&str; 12] =
    ["개", "줄", "번", "째", "쌍", "자리", "글자", "행", "칸", "마리", "명", "가지"];
const UNITS: [(char, i128); 6] = [
    ('십', 10),
    ('백', 100),
    ('천', 1000),
    ('만', 10_000),
    ('억', 100_000_000),
    ('조', 1_000_000_000_000),
];
const PARTICLES: [&str; 20] = [
    "에", "에는", "에서", "인", "이", "가", "은", "는", "을", "를", "와", "과", "의", "로", "으로",
    "이다", "이고", "이며", "부터", "까지",
];

/// The syllables up to the next space, or the next lexeme that is none.
pub fn word(lexemes: &[Lexeme]) -> String {
    let syllables = lexemes
        .iter()
        .enumerate()
        .map_while(|(place, own)| own.syllable().filter(|_| place == 0 || own.is_glued));
    syllables.collect()
}

/// The next syllables, whatever spaces part them.
fn ahead(lexemes: &[Lexeme]) -> String {
    lexemes.iter().map_while(Lexeme::syllable).take(8).collect()
}

pub fn prepared(lexemes: Vec<Lexeme>) -> Vec<Lexeme> {
    let mut done: Vec<Lexeme> = Vec::new();
    let mut rest = lexemes.as_slice();
    while let Some(first) = rest.first() {
        let starts_word = !first.is_glued
            || done.last().is_none_or(|last| {
                last.syllable().is_none()
                    && !matches!(last.token, Token::Number(_) | Token::Word(_))
            });
        let (length, tokens) = or(rest)
            .or_else(|| starts_word.then(|| native(rest).or_else(|| sino(rest))).flatten())
            .unwrap_or((1, vec![first.token.clone()]));
        let follows_mathematics = done
            .last()
            .is_some_and(|last| last.syllable().is_none() && !last.is(',') && !last.is('.'));
        let is_particle = follows_mathematics && PARTICLES.contains(&word(rest).as_str());
        let span = first.span.start..rest[length - 1].span.end;
        for (place, token) in tokens.into_iter().enumerate() {
            let is_glued =
                place > 0 || is_particle || first.is_glued && !begins_word(done.last(), rest);
            done.push(Lexeme { token, is_glued, span: span.clone(), ..first.clone() });
        }
        rest = &rest[length..];
    }
    with_clauses_parted(with_bars(done))
}

/// In "1 ≤ K ≤ N, K는 홀수" the comma ends the formula, and does not list K beside N.
fn with_clauses_parted(mut lexemes: Vec<Lexeme>) -> Vec<Lexeme> {
    for place in 0..lexemes.len() {
        let (before, after) = (&lexemes[..place], &lexemes[place + 1..]);
        let is_mathematics = |own: &&Lexeme| own.syllable().is_none() && !own.is('(');
        let follows_number = before.last().is_some_and(|own| matches!(own.token, Token::Number(_)));
        let name = after
            .iter()
            .take_while(|own| {
                is_mathematics(own) && !own.is_relation() && (follows_number || !own.is(','))
            })
            .count();
        if lexemes[place].is(',')
            && name > 0
            && ["은", "는"].contains(&word(&after[name..]).as_str())
            && before
                .iter()
                .rev()
                .take_while(|own| is_mathematics(own) && !own.is(';'))
                .any(Lexeme::is_relation)
        {
            lexemes[place].token = Token::Sign(';');
        }
    }
    lexemes
}

/// Whether syllables that are written onto a sign are a word, and no ending.
fn begins_word(before: Option<&Lexeme>, rest: &[Lexeme]) -> bool {
    let own = word(rest);
    let is_ending = endings::of_noun(&own).is_some()
        || COUNTERS.iter().any(|counter| own.starts_with(counter))
        || own.starts_with(['보', '일']);
    !own.is_empty()
        && before.is_some_and(|last| {
            "(,.:;".chars().any(|sign| last.is(sign)) && !(last.is('.') && is_ending)
                || last.is(')') && !is_ending
        })
}

/// With a counter, so that 두 정수 is told from a 2 in the input.
fn native(lexemes: &[Lexeme]) -> Option<(usize, Vec<Token>)> {
    let own = word(lexemes);
    let (numeral, value) = NATIVE.into_iter().find(|(numeral, _)| own.starts_with(numeral))?;
    let length = numeral.chars().count();
    let after = ahead(&lexemes[length..]);
    let has_counter =
        COUNTERS.iter().any(|counter| after.starts_with(counter)) && !after.starts_with("행렬");
    let counter = match numeral {
        "첫" if after.starts_with(['번', '째']) => None,
        "첫" => Some('째'),
        "하나" => Some('개'),
        _ if has_counter
            && (own == numeral || !after.starts_with("번호"))
            && !after.starts_with("번호")
            && !after.starts_with("개수") =>
        {
            None
        }
        // These are other words too: "did", and "column".
        "한" | "열" => return None,
        _ if own == numeral => Some('개'),
        _ => return None,
    };
    Some((
        length,
        [Token::Number(value.to_string())]
            .into_iter()
            .chain(counter.map(Token::Syllable))
            .collect(),
    ))
}

/// 10만, 백만, 십억.
fn sino(lexemes: &[Lexeme]) -> Option<(usize, Vec<Token>)> {
    let (mut total, mut group, mut digit) = (0i128, 0i128, None);
    let mut length = 0;
    let mut units = String::new();
    for lexeme in
        lexemes.iter().take(8).take_while(|own| own.span == lexemes[0].span || own.is_glued)
    {
        match (&lexeme.token, UNITS.iter().find(|(unit, _)| Some(*unit) == lexeme.syllable())) {
            (Token::Number(digits), _) if digit.is_none() => {
                digit = Some(digits.parse::<u32>().ok()?.into())
            }
            (_, Some(&(unit, value))) => {
                units.push(unit);
                match value < 10_000 {
                    true => group += digit.take().unwrap_or(1) * value,
                    false => {
                        total +=
                            (std::mem::take(&mut group) + digit.take().unwrap_or(0)).max(1) * value
                    }
                }
            }
            _ => break,
        }
        length += 1;
    }
    // 만 alone is also "only", and the others begin many words.
    const AFTER_NUMBER: [&str; 12] = [
        "보다",
        "이하",
        "이상",
        "미만",
        "을넘",
        "를넘",
        "을초과",
        "이다",
        "개",
        "자이",
        "까지",
        "글자",
    ];
    let after = ahead(&lexemes[length..]);
    let is_number =
        AFTER_NUMBER.iter().any(|own| after.starts_with(own)) || after.is_empty() && length > 1;
    (!units.is_empty() && is_number)
        .then(|| (length, vec![Token::Number((total + group + digit.unwrap_or(0)).to_string())]))
}

/// So that formulas can take it.
fn or(lexemes: &[Lexeme]) -> Option<(usize, Vec<Token>)> {
    ["또는", "혹은"].contains(&word(lexemes).as_str()).then(|| (2, vec![Token::Word("or".into())]))
}

/// Beside a relation, "S의 길이" becomes `|S|`.
fn with_bars(mut lexemes: Vec<Lexeme>) -> Vec<Lexeme> {
    for place in (0..lexemes.len().saturating_sub(3)).rev() {
        let is_length =
            lexemes[place].word().is_some() && ahead(&lexemes[place + 1..]).starts_with("의길이");
        let beside = [lexemes.get(place.wrapping_sub(1)), lexemes.get(place + 4)];
        if is_length && beside.into_iter().flatten().any(Lexeme::is_relation) {
            let (name, bar) =
                (lexemes[place].clone(), lexemes[place + 3].implied(Token::Sign('|')));
            lexemes.splice(place..place + 4, [name.implied(Token::Sign('|')), name, bar]);
        }
    }
    lexemes
}
