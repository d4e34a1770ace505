//! The causes of failures, in words.

use boardwise::{Lang, input::quote, problems::Problem};

use crate::report::{Diagnosis, Library, Mistake};

pub fn diagnosis(diagnosis: &Diagnosis, problem: Option<Problem>, lang: Lang) -> String {
    let for_sick_knight =
        |hint: String| if problem == Some(Problem::SickKnight) { hint } else { String::new() };
    match diagnosis {
        Diagnosis::ReadsFile(name) => {
            let name = quote(name);
            say!(
                lang,
                "It reads the file {name} instead of standard input. The judge has no such file.",
                "표준 입력 대신 {name} 파일을 읽습니다. 채점 서버에는 그런 파일이 없습니다."
            )
        }
        Diagnosis::WritesFile(name) => {
            let name = quote(name);
            say!(
                lang,
                "It writes to the file {name} instead of standard output. The judge uses no files, for input or output; remove the lines that open them.",
                "표준 출력 대신 {name} 파일에 씁니다. 채점 서버는 입출력에 파일을 쓰지 않으니 파일을 여는 줄을 지우세요."
            )
        }
        Diagnosis::ReadsPastEnd => say!(
            lang,
            "It reads past the end of the input. Check how many lines it reads, and how many values from each.",
            "입력이 끝난 뒤에도 더 읽으려고 합니다. 몇 줄을 읽는지, 한 줄에서 값을 몇 개 읽는지 확인하세요."
        ),
        Diagnosis::TooDeep { runtime, is_cached } => too_deep(runtime.as_deref(), *is_cached, lang),
        Diagnosis::NeedsLibrary(needed) => library(needed, lang),
        Diagnosis::PrintsNothing(count) => say!(
            lang,
            "It prints nothing, on all {count} inputs tried.",
            "시험한 입력 {count}개 모두에서 아무것도 출력하지 않습니다."
        ),
        Diagnosis::IgnoresInput(count) => say!(
            lang,
            "It ignores its input: it prints the same on all {count} inputs tried.",
            "입력과 상관없이 같은 값을 출력합니다. 시험한 입력 {count}개 모두에서 출력이 같습니다."
        ),
        Diagnosis::ExtraText => say!(
            lang,
            "It prints the right answer with other text, such as debug output or a prompt. Remove that, or send it to standard error.",
            "정답과 함께 디버그 출력이나 안내 문구 같은 다른 내용도 출력합니다. 지우거나 표준 에러로 보내세요."
        ),
        Diagnosis::TooSlow => {
            say!(
                lang,
                "Right but too slow: every answer that it finished is right, and its cost grows with the input.",
                "답은 맞지만 너무 느립니다. 끝까지 구한 답은 모두 맞았고, 입력이 커질수록 시간이 늘어납니다."
            ) + &for_sick_knight(say!(
                lang,
                " A loop over the columns or rows takes up to 2,000,000,000 steps; use a formula.",
                " 행이나 열을 하나씩 돌면 최대 2,000,000,000번을 반복하게 되니 공식을 쓰세요."
            ))
        }
        Diagnosis::TooLarge => {
            say!(
                lang,
                "Right but takes too much memory: every answer that it finished is right, and its cost grows with the input.",
                "답은 맞지만 메모리를 너무 많이 씁니다. 끝까지 구한 답은 모두 맞았고, 입력이 커질수록 메모리가 늘어납니다."
            ) + &for_sick_knight(say!(
                lang,
                " A board with sides up to 2,000,000,000 cannot be allocated; use a formula.",
                " 한 변이 최대 2,000,000,000인 판은 배열로 만들 수 없으니 공식을 쓰세요."
            ))
        }
        Diagnosis::Known(known) => mistake(*known, lang),
    }
}

fn too_deep(python: Option<&str>, is_cached: bool, lang: Lang) -> String {
    match python {
        Some(python) if is_cached => say!(
            lang,
            "Its recursion goes through a cache, whose depth {python} limits whatever setrecursionlimit says. Other versions may accept it; memoise in a dict, or use the judge's Python with --run.",
            "캐시를 거치는 재귀는 {python}에서 setrecursionlimit과 상관없이 깊이가 제한됩니다. 다른 버전에서는 통과할 수 있으니 dict로 메모이제이션하거나, --run으로 채점 서버와 같은 Python을 쓰세요."
        ),
        Some(python) => say!(
            lang,
            "Its recursion is deeper than {python} allows. Check that it ends; then raise sys.setrecursionlimit, or use a loop.",
            "재귀가 {python}의 한도보다 깊습니다. 재귀가 끝나는지 확인한 다음 sys.setrecursionlimit을 높이거나 반복문으로 바꾸세요."
        ),
        None => say!(
            lang,
            "Its recursion is deeper than the stack allows. Check that it ends, or use a loop.",
            "재귀가 스택의 한도보다 깊습니다. 재귀가 끝나는지 확인하거나 반복문으로 바꾸세요."
        ),
    }
}

