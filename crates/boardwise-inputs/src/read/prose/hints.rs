//! Words that tell something of a sentence without its being read, in each language.

use super::guesses::Hint;
use crate::read::english::story;

/// What a sentence that is not understood may be saying.
pub fn of_unread(text: &str) -> Vec<Hint> {
    const WORDS: [(Hint, &[&str]); 8] = [
        (
            Hint::Distinct,
            &[
                "distinct",
                "different",
                "unique",
                "two",
                "once",
                "다르",
                "다른",
                "중복",
                "같은",
                "겹치",
                "동일",
                "한 번",
            ],
        ),
        (
            Hint::Sorted,
            &[
                "sorted",
                "increasing",
                "ascending",
                "chronological",
                "smallest",
                "순서",
                "오름차순",
                "증가",
                "정렬",
                "먼저",
            ],
        ),
        (Hint::Permutation, &["permutation", "순열"]),
        (Hint::Tree, &["tree", "트리"]),
        (Hint::Connected, &["connected", "reach", "path", "연결", "경로", "이동", "갈 수", "도달"]),
        (
            Hint::Simple,
            &[
                "simple",
                "loop",
                "itself",
                "multiple edges",
                "most one",
                "than one",
                "단순",
                "최대 한",
                "하나",
                "자기",
            ],
        ),
        (Hint::Acyclic, &["cycl", "사이클", "풀 수"]),
        (Hint::Balanced, &["bracket", "parenthes", "괄호"]),
    ];
    let hinted =
        WORDS.into_iter().filter(|(_, words)| words.iter().any(|word| text.contains(word)));
    hinted.map(|(hint, _)| hint).chain(of_story(text)).collect()
}

/// What a story says in passing. Most of its words set the task, so few count.
pub fn of_story(text: &str) -> Vec<Hint> {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_task =
        has(&["프로그램", "구하", "출력", "수도 있", "예를", "개수", "가짓수", "경우의 수"]);
    let gives_distinct = has(&["distinct", "permutation"]) && story::gives_distinct(text).is_some();
    let has_distinct = has(&["distinct", "different"])
        && regex!(r"\b(given|have|has|are)\b.*\bof \S+ (pairwise )?(distinct|different) ")
            .is_match(text);
    let hints = [
        (
            Hint::Distinct,
            gives_distinct
                || has_distinct
                || !is_task
                    && has(&[
                        "서로 다",
                        "모두 다르",
                        "모두 다른",
                        "고유",
                        "한 번씩",
                        "집합",
                        "중복되지",
                        "겹치지",
                    ]),
        ),
        (Hint::Permutation, gives_distinct || has(&["순열"])),
        (Hint::Sorted, has(&["정렬되어", "정렬된", "sorted array"]) && !has(&["출력"])),
        (Hint::OneLength, has(&["길이가 같은", "길이는 같", "same length", "equal length"])),
        (Hint::Tree, has(&["tree", "트리"])),
        (
            Hint::Connected,
            has(&["연결 그래프", "connected graph", "connected undirected"])
                || has(&["from any", "from every"]) && has(&["any other", "every other"])
                || has(&["항상", "모든", "임의의"])
                    && has(&["연결되어", "경로가", "이동할 수", "갈 수 있"])
                    && !is_task,
        ),
        (Hint::Simple, has(&["단순 그래프", "최대 한", "최대 하나"])),
        (
            Hint::Directed,
            has(&[" directed", "one-way", "단방향", "일방", " 방향 그래프", "방향이 있", "유향"]),
        ),
        (Hint::Acyclic, has(&["acyclic", "DAG", "사이클이 없", "사이클은 없", "선행"])),
        (
            Hint::Balanced,
            has(&["올바른 괄호", "괄호 표현"]) && !has(&["아닌", "아니", "인지", "판단"]),
        ),
    ];
    hints.into_iter().filter(|(_, is_said)| *is_said).map(|(hint, _)| hint).collect()
}

/// Whether a sentence of the story may hold a bound, an alphabet or a property.
pub fn may_bound(text: &str) -> bool {
    const WORDS: [&str; 26] = [
        "배수",
        "홀수",
        "짝수",
        " even ",
        " odd ",
        "power of",
        "multiple of",
        "a prime",
        "≤",
        "<",
        "\\le",
        "이하",
        "보다 작",
        "넘지",
        "미만",
        "최대",
        "소문자",
        "대문자",
        "사이의",
        "까지의",
        "at most",
        "exceed",
        "lowercase",
        "uppercase",
        "more than",
        "between",
    ];
    WORDS.iter().any(|word| text.contains(word))
}

/// Whether it only advises on how to read or print.
pub fn is_advice(text: &str) -> bool {
    regex!(r"(?i)%lld|%I64|\bcin\b|scanf|\b(32|64)\W+bit|long long|(slow|fast\w*) (in|out)put|readline|BufferedReader|빠른 입출력|입출력 (속도|방식)").is_match(text)
        || regex!(r"\byou (do not|don't) (need|have) to\b[^≤<\\]*$").is_match(text)
}

/// Whether it tells what the first line holds, as a statement in prose begins.
pub fn names_a_line(text: &str) -> bool {
    regex!(r"(?i)\b(first|only|single) (input )?line\b.*\b(contain|consist|has|hold|give)|첫\s*(번\s*)?째?\s*줄").is_match(text) && !text.ends_with(':')
}

/// Whether a sentence of the story or the output promises something of the input.
pub fn is_promise(text: &str, is_output: bool) -> bool {
    let in_korean = regex!(
        r"입력만|경우만|만\s*(입력으로|주어)|주어지지 않|입력되지 않|항상.*(답|해가|입력|수 있다|주어진다)|답.*항상|(않는|없)(다고| 것으로) 가정"
    );
    // In the output it may be all that keeps the answer from overflowing.
    let bounds_answer = is_output
        && regex!(r"보다 작|이하|넘지|범위").is_match(text)
        && !regex!(r"출력|오차|소수|[면때]").is_match(text);
    let rules_out = is_output
        && (regex!(r"(≤|<|\\le)\W*(답|정답)|답\W*(≤|<|\\le)").is_match(text)
            || regex!(r"[은는] 없(다|습니다)\W*$").is_match(text)
                && !text.contains("출력")
                && !text.contains("필요"));
    story::is_promise(text) && !text.contains("assume")
        || in_korean.is_match(text)
        || bounds_answer
        || rules_out
}
