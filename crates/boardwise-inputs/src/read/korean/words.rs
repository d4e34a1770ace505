//! Single words: verbs by how they begin, and nouns by their stems.

use super::{endings, numerals};
use crate::read::parser::{Input, next, sees, skip};
use crate::read::prose::cue::Cue::{self, *};
use crate::read::prose::cue::{Measure, Sort, Tagged};

/// The cues of each at the end of a clause, and before a noun.
const VERBS: [(&str, &[Cue], &[Cue]); 7] = [
    (
        "주어지 주어진 주어집 입력된 입력되 입력됩 입력받 입력한 들어온 들어오 들어옵 나온 나오 받는 이루어 구성되 구성된 구성됩",
        &[Gives],
        &[],
    ),
    (
        "의미하 의미한 의미합 나타내 나타낸 나타냅 나타냄 뜻하 뜻한 뜻합 표현하 표현한 표시하 표시한 표시되 표시된 표현되 표현된 가리키 가리킨 매겨 매긴 붙어 붙는 붙여 대응 말한",
        &[Explains],
        &[OfThat],
    ),
    ("없 않 아니 아닌 아닙 아님 못하 못한", &[Not], &[Hedge]),
    ("같 중복 동일 겹치 겹친", &[Same], &[Same]),
    ("보장 가정", &[Promise], &[Promise]),
    (
        "있 된 되 됩 한다 합니다 하며 하자 하고 존재 가지 가진 갖 사용한다 유의 주의 구분 들어있 들어간 포함되어 포함된 만족 적혀 쓰여",
        &[],
        &[],
    ),
    ("이루는 구성하는", &[], &[OfThat]),
];

/// Words that name no value.
const PLAIN: [(&str, &[Cue]); 9] = [
    ("그리고 및 or", &[And]),
    ("모든 모두 전부", &[Every]),
    ("순서대로 차례대로 차례 순서", &[InOrder]),
    ("즉 따라서 그러므로 참고", &[Restates]),
    ("만약 만일", &[]),
    ("항상 반드시 언제나 오직 무조건", &[Promise]),
    ("단위는 뜻 의미 얘기 이야기 소리", &[Explains]),
    ("적어도 이상 이하 미만 초과 제외", &[Restricts]),
    (
        "이것 그것 서로 입력 데이터 파일 표준 표준입력 프로그램 그 이 각 각각 총 단 또 또한 이어 이어서 이어지 다음 이후 그다음 먼저 여기 여기서 이때 범위 물론 정확히 단위 걸쳐 걸쳐서 대해 대해서 대하여 대한 관한 형태 형식 중 맨 전체 이렇게 줄 해당 꼴 아래 위 둘 다",
        &[],
    ),
];

/// A word that has one of these in it names a kind of value, and not the value.
const RESTRICTING: [&str; 25] = [
    "제곱",
    "약수",
    "배수",
    "합성수",
    "완전수",
    "피보나치",
    "팰린드롬",
    "회문",
    "서로소",
    "올바른",
    "유효한",
    "시계",
    "볼록",
    "다각형",
    "정렬",
    "증가",
    "감소",
    "유일",
    "대칭",
    "날짜",
    "주소",
    "수식",
    "순으",
    "교차하",
    "가능",
];

const NOUNS: [(&str, Option<Sort>, Option<Measure>); 7] = [
    ("정수 숫자 값 실수", Some(Sort::Number), None),
    ("문자 글자 알파벳", Some(Sort::Letter), None),
    ("문자열 단어 문장 텍스트", Some(Sort::Text), None),
    ("길이 크기 가로길이 세로길이", None, Some(Measure::Length)),
    ("절댓값 절대값", None, Some(Measure::Size)),
    ("합 총합", None, Some(Measure::Sum)),
    ("개수 갯수 횟수 회수", None, Some(Measure::Count)),
];

fn is_among(stem: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == stem)
}

