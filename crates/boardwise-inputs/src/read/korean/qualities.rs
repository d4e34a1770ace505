//! What is said of a value: "1 이상 100 이하의 자연수", "서로 다른", "오름차순으로".

use winnow::Parser;
use winnow::combinator::alt;
use winnow::error::EmptyError;

use super::{endings, letters, numerals, words};
use crate::read::it::{about, it, lacks, no_leading_zero, of_one_length, parity, power_of};
use crate::read::math::term;
use crate::read::parser::{Input, Parsed, attempt, dots, eat, expect, next, require, sees};
use crate::read::prose::cue::Cue::{self, *};
use crate::read::prose::cue::{Frame, Sort, Tagged, framed};
use crate::shape::{Op, Property, Relation};
use crate::spec::{Direction, Fact, GraphFact, Over, Term};
use crate::text::Token;

fn from(low: i128) -> Vec<Cue> {
    vec![
        Quality(Fact::Compare(Term::Number(low - 1), Relation::Less, it())),
        Sort(Sort::Number),
        Cue::noun("수"),
    ]
}

fn sorted(relation: Relation, is_falling: bool) -> Vec<Cue> {
    vec![Quality(Fact::Sorted { list: it(), relation, is_falling })]
}

fn distinct(_: &[Term]) -> Vec<Cue> {
    vec![Quality(Fact::Distinct(vec![it()]))]
}

fn graph(facts: &[GraphFact]) -> Vec<Cue> {
    vec![Quality(Fact::All(facts.iter().cloned().map(Fact::Graph).collect()))]
}

fn length(length: &[Term]) -> Vec<Cue> {
    vec![Quality(Fact::equal(it().length(), length[0].clone()))]
}

fn in_base(base: &Term) -> Vec<Cue> {
    match *base {
        Term::Number(10) => vec![Sort(Sort::Number)],
        Term::Number(base @ 2..10) => {
            let digits = (0..base).map(|digit| Term::Quoted(digit.to_string())).collect();
            vec![
                Quality(Fact::Among(it().letters(), digits).for_all(Over::Letters)),
                Sort(Sort::Text),
                Cue::noun("수"),
            ]
        }
        _ => vec![Restricts],
    }
}

fn bits(bits: u32) -> Vec<Cue> {
    vec![Quality(Fact::between(
        Term::Number(-(1 << (bits - 1))),
        it(),
        Term::Number((1 << (bits - 1)) - 1),
    ))]
}

