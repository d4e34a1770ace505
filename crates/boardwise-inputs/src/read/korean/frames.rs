//! Set phrases about lines, test cases and counts.

use super::endings;
use crate::read::math::term;
use crate::read::parser::{Input, Parsed};
use crate::read::prose::cue::Cue::{self, *};
use crate::read::prose::cue::{Frame, framed};
use crate::spec::{Fact, Term};

/// A `*` at the end stands for the ending of a verb.
const FRAMES: &[Frame] = &[
    // Test cases.
    ("여러 개의|개? 테스트? 케이스|데이터|셋|세트", |_| {
        vec![Several, Cases(None)]
    }),
    ("여러 개의|개? 테스트|줄|문장|입력", |_| vec![Several]),
    ("파일|입력 의? 끝", |_| vec![Several, Last]),
    ("EOF", |_| vec![Several]),
    ("각각의|각|매 테스트? 케이스|데이터|셋|세트 의|별로|별?", |_| {
        vec![InCase]
    }),
    ("각각의|각|매 테스트|입력 의?", |_| vec![InCase]),
    ("테스트? 케이스 마다|별로|의첫", |_| vec![InCase]),
    ("# 개 의? 테스트 케이스|데이터|셋|세트?", |count| {
        vec![Cases(Some(count[0].clone()))]
    }),
    ("테스트 케이스|데이터|셋|세트? 의?", |_| vec![Cases(None)]),
    ("test case|cases 의?", |_| vec![Cases(None)]),
    ("모든 서브태스크|부분문제", |_| vec![]),
    ("서브태스크|부분문제", |_| vec![Subtask]),
    // Lines.
    ("# 번? 째 줄|행? 과|와 # 번? 째 줄|행", |_| vec![Line(None), Rows(Term::Number(2))]),
    ("# 번? 째? 줄|행 까지", |last| vec![LastRow(last[0].clone())]),
    ("# 번? 째 줄|행 의", |number| match number[0] {
        Term::Number(number) => vec![Cue::line_noun(number), Every],
        _ => vec![],
    }),
    ("# 번째|째|번 줄|행|라인", line),
    ("# 째 ~에", line),
    ("# 째 # 줄", |numbers| vec![Line(Some(1)), Rows(numbers[1].clone())]),
    ("그? 다음|이어지는|이후|이어서 의? 줄|행", |_| vec![Line(None)]),
    ("맨? 마지막 줄|행", |_| vec![Last]),
    ("마지막 ~에|으로|은", |_| vec![Last]),
    ("끝난다|끝나고|끝나며|끝나게|끝납|종료된다|종료됩|종료한다 *", |_| vec![Last]),
    ("크기|시간|시각|좌표 순서대로|순서로", |_| vec![Restricts]),
    ("삼각형 의 # 변|각", |_| vec![Promise]),
    ("# 번 만 주어|입력 *", |times| {
        vec![if times[0] == Term::Number(1) { Not } else { Restricts }]
    }),
    ("# 줄 에|마다|당 # 개|쌍|명 씩", |numbers| {
        vec![OnePerRow, Count(numbers[1].clone())]
    }),
    ("각? 줄 에|마다|당 # 개|쌍|명 씩", |count| vec![OnePerRow, Count(count[0].clone())]),
    ("각|매 줄|행 의 ~각|마지막|처음", |_| vec![]),
    ("각|매|이 줄", |_| vec![EachRow]),
    ("# 개? 의? 각? 줄|라인 의?", rows),
    ("# 개 의? 행", rows),
    ("# 행 ~에", rows),
    ("줄 마다|각각", |_| vec![EachRow]),
    ("그 수|개수 만큼", |_| vec![Line(None), EachRow]),
    // How values are parted.
    (
        "# 개 의? 공백|빈칸|스페이스 을|으로|로 사이에? 두고|구분되어서|구분되어|구분하여",
        |_| vec![Parted],
    ),
    (
        "공백문자|공백|빈칸|띄어쓰기|스페이스 # 개 를|로 사이에? 두고|구분되어|구분하여",
        |_| vec![Parted],
    ),
    ("공백문자|공백|빈칸|띄어쓰기|스페이스 을|를 사이에? 두고", |_| {
        vec![Parted]
    }),
    (
        "공백문자|공백|빈칸|띄어쓰기|스페이스 을|를? 기준으로|구분으로|으로|로 구분|분리|나누|나뉘 되어져|되어|되|된|돼|하여|해? *",
        |_| vec![Parted],
    ),
    ("공백 ~으로시작|으로끝", |_| vec![Cue::noun("공백")]),
    ("공백문자|공백|빈칸|띄어쓰기|스페이스 을|를? 기준으로|구분으로|으로|로", |_| vec![Parted]),
    ("공백|빈칸|띄어쓰기 이|가|은|을? 없|포함하지않|포함되지않 *", |_| {
        vec![Parted]
    }),
    ("사이 에는|에 공백|빈칸 이|은 # 개 씩? 있 *", |_| vec![Parted]),
    ("사이 에는|에 # 개|칸 씩? 의? 공백|빈칸 이|은 있 *", |_| vec![Parted]),
    ("사이 에는|에 공백|빈칸 이|은|도 없|있 *", |_| vec![Parted]),
    ("공백|빈칸|스페이스 # 개|칸 씩? 을|를|으로|로", |_| vec![Parted]),
    ("# 칸 씩? 띄 *", |_| vec![Parted]),
    ("사이 에|로|를 두고", |_| vec![Parted]),
    ("비어있는|빈 줄", |_| vec![Parted]),
    ("각? 수|정수|숫자 사이", |_| vec![Parted]),
    // What may be, and what explains.
    ("수 도|가|는? 있 다|고|으며|습니다|음|지만 *", |_| vec![Allows]),
    ("수 있 는|도록|을", |_| vec![]),
    ("예 를 들 *", |_| vec![Restates]),
    ("관계|상관 없이", |_| vec![InOrder]),
    ("그 외 에|의?", |_| vec![Restates]),
    ("시작하거나? 끝나지 않 *", |_| vec![Cue::noun("끝"), Not]),
    ("처리하지|출력하지 않 *", |_| vec![Explains]),
    ("때문 에", |_| vec![Break, Restates]),
    ("다음|아래|것|그림 와|과 같 *", |_| vec![Explains]),
    ("와|과? 같은 형식|형태|꼴", |_| vec![]),
    ("이루고|구성하고 있는", |_| vec![OfThat]),
    ("입력|인풋 으로 주어지는|주어진|들어오는|주는", |_| vec![Every]),
    ("# 번 부터 # 번? 까지 ~있|이다|이며|이고", |_| vec![Explains]),
    ("# 번|장|층|일|위|개? 부터 # 번|장|층|일|위 까지 의?", |_| vec![]),
    ("# 번 부터", |_| vec![]),
    ("# 부터 시작 *", |_| vec![Explains]),
    ("# 번? 째", |_| vec![]),
    ("# 번 쿼리|연산|명령", |tag| {
        vec![
            Mention(vec![Term::Holds(Fact::Among(Term::QueryType, tag.to_vec()).into())]),
            Cue::noun("쿼리"),
        ]
    }),
    // Counts.
    ("정수|자연수|수|번호? 의? 순서쌍|쌍 ~이|을|은|으로", |_| {
        vec![Count(Term::Number(2)), Cue::noun("쌍")]
    }),
    ("# 쌍 의|씩?", |count| {
        if count[0] == Term::Number(1) { vec![Count(Term::Number(2))] } else { vec![] }
    }),
    ("# 개|마리|명 의?", |count| vec![Count(count[0].clone())]),
];

fn line(number: &[Term]) -> Vec<Cue> {
    match &number[0] {
        Term::Number(number) => vec![Line(Some(*number))],
        other if ["i", "j"].iter().any(|index| other.mentions(index)) => vec![EachRow],
        _ => vec![Line(None)],
    }
}

fn rows(count: &[Term]) -> Vec<Cue> {
    vec![if count[0] == Term::Number(1) { EachRow } else { Rows(count[0].clone()) }]
}

pub fn frame(input: &mut Input) -> Parsed<Vec<Cue>> {
    framed(input, FRAMES, term, |input, pattern| {
        pattern.ends_with('*') || endings::of_noun(&endings::peek(input)).is_some()
    })
}
