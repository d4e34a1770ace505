//! The judge's findings in words.

use boardwise::{Lang, input::quote, problems::Problem};
use boardwise_judge::{Diagnosis, Ending, FaultyLine, Mistake, Stage, Usage, Verdict};

pub fn verdict(verdict: Verdict, lang: Lang) -> String {
    match verdict {
        Verdict::Accepted => say!(lang, "Accepted", "통과"),
        Verdict::WrongAnswer => say!(lang, "Wrong answer", "틀렸습니다"),
        Verdict::TimeLimit => say!(lang, "Time limit", "시간 초과"),
        Verdict::MemoryLimit => say!(lang, "Memory limit", "메모리 초과"),
        Verdict::OutputLimit => say!(lang, "Output limit", "출력 초과"),
        Verdict::RuntimeError => say!(lang, "Runtime error", "런타임 에러"),
        Verdict::CompileError => say!(lang, "Compile error", "컴파일 에러"),
    }
}

pub fn usage(usage: Usage, lang: Lang) -> String {
    let seconds = usage.time.as_secs_f64();
    let megabytes = usage.memory.div_ceil(1 << 20);
    say!(lang, "{seconds:.3} s and {megabytes} MB", "{seconds:.3}초, {megabytes} MB")
}

pub fn ending(ending: &Ending, lang: Lang) -> String {
    if lang != Lang::Korean {
        return format!("The program {ending}.");
    }
    match ending {
        Ending::Normal => "프로그램이 정상적으로 끝났습니다.".into(),
        Ending::Silent => "프로그램이 아무것도 출력하지 않았습니다.".into(),
        Ending::Status(code) => format!("프로그램이 비정상적으로 끝났습니다(종료 코드 {code})."),
        Ending::Killed(signal) => format!("프로그램이 시그널을 받아 종료되었습니다({signal})."),
        Ending::OutOfTime(limit) => {
            format!("프로그램이 CPU 시간을 {}초 넘게 썼습니다.", limit.as_secs_f64())
        }
        Ending::Stalled(wait) => {
            format!("프로그램이 {}초가 지나도록 멈춘 채 기다리고 있었습니다.", wait.as_secs_f64())
        }
        Ending::OutOfMemory => "프로그램의 메모리가 모자랐습니다.".into(),
        Ending::Flooded(bytes) => format!("프로그램이 {} MiB 넘게 출력했습니다.", bytes >> 20),
    }
}

/// The fault is in the words of the tool that found it.
pub fn faulty_line(FaultyLine { line, fault, .. }: &FaultyLine, lang: Lang) -> String {
    let fault = boardwise_judge::excerpt(fault, 1);
    say!(lang, "line {line}: {fault}", "{line}번 줄: {fault}")
}

pub fn stage(stage: Stage, lang: Lang) -> String {
    if lang != Lang::Korean {
        return stage.to_string();
    }
    match stage {
        Stage::Given => "예제와 저장해 둔 테스트".into(),
        Stage::Whole => "가능한 모든 입력".into(),
        Stage::SumUpTo(sum) => format!("수의 합이 {sum} 이하인 모든 입력"),
        Stage::AbsoluteSumUpTo(sum) => format!("절댓값의 합이 {sum} 이하인 모든 입력"),
        Stage::Tiny => "아주 작은 입력(작은 것부터)".into(),
        Stage::SingleCases(size) => format!("크기가 {size} 이하인 테스트 케이스 하나"),
        Stage::Generated => "생성기가 만든 입력".into(),
        Stage::Edges => "범위의 양 끝과 자료형이 넘치는 값".into(),
        Stage::EverySize => "모든 크기(테스트 케이스를 최대한 채운 입력)".into(),
        Stage::MostCases => "범위의 한쪽 끝 값으로만 테스트 케이스를 채운 입력".into(),
        Stage::Seeded => "무작위로 만든 큰 입력".into(),
        Stage::Growing => "같은 값, 정렬, 극단값을 섞어 점점 키운 입력".into(),
        Stage::Limits => "최대 크기의 입력(시간, 메모리, 런타임 에러만 확인)".into(),
    }
}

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
        Diagnosis::PrintsNothing(count) => say!(
            lang,
            "It prints nothing, on all {count} inputs tried.",
            "시험한 입력 {count}개 모두에서 아무것도 출력하지 않습니다."
        ),
        Diagnosis::IgnoresInput(count) => say!(
            lang,
            "It ignores its input: it prints the same on all {count} inputs tried.",
            "입력을 쓰지 않습니다. 시험한 입력 {count}개 모두에서 출력이 같습니다."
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
