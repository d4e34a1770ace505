//! Particles and the endings of verbs.

use super::numerals::word;
use crate::read::parser::{Input, skip};
use crate::read::prose::cue::Cue::{self, *};

/// What may follow a noun, the longest first among those that end alike.
const PARTICLES: [(&str, &[Cue]); 9] = [
    ("이라면 라면 이면 일때", &[If]),
    ("입니다 이었다 이지만 이므로 이어서 이거나 이고 이며 이다 인데", &[Break]),
    ("으로만 에서만 로만 에만 만으로 만을 만이 만", &[Promise]),
    (
        "에서는 에서도 으로서 으로써 으로는 으로 에게 에는 에도 에서 로서 로써 로는 마다 부터는 부터 까지는 까지 보다 처럼 이란 이라는 라는 이라고 라고 만큼 짜리 에 로 은 는 도 인",
        &[],
    ),
    ("에서의 까지의 와의 과의 의", &[OfThat]),
    ("이랑 와 과", &[And]),
    ("이 가", &[Subject]),
    ("을 를", &[Subject]),
    ("다 고 며", &[Break]),
];

/// Nouns whose last syllable only looks like a particle.
const WHOLE: [&str; 36] = [
    "길이", "높이", "나이", "넓이", "깊이", "사이", "차이", "종이", "먹이", "파이", "놀이", "결과",
    "사과", "효과", "학과", "통과", "초과", "도로", "가로", "세로", "경로", "미로", "통로", "정의",
    "강의", "회의", "질의", "추가", "평가", "지도", "속도", "온도", "마을", "최고", "창고", "바다",
];

/// Whether the next syllables end a word that has begun.
pub fn is_next(input: &Input) -> bool {
    input.first().is_some_and(|own| own.is_glued && own.syllable().is_some())
}

/// The ending that comes next, which may be empty.
pub fn peek(input: &Input) -> String {
    if input.first().is_some_and(|own| own.is_glued) { word(input) } else { String::new() }
}

/// The cues of an ending, if it can follow a noun.
pub fn of_noun(ending: &str) -> Option<&'static [Cue]> {
    let ending = ending.trim_start_matches('들').trim_start_matches('씩');
    let found = PARTICLES.iter().find(|(endings, _)| endings.split(' ').any(|own| own == ending));
    found.map(|(_, cues)| *cues).or(ending.is_empty().then_some(&[]))
}

/// Whether an ending is the verb "to be".
pub fn is_copula(ending: &str) -> bool {
    of_noun(ending) == Some(&[Break])
}

/// Whether a verb ends its clause, and does not describe the noun after it.
pub fn is_final(verb: &str) -> bool {
    verb.ends_with(['다', '고', '며', '데', '요', '라', '자', '오'])
        || ["지만", "므로", "으나"].iter().any(|own| verb.ends_with(own))
}

pub fn of_verb(verb: &str) -> &'static [Cue] {
    match () {
        () if verb.ends_with('면') => &[If],
        () if is_final(verb) => &[Break],
        () => &[],
    }
}

/// A word as the shortest stem that has an ending, and that ending.
pub fn split(word: &str) -> (&str, &str) {
    let is_whole = |at: usize| {
        WHOLE.iter().any(|own| {
            word[..at].chars().next_back().is_some_and(|last| own.starts_with(last))
                && word[at..].starts_with(&own[3..])
        })
    };
    let cuts = word.char_indices().skip(1).map(|(at, _)| at);
    let at = cuts.filter(|&at| !is_whole(at)).find(|&at| of_noun(&word[at..]).is_some());
    word.split_at(at.unwrap_or(word.len()))
}

/// Takes the rest of a word. A unit, as in 3번, is part of a description.
pub fn take(input: &mut Input) -> Vec<Cue> {
    let ending = word(input);
    skip(input, ending.chars().count());
    match of_noun(&ending) {
        Some(cues) => cues.to_vec(),
        None if ending == "일" || ending == "임을" => Vec::new(),
        None => of_noun(split(&ending).1)
            .filter(|_| !split(&ending).1.is_empty())
            .unwrap_or(of_verb(&ending))
            .to_vec(),
    }
}