const FRAMES: &[Frame] = &[
    ("자연수|양의정수 or|이거나|거나|와 #", |other| {
        if other[0] == Term::Number(0) { from(0) } else { vec![Restricts] }
    }),
    ("# or|이거나|과 자연수|양의정수", |other| {
        if other[0] == Term::Number(0) { from(0) } else { vec![Restricts] }
    }),
    ("음이|음수가 아닌 정수|값|수?", |_| vec![from(0).remove(0)]),
    ("양의 정수", |_| from(1)),
    ("자연수|양수", |_| from(1)),
    ("음의정수|음수", |_| {
        vec![Quality(Fact::Compare(it(), Relation::Less, Term::Number(0)))]
    }),
    ("# 이|가 아닌", |other| {
        vec![Quality(Fact::Compare(it(), Relation::Unequal, other[0].clone()))]
    }),
    ("# 이|가 아니|아닙 *", |other| {
        vec![Quality(Fact::Compare(it(), Relation::Unequal, other[0].clone()))]
    }),
    ("홀수", |_| vec![Quality(parity(it(), 1))]),
    ("짝수", |_| vec![Quality(parity(it(), 0))]),
    ("소수", |_| vec![Quality(Fact::Prime(it()))]),
    ("# 의 배수", |of| vec![Quality(Fact::Multiple(it(), of[0].clone()))]),
    ("# 으로|로 나누어 떨어 *", |of| vec![Quality(Fact::Multiple(it(), of[0].clone()))]),
    ("# 의 거듭제곱|제곱수|제곱꼴", |base| match base[0] {
        Term::Number(base @ 2..) => vec![Quality(power_of(base))],
        _ => vec![Restricts],
    }),
    ("길이 는|가 모두|서로? 같 다|고|으며|습니다 *", |_| {
        vec![Quality(of_one_length())]
    }),
    ("# 으로 시작하지 않 *", |first| {
        vec![if first[0] == Term::Number(0) { Quality(no_leading_zero()) } else { Restricts }]
    }),
    ("# 으로 시작하는 수|경우 는 주어지지않|없 *", |first| {
        vec![if first[0] == Term::Number(0) { Quality(no_leading_zero()) } else { Restricts }]
    }),
    ("# 진수", |base| in_base(&base[0])),
    ("이진수|이진문자열", |_| in_base(&Term::Number(2))),
    ("정수 ~이다|이고|이며|입니다|다|임", |_| {
        vec![Quality(Fact::Integer(it())), Sort(Sort::Number)]
    }),
    ("int 범위|형", |_| bits(32)),
    ("# 비트 부호있는? 정수 범위?", |size| match size[0] {
        Term::Number(size @ (32 | 64)) => bits(size as u32),
        _ => vec![Restricts],
    }),
    ("소수점 아래|이하? # 째? 자리 까지", |places| match places[0] {
        Term::Number(places @ 1..=18) => {
            vec![Quality(Fact::Decimal { subject: it(), places: places as u32, is_padded: false })]
        }
        _ => vec![Restricts],
    }),
    ("길이 가|는? # 인|의|짜리", length),
    ("길이 가|는 # ~이다|이고|이며", length),
    ("# 자리 인|의? ~수|자연수|정수|양의|소수", |digits| match digits[0] {
        Term::Number(digits @ 1..=18) => vec![Quality(Fact::between(
            Term::Number(10i128.pow(digits as u32 - 1)),
            it(),
            Term::Number(10i128.pow(digits as u32) - 1),
        ))],
        _ => length(digits),
    }),
    ("# 글자|자리 의|짜리?", length),
    ("서로|모두|전부 서로? 다른|다르|다릅|달라 *", distinct),
    ("중복 없이|없는|되지않 *", distinct),
    ("비내림차순 으로? 정렬되어|정렬된?", |_| sorted(Relation::AtMost, false)),
    ("비오름차순 으로? 정렬되어|정렬된?", |_| sorted(Relation::AtMost, true)),
    ("감소하지 않는 순서", |_| sorted(Relation::AtMost, false)),
    ("오름차순 으로? 정렬되어|정렬된? *", |_| sorted(Relation::AtMost, false)),
    ("내림차순 으로? 정렬되어|정렬된? *", |_| sorted(Relation::AtMost, true)),
    ("증가하는 순서|순", |_| sorted(Relation::Less, false)),
    ("감소하는 순서|순", |_| sorted(Relation::Less, true)),
    ("작은 수|것|값 부터 큰수의순서|차례|순서? *", |_| {
        sorted(Relation::AtMost, false)
    }),
    ("큰 수|것|값 부터 작은수의순서|차례|순서? *", |_| {
        sorted(Relation::AtMost, true)
    }),
    ("# 원|분|초|개? 단위 ~로", |of| match of[0] {
        Term::Number(_) => vec![Quality(Fact::Multiple(it(), of[0].clone()))],
        _ => vec![],
    }),
    ("순열", |_| vec![Quality(Fact::Permutation(it(), Term::Number(1), it().length()))]),
    ("올바른 괄호 문자열|열|수열?", |_| {
        vec![Quality(Fact::Balanced(it())), Sort(Sort::Text)]
    }),
    ("경로 가|는 항상|반드시? 존재 *", |_| {
        graph(&[GraphFact::Has(Property::Connected)])
    }),
    ("연결 그래프", |_| graph(&[GraphFact::Has(Property::Connected)])),
    ("단순 그래프", |_| graph(&[GraphFact::NoLoops, GraphFact::NoRepeats])),
    ("트리 ~이다|이고|이며|입니다|임", |_| graph(&[GraphFact::Has(Property::Tree)])),
    ("트리 를|구조를 이루|이룬|이룹 *", |_| graph(&[GraphFact::Has(Property::Tree)])),
    ("양방향|무방향 도로|간선|길? ~이다|이고|이며|입니다", |_| {
        graph(&[GraphFact::Runs(Direction::BothWays)])
    }),
    ("단방향|일방통행 도로|간선|길? ~이다|이고|이며|입니다", |_| {
        graph(&[GraphFact::Runs(Direction::OneWay)])
    }),
];