pub fn word(input: &mut Input, before: &[Tagged]) -> Vec<Cue> {
    let word = numerals::word(input);
    if word.is_empty() {
        let other = next(input, Some).expect("there is a lexeme");
        return match other.word() {
            Some("or") if before.iter().rev().take(3).any(|own| matches!(own.cue, Quality(_))) => {
                vec![Restricts]
            }
            Some("or") => vec![And],
            Some(word) => vec![Cue::noun(word)],
            None if other.is(',') => vec![And],
            None if other.is('.') || other.is(';') => vec![Break],
            None if other.is(':') => vec![Explains],
            None => Vec::new(),
        };
    }
    skip(input, word.chars().count());
    let (stem, ending) = endings::split(&word);
    let joint = endings::of_noun(ending).expect("it was split at an ending");
    if let Some((_, cues)) = PLAIN.iter().find(|(words, _)| is_among(&word, words)) {
        return cues.to_vec();
    }
    let is_noun = NOUNS.iter().any(|(words, ..)| is_among(stem, words));
    let verb =
        VERBS.iter().find(|(starts, ..)| starts.split(' ').any(|start| word.starts_with(start)));
    if let Some((_, at_end, before_noun)) = verb.filter(|_| !is_noun) {
        // "이루어져 있다" ends only with its second word.
        let is_final = endings::is_final(&word)
            || word.ends_with(['져', '어', '겨', '여', '지', '음', '함', '님', '냄']);
        let cues = if is_final { *at_end } else { *before_noun };
        let goes_on = word.ends_with('고') && sees(input, "있");
        return [cues, if goes_on { &[] } else { endings::of_verb(&word) }].concat();
    }
    if let Some((_, cues)) = PLAIN.iter().find(|(words, _)| is_among(stem, words)) {
        let joint = if matches!(joint, [OfThat] | [Subject]) { &[] } else { joint };
        return [*cues, joint].concat();
    }
    if RESTRICTING.iter().any(|own| word.contains(own)) && !word.starts_with("역순") {
        return [&[Restricts], joint].concat();
    }
    // Of a verb that is not known, 고 and 데 as often stand within a description.
    let goes_on = word.ends_with(['고', '데']) && !word.ends_with("이고") && !sees(input, ",")
        || word.ends_with(['자', '라', '오', '요']);
    let mut cues = noun(stem, ending, before);
    // "N은 행의 개수이다" says what N is.
    let since_name = before
        .iter()
        .rev()
        .take_while(|own| own.cue != Break)
        .position(|own| matches!(own.cue, Names(_)));
    let is_long = since_name.is_some_and(|words| words >= 3) && !is_among(stem, "수 정수 문자열");
    let is_of_something = is_long || before.iter().rev().take(3).any(|own| own.cue == OfThat);
    if endings::is_copula(ending)
        && (is_of_something
            || cues.iter().any(|own| matches!(own, Measure(_)))
            || is_among(stem, "위치 번호 좌표 상태 것 곳"))
    {
        cues.push(Explains);
    }
    if stem == "경우" && matches!(ending, "" | "에" | "에는") || stem == "때" {
        return vec![If];
    }
    cues.extend(
        if goes_on && !matches!(joint, [Subject] | [If]) {
            &[]
        } else if ending.is_empty() && word.chars().count() > 2 {
            endings::of_verb(&word)
        } else {
            joint
        }
        .iter()
        .cloned(),
    );
    cues
}

fn noun(stem: &str, ending: &str, before: &[Tagged]) -> Vec<Cue> {
    let last = before.last().map(|own| &own.cue);
    // 수 and 숫자 are a count after the things that they count, and otherwise a number.
    let is_after_things = match last {
        Some(OfThat) => before.iter().rev().nth(1).is_some_and(|own| {
            own.span == before[before.len() - 1].span && matches!(own.cue, Noun(_) | Cases(_))
        }),
        Some(Noun(noun)) => !noun.ends_with(['은', '는', '한', '된', '할', '린', '진']),
        Some(Cases(_)) => true,
        _ => false,
    };
    let (sort, measure) = match NOUNS.iter().find(|(words, ..)| is_among(stem, words)) {
        _ if (stem == "수" || stem == "숫자" && ending.is_empty())
            && is_after_things
            && !ending.starts_with('들') =>
        {
            (None, Some(Measure::Count))
        }
        None if stem == "수" => (Some(Sort::Number), None),
        Some(&(_, sort, measure)) => (sort, measure),
        None => (None, None),
    };
    sort.map(Sort).into_iter().chain(measure.map(Measure)).chain([Cue::noun(stem)]).collect()
}