pub fn library(library: &Library, lang: Lang) -> String {
    let (Library::Crate(name) | Library::Header(name) | Library::Module(name)) = library;
    let name = quote(name);
    match library {
        Library::Crate(_) => say!(
            lang,
            "It uses the crate {name}. If the judge supplies that, build it with 'cargo build --release' and give the executable in place of the source.",
            "{name} 크레이트를 씁니다. 채점 서버에 있는 크레이트라면 'cargo build --release'로 빌드한 뒤 소스 대신 실행 파일을 지정하세요."
        ),
        Library::Header(_) => say!(
            lang,
            "It includes {name}, which is not here. If the judge supplies that, name its folder, as in --compiler-flags '-I ../ac-library'.",
            "여기에 없는 {name} 헤더를 씁니다. 채점 서버에 있는 헤더라면 --compiler-flags '-I ../ac-library'처럼 폴더를 알려 주세요."
        ),
        Library::Module(_) => say!(
            lang,
            "It imports {name}, which is not installed here. If the judge supplies that, install it with pip.",
            "여기에 설치되지 않은 {name} 모듈을 씁니다. 채점 서버에 있는 모듈이라면 pip로 설치하세요."
        ),
    }
}

fn mistake(mistake: Mistake, lang: Lang) -> String {
    let no_cap = |place: String| {
        say!(
            lang,
            "It drops the cap of 4 {place}. A trip that cannot use all four moves has at most three.",
            "{place} 답이 4를 넘을 수 없다는 점을 빠뜨렸습니다. 네 가지 이동을 모두 쓸 수 없으면 세 번까지만 움직일 수 있습니다."
        )
    };
    match mistake {
        Mistake::CountsReachable => say!(
            lang,
            "It counts every cell that the knight can reach, instead of the cells of one trip.",
            "한 번의 여행에서 방문하는 칸이 아니라 나이트가 갈 수 있는 모든 칸을 셉니다."
        ),
        Mistake::CountsJumped => say!(
            lang,
            "It counts the cells jumped over too. Only the cells landed on are visited.",
            "뛰어넘은 칸까지 셉니다. 도착한 칸만 방문한 칸입니다."
        ),
        Mistake::NoCapOnTwoRows => no_cap(say!(lang, "when N = 2", "N = 2일 때")),
        Mistake::NoCapWhenNarrow => {
            no_cap(say!(lang, "when N >= 3 and M < 7", "N >= 3이고 M < 7일 때"))
        }
        Mistake::NoCaps => {
            no_cap(say!(lang, "both when N = 2 and when M < 7", "N = 2일 때와 M < 7일 때"))
        }
        Mistake::NoRule => no_cap(say!(
            lang,
            "and the rule about using all four moves",
            "네 가지 이동을 모두 써야 한다는 규칙과, 좁은 판에서는"
        )),
        Mistake::WideFrom(from) => say!(
            lang,
            "A threshold is misplaced: it switches to M - 2 at M = {from}, and the right place is M = 7.",
            "경계가 어긋났습니다. M = {from}부터 M - 2를 답하는데, M = 7부터여야 합니다."
        ),
        Mistake::CappedFrom(from) => say!(
            lang,
            "A threshold is misplaced: with N = 2 it answers 4 from M = {from}, and the right place is M = 7.",
            "경계가 어긋났습니다. N = 2일 때 M = {from}부터 4를 답하는데, M = 7부터여야 합니다."
        ),
        Mistake::SwapsPlayers => say!(
            lang,
            "It has the players the wrong way round: koosaga moves first, and wins when N is odd.",
            "두 사람이 뒤바뀌었습니다. koosaga가 먼저 두고, N이 홀수일 때 이깁니다."
        ),
        Mistake::FirstCaseOnly => {
            say!(
                lang,
                "It answers only the first test case.",
                "첫 번째 테스트 케이스에만 답합니다."
            )
        }
        Mistake::CountAsSize => say!(
            lang,
            "It takes T, the number of test cases, for the size of the board.",
            "테스트 케이스의 개수 T를 판의 크기로 읽습니다."
        ),
        Mistake::NoLineBreaks => {
            say!(
                lang,
                "It prints no line break between the answers.",
                "답 사이에 줄바꿈을 출력하지 않습니다."
            )
        }
        Mistake::ExtraTerm => say!(
            lang,
            "It adds d[i-1][k] three times, as one write-up does. Only two of the four moves keep the distance.",
            "어느 풀이 글처럼 d[i-1][k]를 세 번 더합니다. 네 가지 이동 중 거리가 그대로인 것은 둘뿐입니다."
        ),
        Mistake::HalvesCount => say!(
            lang,
            "It counts swapped routes once. The two are different people, so each pair counts twice.",
            "경로를 맞바꾼 경우를 한 번만 셉니다. 두 사람은 서로 다르므로 두 번 세어야 합니다."
        ),
        Mistake::UnreducedSum => say!(
            lang,
            "It reduces the table modulo 10,007, but not the final sum.",
            "표의 값은 10,007로 나눈 나머지를 구하지만, 마지막 합은 그대로 출력합니다."
        ),
        Mistake::NoModulus => say!(
            lang,
            "It never takes the answer modulo 10,007, which first matters at n = 9.",
            "10,007로 나눈 나머지를 구하지 않습니다. n = 9부터 답이 달라집니다."
        ),
        Mistake::Overflow(bits) => say!(
            lang,
            "Its {bits}-bit integers overflow before the modulus is taken. Reduce modulo 10,007 at every step.",
            "나머지를 구하기 전에 {bits}비트 정수가 넘칩니다. 매 단계마다 10,007로 나눈 나머지를 구하세요."
        ),
    }
}