/// After a number: the words, the relation, and whether the subject is on its left.
const RELATIONS: [(&str, Relation, bool); 14] = [
    ("보다 작거나|적거나|짧거나 같", Relation::AtMost, true),
    ("보다 같거나 작|적|짧", Relation::AtMost, true),
    ("보다 크거나|많거나|길거나 같", Relation::AtMost, false),
    ("보다 같거나 크|큰|많|길", Relation::AtMost, false),
    ("보다 크지|많지|길지 않", Relation::AtMost, true),
    ("보다 작지|적지|짧지 않", Relation::AtMost, false),
    ("보다 는? 작|적|짧", Relation::Less, true),
    ("보다 는? 크|큰|많|길", Relation::Less, false),
    ("을|를|이|가|은|는? 넘지|초과하지|넘어가지 않", Relation::AtMost, true),
    ("이하 의?", Relation::AtMost, true),
    ("이내 의?", Relation::AtMost, true),
    ("이상 의?", Relation::AtMost, false),
    ("미만 의?", Relation::Less, true),
    ("초과 ~,|이|인|의", Relation::Less, false),
];

pub fn quality(input: &mut Input, before: &[Tagged]) -> Parsed<Vec<Cue>> {
    let is_whole = |input: &Input, pattern: &str| {
        pattern.ends_with('*') || endings::of_noun(&endings::peek(input)).is_some()
    };
    alt((
        route,
        bound,
        range,
        form,
        |input: &mut Input| framed(input, FRAMES, term, is_whole),
        substring,
        |input: &mut Input| value(input, before),
        noun_between,
        |input: &mut Input| letters::alphabet(input, before),
    ))
    .parse_next(input)
}

/// "2^k 꼴", "4n + 1의 형태".
fn form(input: &mut Input) -> Parsed<Vec<Cue>> {
    let Term::Binary(operator, base, exponent) = term(input)? else { return Err(EmptyError) };
    expect(input, "의? 꼴|형태")?;
    Ok(match (operator, *base) {
        (Op::Pow, Term::Number(base @ 2..)) if exponent.bare_name().is_some() => {
            vec![Quality(power_of(base))]
        }
        _ => vec![Restricts],
    })
}

/// Takes the word after a number, and says whether it counts letters.
fn unit(input: &mut Input) -> bool {
    !sees(input, "자연수|문자열") && eat(input, "글자|문자|자리|자")
}

fn relation(input: &mut Input) -> Parsed<(Relation, bool)> {
    const LONGEST_UNIT: usize = 5;
    for _ in 0..=LONGEST_UNIT {
        let mut matches = |words: &'static str| match words.split_once(" ~") {
            Some((word, after)) => attempt(input, |input| {
                expect(input, word).and_then(|()| {
                    require(
                        sees(input, after)
                            || input.first().is_some_and(|own| own.syllable().is_none()),
                    )
                })
            })
            .is_some(),
            None => eat(input, words),
        };
        if let Some((_, relation, is_left)) =
            RELATIONS.into_iter().find(|(words, ..)| matches(words))
        {
            return Ok((relation, is_left));
        }
        // A unit is one word, which no particle ends.
        next(input, |own| {
            (own.syllable().is_some_and(|own| !"의이가은는을를과와에".contains(own))
                || own
                    .word()
                    .is_some_and(|own| own != "or" && !own.starts_with(char::is_uppercase)))
            .then_some(())
        })?;
        if !input.first().is_some_and(|own| own.is_glued) {
            require(sees(input, "보다|이하|이상|미만|이내|을|를"))?;
        }
    }
    Err(EmptyError)
}

