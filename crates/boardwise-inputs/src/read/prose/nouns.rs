//! What the nouns of a description tell. Each list has the words of every language, by their stems.

const GENERAL: &str = "two number integer value element item entry term character letter symbol string word sequence array list \
    수 정수 자연수 숫자 값 원소 문자 글자 문자열 수열 배열 것 번 경우 일 정보 개수";
const EDGES: &str = "edge road bridge 간선 길 도로 다리";
const GRIDS: &str = "grid matrix board map table maze field cell 지도 상태 배열 행렬 칸 격자 판 맵 미로 보드 게임판";
/// A value that is called by one of these picks one of a count of things.
const INDICES: &str =
    "vertex node index endpoint city position 번호 정점 노드 쌍 점 위치 좌표 도시 인덱스";
const QUERIES: &str = "query request operation command event 쿼리 질문 명령 연산 질의";

fn is_among(noun: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == noun)
}

/// Whether it could be said of any value.
pub fn is_general(noun: &str) -> bool {
    is_among(noun, GENERAL)
}

pub fn is_integer(noun: &str) -> bool {
    is_among(noun, "integer 정수")
}

/// Whether it is what a program prints, which no bound of the input is about.
pub fn is_answer(noun: &str) -> bool {
    is_among(noun, "answer result solution output 답 정답 결과 결과값 출력")
}

/// Whether they speak of spaces at the ends of a line or side by side, which no input is given.
pub fn are_of_spacing(nouns: &[String]) -> bool {
    let has = |words| nouns.iter().any(|noun| is_among(noun, words));
    has("space 공백 빈칸")
        && has(
            "leading trailing consecutive extra unnecessary other start begin end 시작 시작하거나 끝나지 끝 앞 뒤 앞뒤 연속 연속해서 연속된 불필요한",
        )
}

/// Whether they speak of what stands between values.
pub fn are_of_parting(nouns: &[String]) -> bool {
    ["공백 빈칸", "사이"].iter().all(|words| nouns.iter().any(|noun| is_among(noun, words)))
}

pub fn is_edge(noun: &str) -> bool {
    is_among(noun, EDGES)
}

pub fn is_grid(noun: &str) -> bool {
    is_among(noun, GRIDS)
}

pub fn is_index(noun: &str) -> bool {
    is_among(noun, INDICES)
}

pub fn is_permutation(noun: &str) -> bool {
    is_among(noun, "permutation 순열")
}

/// What the values on the line with this number are called.
pub fn of_line(number: i128) -> String {
    format!("line {number}")
}

/// Whether it is told by two numbers.
pub fn is_point(noun: &str) -> bool {
    is_among(noun, "point pair cell 점 좌표 쌍 칸")
}

/// Whether things that are given in order have these sorted.
pub fn is_position(noun: &str) -> bool {
    is_among(noun, "coordinate position moment 좌표 위치 시각")
}

/// Whether some nouns are those of a range's two ends.
pub fn are_of_range(first: &[String], second: &[String]) -> bool {
    let has = |nouns: &[String], words: &str| {
        nouns.iter().any(|noun| words.split(' ').any(|word| noun.starts_with(word)))
    };
    has(first, "left minimum lower start begin 왼쪽 최소 최솟 시작")
        && has(second, "right maximum upper end finish 오른쪽 최대 최댓 끝나 종료")
}

pub fn is_query(noun: &str) -> bool {
    is_among(noun, QUERIES)
}

/// Korean writes a compound as one word or as two.
pub fn are_same(one: &str, other: &str) -> bool {
    let is_part = |part: &str, whole: &str| {
        !part.is_ascii() && part.chars().count() > 1 && whole.contains(part)
    };
    one == other || is_part(one, other) || is_part(other, one)
}

/// How many telling nouns two descriptions share.
pub fn shared(one: &[String], other: &[String]) -> usize {
    one.iter()
        .filter(|noun| !is_general(noun) && other.iter().any(|own| are_same(noun, own)))
        .count()
}