/// "100보다 작거나 같은", "최대 50글자".
fn bound(input: &mut Input) -> Parsed<Vec<Cue>> {
    let is_most = eat(input, "최대한|최대|많아야");
    let is_least = !is_most && eat(input, "최소한|최소|적어도");
    let limit = term(input)?;
    let subject = if unit(input) { it().length() } else { it() };
    let (relation, is_left) = match attempt(input, relation) {
        Some(said) => said,
        None => {
            require((is_most || is_least) && !sees(input, "줄"))?;
            eat(input, "개|번|명");
            eat(input, "까지");
            (Relation::AtMost, is_most)
        }
    };
    let fact = if is_left {
        Fact::Compare(subject, relation, limit)
    } else {
        Fact::Compare(limit, relation, subject)
    };
    Ok(vec![Quality(fact)])
}

/// "1부터 N까지의", "0과 9 사이의", "1~9".
fn range(input: &mut Input) -> Parsed<Vec<Cue>> {
    let low = term.verify(Term::is_constant).parse_next(input)?;
    unit(input);
    let has_dots = attempt(input, dots).is_some();
    require(has_dots || eat(input, "부터|에서|과|와"))?;
    let high = term(input)?;
    let is_length = unit(input);
    require(eat(input, "까지|사이") || has_dots)?;
    eat(input, "사이? 의?");
    let fact = Fact::between(low, it(), high);
    Ok(vec![Quality(if is_length { about(&fact, &it().length()) } else { fact })])
}

/// "1 ≤ 금액 ≤ 100".
fn noun_between(input: &mut Input) -> Parsed<Vec<Cue>> {
    let relation = |input: &mut Input| {
        if eat(input, "<") {
            Ok(Relation::Less)
        } else {
            expect(input, "≤").map(|()| Relation::AtMost)
        }
    };
    let low = attempt(input, |input| (term, relation).parse_next(input));
    let mut cues = Vec::new();
    while !numerals::word(input).is_empty() {
        cues.extend(words::word(input, &[]));
    }
    require(!cues.is_empty())?;
    let (above, high) = (relation, term).parse_next(input)?;
    let lower = low.map(|(low, relation)| Fact::Compare(low, relation, it()));
    cues.push(Quality(Fact::All(
        lower.into_iter().chain([Fact::Compare(it(), above, high)]).collect(),
    )));
    Ok(cues)
}

/// "T는 항상 1이다".
fn value(input: &mut Input, before: &[Tagged]) -> Parsed<Vec<Cue>> {
    let subject = before.iter().rfind(|own| !matches!(own.cue, Promise | Every));
    require(subject.is_some_and(|own| matches!(own.cue, Names(_) | Mention(_))))?;
    let value = term.verify(|own| matches!(own, Term::Number(_))).parse_next(input)?;
    require(sees(input, "이다|다|입니다|이고|이며|이라고") && endings::is_next(input))?;
    Ok(vec![Quality(Fact::equal(it(), value))])
}

/// "ab를 부분 문자열로 갖지 않는다".
fn substring(input: &mut Input) -> Parsed<Vec<Cue>> {
    let word = next(input, |own| {
        if let Token::Word(word) | Token::Quoted(word) = &own.token { Some(word) } else { None }
    })?;
    require(!input.state.names.has(word))?;
    expect(input, "을|를 부분문자열로? 갖지|가지지|포함하지 않")
        .map(|()| vec![Quality(lacks(word))])
}

/// "S에서 G로 #을 지나지 않고 갈 수 있다".
fn route(input: &mut Input) -> Parsed<Vec<Cue>> {
    let letter = |input: &mut Input| letters::letter(input).map(|own| Term::Quoted(own.into()));
    let cell = |input: &mut Input| {
        alt((term.verify(|own| matches!(own, Term::Tuple(_))), letter)).parse_next(input)
    };
    let from = cell(input)?;
    expect(input, "에서 부터?")?;
    let to = cell(input)?;
    expect(input, "까지는|까지|으로|로|에")?;
    let walls = attempt(input, |input| {
        let wall = letter(input)?;
        expect(input, "을|를 지나지|거치지 않고").map(|()| wall)
    });
    expect(input, "항상|반드시? 이동할|갈|도달할 수 있")?;
    Ok(vec![Quality(Fact::Reaches { ends: [from, to], walls: walls.into_iter().collect() })])
}
